//! FlatZinc, from its text to its solutions.

mod random;

use std::collections::BTreeSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::constraints::Relation;
use crate::network::Network;
use crate::presolve::Compiled;
use crate::search::{Monitor, Prober};
use crate::stop::Stop;
use crate::testing::{for_each_seed, pick, small_tuning};
use crate::{Error, Input, Puzzle, Solver};
use random::{BUILTINS, Builtin, RandomProgram};

fn open(text: &str) -> Result<Puzzle, Error> {
    Input::new().text(text).format("flatzinc")?.open()
}

fn network(text: &str) -> Network {
    open(&format!("{text} solve satisfy;")).unwrap().to_network()
}

/// In the order in which they are found.
fn solutions(solver: &Solver) -> Vec<Vec<i64>> {
    let mut all = Vec::new();
    let visit = |solution: &crate::Solution| {
        all.push(solution.values().collect());
        ControlFlow::Continue(())
    };
    assert!(solver.for_each(visit).unwrap().is_exact());
    all
}

fn obeying(text: &str) -> Solver {
    let mut solver = open(text).unwrap().solver();
    solver.settings.obeys_branching = true;
    solver
}

#[test]
fn every_builtin_has_its_plain_meaning() {
    for builtin in BUILTINS {
        let mut solvable = 0;
        for_each_seed(14, |random| {
            let program = RandomProgram::new(random, builtin, BUILTINS);
            let (text, expected) = (&program.text, Vec::from_iter(program.solutions));
            for engine in ["dfs", "learn"] {
                let mut solver = open(&format!("{text}solve satisfy;"))
                    .unwrap()
                    .solver()
                    .engine(engine)
                    .unwrap();
                solver.settings.tuning = small_tuning();
                let mut found = solutions(&solver);
                found.sort();
                assert_eq!(found, expected, "{engine}:\n{text}");
            }
            let best =
                open(&format!("{text}solve maximize v0;")).unwrap().solver().solve().unwrap();
            assert_eq!(
                best.and_then(|it| it.objective()),
                expected.last().map(|it| it[0]),
                "{text}"
            );
            solvable += usize::from(!expected.is_empty());
        });
        assert!(solvable > 2, "{} seldom holds", builtin.0);
    }
}

/// As far as Gecode 6.2 has it: no powers or sets, and no functions that are reified.
fn in_gecode(&(name, letters, is_reifiable, meaning): &Builtin) -> Option<Builtin> {
    let is_comparison =
        ["_eq", "_ne", "_le", "_lt", "_clause"].iter().any(|end| name.ends_with(end));
    (name != "int_pow" && name != "set_in").then_some((
        name,
        letters,
        is_reifiable && is_comparison,
        meaning,
    ))
}

#[test]
#[ignore = "needs the program `fzn-gecode`"]
fn gecode_finds_the_same_solutions() {
    let known = Vec::from_iter(BUILTINS.iter().filter_map(in_gecode));
    for builtin in &known {
        for_each_seed(10, |random| {
            let text = RandomProgram::new(random, builtin, &known).text + "solve satisfy;";
            let mut gecode = Command::new("fzn-gecode");
            let mut gecode = gecode
                .args(["-a", "-"])
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()
                .unwrap();
            gecode.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
            let printed = String::from_utf8(gecode.wait_with_output().unwrap().stdout).unwrap();
            // It may crash on an empty domain.
            assert!(printed.contains("=====") || text.contains("1..0"), "{text}");
            let value = |line: &str| {
                line.split_once(" = ")?
                    .1
                    .replace("true", "1")
                    .replace("false", "0")
                    .replace(';', "")
                    .parse()
                    .ok()
            };
            let theirs =
                printed.split("----------").map(|block| block.lines().filter_map(value).collect());
            let theirs: BTreeSet<Vec<i64>> =
                theirs.filter(|values: &Vec<_>| !values.is_empty()).collect();
            assert_eq!(
                BTreeSet::from_iter(solutions(&open(&text).unwrap().solver())),
                theirs,
                "{text}"
            );
        });
    }
}

#[test]
fn a_static_order_lists_solutions_in_that_order() {
    for_each_seed(150, |random| {
        let builtin = pick(random, BUILTINS);
        let program = RandomProgram::new(random, &builtin, BUILTINS);
        let choice = pick(
            random,
            &[
                "indomain_min",
                "indomain_split",
                "outdomain_max",
                "indomain_max",
                "indomain_reverse_split",
            ],
        );
        let vars = Vec::from_iter((0..program.outputs).map(|at| format!("v{at}"))).join(",");
        let text = format!(
            "{}solve :: int_search([{vars}], input_order, {choice}, complete) satisfy;",
            program.text
        );
        let mut expected = Vec::from_iter(program.solutions);
        if let "indomain_max" | "indomain_reverse_split" = choice {
            expected.reverse();
        }
        assert_eq!(solutions(&obeying(&text)), expected, "{text}");
    });
}

