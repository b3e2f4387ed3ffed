//! Right answers on public puzzle sets, which are kept beside the repository and not in it.
//!
//! Run them with `cargo test --test shared_data -- --ignored`. The slowest take a sample; for all
//! of it, set `PENCILMARK_SOAK=1` and add `--release`.

mod explain;
#[path = "../../src/testing/isomorph.rs"]
mod isomorph;
mod pencil;
mod saved;
mod variants;

use std::io::Write;
use std::process::Command;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use isomorph::isomorph;

const FOLDER: &str = "../shared/data/classic";

/// An engine, and a cap on its instruction set. A cap that the processor lacks is harmless.
type Search = (&'static str, &'static str);

const DFS: Search = ("dfs", "");
const SEARCHES: [Search; 4] = [DFS, ("lanes", "portable"), ("lanes", "avx2"), ("lanes", "avx512")];

/// The puzzles of 17-clue and of top1465 that each set of rules solves with no guess.
const SEARCH_FREE: [(&str, [usize; 2]); 7] = [
    ("naked-singles", [0, 0]),
    ("hidden-singles", [21_905, 0]),
    ("hidden-singles,naked-pairs", [27_577, 1]),
    ("hidden-singles,intersections", [37_375, 60]),
    ("hidden-singles,naked-pairs,intersections", [39_758, 110]),
    ("domain", [34_467, 143]),
    ("domain,intersections", [41_650, 308]),
];

fn is_soak() -> bool {
    std::env::var_os("PENCILMARK_SOAK").is_some()
}

fn sample<T>(items: impl Iterator<Item = T>, one_in: usize) -> Vec<T> {
    items.step_by(if is_soak() { 1 } else { one_in }).collect()
}

/// Each line of a file is a puzzle, and perhaps further fields.
struct Set {
    name: &'static str,
    records: Vec<Vec<String>>,
}

impl Set {
    fn read(name: &'static str) -> Self {
        let text = std::fs::read_to_string(format!("{FOLDER}/{name}")).unwrap();
        let fields = |line: &str| line.split([':', '\t']).map(str::to_owned).collect();
        Self { name, records: text.lines().map(fields).collect() }
    }

    /// The program's lines of output for the whole set.
    fn answers(&self, (engine, cap): Search, arguments: &str) -> Vec<String> {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let puzzles: String =
            self.records.iter().map(|record| format!("{}\n", record[0])).collect();
        file.write_all(puzzles.as_bytes()).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_pencilmark"));
        command.args(arguments.split(' ')).args(["--format", "line", "--engine", engine]);
        let output = command.arg(file.path()).env("PENCILMARK_SIMD", cap).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let answers: Vec<String> =
            String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect();
        assert_eq!(answers.len(), self.records.len(), "{}", self.name);
        answers
    }

    /// Every search prints the `expected` count of each record, and a true solution if it has any.
    fn assert_answers(&self, count: &str, expected: impl Fn(&[String]) -> &str) {
        for search in SEARCHES {
            let answers =
                self.answers(search, count).into_iter().zip(self.answers(search, "solve"));
            for (record, (count, solution)) in self.records.iter().zip(answers) {
                let puzzle = &record[0];
                assert_eq!(count, expected(record), "{search:?} on {puzzle}");
                let is_right =
                    if count == "0" { solution == "unsolvable" } else { solves(&solution, puzzle) };
                assert!(is_right, "{search:?} answers {puzzle} with {solution}");
            }
        }
    }
}

/// The rules of Sudoku, in code that shares nothing with the solver.
fn solves(solution: &str, puzzle: &str) -> bool {
    let cells = solution.as_bytes();
    let has = |digit, cell: &dyn Fn(usize) -> usize| (0..9).any(|at| cells[cell(at)] == digit);
    let is_everywhere = |digit| {
        (0..9).all(|unit| {
            has(digit, &|at| unit * 9 + at)
                && has(digit, &|at| at * 9 + unit)
                && has(digit, &|at| (unit / 3 * 3 + at / 3) * 9 + unit % 3 * 3 + at % 3)
        })
    };
    let keeps_givens =
        puzzle.bytes().zip(cells).all(|(given, &cell)| b".0".contains(&given) || given == cell);
    cells.len() == 81 && keeps_givens && (b'1'..=b'9').all(is_everywhere)
}

#[test]
#[ignore = "needs ../shared"]
fn proper_puzzles_have_one_solution() {
    for name in ["kaggle.txt", "17-clue.txt", "top1465.txt", "rated.tsv", "hardest-1106.txt"] {
        Set::read(name).assert_answers("count --limit 2", |_| "1");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_largest_hard_set_has_one_solution_each() {
    let all = Set::read("hardest-11plus.txt");
    Set { records: sample(all.records.into_iter(), 25), ..all }
        .assert_answers("count --limit 2", |_| "1");
}

#[test]
#[ignore = "needs ../shared"]
fn improper_puzzles_have_their_known_counts() {
    Set::read("serg.txt").assert_answers("count --limit 2", |_| "2+");
    Set::read("tdoku-counts.txt").assert_answers("count", |record| &record[1]);
    Set::read("mutated.tsv").assert_answers("count --limit 2", |record| {
        if record[1] == "2" { "2+" } else { &record[1] }
    });
}

#[test]
#[ignore = "needs ../shared"]
fn each_set_of_rules_solves_a_known_number_without_search() {
    let sets = ["17-clue.txt", "top1465.txt"].map(Set::read);
    for (rules, expected) in SEARCH_FREE {
        let solved = sets.each_ref().map(|set| {
            let answers = set.answers(DFS, &format!("solve --logic --rules {rules}"));
            answers
                .iter()
                .zip(&set.records)
                .filter(|(grid, record)| solves(grid, &record[0]))
                .count()
        });
        assert_eq!(solved, expected, "{rules}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn compare_gives_the_same_numbers_on_random_isomorphs() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for (column, name) in ["17-clue.txt", "top1465.txt"].into_iter().enumerate() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        for record in Set::read(name).records {
            writeln!(file, "{}", isomorph(&record[0], &mut random)).unwrap();
        }
        // Searching 17 clues with naked singles alone would take minutes.
        let mut command = Command::new(env!("CARGO_BIN_EXE_pencilmark"));
        command.args(["compare", "--format", "json", "--rules", "domain,intersections"]);
        command.args(SEARCH_FREE.map(|(rules, _)| format!("--logic={rules}"))).arg(file.path());
        let output = String::from_utf8(command.output().unwrap().stdout).unwrap();
        let objects = output.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        let found: Vec<_> = objects.map(|object| object["search_free"].as_u64().unwrap()).collect();
        let expected = SEARCH_FREE.map(|(_, counts)| counts[column] as u64);
        assert_eq!((found[0], &found[1..]), (expected[6], &expected[..]), "{name}");
    }
}
