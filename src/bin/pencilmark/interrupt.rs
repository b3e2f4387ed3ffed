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
        cancelled.cancel();
        // Not every wait can be cancelled: opening a named pipe is one.
        std::thread::sleep(GRACE);
        std::process::exit(exit_code(Ending::Cancelled).into());
    };
    ctrlc::set_handler(handler)
        .map_err(|error| failure(format!("cannot watch for Ctrl-C: {error}")))?;
    Ok(token)
}

pub fn has_struck() -> bool {
    HAS_STRUCK.load(Ordering::SeqCst)
}
