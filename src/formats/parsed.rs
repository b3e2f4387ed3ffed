//! A puzzle as it is found in the input, and how it becomes an [`Item`].

use super::import::{ImportSource, samurai};
use super::rules::{Claim, GridRules, Rules, Statement};
use super::vocabulary::Meaning;
use super::{Batch, Grid, Item, LineError, MAX_SIDE, MIN_SIDE, Notation, Shape, square_side};

/// A puzzle and what is said about it, before the one is held to the other.
#[derive(Debug)]
pub(super) struct Parsed {
    pub line: usize,
    pub content: Content,
    pub rules: Rules,
}

#[derive(Debug)]
pub(super) enum Content {
    Grid(Grid),
    /// The codes of the 21x21 square that holds it.
    Samurai(Vec<u8>),
    /// It may expand a great deal, so it is imported only in its turn.
    ImportSource(ImportSource),
    /// A model file or a graph, to which no rule is added.
    Ready(Item),
    Malformed(String),
}

impl Parsed {
    pub fn new(line: usize, content: Content) -> Self {
        Self { line, content, rules: Rules::default() }
    }

    pub fn givens(line: usize, shape: Shape, codes: Vec<u8>, rules: Rules) -> Self {
        Self { line, content: Content::Grid(Grid::Givens(Batch { shape, codes, line })), rules }
    }

    pub fn malformed((line, cause): LineError) -> Self {
        Self::new(line, Content::Malformed(cause))
    }

    pub fn is_malformed(&self) -> bool {
        matches!(self.content, Content::Malformed(_))
    }

    /// A killer needs no grid, if its cages have a square number of cells.
    pub fn of_cages(rules: &Rules) -> Option<Self> {
        rules.iter().find_map(|Statement { line, claim, .. }| {
            let Claim::Cages(cages) = claim else { return None };
            let cells = cages.iter().map(|cage| cage.cells.len()).sum();
            let side = square_side(cells).filter(|side| (MIN_SIDE..=MAX_SIDE).contains(side))?;
            let shape = Shape { side, ..Shape::default() };
            Some(Self::givens(*line, shape, vec![0; cells], rules.clone()))
        })
    }

    /// For clues that no grid has taken.
    pub fn without_grid(rules: &Rules) -> Option<Self> {
        let Statement { line, quote, claim, .. } =
            rules.iter().find(|it| !it.claim.is_neutral())?;
        let what = if let Claim::Unread(cause) = claim { cause } else { "states a rule" };
        let advice = "and no grid goes with it; add one, or write a model file";
        Some(Self::malformed((*line, format!("`{quote}` {what}, {advice}"))))
    }

    /// Each statement is used or refused. What the options say to pass over is handed to `warn`.
    pub fn into_item(
        self,
        notation: &Notation,
        mut warn: impl FnMut(LineError),
    ) -> Result<Item, LineError> {
        let Self { line, mut content, rules } = self;
        let (mut applied, mut has_prose) = (GridRules::new(&rules, notation), false);
        for Statement { line, quote, claim, is_title } in rules.iter() {
            let used = match (&mut content, claim) {
                (Content::Malformed(_), _) => break,
                (Content::Grid(_), Claim::Name(meaning)) if notation.has_model => {
                    if !matches!(meaning, Meaning::Classic | Meaning::Latin) {
                        let cause = "is passed over, as --model gives the rules";
                        warn((*line, format!("`{quote}` {cause}")));
                    }
                    continue;
                }
                (Content::Grid(grid), _) => applied.apply(claim, grid),
                // A link states its own rules, which a name may describe but not add to.
                (Content::ImportSource(_), Claim::Name(Meaning::Calls(_) | Meaning::Latin))
                    if !is_title =>
                {
                    Err("is no part of the puzzle beside it".to_owned())
                }
                (Content::ImportSource(_), Claim::Name(meaning)) => {
                    has_prose |= !is_title && *meaning == Meaning::Unread;
                    continue;
                }
                (_, Claim::Name(Meaning::Samurai)) => continue,
                _ if claim.is_neutral() => continue,
                (_, Claim::Unread(cause)) => Err((*cause).to_owned()),
                _ => Err("cannot be added to this kind of puzzle".to_owned()),
            };
            let Err(cause) = used else { continue };
            if !notation.skips_unknown {
                let advice = "state it in a model file, or go on without it with --skip-unknown";
                return Err((*line, format!("`{quote}` {cause}; {advice}")));
            }
            warn((*line, format!("left out `{quote}`, which {cause}")));
        }
        match content {
            Content::Grid(grid) => Ok(applied.into_item(grid)),
            Content::Samurai(codes) => Ok(Item::Import(samurai::import(&codes))),
            Content::ImportSource(source) => {
                let mut import = source.import(line, notation.skips_unknown)?;
                import.unread.extend(has_prose.then_some("a field beside the puzzle"));
                Ok(Item::Import(import))
            }
            Content::Ready(item) => Ok(item),
            Content::Malformed(cause) => Err((line, cause)),
        }
    }
}
