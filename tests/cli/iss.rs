//! ISS strings and short forms, on small puzzles made for the purpose.

use crate::program::{Run, run};

const SOLVED: &str = "1234341221434321";

fn count(text: &str) -> Run {
    run("count --from iss --format line", text)
}

fn model(text: &str) -> String {
    run("convert --from iss --to puzzle", text).exits(0).stdout
}

#[test]
fn strings_have_the_counts_worked_out_by_hand() {
    for (text, expected) in [
        (".Shape~4x4", 288),
        (".Shape~4x4.NoBoxes", 576),
        (".Shape~4x4~0-3.~R1C1_0_1_2.Given~r1c1_2_3", 72),
        (".Shape~2x2~3", 18),
        (".Shape~1x2~9~Raw.Cage~5~R1C1~R1C2~R1C2", 2),
        (".Shape~1x2~9~Raw.Sum~1_=_2_-1~R1C1~R1C2", 5),
        (".Shape~1x2~0-3~Raw.Cage~0~R1C1~R1C2", 12),
        (".Shape~1x3~4~Raw.GreaterThan~R1C2~R1C3~R1C1", 14),
        (".Shape~1x3~9~Raw.PillArrow~2~R1C2~R1C1~R1C3~R1C3", 4),
        (".Shape~1x1~3~Raw.Var~B~~2x2.Var~A.WhiteDot~VB1~VB3", 324),
        (".Shape~1x2~3~Raw.Or.~R1C1_1~R1C2_1.And.~R1C1_2.End.End", 4),
        (".Shape~1x2~3~Raw.Or.End", 0),
        (".Shape~1x2~3~Raw.And.End", 9),
        (".Shape~2x3~2~Raw.Replicate~J.AllDifferent~R1C1~R1C2.End", 16),
        // Bits 1 and 5 are the pairs (1, 2) and (2, 3).
        (".Shape~1x3~3~Raw.Pair~i~_steps~R1C1~R1C2~R1C3", 1),
        (".Shape~1x3~3~Raw.Regex~MS4q~R1C1~R1C2~R1C3", 9),
        (".Shape~1x3~3~Raw.Regex~1%2E*~R1C1~R1C2~~R1C3", 3),
        // As masks: the start goes on 2 to a state that accepts, and stays there on a break or a 1.
        (".Shape~1x2~2~Raw.NFA~QLLY~~R1C1~-~R1C2", 1),
        (".Shape~1x2~2~Raw.NFA~~~R1C1", 0),
        (".Shape~2x2.ChaosConstruction", 4),
        (".Shape~2x2~0-2.Doppelganger", 4),
    ] {
        count(text).prints(&[&expected.to_string()]);
        run("count --format line", &model(text)).prints(&[&expected.to_string()]);
    }
}

#[test]
fn odd_strings_have_the_counts_that_iss_gives() {
    for (text, expected) in [
        (".Shape~4x4~1-5.Windoku.~R1C1_5~R1C2_1~R1C3_2~R1C4_3", 1388),
        (".Shape~3x3.Windoku.DisjointSets", 12),
        (".Shape~4x4~0-3.ChaosConstruction.NoBoxes.~R1C1_0~R1C2_1~R1C3_2~R1C4_3", 578),
        (".Shape~4x4~0-3.SumLine~3~R1C1~R3C2", 120),
        (".Shape~1x2~0-3~Raw.SumLine~3~R1C1~R1C2~LOOP", 5),
        (".Shape~1x2~4~Raw.SumLine~4~R1C1~R1C2~R1C1", 2),
        (".Shape~1x2~4~Raw.SumLine~4~R1C1~R1C2~R1C1~LOOP", 3),
        (".Shape~4x4.RegionSumLine~R1C2~R1C3~R2C3~R2C2~R1C2", 0),
        (".Shape~4x4.Renban~R1C2~R2C2~R2C3~R1C2", 0),
        // Bits 1 and 2 are the pairs (1, 2) and (2, 1).
        (".Shape~1x2~2~Raw.PairX~G~~R1C1~R1C2~R1C1", 0),
        (".Shape~1x2~3~Raw.RellikCage~0~R1C1~R1C2", 0),
        (".Shape~1x2~3~Raw.Lockout~2~R1C1", 0),
        (".Shape~1x2~3~Raw.Lockout~0~R1C1~R1C2~R1C1", 9),
        (".Shape~4x4.Or.Skyscraper~R1~~.~R1C1_1.End", 72),
    ] {
        count(text).prints(&[&expected.to_string()]);
    }
}

#[test]
fn a_solution_lists_extra_cells_in_order_of_their_prefixes() {
    let solved = run("solve --format json", ".Shape~1x1~3~Raw.Var~B.Var~A.~R1C1_1~VA_2~VB_3");
    assert_eq!(solved.json()[0]["solutions"], serde_json::json!([[1, 2, 3]]));
}

#[test]
fn a_later_clue_replaces_only_an_earlier_sibling_that_is_no_branch() {
    let text = ".Shape~4x4.Skyscraper~R1~1.Skyscraper~R1~4";
    count(text).prints(&["12"]).remarks("replaces `skyscraper(1, rows[1])`");
    count(".Shape~4x4.Skyscraper~R1~1.And.Skyscraper~R1~4.End").prints(&["0"]);
    count(".Shape~4x4.Quad~R1C2~1~1.And.Quad~R1C2~2.End").prints(&["32"]);
    count(".Shape~4x4.Quad~R1C2~1~1.Replicate~C.Quad~R1C1~2.End").prints(&["32"]);
    count(".Shape~4x4.Or.And.Quad~R1C2~1~1.Quad~R1C2~2.End.End").prints(&["216"]);
    count(".Shape~4x4.Or.Skyscraper~R1~1.Skyscraper~R1~4.End").prints(&["84"]);
    count(".Shape~1x1~2~Raw.Var~A~~3.Var~A~~2").prints(&["8"]).remarks("replaces");
}

