//! Input past a limit is refused with exit code 2, the limit and the place.

use std::process::Command;

use crate::program::{Run, command, run, run_among};
use crate::puzzles::*;

/// With at most 2 GiB of memory, where the system can see to that.
fn capped(arguments: &str, input: &str) -> Run {
    if !cfg!(target_os = "linux") {
        return run(arguments, input);
    }
    let (program, mut shell) = (command(arguments), Command::new("sh"));
    shell.args(["-c", r#"ulimit -v 2097152; exec "$@""#, "sh"]);
    shell.arg(program.get_program()).args(program.get_args());
    let pipe = std::process::Stdio::piped;
    Run::of(shell.stdin(pipe()).stdout(pipe()).stderr(pipe()), input)
}

#[test]
fn a_model_past_a_limit() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + "1" + &close.repeat(100_000);
    let doubling: String =
        (0..60).map(|at| format!("let a{} = \"{{a{at}}}{{a{at}}}\"; ", at + 1)).collect();
    for (statement, limit) in [
        (&*deep("(", ")"), "nesting limit of 64"),
        (&deep("if true { ", "}"), "nesting limit of 64"),
        (&"(".repeat(1 << 22), "limit of 4194304 words"),
        ("use sudoku(size = 1000000)", "limit of 1048576 variables"),
        ("var y[1000000000] in 1..9", "limit of 1048576 variables"),
        ("var y in 1..2000000000000000000", "limit of ±2^60"),
        // Each turn is made long, so that the steps run out soon in a test build too.
        (
            "for i in 1..1000000000 { for j in 1..1000000000 { let y = \"{1..100000}\" } }",
            "limit of 20000000 evaluation steps",
        ),
        (&format!("let a0 = \"x\"; {doubling}"), "limit of 20000000 evaluation steps"),
        ("rule again(a) { again(a) }; again(x)", "`again` calls itself"),
        ("x == 1000000000000 * 1000000000000", "does not fit in 64 bits"),
        ("var y in 1..1000000; y * y * y * y == x", "limit of ±2^60"),
    ] {
        let model = format!("var x in 1..9\n{statement}");
        capped("solve", &model).exits(2).remarks(limit).remarks("<stdin>:2:");
    }
}

#[test]
fn a_file_that_uses_itself() {
    let files = [("a.puzzle", "use \"b.puzzle\""), ("b.puzzle", "\nuse \"a.puzzle\"")];
    run_among(&files, "solve a.puzzle", "").exits(2).remarks("uses itself").remarks("b.puzzle:2:");
}

#[test]
fn a_file_of_puzzles_past_a_limit() {
    for (input, limit) in [
        ("p edge 1000000000 1\ne 1 2".to_owned(), "1 to 1048576 vertices"),
        ("1".repeat(2 << 20), "limit of 1048576 bytes"),
        ("[".repeat(10_000) + &"]".repeat(10_000), "nesting limit of 32"),
        (format!("<a {}/>", "b='1' ".repeat(2000)), "limit of 1024 attributes"),
        (".Or".repeat(10_000) + &".End".repeat(10_000), "limit of 48 nested"),
        (format!(".Shape~9x9{}", ".X".repeat(2 << 20)), "size limit of 4194304 bytes"),
        (format!("f-puzzles.com/?load={}", bomb()), "limit of 4194304 characters"),
    ] {
        capped("solve", &input).exits(2).remarks(limit).remarks("line 1");
    }
}

#[test]
fn a_grid_past_the_limit_is_one_error() {
    for side in [101, 121] {
        let numbers = without_diagonal(&finished(1, side));
        let nested = format!("[[{}]]", numbers.trim().replace(' ', ",").replace('\n', "],\n["));
        let dots = format!("{}\n", ".".repeat(101)).repeat(101);
        let sheet = numbers.replace(' ', ",").replace(",0,", ",,");
        for text in [nested, dots, sheet, numbers.replace('\n', " "), numbers] {
            run("count", &text).exits(2).prints(&["error"]).remarks("limit of 100x100");
        }
    }
}

/// Compressed data in which each phrase is one longer than the last: five gigabytes in all.
fn bomb() -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let phrases = (4..100_000_usize).map(|code| (code, code.ilog2() + 1));
    let codes = [(0, 2), (usize::from(b'{'), 8)].into_iter().chain(phrases);
    let bits: Vec<_> =
        codes.flat_map(|(code, len)| (0..len).map(move |at| code >> at & 1)).collect();
    let digit = |bits: &[usize]| DIGITS[bits.iter().fold(0, |digit, bit| 2 * digit + bit)];
    bits.chunks(6).map(digit).map(char::from).collect()
}

#[test]
fn an_option_past_a_limit() {
    capped("solve --set size=1000000", UNIQUE).exits(2).remarks("limit of 1048576 variables");
    capped("generate --threads 1000000", "").exits(2).remarks("limit of 1024");
    let most = format!("solve --format line --limit {}", u64::MAX);
    capped(&most, UNIQUE).exits(0).prints(&[UNIQUE_SOLVED]);
}
