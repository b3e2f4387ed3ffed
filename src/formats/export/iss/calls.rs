//! The calls that ISS has a type for. Each gives `None` where the two could differ in meaning.

use super::Writer;
use crate::engine::Var;
use crate::formats::export::needs;
use crate::formats::import::iss::MAX_SUM_LINE_TOTAL;
use crate::formats::model_text::{CellName, listed, unique};
use crate::network::transcript::Call;
use crate::network::transcript::Datum::{self, Number};

/// The rules that take only cells, each with its type.
const LINES: [(&str, &str); 9] = [
    ("thermo", "Thermo"),
    ("renban", "Renban"),
    ("palindrome", "Palindrome"),
    ("between", "Between"),
    ("double_arrow", "DoubleArrow"),
    ("zipper", "Zipper"),
    ("equality_cage", "EqualityCage"),
    ("counting_circles", "CountingCircles"),
    ("extra_region", "AllDifferent"),
];

impl Writer<'_> {
    /// For the types that may stand anywhere.
    pub(super) fn call(&mut self, call: &Call) -> Option<String> {
        let (board, rule) = (&self.board, &*call.rule);
        let (from_one, is_nine) = (*board.values.start() == 1, board.values == (1..=9));
        let walk = |cells: &Datum| board.cells(&cells.vars()?);
        // ISS takes a cell that is listed twice in a different way for each type.
        let set = |parts: &[&Datum]| {
            let cells = parts.iter().map(|part| part.vars()).collect::<Option<Vec<_>>>()?.concat();
            board.cells(&cells).filter(|_| unique(&cells).len() == cells.len())
        };
        let digits = |digits: &Datum, separator| {
            let all =
                digits.numbers().filter(|all| all.iter().all(|it| board.values.contains(it)))?;
            Some(listed(&all).replace(", ", separator)).filter(|_| !all.is_empty())
        };
        // Labels may be compared with each other.
        let alike = |vars: &[Var]| {
            let are_labels = vars.iter().all(|&var| board.is_label(var));
            if are_labels && !vars.is_empty() { board.ids(vars) } else { board.cells(vars) }
        };
        Some(match (rule, &call.arguments[..]) {
            ("whisper", [cells, Number(gap)]) => format!(".Whisper~{gap}{}", walk(cells)?),
            ("entropic", [cells]) if is_nine => format!(".Entropic{}", set(&[cells])?),
            ("modular", [cells, Number(modulus)]) => {
                format!(".Modular~{modulus}{}", set(&[cells])?)
            }
            ("lockout", [cells, Number(gap)]) => format!(".Lockout~{gap}{}", set(&[cells])?),
            ("cage", [Datum::None, cells]) => format!(".Cage~0{}", set(&[cells])?),
            ("cage", [Number(total @ 1..), cells]) => format!(".Cage~{total}{}", set(&[cells])?),
            ("lunchbox", [Number(total @ 0..), cells]) if from_one && cells.items().len() > 1 => {
                format!(".Lunchbox~{total}{}", set(&[cells])?)
            }
            ("arrow", [circle @ Datum::Var(_), shaft]) => {
                format!(".Arrow{}{}", walk(circle)?, walk(shaft)?)
            }
            ("pill_arrow", [pill, shaft, Number(sorts)]) if *board.values.end() <= 9 => {
                let mut cells = pill
                    .vars()?
                    .iter()
                    .map(|&it| board.houses.name(it))
                    .collect::<Option<Vec<_>>>()?;
                if *sorts == 1 {
                    cells.sort_unstable();
                }
                let follows = |a: &CellName, b: &CellName| {
                    [(0, 1), (1, 0), (1, 1)].contains(&(b.0 - a.0, b.1 - a.1))
                };
                needs((2..=3).contains(&cells.len()) && cells.is_sorted_by(follows))?;
                format!(".PillArrow~{}{}{}", cells.len(), walk(pill)?, walk(shaft)?)
            }
            ("equal_sums", [groups]) => {
                let groups = groups.items().iter().map(walk).collect::<Option<Vec<_>>>()?;
                format!(".EqualSum{}", groups.join("~-"))
            }
            ("region_sum_line", [cells, _]) if board.has_regions && board.labels.is_empty() => {
                needs(cells.vars()?.iter().all(|&cell| board.houses.index(cell).is_some()))?;
                format!(".RegionSumLine{}", set(&[cells])?)
            }
            ("sum_line", [Number(total), cells, Number(is_loop), Number(as_listed)]) => {
                let mut line = cells.vars()?;
                let is_closed = *as_listed == 0 && line.len() > 2 && line.first() == line.last();
                line.truncate(line.len() - usize::from(is_closed));
                let is_loop = is_closed || *is_loop == 1;
                // To ISS, a line of zeros splits into no runs at all.
                needs(
                    (1..=MAX_SUM_LINE_TOTAL.into()).contains(total)
                        && (from_one || is_loop && *total > 1),
                )?;
                format!(
                    ".SumLine~{total}{}{}",
                    board.cells(&line)?,
                    if is_loop { "~LOOP" } else { "" }
                )
            }
            ("contains_at_least", [all, cells]) => {
                format!(".ContainAtLeast~{}{}", digits(all, "_")?, set(&[cells])?)
            }
            ("contains_exactly", [all, cells]) => {
                format!(".ContainExact~{}{}", digits(all, "_")?, set(&[cells])?)
            }
            ("look_and_say", [Datum::Text(clue), cells])
                if clue.bytes().all(|it| it.is_ascii_digit()) =>
            {
                let said =
                    Vec::from_iter(clue.bytes().skip(1).step_by(2).map(|it| i64::from(it - b'0')));
                needs(
                    unique(&said).len() == said.len()
                        && said.iter().all(|it| board.values.contains(it)),
                )?;
                format!(".LookAndSay~{clue}{}", set(&[cells])?)
            }
            ("count_distinct", [total @ Datum::Var(_), cells]) => {
                format!(".CountDistinct{}{}", walk(total)?, alike(&cells.vars()?)?)
            }
            ("same_digits", [groups]) if groups.items().len() > 1 => {
                format!(".SameValues~{}{}", groups.items().len(), alike(&groups.lists()?.concat())?)
            }
            ("value_indexer", [value, index, cells]) if from_one => {
                format!(".ValueIndexing{}", set(&[value, index, cells])?)
            }
            ("row_indexer" | "column_indexer", [cells]) if from_one && !board.is_raw => {
                needs(cells.vars()?.iter().all(|&cell| board.houses.index(cell).is_some()))?;
                format!(".Indexing~{}{}", rule[..1].to_uppercase(), set(&[cells])?)
            }
            ("quadruple", [corner, all]) => {
                let (corner, all) = (walk(corner)?, digits(all, "~")?);
                needs(self.places.insert(format!("Quad{corner}")))?;
                format!(".Quad{corner}~{all}")
            }
            (_, [cells]) => {
                format!(".{}{}", LINES.iter().find(|it| it.0 == rule)?.1, set(&[cells])?)
            }
            _ if board.is_raw => return None,
            _ => return self.outside(call),
        })
    }
}
