//! A puzzle in another form: text, a picture, clauses or a graph.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

use super::board::Board;
use super::cnf::Cnf;
use super::dot::write_dot;
use super::line::Line;
use super::svg::{Filling, Image, document};
use crate::engine::{Values, Var};
use crate::error::{Error, Result};
use crate::formats::Sheet;
use crate::named::Named;
use crate::network::{Erasure, Grid, Passage};
use crate::presolve::Compiled;
use crate::puzzle::{Kind, Puzzle};
use crate::stop::Stop;
use crate::tasks::{Solution, Solver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Line,
    Grid,
    Puzzle,
    Svg,
    Png,
    Sudokupad,
    Fpuzzles,
    Iss,
    Puzzlink,
    Pzprv3,
    Cnf,
    Dot,
}

impl Named for Form {
    const KIND: &str = "form";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Line, "line", "Each grid on one line"),
        (Self::Grid, "grid", "Each grid as rows"),
        (Self::Puzzle, "puzzle", "A model file"),
        (Self::Svg, "svg", "A picture, or a sheet of several"),
        (Self::Png, "png", "The same picture, as pixels"),
        (Self::Sudokupad, "sudokupad", "A link for each, that plays in SudokuPad"),
        (Self::Fpuzzles, "fpuzzles", "An f-puzzles link for each"),
        (Self::Iss, "iss", "Constraints for the Interactive Sudoku Solver"),
        (Self::Puzzlink, "puzzlink", "A puzz.link link for each"),
        (Self::Pzprv3, "pzprv3", "The file of puzz.link's editor, which can hold a solution"),
        (Self::Cnf, "cnf", "DIMACS clauses for a SAT solver"),
        (Self::Dot, "dot", "The network of variables and constraints, for Graphviz"),
    ];
}

/// What a picture has in its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum View {
    Puzzle,
    Marks,
    Candidates,
    Solution,
}

impl Named for View {
    const KIND: &str = "view";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Puzzle, "puzzle", "The clues alone (default)"),
        (Self::Marks, "marks", "Pencil marks: the values that no given rules out"),
        (Self::Candidates, "candidates", "The values that each cell takes in some solution"),
        (Self::Solution, "solution", "A solution"),
    ];
}

/// # Writing and drawing
impl Puzzle {
    /// A picture of its grid and clues. [`Solver::svg`] fills in the cells.
    pub fn svg(&self) -> Result<String> {
        self.solver().svg("puzzle")
    }

    /// The puzzle as a `line`, a `grid`, a model file (`puzzle`), `svg`, `sudokupad`, `fpuzzles`,
    /// `iss`, `puzzlink`, `pzprv3`, `cnf` or `dot`. A form that would lose a rule is an error.
    /// [`Solver::export`] has the warnings, and can limit the search for a link's solution.
    pub fn convert(&self, form: &str) -> Result<String> {
        let mut bytes = Vec::new();
        self.write(Form::named(form)?, &mut bytes)?.expect("memory can be written");
        Ok(String::from_utf8(bytes).expect("every form is text"))
    }

    /// One of its solutions as people lay it out, in the puzzle's own symbols.
    pub fn board(&self, solution: &Solution) -> Result<String> {
        let (base, mut out) = (&self.base, Vec::new());
        let (compiled, spelling) = if Arc::ptr_eq(&solution.network, &base.network) {
            (base.compiled(true, &Stop::default())?, base.spelling.clone())
        } else if solution.network.shown_names().eq(base.network.shown_names()) {
            (Compiled::new(Arc::clone(&solution.network))?.into(), Default::default())
        } else {
            return Err(Error::usage("the solution is of another puzzle"));
        };
        Board::new(&compiled, spelling, None).solution(&mut out, &solution.assignment, &[]);
        Ok(String::from_utf8(out).expect("a board is text"))
    }

    /// One of its solutions as the format `line` has it, with no line end.
    pub fn line(&self, solution: &Solution) -> Result<String> {
        self.check_own(solution)?;
        let mut out = Vec::new();
        let line = Line::new(&solution.network, self.base.line_spelling.clone());
        line.solution(&mut out, &solution.assignment);
        out.pop();
        Ok(String::from_utf8(out).expect("a line is text"))
    }

