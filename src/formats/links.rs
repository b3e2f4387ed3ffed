//! Finds the puzzle inside a link. Nothing is ever fetched.

use percent_encoding::percent_decode_str;

use super::import::ImportSource;
use super::pzpr;

/// How the compressed form of a JSON object begins.
const DATA_OPENER: &str = "N4I";
const SUDOKUPAD_HOSTS: [&str; 3] =
    ["sudokupad.app", "sudokupad.svencodes.com", "app.crackingthecryptic.com"];
const FPUZZLES_HOST: &str = "f-puzzles.com";
const SUDOKUMAKER_HOST: &str = "sudokumaker.app";
const ISS_HOST: &str = "sigh.github.io";
const SHORTENERS: [&str; 3] = ["tinyurl.com", "bit.ly", "git.io"];
/// The longer comes first, as the shorter begins it.
const WRAPPED_PREFIXES: [&str; 2] = ["fpuzzles", "fpuz"];
const SCL_PREFIXES: [&str; 2] = ["scl", "ctc"];
const SCF_PREFIX: &str = "scf";
/// A short link's name may begin like a prefix, but data is longer than this.
const MAX_ID_BYTES: usize = 16;

const SHORT: &str = "this is a short link: its puzzle is on a server, and nothing is fetched. Open \
    it in a browser and copy the long link: `Export` in f-puzzles gives one with `?load=`, and \
    SudokuMaker has one with `?puzzle=` in its address bar";

/// `None` unless the text is a link to a puzzle site, or the data of one.
pub(super) fn parse(text: &str) -> Option<ImportSource> {
    let text = text.trim().trim_matches(['"', '\'', '<', '>']);
    if let Some(data) = wrapped_data(text) {
        return Some(ImportSource::PackedJson(decoded(data)));
    } else if let Some(data) = scl_data(text) {
        return Some(ImportSource::Scl(decoded(data)));
    }
    let address = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"));
    let (host, rest) = address.unwrap_or(text).split_once('/').unwrap_or_default();
    let is_at = |site: &&str| {
        host.strip_suffix(site).is_some_and(|name| name.is_empty() || name.ends_with('.'))
    };
    if let (true, Some((_, query))) = (pzpr::HOSTS.iter().any(is_at), rest.split_once('?')) {
        return Some(ImportSource::Pzpr(query.to_owned()));
    }
    let is_sudokupad = SUDOKUPAD_HOSTS.iter().any(is_at);
    let has_short_links = [FPUZZLES_HOST, SUDOKUMAKER_HOST].iter().chain(&SHORTENERS).any(is_at);
    if address.is_none() && !is_sudokupad && !has_short_links && !is_at(&ISS_HOST) {
        return None;
    }
    let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
    let parameter = |name: &str| {
        query.split(['&', '#']).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    };
    let folders = ["puzzle/", "sudoku/"];
    let in_path = folders.iter().find_map(|folder| path.strip_prefix(folder)).unwrap_or(path);
    let puzzle = parameter("puzzleid").or_else(|| parameter("load")).unwrap_or(in_path);
    let constraints = parameter("q").filter(|text| is_at(&ISS_HOST) || text.starts_with('.'));
    let made =
        parameter("puzzle").filter(|it| is_at(&SUDOKUMAKER_HOST) || it.starts_with(DATA_OPENER));
    let scf =
        puzzle.strip_prefix(SCF_PREFIX).filter(|_| is_sudokupad && puzzle.len() > MAX_ID_BYTES);

    if let Some(data) =
        wrapped_data(puzzle).or(parameter("load").filter(|_| !is_sudokupad)).or(made)
    {
        Some(ImportSource::PackedJson(decoded(data)))
    } else if let Some(constraints) = constraints {
        Some(ImportSource::Iss(decoded(&constraints.replace('+', " "))))
    } else if let Some(data) = scl_data(puzzle) {
        Some(ImportSource::Scl(decoded(data)))
    } else if let Some(data) = scf {
        Some(ImportSource::Scf(decoded(data)))
    } else {
        let names_puzzle = !puzzle.is_empty() || !query.is_empty();
        ((is_sudokupad || has_short_links) && names_puzzle)
            .then_some(ImportSource::Unreadable(SHORT))
    }
}

/// Compressed JSON, bare or after one of SudokuPad's prefixes.
fn wrapped_data(text: &str) -> Option<&str> {
    let data = WRAPPED_PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(text);
    compressed(data, DATA_OPENER)
}

/// Its keys need not be quoted, so only the brace that opens it is known.
fn scl_data(text: &str) -> Option<&str> {
    let data = SCL_PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix))?;
    compressed(data, &DATA_OPENER[..2]).filter(|_| text.len() > MAX_ID_BYTES)
}

fn compressed<'a>(text: &'a str, opener: &str) -> Option<&'a str> {
    text.starts_with(opener).then_some(())?;
    let data = &text[..memchr::memchr3(b'?', b'&', b'#', text.as_bytes()).unwrap_or(text.len())];
    // The rows of large grids have these letters too, but in one case, and with dots.
    (data.contains(char::is_lowercase) && !data.contains('.')).then_some(data)
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