#[test]
fn an_unknown_type_is_refused_unless_it_is_skipped() {
    let text = ".Shape~4x4.Or.~R1C1_1.Termo~R1C1~R1C2.End";
    count(text).remarks("`Termo` (did you mean `Thermo`?)").remarks("--skip-unknown");
    run("count --skip-unknown --format line", text).prints(&["288"]).remarks("left out");
}

#[test]
fn short_forms_mean_what_their_strings_do() {
    let killer = format!("3<{}", "0".repeat(79));
    let singles: String =
        (2..81).map(|at| format!(".Cage~0~R{}C{}", at / 9 + 1, at % 9 + 1)).collect();
    let jigsaw = ".Shape~4x4.NoBoxes.Jigsaw~AAABCABBCCDBCDDD";
    for (short, long) in [
        ("1..............4".to_owned(), ".Shape~4x4.~R1C1_1~R4C4_4".to_owned()),
        ("1 . | . .\n. . | . .\n. . | . .\n. . | 0 4".into(), ".Shape~4x4.~R1C1_1~R4C4_4".into()),
        (format!("1.3.{}", "1234".repeat(15)), ".Shape~4x4.~R1C1_1_3".into()),
        ("1112312233423444".into(), jigsaw.into()),
        ("1...............1112312233423444".into(), format!("{jigsaw}.~R1C1_1")),
        ("# title\n1...............\n\n.AntiKing".into(), ".Shape~4x4.AntiKing.~R1C1_1".into()),
        (killer, format!(".Cage~3~R1C1~R1C2{singles}")),
        (
            format!("3x3:d:k:769:769:{}", "2:".repeat(79)),
            ".Diagonal~1.Diagonal~-1.Cage~3~R1C1~R1C2".into(),
        ),
    ] {
        assert_eq!(model(&short), model(&long), "{short}");
    }
}

#[test]
fn a_finished_grid_is_a_jigsaw_only_on_request() {
    run("count --format line", SOLVED).prints(&["1"]);
    assert!(model(SOLVED).contains("jigsaw("));
    count(&format!("={SOLVED}")).prints(&["1"]);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let deep = format!("{}{}", ".Or".repeat(49), ".End".repeat(49));
    let copies = format!(
        ".Shape~16x16{}{}",
        format!(".Replicate~{}", "_".repeat(42)).repeat(4),
        ".End".repeat(4)
    );
    for (text, cause) in [
        (".Shape~17x17", "from 1x1 to 16x16"),
        (".Shape~4x4~3", "fewer values than its side"),
        (".Shape~4x4.Shape~6x6", "says otherwise"),
        (".Shape~4x4~~Raw.AntiKing", "`Raw` grid"),
        (".~R1C1_10", "not a value"),
        (".Thermo~R1C1~RaC1", "`RaC1` is not a cell"),
        (".Var~A~~920", "1000 cells"),
        (".Or.AntiKing.End", "cannot stand inside `Or`"),
        (".Replicate~B.Or.Sandwich~3~R1.End.End", "cannot stand inside `Replicate`"),
        (".Or~R1C1_1.~R1C1_2.End", "`R1C1_1` is one argument too many"),
        (".Quad~R1C1~", "not a value"),
        (".SumLine~0~R1C1~R1C2~LOOP", "from 1 to 30"),
        (".ChaosConstruction.~CC5_2", "number of a chaos region"),
        (".ChaosConstruction.AllDifferent~CC5~R1C1", "number of a chaos region"),
        (".Replicate~C.~R1C9_1.End", "out of its group"),
        (".And.Thermo~R1C1~R1C2", "no `.End`"),
        (".AntiKing.End", "nothing to close"),
        (".WhiteDot~R1C1~R2C2", "share a side"),
        (".StrictXV.Or.X~R1C1~R1C2.End", "with `StrictXV`"),
        (".PairX~C~~R1C1~R1C2", "symmetric"),
        (".PillArrow~2~R1C1~R1C3~R2C2", "cells of a pill"),
        (".EqualityCage~R1C1", "even number"),
        (".LittleKiller~5~R9C9", "no diagonal starts"),
        (".SumLine~31~R1C1", "from 0 to 30"),
        (".Shape~4x4.Jigsaw~AAAAABBBCCCCDDDD", "more than one piece"),
        (".ChaosConstruction.RegionSumLine~R1C1~R1C2", "chaos"),
        (".ChaosArrow~R1C1", "needs `ChaosConstruction`"),
        (".Shape~6x6.GlobalEntropy", "values 1-9"),
        (".NFA~Q~~R1C1", "cut short"),
        (&"<>".repeat(41)[..81].replacen('>', "5", 1), "lead to no cage"),
        ("3x3::k:1:2:", "81 numbers"),
        (&deep, "48 nested"),
        (&copies, "with copies"),
    ] {
        let refused = count(text).remarks(cause);
        assert_ne!(refused.code, Some(0), "{text}");
    }
}
