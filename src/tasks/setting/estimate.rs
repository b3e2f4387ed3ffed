//! An estimate of the number of solutions, from random paths down the search tree.

use std::f64::consts::LN_10;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::Setter;
use crate::error::Result;
use crate::stop::unless_stopped;

/// So many standard errors to each side hold 95% of a normal distribution.
const STANDARD_ERRORS: f64 = 1.96;
/// A kind of path that is this rare may well not be met at all, even if all others agree.
const UNSEEN_SAMPLES: f64 = 3.0;
/// If fewer samples than this carry the mean, their spread says little about its error.
const LEAST_EFFECTIVE_SAMPLES: f64 = 30.0;

/// An unbiased estimate of a count. Counts can be past the range of any number type, so it is
/// given in decimal logarithms.
#[derive(Clone, Debug)]
pub struct Estimate {
    samples: u64,
    hits: u64,
    /// The natural logarithm of the greatest weight, which is the unit of the two sums.
    scale: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Estimate {
    /// The logarithm of the estimate. It is minus infinity if no sample reached a solution.
    pub fn log10(&self) -> f64 {
        self.scale / LN_10 + (self.sum / self.samples.max(1) as f64).log10()
    }

    /// The logarithms of the ends of a 95% confidence interval, unless there is too little to go
    /// on.
    pub fn interval(&self) -> Option<(f64, f64)> {
        let samples = self.samples as f64;
        // The mean is skewed like the weights, so the interval is centred on its logarithm.
        let relative_variance = (samples / self.effective_samples() - 1.0) / (samples - 1.0);
        let margin = STANDARD_ERRORS * relative_variance.max(0.0).sqrt();
        let margin = margin.max(UNSEEN_SAMPLES / samples) / LN_10;
        (self.hits > 0 && self.samples > 1).then(|| (self.log10() - margin, self.log10() + margin))
    }

    /// False if so few samples carry the estimate that even the interval is in doubt.
    pub fn is_reliable(&self) -> bool {
        self.hits > 0 && self.effective_samples() >= LEAST_EFFECTIVE_SAMPLES
    }

    /// The samples that were taken: fewer than were asked for, if time ran out.
    pub fn samples(&self) -> u64 {
        self.samples
    }

    /// The samples that reached a solution.
    pub(crate) fn hits(&self) -> u64 {
        self.hits
    }

    fn effective_samples(&self) -> f64 {
        self.sum * self.sum / self.sum_of_squares
    }

    fn add(&mut self, log_weight: Option<f64>) {
        self.samples += 1;
        let Some(log_weight) = log_weight else { return };
        let scale = self.scale.max(log_weight);
        let (shrink, weight) = ((self.scale - scale).exp(), (log_weight - scale).exp());
        self.sum = self.sum * shrink + weight;
        self.sum_of_squares = self.sum_of_squares * shrink * shrink + weight * weight;
        (self.scale, self.hits) = (scale, self.hits + 1);
    }
}

impl Setter<'_> {
    pub fn estimate(&mut self, samples: u64) -> Result<Estimate> {
        self.network().refuse_objective("--estimate")?;
        let mut estimate =
            Estimate { samples: 0, hits: 0, scale: 0.0, sum: 0.0, sum_of_squares: 0.0 };
        let mut random = Pcg64Mcg::seed_from_u64(self.strategy.settings().seed);
        let mut sample = || {
            let mut dfs = self.strategy.dfs();
            dfs.begin_within(&self.givens.restrictions(), &mut self.monitor)?;
            for done in 0..samples {
                (self.progress)(done, samples);
                estimate.add(dfs.sample(&mut random, &mut self.monitor)?);
            }
            Ok(())
        };
        unless_stopped(sample())?;
        Ok(estimate)
    }
}
