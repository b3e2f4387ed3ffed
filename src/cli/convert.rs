//! The `convert` command.

mod grids;
mod picture;

use std::io::{self, BufWriter, Write};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::input::{Content, Input, Work};
use super::models::{Models, Prepared};
use super::opened::Opened;
use super::options::{Source, seconds};
use super::{Exit, output};
use crate::constraints::Relation;
use crate::engine::Values;
use crate::error::{Error, Result};
use crate::formats::Batch;
use crate::named::Named;
use crate::network::{Clue, Origin};
use crate::presolve::Compiled;
use crate::render::{Cnf, Style, write_dot};
use crate::search::Settings;
use crate::stop::Stop;
use picture::View;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Line,
    Grid,
    Puzzle,
    Svg,
    Cnf,
    Dot,
}

impl Named for Target {
    const KIND: &str = "form";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Line, "line", "Each grid on one line"),
        (Self::Grid, "grid", "Each grid as rows"),
        (Self::Puzzle, "puzzle", "A model file"),
        (Self::Svg, "svg", "A picture, or a sheet of several"),
        (Self::Cnf, "cnf", "DIMACS clauses for a SAT solver"),
        (Self::Dot, "dot", "The network of variables and constraints, for Graphviz"),
    ];
}

#[derive(Args)]
pub(super) struct Convert {
    /// line, grid, puzzle, svg, cnf or dot
    #[arg(long, value_name = "FORM", value_parser = Target::named)]
    to: Target,
    /// What a picture has in its cells: puzzle, marks, candidates or solution
    #[arg(long, value_name = "VIEW", value_parser = View::named)]
    show: Option<View>,
    /// Give up the search for a puzzle's candidates or solution after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    #[command(flatten)]
    source: Source,
}

pub(super) fn run(Convert { to, show, timeout, source }: &Convert) -> Result<Exit> {
    if show.is_some() && *to != Target::Svg {
        return Err(Error::input("--show applies only to --to svg"));
    } else if timeout.is_some() && !show.is_some_and(View::needs_search) {
        return Err(Error::input(
            "--timeout applies only to --show candidates and --show solution",
        ));
    }
    let stop = Stop { timeout: *timeout, ..Stop::default() };
    let models = Models::new(source, Settings { stop, ..Settings::default() }, Style::Text)?;
    let mut input = Input::new(source, models.notation.clone());
    if let Target::Line | Target::Grid = to {
        return grids::write(input, &models.notation, *to == Target::Line);
    } else if *to == Target::Svg {
        return picture::write(input, &models, show.unwrap_or_default());
    }
    let work = input.only(&format!("a {} file", to.name()))?;
    let mut out = BufWriter::new(io::stdout().lock());
    let written = match to {
        Target::Cnf => Cnf::new(&*compile(work, &models)?)?.write(&mut out),
        Target::Dot => write_dot(&compile(work, &models)?.network, &mut out),
        _ => out.write_all(model_file(work, &models)?.as_bytes()),
    };
    output::outcome(written.and_then(|()| out.flush())).map(|_| Exit::Done)
}

/// The puzzle is loaded first, so that only a file that works is written.
fn model_file(Work { name, puzzles, .. }: Work, models: &Models) -> Result<String> {
    let has_own_text = matches!(puzzles, Content::Model(_) | Content::Import(_));
    if has_own_text && !models.source.set.is_empty() {
        return Err(Error::input(format!(
            "{name} is written out as it is, so --set would be lost; edit the model file instead"
        )));
    }
    let graph = if let Content::Graph(graph) = &puzzles {
        models.source_of_graph(graph)
    } else {
        String::new()
    };
    let Opened { prepared, batch, model, .. } = models.open_aloud(&name, puzzles);
    let prepared = prepared?;
    Ok(match (model, batch) {
        (Some(model), _) => model.text().to_owned(),
        (None, Some(batch)) => models.source_of_grid(batch.shape, prepared.puzzles(Some(&batch))),
        (None, None) => graph,
    })
}

fn compile(work: Work, models: &Models) -> Result<Arc<Compiled>> {
    let Opened { prepared, batch, .. } = models.open_aloud(&work.name, work.puzzles);
    match batch {
        Some(batch) => with_givens(&*prepared?, &batch).map(Arc::new),
        None => Ok(Arc::clone(&prepared?.strategy.compiled)),
    }
}

/// A search takes a grid's givens beside the network. Here they must be part of it.
fn with_givens(empty: &Prepared, batch: &Batch) -> Result<Compiled> {
    let rules = &empty.strategy.compiled.network;
    let mut network = (**rules).clone();
    for (cell, value) in empty.givens(Some(batch)) {
        let clue =
            Clue { text: format!("{} == {value}", rules.declared(cell).name), line: batch.line };
        let origin = Origin { clue: Some(Arc::new(clue)), name: None };
        network.post(Relation::member(cell, Values::single(value)), origin);
    }
    Compiled::new(Arc::new(network))
}
