//! The lines between two puzzles.

use crate::formats::rules::Rules;

/// More than any puzzle has around it, even with a line for each of its cages.
const MAX_PARTS: usize = 1 << 15;

enum Part {
    Gap,
    /// It says nothing of the rules. These are its letters.
    Note(String),
    /// It holds for the puzzles under it.
    Title(Rules),
    /// It belongs to one puzzle.
    Clue(Rules),
}

impl Part {
    fn is_gap(&self) -> bool {
        matches!(self, Self::Gap)
    }

    fn is_clue(&self) -> bool {
        matches!(self, Self::Clue(_))
    }

    fn names_kind(&self) -> bool {
        matches!(self, Self::Title(rules) if rules.has_names())
    }
}

#[derive(Default)]
pub(super) struct Between(Vec<Part>);

impl Between {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn push_gap(&mut self) {
        self.0.extend((self.len() < MAX_PARTS).then_some(Part::Gap));
    }

    pub fn push(&mut self, text: &str, rules: Rules) {
        let is_crowded = self.len() >= MAX_PARTS;
        let letters = || text.chars().filter(|symbol| symbol.is_alphabetic()).collect();
        match self.0.last_mut() {
            _ if rules.is_empty() => self.0.extend((!is_crowded).then(|| Part::Note(letters()))),
            Some(Part::Clue(last)) if rules.has_clues() || is_crowded => last.extend(&rules),
            _ if rules.has_clues() || is_crowded => self.0.push(Part::Clue(rules)),
            _ => self.0.push(Part::Title(rules)),
        }
    }

    /// Takes the lines up to the last clue before any title of a kind.
    pub fn take_leading_clues(&mut self) -> Self {
        let untitled = self.0.split(Part::names_kind).next().unwrap_or_default();
        let len = untitled.iter().rposition(Part::is_clue).map_or(0, |last| last + 1);
        Self(self.0.drain(..len).collect())
    }

    pub fn clues(&self) -> Rules {
        let parts = self.0.iter();
        parts.filter_map(|it| if let Part::Clue(rules) = it { Some(rules) } else { None }).collect()
    }

    pub fn titles(&self) -> impl Iterator<Item = &Rules> {
        self.0.iter().filter_map(|it| if let Part::Title(rules) = it { Some(rules) } else { None })
    }

    /// The letters of the notes, from the first title of a kind on if there is one.
    pub fn notes(&self) -> impl Iterator<Item = &String> {
        let parts = &self.0[self.0.iter().position(Part::names_kind).unwrap_or(0)..];
        parts.iter().filter_map(|it| if let Part::Note(text) = it { Some(text) } else { None })
    }

    pub fn has_gap(&self) -> bool {
        self.0.iter().any(Part::is_gap)
    }

    /// A title that touches the puzzle above it, and not the one below.
    pub fn caption(&mut self) -> Option<&mut Rules> {
        let first_gap = self.0.iter().position(Part::is_gap)?;
        let found = self.0[..first_gap].iter_mut().find(|part| part.names_kind())?;
        if let Part::Title(rules) = found { Some(rules) } else { None }
    }
}
