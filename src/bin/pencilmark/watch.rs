//! `--watch`: answers again each time that a file is saved.
//!
//! Each answer is the same command in a process of its own, so a save can end a long search at
//! once, and a file that is half written harms nothing.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, SystemTime};
use std::{env, fs, thread};

use pencilmark::{Ending, Model};

use crate::options::Source;
use crate::{Result, console, failure, interrupt, usage};

const POLL: Duration = Duration::from_millis(50);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

pub fn run(source: &Source) -> Result<Ending> {
    if source.files.is_empty() || source.files.iter().any(|path| path == Path::new("-")) {
        return Err(usage("--watch needs a FILE, since standard input is never saved"));
    }
    let model = source.model.iter().filter(|name| Model::named(name).is_err()).map(PathBuf::from);
    let files: Vec<PathBuf> = source.files.iter().cloned().chain(model).collect();
    let token = interrupt::watch()?;
    let mut answered = stamps(&files)?;
    let (mut answer, mut last) = (Answer::start()?, None);
    while !token.is_cancelled() {
        thread::sleep(POLL);
        // Editors save in several steps, so a change must stand for one poll. An empty file is
        // one of those steps, and on a busy disk it can last.
        let now = stamps(&files).ok().filter(|all| all.iter().all(|&(_, len)| len > 0));
        if let Some(steady) = now.clone().filter(|steady| *steady != answered && now == last) {
            drop(answer);
            console::remark(format_args!("--- saved; answering again"));
            (answer, answered) = (Answer::start()?, steady);
        }
        last = now;
    }
    Ok(Ending::Cancelled)
}

/// When each file was saved, and its length.
fn stamps(files: &[PathBuf]) -> Result<Vec<(SystemTime, u64)>> {
    let stamp = |path: &PathBuf| {
        let read = fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len())));
        read.map_err(|error| failure(format!("cannot watch {}: {error}", path.display())))
    };
    files.iter().map(stamp).collect()
}

/// This command without `--watch`, which is ended when it is dropped.
struct Answer(Child);

impl Answer {
    fn start() -> Result<Self> {
        if io::stdout().is_terminal() {
            console::print(CLEAR_SCREEN.as_bytes())?;
        }
        let mut arguments: Vec<_> = env::args_os().skip(1).collect();
        let flag = arguments.iter().position(|argument| argument == "--watch");
        flag.into_iter().for_each(|flag| _ = arguments.remove(flag));
        let start = |program| Command::new(program).args(arguments).stdin(Stdio::null()).spawn();
        let child = env::current_exe().and_then(start);
        child.map(Self).map_err(|error| failure(format!("cannot start again: {error}")))
    }
}

impl Drop for Answer {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
