//! `--watch`: answers again each time that a file is saved.
//!
//! Each answer is the same command in a process of its own, so a save can end a long search at
//! once, and a file that is half written harms nothing.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use crate::cli::Exit;
use crate::cli::options::Source;
use crate::error::{Error, Result};
use crate::language::Model;

const POLL: Duration = Duration::from_millis(50);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub(super) fn run(source: &Source) -> Result<Exit> {
    if source.files.is_empty() || source.files.iter().any(|path| path == Path::new("-")) {
        return Err(Error::input("--watch needs a FILE, since standard input is never saved"));
    }
    let model = source.model.iter().filter(|name| Model::named(name).is_err()).map(PathBuf::from);
    let files: Vec<PathBuf> = source.files.iter().cloned().chain(model).collect();
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || _ = interrupt.send(()))
        .map_err(|error| Error::input(format!("cannot watch for Ctrl-C: {error}")))?;

    let mut answered = stamps(&files)?;
    let (mut answer, mut last) = (Answer::start()?, None);
    while interrupted.recv_timeout(POLL).is_err() {
        // Editors save in several steps, so a change must stand for one poll. An empty file is
        // one of those steps, and on a busy disk it can last.
        let now = stamps(&files).ok().filter(|all| all.iter().all(|&(_, len)| len > 0));
        if let Some(steady) = now.clone().filter(|steady| *steady != answered && now == last) {
            drop(answer);
            let _ = writeln!(io::stderr(), "--- saved; answering again");
            (answer, answered) = (Answer::start()?, steady);
        }
        last = now;
    }
    Ok(Exit::Interrupted)
}

/// When each file was saved, and its length.
fn stamps(files: &[PathBuf]) -> Result<Vec<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| {
        let read = fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
        read.map_err(|error| Error::input(format!("cannot watch {}: {error}", path.display())))
    };
    files.iter().map(stamp).collect()
}

/// This command without `--watch`, which is ended when it is dropped.
struct Answer(Child);

impl Answer {
    fn start() -> Result<Self> {
        if io::stdout().is_terminal() {
            let _ = crate::cli::output::print(CLEAR_SCREEN.as_bytes())?;
        }
        let mut arguments: Vec<_> = env::args_os().skip(1).collect();
        let flag = arguments.iter().position(|argument| argument == "--watch");
        flag.into_iter().for_each(|flag| _ = arguments.remove(flag));
        let start = |program| Command::new(program).args(arguments).stdin(Stdio::null()).spawn();
        let child = env::current_exe().and_then(start);
        child.map(Self).map_err(|error| Error::input(format!("cannot start again: {error}")))
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
