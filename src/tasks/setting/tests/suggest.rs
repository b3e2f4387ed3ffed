//! What a suggestion says that it leaves, against enumeration.

use super::{solutions, solver};

const SKETCH: &str = "use sudoku(size = 4)\nuse variants
rule ends_differ_by(gap, cells...) { abs(cells[1] - cells[len(cells)]) == gap }
cage(3, r1c1, r1c2)\nthermo(r3c3, r3c4, r4c4)\n";

#[test]
fn each_offer_leaves_what_it_says_and_the_best_come_first() {
    let before = solutions(SKETCH).unwrap().len() as u64;
    let kinds = [
        "given",
        "cage",
        "thermo",
        "arrow",
        "white_dot",
        "odd",
        "quadruple",
        "little_killer",
        "skyscraper",
        "contains_at_least",
        "ends_differ_by",
    ];
    for kind in kinds {
        let offers = solver(SKETCH).suggest(&[kind], 2).unwrap();
        assert_eq!(offers.len(), 2, "{kind}");
        assert!(offers[0].count() <= offers[1].count());
        for offer in offers {
            let text = format!("{SKETCH}{}", offer.text());
            assert!(offer.text().starts_with(if kind == "given" { "r" } else { kind }));
            assert_eq!(offer.count(), Some(solutions(&text).unwrap().len() as u64), "{text}");
            assert!((1..before).contains(&offer.count().unwrap()), "{text}");
            assert_eq!(offer.rating(), solver(&text).rate().unwrap(), "{text}");
        }
    }
}

#[test]
fn following_the_first_offer_finishes_an_empty_grid() {
    let mut text = "use sudoku(size = 6)\nuse variants\n".to_owned();
    assert_eq!(solver(&text).suggest(&["cage"], 1).unwrap()[0].count(), None);
    let is_finished = (0..12).any(|_| {
        let offer = solver(&text).suggest(&["cage", "given"], 1).unwrap().remove(0);
        text += &format!("{}\n", offer.text());
        offer.rating().is_some()
    });
    assert!(is_finished && solutions(&text).unwrap().len() == 1, "{text}");
}

#[test]
fn what_cannot_be_suggested_is_refused() {
    let refusal =
        |text: &str, kind: &str| solver(text).suggest(&[kind], 1).unwrap_err().to_string();
    assert!(refusal(SKETCH, "termo").contains("did you mean `thermo`?"));
    assert!(refusal(SKETCH, "jigsaw").contains("no telling what its `map` is"));
    assert!(refusal("var x in 1..3", "cage").contains("without a grid"));
    assert!(refusal("var x in 1..1", "given").contains("one solution already"));
    assert!(refusal("var x in 1..2\nx > 2", "given").contains("no solution"));
}
