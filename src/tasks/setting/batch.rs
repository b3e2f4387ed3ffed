//! Generates many puzzles in step, with their trials side by side in lanes.
//!
//! A full grid grows from a few random givens. Then in each round every puzzle tries to drop its
//! next given, by asking for a solution with any other value there. A given that the others in its
//! groups force goes without a trial, which is about half of them.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;

use super::Draft;
use super::relaxations::{fill, is_forced};
use super::symmetry::Images;
use crate::engine::Values;
use crate::error::Result;
use crate::lists::Lists;
use crate::network::Checker;
use crate::search::{
    BatchLanes, Checked, Collected, End, Givens, Goal, Monitor, Prober, Request, Strategy,
};
use crate::stop::{Stop, Stopped, unless_stopped};

/// Cells in all the puzzles of a batch: enough that lanes seldom run dry.
const CELLS_AT_ONCE: usize = 1 << 17;
/// With more values than this a puzzle takes so long that each is a batch of its own.
const MAX_VALUES_IN_STEP: usize = 12;
/// Rounds after which a trial is left to the learner.
const MAX_ROUNDS: u64 = 4_000;
/// One cell in this many is given a random value before a grid is filled.
const CELLS_PER_SEED: usize = 5;
/// Times that random values are tried before a grid is left to a random search.
const SEEDINGS: usize = 3;

pub(super) struct BatchGenerator<'a> {
    strategy: &'a Strategy,
    lanes: BatchLanes,
    /// For the few questions that lanes do not settle.
    prober: Prober,
    checker: Checker,
    /// The cells that go or stay together, by their positions in a solution.
    orbits: Vec<Vec<usize>>,
    /// By position: the cliques that hold it.
    cliques_of: Lists<usize>,
    /// What code 1 stands for, and how many codes there are.
    lowest: i64,
    values: usize,
    /// Whether any solution is still one after its values are renamed.
    are_values_alike: bool,
}

/// A puzzle on its way from a full grid to a minimal one.
struct Reduction {
    solution: Vec<u8>,
    givens: Vec<u8>,
    /// By clique: a bit for each code that is given in it.
    placed: Vec<u32>,
    /// The orbits that are still to be tried, last first.
    waiting: Vec<u16>,
    /// How many cells of the last of them have gone.
    gone: usize,
}

impl<'a> BatchGenerator<'a> {
    /// `None` unless the network is searched in lanes.
    pub fn new(strategy: &'a Strategy, images: &Images) -> Option<Self> {
        let (compiled, lanes) = (&strategy.compiled, strategy.batch_lanes()?);
        let (network, shown) = (&compiled.network, compiled.network.variables());
        let all = Values::union(network.vars().map(|var| network.values(var)));
        let (lowest, highest) = all.bounds()?;
        let mut orbits = BTreeMap::<_, Vec<usize>>::new();
        (0..shown.len())
            .for_each(|at| orbits.entry(images.canonical(vec![at])).or_default().push(at));
        Some(Self {
            strategy,
            lanes: lanes.with_max_rounds(MAX_ROUNDS),
            prober: Prober::new(strategy),
            checker: Checker::new(network.clone()),
            orbits: orbits.into_values().collect(),
            cliques_of: shown.iter().map(|var| compiled.cliques_of[var.index()].to_vec()).collect(),
            lowest,
            values: (highest - lowest) as usize + 1,
            are_values_alike: network.restrictions().all(|it| it.1.runs() == [(lowest, highest)]),
        })
    }

    fn cells(&self) -> usize {
        self.cliques_of.len()
    }

    pub fn batch_size(&self) -> u64 {
        if self.values > MAX_VALUES_IN_STEP { 1 } else { (CELLS_AT_ONCE / self.cells()) as u64 }
    }

    /// A puzzle for each source of chance. If it is stopped, they are unique but not minimal.
    pub fn make(&mut self, mut randoms: Vec<Pcg64Mcg>) -> Result<Vec<Draft>> {
        let stop = self.strategy.stop().clone();
        let timeout = stop.timeout.map(|each| each.saturating_mul(randoms.len() as u32));
        let stop = &Stop { timeout, ..stop };
        let grids = self.fill_all(&mut randoms, stop)?;
        let begin = |(solution, random): (Vec<u8>, &mut Pcg64Mcg)| {
            let mut waiting: Vec<u16> = (0..self.orbits.len() as u16).collect();
            waiting.shuffle(random);
            let (givens, placed) =
                (vec![0; self.cells()], vec![0; self.strategy.compiled.cliques.len()]);
            let mut puzzle = Reduction { solution, givens, placed, waiting, gone: 0 };
            (0..self.cells()).for_each(|cell| self.toggle(&mut puzzle, cell));
            puzzle
        };
        let mut puzzles: Vec<Reduction> = grids.into_iter().zip(&mut randoms).map(begin).collect();
        unless_stopped(self.reduce(&mut puzzles, stop))?;

        let network = &self.strategy.compiled.network;
        let mut drafts: Vec<Draft> = Vec::new();
        for mut puzzle in puzzles {
            let is_minimal = puzzle.waiting.is_empty();
            self.keep_orbit(&mut puzzle);
            let given = network.variables().iter().zip(puzzle.givens).filter(|it| it.1 != 0);
            let givens = given.map(|(&var, code)| (var, self.value(code))).collect();
            drafts.push(Draft::of_givens(network, givens).with_minimality(is_minimal));
        }
        Ok(drafts)
    }

    fn value(&self, code: u8) -> i64 {
        self.lowest + i64::from(code) - 1
    }

