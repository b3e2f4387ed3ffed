//! How the rules relate to each other, and to slow definitions of them.

mod all_different;
mod shaving;

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Fixpoint, Rule, Shaver};
use crate::constraints::all_different::Shifted;
use crate::constraints::tests::Generator;
use crate::constraints::{DistinctShifted, Linear};
use crate::engine::{Conflict, Domains, Propagator, Var};
use crate::named::Named;
use crate::network::{Network, Origin, Role};
use crate::presolve::Compiled;
use crate::stop::Stop;
use crate::testing::brute_force::{self, Candidates};
use crate::testing::{
    Random, Square, for_each_seed, pick, random_colouring, random_network, random_variables,
};

fn compile(network: Network) -> Arc<Compiled> {
    Arc::new(Compiled::new(Arc::new(network)).unwrap())
}

fn rules(names: &str) -> Vec<Rule> {
    names.split(',').map(|name| Rule::named(name).unwrap()).collect()
}

/// What is left of `marks`, or `None` after a conflict.
fn settle(fixpoint: &mut Fixpoint, compiled: &Compiled, marks: &Candidates) -> Option<Candidates> {
    let mut shaver = Shaver::new(fixpoint, false);
    shave(fixpoint, shaver.as_mut(), compiled, marks)
}

fn shave(
    fixpoint: &mut Fixpoint,
    shaver: Option<&mut Shaver>,
    compiled: &Compiled,
    marks: &Candidates,
) -> Option<Candidates> {
    for (var, kept) in compiled.network.vars().zip(marks) {
        fixpoint.domains.retain(var, |value| kept.contains(&value)).ok()?;
    }
    propagate(fixpoint, shaver).then_some(())?;
    Some(brute_force::remaining(&compiled.network, &fixpoint.domains))
}

/// Whether there is no conflict.
fn propagate(fixpoint: &mut Fixpoint, shaver: Option<&mut Shaver>) -> bool {
    let stop = Stop::default();
    fixpoint.run(&mut stop.start()).is_ok()
        && shaver.is_none_or(|shaver| shaver.shave(fixpoint, &mut stop.start()).is_ok())
}

fn fixpoint(compiled: &Arc<Compiled>, rules: &[Rule], marks: &Candidates) -> Option<Candidates> {
    settle(&mut Fixpoint::new(Arc::clone(compiled), rules, Vec::new()), compiled, marks)
}

fn is_within(fewer: &Option<Candidates>, more: &Option<Candidates>) -> bool {
    let Some((fewer, more)) = fewer.as_ref().zip(more.as_ref()) else { return fewer.is_none() };
    fewer.iter().zip(more).all(|(fewer, more)| fewer.iter().all(|value| more.contains(value)))
}

/// A square with random pencil marks, which mostly keep one solution, or a small odd network.
fn random_case(random: &mut Random) -> (Arc<Compiled>, Candidates) {
    if random.random_bool(0.4) {
        let network = random_colouring(random);
        let marks = brute_force::declared(&network);
        return (compile(network), marks);
    }
    let square = pick(random, &[Square::latin(5), Square::latin(6), Square::boxed(2, 3)]);
    let (odds, is_solvable) = (random.random_range(0.3..0.6), random.random_bool(0.8));
    let marks = square.pattern.iter().map(|&solved| {
        let sure = if is_solvable { solved } else { random.random_range(1..=square.side as i64) };
        (1..=square.side as i64).filter(|&v| v == sure || random.random_bool(odds)).collect()
    });
    let marks = marks.collect();
    (compile(square.network()), marks)
}

fn random_rules(random: &mut Random) -> Vec<Rule> {
    let named = Rule::ALL.iter().map(|entry| entry.0).chain(rules("subsets:2,subsets:1,fish:2"));
    named.filter(|_| random.random_bool(0.2)).collect()
}

/// A propagator at another place in the queue.
struct Repriced(Box<dyn Propagator>, u8);

impl Propagator for Repriced {
    fn scope(&self) -> Vec<Var> {
        self.0.scope()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.0.propagate(domains)
    }

    fn cost(&self) -> u8 {
        self.1
    }

    fn is_idempotent(&self) -> bool {
        self.0.is_idempotent()
    }
}

