//! The learner against brute force, tuned so that tiny networks restart and forget.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::bounds::Bounds;
use super::propagate::Propagation;
use super::trail::{Cause, Lit};
use super::{BeliefShare, Learner, Team};
use crate::language::Model;
use crate::named::Named;
use crate::network::Network;
use crate::search::interface::{Search, Step};
use crate::search::propagation::Rule;
use crate::search::residual::Residual;
use crate::search::tuning::LearnerTuning;
use crate::search::{End, Givens, Settings, Strategy};
use crate::stop::Stop;
use crate::tasks::Solver;
use crate::testing::{
    Random, RandomModel, Square, brute_force, for_each_seed, latin_square, random_colouring,
    random_network, random_wide_network,
};

/// `None` if propagation alone settles the network.
fn learner(network: &Arc<Network>, random: &mut Random) -> Option<Learner> {
    let explicable = Rule::ALL.iter().map(|rule| rule.0).filter(|&rule| rule != Rule::Shaving);
    let rules: Vec<_> = explicable.filter(|_| random.random_bool(0.15)).collect();
    let mut settings = Settings {
        rules: Some(rules).filter(|_| random.random_bool(0.7)),
        reasons: random.random_bool(0.1).then_some(crate::search::propagation::Reasons::Default),
        ..Settings::default()
    };
    settings.tuning.learner = LearnerTuning {
        belief_interval: 1,
        finish_interval: 1,
        activity_interval: 1,
        reduction_interval: 2,
        conflicts_alone: 2,
        meeting_interval: 3,
        max_learnt_words: 3000,
        max_bounds: *[0, 1000].choose(random)?,
        min_values_for_bounds: *[0, 4, 100].choose(random)?,
        ..LearnerTuning::default()
    };
    let strategy = Strategy::new(Arc::clone(network), settings).unwrap();
    let mut dfs = strategy.dfs();
    dfs.begin(Givens::BARE, &mut Stop::default().start());
    dfs.is_open().then_some(())?;
    let uses_houses = strategy.settings.has_hidden_singles();
    let residual = Residual::new(&strategy.compiled, &dfs.posed_domains()?, uses_houses)?;
    let belief_share = *[BeliefShare::Requested, BeliefShare::Minor].choose(random)?;
    Some(Learner::new(&strategy, Arc::new(residual), belief_share, random.random(), &[]))
}

/// Returns the number of conflicts.
fn assert_lists_what_brute_force_does(
    network: Network,
    random: &mut Random,
    expected: Vec<Vec<i64>>,
) -> u64 {
    let (network, stop) = (Arc::new(network), Stop::default());
    let Some(mut learner) = learner(&network, random) else { return 0 };
    let (mut found, mut solution) = (Vec::new(), Vec::new());
    loop {
        match learner.next(learner.work() + random.random_range(1..500), &mut stop.start()).unwrap()
        {
            Step::Solution => {
                learner.solution(&mut solution);
                assert_eq!(network.fault(&solution), None);
                found.push(brute_force::shown(&network, &solution));
            }
            Step::End(End::Paused) => {
                assert!(
                    learner.propagation.clauses.learnt_words
                        < 2 * learner.schedule.tuning.max_learnt_words
                )
            }
            Step::End(_) => break,
        }
    }
    found.sort_unstable();
    assert_eq!(found, expected);
    learner.schedule.conflicts
}

#[test]
fn it_lists_each_solution_of_a_network_once() {
    let mut conflicts = 0;
    for_each_seed(2200, |random| {
        let network =
            [random_network, random_wide_network, random_colouring].choose(random).unwrap()(random);
        let expected = brute_force::solutions(&network);
        conflicts += assert_lists_what_brute_force_does(network, random, expected);
    });
    assert!(conflicts > 500, "only {conflicts} conflicts");
}

#[test]
fn it_lists_each_solution_of_a_model_once() {
    let mut conflicts = 0;
    for_each_seed(1000, |random| {
        let model = RandomModel::new(random);
        for network in model.networks() {
            conflicts +=
                assert_lists_what_brute_force_does(network, random, model.solutions.clone());
        }
    });
    assert!(conflicts > 500, "only {conflicts} conflicts");
}

#[test]
fn it_counts_through_many_conflicts() {
    let queens = Model::named("queens").unwrap().load().unwrap();
    for (network, expected) in [(queens, 92), (latin_square(4), 576)] {
        let network = Arc::new(network);
        for_each_seed(8, |random| {
            let (mut learner, stop) = (learner(&network, random).unwrap(), Stop::default());
            let steps =
                std::iter::repeat_with(|| learner.next(u64::MAX, &mut stop.start()).unwrap());
            assert_eq!(steps.take_while(|&step| step == Step::Solution).count(), expected);
        });
    }
}

