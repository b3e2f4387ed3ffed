//! Tells what one line is, as far as can be told without the lines around it.

use super::cell::{CLASSIC_CELLS, Cell, has_repeats};
use super::notes::{has_rounded_number, not_a_note, only_looks_like_cells};
use super::row::Row;
use super::{saved, table};
use crate::formats::borders::{excerpt, is_border, is_quote, is_separator, words};
use crate::formats::import::Link;
use crate::formats::rules::cages::named_cells;
use crate::formats::rules::maps::Map;
use crate::formats::rules::{Found, Rules};
use crate::formats::symbols::{MAX_CHARACTERS, Symbols};

/// A word this long is too long for a row, so it is a whole puzzle, and its neighbours are notes.
const MIN_WHOLE_CELLS: usize = MAX_CHARACTERS + 1;
const MIN_ROW_CELLS: usize = 4;
/// Anything this wide that has the look of cells is never passed over as a note.
const MIN_SURE_CELLS: usize = 30;

#[derive(Debug)]
pub(super) enum Kind {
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
    Link(Link),
    /// A puzzle that needs no neighbours to be read.
    Whole(Box<Found>),
    /// Clues, from one line or several.
    Clues(Rules),
    Row(Row),
    /// It cannot be read, and must not pass for a note.
    Refused(String),
}

/// `#12` before a puzzle is its number.
pub(in crate::formats) fn is_comment(line: &str) -> bool {
    let is_numbered = |rest: &str| {
        let mut words = words(rest);
        rest.starts_with(|first: char| first.is_ascii_digit())
            && words.next().is_some_and(|number| number.len() < MIN_WHOLE_CELLS)
            && words.any(|word| word.len() >= MIN_WHOLE_CELLS)
    };
    let line = line.trim_start();
    line.strip_prefix('#').is_some_and(|rest| !is_numbered(rest)) || line.starts_with("//")
}

