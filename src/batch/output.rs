//! Writes the text of several threads in the order of the input.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::platform::threads::lock;
use crate::stop::CancelToken;

/// A thread that is ahead waits once this much output is held back.
const MAX_HELD_BYTES: usize = 16 << 20;

pub(super) type Sink<'a> = Box<dyn Write + Send + 'a>;

#[derive(Default)]
pub(super) struct Text {
    pub answers: Vec<u8>,
    pub remarks: Vec<u8>,
}

impl Text {
    pub fn len(&self) -> usize {
        self.answers.len() + self.remarks.len()
    }

    pub fn remark(&mut self, remark: impl Display) {
        let _ = writeln!(self.remarks, "{remark}");
    }

    pub fn warn(&mut self, warning: impl Display) {
        self.remark(format_args!("warning: {warning}"));
    }

    pub fn complain(&mut self, error: &Error) {
        if error.is_stop() { self.warn(error) } else { self.remark(format_args!("error: {error}")) }
    }
}

pub(super) struct Output<'a> {
    state: Mutex<State<'a>>,
    turn_passed: Condvar,
}

struct State<'a> {
    answers: Sink<'a>,
    remarks: Sink<'a>,
    /// The number of the piece of input whose text may be written.
    turn: u64,
    /// What later pieces have written, and whether they are finished.
    held: BTreeMap<u64, (Text, bool)>,
    held_bytes: usize,
    /// Set once nothing more can be written. It is no error if the reader just went away.
    closed: Option<Result<()>>,
    cancel: CancelToken,
}

impl<'a> Output<'a> {
    /// The token is cancelled once nothing more can be written.
    pub fn new(answers: Sink<'a>, remarks: Sink<'a>, cancel: CancelToken) -> Self {
        let held = BTreeMap::new();
        let state = State { answers, remarks, turn: 0, held, held_bytes: 0, closed: None, cancel };
        Self { state: Mutex::new(state), turn_passed: Condvar::new() }
    }

    /// Takes all that is in the `text` of a piece. Breaks if nothing more can be written.
    pub fn write(&self, piece: u64, text: &mut Text, is_finished: bool) -> ControlFlow<()> {
        let must_wait = |state: &mut State| {
            state.turn != piece && state.held_bytes > MAX_HELD_BYTES && state.closed.is_none()
        };
        let mut state = self
            .turn_passed
            .wait_while(lock(&self.state), must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        if state.turn == piece {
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
                text.len() + if state.held.contains_key(&piece) { 0 } else { size_of::<Text>() };
            let (held, was_finished) = state.held.entry(piece).or_default();
            held.answers.append(&mut text.answers);
            held.remarks.append(&mut text.remarks);
            *was_finished = is_finished;
        }
        state.flow()
    }

    /// As [`write`](Self::write), but out of turn.
    pub fn write_now(&self, text: &mut Text) -> ControlFlow<()> {
        let mut state = lock(&self.state);
        state.send(text, false);
        state.flow()
    }

    pub fn remark_now(&self, remark: impl Display) {
        let mut text = Text::default();
        text.remark(remark);
        let _ = self.write_now(&mut text);
    }

    /// For an answer that is too large to hold.
    pub fn stream(
        &self,
        write: impl FnOnce(&mut Sink<'a>) -> Result<io::Result<()>>,
    ) -> Result<()> {
        let mut state = lock(&self.state);
        let written = write(&mut state.answers)?;
        state.close_unless(written);
        Ok(())
    }

    /// `None` unless writing had to end early.
    pub fn closed(&self) -> Option<Result<()>> {
        lock(&self.state).closed.clone()
    }
}

impl State<'_> {
    fn send(&mut self, text: &mut Text, is_finished: bool) {
        if self.closed.is_none() && !text.answers.is_empty() {
            let written = self.answers.write_all(&text.answers).and_then(|()| self.answers.flush());
            self.close_unless(written);
        }
        if self.closed.is_none() {
            // If remarks cannot be written, there is no one to tell.
            let _ = self.remarks.write_all(&text.remarks);
        }
        text.answers.clear();
        text.remarks.clear();
        self.turn += u64::from(is_finished);
    }

    fn close_unless(&mut self, written: io::Result<()>) {
        let Err(error) = written else { return };
        self.cancel.cancel();
        self.closed = Some(match error.kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(Error::io(format!("cannot write the output: {error}"))),
        });
    }

    fn flow(&self) -> ControlFlow<()> {
        if self.closed.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
