//! The MiniZinc benchmarks, with each solver on the FlatZinc of its own library.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Program, Run};
use crate::{Half, Options, Result, heading};

const PUZZLES: [&str; 16] = [
    "QCP",
    "amaze",
    "areas",
    "black-hole",
    "costas-array",
    "fillomino",
    "kakuro",
    "knights",
    "langford",
    "latin-squares",
    "nonogram",
    "pentominoes",
    "quasigroup7",
    "queens",
    "solbat",
    "tents",
];
/// Instances of each puzzle family, and the seconds for one of those and for any other.
const SAMPLE: usize = 5;
const PUZZLE_SECONDS: f64 = 20.0;
const OTHER_SECONDS: f64 = 5.0;
/// To flatten an instance, or to check a solution.
const MINIZINC_SECONDS: f64 = 20.0;
const NEXT: &str = "----------";

/// A model, and perhaps its data.
type Instance = Vec<String>;

struct Solver {
    id: String,
    name: String,
    command: Vec<String>,
}

struct Answer {
    seconds: f64,
    is_settled: bool,
    /// The last, as a data file without its objective.
    solution: Option<String>,
    objective: Option<i64>,
}

struct Bench {
    /// Ours is the first. The next checks the solutions.
    solvers: Vec<Solver>,
    folder: TempDir,
    /// Of our solutions: those that it confirmed, and those that it could not decide in time.
    checks: [usize; 2],
    faults: Vec<String>,
}

pub fn table(options: &Options, of_puzzles: bool) -> Result {
    let models = options.minizinc_models.as_ref().ok_or("--minizinc-models is needed")?;
    let (mut bench, seconds) =
        (Bench::new(options)?, if of_puzzles { PUZZLE_SECONDS } else { OTHER_SECONDS });
    let names = bench.solvers.iter().map(|solver| &*solver.name);
    heading(&Vec::from_iter(["Family", "Instances"].into_iter().chain(names)));
    let mut all = Vec::new();
    for family in sorted(models)?.into_iter().filter(|path| path.is_dir()) {
        let name = family.file_name().and_then(OsStr::to_str).unwrap_or_default();
        if name.starts_with('.') || PUZZLES.contains(&name) != of_puzzles {
            continue;
        }
        let first = all.len();
        for choices in sample(&family, of_puzzles, options.half)? {
            let mut races = choices.iter().map(|instance| bench.race(instance, seconds));
            all.extend(races.find_map(Result::transpose).transpose()?);
        }
        print_row(name, &all[first..]);
    }
    print_row("**All**", &all);
    let [confirmed, undecided] = bench.checks;
    println!(
        "\n{} confirmed {confirmed} of our solutions, and left {undecided} undecided.",
        bench.solvers[1].name
    );
    if bench.faults.is_empty() { Ok(()) } else { Err(bench.faults.join("\n").into()) }
}

/// For each solver: the instances that it settled, its seconds, and for one instance its objective.
fn print_row(name: &str, races: &[Vec<Answer>]) {
    let cell = |solver: usize| {
        let answers = || races.iter().map(|race| &race[solver]);
        let (settled, seconds) = (
            answers().filter(|it| it.is_settled).count(),
            answers().map(|it| it.seconds).sum::<f64>(),
        );
        let objective = races[0][solver].objective.filter(|_| races.len() == 1);
        format!(
            " {settled} in {seconds:.1} s{} |",
            objective.map_or(String::new(), |it| format!(" ({it})"))
        )
    };
    println!(
        "| {name} | {} |{}",
        races.len(),
        String::from_iter((0..races.first().map_or(0, Vec::len)).map(cell))
    );
}

fn sorted(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> = fs::read_dir(folder)?
        .map(|entry| entry.map(|it| it.path()))
        .collect::<std::io::Result<_>>()?;
    paths.sort();
    Ok(paths)
}

