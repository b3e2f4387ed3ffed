//! The commands of the setter's tools.

use std::num::NonZeroUsize;

use clap::{Args, Subcommand, value_parser};
use pencilmark::catalog::Topic;
use pencilmark::setting::Design;
use pencilmark::{Batch, Ending};

use crate::options::{Budget, Source, one_of};
use crate::{Result, console, examples, watch};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the values that each cell takes in some solution
    #[command(after_help = examples::CANDIDATES)]
    Candidates(Candidates),
    /// Say whether each puzzle is unique, and if it has no solution, which clues clash
    #[command(after_help = examples::CHECK)]
    Check(Check),
    /// Offer clues that leave each puzzle fewer solutions
    #[command(after_help = examples::SUGGEST)]
    Suggest(Suggest),
    /// Drop clues from each unique puzzle until none can go
    #[command(after_help = examples::MINIMIZE)]
    Minimize(Minimize),
    /// Make new puzzles with one solution each
    #[command(after_help = examples::GENERATE)]
    Generate(Generate),
}

impl Command {
    pub fn run(&self) -> Result<Ending> {
        match self {
            Self::Candidates(it) if it.watch => watch::run(&it.options.source),
            Self::Check(it) if it.watch => watch::run(&it.options.source),
            Self::Candidates(it) => it.options.batch()?.candidates(it.counts),
            Self::Check(it) => it.options.batch()?.quiet(it.quiet).check(it.redundant),
            Self::Suggest(it) => {
                let kinds = Vec::from_iter(it.kinds.iter().map(String::as_str));
                it.options.batch()?.suggest(&kinds, it.number.get())
            }
            Self::Minimize(Minimize { symmetry, difficulty, options, quiet }) => {
                let batch = options.batch()?.quiet(*quiet);
                match difficulty {
                    Some(difficulty) => batch.minimize_within(symmetry, difficulty),
                    None => batch.minimize(symmetry),
                }
            }
            Self::Generate(it) => it.run(),
        }
    }
}

#[derive(Args)]
struct Options {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    budget: Budget,
    /// text, line or json
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Topic::OutputFormats), default_value = "text", help_heading = "Output")]
    format: String,
    /// Report time and counters for each puzzle, on standard error or in the JSON
    #[arg(long, help_heading = "Output")]
    stats: bool,
}

impl Options {
    fn batch(&self) -> Result<Batch<'static>> {
        let solver = console::with_progress(self.budget.solver()?, Some("puzzles"));
        Ok(console::batch(self.source.input()?, &solver).format(&self.format).stats(self.stats))
    }
}

#[derive(Args)]
pub struct Candidates {
    /// Count the solutions of each value up to CAP, and mark those that make the puzzle unique
    #[arg(long, value_name = "CAP", value_parser = value_parser!(u64).range(2..))]
    counts: Option<u64>,
    /// Answer again each time that a FILE is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct Check {
    /// List each clue whose removal alone leaves the solutions unchanged
    #[arg(long)]
    redundant: bool,
    /// Answer again each time that a FILE is saved
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    options: Options,
    /// Print no boards or solutions
    #[arg(long, help_heading = "Output")]
    quiet: bool,
}

#[derive(Args)]
pub struct Suggest {
    /// `given`, or rules from `list variants` or the puzzle's own; by default, givens and those in use
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    kinds: Vec<String>,
    /// How many clues of each kind to offer
    #[arg(short = 'n', long, value_name = "N", default_value = "3")]
    number: NonZeroUsize,
    #[command(flatten)]
    options: Options,
}

#[derive(Args)]
pub struct Minimize {
    /// Drop clues only together with their images; see `list symmetries`
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Symmetries), default_value = "none")]
    symmetry: String,
    /// Keep a clue if without it the puzzle is harder than a word such as `hard`, a rating, or a
    /// technique from `list techniques`
    #[arg(long, value_name = "LEVEL", value_parser = difficulty)]
    difficulty: Option<String>,
    #[command(flatten)]
    options: Options,
    /// Print no trace
    #[arg(long, help_heading = "Output")]
    quiet: bool,
}

#[derive(Args)]
#[command(mut_arg("files", |arg| arg.help("A puzzle whose clues are kept; with none, --model is used")))]
pub struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    number: u64,
    /// Place the givens symmetrically; see `list symmetries`
    #[arg(long, value_name = "NAME", value_parser = one_of(Topic::Symmetries), default_value = "none")]
    symmetry: String,
    /// Accept only puzzles with at most N givens
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// Accept only puzzles that are easy, medium, hard, fiendish or diabolical; that are rated N-M;
    /// or whose hardest step is a technique from `list techniques`
    #[arg(long, value_name = "LEVEL", value_parser = difficulty)]
    difficulty: Option<String>,
    /// Give up after N attempts at one puzzle
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    attempts: u64,
    /// Tile the grid with killer cages, in place of givens
    #[arg(long)]
    killer: bool,
    /// With --killer, the most cells in a cage
    #[arg(long, value_name = "N", default_value_t = 5, requires = "killer")]
    cage_size: usize,
    /// Draw irregular regions, in place of the boxes
    #[arg(long)]
    jigsaw: bool,
    /// Empty N cells of a random Latin square (QWH), which need not be unique
    #[arg(long, value_name = "N")]
    holes: Option<usize>,
    /// With --holes, spread them evenly over rows and columns
    #[arg(long, requires = "holes")]
    balanced: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    budget: Budget,
    /// text, line or json
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Topic::OutputFormats), default_value = "text", help_heading = "Output")]
    format: String,
}

impl Generate {
    fn run(&self) -> Result<Ending> {
        let mut design = Design::new().symmetry(&self.symmetry)?.attempts(self.attempts);
        design = self.clues.into_iter().fold(design, Design::clues);
        design = self.difficulty.as_deref().into_iter().try_fold(design, Design::difficulty)?;
        design =
            self.holes.into_iter().fold(design, |design, holes| design.holes(holes, self.balanced));
        design = if self.killer { design.cages(self.cage_size) } else { design };
        design = if self.jigsaw { design.jigsaw() } else { design };

        let self_evident = (self.number > 1 && self.clues.is_none()).then_some("attempts");
        let solver = console::with_progress(self.budget.solver()?, self_evident);
        console::batch(self.source.files()?, &solver)
            .format(&self.format)
            .generate(&design, self.number)
    }
}

fn difficulty(level: &str) -> Result<String> {
    Design::new().difficulty(level).map(|_| level.to_owned())
}
