//! Splits a stream of text into lines, in bounded memory.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::lex::with_line_feeds;
use crate::error::Error;
use crate::platform::Readiness;

const BYTE_ORDER_MARK: &str = "\u{feff}";
const BUFFER_BYTES: usize = 1 << 16;
/// Most inputs are one puzzle, which takes less time to read than a whole buffer takes to clear.
const FIRST_BUFFER_BYTES: usize = 1 << 13;
const SAMPLE_BYTES: usize = 1 << 11;
/// The longest line that is read. It leaves room for a 100x100 grid on one line many times over.
pub(super) const MAX_LINE_BYTES: usize = 1 << 20;
/// The longest file that is read whole: any but lines of grids or links, and CSV.
pub(super) const MAX_FILE_BYTES: usize = 1 << 26;
/// The same for FlatZinc, which programs write.
pub(super) const MAX_FLAT_BYTES: usize = 1 << 30;
/// The source in the position of an error. Only the caller knows the name of the input.
pub(super) const UNNAMED: &str = "<input>";

pub(super) struct Lines {
    input: Box<dyn Read + Send>,
    buffer: Vec<u8>,
    /// The unread bytes are `buffer[start..end]`.
    start: usize,
    end: usize,
    is_at_end: bool,
    readiness: Option<Readiness>,
    taken: usize,
}

impl Default for Lines {
    fn default() -> Self {
        Self::of_text(Vec::new())
    }
}

impl Lines {
    pub fn new(input: Box<dyn Read + Send>, readiness: Option<Readiness>) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let (input, buffer) = (Box::new(text), vec![0; FIRST_BUFFER_BYTES]);
        Self { input, buffer, is_at_end: false, readiness, ..Self::default() }
    }

    pub fn of_text(buffer: Vec<u8>) -> Self {
        let (input, end) = (Box::new(io::empty()), buffer.len());
        Self { input, buffer, start: 0, end, is_at_end: true, readiness: None, taken: 0 }
    }

    /// What can be taken without reading.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Passes over whole lines of [`buffered`](Self::buffered).
    pub fn skip(&mut self, lines: usize, bytes: usize) {
        self.taken += lines;
        self.start += bytes;
    }

    /// Whether the next line has begun to arrive, or the stream has ended.
    pub fn is_ready(&mut self) -> bool {
        self.is_at_end || self.start < self.end || self.has_more()
    }

    /// Reads once more if fewer than `bytes` are buffered, and if that will not wait.
    pub fn top_up(&mut self, bytes: usize) -> io::Result<()> {
        let is_due = self.buffered().len() < bytes && !self.is_at_end && self.has_more();
        if is_due { self.fill() } else { Ok(()) }
    }

    fn has_more(&mut self) -> bool {
        self.readiness.as_mut().is_none_or(|has_more| has_more())
    }

    pub fn is_finished(&self) -> bool {
        self.is_at_end && self.buffered().is_empty()
    }

    /// The number of the next line, from 1.
    pub fn number(&self) -> usize {
        self.taken + 1
    }

    /// A line without its ending. Of one past [`MAX_LINE_BYTES`], only a part past that is kept.
    pub fn next(&mut self) -> io::Result<Option<&[u8]>> {
        let (mut searched, mut dropped) = (0, 0);
        let (len, ending) = loop {
            let text = self.buffered();
            let found = memchr::memchr2(b'\n', b'\r', &text[searched..]).map(|at| searched + at);
            match found.map(|len| (len, &text[len..])) {
                Some((len, [b'\r', b'\n', ..])) => break (len, 2),
                // Only the next byte can tell whether this is the whole of the ending.
                Some((len, [b'\r'])) if !self.is_at_end => searched = len,
                Some((len, _)) => break (len, 1),
                None if self.is_at_end && text.is_empty() => return Ok(None),
                None if self.is_at_end => break (text.len(), 0),
                None if dropped > MAX_FILE_BYTES => {
                    let cause = format!("a line is far past the limit of {MAX_LINE_BYTES} bytes");
                    return Err(io::Error::other(Error::limit(cause).at(
                        UNNAMED,
                        self.number(),
                        None,
                    )));
                }
                None => {
                    dropped += text.len().saturating_sub(MAX_LINE_BYTES + 2);
                    self.end = self.end.min(self.start + MAX_LINE_BYTES + 2);
                    searched = self.end - self.start;
                }
            }
            self.fill()?;
        };
        let start = self.start;
        self.skip(1, len + ending);
        let line = &self.buffer[start..start + len];
        // Files that were joined together have one at the start of each.
        Ok(Some(line.strip_prefix(BYTE_ORDER_MARK.as_bytes()).unwrap_or(line)))
    }

    /// The first lines that have arrived: as many as a few puzzles take.
    pub fn sample(&mut self) -> io::Result<String> {
        // The decoder hands over by themselves the bytes that could have been a byte-order mark.
        while !self.is_at_end
            && (self.end <= BYTE_ORDER_MARK.len() || (self.end < SAMPLE_BYTES && self.has_more()))
        {
            self.fill()?;
        }
        let text = self.buffered();
        let (start, rest) = text.split_at(text.len().min(SAMPLE_BYTES));
        let end = start.len() + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
        Ok(with_line_feeds(&String::from_utf8_lossy(&text[..end]).replace(BYTE_ORDER_MARK, "")))
    }

    /// The first line ahead that is not to be passed over. Nothing is taken, and it looks
    /// no further than [`MAX_LINE_BYTES`].
    pub fn peek_past(
        &mut self,
        mut passes: impl FnMut(&str) -> bool,
    ) -> io::Result<Option<String>> {
        let (mut passed, mut searched) = (0, 0);
        while passed <= MAX_LINE_BYTES && (passed < self.buffered().len() || !self.is_at_end) {
            let text = self.buffered();
            let end = match memchr::memchr2(b'\n', b'\r', &text[searched..]) {
                Some(at) => searched + at + 1,
                None if self.is_at_end || text.len() > MAX_LINE_BYTES => text.len(),
                None => {
                    searched = text.len();
                    self.fill()?;
                    continue;
                }
            };
            let line = String::from_utf8_lossy(&text[passed..end]);
            let line = line.trim_start_matches(BYTE_ORDER_MARK).trim_end_matches(['\n', '\r']);
            if !passes(line) {
                return Ok(Some(line.to_owned()));
            }
            (passed, searched) = (end, end);
        }
        Ok(None)
    }

    /// Reads once more, keeping the unread bytes.
    fn fill(&mut self) -> io::Result<()> {
        let was_full = self.end == self.buffer.len();
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        if was_full && self.buffer.len() - self.end < BUFFER_BYTES / 2 {
            self.buffer.resize(self.end + BUFFER_BYTES, 0);
        }
        let read = loop {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        self.end += read;
        self.is_at_end = read == 0;
        Ok(())
    }

    /// The rest of the stream, unless it is too long.
    pub fn take_rest(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        let mut text = self.buffered().to_vec();
        self.start = self.end;
        if !std::mem::replace(&mut self.is_at_end, true) {
            self.input.by_ref().take(limit as u64 + 1).read_to_end(&mut text)?;
        }
        if text.len() > limit {
            let cause = format!("it is past the size limit of {limit} bytes");
            return Err(io::Error::other(Error::limit(cause)));
        }
        Ok(text)
    }
}
