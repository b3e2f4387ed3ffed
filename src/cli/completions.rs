//! The `completions` command.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;

use super::convert::Target;
use super::{Exit, output};
use crate::error::Result;
use crate::formats::Format;
use crate::named::Named;
use crate::render::Style;
use crate::render::compare::Medium;
use crate::search::propagation::Rule;
use crate::search::{Engine, Order};
use crate::tasks::setting::Symmetry;

pub(super) fn run(shell: Shell, program: Command) -> Result<Exit> {
    let name = program.get_name().to_owned();
    let mut program = program.mut_subcommands(|command| {
        let plain = command.clone();
        command.mut_args(|option| with_choices(option, &plain))
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, name, &mut script);
    output::print(&script).map(|_| Exit::Done)
}

/// These options have parsers of our own, for their messages, so clap does not know their values.
fn with_choices(option: Arg, command: &Command) -> Arg {
    let choices = match option.get_long() {
        Some("rules") => names::<Rule>(),
        Some("order") => names::<Order>(),
        Some("engine") => names::<Engine>(),
        Some("from") => names::<Format>(),
        Some("symmetry") => names::<Symmetry>(),
        Some("to") => names::<Target>(),
        Some("format") => formats(command),
        _ => return option,
    };
    option.value_parser(PossibleValuesParser::new(choices))
}

/// Each command takes only some.
fn formats(command: &Command) -> Vec<&'static str> {
    let mut formats = [names::<Style>(), names::<Medium>()].concat();
    formats.sort_unstable();
    formats.dedup();
    formats.retain(|name| command.clone().try_get_matches_from(["", "--format", name]).is_ok());
    formats
}

fn names<T: Named>() -> Vec<&'static str> {
    T::ALL.iter().map(|entry| entry.1).collect()
}
