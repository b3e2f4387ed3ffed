//! Every step is re-derived by a checker of its own, and every answer compared with brute force.

mod checker;
mod fog;
mod symmetry;
mod typing;
mod variants;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::clues::Clues;
use super::finders::{FINDERS, Finder};
use super::marks::Marks;
use super::units::Units;
use super::{Explainer, Explanation, Extent, PremiseKind, Rating, Technique, Verdict, start};
use crate::named::Named;
use crate::network::Network;
use crate::search::{Givens, Settings, Strategy};
use crate::stop::Stop;
use crate::testing::{
    RandomModel, brute_force, for_each_seed, isomorph, random_colouring, random_network,
};
use crate::{Model, Solver};
use checker::Checker;

/// A technique, and a generated Sudoku whose hardest step it is.
fn samples() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("samples.txt").lines().map(|line| line.split_once(' ').unwrap())
}

fn load(text: &str) -> Network {
    Model::from_text(text).unwrap().load().unwrap()
}

fn sudoku(cells: &str) -> Network {
    load(&format!("use sudoku\ngivens(\"{cells}\")"))
}

fn strategy(network: &Network) -> Strategy {
    Strategy::new(Arc::new(network.clone()), Settings::default()).unwrap()
}

fn explainer(network: &Network) -> Explainer {
    Explainer::new(&strategy(network)).unwrap()
}

/// It knows singles, clues, and the finders that start at these techniques.
fn explainer_with(network: &Network, techniques: &[Technique]) -> Explainer {
    let is_known = |(easiest, finder): &&(Rating, Finder)| {
        matches!(finder, Finder::Clues)
            || [&[Technique::LastValue], techniques].concat().contains(&easiest.technique)
    };
    let mut explainer = explainer(network);
    explainer.finders = Vec::leak(FINDERS.iter().filter(is_known).copied().collect());
    explainer
}

/// The marks of a model before any given, and its clues.
fn marks_and_clues(text: &str) -> (Marks, Clues) {
    let stop = Stop::default();
    let units = Arc::new(Units::new(&strategy(&load(text)).compiled, &stop).unwrap());
    (start::blank(Arc::clone(&units)).0, Clues::new(&units, &stop.start_setup()))
}

fn checked(network: &Network, explainer: &mut Explainer, extent: Extent) -> Explanation {
    let explanation = explainer.explain(Givens::BARE, extent, &|_, it| it.to_string()).unwrap();
    Checker::check(network, &explanation);
    explanation
}

/// The explanation is sound, and ends as the shown values of all `solutions` say that it must.
fn assert_explains(
    network: &Network,
    explainer: &mut Explainer,
    solutions: &[Vec<i64>],
) -> Explanation {
    let explanation = checked(network, explainer, Extent::Whole);
    assert_eq!(explanation.solutions(), solutions.len().min(2) as u64);
    assert_eq!(explainer.rate(Givens::BARE, Rating::HIGHEST).unwrap(), explanation.verdict);
    let placed = explanation.steps.iter().flat_map(|step| &step.placed).chain(&explanation.givens);
    let placed: Vec<_> = placed.copied().collect();
    match solutions {
        [] => {
            assert_eq!(explanation.steps.last().unwrap().rating.technique, Technique::Contradiction)
        }
        [only] => {
            assert!(
                network.variables().iter().zip(only).all(|it| placed.contains(&(*it.0, *it.1)))
            );
        }
        _ => {}
    }
    explanation
}

fn assert_solves(network: &Network, explainer: &mut Explainer) -> Explanation {
    let solution = Solver::new(network.clone()).solve().unwrap().unwrap();
    assert_explains(network, explainer, &[solution.values().collect()])
}

fn techniques(explanation: &Explanation) -> impl Iterator<Item = Technique> {
    explanation.steps.iter().map(|step| step.rating.technique)
}

