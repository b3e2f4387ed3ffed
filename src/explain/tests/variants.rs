//! Puzzles with clues.

use std::collections::BTreeSet;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{assert_solves, checked, explainer, load, marks_and_clues, techniques};
use crate::Solver;
use crate::explain::{Extent, Technique};
use crate::setting::Design;
use crate::testing::{brute_force, for_each_seed};

/// What only clues give rise to.
pub const TECHNIQUES: [Technique; 12] = {
    use Technique::*;
    [
        LastInClue,
        Clue,
        RequiredDigit,
        CommonPeer,
        DerivedSum,
        Leftovers,
        ClueExclusion,
        Totals,
        Polarity,
        ClueChain,
        Combinations,
        CaseSplit,
    ]
};

const TWO_ARROWS: &str = "arrow(r3c1, r2c1, r1c1)\narrow(r3c3, r2c3, r1c3)";

/// The text of three puzzles on a 6x6 grid.
fn generated(rules: &str, design: &Design) -> Vec<String> {
    let solver = Solver::new(load(&format!("use sudoku(size = 6)\nuse variants\n{rules}")));
    solver.generate(design, 3).unwrap().iter().map(|draft| draft.text().unwrap()).collect()
}

#[test]
fn variants_are_solved_by_steps_that_follow() {
    let mut used = BTreeSet::new();
    let plain = Design::new;
    for (rules, design) in [
        ("", plain().cages(4)),
        ("", plain().cages(4).difficulty("derived-sum").unwrap()),
        ("", plain().jigsaw()),
        ("", plain().jigsaw().difficulty("leftovers").unwrap()),
        ("anti_knight()", plain()),
        ("non_consecutive()", plain()),
        ("thermo(r1c1, r2c2, r3c3)\narrow(r4c4, r5c5, r6c5)\nrenban(r1c4, r2c5, r3c6)", plain()),
        ("entropic(r1c1, r2c2, r3c3, r4c4)\nwhisper(r6c1, r5c2, r6c3)", plain()),
        ("whisper(r1c1, r1c2, r2c2, r3c2, r3c3, r4c4, r5c4)\nwhisper(r6c1, r6c2, r5c3)", plain()),
        ("arrow(r3c1, r2c1, r1c1)\narrow(r3c3, r2c3, r1c3)\narrow(r4c5, r5c5, r6c6)", plain()),
        ("cage(9, r1c1, r1c2, r2c1)\ncage(7, r2c3, r3c3)\ncage(11, r4c2, r4c3, r5c3)", plain()),
    ] {
        for network in generated(rules, &design).iter().map(|text| load(text)) {
            used.extend(techniques(&assert_solves(&network, &mut explainer(&network))));
        }
    }
    let queens = load("use queens(size = 4)\nqueen[1] < 3");
    used.extend(techniques(&assert_solves(&queens, &mut explainer(&queens))));
    let dot_and_line = "black_dot(r1c1, r1c2)\nrenban(r2c1, r2c2, r2c3)";
    for sketch in ["numbered_room(2, columns[2])", TWO_ARROWS, dot_and_line] {
        let network = load(&format!("use sudoku(size = 6)\nuse variants\n{sketch}"));
        used.extend(techniques(&checked(&network, &mut explainer(&network), Extent::Whole)));
    }
    assert!(used.is_superset(&TECHNIQUES.into()), "{used:?}");
}

/// The first step of a technique in a sketch, whose steps are all checked.
fn first_text(technique: Technique, clues: &str) -> String {
    let network = load(&format!("use sudoku(size = 6)\nuse variants\n{clues}"));
    let steps = checked(&network, &mut explainer(&network), Extent::Whole).steps;
    let step = steps.iter().find(|step| step.rating.technique == technique);
    step.unwrap_or_else(|| panic!("{steps:#?}")).text.clone()
}

