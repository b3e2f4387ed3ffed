//! What the `auto` engine decides, in the order in which it does. The numbers are in `tuning.rs`.
//!
//! 1. A long count of one puzzle is split into cubes, if there are threads to spare.
//! 2. Puzzles of all-different constraints and few values start in batch lanes.
//! 3. Other puzzles, and those that lanes leave paused, start with depth-first search. An easy one
//!    ends there without anything else being set up. One that is mostly Booleans goes straight to
//!    the learner.
//! 4. After that no one search is bet on. Subtree lanes win on small networks, on those with
//!    houses, and at listing many solutions. Learning wins on most others. With only all-different
//!    constraints, belief wins if they are tight and local search if they are loose. Each gets a
//!    share of the work. On those networks a learner that seeks one or two solutions is a team.
//!
//! `solve.rs` takes these steps. Any other engine takes them too, with only its own search, and
//! `Strategy::of_compiled` picks one if the user chose rules or an order. A setter's short
//! questions have their own shares, in `prober.rs`.

use std::sync::Arc;

use super::scheduler::{AnyCompetitor, Competitor, Lazy, Purpose, Share};
use crate::constraints::Relation;
use crate::constraints::all_different::sweep::Plan;
use crate::engine::{Domains, Simd};
use crate::error::Result;
use crate::presolve::Pairwise;
use crate::search::lanes::{BatchLanes, SubtreeLanes};
use crate::search::learn::{
    self, BeliefShare, Learner, PairwiseLearner, Precedence, TautLearner, Team,
};
use crate::search::local::LocalSearch;
use crate::search::residual::Residual;
use crate::search::tuning::Tuning;
use crate::search::{Dfs, Engine, Givens, Goal, Order, Request, Settings, Strategy};

/// Candidates that the learners on spare threads may hold together, which bounds their memory.
const MAX_EXTRA_CANDIDATES: usize = 1 << 21;

impl Strategy {
    /// A search that the user chose keeps its own counters, whatever the number of threads.
    pub(super) fn splits_into_cubes(&self, Request { givens, goal, .. }: Request) -> bool {
        self.engine == Engine::Auto
            && givens.puzzles() == 1
            && !goal.shows_solutions
            && goal.limit >= self.settings.tuning.cubes.least_limit
            && self.settings.threads.spare() > 0
    }

    pub(super) fn wants_batch_lanes(&self, Request { givens, goal, .. }: Request) -> bool {
        self.engine == Engine::Lanes
            || givens.cells > 0
            || goal.limit > self.settings.tuning.batch_lanes.max_limit_without_lanes
    }

    /// `None` unless they suit the engine and the network.
    pub fn batch_lanes(&self) -> Option<BatchLanes> {
        let (compiled, tuning) = (&self.compiled, &self.settings.tuning.batch_lanes);
        // Lanes find hidden singles only in houses, and without those their trees are far larger.
        let suits = |plan: &Plan| {
            let is_house = |&clique: &usize| compiled.cliques[clique].members.len() == plan.values;
            plan.values <= tuning.max_values
                && compiled.cliques_of.iter().all(|cliques| cliques.iter().any(is_house))
        };
        let simd = self.simd()?;
        let plan = self.plan.get_or_init(|| Plan::new(compiled).ok().filter(suits).map(Arc::new));
        let lanes = BatchLanes::new(compiled, plan.clone()?, simd);
        Some(match self.engine {
            Engine::Auto => lanes.with_max_rounds(tuning.max_rounds),
            _ => lanes,
        })
    }

    /// The work that depth-first search does alone, on a puzzle that its givens leave open.
    pub(super) fn head_start(&self, goal: Goal) -> u64 {
        match self.engine {
            Engine::Auto if self.is_for_learner(goal) => 0,
            Engine::Auto if self.is_large_all_different() => {
                self.settings.tuning.portfolio.head_start / 4
            }
            Engine::Auto => self.settings.tuning.portfolio.head_start,
            Engine::Dfs => u64::MAX,
            Engine::Lanes | Engine::Learn => 0,
        }
    }

