//! Records the steps that were taken, and makes an explanation of those that the answer needs.

use std::ops::ControlFlow;
use std::sync::Arc;

use hashbrown::HashMap;

use super::findings::{Because, Finding, Link, Reason};
use super::folding::{join_singles, without_helpers};
use super::marks::Marks;
use super::pruning::removals_used;
use super::rating::{Rating, Technique};
use super::steps::{Explanation, Mark, Premise, PremiseKind, Step, Verdict};
use super::trials::{LONG_CHAIN, Trial};
use super::units::{Candidate, Unit, Units};
use super::wording::{Spell, Writer, clue_name};
use crate::engine::Var;
use crate::network;

struct Record {
    finding: Finding,
    /// Lengths of the trail: when it was found, and when it had been applied.
    found_at: usize,
    end: usize,
}

/// Which steps an explanation is for. It also has those that they need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A placement or a contradiction.
    LastStep,
    Placements,
    /// Those and all else that is forced, but for what only a long chain shows.
    Sketch,
    /// There is no telling what the rest of the way would have used.
    Everything,
}

pub(super) struct Path {
    start: Marks,
    records: Vec<Record>,
}

impl Path {
    pub fn new(start: Marks) -> Self {
        Self { start, records: Vec::new() }
    }

    /// Applies findings, the easiest and shortest first, and records those that still change something. It
    /// breaks at the first shown placement, if it `wants_one`.
    pub fn apply(
        &mut self,
        mut findings: Vec<Finding>,
        marks: &mut Marks,
        wants_one: bool,
    ) -> ControlFlow<()> {
        let found_at = marks.trail().len();
        findings.sort_by_key(|Finding { rating, reason, targets, .. }| {
            (*rating, reason.chain.len(), reason.bases.len(), targets[0])
        });
        for finding in findings {
            let before = marks.trail().len();
            finding.targets.iter().for_each(|&target| marks.apply(target, finding.holds));
            let var = marks.units.var(finding.targets[0]);
            let is_shown = marks.units.network().declared(var).role == network::Role::Shown;
            let is_hint = wants_one && finding.holds && is_shown;
            if marks.trail().len() > before {
                self.records.push(Record { finding, found_at, end: marks.trail().len() });
            }
            if is_hint {
                return ControlFlow::Break(());
            } else if marks.emptied().is_some() {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    /// Takes back the first step that is harder than `ceiling`, and all that were found with it or
    /// after it.
    pub fn rewind(&mut self, ceiling: Rating, marks: &mut Marks) {
        if let Some(record) = self.records.iter().find(|it| it.finding.rating > ceiling) {
            let position = record.found_at;
            self.records.retain(|record| record.found_at < position);
            marks.undo_to(position);
        }
    }

    pub fn fail(&mut self, reason: Reason, marks: &Marks) {
        let (rating, now) = (Technique::Contradiction.at(10), marks.trail().len());
        let finding = Finding { rating, targets: Vec::new(), holds: false, reason };
        self.records.push(Record { finding, found_at: now, end: now });
    }

    pub fn ends_in_placement(&self) -> bool {
        self.records.last().is_some_and(|record| record.finding.holds)
    }

    /// By record: whether it serves the purpose.
    fn needed(&self, Trial { marks, clues, .. }: &mut Trial, purpose: Purpose) -> Vec<bool> {
        let keeps_placements = purpose != Purpose::LastStep;
        let is_goal = |Record { finding, .. }: &Record| match purpose {
            Purpose::LastStep => false,
            Purpose::Placements => finding.holds,
            Purpose::Sketch => finding.holds || finding.rating < LONG_CHAIN,
            Purpose::Everything => true,
        };
        let mut needed: Vec<bool> = self.records.iter().map(is_goal).collect();
        if let (Some(last), Some(record)) = (needed.last_mut(), self.records.last()) {
            *last |= record.finding.holds || record.finding.targets.is_empty();
        }
        let start = self.start.trail().len();
        let placed_at = |unit: Unit| marks.when(marks.placed_in(unit)?, true, start);
        let mut then = marks.clone();
        for (index, record) in self.records.iter().enumerate().rev() {
            if !needed[index] {
                continue;
            }
            let is_before = |at: &usize| *at < record.found_at;
            let remover = |member: Candidate| {
                let removed_at = marks.when(member, false, start).filter(is_before)?;
                // A placement that clears it anyway makes the step that removed it needless.
                let cleared_at = marks.units.of(member).filter_map(placed_at).find(is_before);
                let at = cleared_at.filter(|_| keeps_placements).unwrap_or(removed_at);
                Some(self.records.partition_point(|earlier| earlier.end <= at))
            };
            then.undo_to(record.found_at);
            let is_spare = |member| remover(member).is_some_and(|earlier| !needed[earlier]);
            let removals = removals_used(&record.finding, &mut then, clues, is_spare);
            removals.into_iter().filter_map(remover).for_each(|earlier| needed[earlier] = true);
        }
        needed
    }

    /// `trial` is as the last step left it, and `names` are those of the groups.
    pub fn into_explanation(
        self,
        trial: &mut Trial,
        verdict: Verdict,
        purpose: Purpose,
        names: &[Arc<str>],
        spell: Spell,
    ) -> Explanation {
        let needed = self.needed(trial, purpose);
        let (mut marks, units) = (self.start, &trial.marks.units);
        let network = units.network();
        let (start, givens) = opening(&marks);
        let mut steps = Vec::new();
        for (record, _) in self.records.into_iter().zip(needed).filter(|it| it.1) {
            let Finding { rating, mut targets, holds, mut reason } = record.finding;
            let split = std::mem::take(&mut reason.split);
            // Without the steps that were left out, it may have more marks than when it was found.
            let had =
                |it| marks.is_live(it) || trial.marks.when(it, false, record.found_at).is_some();
            let (premises, chain) = premises(trial, names, reason, had);
            let before = marks.trail().len();
            targets.retain(|&target| marks.is_open(target));
            targets.iter().for_each(|&target| marks.apply(target, holds));
            let changes = |holds: bool| {
                let events = marks.trail()[before..].iter().filter(|event| event.holds == holds);
                let mut changes = as_marks(units, events.map(|event| event.candidate));
                changes.sort_unstable();
                changes
            };
            let (removed, placed) = (changes(false), changes(true));
            let text = String::new();
            steps.push(Step { rating, text, premises, chain, split, removed, placed });
        }
        let mut steps = without_helpers(steps, network);
        join_singles(&mut steps, network);
        let mut left = start.clone();
        let worded = |(step, is_folded): (Step, bool)| {
            let writer = Writer { compiled: &units.compiled, spell, before: &left, step: &step };
            let text = if is_folded { writer.summary() } else { writer.text() };
            step.narrow(&mut left);
            Step { text, ..step }
        };
        let steps = steps.into_iter().map(worded).collect();
        Explanation { network: Arc::clone(network), verdict, start, givens, steps }
    }
}

/// The values of each variable, and those that are placed where people see them.
pub(super) fn opening(marks: &Marks) -> (Vec<Vec<i64>>, Vec<Mark>) {
    let (units, network) = (&marks.units, marks.units.network());
    let values = |var: Var| marks.live(var.index()).map(|it| units.value(it)).collect();
    let mut givens = as_marks(units, units.candidates().filter(|&it| marks.is_placed(it)));
    givens.retain(|given| !network.is_hidden(given.0));
    (network.vars().map(values).collect(), givens)
}

fn as_marks(units: &Units, candidates: impl IntoIterator<Item = Candidate>) -> Vec<Mark> {
    candidates.into_iter().map(|it| (units.var(it), units.value(it))).collect()
}

/// A reason in terms of variables, values and names. Its units have the candidates that they `had`.
fn premises(
    Trial { marks, clues, .. }: &Trial,
    names: &[Arc<str>],
    reason: Reason,
    had: impl Fn(Candidate) -> bool,
) -> (Vec<Premise>, Vec<Link<Mark>>) {
    let (units, network) = (&marks.units, marks.units.network());
    let of_unit = |&unit: &Unit| {
        let marks = as_marks(units, units.members_of(unit).filter(|&it| had(it)));
        let Some(group) = units.owner(unit) else {
            let name = network.called(Var::new(unit)).into();
            return Premise { kind: PremiseKind::Cell, name, cells: vec![Var::new(unit)], marks };
        };
        let (name, cells) = (Arc::clone(&names[group]), units.groups[group].vars().collect());
        Premise { kind: PremiseKind::House(units.value(units.member(unit, 0))), name, cells, marks }
    };
    let mut premises: Vec<Premise> = reason.bases.iter().map(of_unit).collect();
    premises.extend(reason.clues.iter().map(|&clue| {
        let (clue, is_on_line) = (&clues.all[clue], clues.line_of[clue].is_some());
        let (name, cells) = (clue_name(clue, is_on_line, network), clue.cells.clone());
        Premise { kind: PremiseKind::Clue(Arc::clone(clue)), name, cells, marks: Vec::new() }
    }));
    premises
        .extend(reason.covers.iter().map(|it| Premise { kind: PremiseKind::Cover, ..of_unit(it) }));
    if !reason.deadly.is_empty() {
        let (name, marks) = ("deadly pattern".into(), as_marks(units, reason.deadly));
        let cells = marks.iter().step_by(2).map(|mark| mark.0).collect();
        premises.push(Premise { kind: PremiseKind::Deadly, name, cells, marks });
    }

    let bases: HashMap<Unit, usize> = reason.bases.iter().copied().zip(0..).collect();
    let clues: HashMap<usize, usize> = reason.clues.iter().copied().zip(bases.len()..).collect();
    let chain = reason.chain.into_iter().map(|Link { depth, marks, holds, because }| {
        let because = match because {
            Because::Last(unit) => Because::Last(bases[&unit]),
            Because::Clue(clue) => Because::Clue(clues[&clue]),
            other => other,
        };
        Link { depth, marks: as_marks(units, marks), holds, because }
    });
    (premises, chain.collect())
}
