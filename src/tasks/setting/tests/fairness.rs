//! Minimizing within a difficulty, and under fog.

use super::solver;

const FULL: &str = "use sudoku(size = 6)\nuse variants
thermo(r1c1, r1c2, r1c3)\ncage(9, r3c3, r3c4)\nwhisper(r4c3, r4c2, r5c2)\nrenban(r5c4, r5c5, r5c6)
r1c1 == 1; r1c2 == 2; r1c3 == 3; r1c4 == 4; r1c5 == 5; r1c6 == 6
r2c1 == 4; r2c2 == 5; r2c3 == 6; r2c4 == 1; r2c5 == 2; r2c6 == 3
r3c1 == 2; r3c2 == 3; r3c3 == 4; r3c4 == 5; r3c5 == 6; r3c6 == 1
r4c1 == 5; r4c2 == 6; r4c3 == 1; r4c4 == 2; r4c5 == 3; r4c6 == 4
r5c1 == 3; r5c2 == 1; r5c3 == 2; r5c4 == 6; r5c5 == 4; r5c6 == 5
r6c1 == 6; r6c2 == 4; r6c3 == 5; r6c4 == 3; r6c5 == 1; r6c6 == 2
";

/// With a clue on each line.
fn full() -> String {
    FULL.replace("; ", "\n")
}

/// The text without each of its clues in turn.
fn with_one_fewer(text: &str) -> impl Iterator<Item = String> {
    let is_clue = |line: &&str| !["use ", "fog"].iter().any(|it| line.starts_with(it));
    text.lines().filter(is_clue).map(|line| text.replace(&format!("{line}\n"), ""))
}

#[test]
fn no_clue_can_go_within_the_difficulty() {
    let rating = |text: &str| solver(text).rate().unwrap();
    let mut has_spare_clues = false;
    for seed in 0..4 {
        let draft = solver(&full()).seed(seed).minimize_within("none", "easy").unwrap();
        let text = draft.text().unwrap();
        assert_eq!(draft.rating(), rating(&text));
        assert_eq!(draft.rating().unwrap().difficulty(), "easy");
        for rated in with_one_fewer(&text).filter_map(|fewer| rating(&fewer)) {
            assert_ne!(rated.difficulty(), "easy", "{text}");
            has_spare_clues = true;
        }
    }
    assert!(has_spare_clues);
    let too_hard = solver(include_str!("../../../../examples/killer.puzzle"));
    assert!(too_hard.minimize_within("none", "easy").unwrap_err().to_string().contains("is rated"));
}

#[test]
fn a_puzzle_under_fog_is_not_left_needing_a_guess() {
    let needs_guess = |text: &str| solver(text).check().unwrap().needs_guess();
    let fogged = format!(
        "{}fog(rows[1] + rows[2])\nfor c in cells {{ fog_trigger([c], neighbours(c)) }}\n",
        full()
    );
    assert_eq!(needs_guess(&fogged), Some(false));
    let text = solver(&fogged).minimize("none").unwrap().text().unwrap();
    assert_eq!(needs_guess(&text), Some(false));
    let fewer = Vec::from_iter(with_one_fewer(&text).filter(|it| it.contains("fog_trigger")));
    assert!(fewer.iter().all(|it| needs_guess(it) != Some(false)));
    assert!(fewer.iter().any(|it| needs_guess(it) == Some(true)), "{text}");
}
