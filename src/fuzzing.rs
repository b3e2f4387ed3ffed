//! What each target in `fuzz/` does with its bytes. None may panic or hang.

use std::io::{self, Cursor, Read};

use crate::formats::{Format, GridWriter, Item, Notation, Reader, Symbols};
use crate::language::Model;

/// Loading takes far longer than reading, so only one import in this many is loaded too.
const IMPORTS_PER_LOAD: usize = 16;

/// The model language: parsed, evaluated and drawn.
pub fn model(bytes: &[u8]) {
    let Ok(model) = Model::from_bytes("<fuzz>", None, bytes.to_vec()) else { return };
    // A path made of noise could name any file on the machine.
    let opens_file =
        model.text().split("use").skip(1).any(|rest| rest.trim_start().starts_with('"'));
    if !opens_file && let Ok(network) = model.load() {
        let _ = network.drawing();
    }
}

/// The text of a pattern, and of a listed machine.
pub fn machine(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes).replace('"', "");
    for reader in ["matches", "accepts"] {
        let call = format!(r#"{reader}("""{text}""", x[1..2], 2, none, x[3..4])"#);
        model(format!("var x[4] in [0, 1, 2, 3, 9]\n{call}").as_bytes());
    }
}

/// A file of any form: as it is detected, and again with options that its length picks.
pub fn files(bytes: &[u8]) {
    read(bytes, None);
    let pick = |period: usize, choices: usize| bytes.len() / period % choices;
    let formats =
        [Format::Line, Format::Grid, Format::Json, Format::Yaml, Format::Xml, Format::Non];
    let format = formats.get(pick(1, formats.len() + 1)).copied();
    let digits = ["", "", "0123456789ABCDEF", "αβγδ"][pick(4, 4)];
    let notation = Notation {
        symbols: Symbols::new(digits).unwrap_or_default(),
        side: [None, None, Some(1), Some(4), Some(9)][pick(1, 5)],
        values: [None, None, Some(2)][pick(1, 3)],
        skips_unknown: true,
        ..Notation::default()
    };
    let pipe = Trickle(Cursor::new(bytes.to_vec()));
    drain(
        Reader::new(Box::new(pipe), Some(Box::new(|| false)), format, notation.clone()),
        &notation,
    );
}

/// A DIMACS graph.
pub fn graph(bytes: &[u8]) {
    read(bytes, Some(Format::Dimacs));
}

/// FlatZinc, as far as its network.
pub fn flatzinc(bytes: &[u8]) {
    read(bytes, Some(Format::FlatZinc));
}

/// ISS strings, short forms and links.
pub fn iss(bytes: &[u8]) {
    read(bytes, Some(Format::Iss));
}

/// The JSON of f-puzzles, its links and their compressed data.
pub fn fpuzzles(bytes: &[u8]) {
    read(bytes, Some(Format::Fpuzzles));
}

/// The JSON of SudokuMaker, and the bytes as the data of each kind of link to it or to SudokuPad.
pub fn links(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let data = lz_str::compress_to_encoded_uri_component(&*text);
    read(bytes, Some(Format::Json));
    for link in [
        format!("sudokumaker.app/?puzzle={data}"),
        format!("sudokupad.app/scl{data}"),
        format!("sudokupad.app/scf{text}"),
    ] {
        read(link.as_bytes(), None);
    }
}

fn read(bytes: &[u8], format: Option<Format>) {
    let notation = Notation { skips_unknown: bytes.len() % 3 == 1, ..Notation::default() };
    let file = Box::new(Cursor::new(bytes.to_vec()));
    drain(Reader::new(file, None, format, notation.clone()), &notation);
}

/// Uses each item as a command would.
fn drain(mut reader: Reader, notation: &Notation) {
    let plain = |shape| {
        GridWriter::new(shape, notation.symbols_for(shape), notation.values_at(shape.side), false)
    };
    while let Ok(Some(item)) = reader.next(3) {
        match item {
            Item::Grids(batch) => {
                assert_eq!(batch.codes.len(), batch.len() * batch.cells());
                for codes in batch.codes.chunks(batch.cells()) {
                    plain(batch.shape).grid(codes, &mut String::new());
                }
            }
            Item::Variant(variant) => {
                if let Some(marks) = variant.only_marks() {
                    assert_eq!(marks.cells.len(), marks.shape.side.pow(2));
                    plain(marks.shape).marks(marks, &mut String::new());
                }
            }
            Item::Graph(graph) => assert!(graph.max_degree() < graph.vertices),
            Item::Import(import) if import.text.len() % IMPORTS_PER_LOAD == 0 => {
                model(import.text.as_bytes());
            }
            Item::FlatZinc(text) => {
                drop(crate::flatzinc::load("<fuzz>", &text, &crate::stop::Stop::default()))
            }
            Item::Import(_) | Item::Maps(_) | Item::Model(_) | Item::Malformed(..) => {}
        }
        reader.is_finished();
    }
}

/// A stream that hands over a few bytes at a time, as a pipe may.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(37).read(buffer)
    }
}
