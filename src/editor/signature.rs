//! How a rule is drawn, as the names of its parameters tell.

use serde::Serialize;

use super::document::{Cell, name};
use crate::error::{Error, Result};
use crate::formats::model_text::listed;
use crate::language::outline::{Definition, Parameter};
use crate::network::Grid;
use crate::tasks::setting::Role;

/// Tried in turn for a number or a list, after any that the rule's comment quotes.
const USUAL_VALUES: [&str; 4] = ["5", "1", "[1]", "[[1, 2]]"];

/// What a stroke is, for one tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Gesture {
    /// There is none: the rule is on or off.
    Switch,
    /// Cells in order. It may come back to one.
    Line,
    /// Cells, each once.
    Area,
    /// One cell.
    Cell,
    /// The two cells beside a side.
    Side,
    /// The top left cell of the four around a corner.
    Corner,
    /// A place beside the grid, and the first cell of its row or column.
    Outside,
    /// A place beside the grid, and the first cell of a diagonal.
    Diagonal,
}

/// What fills a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    /// Part of the last stroke.
    Placed(Role),
    /// So many whole strokes, each as a list.
    Lists(usize),
    /// A map of regions.
    Map,
    /// What the setter types.
    Field,
    Optional,
}

pub(super) struct Signature<'a> {
    pub rule: &'a Definition,
    pub slots: Vec<Slot>,
}

impl<'a> Signature<'a> {
    pub fn new(rule: &'a Definition) -> Self {
        let has = |name| rule.parameters.iter().any(|it| it.name == name);
        // In `rule same(x, y)`, nothing else could say where it is.
        let is_placed = |it: &Parameter| {
            !matches!(Role::of(&it.name, it.takes_rest), Role::Number | Role::Cell)
        };
        let may_be_cell = |name: &str| {
            let stem = name.trim_end_matches(|it: char| it.is_ascii_digit());
            let is_letter = stem.len() == 1 && !["k", "m", "n"].contains(&stem);
            (is_letter || stem == "cell") && !has("cells") && !rule.parameters.iter().any(is_placed)
        };
        let slot = |Parameter { name, takes_rest, default }: &Parameter| match (
            &**name,
            Role::of(name, *takes_rest),
        ) {
            _ if default.is_some() => Slot::Optional,
            ("groups", Role::Path) => Slot::Lists(2),
            ("cells" | "copy" | "pill" | "solved" | "cleared", Role::Number) => Slot::Lists(1),
            ("value" | "index", _) if has("value") && has("index") => Slot::Placed(Role::Cell),
            (name, Role::Number) if may_be_cell(name) => Slot::Placed(Role::Cell),
            ("map", Role::Number) => Slot::Map,
            (_, Role::Number | Role::Digits(_)) => Slot::Field,
            (_, role) => Slot::Placed(role),
        };
        Self { rule, slots: rule.parameters.iter().map(slot).collect() }
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.slots.contains(&slot)
    }

    fn count(&self, role: Role) -> usize {
        self.slots.iter().filter(|&&slot| slot == Slot::Placed(role)).count()
    }

    /// For each stroke, the parameter that it is for.
    pub fn parts(&self) -> Vec<&str> {
        let named = self.slots.iter().zip(self.rule.parameters.iter().map(|it| &*it.name));
        let lists = named.clone().flat_map(|(slot, name)| {
            std::iter::repeat_n(name, if let Slot::Lists(count) = slot { *count } else { 0 })
        });
        lists
            .chain(named.filter(|it| matches!(it.0, Slot::Placed(_))).map(|it| it.1).next_back())
            .collect()
    }

    fn is_placed(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Placed(_)))
    }

    /// Only what the rule draws tells a line from an area.
    pub fn gesture(&self) -> Gesture {
        let has = |role| self.count(role) > 0;
        match self.count(Role::Cell) {
            _ if self.parts().is_empty() => Gesture::Switch,
            _ if has(Role::Line) => Gesture::Outside,
            _ if has(Role::Step) => Gesture::Diagonal,
            _ if has(Role::Corner) => Gesture::Corner,
            _ if has(Role::Path) || self.parts().len() > 1 => Gesture::Line,
            1 => Gesture::Cell,
            2 => Gesture::Side,
            _ => Gesture::Line,
        }
    }

    /// What a field may start as, the likeliest first.
    pub fn first_values(&self) -> impl Iterator<Item = &str> {
        let quoted = self.rule.doc.split('`').skip(1).step_by(2);
        let examples = quoted.filter(|it| *it == "none" || it.starts_with(['[', '"']));
        let usual = if self.has(Slot::Field) { &USUAL_VALUES[..] } else { &[""] };
        examples.filter(|_| self.has(Slot::Field)).chain(usual.iter().copied())
    }

    /// A call on these strokes, with one `value` for every field.
    pub fn call(&self, strokes: &[Vec<Cell>], value: &str, grid: Option<&Grid>) -> Result<String> {
        let rule = &self.rule.name;
        let misfit = || Error::usage(format!("`{rule}` is not drawn on those cells"));
        if strokes.len() != self.parts().len() {
            return Err(misfit());
        }
        let last = strokes.last().filter(|_| self.is_placed()).map_or(&[][..], Vec::as_slice);
        let mut lists = strokes.iter();
        let step = last
            .first_chunk()
            .map(|[from, to]: &[Cell; 2]| [0, 1].map(|at| to[at].wrapping_sub(from[at])));
        let is_outside = matches!(self.gesture(), Gesture::Outside | Gesture::Diagonal);
        let mut cells = last.iter().skip(usize::from(is_outside)).copied();
        let (mut arguments, mut is_named) = (Vec::new(), false);
        for (slot, parameter) in self.slots.iter().zip(&self.rule.parameters) {
            let argument = match slot {
                Slot::Optional => None,
                Slot::Field | Slot::Map => Some(value.to_owned()),
                Slot::Lists(count) => {
                    let list = |cells: &Vec<Cell>| {
                        format!("[{}]", listed(cells.iter().map(|&it| name(it))))
                    };
                    Some(listed(lists.by_ref().take(*count).map(list)))
                }
                Slot::Placed(Role::Path) => Some(listed(cells.by_ref().map(name))),
                Slot::Placed(Role::Step) => Some(format!("{:?}", step.ok_or_else(misfit)?)),
                Slot::Placed(Role::Line) => {
                    let (first, step) = cells.next().zip(step).ok_or_else(misfit)?;
                    Some(line(first, step, grid.ok_or_else(misfit)?).ok_or_else(misfit)?)
                }
                Slot::Placed(_) => Some(name(cells.next().ok_or_else(misfit)?)),
            };
            let label = if is_named { format!("{} = ", parameter.name) } else { String::new() };
            is_named |= parameter.takes_rest || argument.is_none();
            arguments.extend(argument.filter(|it| !it.is_empty()).map(|it| label + &it));
        }
        cells.next().map_or_else(|| Ok(format!("{rule}({})", listed(arguments))), |_| Err(misfit()))
    }
}

/// The row or the column that a step enters at its `first` cell.
fn line(first @ [row, column]: Cell, step: [i32; 2], grid: &Grid) -> Option<String> {
    Some(match step {
        [1 | -1, 0] | [0, 1 | -1] if grid.indexes().count() < grid.cells.len() => {
            format!("ray({}, {step:?})", name(first))
        }
        [0, 1] => format!("rows[{row}]"),
        [0, -1] => format!("reverse(rows[{row}])"),
        [1, 0] => format!("columns[{column}]"),
        [-1, 0] => format!("reverse(columns[{column}])"),
        _ => return None,
    })
}
