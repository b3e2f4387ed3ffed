//! Each rule for variables that must differ, by itself.

use super::*;
use crate::constraints::Distinct;

fn settle(fixpoint: &mut Fixpoint) -> bool {
    let mut shaver = Shaver::new(fixpoint, false);
    propagate(fixpoint, shaver.as_mut())
}

/// Prunes and backtracks at random. `check` gets the candidates before each propagation, and the
/// fixpoint after it unless there was a conflict.
fn wander(
    random: &mut Random,
    compiled: &Arc<Compiled>,
    rules: &[Rule],
    mut check: impl FnMut(&Candidates, Option<&Fixpoint>),
) {
    let network = &compiled.network;
    let mut fixpoint = Fixpoint::new(Arc::clone(compiled), rules, Vec::new());
    let mut marks = Vec::new();
    for _ in 0..10 {
        let before = brute_force::remaining(network, &fixpoint.domains);
        let is_alive = settle(&mut fixpoint);
        check(&before, is_alive.then_some(&fixpoint));
        if is_alive {
            marks.push(fixpoint.mark());
        }
        if marks.is_empty() {
            return;
        } else if !is_alive || random.random_bool(0.2) {
            marks.truncate(random.random_range(1..=marks.len()));
            fixpoint.undo_to(marks[marks.len() - 1]);
        }
        for _ in 0..2 {
            let var = pick(random, network.variables());
            let value = pick(random, &fixpoint.domains.values(var).collect::<Vec<_>>());
            // The store refuses to remove a last value, which is then simply kept.
            let _ = fixpoint.domains.remove(var, value);
        }
    }
}

#[test]
fn no_rule_loses_a_solution_or_lets_a_clash_stand() {
    for &(rule, name, _) in Rule::ALL {
        for_each_seed(400, |random| {
            let compiled = compile(random_colouring(random));
            let network = &compiled.network;
            wander(random, &compiled, &[rule], |before, after| {
                let solutions = brute_force::assignments(network, before);
                let Some(Fixpoint { domains, .. }) = after else {
                    return assert!(solutions.is_empty(), "{name} finds a false conflict");
                };
                assert_eq!(brute_force::lost(&solutions, domains), None, "{name}");
                let is_full = network.vars().all(|var| domains.is_fixed(var));
                assert!(!is_full || solutions.len() == 1, "{name} accepts a clash");
            });
        });
    }
}

#[test]
fn domain_leaves_only_supported_values() {
    for_each_seed(1500, |random| {
        let compiled = compile(random_colouring(random));
        wander(random, &compiled, &[Rule::Domain], |_, after| {
            let Some(fixpoint) = after else { return };
            let left = brute_force::remaining(&compiled.network, &fixpoint.domains);
            for clique in &compiled.cliques {
                let relation = Distinct(clique.members.clone()).into();
                assert_eq!(brute_force::unsupported(&relation, &left), None, "in {left:?}");
            }
        });
    });
}

/// Otherwise the order of the queue would decide how far logic gets.
#[test]
fn a_fixpoint_does_not_depend_on_the_way_to_it() {
    let compiled = compile(Square::boxed(2, 3).network());
    for &(rule, name, _) in Rule::ALL {
        for_each_seed(60, |random| {
            let fresh =
                || Fixpoint::new(Arc::clone(&compiled), &[rule, Rule::HiddenSingles], Vec::new());
            let (mut stepwise, mut at_once) = (fresh(), fresh());
            for (var, &kept) in compiled.network.vars().zip(&Square::boxed(2, 3).pattern) {
                let dropped: u8 = random.random();
                for fixpoint in [&mut stepwise, &mut at_once] {
                    fixpoint.domains.retain(var, |v| v == kept || dropped >> v & 1 == 0).unwrap();
                }
                assert!(settle(&mut stepwise));
            }
            assert!(settle(&mut at_once));
            let left = |f: &Fixpoint| brute_force::remaining(&compiled.network, &f.domains);
            assert_eq!(left(&stepwise), left(&at_once), "{name}");
        });
    }
}

