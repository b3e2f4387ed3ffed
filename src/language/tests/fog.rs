//! Fog and drawings, which reach Rust as data and are no clues.

use crate::drawing::Fog;
use crate::language::Model;
use crate::network::Network;

fn load(clues: &str) -> Network {
    let text = format!("grid 3 by 4 of 1..4\nuse variants\n{clues}");
    Model::from_text(&text).unwrap().load().unwrap()
}

fn fog(clues: &str) -> Option<Fog> {
    load(clues).drawing().unwrap().fog
}

/// A word for each row, with `#` for fog.
fn picture(fog: &Fog, solved: &[usize], givens: &[usize]) -> String {
    let is_clear = fog.clear(|at| solved.contains(&at), |at| givens.contains(&at));
    let row = |row: &[bool]| String::from_iter(row.iter().map(|&it| if it { '.' } else { '#' }));
    Vec::from_iter(is_clear.chunks(4).map(row)).join(" ")
}

#[test]
fn a_digit_clears_the_cells_around_it_and_a_given_only_its_own() {
    let fog = fog("fog(r3c1)").unwrap();
    assert_eq!(picture(&fog, &[], &[3]), "#### #### .###");
    assert_eq!(picture(&fog, &[3], &[]), "##.. ##.. .###");
    assert_eq!(picture(&fog, &[3], &[3]), "###. #### .###");
    assert_eq!(picture(&fog, &[4], &[]), "..## ..## ..##");
}

#[test]
fn a_trigger_waits_for_all_its_cells() {
    let fog = fog("fog([], around = false); fog_trigger([r1c1, r1c2], rows[3])").unwrap();
    assert_eq!(picture(&fog, &[0], &[]), "#### #### ####");
    assert_eq!(picture(&fog, &[0, 1], &[1]), "#### #### ....");
}

#[test]
fn there_is_fog_only_if_it_is_called_for() {
    assert_eq!(fog("odd(r1c1)"), None);
    assert!(fog("fog([])").is_some_and(|fog| fog.lit.is_empty()));
}

#[test]
fn fog_and_drawings_are_no_clues() {
    let network = load(
        "fog(r1c1); for c in rows[1] { fog_trigger([c], [r3c3]) }
        draw shade(r1c1); for c in rows[2] { draw circle(c) }
        thermo(r1c1, r1c2)",
    );
    let clues = network.script.iter().flat_map(|it| &it.passages).map(|it| &it.clue.text);
    assert_eq!(Vec::from_iter(clues), ["thermo(r1c1, r1c2)"]);
}
