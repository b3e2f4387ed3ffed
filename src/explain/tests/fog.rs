//! Under fog, against a solver who enumerates the solutions of what is in view.

use std::time::Duration;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{checked, explainer, load};
use crate::Solver;
use crate::explain::{Explainer, Explanation, Extent, PremiseKind, Verdict};
use crate::search::{Givens, Settings, Strategy};
use crate::setting::Design;
use crate::stop::{CancelToken, Stop};
use crate::testing::{brute_force, for_each_seed};

const RULES: &str = "use sudoku(size = 4)\nuse variants\n";

fn name(at: usize) -> String {
    format!("r{}c{}", at / 4 + 1, at % 4 + 1)
}

/// The cells that can be solved from givens, each of which shows once its own cell is clear.
fn reachable(givens: &[(usize, i64)], lit: &[usize]) -> Vec<usize> {
    let mut solved = Vec::<usize>::new();
    loop {
        let is_given = |at: usize| givens.iter().any(|given| given.0 == at);
        let clears = |from: usize, at: usize| {
            (from / 4).abs_diff(at / 4).max((from % 4).abs_diff(at % 4))
                <= usize::from(!is_given(from))
        };
        let is_clear = |at: usize| lit.contains(&at) || solved.iter().any(|&from| clears(from, at));
        let seen = givens.iter().filter(|given| is_clear(given.0));
        let seen: String = seen.map(|&(at, value)| format!("{} == {value}\n", name(at))).collect();
        let all = brute_force::solutions(&load(&format!("{RULES}{seen}")));
        let forced =
            Vec::from_iter((0..16).filter(|&at| all.iter().all(|it| it[at] == all[0][at])));
        if std::mem::replace(&mut solved, forced) == solved {
            return solved;
        }
    }
}

#[test]
fn check_and_explain_get_as_far_as_what_is_revealed_leads() {
    let mut outcomes = [0; 2];
    for_each_seed(30, |random| {
        let solver = Solver::new(load(RULES)).seed(random.random());
        let puzzle = load(&solver.generate(&Design::new(), 1).unwrap()[0].text().unwrap());
        let solution = brute_force::solutions(&puzzle).remove(0);
        let cells = Vec::from_iter(0..16);
        let givens = Vec::from_iter(cells.sample(random, 8).map(|&at| (at, solution[at])));
        let lit = Vec::from_iter(cells.sample(random, 7).copied());
        let clues: String =
            givens.iter().map(|&(at, value)| format!("{} == {value}\n", name(at))).collect();
        let text = format!(
            "{RULES}{clues}fog({})",
            Vec::from_iter(lit.iter().map(|&at| name(at))).join(", ")
        );
        let network = load(&text);
        let Some(needs_guess) = Solver::new(network.clone()).check().unwrap().needs_guess() else {
            return;
        };
        let expected = reachable(&givens, &lit);
        assert_eq!(needs_guess, expected.len() < 16, "{text}");
        let explanation = checked(&network, &mut explainer(&network), Extent::Whole);
        assert_eq!(explanation.verdict == Verdict::Fogbound, needs_guess, "{text}");
        let placed =
            explanation.steps.iter().flat_map(|step| &step.placed).chain(&explanation.givens);
        let mut placed = Vec::from_iter(placed.map(|mark| mark.0.index()));
        placed.sort_unstable();
        assert_eq!(placed, expected, "{text}");
        outcomes[usize::from(needs_guess)] += 1;
    });
    assert!(outcomes.iter().all(|&count| count > 2), "{outcomes:?}");
}

#[test]
fn no_step_uses_a_clue_before_the_fog_lifts_from_it() {
    let clues = "thermo(r1c1, r1c2, r1c3, r1c4)\nthermo(r2c1, r2c2)\nthermo(r2c3, r2c4)
        cage(3, r3c1, r3c2)\nfog(rows[1])";
    let network = load(&format!("{RULES}{clues}"));
    let explanation = checked(&network, &mut explainer(&network), Extent::Whole);
    let (mut lifted, mut uses) = ("`thermo(r1c1, r1c2, r1c3, r1c4)`".to_owned(), 0);
    for step in &explanation.steps {
        lifted += if step.rating.technique() == "fog" { &step.text } else { "" };
        for clue in step.premises.iter().filter(|it| matches!(it.kind, PremiseKind::Clue(_))) {
            assert!(clue.line().is_none() || lifted.contains(clue.name()), "{}", step.text);
            uses += usize::from(clue.line() > Some(3));
        }
    }
    assert!(uses > 0);
}

