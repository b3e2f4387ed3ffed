//! Grids whose open cells are written as nothing, so that no row can be read by itself.

use std::io;

use super::cell::Cell;
use super::classify::LineKind;
use super::lookahead::Lookahead;
use super::row::Row;
use super::{columns, spreadsheet};
use crate::formats::MIN_SIDE;
use crate::formats::lex::{DELIMITERS, has_empty_field, is_bar};

/// Enough lines to see where a grid ends, beside two for each character of its first line.
const MIN_LINES: usize = 40;
/// Lines of about this much in all are enough for a grid with every column of a spreadsheet.
const MAX_BYTES: usize = 1 << 22;

/// The cells of a grid, or why they cannot be told; and how many entries it takes.
pub(super) type Reading = (Result<Vec<Cell>, String>, usize);

/// How an empty line among the rows is taken.
#[derive(Clone, Copy)]
enum Gaps {
    End,
    Nothing,
    /// A row of spaces or tabs that an editor trimmed.
    Row,
}

impl Lookahead {
    /// Whether the first rows show that every cell is written out.
    pub fn is_regular(&mut self) -> io::Result<bool> {
        let first = self.row(0);
        let (width, has_blanks) = (first.width(), first.cells.iter().any(|cell| cell.is_blank()));
        if has_blanks && !first.text.contains(DELIMITERS) {
            return Ok(true);
        }
        let fits = |cell: &Cell| cell.is_letter() || cell.is_at_most(width);
        let is_written_out = |row: &Row| {
            !has_empty_field(row.text.trim_matches([',', ';', '\t', ' ']))
                && row.cells.iter().all(fits)
        };
        let rows = self.rows_of(width, 0, width)?;
        Ok(width >= MIN_SIDE
            && rows.len() == width
            && rows.iter().all(|&row| is_written_out(self.row(row))))
    }

    pub fn grid_with_empty_cells(&mut self) -> io::Result<Option<Reading>> {
        let mut refusal = None;
        for gaps in [Gaps::End, Gaps::Nothing, Gaps::Row] {
            let (places, is_cut) = self.candidate_rows(gaps)?;
            let Some(&last) = places.last() else { break };
            let lines: Vec<&str> = places.iter().map(|&at| &*self.entries[at].text).collect();
            let found = spreadsheet::read(&lines, is_cut)
                .map(|read| read.map(|(cells, lines)| (cells, places[lines - 1])))
                .or_else(|| Some(columns::read(&lines)?.map(|cells| (cells, last))));
            match found {
                Some(Ok((cells, last))) => return Ok(Some((Ok(cells), last + 1))),
                Some(Err(cause)) => refusal = refusal.or(Some((Err(cause), last + 1))),
                None => {}
            }
        }
        Ok(refusal)
    }

    /// The places of the lines that may be rows, and whether more were left unread. There are
    /// none if a blank is written out in them.
    fn candidate_rows(&mut self, gaps: Gaps) -> io::Result<(Vec<usize>, bool)> {
        let width = self.entries[0].text.len();
        let most = (MIN_LINES + 2 * width).min(MAX_BYTES / width.max(1));
        let (mut places, mut index, mut is_divided) = (Vec::new(), 0, false);
        while index < most && self.peek(index)?.is_some() {
            let entry = &self.entries[index];
            // Among rows with bars or commas, a line of spaces is no row.
            let is_gap = matches!(entry.kind, LineKind::Gap)
                || (is_divided && !entry.text.contains(divides));
            match (&entry.kind, gaps) {
                (LineKind::Row(row), _) if has_blanks(row) || entry.text.is_empty() => {
                    let is_next_row = places.last().is_some_and(|&last| last + 1 == index);
                    if is_next_row && !row.is_doubtful && !entry.text.is_empty() {
                        places.clear();
                    }
                    break;
                }
                (LineKind::Row(_), _) => {
                    is_divided |= entry.text.contains(divides);
                    places.push(index);
                }
                (LineKind::Border(_), _) => {}
                (LineKind::Gap | LineKind::Empty, Gaps::End) if is_gap => break,
                (LineKind::Gap | LineKind::Empty, Gaps::Nothing) if is_gap => {}
                (LineKind::Gap | LineKind::Empty, _) => places.push(index),
                _ => break,
            }
            index += 1;
        }
        while places.pop_if(|last| matches!(self.entries[*last].kind, LineKind::Gap)).is_some() {}
        Ok((places, index == most))
    }
}

fn divides(symbol: char) -> bool {
    DELIMITERS.contains(&symbol) || is_bar(symbol)
}

/// One zero may be a value. Decimal points and the zeros of numbers are no blanks either.
fn has_blanks(row: &Row) -> bool {
    let is_written = |cell: &&Cell| cell.is_blank() && **cell != Cell::Hole;
    let has_numbers = row.text.contains(DELIMITERS) && !row.is_spaced;
    !has_numbers
        && (row.cells.iter().any(|cell| is_written(&cell))
            || row.cells.iter().filter(|cell| cell.is_zero()).count() > 1)
}
