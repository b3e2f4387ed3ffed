//! Every engine, rule and order that can be named, against brute force.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::named::Named;
use crate::network::Network;
use crate::search::propagation::Rule;
use crate::search::{Collected, End, Engine, Givens, Goal, Order, Settings, Strategy};
use crate::testing::{
    Random, brute_force, for_each_seed, latin_square, listed, random_colouring, random_network,
    random_wide_network, small_tuning,
};

fn every<T: Named>() -> impl Iterator<Item = T> {
    T::ALL.iter().map(|entry| entry.0)
}

/// Each engine under each order, or its own, with its own rules or the given ones.
fn settings(rules: &[Rule]) -> Vec<Settings> {
    let mut all = Vec::new();
    for engine in every::<Engine>() {
        for order in every::<Order>().map(Some).chain([None]) {
            let with = |rules| Settings {
                engine,
                order,
                rules,
                tuning: small_tuning(),
                ..Settings::default()
            };
            all.extend([None, Some(rules.to_vec())].map(with));
        }
    }
    all
}

/// An engine may refuse a network or a choice, but `auto` never does. Returns those that ran.
fn assert_all_agree(network: Network, choices: Vec<Settings>) -> Vec<Engine> {
    let (expected, network) = (brute_force::solutions(&network), Arc::new(network));
    let mut ran = Vec::new();
    for settings in choices {
        let Settings { engine, order, rules, .. } = &settings;
        match Strategy::new(Arc::clone(&network), settings.clone()) {
            Ok(strategy) => {
                assert_eq!(listed(&strategy), expected, "{engine:?}, {order:?}, {rules:?}")
            }
            Err(refusal) => {
                assert_ne!(*engine, Engine::Auto, "{refusal}");
                continue;
            }
        }
        ran.push(*engine);
    }
    ran
}

/// Each engine with no rules or order, under both tunings, and a sample of the other settings.
/// The seeds together meet them all.
fn some_settings(random: &mut Random) -> Vec<Settings> {
    let rules: Vec<Rule> = every::<Rule>().filter(|_| random.random_bool(0.4)).collect();
    let (mut chosen, steered): (Vec<_>, Vec<_>) =
        settings(&rules).into_iter().partition(|it| it.order.is_none() && it.rules.is_none());
    chosen.extend(every().map(|engine| Settings { engine, ..Settings::default() }));
    chosen.extend(steered.sample(random, 16).cloned());
    chosen
}

#[test]
fn all_list_what_brute_force_does_on_colourings() {
    let mut ran = Vec::new();
    for_each_seed(250, |random| {
        ran.extend(assert_all_agree(random_colouring(random), some_settings(random)))
    });
    for engine in every::<Engine>() {
        assert!(
            ran.iter().filter(|&&other| other == engine).count() > 100,
            "{engine:?} seldom ran"
        );
    }
}

#[test]
fn all_list_what_brute_force_does_on_any_primitives() {
    for_each_seed(800, |random| {
        drop(assert_all_agree(random_network(random), some_settings(random)))
    });
}

#[test]
fn all_list_what_brute_force_does_on_intervals() {
    for_each_seed(300, |random| {
        drop(assert_all_agree(random_wide_network(random), some_settings(random)))
    });
}

#[test]
fn any_set_of_rules_lists_the_same() {
    let set = |members: usize| {
        let rules = every::<Rule>().enumerate().filter(|(bit, _)| members >> bit & 1 == 1);
        Settings { rules: Some(rules.map(|(_, rule)| rule).collect()), ..Settings::default() }
    };
    for_each_seed(40, |random| {
        let sets = (0..64).map(|_| set(random.random_range(0..1 << Rule::ALL.len()))).collect();
        assert_all_agree(random_colouring(random), sets);
    });
}

#[test]
fn a_limit_is_reached_even_if_nothing_lies_beyond_it() {
    let network = Arc::new(latin_square(3));
    for strategy in settings(&[]).into_iter().flat_map(|s| Strategy::new(Arc::clone(&network), s)) {
        for (limit, found, end) in
            [(1, 1, End::Limit), (12, 12, End::Limit), (13, 12, End::Exhausted)]
        {
            let mut collected = Collected::default();
            strategy
                .runner()
                .run(Givens::BARE, Goal { limit, ..Goal::ALL }, &mut collected)
                .unwrap();
            let (solutions, stats) = &collected.puzzles[0];
            assert_eq!((solutions.len() as u64, stats.solutions, stats.end), (found, found, end));
        }
    }
}

#[test]
fn a_puzzle_leaves_no_trace_on_the_next() {
    let network = Arc::new(latin_square(4));
    let givens = |first: [u8; 4]| [&first[..], &[0; 12]].concat();
    let codes = [[0, 2, 0, 0], [1, 1, 0, 0], [4, 3, 0, 1], [0, 2, 0, 0]].map(givens).concat();
    for strategy in
        settings(&[Rule::Domain]).into_iter().flat_map(|s| Strategy::new(Arc::clone(&network), s))
    {
        let mut collected = Collected::default();
        strategy.runner().run(Givens::new(&codes, 16, 1), Goal::ALL, &mut collected).unwrap();
        let counts = collected.puzzles.iter().map(|(_, stats)| stats.solutions);
        assert_eq!(counts.collect::<Vec<_>>(), [144, 0, 24, 144]);
        assert_eq!(collected.puzzles[0].0, collected.puzzles[3].0);
    }
}
