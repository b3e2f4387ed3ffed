//! Turns the drawn clues of one key into calls.

use serde_json::Value;

use super::clue::{DrawnClue, digit, is_filled, list};
use crate::formats::import::fog::is_light;
use crate::formats::model_text::{CellName, as_listed, listed, unique};

/// Fields that say only how a clue is drawn.
const STYLE: [&str; 7] =
    ["outlineC", "fontC", "baseC", "width", "height", "fromConstraint", "fillC"];

/// What the clues of a key look like.
#[derive(Clone, Copy)]
pub(super) enum Form {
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
    text: String,
    marked: Vec<CellName>,
    /// Why parts of the latest clue cannot be used.
    pub problems: Vec<String>,
}

impl Calls {
    pub fn new(rule: &'static str) -> Self {
        Self { rule, text: String::new(), marked: Vec::new(), problems: Vec::new() }
    }

    pub fn finish(mut self) -> String {
        self.call_on(&unique(&self.marked), 1);
        self.text
    }

    pub fn add(&mut self, form: Form, clue: DrawnClue) -> Result<(), String> {
        let fields = clue.json.as_object().ok_or("it is not an object")?.iter();
        let filled = fields.filter(|(_, json)| !json.is_null() && *json != "");
        for field in filled.map(|(field, _)| field).filter(|field| !form.has_field(field)) {
            self.problems.push(format!("its field `{}` is unknown", field.escape_debug()));
        }
        match form {
            Form::Marked => self.marked.push(clue.cell()?),
            Form::Area => self.call_on(&unique(&clue.cells("cells")?), 1),
            Form::Path(least) => clue.lines()?.iter().for_each(|line| self.call_on(line, least)),
            Form::Strand => clue.lines()?.iter().for_each(|line| self.call_on(&unique(line), 2)),
            Form::RegionPath => {
                for line in clue.lines()?.iter().filter(|line| line.len() > 1) {
                    self.call(self.rule, &(listed(line) + as_listed(line)));
                }
            }
            Form::Whisper => {
                let gap = clue.number()?.filter(|&gap| gap as usize != clue.side.div_ceil(2));
                for line in clue.lines()?.iter().filter(|line| line.len() > 1) {
                    self.call(self.rule, &(listed(line) + &named("gap", gap)));
                }
            }
            Form::Dot(name) => self.call(self.rule, &(pair(clue)? + &named(name, clue.number()?))),
            Form::Xv => match clue.label().as_str() {
                "X" | "x" => self.call("x_mark", &pair(clue)?),
                "V" | "v" => self.call("v_mark", &pair(clue)?),
                "" => self.problems.push("it is neither an X nor a V".to_owned()),
                other => return Err(format!("{other:?} is neither an X nor a V")),
            },
            Form::Cage => self.cage(clue)?,
            Form::RootCage => self.root_cage(clue)?,
            Form::LittleKiller => self.little_killer(clue)?,
            Form::Outside => self.outside(clue)?,
            Form::Arrow => self.arrow(clue)?,
            Form::Clone => {
                let (cells, copy) = (clue.cells("cells")?, clue.cells("cloneCells")?);
                self.call(self.rule, &format!("[{}], [{}]", listed(&cells), listed(&copy)));
            }
            Form::Quadruple => self.quadruple(clue)?,
        }
        Ok(())
    }

    fn call(&mut self, rule: &str, arguments: &str) {
        self.text.extend([rule, "(", arguments, ")\n"]);
    }

    fn call_on(&mut self, cells: &[CellName], least: usize) {
        if cells.len() >= least {
            self.call(self.rule, &listed(cells));
        }
    }

    fn cage(&mut self, clue: DrawnClue) -> Result<(), String> {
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
        let total = total.map_or("none".to_owned(), |total| total.to_string());
        self.call(self.rule, &format!("{total}, {}", listed(&cells)));
        Ok(())
    }

