//! Ctrl-C: work stops, what was found is printed, and the process ends.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use pencilmark::{CancelToken, Ending};

use crate::{Result, exit_code, failure};

/// How long the threads have to print what they found.
const GRACE: Duration = Duration::from_millis(800);

static HAS_STRUCK: AtomicBool = AtomicBool::new(false);

/// From here on, Ctrl-C cancels the token that is returned.
pub fn watch() -> Result<CancelToken> {
    let token = CancelToken::new();
    let cancelled = token.clone();
    let handler = move || {
        HAS_STRUCK.store(true, Ordering::SeqCst);
        end(&cancelled, Ending::Cancelled)
    };
    ctrlc::set_handler(handler).map(|()| token).map_err(unwatched)
}

/// The same for a program that another one drives. A request to terminate counts too, and neither
/// is a failure.
pub fn watch_for_driver() -> Result<CancelToken> {
    let token = CancelToken::new();
    #[cfg(unix)]
    {
        let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM])
            .map_err(unwatched)?;
        let cancelled = token.clone();
        std::thread::spawn(move || signals.forever().for_each(|_| end(&cancelled, Ending::Done)));
    }
    let cancelled = token.clone();
    ctrlc::set_handler(move || end(&cancelled, Ending::Done)).map(|()| token).map_err(unwatched)
}

fn end(token: &CancelToken, ending: Ending) {
    token.cancel();
    // Not every wait can be cancelled: opening a named pipe is one.
    std::thread::sleep(GRACE);
    std::process::exit(exit_code(ending).into());
}

fn unwatched(error: impl std::fmt::Display) -> pencilmark::Error {
    failure(format!("cannot watch for Ctrl-C: {error}"))
}

pub fn has_struck() -> bool {
    HAS_STRUCK.load(Ordering::SeqCst)
}
