//! `compare`.

use serde_json::{Value, json};

use crate::program::{Live, Run, command, run, run_among};
use crate::puzzles::*;

/// What must not depend on the clock.
fn counters(objects: Vec<Value>) -> Vec<Value> {
    fn untimed(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                fields.retain(|name, _| !name.ends_with("seconds") && name != "time_ratio");
                fields.values_mut().for_each(untimed);
            }
            Value::Array(items) => items.iter_mut().for_each(untimed),
            _ => {}
        }
    }
    objects.into_iter().map(|mut object| (untimed(&mut object), object).1).collect()
}

fn column(objects: &[Value], field: &str) -> Value {
    objects.iter().map(|object| object[field].clone()).collect()
}

#[test]
fn there_is_an_object_for_each_combination_in_the_order_given() {
    let options = "--rules domain --rules subsets:2,fish --order places --order input --logic";
    let input = lines(&[UNIQUE, TWOFOLD, CLASHING]);
    let objects = run(&format!("compare --format json {options}"), &input).exits(0).json();
    assert_eq!(column(&objects, "order"), json!(["places", "input", "places", "input", "none"]));
    assert_eq!(objects[2]["rules"], json!(["subsets:2", "fish"]));
    for (field, expected) in
        [("puzzles", 3), ("search_free", 1), ("unsolvable", 1), ("candidates", 8)]
    {
        assert_eq!(column(&objects, field), json!(vec![expected; 5]), "{field}");
    }
    assert_eq!(column(&objects, "nodes"), json!([4, 4, 4, 4, 3]));
    assert_eq!(column(&objects, "both_finished"), json!([3, 3, 3, 3, 2]));
}

/// Six pigeons in five holes.
const PIGEONS: &str = "var x[6] in 1..5\nfor hole in 1..5 { count(x, hole) <= 1 }";

#[test]
fn reasons_are_crossed_with_rules_and_cost_what_count_reports() {
    let options = "--rules domain --rules bounds --reasons default --reasons own --logic";
    let objects = run(&format!("compare --format json {options}"), PIGEONS).exits(0).json();
    assert_eq!(column(&objects, "reasons"), json!(["default", "own", "default", "own", null]));
    assert_eq!(column(&objects, "unsolvable"), json!([1, 1, 1, 1, 0]));
    assert!(objects[4]["conflicts"].is_null() && objects[4]["clause_length"].is_null());
    for (object, reasons) in objects.iter().zip(["default", "own"]) {
        let options = format!("--rules domain --reasons {reasons} --threads 1 --format json");
        let counted = run(&format!("count --stats {options}"), PIGEONS).exits(0).json();
        assert_eq!(object["conflicts"], counted[0]["stats"]["failures"]);
        assert!(object["clause_length"].as_f64().unwrap() > 1.0);
    }
}

#[test]
fn only_a_comparison_that_learns_speaks_of_conflicts() {
    for format in ["text", "json", "csv", "html", "svg"] {
        for (options, learns) in [("--reasons own --logic", true), ("--rules domain", false)] {
            let report = run(&format!("compare --format {format} {options}"), PIGEONS);
            let report = report.exits(0).stdout.replace('_', " ");
            assert_eq!(report.contains("conflicts"), learns, "{report}");
            assert_eq!(report.contains("reasons"), learns, "{report}");
            assert_eq!(report.contains("clause length"), learns && format != "svg", "{report}");
        }
    }
}

#[test]
fn learning_counts_alike_on_any_number_of_threads() {
    let input = lines(&[UNIQUE, TWOFOLD, CLASHING, &empty(4), &empty(6)]);
    let options =
        "--reasons default --reasons own --rules domain --isomorphs 3 --limit 9 --by clues";
    let [one, three] = [1, 3].map(|threads| {
        let command = format!("compare --format json {options} --threads {threads}");
        counters(run(&command, &input).exits(0).json())
    });
    assert_eq!(one, three);
    assert_eq!(column(&one, "puzzles"), json!([15, 15]));
}

#[test]
fn what_cannot_learn_refuses_reasons() {
    for (command, name) in [
        ("compare --order input", "other orders"),
        ("compare --rules shaving", "`shaving`"),
        ("count --engine dfs", "--reasons"),
        ("count --engine lanes", "--reasons"),
        ("solve --logic", "--reasons"),
    ] {
        let refusal = run(&format!("{command} --reasons own"), UNIQUE);
        assert!(refusal.exits(2).stderr.contains(name), "{command}");
    }
}

#[test]
fn nodes_are_those_that_count_reports() {
    for order in ["input", "degree", "places", "lookahead", "smallest-lookahead", "random"] {
        let options = format!("--rules hidden-singles --order {order} --limit 20 --format json");
        let counted = run(&format!("count --stats {options}"), &empty(6)).exits(0).json();
        let compared = run(&format!("compare {options}"), &empty(6)).exits(0).json();
        for field in ["nodes", "failures"] {
            assert_eq!(compared[0][field], counted[0]["stats"][field], "{order}");
        }
    }
}

#[test]
fn counters_are_the_same_at_any_thread_count_and_vector_width() {
    let entries = "--rules domain --rules hidden-singles,shaving --order dom-wdeg --order random \
        --order lookahead --limit 2 --timeout 100 --format json";
    let study = "--study holes --set size=5 --samples 2";
    let puzzles = lines(&[UNIQUE, TWOFOLD, &empty(6), CLASHING].repeat(2));
    for (source, input) in [(study, ""), ("--isomorphs 2", &puzzles)] {
        let [one, many] = [(1, "portable"), (3, "avx512")].map(|(threads, simd)| {
            let mut command = command(&format!("compare {source} {entries} --threads {threads}"));
            counters(Run::of(command.env("PENCILMARK_SIMD", simd), input).exits(0).json())
        });
        assert_eq!(one, many);
    }
}

