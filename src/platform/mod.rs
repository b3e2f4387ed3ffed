//! The clock, files and threads. Nothing else in the library asks the system for any of them, so
//! that it also runs in a browser.

pub(crate) mod files;
mod pipe;
pub(crate) mod threads;

pub(crate) use pipe::Readiness;
pub(crate) use threads::Threads;
pub(crate) use web_time::Instant;

// Elapsed time would charge a short run for every moment that its thread was not running. But
// elsewhere than on Unix, a thread's own clock is too coarse.
#[cfg(unix)]
pub(crate) use cpu_time::ThreadTime;
#[cfg(not(unix))]
pub(crate) use web_time::Instant as ThreadTime;
