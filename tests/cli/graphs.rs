//! DIMACS graphs: how they are read, and the search for the fewest colours.

use serde_json::json;

use crate::program::{run, run_among};

pub const PENTAGON: &str = "c an odd cycle\np edge 5 5\ne 1 2\ne 2 3\ne 3 4\ne 4 5\ne 5 1\n";

/// Mycielski's graph that needs `colors` colours, though it has no triangle.
fn mycielski(colors: usize) -> (String, Vec<[usize; 2]>) {
    let (mut vertices, mut edges) = (2, vec![[1, 2]]);
    for _ in 2..colors {
        let shadows = edges.iter().flat_map(|&[a, b]| [[a, b + vertices], [b, a + vertices]]);
        let spokes = (1..=vertices).map(|vertex| [vertex + vertices, 2 * vertices + 1]);
        edges.extend(shadows.chain(spokes).collect::<Vec<_>>());
        vertices = 2 * vertices + 1;
    }
    let lines: String = edges.iter().map(|[a, b]| format!("e {a} {b}\n")).collect();
    (format!("p edge {vertices} {}\n{lines}", edges.len()), edges)
}

#[test]
fn a_number_of_colours_is_decided_and_counted() {
    run("solve --set colors=2", PENTAGON).exits(1).prints(&["unsolvable"]);
    for text in [PENTAGON, &PENTAGON.replace('\n', "\r\n"), &PENTAGON.replace("p edge", "p col")] {
        run("count --set colors=3", text).exits(0).prints(&["30"]);
        run("count --set colors=3 --from dimacs", text).exits(0).prints(&["30"]);
    }
}

#[test]
fn the_fewest_colours_are_found_and_said_in_each_format() {
    let (text, edges) = mycielski(4);
    let answer = run("solve --format json", &text).exits(0).json().remove(0);
    assert_eq!((&answer["colors"], &answer["fewest"]), (&json!(4), &json!(true)));
    let color = |vertex: usize| answer["solutions"][0][vertex - 1].as_u64().unwrap();
    assert!(edges.iter().all(|&[a, b]| color(a) != color(b) && color(a).max(color(b)) <= 4));

    assert!(run("solve", &text).exits(0).stdout.ends_with("\n4 colours, the fewest possible\n"));
    run("solve --format line", "p edge 2 0").exits(0).prints(&["1 1"]).remarks("1 colour, the");
    assert_eq!(run("solve --all --format line", PENTAGON).exits(0).lines().len(), 30);
    run("count", PENTAGON).exits(0).prints(&["30"]).remarks("3 colours, the fewest");
}

#[test]
fn a_timeout_keeps_the_best_colouring() {
    let stopped = run("solve --timeout 1 --engine dfs", &mycielski(8).0).exits(3);
    assert!(stopped.stdout.ends_with("colours, which may not be the fewest\n"), "{stopped:?}");
}

#[test]
fn a_model_of_ones_own_takes_the_graph() {
    let model = "param vertices = 1\nparam edges = []\nparam colors = 1\n\
        var c[vertices] in 1..colors\nfor a, b in edges { c[a] != c[b] }\nc[1] > 1 and c[2] > 1";
    let star = "p edge 3 2\ne 1 2\ne 1 3";
    run_among(&[("own.puzzle", model)], "solve --model own.puzzle --quiet", star)
        .exits(0)
        .remarks("3 colours, the fewest");

    let with = |rule: &str, code| {
        let text = format!("{model}\n{rule}");
        run_among(&[("own.puzzle", &text)], "solve --model own.puzzle --quiet", star).exits(code)
    };
    with("maximize sum(c)", 0).remarks("objective 8, the greatest");
    with("c[3] != colors", 2).remarks("state its objective");
    with("c[1] > c[2] + 5", 2).remarks("--set colors=K");
}

#[test]
fn repeated_edges_and_other_lines_are_harmless() {
    for text in
        ["p edges 2 3\ne 1 2\ne 2 1\ne 1 2", "p edge 2 1\ne 1 2\ne 2 1", "p edge 2 1\nn 1 5\ne 1 2"]
    {
        assert_eq!(run("count --set colors=2", text).exits(0).prints(&["2"]).stderr, "");
    }
    run("count --set colors=2", "p edge 3 1\ne 1 2\ne 2 3")
        .prints(&["2"])
        .remarks("the file has 2");
}

#[test]
fn a_self_loop_is_dropped_only_on_request() {
    run("count --set colors=2 --skip-unknown", "p edge 2 2\ne 1 2\ne 2 2")
        .exits(0)
        .prints(&["2"])
        .remarks("line 3: skipped a self-loop on vertex 2");
}

#[test]
fn faults_are_errors_with_their_line() {
    for (text, reason) in [
        ("p edge 2 1\ne 1 3", "line 2: vertex 3 is not among 1 to 2"),
        ("p edge 2 1\ne 0 1", "line 2: vertex 0"),
        ("p edge 2 1\ne 1", "line 2: expected `e VERTEX VERTEX`"),
        ("p edge 2 1\ne 1 x", "line 2: expected a whole number"),
        ("p edge 2 2\ne 1 2\ne 2 2", "line 3: vertex 2 has a self-loop"),
        ("c\np edge 2 9\ne 1 2", "line 2: 9 edges are declared, but the file has 1"),
        ("p edge 4 3\ne 1 2\ne 2 1\ne 1 3\ne 3 1", "3 edges are declared, but the file has 2"),
        ("p edge 2 1\nq 1 5", "line 2: expected a `c`, `p`, `e` or `f` line"),
        ("p edge 2 1\np edge 2 1", "line 2: line 1 was the `p` line"),
        ("c no header\ne 1 2", "line 2: `p edge VERTICES EDGES` must come before"),
        ("p cnf 2 1\n1 2 0", "line 1: expected `p edge"),
        ("p edge 0 0", "line 1: a graph has 1 to"),
    ] {
        run("count --set colors=2", text).exits(2).prints(&["error"]).remarks(reason);
    }
    for command in ["solve --logic", "convert --to cnf", "convert --to puzzle --model coloring"] {
        run(command, PENTAGON).exits(2).remarks("--set colors=K");
    }
    let model = run("convert --to puzzle", PENTAGON).exits(0).stdout.clone();
    assert_eq!(run("count", &model).exits(0).stdout, run("count", PENTAGON).exits(0).stdout);
    run("solve --set vertices=9", PENTAGON).exits(2).remarks("has its own vertices");
}

#[test]
fn a_grid_may_begin_with_the_symbol_c() {
    run("count --digits abcd", "c . . .\na b . .\n. . . .\n. . . .\n").exits(0).prints(&["12"]);
}
