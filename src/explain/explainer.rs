//! Takes a puzzle from its givens to its end, by the easiest steps that each position has.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::findings::{Findings, Reason};
use super::ladder::{LADDER, NEEDS_SEARCH, ORDER_FREE, Rung};
use super::marks::Marks;
use super::opening;
use super::path::Path;
use super::patterns::subsets;
use super::patterns::uniqueness::Swaps;
use super::scale::{Rating, Technique};
use super::steps::{Explanation, Verdict};
use super::trials::{DEPTHS, Reach, Trial};
use super::units::Units;
use super::wording::{Names, Spell};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::search::{End, Givens, Goal, Listener, Runner, Strategy};
use crate::stop::{Stop, Stopped, Watch};

/// Where no technique can finish a puzzle, the slow ones with their long proofs are not used.
const QUICK: Rating = Technique::AlternatingChain.at(74);

/// How much of the way to explain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// Up to the first placement.
    Hint,
}

/// Explains and rates the puzzles of one network, on one thread.
pub(crate) struct Explainer {
    /// Tests shorten it, to reach its last rungs with easy puzzles.
    pub(super) ladder: &'static [(Rating, Rung)],
    trial: Trial,
    /// Before any given.
    blank: Marks,
    /// The givens of the network, then those of the puzzle.
    givens: Vec<(Var, i64)>,
    shared_givens: usize,
    found: Findings,
    runner: Runner,
    stop: Stop,
    names: Option<Names>,
    /// What a search has said of the puzzle, if one has run.
    known: Option<Verdict>,
    /// The hardest step so far.
    reached: Rating,
}

