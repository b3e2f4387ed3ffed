//! Many small questions about one network: is there a solution with this value, or without it?
//!
//! The network is compiled and its propagators are made once. A puzzle is posed by narrowing
//! domains, and each question about it assumes one fact more. Depth-first search answers the easy
//! ones and takes turns with lanes and a learner on the rest. An assumption is a decision to the
//! learner, so its clauses hold for every question, until another puzzle is posed.

mod ledger;
mod question;
mod sampler;
mod survey;
mod wishes;

use std::sync::Arc;

use super::candidates::Candidates;
use super::learn::{Faith, Learner, Pace, Temper};
use super::propagation::Rule;
use super::swarm::Swarm;
use super::walk::{Effort, Step, Walk};
use super::{Dfs, Recipe};
use crate::engine::{Domains, Simd};
use crate::error::Error;
use crate::network::{Checker, Network};
use crate::stop::Stopped;
pub(crate) use ledger::Ledger;
pub(crate) use question::{Abort, Fact, Limit};
pub(crate) use sampler::Sampler;
pub(crate) use survey::Survey;
use wishes::Wishes;

/// The work that depth-first search does alone, where groups are all there is and elsewhere.
/// Tests shrink these, so that tiny networks reach the learner too.
const HEAD_START_ON_GROUPS: u64 = if cfg!(test) { 100 } else { 60_000 };
const HEAD_START: u64 = if cfg!(test) { 100 } else { 150_000 };
/// The work of one turn at the least, and at the most.
const FIRST_TURN: u64 = if cfg!(test) { 100 } else { 20_000 };
const LONGEST_TURN: u64 = 2_000_000;
/// On groups alone, depth-first search that has found nothing gets one part in this many.
const TOKEN_PART: u64 = 50;
/// Beside lanes, the others each get one part in this many.
const PART_BESIDE_LANES: u64 = if cfg!(test) { 1 } else { 6 };

pub(crate) struct Prober {
    recipe: Recipe,
    dfs: Dfs,
    wishes: Arc<Wishes>,
    /// The mark of the posed puzzle's fixpoint, unless it has no solution.
    base: Option<usize>,
    /// Made for the first hard question about a puzzle.
    learner: Option<Learner>,
    /// Likewise, and then `None` inside if the puzzle is better off without lanes.
    swarm: Option<Option<Swarm>>,
    checker: Checker,
    solution: Vec<i64>,
}

impl Prober {
    pub fn new(recipe: Recipe) -> Self {
        let wishes = Arc::new(Wishes::new(&recipe.compiled));
        Self::with_wishes(recipe, wishes)
    }

    /// The recipe's own propagators run in depth-first search only.
    fn with_wishes(mut recipe: Recipe, wishes: Arc<Wishes>) -> Self {
        recipe.policy = Some(wishes.steering(recipe.order.maker(&recipe.compiled, recipe.seed)));
        let dfs = recipe.dfs(Rule::FOR_SEARCH);
        recipe.propagators.clear();
        let checker = Checker::new(Arc::clone(&recipe.compiled.network));
        Self {
            recipe,
            dfs,
            wishes,
            base: None,
            learner: None,
            swarm: None,
            checker,
            solution: Vec::new(),
        }
    }

    pub fn network(&self) -> &Arc<Network> {
        &self.recipe.compiled.network
    }

