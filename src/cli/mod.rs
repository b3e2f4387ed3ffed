//! The command line. It holds no solving logic.

mod answer;
mod args;
mod batch;
mod compare;
mod completions;
mod convert;
mod each;
mod examples;
mod exit;
mod explain;
mod graphs;
mod input;
mod interrupt;
mod list;
mod models;
mod opened;
mod options;
mod output;
mod pipe;
mod progress;
mod replace;
mod setting;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::error::Result;
use args::{Cli, Command};
use exit::Exit;

/// Runs the program on the arguments of this process.
pub fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => output::outcome(help.print()).map(|_| Exit::Done),
    };
    let exit = outcome.unwrap_or_else(|error| {
        output::complain(&error);
        Exit::of(&error)
    });
    if interrupt::has_struck() { Exit::Interrupted.into() } else { exit.into() }
}

fn run(command: Command) -> Result<Exit> {
    match command {
        Command::Solve(solve) => match &solve.trace {
            Some(path) => answer::trace::run(solve.goal(), &solve.common, path),
            None => answer::run(solve.task(), &solve.common),
        },
        Command::Count(count) if count.estimating.estimate => count.estimating.run(&count.common),
        Command::Count(count) => answer::run(count.task(), &count.common),
        Command::Setting(command) => command.run(),
        Command::Explain(explain) => explain.run(),
        Command::Rate(rate) => rate.run(),
        Command::Compare(args) => compare::run(&args),
        Command::Convert(convert) => convert::run(&convert),
        Command::List { topic } => list::run(topic),
        Command::Completions { shell } => completions::run(shell, Cli::command()),
    }
}
