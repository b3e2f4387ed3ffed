//! The pieces that sentences are made of.

use super::position::Position;
use crate::engine::Var;
use crate::explain::quoting::list;
use crate::explain::steps::{Mark, Premise, PremiseKind, Step};
use crate::presolve::Compiled;

/// A run of more values than this is written as a range.
const MAX_LISTED_RUN: usize = 4;

/// For one cell, and for several.
type Verb = [&'static str; 2];
const IS: Verb = ["is", "are"];
const IS_NOT: Verb = ["is not", "are not"];
const CANNOT_BE: Verb = ["cannot be"; 2];

/// How a value of a variable is written.
pub type Spell<'a> = &'a dyn Fn(Var, i64) -> String;

pub struct Writer<'a> {
    pub compiled: &'a Compiled,
    pub spell: Spell<'a>,
    /// By variable: its marks before the step.
    pub before: &'a [Vec<i64>],
    pub step: &'a Step,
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

    pub fn position(&self) -> Position {
        Position::at_start_of(self.step, self.before)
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
        self.together(lost.chunk_by(|a, b| a.0 == b.0).map(|of_cell| {
            let (cell, before) = (of_cell[0].0, position.marks(of_cell[0].0));
            let left = Vec::from_iter(before.iter().copied().filter(|it| !of_cell.contains(it)));
            let class = self
                .class(before, &left)
                .filter(|_| has_classes && of_cell.len().min(left.len()) > 1);
            match (self.opposite(of_cell[0]).filter(|_| of_cell.len() == 1), class) {
                (Some(other), _) => (cell, IS, self.value(other)),
                (_, Some(class)) => (cell, IS, class.to_owned()),
                _ if (1..=of_cell.len()).contains(&left.len()) => {
                    (cell, IS, self.values(&left, "or"))
                }
                _ => (cell, CANNOT_BE, self.values(of_cell, "or")),
            }
        }))
    }

    /// Cells of which the same is said share a clause.
    fn together(&self, said: impl Iterator<Item = (Var, Verb, String)>) -> String {
        let mut groups: Vec<(Vec<Var>, Verb, String)> = Vec::new();
        for (cell, verb, values) in said {
            match groups.iter_mut().find(|known| known.1 == verb && known.2 == values) {
                Some(known) => known.0.push(cell),
                None => groups.push((vec![cell], verb, values)),
            }
        }
        clauses(groups.into_iter().map(|(cells, verb, values)| {
            let is_plural = cells.len() > 1;
            let noun = values.strip_prefix("a ").filter(|_| is_plural && verb == IS);
            let values = noun.map_or(values.clone(), |noun| format!("{noun}s"));
            format!("{} {} {values}", self.cells(cells, "and"), verb[usize::from(is_plural)])
        }))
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
            (_, false) => self.left_with([&marks[..]]),
        }
    }

    /// "r1c1 is 3 or 4", or "r1c1 is not 5" if that takes far fewer words, from the marks of each
    /// of some cells. Each must have one.
    pub fn left_with<'m>(&self, cells: impl IntoIterator<Item = &'m [Mark]>) -> String {
        self.together(cells.into_iter().map(|marks| {
            let (cell, declared) = (marks[0].0, self.compiled.network.values(marks[0].0));
            match declared.len() - marks.len() as u64 {
                lost @ 1.. if 2 * lost < marks.len() as u64 => {
                    let all = declared.iter().map(|value| (cell, value));
                    let lost = Vec::from_iter(all.filter(|it| !marks.contains(it)));
                    (cell, IS_NOT, self.values(&lost, "or"))
                }
                _ => (cell, IS, self.values(marks, "or")),
            }
        }))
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
        let is_cell = |it: &&Premise| matches!(it.kind, PremiseKind::Cell) && !it.marks.is_empty();
        match premises.iter().all(is_cell) {
            true => self.left_with(premises.iter().map(|cell| &cell.marks[..])),
            false => clauses(premises.iter().map(|premise| self.options(premise))),
        }
    }
}

pub fn names(premises: &[&Premise]) -> String {
    list(premises.iter().map(|premise| premise.name.to_string()), "and")
}

pub fn marks(premises: &[&Premise]) -> Vec<Mark> {
    premises.iter().flat_map(|premise| &premise.marks).copied().collect()
}
