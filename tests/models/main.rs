//! Tests of the shipped model files, through the public API and the binary.

mod boards;
mod cases;
mod catalogue;
#[cfg(feature = "cli")]
mod examples;
mod genres;
mod kinds;
mod layers;
mod library;
mod meanings;
mod refusals;
mod rules;
mod sudokumaker;

use pencilmark::{Model, Solver};

fn solver(text: &str) -> Solver {
    let network = Model::from_text(text).and_then(|model| model.load());
    Solver::new(network.unwrap_or_else(|error| panic!("{error}\nin the model:\n{text}")))
}

fn count(text: &str) -> u64 {
    solver(text).count().unwrap().count()
}
