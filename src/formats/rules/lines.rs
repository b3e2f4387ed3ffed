//! What a line of text that is no part of a grid says about one.

use percent_encoding::percent_decode_str;

use super::cages::{self, named_cells};
use super::maps::RegionMap;
use super::{Claim, LIKE_A_RULE, Rules};
use crate::formats::lex::{is_separator, words};
use crate::formats::node::Node;
use crate::formats::vocabulary::{Meaning, Role, names};

/// A longer text before a colon is a sentence.
const MAX_LABEL_WORDS: usize = 4;
const LIKE_ISS: Claim = Claim::Unread("looks like part of an ISS puzzle, which --from iss reads");

impl Rules {
    /// A line of its own.
    pub fn of_line(line: usize, text: &str) -> Self {
        let text = text.trim();
        if let Some(cage) = cages::of_line(text) {
            Self::of(line, text, Claim::Cages(vec![cage]))
        } else if let Some(map) = RegionMap::of_text(text) {
            Self::of(line, text, Claim::Map(map))
        } else if let Some(rules) = Self::of_labelled(line, text) {
            rules
        } else if text.starts_with('.') && text.contains('~') {
            Self::of(line, text, LIKE_ISS)
        } else if looks_like_clue(text) {
            Self::of(line, text, LIKE_A_RULE)
        } else {
            let rules = Self::of_title(line, text);
            // As in `Arrows:`, above the clues of the grid before it.
            let heads_clues = text.ends_with([':', ']']) && !text.to_lowercase().contains("doku");
            match heads_clues && rules.names(Meaning::Unread) {
                true => Self::of(line, text, LIKE_A_RULE),
                false => rules,
            }
        }
    }

    /// A comment may name a variant, but a clue in one was meant to be left out.
    pub fn of_comment(line: usize, text: &str) -> Self {
        let text = text.trim().trim_start_matches(['#', '/']);
        // In an `.sdk` file, one capital says what the line is: here a description or a comment.
        let text = match text.as_bytes() {
            [b'D' | b'C', b'A'..=b'Z', ..] => &text[1..],
            [b'A' | b'S', b'A'..=b'Z', b'a'..=b'z', ..] => "",
            _ => text.trim(),
        };
        Self::of_prose(line, text).only_names()
    }

    fn of_prose(line: usize, text: &str) -> Self {
        Self::of_labelled(line, text).unwrap_or_else(|| Self::of_title(line, text))
    }

    /// What shares its line with cells. Numbers there are identifiers and ratings.
    pub fn of_margin(line: usize, text: &str) -> Self {
        let mut rules = Self::default();
        if words(text).filter_map(named_cells).flatten().count() > 1 {
            rules.add(line, text, LIKE_A_RULE);
        }
        for part in text.split([',', ';', '\t', '#', '|']).map(str::trim) {
            if let Some((_, address)) = part.split_once("://") {
                rules.extend(&Self::of_address(line, address));
            } else if let Some((word, map)) =
                words(part).find_map(|it| Some((it, RegionMap::of_text(it)?)))
            {
                rules.add(line, word, Claim::Map(map));
            } else if words(part).any(|word| !word.contains(char::is_numeric)) {
                rules.extend(&Self::of_prose(line, part));
            }
        }
        rules
    }

    /// The rest of a link that holds a grid. A site may have a page for each variant.
    fn of_address(line: usize, address: &str) -> Self {
        let mut parts =
            address.split(['?', '&']).map(|it| percent_decode_str(it).decode_utf8_lossy());
        let page = parts.next().unwrap_or_default();
        let page = page.split_once('/').map_or("", |(_, page)| page);
        let mut rules = Self::of_names(line, page, names::in_key(&names::words(page)));
        for parameter in parts {
            let (key, value) = parameter.split_once('=').unwrap_or((&parameter, "true"));
            // Sites add parameters of their own, such as who sent the link.
            let role =
                Some(Role::of(key)).filter(|&role| role != Role::Unknown).unwrap_or(Role::Title);
            rules.extend(&Self::of_field(key, role, &Node::of_text(line, value)));
        }
        rules
    }