/// Runs a rule on pencil marks, a word for each variable, with the digits `stride` apart.
fn deduce(rule: Rule, marks: &str, groups: &[&[usize]], stride: i64) -> String {
    let mut network = Network::new();
    for word in marks.split(' ') {
        let values = word.bytes().map(|digit| i64::from(digit - b'0') * stride).collect();
        network.declare(word.to_owned(), values, Role::Shown).unwrap();
    }
    for group in groups {
        network.distinct(&group.iter().map(|&index| Var::new(index)).collect::<Vec<_>>()).unwrap();
    }
    let compiled = compile(network);
    let mut fixpoint = Fixpoint::new(Arc::clone(&compiled), &[rule], Vec::new());
    if !settle(&mut fixpoint) {
        return "conflict".to_owned();
    }
    let word = |values: &Vec<i64>| values.iter().map(|v| (v / stride).to_string()).collect();
    let left = brute_force::remaining(&compiled.network, &fixpoint.domains);
    left.iter().map(word).collect::<Vec<String>>().join(" ")
}

/// The same must follow when the values lie in different blocks.
#[track_caller]
fn assert_deduces(rule: Rule, groups: &[&[usize]], before: &str, after: &str) {
    for stride in [1, 50] {
        assert_eq!(deduce(rule, before, groups, stride), after);
        if rule != Rule::NakedSingles {
            assert_eq!(deduce(Rule::NakedSingles, before, groups, stride), before);
        }
    }
}

const FOUR: &[&[usize]] = &[&[0, 1, 2, 3]];

#[test]
fn naked_singles_cascade() {
    assert_deduces(Rule::NakedSingles, FOUR, "1 12 1234 12345", "1 2 34 345");
    assert_deduces(Rule::NakedSingles, FOUR, "1 12 12 345", "conflict");
}

#[test]
fn naked_singles_reach_every_member_of_a_large_clique() {
    let compiled = compile(Square::latin(70).network());
    let mut fixpoint = Fixpoint::new(Arc::clone(&compiled), &[], Vec::new());
    fixpoint.domains.assign(Var::new(75), 68).unwrap();
    assert!(settle(&mut fixpoint));
    let deprived = compiled.network.vars().filter(|&var| !fixpoint.domains.contains(var, 68));
    assert_eq!(deprived.count(), 2 * 69);
}

#[test]
fn hidden_singles_fire_only_in_a_house() {
    assert_deduces(Rule::HiddenSingles, FOUR, "123 123 123 1234", "123 123 123 4");
    assert_deduces(Rule::HiddenSingles, FOUR, "123 123 1235 1234", "123 123 1235 1234");
    assert_deduces(Rule::HiddenSingles, FOUR, "123 123 123 123", "conflict");
}

#[test]
fn a_naked_pair_takes_its_values_from_the_rest() {
    assert_deduces(Rule::NakedPairs, FOUR, "12 1234 12 2345", "12 34 12 345");
}

#[test]
fn a_hidden_pair_owns_its_places() {
    assert_deduces(
        Rule::HiddenPairs,
        &[&[0, 1, 2, 3, 4]],
        "1235 345 1245 345 345",
        "12 345 12 345 345",
    );
}

#[test]
fn a_value_confined_to_an_intersection_leaves_the_other_clique() {
    let groups: &[&[usize]] = &[&[0, 1, 2], &[1, 2, 3]];
    assert_deduces(Rule::Intersections, groups, "23 123 123 1245", "23 123 123 245");
}

#[test]
fn domain_finds_subsets_of_any_size() {
    assert_deduces(Rule::Domain, FOUR, "12 23 13 12345", "12 23 13 45");
    assert_deduces(Rule::Domain, &[&[0, 1, 2, 3, 4]], "12 23 13 123 456", "conflict");
}
