use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{solutions, solver, solver_of};
use crate::constraints::tests::Generator;
use crate::language::Model;
use crate::network::{Network, Origin};
use crate::search::Monitor;
use crate::tasks::Solver;
use crate::tasks::setting::switches::Switches;
use crate::tasks::setting::{Clue, Clues};
use crate::testing::{Random, RandomModel, brute_force, for_each_seed, pick, random_variables};

/// Two lines of rules, and one of a helper that clues may share.
const RULES: &str = "use sudoku(size = 4)\nuse variants\nhelper h in 1..4\n";
const FIRST_CLUE: usize = 4;

fn random_clue(random: &mut Random) -> String {
    let (row, column) = (random.random_range(1..=4), random.random_range(1..=3));
    let pair = format!("r{row}c{column}, r{row}c{}", column + 1);
    let cells: Vec<String> = (0..16).map(|at| format!("r{}c{}", at / 4 + 1, at % 4 + 1)).collect();
    let [a, b, c] = cells.sample_array(random).unwrap();
    let digit = random.random_range(1..=4);
    match random.random_range(0..17) {
        0 | 1 => format!("white_dot({pair})"),
        2 => format!("black_dot({pair})"),
        3 => pick(random, &["all_black_dots_given()", "non_consecutive()"]).to_owned(),
        4 => r#"jigsaw("aaab cabb ccdb cddd")"#.to_owned(),
        5 => format!("cage({}, {a}, {b}, {c})", digit + 5),
        6 => format!("thermo({a}, {b})"),
        7 => format!("odd({a}, {b})"),
        8 => format!("{a} {} h", pick(random, &["==", "<", ">"])),
        9 => format!("{a} == {digit} or {b} < {c}"),
        10 => format!("count(rows[{row}] + [{a}, {b}, {c}], {digit}) >= {}", column),
        11 => format!("extra_region({pair})"),
        12 => format!("{a} == 1 or {b} > 2 or {c} != {digit}"),
        _ => format!("{a} == {digit}"),
    }
}

fn text_of<'a>(clues: impl IntoIterator<Item = &'a String>) -> String {
    clues.into_iter().fold(RULES.to_owned(), |text, clue| text + clue + "\n")
}

fn without(clues: &[String], dropped: usize) -> String {
    text_of(clues[..dropped].iter().chain(&clues[dropped + 1..]))
}

fn lines(clues: &[Clue]) -> Vec<usize> {
    clues.iter().filter_map(Clue::line).collect()
}

/// Adds clues that leave a solution, until there is just one.
fn unique_puzzle(random: &mut Random) -> Vec<String> {
    let mut clues = Vec::new();
    loop {
        clues.push(random_clue(random));
        match solver(&text_of(&clues)).limit(2).count().unwrap().count() {
            0 => _ = clues.pop(),
            1 => return clues,
            _ => {}
        }
    }
}

#[test]
fn a_conflict_is_unsolvable_and_needs_each_of_its_clues() {
    let mut conflicts = 0;
    for_each_seed(60, |random| {
        let clues: Vec<String> = (0..8).map(|_| random_clue(random)).collect();
        let (text, mut conflict) = (text_of(&clues), Vec::new());
        let diagnosis = solver(&text).check().unwrap();
        assert_eq!(diagnosis.solutions().len(), solutions(&text).unwrap().len().min(2));
        let Some(found) = diagnosis.conflict() else { return };
        for clue in found {
            assert_eq!(clue.text(), clues[clue.line().unwrap() - FIRST_CLUE]);
            conflict.push(clue.text().to_owned());
        }
        assert_eq!(solutions(&text_of(&conflict)), Some(Vec::new()), "{text}");
        for dropped in 0..conflict.len() {
            assert_ne!(solutions(&without(&conflict, dropped)), Some(Vec::new()), "{text}");
        }
        conflicts += 1;
    });
    assert!(conflicts > 20);
}