/// Why there is no further step.
enum Halt {
    Contradiction(Box<Reason>),
    /// Nothing up to the ceiling applies.
    Stuck,
    Stopped,
    Failed(Error),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl Explainer {
    pub fn new(strategy: &Strategy) -> Result<Self> {
        let setup = &strategy.stop().start_setup();
        let units = Arc::new(Units::new(&strategy.compiled, setup)?);
        let (blank, givens) = opening::blank(units);
        let trial = Trial::new(blank.clone(), setup);
        setup.finish()?;
        Ok(Self {
            ladder: LADDER,
            trial,
            blank,
            shared_givens: givens.len(),
            givens,
            found: Findings::new(),
            runner: strategy.runner(),
            stop: strategy.stop().clone(),
            names: None,
            known: None,
            reached: Rating::LOWEST,
        })
    }

    /// The rating of a puzzle with one solution. If that is above `ceiling`, the work ends early
    /// and the rating is the highest.
    pub fn rate(&mut self, puzzle: Givens, ceiling: Rating) -> Result<Verdict> {
        let stop = self.start_clock();
        self.found.explained = None;
        let outcome = self.climb(puzzle, ceiling, &mut stop.start());
        match (outcome, &self.known) {
            (Err(Halt::Stuck), Some(Verdict::Unique(_))) => Ok(Verdict::Unique(Rating::HIGHEST)),
            (outcome, _) => self.verdict(outcome),
        }
    }

    /// The steps and the searches of a puzzle share one timeout.
    fn start_clock(&mut self) -> Stop {
        let stop = self.stop.pinned();
        self.runner.set_stop(stop.clone());
        stop
    }

    /// As [`walk`](Self::walk), but with no record, and with a search only where it is needed.
    fn climb(&mut self, puzzle: Givens, ceiling: Rating, watch: &mut Watch) -> Result<(), Halt> {
        self.open(puzzle).map_err(Halt::Contradiction)?;
        let compiled = &self.blank.units.compiled;
        let network = &compiled.network;
        // Otherwise a full grid may still break a clue, or leave a helper no value.
        if !compiled.has_only_groups || network.variables().len() < network.len() {
            self.search(puzzle)?;
        }
        while !self.is_finished() {
            // The last resort always succeeds, so there is no need to see how.
            let ceiling = ceiling.min(DEPTHS[DEPTHS.len() - 1].1);
            // A budget must be spent as it is in `walk`.
            let free =
                if self.trial.effort.has_large_clues() { Rating::LOWEST } else { ORDER_FREE };
            self.found.restart(self.floor().max(self.reached.min(free)).min(ceiling), ceiling);
            let outcome = self.find(puzzle, watch);
            if let Err(Halt::Stuck) = outcome {
                self.search(puzzle)?;
            }
            outcome?;
            self.reached = self.reached.max(self.found.best);
            for &(target, holds) in &self.found.targets {
                self.trial.marks.apply(target, holds);
            }
        }
        Ok(())
    }

    pub fn explain(&mut self, puzzle: Givens, extent: Extent, spell: Spell) -> Result<Explanation> {
        let stop = self.start_clock();
        self.found.explained = Some(Vec::new());
        let opened = self.open(puzzle).map_err(Halt::Contradiction);
        let mut path = Path::new(self.trial.marks.clone());
        let outcome = opened.and_then(|()| self.walk(puzzle, extent, &mut path, &mut stop.start()));
        if let Err(Halt::Contradiction(reason)) = &outcome {
            path.fail(Reason::clone(reason), &self.trial.marks);
        }
        let verdict = self.verdict(outcome)?;
        let keeps_placements = extent == Extent::Whole && verdict != Verdict::Unsolvable;
        let names = self.names.get_or_insert_with(|| Names::new(&self.blank.units));
        Ok(path.retell(&self.trial, verdict, keeps_placements, names, spell))
    }

    fn walk(
        &mut self,
        puzzle: Givens,
        extent: Extent,
        path: &mut Path,
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        self.search(puzzle)?;
        let mut ceiling =
            if let Some(Verdict::Several(..)) = self.known { QUICK } else { Rating::HIGHEST };
        while self.known == Some(Verdict::Unsolvable) || !self.is_finished() {
            self.found.restart(self.floor().min(ceiling), ceiling);
            match (self.find(puzzle, watch), self.known) {
                (Err(Halt::Stuck), Some(Verdict::Unsolvable)) => {
                    return Err(Halt::Contradiction(Box::default()));
                }
                // A search must be taken on trust, so the long proofs before it serve no reader.
                (Err(Halt::Stuck), Some(Verdict::Unique(_))) if ceiling > QUICK => {
                    path.rewind(QUICK, &mut self.trial.marks);
                    self.trial.forget();
                    (ceiling, self.reached) = (QUICK, Rating::HIGHEST);
                    continue;
                }
                (Err(Halt::Stuck), Some(Verdict::Unique(_))) => {
                    self.found.restart(Rating::HIGHEST, Rating::HIGHEST);
                    self.trial.reveal(&mut self.found, watch)?;
                }
                (outcome, _) => outcome?,
            }
            self.reached = self.reached.max(self.found.best);
            let wants_one = extent == Extent::Hint && self.known != Some(Verdict::Unsolvable);
            let findings = self.found.explained.replace(Vec::new()).unwrap_or_default();
            if path.take(findings, &mut self.trial.marks, wants_one).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Where each scan for a chain is slow, all that it finds up to the rating so far is taken.
    fn floor(&self) -> Rating {
        let slow =
            if self.trial.clues.all.is_empty() { DEPTHS[0].1 } else { Reach::Short.easiest() };
        if self.reached >= slow { self.reached } else { Rating::LOWEST }
    }

    fn verdict(&mut self, outcome: Result<(), Halt>) -> Result<Verdict> {
        match (outcome, self.known.take()) {
            (Err(Halt::Failed(error)), _) => Err(error),
            (Err(Halt::Stopped), _) => Ok(Verdict::Stopped),
            (Ok(()), None | Some(Verdict::Unique(_))) => Ok(Verdict::Unique(self.reached)),
            (Err(Halt::Contradiction(_)), None) => Ok(Verdict::Unsolvable),
            (Ok(()) | Err(Halt::Stuck), Some(several @ Verdict::Several(..))) => Ok(several),
            (_, Some(Verdict::Unsolvable)) => Ok(Verdict::Unsolvable),
            _ => Err(Error::internal("internal error: the steps and the search disagree")),
        }
    }

    /// Sets up the marks of a puzzle.
    fn open(&mut self, puzzle: Givens) -> Result<(), Box<Reason>> {
        (self.known, self.reached) = (None, Rating::LOWEST);
        self.trial.forget();
        let (marks, units) = (&mut self.trial.marks, &self.blank.units);
        let codes = units.compiled.network.variables().iter().zip(puzzle.codes(0));
        self.givens.truncate(self.shared_givens);
        self.givens
            .extend(codes.filter(|it| *it.1 != 0).map(|(&var, &it)| (var, puzzle.value(it))));
        opening::place_givens(marks, &self.blank, &self.givens)
    }

    fn is_finished(&self) -> bool {
        let marks = &self.trial.marks;
        let shown = marks.units.compiled.network.variables();
        marks.emptied().is_none() && shown.iter().all(|&var| marks.is_filled(var))
    }

    /// Learns whether the puzzle has one solution. A rating ends there if it has not.
    fn search(&mut self, puzzle: Givens) -> Result<(), Halt> {
        if self.known.is_none() {
            let mut solutions: Vec<Vec<i64>> = Vec::new();
            let mut listener = Listener::new(|assignment| {
                solutions.push(assignment.to_vec());
                ControlFlow::Continue(())
            });
            let goal = Goal { limit: 2, shows_solutions: true };
            self.runner.run(puzzle, goal, &mut listener).map_err(Halt::Failed)?;
            if listener.tally.end == End::Stopped {
                return Err(Halt::Stopped);
            }
            self.known = Some(self.learn(&solutions));
        }
        let is_wanted =
            matches!(self.known, Some(Verdict::Unique(_))) || self.found.explained.is_some();
        if is_wanted { Ok(()) } else { Err(Halt::Stuck) }
    }

    fn learn(&mut self, solutions: &[Vec<i64>]) -> Verdict {
        let units = &self.blank.units;
        self.trial.is_true.fill(false);
        let Some(first) = solutions.first() else { return Verdict::Unsolvable };
        let trues = units.cells.iter().filter_map(|&var| units.candidate(var, first[var.index()]));
        trues.for_each(|candidate| self.trial.is_true[candidate] = true);
        let values = |var: Var| [first, &solutions[solutions.len() - 1]].map(|it| it[var.index()]);
        let mut shown = units.compiled.network.variables().iter().map(|&var| (var, values(var)));
        match shown.find(|(_, [a, b])| a != b) {
            Some((var, [a, b])) => Verdict::Several(var, [a.min(b), a.max(b)]),
            None => Verdict::Unique(Rating::LOWEST),
        }
    }

    /// Fills the findings with the easiest steps of this position.
    fn find(&mut self, puzzle: Givens, watch: &mut Watch) -> Result<(), Halt> {
        if let Some(unit) = self.trial.marks.emptied() {
            return Err(Halt::Contradiction(Box::new(Reason::of([unit]))));
        } else if self.known == Some(Verdict::Unsolvable)
            && let Some(reason) = subsets::crowded(&self.trial.marks)
        {
            return Err(Halt::Contradiction(Box::new(reason)));
        }
        self.trial.marks.forget_placed_singles();
        for &(easiest, rung) in self.ladder {
            if !self.found.wants(easiest) || self.found.is_at_floor() {
                break;
            } else if easiest >= NEEDS_SEARCH {
                self.search(puzzle)?;
            }
            watch.look()?;
            self.try_rung(rung, watch)?;
        }
        if self.found.targets.is_empty() { Err(Halt::Stuck) } else { Ok(()) }
    }

    fn try_rung(&mut self, rung: Rung, watch: &mut Watch) -> Result<(), Halt> {
        let Self { trial, found, reached, .. } = self;
        let is_unique = matches!(self.known, Some(Verdict::Unique(_)));
        // A removal can spoil a deadly pattern, and nested chains come in no set order.
        let may_swap = is_unique && *reached < DEPTHS[0].1;
        let swaps = Swaps { marks: &trial.marks, clues: &trial.clues };
        match rung {
            Rung::Pattern(find) => find(&trial.marks, found),
            Rung::Long(find) => find(&trial.marks, found, watch)?,
            Rung::LastInClue => trial.finish_clues(found),
            Rung::Clues => {
                if let Some(reason) = trial.apply_clues(found, watch)? {
                    return Err(Halt::Contradiction(Box::new(reason)));
                }
            }
            Rung::ClueExclusion => trial.exclude_by_clues(found, watch)?,
            Rung::UniqueLoops if may_swap => swaps.loops(found),
            Rung::Grave if may_swap => swaps.grave(found),
            Rung::Cheapest(reach) => trial.refute_cheapest(reach, found, watch)?,
            Rung::Nested if is_unique => trial.refute_nested(*reached, found, watch)?,
            Rung::Cases => {
                // A helper may have several values that fit the one solution.
                let units = &self.blank.units;
                let cells =
                    if is_unique { units.compiled.network.variables() } else { &units.cells };
                trial.refute_by_cases(cells, found, watch)?;
            }
            Rung::UniqueLoops | Rung::Grave | Rung::Nested => {}
        }
        Ok(())
    }
}
