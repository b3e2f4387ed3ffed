//! Each global that is kept whole has the solutions that Gecode finds for MiniZinc's own
//! decomposition of it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::program::{Run, command};

/// Gecode with no library of its own.
const REFERENCE: &str = r#"{"id": "org.pencilmark.reference", "name": "reference", "version": "1",
    "executable": "fzn-gecode", "stdFlags": ["-a"]}"#;

/// Each `$` and its letter is filled in afresh: `i` with an integer expression, `n` one that is not
/// negative, `b` a Boolean, `c` a constant, `s` a state and `v` a node.
const GLOBALS: &[&str] = &[
    "all_different([$i, $i, $i, $i])",
    "all_different_except_0([$i, $i, $i])",
    "table([$i, $i], [| $c, $c | $c, $c | $c, $c | $c, $c | $c, $c |])",
    "table([$i, $i, $i], array2d(1..9, 1..3, [(k * k + $c * k) mod 4 - 1 | k in 1..27]))",
    "table([$b, $b, $b], [| true, false, true | false, false, true | true, true, false |])",
    "regular([$i, $i, $i], 3, 2, [| $s, $s | $s, 1 | 2, $s |], 1, {1, 3})",
    "regular([$i, $i, $i], 3, -1..1, array2d(1..3, -1..1, [$s, 2, $s, 3, $s, $s, $s, 1, $s]), 1, {1, 2})",
    "array1d(-1..2, [$i, $i, $i, $i])[$i] = $i",
    "array2d(0..1, 1..2, [$c, 1000, $c, -7000])[$i, $i] + $i < $i",
    "count([$i, $i, $i], $i, $i)",
    "sum([$i = $c, $i != $c, $i < $c, $b]) = $i",
    "among($i, [$i, $i, $i], {$c, $c})",
    "global_cardinality([$i, $i, $i], [$c, $c], [$i, $i])",
    "global_cardinality_closed([$i, $i, $i], [0, 1, 2], [$i, $i, $i])",
    "global_cardinality([$i, $i, $i, $i], [0, 1], [0, 1], [1, 2])",
    "inverse(array1d(0..1, [$i, $i]), [$i, $i])",
    "symmetric_all_different(x)",
    "lex_less([$i, $i], [$i, $i, $i])",
    "lex_lesseq([$i, $i, $i], [$i, $i])",
    "lex_less([$b, $b], [$b, $b]) /\\ lex_lesseq([$b, $b], [$b, $b])",
    "circuit(array1d(-1..2, x))",
    "subcircuit(array1d(0..3, [x[1], x[2], x[3], $i]))",
    "nvalue($i, [$i, $i, $i])",
    "connected([1, 2, $v], [2, 3, $v], [$b, $b, $b], [$b, $b, $b])",
    "reachable(3, 2, [1, 2], [2, 3], $i, [$b, $b, $b], [$b, $b])",
    "tree(3, 3, [1, 2, 3], [2, 3, 1], $i, [$b, $b, $b], [$b, $b, $b])",
    "cumulative([$i, $i, $i], [$n, $n, 2], [$n, 1, $n], $n + 1)",
    "disjunctive([$i, $i, $i], [$n, $n, 1])",
    "disjunctive_strict([$i, $i, $i], [$n, $n, 2])",
    "$b -> all_different([$i, $i, $i]) \\/ $i div $i = $i mod $i",
    "let { var set of -1..1: s } in card(s) = $i /\\ $i in s /\\ not ($i in s)",
];

fn random_model(global: &str, random: &mut Pcg64Mcg) -> String {
    let mut model = String::from(
        "include \"globals.mzn\";\narray [1..4] of var -2..4: x;\narray [1..2] of var bool: b;\n",
    );
    for at in 1..=4 {
        let values = Vec::from_iter((-2..=4).filter(|&value| {
            random.random_bool(if (-1..=3).contains(&value) { 0.85 } else { 0.2 })
        }));
        model += &format!("constraint x[{at}] in array2set({values:?});\n");
    }
    model += "constraint ";
    let mut parts = global.split('$');
    model.extend(parts.next());
    for part in parts {
        let (x, constant) =
            (format!("x[{}]", random.random_range(1..=4)), random.random_range(-1..=2));
        let choices = match &part[..1] {
            "i" => vec![
                x.clone(),
                x.clone(),
                x.clone(),
                format!("{x} + 1"),
                format!("1 - {x}"),
                format!("2 * {x}"),
                constant.to_string(),
                format!("bool2int({x} > 0)"),
            ],
            "n" => vec![format!("abs({x})"), "1".into(), "2".into(), "0".into()],
            "b" => vec![
                "b[1]".into(),
                "not b[2]".into(),
                "true".into(),
                format!("{x} >= {constant}"),
                format!("{x} != {constant}"),
            ],
            "s" => vec![(constant + 1).to_string()],
            "v" => vec![random.random_range(1..=3).to_string()],
            _ => vec![constant.to_string()],
        };
        model += &format!("({}){}", choices.choose(random).unwrap(), &part[1..]);
    }
    model + ";\noutput [\"\\(x) \\(b)\"];\n"
}

fn solutions(solver: &str, model: &str, solvers: &Path) -> BTreeSet<String> {
    let mut minizinc = Command::new("minizinc");
    minizinc.args(["--solver", solver, "-a", "-"]).env("MZN_SOLVER_PATH", solvers);
    let answer = Run::of(
        minizinc.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()),
        model,
    );
    assert!(
        answer.code == Some(0) && answer.stdout.contains("====="),
        "{solver}: {answer:?}\n{model}"
    );
    answer.stdout.lines().filter(|line| line.starts_with('[')).map(str::to_owned).collect()
}

#[test]
#[ignore = "needs the programs `minizinc` and `fzn-gecode`"]
fn every_global_agrees_with_its_decomposition() {
    let solvers = tempfile::tempdir().unwrap();
    Run::of(command("minizinc install --dir").arg(solvers.path()), "").exits(0);
    fs::write(solvers.path().join("reference.msc"), REFERENCE).unwrap();
    let seeds: usize = std::env::var("PENCILMARK_SOAK").map_or(1, |factor| factor.parse().unwrap());
    for (number, global) in (0..).zip(GLOBALS) {
        let mut random = Pcg64Mcg::seed_from_u64(number);
        // Those with no solution count for little, so it goes on until it has enough others.
        let solvable = (0..20 * seeds).filter(|_| {
            let model = random_model(global, &mut random);
            let [ours, theirs] =
                ["pencilmark", "reference"].map(|it| solutions(it, &model, solvers.path()));
            assert_eq!(ours, theirs, "{model}");
            !ours.is_empty()
        });
        assert_eq!(solvable.take(seeds).count(), seeds, "{global} seldom holds");
    }
}
