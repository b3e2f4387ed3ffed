use std::time::Duration;

use rand::RngExt;

use super::*;
use crate::engine::{Conflict, Domains, Propagator};
use crate::language::Model;
use crate::named::Named;
use crate::network::Network;
use crate::puzzle::Base;
use crate::search::propagation::Rule;
use crate::search::{Givens, Order, Settings};
use crate::tasks::squares::{Spread, square_with_holes};
use crate::testing::{for_each_seed, latin_square};

fn entry(rules: &str, order: Order, limit: u64) -> Entry {
    let rules = Some(rules.split(',').map(|name| Rule::named(name).unwrap()).collect());
    Entry {
        settings: Settings { rules, order: Some(order), ..Settings::default() },
        limit: Some(limit),
    }
}

/// Latin squares of order 7, with enough holes to need search.
fn results(entries: &[Entry], puzzles: u64) -> Results {
    let mut contenders = Contenders::new(&Base::plain(latin_square(7)), entries).unwrap();
    let mut results = Results::new(entries.len());
    for_each_seed(puzzles, |random| {
        let codes = square_with_holes(7, random.random_range(26..=34), Spread::Plain, random);
        let place = (results.puzzles() as u64, 0);
        let puzzle_runs = contenders.run(Givens::new(&codes.unwrap(), 49, 1), "", place);
        results.add(puzzle_runs.unwrap().unwrap());
    });
    results
}

#[test]
fn under_input_order_equal_strength_gives_equal_nodes() {
    let sets = ["domain", "subsets", "subsets:3", "bounds,hidden-singles,domain", "naked-singles"];
    let results = results(&sets.map(|rules| entry(rules, Order::Input, 20)), 40);
    let nodes =
        |entry: usize| results.score(entry).runs.iter().map(|run| run.nodes).collect::<Vec<_>>();
    for (other, rules) in (1..).zip(&sets[1..4]) {
        assert_eq!(nodes(other), nodes(0), "{rules}");
        assert!(matches!(results.standing(0, other), Standing::Equal));
    }
    assert!(nodes(4).iter().zip(nodes(0)).all(|(&weak, strong)| weak >= strong));
    assert!(results.score(4).nodes() > results.score(0).nodes());
    assert!(matches!(results.standing(0, 4), Standing::Dominates(_)));
}

#[test]
fn calls_add_up_to_propagations_under_every_order() {
    let entries = Order::ALL.iter().flat_map(|order| {
        ["domain,fish", "hidden-singles,shaving", "bounds,shaving"]
            .map(|rules| entry(rules, order.0, 2))
    });
    let results = results(&entries.collect::<Vec<_>>(), 3);
    for score in (0..results.entries()).map(|entry| results.score(entry)) {
        assert_eq!(score.rules().map(|rule| rule.1).sum::<u64>(), score.propagations());
    }
}

#[test]
fn without_search_removals_account_for_every_lost_candidate() {
    let logic = |rules| Entry { limit: None, ..entry(rules, Order::Input, 1) };
    let entries = ["naked-singles", "subsets,fish", "hidden-singles,shaving", "shaving"].map(logic);
    let base = Base::plain(latin_square(7));
    for_each_seed(20, |random| {
        let codes = square_with_holes(7, 28, Spread::Balanced, random).unwrap();
        let puzzle = Givens::new(&codes, 49, 1);
        let puzzle_runs = Contenders::new(&base, &entries).unwrap().run(puzzle, "", (0, 0));
        for ((_, usages), entry) in puzzle_runs.unwrap().unwrap().runs.iter().zip(&entries) {
            let mut deducer = base.strategy(entry.settings.clone()).unwrap().deducer().unwrap();
            let domains = deducer.deduce(puzzle, 0).unwrap().domains.unwrap();
            let left: usize = base.network.vars().map(|var| domains.size(var)).sum();
            assert_eq!(usages.iter().map(|it| it.removals).sum::<u64>(), 21 + 28 * 7 - left as u64);
        }
    });
}

#[test]
fn a_puzzle_costs_the_same_whatever_came_before_it() {
    let entries =
        [entry("domain,shaving", Order::Lookahead, 2), entry("domain", Order::DomWdeg, 2)];
    let base = Base::plain(latin_square(7));
    let mut used = Contenders::new(&base, &entries).unwrap();
    for_each_seed(15, |random| {
        let codes = square_with_holes(7, 32, Spread::Plain, random).unwrap();
        let counts =
            [&mut used, &mut Contenders::new(&base, &entries).unwrap()].map(|contenders| {
                let runs =
                    contenders.run(Givens::new(&codes, 49, 1), "", (0, 0)).unwrap().unwrap().runs;
                runs.into_iter().map(|(run, usages)| (run.nodes, usages)).collect::<Vec<_>>()
            });
        assert_eq!(counts[0], counts[1]);
    });
}

