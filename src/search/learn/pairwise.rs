//! The learner on a network with a partition, in the form that has no labels.

use std::sync::Arc;

use super::Learner;
use crate::error::Result;
use crate::presolve::Pairwise;
use crate::search::interface::{Search, Step};
use crate::search::{End, Method, Stats, Strategy};
use crate::stop::{Timer, unless_stopped};

pub(in crate::search) struct PairwiseLearner<'a> {
    original: &'a Strategy,
    form: &'a Pairwise,
    seed: u64,
    /// Made at its first turn, and then `None` inside if the root is a conflict.
    learner: Option<Option<Learner>>,
}

impl<'a> PairwiseLearner<'a> {
    pub fn new(original: &'a Strategy, form: &'a Pairwise, seed: u64) -> Self {
        Self { original, form, seed, learner: None }
    }

    fn set_up(&self, timer: &mut Timer) -> Result<Option<Learner>> {
        let settings = self.original.settings.clone();
        let strategy =
            Strategy::of_compiled(Arc::new(self.form.compile(&settings.stop)?), settings)?;
        Learner::at_root(&strategy, self.seed, timer)
    }
}

impl Search for PairwiseLearner<'_> {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        if self.learner.is_none() {
            self.learner = unless_stopped(self.set_up(timer))?;
        }
        match &mut self.learner {
            Some(Some(learner)) => learner.next(until, timer),
            Some(None) => Ok(Step::End(End::Exhausted)),
            None => Ok(Step::End(End::Stopped)),
        }
    }

    fn solution(&self, into: &mut Vec<i64>) {
        self.learner.iter().flatten().for_each(|learner| learner.solution(into));
        self.form.pairs.label(into);
        into.truncate(self.original.compiled.network.len());
    }

    fn work(&self) -> u64 {
        self.learner.iter().flatten().map(Search::work).sum()
    }

    fn stats(&self) -> Stats {
        let idle = Stats { method: Method::Learn, ..Stats::default() };
        self.learner.iter().flatten().next().map_or(idle, Search::stats)
    }
}
