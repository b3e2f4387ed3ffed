//! Writes the puzzles of the input in another form.

use std::io::{BufWriter, Write};

use super::Batch;
use super::ending::Ending;
use super::output::Text;
use super::run::Run;
use crate::error::{Error, Result};
use crate::named::Named;
use crate::puzzle::{Content, Piece};
use crate::render::{Form, View};
use crate::tasks::Solver;

const GRIDS_AT_ONCE: usize = 4096;
/// A hundred pages.
const MAX_PICTURES: usize = 600;

/// # Converting
impl Batch<'_> {
    /// Every grid as a `line` or as a `grid` of rows, every puzzle as a link to `sudokupad`,
    /// `fpuzzles` or `puzzlink` or in one sheet of `svg` or `png`, or the one puzzle as a model file
    /// (`puzzle`), as `iss`, as `pzprv3`, as `cnf` or as `dot`.
    pub fn convert(self, form: &str) -> Result<Ending> {
        let (form, run) = (Form::named(form)?, self.taking(&[])?.start()?);
        match form {
            Form::Line | Form::Grid => run.write_grids(form == Form::Line),
            Form::Svg | Form::Png => run.draw(form, View::Puzzle),
            Form::Sudokupad | Form::Fpuzzles | Form::Puzzlink => run.write_links(form),
            Form::Iss => {
                let solver = run.open_aloud(run.read(|stream| stream.only("an ISS text"))?)?;
                let _ = run.output.write_now(&mut exported(&solver, form)?);
                run.conclude(Ending::Done)
            }
            Form::Puzzle | Form::Pzprv3 | Form::Cnf | Form::Dot => {
                let piece = run.read(|stream| stream.only(&format!("a {} file", form.name())))?;
                let puzzle = run.open_aloud(piece)?.puzzle;
                run.output.stream(|out| {
                    let mut out = BufWriter::new(out);
                    Ok(puzzle.write(form, &mut out)?.and_then(|()| out.flush()))
                })?;
                run.conclude(Ending::Done)
            }
        }
    }

    /// Every puzzle in one SVG sheet, in a view that [`Solver::svg`] takes. Nothing is written
    /// unless all can be drawn.
    pub fn draw(self, view: &str) -> Result<Ending> {
        self.taking(&[])?.start()?.draw(Form::Svg, View::named(view)?)
    }

    /// The same sheet as a PNG file, which is refused on a [terminal](Self::terminal).
    pub fn draw_png(self, view: &str) -> Result<Ending> {
        self.taking(&[])?.start()?.draw(Form::Png, View::named(view)?)
    }

    /// The one puzzle as a pzprv3 file, with a solution filled in.
    pub fn convert_solved(self) -> Result<Ending> {
        let run = self.taking(&[])?.start()?;
        let solver = run.open_aloud(run.read(|stream| stream.only("a pzprv3 file"))?)?;
        let warn = &mut || {
            run.output.remark_now("warning: the puzzle has several solutions, and one is written")
        };
        match run.found(solver.solved_sheet(warn), &solver, 1)? {
            Ok(file) => run.print(file.into_bytes(), Ending::Done),
            Err(ending) => run.conclude(ending),
        }
    }
}