    /// Its [picture](Self::svg), with one of its solutions filled in.
    pub fn solution_svg(&self, solution: &Solution) -> Result<String> {
        self.check_own(solution)?;
        self.check_drawable()?;
        Ok(document(&[Image::new(self, None, &Filling::Solution(solution.assignment.clone()))?]))
    }

    /// It may be of a network that has more constraints.
    fn check_own(&self, Solution { network, assignment }: &Solution) -> Result<()> {
        let own = &self.base.network;
        let fits =
            |var: Var| assignment.get(var.index()).is_some_and(|&it| own.values(var).contains(it));
        let is_alike = || network.shown_names().eq(own.shown_names()) && own.vars().all(fits);
        match Arc::ptr_eq(network, own) || is_alike() {
            true => Ok(()),
            false => Err(Error::usage("the solution is of another puzzle")),
        }
    }

    fn check_drawable(&self) -> Result<()> {
        let cause = || format!("{} has no grid to draw; try --to dot", self.name);
        self.base.network.grid().map(drop).ok_or_else(|| Error::unsuitable(cause()))
    }

    /// Nothing is written if the puzzle does not suit the form, which is the outer error.
    pub(crate) fn write(&self, form: Form, out: &mut impl Write) -> Result<io::Result<()>> {
        self.base.check_posed()?;
        let text = match form {
            Form::Line | Form::Grid => self.as_grid(form == Form::Line)?,
            Form::Puzzle => self.model_file()?,
            Form::Svg => self.svg()?,
            Form::Png => return Err(Error::usage("a PNG is not text; `Solver::png` makes one")),
            Form::Sudokupad | Form::Fpuzzles | Form::Iss => self.solver().export(form.name())?.text,
            Form::Puzzlink => self.on_sheet(|sheet, _| sheet.link())? + "\n",
            Form::Pzprv3 => self.on_sheet(|sheet, grid| sheet.file(grid, &|_| None))?,
            Form::Cnf => {
                self.base.network.refuse_objective("--to cnf")?;
                let network = self.to_network().into_plain_forms();
                return Ok(Cnf::new(&Compiled::new(network.into())?)?.write(out));
            }
            Form::Dot => return Ok(write_dot(&self.to_network(), out)),
        };
        Ok(out.write_all(text.as_bytes()))
    }

    /// `write` fails with what it has no way to hold.
    fn on_sheet(
        &self,
        write: impl FnOnce(&Sheet, &Grid) -> Result<String, String>,
    ) -> Result<String> {
        let lost = |what: &str| {
            Error::unsuitable(format!("{} has {what}, which puzz.link cannot hold", self.name))
        };
        let (network, mut givens) = (&self.base.network, self.given_values());
        let (Some(_), Some(script), Some(grid)) =
            (network.source(), &network.script, network.grid())
        else {
            return Err(lost("rules of its own"));
        };
        for Passage { clue, constraints, erasure, .. } in &script.passages {
            let members =
                network.constraints()[constraints.clone()].iter().map(|it| it.relation.as_member());
            match (erasure, &Vec::from_iter(members)[..]) {
                (Erasure::Declared { .. }, _) => {}
                (_, [Some((var, values))]) if values.len() == 1 && grid.has_var(*var) => {
                    givens.extend(values.iter().map(|value| (*var, value)))
                }
                _ => return Err(lost(&format!("the clue on line {}", clue.line))),
            }
        }
        let by_var = hashbrown::HashMap::<_, _>::from_iter(givens.iter().copied());
        if givens.iter().any(|(var, value)| by_var[var] != *value) {
            return Err(lost("two givens in one cell"));
        }
        let givens = Vec::from_iter(grid.cells.iter().map(|cell| by_var.get(&(*cell)?).copied()));
        let sheet = Sheet::of(&script.source.survey(None)?, grid, &givens);
        sheet.and_then(|sheet| write(&sheet, grid)).map_err(|what| lost(&what))
    }

