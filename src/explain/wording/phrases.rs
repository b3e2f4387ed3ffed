//! The pieces that sentences are made of.

use super::position::Position;
use crate::engine::Var;
use crate::explain::steps::{Mark, Premise, PremiseKind, Step};
use crate::presolve::Compiled;

/// A run of more values than this is written as a range.
const MAX_LISTED_RUN: usize = 4;

/// How a value of a variable is written.
pub type Spell<'a> = &'a dyn Fn(Var, i64) -> String;

pub struct Writer<'a> {
    pub compiled: &'a Compiled,
    pub spell: Spell<'a>,
    /// By variable: its marks before the step.
    pub before: &'a [Vec<i64>],
    pub step: &'a Step,
}

/// "a, b and c"
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// As [`list`], for items that may have commas and conjunctions of their own.
pub fn clauses(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    if let [_, .., last] = &mut items[..] {
        last.insert_str(0, "and ");
    }
    items.join(if items.iter().any(|item| item.contains(',')) { "; " } else { ", " })
}

impl Writer<'_> {
    pub fn cell(&self, var: Var) -> String {
        self.compiled.network.called(var)
    }

    /// If a variable has two values with names, to deny one is to state this, the other.
    pub fn opposite(&self, (var, value): Mark) -> Option<Mark> {
        self.compiled
            .network
            .grid()
            .filter(|grid| grid.names_for(var).len() == 2)
            .map(|_| (var, 1 - value))
    }

    pub fn cells(&self, cells: impl IntoIterator<Item = Var>, conjunction: &str) -> String {
        list(cells.into_iter().map(|var| self.cell(var)), conjunction)
    }

    pub fn value(&self, mark: Mark) -> String {
        (self.spell)(mark.0, mark.1)
    }

    /// The values that any of the marks has.
    pub fn values(&self, marks: &[Mark], conjunction: &str) -> String {
        let mut marks = marks.to_vec();
        marks.sort_by_key(|mark| mark.1);
        marks.dedup_by_key(|mark| mark.1);
        let words = marks.chunk_by(|a, b| a.1 + 1 == b.1).flat_map(|run| match *run {
            [first, .., last] if run.len() > MAX_LISTED_RUN => {
                vec![format!("{} to {}", self.value(first), self.value(last))]
            }
            _ => run.iter().map(|&mark| self.value(mark)).collect(),
        });
        list(words, conjunction)
    }

    /// "r1c1 or r1c2 is 5", for marks of one value.
    pub fn holds(&self, marks: &[Mark]) -> String {
        format!("{} is {}", self.cells(marks.iter().map(|mark| mark.0), "or"), self.value(marks[0]))
    }

    /// "r1c1 and r1c2 cannot be 5, and r1c3 cannot be 5 or 6"
    pub fn denied(&self, marks: &[Mark]) -> String {
        self.narrowing(marks, &Position::default(), false)
    }

    /// Such as "low", if that is just what tells the marks that a cell has `left` from the rest.
    pub fn class(&self, before: &[Mark], left: &[Mark]) -> Option<&'static str> {
        let (low, high) = self.compiled.network.bounds(left.first()?.0);
        let classes: [(&str, &dyn Fn(i64) -> bool); 4] = [
            ("low", &|value| value - low < high - value),
            ("high", &|value| value - low > high - value),
            ("odd", &|value| value % 2 != 0),
            ("even", &|value| value % 2 == 0),
        ];
        let fits = |is_in: &dyn Fn(i64) -> bool| before.iter().filter(|it| is_in(it.1)).eq(left);
        classes.iter().find(|class| fits(class.1)).map(|class| class.0)
    }

    /// What some cells lose, or what they are left with if that is known and takes fewer words.
    pub fn narrowing(&self, lost: &[Mark], position: &Position, has_classes: bool) -> String {
        let mut by_values: Vec<((bool, String), Vec<Var>)> = Vec::new();
        for of_cell in lost.chunk_by(|a, b| a.0 == b.0) {
            let before = position.marks(of_cell[0].0);
            let left = Vec::from_iter(before.iter().copied().filter(|it| !of_cell.contains(it)));
            let class = self
                .class(before, &left)
                .filter(|_| has_classes && of_cell.len().min(left.len()) > 1);
            let values = match (self.opposite(of_cell[0]).filter(|_| of_cell.len() == 1), class) {
                (Some(other), _) => (true, self.value(other)),
                (_, Some(class)) => (true, class.to_owned()),
                _ if (1..=of_cell.len()).contains(&left.len()) => (true, self.values(&left, "or")),
                _ => (false, self.values(of_cell, "or")),
            };
            match by_values.iter_mut().find(|known| known.0 == values) {
                Some(known) => known.1.push(of_cell[0].0),
                None => by_values.push((values, vec![of_cell[0].0])),
            }
        }
        let clause = |((holds, values), cells): ((bool, String), Vec<Var>)| {
            let verb = if !holds {
                "cannot be"
            } else if cells.len() == 1 {
                "is"
            } else {
                "are"
            };
            let values = values
                .strip_prefix("a ")
                .filter(|_| verb == "are")
                .map_or(values.clone(), |noun| format!("{noun}s"));
            format!("{} {verb} {values}", self.cells(cells, "and"))
        };
        clauses(by_values.into_iter().map(clause))
    }

    pub fn conclusion(&self) -> String {
        match &self.step.placed[..] {
            placed @ &[first, ..]
                if self.opposite(first).is_none() || self.step.removed.is_empty() =>
            {
                self.holds(placed)
            }
            _ => self.denied(&self.step.removed),
        }
    }

    /// What a cell or a house has left.
    pub fn options(&self, premise: &Premise) -> String {
        let Premise { name, cells, marks, .. } = premise;
        match (&premise.kind, marks.is_empty()) {
            (&PremiseKind::House(value), true) => {
                format!("{name} has no place for {}", self.value((cells[0], value)))
            }
            (PremiseKind::House(_), false) => {
                let places = self.cells(marks.iter().map(|mark| mark.0), "or");
                format!("{name} has its {} in {places}", self.value(marks[0]))
            }
            (_, true) => format!("{name} has no value left"),
            (_, false) => self.left_with(marks),
        }
    }

    /// "r1c1 is 3 or 4", or "r1c1 is not 5" if that takes far fewer words. There must be a mark.
    pub fn left_with(&self, marks: &[Mark]) -> String {
        let (cell, declared) = (marks[0].0, self.compiled.network.values(marks[0].0));
        match declared.len() - marks.len() as u64 {
            lost @ 1.. if 2 * lost < marks.len() as u64 => {
                let lost =
                    declared.iter().map(|value| (cell, value)).filter(|it| !marks.contains(it));
                format!("{} is not {}", self.cell(cell), self.values(&Vec::from_iter(lost), "or"))
            }
            _ => format!("{} is {}", self.cell(cell), self.values(marks, "or")),
        }
    }

    pub fn premises(&self, is_wanted: fn(&PremiseKind) -> bool) -> Vec<&Premise> {
        self.step.premises.iter().filter(|premise| is_wanted(&premise.kind)).collect()
    }

    /// The cells and the houses.
    pub fn bases(&self) -> Vec<&Premise> {
        self.premises(|kind| matches!(kind, PremiseKind::Cell | PremiseKind::House(_)))
    }

    pub fn covers(&self) -> Vec<&Premise> {
        self.premises(|kind| matches!(kind, PremiseKind::Cover))
    }

    pub fn all_options(&self, premises: &[&Premise]) -> String {
        clauses(premises.iter().map(|premise| self.options(premise)))
    }
}

pub fn names(premises: &[&Premise]) -> String {
    list(premises.iter().map(|premise| premise.name.to_string()), "and")
}

pub fn marks(premises: &[&Premise]) -> Vec<Mark> {
    premises.iter().flat_map(|premise| &premise.marks).copied().collect()
}
