//! A page that plays an explanation or a search on the puzzle's own board.

mod explanation;
mod film;
mod search;

use std::ops::ControlFlow;
use std::path::is_separator;

use serde_json::json;

use super::explain::named_variables;
use super::html::{self, Escaped};
use super::svg;
use crate::engine::Var;
use crate::error::Result;
use crate::explain::{Explanation, Extent};
use crate::network::{Figure, Network, Shape};
use crate::puzzle::{Base, Puzzle};
use crate::search::Listener;
use crate::tasks::{Solver, Trace};
use film::Film;

const STYLE: &str = include_str!("player.css");
const SCRIPT: &str = include_str!("player.js");
const CONTROLS: &str = include_str!("controls.html");
const ARROWHEAD: &str = "<marker id=\"head\" viewBox=\"0 0 4 4\" refX=\"3.5\" refY=\"2\" \
    markerWidth=\"4\" markerHeight=\"4\" orient=\"auto\"><path d=\"M0 0 4 2 0 4z\"/></marker>";

/// # Pages
///
/// Each is one HTML file that loads nothing, and plays on the puzzle's own board.
impl Solver {
    /// A page that plays the steps of [`explain`](Self::explain).
    pub fn explanation_page(&self) -> Result<String> {
        Player::new(&self.puzzle)?.explanation(&self.explain()?, Extent::Whole)
    }

    /// A page that plays a depth-first search, up to the [limit](Self::limit) of solutions.
    pub fn search_page(&self) -> Result<String> {
        let (solver, player) = (self.traceable()?, Player::new(&self.puzzle)?);
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        player.search(&solver.strategy()?.trace(
            self.puzzle.givens(),
            self.goal(true)?,
            &mut listener,
        )?)
    }
}

pub(crate) struct Player<'a> {
    title: &'a str,
    base: &'a Base,
    network: &'a Network,
    /// `None` if the model has no grid.
    board: Option<svg::Scene>,
}

impl<'a> Player<'a> {
    /// The page is titled by the name of the puzzle's file. Its folders are no business of a reader's.
    pub fn new(Puzzle { name, base, .. }: &'a Puzzle) -> Result<Self> {
        let (title, network) = (name.rsplit(is_separator).next().unwrap_or(name), &*base.network);
        let board = network.grid().map(|_| svg::Scene::new(network)).transpose()?;
        Ok(Self { title, base, network, board })
    }

    pub fn explanation(&self, explanation: &Explanation, extent: Extent) -> Result<String> {
        self.page(&explanation::film(explanation, extent, self.base))
    }

    pub fn search(&self, trace: &Trace) -> Result<String> {
        self.page(&search::film(trace, self.base))
    }

    fn page(&self, film: &Film) -> Result<String> {
        let cells = self.board.as_ref().map_or(&[][..], |board| &board.centres);
        let mut centres = vec![None; self.network.len()];
        cells.iter().for_each(|&(var, centre)| centres[var.index()] = Some(centre));
        let mut data = film.to_json(self.base, &|var| centres[var.index()])?;
        let mut shapes = self.board.iter().flat_map(|board| &board.drawing.shapes);
        data["hasCages"] = shapes.any(is_cage).into();
        let position = |var: Var| named_variables(self.network).position(|it| it == var);
        let walls = self.board.iter().flat_map(|board| &board.walls);
        let walls = walls.filter_map(|it| {
            Some(json!([position(it.labels[0])?, position(it.labels[1])?, it.path]))
        });
        data["walls"] = walls.collect();
        data["cellSize"] = svg::CELL.into();

        let (board, clues) = self.board.as_ref().map(|it| (picture(it), undrawn(it))).unzip();
        let table = match named_variables(self.network).count() > cells.len() {
            true => {
                "<div id=\"table\" tabindex=\"0\" role=\"group\" aria-label=\"Variables\">\
                 <table><tbody id=\"others\"></tbody></table></div>\n"
            }
            false => "",
        };
        let colour =
            |(class, meaning): &(&str, &str)| format!("<li class=\"{class}\">{meaning}</li>");
        let body = format!(
            "<header>\n<h1>{title}</h1>\n<p>{summary}</p>\n</header>\n<main>\n\
             <div id=\"stage\">\n{board}{table}{CONTROLS}</div>\n\
             <div id=\"story\">\n<section id=\"caption\" tabindex=\"0\" aria-label=\"This step\"></section>\n\
             <ul id=\"legend\" aria-label=\"Colours\">{legend}</ul>\n\
             <ol id=\"steps\" aria-label=\"Steps\"></ol>\n{clues}</div>\n</main>\n",
            title = Escaped(self.title),
            summary = Escaped(&film.summary),
            board = board.unwrap_or_default(),
            legend = film.legend.iter().map(colour).collect::<String>(),
            clues = clues.unwrap_or_default(),
        );
        Ok(html::scripted_page(self.title, STYLE, &body, &data, SCRIPT))
    }
}

/// The board, under empty layers for the script to fill.
fn picture(board: &svg::Scene) -> String {
    let ([left, top, width, height], markup) = (board.view_box, &board.markup);
    format!(
        "<svg id=\"board\" viewBox=\"{left} {top} {width} {height}\" role=\"img\" \
         aria-label=\"The board at this step\">\n{ARROWHEAD}\n{markup}\
         <g id=\"cells\"></g><path id=\"walls\"/><g id=\"arrows\"></g>\n</svg>\n"
    )
}

/// The clues that the board does not show.
fn undrawn(board: &svg::Scene) -> String {
    let clue = |text: &String| format!("<code>{}</code>\n", Escaped(text));
    match board.drawing.undrawn.iter().map(clue).collect::<String>() {
        clues if clues.is_empty() => clues,
        clues => format!("<p id=\"clues\" tabindex=\"0\">Not drawn:\n{clues}</p>\n"),
    }
}

/// A region with a label in its corner counts too.
fn is_cage(shape: &Shape) -> bool {
    shape.figure == Figure::Cage || (shape.figure == Figure::Region && !shape.label.is_empty())
}
