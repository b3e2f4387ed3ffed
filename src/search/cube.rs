//! Splits a puzzle into cubes, which have each of its solutions once between them.
//!
//! The heaviest cube is split next, on the shown variable with the fewest values. A helper would
//! not do, since one solution may have several values of it.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};

use super::{Dfs, Givens, Strategy};
use crate::constraints::Relation;
use crate::engine::{Literal, Var};
use crate::error::{Error, Result};
use crate::network::{Network, Origin};
use crate::stop::Timer;

/// A variable with more values is halved.
const MAX_BRANCHES: usize = 32;
/// Where nearly every branch fails, splitting on would be the whole search.
const MAX_SPLITS_PER_PART: usize = 8;

/// A part of a puzzle: the solutions in which some variables are within bounds. The default is the
/// whole.
///
/// It serializes, and means the same in every release to the puzzle that it was
/// [split](crate::Solver::split) from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cube {
    bounds: Vec<Bound>,
    share: f64,
    /// With an objective, it holds only the solutions that reach this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) optimum: Option<i64>,
}

/// A position in a solution, and the least and the greatest value there.
type Bound = (usize, i64, i64);

impl Default for Cube {
    fn default() -> Self {
        Self { bounds: Vec::new(), share: 1.0, optimum: None }
    }
}

/// A puzzle within a cube.
pub(crate) struct Narrowed {
    pub codes: Vec<u8>,
    pub lowest: i64,
    /// Only if codes cannot say all the bounds, since it must be compiled.
    pub network: Option<Network>,
}

impl Cube {
    /// An estimate of its share of the work of counting the whole puzzle, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.share
    }

    pub(crate) fn check_fits(&self, network: &Network) -> Result<()> {
        let shown = network.variables();
        let has_values = |&(at, low, high): &Bound| {
            let values = shown.get(at).filter(|_| low <= high).map(|&var| network.values(var));
            values.is_some_and(|values| values.bounds_within(low, high).is_some())
        };
        let is_reached = |optimum| network.may_reach(optimum);
        match self.bounds.iter().all(has_values) && self.optimum.is_none_or(is_reached) {
            true => Ok(()),
            false => Err(Error::usage("the cube is of another puzzle")),
        }
    }

    /// Its bounds, on top of a puzzle's givens.
    pub(crate) fn narrow(&self, whole: &Network, puzzle: Givens) -> Narrowed {
        let shown = whole.variables();
        let lowest = if puzzle.cells == 0 { whole.lowest_shown() } else { puzzle.lowest };
        let (mut codes, mut network) = (puzzle.codes(0).to_vec(), None);
        for &(at, low, high) in &self.bounds {
            let is_open = codes.get(at).is_none_or(|&code| code == 0);
            if let Ok(code @ 1..) = u8::try_from(low.saturating_sub(lowest - 1))
                && low == high
                && is_open
            {
                codes.resize(shown.len(), 0);
                codes[at] = code;
            } else {
                let member = Relation::member(shown[at], whole.values(shown[at]).within(low, high));
                network.get_or_insert_with(|| whole.clone()).post(member, Origin::default());
            }
        }
        Narrowed { codes, lowest, network }
    }

    /// The bound takes the place of any on the same variable, which it lies within.
    fn with(&self, bound: Bound) -> Self {
        let others = self.bounds.iter().copied().filter(|other| other.0 != bound.0);
        Self { bounds: others.chain([bound]).collect(), ..*self }
    }
}

struct Weighed {
    cube: Cube,
    /// The natural logarithm of the leaves of its tree, as estimated.
    weight: f64,
    /// Empty if all its shown variables are fixed.
    branches: Vec<Bound>,
}

impl Ord for Weighed {
    fn cmp(&self, other: &Self) -> Ordering {
        let can_split = |it: &Self| !it.branches.is_empty();
        can_split(self).cmp(&can_split(other)).then(self.weight.total_cmp(&other.weight))
    }
}

impl PartialOrd for Weighed {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Weighed {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Weighed {}

pub(crate) struct Splitter<'a> {
    shown: &'a [Var],
    dfs: Dfs,
    random: Pcg64Mcg,
    timer: Timer<'a>,
}

impl<'a> Splitter<'a> {
    pub fn new(strategy: &'a Strategy, puzzle: Givens, mut timer: Timer<'a>) -> Self {
        let (shown, mut dfs) = (strategy.compiled.network.variables(), strategy.dfs());
        dfs.begin(puzzle, &mut timer);
        Self { shown, dfs, random: Pcg64Mcg::seed_from_u64(strategy.settings.seed), timer }
    }

    /// About so many `parts`, the heaviest first, without those that propagation refutes. Each is
    /// weighed by so many `samples`. With none, the branches of a cube are taken to be alike.
    pub fn split(&mut self, whole: &Cube, parts: usize, samples: usize) -> Result<Vec<Cube>> {
        let mut open = BinaryHeap::from_iter(self.weigh(whole.clone(), 0.0, 0)?);
        for _ in 0..parts * MAX_SPLITS_PER_PART {
            if open.len() >= parts || open.peek().is_none_or(|it| it.branches.is_empty()) {
                break;
            }
            let Weighed { cube, weight, branches } = open.pop().expect("it was just seen");
            let even = weight - (branches.len() as f64).ln();
            for bound in branches {
                open.extend(self.weigh(cube.with(bound), even, samples)?);
            }
        }
        let mut open = open.into_vec();
        open.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let total = log_sum(open.iter().map(|it| it.weight));
        let share = |weight: f64| whole.share * (weight - total).exp();
        Ok(open.into_iter().map(|it| Cube { share: share(it.weight), ..it.cube }).collect())
    }

    /// An estimate of those of its tree.
    pub fn leaves(&mut self, cube: &Cube, samples: usize) -> Result<f64> {
        Ok(self.weigh(cube.clone(), 0.0, samples)?.map_or(0.0, |it| it.weight.exp()))
    }

    /// `None` if it is refuted.
    fn weigh(&mut self, cube: Cube, guess: f64, samples: usize) -> Result<Option<Weighed>> {
        let Self { shown, dfs, random, timer } = self;
        timer.step()?;
        let literals = cube.bounds.iter().flat_map(|&(at, low, high)| {
            [Literal::AtLeast(shown[at], low), Literal::AtMost(shown[at], high)]
        });
        dfs.begin_under(literals, timer);
        let Some(mark) = dfs.standing()? else { return Ok(None) };
        let branches = dfs.tightest().map_or_else(Vec::new, |at| {
            let (domains, var) = (dfs.domains(), shown[at]);
            if domains.size(var) <= MAX_BRANCHES {
                return domains.values(var).map(|value| (at, value, value)).collect();
            }
            let (low, high) = (domains.min(var), domains.max(var));
            let middle = low + (high - low) / 2;
            vec![(at, low, middle), (at, middle + 1, high)]
        });
        let paths = (0..samples).map(|_| Ok(dfs.descend(mark, random, timer)?.weight));
        let weight = match &paths.collect::<Result<Vec<_>>>()?[..] {
            [] => guess,
            weights => log_sum(weights.iter().copied()) - (samples as f64).ln(),
        };
        Ok(Some(Weighed { cube, weight, branches }))
    }
}

/// The logarithm of the sum of some numbers, from theirs. The numbers themselves may overflow.
fn log_sum(logs: impl Iterator<Item = f64> + Clone) -> f64 {
    let greatest = logs.clone().fold(f64::NEG_INFINITY, f64::max);
    greatest + logs.map(|log| (log - greatest).exp()).sum::<f64>().ln()
}
