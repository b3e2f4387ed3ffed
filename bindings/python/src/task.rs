//! Runs a task on a thread of its own. The caller waits without the GIL, and hears Ctrl-C.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use pencilmark::{CancelToken, ErrorKind, Solver};
use pyo3::prelude::*;

use crate::errors::{Result, failure};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// How many answers a task may be ahead of its reader.
const BACKLOG: usize = 64;
/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// Dropping it cancels the task, and does not wait for it to end.
pub struct Task<T> {
    answers: Receiver<Result<T>>,
    token: CancelToken,
}

impl<T: Send + 'static> Task<T> {
    pub fn start(
        solver: &Solver,
        work: impl FnOnce(Solver, SyncSender<Result<T>>) + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, answers), token) = (sync_channel(BACKLOG), CancelToken::new());
        let solver = solver.clone().cancel_on(&token);
        thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(solver, sender))?;
        Ok(Self { answers, token })
    }

    pub fn next(&mut self, py: Python) -> PyResult<T> {
        loop {
            // A traceback may keep the task from being dropped.
            py.check_signals().inspect_err(|_| self.token.cancel())?;
            let answers = &mut self.answers;
            let ready = answers.try_recv();
            match ready.or_else(|_| py.detach(move || answers.recv_timeout(SIGNAL_INTERVAL))) {
                Ok(answer) => return Ok(answer?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(failure(ErrorKind::Internal, "the engine panicked").into());
                }
            }
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.token.cancel();
    }
}
