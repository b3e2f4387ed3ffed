//! The clues that are offered, each with what it leaves.

use serde::{Serialize, Serializer};

use super::estimate::rounded;
use crate::render::json::object;
use crate::render::printer::{Answer, Layout, Printer, push_line};
use crate::render::status::Status;
use crate::tasks::setting::{MAX_COUNTED, Remainder, Suggestion, Suggestions};

fn in_words(remainder: Remainder) -> String {
    match remainder {
        Remainder::Exactly(1) => "unique".to_owned(),
        Remainder::Exactly(count) => format!("{count} solutions"),
        Remainder::About(log) if log > (MAX_COUNTED as f64).log10() + 1.0 => {
            format!("about {} solutions", rounded(log))
        }
        Remainder::About(_) => format!("over {MAX_COUNTED} solutions"),
    }
}

fn outcome(offer: &Suggestion) -> String {
    match offer.rating() {
        Some(rating) => format!("unique, {rating} {}", rating.difficulty()),
        None => in_words(offer.remainder),
    }
}

impl Answer for Suggestions {
    fn write(&self, printer: &Printer, out: &mut Vec<u8>) {
        if let Layout::Line(_) = printer.layout {
            let texts = Vec::from_iter(self.offers.iter().map(Suggestion::text));
            return push_line(out, &texts.join("\t"));
        }
        let Some(before) = self.before else { return push_line(out, Status::Unknown.name()) };
        push_line(out, &format!("# Now {}. Each of these, by itself, leaves:", in_words(before)));
        let width = self.offers.iter().map(|it| it.text().len()).max().unwrap_or(0);
        for offer in &self.offers {
            push_line(out, &format!("{:width$}  # {}", offer.text(), outcome(offer)));
        }
    }
}

impl Serialize for Remainder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (count, log) = match *self {
            Self::Exactly(count) => (count, None),
            Self::About(log) => (MAX_COUNTED + 1, Some(log)),
        };
        let fields = object().field("count", count).field("exact", log.is_none());
        fields.optional("log10_estimate", log).serialize(serializer)
    }
}

/// With the fields of an item of `suggestions`, in `suggest --format json`.
impl Serialize for Suggestion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = object().field("text", self.text()).merge(self.remainder);
        fields.merge(self.rating()).serialize(serializer)
    }
}

impl Serialize for Suggestions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object()
            .field("status", if self.before.is_some() { Status::Solved } else { Status::Unknown })
            .merge(self.before)
            .field("suggestions", &self.offers)
            .field("complete", self.is_complete)
            .serialize(serializer)
    }
}
