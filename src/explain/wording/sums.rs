//! The arithmetic that a person would do: combinations, and least and greatest totals.

use std::collections::BTreeSet;

use super::phrases::Writer;
use super::position::Position;
use crate::constraints::shared::Presolved;
use crate::constraints::{Comparison, Linear};
use crate::engine::Var;
use crate::explain::quoting::list;
use crate::explain::steps::{Mark, Premise};
use crate::presolve::Compiled;

/// More combinations than this are not listed.
const MAX_COMBINATIONS: usize = 8;
/// The most values that are tried in listing them, and the most sets in finding extremes.
const MAX_TRIES: usize = 200_000;
const MAX_SETS: usize = 4_096;

/// A side with more terms is not spelled out twice.
const MAX_REPEATED: usize = 3;

/// One side of an equation: terms with positive weights, and a constant.
struct Side {
    terms: Vec<(i64, Var)>,
    constant: i64,
}

fn sides(sum: &Linear) -> [Side; 2] {
    let side = |sign: i64| {
        let terms = sum.terms.iter().filter(|term| term.0.signum() == sign);
        let terms = terms.map(|&(weight, var)| (weight.abs(), var)).collect();
        Side { terms, constant: (-sum.bound * sign).max(0) }
    };
    let [added, taken] = [1, -1].map(side);
    let is_flipped = sum.comparison != Comparison::AtMost && taken.terms.len() > added.terms.len();
    if is_flipped { [taken, added] } else { [added, taken] }
}

impl Writer<'_> {
    /// The sum of digits that a clue states, if that is all that it states.
    pub(super) fn sum_of(&self, clue: &Premise) -> Option<Linear> {
        let is_of_digits =
            |sum: &Linear| sum.terms.iter().all(|term| self.opposite((term.1, 0)).is_none());
        clue.as_clue()?.sum(&self.compiled.network).filter(is_of_digits)
    }

    fn side(&self, Side { terms, constant }: &Side) -> String {
        let terms = terms.iter().map(|&(weight, var)| match weight {
            1 => self.cell(var),
            factor => format!("{factor}*{}", self.cell(var)),
        });
        let terms: Vec<_> = terms.chain((*constant > 0).then(|| constant.to_string())).collect();
        if terms.is_empty() { "0".to_owned() } else { terms.join("+") }
    }

    /// "r1c1+r1c2 is r2c1"
    pub(super) fn equation(&self, sum: &Linear) -> String {
        let verb = match sum.comparison {
            Comparison::Equal => "is",
            Comparison::Unequal => "is not",
            Comparison::AtMost => "is at most",
        };
        let [left, right] = sides(sum).map(|it| self.side(&it));
        format!("{left} {verb} {right}")
    }

    /// "r1c1+r1c2 is 7, which can only be 1+6 or 3+4", for a plain total with few combinations.
    pub(super) fn combinations(&self, sum: &Linear, position: &Position) -> Option<String> {
        let weight = sum.terms.first()?.0;
        let is_plain = sum.terms.iter().all(|term| term.0 == weight) && weight.abs() == 1;
        (is_plain && sum.comparison == Comparison::Equal).then_some(())?;
        let (open, filled): (Vec<&[Mark]>, Vec<_>) =
            sum.terms.iter().map(|term| position.marks(term.1)).partition(|marks| marks.len() > 1);
        let total =
            sum.bound * weight - filled.iter().flat_map(|it| *it).map(|it| it.1).sum::<i64>();
        let cells = open.iter().map(|marks| self.cell(marks[0].0)).collect::<Vec<_>>().join("+");
        if open.len() < 2 {
            return (open.len() == 1).then(|| format!("{cells} must make up {total}"));
        }
        let (compiled, (chosen, found, tries)) = (self.compiled, Default::default());
        let mut lister = Lister { compiled, open: &open, chosen, found, tries };
        lister.extend(total)?;
        let spelled = lister.found.iter().map(|values| {
            values.iter().map(|&it| self.value((open[0][0].0, it))).collect::<Vec<_>>().join("+")
        });
        let sums = list(spelled, "or");
        (!sums.is_empty()).then(|| format!("{cells} is {total}, which can only be {sums}"))
    }

    /// "r1c1+r1c2 is at least 3 and r2c1 at most 9", if that is why each of some marks is lost, or
    /// with none, why the sum fails. Its equation may have just been shown.
    pub(super) fn extremes(
        &self,
        (sum, is_shown): (&Linear, bool),
        lost: &[Mark],
        position: &Position,
    ) -> Option<String> {
        (sum.comparison != Comparison::Unequal).then_some(())?;
        let sides = sides(sum);
        let ranges = |position: &Position| {
            Some([
                range(&sides[0], position, self.compiled)?,
                range(&sides[1], position, self.compiled)?,
            ])
        };
        let greater = |position: &Position| {
            let ranges = ranges(position)?;
            (0..2).find(|&side| ranges[side][0] > ranges[1 - side][1])
        };
        let with = |&mark: &Mark| {
            let mut position = position.clone();
            position.place(mark);
            greater(&position)
        };
        let greater: BTreeSet<usize> = match lost {
            [] => BTreeSet::from([greater(position)?]),
            _ => lost.iter().map(with).collect::<Option<_>>()?,
        };
        let ranges = ranges(position)?;
        let bounds = |side: usize| {
            let [least, most] = ranges[side];
            let least = greater.contains(&side).then(|| format!("at least {least}"));
            let most = greater.contains(&(1 - side)).then(|| format!("at most {most}"));
            let bounds = match ranges[side] {
                [least, most] if least == most => least.to_string(),
                _ => list(least.into_iter().chain(most), "and"),
            };
            match sides[1].terms.is_empty() {
                true => format!("the cells make {bounds}"),
                false if is_shown && sides[0].terms.len() > MAX_REPEATED => {
                    format!("the {} is {bounds}", ["left", "right"][side])
                }
                false => format!("{} is {bounds}", self.side(&sides[side])),
            }
        };
        Some(list((0..2).filter(|&side| !sides[side].terms.is_empty()).map(bounds), "and"))
    }
}