    /// The codes of a random solution for each source of chance.
    fn fill_all(&mut self, randoms: &mut [Pcg64Mcg], stop: &Stop) -> Result<Vec<Vec<u8>>> {
        let cells = self.cells();
        let mut grids = vec![Vec::new(); randoms.len()];
        for _ in (0..SEEDINGS).filter(|_| self.are_values_alike) {
            let empty: Vec<usize> = (0..grids.len()).filter(|&at| grids[at].is_empty()).collect();
            let codes: Vec<u8> =
                empty.iter().flat_map(|&at| self.seeds(&mut randoms[at])).collect();
            let (givens, mut found) =
                (Givens::new(&codes, cells, self.lowest), Collected::default());
            let mut checked = Checked::new(&mut self.checker, givens, &mut found);
            let goal = Goal { limit: 1, shows_solutions: true };
            self.lanes.run(Request { givens, goal, stop }, &mut checked)?;
            checked.into_result()?;
            for (at, (solutions, _)) in empty.into_iter().zip(found.puzzles) {
                let [assignment] = &solutions[..] else { continue };
                // Lanes try low values first, which would show.
                let mut names: Vec<u8> = (1..=self.values as u8).collect();
                names.shuffle(&mut randoms[at]);
                let shown = self.strategy.compiled.network.variables().iter();
                let name = |value: i64| names[(value - self.lowest) as usize];
                grids[at] = shown.map(|var| name(assignment[var.index()])).collect();
            }
        }
        let monitor = &mut Monitor::start(stop);
        for (grid, random) in grids.iter_mut().zip(randoms).filter(|it| it.0.is_empty()) {
            monitor.timer.look()?;
            let solution = fill(&mut self.prober, random.next_u64(), monitor)?;
            *grid = solution.iter().map(|value| (value - self.lowest) as u8 + 1).collect();
        }
        Ok(grids)
    }

    /// A few random givens, no two of which are plainly at odds.
    fn seeds(&self, random: &mut Pcg64Mcg) -> Vec<u8> {
        let mut codes = vec![0; self.cells()];
        let mut placed = vec![0u32; self.strategy.compiled.cliques.len()];
        for _ in 0..self.cells() / CELLS_PER_SEED {
            let cell = random.random_range(0..self.cells());
            let (bit, cliques) = (random.random_range(0..self.values), &self.cliques_of[cell]);
            if codes[cell] == 0 && cliques.iter().all(|&clique| placed[clique] >> bit & 1 == 0) {
                codes[cell] = bit as u8 + 1;
                cliques.iter().for_each(|&clique| placed[clique] |= 1 << bit);
            }
        }
        codes
    }

    fn reduce(&mut self, puzzles: &mut [Reduction], stop: &Stop) -> Result<()> {
        let (mut monitor, mut codes) = (Monitor::start(stop), Vec::new());
        let mut open: Vec<(&mut Reduction, usize)> = puzzles.iter_mut().map(|it| (it, 0)).collect();
        while !open.is_empty() {
            monitor.timer.look()?;
            codes.clear();
            open.retain_mut(|(puzzle, cell)| {
                let Some(next) = self.next_trial(puzzle) else { return false };
                *cell = next;
                let start = codes.len();
                codes.extend_from_slice(&puzzle.givens);
                codes[start + next] = BatchLanes::DENIED + puzzle.solution[next];
                true
            });
            let trials = Givens::new(&codes, self.cells(), self.lowest);
            let ends: Vec<End> = self.lanes.try_each(trials, stop).collect();
            for ((puzzle, cell), end) in open.iter_mut().zip(ends) {
                let is_needed = match end {
                    End::Exhausted => false,
                    End::Limit => true,
                    End::Stopped => return Err(Stopped.into()),
                    End::Paused => {
                        let givens = Givens::new(&puzzle.givens, self.cells(), self.lowest);
                        let solution: Vec<_> =
                            puzzle.solution.iter().map(|&it| self.value(it)).collect();
                        self.prober.pose(&givens.restrictions(), &mut monitor)?;
                        is_forced(&mut self.prober, [*cell], &solution, u64::MAX, &mut monitor)?
                            != Some(true)
                    }
                };
                if is_needed {
                    self.keep_orbit(puzzle);
                }
            }
        }
        Ok(())
    }

    /// Drops givens up to and with the first that needs a trial, and returns that one.
    fn next_trial(&self, puzzle: &mut Reduction) -> Option<usize> {
        loop {
            let orbit = &self.orbits[usize::from(*puzzle.waiting.last()?)];
            let Some(&cell) = orbit.get(puzzle.gone) else {
                (puzzle.gone, _) = (0, puzzle.waiting.pop());
                continue;
            };
            puzzle.gone += 1;
            self.toggle(puzzle, cell);
            let seen = self.cliques_of[cell].iter().fold(0, |seen, &at| seen | puzzle.placed[at]);
            if seen.count_ones() as usize + 1 < self.values {
                return Some(cell);
            }
        }
    }

    /// Puts back what has gone of the current orbit, and moves on.
    fn keep_orbit(&self, puzzle: &mut Reduction) {
        let Some(orbit) = puzzle.waiting.pop() else { return };
        let gone = &self.orbits[usize::from(orbit)][..std::mem::take(&mut puzzle.gone)];
        gone.iter().for_each(|&cell| self.toggle(puzzle, cell));
    }

    #[inline]
    fn toggle(&self, puzzle: &mut Reduction, cell: usize) {
        let code = puzzle.solution[cell];
        puzzle.givens[cell] ^= code;
        self.cliques_of[cell].iter().for_each(|&clique| puzzle.placed[clique] ^= 1 << (code - 1));
    }
}
