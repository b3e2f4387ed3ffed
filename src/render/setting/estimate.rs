//! An estimated count. No form of it can be taken for an exact one.

use serde::{Serialize, Serializer};

use crate::render::json::object;
use crate::render::printer::{Answer, Layout, Printer, push_line};
use crate::render::status::Status;
use crate::tasks::setting::Estimate;

/// Smaller numbers are written out.
const LEAST_EXPONENT: f64 = 4.0;
/// Programs that read JSON take greater numbers for infinite, or refuse them.
const MAX_JSON_EXPONENT: f64 = 308.0;

impl Answer for Estimate {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        let (samples, mean) = (self.samples(), rounded(self.log10()));
        let interval = self.interval().map(|(low, high)| (rounded(low), rounded(high)));
        let line = match (&printer.layout, interval) {
            _ if samples == 0 => Status::Unknown.name().to_owned(),
            (Layout::Line(_), Some((low, high))) => format!("~{mean} {low} {high}"),
            (Layout::Line(_), None) => format!("~{mean} 0 ?"),
            (_, Some((low, high))) => {
                format!("about {mean} (95% interval {low} to {high}, from {samples} samples)")
            }
            (_, None) => {
                format!("about {mean} ({} of {samples} samples found a solution)", self.hits())
            }
        };
        push_line(out, &line);
    }
}

/// With the fields of `count --estimate --format json`. What is not finite is `null` there.
impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number =
            |log: Option<f64>| Some(10f64.powf(log.filter(|&log| log < MAX_JSON_EXPONENT)?));
        let (mean, (low, high)) =
            ((self.samples() > 0).then(|| self.log10()), self.interval().unzip());
        object()
            .field("status", if self.hits() > 0 { Status::Solved } else { Status::Unknown })
            .field("exact", false)
            .field("estimate", number(mean))
            .field("log10_estimate", mean)
            .field("low", number(low))
            .field("log10_low", low)
            .field("high", number(high))
            .field("log10_high", high)
            .field("samples", self.samples())
            .field("reliable", self.is_reliable())
            .serialize(serializer)
    }
}

/// The number of this logarithm, to three figures.
pub(super) fn rounded(log: f64) -> String {
    if log == f64::NEG_INFINITY {
        return "0".to_owned();
    } else if log < LEAST_EXPONENT {
        let decimals = (2.0 - log.floor()).max(0.0) as usize;
        return format!("{:.decimals$}", 10f64.powf(log));
    }
    // Rounding may carry into the exponent.
    let exponent = (log - 9.995f64.log10()).floor() + 1.0;
    format!("{:.2}e{exponent}", 10f64.powf(log - exponent))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_rounded_to_three_figures() {
        let numbers = [0.0, 0.01234, 2.5, 288.0, 6.6709e21, 9.999e7].map(f64::log10);
        assert_eq!(
            numbers.map(super::rounded),
            ["0", "0.0123", "2.50", "288", "6.67e21", "1.00e8"]
        );
        assert_eq!(super::rounded(11_000.5), "3.16e11000");
    }
}