/// Its least and its greatest total, in which cells that see each other differ.
fn range(side: &Side, position: &Position, compiled: &Compiled) -> Option<[i64; 2]> {
    let mut range = [side.constant; 2];
    for (weight, peers) in compiled.peer_terms(&side.terms) {
        let mut sets = BTreeSet::from([BTreeSet::new()]);
        for marks in peers.iter().map(|&cell| position.marks(cell)) {
            let with_each = |set: &BTreeSet<i64>| {
                let free = marks.iter().filter(|mark| !set.contains(&mark.1));
                Vec::from_iter(free.map(|mark| set.iter().copied().chain([mark.1]).collect()))
            };
            sets = Some(sets.iter().flat_map(with_each).collect::<BTreeSet<_>>())
                .filter(|sets| sets.len() <= MAX_SETS)?;
        }
        let totals = sets.iter().map(|set| weight * set.iter().sum::<i64>());
        range = [range[0] + totals.clone().min()?, range[1] + totals.max()?];
    }
    Some(range)
}

/// Lists the sets of values that some cells can add up with.
struct Lister<'a> {
    compiled: &'a Compiled,
    open: &'a [&'a [Mark]],
    chosen: Vec<Mark>,
    found: BTreeSet<Vec<i64>>,
    tries: usize,
}

impl Lister<'_> {
    /// `None` if there are too many.
    fn extend(&mut self, left: i64) -> Option<()> {
        let Some((marks, later)) = self.open[self.chosen.len()..].split_first() else {
            let mut values: Vec<i64> = self.chosen.iter().map(|mark| mark.1).collect();
            values.sort_unstable();
            self.found.insert(values);
            return (self.found.len() <= MAX_COMBINATIONS).then_some(());
        };
        let least: i64 = later.iter().map(|marks| marks[0].1).sum();
        let most: i64 = later.iter().map(|marks| marks[marks.len() - 1].1).sum();
        for &mark in *marks {
            self.tries += 1;
            (self.tries <= MAX_TRIES).then_some(())?;
            let clashes = |it: &Mark| it.1 == mark.1 && self.compiled.must_differ(it.0, mark.0);
            if (least..=most).contains(&(left - mark.1)) && !self.chosen.iter().any(clashes) {
                self.chosen.push(mark);
                self.extend(left - mark.1)?;
                self.chosen.pop();
            }
        }
        Some(())
    }
}
