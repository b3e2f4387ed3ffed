//! Drops clues from a unique puzzle until none can go.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::clues::Clues;
use super::fairness::{Fairness, rating};
use super::relaxations::Relaxations;
use super::symmetry::Images;
use super::{Clue, Draft, Setter, Symmetry};
use crate::error::{Error, Result};
use crate::explain::{Difficulty, Rating};
use crate::network::{Erasure, Grid};
use crate::stop::unless_stopped;

/// The work that a clue gets in the first pass of [`Order::QuickestFirst`], and its growth in each.
const FIRST_BUDGET: u64 = 20_000;
const BUDGET_GROWTH: u64 = 5;

/// How clues are tried. Holes that are spread evenly make proofs exponentially harder as a grid
/// grows.
#[derive(PartialEq)]
enum Order {
    Shuffled,
    /// Shuffled, but one whose proof is slow waits for a later pass.
    QuickestFirst,
    /// It leaves the grid ever fuller towards the far corner, where every proof can start.
    FromACorner,
}

impl Order {
    fn of(clues: &Clues) -> Self {
        match clues.network.grid().filter(|grid| !grid.is_board()).map(|grid| grid.values.len()) {
            Some(17..=25) => Self::QuickestFirst,
            Some(26..) => Self::FromACorner,
            _ => Self::Shuffled,
        }
    }
}

/// What became of one clue, or of those that a symmetry ties together.
pub(crate) struct Removal {
    pub clues: Vec<Clue>,
    pub is_dropped: bool,
    /// How many clues the puzzle has now.
    pub left: usize,
}

pub(super) type Trace<'a> = Option<&'a mut dyn FnMut(Removal)>;

impl Setter<'_> {
    /// It is `None` if time ran out before the puzzle was known to be unique.
    pub fn minimize(
        &mut self,
        symmetry: Symmetry,
        difficulty: Option<&Difficulty>,
        trace: Trace,
    ) -> Result<Option<Draft>> {
        self.network().refuse_objective("the command `minimize`")?;
        let (clues, images) = (self.clues()?, symmetry.on(self.network())?);
        let refusal = |has| {
            let help = "only a unique puzzle can be minimized; `check` says more";
            Err(Error::unsuitable(format!("the puzzle has {has}, and {help}")))
        };
        let diagnosis = self.check_uniqueness()?;
        let solution: Vec<i64> = match diagnosis.solutions() {
            [_, _, ..] => return refusal("several solutions"),
            _ if !diagnosis.is_complete() => return Ok(None),
            [] => return refusal("no solution"),
            [only] => only.values().collect(),
        };
        let mut random = Pcg64Mcg::seed_from_u64(self.strategy.settings().seed);
        let groups = groups(&clues, &images, &mut random);
        let (settings, network) = (self.strategy.settings(), self.network());
        let mut relaxations = Relaxations::new(self, &clues);
        if difficulty.is_some() || network.has_fog() {
            let whole = clues.puzzle(&vec![true; clues.len()])?;
            let fairness = unless_stopped(Fairness::of(whole, &solution, difficulty, settings))?;
            let Some(fairness) = fairness else { return Ok(None) };
            relaxations.fairness = fairness;
        }
        relaxations.reduce(&groups, &solution, trace).map(Some)
    }
}

/// The clues that go or stay together, in the order in which they are tried.
pub(super) fn groups(clues: &Clues, images: &Images, random: &mut impl Rng) -> Vec<Vec<usize>> {
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for (index, entry) in clues.entries.iter().enumerate() {
        let (scope, _) = clues.scope(index);
        let statement = entry.passage.filter(|passage| passage.erasure == Erasure::Statement);
        let rule = statement.and_then(|passage| Some(passage.clue.text.split_once('(')?.0));
        let own = images.is_trivial().then_some(index);
        let place = match entry.passage.map(|passage| &passage.erasure) {
            Some(&Erasure::Declared { cell: Some(cell), .. }) => Err(images.orbit(cell).min()),
            _ => Ok(images.canonical(scope)),
        };
        alike.entry((place, rule, own)).or_default().push(index);
    }
    let mut groups: Vec<Vec<usize>> = alike.into_values().collect();
    groups.shuffle(random);
    if let Some(grid) = clues.network.grid().filter(|_| Order::of(clues) == Order::FromACorner) {
        let distances = distances_from_a_corner(grid, random);
        let distance = |&index: &usize| distances.get(*clues.scope(index).0.first()?).copied();
        groups.sort_by_cached_key(|group| group.iter().map(distance).min());
    }
    groups
}

