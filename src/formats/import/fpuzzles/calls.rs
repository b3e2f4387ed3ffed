//! Turns the drawn clues of one key into calls.

use serde_json::Value;

use super::clue::{DrawnClue, digit};
use crate::formats::import::fog::is_light;
use crate::formats::import::json::{is_filled, list};
use crate::formats::import::statements::{Statements, Written, diagonal_from, line_beside, named};
use crate::formats::model_text::{CellName, as_listed, listed, unique};

/// Fields that say only how a clue is drawn.
const STYLE: [&str; 7] =
    ["outlineC", "fontC", "baseC", "width", "height", "fromConstraint", "fillC"];

/// What the clues of a key look like.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    /// A `cell` each. One call takes them all.
    Marked,
    /// `cells`, in no order.
    Area,
    /// `lines`. One with fewer cells than this says nothing.
    Path(usize),
    /// `lines` whose order does not matter, so a loop may end on its first cell.
    Strand,
    /// `lines` that are cut where they cross regions, as they are listed even if they are closed.
    RegionPath,
    Whisper,
    /// Two `cells`, and a `value` that is the named parameter.
    Dot(&'static str),
    Xv,
    Cage,
    RootCage,
    LittleKiller,
    /// A `value` in a `cell` beside a row or a column.
    Outside,
    Arrow,
    Clone,
    Quadruple,
}

/// The number in a label such as `DR7`, which is the digital root of a cage's total.
pub(super) fn digital_root(cage: &Value) -> Option<usize> {
    let label = cage["value"].as_str().filter(|_| is_filled(&cage["cells"]))?;
    label.trim().strip_prefix("DR")?.trim_start().parse().ok().filter(|root| (1..=9).contains(root))
}

impl Form {
    fn has_field(self, field: &str) -> bool {
        let fields: &[&str] = match self {
            Self::Marked => &["cell"],
            Self::Area => &["cells"],
            Self::Path(_) | Self::Strand | Self::RegionPath => &["lines"],
            Self::Whisper => &["lines", "value"],
            Self::Dot(_) | Self::Xv | Self::Cage => &["cells", "value"],
            Self::LittleKiller => &["cell", "cells", "direction", "value"],
            Self::Outside => &["cell", "value"],
            Self::Arrow => &["cells", "lines"],
            Self::Clone => &["cells", "cloneCells"],
            Self::Quadruple => &["cells", "values"],
            // Most of them are drawings, which are passed over as a whole.
            Self::RootCage => return true,
        };
        fields.contains(&field) || STYLE.contains(&field)
    }
}

/// What the clues of one key have come to so far.
pub(super) struct Calls {
    rule: &'static str,
    calls: Statements,
    marked: Vec<CellName>,
    /// Why parts of the latest clue cannot be used.
    pub problems: Vec<String>,
}

impl Calls {
    pub fn new(rule: &'static str) -> Self {
        Self { rule, calls: Statements::default(), marked: Vec::new(), problems: Vec::new() }
    }

    pub fn finish(mut self) -> Result<String, String> {
        self.calls.call_on(self.rule, &unique(&self.marked), 1)?;
        Ok(self.calls.to_string())
    }

    pub fn add(&mut self, form: Form, clue: DrawnClue) -> Written {
        let fields = clue.json.as_object().ok_or("it is not an object")?.iter();
        let filled = fields.filter(|(_, json)| !json.is_null() && *json != "");
        for field in filled.map(|(field, _)| field).filter(|field| !form.has_field(field)) {
            self.problems.push(format!("its field `{}` is unknown", field.escape_debug()));
        }
        let (rule, calls) = (self.rule, &mut self.calls);
        match form {
            Form::Marked => clue.cell().map(|cell| self.marked.push(cell)),
            Form::Area => calls.call_on(rule, &unique(&clue.cells("cells")?), 1),
            Form::Path(least) => clue.each_line(|line| calls.call_on(rule, line, least)),
            Form::Strand => clue.each_line(|line| calls.call_on(rule, &unique(line), 2)),
            Form::RegionPath => {
                clue.each_line(|line| calls.call(rule, listed(line) + as_listed(line)))
            }
            Form::Whisper => {
                let gap = clue.number()?.map(i64::from);
                clue.each_line(|line| calls.whisper(line, gap, clue.side))
            }
            Form::Dot(name) => calls.call(rule, pair(clue)? + &named(name, clue.number()?)),
            Form::Xv => match clue.label().as_str() {
                "X" | "x" => calls.call("x_mark", pair(clue)?),
                "V" | "v" => calls.call("v_mark", pair(clue)?),
                "" => {
                    self.problems.push("it is neither an X nor a V".to_owned());
                    Ok(())
                }
                other => Err(format!("{other:?} is neither an X nor a V")),
            },
            Form::Cage => self.cage(clue),
            Form::RootCage => self.root_cage(clue),
            Form::LittleKiller => self.little_killer(clue),
            Form::Outside => self.outside(clue),
            Form::Arrow => {
                let bulb = clue.cells("cells")?;
                clue.each_line(|line| calls.arrow(&bulb, line))
            }
            Form::Clone => calls.clone_of(&clue.cells("cells")?, &clue.cells("cloneCells")?),
            Form::Quadruple => self.quadruple(clue),
        }
    }