fn files_under(folder: &Path, extension: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for path in sorted(folder)? {
        if path.is_dir() {
            files.extend(files_under(&path, extension)?);
        } else if path.extension() == Some(extension.as_ref()) {
            files.push(path.display().to_string());
        }
    }
    Ok(files)
}

/// Puzzles are evenly spaced by name. Of another family it is the smallest for tuning, and otherwise
/// the one a quarter of the way up by size. Not every model takes every data file, so that comes
/// with the next few, to fall back on.
fn sample(family: &Path, of_puzzles: bool, half: Half) -> Result<Vec<Vec<Instance>>> {
    let (models, data) = (files_under(family, "mzn")?, files_under(family, "dzn")?);
    let with_data = |model: &String| match data.is_empty() {
        true => vec![vec![model.clone()]],
        false => data.iter().map(|data| vec![model.clone(), data.clone()]).collect(),
    };
    let mut all = Vec::from_iter(models.iter().flat_map(with_data));
    let (len, wanted) = (all.len(), all.len().min(if of_puzzles { SAMPLE } else { 1 }));
    if !of_puzzles {
        all.sort_by_cached_key(|files| {
            fs::metadata(&files[files.len() - 1]).map_or(0, |it| it.len())
        });
    }
    let tuning = if of_puzzles { 3 } else { 0 };
    let quarters = match half {
        Half::Tuning => vec![tuning],
        Half::HeldOut => vec![1],
        Half::Both => vec![tuning, 1],
    };
    let places = quarters
        .into_iter()
        .flat_map(|quarter| (0..wanted).map(move |at| (4 * at + quarter) * len / (4 * wanted)));
    Ok(places
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .map(|at| {
            all[at..]
                .iter()
                .take(if of_puzzles { 1 } else { models.len().min(3) })
                .cloned()
                .collect()
        })
        .collect())
}

impl Bench {
    fn new(options: &Options) -> Result<Self> {
        let folder = TempDir::new()?;
        let installed =
            options.ours(&format!("minizinc install --dir {}", folder.path().display())).run("")?;
        let command = [&*options.program, "minizinc", "solve"].map(String::from).into();
        let mut solvers =
            vec![Solver { id: installed.output.trim().into(), name: "pencilmark".into(), command }];
        for path in &options.minizinc_peer {
            let configuration: Value = serde_json::from_slice(&fs::read(path)?)?;
            let text = |key: &str| {
                configuration[key]
                    .as_str()
                    .ok_or_else(|| format!("{} has no `{key}`", path.display()))
            };
            let executable = path.with_file_name(text("executable")?).display().to_string();
            solvers.push(Solver {
                id: path.display().to_string(),
                name: text("name")?.into(),
                command: vec![executable],
            });
        }
        (solvers.len() > 1).then_some(()).ok_or("--minizinc-peer is needed")?;
        Ok(Self { solvers, folder, checks: [0; 2], faults: Vec::new() })
    }

    fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    fn minizinc(&self, solver: &Solver, flags: &[&str], instance: &Instance) -> Result<Run> {
        let words =
            ["minizinc", "--solver", &solver.id, "--output-mode", "dzn", "--output-objective"];
        let words =
            words.iter().chain(flags).map(|word| word.to_string()).chain(instance.iter().cloned());
        Program::of_words(words).within(MINIZINC_SECONDS).run("")
    }

    /// `None` if it has floats, or does not flatten for every solver.
    fn race(&mut self, instance: &Instance, seconds: f64) -> Result<Option<Vec<Answer>>> {
        let files = Vec::from_iter(
            (0..self.solvers.len())
                .map(|at| ["fzn", "ozn"].map(|end| self.file(&format!("{at}.{end}")))),
        );
        for (solver, [flat, output]) in self.solvers.iter().zip(&files) {
            let flattened =
                self.minizinc(solver, &["-c", "--fzn", flat, "--ozn", output], instance)?;
            if flattened.exit_code != Some(0)
                || fs::read_to_string(flat)?.contains("\nconstraint float_")
            {
                eprintln!("left out, for {}: {}", solver.name, instance.join(" "));
                return Ok(None);
            }
        }
        let answers =
            self.solvers.iter().zip(&files).map(|(solver, files)| solver.answer(files, seconds));
        let answers: Vec<Answer> = answers.collect::<Result<_>>()?;
        if let Some(fault) = self.fault(instance, &answers)? {
            self.faults.push(format!("{}: {fault}", instance.join(" ")));
        }
        Ok(Some(answers))
    }

