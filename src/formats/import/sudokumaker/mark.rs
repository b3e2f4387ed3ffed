//! A dot, an X or a V.

use super::part::Part;
use crate::formats::import::statements::named;
use crate::formats::model_text::CellName;

pub(super) const DIFFERENCES: u64 = 200;
pub(super) const RATIOS: u64 = 201;
pub(super) const SUMS: u64 = 202;

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub kind: u64,
    pub edge: [CellName; 2],
    pub value: i64,
    /// A dot lets its edge off the negative constraints of the other colour.
    pub overrides: bool,
}

impl Mark {
    pub fn all_of(constraint: Part) -> Result<Vec<Self>, String> {
        let (kind, usual, option) = match constraint.json["type"].as_u64() {
            Some(DIFFERENCES) => (DIFFERENCES, 1, "overrideNegativeRatios"),
            Some(RATIOS) => (RATIOS, 2, "overrideNegativeDifferences"),
            Some(SUMS) => (SUMS, 0, ""),
            _ => return Ok(Vec::new()),
        };
        let overrides = constraint.flag(option, true);
        constraint.each("clues", |clue| {
            let value = clue.number("value")?.unwrap_or(usual);
            Ok(Self { kind, edge: clue.field("edge").edge()?, value, overrides })
        })
    }

    /// Its rule, with the option that it needs, if the library has one for its value.
    pub fn rule(self) -> Option<(&'static str, String)> {
        let unless = |usual: i64| Some(self.value).filter(|&value| value != usual);
        match (self.kind, self.value) {
            (DIFFERENCES, 1..) => Some(("white_dot", named("difference", unless(1)))),
            (RATIOS, 2..) => Some(("black_dot", named("ratio", unless(2)))),
            (SUMS, 10) => Some(("x_mark", String::new())),
            (SUMS, 5) => Some(("v_mark", String::new())),
            _ => None,
        }
    }
}
