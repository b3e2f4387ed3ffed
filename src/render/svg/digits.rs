//! What is written in the cells: givens, found digits and pencil marks.

use super::diagram::Diagram;
use super::pen::{CELL, FOUND, Pen, Xy, square, width_of};
use crate::drawing::{BLACK, Figure, Point};
use crate::engine::Values;
use crate::network::{Grid, Network};
use crate::puzzle::{Spelling, shown};

const PENCIL: u32 = 0x45506b;
const DIGIT: f32 = 40.0;
/// More pencil marks than this would be too small to read.
pub(crate) const MAX_MARKS: u64 = 36;

/// What a picture has in its cells, beside the givens.
pub(crate) enum Filling {
    Nothing,
    /// What each cell may take once the givens are struck from the cells that must differ.
    Marks,
    /// By cell.
    Candidates(Vec<Values>),
    /// By variable.
    Solution(Vec<i64>),
}

pub(super) fn write(
    pen: &mut Pen,
    network: &Network,
    diagram: &Diagram,
    spelling: &Spelling,
    filling: &Filling,
) {
    let Some(grid) = network.grid() else { return };
    let stated = shown::stated(network, grid, &diagram.drawing);
    let given = |index: usize| stated[index].as_ref().and_then(only);
    let symbols = match filling {
        Filling::Solution(assignment) => symbols(network, grid, assignment),
        _ => None,
    };
    let is_labelled = |at: Xy| {
        let is_here = |cell: &Point| Xy::from(*cell) == at;
        let mut cages = diagram.drawing.shapes.iter().filter(|shape| shape.figure == Figure::Cage);
        cages.any(|cage| cage.points.iter().any(is_here))
    };
    // A number on a board is its cell's given.
    let texts =
        diagram.drawing.shapes.iter().filter(|it| grid.is_board() && it.figure == Figure::Text);
    let written = Vec::from_iter(texts.map(|it| Xy::from(it.points[0])));
    for (place, &(var, at)) in
        diagram.centres.iter().enumerate().filter(|it| !written.contains(&it.1.1))
    {
        let marks = |pen: &mut Pen, values: &Values| {
            pencil(pen, at, values, grid, spelling, is_labelled(at));
        };
        match (filling, &symbols, given(var.index())) {
            (_, Some(symbols), _) => symbol(pen, at, &symbols[place]),
            (.., Some(value)) => digit(pen, at, &spelling.word(Some(value)), BLACK.ink),
            (Filling::Solution(assignment), ..) => {
                digit(pen, at, &spelling.word(Some(assignment[var.index()])), FOUND);
            }
            (Filling::Candidates(all), ..) => marks(pen, &all[place]),
            (Filling::Marks, ..) => {
                let mut seen = Vec::new();
                network.for_each_peer(var, |it| seen.extend(given(it.index()).map(|v| (v, v))));
                let (low, high) = grid.bounds();
                let unseen = Values::from_runs(seen).complement(low, high);
                marks(
                    pen,
                    &stated[var.index()].as_ref().unwrap_or(&grid.values).intersection(&unseen),
                );
            }
            (Filling::Nothing, ..) => stated[var.index()].iter().for_each(|it| marks(pen, it)),
        }
    }
}

pub(super) fn only(values: &Values) -> Option<i64> {
    values.bounds().filter(|(low, high)| low == high).map(|(value, _)| value)
}

/// By cell, for a grid of 0s and 1s that has a `show` of its own shape: the word for each 1.
fn symbols(network: &Network, grid: &Grid, assignment: &[i64]) -> Option<Vec<String>> {
    let rows = (network.pictures().first().filter(|_| grid.bounds() == (0, 1))?.0)(assignment);
    let fits = rows.len() == grid.height && rows.iter().all(|row| row.len() == grid.width);
    let words = rows.into_iter().flatten().zip(&grid.cells).filter_map(|(word, cell)| {
        Some(if assignment[(*cell)?.index()] == 1 { word } else { String::new() })
    });
    fits.then(|| words.collect())
}

fn symbol(pen: &mut Pen, at: Xy, word: &str) {
    match word {
        "" => {}
        "#" => pen.fill(&square(at, CELL / 2.0), FOUND, r#" fill-opacity=".7""#),
        "*" => digit(pen, at, "★", FOUND),
        _ => digit(pen, at, word, FOUND),
    }
}

fn digit(pen: &mut Pen, at: Xy, word: &str, rgb: u32) {
    pen.text(at, word, DIGIT.min(0.7 * CELL / width_of(word, 1.0)), rgb, "");
}

/// Each value has a place of its own, as on a keypad. In a cage they keep clear of its label.
fn pencil(
    pen: &mut Pen,
    at: Xy,
    values: &Values,
    grid: &Grid,
    spelling: &Spelling,
    is_caged: bool,
) {
    if values.len() > MAX_MARKS {
        return pen.text(at, &format!("{} values", values.len()), 10.0, PENCIL, "");
    } else if values.len() == 0 {
        return pen.text(at, "×", DIGIT, PENCIL, "");
    }
    let keypad = if grid.values.len() <= MAX_MARKS { &grid.values } else { values };
    let across = (keypad.len() as f32).sqrt().ceil();
    let down = (keypad.len() as f32 / across).ceil();
    let (room, middle) =
        if is_caged { (Xy(46.0, 41.0), at + Xy(0.0, 5.0)) } else { (Xy(54.0, 54.0), at) };
    let pitch = Xy(room.0 / across, room.1 / across);
    for (index, value) in keypad.iter().enumerate().filter(|&(_, value)| values.contains(value)) {
        let (row, column) = ((index as f32 / across).floor(), index as f32 % across);
        let offset =
            Xy((column - (across - 1.0) / 2.0) * pitch.0, (row - (down - 1.0) / 2.0) * pitch.1);
        let word = spelling.word(Some(value));
        let size = (0.92 * pitch.1).min(0.85 * pitch.0 / width_of(&word, 1.0)).min(18.0);
        pen.text(middle + offset, &word, size, PENCIL, "");
    }
}