#[test]
fn a_setters_questions_are_answered_with_the_atoms_of_automata_and_counts() {
    let text = "array [1..12] of var 1..2: x :: output_array([1..12]);
        constraint pencilmark_regular(x, 2, [1, 2, 1, 0], 1, 1..2); constraint pencilmark_count(x, 2, 6);
        constraint int_lt(x[1], x[12]); solve satisfy;";
    let mut prober = Prober::new(&open(text).unwrap().solver().derived(false).strategy().unwrap());
    let stop = Stop::default();
    let monitor = &mut Monitor::start(&stop);
    prober.pose([], monitor).unwrap();
    assert_eq!(prober.exists_under(&[], u64::MAX, monitor), Ok(Some(true)));
    assert_eq!(prober.solution(), [1, 2].repeat(6));
}

#[test]
fn each_selection_and_choice_picks_what_it_names() {
    let first = |select: &str, choose: &str| {
        let text = format!(
            "var {{2,3,4,5,9}}: a :: output_var; var {{3,9}}: b :: output_var; var {{1,2,9}}: c :: output_var;
             constraint pencilmark_all_different([a, b, c]);
             solve :: int_search([a, b, c], {select}, {choose}, complete) satisfy;"
        );
        Vec::from_iter(obeying(&text).solve().unwrap().unwrap().values())
    };
    assert_eq!(first("input_order", "indomain_max"), [9, 3, 2]);
    assert_eq!(first("first_fail", "indomain_max"), [5, 9, 2]);
    assert_eq!(first("max_regret", "indomain_max"), [5, 9, 2]);
    assert_eq!(first("smallest", "indomain_max"), [5, 3, 9]);
    assert_eq!(first("input_order", "indomain_median"), [4, 3, 2]);
    assert_eq!(first("input_order", "indomain_middle"), [5, 3, 2]);
    assert_eq!(first("anti_first_fail", "outdomain_min"), [9, 3, 2]);
}

#[test]
fn hints_come_first_and_unknown_annotations_are_named() {
    let text = "var 1..9: x :: output_var; solve :: warm_start([x], [7]) :: restart_luby(5) :: mystery satisfy;";
    assert_eq!(obeying(text).solve().unwrap().unwrap().values().next(), Some(7));
    assert_eq!(
        open(text).unwrap().warnings(),
        ["<text>: the annotation `mystery` is not followed"]
    );
}

#[test]
fn inner_expressions_get_no_variables() {
    let network = network(
        "var 1..9: x :: output_var; var 1..9: y :: output_var; var int: z; var bool: p; var bool: q;
         constraint int_lin_eq([3, -1], [x, z], 2); constraint int_le_reif(z, 10, p);
         constraint int_eq_reif(y, 4, q); constraint bool_clause([p], [q]);",
    );
    assert_eq!((network.len(), network.constraints().len()), (2, 1));
    assert_eq!(Solver::new(network).count().unwrap().count(), 81 - 5);
}

#[test]
fn houses_are_recovered_from_pairs_and_past_constants() {
    let mut text = String::from(
        "array [1..4] of var 1..4: x :: output_array([1..4]); array [1..3] of var 1..4: y;",
    );
    text += "constraint pencilmark_all_different([y[1], 2, y[2], y[3]]);";
    for (a, b) in (1..=4).flat_map(|b| (1..b).map(move |a| (a, b))) {
        text += &format!("constraint int_lin_ne([1, -1], [x[{a}], x[{b}]], 0);");
    }
    let compiled = Compiled::new(Arc::new(network(&text))).unwrap();
    assert!(compiled.has_only_all_different);
    assert_eq!(Vec::from_iter(compiled.houses().map(|house| house.members.len())), [3, 4]);
}

#[test]
fn the_diagonals_of_queens_are_recovered_from_pairs() {
    let mut text = String::from("array [1..8] of var 1..8: q :: output_array([1..8]);");
    for (a, b) in (1..=8).flat_map(|b| (1..b).map(move |a| (a, b))) {
        text.extend(
            [0, b - a, a - b]
                .map(|gap| format!("constraint int_lin_ne([1, -1], [q[{a}], q[{b}]], {gap});")),
        );
    }
    let network = network(&text);
    let diagonals = network
        .constraints()
        .iter()
        .filter(|it| matches!(it.relation, Relation::DistinctShifted(_)));
    assert_eq!(Vec::from_iter(diagonals.map(|it| it.relation.vars().len())), [8, 8]);
    assert_eq!(Solver::new(network).count().unwrap().count(), 92);
}

