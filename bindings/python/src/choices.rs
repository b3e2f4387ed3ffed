//! The package's options, as the library's builders.

use std::time::Duration;

use pencilmark::compare::Study;
use pencilmark::setting::Design;
use pencilmark::{ErrorKind, Input, Solver, UsedFiles};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::{Failure, Result, failure, from_json};

const OPTIONS: [&str; 8] =
    ["engine", "rules", "order", "reasons", "threads", "seed", "derived", "timeout"];

/// Makes one choice of how to search, unless its value is `None`.
pub fn choose(solver: Solver, name: &str, value: &Bound<PyAny>) -> PyResult<Solver> {
    let chosen = match name {
        _ if value.is_none() && OPTIONS.contains(&name) => Ok(solver),
        "engine" => solver.engine(value.extract()?),
        "rules" => solver.rules(&strs(&value.extract::<Vec<String>>()?)),
        "order" => solver.order(value.extract()?),
        "reasons" => solver.reasons(value.extract()?),
        "threads" => solver.threads(value.extract()?),
        "seed" => Ok(solver.seed(value.extract()?)),
        "derived" => Ok(solver.derived(value.extract()?)),
        "timeout" => Ok(solver.timeout(duration(value.extract()?)?)),
        _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
    };
    Ok(chosen.map_err(Failure::from)?)
}

pub fn duration(seconds: f64) -> Result<Duration> {
    match seconds >= 0.0 {
        true => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        false => Err(failure(ErrorKind::Usage, format!("{seconds} is not a number of seconds"))),
    }
}

pub fn strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[derive(FromPyObject)]
pub struct Reading {
    model: Option<String>,
    set: Vec<(String, String)>,
    digits: Option<String>,
    format: Option<String>,
    skip_unknown: bool,
    files: String,
}

impl Reading {
    /// An input with no sources yet, and the files that it will have used.
    pub fn input(&self) -> Result<(Input, UsedFiles)> {
        let files = from_json(&self.files)?;
        let mut input = Input::new().used_files(&files);
        input = self.model.as_deref().into_iter().fold(input, Input::model);
        input = self.set.iter().fold(input, |input, (name, value)| input.set(name, value));
        input = self.digits.as_deref().into_iter().try_fold(input, Input::digits)?;
        input = self.format.as_deref().into_iter().try_fold(input, Input::format)?;
        Ok((if self.skip_unknown { input.skip_unknown() } else { input }, files))
    }
}

#[derive(FromPyObject)]
pub struct DesignChoices {
    symmetry: String,
    clues: Option<usize>,
    difficulty: Option<String>,
    cages: Option<usize>,
    jigsaw: bool,
    holes: Option<usize>,
    balanced: bool,
}

impl DesignChoices {
    pub fn design(&self) -> Result<Design> {
        let mut design = Design::new().symmetry(&self.symmetry)?;
        design = self.clues.into_iter().fold(design, Design::clues);
        design = self.difficulty.as_deref().into_iter().try_fold(design, Design::difficulty)?;
        design = self.cages.into_iter().fold(design, Design::cages);
        design = if self.jigsaw { design.jigsaw() } else { design };
        match self.holes {
            None if self.balanced => Err(failure(ErrorKind::Usage, "only `holes` are balanced")),
            None => Ok(design),
            Some(holes) => Ok(design.holes(holes, self.balanced)),
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct StudyChoices {
    rules: Vec<Vec<String>>,
    logic: Vec<Vec<String>>,
    orders: Vec<String>,
    reasons: Vec<String>,
    isomorphs: Option<u32>,
}

impl StudyChoices {
    pub fn study(&self) -> Result<Study> {
        let mut study = self.rules.iter().try_fold(Study::new(), |it, set| it.rules(&strs(set)))?;
        study = self.logic.iter().try_fold(study, |it, set| it.logic(&strs(set)))?;
        study = self.orders.iter().try_fold(study, |it, name| it.order(name))?;
        study = self.reasons.iter().try_fold(study, |it, name| it.reasons(name))?;
        Ok(self.isomorphs.into_iter().try_fold(study, Study::isomorphs)?)
    }
}
