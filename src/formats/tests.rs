use std::io::{self, Read};

use rand::RngExt;

use super::*;
use crate::error::{Error, ErrorKind};
use crate::testing::{Random, Square, for_each_seed, pick};

/// The codes of a puzzle, or the line and the cause of its error.
type Reading = Result<Vec<u8>, (usize, String)>;

/// A stream that gives only so many bytes at a time.
struct Trickle(io::Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

fn drain(mut reader: Reader, most: usize) -> Vec<Reading> {
    let mut readings = Vec::new();
    while let Some(item) = reader.next(most).transpose() {
        let Ok(item) = item else { return vec![Err((0, "not text".to_owned()))] };
        match item {
            Item::Grids(batch) => {
                assert!((1..=most).contains(&batch.len()));
                readings.extend(batch.codes.chunks(batch.cells()).map(|codes| Ok(codes.to_vec())));
            }
            Item::Malformed(line, cause) => readings.push(Err((line, cause))),
            Item::Variant(variant) => readings.push(Err((0, format!("{variant:?}")))),
            Item::Graph(_) => readings.push(Err((0, "a graph".to_owned()))),
            Item::Model(_) | Item::FlatZinc(_) | Item::Maps(_) | Item::Import(_) => {
                readings.push(Err((0, "a model".to_owned())))
            }
        }
    }
    readings
}

/// One puzzle at a time never takes the fast path. Batches do, and must read the same however
/// the bytes arrive. Only what looks like a clue may come too late for its grid.
#[track_caller]
fn read_as(text: &[u8], format: Option<Format>, notation: &Notation) -> Vec<Reading> {
    let read = |most, bytes_at_once, readiness: Option<crate::platform::Readiness>| {
        let stream = Box::new(Trickle(io::Cursor::new(text.to_vec()), bytes_at_once));
        drain(Reader::new(stream, readiness, format, notation.clone()), most)
    };
    let (slowly, shown) = (read(1, usize::MAX, None), String::from_utf8_lossy(text));
    for (most, bytes) in [(1000, usize::MAX), (3, 1), (1000, 100)] {
        assert_eq!(read(most, bytes, None), slowly, "{shown:?}");
    }
    let has_clues =
        |all: &[Reading]| all.iter().any(|it| it.as_ref().is_err_and(|it| it.1.contains("rule")));
    for (most, bytes) in [(3, 1), (1000, 200)] {
        let piped = read(most, bytes, Some(Box::new(|| false)));
        assert!(piped == slowly || has_clues(&piped), "{shown:?}");
    }
    slowly
}

#[track_caller]
fn read(text: &str) -> Vec<Reading> {
    read_as(text.as_bytes(), None, &Notation::default())
}

/// A Latin square with two cells in five blanked.
fn puzzle(side: usize) -> Vec<u8> {
    let cells = Square::latin(side).pattern.into_iter().enumerate();
    cells.map(|(cell, value)| if cell * cell % 5 == 1 { 0 } else { value as u8 }).collect()
}

fn letters(codes: &[u8]) -> String {
    codes.iter().map(|&code| Symbols::default().symbol(code.into()).unwrap_or('.')).collect()
}

fn numbers(codes: &[u8]) -> String {
    codes.iter().map(|code| format!("{code:2}")).collect::<Vec<_>>().join(" ")
}

fn rows(codes: &[u8], write: impl Fn(&[u8]) -> String) -> String {
    codes.chunks(codes.len().isqrt()).map(|row| write(row) + "\n").collect()
}

/// A 9x9 board, with `bar` between boxes and `rule` between bands.
fn board(codes: &[u8], gap: &str, bar: &str, rule: &str) -> String {
    let cells = |codes: &[u8]| codes.chunks(1).map(letters).collect::<Vec<_>>().join(gap);
    let row = |row: &[u8]| row.chunks(3).map(cells).collect::<Vec<_>>().join(bar) + "\n";
    codes
        .chunks(27)
        .map(|band| band.chunks(9).map(row).collect())
        .collect::<Vec<String>>()
        .join(rule)
}

#[track_caller]
fn assert_error(reading: &Reading, line: usize, cause: &str) {
    assert!(
        matches!(reading, Err(error) if error.0 == line && error.1.contains(cause)),
        "{reading:?}"
    );
}

#[test]
fn one_puzzle_reads_the_same_in_every_layout() {
    let (codes, line) = (puzzle(9), letters(&puzzle(9)));
    let solution: Vec<u8> = Square::latin(9).pattern.iter().map(|&value| value as u8).collect();
    for layout in [
        format!("{line}\n"),
        format!("{}\n", line.replace('.', "0")),
        format!("{}\n", line.replace('.', "_")),
        format!("# a comment\n\n  {line}  # another\n"),
        format!("{line}\t7.2\n"),
        format!("{line}:1:{}\n", letters(&solution)),
        format!("{}\n", numbers(&codes)),
        rows(&codes, letters),
        rows(&codes, numbers) + "\n",
        board(&codes, " ", " | ", "------+-------+------\n"),
        board(&codes, "", "|", "---+---+---\n"),
        board(&codes, " ", " │ ", "──────┼───────┼──────\n"),
        board(&codes, "", " ", "\n") + "\n",
    ] {
        for text in ["\n", "\r\n", "\r"].map(|ending| layout.repeat(3).replace('\n', ending)) {
            assert_eq!(read(&text), vec![Ok(codes.clone()); 3], "{text}");
            assert_eq!(read(&format!("\u{feff}{}", text.trim_end())), read(&text), "{text}");
        }
    }
}

#[test]
fn every_size_is_read_as_a_line_and_as_a_grid() {
    for side in (1..=36).chain([49, 64, 81, 99, 100]) {
        let codes = puzzle(side);
        let mut layouts = vec![rows(&codes, numbers)];
        layouts.extend((side <= 35).then(|| rows(&codes, letters)));
        // A 2x2 puzzle on one line, such as `1.21`, is taken for a number.
        layouts.extend((side <= 35 && side != 2).then(|| letters(&codes).to_lowercase()));
        layouts.extend((side <= 36).then(|| numbers(&codes)));
        for text in layouts {
            assert_eq!(read(&text), [Ok(codes.clone())], "{text}");
        }
    }
}

#[test]
fn a_square_number_of_cells_is_a_row_or_a_puzzle_by_what_it_holds() {
    for side in [3, 4, 5] {
        let (small, large) = (Square::latin(side).pattern, puzzle(side * side));
        let small: Vec<u8> = small.iter().map(|&value| value as u8).collect();
        for lines in [1, side * side, side * side + 1] {
            let text = format!("{}\n", letters(&small)).repeat(lines);
            assert_eq!(read(&text), vec![Ok(small.clone()); lines], "{text}");
        }
        assert_eq!(read(&rows(&large, letters).repeat(2)), vec![Ok(large); 2]);
    }
}

#[test]
fn a_format_or_a_size_settles_what_the_content_cannot() {
    let text = format!("{}\n", ".".repeat(16)).repeat(16);
    let count = |format, side| {
        read_as(text.as_bytes(), format, &Notation { side, ..Notation::default() }).len()
    };
    assert_eq!((count(Some(Format::Grid), None), count(Some(Format::Line), None)), (1, 16));
    assert_eq!((count(None, Some(16)), count(None, Some(4))), (1, 16));
}

#[test]
fn sizes_may_change_within_a_file() {
    let puzzles = [9, 9, 6, 16, 4, 9].map(puzzle);
    let text: String = puzzles.iter().map(|codes| letters(codes) + "\n").collect();
    assert_eq!(read(&text), puzzles.map(Ok));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_are_read() {
    let line = letters(&puzzle(9));
    for (bad, cause) in [
        (line[1..].to_owned(), "has 80 cells, but a 9x9 one has 81"),
        (format!("{line}1"), "has 82 cells"),
        (format!("{}x{}", &line[..10], &line[11..]), "`x` at r2c2"),
        (line[..12].to_owned(), "has 12 cells"),
        ("1".repeat(lines::MAX_LINE_BYTES + 50), "past the limit"),
    ] {
        let readings = read(&format!("{line}\n{line}\n{bad}\n{line}\n"));
        assert_error(&readings[2], 3, cause);
        assert_eq!([&readings[..2], &readings[3..]].concat(), vec![Ok(puzzle(9)); 3]);
    }
}

#[test]
fn a_bad_grid_is_reported_and_the_rest_are_read() {
    let good = rows(&puzzle(9), letters);
    for (bad, line, cause) in [
        (good[1..].to_owned(), 1, "row 1 has 8 cells, but the grid is 9 wide"),
        (format!("{}{}", &good[..40], &good[41..]), 5, "row 5 has 8 cells"),
        (good[10..].to_owned(), 1, "has only 8 rows"),
        (rows(&puzzle(9), numbers).replacen(" 1", "12", 1), 1, "`12` at r1c1"),
    ] {
        let readings = read(&format!("{bad}\n{good}"));
        assert_error(&readings[0], line, cause);
        assert_eq!(readings[1..], [Ok(puzzle(9))]);
    }
}

#[test]
fn an_error_that_ends_the_input_knows_its_kind_and_its_line() {
    let text = format!("id,puzzle\n1,{0}\n2,\"{0}\n", letters(&puzzle(9)));
    let mut reader = Reader::new(Box::new(io::Cursor::new(text)), None, None, Notation::default());
    let error: Error = reader.next(9).unwrap_err().downcast().unwrap();
    assert_eq!(error.to_string(), "line 3: a quote is not closed");
    assert_eq!((error.kind(), error.position().unwrap().line), (ErrorKind::Input, 3));
}

#[test]
fn a_first_line_with_no_cells_is_passed_over_like_any_other() {
    let line = letters(&puzzle(9));
    assert_eq!(read("|"), []);
    assert_eq!(read(&format!(", ,\n{line}\n, ,\n")), [Ok(puzzle(9))]);
}

#[test]
fn chosen_digits_replace_the_default_ones() {
    let notation =
        Notation { symbols: Symbols::new("0aβ*").unwrap(), side: Some(4), ..Notation::default() };
    let readings = read_as("0Aβ*............\n1...............".as_bytes(), None, &notation);
    assert_eq!(readings[0].as_ref().unwrap()[..5], [1, 2, 3, 4, 0]);
    assert_error(&readings[1], 2, "`1` at r1c1");
    assert!(["", "aba", "1.2", "1 2"].iter().all(|digits| Symbols::new(digits).is_err()));
}

#[test]
fn a_model_is_told_by_its_first_statement() {
    for text in ["use sudoku", "# note\n\npencilmark 1\n", "var x in 1..2", "grid 2 by 2 of 1..2"] {
        assert_eq!(read(text), [Err((0, "a model".to_owned()))]);
    }
}

#[test]
fn forms_that_are_not_understood_are_never_taken_for_another_puzzle() {
    let (codes, line) = (puzzle(9), letters(&puzzle(9)));
    let csv = rows(&codes, |row| row.chunks(1).map(letters).collect::<Vec<_>>().join(","))
        .replace('.', "");
    let utf16 = format!("\u{feff}{line}\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let titled = format!("Grid 01\n{}", rows(&codes, letters));
    let spaces = rows(&codes, letters).replace('.', " ");
    for text in [
        csv.replace(',', "\t").into_bytes(),
        csv.into_bytes(),
        utf16,
        titled.into_bytes(),
        spaces.into_bytes(),
    ] {
        let readings = read_as(&text, None, &Notation::default());
        assert!(readings.iter().any(Result::is_err) || readings == [Ok(codes.clone())]);
    }
}

fn damaged_file(random: &mut Random) -> Vec<u8> {
    let codes = puzzle(pick(random, &[1, 2, 4, 6, 9, 9, 12]));
    let layouts = [
        letters(&codes) + "\n",
        numbers(&codes) + "\n",
        rows(&codes, letters),
        rows(&codes, numbers),
    ];
    let mut text =
        pick(random, &[0, 0, 0, 1, 2, 3].map(|layout| &layouts[layout])).repeat(5).into_bytes();
    for _ in 0..random.random_range(1..=5) {
        let (at, byte) = (
            random.random_range(0..text.len()),
            pick(random, b"\n\n\r\t |+-=,:;#._*009aAzZ\0\xc3\xff"),
        );
        match random.random_range(0..4) {
            0 => drop(text.remove(at)),
            1 => text.insert(at, byte),
            _ => text[at] = byte,
        }
    }
    text
}

#[test]
fn no_damaged_file_panics_or_parts_the_fast_path_from_the_slow_one() {
    for_each_seed(2000, |random| {
        let symbols = pick(random, &[None, None, None, Some("0123456789AB"), Some("123456789")]);
        let notation = Notation {
            symbols: symbols.map_or_else(Symbols::default, |digits| Symbols::new(digits).unwrap()),
            side: pick(random, &[None, None, None, Some(9), Some(1)]),
            values: pick(random, &[None, None, None, Some(9), Some(12)]),
            ..Notation::default()
        };
        let format = pick(random, &[None, None, Some(Format::Line), Some(Format::Grid)]);
        for codes in read_as(&damaged_file(random), format, &notation).into_iter().flatten() {
            let values = notation.values.unwrap_or(codes.len().isqrt());
            assert!(codes.iter().all(|&code| usize::from(code) <= values));
        }
    });
}

#[test]
fn no_damaged_variant_or_document_panics() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/readings"));
    let mut files: Vec<_> =
        folder.unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    files.sort_unstable();
    let insertions =
        ["0", "99", "256", "18446744073709551615", "-1", "\n", " ", ",", "é", "[]", "z"];
    for_each_seed(3000, |random| {
        let mut text = files[random.random_range(0..files.len())].clone();
        for _ in 0..random.random_range(1..=3) {
            let other = &files[random.random_range(0..files.len())];
            let (at, from) =
                (random.random_range(0..=text.len()), random.random_range(0..other.len()));
            let new = match random.random() {
                true => pick(random, &insertions).as_bytes(),
                false => &other[from..other.len().min(from + random.random_range(0..200))],
            };
            text.splice(at..text.len().min(at + random.random_range(0..3)), new.iter().copied());
        }
        let reader = Reader::new(Box::new(io::Cursor::new(text)), None, None, Notation::default());
        for codes in drain(reader, 5).into_iter().flatten() {
            assert!(codes.iter().all(|&code| usize::from(code) <= codes.len().isqrt()));
        }
    });
}
