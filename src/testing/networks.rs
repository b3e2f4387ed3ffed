//! Random networks that are small enough for brute force.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Random, pick};
use crate::constraints::tests::Generator;
use crate::engine::Var;
use crate::network::{Network, Origin, Role, Variable};

/// A few values: side by side around zero, astride the end of a block, or blocks apart.
fn palette(random: &mut Random) -> Vec<i64> {
    let len = random.random_range(2..=5);
    match random.random_range(0..6) {
        0 => [-64, -2, -1, 0, 1, 63, 64].sample(random, len).copied().collect(),
        1 => (0..len).map(|_| random.random_range(-100..=200)).collect(),
        _ => (random.random_range(-4..=1)..).take(len).collect(),
    }
}

/// Variables that each take most of one palette. Now and then some lie too far off to share a
/// frame with the rest.
pub fn random_variables(random: &mut Random, count: usize, helper_odds: f64) -> Network {
    let (mut network, palette) = (Network::new(), palette(random));
    let distance = if random.random_bool(0.1) { 5000 } else { 0 };
    for index in 0..count {
        let (sure, offset) = (pick(random, &palette), pick(random, &[0, 0, distance]));
        let kept = palette.iter().filter(|&&value| value == sure || random.random_bool(0.8));
        let values = kept.map(|value| value + offset).collect();
        let is_helper = index > 0 && random.random_bool(helper_odds);
        let role = if is_helper { Role::Helper } else { Role::Shown };
        network.declare(format!("v{index}"), values, role).unwrap();
    }
    network
}

fn add_cliques(random: &mut Random, network: &mut Network, count: usize) {
    let vars: Vec<Var> = network.vars().collect();
    for _ in 0..count {
        let len = pick(random, &[2, 2, 3, 3, 4, 5]);
        network.distinct(&vars.sample(random, len).copied().collect::<Vec<_>>()).unwrap();
    }
}

/// Nothing but overlapping all-different constraints, many of them houses.
pub fn random_colouring(random: &mut Random) -> Network {
    let (variables, cliques) = (random.random_range(3..=7), random.random_range(2..=5));
    let mut network = random_variables(random, variables, 0.0);
    add_cliques(random, &mut network, cliques);
    network
}

/// Any primitives, among must-differ edges and helpers.
pub fn random_network(random: &mut Random) -> Network {
    let (variables, cliques) = (random.random_range(2..=5), random.random_range(0..=2));
    let network = random_variables(random, variables, 0.2);
    constrain(random, network, cliques)
}

/// The same, but most variables have one more value, so far off that they are intervals.
pub fn random_wide_network(random: &mut Random) -> Network {
    let (variables, cliques) = (random.random_range(2..=5), random.random_range(0..=1));
    let (narrow, mut network) = (random_variables(random, variables, 0.2), Network::new());
    for Variable { name, values, role, .. } in narrow.vars().map(|var| narrow.declared(var)) {
        let far = pick(random, &[None, Some(-1 << 21), Some(1 << 21), Some(1 << 32)]);
        network.declare(name.clone(), values.iter().chain(far).collect(), *role).unwrap();
    }
    constrain(random, network, cliques)
}

fn constrain(random: &mut Random, mut network: Network, cliques: usize) -> Network {
    add_cliques(random, &mut network, cliques);
    for _ in 0..random.random_range(1..=2) {
        let relation = pick(random, Generator::ALL).random(random, &network);
        network.post(relation, Origin::default());
    }
    network
}