#[test]
fn switches_answer_for_any_subset_of_the_clues_and_their_core_clashes() {
    let mut verdicts = [0; 2];
    for_each_seed(20, |random| {
        let mut texts: Vec<String> = (0..12).map(|_| random_clue(random)).collect();
        texts.retain(|text| !text.contains("dot") && !text.contains("jigsaw"));
        let strategy = solver(&text_of(&texts)).strategy().unwrap();
        let clues = Clues::of_network(&strategy.compiled.network).unwrap();
        let monitor = &mut Monitor::start(strategy.stop());
        let mut switches = Switches::new(&clues, &[], &strategy, monitor).unwrap();
        let is_solvable = |kept: &[bool]| {
            let kept = (0..kept.len()).filter(|&at| kept[at]).map(|at| clues.clue(at));
            let texts: Vec<String> = kept.map(|clue| clue.text().to_owned()).collect();
            solver(&text_of(&texts)).solve().unwrap().is_some()
        };
        for _ in 0..6 {
            let kept: Vec<bool> = (0..clues.len()).map(|_| random.random_bool(0.6)).collect();
            let answer = switches.is_solvable(&kept, None, u64::MAX, monitor).unwrap().unwrap();
            assert_eq!(answer, is_solvable(&kept), "{texts:?} {kept:?}");
            if !answer {
                let core = switches.core(&kept);
                assert!(!is_solvable(&core), "{texts:?} {core:?}");
                assert!(core.iter().zip(&kept).all(|(&is_used, &is_kept)| is_kept || !is_used));
            }
            verdicts[usize::from(answer)] += 1;
        }
    });
    assert!(verdicts.iter().all(|&cases| cases > 15), "{verdicts:?}");
}

#[test]
fn a_dot_that_excuses_a_pair_is_not_taken_out_to_make_a_conflict() {
    let clues = "white_dot(r1c1, r1c2)\nall_dots_given()\nr1c1 == 4\nr1c2 == 5\nr9c9 < 3\nr9c9 > 3";
    let diagnosis = solver(&format!("use sudoku\nuse variants\n{clues}")).check().unwrap();
    assert_eq!(lines(diagnosis.conflict().unwrap()), [7, 8]);
}

#[test]
fn rules_that_clash_alone_make_an_empty_conflict() {
    let diagnosis = solver("use queens(size = 3)\ntrue").check().unwrap();
    assert_eq!(diagnosis.conflict(), Some(&[][..]));
}

#[test]
fn a_clue_is_redundant_exactly_if_the_solutions_are_the_same_without_it() {
    let mut seen = [0; 3];
    for_each_seed(60, |random| {
        let clues = match random.random_range(0..4) {
            0 => unique_puzzle(random),
            _ => (0..random.random_range(2..6)).map(|_| random_clue(random)).collect(),
        };
        let (text, all) = (text_of(&clues), solutions(&text_of(&clues)));
        let spare = (0..clues.len()).filter(|&index| solutions(&without(&clues, index)) == all);
        let expected: Vec<usize> = spare.map(|index| index + FIRST_CLUE).collect();
        assert_eq!(lines(&solver(&text).redundant().unwrap()), expected, "{text}");
        seen[all.unwrap().len().min(2)] += expected.len();
    });
    assert!(seen.iter().all(|&spare| spare > 5), "{seen:?}");
}

#[test]
fn redundancy_holds_for_any_phrase_however_it_is_lowered() {
    for_each_seed(120, |random| {
        let model = RandomModel::new(random);
        for network in model.networks() {
            let script = network.script.clone().unwrap();
            let is_spare = |span: &std::ops::Range<usize>| {
                let rest = [&model.text[..span.start], &model.text[span.end..]].concat();
                solutions(&rest).as_ref() == Some(&model.solutions)
            };
            let spare = script.passages.iter().filter(|passage| is_spare(&passage.spans[0]));
            let expected: Vec<usize> = spare.map(|passage| passage.clue.line).collect();
            assert_eq!(lines(&solver_of(network).redundant().unwrap()), expected, "{}", model.text);
        }
    });
}

#[test]
fn a_negation_holds_exactly_where_its_relation_does_not() {
    for_each_seed(300, |random| {
        let network = random_variables(random, 4, 0.0);
        let relation = pick(random, Generator::ALL).random(random, &network);
        let mut posted = network.clone();
        posted.post(relation, Origin::default());
        let relation = &posted.constraints()[0].relation;
        let ways = relation.negate(&network);
        for values in brute_force::solutions(&network) {
            let is_broken = ways.iter().any(|way| way.iter().all(|part| part.holds(&values)));
            assert_ne!(is_broken, relation.holds(&values), "{relation:?} at {values:?}");
        }
    });
}