/// Variables with these ranges, all different.
fn group(ranges: &[&[i64]]) -> Solver {
    let mut network = Network::new();
    for values in ranges {
        let var = network.variable("x", 1..=9).unwrap();
        network.table(&[var], values.iter().map(|&value| [value])).unwrap();
    }
    let vars = network.variables().to_vec();
    network.distinct(&vars).unwrap();
    Solver::new(network)
}

#[test]
fn incomparable_rules_get_a_witness_each_way() {
    let mut comparison = Comparison::new(2);
    let triple = group(&[&[1, 2], &[2, 3], &[1, 3], &[3, 4, 5]]);
    for solver in [triple, group(&[&[1, 3], &[1, 3], &[2, 3, 4]])] {
        assert_eq!(comparison.dominates(0, 1), comparison.results.puzzles() == 1);
        let with = |rule| solver.clone().rules(&[rule]).unwrap();
        comparison.add(&[with("bounds"), with("naked-pairs")]).unwrap();
    }
    assert!(!comparison.dominates(0, 1) && !comparison.dominates(1, 0));
    assert_eq!(comparison.witness(0, 1), Some((0, Var::new(3), 3)));
    assert_eq!(comparison.witness(1, 0), Some((1, Var::new(2), 3)));
}

#[test]
fn a_run_that_is_cut_off_enters_no_total_and_no_ratio() {
    let mut comparison = Comparison::new(2);
    for pigeons in [3, 16] {
        let holes: Vec<i64> = (1..pigeons).collect();
        let mut network = Network::new();
        let vars: Vec<_> =
            (0..pigeons).map(|_| network.variable("", 1..=holes.len() as i64).unwrap()).collect();
        network.distinct(&vars).unwrap();
        let solver = Solver::new(network);
        let weak = solver.clone().rules(&[]).unwrap().timeout(Duration::from_nanos(1));
        comparison.add(&[weak, solver.rules(&["domain"]).unwrap()]).unwrap();
    }
    let [weak, strong] = [0, 1].map(|solver| comparison.score(solver));
    assert_eq!((weak.timeouts(), weak.nodes(), strong.timeouts(), strong.nodes()), (1, 3, 0, 2));
    assert_eq!(comparison.ratios(0, 1).unwrap().0, 3.0);
    assert!(weak.percentile_seconds(50).is_some() && weak.percentile_seconds(95).is_none());
}

#[derive(Clone)]
struct Unsound(Var);

impl Propagator for Unsound {
    fn scope(&self) -> Vec<Var> {
        vec![self.0]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        domains.remove(self.0, 1)
    }
}

#[test]
fn an_interval_has_witnesses_and_no_count_overflows() {
    let text = "var x[20] in 1..1_000_000_000_000_000_000";
    let solver = Solver::new(Model::from_text(text).unwrap().load().unwrap()).limit(1);
    let mut comparison = Comparison::new(2);
    comparison.add(&[solver.clone().propagator(Unsound(Var::new(3))), solver]).unwrap();
    assert_eq!(comparison.witness(0, 1), Some((0, Var::new(3), 1)));
    assert!(comparison.dominates(0, 1));
    assert_eq!(comparison.score(1).candidates(), u64::MAX);
}

#[test]
fn unlike_or_unsound_solvers_are_refused() {
    let solver = Solver::new(latin_square(3));
    let refusal = |other: Solver| Comparison::new(2).add(&[solver.clone(), other]).unwrap_err();
    assert!(
        refusal(solver.clone().propagator(Unsound(Var::new(0)))).to_string().contains("[12, 8]")
    );
    refusal(solver.clone().propagator(Unsound(Var::new(9))));
    refusal(Solver::new(latin_square(3)));
    refusal(solver.clone().limit(1));
    refusal(solver.clone().engine("lanes").unwrap());
    assert!(Comparison::new(2).add(&[solver]).is_err());
}

#[test]
fn isomorphs_of_a_solution_are_different_solutions() {
    for size in ["6", "9"] {
        let network = Model::named("sudoku").unwrap().set("size", size).load().unwrap();
        let solution = Solver::new(network.clone()).solve().unwrap().unwrap();
        let codes: Vec<u8> = solution.values().map(|value| value as u8).collect();
        let isomorphs = Isomorphs::new(&network).unwrap();
        let forms = (0..20).map(|form| isomorphs.form(&codes, form, 0));
        let forms: std::collections::BTreeSet<_> = forms.collect();
        assert!(forms.len() == 20 && forms.contains(&codes));
        for form in forms {
            assert_eq!(network.fault(&form.into_iter().map(i64::from).collect::<Vec<_>>()), None);
        }
    }
}