    /// `Variant: diagonal` is read as a field is. `None` if the label is not known.
    fn of_labelled(line: usize, text: &str) -> Option<Self> {
        let (key, value) = text.split_once([':', '='])?;
        let (key, value) = (key.trim(), value.trim_matches(is_separator));
        (!value.starts_with("//")).then_some(())?;
        let role = Role::of(key);
        let value = Node::of_text(line, value);
        let is_field = match role {
            Role::Unknown if !looks_like_clue(text) => {
                let own = Self::of_title(line, text);
                let of_value = || Some(Self::of_title(line, value.text()?).only_names());
                return if own.is_empty() { of_value() } else { Some(own) };
            }
            Role::Unknown | Role::Puzzle => false,
            // `Killer: Monday` and `Sudoku X no. 3: hard` are titles.
            Role::Rule | Role::Regions => value.flag().is_some(),
            Role::Harmless => {
                !key.to_lowercase().contains("doku") && !key.contains(char::is_numeric)
            }
            _ => true,
        };
        (is_field && value.text() != Some("") && key.split(' ').count() <= MAX_LABEL_WORDS)
            .then(|| Self::of_field(key, role, &value))
    }

    pub fn of_title(line: usize, text: &str) -> Self {
        let mut rules = Self::of_names(line, text, names::in_title(text));
        if let Some((height, width)) = box_sides(text) {
            rules.add(line, text, Claim::MaybeBoxes(height, width));
        }
        rules
    }
}

/// `3x2` anywhere, or a line such as `3 2`, or `6 3 2` with the side of the grid.
pub(super) fn box_sides(text: &str) -> Option<(usize, usize)> {
    let number = |word: &str| word.parse::<u8>().ok().map(usize::from);
    let product =
        |word: &str| word.split_once(['x', '×']).and_then(|(a, b)| number(a).zip(number(b)));
    let found = match words(text).map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[a, b]) => Some((a, b)),
        Some(&[side, a, b] | &[a, b, side]) if a * b == side => Some((a, b)),
        _ => words(text).filter_map(product).find(|(a, b)| a != b),
    };
    found.filter(|&(a, b)| a != b && a.min(b) > 1)
}

/// Whether a line is mostly cells or numbers, or is a call. Prose and headings are not.
pub fn looks_like_clue(text: &str) -> bool {
    let is_time = |word: &&str| {
        word.contains(':')
            && word.split(':').all(|part| part.len() == 2 && part.parse::<u8>().is_ok())
    };
    let timeless = text.split_whitespace().filter(|word| !is_time(word)).flat_map(words);
    let parts: Vec<&str> = timeless.flat_map(|word| word.split(['<', '>', '-'])).collect();
    let count = |test: fn(&str) -> bool| parts.iter().filter(|part| test(part)).count();
    let named = parts.iter().filter_map(|part| named_cells(part)).flatten().count();
    let lettered =
        count(|part| matches!(part.as_bytes(), [b'A'..=b'J' | b'a'..=b'j', b'1'..=b'9']));
    let numbers = count(|part| part.len() <= 3 && part.parse::<u16>().is_ok());
    let prose = count(|part| part.len() > 1 && part.chars().all(char::is_alphabetic));
    let has_word = |test: fn(&str) -> bool| names::words(text).iter().any(|word| test(word));
    let relates = |word: &str| {
        names::is_feature(word)
            || names::is_among(word, "greater less smaller larger equal sum total")
    };
    let is_call = text.strip_suffix("()").is_some_and(|name| !name.contains(' '));
    let has_cells =
        (named > 0 && (prose < 2 || has_word(relates))) || (prose <= 2 && named + lettered > 1);
    let is_labelled = text.contains(": ") && prose + numbers == parts.len();
    let has_numbers = match numbers {
        0 | 1 => false,
        2 => prose == 1 && has_word(names::is_feature),
        3 => prose <= 1 && (is_labelled || has_word(names::is_feature)),
        _ => prose <= 2,
    };
    is_call || ((has_cells || has_numbers) && !is_heading(&parts))
}

/// Whether the words number the columns, or the cells: `1 2 3`, `c1,c2,c3` or `r1c1,r1c2`.
fn is_heading(parts: &[&str]) -> bool {
    let parts: Vec<_> = parts.iter().filter(|part| part.ends_with(char::is_numeric)).collect();
    let number = |part: &&&str| part.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let numbers: Vec<_> = parts.iter().map_while(number).collect();
    let counts_up = numbers.len() == parts.len()
        && matches!(numbers[..], [0 | 1, _, _, _, ..])
        && numbers.windows(2).all(|pair| pair[1].checked_sub(1) == Some(pair[0]));
    counts_up || (parts.len() == 81 && parts.iter().all(|it| it.starts_with(char::is_alphabetic)))
}
