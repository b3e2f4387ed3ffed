//! The sections of a text, and the short forms that stand for constraint strings.

use super::board::cell_id;
use super::{MAX_SIDE, Result, items};
use crate::formats::like_a_neighbour;
use crate::formats::model_text::CellName;

/// No short form is longer, even with its spaces.
const MAX_SHORT_FORM: usize = 1 << 14;
/// A text whose first sections are all ordinary grids is a batch.
const SECTIONS_TO_TRY: usize = 4;

/// A part of the text, as a constraint string.
#[derive(Default)]
pub(super) struct Section {
    pub constraints: String,
    /// The side that a short form implies.
    pub side: Option<usize>,
    /// It could also be meant as a grid of a batch.
    is_ordinary: bool,
}

impl Section {
    fn new(side: usize, constraints: String, is_ordinary: bool) -> Self {
        Self { constraints, side: Some(side), is_ordinary }
    }
}

/// Whether the text is for ISS, rather than one or more ordinary grids.
pub fn recognises(text: &str) -> bool {
    let head = (SECTIONS_TO_TRY * MAX_SHORT_FORM..text.len()).find_map(|end| text.get(..end));
    let mut read =
        sections(head.unwrap_or(text)).take(SECTIONS_TO_TRY).map_while(|text| section(&text));
    read.any(|section| !section.is_ok_and(|section| section.is_ordinary))
}

/// All the sections as one.
pub(super) fn join(text: &str) -> Result<Section> {
    let mut all = Section::default();
    for (number, text) in (1..).zip(sections(text)) {
        let unread = || format!("section {number} is no ISS constraint string, nor a short form");
        let Section { constraints, side, .. } = section(&text).ok_or_else(unread)??;
        if let Some((earlier, side)) = all.side.zip(side).filter(|(a, b)| a != b) {
            return Err(format!("one section has a side of {earlier}, and another of {side}"));
        }
        all.side = all.side.or(side);
        all.constraints += &constraints;
    }
    if all.constraints.is_empty() && all.side.is_none() {
        return Err("there is no puzzle in this text".to_owned());
    }
    Ok(all)
}

/// The text between blank lines, less its comments.
fn sections(text: &str) -> impl Iterator<Item = String> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.starts_with('#')).peekable();
    std::iter::from_fn(move || {
        while lines.next_if(|line| line.is_empty()).is_some() {}
        lines.peek()?;
        Some(lines.by_ref().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" "))
    })
}

/// `None` if it is in no form.
fn section(text: &str) -> Option<Result<Section>> {
    let compact: String = text.split_whitespace().collect();
    let first_name = compact.trim_start_matches('.').split(['.', '~']).next().unwrap_or("");
    // `X` and `V` are also values of large grids.
    let is_named = first_name.len() > 1 && items::is_known(first_name);
    if compact.starts_with('.') && (is_named || compact.contains('~')) {
        return Some(Ok(Section { constraints: compact, ..Section::default() }));
    } else if compact.starts_with("3x3:") {
        return Some(long_killer(&compact).map(|cages| Section::new(9, cages, false)));
    } else if compact.len() > MAX_SHORT_FORM {
        return None;
    }
    let symbols: Vec<char> = compact.chars().collect();
    if let ['=', symbols @ ..] = &symbols[..] {
        return plain(symbols).map(|grid| Ok(Section { is_ordinary: false, ..grid }));
    } else if is_short_killer(&symbols) {
        return Some(short_killer(&symbols).map(|cages| Section::new(9, cages, false)));
    }
    let is_in_place = |side| {
        let mut marks = symbols.iter().zip((1..=side).cycle());
        marks.all(|(&symbol, own)| symbol == '.' || value_of(symbol, side) == Some(own))
    };
    // 64 symbols are an 8x8 grid or the pencilmarks of a 4x4.
    let marks_in_place = || side_of(symbols.len(), 3).filter(|&side| is_in_place(side));
    let found = jigsaw(&symbols)
        .or_else(|| marks_in_place().and_then(|_| pencilmarks(&symbols)))
        .or_else(|| plain(&symbols))
        .or_else(|| spaced(text))
        .or_else(|| pencilmarks(&symbols))
        .or_else(|| {
            let (grid, layout) = symbols.split_at(symbols.len() / 2);
            let (grid, mut layout) = (plain(grid)?, jigsaw(layout)?);
            layout.constraints += &grid.constraints;
            (grid.side == layout.side).then_some(layout)
        });
    found.map(Ok)
}

fn side_of(len: usize, power: u32) -> Option<usize> {
    (1..=MAX_SIDE).find(|side| side.pow(power) == len)
}

fn value_of(symbol: char, side: usize) -> Option<usize> {
    let value =
        if side > 9 { symbol.to_digit(36)?.checked_sub(9)? } else { symbol.to_digit(10)? };
    Some(value as usize).filter(|value| (1..=side).contains(value))
}

fn cell(index: usize, side: usize) -> String {
    format!("~{}", cell_id(index, side))
}

/// `cells` has the allowed values of each cell, or `None` if all are.
fn givens(side: usize, cells: impl Iterator<Item = Option<Vec<usize>>>) -> Section {
    let mut constraints = ".".to_owned();
    for (index, values) in cells.enumerate() {
        if let Some(values) = values {
            constraints += &cell(index, side);
            constraints.extend(values.iter().map(|value| format!("_{value}")));
        }
    }
    Section::new(side, constraints, true)
}

