//! Reads files. Where there is no file system, each is an error.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::pipe::{self, Bytes};

/// A file, or a pipe that has a name.
pub(crate) fn open(
    path: &Path,
    is_cancelled: impl Fn() -> bool + Send + 'static,
) -> io::Result<Bytes> {
    bytes(File::open(path)?, is_cancelled)
}

/// Standard input without its buffer, which would hide what has arrived.
pub(crate) fn stdin(is_cancelled: impl Fn() -> bool + Send + 'static) -> io::Result<Bytes> {
    #[cfg(unix)]
    let file = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().map(File::from);
    #[cfg(windows)]
    let file = std::os::windows::io::AsHandle::as_handle(&io::stdin())
        .try_clone_to_owned()
        .map(File::from);
    #[cfg(not(any(unix, windows)))]
    let file: io::Result<File> = Err(io::ErrorKind::Unsupported.into());
    bytes(file?, is_cancelled)
}

fn bytes(file: File, is_cancelled: impl Fn() -> bool + Send + 'static) -> io::Result<Bytes> {
    if file.metadata()?.is_file() {
        Ok((Box::new(file), None))
    } else {
        pipe::new(file, is_cancelled)
    }
}

pub(crate) fn exists(path: &Path) -> bool {
    path.exists()
}

/// At most `len` bytes from the start.
pub(crate) fn read(path: &Path, len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(len).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The length of a file, which must be a regular one.
pub(crate) fn regular_len(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    if metadata.is_file() {
        Ok(metadata.len())
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}

/// Where a path leads once its links are followed, if anything is there.
pub(crate) fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}
