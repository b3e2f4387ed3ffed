//! Splits lines of CSV into fields.

use std::cell::RefCell;

use csv_core::{ReadRecordResult, ReaderBuilder};

/// In the order in which they are tried. Bars are those of a drawn table.
pub(super) const DELIMITERS: [u8; 4] = *b";,\t|";

/// It is fed line by line, so that the caller keeps count of lines and never waits for input.
pub(super) struct Splitter {
    reader: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How much of those the record has so far.
    filled: (usize, usize),
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, bytes: Vec::new(), ends: Vec::new(), filled: (0, 0) }
    }

    /// Takes a line, and gives the fields unless the line ends inside quotes.
    pub fn feed(&mut self, line: &[u8]) -> Option<Vec<String>> {
        let mut result = ReadRecordResult::InputEmpty;
        for part in [line, b"\n"].into_iter().filter(|part| !part.is_empty()) {
            let (bytes, ends) = self.filled;
            self.bytes.resize(self.bytes.len().max(bytes + part.len() + 1), 0);
            self.ends.resize(self.ends.len().max(ends + part.len() + 1), 0);
            let read =
                self.reader.read_record(part, &mut self.bytes[bytes..], &mut self.ends[ends..]);
            (result, self.filled) = (read.0, (bytes + read.2, ends + read.3));
        }
        (result == ReadRecordResult::Record).then(|| {
            let ends = &self.ends[..std::mem::take(&mut self.filled).1];
            let field = |(start, &end): (&usize, _)| {
                String::from_utf8_lossy(&self.bytes[*start..end]).into_owned()
            };
            [0].iter().chain(ends).zip(ends).map(field).collect()
        })
    }
}

/// The fields of one line. `None` if a quote is not closed.
pub(super) fn split(line: &str, delimiter: u8) -> Option<Vec<String>> {
    thread_local! {
        // A splitter takes far longer to build than a line takes to split.
        static SPLITTERS: RefCell<[Option<Splitter>; DELIMITERS.len()]> = RefCell::default();
    }
    if line.is_empty() {
        return Some(vec![String::new()]);
    }
    let place = DELIMITERS.iter().position(|&known| known == delimiter)?;
    SPLITTERS.with_borrow_mut(|splitters| {
        let splitter = splitters[place].get_or_insert_with(|| Splitter::new(delimiter));
        splitter.reader.reset();
        splitter.filled = (0, 0);
        splitter.feed(line.as_bytes())
    })
}
