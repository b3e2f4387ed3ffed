//! Each primitive's own reasons against the default, on a family of puzzles that leans on it.
//!
//!     cargo bench --bench reasons [FAMILY...]
//!
//! Each family is a model file here, with a `seed`. Only its primitive loses its reasons.

use std::time::Duration;

use pencilmark::compare::{Comparison, Score};
use pencilmark::{Error, Model, Solver};

const SEEDS: u32 = 8;
const TIMEOUT: Duration = Duration::from_secs(20);
/// Under `cargo test`, which only shows that it runs.
const TRIAL_TIMEOUT: Duration = Duration::from_millis(20);

/// Each with its default reasons.
const FAMILIES: &[(&str, &str)] = &[
    ("distinct", "default:distinct"),
    ("sum", "default:sum"),
    ("cage", "default:sum"),
    ("arithmetic", "default:arithmetic"),
    ("table", "default:table"),
    ("automaton", "default:automaton"),
    ("count", "default:count"),
    ("element", "default:element"),
    ("lex", "default:lex"),
    ("guarded", "default:guarded"),
    ("disjunction", "default:disjunction"),
    ("connected", "default:connected"),
    ("partition", "default:partition"),
    ("nvalue", "default:nvalue"),
    ("subgraph", "default:subgraph"),
    ("regions", "default:regions"),
    ("leading", "default:leading"),
    ("cumulative", "default:cumulative"),
    ("disjunctive", "default:disjunctive"),
];

fn compare(
    family: &str,
    default: &str,
    seeds: u32,
    timeout: Duration,
) -> Result<[Score; 2], Error> {
    let path = format!("{}/benches/reasons/{family}.puzzle", env!("CARGO_MANIFEST_DIR"));
    let mut comparison = Comparison::new(2);
    for seed in 1..=seeds {
        let mut solver =
            Solver::new(Model::from_file(&path)?.set("seed", &seed.to_string()).load()?);
        if family == "distinct" {
            solver = solver.rules(&["hidden-singles", "domain"])?;
        }
        // Compiles it, which the timeout must not cut short.
        solver.deduce()?;
        let solver = solver.limit(1).timeout(timeout);
        comparison.add(&[solver.clone().reasons(default)?, solver.reasons("own")?])?;
    }
    Ok([0, 1].map(|solver| comparison.score(solver)))
}

fn cells(score: &Score) -> [String; 3] {
    let time = match score.timeouts() {
        0 => format!("{:.0} ms", 1e3 * score.seconds()),
        timeouts => format!("{:.0} ms, without {timeouts} that timed out", 1e3 * score.seconds()),
    };
    let length = score.clause_length().map_or("-".to_owned(), |length| format!("{length:.1}"));
    [score.failures().to_string(), length, time]
}

fn main() -> Result<(), Error> {
    let (flags, chosen): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    let is_timed = flags.iter().any(|flag| flag == "--bench");
    let (seeds, timeout) = if is_timed { (SEEDS, TIMEOUT) } else { (1, TRIAL_TIMEOUT) };

    println!(
        "| Family | Conflicts, default | own | Clause length, default | own | Time, default | own |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (family, default) in FAMILIES {
        if chosen.is_empty() || chosen.iter().any(|name| name == family) {
            let [default, own] = compare(family, default, seeds, timeout)?.map(|it| cells(&it));
            let pairs =
                default.iter().zip(own).map(|(default, own)| format!(" {default} | {own} |"));
            println!("| {family} |{}", String::from_iter(pairs));
        }
    }
    Ok(())
}
