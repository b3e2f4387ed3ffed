//! Tells what one line is, as far as can be told without the lines around it.

use super::cell::Cell;
use super::notes::{has_rounded_number, not_a_note, only_looks_like_cells};
use super::one_line::{
    whole_puzzles, with_dots_for_spaces, with_spaced_puzzles, with_spaces_for_blanks,
    without_solutions,
};
use super::row::Row;
use super::{saved_games, spreadsheet};
use crate::formats::import::ImportSource;
use crate::formats::lex::{is_border_without_cells, is_separator, offset_in, words};
use crate::formats::parsed::{Content, Parsed};
use crate::formats::rules::Rules;
use crate::formats::rules::cages::named_cells;
use crate::formats::{MIN_SIDE, Symbols, links};

/// Anything this wide that has the look of cells is never passed over as a note.
const MIN_SURE_CELLS: usize = 30;

#[derive(Debug)]
pub enum LineKind {
    /// An empty line.
    Gap,
    /// Only commas, bars or spaces: a gap, or a row of blanks that are written as nothing.
    Empty,
    /// If it is all one blank, such as `-`, it has the row that it could also be.
    Border(Option<Row>),
    /// A title or the like.
    Note,
    /// The `order 18` that a Latin square in a `.pls` file begins with.
    Order(usize),
    /// A puzzle that needs no neighbours to be read, or a line that cannot be read and must not
    /// pass for a note.
    Whole(Box<Parsed>),
    /// Clues, from one line or several.
    Clues(Rules),
    Row(Row),
}

impl LineKind {
    pub fn whole(line: usize, content: Content) -> Self {
        Self::Whole(Box::new(Parsed::new(line, content)))
    }

    pub fn is_gap(&self) -> bool {
        matches!(self, Self::Gap | Self::Empty)
    }

    pub fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }
}

/// A line is more than one thing if it has several puzzles.
pub(super) fn classify(number: usize, line: &str, symbols: &Symbols) -> Vec<LineKind> {
    if line.contains('…') {
        // A word processor made it of three blanks.
        return classify(number, &line.replace('…', "..."), symbols);
    } else if let Some(plain) = saved_games::hodoku(line).or_else(|| with_dots_for_spaces(line)) {
        return classify(number, &plain, symbols);
    } else if only_looks_like_cells(line) {
        return vec![LineKind::Note];
    } else if let Some((order, rest)) = order(line) {
        let cells = Some(Row::new(rest)).filter(|row| row.width() > 0).map(LineKind::Row);
        return [LineKind::Order(order)].into_iter().chain(cells).collect();
    } else if let Some(link) = find_link(line) {
        return vec![LineKind::whole(number, Content::ImportSource(link))];
    } else if let Some(kind) = without_cells(line) {
        return vec![kind];
    }
    let mut parts = line.trim_start().trim_start_matches('#').split('#');
    let own = parts.next().unwrap_or_default();
    let mut puzzles = whole_puzzles(own, symbols);
    if !puzzles.is_empty() {
        puzzles = with_spaced_puzzles(own, puzzles);
    } else if words(own).any(|word| named_cells(word).is_some()) {
        return vec![LineKind::Note];
    } else if is_saved_row(own) {
        return vec![LineKind::Row(Row::new(own))];
    } else if !has_rounded_number(own) {
        match with_spaces_for_blanks(line)
            .or_else(|| row(own, symbols))
            .or_else(|| spreadsheet::lettered_row(own))
        {
            Some(row) => return vec![LineKind::Row(row)],
            // As in `Puzzle #12: ...`.
            None => puzzles = parts.flat_map(|part| whole_puzzles(part, symbols)).collect(),
        }
    }
    let refused = |cause| LineKind::whole(number, Content::Malformed(cause));
    match without_solutions(puzzles) {
        Ok(puzzles) if puzzles.is_empty() => {
            vec![not_a_note(line, own).map_or(LineKind::Note, refused)]
        }
        Ok(puzzles) => puzzles.into_iter().map(LineKind::Row).collect(),
        Err(cause) => vec![refused(cause)],
    }
}

/// A row of an `.sdx` file, which has `u` before some digits.
fn is_saved_row(line: &str) -> bool {
    let is_cell = |word: &str| word.trim_start_matches('u').parse::<u32>().is_ok();
    line.contains('u') && words(line).count() == 9 && words(line).all(is_cell)
}

