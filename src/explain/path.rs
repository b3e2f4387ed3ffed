//! Records the steps that were taken, and retells those that the answer needs.

use std::ops::ControlFlow;
use std::sync::Arc;

use hashbrown::HashMap;

use super::findings::{Because, Finding, Link, Reason};
use super::marks::Marks;
use super::scale::{Rating, Technique};
use super::steps::{Explanation, Mark, Premise, Role, Step, Verdict};
use super::trials::Trial;
use super::units::{Candidate, Unit};
use super::wording::{Names, Spell, Writer};
use crate::engine::Var;
use crate::network::{self};

struct Record {
    finding: Finding,
    /// Lengths of the trail: when it was found, and when it had been applied.
    found_at: usize,
    end: usize,
}

pub(super) struct Path {
    start: Marks,
    records: Vec<Record>,
}

impl Path {
    pub fn new(start: Marks) -> Self {
        Self { start, records: Vec::new() }
    }

    /// Applies findings, shortest reason first, and records those that still change something. It
    /// breaks at the first shown placement, if it `wants_one`.
    pub fn take(
        &mut self,
        mut findings: Vec<Finding>,
        marks: &mut Marks,
        wants_one: bool,
    ) -> ControlFlow<()> {
        let found_at = marks.trail().len();
        findings.sort_by_key(|it| (it.reason.chain.len(), it.reason.bases.len(), it.targets[0]));
        for finding in findings {
            let before = marks.trail().len();
            finding.targets.iter().for_each(|&target| marks.apply(target, finding.holds));
            let var = marks.units.var(finding.targets[0]);
            let is_shown = marks.units.compiled.network.declared(var).role == network::Role::Shown;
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

    /// By record: whether it leads to the last one, or to any placement if those are kept.
    fn needed(&self, marks: &Marks, keeps_placements: bool) -> Vec<bool> {
        let is_goal = |record: &Record| keeps_placements && record.finding.holds;
        let mut needed: Vec<bool> = self.records.iter().map(is_goal).collect();
        if let (Some(last), Some(record)) = (needed.last_mut(), self.records.last()) {
            *last = record.finding.holds || record.finding.targets.is_empty();
        }
        let start = self.start.trail().len();
        let placed_at = |unit: Unit| marks.when(marks.placed_in(unit)?, true, start);
        for (index, record) in self.records.iter().enumerate().rev() {
            let bases = if needed[index] { &record.finding.reason.bases[..] } else { &[] };
            for member in bases.iter().flat_map(|&unit| &marks.units.members[unit]) {
                let is_before = |at: &usize| *at < record.found_at;
                let member = *member as usize;
                let Some(removed_at) = marks.when(member, false, start).filter(is_before) else {
                    continue;
                };
                // A placement that clears it anyway makes the step that removed it needless.
                let cleared_at = marks.units.of(member).filter_map(placed_at).find(is_before);
                let at = cleared_at.filter(|_| keeps_placements).unwrap_or(removed_at);
                needed[self.records.partition_point(|earlier| earlier.end <= at)] = true;
            }
        }
        needed
    }

    pub fn retell(
        self,
        trial: &Trial,
        verdict: Verdict,
        keeps_placements: bool,
        names: &Names,
        spell: Spell,
    ) -> Explanation {
        let needed = match verdict {
            // There is no telling what the rest of the way would have used.
            Verdict::Stopped => vec![true; self.records.len()],
            _ => self.needed(&trial.marks, keeps_placements),
        };
        let (mut marks, units) = (self.start, &trial.marks.units);
        let network = &units.compiled.network;
        let teller = Teller { trial, names };
        let values = |var: Var| marks.live(var.index()).map(|it| units.value(it)).collect();
        let start = network.vars().map(values).collect();
        let givens = teller.marks(units.candidates().filter(|&it| marks.is_placed(it)));
        let mut steps = Vec::new();
        for (record, _) in self.records.into_iter().zip(needed).filter(|it| it.1) {
            let Finding { rating, mut targets, holds, reason } = record.finding;
            let before = marks.trail().len();
            targets.retain(|&target| marks.is_open(target));
            targets.iter().for_each(|&target| marks.apply(target, holds));
            let changes = |holds: bool| {
                let events = marks.trail()[before..].iter().filter(|event| event.holds == holds);
                let mut changes = teller.marks(events.map(|event| event.candidate));
                changes.sort_unstable();
                changes
            };
            let (premises, chain) = teller.premises(reason, record.found_at);
            let (removed, placed) = (changes(false), changes(true));
            let mut step = Step { rating, text: String::new(), premises, chain, removed, placed };
            step.text = Writer { compiled: &units.compiled, spell, step: &step }.text();
            steps.push(step);
        }
        Explanation { network: Arc::clone(network), verdict, start, givens, steps }
    }
}

/// Turns candidates and units into variables, values and names.
struct Teller<'a> {
    /// As it was left after the last step.
    trial: &'a Trial,
    names: &'a Names,
}

impl Teller<'_> {
    fn marks(&self, candidates: impl IntoIterator<Item = Candidate>) -> Vec<Mark> {
        let units = &self.trial.marks.units;
        candidates.into_iter().map(|it| (units.var(it), units.value(it))).collect()
    }

