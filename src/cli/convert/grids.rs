//! Writes each grid of the input as a line or as rows.

use crate::cli::input::{Content, Input};
use crate::cli::{Exit, output};
use crate::error::{Error, Result};
use crate::formats::{Notation, Plain, Shape};

const PUZZLES_AT_ONCE: usize = 4096;

pub(super) fn write(mut input: Input, notation: &Notation, is_one_line: bool) -> Result<Exit> {
    let plain = |shape: Shape| {
        Plain::new(shape, notation.symbols_for(shape), notation.values_at(shape.side), is_one_line)
    };
    let (mut exit, mut has_written) = (Exit::Done, false);
    let mut set_apart = |text: &mut String| {
        text.extend((std::mem::replace(&mut has_written, true) && !is_one_line).then_some('\n'));
    };
    while let Some(work) = input.next(PUZZLES_AT_ONCE) {
        let mut text = String::new();
        match work.puzzles {
            Content::Grids(batch) => {
                let plain = plain(batch.shape);
                for codes in batch.codes.chunks(batch.cells()) {
                    set_apart(&mut text);
                    plain.grid(codes, &mut text);
                }
            }
            Content::Variant(variant) if variant.only_marks().is_some() => {
                set_apart(&mut text);
                variant.only_marks().inspect(|marks| plain(marks.shape).marks(marks, &mut text));
            }
            other => {
                output::complain(&match other {
                    Content::Refused(error) => error,
                    _ => Error::input(format!(
                        "{} has rules of its own, which a bare grid would lose; use --to puzzle",
                        work.name
                    )),
                });
                text.extend((is_one_line && !work.is_alone).then_some("error\n"));
                exit = Exit::BadInput;
            }
        }
        if output::print(text.as_bytes())?.is_break() {
            return Ok(Exit::Done);
        }
    }
    input.check_range().map(|()| exit)
}