#[test]
fn the_finders_are_listed_easiest_first() {
    assert!(FINDERS.is_sorted_by_key(|finder| finder.0));
}

/// An easier technique nearly always does their work, so no sample needs them.
const RARE: [Technique; 3] = [Technique::Jellyfish, Technique::HiddenQuad, Technique::AlignedPair];
const LAST_RESORTS: [Technique; 2] = [Technique::NestedChain, Technique::Cases];

#[test]
fn each_step_of_each_technique_follows_from_its_premises() {
    let mut seen: BTreeSet<_> =
        [&RARE[..], &LAST_RESORTS, &variants::TECHNIQUES].concat().into_iter().collect();
    for (technique, cells) in samples() {
        let network = sudoku(cells);
        let explanation = assert_solves(&network, &mut explainer(&network));
        assert_eq!(explanation.rating().unwrap().technique(), technique);
        assert!(techniques(&explanation).any(|used| used.name() == technique), "{technique}");
        seen.extend(techniques(&explanation));
    }
    let missing = Technique::ALL.iter().map(|entry| entry.0).filter(|it| !seen.contains(it));
    let elsewhere = [Technique::None, Technique::Fog, Technique::Contradiction, Technique::Naming];
    assert_eq!(missing.collect::<Vec<_>>(), elsewhere);
}

#[test]
fn so_do_the_rare_techniques_once_the_easier_are_taken_away() {
    for rare in RARE {
        let is_used = samples().any(|(_, cells)| {
            let network = sudoku(cells);
            let mut explainer = explainer_with(&network, &[rare]);
            techniques(&assert_solves(&network, &mut explainer)).any(|used| used == rare)
        });
        assert!(is_used, "{rare:?}");
    }
}

#[test]
fn the_checker_refuses_a_step_that_lacks_a_premise() {
    let network = sudoku(samples().find(|sample| sample.0 == "xy-wing").unwrap().1);
    let mut explanation = checked(&network, &mut explainer(&network), Extent::Whole);
    let wing = techniques(&explanation).position(|used| used == Technique::XyWing).unwrap();
    explanation.steps[wing].premises.pop();
    let check = std::panic::AssertUnwindSafe(|| Checker::check(&network, &explanation));
    assert!(std::panic::catch_unwind(check).is_err());
}

#[test]
fn the_last_resorts_solve_alone() {
    // Only a second assumption shows that four pigeons do not fit in three holes.
    let apart = |(a, b)| format!("\ncrowded == 1 or pigeons[{a}] != pigeons[{b}]");
    let pairs = [(1, 2), (1, 3), (1, 4), (2, 3), (2, 4), (3, 4)].map(apart).concat();
    let pigeons = load(&format!(
        "var crowded in 0..1\nvar pigeons[4] in 1..3{pairs}
        for pigeon in pigeons {{ crowded == 0 or pigeon == 1 }}",
    ));
    let grid = sudoku(samples().find(|sample| sample.0 == "dynamic-chain").unwrap().1);
    for last in LAST_RESORTS {
        let [nested, _] = [&pigeons, &grid].map(|network| {
            let explanation = assert_solves(network, &mut explainer_with(network, &[last]));
            assert_eq!(explanation.rating().unwrap().technique, last);
            explanation
        });
        assert!(nested.steps.iter().flat_map(|step| &step.chain).any(|link| link.depth > 0));
    }
}

#[test]
fn what_no_technique_can_do_is_put_down_to_a_search() {
    let network = sudoku(samples().find(|sample| sample.0 == "dynamic-chain").unwrap().1);
    let explanation = assert_solves(&network, &mut explainer_with(&network, &[]));
    let searched = explanation.steps.iter().find(|step| step.rating == Rating::HIGHEST).unwrap();
    assert!(searched.text.ends_with("as a search finds no solution otherwise"));

    let network = load("var ring[5] in 1..2\nfor i in 1..5 { ring[i] != ring[i % 5 + 1] }");
    let explanation = assert_explains(&network, &mut explainer_with(&network, &[]), &[]);
    assert!(explanation.steps.last().unwrap().text.starts_with("a search finds no solution"));
}

