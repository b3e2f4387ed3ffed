//! The `generate` command.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;

use clap::{Args, value_parser};

use crate::cli::input::Input;
use crate::cli::models::{Models, Prepared, with_settings};
use crate::cli::opened::Opened;
use crate::cli::options::{Budget, Source};
use crate::cli::output::remark;
use crate::cli::progress::Progress;
use crate::cli::{Exit, interrupt, output};
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::explain::Difficulty;
use crate::formats::Shape;
use crate::language::Model;
use crate::named::Named;
use crate::network::Network;
use crate::render::Style;
use crate::tasks::setting::{Design, Draft, Ending, Generator, Symmetry, check_whole};

#[derive(Args)]
#[command(mut_arg("files", |arg| arg.help("A puzzle whose clues are kept; with none, --model is used")))]
pub(in crate::cli) struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    number: u64,
    /// Place the givens symmetrically; see `list symmetries`
    #[arg(long, value_name = "NAME", value_parser = Symmetry::named, default_value = "none")]
    symmetry: Symmetry,
    /// Accept only puzzles with at most N givens
    #[arg(long, value_name = "N")]
    clues: Option<usize>,
    /// Accept only puzzles that are easy, medium, hard, fiendish or diabolical; that are rated N-M;
    /// or whose hardest step is a technique from `list techniques`
    #[arg(long, value_name = "LEVEL", value_parser = Difficulty::parse)]
    difficulty: Option<Difficulty>,
    /// Give up after N attempts at one puzzle
    #[arg(long, value_name = "N", default_value_t = Design::USUAL_ATTEMPTS)]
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
    #[arg(long, value_name = "FORMAT", value_parser = Style::named, default_value = "text", help_heading = "Output")]
    format: Style,
}

/// What the puzzles are made from.
struct Base {
    prepared: Arc<Prepared>,
    /// If the puzzles are written as bare grids: the givens that all of them have.
    grid: Option<Vec<(Var, i64)>>,
}

impl Generate {
    pub(super) fn run(&self) -> Result<Exit> {
        let mut settings = self.budget.settings();
        settings.stop.cancel = Some(interrupt::watch()?);
        let stop = settings.stop.clone();
        let base = self.base(&Models::new(&self.source, settings, self.format)?)?;
        if base.grid.is_none() && self.format == Style::Line {
            return Err(Error::input("these puzzles are model files, which are no lines"));
        } else if base.grid.is_none() {
            check_whole(&base.prepared.strategy.compiled.network)?;
        }
        let _until_printed = interrupt::delay();

        let is_seen = self.number > 1 && self.clues.is_none() && io::stdout().is_terminal();
        let progress = (!is_seen).then(|| Progress::new("attempts"));
        let generator = Generator {
            // Each puzzle that is made has a timeout of its own.
            strategy: &base.prepared.strategy.with_stop(stop),
            design: &self.design(),
            progress: &|attempts| progress.iter().for_each(|bar| bar.show(attempts, None)),
        };
        let mut made = 0;
        let mut written = Ok(ControlFlow::Continue(()));
        let ending = generator.run(self.number, |drafts| {
            let mut out = Vec::new();
            for draft in &drafts {
                made += 1;
                self.write(&mut out, made, draft, &base);
            }
            written = output::print(&out);
            written.clone().unwrap_or(ControlFlow::Break(()))
        })?;
        drop(progress);
        if written?.is_break() {
            return Ok(Exit::Done);
        }
        Ok(self.conclude(ending, made))
    }

    fn design(&self) -> Design {
        let design = Design {
            symmetry: self.symmetry,
            most_givens: self.clues,
            difficulty: self.difficulty.clone(),
            attempts: self.attempts,
            largest_cage: self.killer.then_some(self.cage_size),
            is_jigsaw: self.jigsaw,
            holes: None,
        };
        self.holes.into_iter().fold(design, |design, holes| design.holes(holes, self.balanced))
    }

