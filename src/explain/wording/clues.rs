//! Sentences for what a clue rules out. Sums get the arithmetic that a person would do.

use std::collections::BTreeSet;

use super::phrases::{Writer, list};
use crate::constraints::{Comparison, Linear};
use crate::engine::Var;
use crate::explain::clues::ClueKind;
use crate::explain::findings::Because;
use crate::explain::steps::{Mark, Premise, PremiseKind};
use crate::network::Grid;
use crate::presolve::Compiled;

/// More combinations than this are not listed.
const MAX_COMBINATIONS: usize = 8;
/// Nor more clues, or cells of a drawing, than this.
const MAX_NAMED: usize = 6;
/// The most values that are tried in listing them.
const MAX_TRIES: usize = 200_000;

impl Writer<'_> {
    pub(super) fn the_clue(&self) -> Option<&Premise> {
        self.premises(|kind| matches!(kind, PremiseKind::Clue(_))).first().copied()
    }

    pub(super) fn clue(&self) -> String {
        let clue = self.the_clue().expect("the step is about one");
        let (name, conclusion) = (&clue.name, self.conclusion());
        let PremiseKind::Clue(clue) = &clue.kind else { unreachable!("that is how it was chosen") };
        let is_of_digits =
            |sum: &Linear| sum.terms.iter().all(|term| self.opposite((term.1, 0)).is_none());
        let sum = clue
            .sum(&self.compiled.network)
            .filter(|sum| self.step.placed.is_empty() && is_of_digits(sum));
        if let ClueKind::Leftovers(sides) = &clue.kind {
            let [inside, outside] = sides.each_ref().map(|it| self.cells(it.clone(), "and"));
            let verb = if sides[0].len() == 1 { "holds" } else { "hold" };
            return format!("by {name}, {inside} {verb} the same as {outside}, so {conclusion}");
        } else if let Some(arithmetic) =
            sum.map(|sum| self.combinations(&sum).unwrap_or_else(|| self.equation(&sum)))
        {
            return format!("by {name}, {arithmetic}, so {conclusion}");
        }
        self.by(name)
    }

    /// For a step that stands for several, and so has only its cells and its clues.
    pub fn summary(&self) -> String {
        let clues = self.premises(|kind| matches!(kind, PremiseKind::Clue(_)));
        let mut names = Vec::from_iter(clues.iter().map(|it| it.name.to_string()));
        names.sort_unstable();
        names.dedup();
        if names.len() > MAX_NAMED + 1 {
            let more = format!("{} more rules and clues", names.len() - MAX_NAMED);
            names.splice(MAX_NAMED.., [more]);
        }
        self.by(&if names.is_empty() { "the rules".to_owned() } else { list(names, "and") })
    }

    fn by(&self, rules: &str) -> String {
        let conclusion = match self.step.removed.is_empty() && self.step.placed.is_empty() {
            true => "there is no solution".to_owned(),
            false => self.conclusion(),
        };
        let is_drawn = self.compiled.network.grid().is_some_and(Grid::is_drawn);
        match &self.narrowed_cells()[..] {
            [] => format!("by {rules}, {conclusion}"),
            cells if is_drawn && cells.len() > MAX_NAMED => {
                format!("by {rules} and what is drawn so far, {conclusion}")
            }
            cells => format!("{}. So by {rules}, {conclusion}", self.all_options(cells)),
        }
    }

    pub(super) fn exclusion(&self) -> String {
        let (clue, target) =
            (self.the_clue().expect("the step is about one"), self.step.removed[0]);
        let cleared = self.step.chain.iter().filter(|link| link.because == Because::Peer);
        let mut cleared: Vec<Mark> = cleared.flat_map(|link| link.marks.clone()).collect();
        cleared.sort_unstable();
        if cleared.is_empty() || cleared.iter().any(|mark| mark.0 == target.0 || mark.1 != target.1)
        {
            let (assumed, conclusion) = (self.holds(&[target]), self.conclusion());
            return format!("if {assumed}, {} cannot be met. So {conclusion}", clue.name);
        }
        let places = self.cells(cleared.iter().map(|mark| mark.0), "or");
        format!("{} needs {} in {places}, so {}", clue.name, self.value(target), self.conclusion())
    }

    /// It goes without saying that a cell has the values that it was declared with.
    fn narrowed_cells(&self) -> Vec<&Premise> {
        let (mut cells, network) = (self.bases(), &self.compiled.network);
        cells.retain(|cell| (cell.marks.len() as u64) < network.values(cell.cells[0]).len());
        cells
    }

    fn marks_of(&self, var: Var) -> &[Mark] {
        let is_it = |it: &&Premise| matches!(it.kind, PremiseKind::Cell) && it.cells == [var];
        self.step.premises.iter().find(is_it).map_or(&[], |premise| &premise.marks)
    }

    /// "r1c1+r1c2 is 1+6 or 3+4", for a plain total that has few combinations.
    fn combinations(&self, sum: &Linear) -> Option<String> {
        let weight = sum.terms.first()?.0;
        let is_plain = sum.terms.iter().all(|term| term.0 == weight) && weight.abs() == 1;
        (is_plain && sum.comparison == Comparison::Equal).then_some(())?;
        let (open, filled): (Vec<&[Mark]>, Vec<_>) =
            sum.terms.iter().map(|term| self.marks_of(term.1)).partition(|marks| marks.len() > 1);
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

    /// "r1c1+r1c2 is r2c1, where r1c1 is 4 or 5, ..."
    fn equation(&self, sum: &Linear) -> String {
        let side = |sign: i64| {
            let terms = sum.terms.iter().filter(|term| term.0.signum() == sign);
            let terms = terms.map(|&(weight, var)| match weight.abs() {
                1 => self.cell(var),
                factor => format!("{factor}*{}", self.cell(var)),
            });
            let constant = Some(-sum.bound * sign).filter(|&constant| constant > 0);
            let terms: Vec<_> =
                terms.chain(constant.map(|constant| constant.to_string())).collect();
            if terms.is_empty() { "0".to_owned() } else { terms.join("+") }
        };
        let verb = match sum.comparison {
            Comparison::Equal => "is",
            Comparison::Unequal => "is not",
            Comparison::AtMost => "is at most",
        };
        let is_flipped =
            sum.comparison != Comparison::AtMost && sum.terms.iter().all(|term| term.0 < 0);
        let [left, right] = if is_flipped { [-1, 1] } else { [1, -1] }.map(side);
        match &self.narrowed_cells()[..] {
            [] => format!("{left} {verb} {right}"),
            cells => format!("{left} {verb} {right}, where {}", self.all_options(cells)),
        }
    }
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
