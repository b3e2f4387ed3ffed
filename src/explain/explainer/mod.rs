//! Takes a puzzle from its givens to its end, by the easiest steps that each position has.

mod stages;

use std::ops::ControlFlow;
use std::sync::Arc;

use super::finders::{FINDERS, Finder, NEEDS_SEARCH, ORDER_FREE};
use super::findings::{Findings, Reason};
use super::marks::Marks;
use super::path::{Path, Purpose};
use super::patterns::subsets;
use super::patterns::uniqueness::Uniqueness;
use super::rating::{Rating, Technique};
use super::start;
use super::steps::{Explanation, Mark, Verdict};
use super::trials::{DEPTHS, TIERS, Trial};
use super::units::Units;
use super::wording::{Spell, group_names};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::search::{End, Givens, Goal, Listener, Runner, Strategy};
use crate::stop::{Stop, Stopped, Timer};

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
    /// Tests shorten it, to reach the last techniques with easy puzzles.
    pub(super) finders: &'static [(Rating, Finder)],
    /// With the network as it was stated, which that of the trial may not be.
    strategy: Strategy,
    trial: Trial,
    /// The marks before any given.
    blank: Marks,
    /// The givens of the network, then those of the puzzle.
    givens: Vec<(Var, i64)>,
    shared_givens: usize,
    found: Findings,
    runner: Runner,
    /// Those of the groups, once a step has needed them.
    names: Option<Vec<Arc<str>>>,
    /// What a search has said of the puzzle, if one has run.
    known: Option<Verdict>,
    /// By variable: the first solution that it found.
    solution: Vec<i64>,
    /// The hardest step so far.
    reached: Rating,
}

/// Why there is no further step.
enum NoStep {
    Contradiction(Box<Reason>),
    /// Nothing up to the ceiling applies.
    Stuck,
    Stopped,
    Failed(Error),
}

impl From<Stopped> for NoStep {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl Explainer {
    pub fn new(strategy: &Strategy) -> Result<Self> {
        strategy.compiled.network.refuse_objective("an explanation or a rating")?;
        let units = Arc::new(Units::new(&strategy.in_bits()?.compiled, strategy.stop())?);
        let setup = &strategy.stop().start_setup();
        let (blank, givens) = start::blank(units);
        let trial = Trial::new(blank.clone(), setup);
        setup.finish()?;
        Ok(Self {
            finders: FINDERS,
            strategy: strategy.clone(),
            trial,
            blank,
            shared_givens: givens.len(),
            givens,
            found: Findings::new(),
            runner: strategy.runner(),
            names: None,
            known: None,
            solution: Vec::new(),
            reached: Rating::LOWEST,
        })
    }

    /// The rating of a puzzle with one solution. If that is above `ceiling`, the work ends early
    /// and the rating is the highest.
    pub fn rate(&mut self, puzzle: Givens, ceiling: Rating) -> Result<Verdict> {
        let stop = self.start_clock();
        if let Some(explanation) =
            self.under_fog(puzzle, Extent::Whole, &stop, &|_, _| String::new())?
        {
            return Ok(explanation.verdict);
        }
        self.found.explained = None;
        let outcome = self.solve_unrecorded(puzzle, ceiling, &mut stop.start());
        match (outcome, &self.known) {
            (Err(NoStep::Stuck), Some(Verdict::Unique(_))) => Ok(Verdict::Unique(Rating::HIGHEST)),
            (outcome, _) => self.verdict(outcome),
        }
    }

    /// The steps and the searches of a puzzle share one timeout.
    fn start_clock(&mut self) -> Stop {
        let stop = self.strategy.stop().pinned();
        self.runner.set_stop(stop.clone());
        stop
    }

