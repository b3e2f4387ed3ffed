//! Dots, Xs and Vs, and the negative constraints that hold where there are none.
//!
//! Each negative constraint has its own list of the edges that it lets off. If those are just the
//! marks of a kind, it becomes a rule that reads the marks, and so follows them when clues change.

use std::collections::BTreeSet;

use super::mark::{DIFFERENCES, Mark, RATIOS, SUMS};
use super::part::Part;
use super::writer::Writer;
use crate::formats::import::statements::{Written, named};
use crate::formats::model_text::{CellName, listed};

type Edges = BTreeSet<[CellName; 2]>;

pub(super) fn non_consecutive(writer: &mut Writer) -> Written {
    no_differences(writer, &[1], Edges::new())
}

pub(super) fn differences(writer: &mut Writer, constraint: Part) -> Written {
    let (barred, own) = write_marks(writer, constraint)?;
    no_differences(writer, &barred, own)
}

pub(super) fn ratios(writer: &mut Writer, constraint: Part) -> Written {
    let (barred, mut excused) = write_marks(writer, constraint)?;
    if barred.is_empty() {
        return Ok(());
    }
    excused.extend(edges(writer, |mark| mark.kind == DIFFERENCES && mark.overrides));
    let black = writer.marks.iter().filter(|mark| mark.kind == RATIOS && mark.value > 1);
    let used = BTreeSet::from_iter(black.map(|mark| mark.value));
    let are_used = if used.is_empty() { barred == [2] } else { used.iter().eq(&barred) };
    match are_used && excused == dots(writer) {
        true => writer.calls.push("all_black_dots_given()"),
        false => negative(writer, "no_ratio", &barred, &excused),
    }
}

pub(super) fn sums(writer: &mut Writer, constraint: Part) -> Written {
    let (barred, own) = write_marks(writer, constraint)?;
    match barred[..] {
        [] => Ok(()),
        [5, 10] if own == edges(writer, |mark| mark.kind == SUMS && mark.rule().is_some()) => {
            writer.calls.push("all_xv_given()")
        }
        _ => negative(writer, "no_sum", &barred, &own),
    }
}

/// Gives the numbers that its negative constraint bars, rising, and the edges that it marks.
fn write_marks(writer: &mut Writer, constraint: Part) -> Result<(Vec<i64>, Edges), String> {
    let marks = Mark::all_of(constraint)?;
    for mark @ &Mark { edge: [a, b], value, .. } in &marks {
        match (mark.rule(), mark.kind, value) {
            (Some((rule, option)), ..) => writer.calls.call(rule, format!("{a}, {b}{option}")),
            (None, DIFFERENCES, 0) | (None, RATIOS, 1) => writer.calls.push(format!("{a} == {b}")),
            // It is not drawn, and only lets its edge off.
            (None, SUMS, _) => Ok(()),
            _ => writer.refuse(format!("the dot between {a} and {b} has the value {value}")),
        }?;
    }
    let barred = BTreeSet::from_iter(constraint.each("negative", Part::integer)?);
    Ok((barred.into_iter().collect(), marks.iter().map(|mark| mark.edge).collect()))
}

/// A black dot lets its edge off only if some pair in its ratio has a barred difference.
fn no_differences(writer: &mut Writer, barred: &[i64], mut excused: Edges) -> Written {
    if barred.is_empty() {
        return Ok(());
    }
    let is_barred = |difference: i64| barred.binary_search(&difference).is_ok();
    let highest = *writer.board.digits.end();
    excused.extend(edges(writer, |&Mark { kind, value, overrides, .. }| match kind {
        DIFFERENCES => value == 1 && is_barred(1),
        RATIOS if overrides && value > 0 => {
            (1..=highest / value).any(|low| is_barred(low * (value - 1)))
        }
        _ => false,
    }));
    match barred {
        [1] if excused == dots(writer) => writer.calls.push("non_consecutive()"),
        [1] if excused.is_empty() => writer.calls.push("non_consecutive(except_dots = false)"),
        _ => negative(writer, "no_difference", barred, &excused),
    }
}

fn negative(writer: &mut Writer, rule: &str, barred: &[i64], excused: &Edges) -> Written {
    let pairs = excused.iter().map(|[a, b]| format!("[{a}, {b}]"));
    let except = (!excused.is_empty()).then(|| format!("[{}]", listed(pairs)));
    writer.calls.call(rule, format!("{barred:?}{}", named("except", except)))
}

/// Those that the library knows as dots.
fn dots(writer: &Writer) -> Edges {
    edges(writer, |mark| mark.kind != SUMS && mark.rule().is_some())
}

fn edges(writer: &Writer, is_wanted: impl Fn(&Mark) -> bool) -> Edges {
    writer.marks.iter().filter(|mark| is_wanted(mark)).map(|mark| mark.edge).collect()
}
