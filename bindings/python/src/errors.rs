//! Turns the library's errors into the package's exceptions.

use pencilmark::{Error, ErrorKind};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An error, with the index of its puzzle if that is one of a batch.
pub struct Failure(Error, Option<usize>);

pub type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error, None)
    }
}

impl From<Failure> for PyErr {
    fn from(Failure(error, index): Failure) -> Self {
        Python::attach(|py| {
            let module = py.import("pencilmark._errors");
            let made = module.and_then(|it| it.call_method1("from_json", (to_json(&error), index)));
            made.map_or_else(|error| error, PyErr::from_value)
        })
    }
}

pub fn failure(kind: ErrorKind, message: impl Into<String>) -> Failure {
    Error::new(kind, message).into()
}

/// The answers of a batch, or its first error.
pub fn each<T>(answers: impl IntoIterator<Item = std::result::Result<T, Error>>) -> Result<Vec<T>> {
    let answers = answers.into_iter().enumerate();
    answers.map(|(index, answer)| answer.map_err(|error| Failure(error, Some(index)))).collect()
}

pub fn to_json(result: &impl Serialize) -> String {
    serde_json::to_string(result).expect("the keys of results are text")
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| failure(ErrorKind::Input, error.to_string()))
}
