//! Variant Sudoku, shown to be unique or not, as geometric means over puzzles.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde::Deserialize;
use serde_json::Value;

use crate::program::TIMEOUT;
use crate::{Options, Result, geometric_mean, heading, median};

/// A puzzle is hard if the peer's published time is at least this.
const HARD_MILLISECONDS: f64 = 100.0;

/// A puzzle is in the first family of which its ISS text has a clue.
const FAMILIES: [(&str, &str); 6] = [
    ("Chaos construction", "ChaosConstruction"),
    ("Automata", "NFA Regex"),
    (
        "Outside clues",
        "LittleKiller Sandwich XSum Skyscraper HiddenSkyscraper NumberedRoom FullRank",
    ),
    ("Killers", "Cage"),
    (
        "Lines",
        "Thermo Arrow DoubleArrow PillArrow Whisper Renban RegionSumLine SumLine Between Lockout Palindrome Zipper Modular Entropic",
    ),
    ("Others", ""),
];

#[derive(Deserialize)]
struct Record {
    id: String,
    input: String,
    /// If `input` is in another form.
    iss_input: Option<String>,
    /// `None` if the peer timed out.
    iss_ms: Option<f64>,
    /// Capped at 2. It is trusted over the peer, which misses solutions of one puzzle.
    solutions: Option<u64>,
}

impl Record {
    fn iss_text(&self) -> &str {
        self.iss_input.as_ref().unwrap_or(&self.input)
    }

    fn family(&self) -> usize {
        let clues = || self.iss_text().split('.').filter_map(|clue| clue.split('~').next());
        let has = |kinds: &str| kinds.split(' ').any(|kind| clues().any(|clue| clue == kind));
        FAMILIES.iter().position(|family| has(family.1)).unwrap_or(FAMILIES.len() - 1)
    }
}

pub fn table(options: &Options, is_hard: bool) -> Result {
    let text = options.read("variants/iss.jsonl")? + &options.read("variants/fpuzzles.jsonl")?;
    let mut records: Vec<Record> =
        text.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?;
    records.retain(|it| it.iss_ms.is_some_and(|time| (time >= HARD_MILLISECONDS) == is_hard));

    let mut peer = options.variants.as_ref().ok_or("this table needs --variants")?.command("");
    let mut peer = peer.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut questions, answers) = peer.stdin.take().zip(peer.stdout.take()).ok_or("no pipes")?;
    let mut answers = BufReader::new(answers).lines();
    let mut ask = |record: &Record| -> Result<(u64, f64)> {
        writeln!(questions, "{}", Value::from(record.iss_text()))?;
        let answer = answers.next().ok_or("the peer has ended")??;
        let (count, seconds) = answer.split_once(' ').ok_or("the peer gave no count and time")?;
        Ok((count.parse()?, seconds.parse::<f64>()?.min(TIMEOUT)))
    };

    let mut ratios = FAMILIES.map(|_| Vec::new());
    for record in options.half_of(&records) {
        // The peer is warmed up on a quick puzzle before it is timed, and a hard one does that itself.
        let (count, first) = ask(record)?;
        let count = record.solutions.unwrap_or(count);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for seed in options.seed..options.seed + options.repeats {
            theirs.push(if is_hard { first } else { ask(record)?.1 });
            ours.extend(our_time(options, record, count, seed, is_hard)?);
        }
        match (ours.len(), is_hard) {
            (0, _) => println!("left out, as it is refused: {}", record.id),
            (runs, true) => {
                ratios[record.family()].push(first * runs as f64 / ours.iter().sum::<f64>())
            }
            (_, false) => ratios[record.family()].push(median(theirs) / median(ours)),
        }
    }
    drop(questions);
    peer.wait()?;

    heading(&[if is_hard { "Hard variants" } else { "Quick variants" }, "Puzzles", "Times faster"]);
    let all = ratios.concat();
    for (name, ratios) in FAMILIES.iter().map(|it| it.0).zip(&ratios).chain([("All", &all)]) {
        println!("| {name} | {} | {:.2} |", ratios.len(), geometric_mean(ratios));
    }
    Ok(())
}

/// `None` if the puzzle is refused.
fn our_time(
    options: &Options,
    record: &Record,
    count: u64,
    seed: u64,
    is_hard: bool,
) -> Result<Option<f64>> {
    let arguments = format!("solve --limit 2 --threads 1 --stats --format json --seed {seed} {{}}");
    let run = options.ours(&arguments).run(&record.input)?;
    match run.exit_code {
        None => return Ok(Some(TIMEOUT)),
        Some(2) => return Ok(None),
        Some(_) => {}
    }
    let answer: Value = serde_json::from_str(&run.output)?;
    if answer["count"] != count {
        return Err(format!("{} has {} solutions, not {count}", record.id, answer["count"]).into());
    }
    Ok(if is_hard { Some(run.cpu) } else { answer["stats"]["seconds"].as_f64() })
}
