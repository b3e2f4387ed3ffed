//! Variables that are too wide for bits, arithmetic on them, and sums that are very long.

use std::ops::ControlFlow;

use super::assert_refused;
use crate::{Decision, Domains, Model, Network, Policy, Solver, Var};

fn solver(text: &str) -> Solver {
    Solver::new(Model::from_text(text).unwrap().load().unwrap())
}

/// The solutions, sorted, and the nodes that they took.
fn listed(solver: &Solver) -> (Vec<Vec<i64>>, u64) {
    let mut found = Vec::new();
    let outcome = solver.for_each(|solution| {
        found.push(solution.values().collect());
        ControlFlow::Continue(())
    });
    found.sort_unstable();
    (found, outcome.unwrap().stats.nodes)
}

const BILLION: &str = "var x, y in 0..1_000_000_000\n";

#[test]
fn no_search_goes_through_the_values() {
    let cases: [(&str, &[[i64; 2]]); 13] = [
        ("x + y == 1_000_000_000; x - y == 2", &[[500_000_001, 499_999_999]]),
        ("x * x == 998_001_000_000; y == x / 1000", &[[999_000, 999]]),
        ("x * y == 391; x < y", &[[1, 391], [17, 23]]),
        ("x % 700_000_000 == 5; y == abs(x - 9)", &[[5, 4], [700_000_005, 699_999_996]]),
        ("max(x, y) == 7_000_000; min(x, y) == 3; x != 3", &[[7_000_000, 3]]),
        (
            "[x, y] in [[1, 900_000_000], [800_000_000, 2], [3, 3]]; x != y; y > 2",
            &[[1, 900_000_000]],
        ),
        ("[40, 500_000_000][x] == y", &[[1, 40], [2, 500_000_000]]),
        (
            "x == 3 or x == 900_000_000; lex_less([x, y], [900_000_000, 1]); y <= x - 900_000_000",
            &[[900_000_000, 0]],
        ),
        ("2 * x == 4 * y + 1", &[]),
        ("x < y; y < x", &[]),
        ("3 * x <= 3 * y + 2; y < x or x + y == 1", &[[0, 1]]),
        ("count([x, y], 3..999_999_999) == 0; x == y + 999_999_999", &[[1_000_000_000, 1]]),
        ("x + y <= 9; maximize x * y - y", &[[5, 4]]),
    ];
    for (rules, expected) in cases {
        for engine in ["auto", "dfs", "learn"] {
            let (found, nodes) =
                listed(&solver(&format!("{BILLION}{rules}")).engine(engine).unwrap());
            assert_eq!(found, expected, "{engine}: {rules}");
            assert!(nodes < 500, "{engine} took {nodes} nodes: {rules}");
        }
    }
}

#[test]
fn a_cycle_of_inequalities_proves_an_optimum_at_once() {
    let tasks = "var x[3] in 0..1_000_000_000
        for a, b in pairs(x) { a + 5 <= b or b + 7 <= a }
        minimize max(x) - min(x)";
    for engine in ["auto", "learn"] {
        let outcome = solver(tasks).engine(engine).unwrap().limit(1).count().unwrap();
        assert_eq!((outcome.objective(), outcome.is_optimal()), (Some(10), true), "{engine}");
        assert!(outcome.stats.propagations < 100_000, "{engine}: {outcome:?}");
    }
}

#[test]
fn an_interval_that_is_left_few_values_gets_bits() {
    let pigeons = solver("var x[12] in 1..1_000_000_000; distinct(x); for v in x { v <= 11 }");
    assert_eq!(listed(&pigeons), (Vec::new(), 1));
}

#[test]
fn the_greatest_values_can_be_compared() {
    let top = 1 << 60;
    for engine in ["dfs", "learn"] {
        let pair = solver(&format!("var x, y in 0..{top}; x == y; x * 1 >= {top} - 1"));
        assert_eq!(listed(&pair.engine(engine).unwrap()).0, [[top - 1; 2], [top; 2]]);
    }
}

