//! The `completions` command.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use pencilmark::Ending;
use pencilmark::catalog::Topic;

use crate::{Result, console};

pub fn run(shell: Shell, mut program: Command) -> Result<Ending> {
    // The options of each command are deferred until then.
    program.build();
    let name = program.get_name().to_owned();
    let mut program = program.mut_subcommands(|command| {
        let plain = command.clone();
        command.mut_args(|option| with_choices(option, &plain))
    });
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut program, name, &mut script);
    console::print(&script)
}

/// These options have parsers of our own, for their messages, so clap does not know their values.
fn with_choices(option: Arg, command: &Command) -> Arg {
    let choices = match option.get_long() {
        Some("rules") => names(Topic::Rules),
        Some("order") => names(Topic::Orders),
        Some("engine") => names(Topic::Engines),
        Some("reasons") => names(Topic::Reasons),
        Some("from") => names(Topic::InputFormats),
        Some("symmetry") => names(Topic::Symmetries),
        Some("to") => names(Topic::Forms),
        Some("format") => formats(command),
        _ => return option,
    };
    option.value_parser(PossibleValuesParser::new(choices))
}

/// Each command takes only some.
fn formats(command: &Command) -> Vec<&'static str> {
    let mut formats = [names(Topic::OutputFormats), names(Topic::ReportFormats)].concat();
    formats.sort_unstable();
    formats.dedup();
    formats.retain(|name| command.clone().try_get_matches_from(["", "--format", name]).is_ok());
    formats
}

fn names(topic: Topic) -> Vec<&'static str> {
    topic.entries().iter().map(|entry| entry.name).collect()
}
