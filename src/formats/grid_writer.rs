//! Writes grids and pencil marks in the plainest forms that read back the same.

use super::{Marks, Shape, Symbols};

pub(crate) struct GridWriter {
    shape: Shape,
    symbols: Symbols,
    is_one_line: bool,
    /// The word for each code.
    words: Vec<String>,
}

impl GridWriter {
    pub fn new(shape: Shape, symbols: Symbols, values: usize, is_one_line: bool) -> Self {
        let has_numbers = shape.is_latin
            || (shape.has_numbers && !is_one_line)
            || symbols.symbol(values).is_none();
        let word = |code: usize| match symbols.symbol(code).filter(|_| !has_numbers) {
            Some(symbol) => symbol.to_string(),
            None if code > 0 => (code - usize::from(symbols.counts_from_zero)).to_string(),
            None if shape.is_latin => "-1".to_owned(),
            None => ".".to_owned(),
        };
        Self { shape, words: (0..=values).map(word).collect(), symbols, is_one_line }
    }

    /// Only the `order` line of a Latin square says that it has no boxes, so that is kept.
    pub fn grid(&self, codes: &[u8], out: &mut String) {
        if self.shape.is_latin {
            *out +=
                &format!("order {}{}", self.shape.side, if self.is_one_line { ' ' } else { '\n' });
        }
        let is_solid = self.words.iter().all(|word| word.chars().count() == 1);
        let words = codes.iter().map(|&code| self.words[usize::from(code)].as_str());
        self.lay_out(&words.collect::<Vec<_>>(), is_solid, out);
    }

    /// A word could not show that a cell has no candidate, nor tell `12` from 1 and 2.
    pub fn marks(&self, marks: &Marks, out: &mut String) {
        let side = self.shape.side;
        let has_places = self.is_one_line || side > 9 || marks.cells.iter().any(Vec::is_empty);
        let word = |codes: &Vec<u8>| {
            let symbol =
                |code: usize| self.symbols.symbol(code).filter(|_| codes.contains(&(code as u8)));
            (1..=side).filter_map(|code| symbol(code).or(has_places.then_some('.'))).collect()
        };
        let words: Vec<String> = marks.cells.iter().map(word).collect();
        self.lay_out(&words.iter().map(String::as_str).collect::<Vec<_>>(), true, out);
    }

    fn lay_out(&self, words: &[&str], is_solid: bool, out: &mut String) {
        if self.is_one_line {
            return out.extend([&words.join(if is_solid { "" } else { " " }), "\n"]);
        }
        let width = words.iter().map(|word| word.chars().count()).max().unwrap_or(0);
        for row in words.chunks(self.shape.side) {
            let row: Vec<String> = row.iter().map(|word| format!("{word:>width$}")).collect();
            out.extend([&row.join(" "), "\n"]);
        }
    }
}
