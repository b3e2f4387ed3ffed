//! Turns the drawn clues of one key into calls.

use serde_json::Value;

use super::item::{Cell, Item, digit, is_filled, list, listed};

/// Fields that say only how a clue is drawn.
const STYLE: [&str; 7] =
    ["outlineC", "fontC", "baseC", "width", "height", "fromConstraint", "fillC"];

/// What the items of a key look like.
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

/// What the items of one key have come to so far.
pub(super) struct Calls {
    rule: &'static str,
    text: String,
    marked: Vec<Cell>,
    /// Why parts of the latest item cannot be used.
    pub faults: Vec<String>,
}

impl Calls {
    pub fn new(rule: &'static str) -> Self {
        Self { rule, text: String::new(), marked: Vec::new(), faults: Vec::new() }
    }

    pub fn finish(mut self) -> String {
        let marked = distinct(std::mem::take(&mut self.marked));
        self.call_on(&marked, 1);
        self.text
    }

    pub fn add(&mut self, form: Form, item: Item) -> Result<(), String> {
        let fields = item.json.as_object().ok_or("it is not an object")?.iter();
        for (field, _) in
            fields.filter(|(field, json)| !form.has_field(field) && !json.is_null() && *json != "")
        {
            self.faults.push(format!("its field `{}` is unknown", field.escape_debug()));
        }
        match form {
            Form::Marked => self.marked.push(item.cell()?),
            Form::Area => self.call_on(&distinct(item.cells("cells")?), 1),
            Form::Path(least) => item.lines()?.iter().for_each(|line| self.call_on(line, least)),
            Form::Strand => item.lines()?.into_iter().for_each(|l| self.call_on(&distinct(l), 2)),
            Form::RegionPath => {
                for line in item.lines()?.iter().filter(|line| line.len() > 1) {
                    let is_closed = line.len() > 2 && line.first() == line.last();
                    self.call(
                        self.rule,
                        &(listed(line) + if is_closed { ", as_listed = true" } else { "" }),
                    );
                }
            }
            Form::Whisper => {
                let gap = item.number()?.filter(|&gap| gap as usize != item.side.div_ceil(2));
                for line in item.lines()?.iter().filter(|line| line.len() > 1) {
                    self.call(self.rule, &(listed(line) + &named("gap", gap)));
                }
            }
            Form::Dot(name) => self.call(self.rule, &(pair(item)? + &named(name, item.number()?))),
            Form::Xv => match item.label().as_str() {
                "X" | "x" => self.call("x_mark", &pair(item)?),
                "V" | "v" => self.call("v_mark", &pair(item)?),
                "" => self.faults.push("it is neither an X nor a V".to_owned()),
                other => return Err(format!("{other:?} is neither an X nor a V")),
            },
            Form::Cage => self.cage(item)?,
            Form::RootCage => self.root_cage(item)?,
            Form::LittleKiller => self.little_killer(item)?,
            Form::Outside => self.outside(item)?,
            Form::Arrow => self.arrow(item)?,
            Form::Clone => {
                let (cells, copy) = (item.cells("cells")?, item.cells("cloneCells")?);
                self.call(self.rule, &format!("[{}], [{}]", listed(&cells), listed(&copy)));
            }
            Form::Quadruple => self.quadruple(item)?,
        }
        Ok(())
    }

    fn call(&mut self, rule: &str, arguments: &str) {
        self.text.extend([rule, "(", arguments, ")\n"]);
    }

    fn call_on(&mut self, cells: &[Cell], least: usize) {
        if cells.len() >= least {
            self.call(self.rule, &listed(cells));
        }
    }

    fn cage(&mut self, item: Item) -> Result<(), String> {
        if !is_filled(&item.json["cells"]) {
            return Ok(());
        }
        let (cells, side) = (distinct(item.cells("cells")?), item.side);
        let total = match item.number() {
            Ok(None | Some(0)) => None,
            Ok(Some(total)) if cells.len() == side && total as usize != side * (side + 1) / 2 => {
                self.faults.push(format!("its total cannot be {total}, as it holds every digit"));
                None
            }
            Ok(total) => total,
            Err(cause) => {
                self.faults.push(format!("its total {cause}"));
                None
            }
        };
        let total = total.map_or("none".to_owned(), |total| total.to_string());
        self.call(self.rule, &format!("{total}, {}", listed(&cells)));
        Ok(())
    }

