//! Every step is re-derived by a checker of its own, and every answer compared with brute force.

mod checker;

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::seq::SliceRandom;

use super::ladder::{LADDER, Rung};
use super::{Explainer, Explanation, Extent, Rating, Role, Technique, Verdict};
use crate::named::Named;
use crate::network::Network;
use crate::search::Puzzles;
use crate::setting::Design;
use crate::stop::Stop;
use crate::tasks::{Settings, Strategy};
use crate::testing::{
    Random, RandomModel, brute_force, for_each_seed, random_colouring, random_network,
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

fn explainer(network: &Network) -> Explainer {
    let strategy = Strategy::new(Arc::new(network.clone()), Settings::default()).unwrap();
    Explainer::new(&strategy, Stop::default()).unwrap()
}

fn checked(network: &Network, explainer: &mut Explainer, extent: Extent) -> Explanation {
    let explanation = explainer.explain(Puzzles::BARE, extent, &|_, it| it.to_string()).unwrap();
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
    assert_eq!(explainer.rate(Puzzles::BARE, Rating::HIGHEST).unwrap(), explanation.verdict);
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
fn the_ladder_climbs() {
    assert!(LADDER.is_sorted_by_key(|rung| rung.0));
}

#[test]
fn each_step_of_each_technique_follows_from_its_premises() {
    for (technique, cells) in samples() {
        let network = sudoku(cells);
        let explanation = assert_solves(&network, &mut explainer(&network));
        assert_eq!(explanation.rating().unwrap().technique(), technique);
        assert!(techniques(&explanation).any(|used| used.name() == technique), "{technique}");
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
    // Only a second assumption shows that three pigeons do not fit in two holes.
    let pigeons = load(
        "var few in 0..1\nvar pigeons[3] in 1..4\ndistinct(pigeons)
        for pigeon in pigeons { few == 0 or pigeon <= 2 }
        for i, pigeon in enumerate(pigeons) { few == 1 or pigeon == i }",
    );
    let grid = sudoku(samples().find(|sample| sample.0 == "dynamic-chain").unwrap().1);
    for &last in &LADDER[LADDER.len() - 2..] {
        let [nested, _] = [&pigeons, &grid].map(|network| {
            let mut explainer = explainer(network);
            explainer.ladder = Vec::leak(vec![LADDER[0], (LADDER[0].0, Rung::Clues), last]);
            let explanation = assert_solves(network, &mut explainer);
            assert_eq!(explanation.rating().unwrap().technique, last.0.technique);
            explanation
        });
        assert!(nested.steps.iter().flat_map(|step| &step.chain).any(|link| link.depth > 0));
    }
}

/// The same Sudoku with its bands, lines and digits shuffled, and perhaps transposed.
fn isomorph(cells: &str, random: &mut Random) -> String {
    let mut shuffled = |len: usize| {
        let mut order: Vec<usize> = (0..len).collect();
        order.shuffle(random);
        order
    };
    let [rows, columns] = [(); 2].map(|()| {
        let lines = |band: usize| shuffled(3).into_iter().map(move |line| 3 * band + line);
        [2, 0, 1].into_iter().flat_map(lines).collect::<Vec<usize>>()
    });
    let (digits, strides) = (shuffled(9), [[9, 1], [1, 9]][shuffled(2)[0]]);
    let cell =
        |at: usize| cells.as_bytes()[rows[at / 9] * strides[0] + columns[at % 9] * strides[1]];
    let renamed =
        |cell: u8| if cell == b'.' { cell } else { b'1' + digits[usize::from(cell - b'1')] as u8 };
    (0..81).map(|at| char::from(renamed(cell(at)))).collect()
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
            step.removed.iter().any(|&(var, value)| match premise.role {
                Role::House(wanted) => wanted == value && premise.cells.contains(&var),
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
fn variants_are_solved_by_steps_that_follow() {
    let mut used = BTreeSet::new();
    let plain = Design::new;
    for (rules, design) in [
        ("", plain().cages(4)),
        ("", plain().jigsaw()),
        ("anti_knight()", plain()),
        ("non_consecutive()", plain()),
        ("thermo(r1c1, r2c2, r3c3)\narrow(r4c4, r5c5, r6c5)\nrenban(r1c4, r2c5, r3c6)", plain()),
        ("entropic(r1c1, r2c2, r3c3, r4c4)\nwhisper(r6c1, r5c2, r6c3)", plain()),
    ] {
        let solver = Solver::new(load(&format!("use sudoku(size = 6)\nuse variants\n{rules}")));
        for draft in solver.generate(&design, 3).unwrap() {
            let network = load(&draft.text().unwrap());
            used.extend(techniques(&assert_solves(&network, &mut explainer(&network))));
        }
    }
    let queens = load("use queens(size = 4)\nqueen[1] < 3");
    used.extend(techniques(&assert_solves(&queens, &mut explainer(&queens))));
    use Technique::{Clue, ClueChain, ClueExclusion, CommonRival, DerivedSum};
    assert!(
        used.is_superset(&[Clue, ClueChain, ClueExclusion, CommonRival, DerivedSum].into()),
        "{used:?}"
    );
}

#[test]
fn a_clue_on_a_deadly_pattern_disarms_it() {
    let cells = samples().find(|sample| sample.0 == "unique-rectangle").unwrap().1;
    let deadly_cells = |network: &Network| {
        let explanation = assert_solves(network, &mut explainer(network));
        let premises = explanation.steps.iter().flat_map(|step| &step.premises);
        let deadly = premises.filter(|premise| matches!(premise.role, Role::Deadly));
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
