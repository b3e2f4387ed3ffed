//! Timeouts and Ctrl-C outside the search, and output that cannot be written.

use serde_json::json;

use crate::program::{Live, Run, command, run, run_among};
use crate::puzzles::*;

/// Unless it is stopped, it runs into the limit on steps, which is an error.
const NEVER_LOADS: &str = "grid 4 by 4 of 1..4\nfor i in 1..1000000000 { true }";

#[test]
fn a_timeout_ends_the_loading_of_a_model() {
    for (command, answer) in [
        ("solve", "unknown"),
        ("solve --logic", "unknown"),
        ("count", "0+"),
        ("count --estimate", "unknown"),
        ("candidates", "unknown"),
        ("check", "unknown"),
        ("minimize", "unknown"),
        ("explain", "unknown"),
        ("rate", "unknown"),
        ("compare", ""),
        ("generate -", ""),
        ("convert --to svg --show solution", ""),
    ] {
        let stopped = run(&format!("{command} --timeout 0.001"), NEVER_LOADS).exits(3);
        assert_eq!(stopped.stdout.trim(), answer, "{command}");
        stopped.remarks("warning: <stdin> was stopped while loading");
    }
    let files = [("slow.puzzle", NEVER_LOADS)];
    run_among(&files, "solve --timeout 0.001 --model slow.puzzle", UNIQUE).exits(3);
}

#[test]
fn the_puzzles_after_one_that_did_not_load_are_answered() {
    let files = [("slow.puzzle", NEVER_LOADS), ("next.txt", UNIQUE_SOLVED)];
    let both = run_among(&files, "count --timeout 0.001 --format json slow.puzzle next.txt", "");
    let answers = both.exits(3).json();
    assert_eq!(answers[0], json!({"index": 1, "status": "unknown", "count": 0, "exact": false}));
    assert_eq!(answers[1]["index"], 2);
}

#[test]
fn a_count_that_runs_out_of_time_is_a_lower_bound() {
    let count = run("count --timeout 0.2", &empty(9)).exits(3).stdout;
    assert!(count.strip_suffix("+\n").is_some_and(|found| found.parse::<u64>().is_ok()), "{count}");
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_the_loading_of_a_model() {
    let folder = tempfile::tempdir().unwrap();
    let slow = folder.path().join("slow.puzzle");
    // Filling tables takes far longer than the steps that ask for them.
    let tables = "var x, y in 1..100\nfor i in 1..20000 { x * x * y % 97 != y * i % 89 }";
    std::fs::write(&slow, format!("{tables}\n{NEVER_LOADS}")).unwrap();
    let mut live = Live::start(&format!("count --threads 1 {UNIQUE} {}", slow.display()));
    assert_eq!(live.receive().unwrap(), "1");
    live.interrupt();
    // The signal may come before the file is opened.
    assert!(live.receive().is_none_or(|answer| answer == "0+"));
    let (code, stderr) = live.finish();
    assert!(code == Some(130) && !stderr.contains("error"), "{code:?} {stderr}");
}

#[cfg(unix)]
#[test]
fn a_comparison_that_is_interrupted_while_it_waits_for_input_is_reported() {
    let mut live = Live::start("compare --threads 1 --format csv --from line");
    live.send(UNIQUE);
    // This is more than a pipe and the program's buffers hold, so the puzzle has been run by then.
    live.send(&format!("#{}\n", "-".repeat(1000)).repeat(1000));
    live.interrupt();
    assert!(live.receive().unwrap().contains("search_free"));
    while live.receive().is_some() {}
    assert_eq!(live.finish().0, Some(130));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let forms = ["line", "puzzle", "svg", "cnf", "dot"].map(|form| format!("convert --to {form}"));
    let others = [
        "solve",
        "count",
        "candidates",
        "check",
        "minimize --quiet",
        "generate --set size=4",
        "explain",
        "rate",
        "compare",
        "list",
        "completions bash",
        "--help",
    ];
    for arguments in forms.iter().map(String::as_str).chain(others) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Run::of(command(arguments).stdout(full), UNIQUE).exits(2).remarks("cannot write");
        let (_, unread) = std::io::pipe().unwrap();
        let quiet = Run::of(command(arguments).stdout(unread), UNIQUE).exits(0);
        assert_eq!(quiet.stderr, "", "{arguments}");
    }
}
