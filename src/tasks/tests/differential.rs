//! Every engine and every tool against enumeration, on random puzzles as people make them.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::panic::catch_unwind;
use std::sync::Arc;
use std::time::Duration;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::constraints::Relation;
use crate::named::Named;
use crate::platform::{Instant, Threads};
use crate::presolve::may_be_interval;
use crate::search::propagation::Rule;
use crate::search::{Engine, Method, Settings};
use crate::testing::{Random, RandomModel, RandomPuzzle, enumeration, pick, small_tuning};
use crate::{Model, Network, Solution, Solver, Var};

/// How a choice of engine or rules is refused on a puzzle that is too large for it.
const REFUSALS: [&str; 2] = ["lanes cannot", "`sum-domain` cannot"];

struct Case<'a> {
    text: &'a str,
    solutions: &'a [Vec<i64>],
    optimum: Option<i64>,
    solver: Solver,
    random: Random,
    /// What it turned out to exercise.
    met: BTreeSet<&'static str>,
}

impl Drop for Case<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in this model:\n{}", self.text);
        }
    }
}

impl<'a> Case<'a> {
    fn new(text: &'a str, solutions: &'a [Vec<i64>], seed: u64) -> Self {
        let network = Model::from_text(text).unwrap().load().unwrap();
        Self::of_network(text, (solutions, enumeration::optimum(&network)), network, seed)
    }

    fn of_network(
        text: &'a str,
        (solutions, optimum): (&'a [Vec<i64>], Option<i64>),
        network: Network,
        seed: u64,
    ) -> Self {
        let (mut solver, random) = (Solver::new(network).seed(seed), Random::seed_from_u64(seed));
        solver.settings.tuning = small_tuning();
        Self { text, solutions, optimum, solver, random, met: BTreeSet::new() }
    }

    fn has(&self, solution: &Solution) -> bool {
        self.solutions.contains(&solution.values().collect())
            && solution.objective() == self.optimum
    }

    fn with(&mut self, settings: Settings) -> Solver {
        let mut solver = self.solver.clone();
        solver.settings = settings;
        solver.seed(self.random.random())
    }

    /// Every task that takes the puzzle.
    fn run(mut self) -> BTreeSet<&'static str> {
        self.engines();
        self.learners();
        self.candidates();
        self.check();
        if self.solver.network().objective().is_some() {
            self.met.insert("an objective");
        } else {
            self.explain();
            self.minimize();
        }
        let constraints = self.solver.network().constraints().iter();
        self.met.extend(constraints.filter_map(|constraint| match constraint.relation {
            Relation::Guarded(_) => Some("a guard"),
            Relation::Clause(_) => Some("a clause"),
            _ => None,
        }));
        std::mem::take(&mut self.met)
    }

    fn engines(&mut self) {
        self.search(Settings::default());
        for &(engine, ..) in Engine::ALL {
            for (threads, skips_derived) in [(1, false), (1, true), (2, false), (2, true)] {
                let threads = Arc::new(Threads::new(NonZeroUsize::new(threads)));
                self.search(Settings { engine, skips_derived, threads, ..tuned() });
            }
        }
        let explicable = Rule::ALL.iter().map(|it| it.0).filter(|&rule| rule != Rule::Shaving);
        let rules = Some(explicable.filter(|_| self.random.random_bool(0.3)).collect());
        let engine = pick(&mut self.random, &[Engine::Dfs, Engine::Learn]);
        self.search(Settings { engine, rules, ..tuned() });
    }

    /// A false nogood loses a solution only in some orders of search, so the learner tries many.
    fn learners(&mut self) {
        for skips_derived in [false, true].repeat(10) {
            let settings = Settings { engine: Engine::Learn, skips_derived, ..tuned() };
            let counted = self.with(settings).count().unwrap().count();
            assert_eq!(counted, self.solutions.len() as u64, "skips_derived: {skips_derived}");
        }
    }

