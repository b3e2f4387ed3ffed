//! The grammar of a constraint string, and where each type may stand.

use super::Result;
use crate::named::closest;

/// It leaves the language's own limit room for the clues inside.
const MAX_NESTING: usize = 48;
/// Of an item that is quoted in a message.
const MAX_QUOTED: usize = 60;

/// `.Name~argument~argument`, and what lies between it and its `.End`.
pub(super) struct IssItem<'a> {
    text: &'a str,
    pub name: &'a str,
    pub category: Category,
    pub args: Vec<&'a str>,
    pub children: Vec<IssItem<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Category {
    /// It holds other items.
    Composite,
    /// It may stand anywhere.
    Clue,
    /// A clue that cannot stand inside a composite.
    LoneClue,
    /// A clue about a whole line of the grid.
    Outside,
    /// It shapes or rules the whole puzzle, and cannot stand inside a composite.
    Layout,
}

fn category(name: &str) -> Option<Category> {
    TYPES.iter().find(|(_, names)| names.contains(&name)).map(|entry| entry.0)
}

pub(super) fn is_known(name: &str) -> bool {
    category(name).is_some()
}

#[rustfmt::skip]
const TYPES: [(Category, &[&str]); 5] = [
    (Category::Clue, &[
        "Given", "Cage", "Sum", "Arrow", "Thermo", "Whisper", "WhiteDot", "BlackDot", "X", "V",
        "GreaterThan", "Renban", "Modular", "Entropic", "Palindrome", "Between", "Lockout", "Pair",
        "PairX", "AllDifferent", "DoubleArrow", "PillArrow", "Zipper", "EqualSum", "RegionSumLine",
        "SumLine", "Lunchbox", "RellikCage", "EqualityCage", "Quad", "ContainAtLeast",
        "ContainExact", "LookAndSay", "CountingCircles", "CountDistinct", "SameValues", "Indexing",
        "ValueIndexing", "Regex", "NFA",
    ]),
    (Category::Composite, &["And", "Or", "Replicate"]),
    (Category::Outside, &[
        "LittleKiller", "Sandwich", "XSum", "Skyscraper", "HiddenSkyscraper", "NumberedRoom",
        "FullRank",
    ]),
    (Category::LoneClue, &["Binary", "BinaryX", "ConnectedValues", "ChaosArrow", "ChaosCount"]),
    (Category::Layout, &[
        "Shape", "Var", "NoBoxes", "RegionSize", "Jigsaw", "RegionSameValues", "Diagonal",
        "Windoku", "DisjointSets", "AntiKnight", "AntiKing", "AntiConsecutive", "AntiTaxicab",
        "GlobalEntropy", "GlobalMod", "DutchFlatmates", "StrictKropki", "StrictXV", "Doppelganger",
        "FullRankTies", "ChaosConstruction", "SearchPriority",
    ]),
];

/// Beside the outside clues, the types that lean on the rules of Sudoku.
#[rustfmt::skip]
const NOT_ON_RAW_GRIDS: [&str; 13] = [
    "NoBoxes", "RegionSize", "Jigsaw", "RegionSameValues", "Diagonal", "Windoku", "DisjointSets",
    "AntiKnight", "AntiKing", "Doppelganger", "Indexing", "FullRankTies", "ChaosConstruction",
];

impl<'a> IssItem<'a> {
    /// An argument that is left out is empty.
    pub fn arg(&self, index: usize) -> &'a str {
        self.args.get(index).copied().unwrap_or("")
    }

    /// The arguments from `first` on.
    pub fn rest(&self, first: usize) -> &[&'a str] {
        self.args.get(first..).unwrap_or(&[])
    }

    pub fn takes_at_most(&self, count: usize) -> Result<()> {
        match self.rest(count).iter().find(|arg| !arg.is_empty()) {
            Some(extra) => Err(format!("`{extra}` is one argument too many")),
            None => Ok(()),
        }
    }

    pub fn needs_sudoku(&self) -> bool {
        self.category == Category::Outside || NOT_ON_RAW_GRIDS.contains(&self.name)
    }

    /// Whether it is of a type that gathers several clues, and has none.
    pub fn is_blank(&self) -> bool {
        let clues = match self.name {
            "Given" => self.rest(0),
            "Pair" | "PairX" | "Regex" | "NFA" => self.rest(1),
            _ if self.category == Category::Outside => self.rest(1),
            _ => return false,
        };
        clues.iter().all(|arg| arg.is_empty() || arg.starts_with('_'))
    }

    /// A message about this item.
    pub fn about(&self, message: impl std::fmt::Display) -> String {
        let quoted: String = self.text.chars().take(MAX_QUOTED).collect();
        let cut = if quoted.len() < self.text.len() { "..." } else { "" };
        format!("`.{}{cut}`: {message}", quoted.escape_debug())
    }
}

pub(super) fn parse<'a>(
    constraints: &'a str,
    skips_unknown: bool,
    warnings: &mut Vec<String>,
) -> Result<Vec<IssItem<'a>>> {
    let (mut top, mut open) = (Vec::new(), Vec::<IssItem>::new());
    for text in constraints.split('.').filter(|text| !text.is_empty()) {
        let mut args = text.split('~');
        let name = args.next().filter(|name| !name.is_empty()).unwrap_or("Given");
        let item = |category| IssItem {
            text,
            name,
            category,
            args: args.clone().collect(),
            children: Vec::new(),
        };
        if matches!(name, "And" | "Or" | "End") {
            let bracket = item(Category::Composite);
            bracket.takes_at_most(0).map_err(|error| bracket.about(error))?;
        }
        let finished = match category(name) {
            None if name == "End" => open.pop().ok_or("an `.End` has nothing to close")?,
            None if skips_unknown => {
                warnings.push(item(Category::Clue).about("left out, since its type is not known"));
                // It may hold, so it is an `And` of nothing. To drop a branch would lose solutions.
                IssItem { name: "And", args: Vec::new(), ..item(Category::Composite) }
            }
            None => return Err(unknown(name)),
            Some(Category::Composite) if open.len() == MAX_NESTING => {
                return Err(format!("past the limit of {MAX_NESTING} nested constraints"));
            }
            Some(Category::Composite) => {
                open.push(item(Category::Composite));
                continue;
            }
            Some(category) => item(category),
        };
        match open.last_mut() {
            None => top.push(finished),
            Some(parent) if matches!(finished.category, Category::LoneClue | Category::Layout) => {
                return Err(finished.about(format!("it cannot stand inside `{}`", parent.name)));
            }
            Some(parent) => parent.children.push(finished),
        }
    }
    open.last().map_or(Ok(top), |unclosed| Err(unclosed.about("it has no `.End`")))
}

fn unknown(name: &str) -> String {
    let name: String = name.chars().take(MAX_QUOTED).collect();
    let known = TYPES.iter().flat_map(|entry| entry.1).copied();
    let hint = closest(&name, known).map(|meant| format!(" (did you mean `{meant}`?)"));
    format!(
        "unknown ISS constraint `{}`{}; `--skip-unknown` goes on without it",
        name.escape_debug(),
        hint.unwrap_or_default()
    )
}