    fn base(&self, models: &Models) -> Result<Base> {
        let (source, only_adds_givens) = (models.source, !self.killer && !self.jigsaw);
        if source.files.is_empty() {
            if source.from.is_some() || source.range.is_some() || source.skip_unknown {
                return Err(Error::input("--from, --range and --skip-unknown are about a FILE"));
            }
            let load = |model: &Model| model.load_within(&models.settings.stop);
            let latin_square = || load(&with_settings(Model::named("qwh")?, source));
            let network = match (&source.model, self.holes) {
                (None, Some(_)) => latin_square()?,
                // A jigsaw also suits the sizes that have no boxes.
                (None, None) if self.jigsaw => load(&models.mould).or_else(|_| latin_square())?,
                _ => load(&models.mould)?,
            };
            let grid = (only_adds_givens && is_bare_grid(&network)).then(Vec::new);
            let has_numbers = self.holes.is_some() && source.digits.is_none();
            return Ok(Base {
                prepared: models.prepare(network, Shape { has_numbers, ..Shape::default() })?,
                grid,
            });
        }
        let mut input = Input::new(source, models.notation.clone());
        let (Some(work), None) = (input.next(1), input.next(1)) else {
            input.check_range()?;
            return Err(Error::input("`generate` builds on one puzzle; choose it with --range"));
        };
        let Opened { prepared, batch, model, .. } = models.open_aloud(&work.name, work.puzzles);
        let prepared = prepared?;
        let Some(batch) = batch else {
            let refusal =
                Error::input("`generate` adds to a graph only after `convert --to puzzle`");
            return model.map(|_| Base { prepared, grid: None }).ok_or(refusal);
        };
        if !only_adds_givens {
            return Err(Error::input(
                "cages and regions are added to a model file, not to a bare grid",
            ));
        }
        let (mut network, puzzle) =
            (Network::clone(&prepared.strategy.compiled.network), prepared.puzzles(Some(&batch)));
        let coded = network.variables().iter().zip(puzzle.codes(0)).filter(|cell| *cell.1 != 0);
        let givens: Vec<_> = coded.map(|(&var, &code)| (var, puzzle.value(code))).collect();
        givens.iter().try_for_each(|&(var, value)| network.fix(var, value))?;
        Ok(Base { prepared: models.prepare(network, batch.shape)?, grid: Some(givens) })
    }

    fn write(&self, out: &mut Vec<u8>, index: u64, draft: &Draft, base: &Base) {
        if self.format == Style::Text && index > 1 {
            out.extend_from_slice(if base.grid.is_some() { b"\n" } else { b"---\n" });
        }
        let grid = base.grid.as_ref().map(|kept| [kept, draft.givens()].concat());
        base.prepared.printer.drafted(out, index, draft, grid.as_deref());
        if !draft.is_finished {
            remark(format_args!(
                "warning: puzzle {index} was stopped; it is unique, but may not be minimal"
            ));
        }
    }

    fn conclude(&self, ending: Ending, made: u64) -> Exit {
        if self.holes.is_some() {
            remark(format_args!(
                "note: a square with holes has a solution, but it need not be unique; read it with --model qwh"
            ));
        }
        let so_far = format!("with {made} of {} puzzles printed", self.number);
        match ending {
            Ending::Done => Exit::Done,
            Ending::Stopped => {
                remark(format_args!("warning: stopped {so_far}"));
                Exit::TimedOut
            }
            Ending::OutOfAttempts => {
                let cap = self.attempts;
                remark(format_args!(
                    "warning: gave up {so_far}: the cap of {cap} attempts was reached"
                ));
                Exit::NotSolved
            }
        }
    }
}

/// Whether its puzzles can be read back as grids, under `--model`.
fn is_bare_grid(network: &Network) -> bool {
    network.grid().is_some_and(|grid| {
        let cells = grid.vars().count();
        cells == network.variables().len()
            && (grid.height, cells) == (grid.width, grid.cells.len())
            && matches!(grid.bounds(), (0 | 1, _))
    })
}
