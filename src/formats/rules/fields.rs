//! What a field of a record says about the puzzle beside it.

use super::lines::{box_sides, looks_like_clue};
use super::maps::RegionMap;
use super::{Claim, LIKE_A_RULE, Rules, cages};
use crate::formats::lex::words;
use crate::formats::node::Node;
use crate::formats::vocabulary::names::{self, is_among};
use crate::formats::vocabulary::{Meaning, Role, is_key};
use crate::formats::{MIN_PUZZLE_BYTES, square_side};

const UNKNOWN: Claim = Claim::Unread("is not known, and may state a rule");
const NOT_BY_ROWS: Claim = Claim::Unread("may list the cells in another order than by rows");
const GIVENS: &str = "fixed isfixed given isgiven givenmask locked readonly";
const REGIONS: &str = "region jigsaw layout box boxes block area zone shape piece group map";
/// A longer word may have a symbol for each cell.
const MAX_WORD_BYTES: usize = 64;

impl Rules {
    /// What a key says of the puzzles under it.
    pub fn of_key(line: usize, key: &str, role: Role) -> Self {
        let named = names::in_key(&names::words(key));
        match role {
            Role::Rule if named.is_empty() || named.contains(&Meaning::Unread) => {
                Self::of(line, key, LIKE_A_RULE)
            }
            _ if is_key(key, "box boxes block column col") => Self::of(line, key, NOT_BY_ROWS),
            Role::Harmless => Self::default(),
            _ => Self::of_names(line, key, named),
        }
    }

    /// For a field that holds no puzzle.
    pub fn of_field(key: &str, role: Role, node: &Node) -> Self {
        let mut rules = Self::default();
        if role == Role::Title {
            for text in node.unwrapped().leaves().unwrap_or_default() {
                rules.extend(&Self::of_title(node.line, text).only_names());
            }
        }
        for claim in claims(key, role, node) {
            let quote = node.text().map_or(key.to_owned(), |text| format!("{key}: {text}"));
            rules.add(node.line, &quote, claim);
        }
        rules
    }
}

/// A map or a list of cages is never harmless, so the value is looked at before the key.
fn claims(key: &str, role: Role, node: &Node) -> Vec<Claim> {
    if role == Role::Answer || node.is_void() {
        return Vec::new();
    } else if let Some(map) = RegionMap::of_node(node) {
        let is_of_regions = names::words(key).iter().any(|word| is_among(word, REGIONS));
        return vec![if is_of_regions { Claim::Map(map) } else { LIKE_A_RULE }];
    } else if let Some(cages) = cages::of_node(node) {
        let is_of_cages = role == Role::Cages || is_key(key, "killer");
        return vec![if is_of_cages { Claim::Cages(cages) } else { LIKE_A_RULE }];
    }
    let named = |meanings: Vec<Meaning>| meanings.into_iter().map(Claim::Name).collect();
    let texts = node.unwrapped().leaves();
    match (role, texts.as_deref()) {
        (Role::Harmless | Role::Title, _) => Vec::new(),
        (Role::Rule | Role::Cages | Role::Regions, _) if node.flag() == Some(true) => {
            let meanings =
                names::in_statement(key.trim_start_matches("is").trim_start_matches("has"));
            if meanings.is_empty() { vec![LIKE_A_RULE] } else { named(meanings) }
        }
        (Role::Rule, _) => vec![LIKE_A_RULE],
        (Role::Cages, _) => vec![Claim::Unread("is in no known form for cages")],
        (Role::Regions, Some(&[text])) if is_note(text) && node.number().is_none() => Vec::new(),
        (Role::Regions, _) => vec![Claim::Unread("is in no known form for regions")],
        (Role::Kind, Some(texts)) if texts.iter().all(|text| is_wording(text)) => {
            named(texts.iter().flat_map(|text| names::in_statement(text)).collect())
        }
        (Role::Size, Some(texts)) => {
            let sides =
                texts.iter().flat_map(|text| words(text)).flat_map(|it| it.split(['x', '×']));
            sides.filter_map(|side| side.parse().ok()).map(Claim::Size).collect()
        }
        (Role::BoxHeight, _) => vec![node.number().map_or(UNKNOWN, Claim::BoxHeight)],
        (Role::BoxWidth, _) => vec![node.number().map_or(UNKNOWN, Claim::BoxWidth)],
        (Role::Boxes, Some(texts)) => {
            Vec::from_iter(box_sides(&texts.join(" ")).map(|(a, b)| Claim::MaybeBoxes(a, b)))
        }
        (Role::Unknown | Role::Puzzle, Some(texts)) => match mask(texts) {
            Some(flags) => vec![Claim::Mask(flags, is_key(key, GIVENS))],
            None if node.flag() == Some(true) && node.number().is_none() => vec![UNKNOWN],
            None if matches!(texts, [text] if is_note(text)) => Vec::new(),
            None => vec![UNKNOWN],
        },
        _ => vec![UNKNOWN],
    }
}

fn is_wording(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !looks_like_clue(text)
}

/// Whether a value states no rule, whatever its key: a number, a date, a link, a name or a remark.
/// One word in lowercase is a setting, unless it is a difficulty or the like.
fn is_note(text: &str) -> bool {
    let numbers = text.split([' ', ',', ';']).filter(|word| word.parse::<f64>().is_ok()).count();
    let is_setting =
        text.trim().bytes().all(|byte| byte.is_ascii_lowercase() || b"_-".contains(&byte));
    let is_plain = match is_setting {
        true => names::says_nothing(text),
        false => (numbers < 2 || is_wording(text)) && !names::mentions_variant(text),
    };
    text.contains("://")
        || (is_plain
            && !looks_like_clue(text)
            && words(text).all(|word| word.len() <= MAX_WORD_BYTES))
}

/// A flag for each cell of a square.
fn mask(texts: &[&str]) -> Option<Vec<bool>> {
    let flags = |word: &str| match word {
        "true" | "True" => vec![Some(true)],
        "false" | "False" => vec![Some(false)],
        _ => word.chars().map(|digit| digit.to_digit(2).map(|bit| bit == 1)).collect(),
    };
    let all: Vec<bool> =
        texts.iter().flat_map(|text| words(text)).flat_map(flags).collect::<Option<_>>()?;
    (all.len() >= MIN_PUZZLE_BYTES && square_side(all.len()).is_some()).then_some(all)
}
