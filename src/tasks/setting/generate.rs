//! Makes attempts at new puzzles on all threads, and passes on the good ones in order.
//!
//! Each attempt has a seed of its own, so the puzzles do not depend on who made them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use hashbrown::HashSet;

use super::worker::{Attempt, Worker};
use super::{Design, Draft};
use crate::error::Result;
use crate::explain::Grader;
use crate::platform::threads::{self, lock};
use crate::search::Strategy;
use crate::stop::{Stopped, unless_stopped};

/// The most batches that a thread makes in a round. All wait for the last before the next round.
const BATCHES_PER_ROUND: u64 = 4;

/// Why no more puzzles came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Generated {
    Done,
    /// The attempts for one puzzle were used up.
    OutOfAttempts,
    Stopped,
}

pub(crate) struct Generator<'a> {
    pub strategy: &'a Strategy,
    pub design: &'a Design,
    /// Hears of the number of attempts so far.
    pub progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Generator<'a> {
    /// Hands over up to `count` different puzzles, a few at a time.
    pub fn run(
        &self,
        count: u64,
        mut deliver: impl FnMut(Vec<Draft>) -> ControlFlow<()>,
    ) -> Result<Generated> {
        self.design.check(&self.strategy.compiled.network)?;
        let settings = self.strategy.settings();
        let mut workers = vec![Worker::new(self.strategy, self.design)?];
        let (mut known, mut timer) = (HashSet::new(), settings.stop.start());
        let (mut made, mut attempts, mut misses) = (0, 0, 0);
        while made < count {
            let likely = (count - made).saturating_mul((attempts + 1u64).div_ceil(made + 1));
            let threads = if likely > 1 { settings.threads.size() as u64 } else { 1 };
            let batch_size = workers[0].batch_size().min(likely.div_ceil(threads));
            let round = likely.min(threads * batch_size * BATCHES_PER_ROUND);
            while (workers.len() as u64) < threads.min(round) {
                workers.push(Worker::new(self.strategy, self.design)?);
            }

            let (mut drafts, mut ending) = (Vec::new(), None);
            for attempt in self.make(&mut workers, attempts..attempts + round, batch_size) {
                attempts += 1;
                match unless_stopped(attempt)? {
                    None => ending = Some(Generated::Stopped),
                    Some(Some(draft)) if !draft.is_finished => {
                        // Half a puzzle is worth having only if there is no other.
                        drafts.extend(Some(draft).filter(|_| made == 0));
                        ending = Some(Generated::Stopped);
                    }
                    Some(Some(draft)) if known.insert(fingerprint(&draft)) => {
                        drafts.push(draft);
                        (made, misses) = (made + 1, 0);
                    }
                    Some(_) => misses += 1,
                }
                ending =
                    ending.or((misses == self.design.attempts).then_some(Generated::OutOfAttempts));
                if ending.is_some() || made == count {
                    break;
                }
            }
            if !drafts.is_empty() {
                timer = settings.stop.start();
            }
            let is_stopped = deliver(drafts).is_break() || (made < count && timer.look().is_err());
            if let Some(ending) = ending.or(is_stopped.then_some(Generated::Stopped)) {
                return Ok(ending);
            }
        }
        Ok(Generated::Done)
    }

    /// What some attempts come to, whatever the others did.
    pub fn attempt(&self, attempts: Range<u64>) -> Result<Vec<Option<Draft>>> {
        self.design.check(&self.strategy.compiled.network)?;
        let len = attempts.end.saturating_sub(attempts.start).max(1);
        let threads = len.min(self.strategy.settings().threads.size() as u64);
        let workers = (0..threads).map(|_| Worker::new(self.strategy, self.design));
        let mut workers = workers.collect::<Result<Vec<_>>>()?;
        let batch_size = workers[0].batch_size().min(len.div_ceil(threads));
        let finished = |attempt| match attempt {
            Ok(Some(Draft { is_finished: false, .. })) => Err(Stopped.into()),
            attempt => attempt,
        };
        self.make(&mut workers, attempts, batch_size).into_iter().map(finished).collect()
    }

    /// The outcome of each attempt, in order.
    fn make(
        &self,
        workers: &mut [Worker<'a>],
        attempts: Range<u64>,
        batch_size: u64,
    ) -> Vec<Attempt> {
        let starts = Mutex::new(attempts.clone().step_by(batch_size as usize));
        let take = || lock(&starts).next();
        let work = |worker: &mut Worker| -> Vec<(u64, Vec<Attempt>)> {
            let mut grader =
                self.design.difficulty.as_ref().map(|it| Grader::new(it, self.strategy));
            let make = |start: u64| {
                (self.progress)(start);
                let made = worker.make(start..attempts.end.min(start + batch_size)).into_iter();
                (start, made.map(|attempt| self.accept(attempt?, grader.as_mut())).collect())
            };
            std::iter::from_fn(take).map(make).collect()
        };
        let mut batches: Vec<_> = threads::map(workers, work).into_iter().flatten().collect();
        batches.sort_by_key(|batch| batch.0);
        batches.into_iter().flat_map(|batch| batch.1).collect()
    }

    /// Keeps a puzzle if it has as few givens, and is as hard, as the design asks.
    fn accept(&self, draft: Option<Draft>, grader: Option<&mut Grader>) -> Attempt {
        let draft = draft.filter(|it| self.design.most_givens.is_none_or(|most| it.clues <= most));
        let (Some(made), Some(grader)) = (&draft, grader) else { return Ok(draft) };
        let is_admitted = grader.admits(&made.network, made.givens())?.ok_or(Stopped)?;
        Ok(draft.filter(|_| is_admitted))
    }
}

fn fingerprint(draft: &Draft) -> u64 {
    let mut hasher = DefaultHasher::new();
    // A bare grid's text is long, and the same for all.
    let text = draft.givens.is_empty().then(|| draft.network.source());
    (&draft.statements, text, &draft.givens).hash(&mut hasher);
    hasher.finish()
}
