//! The `pencilmark` program: arguments, the terminal, and exit codes. The library does the rest.

mod args;
mod compare;
mod completions;
mod console;
mod examples;
mod interrupt;
mod list;
mod minizinc;
mod options;
mod page_file;
mod setting;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use pencilmark::{Ending, Error, ErrorKind};

use args::{Cli, Command};

type Result<T, E = Error> = std::result::Result<T, E>;

fn main() -> ExitCode {
    let outcome = match Cli::try_parse() {
        Ok(cli) => run(cli.command),
        Err(misuse) if misuse.use_stderr() => misuse.exit(),
        Err(help) => console::printed(help.print()),
    };
    console::clear_progress();
    let ending = outcome.unwrap_or_else(|error| {
        let is_stop = error.kind() == ErrorKind::Stopped;
        console::remark(format_args!("{}: {error}", if is_stop { "warning" } else { "error" }));
        Ending::from(&error)
    });
    exit_code(if interrupt::has_struck() { Ending::Cancelled } else { ending }).into()
}

fn run(command: Command) -> Result<Ending> {
    match command {
        Command::Solve(solve) => solve.run(),
        Command::Count(count) => count.run(),
        Command::Explain(explain) => explain.run(),
        Command::Rate(rate) => rate.run(),
        Command::Setting(command) => command.run(),
        Command::Compare(compare) => compare.run(),
        Command::Convert(convert) => convert.run(),
        Command::Minizinc(command) => command.run(),
        Command::List { topic } => list::run(topic),
        Command::Completions { shell } => completions::run(shell, Cli::command()),
    }
}

fn exit_code(ending: Ending) -> u8 {
    match ending {
        Ending::Done => 0,
        Ending::NotSolved => 1,
        Ending::BadInput => 2,
        Ending::TimedOut => 3,
        Ending::Cancelled => 130,
    }
}

fn usage(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}

fn failure(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Io, message)
}
