//! The one way to run work side by side, and the count of the threads that are idle.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;

/// Does each job on a thread of its own, the first on the caller's, and returns the results in
/// order. A job for which no thread can be had is done by the caller, after the first.
pub(crate) fn map<J: Send, R: Send>(
    jobs: impl IntoIterator<Item = J>,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    // A thread that fails to start would drop a job that it owned.
    let jobs: Vec<_> = jobs.into_iter().map(|job| Mutex::new(Some(job))).collect();
    let run = &|index: usize| work(lock(&jobs[index]).take().expect("each job is done once"));
    thread::scope(|scope| {
        let spawn = |index| thread::Builder::new().spawn_scoped(scope, move || run(index)).ok();
        let helpers: Vec<_> = (1..jobs.len()).map(spawn).collect();
        let finish = |(index, helper): (usize, Option<thread::ScopedJoinHandle<R>>)| match helper {
            Some(helper) => helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            None => run(index),
        };
        (0..jobs.len()).zip([None].into_iter().chain(helpers)).map(finish).collect()
    })
}

/// A panic in another thread is reported when it is joined, so its lock can be taken over.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many threads a run may use, so that a hard puzzle can put the idle ones to work.
#[derive(Debug)]
pub(crate) struct Threads {
    /// Asking the system takes longer than an easy puzzle does, so it is put off.
    size: OnceLock<NonZeroUsize>,
    busy: AtomicUsize,
}

/// The calling thread alone.
impl Default for Threads {
    fn default() -> Self {
        Self::new(Some(NonZeroUsize::MIN))
    }
}

impl Threads {
    /// With no size, there is a thread for each core.
    pub fn new(size: Option<NonZeroUsize>) -> Self {
        Self { size: size.map_or_else(OnceLock::new, OnceLock::from), busy: AtomicUsize::new(0) }
    }

    pub fn size(&self) -> usize {
        self.size.get_or_init(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)).get()
    }

    pub fn while_busy<T>(&self, work: impl FnOnce() -> T) -> T {
        self.busy.fetch_add(1, Ordering::Relaxed);
        let outcome = work();
        self.busy.fetch_sub(1, Ordering::Relaxed);
        outcome
    }

    /// One busy thread's share of the idle ones.
    pub fn spare(&self) -> usize {
        (self.size() / self.busy.load(Ordering::Relaxed).max(1)).saturating_sub(1)
    }
}