#[test]
fn a_fixpoint_is_the_same_in_any_queue_order() {
    for_each_seed(500, |random| {
        let ((compiled, marks), rules) = (random_case(random), random_rules(random));
        let domains = Domains::new(&compiled.frames);
        let all = rules.iter().flat_map(|rule| rule.propagators(&compiled, &domains));
        let mut shuffled: Vec<Box<dyn Propagator>> =
            all.map(|one| Box::new(Repriced(one, random.random_range(0..8))) as _).collect();
        shuffled.shuffle(random);
        let shaving: Vec<Rule> = rules.iter().copied().filter(|&r| r == Rule::Shaving).collect();
        let mut reordered = Fixpoint::new(Arc::clone(&compiled), &shaving, shuffled);
        let expected = fixpoint(&compiled, &rules, &marks);
        assert_eq!(settle(&mut reordered, &compiled, &marks), expected, "{rules:?}");
    });
}

#[test]
fn more_rules_never_leave_more_candidates() {
    for_each_seed(500, |random| {
        let ((compiled, marks), fewer) = (random_case(random), random_rules(random));
        let more = [fewer.clone(), random_rules(random)].concat();
        let [weak, strong] = [&fewer, &more].map(|rules| fixpoint(&compiled, rules, &marks));
        assert!(is_within(&strong, &weak), "{fewer:?} against {more:?}");
    });
}

#[test]
fn a_band_removes_what_its_intersections_do() {
    let mut pruned = 0;
    for_each_seed(300, |random| {
        let square = pick(random, &[Square::boxed(2, 3), Square::boxed(3, 3), Square::boxed(2, 4)]);
        let (side, odds) = (square.side as i64, random.random_range(0.25..0.55));
        let is_solvable = random.random_bool(0.7);
        let marks = square.pattern.iter().map(|&solved| {
            let sure = if is_solvable { solved } else { random.random_range(1..=side) };
            (1..=side).filter(|&value| value == sure || random.random_bool(odds)).collect()
        });
        let (marks, compiled) = (marks.collect(), compile(square.network()));
        let in_bands = fixpoint(&compiled, Rule::FOR_SEARCH, &marks);
        assert_eq!(in_bands, fixpoint(&compiled, &rules("hidden-singles,intersections"), &marks));
        pruned += u32::from(in_bands != fixpoint(&compiled, &rules("hidden-singles"), &marks));
    });
    assert!(pruned > 20, "intersections mattered in only {pruned}");
}

#[test]
fn equal_strengths_have_equal_fixpoints() {
    let pairs = [
        ("subsets", "domain"),
        ("subsets:1", "hidden-singles"),
        ("subsets:2", "hidden-singles,naked-pairs,hidden-pairs"),
        ("bounds,domain", "domain"),
    ];
    for (one, other) in pairs {
        let mut pruned = 0;
        for_each_seed(400, |random| {
            let (compiled, marks) = random_case(random);
            // Offset terms make no house, so no hidden rule runs on them.
            if other.contains("hidden") && !compiled.peers.shifted.is_empty() {
                return;
            }
            let left = fixpoint(&compiled, &rules(one), &marks);
            assert_eq!(left, fixpoint(&compiled, &rules(other), &marks), "{one} and {other}");
            pruned += usize::from(left != fixpoint(&compiled, &[], &marks));
        });
        assert!(pruned > 40, "{one} seldom did anything");
    }
}

/// Every set of up to `cap` lines that has a value in at most as many crossing lines.
fn fished(side: usize, cap: u32, marks: &mut Candidates) {
    for (value, is_turned, bases) in (1..=side as i64)
        .flat_map(|value| [(value, false), (value, true)])
        .flat_map(|(value, is_turned)| (1..1u32 << side).map(move |set| (value, is_turned, set)))
    {
        let lines = |cell: usize| {
            [[cell / side, cell % side], [cell % side, cell / side]][usize::from(is_turned)]
        };
        let is_in_base = |cell: usize| bases >> lines(cell)[0] & 1 == 1;
        let places = (0..side * side).filter(|&c| is_in_base(c) && marks[c].contains(&value));
        let covers: BTreeSet<usize> = places.map(|cell| lines(cell)[1]).collect();
        if bases.count_ones() <= cap && covers.len() <= bases.count_ones() as usize {
            for cell in
                (0..side * side).filter(|&c| !is_in_base(c) && covers.contains(&lines(c)[1]))
            {
                marks[cell].retain(|&other| other != value);
            }
        }
    }
}

