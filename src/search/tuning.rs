//! The numbers that steer the searches. They were found by measuring, and none changes how many
//! solutions a puzzle has. Amounts of work are in the unit of `Search::work`, about 5 ns.
//!
//! Limits, layouts, the rates that convert to work, and what inner loops read are constants where
//! they are used.

use std::ops::{Range, RangeInclusive};
use std::time::Duration;

/// Declares structs with the default of each field beside it.
macro_rules! with_defaults {
    ($($(#[$doc:meta])* struct $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $type:ty = $default:expr,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }
    )*};
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tuning {
    pub portfolio: PortfolioTuning,
    pub prober: ProberTuning,
    pub optimizer: OptimizerTuning,
    pub cubes: CubeTuning,
    pub learner: LearnerTuning,
    pub batch_lanes: BatchLanesTuning,
    pub subtree_lanes: SubtreeLanesTuning,
    pub local: LocalTuning,
}

with_defaults! {
    /// The portfolio, when it solves a puzzle.
    struct PortfolioTuning {
        /// The work that depth-first search does alone: about 0.3 ms.
        head_start: u64 = 50_000,
        /// What it gets on top if it then looks near its end: about what the others take to set up.
        extension: u64 = 400_000,
        /// It is longer on a very large network, so that one descent with no failure fits.
        extension_per_variable: u64 = 32,
        /// The work of a whole share in the first round, and at the most: about 0.2 and 10 ms.
        rounds: RangeInclusive<u64> = 40_000..=2_000_000,
        /// Work before spare threads are worth their set-up.
        work_before_threads: u64 = 4_000_000,
        /// For more solutions than this, the learner does not lead: the others list them quicker.
        max_limit_for_learner: u64 = 2,
        /// With so many Booleans it may search alone.
        min_booleans: usize = 48,
        /// The share of a search that goes on only in case the others are wrong for the puzzle.
        token_share: f64 = 0.02,
        /// Lanes win on most puzzles that fit in them, but a learner may win by far on the rest.
        share_beside_lanes: f64 = 0.25,
        /// The learner has a token share while their last round's pace would end within so many.
        promising_rounds: f64 = 50.0,
        /// Most of the puzzles that lanes win are over by then, with no learner set up.
        lanes_head_start: u64 = 2_000_000,
        /// Their share after that, where a learner leads.
        share_beside_learner: f64 = 0.1,
        /// The same where it searches a partition by its pairs, since lanes still win on some.
        share_beside_pairwise: f64 = 0.25,
        /// With more open variables and no houses, a learner leads.
        max_small_mixed: usize = 128,
        /// On networks of groups alone with more variables, lanes seldom beat the learner.
        max_small_all_different: usize = 256,
        /// With this many candidates for each open variable, a puzzle is loosely filled.
        loose_candidates: usize = 12,
        /// On those a learner waits this long for each candidate, about what its set-up takes.
        setup_per_candidate: u64 = 40,
        /// After about half a second, a local search that has not succeeded seldom does.
        local_work: u64 = 100_000_000,
        /// Its share after that.
        late_local_share: f64 = 0.25,
    }

    /// The portfolio, when it answers a setter's questions.
    struct ProberTuning {
        /// The work that depth-first search does alone.
        head_start: u64 = 150_000,
        /// The same, where groups are all there is.
        head_start_on_groups: u64 = 60_000,
        /// The work of a whole share in the first round, and at the most.
        rounds: RangeInclusive<u64> = 20_000..=2_000_000,
        /// On groups alone, that of a depth-first search that has found nothing, beside a learner.
        token_share: f64 = 0.02,
        /// That of each other search, beside lanes.
        share_beside_lanes: f64 = 1.0 / 6.0,
        /// The work that a question about one value gets at first. It grows until all are answered.
        first_budget: u64 = 200_000,
        /// For counts, so many solutions for each one of the cap are listed before any is asked
        /// for.
        listed_per_cap: u64 = 32,
        /// The work that switches get to show that clues clash. Their core saves later questions.
        clash_budget: u64 = 600_000,
        /// What they get to look for a second solution: about what a compilation takes.
        uniqueness_budget: u64 = 60_000,
    }

    /// Branch and bound.
    struct OptimizerTuning {
        /// The work that depth-first search does alone on a probe, and the least that a bold one gets.
        head_start: u64 = 100_000,
        /// The work of a whole share in the first round, and at the most.
        rounds: RangeInclusive<u64> = 40_000..=2_000_000,
        /// The work on a probe before lanes are set up for it.
        lanes_wait: u64 = 500_000,
        /// The share of depth-first search, beside the learner.
        dfs_share: f64 = 0.1,
        /// Neighbourhoods of the best solution join a probe with lanes, or at once if they found it.
        /// They have a whole share for this much work, and the late one after it.
        neighbourhoods_work: u64 = 2_000_000,
        late_neighbourhoods_share: f64 = 0.1,
        /// The work that one of them gets.
        neighbourhood_work: u64 = 20_000,
        /// With no more than this left to gain, every probe is cautious.
        max_cautious_gap: i64 = 32,
    }

    /// One long count, shared between threads.
    struct CubeTuning {
        /// A lower limit is soon reached, or else solutions are few, and learners share those
        /// better.
        least_limit: u64 = 1000,
        /// A count that ends sooner is not worth the threads.
        time_alone: Duration = Duration::from_millis(20),
        /// Cubes differ widely in size, so there are many.
        cubes_per_thread: usize = 64,
        /// The random paths that weigh a cube.
        samples: usize = 16,
        /// A cube that is counted against the clock is first cut into up to so many.
        max_pieces: usize = 8,
        /// Each piece sets up its searches anew, which takes up to 10 ms. Lanes take 0.1 s for this.
        leaves_per_piece: f64 = 500_000.0,
        /// What one that ran out of time is split into.
        parts_of_long_piece: usize = 16,
    }

    /// Conflict-driven search. Intervals are in conflicts.
    struct LearnerTuning {
        /// How long a restart branches on belief.
        belief_interval: u64 = 10,
        /// How long it then goes on by activity, times the Luby sequence.
        finish_interval: u64 = 600,
        /// The length of a restart on activity alone, times the Luby sequence.
        activity_interval: u64 = 300,
        /// One in so many of those resumes from the saved phases; the others refute.
        restarts_per_resume: u64 = 3,
        /// The share of the work that follows the model's own branching, where that is only advice.
        annotated_share: f64 = 0.3,
        /// Between reductions of the learnt clauses, times the root of their number.
        reduction_interval: u64 = 500,
        /// Past this many words of learnt clauses, a reduction is due at once.
        max_learnt_words: usize = 1 << 22,
        /// Past this many bound literals, they are all forgotten.
        max_bounds: usize = 1 << 20,
        /// With fewer candidates, a variable's bounds are spelt as the removals beyond them.
        min_values_for_bounds: usize = 17,
        /// Connectivity that finds nothing sits out up to one call for so many of its variables.
        variables_per_rest: usize = 12,
        /// How much of its activity an atom keeps at each conflict.
        activity_decay: f64 = 0.95,
        /// A team has one member for so long, and then meets this often.
        conflicts_alone: u64 = 2_000,
        meeting_interval: u64 = 600,
        /// Its members pass on the clauses with at most this glue.
        max_shared_glue: u32 = 6,
        /// The candidates that it tries both ways, to split on the best.
        split_trials: usize = 32,
        /// The share of the work that belief gets when the user asks for it.
        requested_belief_share: f64 = 0.9,
        /// Its share where it is known to be good, and during a trial.
        major_belief_share: f64 = 0.75,
        /// Its share elsewhere.
        minor_belief_share: f64 = 0.02,
        /// The length of a trial: about 10 ms.
        belief_trial_work: u64 = 2_000_000,
        /// Each belief is raised by up to this share before the choice, so that restarts differ.
        belief_noise: f32 = 0.02,
        /// Each restart draws its own, since the best differs from one puzzle to the next.
        belief_dampings: Range<f32> = 0.25..0.6,
        /// Until its first conflict. Most squares that belief suits need no more care.
        hasty_decisions_per_sweep: usize = 6,
        /// A decision is only as good as the beliefs behind it, and the first ones count most.
        belief_sweeps_at_root: usize = 12,
    }

    /// Lanes with a puzzle each, as `auto` uses them.
    struct BatchLanesTuning {
        /// With more, a sweep of every candidate costs more than lanes win back.
        max_values: usize = 16,
        /// Lanes take some hundred rounds to go deep, and a model file brings no batch to share
        /// them. So it does without them unless more solutions than this are wanted.
        max_limit_without_lanes: u64 = 2,
        /// Rounds without a solution before a puzzle is left to the other searches: several times
        /// what the hardest known 9x9 puzzles take.
        max_rounds: u64 = 8_000,
    }

    /// Lanes with a subtree each.
    struct SubtreeLanesTuning {
        /// The rounds before it may start again.
        first_restart: u64 = 50,
        /// Each later restart comes this many times later.
        restart_growth: u64 = 3,
        /// It goes on instead if it has closed this share of its tree.
        progress_to_keep: f64 = 0.1,
        /// What a conflict adds to a weight grows by this much each round.
        bump_growth: f32 = 1.01,
        /// How often the groups are sorted by weight.
        rounds_per_ranking: u64 = 4,
        /// How a value's places rank against a shown variable's values.
        places_merit: f32 = 0.5,
        /// The same for a partition's labels.
        labels_merit: f32 = 4.0,
        /// The same for a helper's values.
        helper_merit: f32 = 2.0,
    }

    /// Local search.
    struct LocalTuning {
        /// What a group that needs a member weighs at first. Each step that leaves it empty adds 1.
        base_weight: i32 = 10,
        /// Weights lose a quarter of what they have gained this often.
        steps_per_fade: u64 = 10_000,
    }
}