#[test]
fn isomorphs_have_one_rating() {
    let rate = |cells: &str| Solver::new(sudoku(cells)).rate().unwrap().unwrap();
    for_each_seed(1, |random| {
        for (_, cells) in samples() {
            assert_eq!(rate(&isomorph(cells, random)), rate(cells), "{cells}");
        }
    });
}

#[test]
fn a_hint_is_one_placement_and_only_what_it_needs() {
    let network = sudoku(samples().find(|sample| sample.0 == "x-wing").unwrap().1);
    let whole = checked(&network, &mut explainer(&network), Extent::Whole);
    let wing = techniques(&whole).position(|used| used == Technique::XWing).unwrap();
    let mut stuck = network.clone();
    let placed = whole.steps[..wing].iter().flat_map(|step| &step.placed);
    placed.for_each(|&(var, value)| stuck.fix(var, value).unwrap());

    let hint = checked(&stuck, &mut explainer(&stuck), Extent::Hint);
    let (last, needed) = hint.steps.split_last().unwrap();
    assert_eq!(last.placed.len(), 1);
    assert!(techniques(&hint).any(|used| used == Technique::XWing));
    for (index, step) in needed.iter().enumerate() {
        let mut later = hint.steps[index + 1..].iter().flat_map(|step| &step.premises);
        let is_used = later.any(|premise| {
            step.removed.iter().any(|&(var, value)| match premise.kind {
                PremiseKind::House(wanted) => wanted == value && premise.cells.contains(&var),
                _ => premise.cells == [var],
            })
        });
        assert!(is_used && step.placed.is_empty(), "{}", step.text);
    }
}

#[test]
fn any_network_is_explained_soundly() {
    let mut counts = [0; 3];
    for_each_seed(200, |random| {
        for mut network in [random_network(random), random_colouring(random)] {
            // Givens are added until there is one solution, or none.
            loop {
                let solutions = brute_force::solutions(&network);
                assert_explains(&network, &mut explainer(&network), &solutions);
                counts[solutions.len().min(2)] += 1;
                let [first, .., last] = &solutions[..] else { break };
                let at = first.iter().zip(last).position(|(a, b)| a != b).unwrap();
                network.fix(network.variables()[at], last[at]).unwrap();
            }
        }
    });
    assert!(counts.iter().all(|&count| count > 30), "{counts:?}");
}

#[test]
fn any_model_is_explained_soundly() {
    for_each_seed(100, |random| {
        let model = RandomModel::new(random);
        for network in model.networks() {
            assert_explains(&network, &mut explainer(&network), &model.solutions);
        }
    });
}

#[test]
fn a_clue_on_a_deadly_pattern_disarms_it() {
    let cells = samples().find(|sample| sample.0 == "unique-rectangle").unwrap().1;
    let deadly_cells = |network: &Network| {
        let explanation = assert_solves(network, &mut explainer(network));
        let premises = explanation.steps.iter().flat_map(|step| &step.premises);
        let deadly = premises.filter(|premise| matches!(premise.kind, PremiseKind::Deadly));
        deadly.flat_map(|premise| premise.cells.clone()).collect::<Vec<_>>()
    };
    let mut network = sudoku(cells);
    let corner = deadly_cells(&network)[0];
    network.require(&[corner], |_| true).unwrap();
    assert!(!deadly_cells(&network).contains(&corner));
}

#[test]
fn more_cells_than_values_is_a_contradiction_in_one_step() {
    let network = load("var pigeon[6] in 1..5\ndistinct(pigeon)");
    let explanation = checked(&network, &mut explainer(&network), Extent::Whole);
    assert_eq!((explanation.verdict, explanation.steps.len()), (Verdict::Unsolvable, 1));
}
