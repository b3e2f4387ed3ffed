//! Killer cages for a known solution.
//!
//! Every cell starts as a cage of its own, which is a given. Neighbouring cages are then joined,
//! the smallest first, wherever the puzzle stays unique, and no harder than was asked for.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::relaxations::{is_forced, prober_for};
use super::{Draft, Setter, editing};
use crate::engine::Var;
use crate::error::Result;
use crate::explain::Difficulty;
use crate::network::Network;
use crate::stop::unless_stopped;

/// A join that takes more work than this to justify is not made.
const BUDGET: u64 = 600_000;

/// The positions of its cells in a solution.
type Cage = Vec<usize>;

impl Setter<'_> {
    /// The network's variables must be the cells of a grid, and it must have a script.
    pub(super) fn draw_cages(
        &mut self,
        solution: &[i64],
        largest: usize,
        difficulty: Option<&Difficulty>,
        random: &mut impl Rng,
    ) -> Result<Draft> {
        let (network, strategy, monitor) = (self.network(), self.strategy, &mut self.monitor);
        let mut cages: Vec<Cage> = (0..solution.len()).map(|cell| vec![cell]).collect();
        let mut borders = borders(network);
        borders.shuffle(random);
        let mut join_all = || {
            while let Some((first, second)) = take_border(&mut borders, &cages) {
                let mut joined = [&cages[first][..], &cages[second]].concat();
                let repeats =
                    |&a: &usize| cages[second].iter().any(|&b| solution[a] == solution[b]);
                // A limit that varies gives a mix of sizes, but no cell is left alone for its sake.
                let has_single = cages[first].len().min(cages[second].len()) == 1;
                let most = if has_single { largest } else { random.random_range(2..=largest) };
                if joined.len() > most || cages[first].iter().any(repeats) {
                    continue;
                }
                joined.sort_unstable();
                let mut fewer = cages.clone();
                fewer[first.min(second)] = joined.clone();
                fewer.remove(first.max(second));
                let tried = Arc::new(caged(network, &fewer, solution)?);
                let mut prober = prober_for(strategy, Arc::clone(&tried))?;
                monitor.timer.look()?;
                prober.pose([], monitor)?;
                let is_too_hard = |it: &Difficulty| it.is_exceeded_by(tried, strategy.settings());
                if is_forced(&mut prober, joined, solution, BUDGET, monitor)? == Some(true)
                    && !difficulty.map_or(Ok(false), is_too_hard)?
                {
                    cages = fewer;
                }
            }
            Ok(())
        };
        let is_finished = unless_stopped(join_all())?.is_some();

        let line = |cage: &Cage| {
            let names =
                cells(network, cage).into_iter().map(|var| network.declared(var).name.clone());
            format!("cage({}, {})\n", total(cage, solution), names.collect::<Vec<_>>().join(", "))
        };
        let lines: String = cages.iter().map(line).collect();
        Ok(Draft {
            grid: None,
            network: Arc::new(caged(network, &cages, solution)?),
            statements: network.script.as_ref().map(|it| editing::with_variants(&it.text, &lines)),
            givens: Vec::new(),
            clues: cages.len(),
            is_minimal: false,
            rating: None,
            is_finished,
        })
    }
}

/// The pairs of cells that share a side.
fn borders(network: &Network) -> Vec<[usize; 2]> {
    let (Some(grid), positions) = (network.grid(), network.positions()) else { return Vec::new() };
    let position = |at: usize| positions[(*grid.cells.get(at)?)?.index()];
    let pairs =
        (0..grid.cells.len()).flat_map(|at| grid.neighbours(at).map(move |next| [at, next]));
    pairs.filter(|[a, b]| a < b).filter_map(|[a, b]| Some([position(a)?, position(b)?])).collect()
}

/// Removes the borders between two cages, of which one is as small as can be, and returns those.
fn take_border(borders: &mut Vec<[usize; 2]>, cages: &[Cage]) -> Option<(usize, usize)> {
    let mut cage_of = vec![0; cages.iter().map(Vec::len).sum()];
    for (index, cage) in cages.iter().enumerate() {
        cage.iter().for_each(|&cell| cage_of[cell] = index);
    }
    let sides = |&[a, b]: &[usize; 2]| (cage_of[a].min(cage_of[b]), cage_of[a].max(cage_of[b]));
    let sizes = |&(a, b): &(usize, usize)| {
        (cages[a].len().min(cages[b].len()), cages[a].len().max(cages[b].len()))
    };
    let chosen = borders.iter().map(sides).min_by_key(sizes)?;
    borders.retain(|border| sides(border) != chosen);
    Some(chosen)
}

fn cells(network: &Network, cage: &Cage) -> Vec<Var> {
    cage.iter().map(|&cell| network.variables()[cell]).collect()
}

fn total(cage: &Cage, solution: &[i64]) -> i64 {
    cage.iter().fold(0, |total, &cell| total.saturating_add(solution[cell]))
}

fn caged(network: &Network, cages: &[Cage], solution: &[i64]) -> Result<Network> {
    let mut caged = network.clone();
    for cage in cages {
        let (vars, total) = (cells(network, cage), total(cage, solution));
        if let [only] = vars[..] {
            caged.fix(only, total)?;
        } else {
            caged.distinct(&vars)?;
            caged.sum(&vars.iter().map(|&var| (1, var)).collect::<Vec<_>>(), total..=total)?;
        }
    }
    Ok(caged)
}
