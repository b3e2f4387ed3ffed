//! The solver that MiniZinc runs, and its registration.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use clap::{Args, Subcommand};
use pencilmark::{Ending, Input, MiniZincFlags, Solver};
use serde_json::json;

use crate::{Result, console, failure, interrupt};

macro_rules! library {
    ($($name:literal)*) => {
        &[$((concat!($name, ".mzn"), include_str!(concat!("../../../minizinc/", $name, ".mzn"))),)*]
    };
}

/// Each file's name and its text.
const LIBRARY: &[(&str, &str)] = library! {
    "fzn_all_different_int" "fzn_among" "fzn_circuit" "fzn_connected" "fzn_count_eq"
    "fzn_cumulative" "fzn_disjunctive" "fzn_disjunctive_strict" "fzn_global_cardinality"
    "fzn_global_cardinality_low_up" "fzn_inverse" "fzn_lex_less_bool" "fzn_lex_less_int"
    "fzn_lex_lesseq_bool" "fzn_lex_lesseq_int" "fzn_nvalue" "fzn_reachable_enum"
    "fzn_reachable_int" "fzn_regular" "fzn_regular_set" "fzn_subcircuit" "fzn_table_bool"
    "fzn_table_int" "fzn_tree_enum" "fzn_tree_int" "pencilmark_lex" "redefinitions"
    "redefinitions-2.0"
};

#[derive(Subcommand)]
pub enum Command {
    /// Register the solver, so that `minizinc --solver pencilmark` runs it
    Install {
        /// Write it to this folder instead, to be named in MZN_SOLVER_PATH
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
    },
    /// Solve FlatZinc, with the flags and the output of a MiniZinc solver
    Solve(Solve),
}

#[derive(Args)]
#[command(args_override_self = true)]
pub struct Solve {
    /// A FlatZinc file, or `-` for standard input
    file: PathBuf,
    /// Print every solution, or under an objective every improvement
    #[arg(short)]
    all: bool,
    /// Stop at N solutions, unless there is an objective; 0 is all
    #[arg(short, value_name = "N")]
    number: Option<u64>,
    /// Under an objective, print every improvement
    #[arg(short)]
    intermediate: bool,
    /// Search freely, with the annotations only as advice
    #[arg(short)]
    free: bool,
    /// Threads to use; 0 is every core
    #[arg(short = 'p', value_name = "N", default_value_t = 1)]
    threads: usize,
    /// Varies the searches that use chance
    #[arg(short = 'r', value_name = "SEED", default_value_t = 0, allow_negative_numbers = true)]
    seed: i128,
    /// Print statistics
    #[arg(short)]
    statistics: bool,
    /// Give up after this long; 0 is never
    #[arg(short, value_name = "MILLISECONDS", default_value_t = 0)]
    time: u64,
}

impl Command {
    pub fn run(&self) -> Result<Ending> {
        match self {
            Self::Install { dir } => install(dir.as_deref()),
            Self::Solve(solve) => solve.run(),
        }
    }
}

impl Solve {
    /// MiniZinc takes any exit code but 0 for a failure, and reads the rest from the status line.
    fn run(&self) -> Result<Ending> {
        let limit = match self.number {
            Some(0) => u64::MAX,
            Some(number) => number,
            None if self.all => u64::MAX,
            None => 1,
        };
        let solver = Solver::default().limit(limit).seed(self.seed as u64).threads(self.threads)?;
        let timeout = NonZeroU64::new(self.time).map(|it| Duration::from_millis(it.get()));
        let solver = timeout
            .into_iter()
            .fold(solver, Solver::timeout)
            .cancel_on(&interrupt::watch_for_driver()?);
        let shows_improvements =
            self.all || self.intermediate || self.number.is_some_and(|it| it != 1);
        let batch = console::batch(Input::new().argument(&self.file).format("flatzinc")?, &solver);
        batch
            .stats(self.statistics)
            .minizinc(MiniZincFlags { is_free: self.free, shows_improvements })?;
        Ok(Ending::Done)
    }
}

fn install(dir: Option<&Path>) -> Result<Ending> {
    let dir = dir.map_or_else(users_solvers, |dir| Ok(dir.to_owned()))?;
    let file = write_solver(&dir)
        .map_err(|error| failure(format!("cannot install in {}: {error}", dir.display())))?;
    console::print(format!("{}\n", file.display()).as_bytes())
}

/// Where MiniZinc looks for those of the user.
fn users_solvers() -> Result<PathBuf> {
    let home = match cfg!(windows) {
        true => env::var_os("APPDATA").map(|data| Path::new(&data).join("MiniZinc")),
        false => env::home_dir().map(|home| home.join(".minizinc")),
    };
    Ok(home
        .ok_or_else(|| failure("there is no home folder to install in; give --dir"))?
        .join("solvers"))
}

/// Returns the path of the configuration.
fn write_solver(dir: &Path) -> io::Result<PathBuf> {
    // A folder for each release, so that no file of another is left in it.
    let library = format!("pencilmark-{}", env!("CARGO_PKG_VERSION"));
    fs::create_dir_all(dir.join(&library))?;
    LIBRARY.iter().try_for_each(|(name, text)| fs::write(dir.join(&library).join(name), text))?;
    let configuration = json!({
        "id": "org.pencilmark.pencilmark",
        "name": "pencilmark",
        "description": env!("CARGO_PKG_DESCRIPTION"),
        "version": env!("CARGO_PKG_VERSION"),
        "executable": [serde_json::to_value(env::current_exe()?)?, "minizinc", "solve"],
        "mznlib": library,
        "tags": ["cp", "lcg", "int"],
        "stdFlags": ["-a", "-f", "-i", "-n", "-p", "-r", "-s", "-t"],
    });
    let file = dir.join("pencilmark.msc");
    fs::write(&file, format!("{configuration:#}\n")).map(|()| file)
}