    fn root_cage(&mut self, item: Item) -> Result<(), String> {
        if let Some(root) = digital_root(item.json) {
            let cells = distinct(item.cells("cells")?);
            let totals: Vec<_> = (root..=root.max(cells.len() * item.side)).step_by(9).collect();
            self.call(self.rule, &format!("none, {}", listed(&cells)));
            self.text += &format!("sum({}) in [{}]\n", listed(&cells), listed(&totals));
        }
        Ok(())
    }

    fn little_killer(&mut self, item: Item) -> Result<(), String> {
        let Some(total) = self.outside_number(item, 1) else { return Ok(()) };
        let (down, right) = match item.json["direction"].as_str() {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err("its `direction` is not UL, UR, DL or DR".to_owned()),
        };
        let Cell(row, column) = item.outside_cell()?;
        let first = Cell(row + down, column + right);
        if !first.is_within(item.side) {
            return Err("it points away from the grid".to_owned());
        }
        self.call(self.rule, &format!("{total}, {first}, [{down}, {right}]"));
        Ok(())
    }

    fn outside(&mut self, item: Item) -> Result<(), String> {
        let Some(clue) = self.outside_number(item, 0) else { return Ok(()) };
        let is_inner = |place| (1..=item.side as i32).contains(&place);
        let line = match item.outside_cell()? {
            Cell(row, 0) if is_inner(row) => format!("rows[{row}]"),
            Cell(row, _) if is_inner(row) => format!("reverse(rows[{row}])"),
            Cell(0, column) if is_inner(column) => format!("columns[{column}]"),
            Cell(_, column) if is_inner(column) => format!("reverse(columns[{column}])"),
            corner => return Err(format!("{corner} is beside no row or column")),
        };
        self.call(self.rule, &format!("{clue}, {line}"));
        Ok(())
    }

    /// One with nothing written on it says nothing.
    fn outside_number(&mut self, item: Item, least: u32) -> Option<u32> {
        let number = item.number().ok().flatten().filter(|&number| number >= least);
        if number.is_none() && !item.label().is_empty() {
            self.faults.push(format!("{:?} is not a number from {least}", item.label()));
        }
        number
    }

    fn arrow(&mut self, item: Item) -> Result<(), String> {
        let (rule, bulb) = match &item.cells("cells")?[..] {
            [circle] => (self.rule, circle.to_string()),
            pill => ("pill_arrow", format!("[{}]", listed(pill))),
        };
        for line in item.lines()?.iter().filter(|line| line.len() > 1) {
            self.call(rule, &format!("{bulb}, {}", listed(&line[1..])));
        }
        Ok(())
    }

    fn quadruple(&mut self, item: Item) -> Result<(), String> {
        let mut cells = item.cells("cells")?;
        cells.sort_unstable();
        let square = |Cell(r, c)| [Cell(r, c), Cell(r, c + 1), Cell(r + 1, c), Cell(r + 1, c + 1)];
        let corner = cells.first().filter(|&&corner| cells == square(corner));
        let corner = corner.ok_or("its cells are not a 2x2 square")?;
        if is_filled(&item.json["values"]) {
            let values = list("values", &item.json["values"])?.iter();
            let digits: Vec<_> = values.map(|v| digit(v, item.side)).collect::<Result<_, _>>()?;
            self.call(self.rule, &format!("{corner}, {}", listed(&digits)));
        }
        Ok(())
    }
}

fn pair(item: Item) -> Result<String, String> {
    let cells = item.cells("cells")?;
    if cells.len() == 2 { Ok(listed(&cells)) } else { Err("it must join two cells".to_owned()) }
}

fn named(parameter: &str, number: Option<u32>) -> String {
    number.map(|number| format!(", {parameter} = {number}")).unwrap_or_default()
}

fn distinct(mut cells: Vec<Cell>) -> Vec<Cell> {
    let mut seen = std::collections::BTreeSet::new();
    cells.retain(|&cell| seen.insert(cell));
    cells
}
