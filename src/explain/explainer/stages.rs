//! Explains a puzzle under fog, as a run of hints, each on the clues that are in view.

use std::sync::Arc;

use super::{Explainer, Extent, NoStep};
use crate::engine::Var;
use crate::error::Result;
use crate::explain::findings::{Finding, Reason};
use crate::explain::fog::{Fogged, View, forced};
use crate::explain::path::{Path, opening};
use crate::explain::rating::{Rating, Technique};
use crate::explain::steps::{Explanation, Mark, Step, Verdict};
use crate::explain::wording::{Spell, Writer};
use crate::network::Network;
use crate::search::{Givens, Settings, Strategy};
use crate::stop::{Stop, unless_stopped};

/// How far the steps so far have come.
struct Progress {
    /// By variable: its marks.
    left: Vec<Vec<i64>>,
    placed: Vec<Mark>,
}

/// Where a hint under fog starts from.
struct Resumption<'a> {
    progress: &'a Progress,
    solution: &'a [i64],
    /// What a search has said of the clues in view.
    known: Verdict,
    /// The value to place on the word of a search, if no technique finds one.
    last_resort: &'a dyn Fn() -> Result<Option<Mark>>,
}

impl Progress {
    fn has(&self, var: Var) -> bool {
        self.placed.iter().any(|mark| mark.0 == var)
    }

    fn apply(&mut self, step: &Step) {
        step.narrow(&mut self.left);
        self.placed.extend(&step.placed);
    }
}

impl Explainer {
    /// `None` if there is no fog, or no solution. A contradiction is shown with all the clues.
    pub(super) fn under_fog(
        &mut self,
        puzzle: Givens,
        extent: Extent,
        stop: &Stop,
        spell: Spell,
    ) -> Result<Option<Explanation>> {
        let Some(fogged) = Fogged::new(&self.strategy.compiled.network, puzzle)? else {
            return Ok(None);
        };
        self.known = None;
        let settings = &Settings { stop: stop.clone(), ..self.strategy.settings().clone() };
        match (self.search(puzzle), self.known) {
            (Err(NoStep::Failed(error)), _) => Err(error),
            (_, Some(Verdict::Unsolvable)) => Ok(None),
            (_, whole) => {
                let whole = whole.unwrap_or(Verdict::Stopped);
                fogged.explain((whole, &self.solution), extent, settings, spell).map(Some)
            }
        }
    }

    /// The marks of each variable and what is placed, before any step. There must be a solution.
    fn opening(&mut self, progress: Option<&Progress>) -> (Vec<Vec<i64>>, Vec<Mark>) {
        let _ = self.load_marks(progress.into_iter().flat_map(|it| &it.placed).copied());
        for (var, left) in progress.iter().flat_map(|it| it.left.iter().enumerate()) {
            self.trial.marks.confine(Var::new(var), |value| left.contains(&value));
        }
        opening(&self.trial.marks)
    }

    /// Goes on from where other clues have led.
    fn resume(
        &mut self,
        Resumption { progress, solution, known, last_resort }: Resumption,
        extent: Extent,
        spell: Spell,
    ) -> Result<Explanation> {
        let stop = self.start_clock();
        self.opening(Some(progress));
        self.record_solutions(&[solution.to_vec()]);
        (self.known, self.found.explained) = (Some(known), Some(Vec::new()));
        let mut path = Path::new(self.trial.marks.clone());
        let mut outcome = self.solve(Givens::BARE, extent, &mut path, &mut stop.start());
        if matches!((&outcome, known), (Err(NoStep::Stuck), Verdict::Fogbound)) {
            let marks = &mut self.trial.marks;
            match unless_stopped(last_resort())? {
                None => outcome = Err(NoStep::Stopped),
                Some(None) => {}
                Some(Some((var, value))) => {
                    let targets = Vec::from_iter(marks.units.candidate(var, value));
                    let (rating, reason) = (Rating::HIGHEST, Reason::default());
                    let _ = path.apply(
                        vec![Finding { rating, targets, holds: true, reason }],
                        marks,
                        true,
                    );
                    self.reached = rating;
                }
            }
        }
        self.conclude(outcome, path, extent, spell)
    }
}