/// By position in a solution.
fn distances_from_a_corner(grid: &Grid, random: &mut impl Rng) -> Vec<usize> {
    let [top, left] =
        [grid.height, grid.width].map(|len| if random.random() { 0 } else { len - 1 });
    let cells = (0..grid.cells.len()).filter(|&at| grid.cells[at].is_some());
    cells.map(|at| top.abs_diff(at / grid.width) + left.abs_diff(at % grid.width)).collect()
}

impl Relaxations<'_, '_> {
    /// Tries each group in turn. If it is stopped, the puzzle so far is still unique.
    pub fn reduce(
        &mut self,
        groups: &[Vec<usize>],
        solution: &[i64],
        mut trace: Trace,
    ) -> Result<Draft> {
        let clues = self.clues;
        let mut kept = vec![true; clues.len()];
        if Order::of(clues) == Order::QuickestFirst {
            self.budget = FIRST_BUDGET;
        }
        let mut drop_all = || loop {
            let before = kept.clone();
            let mut open = Vec::from_iter(groups.iter().filter(|group| before[group[0]]));
            while !open.is_empty() {
                open = self.try_dropping(&open, groups.len(), &mut kept, solution, &mut trace)?;
                if self.budget == u64::MAX {
                    break;
                }
                self.budget = self.budget.saturating_mul(BUDGET_GROWTH);
            }
            if kept == before || self.is_one_pass_enough() {
                return Ok(());
            }
        };
        let is_minimal = unless_stopped(drop_all())?.is_some();

        let left = clues.entries.iter().zip(&kept).filter(|(_, is_kept)| **is_kept);
        let givens = left.filter_map(|(entry, _)| entry.loose_given());
        let givens = givens.map(|(at, value)| (clues.network.variables()[at], value)).collect();
        let draft = Draft::of_givens(clues.network, givens).with_minimality(is_minimal);
        let rating = match self.fairness {
            Some(Fairness::Within(_)) if is_minimal => {
                let settings = self.setter.strategy.settings();
                unless_stopped(rating(clues.puzzle(&kept)?, Rating::HIGHEST, settings))?.flatten()
            }
            _ => None,
        };
        Ok(Draft { statements: clues.text(&kept), clues: count(&kept), rating, ..draft })
    }

    /// Returns those of the `open` groups, out of so many, that the budget did not settle.
    fn try_dropping<'g>(
        &mut self,
        open: &[&'g Vec<usize>],
        total: usize,
        kept: &mut Vec<bool>,
        solution: &[i64],
        trace: &mut Trace,
    ) -> Result<Vec<&'g Vec<usize>>> {
        let mut unsettled = Vec::new();
        for (tried, &group) in open.iter().enumerate() {
            // A trace shows progress already.
            if trace.is_none() {
                let done = total - open.len() + tried - unsettled.len();
                (self.setter.progress)(done as u64, total as u64);
            }
            let mut fewer = kept.clone();
            group.iter().for_each(|&index| fewer[index] = false);
            let Some(is_unique) = self.stays_unique(&fewer, group, solution)? else {
                unsettled.push(group);
                continue;
            };
            let is_dropped = match self.fairness.as_ref().filter(|_| is_unique) {
                Some(it) => {
                    it.holds(self.clues.puzzle(&fewer)?, self.setter.strategy.settings())?
                }
                None => is_unique,
            };
            if is_dropped {
                *kept = fewer;
            }
            self.settle(group, !is_dropped)?;
            if let Some(trace) = trace {
                let clues = group.iter().map(|&index| self.clues.clue(index)).collect();
                trace(Removal { clues, is_dropped, left: count(kept) });
            }
        }
        Ok(unsettled)
    }
}

fn count(kept: &[bool]) -> usize {
    kept.iter().filter(|&&is_kept| is_kept).count()
}