#[test]
fn a_variable_with_no_bounds_is_not_cut_to_32_bits_and_stays_near_zero() {
    let text = "var int: x :: output_var; var int: y :: output_var; var int: free :: output_var;
        constraint int_lin_eq([1, 1], [x, y], 0); constraint int_lin_eq([1, -1], [x, y], 20000000000); solve satisfy;";
    let solution = open(text).unwrap().solver().solve().unwrap().unwrap();
    assert_eq!(Vec::from_iter(solution.values()), [10_000_000_000, -10_000_000_000, 0]);
}

#[test]
fn a_search_is_not_complete_if_a_guessed_bound_may_have_ended_it() {
    let is_complete = |text: &str| {
        let solver =
            open(&format!("var int: x :: output_var; var int: y; {text};")).unwrap().solver();
        !solver.limit(99).for_each(|_| ControlFlow::Continue(())).unwrap().is_stopped()
    };
    assert!(is_complete("constraint int_times(x, y, 12); solve satisfy"));
    assert!(is_complete("constraint int_lt(x, y); constraint int_le(y, 7); solve maximize x"));
    assert!(!is_complete(
        "constraint int_lt(100000000, x); constraint int_times(x, x, y); solve satisfy"
    ));
    assert!(!is_complete("constraint int_le(9007199254740990, x); solve satisfy"));
    assert!(!is_complete("solve maximize x"));
}

#[test]
fn a_power_of_two_variables_is_worked_out() {
    let best = |exponents: &str, bases: &str| {
        let text = format!(
            "var {bases}: x; var {exponents}: y; var int: z :: output_var; constraint int_pow(x, y, z); solve minimize z;"
        );
        open(&text)
            .unwrap()
            .solver()
            .limit(1)
            .for_each(|_| ControlFlow::Continue(()))
            .unwrap()
            .objective()
    };
    assert_eq!(best("1..10", "-10..10"), Some(-1_000_000_000));
    assert_eq!(best("{1000, 2000}", "-1..-1"), Some(1));
    assert_eq!(best("-9999..-9000", "-5..5"), Some(-1));
}

#[test]
fn an_inner_value_is_chosen_however_wide_the_domain() {
    for last in [100, 1_000_000] {
        let text = format!(
            "var 1..{last}: x :: output_var; solve :: int_search([x], input_order, indomain_median, complete) satisfy;"
        );
        assert_eq!(obeying(&text).solve().unwrap().unwrap().values().next(), Some(last / 2));
    }
}

#[test]
fn every_form_of_the_grammar_is_read() {
    let text = r#"% A comment; with "anything" in it
        predicate own(array [int] of var int: xs, set of {1, 2}: s);
        int: n = 0x1F; float: unused = -3.0e+8; set of int: odd = {1, 0o3}; array [1..1] of set of int: sets = [1..2];
        var 0..99: _x :: output_var :: path("a;\"b") :: nest([a(1.5..2.0), "c"]) = n;
        var int: y :: output_var; array [1..0] of var bool: none :: output_array([1..0]) = [];
        constraint set_in(y, odd) :: domain; solve minimize y"#;
    let solver = Puzzle::open(text).unwrap().solver();
    assert_eq!(solutions(&solver), [[31, 1]]);
}

#[test]
fn what_cannot_be_solved_is_refused_by_name_on_its_line() {
    let nested = format!("solve :: {} satisfy;", "a(".repeat(100));
    for (text, cause) in [
        ("var 0.0..1.0: ratio;", "`ratio`: float variables are not supported"),
        ("constraint float_le(1.0, 2.0); solve satisfy;", "`float_le`: floats are not supported"),
        ("var set of 1..3: s;", "`s`: set variables are not supported"),
        (
            "constraint gecode_regular(x); solve satisfy;",
            "`gecode_regular`: no constraint of this name",
        ),
        ("constraint int_le(x, y);", "`y` has not been declared"),
        ("constraint bool_clause([x], []);", "expected a Boolean"),
        ("constraint int_lin_le([1], [x, x], 0);", "1 weights for 2 items"),
        ("var 1..2: x;", "`x` is declared twice"),
        ("array [1..9999999999] of var int: many;", "past the limit"),
        ("int: big = 99999999999999999999;", "past the limit"),
        ("constraint int_le(x, 2", "the file ends"),
        ("", "expected a `solve` item"),
        (&nested, "nested past the limit"),
    ] {
        let error = open(&format!("var 1..3: x;\r\n{text}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.position().map(|at| at.line), Some(2), "{error}");
    }
}
