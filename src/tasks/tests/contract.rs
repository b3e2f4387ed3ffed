//! A user's propagator is held to its scope, and to what it says that a removal depends on.

use crate::{Conflict, Domains, Network, Propagator, Solver, Var};

/// Each variable's upper bound is below the next one's, from the last to the first.
#[derive(Clone)]
struct Rising {
    vars: Vec<Var>,
    scope: Vec<Var>,
    may_depend: fn(Var, Var) -> bool,
}

impl Propagator for Rising {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let mut pairs = self.vars.windows(2).rev();
        pairs.try_for_each(|pair| domains.restrict(pair[0], i64::MIN, domains.max(pair[1]) - 1))
    }

    fn may_depend(&self, removed: (Var, i64), already_gone: (Var, i64)) -> bool {
        (self.may_depend)(removed.0, already_gone.0)
    }
}

/// Counts the rising triples of 1 to 7, of which there are 35.
fn count(engine: &str, scope: &[usize], may_depend: fn(Var, Var) -> bool) -> u64 {
    let mut network = Network::new();
    let vars = Vec::from(["a", "b", "c"].map(|name| network.variable(name, 1..=7).unwrap()));
    network.require(&vars, |values| values.is_sorted_by(|a, b| a < b)).unwrap();
    let rising = Rising { scope: scope.iter().map(|&at| vars[at]).collect(), vars, may_depend };
    Solver::new(network).engine(engine).unwrap().propagator(rising).count().unwrap().count()
}

#[test]
fn a_removal_may_depend_on_another_of_the_same_call() {
    assert_eq!(count("learn", &[0, 1, 2], |removed, gone| gone.index() == removed.index() + 1), 35);
}

#[cfg(debug_assertions)]
mod in_a_debug_build {
    use super::{Var, count};

    fn assert_fails(engine: &str, scope: &[usize], may_depend: fn(Var, Var) -> bool, cause: &str) {
        let panic = std::panic::catch_unwind(|| count(engine, scope, may_depend)).unwrap_err();
        let message = panic.downcast::<String>().unwrap();
        assert!(message.contains(cause), "{message}");
    }

    #[test]
    fn a_variable_outside_the_scope_is_neither_read_nor_written() {
        for engine in ["auto", "dfs", "learn"] {
            assert_fails(engine, &[0, 1], |_, _| true, "read Var(2), outside its scope");
            assert_fails(engine, &[1, 2], |_, _| true, "wrote Var(0), outside its scope");
        }
    }

    #[test]
    fn a_reason_that_lacks_a_premise_fails() {
        assert_fails("learn", &[0, 1, 2], |_, _| false, "from its reason alone");
    }
}
