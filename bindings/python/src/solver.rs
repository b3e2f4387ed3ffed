//! Every task, under one set of choices.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Mutex;

use pencilmark::setting::Draft;
use pencilmark::{Batch, Cube, Ending, Error, ErrorKind, Input, Solution, UsedFiles};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyByteArray, PyDict};
use serde::Serialize;

use crate::choices::{DesignChoices, Reading, StudyChoices, choose, duration, strs};
use crate::errors::{Result, each, failure, from_json, to_json};
use crate::puzzle::Puzzle;
use crate::task::Task;

type Engine = pencilmark::Solver;
type Answer<T> = std::result::Result<T, Error>;
/// The bytes of a text, and the path of its file.
type Source = (PyBackedBytes, Option<PathBuf>);
/// The text of a puzzle, and whether it is a bare grid.
type Written = (String, bool);

#[pyclass(frozen)]
pub struct Solver {
    solver: Engine,
    puzzle: Option<pencilmark::Puzzle>,
}

impl Solver {
    /// A task with one answer.
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(Engine) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        Task::start(&self.solver, move |solver, sender| drop(sender.send(work(solver))))?.next(py)
    }

    fn json<T: Serialize>(
        &self,
        py: Python,
        work: impl FnOnce(&Engine) -> Answer<T> + Send + 'static,
    ) -> PyResult<String> {
        self.run(py, |solver| Ok(to_json(&work(&solver)?)))
    }

    /// The answers, and then the index, the warnings and the unread parts of each puzzle with any.
    fn batch<T: Serialize + 'static>(
        &self,
        py: Python,
        puzzles: Vec<Puzzle>,
        answer: fn(&Engine, &[pencilmark::Puzzle]) -> Vec<Answer<T>>,
    ) -> PyResult<String> {
        self.run(py, move |solver| {
            let puzzles = Vec::from_iter(puzzles.into_iter().map(|puzzle| puzzle.0));
            let remarks = puzzles.iter().zip(0..).map(|(it, at)| (at, it.warnings(), it.unread()));
            let remarks = Vec::from_iter(remarks.filter(|it| it.1.len() + it.2.len() > 0));
            Ok(to_json(&(each(answer(&solver, &puzzles))?, remarks)))
        })
    }

    fn puzzle(&self) -> Result<pencilmark::Puzzle> {
        self.puzzle.clone().ok_or_else(|| failure(ErrorKind::Internal, "there is no puzzle"))
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(
        py: Python,
        puzzle: Option<Puzzle>,
        options: &Bound<PyDict>,
        limit: Option<u64>,
    ) -> PyResult<Self> {
        let puzzle = puzzle.map(|puzzle| puzzle.0);
        let mut solver = puzzle.as_ref().map_or_else(Engine::default, |it| it.solver());
        for (name, value) in options {
            let name: &str = name.extract()?;
            solver = choose(solver, name, &value)
                .inspect_err(|error| drop(error.add_note(py, format!("in the option `{name}`"))))?;
        }
        Ok(Self { solver: solver.limit(limit.unwrap_or(u64::MAX)), puzzle })
    }

    /// The `most` puzzles from an index on, the warnings after them, and the files that were used.
    fn read(
        &self,
        py: Python,
        reading: Reading,
        source: Option<Source>,
        first: u64,
        most: usize,
    ) -> PyResult<(Vec<Puzzle>, Vec<String>, String)> {
        self.run(py, move |solver| {
            let (input, files) = reading.input()?;
            let mut all =
                solver.read(source.into_iter().fold(input, add).range(first + 1..=u64::MAX)?)?;
            let read = all.by_ref().take(most).map(|it| Ok(Puzzle(it?))).collect::<Result<_>>()?;
            Ok((read, all.warnings().to_vec(), written_files(&files)?))
        })
    }

    fn read_each(
        &self,
        py: Python,
        reading: Reading,
        texts: Vec<PyBackedStr>,
    ) -> PyResult<Vec<Puzzle>> {
        self.run(py, move |solver| {
            let texts = Vec::from_iter(texts.iter().map(|text| &**text));
            each(solver.read_each(reading.input()?.0, &texts)?.into_iter().map(|it| it.map(Puzzle)))
        })
    }

    /// With the files that were used.
    fn blank(
        &self,
        py: Python,
        reading: Reading,
        design: DesignChoices,
    ) -> PyResult<(Written, String)> {
        self.run(py, move |solver| {
            let (input, files) = reading.input()?;
            let blank = solver.blank(input, &design.design()?)?;
            let line = blank.convert("line").map(|line| (line, true));
            let written = line.or_else(|_| blank.convert("puzzle").map(|text| (text, false)))?;
            Ok((written, written_files(&files)?))
        })
    }

    fn solutions(&self) -> PyResult<Solutions> {
        let task = Task::start(&self.solver, |solver, sender| {
            let outcome = solver.for_each(|solution| {
                let found = Found::Solution(solution.values().collect(), solution.objective());
                sender.send(Ok(found)).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            });
            drop(sender.send(outcome.map(|it| Found::End(to_json(&it))).map_err(Into::into)));
        })?;
        Ok(Solutions(Mutex::new(task)))
    }

    fn count(&self, py: Python) -> PyResult<String> {
        self.json(py, Engine::count)
    }

    fn deduce(&self, py: Python) -> PyResult<String> {
        self.json(py, Engine::deduce)
    }

    fn estimate(&self, py: Python, samples: u64) -> PyResult<String> {
        self.json(py, move |solver| solver.estimate(samples))
    }

    fn candidates(&self, py: Python, cap: Option<u64>) -> PyResult<String> {
        self.json(py, move |it| cap.map_or_else(|| it.candidates(), |cap| it.count_candidates(cap)))
    }

    fn check(&self, py: Python) -> PyResult<String> {
        self.json(py, Engine::check)
    }

    fn redundant(&self, py: Python) -> PyResult<String> {
        self.json(py, Engine::redundant)
    }

    fn suggest(&self, py: Python, kinds: Vec<String>, number: usize) -> PyResult<String> {
        self.json(py, move |solver| solver.suggest(&strs(&kinds), number))
    }

    fn explain(&self, py: Python, is_hint: bool) -> PyResult<String> {
        self.json(py, if is_hint { Engine::hint } else { Engine::explain })
    }

    fn rate(&self, py: Python) -> PyResult<String> {
        self.json(py, Engine::rate)
    }

    /// With whether it is known to be minimal.
    fn minimize(
        &self,
        py: Python,
        symmetry: String,
        difficulty: Option<String>,
    ) -> PyResult<(Written, bool)> {
        self.run(py, move |solver| {
            let draft = match difficulty {
                Some(difficulty) => solver.minimize_within(&symmetry, &difficulty)?,
                None => solver.minimize(&symmetry)?,
            };
            Ok((written(&draft)?, draft.is_minimal()))
        })
    }

    fn attempt(&self, py: Python, design: DesignChoices, start: u64, end: u64) -> PyResult<String> {
        self.run(py, move |solver| {
            let drafts = solver.attempt(&design.design()?, start..end)?;
            let texts = drafts.iter().map(|draft| draft.as_ref().map(written).transpose());
            Ok(to_json(&texts.collect::<Result<Vec<_>>>()?))
        })
    }

    fn split(&self, py: Python, parts: usize) -> PyResult<String> {
        self.json(py, move |solver| solver.split(&Cube::default(), parts))
    }

    fn count_for(&self, py: Python, cube: &str, seconds: f64) -> PyResult<String> {
        let (cube, time) = (from_json(cube)?, duration(seconds)?);
        self.json(py, move |solver| solver.count_for(&cube, time))
    }

    /// Each solution is a line.
    fn solve_all(&self, py: Python, puzzles: Vec<Puzzle>) -> PyResult<String> {
        self.batch(py, puzzles, |solver, puzzles| {
            let answers = puzzles.iter().zip(solver.solve_all(puzzles));
            answers.map(|(puzzle, it)| it?.map(|it| puzzle.line(&it)).transpose()).collect()
        })
    }

    fn count_all(&self, py: Python, puzzles: Vec<Puzzle>) -> PyResult<String> {
        self.batch(py, puzzles, Engine::count_all)
    }

    fn rate_all(&self, py: Python, puzzles: Vec<Puzzle>) -> PyResult<String> {
        self.batch(py, puzzles, Engine::rate_all)
    }

    fn solve_grids<'py>(
        &self,
        py: Python<'py>,
        grids: PyBackedBytes,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let solutions = self.run(py, move |solver| {
            let (solutions, outcomes) = solver.solve_grids(&grids)?;
            let late = || Error::new(ErrorKind::Stopped, "the search ran out of time");
            each(outcomes.iter().map(|it| if it.is_stopped() { Err(late()) } else { Ok(()) }))?;
            Ok(solutions)
        })?;
        Ok(PyByteArray::new(py, &solutions))
    }

    /// The report, as JSON Lines.
    fn compare(
        &self,
        py: Python,
        reading: Reading,
        sources: Vec<Source>,
        study: StudyChoices,
    ) -> PyResult<Vec<u8>> {
        self.run(py, move |solver| {
            let input = sources.into_iter().fold(reading.input()?.0, add);
            let (mut report, mut remarks) = (Vec::new(), Vec::new());
            let batch = Batch::new(input, &solver, &mut report, &mut remarks).format("json");
            match batch.compare(&study.study()?)? {
                Ending::Done | Ending::TimedOut => Ok(report),
                _ => Err(failure(ErrorKind::Unsuitable, String::from_utf8_lossy(&remarks).trim())),
            }
        })
    }

    /// With the warnings.
    fn convert(&self, py: Python, form: String) -> PyResult<(String, Vec<String>)> {
        self.run(py, move |solver| Ok(solver.export(&form).map(|it| (it.text, it.warnings))?))
    }

    fn rules_text(&self, py: Python) -> PyResult<String> {
        let puzzle = self.puzzle()?;
        self.run(py, move |_| Ok(puzzle.rules_text()?))
    }

    fn svg(&self, py: Python, view: String) -> PyResult<String> {
        self.run(py, move |solver| Ok(solver.svg(&view)?))
    }

    fn png(&self, py: Python, view: String) -> PyResult<Vec<u8>> {
        self.run(py, move |solver| Ok(solver.png(&view)?))
    }

    fn explanation_page(&self, py: Python, is_hint: bool) -> PyResult<String> {
        self.run(py, move |it| Ok(if is_hint { it.hint_page() } else { it.explanation_page() }?))
    }

    fn search_page(&self, py: Python) -> PyResult<String> {
        self.run(py, |solver| Ok(solver.search_page()?))
    }

    /// A solution as a picture, or else as a board of text.
    fn show(&self, py: Python, values: Vec<i64>, is_picture: bool) -> PyResult<String> {
        let puzzle = self.puzzle()?;
        self.run(py, move |solver| {
            let solution = complete(&solver, &puzzle, values)?;
            Ok(if is_picture { puzzle.solution_svg(&solution) } else { puzzle.board(&solution) }?)
        })
    }
}