#[test]
fn fish_equal_their_definition() {
    let square = Square::latin(6);
    let mut pruned = 0;
    for network in [square.network(), square.as_pairs().network()] {
        let compiled = compile(network);
        for_each_seed(60, |random| {
            let cap = random.random_range(2..=3);
            let kept = |&solved: &i64| {
                (1..=6).filter(|&v| v == solved || random.random_bool(0.45)).collect()
            };
            let start: Candidates = square.pattern.iter().map(kept).collect();
            let (mut marks, mut before) = (start.clone(), Vec::new());
            while marks != before {
                before = marks.clone();
                fished(6, cap.into(), &mut marks);
                marks = fixpoint(&compiled, &[], &marks).unwrap();
            }
            let left = fixpoint(&compiled, &[Rule::Fish(cap)], &start);
            assert_eq!(left, Some(marks));
            pruned += usize::from(left != fixpoint(&compiled, &[Rule::Fish(1)], &start));
        });
    }
    assert!(pruned > 10, "no fish was larger than a single");
}

#[test]
fn fish_run_between_boxes_and_lines_however_they_are_declared() {
    let square = Square::boxed(3, 3);
    for network in [square.network(), square.as_pairs().network()] {
        let compiled = compile(network);
        let mut marks = brute_force::declared(&compiled.network);
        // The first two boxes have no 1 in the third row, so the third box has it there.
        (18..24).for_each(|cell| marks[cell].retain(|&value| value != 1));
        let left = fixpoint(&compiled, &rules("fish:2"), &marks).unwrap();
        let lost: Vec<usize> = (0..81).filter(|&cell| left[cell] != marks[cell]).collect();
        assert_eq!(lost, [6, 7, 8, 15, 16, 17]);
    }
}

#[test]
fn bounds_leaves_exactly_the_ends_that_have_support() {
    for_each_seed(600, |random| {
        let mut network = Network::new();
        for _ in 0..random.random_range(3..=5) {
            let (low, len) = (random.random_range(-2..3), random.random_range(1..=3));
            network.declare(String::new(), (low..=low + len).into(), Role::Shown).unwrap();
        }
        let (vars, marks) = (network.variables().to_vec(), brute_force::declared(&network));
        network.distinct(&vars).unwrap();
        let solutions = brute_force::assignments(&network, &marks);
        let ends = |values: Vec<i64>| (values.iter().min().copied(), values.into_iter().max());
        let left = fixpoint(&compile(network), &[Rule::Bounds], &marks);
        for var in 0..vars.len() {
            let supported = solutions.iter().map(|solution| solution[var]).collect();
            assert_eq!(ends(left.as_ref().map_or(Vec::new(), |l| l[var].clone())), ends(supported));
        }
    });
}

/// The values that some solution uses, or `None` if there is no solution.
fn supported(network: &Network) -> Option<Candidates> {
    let solutions = brute_force::assignments(network, &brute_force::declared(network));
    let column = |var: usize| BTreeSet::from_iter(solutions.iter().map(|row| row[var]));
    (!solutions.is_empty()).then(|| (0..network.len()).map(|v| Vec::from_iter(column(v))).collect())
}

#[test]
fn domain_and_subsets_reach_offset_terms() {
    for_each_seed(400, |random| {
        let mut network = random_variables(random, 4, 0.0);
        let terms = network.vars().map(|var| Shifted { var, offset: random.random_range(-1..=1) });
        network.post(DistinctShifted(terms.collect()).into(), Origin::default());
        let (marks, expected) = (brute_force::declared(&network), supported(&network));
        let compiled = compile(network);
        for names in ["domain", "subsets"] {
            assert_eq!(fixpoint(&compiled, &rules(names), &marks), expected, "{names}");
        }
    });
}

#[test]
fn sums_have_the_strength_that_is_named() {
    let mut gaps = 0;
    for_each_seed(1500, |random| {
        let mut network = random_variables(random, 4, 0.0);
        network.post(Generator::of::<Linear>().random(random, &network), Origin::default());
        let (marks, expected) = (brute_force::declared(&network), supported(&network));
        let compiled = compile(network);
        assert_eq!(fixpoint(&compiled, &[Rule::SumDomain], &marks), expected);
        let by_bounds = fixpoint(&compiled, &[Rule::SumBounds], &marks);
        assert!(is_within(&expected, &by_bounds));
        gaps += usize::from(by_bounds != expected);
    });
    assert!(gaps > 30, "the two strengths seldom differed");

    let mut network = Network::new();
    let [x, y] = ["x", "y"].map(|name| network.variable(name, 0..=9).unwrap());
    network.sum(&[(1, x), (2, y)], 7..=7).unwrap();
    let marks = brute_force::declared(&network);
    let left = fixpoint(&compile(network), &[Rule::SumBounds], &marks).unwrap();
    assert_eq!(left, [Vec::from_iter(1..=7), Vec::from_iter(0..=3)]);
}