    /// Whether it then looks near enough to its end to go on.
    pub(super) fn extends_head_start(&self, dfs: &Dfs, goal: Goal) -> bool {
        self.engine == Engine::Auto
            && !self.is_large_all_different()
            && !self.is_for_learner(goal)
            && dfs.is_making_headway()
    }

    /// Whether a learner is expected to beat lanes, on a network of mixed constraints. Without
    /// houses it does on large ones, and wherever a few cuts explain what a long search would find.
    pub(super) fn suits_learner(&self, residual: &Residual) -> bool {
        let is_large = residual.open > self.settings.tuning.portfolio.max_small_mixed;
        let is_hard_for_lanes =
            || is_large || self.compiled.relations().any(Relation::is_on_a_graph);
        !self.compiled.has_only_all_different
            && (!residual.has_houses() && is_hard_for_lanes() || self.is_mostly_clauses())
    }

    /// Whether it is flat, and a learner has clauses for most of its constraints: all but sums.
    fn is_mostly_clauses(&self) -> bool {
        let is_sum = |it: &&Relation| matches!(it, Relation::Linear(sum) if sum.terms.len() > 2);
        let relations = || self.compiled.relations();
        self.compiled.network.is_flat
            && 2 * relations().filter(is_sum).count() < relations().count()
    }

    /// Whether it is so like a SAT problem that no other search is worth setting up: it has no
    /// houses but pairs, and is mostly Booleans under many constraints. A flat one with intervals
    /// is the learner's too.
    fn is_for_learner(&self, goal: Goal) -> bool {
        let (network, tuning) = (&self.compiled.network, &self.settings.tuning.portfolio);
        let booleans = || network.vars().filter(|&var| network.values(var).len() == 2).count();
        if network.is_flat {
            return self.compiled.has_intervals();
        }
        goal.limit <= tuning.max_limit_for_learner
            && self.compiled.houses().all(|house| house.members.len() <= 2)
            && 4 * network.constraints().len() >= network.len()
            && booleans() >= tuning.min_booleans.max(network.len() / 2)
    }

    /// Depth-first search descends for long without failing on these, however hard they are.
    fn is_large_all_different(&self) -> bool {
        self.compiled.has_only_all_different && !self.is_small()
    }

    fn is_small(&self) -> bool {
        self.compiled.network.len() <= self.settings.tuning.portfolio.max_small_all_different
    }
}

/// Chooses the competitors of the portfolio for a puzzle that outlasts the head start.
pub(super) struct Selector<'a> {
    strategy: &'a Strategy,
    residual: Arc<Residual>,
    /// `None` unless the values are interchangeable.
    precedences: Option<Vec<Precedence>>,
    /// The form that learners search, if they do better without the labels of a partition.
    pairwise: Option<Pairwise>,
    /// Nothing is asked of a solution but the network's own constraints.
    is_bare: bool,
    /// Its main learner is a [`Team`].
    has_team: bool,
}

impl<'a> Selector<'a> {
    pub fn new(
        strategy: &'a Strategy,
        residual: Residual,
        (root, givens): (&Domains, Givens),
        goal: Goal,
    ) -> Self {
        let precedences = learn::precedences(&strategy.compiled, &residual).filter(|_| {
            strategy.settings.propagators.is_empty() && !strategy.settings.obeys_branching
        });
        let Strategy { compiled, settings, .. } = strategy;
        // A user's propagator or a given may speak of the labels.
        let may_rewrite = !settings.skips_derived && settings.propagators.is_empty();
        let pairwise = may_rewrite.then(|| compiled.pairwise(root)).flatten();
        let pairwise = pairwise.filter(|form| {
            let mut given = givens.values().map(|(at, _)| compiled.network.variables()[at]);
            !given.any(|var| form.pairs.partition.labels.contains(&var))
        });
        let is_bare = may_rewrite && givens.values().next().is_none();
        let has_team = strategy.engine == Engine::Auto
            && compiled.has_only_all_different
            && (settings.rules.is_none() && settings.propagators.is_empty())
            && goal.limit <= settings.tuning.portfolio.max_limit_for_learner;
        Self { strategy, residual: Arc::new(residual), precedences, pairwise, is_bare, has_team }
    }

