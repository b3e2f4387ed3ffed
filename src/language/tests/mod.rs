mod choices;
mod diagnostics;
mod files;
mod fog;
mod lex;
mod machines;
mod meaning;
mod objectives;
mod origins;
mod random;
mod regions;
mod tasks;

use super::Model;
use crate::error::Error;
use crate::network::Network;
use crate::tasks::Solver;

#[track_caller]
fn load(text: &str) -> Network {
    Model::from_text(text).unwrap().load().unwrap_or_else(|error| panic!("{error}"))
}

fn count(network: Network) -> u64 {
    Solver::new(network).count().unwrap().count()
}

/// As `file:line:column`.
fn position(error: &Error) -> Option<String> {
    let at = error.position()?;
    Some(format!("{}:{}:{}", at.source, at.line, at.column?))
}

/// The model is refused, with a message that has all of `parts` in it.
#[track_caller]
fn assert_refused(model: &Model, parts: &[&str]) {
    let Err(error) = model.load() else { panic!("it loads:\n{}", model.file.text) };
    for part in parts {
        assert!(error.to_string().contains(part), "no `{part}` in:\n{error}");
    }
}
