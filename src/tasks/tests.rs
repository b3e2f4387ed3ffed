//! The public API, as a user of the library meets it.

mod contract;
mod cubes;
mod differential;
mod givens;
mod many;
mod stopping;
mod wide;

use std::ops::ControlFlow;
use std::time::Duration;

use crate::testing::latin_square;
use crate::{Decision, Domains, Error, Network, Policy, Solver, Var};

#[track_caller]
fn assert_refused<T>(outcome: Result<T, Error>, cause: &str) {
    let message = outcome.err().expect("it should be refused").to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn each_way_to_state_a_constraint_holds() {
    let mut network = Network::new();
    let [x, y, z] = ["x", "y", "z"].map(|name| network.variable(name, -3..=3).unwrap());
    network.distinct(&[x, y]).unwrap();
    network.sum(&[(1, x), (2, y), (1, x)], -2..=i64::MAX).unwrap();
    network.table(&[y, z], [[0, 1], [1, 1], [-3, 1], [2, 2]]).unwrap();
    network.require(&[x], |values| values[0] % 2 == 0).unwrap();
    network.fix(z, 1).unwrap();

    let mut found = Vec::new();
    let outcome = Solver::new(network).for_each(|solution| {
        found.push((solution[x], solution[y]));
        ControlFlow::Continue(())
    });
    found.sort_unstable();
    assert_eq!(found, [(-2, 1), (0, 1), (2, -3), (2, 0), (2, 1)]);
    assert!(outcome.unwrap().is_exact());
}

#[test]
fn a_network_with_no_variables_has_one_solution() {
    assert_eq!(Solver::new(Network::new()).count().unwrap().count(), 1);
}

#[test]
fn mistakes_in_building_are_errors() {
    let (mut network, foreign) = (Network::new(), latin_square(2).variables()[3]);
    let x = network.variable("x", 1..=9).unwrap();
    assert_refused(network.variable("wide", 0..=i64::MAX), "±2^60");
    assert_refused(network.distinct(&[x, foreign]), "another network");
    assert_refused(network.sum(&[(i64::MAX, x)], 0..=0), "overflow");
    assert_refused(network.table(&[x], [[1, 2]]), "2 values for 1 variables");
    assert_refused(Solver::new(network.clone()).rules(&["hiden-singles"]), "`hidden-singles`");
    assert_refused(Solver::new(network).limit(0).count(), "at least 1");
}

#[test]
fn a_visitor_that_breaks_is_not_called_again() {
    for (engine, limit) in [("dfs", 10), ("lanes", 10), ("lanes", 1000)] {
        let solver = Solver::new(latin_square(4)).engine(engine).unwrap().limit(limit);
        let mut visits = 0;
        let outcome = solver.for_each(|_| {
            visits += 1;
            if visits == 3 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let outcome = outcome.unwrap();
        assert_eq!((visits, outcome.count(), outcome.is_exact()), (3, 3, false), "{engine}");
    }
}

#[test]
fn a_timeout_leaves_a_count_inexact() {
    for engine in ["dfs", "lanes"] {
        let solver = Solver::new(latin_square(9)).engine(engine).unwrap();
        assert!(!solver.timeout(Duration::from_millis(5)).count().unwrap().is_exact());
    }
}

#[test]
fn a_decision_that_splits_nothing_is_an_error() {
    #[derive(Clone)]
    struct Idle;

    impl Policy for Idle {
        fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
            Decision::at_most(vars[0], domains.max(vars[0]))
        }
    }

    assert_refused(Solver::new(latin_square(3)).policy(Idle).count(), "splits no domain");
}
