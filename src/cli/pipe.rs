//! Tells a stream that is still being written from one whose writer waits for an answer.

use std::fs::File;
use std::io;

use crate::formats::Writer;

/// A writer is waited for this long in all, so one that waits for each answer pays only once.
#[cfg(unix)]
const PATIENCE: std::time::Duration = std::time::Duration::from_millis(200);

#[cfg(unix)]
pub(super) fn writer(stream: &File) -> io::Result<Writer> {
    use rustix::event::{PollFd, PollFlags, poll};

    let (stream, mut patience) = (stream.try_clone()?, PATIENCE);
    Ok(Box::new(move || {
        let (started, timeout) =
            (std::time::Instant::now(), patience.try_into().unwrap_or_default());
        let has_more = poll(&mut [PollFd::new(&stream, PollFlags::IN)], Some(&timeout)) == Ok(1);
        patience = patience.saturating_sub(started.elapsed());
        has_more
    }))
}

#[cfg(not(unix))]
pub(super) fn writer(_: &File) -> io::Result<Writer> {
    Ok(Box::new(|| false))
}

/// Standard input without its buffer, which would hide from [`writer`] what has arrived.
pub(super) fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