    fn cage(&mut self, clue: DrawnClue) -> Written {
        if !is_filled(&clue.json["cells"]) || is_light(&clue.label()) {
            return Ok(());
        }
        let (cells, side) = (unique(&clue.cells("cells")?), clue.side);
        let total = match clue.number() {
            Ok(None | Some(0)) => None,
            Ok(Some(total)) if cells.len() == side && total as usize != side * (side + 1) / 2 => {
                self.problems.push(format!("its total cannot be {total}, as it holds every digit"));
                None
            }
            Ok(total) => total,
            Err(cause) => {
                self.problems.push(format!("its total {cause}"));
                None
            }
        };
        self.calls.cage(total, &cells)
    }

    fn root_cage(&mut self, clue: DrawnClue) -> Written {
        if let Some(root) = digital_root(clue.json) {
            let cells = unique(&clue.cells("cells")?);
            let totals: Vec<_> = (root..=root.max(cells.len() * clue.side)).step_by(9).collect();
            self.calls.cage(None::<u32>, &cells)?;
            self.calls.push(format!("sum({}) in [{}]", listed(&cells), listed(&totals)))?;
        }
        Ok(())
    }

    fn little_killer(&mut self, clue: DrawnClue) -> Written {
        let Some(total) = self.outside_number(clue, 1) else { return Ok(()) };
        let step = match clue.json["direction"].as_str() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err("its `direction` is not UL, UR, DL or DR".to_owned()),
        };
        let diagonal = diagonal_from(clue.outside_cell()?, step, clue.side, clue.side)?;
        self.calls.call(self.rule, format!("{total}, {diagonal}"))
    }

    fn outside(&mut self, clue: DrawnClue) -> Written {
        let Some(number) = self.outside_number(clue, 0) else { return Ok(()) };
        let line = line_beside(clue.outside_cell()?, clue.side, clue.side)?;
        self.calls.call(self.rule, format!("{number}, {line}"))
    }

    /// One with nothing written on it says nothing.
    fn outside_number(&mut self, clue: DrawnClue, least: u32) -> Option<u32> {
        let number = clue.number().ok().flatten().filter(|&number| number >= least);
        if number.is_none() && !clue.label().is_empty() {
            self.problems.push(format!("{:?} is not a number from {least}", clue.label()));
        }
        number
    }

    fn quadruple(&mut self, clue: DrawnClue) -> Written {
        let mut cells = clue.cells("cells")?;
        cells.sort_unstable();
        let steps = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let square = |at: CellName| steps.map(|(down, right)| CellName(at.0 + down, at.1 + right));
        let corner = cells.first().filter(|&&corner| cells == square(corner));
        let corner = corner.ok_or("its cells are not a 2x2 square")?;
        if is_filled(&clue.json["values"]) {
            let values = list("values", &clue.json["values"])?.iter();
            let digits: Vec<_> = values.map(|v| digit(v, clue.side)).collect::<Result<_, _>>()?;
            self.calls.call(self.rule, format!("{corner}, {}", listed(&digits)))?;
        }
        Ok(())
    }
}

fn pair(clue: DrawnClue) -> Result<String, String> {
    let cells = clue.cells("cells")?;
    if cells.len() == 2 { Ok(listed(&cells)) } else { Err("it must join two cells".to_owned()) }
}