#[test]
fn a_clue_tells_as_much_as_can_be_seen_of_it() {
    let left = |clue: &str, lit: &str, at: usize| {
        let network = load(&format!("use sudoku\nuse variants\n{clue}\nfog({lit})"));
        let explanation =
            explainer(&network).explain(Givens::BARE, Extent::Whole, &|_, _| String::new());
        let Explanation { mut start, steps, .. } = explanation.unwrap();
        steps.iter().for_each(|step| step.narrow(&mut start));
        start.swap_remove(at)
    };
    let up_to = |most: i64| Vec::from_iter(1..=most);
    // A cage or an arrow has at least one cell more, and a total is in the first cell.
    let cage = "cage(9, r1c1, r1c2, r1c3)";
    assert_eq!(left(cage, "r1c1, r1c2", 0), up_to(7));
    assert_eq!(left(cage, "r1c2, r1c3", 1), up_to(9));
    // One that the grid's edge and another cage close in is known whole.
    let cornered = "cage(3, r8c1, r9c1)\ncage(10, r8c2, r9c2)";
    assert_eq!(["r8c1", "r8c1, r8c2"].map(|lit| left(cornered, lit, 72)), [up_to(9), up_to(2)]);
    assert_eq!(left("arrow(r1c1, r1c2, r1c3, r1c4)", "r1c1, r1c2", 0), [2, 3, 4, 5, 6, 7, 8, 9]);
    // Nothing says which way a thermometer runs until its bulb is seen.
    let thermo = "thermo(r1c1, r1c2, r1c3, r1c4)";
    assert_eq!(left(thermo, "r1c1, r1c2, r1c3", 0), up_to(7));
    assert_eq!(left(thermo, "r1c2, r1c3, r1c4", 1), up_to(9));
    // Any piece of a whisper is one, and so is half a dot.
    assert!(!left("whisper(r1c1, r1c2, r1c3)", "r1c2, r1c3", 1).contains(&5));
    assert_eq!(left("v_mark(r1c1, r1c2)", "r1c1", 1), up_to(4));
    assert_eq!(left("skyscraper(7, rows[1])", "[]", 0), up_to(3));
    // Neither the middle of a line nor the number of some circles shows before all of it does.
    let ends = "palindrome(r1c1, r2c2, r3c3, r4c4, r5c5, r6c6)\nr3c3 == 1";
    assert_eq!(left(ends, "r3c3, r4c4", 30), up_to(9));
    assert_eq!(left("zipper(r1c1, r2c2, r2c3, r2c4, r3c4)", "r2c2, r2c3, r3c4", 11), up_to(9));
    assert_eq!(left("counting_circles(r1c1, r5c5)", "r1c1", 0), up_to(9));
    assert_eq!(left("use shading\nstone(\"shaded\", r1c1)", "r9c9", 81), [0, 1]);
    // It is all one how the calls are made.
    let dots = "for a, b in [[r1c1, r1c2], [r9c8, r9c9]] { v_mark(a, b) }";
    assert_eq!([0, 80].map(|at| left(dots, "r1c1", at)), [up_to(4), up_to(9)]);
    let own = "rule all_of() { cage(3, r1c1, r1c2) }\nall_of()";
    assert_eq!(left(own, "r9c9", 0), up_to(9));
    assert_eq!(left("v_mark(a = r1c1, b = r1c2)", "r9c9", 0), up_to(9));
    // That two cells have no mark is known only where one could be seen.
    let negative = "v_mark(r9c1, r9c2)\nall_xv_given()\nr1c2 in [4, 6]\nr1c1 in [1, 4, 6]";
    assert_eq!(left(negative, "r1c1, r1c2", 0), [1]);
    assert_eq!(left(&negative.replace("\nr1c", "\nr5c"), "r9c9", 36), up_to(9));
}

#[test]
fn a_search_that_is_stopped_gives_away_nothing_under_the_fog() {
    let grid = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let network = load(&format!("use sudoku\nuse variants\ngivens({grid:?})\nfog(r1c1)"));
    let (mut settings, token) = (Settings::default(), CancelToken::new());
    settings.stop =
        Stop { cancel: Some(token.clone()), setup_grace: Duration::MAX, ..settings.stop };
    let mut explainer = Explainer::new(&Strategy::new(network.into(), settings).unwrap()).unwrap();
    token.cancel();
    let found = explainer.explain(Givens::BARE, Extent::Whole, &|_, _| String::new()).unwrap();
    assert_eq!((found.verdict, found.givens.len(), found.steps.len()), (Verdict::Stopped, 1, 0));
}
