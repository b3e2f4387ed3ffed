//! Writes a page to a file, whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pencilmark::Error;
use tempfile::{Builder, NamedTempFile};

use crate::{Result, failure};

/// A place where a page can be written.
pub struct PageFile<'a> {
    named: &'a Path,
    /// With links followed, so that they survive.
    path: PathBuf,
}

impl<'a> PageFile<'a> {
    /// Fails now, rather than after a long search, if it can tell that writing would.
    pub fn new(named: &'a Path) -> Result<Self> {
        let file = Self { named, path: named.canonicalize().unwrap_or_else(|_| named.to_owned()) };
        let extension = named.extension().unwrap_or_default().to_ascii_lowercase();
        // With the page's name left out, the puzzle's would be taken for it.
        let is_page = file.path.is_file() && (extension == "html" || extension == "htm");
        if file.path.exists() && !is_page {
            return Err(file.failure("it exists, and is not an .html file"));
        }
        file.draft().map_err(|error| file.failure(error.kind()))?;
        Ok(file)
    }

    pub fn replace(&self, page: &str) -> Result<()> {
        let written = self.draft().and_then(|mut draft| {
            draft.as_file_mut().write_all(page.as_bytes())?;
            if let Ok(old) = self.path.metadata() {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(|failed| failed.error)
        });
        written.map_err(|error| self.failure(error))
    }

    /// In the same folder, since a rename cannot leave its file system.
    fn draft(&self) -> io::Result<NamedTempFile> {
        let mut builder = Builder::new();
        // As for any new file, the umask decides who may read it.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        builder.tempfile_in(self.path.parent().unwrap_or(Path::new(".")))
    }

    fn failure(&self, reason: impl std::fmt::Display) -> Error {
        failure(format!("cannot write {}: {reason}", self.named.display()))
    }
}
