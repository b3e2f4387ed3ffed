//! Grids from spreadsheets and tables, in which an open cell is an empty field.

use std::ops::Range;

use super::cell::{Cell, are_labels, has_repeats};
use super::row::Row;
use crate::formats::lex::{is_bar, is_quote, words};
use crate::formats::{MAX_CHARACTERS, MIN_SIDE, csv};

/// If margins leave the side in doubt, it is one of these rather than a neighbour.
const USUAL_SIDES: [usize; 3] = [9, 16, 25];

const UNCLEAR: &str = "it is not clear which empty rows and columns belong to the grid; write `0` \
    or `.` in its open cells";

/// The fields of a line, trimmed. A drawn table splits as CSV does, whatever its bars look like.
fn split(line: &str, delimiter: u8) -> Option<Vec<String>> {
    let plain = (delimiter == b'|').then(|| line.replace(is_bar, "|"));
    let mut fields = csv::split(plain.as_deref().unwrap_or(line), delimiter)?;
    fields.iter_mut().filter(|it| it.trim().len() < it.len()).for_each(|it| *it = it.trim().into());
    Some(fields)
}

fn count(line: &str, delimiter: u8) -> usize {
    line.matches(|it| if delimiter == b'|' { is_bar(it) } else { it == delimiter.into() }).count()
}

fn delimiter(lines: &[&str]) -> Option<u8> {
    csv::DELIMITERS.into_iter().find(|&it| lines.iter().any(|line| count(line, it) >= MIN_SIDE - 1))
}

fn fields(line: &str, delimiter: u8) -> Option<Vec<Cell>> {
    let is_padding =
        |symbol: char| symbol.is_whitespace() || is_quote(symbol) || "[]{}".contains(symbol);
    let cell = |field: &String| {
        let word = field.trim_matches(is_padding);
        Cell::of_word(word).or_else(|| Cell::of_decimal(word))
    };
    split(line, delimiter)?.iter().map(cell).collect()
}

/// The one field that keeps a line from being a row of a table, such as `#DIV/0!`.
pub(super) fn odd_field(line: &str) -> Option<String> {
    let fields = split(line, delimiter(&[line])?)?;
    let mut others = fields.iter().filter(|field| Cell::of_word(field).is_none());
    let digits = fields.iter().filter(|field| matches!(field.as_bytes(), [b'1'..=b'9'])).count();
    let is_row = digits > 0 && fields.len() >= USUAL_SIDES[0];
    others.next().filter(|_| is_row && others.next().is_none()).cloned()
}

/// A line with a field for each cell of a puzzle, if some are empty or it has one field more.
pub(super) fn whole_line(line: &str) -> Option<Row> {
    let delimiter = delimiter(&[line]).filter(|_| line.len() >= MAX_CHARACTERS)?;
    let all = fields(line, delimiter).filter(|cells| has_repeats(cells))?;
    let cells = match all.len() {
        81 if all.contains(&Cell::Hole) => &all[..],
        // It is an identifier or a rating, so the cells are at whichever end they fit.
        82 => match [&all[1..], &all[..81]].map(|cells| Some(cells).filter(|cells| fit_9x9(cells)))
        {
            [Some(cells), None] | [None, Some(cells)] => cells,
            _ => return None,
        },
        _ => return None,
    };
    Some(Row { cells: cells.to_vec(), is_spaced: true, is_whole: true, ..Row::new(line) })
}

/// Whether no value is too large, and none is twice in a row, a column or a box.
fn fit_9x9(cells: &[Cell]) -> bool {
    let houses: [fn(usize) -> usize; 3] = [|at| at / 9, |at| at % 9, |at| at / 27 * 3 + at % 9 / 3];
    let repeats = |house_of: &fn(usize) -> usize| {
        let members = |house| (0..81).filter(move |&at| house_of(at) == house).map(|at| cells[at]);
        (0..9).any(|house| has_repeats(&members(house).collect::<Vec<_>>()))
    };
    cells.iter().all(|cell| cell.is_small()) && !houses.iter().any(repeats)
}

/// A row of a large grid whose open cells are empty. By themselves its few letters would be no row.
pub(super) fn lettered_row(line: &str) -> Option<Row> {
    const MIN_FIELDS: usize = 10;
    const MIN_COLUMNS: usize = 17;
    let in_fields = delimiter(&[line]).and_then(|delimiter| fields(line, delimiter));
    let is_row = in_fields.is_some_and(|cells| cells.len() >= MIN_FIELDS)
        || (line.len() >= MIN_COLUMNS && words(line).all(|word| word.len() == 1));
    let row =
        Some(Row::new(line)).filter(|row| row.cells.iter().all(|cell| cell.number().is_some()));
    let row = row.filter(|row| is_row && row.width() > 0)?;
    Some(Row { is_spaced: true, is_doubtful: true, ..row })
}

