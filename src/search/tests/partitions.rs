//! Lanes name the parts of a partition as they meet them, and must still find each solution once.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::constraints::{Comparison, Linear, Partition, Relation};
use crate::engine::Var;
use crate::lists::Lists;
use crate::network::{Network, Origin};
use crate::search::{Collected, End, Engine, Givens, Goal, Settings, Strategy};
use crate::testing::{Random, brute_force, for_each_seed, listed, pick};

/// A board with as many parts as rows, whose contents differ in each part, row and column.
fn board(height: usize, width: usize) -> (Network, Partition) {
    let (mut network, nodes) = (Network::new(), height * width);
    let mut declare = |top: usize| -> Vec<Var> {
        (0..nodes).map(|_| network.variable("v", 1..=top as i64).unwrap()).collect()
    };
    let (contents, labels) = (declare(width), declare(height));
    contents.chunks(width).for_each(|row| network.distinct(row).unwrap());
    for column in 0..width {
        network
            .distinct(&Vec::from_iter(contents[column..].iter().copied().step_by(width)))
            .unwrap();
    }
    let across = (1..nodes).filter(|node| node % width != 0).map(|node| (node - 1, node));
    let pairs = across.chain((width..nodes).map(|node| (node - width, node)));
    let links = Arc::new(Lists::grouped(nodes, pairs.flat_map(|(a, b)| [(a, b), (b, a)])));
    let partition = Partition { parts: height, links, labels, contents };
    network.post(Relation::Partition(partition.clone()), Origin::default());
    (network, partition)
}

fn random_puzzle(random: &mut Random) -> Network {
    let (height, width) = pick(random, &[(2, 3), (3, 3), (4, 4)]);
    let (mut network, Partition { labels, contents, .. }) = board(height, width);
    let given = if height == 4 { width } else { random.random_range(0..=width) };
    let mut clues = Vec::from_iter(
        contents
            .iter()
            .zip(1..=given as i64)
            .map(|(&var, value)| Relation::member(var, (value..=value).into())),
    );
    for _ in 0..random.random_range(height - 2..=height) {
        let pair = labels.sample(random, 2).copied();
        let terms = Linear::merged([1, -1].into_iter().zip(pair).collect());
        let comparison = pick(random, &[Comparison::Equal, Comparison::Unequal]);
        clues.push(Relation::Linear(Linear { terms, comparison, bound: 0 }));
    }
    // A clue that names a part takes the freedom of numbering away.
    if random.random_bool(0.2) {
        clues.push(Relation::member(pick(random, &labels), (2..=2).into()));
    }
    clues.into_iter().for_each(|clue| network.post(clue, Origin::default()));
    network
}

#[test]
fn every_engine_finds_the_same_parts() {
    let (mut freely_numbered, mut by_count) = (0, [0; 3]);
    for_each_seed(120, |random| {
        let network = Arc::new(random_puzzle(random));
        let strategies = [Engine::Dfs, Engine::Lanes, Engine::Learn].map(|engine| {
            Strategy::new(Arc::clone(&network), Settings { engine, ..Settings::default() }).unwrap()
        });
        let is_tiny = network.len() <= 12;
        let expected =
            if is_tiny { brute_force::solutions(&network) } else { listed(&strategies[0]) };
        let found = expected.len().min(2);
        for strategy in &strategies {
            assert_eq!(listed(strategy), expected);
            let (mut collected, goal) = (Collected::default(), Goal { limit: 2, ..Goal::ALL });
            strategy.runner().run(Givens::BARE, goal, &mut collected).unwrap();
            let (solutions, stats) = &collected.puzzles[0];
            let end = if found == 2 { End::Limit } else { End::Exhausted };
            assert_eq!((solutions.len(), stats.solutions, stats.end), (found, found as u64, end));
            assert!(solutions.iter().all(|solution| expected.contains(solution)));
            assert!(solutions.windows(2).all(|two| two[0] != two[1]));
        }
        freely_numbered += usize::from(strategies[1].compiled.freely_numbered().is_some());
        by_count[found] += 1;
    });
    assert!(freely_numbered > 60, "only {freely_numbered} were freely numbered");
    assert!(by_count.iter().all(|&cases| cases > 3), "one-sided: {by_count:?}");
}
