//! A puzzle and its answers, as data for a page that paints them as the player does.

use serde::Serialize;
use serde_json::{Value, json};

use super::board::Board;
use super::explanation;
use super::playback::{Playback, Scene};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::explain::{Explanation, Extent};
use crate::puzzle::{Puzzle, shown};
use crate::render::svg::{Diagram, MAX_MARKS, fog};
use crate::tasks::Solution;
use crate::tasks::setting::Candidates;

/// A board, and scenes to paint on it. Its JSON is for `board.js`, the player's own script, and
/// changes with that.
#[derive(Clone, Debug, Serialize)]
pub struct Scenes(Value);

impl Scenes {
    /// The clues alone.
    pub fn of_puzzle(puzzle: &Puzzle) -> Result<Self> {
        Self::of_values(puzzle, None)
    }

    /// One of the puzzle's solutions.
    pub fn of_solution(puzzle: &Puzzle, solution: &Solution) -> Result<Self> {
        check_size(puzzle, solution.values().count())?;
        Self::of_values(puzzle, Some(solution.values().map(|value| vec![value]).collect()))
    }

    /// The puzzle's candidates. The only one of a cell is written large.
    pub fn of_candidates(puzzle: &Puzzle, candidates: &Candidates) -> Result<Self> {
        check_size(puzzle, candidates.values.len())?;
        let possible = candidates.values.iter().zip(&candidates.undecided).map(|(found, open)| {
            let mut all = [&found[..], open].concat();
            all.sort_unstable();
            all
        });
        Self::of_values(puzzle, Some(possible.collect()))
    }

    /// The steps that explain the puzzle.
    pub fn of_explanation(puzzle: &Puzzle, steps: &Explanation) -> Result<Self> {
        check_size(puzzle, steps.network.variables().len())?;
        let playback = explanation::play(steps, Extent::Whole, &puzzle.base)?;
        Ok(Self::new(&Board::new(&puzzle.base.network)?, &playback, explanation::LEGEND, ""))
    }

    /// The last scene has these values in the variables of a solution, or else what clues state.
    fn of_values(puzzle: &Puzzle, values: Option<Vec<Vec<i64>>>) -> Result<Self> {
        let network = &*puzzle.base.network;
        let (mut start, mut givens) = (vec![Vec::new(); network.len()], puzzle.given_values());
        let drawn =
            network.grid().map(|grid| network.drawing().map(|it| (grid, it))).transpose()?;
        if let Some((grid, drawing)) = &drawn {
            let stated = network.vars().zip(shown::stated(network, grid, drawing));
            let stated = stated.filter_map(|(var, values)| Some((var, values?)));
            for (var, values) in stated.filter(|(_, values)| values.len() <= MAX_MARKS) {
                start[var.index()] = values.iter().collect();
                givens.extend(only(var, &start[var.index()]));
            }
        }
        let mut found = Vec::new();
        for (&var, values) in network.variables().iter().zip(values.into_iter().flatten()) {
            found.extend(only(var, &values));
            start[var.index()] = values;
        }
        givens.iter().for_each(|&(var, value)| start[var.index()] = vec![value]);
        let mut playback = Playback::new(&puzzle.base, &start, &givens, "")?;
        playback.scenes[0].placed = playback.marks(&found);
        playback.scenes.push(Scene::new("start", "", String::new(), 0));
        let Some((grid, drawing)) = drawn else {
            return Ok(Self::new(&Board(None), &playback, &[], ""));
        };
        let veil = fog::shade(grid, &drawing).as_ref().map(fog::veil).unwrap_or_default();
        let known = |var: Var| Some(only(var, &start[var.index()])?.1);
        let board = Board::of(grid, Diagram::new(network, drawing, Some(&known))?);
        Ok(Self::new(&board, &playback, &[], &veil))
    }

    fn new(board: &Board, playback: &Playback, legend: &[(&str, &str)], over: &str) -> Self {
        let mut data = board.data(playback);
        let picture = board.0.as_ref().zip(board.layers());
        data["board"] = picture
            .map(|(it, layers)| json!({ "viewBox": it.view_box, "markup": layers + over }))
            .into();
        data["hasFog"] = playback.base.network.has_fog().into();
        data["legend"] = json!(legend);
        Self(data)
    }
}

fn only(var: Var, values: &[i64]) -> Option<(Var, i64)> {
    if let [value] = values { Some((var, *value)) } else { None }
}

fn check_size(puzzle: &Puzzle, variables: usize) -> Result<()> {
    match variables == puzzle.variables().len() {
        true => Ok(()),
        false => Err(Error::usage("the answer is of another puzzle")),
    }
}
