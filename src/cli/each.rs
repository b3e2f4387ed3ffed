//! Runs a command that answers one puzzle at a time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Exit;
use super::batch::{Answer, Run};
use super::input::Work;
use super::models::Prepared;
use super::opened::{Kept, Opened};
use super::output::Text;
use crate::error::{Error, Result};
use crate::language::Model;
use crate::render::Style;
use crate::search::Givens;

/// One puzzle of the input.
pub(super) struct Puzzle<'a> {
    /// Its place in the whole input, from 1.
    pub index: u64,
    /// The file that it is from.
    pub name: &'a str,
    pub prepared: &'a Arc<Prepared>,
    /// Holds this puzzle alone. It has no codes unless it was a bare grid.
    pub givens: Givens<'a>,
    /// The source, if it is a model file.
    pub model: Option<&'a Model>,
    /// Spent on reading and compiling it.
    pub setup_seconds: f64,
    /// No answer comes before this one.
    pub is_first: bool,
    /// It is known to be all that the input holds.
    pub is_alone: bool,
}

/// What a command does with each puzzle. The threads share it.
pub(super) trait Job: Sync {
    /// What a thread keeps from one puzzle of a network to the next.
    type State;

    fn set_up(&self, prepared: &Arc<Prepared>) -> Result<Self::State>;

    /// An error takes the place of the answer, and the other puzzles are still answered.
    fn answer(&self, state: &mut Self::State, puzzle: &Puzzle, text: &mut Text) -> Result<Exit>;

    /// Writes what stands in for an answer, so that answers stay paired with puzzles.
    fn stand_in(&self, style: Style, index: u64, error: &Error, out: &mut Vec<u8>) {
        style.error(out, index, error);
    }
}

impl Run<'_> {
    /// Does `job` for every puzzle, on all threads, and prints in the order of the input.
    pub fn each(&self, job: &impl Job) -> Result<Exit> {
        self.answer_all(|| Each { run: self, job, states: Kept::default(), exit: Exit::Done })
    }
}

struct Each<'a, J: Job> {
    run: &'a Run<'a>,
    job: &'a J,
    states: Kept<J::State>,
    exit: Exit,
}

impl<J: Job> Answer for Each<'_, J> {
    fn answer(&mut self, work: Work) -> Duration {
        let (run, job, mut text) = (self.run, self.job, Text::default());
        let (started, style) = (Instant::now(), run.models.style);
        let Opened { prepared, batch, model, must_explain } =
            run.models.open(&work.name, work.puzzles, &mut text);
        let mut ready = prepared.and_then(|prepared| {
            Ok((self.states.find(&prepared, || job.set_up(&prepared))?, prepared))
        });
        let len = batch.as_ref().map_or(1, |batch| batch.len());
        let setup_seconds = (work.reading_seconds + started.elapsed().as_secs_f64()) / len as f64;

        let started = Instant::now();
        for place in (0..len).take_while(|_| !run.is_halted()) {
            let (index, written) = (work.index + place as u64, text.answers.len());
            let (outcome, is_news) = match &mut ready {
                Err(error) => (Err(Error::clone(error)), must_explain && place == 0),
                Ok((state, prepared)) => {
                    let puzzle = Puzzle {
                        index,
                        name: &work.name,
                        prepared,
                        givens: prepared.puzzles(batch.as_ref()).only(place),
                        model: model.as_ref(),
                        setup_seconds,
                        is_first: work.ticket == 0 && place == 0,
                        is_alone: work.is_alone,
                    };
                    (job.answer(state, &puzzle, &mut text), true)
                }
            };
            let is_answered = outcome.is_ok() && text.answers.len() > written;
            self.exit = self.exit.max(outcome.unwrap_or_else(|error| {
                text.answers.truncate(written);
                if is_news {
                    text.complain(&error);
                }
                if error.is_stop() || !work.is_alone || style != Style::Text {
                    job.stand_in(style, index, &error, &mut text.answers);
                }
                Exit::of(&error)
            }));
            if let Ok((_, prepared)) = &ready
                && !prepared.unread.is_empty()
                && !prepared.strategy.is_unique()
            {
                text.tell_unread(&prepared.unread, index, is_answered.then_some(style));
            }
        }
        let spent = started.elapsed();
        let _ = run.write(work.ticket, &mut text, true);
        spent
    }

    fn exit(&self) -> Exit {
        self.exit
    }
}