#[test]
fn incomparable_rules_come_with_witnesses() {
    let model = "var a in 1..2\nvar b in 2..3\nvar c in [1, 3]\nvar d in 3..5\ndistinct([a, b, c, d])\n\
        var x in [1, 3]\nvar y in [1, 3]\nvar z in 2..4\ndistinct([x, y, z])";
    let options = "compare --rules bounds --rules naked-pairs --rules domain";
    let text = run(options, model).exits(0).stdout;
    for line in [
        "bounds and naked-pairs are incomparable",
        "only bounds removes 3 from d in puzzle 1",
        "only naked-pairs removes 3 from z in puzzle 1",
        "domain dominates bounds",
    ] {
        assert!(text.contains(line), "no `{line}` in:\n{text}");
    }
    let root = &run(&format!("{options} --format json"), model).json()[0]["root"];
    assert_eq!(column(root.as_array().unwrap(), "relation"), json!(["incomparable", "dominated"]));
    assert_eq!(root[0]["keeps"]["variable"], "z");
}

#[test]
fn a_timeout_is_shown_apart() {
    let files = [("endless.puzzle", ENDLESS), ("easy.txt", TWOFOLD)];
    let options = "compare --rules domain --rules bounds --timeout 0.2 endless.puzzle easy.txt";
    let objects = run_among(&files, &format!("{options} --format json"), "").exits(3).json();
    for (field, expected) in [
        ("timeouts", json!(1)),
        ("nodes", json!(2)),
        ("both_finished", json!(1)),
        ("p95_seconds", Value::Null),
    ] {
        assert_eq!(objects[1][field], expected, "{field}");
    }
}

#[test]
fn bad_puzzles_are_reported_and_the_rest_compared() {
    let outcome =
        run("compare --format json --order input", &lines(&[UNIQUE, "1204341221434329", TWOFOLD]));
    assert_eq!(outcome.exits(2).remarks("line 2").json()[0]["puzzles"], 2);
}

#[test]
fn names_and_titles_stay_text() {
    let (file, title) = ("=1+1<img>.txt", "@</title><script>alert(1)</script>");
    let report = |format| {
        let arguments = format!("compare --format {format} --title {title} {file}");
        run_among(&[(file, TWOFOLD)], &arguments, "").exits(0).stdout
    };
    let page = report("html");
    assert!(page.contains("=1+1&lt;img&gt;.txt") && page.contains("@&lt;/title&gt;&lt;script&gt;"));
    assert!(!page.contains("<script") && !page.contains("<img") && page.contains("Cactus plot"));
    assert!(report("csv").lines().nth(1).unwrap().ends_with(&format!(",'{file},'{title}")));
}

#[test]
fn the_studies_make_their_own_puzzles() {
    let clues =
        run("compare --study clues --samples 1 --set size=6 --timeout 100 --format json", "");
    let objects = clues.exits(0).json();
    assert_eq!(column(&objects, "order"), json!(["input", "smallest-domain", "none"]));
    let levels = objects[0]["levels"].as_array().unwrap();
    assert!(levels.len() > 4 && levels.iter().all(|level| level["puzzles"] == 8));
    assert!(objects[0]["greatest_spread"].as_f64().unwrap() >= 1.0);

    let holes = "compare --study holes --balanced --samples 1 --set size=5 --timeout 100";
    assert!(run(&format!("{holes} --format svg"), "").exits(0).stdout.starts_with("<svg"));
    assert!(run(&format!("{holes} --format csv"), "").stdout.starts_with("rules,order,holes,"));
}

#[test]
fn what_cannot_apply_is_refused() {
    let huge = "var x[3] in 0..99999\nx[1] + 1000 * x[2] + 7 * x[3] == 77777777";
    for (arguments, input, remark) in [
        ("compare --rules subsets:9", UNIQUE, "from 1 to 8"),
        ("compare --rules domain:2", UNIQUE, "takes no size"),
        ("compare --rules shavng", UNIQUE, "did you mean `shaving`"),
        ("compare --samples 3", UNIQUE, "--study"),
        ("compare --study clues --balanced", "", "--balanced"),
        ("compare --study holes --model qwh", "", "--model"),
        ("compare --isomorphs 2", ENDLESS, "bare grids"),
        ("compare --rules sum-domain", huge, "past the limit"),
        ("solve --engine learn --rules shaving", UNIQUE, "cannot explain"),
    ] {
        run(arguments, input).exits(2).remarks(remark).prints(&[]);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_what_was_compared() {
    let mut live = Live::start("compare --format json --order input --set size=4 --from line");
    live.send(&lines(&[UNIQUE].repeat(6000)));
    // The pipe holds less than that, so the first puzzles have been taken.
    live.send(&lines(&[UNIQUE].repeat(6000)));
    live.interrupt();
    live.close_input();
    let object: Value = serde_json::from_str(&live.receive().unwrap()).unwrap();
    assert!(object["puzzles"].as_u64() > Some(0) && object["timeouts"] == 0);
    assert_eq!(live.finish().0, Some(130));
}
