//! A puzzle has the same steps whether its lines are typed whole or in pieces, and in any order.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::{explainer, load};
use crate::Solver;
use crate::explain::{Extent, Mark, Rating};
use crate::search::Givens;
use crate::setting::Design;
use crate::testing::{Random, for_each_seed};

const RULES: &str = "use sudoku(size = 6)\nuse variants\n";

/// A rule, and cells from 0.
type Line = (&'static str, Vec<usize>);

/// It goes on by king's moves for as long as it is true of the solution.
fn random_line(solution: &[i64], random: &mut Random) -> Line {
    let rule = *["whisper", "thermo"].choose(random).unwrap();
    let mut cells = vec![random.random_range(0..36)];
    loop {
        let last = cells[cells.len() - 1];
        let fits = |&next: &usize| {
            let rise = solution[next] - solution[last];
            (last / 6).abs_diff(next / 6).max((last % 6).abs_diff(next % 6)) == 1
                && if rule == "thermo" { (1..=2).contains(&rise) } else { rise.abs() >= 3 }
                && !cells.contains(&next)
        };
        match Vec::from_iter((0..36).filter(fits)).choose(random) {
            Some(&next) if cells.len() < 7 => cells.push(next),
            _ => return (rule, cells),
        }
    }
}

fn text(lines: &[Line]) -> String {
    let call = |(rule, cells): &Line| {
        let names =
            Vec::from_iter(cells.iter().map(|at| format!("r{}c{}", at / 6 + 1, at % 6 + 1)));
        format!("{rule}({})\n", names.join(", "))
    };
    lines.iter().filter(|line| line.1.len() > 1).map(call).collect()
}

fn steps(text: &str) -> Vec<(Rating, Vec<Mark>, Vec<Mark>)> {
    let explanation =
        explainer(&load(text)).explain(Givens::BARE, Extent::Whole, &|_, _| String::new());
    explanation.unwrap().steps.into_iter().map(|it| (it.rating, it.removed, it.placed)).collect()
}

#[test]
fn splitting_and_reordering_lines_changes_no_step() {
    let mut hardest = Rating::LOWEST;
    for_each_seed(12, |random| {
        let filled = Solver::new(load(RULES)).seed(random.random()).generate(&Design::new(), 1);
        let solution =
            Solver::new(load(&filled.unwrap()[0].text().unwrap())).solve().unwrap().unwrap();
        let solution = Vec::from_iter(solution.values());
        let lines = Vec::from_iter((0..4).map(|_| random_line(&solution, random)));
        let whole =
            Solver::new(load(&format!("{RULES}{}", text(&lines)))).generate(&Design::new(), 1);
        let whole = whole.unwrap()[0].text().unwrap();
        let mut pieces = Vec::new();
        for (rule, cells) in &lines {
            let cut = random.random_range(0..cells.len());
            pieces.extend([(*rule, cells[..=cut].to_vec()), (*rule, cells[cut..].to_vec())]);
        }
        pieces.iter_mut().filter(|piece| piece.0 == "whisper").for_each(|piece| piece.1.reverse());
        pieces.shuffle(random);
        let in_pieces = whole.replace(&text(&lines), &text(&pieces));
        assert_ne!(in_pieces, whole);
        let expected = steps(&whole);
        assert_eq!(steps(&in_pieces), expected, "{whole}{in_pieces}");
        hardest = expected.iter().map(|step| step.0).fold(hardest, Rating::max);
    });
    assert!(hardest.tenths > 40, "{hardest}");
}

#[test]
fn nor_does_calling_a_rule_from_a_loop_or_from_another_rule() {
    let lines = ["r1c1, r1c2, r2c2", "r2c3, r3c3, r3c4, r4c4", "r5c1, r5c2, r6c2"];
    let separate = lines.map(|cells| format!("renban({cells})\n")).concat();
    let looped = format!("for line in [[{}]] {{ renban(line) }}", lines.join("], ["));
    let wrapped = format!("rule all_of() {{\n{separate}}}\nall_of()");
    let [separate, looped, wrapped] =
        [separate, looped, wrapped].map(|clues| steps(&format!("{RULES}r1c1 == 1\n{clues}")));
    assert!(separate.len() > 3 && looped == separate && wrapped == separate);
}
