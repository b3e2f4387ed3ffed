//! A program that uses every public item of release 0.1.

use std::ops::ControlFlow;
use std::time::Duration;

use pencilmark::compare::{Comparison, Score};
use pencilmark::explain::{Explanation, Rating, Step};
use pencilmark::setting::{Candidates, Clue, Design, Diagnosis, Draft, Estimate};
use pencilmark::{
    Conflict, Decision, Domains, Error, Model, Network, Outcome, Policy, Propagator, Solution,
    Solver, Var,
};

const SMALL: &str = "use sudoku(size = 4)\ngivens(\"12.. ..1. .1.3 43.1\")\n";

fn solver(text: &str) -> Result<Solver, Error> {
    Ok(Solver::new(Model::from_text(text)?.load()?))
}

/// The first is less than the second. It has only the methods that must be written.
#[derive(Clone)]
struct Less(Var, Var);

impl Propagator for Less {
    fn scope(&self) -> Vec<Var> {
        vec![self.0, self.1]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (least, greatest): (i64, i64) = (domains.min(self.0), domains.max(self.1));
        domains.restrict(self.0, least, greatest - 1)?;
        domains.retain(self.1, |value| value > least)
    }
}

/// The variable is 1 or 3.
#[derive(Clone)]
struct Odd(Var);

impl Propagator for Odd {
    fn scope(&self) -> Vec<Var> {
        vec![self.0]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match domains.value(self.0) {
            Some(2) => Err(Conflict),
            _ if domains.contains(self.0, 3) => domains.remove(self.0, 2),
            _ => domains.assign(self.0, 1),
        }
    }

    fn cost(&self) -> u8 {
        1
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn may_depend(&self, removed: (Var, i64), already_gone: (Var, i64)) -> bool {
        removed.0 == already_gone.0
    }
}

#[derive(Clone)]
struct Lowest;

impl Policy for Lowest {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let (var, lowest) = (vars[0], domains.values(vars[0]).next().unwrap());
        assert!(!domains.is_fixed(var));
        if domains.size(var) > 2 {
            Decision::at_most(var, lowest)
        } else {
            Decision::assign(var, lowest)
        }
    }

    fn on_conflict(&mut self, _scope: &[Var]) {}
}

#[test]
fn types_keep_their_traits() {
    fn is_shared<T: Clone + Send + Sync + 'static>() {}
    fn is_plain<T: Clone + Send + Sync + std::fmt::Debug + 'static>() {}
    fn is_key<T: Copy + Ord + std::fmt::Debug>() {}
    fn is_error<T: std::error::Error + Eq + Send + Sync + 'static>() {}
    is_shared::<Solver>();
    is_plain::<(Model, Network, Solution, Outcome, Domains, Decision, Conflict)>();
    is_plain::<(Comparison, Score, Explanation, Step)>();
    is_plain::<(Candidates, Clue, Design, Diagnosis, Draft, Estimate)>();
    is_key::<(Var, Rating)>();
    is_error::<Error>();
    assert!(Model::named("no such model").unwrap_err().to_string().contains("no such model"));
}

#[test]
fn a_network_is_built_and_searched() -> Result<(), Error> {
    let mut network = Network::new();
    let a: Var = network.variable("a", 1..=3)?;
    let (b, c) = (network.variable("b", 1..=4)?, network.variable("c", 1..=4)?);
    let d = network.variable("d", 0..=9)?;
    network.distinct(&[a, b, c])?;
    network.sum(&[(1, a), (1, b), (1, c)], 7..=8)?;
    network.table(&[a, d], [[1, 5], [3, 5], [2, 6]])?;
    network.require(&[b, c], |values: &[i64]| values[0] < values[1])?;
    network.fix(d, 5)?;
    assert_eq!(
        (network.find("c"), network.variables(), c.index()),
        (Some(c), &[a, b, c, d][..], 2)
    );

    let plain = Solver::new(network).timeout(Duration::from_secs(60)).seed(1);
    let named = plain.clone().engine("dfs")?.rules(&["domain"])?.order("input")?;
    let own = plain.clone().propagator(Less(b, c)).propagator(Odd(a)).policy(Lowest);
    for solver in [&plain, &named, &own] {
        let mut all: Vec<Vec<i64>> = Vec::new();
        let outcome: Outcome = solver.for_each(|solution: &Solution| {
            all.push(solution.values().collect());
            ControlFlow::Continue(())
        })?;
        all.sort();
        assert_eq!(all, [[1, 2, 4, 5], [1, 3, 4, 5], [3, 1, 4, 5]]);
        assert!(outcome.is_exact() && outcome.failures() < outcome.nodes());
        assert_eq!(solver.solve()?.map(|solution| solution[c]), Some(4));
    }
    assert_eq!(plain.limit(2).count()?.count(), 2u64);
    Ok(())
}