#[derive(IntoPyObject)]
enum Found {
    Solution(Vec<i64>, Option<i64>),
    /// The outcome.
    #[pyo3(transparent)]
    End(String),
}

/// A search that waits for its reader.
#[pyclass]
pub struct Solutions(Mutex<Task<Found>>);

#[pymethods]
impl Solutions {
    fn next(&mut self, py: Python) -> PyResult<Found> {
        self.0.get_mut().expect("it is never locked").next(py)
    }
}

fn add(input: Input, (bytes, path): Source) -> Input {
    match path {
        Some(path) => input.copy_of(path, Cursor::new(bytes)),
        None => input.reader("<text>", Cursor::new(bytes)),
    }
}

fn written(draft: &Draft) -> Result<Written> {
    let line = draft.grid().and_then(|grid| Some((grid.convert("line").ok()?, true)));
    line.or_else(|| Some((draft.text()?, false))).ok_or_else(|| {
        let cause = "the result would be a model file, which cannot say all of this puzzle; \
                     put what `set` gives in the file itself";
        failure(ErrorKind::Unsuitable, cause)
    })
}

/// It fails on a path that is not Unicode.
fn written_files(files: &UsedFiles) -> Result<String> {
    serde_json::to_string(files).map_err(|error| failure(ErrorKind::Io, error.to_string()))
}

/// The solution with these values. A picture may depend on its helpers, which must be found again.
fn complete(solver: &Engine, puzzle: &pencilmark::Puzzle, values: Vec<i64>) -> Result<Solution> {
    let givens = Vec::from_iter(puzzle.variables().iter().copied().zip(values));
    let fixed = puzzle.with_givens(&givens).or_else(|_| {
        let mut network = puzzle.to_network();
        givens.iter().try_for_each(|&(var, value)| network.fix(var, value))?;
        Ok::<_, Error>(network.into())
    })?;
    solver.on(&fixed).solve()?.ok_or_else(|| failure(ErrorKind::Usage, "it is no solution"))
}