#[test]
fn a_minimized_puzzle_keeps_its_solution_and_loses_that_with_any_clue_removed() {
    for_each_seed(30, |random| {
        let text = text_of(&unique_puzzle(random));
        let draft = solver(&text).seed(random.random()).minimize("none").unwrap();
        let minimal = draft.text().unwrap();
        assert!(draft.is_minimal());
        assert_eq!(solutions(&minimal), solutions(&text));
        let left: Vec<String> =
            minimal.strip_prefix(RULES).unwrap().lines().map(Into::into).collect();
        for dropped in 0..left.len() {
            assert_ne!(solutions(&without(&left, dropped)), solutions(&text), "{minimal}");
        }
    });
}

#[test]
fn minimizing_keeps_every_comment_and_the_layout_of_a_map() {
    let text = r##"# A title
use qwh(size = 2)
r1c1 > 0  # always so
r1c1 < 3; r2c2 < 3; let spare = 1
for c in cells {
  # inside
  c != 3 as "a \" # b"
}
r2c1 != 7
givens("""
  2 .
  . .
""")
"##;
    let expected = "# A title\nuse qwh(size = 2)\n# always so\nlet spare = 1\n# inside\n";
    let map = &text[text.find("givens").unwrap()..];
    assert_eq!(solver(text).minimize("none").unwrap().text().unwrap(), [expected, map].concat());
}

#[test]
fn a_symmetry_keeps_givens_and_statements_with_their_images() {
    let text = "use sudoku(size = 4)\nuse variants\ngivens(\"1234 3412 2143 4321\")\n\
                thermo(r1c1, r1c2)\nthermo(r4c4, r4c3)\n";
    for seed in 0..10 {
        let minimal = solver(text).seed(seed).minimize("rotate180").unwrap().text().unwrap();
        let map = minimal.split('"').nth(1).unwrap();
        assert!(map.chars().zip(map.chars().rev()).all(|(a, b)| (a == '.') == (b == '.')), "{map}");
        assert_ne!(minimal.matches("thermo").count(), 1);
        assert_eq!(solutions(&minimal), solutions(text));
    }
}

#[test]
fn values_fixed_in_rust_are_clues() {
    let mut network = Network::new();
    let [x, y] = ["x", "y"].map(|name| network.variable(name, 1..=2).unwrap());
    network.distinct(&[x, y]).unwrap();
    network.fix(x, 1).and(network.fix(y, 2)).unwrap();
    let draft = Solver::new(network.clone()).minimize("none").unwrap();
    assert!(matches!(draft.givens(), [given] if [(x, 1), (y, 2)].contains(given)));
    assert_eq!(draft.text(), None);

    network.fix(y, 1).unwrap();
    let diagnosis = Solver::new(network).check().unwrap();
    assert_eq!(diagnosis.conflict().unwrap().last().unwrap().to_string(), "y == 1");
}

#[test]
fn what_cannot_be_done_is_refused() {
    let refusal = |solver: Solver, symmetry| solver.minimize(symmetry).unwrap_err().to_string();
    assert!(refusal(solver("use qwh(size = 2)"), "none").contains("several solutions"));
    assert!(refusal(solver("var x in 1..2\nx > 2"), "none").contains("no solution"));
    assert!(refusal(solver("var x in 1..1"), "mirror").contains("no grid with the symmetry"));
    assert!(refusal(solver("grid 1 by 2 of 1..1"), "diagonal").contains("no grid with"));
    assert!(refusal(solver("var x in 1..1").order("input").unwrap(), "none").contains("own"));
    let late = solver("use sudoku(size = 25)").timeout(Duration::from_nanos(1));
    assert!(refusal(late, "none").contains("out of time"));

    let text = format!("{RULES}jigsaw(\"aaab cabb ccdb cddd\")");
    let mut extended = Model::from_text(&text).unwrap().load().unwrap();
    extended.variable("extra", 1..=1).unwrap();
    assert!(refusal(Solver::new(extended), "none").contains("depend on each other"));
}
