//! What the name of a field, a column or an attribute says of its value.

use super::names::{self, is_among};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Puzzle,
    /// A solution, or a player's progress. It is the puzzle only if there is no other.
    Answer,
    /// It says which rules hold.
    Kind,
    /// Free text, which may name a variant.
    Title,
    Size,
    Boxes,
    BoxHeight,
    BoxWidth,
    Cages,
    Regions,
    /// The key itself names a variant, or something that only variants have.
    Rule,
    Harmless,
    Unknown,
}

const PUZZLES: &str = "puzzle sudoku grid board quiz quizzes question problem given clue input data \
    game row cell matrix mission initial start original unsolved task folder";
const ANSWERS: &str = "solution solved answer output goal current state progress entries saved \
    history step stack move";
/// Before a word for an answer, as in `two_solutions`, they describe a puzzle.
const QUANTITIES: &str = "no zero one single two multi multiple many several";
const KINDS: &str = "type kind variant variation mode rule ruleset constraint restriction twist";
const TITLES: &str = "title name description desc summary subtitle comment note remark memo info \
    tag label category caption heading instruction text format collection";
const SIZES: &str = "size side width height dimension";
const BOXES: &str = "box boxes block subgrid sector region";
const REGIONS: &str = "region jigsaw layout boxes block area zone shape piece";
const HARMLESS: &str = "id uid uuid guid slug key hash checksum seed author setter creator by user \
    player owner editor publisher newspaper source origin url link href site email country book \
    page volume issue edition copyright license licence credit attribution reference date day week \
    month year time timestamp created updated modified published played at elapsed duration \
    difficulty level rating grade score rank vote like view unique minimal valid solvable verified \
    active public featured premium archived complete completed finished status success ok error \
    message response favorite favourite version schema encoding language lang locale split tool \
    generator solver engine algorithm method technique strategy strategies wing hint stat \
    statistic mistake guess guesses image thumbnail theme font file filename path catalogue";

impl Role {
    pub fn of(key: &str) -> Self {
        let mut words = names::words(key);
        // As in `puzzle2`.
        words.iter_mut().for_each(|it| it.truncate(it.trim_end_matches(char::is_numeric).len()));
        words.retain(|word| !word.is_empty());
        let has = |list| words.iter().any(|word| is_among(word, list));
        let ends = |list| words.last().is_some_and(|word| is_among(word, list));
        let is_only = |lists: &[&str]| {
            let is_listed = |word: &String| lists.iter().any(|list| is_among(word, list));
            words.iter().any(|word| is_among(word, lists[0])) && words.iter().all(is_listed)
        };
        let is_variant = names::in_key(&words).iter().any(|&it| it != names::Meaning::Classic);
        match () {
            () if has("symmetry symmetric count num") => Self::Harmless,
            () if is_only(&["cage", "killer sum list"]) => Self::Cages,
            () if has(BOXES) && has("height row") => Self::BoxHeight,
            () if has(BOXES) && has("width col column") => Self::BoxWidth,
            () if is_only(&["box", "shape"]) || (has(BOXES) && has(SIZES)) => Self::Boxes,
            () if is_only(&[REGIONS, "map grid id irregular"]) => Self::Regions,
            () if is_variant || words.iter().any(|word| names::is_feature(word)) => Self::Rule,
            () if (ends(KINDS) && !has(HARMLESS)) || is_only(&[KINDS, "id name code"]) => {
                Self::Kind
            }
            () if is_only(&[SIZES, PUZZLES]) => Self::Size,
            () if has(ANSWERS) => [Self::Answer, Self::Puzzle][usize::from(has(QUANTITIES))],
            () if has(HARMLESS) => Self::Harmless,
            () if ends(TITLES) => Self::Title,
            () if is_only(&[PUZZLES, "string str line value list new"]) => Self::Puzzle,
            () => Self::Unknown,
        }
    }
}

/// Whether a key is one of a list, in any of the ways to join its words.
pub fn is_key(key: &str, list: &str) -> bool {
    is_among(&names::words(key).concat(), list)
}
