//! Reads the text of a model.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Error, Result};
use crate::platform::files;
use crate::platform::threads::lock;

const MAX_MODEL_BYTES: usize = 1 << 26;

/// The text of a model, and where it is from.
#[derive(Clone, Debug, Default)]
pub(super) struct File {
    pub name: String,
    pub text: Cow<'static, str>,
    /// `None` unless it was read from a file.
    pub path: Option<PathBuf>,
    /// Where that path led when it was read, if it has been kept since.
    pub real_path: Option<PathBuf>,
    pub is_shipped: bool,
    /// A model asked for it, and it could be any of the user's files, so it is never quoted.
    pub is_private: bool,
    /// It came from a link, which has no business with the user's files.
    pub is_sealed: bool,
}

impl File {
    pub fn shipped(name: &str, text: &'static str) -> Self {
        let name = format!("models/{name}.puzzle");
        Self { name, text: text.into(), is_shipped: true, ..Self::default() }
    }

    /// A file that the user named.
    pub fn read(path: &Path) -> Result<Self> {
        Self::read_up_to(path, u64::MAX)
    }

    /// A file that a model named.
    pub fn used(path: &Path) -> Result<Self> {
        let len = files::regular_len(path).map_err(|error| unreadable(path, error))?;
        let is_model = |path: &Path| path.extension().is_some_and(|ending| ending == "puzzle");
        let is_private =
            !(is_model(path) && files::real_path(path).is_some_and(|real| is_model(&real)));
        // Some of the kernel's files pass for regular and wait for data, but they have no length.
        Ok(Self { is_private, ..Self::read_up_to(path, len)? })
    }

    fn read_up_to(path: &Path, len: u64) -> Result<Self> {
        let bytes = files::read(path, len.min(MAX_MODEL_BYTES as u64 + 1))
            .map_err(|error| unreadable(path, error))?;
        Self::decode(&path.display().to_string(), Some(path), &bytes)
    }

    pub fn decode(name: &str, path: Option<&Path>, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_MODEL_BYTES {
            let cause = format!("{name} is past the model size limit of {MAX_MODEL_BYTES} bytes");
            return Err(Error::limit(cause));
        }
        let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            let line = text.split('\n').take_while(|line| !line.contains('\u{fffd}')).count() + 1;
            let cause = format!("{name}:{line}: this is not {} text", encoding.name());
            return Err(Error::model(cause).at(name, line, None));
        }
        let text = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text.into_owned(),
        };
        let (name, path) = (name.to_owned(), path.map(Path::to_owned));
        Ok(Self { name, text: text.into(), path, ..Self::default() })
    }

    /// Where the files that it uses are looked for.
    pub fn directory(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// Those of a byte, from 1. The column counts characters.
    pub fn line_and_column(&self, at: u32) -> (usize, usize) {
        let before = &self.text[..at as usize];
        let column = before.chars().rev().take_while(|&symbol| symbol != '\n').count();
        (1 + line_ends(before), 1 + column)
    }
}

/// The files that models have [used](crate::Input::used_files), as they were when first read.
///
/// Clones are the same set. It serializes, so a machine that lacks the files can open the same
/// puzzle.
#[derive(Clone, Debug, Default)]
pub struct UsedFiles(Arc<Mutex<BTreeMap<PathBuf, Kept>>>);

#[derive(Debug, Serialize, Deserialize)]
struct Kept {
    text: String,
    real_path: Option<PathBuf>,
    is_private: bool,
}

impl Serialize for UsedFiles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        lock(&self.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for UsedFiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Arc::new(Mutex::deserialize(deserializer)?)))
    }
}

/// The file at a path as it was `kept`, or else as it is `read`, and then kept.
pub(super) fn recall(
    kept: Option<&UsedFiles>,
    path: &Path,
    read: impl FnOnce() -> Result<File>,
) -> Result<File> {
    let Some(mut kept) = kept.map(|files| lock(&files.0)) else { return read() };
    if !kept.contains_key(path) {
        let (File { text, is_private, .. }, real_path) = (read()?, files::real_path(path));
        kept.insert(path.to_owned(), Kept { text: text.into(), real_path, is_private });
    }
    let Kept { text, real_path, is_private } = &kept[path];
    let file = File::decode(&path.display().to_string(), Some(path), text.as_bytes())?;
    Ok(File { real_path: real_path.clone(), is_private: *is_private, ..file })
}

pub(super) fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

fn unreadable(path: &Path, error: io::Error) -> Error {
    Error::io(format!("cannot read {}: {error}", path.display()))
}
