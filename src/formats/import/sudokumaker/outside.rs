//! The clues in the ring around the grid.

use super::part::Part;
use super::writer::Writer;
use crate::formats::import::board::Board;
use crate::formats::import::statements::{Written, diagonal_from, line_beside};
use crate::formats::model_text::CellName;

/// One that has a number.
struct Clue<'a> {
    board: &'a Board,
    number: i64,
    place: CellName,
    /// 1 if it points along a rising diagonal, and -1 along a falling one.
    slope: Option<i64>,
}

impl Clue<'_> {
    fn is_beside_column(&self) -> bool {
        !(1..=self.board.height as i32).contains(&self.place.0)
    }

    fn line(&self) -> Result<String, String> {
        match self.slope {
            None => line_beside(self.place, self.board.height, self.board.width),
            Some(_) => Err(format!("the clue at {} is on a diagonal", self.place)),
        }
    }

    fn diagonal(&self) -> Result<String, String> {
        let Some(slope @ (-1 | 1)) = self.slope.map(|slope| slope as i32) else {
            return Err(format!("the clue at {} has no `diagonal` of 1 or -1", self.place));
        };
        let inwards = |place| if place == 0 { 1 } else { -1 };
        let [down, right] = [self.place.0, self.place.1].map(inwards);
        let step =
            if self.is_beside_column() { (down, -slope * down) } else { (-slope * right, right) };
        diagonal_from(self.place, step, self.board.height, self.board.width)
    }

    /// The usual rules say what digits their line has, which SudokuMaker leaves to other constraints.
    fn loose_unless(&self, fits: impl Fn(usize, usize) -> bool) -> Result<String, String> {
        let len = if self.is_beside_column() { self.board.height } else { self.board.width };
        let is_usual = self.board.is_latin && fits(len, self.board.digit_count());
        Ok(self.line()? + if is_usual { "" } else { ", loose = true" })
    }
}

pub(super) fn little_killers(writer: &mut Writer, constraint: Part) -> Written {
    write(writer, constraint, "little_killer", |clue| clue.diagonal())
}

pub(super) fn sandwiches(writer: &mut Writer, constraint: Part) -> Written {
    write(writer, constraint, "sandwich", |clue| clue.loose_unless(|len, digits| len == digits))
}

pub(super) fn x_sums(writer: &mut Writer, constraint: Part) -> Written {
    write(writer, constraint, "x_sum", |clue| match clue.slope {
        Some(_) => clue.diagonal().map(|start| format!("ray({start})")),
        None => clue.line(),
    })
}

pub(super) fn skyscrapers(writer: &mut Writer, constraint: Part) -> Written {
    write(writer, constraint, "skyscraper", |clue| clue.loose_unless(|len, digits| len <= digits))
}

pub(super) fn numbered_rooms(writer: &mut Writer, constraint: Part) -> Written {
    write(writer, constraint, "numbered_room", |clue| clue.line())
}

/// `rest` gives the arguments after the number, or why the clue is refused.
fn write(
    writer: &mut Writer,
    constraint: Part,
    rule: &str,
    rest: fn(&Clue) -> Result<String, String>,
) -> Written {
    // The first version wrote 0 for a blank, unless that could be a clue.
    let blank = (writer.minor == 0 && rule != "sandwich").then_some(0);
    let board = writer.board;
    for json in constraint.clues("clues")? {
        let Some(number) = json.number("value")?.filter(|&it| Some(it) != blank) else { continue };
        let (row, column) =
            json.field("outerCell").place("outer cell", board.height + 2, board.width + 2)?;
        let clue =
            Clue { board, number, place: CellName(row, column), slope: json.number("diagonal")? };
        if board.has(clue.place) {
            return Err(format!("{} is not outside the grid", clue.place));
        }
        match rest(&clue) {
            Ok(rest) => writer.calls.call(rule, format!("{}, {rest}", clue.number)),
            Err(problem) => writer.refuse(problem),
        }?;
    }
    Ok(())
}