/// The cells of the grid that the lines begin with, and how many lines it takes. `None` if they
/// are no table. With `is_cut`, more lines follow.
pub(super) fn read(lines: &[&str], is_cut: bool) -> Option<Result<(Vec<Cell>, usize), String>> {
    let delimiter = delimiter(lines)?;
    let (has_tabs, has_bars) = (delimiter == b'\t', delimiter == b'|');
    let is_row = |line: &&&str| has_tabs || count(line, delimiter) > 0;
    let len = lines.iter().take_while(is_row).count();
    let (is_cut, lines) = (is_cut && len == lines.len(), &lines[..len]);
    let mut rows: Vec<Vec<Cell>> =
        lines.iter().map(|line| fields(line, delimiter)).collect::<Option<_>>()?;
    let width = rows.iter().map(Vec::len).max()?;
    // Editors trim tabs from the ends of lines, and so hide the last fields.
    let is_trimmed = has_tabs && !lines.iter().any(|line| line.ends_with('\t'));
    let is_filled = |row: &[Cell]| row.iter().any(|&cell| cell != Cell::Hole);
    if is_trimmed {
        let width = if rows.len() == width + 1 && rows.len() == 9 { 9 } else { width };
        rows.iter_mut().for_each(|row| row.resize(width, Cell::Hole));
    } else if rows[0].len() < MIN_SIDE {
        return None;
    } else if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
        let (found, wanted) = (rows[odd].len(), rows[0].len());
        let cause = format!("row {} has {found} fields, but the first has {wanted}", odd + 1);
        return Some(Err(cause)).filter(|_| !has_bars);
    }
    if has_bars && rows.iter().all(|row| row[0] == Cell::Hole && row[width - 1] == Cell::Hole) {
        rows.iter_mut().for_each(|row| *row = row[1..width - 1].to_vec());
    }
    let labelled = drop_labels(&mut rows);
    let sheet =
        Spreadsheet { filled_rows: rows.iter().map(|row| is_filled(row)).collect(), rows, is_cut };
    let (rows, columns) = match sheet.locate()? {
        Ok(found) => found,
        Err(cause) => return Some(Err(cause)).filter(|_| !has_bars),
    };
    let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
    let end = rows.last()? + 1;
    let has_spacer = sheet.filled_rows.get(end) == Some(&false);
    let cells = cells.map(|(row, column)| sheet.rows[row][column]).collect();
    Some(Ok((cells, labelled + end + usize::from(has_spacer))))
}

/// Returns how many rows it dropped.
fn drop_labels(rows: &mut Vec<Vec<Cell>>) -> usize {
    let width = rows[0].len();
    let first_column = |rows: &[Vec<Cell>]| rows.iter().map(|row| row[0]).collect::<Vec<_>>();
    let has_both = rows.len() == width
        && rows[0][0] == Cell::Hole
        && are_labels(&rows[0][1..])
        && are_labels(&first_column(&rows[1..]));
    let has_heading = has_both || (rows.len() == width + 1 && are_labels(&rows[0]));
    if is_numbered(rows) {
        *rows = rows[1..=width].to_vec();
        return 1;
    }
    rows.drain(..usize::from(has_heading));
    if rows.len() + 1 == width && are_labels(&first_column(rows)) {
        rows.iter_mut().for_each(|row| *row = row[1..].to_vec());
    }
    usize::from(has_heading)
}

/// Whether each grid has a row above it that holds only a number.
fn is_numbered(rows: &[Vec<Cell>]) -> bool {
    let is_empty = |cells: &[Cell]| cells.iter().all(|&cell| cell == Cell::Hole);
    let width = rows[0].len();
    let mut titles = rows.iter().step_by(width + 1);
    rows.get(width).is_some_and(|last| !is_empty(last))
        && USUAL_SIDES.contains(&width)
        && (rows.len().is_multiple_of(width + 1) || rows.len() > 3 * (width + 1))
        && titles.all(|title| title[0] != Cell::Hole && is_empty(&title[1..]))
}

struct Spreadsheet {
    /// All of one length.
    rows: Vec<Vec<Cell>>,
    filled_rows: Vec<bool>,
    is_cut: bool,
}

type Selection = (Vec<usize>, Vec<usize>);

impl Spreadsheet {
    /// The rows and the columns of the first grid, within whatever margins it has.
    fn locate(&self) -> Option<Result<Selection, String>> {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let is_filled = |&column: &usize| self.rows.iter().any(|row| row[column] != Cell::Hole);
        let columns: Vec<usize> = (0..width).filter(is_filled).collect();
        let rows: Vec<usize> = (0..height).filter(|&row| self.filled_rows[row]).collect();
        let (left, right, top) = (*columns.first()?, *columns.last()?, *rows.first()?);
        let numbers = self.rows.iter().flatten().filter(|cell| !cell.is_letter());
        let greatest = numbers.filter_map(|cell| cell.number()).max().unwrap_or(0);

        let mut sides: Vec<usize> =
            (greatest.max(right + 1 - left).max(MIN_SIDE)..=width).rev().collect();
        sides.sort_by_key(|side| !USUAL_SIDES.contains(side));
        let all = |range: Range<usize>| range.collect::<Vec<_>>();
        for side in sides {
            let ends = |end: usize| match self.filled_rows.get(end) {
                Some(is_filled) => !is_filled,
                None => end == height && !self.is_cut,
            };
            let tops: Vec<usize> = (0..=top).filter(|top| ends(top + side)).collect();
            let lefts = (right + 1).saturating_sub(side)..left.min(width - side) + 1;
            match tops[..] {
                [] => {}
                [top] if lefts.len() == 1 => {
                    return Some(Ok((all(top..top + side), all(lefts.start..lefts.start + side))));
                }
                _ => return Some(Err(UNCLEAR.to_owned())),
            }
        }
        Some(if height % width == 0 || self.is_cut && height > width {
            Ok((all(0..width), all(0..width)))
        } else if rows.len() == columns.len() && rows.len() == greatest {
            // Empty rows and columns set off the boxes.
            Ok((rows, columns))
        } else {
            Err(format!("the table is {width} wide, but has {height} rows"))
        })
    }
}