    /// A unit with the candidates that it had when the trail was `then` long.
    fn unit(&self, unit: Unit, then: usize) -> Premise {
        let (marks, units) = (&self.trial.marks, &self.trial.marks.units);
        let members = units.members[unit].iter().map(|&member| member as usize);
        let marks = self.marks(
            members.filter(|&it| marks.is_live(it) || marks.when(it, false, then).is_some()),
        );
        match units.owner(unit) {
            Some(group) => Premise {
                role: Role::House(units.value(units.members[unit][0] as usize)),
                name: self.names.group(group),
                cells: units.groups[group].vars().collect(),
                marks,
            },
            None => {
                let var = Var::new(unit);
                let name = Arc::from(&*units.compiled.network.declared(var).name);
                Premise { role: Role::Cell, name, cells: vec![var], marks }
            }
        }
    }

    fn premises(&self, reason: Reason, then: usize) -> (Vec<Premise>, Vec<Link<Mark, usize>>) {
        let network = &self.trial.marks.units.compiled.network;
        let mut premises: Vec<Premise> =
            reason.bases.iter().map(|&it| self.unit(it, then)).collect();
        premises.extend(reason.clues.iter().map(|&clue| {
            let clue = &self.trial.clues.all[clue];
            let (name, cells) = (Names::clue(clue, network), clue.cells.clone());
            Premise { role: Role::Clue(Arc::clone(clue)), name, cells, marks: Vec::new() }
        }));
        let covers = reason.covers.iter().map(|&cover| self.unit(cover, then));
        premises.extend(covers.map(|premise| Premise { role: Role::Cover, ..premise }));
        if !reason.deadly.is_empty() {
            let marks = self.marks(reason.deadly);
            let cells = marks.iter().step_by(2).map(|mark| mark.0).collect();
            premises.push(Premise {
                role: Role::Deadly,
                name: "deadly pattern".into(),
                cells,
                marks,
            });
        }

        let bases: HashMap<Unit, usize> = reason.bases.iter().copied().zip(0..).collect();
        let clues: HashMap<usize, usize> =
            reason.clues.iter().copied().zip(bases.len()..).collect();
        let chain = reason.chain.into_iter().map(|link| Link {
            depth: link.depth,
            marks: self.marks(link.marks),
            holds: link.holds,
            because: match link.because {
                Because::Last(unit) => Because::Last(bases[&unit]),
                Because::Clue(clue) => Because::Clue(clues[&clue]),
                other => other,
            },
        });
        (premises, chain.collect())
    }
}
