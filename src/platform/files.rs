//! Reads files. Where there is no file system, each is an error.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// At most `len` bytes from the start.
pub(crate) fn read(path: &Path, len: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(len).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The length of a file, which must be a regular one.
pub(crate) fn regular_len(path: &Path) -> io::Result<u64> {
    let metadata = path.metadata()?;
    metadata.is_file().then(|| metadata.len()).ok_or(io::Error::other("it is not a regular file"))
}

/// Where a path leads once its links are followed, if anything is there.
pub(crate) fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}
