//! The tools on variables that are held by their bounds.

use rand::RngExt;

use super::{solutions, solver};
use crate::tasks::setting::{Clue, Design};
use crate::testing::{Random, for_each_seed, pick};

/// Whatever the clues, few values are left, so that the solutions can be listed.
const RULES: &str = "var x, y in 0..1_000_000_000\nx + y == 1_000_000\ny - 999_994 in 0..6\n";

fn random_clue(random: &mut Random) -> String {
    let [a, b] = [(); 2].map(|()| random.random_range(0..=6));
    let clues = [
        format!("x == {a}"),
        format!("x != {a}"),
        format!("x in [{a}, {b}, 900]"),
        format!("x >= {a}"),
        format!("y != 1_000_000 - {a}"),
        format!("x < {a} or y < 1_000_000 - {b}"),
        format!("if x != {a} {{ y + {b} <= x + 1_000_000 }}"),
    ];
    clues[pick(random, &[0, 1, 1, 2, 3, 4, 5, 6])].clone()
}

fn solutions_of(clues: &[String]) -> Vec<Vec<i64>> {
    solutions(&format!("{RULES}{}", clues.join("\n"))).unwrap()
}

#[test]
fn clues_with_holes_keep_their_meaning() {
    let mut seen = [0; 3];
    for_each_seed(40, |random| {
        let clues: Vec<String> = (0..3).map(|_| random_clue(random)).collect();
        let (all, solver) = (solutions_of(&clues), solver(&format!("{RULES}{}", clues.join("\n"))));
        let is_spare =
            |at: &usize| solutions_of(&[&clues[..*at], &clues[at + 1..]].concat()) == all;
        let expected: Vec<usize> = (0..clues.len()).filter(is_spare).map(|at| at + 4).collect();
        let lines = solver.redundant().unwrap().into_iter().filter_map(|clue| clue.line());
        assert_eq!(Vec::from_iter(lines.filter(|&line| line >= 4)), expected, "{clues:?}");

        let needed: Vec<String> = match all.len() {
            0 => {
                let diagnosis = solver.check().unwrap();
                diagnosis.conflict().unwrap().iter().map(Clue::text).map(Into::into).collect()
            }
            1 => {
                let text = solver.minimize("none").unwrap().text().unwrap();
                text.lines().skip(1).map(Into::into).collect()
            }
            _ => return seen[2] += 1,
        };
        let count = |clues: &[String]| {
            let text = format!("var x, y in 0..1_000_000_000\n{}", clues.join("\n"));
            super::solver(&text).limit(2).count().unwrap().count() as usize
        };
        assert_eq!(count(&needed), all.len(), "{needed:?}");
        for at in 0..needed.len() {
            assert!(count(&[&needed[..at], &needed[at + 1..]].concat()) > all.len(), "{needed:?}");
        }
        seen[all.len()] += 1;
    });
    assert!(seen.iter().all(|&cases| cases > 3), "{seen:?}");
}

#[test]
fn tools_that_go_through_values_refuse_too_many() {
    let solver = solver(RULES);
    assert!(solver.candidates().unwrap_err().to_string().contains("`x` spans"));
    assert!(solver.generate(&Design::new(), 1).unwrap_err().to_string().contains("`x` spans"));
}