#[test]
fn a_variable_that_could_have_bits_has_them_when_a_task_needs_them() {
    let pair = solver("var x, y in 0..100_000\nx + y == 100_000\nx - y == 2\nx != y");
    let (found, nodes) = listed(&pair);
    assert!(found == [[50_001, 49_999]] && nodes < 50, "{found:?} in {nodes} nodes");

    let gapped = solver("var x, y in 0..5000\nx + y == 4\nx != 2");
    assert_eq!(gapped.deduce().unwrap().unwrap(), [[0, 1, 3, 4]; 2]);
    assert_eq!(gapped.candidates().unwrap().values(Var::new(1)), [0, 1, 3, 4]);
    assert_eq!(gapped.explain().unwrap().solutions(), 2);
    assert_eq!(gapped.engine("lanes").unwrap().count().unwrap().count(), 4);
}

#[test]
fn a_task_that_lists_values_refuses_too_many_by_name() {
    let wide = solver(&format!("{BILLION}x < y"));
    assert_refused(wide.deduce(), "logic leaves `x` more values");
    assert_refused(solver(&format!("{BILLION}x + y == 2; x != 1")).deduce(), "to list its holes");
    assert_refused(wide.explain(), "`x` spans 0..1000000000");
    assert_refused(wide.candidates(), "`x` spans 0..1000000000");
    assert_refused(wide.engine("lanes").and_then(|it| it.count()), "`x` spans 0..1000000000");
    assert_eq!(solver(&format!("{BILLION}x + y == 1")).deduce().unwrap().unwrap(), [[0, 1]; 2]);
}

#[test]
fn a_policy_may_assign_a_value_between_the_ends() {
    #[derive(Clone)]
    struct Middle;

    impl Policy for Middle {
        fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
            Decision::assign(vars[0], domains.min(vars[0]).midpoint(domains.max(vars[0])))
        }
    }

    let pair = solver(&format!("{BILLION}x + y == 900_000_000; x - y == 2")).policy(Middle);
    assert_eq!(listed(&pair).0, [[450_000_001, 449_999_999]]);
}

#[test]
fn the_library_has_each_operation() {
    let mut network = Network::new();
    let [a, b] = ["a", "b"].map(|name| network.variable(name, -7..=7).unwrap());
    let results = [(); 6].map(|()| network.variable("result", -1 << 60..=1 << 60).unwrap());
    network.restrict(a, &[-7]).unwrap();
    network.restrict(b, &[-2, 0, 2]).unwrap();
    network.product(a, b, results[0]).unwrap();
    network.quotient(a, b, results[1]).unwrap();
    network.remainder(a, b, results[2]).unwrap();
    network.abs(a, results[3]).unwrap();
    network.min(&[b], results[4]).unwrap();
    network.max(&[a, b, results[0], results[1], results[2]], results[5]).unwrap();
    assert_refused(network.max(&[], a), "nothing to take");
    let expected = [[-7, -2, 14, 3, -1, 7, -2, 14], [-7, 2, -14, -4, 1, 7, 2, 2]];
    assert_eq!(listed(&Solver::new(network)).0, expected);
}

#[test]
fn a_product_never_wraps() {
    let mut network = Network::new();
    let factor = network.variable("factor", 1 << 32..=1 << 60).unwrap();
    let square = network.variable("square", -1 << 60..=1 << 60).unwrap();
    network.product(factor, factor, square).unwrap();
    assert_eq!(Solver::new(network).count().unwrap().count(), 0);

    let text = "var x, y in 0..2_000_000_000\nx * y == 6";
    assert_refused(Model::from_text(text).unwrap().load(), "overflow");
}

#[test]
fn a_long_sum_is_not_run_for_each_decision() {
    let bits = solver("var x[4000] in 0..1\nsum(x) == 2000").limit(1);
    let stats = bits.count().unwrap().stats;
    // Each fixed variable counts as one propagation.
    assert!(stats.nodes == 2001 && stats.propagations < 4010, "{stats:?}");
}

#[test]
fn a_long_count_keeps_its_tally_through_backtracking() {
    for engine in ["dfs", "learn"] {
        // Either two of 40 are ones, or the one that is fixed to zero leaves all the others.
        let ones = solver("var x[40] in 0..1\nx[7] == 0\ncount(x, 1) in [2, 39, 40]");
        assert_eq!(ones.engine(engine).unwrap().count().unwrap().count(), 39 * 38 / 2 + 1);
    }
}
