//! Holds what is said about a puzzle to its grid: each statement is used or refused.

use super::maps::Map;
use super::{Claim, Meaning, Rules, Statement, cages};
use crate::formats::import::{Foreign, samurai};
use crate::formats::item::{Batch, Grid, Item, Notation, Shape, Variant};
use crate::formats::{Flaw, MAX_SIDE, model_text};

const TO_STATE_IT: &str = "state it in a model file, or go on without it with --skip-unknown";

/// A puzzle as a reader finds it.
#[derive(Debug)]
pub(in crate::formats) struct Found {
    pub line: usize,
    pub content: Content,
    pub rules: Rules,
}

#[derive(Debug)]
pub(in crate::formats) enum Content {
    Grid(Grid),
    /// The codes of the 21x21 square that holds it.
    Samurai(Vec<u8>),
    /// It may expand a great deal, so it is imported only in its turn.
    Foreign(Foreign),
    Malformed(String),
}

impl Found {
    pub fn new(line: usize, content: Content) -> Self {
        Self { line, content, rules: Rules::default() }
    }

    pub fn malformed((line, cause): Flaw) -> Self {
        Self::new(line, Content::Malformed(cause))
    }

    pub fn is_malformed(&self) -> bool {
        matches!(self.content, Content::Malformed(_))
    }

    /// A killer needs no grid, if its cages have a square number of cells.
    pub fn of_cages(rules: &Rules) -> Option<Self> {
        rules.0.iter().find_map(|statement| {
            let (Claim::Cages(cages), line) = (&statement.claim, statement.line) else {
                return None;
            };
            let cells: usize = cages.iter().map(|cage| cage.cells.len()).sum();
            let side = Some(cells.isqrt())
                .filter(|&side| side * side == cells && (4..=MAX_SIDE).contains(&side))?;
            let batch =
                Batch { shape: Shape { side, ..Shape::default() }, codes: vec![0; cells], line };
            Some(Self { line, content: Content::Grid(Grid::Givens(batch)), rules: rules.clone() })
        })
    }

    /// For clues that no grid has taken.
    pub fn without_grid(rules: &Rules) -> Option<Self> {
        rules.0.iter().find_map(|statement| {
            let Statement { line, quote, claim, .. } = &**statement;
            let what = match claim {
                Claim::Size(_) | Claim::MaybeBoxes(..) | Claim::Name(Meaning::Classic) => {
                    return None;
                }
                Claim::Unread(cause) => cause,
                _ => "states a rule",
            };
            let cause = format!(
                "`{quote}` {what}, and no grid goes with it; add one, or write a model file"
            );
            Some(Self::malformed((*line, cause)))
        })
    }

    /// What the options say to pass over is handed to `warn`.
    pub fn into_item(self, notation: &Notation, mut warn: impl FnMut(Flaw)) -> Item {
        let Self { line, mut content, rules } = self;
        if let Content::Malformed(cause) = content {
            return Item::Malformed(line, cause);
        }
        let mut usage = Usage { rules: &rules, notation, boxes: None, calls: String::new() };
        let mut has_prose = false;
        for Statement { line, quote, claim, is_title } in
            rules.0.iter().map(|statement| &**statement)
        {
            let used = match (&mut content, claim) {
                (Content::Grid(_), Claim::Name(meaning)) if notation.has_model => {
                    let is_moot = matches!(meaning, Meaning::Classic | Meaning::Latin);
                    if !is_moot {
                        warn((
                            *line,
                            format!("`{quote}` is passed over, as --model gives the rules"),
                        ));
                    }
                    Ok(())
                }
                (Content::Grid(grid), _) => usage.take(claim, grid),
                // A link states its own rules, which a name may describe but not add to.
                (Content::Foreign(_), Claim::Name(Meaning::Calls(_) | Meaning::Latin))
                    if !is_title =>
                {
                    Err("is no part of the puzzle beside it".to_owned())
                }
                (Content::Foreign(_), Claim::Name(meaning)) => {
                    has_prose |= !is_title && *meaning == Meaning::Unread;
                    Ok(())
                }
                (
                    _,
                    Claim::Name(Meaning::Samurai | Meaning::Classic)
                    | Claim::Size(_)
                    | Claim::MaybeBoxes(..),
                ) => Ok(()),
                (_, Claim::Unread(cause)) => Err((*cause).to_owned()),
                _ => Err("cannot be added to this kind of puzzle".to_owned()),
            };
            match used {
                Ok(()) => {}
                Err(cause) if notation.skips_unknown => {
                    warn((*line, format!("left out `{quote}`, which {cause}")));
                }
                Err(cause) => {
                    return Item::Malformed(*line, format!("`{quote}` {cause}; {TO_STATE_IT}"));
                }
            }
        }
        let Usage { boxes, calls, .. } = usage;
        let boxes = boxes
            .filter(|&(height, width)| (height, width) != model_text::usual_box(height * width));
        match content {
            Content::Grid(Grid::Givens(batch)) if boxes.is_none() && calls.is_empty() => {
                Item::Grids(batch)
            }
            Content::Grid(grid) => Item::Variant(Variant { grid, boxes, calls }),
            Content::Samurai(codes) => Item::Import(samurai::import(&codes)),
            Content::Foreign(foreign) => match foreign.read(line, notation.skips_unknown) {
                Ok(mut import) => {
                    import.unread.extend(has_prose.then_some("a field beside the puzzle"));
                    Item::Import(import)
                }
                Err((line, cause)) => Item::Malformed(line, cause),
            },
            Content::Malformed(cause) => Item::Malformed(line, cause),
        }
    }
}

