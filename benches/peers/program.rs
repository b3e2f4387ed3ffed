//! Runs a program on some text, and times it.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use tempfile::NamedTempFile;
use wait_timeout::ChildExt;

use crate::Result;

/// A run is cut off after so many seconds, and counts as that long.
pub const TIMEOUT: f64 = 10.0;

/// Its words are split at spaces, and `{}` stands for the file of input.
#[derive(Clone)]
pub struct Program {
    words: Vec<String>,
    timeout: f64,
}

impl From<&str> for Program {
    fn from(command: &str) -> Self {
        Self::of_words(command.split(' ').map(str::to_owned))
    }
}

pub struct Run {
    pub cpu: f64,
    pub wall: f64,
    /// `None` if it was cut off.
    pub exit_code: Option<i32>,
    pub output: String,
}

impl Program {
    pub fn new(path: &str, arguments: &str) -> Self {
        Self::of_words([path.to_owned()].into_iter().chain(Self::from(arguments).words))
    }

    pub fn of_words(words: impl IntoIterator<Item = String>) -> Self {
        Self { words: words.into_iter().collect(), timeout: TIMEOUT }
    }

    pub fn within(self, timeout: f64) -> Self {
        Self { timeout, ..self }
    }

    pub fn name(&self) -> &str {
        self.words[0].rsplit('/').next().unwrap_or_default()
    }

    pub fn command(&self, file: &str) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(self.words[1..].iter().map(|word| word.replace("{}", file)));
        command
    }

    pub fn run(&self, input: &str) -> Result<Run> {
        let output = NamedTempFile::new()?;
        let run = self.run_into(input, output.reopen()?.into())?;
        Ok(Run { output: std::fs::read_to_string(output)?, ..run })
    }

    /// For long output, which the system would take as long to store as the program to write.
    pub fn run_unheard(&self, input: &str) -> Result<Run> {
        self.run_into(input, Stdio::null())
    }

    fn run_into(&self, input: &str, output: Stdio) -> Result<Run> {
        let mut file = NamedTempFile::new()?;
        file.write_all(input.as_bytes())?;
        let mut command = self.command(&file.path().to_string_lossy());
        let (cpu, started) = (cpu_of_children()?, Instant::now());
        let child = command.stdout(output).stderr(Stdio::null()).spawn();
        let mut child = child.map_err(|error| format!("{}: {error}", self.name()))?;
        let Some(status) = child.wait_timeout(Duration::from_secs_f64(self.timeout))? else {
            child.kill()?;
            child.wait()?;
            return Ok(Run {
                cpu: self.timeout,
                wall: self.timeout,
                exit_code: None,
                output: String::new(),
            });
        };
        let exit_code = Some(status.code().ok_or_else(|| format!("{}: {status}", self.name()))?);
        let (cpu, wall) = (cpu_of_children()? - cpu, started.elapsed().as_secs_f64());
        Ok(Run { cpu, wall, exit_code, output: String::new() })
    }
}

fn cpu_of_children() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
}