#[test]
fn a_sketch_shows_the_ideas_of_its_clues() {
    use Technique::*;
    let own_rule = "rule far(a, b, c) { abs(a - b) >= 3 and abs(b - c) >= 3 }";
    for (technique, clues, words) in [
        (Clue, "arrow(r1c1, r1c2, r1c3, r2c1)", "r1c2+r1c3+r2c1 is at least 6"),
        (RequiredDigit, "cage(7, r1c1, r1c2, r1c3)", "needs 1 in r1c1, r1c2 or r1c3"),
        (Totals, TWO_ARROWS, "against the total of box 1"),
        (Clue, &format!("{own_rule}\nfar(r1c1, r2c2, r3c3)\nr1c1 in 1..3"), "r2c2 is high"),
        (Polarity, "whisper(r1c1, r1c2, r1c3, r1c4, r1c5)\nr1c6 in 1..2", "r1c1 is low or high"),
    ] {
        let text = first_text(technique, clues);
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_step_along_a_line_names_only_the_pieces_that_it_uses() {
    let pieces = "whisper(r1c1, r2c2)\nwhisper(r2c2, r3c3)\nr1c1 in [1, 5]\nr2c2 != 1\nr3c3 < 4";
    let text = first_text(Technique::Clue, &format!("{pieces}\nr2c2 > 3"));
    assert!(text.contains("whisper(r1c1, r2c2)") && !text.contains("r3c3"), "{text}");
}

#[test]
fn values_that_no_cell_may_take_do_not_hide_the_houses() {
    let grid = "use custom_sudoku(height = 4, width = 4, digits = 0..5, box = 2x2)";
    let text = format!("{grid}\nfor c in cells {{ c in 1..4 }}\ngivens(\"12.. ..1. .1.3 43.1\")");
    let network = load(&text);
    assert_eq!(
        assert_solves(&network, &mut explainer(&network)).rating().unwrap().difficulty(),
        "easy"
    );
}

#[test]
fn the_regions_of_a_chaos_construction_are_named_as_they_are_met() {
    let rules = "use qwh(size = 3)\nuse variants\nvar region[3, 3] in 1..3\nchaos_regions(region)";
    let network = load(&format!(
        "{rules}\ngivens(\"123 231 312\")\nchaos_arrow(r3c1, arms = [rows[3]])\nchaos_arrow(r2c2, arms = [rows[2]])"
    ));
    let explanation = assert_solves(&network, &mut explainer(&network));
    assert!(techniques(&explanation).any(|used| used == Technique::Naming));
}

#[test]
fn cages_of_two_count_towards_innies() {
    let (marks, clues) = marks_and_clues("use sudoku\nuse variants\ncage(3, r1c1, r1c2)");
    let (units, clues) = (marks.units, clues.all);
    let innies = clues.iter().find(|it| it.origin().name.as_deref() == Some("the innies of row 1"));
    assert_eq!(innies.unwrap().sum(units.network()).unwrap().bound, 42);
}

#[test]
fn a_transposed_killer_has_the_same_rating() {
    let rate = |text: &str| Solver::new(load(text)).rate().unwrap().unwrap();
    for killer in generated("", &Design::new().cages(5)) {
        let (_, cages) = killer.split_at(killer.find("cage(").unwrap());
        let mut turned = cages.as_bytes().to_vec();
        cages.match_indices(" r").for_each(|(at, _)| turned.swap(at + 2, at + 4));
        let turned = String::from_utf8(turned).unwrap();
        let turned = format!("use sudoku(size = 6, box = [3, 2])\nuse variants\n{turned}");
        assert_eq!(rate(&turned), rate(&killer), "{killer}");
    }
}

#[test]
fn a_sum_leaves_just_the_values_of_its_combinations() {
    for_each_seed(60, |random| {
        let mut text = "var x[4] in 1..9\ndistinct(x[1], x[2], x[3])\n".to_owned();
        for at in 1..=4 {
            let marks: Vec<_> = [1, 2, 3, 4, 5, 6, 7, 8, 9].sample(random, 4).collect();
            text += &format!("x[{at}] in {marks:?}\n");
        }
        let (weight, total) = ([-2, -1, 1, 3].choose(random).unwrap(), random.random_range(8..=22));
        text += &format!("x[1] + x[2] + x[3] + {weight} * x[4] == {total}");
        let (marks, mut clues) = marks_and_clues(&text);
        let (units, solutions) = (&marks.units, brute_force::solutions(marks.units.network()));
        assert_eq!(clues.run(0, &marks).is_err(), solutions.is_empty(), "{text}");
        for mark in marks.open().filter(|_| !solutions.is_empty()) {
            let is_used =
                solutions.iter().any(|it| it[units.var(mark).index()] == units.value(mark));
            assert_eq!(clues.removed.contains(&mark), !is_used, "{text}");
        }
    });
}

#[test]
fn a_value_that_a_clue_needs_leaves_the_cells_that_see_it() {
    for (clue, value) in [("cage(8, r1c1, r1c2, r1c3)", 1), ("renban(rows[1][1..5])", 5)] {
        let (marks, mut clues) = marks_and_clues(&format!("use sudoku\nuse variants\n{clue}"));
        clues.run(0, &marks).unwrap();
        let units = &marks.units;
        let last_in_row = units.network().variables()[8];
        let lost = clues.removed.iter().filter(|&&it| units.var(it) == last_in_row);
        assert_eq!(lost.map(|&it| units.value(it)).collect::<Vec<_>>(), [value], "{clue}");
    }
}
