//! The solver that MiniZinc runs: its protocol, its registration and its library.

mod library;

use std::fs;

use crate::program::{Live, Run, command, run, run_among};

pub const PAIRS: &str = "var 1..3: a;\nvar 1..3: b;\nvar bool: is_far :: output_var;
array [1..2] of var int: xs :: output_array([1..1, 0..1]) = [a, b];
constraint int_lt(a, b);\nconstraint int_lin_eq_reif([1, -1], [b, a], 2, is_far);
solve :: int_search(xs, input_order, indomain_max, complete) satisfy;\n";
const CLIMB: &str = "var 1..3: x :: output_var;\nsolve :: int_search([x], input_order, indomain_min, complete) maximize x;";
const END: &str = "==========";
const NEXT: &str = "----------";

fn solve(flags: &str, text: &str) -> Run {
    run(&format!("minizinc solve {flags} -"), text).exits(0)
}

/// So many holes for one pigeon more, at the cost of the pairs that share one. No search ends it.
fn pigeons(holes: usize) -> String {
    let mut text = format!(
        "array [1..{}] of var 1..{holes}: x; var 0..9999: cost :: output_var;\n",
        holes + 1
    );
    let pairs = Vec::from_iter((1..=holes + 1).flat_map(|b| (1..b).map(move |a| (a, b))));
    text += &format!("array [1..{}] of var bool: clash;\n", pairs.len());
    text.extend(
        (1..)
            .zip(&pairs)
            .map(|(at, (a, b))| format!("constraint int_eq_reif(x[{a}], x[{b}], clash[{at}]);\n")),
    );
    text + &format!(
        "constraint bool_lin_eq({:?}, clash, cost); solve minimize cost;",
        vec![1; pairs.len()]
    )
}

#[test]
fn solutions_come_in_the_annotated_order_with_their_status() {
    let first = ["is_far = false;", "xs = array2d(1..1, 0..1, [2, 3]);", NEXT];
    solve("", PAIRS).prints(&first);
    let second = ["is_far = true;", "xs = array2d(1..1, 0..1, [1, 3]);", NEXT];
    solve("-n 2", PAIRS).prints(&[first, second].concat());
    for flags in ["-a", "-n 0", "-n 4", "-a -f -p 2 -r -7 -t 600000"] {
        let all = solve(flags, PAIRS);
        assert_eq!((all.lines().len(), all.lines().pop()), (10, Some(END)), "{flags}");
    }
    solve("", &PAIRS.replace("1..3: b", "1..1: b")).prints(&["=====UNSATISFIABLE====="]);
}

#[test]
fn improvements_are_printed_only_if_they_are_asked_for() {
    solve("", CLIMB).prints(&["x = 3;", NEXT, END]);
    for flags in ["-i", "-a"] {
        solve(flags, CLIMB).prints(&["x = 1;", NEXT, "x = 2;", NEXT, "x = 3;", NEXT, END]);
    }
    let stats = solve("-s", CLIMB).stdout;
    assert!(
        stats.ends_with("%%%mzn-stat: objective=3\n%%%mzn-stat-end\n")
            && stats.contains("%%%mzn-stat: nodes="),
        "{stats}"
    );
}

#[test]
fn an_objective_with_no_bound_is_not_called_optimal() {
    let unbounded =
        solve("", "var int: x :: output_var; solve maximize x;").remarks("`x` has no bounds");
    assert_eq!(unbounded.lines().pop(), Some(NEXT));
}

#[test]
fn out_of_time_it_says_what_it_knows() {
    assert_eq!(solve("-t 1000", &pigeons(20)).lines().pop(), Some(NEXT));
    solve("-t 100", &pigeons(20).replace("0..9999", "0..0")).prints(&["=====UNKNOWN====="]);
}

#[cfg(unix)]
#[test]
fn a_signal_ends_it_cleanly_after_what_it_has_flushed() {
    for signal in ["INT", "TERM"] {
        let mut live = Live::start("minizinc solve -i -");
        live.send(&pigeons(20));
        live.close_input();
        assert!(live.receive().unwrap().starts_with("cost = "));
        live.signal(signal);
        assert_eq!(std::iter::from_fn(|| live.receive()).last().unwrap(), NEXT);
        assert_eq!(live.finish(), (Some(0), String::new()));
    }
}

#[test]
fn other_commands_take_flatzinc() {
    let files = [("pairs.fzn", PAIRS), ("model.mzn", "")];
    run_among(&files, "count pairs.fzn", "").exits(0).prints(&["3"]);
    assert_eq!(run("solve --format json", CLIMB).exits(0).json()[0]["objective"], 3);
    assert!(run_among(&files, "compare pairs.fzn", "").exits(0).stdout.contains("naked-singles"));
    run_among(&files, "count --set n=3 pairs.fzn", "").exits(2).remarks("do not apply");
    run_among(&files, "solve model.mzn", "").exits(2).remarks("minizinc --solver pencilmark");
    run("minizinc solve -", "var float: x;").exits(2).remarks("line 1: `x`: float variables");
}

#[cfg(unix)]
#[test]
fn install_writes_the_whole_library_where_minizinc_looks() {
    let home = tempfile::tempdir().unwrap();
    let file = Run::of(command("minizinc install").env("HOME", home.path()), "").exits(0).stdout;
    let solvers = home.path().join(".minizinc/solvers");
    assert_eq!(file.trim(), solvers.join("pencilmark.msc").to_str().unwrap());
    let configuration: serde_json::Value =
        serde_json::from_slice(&fs::read(file.trim()).unwrap()).unwrap();
    assert_eq!(configuration["executable"][0], env!("CARGO_BIN_EXE_pencilmark"));
    let installed = solvers.join(configuration["mznlib"].as_str().unwrap());
    for source in fs::read_dir("minizinc").unwrap().map(Result::unwrap) {
        assert_eq!(
            fs::read(installed.join(source.file_name())).ok(),
            fs::read(source.path()).ok(),
            "{source:?}"
        );
    }
}
