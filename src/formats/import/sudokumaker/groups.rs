//! The constraints on groups of digits, such as low, middle and high. A group is a bit for each digit.

use super::part::Part;
use super::writer::Writer;
use crate::formats::import::statements::{Written, named};
use crate::formats::model_text::listed;

enum Groups {
    Entropy,
    Remainders(usize),
    /// As an argument.
    Other(String),
}

pub(super) fn squares(writer: &mut Writer, constraint: Part) -> Written {
    match read(writer, constraint)? {
        None => Ok(()),
        Some(Groups::Entropy) => writer.calls.push("global_entropy()"),
        Some(Groups::Remainders(3)) => writer.calls.push("global_modular()"),
        Some(Groups::Remainders(modulus)) => {
            writer.calls.call("global_groups", format!("{:?}", remainders(writer, modulus)))
        }
        Some(Groups::Other(groups)) => writer.calls.call("global_groups", groups),
    }
}

pub(super) fn lines(writer: &mut Writer, constraint: Part) -> Written {
    let Some(groups) = read(writer, constraint)? else { return Ok(()) };
    for line in constraint.lines("lines")?.iter().filter(|line| line.len() > 1).map(listed) {
        match &groups {
            Groups::Entropy => writer.calls.call("entropic", line),
            &Groups::Remainders(modulus) => {
                let modulus = named("modulus", Some(modulus).filter(|&modulus| modulus != 3));
                writer.calls.call("modular", line + &modulus)
            }
            Groups::Other(groups) => writer.calls.call("group_line", format!("{groups}, {line}")),
        }?;
    }
    Ok(())
}

/// `None` if there are none, or they are refused.
fn read(writer: &mut Writer, constraint: Part) -> Result<Option<Groups>, String> {
    let masks = constraint.each("groups", Part::integer)?;
    let digits = writer.board.digits.clone();
    if masks.is_empty() {
        return Ok(None);
    }
    let members = |mask: i64| digits.clone().filter(move |&it| it < 31 && mask >> it & 1 == 1);
    let (mut groups, mut seen) = (Vec::<Vec<i64>>::new(), 0);
    for mask in masks {
        if mask & seen != 0 || members(mask).next().is_none() {
            return writer
                .refuse("a group is empty, or shares a digit with another")
                .map(|()| None);
        }
        seen |= mask;
        groups.push(members(mask).collect());
    }
    groups.sort_unstable();
    Ok(Some(match groups.len() {
        _ if digits == (1..=9) && groups == [[1, 2, 3], [4, 5, 6], [7, 8, 9]] => Groups::Entropy,
        modulus @ 2.. if groups == remainders(writer, modulus) => Groups::Remainders(modulus),
        _ => Groups::Other(format!("{groups:?}")),
    }))
}

fn remainders(writer: &Writer, modulus: usize) -> Vec<Vec<i64>> {
    let group = |first| writer.board.digits.clone().skip(first).step_by(modulus).collect();
    (0..modulus).map(group).collect()
}
