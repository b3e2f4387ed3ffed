//! Random irregular regions.
//!
//! They start as the rows. Two regions then trade a cell each, many times over, wherever both stay
//! in one piece.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt};

use super::editing;
use crate::error::{Error, Result};
use crate::formats::model_text;
use crate::network::{Grid, Network};

/// Enough that no trace of the rows is left.
const TRADES_TRIED_PER_CELL: usize = 200;

/// The network's model with a new jigsaw. It must have a script and a square grid with no holes.
pub(super) fn redrawn(network: &Network, random: &mut impl Rng) -> Result<Network> {
    let (Some(grid), Some(script)) = (network.grid(), &network.script) else {
        return Err(Error::unsuitable("a jigsaw needs a model with a grid"));
    };
    let name = |region: usize| match char::from_digit(region as u32 + 10, 36) {
        Some(letter) if grid.width <= 26 => letter.to_string(),
        _ => (region + 1).to_string(),
    };
    let names = regions(grid, random).into_iter().map(name);
    let map = model_text::map("jigsaw", names, grid.width, name(grid.width - 1).len());
    script.source.load(&editing::with_variants(&script.text, &map))
}

/// By cell: its region. They are numbered in order of appearance.
fn regions(grid: &Grid, random: &mut impl Rng) -> Vec<usize> {
    let (side, cells) = (grid.width, grid.cells.len());
    let mut regions: Vec<usize> = (0..cells).map(|cell| cell / side).collect();
    for _ in 0..TRADES_TRIED_PER_CELL * cells {
        let given = random.random_range(0..cells);
        let Some(across) = grid.neighbours(given).choose(random) else { continue };
        let (giver, taker) = (regions[given], regions[across]);
        let touches_giver = |&cell: &usize| {
            regions[cell] == taker && grid.neighbours(cell).any(|next| regions[next] == giver)
        };
        if giver != taker
            && let Some(taken) = (0..cells).filter(touches_giver).choose(random)
        {
            regions.swap(given, taken);
            if [given, taken].iter().any(|&cell| reach(grid, &regions, cell) < side) {
                regions.swap(given, taken);
            }
        }
    }
    let mut order = Vec::new();
    let mut number = |region: usize| {
        order.iter().position(|&seen| seen == region).unwrap_or_else(|| {
            order.push(region);
            order.len() - 1
        })
    };
    regions.into_iter().map(&mut number).collect()
}

/// How many cells of its region a cell is joined to.
fn reach(grid: &Grid, regions: &[usize], start: usize) -> usize {
    let (mut reached, mut done) = (vec![start], 0);
    while let Some(&cell) = reached.get(done) {
        for next in grid.neighbours(cell).filter(|&next| regions[next] == regions[start]) {
            if !reached.contains(&next) {
                reached.push(next);
            }
        }
        done += 1;
    }
    done
}