    fn search(&mut self, settings: Settings) {
        let Settings { engine, skips_derived, ref rules, ref threads, .. } = settings;
        let label = format!("{engine:?}, {rules:?}, skips_derived: {skips_derived}, {threads:?}");
        let (solver, mut found) = (self.with(settings), Vec::<Vec<i64>>::new());
        let listed = solver.for_each(|solution| {
            found.push(solution.values().collect());
            ControlFlow::Continue(())
        });
        let listed = match listed {
            Err(error) if REFUSALS.iter().any(|it| error.to_string().starts_with(it)) => return,
            listed => listed.expect(&label),
        };
        found.sort_unstable();
        let (len, expected) = (found.len(), self.solutions.len());
        assert!(found == self.solutions, "{label}: {len} solutions differ from the {expected}");
        assert!(listed.is_exact(), "{label}");
        assert_eq!(listed.objective(), self.optimum, "{label}");
        assert_eq!(listed.is_optimal(), self.optimum.is_some(), "{label}");

        let limit = pick(&mut self.random, &[2, 20, u64::MAX, u64::MAX]);
        let counted = solver.clone().limit(limit).count().expect(&label);
        assert_eq!(counted.count(), limit.min(expected as u64), "{label}, limit: {limit}");
        let first = solver.solve().expect(&label);
        assert!(first.map_or(expected == 0, |first| self.has(&first)), "{label}");

        let is_large = solver.network().variables().len() >= 81;
        self.met.extend(match (engine, listed.stats.method) {
            (Engine::Auto, Method::Learn) if is_large => {
                Some("auto won by learning on a large grid")
            }
            (Engine::Auto, Method::Learn) => Some("auto won by learning"),
            (Engine::Auto, Method::Lanes) => Some("auto won by lanes"),
            (Engine::Lanes, _) => Some("lanes"),
            (Engine::Learn, _) if listed.failures() > 0 => Some("learning from conflicts"),
            _ => None,
        });
    }

    fn candidates(&mut self) {
        let cap = self.random.random_range(2..6);
        let (plain, counted) = (self.solver.candidates(), self.solver.count_candidates(cap));
        let (plain, counted) = (plain.unwrap(), counted.unwrap());
        for (at, &var) in self.solver.network().variables().iter().enumerate() {
            let mut counts = BTreeMap::<i64, u64>::new();
            self.solutions.iter().for_each(|it| *counts.entry(it[at]).or_default() += 1);
            let values = Vec::from_iter(counts.keys().copied());
            assert_eq!([plain.values(var), counted.values(var)], [&values; 2], "{var:?}");
            for (value, count) in counts {
                assert_eq!(counted.count(var, value), Some(count.min(cap)), "{var:?} = {value}");
            }
        }
    }

    fn check(&mut self) {
        // With clues dropped, a rare puzzle takes hours to refute, which would stall the long mode.
        let diagnosis = self.solver.clone().timeout(Duration::from_secs(30)).check().unwrap();
        let found = diagnosis.solutions();
        let different = BTreeSet::from_iter(found.iter().map(|it| Vec::from_iter(it.values())));
        assert_eq!(different.len(), self.solutions.len().min(2));
        assert!(found.iter().all(|solution| self.has(solution)));
        assert_eq!(diagnosis.conflict().is_some(), self.solutions.is_empty());
        let Some(conflict) = diagnosis.conflict() else { return };

        let is_blamed = |line: &usize| conflict.iter().any(|clue| clue.line() == Some(*line));
        let others = Vec::from_iter(clue_lines(self.text).filter(|line| !is_blamed(line)));
        let core = without(self.text, &others);
        if let Some(solutions) = RandomPuzzle::solutions_of(&core) {
            assert!(solutions.is_empty(), "these clues do not clash:\n{core}");
            self.met.insert("a conflict");
        }
        if diagnosis.is_complete() {
            self.assert_clues_are_needed(&core);
        }
    }

    fn minimize(&mut self) {
        let draft = self.solver.minimize("none");
        assert_eq!(draft.is_ok(), self.solutions.len() == 1, "{:?}", draft.as_ref().err());
        let Some(text) = draft.ok().map(|draft| draft.text().unwrap()) else { return };
        if let Some(solutions) = RandomPuzzle::solutions_of(&text) {
            assert!(solutions == self.solutions, "this has other solutions:\n{text}");
            self.met.insert("a minimal puzzle");
        }
        self.assert_clues_are_needed(&text);

        // It has the same solution, and is often too hard for enumeration.
        let mut minimal = Case::new(&text, self.solutions, self.random.random());
        minimal.engines();
        minimal.candidates();
        minimal.explain();
        self.met.append(&mut minimal.met);
    }

    /// Tries a few, each of which must change the solutions by going.
    fn assert_clues_are_needed(&mut self, text: &str) {
        for &line in Vec::from_iter(clue_lines(text)).sample(&mut self.random, 2) {
            let solutions = RandomPuzzle::solutions_of(&without(text, &[line]));
            assert!(solutions.as_deref() != Some(self.solutions), "line {line} can go:\n{text}");
        }
    }

