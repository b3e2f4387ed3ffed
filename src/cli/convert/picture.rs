//! Draws the puzzles of the input in one SVG file.

use crate::cli::input::{Input, Work};
use crate::cli::models::Models;
use crate::cli::opened::Opened;
use crate::cli::{Exit, output};
use crate::engine::{Values, Var};
use crate::error::{Error, Result};
use crate::named::Named;
use crate::render::svg::{Filling, Plate, Subject, document};
use crate::tasks::Solver;

/// A hundred pages.
const MAX_PUZZLES: usize = 600;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum View {
    #[default]
    Puzzle,
    Marks,
    Candidates,
    Solution,
}

impl View {
    pub fn needs_search(self) -> bool {
        matches!(self, Self::Candidates | Self::Solution)
    }
}

/// Why a puzzle cannot be drawn in a view that needs a search.
enum Lack {
    Solution,
    Time,
}

impl Named for View {
    const KIND: &str = "view";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Puzzle, "puzzle", "The clues alone (default)"),
        (Self::Marks, "marks", "Pencil marks: the values that no given rules out"),
        (Self::Candidates, "candidates", "The values that each cell takes in some solution"),
        (Self::Solution, "solution", "A solution"),
    ];
}

/// Nothing is written unless every puzzle can be drawn.
pub(super) fn write(mut input: Input, models: &Models, view: View) -> Result<Exit> {
    let works: Vec<Work> = std::iter::from_fn(|| input.next(1)).take(MAX_PUZZLES + 1).collect();
    if works.is_empty() {
        return input.check_range().and(Err(Error::input("no puzzle found")));
    } else if works.len() > MAX_PUZZLES {
        return Err(Error::input(format!(
            "a sheet holds at most {MAX_PUZZLES} puzzles; choose some with --range"
        )));
    }
    let (is_sheet, mut plates) = (works.len() > 1, Vec::new());
    for Work { name, index, puzzles, .. } in works {
        let Opened { prepared, batch, .. } = models.open_aloud(&name, puzzles);
        let prepared = prepared?;
        let network = &*prepared.strategy.compiled.network;
        if network.grid().is_none() {
            return Err(Error::input(format!("{name} has no grid to draw; try --to dot")));
        }
        let givens = prepared.givens(batch.as_ref());
        let solver = || {
            let mut network = network.clone();
            givens.iter().try_for_each(|&(var, value)| network.fix(var, value))?;
            let time_left = prepared.strategy.stop().time_left();
            Ok::<_, Error>(time_left.into_iter().fold(Solver::new(network), Solver::timeout))
        };
        let filling = match view {
            View::Puzzle => Ok(Filling::Nothing),
            View::Marks => Ok(Filling::Marks),
            View::Candidates => candidates(&solver()?, network.variables())?,
            View::Solution => solution(solver()?, index)?,
        };
        let filling = match filling {
            Ok(filling) => filling,
            Err(lack) => {
                let (what, exit) = match lack {
                    Lack::Solution => ("has no solution", Exit::NotSolved),
                    Lack::Time => ("ran out of time", Exit::TimedOut),
                };
                output::complain(&Error::input(format!("{name}: puzzle {index} {what}")));
                return Ok(exit);
            }
        };
        let (symbols, has_numbers) = (&prepared.symbols, prepared.has_numbers);
        let number = is_sheet.then_some(index);
        let subject = Subject { network, givens, symbols, has_numbers, number };
        plates.push(Plate::new(&subject, &filling)?);
    }
    output::print(document(&plates).as_bytes()).map(|_| Exit::Done)
}

fn candidates(solver: &Solver, cells: &[Var]) -> Result<Result<Filling, Lack>> {
    let found = solver.candidates()?;
    let set = |&var: &Var| {
        Values::from_runs(found.values(var).iter().map(|&value| (value, value)).collect())
    };
    Ok(match cells.iter().all(|&var| !found.values(var).is_empty()) {
        _ if !found.is_complete() => Err(Lack::Time),
        true => Ok(Filling::Candidates(cells.iter().map(set).collect())),
        false => Err(Lack::Solution),
    })
}

fn solution(solver: Solver, index: u64) -> Result<Result<Filling, Lack>> {
    let mut first = None;
    let outcome = solver.limit(2).for_each(|solution| {
        first.get_or_insert_with(|| solution.assignment.clone());
        std::ops::ControlFlow::Continue(())
    })?;
    if outcome.count() > 1 {
        eprintln!("warning: puzzle {index} has several solutions, and one is drawn");
    } else if !outcome.is_exact() {
        return Ok(Err(Lack::Time));
    }
    Ok(first.map(Filling::Solution).ok_or(Lack::Solution))
}