    fn as_grid(&self, is_one_line: bool) -> Result<String> {
        let (codes, mut text) = (self.givens().codes(0), String::new());
        match &self.base.kind {
            Kind::Grid(template, shape) if codes.len() == shape.side.pow(2) => {
                template.writer(*shape, is_one_line).grid(codes, &mut text);
            }
            Kind::Marks(template, marks) if codes.is_empty() => {
                template.writer(marks.shape, is_one_line).marks(marks, &mut text);
            }
            _ => return Err(Form::would_lose_rules(&self.name)),
        }
        Ok(text)
    }
}

impl Form {
    /// A picture of one puzzle or a sheet of several, as `png` or else as `svg`.
    pub fn picture(self, images: &[Image]) -> Result<Vec<u8>> {
        match self {
            #[cfg(feature = "png")]
            Self::Png => super::png::png(&document(images)),
            #[cfg(not(feature = "png"))]
            Self::Png => Err(Error::usage("this build lacks the feature `png`")),
            _ => Ok(document(images).into_bytes()),
        }
    }

    pub fn would_lose_rules(name: &str) -> Error {
        Error::unsuitable(format!(
            "{name} has rules of its own, which a bare grid would lose; use --to puzzle"
        ))
    }
}

/// # Drawing
impl Solver {
    /// A picture of the `puzzle`, of its pencil `marks`, of its true `candidates`, or of a
    /// `solution`. For the last two it is an error if there is no solution, or time runs out.
    pub fn svg(&self, view: &str) -> Result<String> {
        Ok(document(&[self.only_image(view)?]))
    }

    /// The same picture as [`svg`](Self::svg), as a PNG file. It takes the feature `png`, which
    /// is on by default.
    pub fn png(&self, view: &str) -> Result<Vec<u8>> {
        Form::Png.picture(&[self.only_image(view)?])
    }

    fn only_image(&self, view: &str) -> Result<Image> {
        let image = self.image(View::named(view)?, None, &mut || {})?;
        image.ok_or_else(|| Error::unsuitable("the puzzle has no solution"))
    }

    /// The file of puzz.link's editor, with a solution filled in. It is an error if there is none,
    /// or time runs out.
    pub fn pzprv3(&self) -> Result<String> {
        self.solved_sheet(&mut || {})?
            .ok_or_else(|| Error::unsuitable("the puzzle has no solution"))
    }

    /// `None` if the view needs a solution and there is none. The `number` stands in for a title.
    pub(crate) fn image(
        &self,
        view: View,
        number: Option<u64>,
        on_several: &mut dyn FnMut(),
    ) -> Result<Option<Image>> {
        let puzzle = &self.puzzle;
        puzzle.check_drawable()?;
        let filling = match view {
            View::Puzzle => Some(Filling::Nothing),
            View::Marks => Some(Filling::Marks),
            View::Candidates => self.candidate_sets()?.map(Filling::Candidates),
            View::Solution => self.first_of_two(on_several)?.map(Filling::Solution),
        };
        filling.map(|filling| Image::new(puzzle, number, &filling)).transpose()
    }

    /// The pzprv3 file with a solution filled in, unless there is none.
    pub(crate) fn solved_sheet(&self, on_several: &mut dyn FnMut()) -> Result<Option<String>> {
        self.puzzle.on_sheet(|sheet, _| sheet.link())?;
        let filled = |values: Vec<i64>| {
            self.puzzle.on_sheet(|it, grid| it.file(grid, &|var| Some(values[var.index()])))
        };
        self.first_of_two(on_several)?.map(filled).transpose()
    }

    fn candidate_sets(&self) -> Result<Option<Vec<Values>>> {
        let (found, vars) = (self.candidates()?, self.puzzle.variables());
        let set = |&var: &Var| {
            Some(found.values(var).iter().copied().collect::<Values>()).filter(|it| it.len() > 0)
        };
        if found.is_complete() { Ok(vars.iter().map(set).collect()) } else { Err(self.stopped()) }
    }

    pub(super) fn first_of_two(&self, on_several: &mut dyn FnMut()) -> Result<Option<Vec<i64>>> {
        let mut first = None;
        let outcome = self.clone().limit(2).for_each(|solution| {
            first.get_or_insert_with(|| solution.assignment.clone());
            ControlFlow::Continue(())
        })?;
        if outcome.count() > 1 {
            on_several();
        } else if !outcome.is_exact() {
            return Err(self.stopped());
        }
        Ok(first)
    }
}