    fn fault(&mut self, instance: &Instance, answers: &[Answer]) -> Result<Option<String>> {
        let (ours, verdict) = (&answers[0], |it: &Answer| (it.solution.is_some(), it.objective));
        for (peer, theirs) in self.solvers.iter().zip(answers).skip(1) {
            let is_refuted = |it: &Answer| it.is_settled && it.solution.is_none();
            if ours.is_settled && theirs.is_settled && verdict(ours) != verdict(theirs)
                || is_refuted(ours) && theirs.solution.is_some()
            {
                return Ok(Some(format!(
                    "{} has {:?}, and we have {:?}",
                    peer.name,
                    verdict(theirs),
                    verdict(ours)
                )));
            }
        }
        let Some(solution) = &ours.solution else { return Ok(None) };
        // As data it would change a model that reads its variables' bounds.
        let equations = solution.split_inclusive(';').filter(|it| it.ends_with(';'));
        let file = self.file("solution.mzn");
        fs::write(&file, String::from_iter(equations.flat_map(|it| ["constraint ", it])))?;
        let fixed = [&instance[..], &[file]].concat();
        let printed = self.minizinc(&self.solvers[1], &["-t", "10000"], &fixed)?.output;
        let is_confirmed = printed.contains(NEXT) && last_solution(&printed).1 == ours.objective;
        self.checks[usize::from(!is_confirmed)] += 1;
        let is_wrong =
            printed.contains("UNSATISFIABLE") || !is_confirmed && printed.contains("==========");
        (!is_confirmed).then(|| eprintln!("not confirmed: {}", instance.join(" ")));
        Ok(is_wrong.then(|| format!("our solution fails its check: {printed}")))
    }
}

impl Solver {
    fn answer(&self, [flat, output]: &[String; 2], seconds: f64) -> Result<Answer> {
        let flags = ["-f".into(), "-t".into(), format!("{:.0}", 1e3 * seconds), flat.clone()];
        let run = Program::of_words(self.command.iter().cloned().chain(flags))
            .within(seconds + 2.0)
            .run("");
        // One that is killed by a signal has settled nothing.
        let run = run.unwrap_or(Run {
            cpu: seconds,
            wall: seconds,
            exit_code: None,
            output: String::new(),
        });
        if run.exit_code != Some(0) {
            eprintln!("{} failed, or ran over its time", self.name);
        }
        let is_satisfied =
            run.output.contains(NEXT) && fs::read_to_string(flat)?.trim_end().ends_with("satisfy;");
        let is_finished = is_satisfied
            || run.output.contains("==========")
            || run.output.contains("UNSATISFIABLE");
        let is_settled = is_finished && run.cpu < seconds;
        let as_data = Program::of_words(
            ["sh", "-c", &format!("minizinc --ozn-file {output} < {{}}")].map(String::from),
        );
        let (solution, objective) = if run.output.contains(NEXT) {
            last_solution(&as_data.run(&run.output)?.output)
        } else {
            (None, None)
        };
        Ok(Answer {
            seconds: if is_settled { run.cpu } else { seconds },
            is_settled,
            solution,
            objective,
        })
    }
}

fn last_solution(printed: &str) -> (Option<String>, Option<i64>) {
    let Some(block) = printed.rsplit(NEXT).nth(1) else { return (None, None) };
    let objective =
        |line: &str| line.strip_prefix("_objective = ")?.trim_end_matches(';').parse().ok();
    let data = block.lines().filter(|line| objective(line).is_none()).flat_map(|line| [line, "\n"]);
    (Some(data.collect()), block.lines().find_map(objective))
}
