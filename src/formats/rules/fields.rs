//! What a field of a record says about the puzzle beside it.

use super::lines::{LIKE_A_RULE, box_sides, looks_like_clue};
use super::maps::Map;
use super::names::{self, Meaning};
use super::{Claim, Role, Rules, cages, is_key};
use crate::formats::borders::words;
use crate::formats::node::Node;

const UNKNOWN: Claim = Claim::Unread("is not known, and may state a rule");
const GIVENS: &str = "fixed isfixed given isgiven givenmask locked readonly";
/// A longer word may have a symbol for each cell.
const MAX_INERT_BYTES: usize = 64;

impl Rules {
    /// What a key says of the puzzles under it.
    pub fn of_key(line: usize, key: &str, role: Role) -> Self {
        let (mut rules, named) = (Self::default(), names::in_key(&names::words(key)));
        if role == Role::Rule && (named.is_empty() || named.contains(&Meaning::Unread)) {
            rules.add(line, key, LIKE_A_RULE);
        } else if role != Role::Harmless {
            rules.add_names(line, key, named);
        }
        rules
    }

    /// For a field that holds no puzzle.
    pub fn of_field(key: &str, role: Role, node: &Node) -> Self {
        let mut rules = Self::default();
        if matches!(role, Role::Harmless | Role::Answer) || node.is_void() {
            return rules;
        }
        let (line, leaves) = (node.line, node.unwrapped().leaves());
        let quote = node.text().map_or(key.to_owned(), |text| format!("{key}: {text}"));
        let mut add = |claim| rules.add(line, &quote, claim);
        let named = || names::in_key(&names::words(key));
        match (role, leaves) {
            (Role::Rule | Role::Cages | Role::Regions, _) if node.flag() == Some(true) => {
                match names::in_statement(key.trim_start_matches("is").trim_start_matches("has")) {
                    meanings if meanings.is_empty() => add(LIKE_A_RULE),
                    meanings => meanings.into_iter().map(Claim::Name).for_each(add),
                }
            }
            (Role::Rule, _) if named() != [Meaning::Cages] => add(LIKE_A_RULE),
            (Role::Rule | Role::Cages, _) => add(cages::of_node(node)
                .map_or(Claim::Unread("is in no known form for cages"), Claim::Cages)),
            (Role::Regions, _) => match (Map::of_node(node), node.text()) {
                (Some(map), _) => add(Claim::Map(map)),
                (None, Some(text)) if node.number().is_none() && !looks_like_clue(text) => {
                    return Self::of_field(key, Role::Kind, node);
                }
                (None, _) => add(Claim::Unread("is in no known form for regions")),
            },
            (Role::Kind, Some(texts)) => {
                for text in texts {
                    let quote = format!("{key}: {text}");
                    match looks_like_clue(text)
                        || text.contains(|it: char| it.is_ascii_digit())
                            && !text.contains(char::is_alphabetic)
                    {
                        true => rules.add(line, &quote, UNKNOWN),
                        false => rules.add_names(line, &quote, names::in_statement(text)),
                    }
                }
            }
            (Role::Title, texts) => {
                texts
                    .into_iter()
                    .flatten()
                    .for_each(|text| rules.extend(&Self::of_title(line, text).only_names()));
            }
            (Role::Size, Some(texts)) => {
                let sides =
                    texts.into_iter().flat_map(words).flat_map(|word| word.split(['x', '×']));
                sides.filter_map(|side| side.parse().ok()).map(Claim::Size).for_each(add);
            }
            (Role::BoxHeight, _) => add(node.number().map_or(UNKNOWN, Claim::BoxHeight)),
            (Role::BoxWidth, _) => add(node.number().map_or(UNKNOWN, Claim::BoxWidth)),
            (Role::Boxes, Some(texts)) => {
                box_sides(&texts.join(" "))
                    .map(|(a, b)| Claim::MaybeBoxes(a, b))
                    .into_iter()
                    .for_each(add);
            }
            (_, Some(texts)) => match mask(&texts) {
                Some(flags) => add(Claim::Mask(flags, is_key(key, GIVENS))),
                None if node.flag() == Some(true) && node.number().is_none() => add(UNKNOWN),
                None if texts.iter().all(|text| is_inert(text)) && texts.len() == 1 => {}
                None if role == Role::Puzzle && !looks_like_clue(&texts.join(" ")) => {
                    return Self::of_field(key, Role::Title, node);
                }
                None => add(UNKNOWN),
            },
            (_, None) => add(UNKNOWN),
        }
        rules
    }
}

/// Whether a value can state no rule, whatever its key: a number, a date, a link or a difficulty.
fn is_inert(text: &str) -> bool {
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let numbers: Vec<&str> = text.split([' ', ',', ';']).filter(is_number).collect();
    let is_short = matches!(numbers[..], [] | [_]) && text.len() <= MAX_INERT_BYTES;
    text.contains("://") || (is_short && names::says_nothing(text) && !looks_like_clue(text))
}

/// A flag for each cell of a square.
fn mask(texts: &[&str]) -> Option<Vec<bool>> {
    let flags = |word: &str| match word {
        "true" | "True" | "false" | "False" => vec![Some(word.len() == "true".len())],
        _ => word.chars().map(|digit| digit.to_digit(2).map(|bit| bit == 1)).collect(),
    };
    let all: Vec<bool> =
        texts.iter().flat_map(|text| words(text)).flat_map(flags).collect::<Option<_>>()?;
    (all.len() >= 16 && all.len().isqrt().pow(2) == all.len()).then_some(all)
}
