//! Turns results into text: boards for people, lines and JSON for programs, pictures and pages.

mod board;
mod cnf;
pub(crate) mod compare;
mod convert;
mod dot;
mod explain;
mod export;
mod html;
mod json;
mod line;
mod logic;
mod player;
#[cfg(feature = "png")]
mod png;
mod printer;
mod setting;
mod status;
mod sudokupad;
mod svg;

pub(crate) use convert::{Form, View};
pub(crate) use explain::Explained;
pub use export::Export;
pub(crate) use json::Extras;
pub(crate) use logic::Deduced;
pub(crate) use player::Player;
pub use player::Scenes;
pub(crate) use printer::{Answer, Printer, Style};
pub(crate) use setting::{CheckReport, Drafted, Unfinished, on_one_line};
pub(crate) use status::{Counters, Status};
pub(crate) use svg::thumbnail;