    /// `None` if the puzzle does not fit in lanes, or is known to be better off without them.
    pub fn lanes(
        &self,
        root: (&Domains, Givens),
        may_repeat: bool,
        goal: Goal,
    ) -> Result<Option<SubtreeLanes>> {
        let Self { strategy, residual, precedences, .. } = self;
        let suits_lanes = residual.has_houses() && precedences.is_none() && strategy.is_small();
        let is_wanted = match strategy.engine {
            Engine::Auto if strategy.is_for_learner(goal) => false,
            Engine::Auto => !strategy.compiled.has_only_all_different || suits_lanes,
            Engine::Lanes => true,
            Engine::Dfs | Engine::Learn => false,
        };
        let simd = is_wanted.then(Simd::detect).transpose()?;
        Ok(simd.and_then(|simd| {
            SubtreeLanes::new(strategy, Some(root), Arc::clone(residual), simd, may_repeat)
        }))
    }

    /// All but depth-first search, in the order of their turns.
    pub fn competitors(
        &self,
        lanes: Option<SubtreeLanes>,
        goal: Goal,
    ) -> Vec<Box<AnyCompetitor<'_>>> {
        let Self { strategy, residual, precedences, .. } = self;
        let Settings { tuning: Tuning { portfolio: tuning, local, .. }, seed, .. } =
            &strategy.settings;
        if let Some(taut) = (self.is_bare && goal.limit <= 2)
            .then(|| TautLearner::new(strategy, residual))
            .flatten()
        {
            return vec![Box::new(Competitor::new(taut, Purpose::Enumerate, Share::steady(1.0)))];
        }
        let has_local_search = strategy.engine == Engine::Auto
            && strategy.compiled.has_only_all_different
            && goal.limit == 1;
        let is_loose =
            residual.len() >= tuning.loose_candidates * residual.open || !residual.has_houses();
        let mut lanes_share = Share::steady(1.0);
        let (wait, share) = if lanes.is_some() && self.learner_leads(goal) {
            let (wait, late) = match self.pairwise {
                // That form takes long to set up.
                Some(_) => (tuning.lanes_head_start, tuning.share_beside_pairwise),
                None => (0, tuning.share_beside_learner),
            };
            lanes_share = Share { early: 1.0, change_at: wait, late };
            (wait, 1.0)
        } else if lanes.is_some() {
            (tuning.lanes_head_start, tuning.share_beside_lanes)
        } else if has_local_search && is_loose {
            (tuning.setup_per_candidate * residual.len() as u64, 1.0)
        } else {
            (0, 1.0)
        };
        let learner_share = Share { early: 0.0, change_at: wait, late: share };