fn plain(symbols: &[char]) -> Option<Section> {
    let side = side_of(symbols.len(), 2)?;
    let mut fillers = symbols.iter().filter(|&&symbol| value_of(symbol, side).is_none());
    let filler = fillers.next();
    let cells = symbols.iter().map(|&symbol| value_of(symbol, side).map(|value| vec![value]));
    fillers.all(|other| Some(other) == filler).then(|| givens(side, cells))
}

fn spaced(text: &str) -> Option<Section> {
    let words = text.split(|symbol: char| symbol.is_whitespace() || "|-_".contains(symbol));
    let number = |word: &str| if word == "." { Some(0) } else { word.parse::<usize>().ok() };
    let values: Vec<usize> =
        words.filter(|word| !word.is_empty()).map(number).collect::<Option<_>>()?;
    let side = side_of(values.len(), 2).filter(|side| values.iter().all(|value| value <= side))?;
    Some(givens(side, values.into_iter().map(|value| (value > 0).then(|| vec![value]))))
}

fn pencilmarks(symbols: &[char]) -> Option<Section> {
    let side = side_of(symbols.len(), 3)?;
    let candidates = |marks: &[char]| -> Option<Vec<usize>> {
        marks.iter().filter(|&&mark| mark != '.').map(|&mark| value_of(mark, side)).collect()
    };
    let cells: Vec<Vec<usize>> = symbols.chunks(side).map(candidates).collect::<Option<_>>()?;
    let is_open = |values: &Vec<usize>| (1..=side).all(|value| values.contains(&value));
    let is_blank = cells.iter().all(Vec::is_empty);
    (!is_blank)
        .then(|| givens(side, cells.into_iter().map(|cell| (!is_open(&cell)).then_some(cell))))
}

fn jigsaw(symbols: &[char]) -> Option<Section> {
    let side = side_of(symbols.len(), 2).filter(|&side| side > 1)?;
    let uses = |symbol| symbols.iter().filter(|&other| other == symbol).count();
    if symbols.iter().any(|symbol| uses(symbol) != side) {
        return None;
    }
    let mut names = symbols.to_vec();
    names.sort_unstable();
    names.dedup();
    let letter = |symbol| char::from(b'A' + names.partition_point(|name| name < symbol) as u8);
    let layout: String = symbols.iter().map(letter).collect();
    // In a finished grid, even one with a slip, hardly a cell is like the one above or before it.
    let is_ordinary = 2 * like_a_neighbour(symbols, side).count() <= symbols.len();
    Some(Section::new(side, format!(".NoBoxes.Jigsaw~{layout}"), is_ordinary))
}

/// Rows down and columns right.
fn pointer(symbol: char) -> Option<(isize, isize)> {
    let at = "`^'< >,v.".find(symbol)? as isize;
    Some((at / 3 - 1, at % 3 - 1))
}

fn total(symbol: char) -> Option<u32> {
    match symbol {
        'a'..='j' => symbol.to_digit(36).map(|digit| digit + 26),
        '0'..='9' | 'A'..='Z' => symbol.to_digit(36),
        _ => None,
    }
}

fn is_short_killer(symbols: &[char]) -> bool {
    symbols.len() == 81
        && symbols.iter().all(|&symbol| pointer(symbol).is_some() || total(symbol).is_some())
        && symbols.iter().any(|&symbol| symbol != '.' && pointer(symbol).is_some())
        && plain(symbols).is_none()
}

fn short_killer(symbols: &[char]) -> Result<String> {
    let head_of = |start: usize| {
        let mut at = start;
        for _ in 0..symbols.len() {
            let Some((down, right)) = pointer(symbols[at]) else { return Ok(at) };
            let moved = |line: usize, by| line.checked_add_signed(by).filter(|&line| line < 9);
            let Some((row, column)) = moved(at / 9, down).zip(moved(at % 9, right)) else { break };
            at = 9 * row + column;
        }
        Err(format!("the arrows from {} lead to no cage's total", CellName::at(start, 9)))
    };
    let heads = (0..81).map(head_of).collect::<Result<Vec<_>>>()?;
    Ok(cages(&heads, |head| total(symbols[head]).map(|total| total as usize)))
}

fn long_killer(text: &str) -> Result<String> {
    let malformed = "a killer of this form is `3x3::k:` or `3x3:d:k:`, and then 81 numbers";
    let fields: Vec<&str> = text.trim_end_matches(':').split(':').collect();
    let [_, diagonals @ ("" | "d"), "k", numbers @ ..] = &fields[..] else {
        return Err(malformed.to_owned());
    };
    let numbers: Option<Vec<usize>> = numbers.iter().map(|number| number.parse().ok()).collect();
    let numbers = numbers.filter(|numbers| numbers.len() == 81).ok_or(malformed)?;
    let cages = cages(&numbers, |number| Some(number / 256).filter(|&total| total > 0));
    Ok(cages + if diagonals.is_empty() { "" } else { ".Diagonal~1.Diagonal~-1" })
}

/// Cells with equal keys are a cage, if their key has a total.
fn cages(keys: &[usize], total_of: impl Fn(usize) -> Option<usize>) -> String {
    let mut constraints = String::new();
    for (first, &key) in keys.iter().enumerate().filter(|(at, key)| !keys[..*at].contains(key)) {
        if let Some(total) = total_of(key) {
            constraints += &format!(".Cage~{total}");
            constraints.extend((first..81).filter(|&at| keys[at] == key).map(|at| cell(at, 9)));
        }
    }
    constraints
}