/// Every premise must have held before its conclusion, and every solution must satisfy the clause
/// that they make together. The same goes for conflicts and for what is learnt from them. Returns
/// the causes that it met.
fn assert_replays(mut learner: Learner, solutions: &[Vec<i64>], random: &mut Random) -> Vec<Cause> {
    let mut causes = Vec::new();
    let assert_follows = |clause: &[Lit], bounds: &Bounds| {
        let holds = |&lit: &Lit, solution: &[i64]| {
            let literal = bounds.meaning(lit);
            literal.allows(solution[literal.var().index()])
        };
        assert!(
            solutions.iter().all(|solution| clause.iter().any(|lit| holds(lit, solution))),
            "{clause:?}"
        );
    };
    while !learner.propagation.is_refuted {
        let conflict = learner.propagation.propagate(&mut Stop::default().start()).unwrap();
        let propagation = &mut learner.propagation;
        for (position, lit) in propagation.trail.lits().to_vec().into_iter().enumerate() {
            let (mut clause, cause) = (Vec::new(), propagation.trail.record(lit).cause);
            propagation.explain(lit, &mut clause);
            let Propagation { trail, bounds, .. } = &*propagation;
            let came_first = |premise: Lit| (trail.record(premise).position as usize) < position;
            assert!(clause.iter().all(|&it| trail.is_false(it) && came_first(it)));
            if cause != Cause::Decision {
                assert_follows(&[&clause[..], &[lit]].concat(), bounds);
            }
            causes.push(cause);
        }
        let trail = &propagation.trail;
        let open: Vec<usize> = (0..trail.atoms()).filter(|&atom| trail.is_open(atom)).collect();
        match (conflict, open.choose(random)) {
            (Some(conflict), _) => {
                let mut clause = Vec::new();
                propagation.explain_conflict(conflict, &mut clause);
                assert!(clause.iter().all(|&lit| propagation.trail.is_false(lit)));
                assert_follows(&clause, &propagation.bounds);
                learner.learn_from(conflict).unwrap();
                let Propagation { is_refuted, bounds, .. } = &learner.propagation;
                assert_follows(if *is_refuted { &[] } else { &learner.analysis.clause }, bounds);
            }
            (None, Some(&atom)) => {
                learner.propagation.decide(Lit(Lit::placed(atom).0 + random.random_range(0..2)))
            }
            (None, None) => break,
        }
    }
    causes
}

#[test]
fn explanations_replay() {
    let mut by_propagators = 0;
    for_each_seed(2500, |random| {
        let network = Arc::new(if random.random_ratio(3, 4) {
            random_network(random)
        } else {
            random_colouring(random)
        });
        let Some(learner) = learner(&network, random) else { return };
        let solutions = brute_force::assignments(&network, &brute_force::declared(&network));
        let causes = assert_replays(learner, &solutions, random);
        by_propagators += causes.iter().filter(|it| matches!(it, Cause::Propagator(_))).count();
    });
    assert!(by_propagators > 1000, "only {by_propagators} removals by propagators");
}

/// A square with some givens and its solutions. With diagonals, a candidate is in up to six groups.
fn random_square(random: &mut Random) -> (Arc<Network>, Vec<Vec<i64>>) {
    let diagonals = [(0..6).map(|step| step * 7).collect(), (1..=6).map(|step| step * 5).collect()];
    let squares = [Square::latin(6), Square::boxed(2, 3), Square::boxed(2, 3).with(diagonals)];
    let mut network = squares.choose(random).unwrap().network();
    let solve = |network: &Network| Solver::new(network.clone()).engine("dfs").unwrap();
    loop {
        let mut narrower = network.clone();
        let var = *network.variables().choose(random).unwrap();
        narrower.fix(var, random.random_range(1..=6)).unwrap();
        match solve(&narrower).limit(300).count().unwrap().count() {
            0 => {}
            300 => network = narrower,
            _ => {
                let mut all = Vec::new();
                let listed = solve(&narrower).for_each(|solution| {
                    all.push(solution.values().collect());
                    ControlFlow::Continue(())
                });
                assert!(listed.unwrap().is_exact());
                all.sort_unstable();
                return (Arc::new(narrower), all);
            }
        }
    }
}

#[test]
fn hall_sets_replay() {
    let mut by_hall_sets = 0;
    for_each_seed(150, |random| {
        let (network, solutions) = random_square(random);
        let Some(learner) = learner(&network, random) else { return };
        let causes = assert_replays(learner, &solutions, random);
        by_hall_sets += causes.iter().filter(|it| matches!(it, Cause::Hall(_))).count();
    });
    assert!(by_hall_sets > 500, "only {by_hall_sets} removals by Hall sets");
}

#[test]
fn a_team_lists_each_solution_once() {
    let mut teams = 0;
    for_each_seed(60, |random| {
        let ((network, expected), seed) = (random_square(random), random.random::<u64>());
        // Propagators would make atoms that are not candidates.
        let first = learner(&network, random).filter(|it| it.propagation.propagators.is_none());
        let Some(first) = first else { return };
        let members = Cell::new(0);
        let mut team = Team::new(|member| {
            members.set(member + 1);
            let (residual, seed) = (Arc::clone(&first.residual), seed ^ member as u64);
            Learner::new(&first.strategy, residual, BeliefShare::Minor, seed, &[])
        });
        let (mut found, stop) = (Vec::new(), Stop::default());
        loop {
            match team.next(team.work() + 300, &mut stop.start()).unwrap() {
                Step::Solution => {
                    found.push(Vec::new());
                    team.solution(found.last_mut().unwrap());
                }
                Step::End(End::Paused) => {}
                Step::End(_) => break,
            }
        }
        found.sort_unstable();
        assert_eq!(found, expected);
        teams += usize::from(members.get() == 2);
    });
    assert!(teams > 15, "only {teams} had a second member");
}
