//! Reads a stream whose writer may be waiting for an answer, or may never write again.

use std::fs::File;
use std::io::Read;

/// Says whether more bytes are coming without the writer having to hear from us first.
pub(crate) type Readiness = Box<dyn FnMut() -> bool + Send>;

/// The bytes, and their readiness unless they are all there already.
pub(crate) type Bytes = (Box<dyn Read + Send>, Option<Readiness>);

#[cfg(not(unix))]
pub(super) fn new(file: File, _: impl Fn() -> bool + Send + 'static) -> std::io::Result<Bytes> {
    Ok((Box::new(file), Some(Box::new(|| false))))
}

#[cfg(unix)]
pub(super) use unix::new;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::time::{Duration, Instant};

    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;

    use super::{Bytes, File, Read};

    /// A writer is waited for this long in all, so one that waits for each answer pays only once.
    const PATIENCE: Duration = Duration::from_millis(200);
    const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

    /// A read fails once `is_cancelled`, even while it waits.
    pub fn new(file: File, is_cancelled: impl Fn() -> bool + Send + 'static) -> io::Result<Bytes> {
        let (polled, mut patience) = (file.try_clone()?, PATIENCE);
        let readiness = move || {
            let started = Instant::now();
            let has_more = wait(&polled, patience) == Ok(1);
            patience = patience.saturating_sub(started.elapsed());
            has_more
        };
        Ok((Box::new(Cancellable { file, is_cancelled }), Some(Box::new(readiness))))
    }

    fn wait(file: &File, most: Duration) -> Result<usize, Errno> {
        poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&most.try_into().unwrap_or_default()))
    }

    struct Cancellable<F> {
        file: File,
        is_cancelled: F,
    }

    impl<F: Fn() -> bool> Read for Cancellable<F> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            while let Ok(0) | Err(Errno::INTR) = wait(&self.file, BETWEEN_LOOKS) {
                if (self.is_cancelled)() {
                    return Err(io::ErrorKind::TimedOut.into());
                }
            }
            self.file.read(buffer)
        }
    }
}