        let mut competitors = Vec::<Box<AnyCompetitor>>::new();
        if let Some(lanes) = lanes {
            competitors.push(Box::new(Competitor::new(lanes, Purpose::Enumerate, lanes_share)));
        }
        if let Some(precedences) = precedences {
            competitors.push(self.learner(0, precedences, Purpose::FindFirst, learner_share));
        }
        if precedences.is_none() || goal.limit > 1 {
            competitors.push(self.learner(0, &[], Purpose::Enumerate, learner_share));
        }
        if has_local_search {
            let (change_at, late) = (tuning.local_work, tuning.late_local_share);
            let fading = Share { early: 1.0, change_at, late };
            let share = if is_loose { fading } else { Share::steady(tuning.token_share) };
            let search = Lazy::new(|| LocalSearch::new(Arc::clone(residual), *seed, local.clone()));
            competitors.push(Box::new(Competitor::new(search, Purpose::FindFirst, share)));
        }
        competitors
    }

    /// Where lanes lead, the learner beside them is hardly needed while they are well on their way.
    /// They are the first of the competitors, and the only search that can tell its progress.
    /// `progress` is theirs before the last round, and is brought up to date.
    pub fn follow(&self, competitors: &mut [Box<AnyCompetitor>], progress: &mut f64, goal: Goal) {
        let tuning = &self.strategy.settings.tuning.portfolio;
        if let [lanes, learner, ..] = competitors
            && let Some(now) = lanes.search.progress().filter(|_| !self.learner_leads(goal))
            && learner.purpose == Purpose::Enumerate
        {
            let pace = now - std::mem::replace(progress, now);
            let is_promising = now + pace * tuning.promising_rounds >= 1.0;
            learner.share.late =
                if is_promising { tuning.token_share } else { tuning.share_beside_lanes };
        }
    }

    fn learner_leads(&self, goal: Goal) -> bool {
        goal.limit <= self.strategy.settings.tuning.portfolio.max_limit_for_learner
            && (self.pairwise.is_some() || self.strategy.suits_learner(&self.residual))
    }

    /// The share of depth-first search, which has `found` so many solutions in its head start.
    pub fn dfs_share(&self, has_lanes: bool, found: u64, goal: Goal) -> Option<Share> {
        let Strategy { compiled, settings, engine, .. } = self.strategy;
        let is_outclassed = has_lanes
            || self.learner_leads(goal)
            || (compiled.has_only_all_different && found == 0);
        let share = if is_outclassed { settings.tuning.portfolio.token_share } else { 1.0 };
        (*engine == Engine::Auto && !self.strategy.is_for_learner(goal))
            .then_some(Share::steady(share))
    }

    /// The threads that it may use beside its own, after so much work.
    pub fn spare_threads(&self, elapsed: u64) -> usize {
        let Settings { tuning, threads, .. } = &self.strategy.settings;
        if elapsed < tuning.portfolio.work_before_threads { 0 } else { threads.spare() }
    }

    /// How many of those get a learner of their own. A team takes one, and memory limits the rest.
    pub fn extra_learners(&self, spare_threads: usize) -> usize {
        let room = MAX_EXTRA_CANDIDATES / self.residual.len().max(1);
        spare_threads.saturating_sub(self.has_team.into()).min(room)
    }

    /// One of those learners, which differs from the others by its seed.
    pub fn extra_learner(&self, number: usize) -> Box<AnyCompetitor<'_>> {
        // With symmetry broken, one solution stands for many.
        let (precedences, purpose) = match &self.precedences {
            Some(precedences) => (&precedences[..], Purpose::ProveUnsolvable),
            None => (&[][..], Purpose::ProveUnique),
        };
        self.learner(number + 1, precedences, purpose, Share::steady(1.0))
    }

    fn learner<'s>(
        &'s self,
        number: usize,
        precedences: &'s [Precedence],
        purpose: Purpose,
        share: Share,
    ) -> Box<AnyCompetitor<'s>> {
        let Strategy { compiled, settings, .. } = self.strategy;
        // Belief sees only groups, and counts twice what two houses that overlap both tell it.
        let belief_share = if settings.named_order() == Some(Order::Belief) {
            BeliefShare::Requested
        } else if !compiled.has_only_all_different || !self.residual.has_houses() {
            BeliefShare::Minor
        } else if compiled.intersections.is_empty() {
            BeliefShare::Major
        } else {
            BeliefShare::Trial
        };
        let seed = settings.seed.wrapping_add((number as u64) << 32);
        let Self { strategy, residual, .. } = self;
        if let Some(form) = &self.pairwise {
            return Box::new(Competitor::new(
                PairwiseLearner::new(strategy, form, seed),
                purpose,
                share,
            ));
        }
        let make = move |member: usize| {
            let seed = seed.wrapping_add((member as u64) << 48);
            Learner::new(strategy, Arc::clone(residual), belief_share, seed, precedences)
        };
        match self.has_team && number == 0 {
            true => Box::new(Competitor::new(Lazy::new(move || Team::new(make)), purpose, share)),
            false => Box::new(Competitor::new(Lazy::new(move || make(0)), purpose, share)),
        }
    }
}
