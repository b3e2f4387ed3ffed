//! Reads JSON by writing out its lists as the lines that a person would have typed.
//!
//! A value stays text until it is asked for, so that it has a line and takes no room of its own.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::Flaw;

/// The shortest text that can be a whole puzzle.
const MIN_PUZZLE_BYTES: usize = 16;
/// Longer texts in a list are rows or puzzles, not cells.
const MAX_CELL_BYTES: usize = 3;
const MAX_NESTING: usize = 32;
/// A key with one of these in it holds an answer to the puzzle beside it.
const ANSWER_WORDS: [&str; 3] = ["solution", "solved", "answer"];
/// Unless it begins with one of these, as `unsolved` and `two_solutions` do.
const PUZZLE_PREFIXES: [&str; 9] =
    ["un", "no", "zero", "one", "single", "two", "multi", "many", "several"];

/// Whether a file that begins with this line may be JSON. One that begins `[Puzzle]` is not.
pub(super) fn may_open(line: &str) -> bool {
    let is_inside = |next: char| next.is_ascii_digit() || "[]{}\"-n".contains(next);
    line.strip_prefix(['[', '{']).is_some_and(|rest| rest.trim().chars().take(1).all(is_inside))
}

/// The text of one value, which is known to be well formed.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a str);

impl<'a> Json<'a> {
    /// The values that stand one after another in a file.
    pub fn documents(file: &'a str) -> serde_json::Result<Vec<Self>> {
        let values = serde_json::Deserializer::from_str(file).into_iter();
        values.map(|value| value.map(Self::of)).collect()
    }

    fn of(value: &'a RawValue) -> Self {
        Self(value.get())
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let list = Some(self.0).filter(|text| text.starts_with('['))?;
        let items: Vec<&RawValue> = serde_json::from_str(list).ok()?;
        Some(items.into_iter().map(Self::of).collect())
    }

    /// In the order of the file.
    pub fn fields(self) -> Option<Vec<(String, Self)>> {
        let object = self.is_object().then_some(self.0)?;
        let by_key: BTreeMap<String, &RawValue> = serde_json::from_str(object).ok()?;
        let mut fields: Vec<_> = by_key.into_iter().map(|(key, it)| (key, Self::of(it))).collect();
        fields.sort_by_key(|(_, value)| value.0.as_ptr());
        Some(fields)
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    fn string(self) -> Option<String> {
        // Half of a surrogate pair is no character. As it is written, it is refused like any other.
        let as_written = || self.0.trim_matches('"').to_owned();
        let decoded = || serde_json::from_str(self.0).unwrap_or_else(|_| as_written());
        self.0.starts_with('"').then(decoded)
    }

    fn push_cell(self, row: &mut String) -> Option<()> {
        match self.0.as_bytes()[0] {
            b'n' => row.push('.'),
            b'-' | b'0'..=b'9' => *row += self.0,
            _ => match self.string()? {
                text if text.trim().is_empty() => row.push('.'),
                text if text.len() <= MAX_CELL_BYTES => *row += &text,
                _ => return None,
            },
        }
        Some(())
    }
}

/// Finds the lines of values that are asked about in the order of their file.
pub(super) struct Places<'a> {
    unseen: &'a str,
    line: usize,
}

impl<'a> Places<'a> {
    pub fn new(file: &'a str) -> Self {
        Self { unseen: file, line: 1 }
    }

    pub fn line_of(&mut self, value: Json) -> usize {
        let gap = value.0.as_ptr().addr().saturating_sub(self.unseen.as_ptr().addr());
        let (passed, unseen) = self.unseen.split_at(gap);
        self.line += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        self.unseen = unseen;
        self.line
    }
}

/// The lines that JSON amounts to.
pub(super) struct Listing<'a> {
    pub text: String,
    /// For each line of `text`, the line of the file that it is from.
    pub origins: Vec<u32>,
    places: Places<'a>,
}

impl<'a> Listing<'a> {
    pub fn new(file: &'a str, documents: &[Json]) -> Result<Self, Flaw> {
        let mut new = Self { text: String::new(), origins: Vec::new(), places: Places::new(file) };
        documents.iter().try_for_each(|&document| new.write(document, 0)).map(|()| new)
    }

    fn write(&mut self, json: Json, depth: usize) -> Result<(), Flaw> {
        if depth > MAX_NESTING {
            let cause = format!("the JSON is past the nesting limit of {MAX_NESTING}");
            return Err((self.places.line_of(json), cause));
        } else if let Some(text) = json.string() {
            self.add(json, &text);
        } else if let Some(items) = json.items() {
            if let Some(row) = row(&items) {
                self.add(json, &row);
            } else {
                items.into_iter().try_for_each(|item| self.write(item, depth + 1))?;
                self.add(json, "");
            }
        } else if let Some(fields) = json.fields() {
            let (answers, others): (Vec<_>, Vec<_>) =
                fields.into_iter().partition(|&(ref key, value)| is_answer(key) || is_mask(value));
            if !self.write_fields(&others, depth)? {
                self.write_fields(&answers, depth)?;
            }
        }
        Ok(())
    }

    /// Returns whether any may hold a puzzle.
    fn write_fields(&mut self, fields: &[(String, Json)], depth: usize) -> Result<bool, Flaw> {
        let start = self.text.len();
        for &(_, value) in fields {
            let before = self.text.len();
            if value.string().is_none_or(|text| text.len() >= MIN_PUZZLE_BYTES) {
                self.write(value, depth + 1)?;
            }
            if self.text.len() > before {
                self.add(value, "");
            }
        }
        Ok(self.text.len() > start)
    }

    /// One empty line sets grids apart as well as many do.
    fn add(&mut self, from: Json, text: &str) {
        if text.is_empty() && (self.text.is_empty() || self.text.ends_with("\n\n")) {
            return;
        }
        let origin = self.places.line_of(from) as u32;
        for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
            self.text.extend([line, "\n"]);
            self.origins.push(origin);
        }
    }
}

fn is_answer(key: &str) -> bool {
    let key = key.to_lowercase();
    ANSWER_WORDS.iter().any(|word| key.contains(word))
        && !PUZZLE_PREFIXES.iter().any(|prefix| key.starts_with(prefix))
}

/// Lists of zeros and ones, with too many ones for a puzzle, say which cells are given.
fn is_mask(Json(text): Json) -> bool {
    let is_part =
        |byte: u8| matches!(byte, b'0' | b'1' | b'[' | b']' | b',') || byte.is_ascii_whitespace();
    text.bytes().all(is_part) && text.matches('1').count().pow(2) > text.matches(['0', '1']).count()
}

/// `None` unless every item is a cell.
fn row(items: &[Json]) -> Option<String> {
    let mut row = String::new();
    for item in items {
        row.extend((!row.is_empty()).then_some(' '));
        item.push_cell(&mut row)?;
    }
    Some(row)
}