impl Fogged {
    /// `whole` is what a search has said of the puzzle, which has this `solution`.
    fn explain(
        &self,
        (whole, solution): (Verdict, &[i64]),
        extent: Extent,
        settings: &Settings,
        spell: Spell,
    ) -> Result<Explanation> {
        let mut view = self.view(|_| false);
        let (mut strategy, mut explainer) = self.stage(&view, settings)?;
        let (start, givens) = explainer.opening(None);
        let mut progress = Progress { left: start.clone(), placed: givens.clone() };
        let (mut steps, mut reached) = (Vec::new(), Rating::LOWEST);
        let verdict = loop {
            if whole == Verdict::Stopped {
                break whole;
            }
            let wider = self.view(|var| progress.has(var));
            let revealed = Vec::from_iter(wider.since(&view));
            if !revealed.is_empty() {
                let Some(next) = unless_stopped(self.stage(&wider, settings))? else {
                    break Verdict::Stopped;
                };
                ((strategy, explainer), view) = (next, wider);
                let mut step = lifting(&progress, explainer.opening(Some(&progress)));
                let (compiled, before) = (&strategy.compiled, &progress.left);
                let revealed = revealed.iter().map(|it| (&self.network.constraints()[it.0], it.1));
                step.text = Writer { compiled, spell, before, step: &step }.lifting(revealed);
                progress.apply(&step);
                steps.push(step);
                continue;
            }
            let is_all_seen = view.is_whole();
            let last_resort = &|| {
                let known = Vec::from_iter(self.network.vars().map(|var| progress.has(var)));
                Ok(forced(&strategy, solution, &known)?.pop().map(|it| (it, solution[it.index()])))
            };
            let known = if is_all_seen { whole } else { Verdict::Fogbound };
            let from = Resumption { progress: &progress, solution, known, last_resort };
            let stage =
                explainer.resume(from, if is_all_seen { extent } else { Extent::Hint }, spell)?;
            let has_placed = stage.steps.iter().any(|step| !step.placed.is_empty());
            stage.steps.iter().for_each(|step| progress.apply(step));
            steps.extend(stage.steps);
            reached = reached.max(explainer.reached);
            let is_solved = self.network.variables().iter().all(|&var| progress.has(var));
            let is_over = is_all_seen || is_solved || has_placed && extent == Extent::Hint;
            match whole {
                _ if stage.verdict == Verdict::Stopped => break Verdict::Stopped,
                _ if has_placed && !is_over => {}
                Verdict::Unique(_) if is_over => break Verdict::Unique(reached),
                Verdict::Unique(_) => break Verdict::Fogbound,
                several => break several,
            }
        };
        let network = Arc::new(Network::clone(&self.network));
        Ok(Explanation { network, verdict, start, givens, steps })
    }

    fn stage(&self, view: &View, settings: &Settings) -> Result<(Strategy, Explainer)> {
        let strategy = self.strategy(view, settings)?;
        Explainer::new(&strategy).map(|explainer| (strategy, explainer))
    }
}

/// What comes with new clues before any step on them: their givens, and the marks that they clear.
fn lifting(progress: &Progress, (left, mut placed): (Vec<Vec<i64>>, Vec<Mark>)) -> Step {
    placed.retain(|mark| !progress.has(mark.0));
    let before = progress.left.iter().enumerate();
    let mut removed = Vec::from_iter(
        before.flat_map(|(var, values)| values.iter().map(move |&value| (Var::new(var), value))),
    );
    removed.retain(|(var, value)| !left[var.index()].contains(value));
    let (text, premises, chain, split) = Default::default();
    Step { rating: Technique::Fog.at(10), text, premises, chain, split, removed, placed }
}
