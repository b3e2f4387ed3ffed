//! Generated model files: sound ones must be answered rightly, and damaged ones must not panic.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;

use crate::language::{Model, library};
use crate::search::{Engine, Settings, Strategy};
use crate::tasks::Solver;
use crate::testing::{Random, RandomModel, for_each_seed, listed, pick, small_tuning};

#[test]
fn random_models_agree_with_enumeration_however_they_are_lowered() {
    let (mut lowerings, mut solvable) = (0, 0);
    for_each_seed(3000, |random| {
        let model = RandomModel::new(random);
        solvable += usize::from(!model.solutions.is_empty());
        for network in model.networks() {
            let strategy = Strategy::new(Arc::new(network), Settings::default()).unwrap();
            assert_eq!(listed(&strategy), model.solutions, "{}", model.text);
            lowerings += 1;
        }
    });
    assert!(lowerings > 7000 && solvable > 1500, "{lowerings} lowerings, {solvable} solvable");
}

#[test]
fn so_do_those_with_intervals() {
    let mut lowerings = 0;
    for_each_seed(250, |random| {
        let model = RandomModel::wide(random);
        for network in model.networks() {
            let engine = pick(random, &[Engine::Auto, Engine::Dfs, Engine::Learn]);
            let settings = Settings { engine, tuning: small_tuning(), ..Settings::default() };
            let strategy = Strategy::new(Arc::new(network), settings).unwrap();
            assert_eq!(listed(&strategy), model.solutions, "{engine:?}\n{}", model.text);
            lowerings += 1;
        }
    });
    assert!(lowerings > 500, "{lowerings} lowerings");
}

/// Between them, these and the generated models use every kind of statement.
const SAMPLES: [&str; 3] = [
    r#"use sudoku(size = 4)
givens("""
  1 . | . .
  . . | . .
  ----+----
  . . | 2 .
  . . | . .
""")
rule rising(line..., gap = 1) { for a, b in windows(line, 2) { a + gap <= b as "step {gap}" } }
rising(ray(r2c1, [1, 1])[1..2])
for a, b in pairs_apart([[1, 2]]) if row(a) == 1 { a != b }
show [["x" if c > 2 else "{c}" for c in line] for line in rows]"#,
    r#"pencilmark 1
param n = 2
grid n by 3 of [0, 2..3] where [[true, true, false], [true, true, true]]
var q[n][2] in -1..1
for part in regions("aa. abb") { sum(part) >= 2; note("parts", part) }
require len(notes("parts")) == 2, "{n} parts"
connected([c > 0 for c in cells], [[1, 2], [2, 3]]) or q[q[1][1] + 1] == [0, 1]"#,
    r#"var a[4] in 0..2
define twice(x) = 2 * x
let first, second = chunks(reverse(a), 2)
scan v in flatten(zip(first, second)) with seen = [] { v not in seen or v == 0; seen = unique(seen + [v]) } ends len(seen) == a[1]
twice(number(split("1,2", ",")[2])) > position(letters("ab")[1], "b") * min(transpose([2x2, a[1..2]]))
show join([i for i, x in enumerate(pairs(a)) if has(x, a[1])], "-")"#,
];

const INTRUDERS: &str = "( ) [ ] { } , ; .. ... = == - * / % \" \"\"\" \\ # \n é 𝟙 0 -1 3 [] \"\" 1..0 none true \
    9223372036854775807 -9223372036854775807 1152921504606846976 not or if else for in as scan var helper \
    rule let cells rows values r1c1 r0c0 abs min count all distinct connected blocks givens";

/// Deletes, replaces or inserts one token.
fn mutate(random: &mut Random, text: &str) -> String {
    let mut tokens: Vec<&str> = Vec::new();
    for piece in text.split_inclusive(|symbol: char| !symbol.is_alphanumeric()) {
        let (word, mark) =
            piece.split_at(piece.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
        tokens.extend([word, mark].into_iter().filter(|token| !token.is_empty()));
    }
    let intruders: Vec<&str> = INTRUDERS.split(' ').collect();
    let (at, intruder) = (random.random_range(0..tokens.len()), pick(random, &intruders));
    match random.random_range(0..6) {
        0 => tokens[at] = "",
        1 => tokens.insert(at, intruder),
        2 => tokens[at] = pick(random, &tokens),
        // A word put in place of a word usually still parses, and so gets further.
        _ => {
            let is_word = |&at: &usize| tokens[at].starts_with(char::is_alphanumeric);
            let word = (at..tokens.len()).find(is_word).unwrap_or(at);
            tokens[word] = intruder;
        }
    }
    tokens.concat()
}

#[test]
fn no_damaged_model_panics_or_is_answered_wrongly() {
    SAMPLES.iter().for_each(|sample| drop(super::load(sample)));
    let mut loaded = 0;
    for_each_seed(6000, |random| {
        let mut text = match random.random_range(0..8) {
            0 => library::model("sudoku").unwrap().replace("size = 9", "size = 4"),
            1 | 2 => RandomModel::new(random).text,
            _ => pick(random, &SAMPLES).to_owned(),
        };
        for _ in 0..pick(random, &[1, 1, 2]) {
            text = mutate(random, &text);
        }
        let answer = || {
            let network = Model::from_text(&text)?.load()?;
            let solver = Solver::new(network).limit(2).timeout(Duration::from_millis(50));
            solver.for_each(|_| std::ops::ControlFlow::Continue(()))
        };
        match std::panic::catch_unwind(answer).unwrap_or_else(|_| panic!("{text}")) {
            Ok(_) => loaded += 1,
            Err(error) => assert!(!error.to_string().contains("internal error"), "{text}\n{error}"),
        }
    });
    assert!(loaded > 300, "only {loaded} damaged models got as far as a search");
}
