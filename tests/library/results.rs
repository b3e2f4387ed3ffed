//! Results serialize with the fields that the command line writes.

use pencilmark::compare::Comparison;
use pencilmark::{Error, Network, Puzzle, Solver};
use serde::Serialize;
use serde_json::{Value, json, to_value};

use crate::*;

/// Each field of the result is in the batch's answer too, with the same value.
#[track_caller]
fn assert_agrees(
    result: impl Serialize,
    text: &str,
    task: impl FnOnce(Batch) -> Result<Ending, Error>,
) {
    let (_, answer, _) = written(text, &Solver::default(), |it| task(it.format("json"))).unwrap();
    let answer: Value = serde_json::from_str(&answer).unwrap();
    let Value::Object(fields) = to_value(result).unwrap() else { panic!("it is no object") };
    assert!(fields.len() > 1);
    for (name, value) in fields.iter().filter(|field| !["stats", "model"].contains(&&**field.0)) {
        // Through text, a float may change in its last place.
        let value: Value = serde_json::from_str(&value.to_string()).unwrap();
        assert_eq!(answer[name], value, "{name}");
    }
}

#[test]
fn each_result_has_the_fields_of_its_command() -> Result<(), Error> {
    for text in [UNIQUE, SEVERAL, UNSOLVABLE] {
        let solver = Puzzle::open(text)?.solver();
        assert_agrees(solver.count()?, text, |batch| batch.count());
        assert_agrees(solver.count_candidates(3)?, text, |batch| batch.candidates(Some(3)));
        assert_agrees(solver.check()?, text, |batch| batch.check(false));
        assert_agrees(solver.estimate(50)?, text, |batch| batch.estimate(50));
        assert_agrees(solver.explain()?, text, |batch| batch.explain());
    }
    let solver = Puzzle::open(UNIQUE)?.solver();
    assert_agrees(solver.rate()?, UNIQUE, |batch| batch.rate());
    assert_agrees(solver.minimize("none")?, UNIQUE, |batch| batch.minimize("none"));
    assert_eq!(to_value(solver.solve()?).unwrap()[4], 3);

    let mut comparison = Comparison::new(1);
    comparison.add(&[solver])?;
    assert_eq!(to_value(comparison).unwrap()[0]["search_free"], 1);
    Ok(())
}

#[test]
fn an_error_serializes() {
    let error = to_value(Puzzle::open("var x in 1..3\nx < y").unwrap_err()).unwrap();
    assert_eq!(error["kind"], "model");
    assert_eq!(error["position"], json!({"source": "<text>", "line": 2, "column": 5}));
}

#[test]
fn a_step_names_the_clue_that_it_rests_on() -> Result<(), Error> {
    let puzzle = Puzzle::open("var x, y in 1..2\n\nx < y")?;
    let explanation = puzzle.solver().explain()?;
    let clue = explanation.steps()[0].premises().iter().find(|it| it.kind() == "clue").unwrap();
    assert_eq!((clue.line(), clue.cells()), (Some(3), puzzle.variables()));
    Ok(())
}

#[test]
fn a_step_names_a_constraint_that_was_built_in_rust() -> Result<(), Error> {
    let mut network = Network::new();
    let [a, b] = ["a", "b"].map(|name| network.variable(name, 1..=3).unwrap());
    network.named("the full pair", |it| it.sum(&[(1, a), (1, b)], 6..=6))?;
    let explanation = Solver::new(network).explain()?;
    assert!(explanation.steps()[0].text().contains("the full pair"), "{explanation:?}");
    Ok(())
}
