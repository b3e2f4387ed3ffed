//! The declarations that open the model, and the rules about the whole grid.

use std::fmt::Write;

use super::board::{Group, IssBoard, squarest_box};
use super::items::IssItem;
use super::{Result, outside};
use crate::formats::model_text;

/// The grid, the extra cells and the jigsaws.
pub(super) fn opening(board: &IssBoard) -> String {
    let IssBoard { height, width, area, boxes, .. } = *board;
    let (low, high) = (board.values.start(), board.values.end());
    let is_latin = height == width && board.values == (1..=width);
    let mut text = match boxes {
        _ if board.is_raw => format!("grid {height} by {width} of {low}..{high}"),
        Some((3, 3)) if is_latin && width == 9 => "use sudoku".to_owned(),
        Some(_) if is_latin && area == width => format!("use sudoku(size = {width})"),
        None if is_latin => format!("use qwh(size = {width})"),
        _ => format!(
            "use custom_sudoku(height = {height}, width = {width}, digits = {low}..{high}, box = {})",
            boxes.map_or("none".to_owned(), |(height, width)| format!("{height}x{width}"))
        ),
    };
    text += "\nuse variants\n\n";
    for Group { name, label, len, width, has_rows, values, .. } in &board.groups[1..] {
        let lengths = match len {
            _ if *has_rows => format!("[{}, {width}]", len / width),
            1 => String::new(),
            _ => format!("[{len}]"),
        };
        let comment = if label.is_empty() { "" } else { "  # " };
        let (low, high) = (values.start(), values.end());
        let _ = writeln!(text, "var {name}{lengths} in {low}..{high}{comment}{label}");
    }
    for pieces in &board.jigsaws {
        let keeps = if boxes.is_some() { ", keep_boxes = true" } else { "" };
        let sized =
            if area == height.max(width) { String::new() } else { format!(", area = {area}") };
        let _ = writeln!(text, "{}{keeps}{sized})", open_map("jigsaw", board, pieces));
    }
    text
}

/// A call whose argument is a map of the pieces, without its closing bracket.
fn open_map(rule: &str, board: &IssBoard, pieces: &[Option<usize>]) -> String {
    let word = |piece: usize| match u8::try_from(piece) {
        Ok(piece @ ..26) => char::from(b'A' + piece).to_string(),
        _ => piece.to_string(),
    };
    let words = pieces.iter().map(|piece| piece.map_or(".".to_owned(), word));
    model_text::map(rule, words, board.width, 1).trim_end_matches([')', '\n']).to_owned()
}

/// The statement for a layout item, unless the opening says all there is to say.
pub(super) fn statement(
    board: &IssBoard,
    item: &IssItem,
    warnings: &mut Vec<String>,
) -> Result<Option<String>> {
    let needs =
        |holds: bool, what: &str| if holds { Ok(()) } else { Err(format!("it needs {what}")) };
    let square = || needs(board.height == board.width, "a square grid");
    let one_to_nine = || needs(board.values == (1..=9), "the values 1-9");
    let mut box_of = |area: usize| {
        let shape = squarest_box(board.height, board.width, area);
        let complaint =
            format!("as in ISS, it states nothing: no box of {area} cells tiles the grid");
        warnings.extend(shape.is_none().then(|| item.about(complaint)));
        square().map(|()| shape)
    };
    let call = |text: &str| Some(text.to_owned());
    match item.name {
        "Shape" | "Var" | "Jigsaw" | "SearchPriority" => return Ok(None),
        "RegionSize" | "Diagonal" | "FullRankTies" => item.takes_at_most(1)?,
        _ => item.takes_at_most(0)?,
    }
    Ok(match (item.name, item.arg(0)) {
        ("Diagonal", "1") => square().map(|()| call("rising_diagonal()"))?,
        ("Diagonal", "-1") => square().map(|()| call("falling_diagonal()"))?,
        ("Diagonal", _) => return Err("a diagonal is 1 or -1".to_owned()),
        ("FullRankTies", "none") => outside::check_ranks(board).map(|()| call("no_rank_ties()"))?,
        ("FullRankTies", "" | "only-unclued" | "any") | ("NoBoxes" | "RegionSize", _) => None,
        ("FullRankTies", _) => return Err("ties are `none`, `only-unclued` or `any`".to_owned()),
        ("Windoku", _) => box_of(board.window_area)?.map(|(height, width)| {
            match board.boxes == Some((height, width)) {
                true => "windoku()".to_owned(),
                false => format!("windoku(box = {height}x{width})"),
            }
        }),
        ("DisjointSets", _) => box_of(board.area)?.map(|(height, width)| match board.boxes {
            Some(_) => "disjoint_groups()".to_owned(),
            None => format!(
                "for group in transpose(blocks({height}, {width})) {{ extra_region(group) }}"
            ),
        }),
        ("RegionSameValues", _) => same_values(board),
        ("AntiKnight", _) => call("anti_knight()"),
        ("AntiKing", _) => call("anti_king()"),
        ("AntiConsecutive", _) => call("non_consecutive(except_dots = false)"),
        ("AntiTaxicab", _) => {
            needs(!board.values.contains(&0), "values from 1").map(|()| call("anti_taxicab()"))?
        }
        ("GlobalEntropy", _) => one_to_nine().map(|()| call("global_entropy()"))?,
        ("GlobalMod", _) => {
            needs(board.digits() == 9, "nine values").map(|()| call("global_modular()"))?
        }
        ("DutchFlatmates", _) => one_to_nine().map(|()| call("dutch_flatmates()"))?,
        ("StrictKropki", _) => call("all_dots_given()"),
        ("StrictXV", _) => call("all_xv_given()"),
        ("ChaosConstruction", _) => call("chaos_regions(region)"),
        ("Doppelganger", _) => Some(format!(
            "doppelganger(row_lacks, column_lacks, {})",
            if board.boxes.is_some() { "box_lacks" } else { "[]" }
        )),
        (name, _) => return Err(format!("internal error: `{name}` is not a layout")),
    })
}

/// The largest of the rows, columns, boxes and pieces hold one set of digits.
fn same_values(board: &IssBoard) -> Option<String> {
    let boxes = board.boxes.map(|(height, width)| format!("blocks({height}, {width})"));
    let pieces = board.jigsaws.iter().map(|map| open_map("regions", board, map) + ")");
    let mut kinds = vec![(board.width, "rows".to_owned()), (board.height, "columns".to_owned())];
    kinds.extend(boxes.into_iter().chain(pieces).map(|regions| (board.area, regions)));
    let largest = kinds.iter().map(|kind| kind.0).max().filter(|&len| len < board.digits())?;
    let lists: Vec<String> =
        kinds.into_iter().filter(|kind| kind.0 == largest).map(|kind| kind.1).collect();
    Some(format!("same_digits({})", lists.join(" + ")))
}
