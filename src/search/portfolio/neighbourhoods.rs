//! Large neighbourhood search (Shaw, CP 1998): keeps part of the best solution, and searches the
//! rest for a better one. It can never show that there is none.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::engine::Literal;
use crate::error::Result;
use crate::search::interface::{Search, Step};
use crate::search::{Dfs, End, Givens, Stats, Strategy};
use crate::stop::Timer;

/// How much a neighbourhood grows once it is exhausted, and shrinks once it is given up.
const GROWTH: f64 = 1.1;

pub(super) struct Neighbourhoods {
    dfs: Dfs,
    random: Pcg64Mcg,
    /// The work that one neighbourhood gets.
    budget: u64,
    /// What a better solution must meet.
    bound: Vec<Literal>,
    /// The best solution, of which each literal is kept or freed.
    incumbent: Vec<Literal>,
    /// The chance of being freed.
    freedom: f64,
    /// The work at which the present neighbourhood is given up, if there is one.
    until: Option<u64>,
    /// The work of choosing them.
    other_work: u64,
}

impl Neighbourhoods {
    pub fn new(strategy: &Strategy, puzzle: Givens, timer: &mut Timer) -> Self {
        let (mut dfs, settings) = (strategy.dfs(), &strategy.settings);
        dfs.begin(puzzle, timer);
        Self {
            dfs,
            random: Pcg64Mcg::seed_from_u64(settings.seed),
            budget: settings.tuning.optimizer.neighbourhood_work,
            bound: Vec::new(),
            incumbent: Vec::new(),
            freedom: 0.2,
            until: None,
            other_work: 0,
        }
    }

    pub fn aim(&mut self, bound: &[Literal], incumbent: Vec<Literal>) {
        (self.bound, self.incumbent, self.until) = (bound.to_vec(), incumbent, None);
    }

    /// Returns the work at which to give it up.
    fn enter_next(&mut self, timer: &mut Timer) -> u64 {
        let kept = self.incumbent.iter().filter(|_| !self.random.random_bool(self.freedom));
        self.dfs.begin_under(self.bound.iter().chain(kept).copied(), timer);
        self.other_work += (self.bound.len() + self.incumbent.len()) as u64;
        self.dfs.work() + self.budget
    }
}

impl Search for Neighbourhoods {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        while self.work() < until {
            let last = self.until.take().unwrap_or_else(|| self.enter_next(timer));
            match self.dfs.next(last.min(until.saturating_sub(self.other_work)), timer)? {
                Step::End(End::Exhausted) => self.freedom = (self.freedom * GROWTH).min(1.0),
                Step::End(End::Paused) if self.dfs.work() >= last => self.freedom /= GROWTH,
                Step::End(End::Paused) => self.until = Some(last),
                step => return Ok(step),
            }
        }
        Ok(Step::End(End::Paused))
    }

    fn solution(&self, into: &mut Vec<i64>) {
        self.dfs.solution(into);
    }

    fn work(&self) -> u64 {
        self.dfs.work() + self.other_work
    }

    fn stats(&self) -> Stats {
        self.dfs.stats()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::network::Network;
    use crate::search::Settings;
    use crate::stop::Stop;

    #[test]
    fn it_improves_a_solution_and_never_says_that_it_cannot() {
        let mut network = Network::new();
        let bits = Vec::from_iter((0..40).map(|_| network.variable("bit", 0..=1).unwrap()));
        let total = network.helper("total", 0..=40).unwrap();
        network.count(&bits, &[1], total).unwrap();
        let strategy = Strategy::new(Arc::new(network), Settings::default()).unwrap();
        let stop = Stop::default();
        let (timer, mut found) = (&mut stop.start(), Vec::new());
        let mut search = Neighbourhoods::new(&strategy, Givens::BARE, timer);
        let all_clear = Vec::from_iter(bits.iter().map(|&bit| Literal::Is(bit, 0)));

        search.aim(&[Literal::AtLeast(total, 30)], all_clear.clone());
        assert_eq!(search.next(100_000, timer).unwrap(), Step::Solution);
        search.solution(&mut found);
        assert!(found[total.index()] >= 30);

        search.aim(&[Literal::AtLeast(total, 41)], all_clear);
        assert_eq!(search.next(200_000, timer).unwrap(), Step::End(End::Paused));
    }
}