impl Run<'_> {
    /// For a task that does not search, and so cannot tell whether the unread parts matter.
    pub(super) fn open_aloud(&self, piece: Piece) -> Result<Solver> {
        let mut text = Text::default();
        let (loaded, settings) = self.load(piece, &mut text);
        if let Some(loaded) = loaded.as_ref().ok().filter(|loaded| !loaded.base.unread.is_empty()) {
            text.warn(format_args!("{}: {}", loaded.name, loaded.base.unread));
        }
        let _ = self.output.write_now(&mut text);
        Ok(Solver { settings, ..self.solver.on(&loaded?.puzzle(0)) })
    }

    /// No model is loaded, so a grid of any size will do.
    fn write_grids(&self, is_one_line: bool) -> Result<Ending> {
        let writer = |shape| self.loader.template.writer(shape, is_one_line);
        let (mut ending, mut has_written) = (Ending::Done, false);
        let mut set_apart = |grids: &mut String| {
            grids.extend(
                (std::mem::replace(&mut has_written, true) && !is_one_line).then_some('\n'),
            );
        };
        while let Some(piece) = self.take(GRIDS_AT_ONCE) {
            let (mut grids, mut text) = (String::new(), Text::default());
            match piece.content {
                Ok(Content::Grids(batch)) => {
                    let writer = writer(batch.shape);
                    for codes in batch.codes.chunks(batch.cells()) {
                        set_apart(&mut grids);
                        writer.grid(codes, &mut grids);
                    }
                }
                Ok(Content::Variant(variant)) if variant.only_marks().is_some() => {
                    set_apart(&mut grids);
                    variant
                        .only_marks()
                        .inspect(|marks| writer(marks.shape).marks(marks, &mut grids));
                }
                other => {
                    text.complain(
                        &other.err().unwrap_or_else(|| Form::would_lose_rules(&piece.name)),
                    );
                    grids.extend((is_one_line && !piece.is_alone).then_some("error\n"));
                    ending = Ending::BadInput;
                }
            }
            let _ = self.output.write_now(&mut Text { answers: grids.into_bytes(), ..text });
        }
        self.conclude(ending)
    }

    fn write_links(&self, form: Form) -> Result<Ending> {
        let mut ending = Ending::Done;
        while let Some(piece) = self.take(1) {
            let (is_alone, mut text) = (piece.is_alone, Text::default());
            match self.open_aloud(piece).and_then(|solver| exported(&solver, form)) {
                Ok(link) => text = link,
                Err(_) if self.is_cancelled() => {}
                Err(error) => {
                    text.complain(&error);
                    text.answers.extend(if is_alone { "" } else { "error\n" }.bytes());
                    ending = Ending::BadInput;
                }
            }
            let _ = self.output.write_now(&mut text);
        }
        self.conclude(ending)
    }

    /// What a search was to find. Otherwise it says why not, and gives the ending for that.
    fn found<T>(
        &self,
        sought: Result<Option<T>>,
        solver: &Solver,
        index: u64,
    ) -> Result<Result<T, Ending>> {
        let (lack, ending) = match sought {
            Ok(Some(found)) => return Ok(Ok(found)),
            Ok(None) => ("has no solution", Ending::NotSolved),
            Err(error) if error.is_stop() => ("ran out of time", Ending::TimedOut),
            Err(error) => return Err(error),
        };
        self.output
            .remark_now(format_args!("error: {}: puzzle {index} {lack}", solver.puzzle.name));
        Ok(Err(ending))
    }

    fn draw(&self, form: Form, view: View) -> Result<Ending> {
        if form == Form::Png && self.printing.terminal.is_some() {
            return Err(Error::usage(
                "a PNG is not for a terminal; send it to a file with `> NAME.png`",
            ));
        }
        let pieces: Vec<_> = std::iter::from_fn(|| self.take(1)).take(MAX_PICTURES + 1).collect();
        if self.is_cancelled() {
            return Ok(Ending::Cancelled);
        } else if pieces.is_empty() {
            return self.conclude(Ending::Done).and(Err(Error::input("no puzzle found")));
        } else if pieces.len() > MAX_PICTURES {
            return Err(Error::limit(format!(
                "a sheet holds at most {MAX_PICTURES} puzzles; choose some with --range"
            )));
        }
        let (is_sheet, mut images) = (pieces.len() > 1, Vec::new());
        for piece in pieces {
            let (index, solver) = (piece.index, self.open_aloud(piece)?);
            let several =
                format!("warning: puzzle {index} has several solutions, and one is drawn");
            let warn = &mut || self.output.remark_now(&several);
            match self.found(solver.image(view, is_sheet.then_some(index), warn), &solver, index)? {
                Ok(image) => images.push(image),
                Err(ending) => return self.conclude(ending),
            }
        }
        self.print(form.picture(&images)?, Ending::Done)
    }
}

fn exported(solver: &Solver, form: Form) -> Result<Text> {
    let (export, mut text) = (solver.export(form.name())?, Text::default());
    export.warnings.iter().for_each(|it| text.warn(format_args!("{}: {it}", solver.puzzle.name)));
    Ok(Text { answers: export.text.into_bytes(), ..text })
}
