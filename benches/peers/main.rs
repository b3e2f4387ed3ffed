//! Times the program beside its peers on public puzzle sets, so that luck cancels.
//!
//! Every puzzle is given as several random isomorphs, the same to both sides, and times are added
//! up. `docs/benchmarks.md` has the method, and what is expected of each peer.

mod classic;
mod grid;
mod large;
mod minizinc;
mod program;
mod variants;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use program::Program;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(name = "cargo bench --bench peers --")]
struct Options {
    /// The tables to make [default: each one whose peer is given]
    tables: Vec<Table>,
    /// The folder of the public sets
    #[arg(long, default_value = "../shared/data")]
    data: PathBuf,
    /// Which puzzles of each set to use
    #[arg(long, default_value = "held-out")]
    half: Half,
    /// Isomorphs of each hard grid, seeds for each variant, and runs of each batch
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
    repeats: u64,
    /// Chooses the isomorphs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A solver of classic Sudoku, with {} for a file of them; may be repeated
    #[arg(long, value_name = "COMMAND")]
    classic: Vec<Program>,
    /// A SAT solver, with {} for a DIMACS file
    #[arg(long, value_name = "COMMAND")]
    sat: Option<Program>,
    /// A solver of variants, which answers each line of ISS text with a count and its seconds
    #[arg(long, value_name = "COMMAND")]
    variants: Option<Program>,
    /// A checkout of the MiniZinc benchmarks
    #[arg(long, value_name = "DIR")]
    minizinc_models: Option<PathBuf>,
    /// The configuration of a MiniZinc solver; may be repeated, and the first checks our solutions
    #[arg(long, value_name = "FILE.msc")]
    minizinc_peer: Vec<PathBuf>,
    /// Another build to time, in place of this one
    #[arg(long, value_name = "FILE", default_value = env!("CARGO_BIN_EXE_pencilmark"))]
    program: String,
    /// Cargo passes it.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    Classic,
    Sudoku25,
    Qwh,
    Threads,
    LargeGrids,
    QuickVariants,
    HardVariants,
    MinizincPuzzles,
    MinizincOthers,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Half {
    /// The first, third and so on. Tune on these.
    Tuning,
    /// The others. Publish these.
    HeldOut,
    Both,
}

impl Options {
    fn half_of<T>(&self, set: impl IntoIterator<Item = T>) -> Vec<T> {
        let (skipped, step) = match self.half {
            Half::Tuning => (0, 2),
            Half::HeldOut => (1, 2),
            Half::Both => (0, 1),
        };
        set.into_iter().skip(skipped).step_by(step).collect()
    }

    fn ours(&self, arguments: &str) -> Program {
        Program::new(&self.program, arguments)
    }

    fn read(&self, file: &str) -> Result<String> {
        let path = self.data.join(file);
        Ok(std::fs::read_to_string(&path)
            .map_err(|error| format!("{}: {error}", path.display()))?)
    }

    fn has_peer_for(&self, table: Table) -> bool {
        match table {
            Table::Classic => !self.classic.is_empty(),
            Table::QuickVariants | Table::HardVariants => self.variants.is_some(),
            Table::MinizincPuzzles | Table::MinizincOthers => !self.minizinc_peer.is_empty(),
            _ => self.sat.is_some(),
        }
    }
}

fn main() -> Result {
    let options = Options::parse();
    let mut tables = options.tables.clone();
    if tables.is_empty() {
        tables.extend(Table::value_variants().iter().filter(|&&table| options.has_peer_for(table)));
    }
    if tables.is_empty() {
        println!("skipped: no peer was given; see --help");
    }
    tables.into_iter().try_for_each(|table| match table {
        Table::Classic => classic::table(&options),
        Table::Sudoku25 => large::sudoku(&options),
        Table::Qwh => large::qwh(&options),
        Table::Threads => large::threads(&options),
        Table::LargeGrids => large::settled(&options),
        Table::QuickVariants => variants::table(&options, false),
        Table::HardVariants => variants::table(&options, true),
        Table::MinizincPuzzles => minizinc::table(&options, true),
        Table::MinizincOthers => minizinc::table(&options, false),
    })
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
