//! A user's propagator has reasons, events and state, and is held to its scope and its reasons.

use crate::Literal::{self, AtLeast, AtMost, Is};
use crate::compare::Comparison;
use crate::{Conflict, Domains, Event, Network, Propagator, Reason, Solver, State, Var};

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

/// What becomes of the true premises before they are given.
type Edit = fn(&mut Vec<Literal>);

/// The first two add up to the third.
#[derive(Clone)]
struct Adds {
    vars: [Var; 3],
    is_lazy: bool,
    edit: Edit,
}

impl Adds {
    fn edited(&self, premises: &[Literal]) -> Vec<Literal> {
        let mut premises = premises.to_vec();
        (self.edit)(&mut premises);
        premises
    }

    /// Why the first two are too large for the third, if they are.
    fn excess(&self, domains: &Domains) -> Option<Vec<Literal>> {
        let [a, b, sum] = self.vars;
        let (low_a, low_b) = (domains.min(a), domains.min(b));
        let premises = [AtLeast(a, low_a), AtLeast(b, low_b), AtMost(sum, low_a + low_b - 1)];
        domains.entails(premises[2]).then(|| self.edited(&premises))
    }
}

impl Propagator for Adds {
    fn scope(&self) -> Vec<Var> {
        self.vars.to_vec()
    }

    /// It runs before the network's own check.
    fn cost(&self) -> u8 {
        0
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let [a, b, sum] = self.vars;
        let (low_a, low_b) = (domains.min(a), domains.min(b));
        if self.is_lazy {
            domains.restrict(sum, low_a + low_b, i64::MAX)
        } else if let Some(premises) = self.excess(domains) {
            Err(domains.fail(&premises))
        } else if domains.is_fixed(a) && domains.is_fixed(b) {
            domains.infer(Is(sum, low_a + low_b), &self.edited(&[Is(a, low_a), Is(b, low_b)]))
        } else {
            let premises = self.edited(&[AtLeast(a, low_a), AtLeast(b, low_b)]);
            domains.infer(AtLeast(sum, low_a + low_b), &premises)
        }
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        assert!(self.is_lazy, "every write has stated its reason");
        let premises = self.excess(domains).expect("it fails in no other way");
        premises.into_iter().for_each(|premise| reason.push(premise));
        true
    }
}

/// Six different numbers in a triangle, each the sum of the two below it.
fn pyramids(adds: Option<(bool, Edit)>) -> Solver {
    let mut network = Network::new();
    let vars = [(); 6].map(|()| network.variable("", 1..=14).unwrap());
    network.distinct(&vars).unwrap();
    let triples = [[0, 1, 3], [1, 2, 4], [3, 4, 5]].map(|triple| triple.map(|at| vars[at]));
    for triple in &triples {
        network.require(triple, |values| values[0] + values[1] == values[2]).unwrap();
    }
    let all = adds
        .into_iter()
        .flat_map(|(is_lazy, edit)| triples.map(|vars| Adds { vars, is_lazy, edit }));
    all.fold(Solver::new(network), Solver::propagator)
}

#[test]
fn reasons_at_the_write_or_on_demand_are_learnt_from_and_lose_no_solution() {
    for is_lazy in [false, true] {
        let solver = pyramids(Some((is_lazy, |_| {})));
        let with = |reasons| solver.clone().reasons(reasons).unwrap();
        let solvers = [with("own"), with("default:custom"), with("default:lex"), solver.clone()];
        let expected = pyramids(None).count().unwrap().count();
        assert!(expected > 0 && solver.count().unwrap().count() == expected);

        let mut comparison = Comparison::new(solvers.len());
        comparison.add(&solvers).unwrap();
        let [own, default, unaffected, depth_first] =
            [0, 1, 2, 3].map(|solver| comparison.score(solver).clause_length());
        assert!(own.is_some() && own != default && own == unaffected && depth_first.is_none());
    }
}

/// At most two are 1. It keeps count by events, and runs only once there are two.
#[derive(Clone)]
struct TwoOnes {
    vars: Vec<Var>,
    ones: Option<State>,
}

impl Propagator for TwoOnes {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn subscribe(&mut self, domains: &mut Domains) -> bool {
        self.ones = Some(domains.new_state(0));
        true
    }

    fn on_event(&mut self, position: usize, event: Event, domains: &mut Domains) -> bool {
        let is_one = event == Event::Fixed && domains.value(self.vars[position]) == Some(1);
        let ones = domains.state(self.ones.unwrap()) + i64::from(is_one);
        domains.set_state(self.ones.unwrap(), ones);
        is_one && ones >= 2
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (ones, others): (Vec<Var>, _) =
            self.vars.iter().partition(|&&var| domains.value(var) == Some(1));
        assert_eq!(domains.state(self.ones.unwrap()), ones.len() as i64);
        let premises = Vec::from_iter(ones.iter().map(|&var| Is(var, 1)));
        match ones.len() {
            ..2 => Ok(()),
            2 => others.iter().try_for_each(|&var| domains.infer(!Is(var, 1), &premises)),
            _ => Err(domains.fail(&premises)),
        }
    }
}

#[test]
fn a_state_that_is_kept_by_events_follows_every_search() {
    let mut network = Network::new();
    let vars = Vec::from([(); 6].map(|()| network.variable("", 1..=3).unwrap()));
    network.require(&vars, |values| values.iter().filter(|&&it| it == 1).count() <= 2).unwrap();
    network.fix(vars[0], 1).unwrap();
    network.distinct(&vars[3..5]).unwrap();
    for engine in ["dfs", "learn"] {
        let solver = Solver::new(network.clone()).engine(engine).unwrap();
        let outcome = solver.propagator(TwoOnes { vars: vars.clone(), ones: None }).count();
        assert_eq!(outcome.unwrap().count(), 72, "{engine}");
    }
}

#[cfg(debug_assertions)]
mod in_a_debug_build {
    use super::{Edit, Var, count, pyramids};

    fn assert_fails(engine: &str, scope: &[usize], may_depend: fn(Var, Var) -> bool, cause: &str) {
        assert_panics(|| count(engine, scope, may_depend), cause);
    }

    fn assert_panics(run: impl FnOnce() -> u64 + std::panic::UnwindSafe, cause: &str) {
        let message = std::panic::catch_unwind(run).unwrap_err().downcast::<String>().unwrap();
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

    #[test]
    fn a_premise_that_is_false_or_missing_is_caught() {
        let edits: [(Edit, _); 2] = [
            (|premises| premises[0] = !premises[0], "a premise that was not true"),
            (|premises| _ = premises.remove(0), "from its reason alone"),
        ];
        for (edit, cause) in edits {
            for is_lazy in [false, true] {
                let solver = move || pyramids(Some((is_lazy, edit))).engine("learn").unwrap();
                assert_panics(move || solver().count().unwrap().count(), cause);
            }
        }
    }
}
