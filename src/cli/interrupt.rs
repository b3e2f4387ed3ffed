//! Ctrl-C: work stops, what was found is printed, and the process ends.

use std::io::{self, Read};
use std::sync::RwLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::exit::Exit;
use crate::error::{Error, Result};

/// How long the threads have to print what they found.
const GRACE: Duration = Duration::from_millis(800);
const POLL: Duration = Duration::from_millis(5);
const CHUNK_BYTES: usize = 1 << 13;

static HAS_STRUCK: AtomicBool = AtomicBool::new(false);
/// Each thread reads this while it has something to print.
static ANSWERING: RwLock<()> = RwLock::new(());

/// From here on, Ctrl-C raises the flag that is returned. A thread that is waiting for input never
/// sees it, so the handler ends the process itself once the others have printed.
pub(super) fn watch() -> Result<crate::CancelToken> {
    let halt = crate::CancelToken::new();
    let raised = halt.clone();
    let handler = move || {
        HAS_STRUCK.store(true, Ordering::SeqCst);
        raised.cancel();
        let deadline = Instant::now() + GRACE;
        while ANSWERING.try_write().is_err() && Instant::now() < deadline {
            thread::sleep(POLL);
        }
        std::process::exit(Exit::Interrupted.code().into());
    };
    ctrlc::set_handler(handler)
        .map_err(|error| Error::input(format!("cannot watch for Ctrl-C: {error}")))?;
    Ok(halt)
}

pub(super) fn has_struck() -> bool {
    HAS_STRUCK.load(Ordering::SeqCst)
}

/// While this is held, Ctrl-C leaves time to print.
pub(super) fn delay() -> impl Sized {
    ANSWERING.read()
}

/// A stream that Ctrl-C ends, even while it is waited for. Another thread does the waiting.
pub(super) struct Interruptible {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: io::Cursor<Vec<u8>>,
}

impl Interruptible {
    pub fn new(mut stream: impl Read + Send + 'static) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; CHUNK_BYTES];
            loop {
                let chunk = stream.read(&mut buffer).map(|len| buffer[..len].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, current: io::Cursor::default() })
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 && !has_struck() {
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.current = io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.current.read(buffer)
    }
}