#[test]
fn models_are_loaded() -> Result<(), Error> {
    let square: Network = Model::named("qwh")?.set("size", "3").load()?;
    assert_eq!(Solver::new(square).count()?.count(), 12);
    let killer = Model::from_file("tests/compatibility/0.1/models/killer.puzzle")?.load()?;
    assert_eq!(killer.variables().len(), 81);
    Ok(())
}

#[test]
fn puzzles_are_set() -> Result<(), Error> {
    let network = Model::from_text("var x, y in 1..3\nx < y")?.load()?;
    let (x, loose) = (network.variables()[0], Solver::new(network));
    let candidates: Candidates = loose.candidates()?;
    assert!(candidates.is_complete() && candidates.undecided(x).is_empty());
    assert_eq!(candidates.values(x), [1, 2]);
    assert_eq!(loose.count_candidates(9)?.count(x, 1), Some(2));

    let estimate: Estimate = loose.estimate(1000)?;
    let (low, high) = estimate.interval().unwrap();
    assert!(estimate.is_reliable() && estimate.samples() == 1000);
    assert!((low..=high).contains(&estimate.log10()));

    let diagnosis: Diagnosis = solver("var x in 1..3\nx > 2\nx > 0\nx < 2")?.check()?;
    let conflict: &[Clue] = diagnosis.conflict().unwrap();
    assert!(diagnosis.is_complete() && diagnosis.solutions().is_empty());
    assert_eq!((conflict[1].text(), conflict[1].line()), ("x < 2", Some(4)));
    assert_eq!(solver("var x in 1..3\nx > 2\nx > 0")?.redundant()?[0].to_string(), "line 3: x > 0");

    let minimal: Draft = solver(SMALL)?.minimize("none")?;
    assert!(minimal.is_minimal());
    assert_eq!(solver(&minimal.text().unwrap())?.count()?.count(), 1);

    let empty = solver("use sudoku(size = 4)")?;
    let design = Design::new().symmetry("rotate180")?.clues(8).difficulty("easy")?.attempts(1000);
    assert!(empty.generate(&design, 1)?[0].givens().len() <= 8);
    assert_eq!(empty.generate(&Design::default().cages(3).jigsaw(), 2)?.len(), 2);
    let holed = solver("use qwh(size = 4)")?.generate(&Design::new().holes(4, true), 1)?;
    assert_eq!(holed[0].givens().len(), 12);
    Ok(())
}

#[test]
fn puzzles_are_explained() -> Result<(), Error> {
    let puzzle = solver(SMALL)?;
    let (explanation, rating): (Explanation, Rating) = (puzzle.explain()?, puzzle.rate()?.unwrap());
    assert_eq!((explanation.solutions(), explanation.rating()), (1, Some(rating)));
    assert!(
        rating.difficulty() == "easy" && rating.value() < 2.0 && !rating.technique().is_empty()
    );

    let hint = puzzle.hint()?;
    let step: &Step = &hint.steps()[0];
    let [placed, removed]: [&[(Var, i64)]; 2] = [step.placed(), step.removed()];
    assert!(placed.len() == 1 && !removed.contains(&placed[0]));
    assert!(step.rating() <= rating && !step.text().is_empty());
    Ok(())
}

#[test]
fn solvers_are_compared() -> Result<(), Error> {
    let network = Model::from_text("var a, b in 1..2\nvar c in 1..3\ndistinct(a, b, c)")?.load()?;
    let (c, plain) = (network.variables()[2], Solver::new(network));
    let mut comparison = Comparison::new(2);
    comparison.add(&[plain.clone().rules(&["naked-singles"])?, plain.rules(&["domain"])?])?;
    assert!(
        comparison.dominates(1, 0)
            && comparison.ratios(1, 0).is_some_and(|(nodes, _)| nodes <= 1.0)
    );
    assert!(matches!(comparison.witness(1, 0), Some((0, var, 1 | 2)) if var == c));

    let score: Score = comparison.score(1);
    assert_eq!(
        [score.puzzles(), score.search_free(), score.timeouts(), score.candidates()],
        [1, 0, 0, 4]
    );
    assert!(score.failures() < score.nodes() && score.propagations() > 0 && score.seconds() >= 0.0);
    assert!(
        score.rules().any(|(name, calls, removals)| name == "domain" && calls > 0 && removals == 2)
    );
    Ok(())
}