fn order(line: &str) -> Option<(usize, &str)> {
    let rest = line.trim().strip_prefix("order ")?.trim_start();
    let (order, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    order.parse().ok().filter(|_| !rest.contains(char::is_alphabetic)).map(|order| (order, rest))
}

fn find_link(line: &str) -> Option<ImportSource> {
    let may_have_link = line.contains('/') || line.contains("N4I");
    let mut words = line.split([' ', '\t', ',', '"']).filter(|_| may_have_link);
    // In a title, a short link only says where the puzzle below it came from.
    let is_readable = |link: &ImportSource| !matches!(link, ImportSource::Unreadable(_));
    let alone = may_have_link.then(|| links::parse(line)).flatten();
    alone.or_else(|| words.find_map(|word| links::parse(word).filter(is_readable)))
}

fn without_cells(line: &str) -> Option<LineKind> {
    let mut symbols = line.chars().filter(|&symbol| !is_separator(symbol));
    let is_drawn = |first| "-_*".contains(first) && symbols.all(|other| other == first);
    let first = line.chars().find(|&symbol| !is_separator(symbol));
    if first.is_some_and(is_drawn) && !line.contains(['+', '=']) {
        Some(LineKind::Border(Some(Row::new(line))))
    } else if is_border_without_cells(line) || is_only_corners(line) {
        Some(LineKind::Border(None))
    } else if first.is_some() {
        None
    } else {
        Some(if line.chars().count() < MIN_SIDE - 1 { LineKind::Gap } else { LineKind::Empty })
    }
}

/// Some boards mark where the cells meet, and draw no line between them.
fn is_only_corners(line: &str) -> bool {
    line.contains('+') && line.chars().all(|symbol| matches!(symbol, '+' | ' '))
}

/// The cells of a line, without its label and its note.
fn row(text: &str, symbols: &Symbols) -> Option<Row> {
    let text = text.split("//").next().unwrap_or_default().to_owned();
    let is_in_rows = text.matches('/').count() >= MIN_SIDE - 1 && words(&text).count() == 1;
    let text = if is_in_rows { text.replace('/', " ") } else { text };
    let mut row = spreadsheet::whole_line(&text).unwrap_or_else(|| Row::new(&text));
    let is_plain = |row: &Row| row.own_misfits(symbols) == 0;
    let is_clean = row.looks_like_cells(symbols) && !is_sentence(&row);
    let bare = (!is_clean || !is_plain(&row)).then(|| between_words(&text)).flatten();
    if let Some(bare) = bare.map(Row::new).filter(|bare| bare.width() >= MIN_SIDE) {
        let is_doubtful = bare.width() < MIN_SURE_CELLS;
        return bare.looks_like_cells(symbols).then_some(Row { is_doubtful, ..bare });
    }
    let is_word = row.cells.iter().any(|cell| cell.is_letter() && !cell.is_x())
        && !row.cells.iter().any(|cell| cell.is_blank());
    row.is_doubtful = row.width() < MIN_SURE_CELLS
        && (row.width() < MIN_SIDE || is_word || !is_plain(&row) || is_number(&text));
    (is_clean && row.width() > 0).then_some(row)
}

/// Mostly letters, in words that are neither groups of one length nor lists of candidates.
fn is_sentence(row: &Row) -> bool {
    let mut lengths = row.words().map(str::len);
    let first = lengths.next();
    let is_word =
        |word: &&str| word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let letters = row.cells.iter().filter(|cell| cell.is_letter()).count();
    let has_words = || row.words().filter(is_word).filter(|word| !word.contains('x')).count() > 1;
    !row.is_spaced
        && (2 * letters > row.width() || (has_words() && !row.cells.iter().any(|cell| cell.is_x())))
        && lengths.any(|len| Some(len) != first)
        && !row.words().all(|word| word.as_bytes().is_sorted())
}

/// What lies between the words that a line begins and ends with, if it has any.
fn between_words(text: &str) -> Option<&str> {
    let is_cells = |word: &&str| {
        let is_cell =
            |cell: Cell| cell.may_be_blank() || (!cell.is_letter() && cell.number().is_some());
        Cell::of_word(word).is_some() || word.chars().map(Cell::Symbol).all(is_cell)
    };
    let start_of = |word: &str| offset_in(text, word);
    // All before a colon or an equals sign is a label, even if it has numbers in it.
    let is_label_end = |at: &usize| words(&text[at + 1..]).next().is_some_and(|w| is_cells(&w));
    let label = text.find([':', '=']).filter(is_label_end).map_or(0, |at| at + 1);
    let cells = words(&text[label..]).skip_while(|w| !is_cells(w)).take_while(is_cells);
    let mut cells: Vec<&str> = cells.collect();
    // A number that stands well apart belongs to the note after it, as in `30 clues`.
    let gap = |pair: &[&str]| start_of(pair[1]) - start_of(pair[0]) - pair[0].len();
    let gaps: Vec<usize> = cells.windows(2).map(gap).collect();
    let is_widest = |(&last, others): (&usize, &[usize])| others.iter().all(|&gap| gap < last);
    let stands_apart = gaps.split_last().is_some_and(|gaps| *gaps.0 > 1 && is_widest(gaps));
    let has_note = |last: &mut &str| {
        let after = text[start_of(last) + last.len()..].strip_prefix(' ');
        last.parse::<u8>().is_ok()
            && after.is_some_and(|note| note.starts_with(char::is_alphabetic))
    };
    cells.pop_if(|last| stands_apart && has_note(last));
    let (first, last) = (*cells.first()?, *cells.last()?);
    let bare = &text[start_of(first)..start_of(last) + last.len()];
    (words(bare).count() < words(text).count()).then_some(bare)
}

/// Whether it could be a count, an identifier, a rating, a date or a time. Nine digits are a row.
fn is_number(text: &str) -> bool {
    let text = text.trim_matches(is_separator);
    let parts: Vec<&str> = text.split(['.', '-', '/', ':', ' ']).collect();
    let is_digits = |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    parts.iter().all(is_digits)
        && match parts.len() {
            1 => text.len() != 9 && text.len() < 16,
            2 | 3 => text.len() != 9 && !(text.contains(' ') && text.len() > 9),
            count => count <= 6 && text.contains(':'),
        }
}
