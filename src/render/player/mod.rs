//! A page that plays an explanation or a search on the puzzle's own board.

mod board;
mod explanation;
mod playback;
mod scenes;
mod search;

use std::ops::ControlFlow;
use std::path::is_separator;

use super::html::{self, Escaped};
use crate::error::Result;
use crate::explain::{Explanation, Extent};
use crate::puzzle::{Base, Puzzle};
use crate::search::Listener;
use crate::tasks::{Solver, Trace};
use board::Board;
use playback::Playback;
pub use scenes::Scenes;

const STYLE: &str = concat!(include_str!("board.css"), include_str!("player.css"));
const PAINTER: &str = include_str!("board.js");
const SCRIPT: &str = include_str!("player.js");
const CONTROLS: &str = include_str!("controls.html");

/// # Pages
///
/// Each is one HTML file that loads nothing, and plays on the puzzle's own board.
impl Solver {
    /// A page that plays the steps of [`explain`](Self::explain).
    pub fn explanation_page(&self) -> Result<String> {
        Player::new(&self.puzzle)?.explanation(&self.explain()?, Extent::Whole)
    }

    /// The same for the steps of [`hint`](Self::hint).
    pub fn hint_page(&self) -> Result<String> {
        Player::new(&self.puzzle)?.explanation(&self.hint()?, Extent::Hint)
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
    board: Board,
}

impl<'a> Player<'a> {
    /// The page is titled by the name of the puzzle's file. Its folders are no business of a
    /// reader's.
    pub fn new(Puzzle { name, base, .. }: &'a Puzzle) -> Result<Self> {
        let title = name.rsplit(is_separator).next().unwrap_or(name);
        Ok(Self { title, base, board: Board::new(&base.network)? })
    }

    pub fn explanation(&self, explanation: &Explanation, extent: Extent) -> Result<String> {
        self.page(&explanation::play(explanation, extent, self.base)?, explanation::LEGEND)
    }

    pub fn search(&self, trace: &Trace) -> Result<String> {
        self.page(&search::play(trace, self.base)?, search::LEGEND)
    }

    /// `legend` has the class and the meaning of each colour.
    fn page(&self, playback: &Playback, legend: &[(&str, &str)]) -> Result<String> {
        let (Playback { numbering, scenes, .. }, diagram) = (playback, self.board.0.as_ref());
        let on_board = diagram.map_or(0, |it| it.centres.len() + it.drawn.len());
        let table = match numbering.vars.len() > on_board {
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
            board = self.board.picture().unwrap_or_default(),
            legend = legend.iter().map(colour).collect::<String>(),
            clues = diagram.map(|it| undrawn(&it.drawing.undrawn)).unwrap_or_default(),
        );
        // A page is one file, so the painter takes the place of the line that imports it.
        let script = Vec::from_iter(SCRIPT.lines().map(|line| match line.starts_with("import ") {
            true => PAINTER,
            false => line,
        }));
        Ok(html::page(
            self.title,
            STYLE,
            &body,
            Some((&script.join("\n"), self.board.data(playback))),
        ))
    }
}

/// The clues that the board does not show.
fn undrawn(clues: &[String]) -> String {
    let clue = |text: &String| format!("<code>{}</code>\n", Escaped(text));
    match clues.iter().map(clue).collect::<String>() {
        clues if clues.is_empty() => clues,
        clues => format!("<p id=\"clues\" tabindex=\"0\">Not drawn:\n{clues}</p>\n"),
    }
}
