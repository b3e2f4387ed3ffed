//! The constraints on sets of cells.

use super::part::Part;
use super::writer::Writer;
use crate::formats::import::json::label;
use crate::formats::import::statements::Written;
use crate::formats::model_text::{CellName, listed, unique};

/// On a rectangle it runs from a top corner as far as it can.
pub(super) fn diagonal(writer: &mut Writer, is_rising: bool) -> Written {
    let width = writer.board.width;
    match (writer.board.height == width, is_rising) {
        (true, true) => writer.calls.push("rising_diagonal()"),
        (true, false) => writer.calls.push("falling_diagonal()"),
        (false, true) => writer.calls.push(format!("extra_region(ray(r1c{width}, [1, -1]))")),
        (false, false) => writer.calls.push("extra_region(ray(r1c1, [1, 1]))"),
    }
}

pub(super) fn disjoint_groups(writer: &mut Writer) -> Written {
    if writer.board.common_area().is_none() {
        return writer.refuse("it needs regions, all of one size");
    }
    writer.needs_regions = true;
    writer.calls.push("disjoint_groups()")
}

/// The rule lets off every neighbour with the same mark, but SudokuMaker only those in one constraint.
pub(super) fn fortress(writer: &mut Writer, constraint: Part, rule: &'static str) -> Written {
    let cells = constraint.cells("cells")?;
    let touches_earlier = |&&CellName(row, column): &&CellName| {
        let near = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)];
        near.iter().any(|it| writer.fortresses.contains(&(rule, CellName(it.0, it.1))))
    };
    if let Some(cell) = cells.iter().find(touches_earlier) {
        return writer.refuse(format!("{cell} is beside a {rule} of another constraint"));
    }
    writer.fortresses.extend(cells.iter().map(|&cell| (rule, cell)));
    writer.area(rule, constraint, 1)
}

pub(super) fn cages(writer: &mut Writer, constraint: Part) -> Written {
    for cage in constraint.clues("cages")? {
        let cells = cage.cells("cells")?;
        if !cells.is_empty() {
            writer.calls.cage(cage.number("value")?.filter(|&total| total != 0), &cells)?;
        }
    }
    Ok(())
}

/// A group lists the cells that hold one digit, so the first of each make a shape,
/// and the second its copy.
pub(super) fn clones(writer: &mut Writer, constraint: Part) -> Written {
    let mut groups = Vec::from_iter(constraint.lines("groups")?.iter().map(|it| unique(it)));
    for copy in 1.. {
        groups.retain(|group| group.len() > copy);
        if groups.is_empty() {
            break;
        }
        let (cells, copies): (Vec<_>, Vec<_>) = groups.iter().map(|it| (it[0], it[copy])).unzip();
        writer.calls.clone_of(&cells, &copies)?;
    }
    Ok(())
}

pub(super) fn quadruples(writer: &mut Writer, constraint: Part) -> Written {
    let board = writer.board;
    for clue in constraint.clues("clues")? {
        let (row, column) =
            clue.field("corner").place("corner", board.height + 1, board.width + 1)?;
        let around = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|it| CellName(row + it.0, column + it.1));
        let cells = Vec::from_iter(around.into_iter().filter(|&cell| board.has(cell)));
        let digits = clue.each("digits", Part::integer)?;
        let are_digits = digits.iter().all(|digit| board.digits.contains(digit));
        match (digits.len(), listed(&digits)) {
            (0, _) => {}
            (..=4, digits) if cells.len() == 4 && are_digits => {
                writer.calls.call("quadruple", format!("{}, {digits}", cells[0]))?;
            }
            (_, digits) => {
                writer.calls.call("contains_at_least", format!("[{digits}], {}", listed(cells)))?;
            }
        }
    }
    Ok(())
}

pub(super) fn look_and_say(writer: &mut Writer, constraint: Part) -> Written {
    for cage in constraint.clues("cages")? {
        let (clue, cells) = (label(&cage.json["value"]), unique(&cage.cells("cells")?));
        let counted = Vec::from_iter(clue.bytes().skip(1).step_by(2));
        if cells.is_empty() {
            continue;
        } else if clue.is_empty() {
            writer.decorate("cage", &cells, "orange")?;
        } else if clue.bytes().all(|it| it.is_ascii_digit())
            && 2 * unique(&counted).len() == clue.len()
        {
            writer.calls.call("look_and_say", format!("\"{clue}\", {}", listed(cells)))?;
        } else {
            writer.refuse(format!("{clue:?} is not pairs of a count and a different digit"))?;
        }
    }
    Ok(())
}
