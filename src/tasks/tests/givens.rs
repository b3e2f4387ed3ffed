//! Givens may be for any shown variable of any network, under every engine and every tool.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::named::Named;
use crate::network::Network;
use crate::platform::Threads;
use crate::search::{Collected, End, Engine, Givens, Goal, Settings, Strategy};
use crate::tasks::setting::{Setter, Symmetry};
use crate::testing::{
    Random, brute_force, for_each_seed, listed, random_colouring, random_network, small_tuning,
};
use crate::{Model, Var};

const LOWEST: i64 = -20;

/// Some values of one of the solutions, and now and then a value that may be in none.
fn random_codes(network: &Network, all: &[Vec<i64>], odds: f64, random: &mut Random) -> Vec<u8> {
    let solution = all.choose(random);
    let code = |(at, &var): (usize, &Var)| {
        let (low, high) = network.bounds(var);
        let value = match solution {
            Some(solution) if random.random_bool(0.9) => solution[at],
            _ => random.random_range(low..=high + 1),
        };
        u8::try_from(value - LOWEST + 1).ok().filter(|_| random.random_bool(odds)).unwrap_or(0)
    };
    network.variables().iter().enumerate().map(code).collect()
}

/// `all` are the sorted solutions of the bare network. Returns how many the givens leave.
fn assert_answers(network: &Arc<Network>, all: &[Vec<i64>], codes: &[u8]) -> usize {
    let givens = Givens::new(codes, codes.len(), LOWEST);
    let agrees = |solution: &&Vec<i64>| givens.values().all(|(at, value)| solution[at] == value);
    let expected: Vec<_> = all.iter().filter(agrees).cloned().collect();
    let strategy = |engine| {
        let threads = Arc::new(Threads::new(NonZeroUsize::new(2)));
        let settings = Settings { engine, threads, tuning: small_tuning(), ..Settings::default() };
        Strategy::new(Arc::clone(network), settings)
    };
    for &(engine, ..) in Engine::ALL {
        let mut runner = match strategy(engine) {
            Err(_) if engine == Engine::Lanes => continue,
            strategy => strategy.unwrap().runner(),
        };
        let mut collected = Collected::default();
        for (limit, shows_solutions) in [(u64::MAX, true), (u64::MAX, false), (2, true)] {
            runner.run(givens, Goal { limit, shows_solutions }, &mut collected).unwrap();
            let stats = collected.puzzles.last().unwrap().1;
            assert_eq!(stats.solutions, limit.min(expected.len() as u64), "{engine:?}");
            assert!(matches!(stats.end, End::Exhausted | End::Limit), "{engine:?}");
        }
        let shown = collected.puzzles[0].0.iter().map(|it| brute_force::shown(network, it));
        assert!(BTreeSet::from_iter(shown).iter().eq(&expected), "{engine:?}");
    }

    let strategy = strategy(Engine::Auto).unwrap();
    let mut setter = Setter::new(&strategy, givens, &|_, _| {});
    let candidates = setter.candidates(None).unwrap();
    for (at, &var) in network.variables().iter().enumerate() {
        let values = BTreeSet::from_iter(expected.iter().map(|solution| solution[at]));
        assert!(values.iter().eq(candidates.values(var)), "{var:?}");
    }
    let diagnosis = setter.check().unwrap();
    assert_eq!(diagnosis.solutions().len(), expected.len().min(2));
    assert_eq!(diagnosis.conflict().is_some(), expected.is_empty());
    let is_spare = |&(dropped, _): &(usize, i64)| {
        let keeps = |it: &&Vec<i64>| givens.values().all(|(at, v)| at == dropped || it[at] == v);
        all.iter().filter(keeps).count() == expected.len()
    };
    let redundant = setter.redundant(&diagnosis).unwrap().redundant;
    assert_eq!(redundant.len(), givens.values().filter(is_spare).count());
    if expected.len() == 1 {
        let draft = setter.minimize(Symmetry::None, None, None).unwrap().unwrap();
        let positions = network.positions();
        let keeps = |solution: &&Vec<i64>| {
            let mut kept = draft.givens().iter();
            kept.all(|&(var, value)| solution[positions[var.index()].unwrap()] == value)
        };
        assert!(all.iter().filter(keeps).eq(&expected));
    }
    expected.len()
}

#[test]
fn on_any_primitives() {
    let mut by_count = [0; 3];
    for_each_seed(300, |random| {
        let network =
            if random.random() { random_network(random) } else { random_colouring(random) };
        let all = brute_force::solutions(&network);
        let codes = random_codes(&network, &all, 0.5, random);
        by_count[assert_answers(&Arc::new(network), &all, &codes).min(2)] += 1;
    });
    assert!(by_count.iter().all(|&cases| cases > 20), "one-sided: {by_count:?}");
}

/// Lanes would otherwise number its parts as they meet them.
#[test]
fn on_the_labels_of_a_partition() {
    let text = "use qwh(size = 3)\nuse variants\nvar region[3, 3] in 1..3\nchaos_regions(region)";
    let network = Arc::new(Model::from_text(text).unwrap().load().unwrap());
    let settings = Settings { engine: Engine::Dfs, ..Settings::default() };
    let strategy = Strategy::new(Arc::clone(&network), settings).unwrap();
    assert!(strategy.compiled.freely_numbered().is_some());
    let all = listed(&strategy);
    for_each_seed(20, |random| {
        assert_answers(&network, &all, &random_codes(&network, &all, 0.2, random));
    });
}

#[test]
fn on_a_network_that_shows_nothing() {
    assert_eq!(assert_answers(&Arc::new(Network::new()), &[Vec::new()], &[]), 1);
}
