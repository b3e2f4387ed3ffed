//! Splits a stream into lines, in bounded memory.

use std::io::{self, Read};

const BUFFER_BYTES: usize = 1 << 16;
/// The longest line that is read. It leaves room for a 100x100 grid on one line many times over.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;

pub(super) struct Lines {
    input: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    is_drained: bool,
    /// The number of the last line that was taken, from 1.
    pub number: usize,
}

/// A line without its ending. Of one past [`MAX_LINE_BYTES`], only a part past that is kept.
pub(super) type Line<'a> = &'a [u8];

impl Lines {
    pub fn new(input: Box<dyn Read + Send>) -> Self {
        Self {
            input,
            buffer: vec![0; BUFFER_BYTES],
            start: 0,
            end: 0,
            is_drained: false,
            number: 0,
        }
    }

    /// What can be taken without reading.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over whole lines of [`buffered`](Self::buffered).
    pub fn skip(&mut self, lines: usize, bytes: usize) {
        self.number += lines;
        self.start += bytes;
    }

    /// Whether the next line can be had without waiting for the stream.
    pub fn is_ready(&self) -> bool {
        self.is_drained || memchr::memchr(b'\n', self.buffered()).is_some()
    }

    /// Whether a whole line with something on it is buffered.
    pub fn has_more_to_read(&self) -> bool {
        memchr::memchr(b'\n', self.buffered().trim_ascii_start()).is_some()
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let mut searched = 0;
        let (len, ending) = loop {
            let text = self.buffered();
            let found = memchr::memchr2(b'\n', b'\r', &text[searched..]).map(|at| searched + at);
            match found.map(|len| (len, &text[len..])) {
                Some((len, [b'\r', b'\n', ..])) => break (len, 2),
                // Only the next byte can tell whether this is the whole of the ending.
                Some((len, [b'\r'])) if !self.is_drained => searched = len,
                Some((len, _)) => break (len, 1),
                None if self.is_drained && text.is_empty() => return Ok(None),
                None if self.is_drained => break (text.len(), 0),
                None => {
                    self.end = self.end.min(self.start + MAX_LINE_BYTES + 2);
                    searched = self.end - self.start;
                }
            }
            self.fill()?;
        };
        let start = self.start;
        self.skip(1, len + ending);
        let mut line = &self.buffer[start..start + len];
        if self.number == 1 {
            line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        }
        Ok(Some(line))
    }

    /// The first line ahead that is not to be passed over, trimmed. Nothing is taken, and it gives
    /// up after [`MAX_LINE_BYTES`].
    pub fn peek_past(&mut self, passes: impl Fn(&str) -> bool) -> io::Result<Option<String>> {
        let mut passed = 0;
        while passed < self.buffered().len() || !self.is_drained {
            let rest = &self.buffered()[passed..];
            let len = match memchr::memchr(b'\n', rest) {
                Some(at) => at + 1,
                None if self.is_drained => rest.len(),
                None if self.buffered().len() > MAX_LINE_BYTES => break,
                None => {
                    self.fill()?;
                    continue;
                }
            };
            let line = String::from_utf8_lossy(&rest[..len]);
            if !passes(line.trim()) {
                return Ok(Some(line.trim().to_owned()));
            }
            passed += len;
        }
        Ok(None)
    }

    /// Reads once more, keeping the unread bytes.
    pub fn fill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if self.buffer.len() - self.end < BUFFER_BYTES / 2 {
            self.buffer.resize(self.end + BUFFER_BYTES, 0);
        }
        let read = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        self.end += read;
        self.is_drained = read == 0;
        Ok(())
    }

    /// Appends the rest of the stream to `text`, up to `limit` bytes of it.
    pub fn take_rest(&mut self, text: &mut Vec<u8>, limit: usize) -> io::Result<()> {
        text.extend_from_slice(self.buffered());
        self.start = self.end;
        if !std::mem::replace(&mut self.is_drained, true) {
            self.input.by_ref().take(limit as u64).read_to_end(text)?;
        }
        Ok(())
    }
}
