//! A page that plays an explanation or a search on the puzzle's own board.

mod explanation;
mod playback;
mod search;

use std::ops::ControlFlow;
use std::path::is_separator;

use serde_json::json;

use super::html::{self, Escaped};
use super::svg;
use crate::drawing::{Figure, Shape};
use crate::error::Result;
use crate::explain::{Explanation, Extent};
use crate::puzzle::{Base, Puzzle};
use crate::search::Listener;
use crate::tasks::{Solver, Trace};
use playback::Playback;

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
        let (puzzle, goal) = (self.puzzle.givens(), self.goal(true)?);
        player.search(&solver.strategy()?.trace(puzzle, goal, &mut listener)?)
    }
}

pub(crate) struct Player<'a> {
    title: &'a str,
    base: &'a Base,
    /// `None` if the model has no grid.
    board: Option<svg::Diagram>,
}

impl<'a> Player<'a> {
    /// The page is titled by the name of the puzzle's file. Its folders are no business of a
    /// reader's.
    pub fn new(Puzzle { name, base, .. }: &'a Puzzle) -> Result<Self> {
        let (title, network) = (name.rsplit(is_separator).next().unwrap_or(name), &*base.network);
        let board = network
            .grid()
            .map(|_| svg::Diagram::new(network, network.drawing()?, None))
            .transpose()?;
        Ok(Self { title, base, board })
    }

    pub fn explanation(&self, explanation: &Explanation, extent: Extent) -> Result<String> {
        self.page(&explanation::play(explanation, extent, self.base)?, explanation::LEGEND)
    }

    pub fn search(&self, trace: &Trace) -> Result<String> {
        self.page(&search::play(trace, self.base)?, search::LEGEND)
    }

    /// `legend` has the class and the meaning of each colour.
    fn page(&self, playback: &Playback, legend: &[(&str, &str)]) -> Result<String> {
        let Playback { numbering, scenes, .. } = playback;
        let cells = self.board.as_ref().map_or(&[][..], |board| &board.centres);
        let borders = self.board.iter().flat_map(|board| &board.borders).filter_map(|border| {
            let [a, b] = border.labels.map(|label| numbering.position(label));
            Some((a?, b?, &border.path))
        });
        let drawn = self.board.as_ref().map_or(&[][..], |board| &board.drawn);
        let conditions = self.board.iter().flat_map(|board| &board.conditions);
        let answers = conditions
            .map(|all| all.iter().map(|it| playback.mark(it)).collect::<Option<Vec<_>>>());
        let data = json!({
            "variables": playback.variables(cells, drawn),
            "answers": answers.collect::<Vec<_>>(),
            "scenes": scenes,
            "hasCages": self.board.iter().flat_map(|board| &board.drawing.shapes).any(is_cage),
            "walls": borders.collect::<Vec<_>>(),
            "cellSize": svg::CELL,
        });
        let (board, clues) = self.board.as_ref().map(|it| (picture(it), undrawn(it))).unzip();
        let table = match numbering.vars.len() > cells.len() + drawn.len() {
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
            summary = Escaped(&scenes[scenes.len() - 1].text),
            board = board.unwrap_or_default(),
            legend = legend.iter().map(colour).collect::<String>(),
            clues = clues.unwrap_or_default(),
        );
        Ok(html::page(self.title, STYLE, &body, Some((SCRIPT, data))))
    }
}

/// The board, under empty layers for the script to fill.
fn picture(board: &svg::Diagram) -> String {
    let ([left, top, width, height], markup) = (board.view_box, &board.markup);
    format!(
        "<svg id=\"board\" viewBox=\"{left} {top} {width} {height}\" role=\"img\" \
         aria-label=\"The board at this step\">\n{ARROWHEAD}\n{markup}\
         <g id=\"cells\"></g><path id=\"walls\"/><g id=\"arrows\"></g>\n</svg>\n"
    )
}

/// The clues that the board does not show.
fn undrawn(board: &svg::Diagram) -> String {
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