/// What the statements about one grid have come to so far.
struct Usage<'a> {
    rules: &'a Rules,
    notation: &'a Notation,
    boxes: Option<(usize, usize)>,
    calls: String,
}

/// The error is the rest of a sentence about a statement.
type Used = Result<(), String>;

impl Usage<'_> {
    fn take(&mut self, claim: &Claim, grid: &mut Grid) -> Used {
        let side = grid.shape().side;
        let usual = model_text::usual_box(side);
        let fits =
            |is_fit: bool| require(is_fit, format_args!("does not fit a {side}x{side} grid"));
        match *claim {
            Claim::Name(meaning) => self.name(meaning, grid),
            Claim::Size(size) => fits([side, side * side, usual.0, usual.1].contains(&size)),
            Claim::BoxHeight(lines) | Claim::BoxWidth(lines) => {
                fits(side.is_multiple_of(lines))?;
                let is_height = matches!(claim, Claim::BoxHeight(_));
                let boxes = if is_height { (lines, side / lines) } else { (side / lines, lines) };
                fits(*self.boxes.get_or_insert(boxes) == boxes)
            }
            Claim::MaybeBoxes(a, b) => require(
                a * b != side || (a, b) == usual || self.notation.has_boxes,
                format_args!(
                    "may give the shape of the boxes, as --set box={a}x{b} or box={b}x{a} would"
                ),
            ),
            Claim::Cages(ref cages) => cages::calls(cages, side).map(|calls| self.calls += &calls),
            Claim::Map(ref map) => {
                fits(map.0.len() == side * side).and_then(|()| self.map(map, side))
            }
            Claim::Mask(ref flags, marks_givens) => require(
                use_mask(grid, flags, marks_givens),
                "marks some of the cells, and may state a rule",
            ),
            Claim::Unread(cause) => Err(cause.to_owned()),
        }
    }

    fn name(&mut self, meaning: Meaning, grid: &mut Grid) -> Used {
        let has = |test: fn(&Claim) -> bool| self.rules.0.iter().any(|it| test(&it.claim));
        match meaning {
            Meaning::Calls(calls) if !self.calls.contains(calls) => self.calls += calls,
            Meaning::Calls(_) | Meaning::Classic => {}
            Meaning::Latin => grid.shape_mut().is_latin = true,
            Meaning::Cages => require(
                self.rules.has_cages(),
                "calls for cages, but none were read with the grid",
            )?,
            Meaning::Regions => require(
                has(|claim| matches!(claim, Claim::Map(_))),
                "calls for a jigsaw's map, but none was read with the grid",
            )?,
            Meaning::Samurai => {
                Err("calls for five grids whose overlaps agree and show their order")?
            }
            Meaning::Unread => Err("speaks of a rule that is not read")?,
            Meaning::Unclear => Err(
                "may or may not give the rules of this grid, as a title of its own such as `Classic` or `Sudoku X` would",
            )?,
        }
        Ok(())
    }

    fn map(&mut self, map: &Map, side: usize) -> Used {
        let is_even = map.areas().iter().all(|&area| area == side);
        require(is_even, "is a map of cages, or of a jigsaw whose regions differ in size")?;
        require(!self.calls.contains("jigsaw"), "is a second map for one grid")?;
        let (height, width) = model_text::usual_box(side);
        if height == 1 || *map != Map::of_boxes(height, width) {
            let labels = map.0.iter().map(|region| region + 1);
            self.calls += &model_text::map("jigsaw", labels, side, side.ilog10() as usize + 1);
        }
        Ok(())
    }
}

fn require(holds: bool, cause: impl std::fmt::Display) -> Used {
    if holds { Ok(()) } else { Err(cause.to_string()) }
}

/// Returns whether the flags only tell the givens from the other cells. A player's entries go.
fn use_mask(grid: &mut Grid, flags: &[bool], marks_givens: bool) -> bool {
    let Grid::Givens(Batch { codes, .. }) = grid else { return false };
    let all = |test: fn(bool, bool) -> bool| {
        codes.len() == flags.len()
            && codes.iter().zip(flags).all(|(&code, &flag)| test(code != 0, flag))
    };
    if marks_givens && all(|is_filled, flag| is_filled || !flag) {
        codes.iter_mut().zip(flags).for_each(|(code, &flag)| *code *= u8::from(flag));
        return true;
    }
    all(|is_filled, flag| is_filled == flag) || all(|is_filled, flag| is_filled != flag)
}
