//! The written text, read back and solved by plain DPLL, has the solutions that brute force finds.

use std::sync::Arc;

use super::Cnf;
use crate::constraints::Disjunction;
use crate::constraints::shared::MAX_PAIRWISE;
use crate::constraints::tests::Generator;
use crate::language::Model;
use crate::network::{Network, Origin};
use crate::presolve::Compiled;
use crate::testing::{
    RandomModel, brute_force, for_each_seed, pick, random_colouring, random_network,
    random_variables,
};

type Clauses = Vec<Vec<i32>>;

/// Longer formulas would make the test slow.
const MAX_TEXT_BYTES: usize = 40_000;

fn written(network: &Network) -> Result<String, crate::Error> {
    let mut text = Vec::new();
    Cnf::new(&Compiled::new(Arc::new(network.clone()))?)?.write(&mut text).unwrap();
    Ok(String::from_utf8(text).unwrap())
}

/// What is left after making `literal` true and propagating units, unless that fails.
fn assume(clauses: &Clauses, literal: i32) -> Option<Clauses> {
    let (mut clauses, mut units) = (clauses.clone(), vec![literal]);
    while let Some(unit) = units.pop() {
        clauses.retain(|clause| !clause.contains(&unit));
        clauses.iter_mut().for_each(|clause| clause.retain(|&other| other != -unit));
        match clauses.iter().min_by_key(|clause| clause.len()).map(Vec::as_slice) {
            Some([]) => return None,
            Some(&[next]) => units.push(next),
            _ => {}
        }
    }
    Some(clauses)
}

fn is_satisfiable(clauses: &Clauses) -> bool {
    let Some(lowest) = clauses.iter().flatten().map(|literal| literal.abs()).min() else {
        return clauses.is_empty();
    };
    [lowest, -lowest]
        .iter()
        .any(|&guess| assume(clauses, guess).is_some_and(|rest| is_satisfiable(&rest)))
}

/// `shown` has each variable's literals and values. Every way to go on from `taken` is tried.
fn projections(
    clauses: &Clauses,
    shown: &[Vec<(i32, i64)>],
    taken: &[(i32, i64)],
) -> Vec<Vec<i64>> {
    let Some(candidates) = shown.get(taken.len()) else {
        let mut fixed = clauses.clone();
        fixed.extend(taken.iter().map(|&(literal, _)| vec![literal]));
        let holds = assume(&fixed, taken[0].0).is_some_and(|rest| is_satisfiable(&rest));
        return Vec::from_iter(holds.then(|| taken.iter().map(|candidate| candidate.1).collect()));
    };
    let longer = candidates.iter().map(|&candidate| [taken, &[candidate]].concat());
    longer.flat_map(|taken| projections(clauses, shown, &taken)).collect()
}

fn solutions(text: &str) -> Vec<Vec<i64>> {
    let (mut clauses, mut meanings, mut declared) = (Clauses::new(), Vec::new(), 0);
    for line in text.lines() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["c", "var", literal, name, "=", value] => {
                meanings.push((name, (literal.parse().unwrap(), value.parse().unwrap())));
            }
            ["c", ..] => {}
            ["p", "cnf", _, count] => declared = count.parse().unwrap(),
            [ref literals @ .., "0"] => {
                clauses.push(literals.iter().map(|word| word.parse().unwrap()).collect());
            }
            _ => panic!("`{line}` is not DIMACS"),
        }
    }
    assert_eq!(clauses.len(), declared);
    let by_name = meanings.chunk_by(|a, b| a.0 == b.0);
    let shown: Vec<Vec<_>> = by_name.map(|run| run.iter().map(|it| it.1).collect()).collect();
    projections(&clauses, &shown, &[])
}

#[track_caller]
fn assert_agrees(network: &Network) {
    assert_eq!(
        solutions(&written(network).unwrap()),
        brute_force::solutions(network),
        "{network:?}"
    );
}

#[test]
fn random_networks_keep_their_solutions() {
    for_each_seed(300, |random| assert_agrees(&random_network(random)));
    for_each_seed(20, |random| assert_agrees(&random_colouring(random)));
}

#[test]
fn every_primitive_keeps_its_solutions_under_a_guard() {
    for_each_seed(15, |random| {
        for &primitive in Generator::ALL {
            let mut network = random_variables(random, 3, 0.2);
            let both = [primitive, pick(random, Generator::ALL)];
            let branches = both.map(|each| vec![each.random(random, &network)]);
            network.post(Disjunction(branches.into()).into(), Origin::default());
            assert_agrees(&network);
        }
    });
}

#[test]
fn random_models_keep_their_solutions_however_they_are_lowered() {
    let mut checked = 0;
    for_each_seed(150, |random| {
        let model = RandomModel::new(random);
        let texts = model.networks().into_iter().filter_map(|network| written(&network).ok());
        for text in texts.filter(|text| text.len() <= MAX_TEXT_BYTES) {
            assert_eq!(solutions(&text), model.solutions, "{}", model.text);
            checked += 1;
        }
    });
    assert!(checked > 300, "only {checked} were checked");
}

#[test]
fn a_condition_with_wide_helpers_is_listed_whole() {
    let text =
        "var x, y in 1..3\nvar z in 2..3\n(9999 * x) * (9999 * y) > 5 * 9999 * 9999 - z\nx < y";
    let network = crate::Model::from_text(text).unwrap().with_table_limit(0).load().unwrap();
    assert!(written(&network).is_err());
    assert_eq!(solutions(&written(&network.into_plain_forms()).unwrap()), [[2, 3, 2], [2, 3, 3]]);
}

#[test]
fn a_ladder_allows_any_one_value_and_no_two() {
    let mut network = Network::new();
    let width = MAX_PAIRWISE as i64 + 1;
    network.variable("x", 1..=width).unwrap();
    assert_agrees(&network);
    let text = written(&network).unwrap();
    let clauses = text.lines().filter(|line| line.ends_with(" 0")).count();
    for other in 2..=width {
        let both = text.replace(&format!(" {clauses}\n"), &format!(" {}\n", clauses + 2));
        assert_eq!(solutions(&format!("{both}1 0\n{other} 0\n")), [[0; 0]; 0]);
    }
}

#[test]
fn a_model_past_a_limit_is_refused() {
    for (text, limit) in [
        ("var x[20] in 1..1000000", "values in all domains"),
        ("var x[4] in 1..5000\nsum(x) == 10000", "steps for one constraint"),
    ] {
        let error = written(&Model::from_text(text).unwrap().load().unwrap()).unwrap_err();
        assert!(error.to_string().contains(limit), "{error}");
    }
}