    /// Starts afresh on the network under `limits`.
    pub fn pose<'a>(
        &mut self,
        limits: impl IntoIterator<Item = &'a Limit>,
        ledger: &mut Ledger,
    ) -> Result<(), Stopped> {
        (self.learner, self.swarm) = (None, None);
        self.base = self.dfs.begin_within(limits, &mut ledger.watch)?;
        ledger.add(Effort::default(), self.dfs.effort());
        Ok(())
    }

    /// Makes later searches try these values of the shown variables first.
    pub fn lean_towards(&mut self, solution: &[i64]) {
        self.wishes.set_all(false);
        let wished = self.network().variables().iter().zip(solution);
        wished.for_each(|(&var, &value)| self.wishes.set(var, value, true));
    }

    /// Seeks a random solution of the bare network. Says whether `budget` was enough for one.
    pub fn fill(&mut self, seed: u64, budget: u64, ledger: &mut Ledger) -> Result<bool, Abort> {
        self.recipe.seed = seed;
        self.wishes.set_all(true);
        self.wishes.reseed(seed);
        self.pose([], ledger)?;
        Ok(self.exists(None, budget, ledger)? == Some(true))
    }

    /// Adds a fact to the posed puzzle.
    pub fn establish(&mut self, fact: Fact, ledger: &mut Ledger) -> Result<(), Stopped> {
        self.learner.iter_mut().for_each(|learner| learner.establish(fact.parts()));
        self.base = self.enter(Some(fact), ledger)?;
        Ok(())
    }

    /// Whether some solution agrees with `fact`, unless finding out takes more work than `budget`.
    pub fn exists(
        &mut self,
        fact: Option<Fact>,
        budget: u64,
        ledger: &mut Ledger,
    ) -> Result<Option<bool>, Abort> {
        let found = self.count(fact, 1, |work| work > budget, |_| {}, ledger)?;
        Ok(found.map(|found| found > 0))
    }

    /// The shown values of the solution that was found last.
    pub fn solution(&self) -> Vec<i64> {
        self.network().variables().iter().map(|var| self.solution[var.index()]).collect()
    }

    /// Counts the solutions that agree with `fact`, up to `limit`, unless it `gives_up` at some
    /// amount of work. `visit` may see a solution twice, since two searches may each find it.
    fn count(
        &mut self,
        fact: Option<Fact>,
        limit: u64,
        gives_up: impl Fn(u64) -> bool,
        mut visit: impl FnMut(&[i64]),
        ledger: &mut Ledger,
    ) -> Result<Option<u64>, Abort> {
        let Some(mark) = self.enter(fact, ledger)? else { return Ok(Some(0)) };
        let has_only_groups = self.recipe.compiled.has_only_groups;
        let head_start = if has_only_groups { HEAD_START_ON_GROUPS } else { HEAD_START };
        let (mut plain, mut learning) = (Turns::new(&self.dfs), None);
        let (mut lanes, mut work) = (None, 0);
        loop {
            let turn = (work / 4).clamp(FIRST_TURN, LONGEST_TURN);
            let is_token = has_only_groups && learning.is_some() && plain.found == 0;
            if work >= head_start && lanes.is_none() && !has_only_groups {
                lanes = self.brief_swarm(mark)?.map(Turns::new);
            }
            let part = if lanes.is_some() { PART_BESIDE_LANES } else { 1 };
            if work >= head_start * part && learning.is_none() {
                learning = self.brief_learner(fact).map(Turns::new);
            }
            plain.until += turn / if is_token { TOKEN_PART } else { part };
            lanes.iter_mut().for_each(|turns| turns.until += turn);
            learning.iter_mut().for_each(|turns| turns.until += turn / part);
            work += turn;

            let learner = self.learner.as_mut().map(|learner| learner as &mut dyn Walk);
            let walks = [(&mut self.dfs as &mut dyn Walk, &mut plain)];
            let swarm = self.swarm.iter_mut().flatten().map(|swarm| swarm as &mut dyn Walk);
            let later = swarm.zip(lanes.as_mut()).chain(learner.zip(learning.as_mut()));
            for (walk, turns) in walks.into_iter().chain(later) {
                loop {
                    let (before, step) =
                        (walk.effort(), walk.next(turns.until, &mut ledger.watch)?);
                    ledger.add(before, walk.effort());
                    match step {
                        Step::Paused => break,
                        Step::Stopped => return Err(Abort::Stopped),
                        Step::Exhausted => return Ok(Some(turns.found)),
                        Step::Solution => turns.found += 1,
                    }
                    walk.solution(&mut self.solution);
                    if let Some(fault) = self.checker.fault(&self.solution) {
                        let message = "internal error: the search found a solution that breaks";
                        return Err(Error::internal(format!("{message} {fault}")).into());
                    }
                    visit(&self.solution);
                    if turns.found == limit {
                        return Ok(Some(limit));
                    }
                }
            }
            ledger.look()?;
            if gives_up(work) {
                return Ok(None);
            }
        }
    }

    /// Puts depth-first search at the posed puzzle with one fact more, and returns its mark.
    fn enter(&mut self, fact: Option<Fact>, ledger: &mut Ledger) -> Result<Option<usize>, Stopped> {
        let Some(base) = self.base else { return Ok(None) };
        let narrow = |domains: &mut Domains| fact.map_or(Ok(()), |fact| fact.apply(domains));
        let before = self.dfs.effort();
        let mark = self.dfs.begin_at(base, narrow, &mut ledger.watch);
        ledger.add(before, self.dfs.effort());
        mark
    }

    /// The domains of depth-first search, as they were at a mark.
    fn domains_at(&self, mark: usize) -> Domains {
        let mut domains = self.dfs.domains().clone();
        domains.undo_to(mark);
        domains
    }

    /// Sets lanes to the question that depth-first search began at `mark`, if the puzzle fits.
    fn brief_swarm(&mut self, mark: usize) -> Result<Option<&Swarm>, Error> {
        if let (None, Some(base)) = (&self.swarm, self.base) {
            let (compiled, simd) = (&self.recipe.compiled, Simd::detect()?);
            let candidates = Candidates::new(compiled, &self.domains_at(base), true);
            self.swarm = Some(
                candidates.and_then(|all| Swarm::new(compiled, None, Arc::new(all), simd, false)),
            );
        }
        let domains = self.domains_at(mark);
        let Some(Some(swarm)) = &mut self.swarm else { return Ok(None) };
        swarm.begin_within(&domains);
        Ok(Some(swarm))
    }

    /// Sets the learner to a question, unless the puzzle is too large for one.
    fn brief_learner(&mut self, fact: Option<Fact>) -> Option<&Learner> {
        if self.learner.is_none() {
            let compiled = &self.recipe.compiled;
            let candidates = Candidates::new(compiled, &self.domains_at(self.base?), true)?;
            let is_square = compiled.has_only_groups && candidates.has_houses();
            let faith = if is_square { Faith::OnTrial } else { Faith::Doubted };
            let temper =
                Temper { faith, pace: Pace::USUAL, seed: self.recipe.seed, precedences: &[] };
            self.learner = Some(Learner::new(&self.recipe, Arc::new(candidates), temper));
        }
        let learner = self.learner.as_mut()?;
        learner.assume(fact.map(Fact::parts), |var, value| self.wishes.has(var, value));
        Some(learner)
    }
}

/// One search's part in a question.
struct Turns {
    until: u64,
    found: u64,
}

impl Turns {
    fn new(walk: &impl Walk) -> Self {
        Self { until: walk.effort().work, found: 0 }
    }
}
