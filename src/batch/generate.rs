//! Makes new puzzles from a model, or from the one puzzle of the input.

use super::Batch;
use super::ending::Ending;
use super::output::Text;
use super::run::Run;
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::puzzle::{Kind, Puzzle};
use crate::render::{Drafted, Extras, Printer, Style};
use crate::tasks::setting::{Design, Generated, check_whole};

/// # Generating
impl Batch<'_> {
    /// So many different puzzles that keep the clues of the one in the input. With no source in the
    /// input, they are made from its [model](crate::Input::model).
    pub fn generate(self, design: &Design, count: u64) -> Result<Ending> {
        let is_from_model = self.input.names().is_empty();
        if is_from_model && self.input.has_options_for_sources() {
            return Err(Error::usage("--from, --range and --skip-unknown are about a FILE"));
        }
        let run = self.taking(&["format"])?.start()?;
        let puzzle = match is_from_model {
            true => design.blank(&run.loader.template, &run.solver.settings.stop)?,
            false => run.given_puzzle(design)?,
        };
        let (is_grid, style) = (matches!(puzzle.base.kind, Kind::Grid(..)), run.printing.style);
        if !is_grid && style == Style::Line {
            return Err(Error::usage("these puzzles are model files, which are no lines"));
        } else if !is_grid {
            check_whole(&puzzle.base.network)?;
        }

        let (solver, kept) = (run.solver.on(&puzzle), puzzle.given_values());
        let printer =
            Printer::new(&puzzle.base, &solver.strategy()?.compiled, style, run.printing.terminal);
        let mut made = 0;
        let outcome = solver.generate_each(design, count, |drafts| {
            let mut text = Text::default();
            for draft in &drafts {
                made += 1;
                text.answers.extend((style == Style::Text && is_grid && made > 1).then_some(b'\n'));
                let grid: Option<Vec<(Var, i64)>> =
                    is_grid.then(|| [&kept, draft.givens()].concat());
                let drafted = Drafted { draft, grid: grid.as_deref(), follows_another: made > 1 };
                printer.answer(&mut text.answers, made, &drafted, &Extras::default());
                if !draft.is_finished {
                    text.warn(format_args!(
                        "puzzle {made} was stopped; it is unique, but may not be minimal"
                    ));
                }
            }
            run.output.write_now(&mut text)
        })?;

        let (mut text, so_far) =
            (Text::default(), format!("with {made} of {count} puzzles printed"));
        if design.holes.is_some() {
            text.remark("note: a square with holes has a solution, but it need not be unique; read it with --model qwh");
        }
        let ending = match outcome {
            Generated::Done => Ending::Done,
            Generated::Stopped => {
                text.warn(format_args!("stopped {so_far}"));
                Ending::TimedOut
            }
            Generated::OutOfAttempts => {
                let cap = design.attempts;
                text.warn(format_args!("gave up {so_far}: the cap of {cap} attempts was reached"));
                Ending::NotSolved
            }
        };
        let _ = run.output.write_now(&mut text);
        run.conclude(ending)
    }
}

impl Run<'_> {
    fn given_puzzle(&self, design: &Design) -> Result<Puzzle> {
        let piece = self.read(|stream| stream.only("the start of `generate`"))?;
        let puzzle = self.open_aloud(piece)?.puzzle;
        match puzzle.base.kind {
            Kind::Graph(..) => Err(Error::unsuitable(
                "`generate` adds to a graph only after `convert --to puzzle`",
            )),
            Kind::Grid(..) if !design.only_adds_givens() => Err(Error::unsuitable(
                "cages and regions are added to a model file, not to a bare grid",
            )),
            _ => Ok(puzzle),
        }
    }
}