    /// As [`solve`](Self::solve), but with no record, and with a search only where it is needed.
    fn solve_unrecorded(
        &mut self,
        puzzle: Givens,
        ceiling: Rating,
        timer: &mut Timer,
    ) -> Result<(), NoStep> {
        self.load(puzzle).map_err(NoStep::Contradiction)?;
        let compiled = &self.blank.units.compiled;
        let network = &compiled.network;
        // Otherwise a full grid may still break a clue, or leave a helper no value.
        if !compiled.has_only_all_different || network.variables().len() < network.len() {
            self.search(puzzle)?;
        }
        while !self.is_finished() {
            // The last resort always succeeds, so there is no need to see how.
            let ceiling = ceiling.min(DEPTHS[DEPTHS.len() - 1].1);
            // A budget must be spent, and parts named, as in `solve`.
            let Trial { budget, clues, .. } = &self.trial;
            let is_strict = budget.has_large_clues() || !clues.free_labels.is_empty();
            let free = if is_strict { Rating::LOWEST } else { ORDER_FREE };
            self.found.restart(self.floor().max(self.reached.min(free)).min(ceiling), ceiling);
            let outcome = self.find(puzzle, timer);
            if let Err(NoStep::Stuck) = outcome {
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
        if let Some(explanation) = self.under_fog(puzzle, extent, &stop, spell)? {
            return Ok(explanation);
        }
        self.found.explained = Some(Vec::new());
        let loaded = self.load(puzzle).map_err(NoStep::Contradiction);
        let mut path = Path::new(self.trial.marks.clone());
        let outcome =
            loaded.and_then(|()| self.solve(puzzle, extent, &mut path, &mut stop.start()));
        self.conclude(outcome, path, extent, spell)
    }

    fn conclude(
        &mut self,
        outcome: Result<(), NoStep>,
        mut path: Path,
        extent: Extent,
        spell: Spell,
    ) -> Result<Explanation> {
        if let Err(NoStep::Contradiction(reason)) = &outcome {
            path.fail(Reason::clone(reason), &self.trial.marks);
        }
        let verdict = self.verdict(outcome)?;
        let purpose = match (verdict, extent) {
            (Verdict::Stopped, _) => Purpose::Everything,
            (Verdict::Unique(_), Extent::Whole) => Purpose::Placements,
            (Verdict::Unique(_) | Verdict::Unsolvable, _) => Purpose::LastStep,
            (_, Extent::Hint) if path.ends_in_placement() => Purpose::LastStep,
            _ => Purpose::Sketch,
        };
        let names = self.names.get_or_insert_with(|| group_names(&self.blank.units));
        let explanation = path.into_explanation(&mut self.trial, verdict, purpose, names, spell);
        Ok(Explanation { network: Arc::clone(&self.strategy.compiled.network), ..explanation })
    }

    /// Applies steps to the end, or to the first placement of a hint, and records them.
    fn solve(
        &mut self,
        puzzle: Givens,
        extent: Extent,
        path: &mut Path,
        timer: &mut Timer,
    ) -> Result<(), NoStep> {
        self.search(puzzle)?;
        let mut ceiling =
            if let Some(Verdict::Several(..)) = self.known { QUICK } else { Rating::HIGHEST };
        while self.known == Some(Verdict::Unsolvable) || !self.is_finished() {
            self.found.restart(self.floor().min(ceiling), ceiling);
            match (self.find(puzzle, timer), self.known) {
                (Err(NoStep::Stuck), Some(Verdict::Unsolvable)) => {
                    return Err(NoStep::Contradiction(Box::default()));
                }
                // A search must be taken on trust, so the long proofs before it serve no reader.
                (Err(NoStep::Stuck), Some(Verdict::Unique(_))) if ceiling > QUICK => {
                    path.rewind(QUICK, &mut self.trial.marks);
                    self.trial.forget();
                    (ceiling, self.reached) = (QUICK, Rating::HIGHEST);
                    continue;
                }
                (Err(NoStep::Stuck), Some(Verdict::Unique(_))) => {
                    self.found.restart(Rating::HIGHEST, Rating::HIGHEST);
                    self.trial.reveal(&mut self.found, timer)?;
                }
                (outcome, _) => outcome?,
            }
            self.reached = self.reached.max(self.found.best);
            let wants_one = extent == Extent::Hint && self.known != Some(Verdict::Unsolvable);
            let findings = self.found.explained.replace(Vec::new()).unwrap_or_default();
            if path.apply(findings, &mut self.trial.marks, wants_one).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Where each scan for a chain is slow, all that it finds up to the rating so far is taken.
    fn floor(&self) -> Rating {
        let slow = if self.trial.clues.all.is_empty() { DEPTHS[0].1 } else { TIERS[0].0 };
        if self.reached >= slow { self.reached } else { Rating::LOWEST }
    }

    fn verdict(&mut self, outcome: Result<(), NoStep>) -> Result<Verdict> {
        match (outcome, self.known.take()) {
            (Err(NoStep::Failed(error)), _) => Err(error),
            (Err(NoStep::Stopped), _) => Ok(Verdict::Stopped),
            (Ok(()), None | Some(Verdict::Unique(_))) => Ok(Verdict::Unique(self.reached)),
            (Err(NoStep::Contradiction(_)), None) => Ok(Verdict::Unsolvable),
            (
                Ok(()) | Err(NoStep::Stuck),
                Some(open @ (Verdict::Several(..) | Verdict::Fogbound)),
            ) => Ok(open),
            (_, Some(Verdict::Unsolvable)) => Ok(Verdict::Unsolvable),
            _ => Err(Error::internal("internal error: the steps and the search disagree")),
        }
    }

    /// Sets up the marks of a puzzle.
    fn load(&mut self, puzzle: Givens) -> Result<(), Box<Reason>> {
        let network = Arc::clone(self.blank.units.network());
        let codes = network.variables().iter().zip(puzzle.codes(0));
        self.load_marks(codes.filter(|it| *it.1 != 0).map(|(&var, &it)| (var, puzzle.value(it))))
    }

    fn load_marks(&mut self, givens: impl Iterator<Item = Mark>) -> Result<(), Box<Reason>> {
        (self.known, self.reached) = (None, Rating::LOWEST);
        self.trial.forget();
        self.givens.truncate(self.shared_givens);
        self.givens.extend(givens);
        start::place_givens(&mut self.trial.marks, &self.blank, &self.givens)
    }

    fn is_finished(&self) -> bool {
        let marks = &self.trial.marks;
        let shown = marks.units.network().variables();
        marks.emptied().is_none() && shown.iter().all(|&var| marks.is_filled(var))
    }

    /// Learns whether the puzzle has one solution. A rating ends there if it has not.
    fn search(&mut self, puzzle: Givens) -> Result<(), NoStep> {
        if self.known.is_none() {
            let mut solutions: Vec<Vec<i64>> = Vec::new();
            let mut listener = Listener::new(|assignment| {
                solutions.push(assignment.to_vec());
                ControlFlow::Continue(())
            });
            let goal = Goal { limit: 2, shows_solutions: true };
            self.runner.run(puzzle, goal, &mut listener).map_err(NoStep::Failed)?;
            if listener.stats.end == End::Stopped {
                return Err(NoStep::Stopped);
            }
            self.known = Some(self.record_solutions(&solutions));
            self.trial.clues.number_freely(matches!(self.known, Some(Verdict::Unique(_))));
        }
        let is_wanted =
            matches!(self.known, Some(Verdict::Unique(_))) || self.found.explained.is_some();
        if is_wanted { Ok(()) } else { Err(NoStep::Stuck) }
    }

    fn record_solutions(&mut self, solutions: &[Vec<i64>]) -> Verdict {
        let units = &self.blank.units;
        self.trial.is_true.fill(false);
        let Some(first) = solutions.first() else { return Verdict::Unsolvable };
        self.solution.clone_from(first);
        let trues = units.cells.iter().filter_map(|&var| units.candidate(var, first[var.index()]));
        trues.for_each(|candidate| self.trial.is_true[candidate] = true);
        let values = |var: Var| [first, &solutions[solutions.len() - 1]].map(|it| it[var.index()]);
        let mut shown = units.network().variables().iter().map(|&var| (var, values(var)));
        match shown.find(|(_, [a, b])| a != b) {
            Some((var, [a, b])) => Verdict::Several(var, [a.min(b), a.max(b)]),
            None => Verdict::Unique(Rating::LOWEST),
        }
    }

    /// Fills the findings with the easiest steps of this position.
    fn find(&mut self, puzzle: Givens, timer: &mut Timer) -> Result<(), NoStep> {
        if let Some(unit) = self.trial.marks.emptied() {
            return Err(NoStep::Contradiction(Box::new(Reason::of([unit]))));
        } else if self.known == Some(Verdict::Unsolvable)
            && let Some(reason) = subsets::crowded(&self.trial.marks)
        {
            return Err(NoStep::Contradiction(Box::new(reason)));
        }
        self.trial.marks.forget_placed_singles();
        for &(easiest, finder) in self.finders {
            if !self.found.wants(easiest) || self.found.is_at_floor() {
                break;
            } else if easiest >= NEEDS_SEARCH {
                self.search(puzzle)?;
            }
            timer.look()?;
            self.run_finder(finder, timer)?;
        }
        if self.found.targets.is_empty() { Err(NoStep::Stuck) } else { Ok(()) }
    }

    fn run_finder(&mut self, finder: Finder, timer: &mut Timer) -> Result<(), NoStep> {
        let Self { trial, found, reached, .. } = self;
        let is_unique = matches!(self.known, Some(Verdict::Unique(_)));
        // A removal can spoil a deadly pattern, and nested chains come in no set order.
        let may_swap = is_unique && *reached < DEPTHS[0].1;
        let uniqueness = Uniqueness { marks: &trial.marks, clues: &trial.clues };
        match finder {
            Finder::Pattern(find) => find(&trial.marks, found),
            Finder::Slow(find) => find(&trial.marks, found, timer)?,
            Finder::LastInClue => trial.finish_clues(found),
            Finder::Clues => {
                if let Some(reason) = trial.apply_clues(found, timer)? {
                    return Err(NoStep::Contradiction(Box::new(reason)));
                }
            }
            Finder::RequiredDigits => trial.require_digits(found, timer)?,
            Finder::Naming => trial.name_a_part(found, timer)?,
            Finder::Brief(tenths) => trial.refute_briefly(tenths, found, timer)?,
            Finder::ClueExclusion => trial.exclude_by_clues(found, timer)?,
            Finder::UniqueLoops if may_swap => uniqueness.loops(found),
            Finder::Bug if may_swap => uniqueness.bug(found),
            Finder::Forcing(kind) => trial.refute_by_chains(kind, found, timer)?,
            Finder::Nested if is_unique => trial.refute_nested(*reached, found, timer)?,
            // Where there are other solutions than the one that is known, a case may not fail.
            Finder::Cases if self.known == Some(Verdict::Fogbound) => {}
            Finder::Cases => trial.refute_by_cases(is_unique, found, timer)?,
            Finder::UniqueLoops | Finder::Bug | Finder::Nested => {}
        }
        Ok(())
    }
}
