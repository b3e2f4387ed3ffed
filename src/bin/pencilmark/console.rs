//! Standard output and standard error, and the progress bar that shares a terminal with them.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pencilmark::{Batch, Ending, Input, Progress, Solver};

use crate::{Result, failure};

/// Work that ends sooner shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// It is cleared when it is dropped.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// A batch that writes here.
pub fn batch(input: Input, solver: &Solver) -> Batch<'static> {
    let is_terminal = io::stdout().is_terminal();
    let batch =
        Batch::new(input, solver, Stream(io::stdout(), is_terminal), Stream(io::stderr(), true));
    let is_plain = || {
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|name| name == "dumb")
    };
    if is_terminal { batch.terminal(!is_plain()) } else { batch }
}

/// Shows the solver's progress on a terminal. Answers that go there count `self_evident` by
/// themselves.
pub fn with_progress(solver: Solver, self_evident: Option<&'static str>) -> Solver {
    if !io::stderr().is_terminal() {
        return solver;
    }
    let (started, hidden) = (Instant::now(), self_evident.filter(|_| io::stdout().is_terminal()));
    solver.on_progress(move |progress| {
        if started.elapsed() >= PATIENCE && hidden != Some(progress.unit) {
            show(progress);
        }
    })
}

fn show(Progress { done, total, unit, .. }: Progress) {
    let Ok(mut bar) = BAR.lock() else { return };
    let bar = bar.get_or_insert_with(|| {
        let template = match total {
            Some(_) => "{bar:30} {pos}/{len} {msg}, {elapsed}",
            None => "{spinner} {pos} {msg}, {elapsed}",
        };
        let style = ProgressStyle::with_template(template).expect("it is well formed");
        let bar = ProgressBar::no_length().with_style(style).with_message(unit);
        bar.with_finish(ProgressFinish::AndClear)
    });
    total.into_iter().for_each(|total| bar.set_length(total));
    bar.set_position(done);
}

pub fn clear_progress() {
    drop(BAR.lock().map(|mut bar| bar.take()));
}

/// With whether it may share the bar's terminal.
struct Stream<W>(W, bool);

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1 {
            clear_progress();
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn print(text: &[u8]) -> Result<Ending> {
    printed(io::stdout().write_all(text).and_then(|()| io::stdout().flush()))
}

/// It is no error if the reader has closed the pipe.
pub fn printed(written: io::Result<()>) -> Result<Ending> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(failure(format!("cannot write the output: {error}")))
        }
        _ => Ok(Ending::Done),
    }
}

/// A line on standard error. If that cannot be written, there is no one to tell.
pub fn remark(remark: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{remark}");
}