    fn explain(&mut self) {
        let engine = pick(&mut self.random, &[Engine::Auto, Engine::Learn]);
        let explanation = self.with(Settings { engine, ..tuned() }).explain().unwrap();
        assert_eq!(explanation.solutions(), self.solutions.len().min(2) as u64);
        let positions = self.solver.network().positions();
        for solution in self.solutions {
            let holds =
                |&(var, value): &(Var, i64)| positions[var.index()].map(|at| solution[at] == value);
            for step in explanation.steps() {
                let is_sound = step.placed().iter().all(|mark| holds(mark) != Some(false))
                    && step.removed().iter().all(|mark| holds(mark) != Some(true));
                assert!(is_sound, "{} loses {solution:?}", step.text());
            }
        }
    }
}

fn tuned() -> Settings {
    Settings { tuning: small_tuning(), ..Settings::default() }
}

/// Counted from 1.
fn clue_lines(text: &str) -> impl Iterator<Item = usize> {
    let is_clue =
        |line: &str| !["use ", "var ", "helper ", "fog"].iter().any(|it| line.starts_with(it));
    (1..).zip(text.lines()).filter(move |it| is_clue(it.1)).map(|it| it.0)
}

fn without(text: &str, lines: &[usize]) -> String {
    let kept = (1..).zip(text.split_inclusive('\n')).filter(|it| !lines.contains(&it.0));
    kept.map(|it| it.1).collect()
}

/// Returns what the seed's puzzle exercised.
fn run_one(seed: u64) -> BTreeSet<&'static str> {
    let puzzle @ RandomPuzzle { text, solutions } = &RandomPuzzle::new(seed);
    let mut met = Case::new(text, solutions, !seed).run();
    met.extend(["puzzles", ["unsolvable", "unique", "ambiguous"][solutions.len().min(2)]]);
    let random = &mut Random::seed_from_u64(!seed);
    if random.random() {
        met.append(&mut run_expressions(random));
    } else if let Some(RandomPuzzle { text, solutions }) = &puzzle.with_objective(random) {
        met.append(&mut Case::new(text, solutions, seed).run());
    }
    met
}

/// A few variables, some of them wide, under any expressions, lowered in every way.
fn run_expressions(random: &mut Random) -> BTreeSet<&'static str> {
    let make = pick(random, &[RandomModel::wide, RandomModel::with_objective]);
    let model @ RandomModel { text, solutions, optimum } = &make(random);
    let mut met = BTreeSet::new();
    for network in model.networks() {
        let is_wide = network.vars().any(|var| may_be_interval(&network, var));
        met.extend(is_wide.then_some("a wide variable"));
        met.extend(optimum.map(|_| "an optimum of an expression"));
        Case::of_network(text, (solutions, *optimum), network, random.random()).engines();
    }
    met
}

/// Reports each seed that disagrees, and fails once it has run them all.
fn run(seeds: impl Iterator<Item = u64>) -> BTreeMap<&'static str, u64> {
    let (mut coverage, mut failed) = (BTreeMap::new(), Vec::new());
    for seed in seeds {
        let Ok(met) = catch_unwind(|| run_one(seed)) else {
            eprintln!("on seed {seed}");
            failed.push(seed);
            continue;
        };
        met.into_iter().for_each(|thing| *coverage.entry(thing).or_default() += 1);
    }
    println!("{coverage:#?}");
    assert!(failed.is_empty(), "these seeds disagree: {failed:?}");
    coverage
}

#[test]
fn all_agree_with_enumeration() {
    let coverage = run(0..2 * RandomPuzzle::CYCLE);
    for thing in [
        "unsolvable",
        "unique",
        "ambiguous",
        "lanes",
        "learning from conflicts",
        "auto won by lanes",
        "auto won by learning",
        "auto won by learning on a large grid",
        "a guard",
        "a clause",
        "a conflict",
        "a minimal puzzle",
        "an objective",
        "an optimum of an expression",
        "a wide variable",
    ] {
        assert!(coverage.get(thing) >= Some(&3), "too few puzzles had: {thing}");
    }
}

/// `docs/contributing.md` has the command.
#[test]
#[ignore = "it runs for as long as it is told to"]
fn soak() {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (first, seconds) = (setting("PENCILMARK_SEED", 0), setting("PENCILMARK_SECONDS", 60));
    let started = Instant::now();
    run((first..).take_while(|&seed| seed == first || started.elapsed().as_secs() < seconds));
}