    fn root_cage(&mut self, clue: DrawnClue) -> Result<(), String> {
        if let Some(root) = digital_root(clue.json) {
            let cells = unique(&clue.cells("cells")?);
            let totals: Vec<_> = (root..=root.max(cells.len() * clue.side)).step_by(9).collect();
            self.call(self.rule, &format!("none, {}", listed(&cells)));
            self.text += &format!("sum({}) in [{}]\n", listed(&cells), listed(&totals));
        }
        Ok(())
    }

    fn little_killer(&mut self, clue: DrawnClue) -> Result<(), String> {
        let Some(total) = self.outside_number(clue, 1) else { return Ok(()) };
        let (down, right) = match clue.json["direction"].as_str() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err("its `direction` is not UL, UR, DL or DR".to_owned()),
        };
        let CellName(row, column) = clue.outside_cell()?;
        let first = CellName(row + down, column + right);
        if !first.is_within(clue.side) {
            return Err("it points away from the grid".to_owned());
        }
        self.call(self.rule, &format!("{total}, {first}, [{down}, {right}]"));
        Ok(())
    }

    fn outside(&mut self, clue: DrawnClue) -> Result<(), String> {
        let Some(number) = self.outside_number(clue, 0) else { return Ok(()) };
        let is_inner = |place| (1..=clue.side as i32).contains(&place);
        let line = match clue.outside_cell()? {
            CellName(row, 0) if is_inner(row) => format!("rows[{row}]"),
            CellName(row, _) if is_inner(row) => format!("reverse(rows[{row}])"),
            CellName(0, column) if is_inner(column) => format!("columns[{column}]"),
            CellName(_, column) if is_inner(column) => format!("reverse(columns[{column}])"),
            corner => return Err(format!("{corner} is beside no row or column")),
        };
        self.call(self.rule, &format!("{number}, {line}"));
        Ok(())
    }

    /// One with nothing written on it says nothing.
    fn outside_number(&mut self, clue: DrawnClue, least: u32) -> Option<u32> {
        let number = clue.number().ok().flatten().filter(|&number| number >= least);
        if number.is_none() && !clue.label().is_empty() {
            self.problems.push(format!("{:?} is not a number from {least}", clue.label()));
        }
        number
    }

    fn arrow(&mut self, clue: DrawnClue) -> Result<(), String> {
        let (rule, bulb) = match &clue.cells("cells")?[..] {
            [circle] => (self.rule, circle.to_string()),
            pill => ("pill_arrow", format!("[{}]", listed(pill))),
        };
        for line in clue.lines()?.iter().filter(|line| line.len() > 1) {
            self.call(rule, &format!("{bulb}, {}", listed(&line[1..])));
        }
        Ok(())
    }

    fn quadruple(&mut self, clue: DrawnClue) -> Result<(), String> {
        let mut cells = clue.cells("cells")?;
        cells.sort_unstable();
        let steps = [(0, 0), (0, 1), (1, 0), (1, 1)];
        let square = |at: CellName| steps.map(|(down, right)| CellName(at.0 + down, at.1 + right));
        let corner = cells.first().filter(|&&corner| cells == square(corner));
        let corner = corner.ok_or("its cells are not a 2x2 square")?;
        if is_filled(&clue.json["values"]) {
            let values = list("values", &clue.json["values"])?.iter();
            let digits: Vec<_> = values.map(|v| digit(v, clue.side)).collect::<Result<_, _>>()?;
            self.call(self.rule, &format!("{corner}, {}", listed(&digits)));
        }
        Ok(())
    }
}

fn pair(clue: DrawnClue) -> Result<String, String> {
    let cells = clue.cells("cells")?;
    if cells.len() == 2 { Ok(listed(&cells)) } else { Err("it must join two cells".to_owned()) }
}

fn named(parameter: &str, number: Option<u32>) -> String {
    number.map(|number| format!(", {parameter} = {number}")).unwrap_or_default()
}
