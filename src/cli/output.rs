//! Puts the work of several threads on standard output in the order of the input.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};
use crate::render::{Style, Unread};

/// A thread that is ahead waits once this much output is held back.
const MAX_HELD_BYTES: usize = 16 << 20;

/// Text for standard output, and for standard error.
#[derive(Default)]
pub(super) struct Text {
    pub answers: Vec<u8>,
    pub remarks: Vec<u8>,
}

impl Text {
    pub fn len(&self) -> usize {
        self.answers.len() + self.remarks.len()
    }

    pub fn remark(&mut self, remark: std::fmt::Arguments) {
        let _ = writeln!(self.remarks, "{remark}");
    }

    /// In the answer to puzzle `index`, if one was just written in a style with room for it.
    pub fn tell_unread(&mut self, unread: &Unread, index: u64, answered_in: Option<Style>) {
        if !answered_in.is_some_and(|style| unread.add_to(&mut self.answers, style)) {
            self.remark(format_args!("warning: puzzle {index}: {unread}"));
        }
    }

    pub fn complain(&mut self, error: &Error) {
        self.remark(format_args!("{}: {error}", gravity(error)));
    }
}

/// Each piece of work has a ticket, numbered from 0 in the order of the input.
#[derive(Default)]
pub(super) struct Output {
    state: Mutex<State>,
    turn_passed: Condvar,
}

#[derive(Default)]
struct State {
    turn: u64,
    /// What later tickets have written, and whether they are finished.
    held: BTreeMap<u64, (Text, bool)>,
    held_bytes: usize,
    /// Set once nothing more can be written. It is no error if the reader just went away.
    closed: Option<Result<()>>,
}

impl Output {
    /// Takes all that is in `text`. Breaks if nothing more can be written.
    pub fn write(&self, ticket: u64, text: &mut Text, is_finished: bool) -> ControlFlow<()> {
        let must_wait = |state: &mut State| {
            state.turn != ticket && state.held_bytes > MAX_HELD_BYTES && state.closed.is_none()
        };
        let mut state = self
            .turn_passed
            .wait_while(lock(&self.state), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        if state.turn == ticket {
            state.send(text, is_finished);
            while let turn = state.turn
                && let Some((mut held, is_finished)) = state.held.remove(&turn)
            {
                state.held_bytes -= held.len() + size_of::<Text>();
                state.send(&mut held, is_finished);
            }
            self.turn_passed.notify_all();
        } else {
            state.held_bytes +=
                text.len() + if state.held.contains_key(&ticket) { 0 } else { size_of::<Text>() };
            let (held, was_finished) = state.held.entry(ticket).or_default();
            held.answers.append(&mut text.answers);
            held.remarks.append(&mut text.remarks);
            *was_finished = is_finished;
        }
        if state.closed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// `None` unless writing had to end early.
    pub fn closed(&self) -> Option<Result<()>> {
        lock(&self.state).closed.clone()
    }
}

impl State {
    fn send(&mut self, text: &mut Text, is_finished: bool) {
        if self.closed.is_none() {
            match print(&text.answers) {
                Ok(ControlFlow::Continue(())) => drop(io::stderr().write_all(&text.remarks)),
                ended => self.closed = Some(ended.map(drop)),
            }
        }
        text.answers.clear();
        text.remarks.clear();
        self.turn += u64::from(is_finished);
    }
}

/// Breaks if the reader has closed the pipe.
pub(super) fn print(text: &[u8]) -> Result<ControlFlow<()>> {
    let mut stdout = io::stdout().lock();
    outcome(stdout.write_all(text).and_then(|()| stdout.flush()))
}

/// What a write to standard output means for the run.
pub(super) fn outcome(written: io::Result<()>) -> Result<ControlFlow<()>> {
    match written {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        Err(error) => Err(Error::input(format!("cannot write the output: {error}"))),
    }
}

/// A line on standard error, at once. If that cannot be written, there is no one to tell.
pub(super) fn remark(remark: std::fmt::Arguments) {
    let _ = writeln!(io::stderr(), "{remark}");
}

pub(super) fn complain(error: &Error) {
    remark(format_args!("{}: {error}", gravity(error)));
}

fn gravity(error: &Error) -> &'static str {
    if error.is_stop() { "warning" } else { "error" }
}

/// A panic in another thread is reported when it is joined, so its lock can be taken over.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