/// A line is more than one thing if it has several puzzles.
pub(super) fn kinds(line: &str, symbols: &Symbols) -> Vec<Kind> {
    if line.contains('…') {
        // A word processor made it of three blanks.
        return kinds(&line.replace('…', "..."), symbols);
    } else if let Some(plain) = saved::hodoku(line).or_else(|| with_dots_for_spaces(line)) {
        return kinds(&plain, symbols);
    } else if only_looks_like_cells(line) {
        return vec![Kind::Note];
    } else if let Some((order, rest)) = order(line) {
        let cells = Some(Row::new(rest)).filter(|row| row.width() > 0).map(Kind::Row);
        return [Kind::Order(order)].into_iter().chain(cells).collect();
    } else if let Some(link) = find_link(line) {
        return vec![Kind::Link(link)];
    } else if let Some(kind) = without_cells(line) {
        return vec![kind];
    }
    let mut parts = line.trim_start().trim_start_matches('#').split('#');
    let own = parts.next().unwrap_or_default();
    let mut puzzles = whole_puzzles(own, symbols);
    if !puzzles.is_empty() {
        puzzles = with_spaced_puzzles(own, puzzles);
    } else if words(own).any(|word| named_cells(word).is_some()) {
        return vec![Kind::Note];
    } else if is_saved_row(own) {
        return vec![Kind::Row(Row::new(own))];
    } else if !has_rounded_number(own) {
        match with_spaces_for_blanks(line)
            .or_else(|| row(own, symbols))
            .or_else(|| table::lettered_row(own))
        {
            Some(row) => return vec![Kind::Row(row)],
            // As in `Puzzle #12: ...`.
            None => puzzles = parts.flat_map(|part| whole_puzzles(part, symbols)).collect(),
        }
    }
    match without_solutions(puzzles) {
        Ok(puzzles) if puzzles.is_empty() => {
            vec![not_a_note(line, own).map_or(Kind::Note, Kind::Refused)]
        }
        Ok(puzzles) => puzzles.into_iter().map(Kind::Row).collect(),
        Err(cause) => vec![Kind::Refused(cause)],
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

fn find_link(line: &str) -> Option<Link> {
    let may_have_link = line.contains('/') || line.contains("N4I");
    let mut words = line.split([' ', '\t', ',', '"']).filter(|_| may_have_link);
    // In a title, a short link only says where the puzzle below it came from.
    let is_readable = |link: &Link| !matches!(link, Link::Unreadable(_));
    let alone = may_have_link.then(|| Link::parse(line)).flatten();
    alone.or_else(|| words.find_map(|word| Link::parse(word).filter(is_readable)))
}

fn without_cells(line: &str) -> Option<Kind> {
    let mut symbols = line.chars().filter(|&symbol| !is_separator(symbol));
    let is_drawn = |first| "-_*".contains(first) && symbols.all(|other| other == first);
    let first = line.chars().find(|&symbol| !is_separator(symbol));
    if first.is_some_and(is_drawn) && !line.contains(['+', '=']) {
        Some(Kind::Border(Some(Row::new(line))))
    } else if (is_border(line) && !is_dotted_row(line)) || is_only_corners(line) {
        Some(Kind::Border(None))
    } else if first.is_some() {
        None
    } else {
        Some(if line.chars().count() < MIN_ROW_CELLS - 1 { Kind::Gap } else { Kind::Empty })
    }
}

/// Some boards mark where the cells meet, and draw no line between them.
fn is_only_corners(line: &str) -> bool {
    line.contains('+') && line.chars().all(|symbol| matches!(symbol, '+' | ' '))
}

/// Dots are corners in `.---.---.`, but cells in `...─...`.
fn is_dotted_row(line: &str) -> bool {
    line.contains("..")
}

fn side_of_whole(row: &Row) -> usize {
    (row.width() as f64).sqrt().round() as usize
}

fn misfits(row: &Row, symbols: &Symbols) -> usize {
    let may_be_whole =
        row.is_too_wide(symbols) || (row.is_spaced && row.width() >= MIN_WHOLE_CELLS);
    row.misfits(if may_be_whole { side_of_whole(row) } else { row.width() }, symbols)
}

/// The words that are whole puzzles, or were meant to be.
fn whole_puzzles(text: &str, symbols: &Symbols) -> Vec<Row> {
    let ends_word = |symbol| is_separator(symbol) || matches!(symbol, '/' | '<' | '>' | '&');
    let all = text.split(ends_word).filter(|word| !word.is_empty());
    let long = all.clone().filter(|word| word.len() >= MIN_WHOLE_CELLS).map(Row::solid);
    let mut puzzles: Vec<Row> = long.filter(|row| has_look_of_cells(row, symbols)).collect();
    // A hash or an identifier beside a puzzle may have few letters by chance.
    let longest = puzzles.iter().map(Row::width).max().unwrap_or(0);
    puzzles.retain(|row| row.width() == longest || row.misfits(side_of_whole(row), symbols) == 0);
    if puzzles.is_empty() && all.clone().nth(1).is_some() {
        let is_4x4 = |row: &Row| {
            row.cells.iter().all(|cell| cell.may_be_blank() || matches!(cell.number(), Some(..=4)))
        };
        let small = all.clone().filter(|word| word.len() == 16).map(Row::solid).filter(is_4x4);
        puzzles = small.map(|row| Row { is_whole: true, ..row }).collect();
        // With more, they are the groups of a longer line.
        puzzles.truncate(if puzzles.len() > MIN_ROW_CELLS { 0 } else { MIN_ROW_CELLS });
    }
    puzzles.retain(|row| row.is_whole || row.width() >= MIN_WHOLE_CELLS);
    puzzles
}

/// Adds the puzzles that stand between those words with their cells apart.
fn with_spaced_puzzles(text: &str, solid: Vec<Row>) -> Vec<Row> {
    // Most lines have too little beside those words for the gaps between a puzzle's cells.
    if text.len() - solid.iter().map(|row| row.text.len()).sum::<usize>() < CLASSIC_CELLS - 1 {
        return solid;
    }
    let spaced = |text: &str| {
        // A heading or an identifier may come first.
        let spare = words(text).count().checked_sub(CLASSIC_CELLS).filter(|&spare| spare <= 1);
        let start = spare.and_then(|spare| words(text).nth(spare));
        let row =
            start.map(|first| Row::new(&text[first.as_ptr().addr() - text.as_ptr().addr()..]));
        let quoted = || text.split(is_quote).find_map(table::whole_line);
        let is_cells = |row: &Row| !row.cells.iter().any(|cell| cell.is_letter() && !cell.is_x());
        row.filter(is_cells).or_else(quoted).map(|row| Row { is_whole: true, ..row })
    };
    let (mut all, mut rest) = (Vec::new(), text);
    for row in solid {
        let (before, after) = rest.split_once(&row.text).unwrap_or(("", rest));
        all.extend(spaced(before).into_iter().chain([row]));
        rest = after;
    }
    all.extend(spaced(rest));
    all
}

/// A solution beside a puzzle is a note, and a map is its clue. Any other full grid may be a rule.
fn without_solutions(mut puzzles: Vec<Row>) -> Result<Vec<Row>, String> {
    let is_full = |row: &Row| {
        let zeros = row.cells.iter().filter(|cell| cell.is_zero() || cell.is_x()).count();
        let has_marks = row.is_whole
            && row.words().count() == CLASSIC_CELLS
            && row.words().any(|word| word.len() > 1);
        !has_marks
            && !row.cells.iter().any(|cell| cell.is_blank())
            && (zeros == 0 || (row.width() > CLASSIC_CELLS && zeros <= side_of_whole(row)))
    };
    if puzzles.len() < 2 || puzzles.iter().all(is_full) {
        puzzles.dedup_by(|a, b| a.cells == b.cells);
        return Ok(puzzles);
    }
    for full in puzzles.iter().filter(|row| is_full(row) && Map::of_text(&row.text).is_none()) {
        let side = side_of_whole(full);
        if 2 * full.cells.chunks(side).filter(|row| has_repeats(row)).count() > side {
            let text = excerpt(&full.text);
            return Err(format!(
                "`{text}` beside the puzzle is neither a solution nor a jigsaw's map"
            ));
        }
    }
    puzzles.retain(|row| !is_full(row));
    Ok(puzzles)
}

/// Whether all but a few symbols fit, or the rest are blanks and only the alphabet is strange.
fn has_look_of_cells(row: &Row, symbols: &Symbols) -> bool {
    let is_whole = row.is_too_wide(symbols);
    let misfits = misfits(row, symbols);
    let count = |test: fn(&Cell) -> bool| row.cells.iter().filter(|cell| test(cell)).count();
    let is_text = || {
        let in_lowercase = |cell: &Cell| matches!(cell, Cell::Symbol('a'..='w' | 'y' | 'z'));
        count(in_lowercase) > 1 && count(|cell| matches!(cell, Cell::Symbol('A'..='Z'))) > 0
    };
    if misfits == 0 {
        return symbols.chosen().is_some() || !is_text();
    }
    let is_mostly_right = misfits * if is_whole { 8 } else { 4 } <= row.width();
    !is_text() && (is_mostly_right || 3 * count(|cell| cell.is_blank()) >= row.width())
}

/// The cells of a line, without its label and its note.
fn row(text: &str, symbols: &Symbols) -> Option<Row> {
    let text = text.split("//").next().unwrap_or_default().to_owned();
    let is_in_rows = text.matches('/').count() >= MIN_ROW_CELLS - 1 && words(&text).count() == 1;
    let text = if is_in_rows { text.replace('/', " ") } else { text };
    let mut row = table::whole_line(&text).unwrap_or_else(|| Row::new(&text));
    let is_plain = |row: &Row| misfits(row, symbols) == 0;
    let is_clean = has_look_of_cells(&row, symbols) && !is_sentence(&row);
    let bare = (!is_clean || !is_plain(&row)).then(|| between_words(&text)).flatten();
    if let Some(bare) = bare.map(Row::new).filter(|bare| bare.width() >= MIN_ROW_CELLS) {
        let is_doubtful = bare.width() < MIN_SURE_CELLS;
        return has_look_of_cells(&bare, symbols).then_some(Row { is_doubtful, ..bare });
    }
    let is_word = row.cells.iter().any(|cell| cell.is_letter() && !cell.is_x())
        && !row.cells.iter().any(|cell| cell.is_blank());
    row.is_doubtful = row.width() < MIN_SURE_CELLS
        && (row.width() < MIN_ROW_CELLS || is_word || !is_plain(&row) || is_number(&text));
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
    let start_of = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    // All before a colon or an equals sign is a label, even if it has numbers in it.
    let is_label_end = |at: &usize| words(&text[at + 1..]).next().is_some_and(|w| is_cells(&w));
    let label = text.find([':', '=']).filter(is_label_end).map_or(0, |at| at + 1);
    let cells = words(&text[label..]).skip_while(|w| !is_cells(w)).take_while(is_cells);
    let mut cells: Vec<&str> = cells.collect();
    // A number that stands well apart belongs to the note after it, as in `30 clues`.
    let gap = |pair: &[&str]| start_of(pair[1]) - start_of(pair[0]) - pair[0].len();
    let gaps: Vec<usize> = cells.windows(2).map(gap).collect();
    let stands_apart = gaps
        .split_last()
        .is_some_and(|(&last, others)| last > 1 && others.iter().all(|&other| other < last));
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

/// The line with dots for the spaces of a field that is such a puzzle, if it has other fields.
fn with_dots_for_spaces(line: &str) -> Option<String> {
    let ends_field = |symbol| matches!(symbol, ',' | ';' | '\t' | '"');
    let is_puzzle =
        |field: &str| field.len() == CLASSIC_CELLS && with_spaces_for_blanks(field).is_some();
    let dotted = |field: &str| match is_puzzle(field.trim_end_matches(ends_field)) {
        true => field.replace(' ', "."),
        false => field.to_owned(),
    };
    (line.len() > CLASSIC_CELLS && line.contains(' ') && line.split(ends_field).any(is_puzzle))
        .then(|| line.split_inclusive(ends_field).map(dotted).collect())
}

/// One classic puzzle, whose blanks are spaces.
fn with_spaces_for_blanks(line: &str) -> Option<Row> {
    let quoted = line.split(is_quote).nth(1).filter(|_| line.len() > CLASSIC_CELLS);
    let text = quoted.unwrap_or(line);
    let is_cell = |byte| matches!(byte, b' ' | b'1'..=b'9');
    // A row of candidates, or of numbers, has few words or rising ones.
    let is_uneven =
        || text.trim().contains("   ") && words(text).any(|word| !word.as_bytes().is_sorted());
    (text.len() == CLASSIC_CELLS && text.bytes().all(is_cell) && is_uneven())
        .then(|| Row::solid(text))
}
