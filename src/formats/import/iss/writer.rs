//! Walks the items, and puts the model together: a line for each clue.

use std::fmt::Write;

use hashbrown::{HashMap, HashSet};

use super::arguments::{Arguments, Shift};
use super::board::{CellId, IssBoard};
use super::givens::Givens;
use super::items::{Category, IssItem};
use super::{Result, chaos, clues, encodings, layout, outside};
use crate::formats::model_text::{as_listed, listed};

/// Items and their arguments that may be visited, counting each copy that `Replicate` makes.
const MAX_WORK: usize = 1 << 20;
/// A longer `any` or `all` gets a line for each part.
const LINE_WIDTH: usize = 90;

/// Conditions that must all hold.
#[derive(Default)]
struct Conjunction {
    givens: Givens,
    lines: Vec<String>,
}

struct ModelWriter<'a> {
    board: &'a IssBoard,
    /// The types of the outermost items.
    types: HashSet<&'a str>,
    warnings: &'a mut Vec<String>,
    /// The `let` statements for tables and automata.
    definitions: String,
    /// By type and packed argument: what a table or an automaton is called.
    names: HashMap<(&'a str, &'a str), String>,
    /// By type and place: the line of a clue that a later sibling would replace.
    places: HashMap<(&'a str, String), usize>,
    is_in_branch: bool,
    work: usize,
}

pub(super) fn write(
    board: &IssBoard,
    items: &[IssItem],
    warnings: &mut Vec<String>,
) -> Result<String> {
    let mut writer = ModelWriter {
        board,
        types: items.iter().map(|item| item.name).collect(),
        warnings,
        definitions: String::new(),
        names: HashMap::new(),
        places: HashMap::new(),
        is_in_branch: false,
        work: 0,
    };
    let (mut all, mut rules, mut negatives) = (Conjunction::default(), Vec::new(), Vec::new());
    for item in items {
        if board.is_raw && item.needs_sudoku() {
            return Err(item.about(NOT_RAW));
        } else if item.category != Category::Layout {
            writer.add(item, None, &mut all)?;
            continue;
        }
        let statement =
            layout::statement(board, item, writer.warnings).map_err(|error| item.about(error))?;
        // After the marks that they speak of, these are right in one pass of evaluation.
        let list = if item.name.starts_with("Strict") { &mut negatives } else { &mut rules };
        list.extend(statement.filter(|statement| !list.contains(statement)));
    }
    let lines = |lines: Vec<String>| lines.into_iter().map(|line| line + "\n").collect::<String>();
    let mut text = layout::opening(board) + &lines(rules);
    let mut givens = String::new();
    all.givens.write(board, &mut givens);
    for part in [givens, writer.definitions, lines(all.lines) + &lines(negatives)] {
        text += if part.is_empty() || text.ends_with("\n\n") { "" } else { "\n" };
        text += &part;
    }
    text.truncate(text.trim_end().len() + 1);
    Ok(text)
}

const NOT_RAW: &str = "it cannot be used on a `Raw` grid";

impl<'a> ModelWriter<'a> {
    fn add(
        &mut self,
        item: &'a IssItem,
        shift: Option<Shift>,
        into: &mut Conjunction,
    ) -> Result<()> {
        self.work += 1 + item.args.len() + item.arg(0).len() / 8;
        if self.work > MAX_WORK {
            return Err(format!("past the limit of {MAX_WORK} constraints and cells, with copies"));
        } else if self.board.is_raw && item.needs_sudoku() {
            return Err(item.about(NOT_RAW));
        }
        let arguments = Arguments { board: self.board, item, shift };
        match item.name {
            "And" => self.add_siblings(&item.children, shift, into),
            "Or" => self.either(item, shift).map(|line| into.lines.push(line)),
            "Replicate" => {
                for shift in copies(arguments).map_err(|error| item.about(error))? {
                    self.work += 1;
                    self.add_siblings(&item.children, Some(shift), into)?;
                }
                Ok(())
            }
            _ => self.add_clue(arguments, into).map_err(|error| item.about(error)),
        }
    }

    fn add_siblings(
        &mut self,
        items: &'a [IssItem],
        shift: Option<Shift>,
        into: &mut Conjunction,
    ) -> Result<()> {
        let outer = std::mem::take(&mut self.places);
        items.iter().try_for_each(|item| self.add(item, shift, into))?;
        self.places = outer;
        Ok(())
    }

    fn either(&mut self, item: &'a IssItem, shift: Option<Shift>) -> Result<String> {
        let was_in_branch = std::mem::replace(&mut self.is_in_branch, true);
        let mut branches = Vec::new();
        for child in &item.children {
            let mut branch = Conjunction::default();
            self.add_siblings(std::slice::from_ref(child), shift, &mut branch)?;
            let conditions = branch.givens.conditions(self.board).chain(branch.lines).collect();
            branches.extend((!child.is_blank()).then(|| joined("all", "true", conditions)));
        }
        self.is_in_branch = was_in_branch;
        Ok(joined("any", "false", branches))
    }

    fn add_clue(&mut self, arguments: Arguments<'a>, into: &mut Conjunction) -> Result<()> {
        let item = arguments.item;
        let strict = match item.name {
            "WhiteDot" | "BlackDot" => "StrictKropki",
            "X" | "V" => "StrictXV",
            _ => "",
        };
        if self.is_in_branch && self.types.contains(strict) {
            return Err(format!("with `{strict}`, it cannot stand inside `Or`"));
        }
        chaos::check_labels(arguments)?;
        match item.name {
            "Given" => into.givens.add(arguments)?,
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.add_pairs(arguments, into)?,
            "NFA" => self.add_automata(arguments, into)?,
            "Regex" => {
                let pattern = encodings::pattern(item.arg(0))?;
                // A brace in plain text would begin an expression.
                let quotes = if pattern.contains('{') { "\"\"\"" } else { "\"" };
                for ids in item.rest(1).split(|id| id.is_empty()).filter(|ids| !ids.is_empty()) {
                    let cells = self.board.names(&arguments.list(ids)?);
                    self.work += pattern.len() / 8;
                    if self.work <= MAX_WORK {
                        into.lines.push(format!("matches({quotes}{pattern}{quotes}, {cells})"));
                    } else {
                        return Err("its pattern is too long for so many lines".to_owned());
                    }
                }
            }
            "Quad" => {
                self.put(item, item.arg(0).into(), clues::conditions(arguments)?.concat(), into)
            }
            "ChaosArrow" | "ChaosCount" => into.lines.push(chaos::condition(arguments)?),
            _ if item.category == Category::Outside => {
                for (place, line) in outside::conditions(arguments)? {
                    self.put(item, place, line, into);
                }
            }
            _ => into.lines.extend(clues::conditions(arguments)?),
        }
        Ok(())
    }

    /// Adds a clue that takes the place of an earlier sibling.
    fn put(&mut self, item: &'a IssItem, place: String, line: String, into: &mut Conjunction) {
        let at = *self.places.entry((item.name, place)).or_insert(into.lines.len());
        match into.lines.get_mut(at) {
            None => into.lines.push(line),
            Some(earlier) if *earlier == line => {}
            Some(earlier) => {
                self.warnings.push(item.about(format!("as in ISS, it replaces `{earlier}`")));
                *earlier = line;
            }
        }
    }

    /// The name of what the item's first argument packs. `unpack` gives its value, the first time.
    fn define(
        &mut self,
        arguments: Arguments<'a>,
        stem: &str,
        unpack: impl FnOnce() -> Result<String>,
    ) -> Result<String> {
        let key = (arguments.item.name, arguments.item.arg(0));
        if !self.names.contains_key(&key) {
            let (name, label) = (format!("{stem}_{}", self.names.len() + 1), arguments.label());
            self.definitions.extend((!label.is_empty()).then(|| format!("# {label}\n")));
            let _ = writeln!(self.definitions, "let {name} = {}\n", unpack()?);
            self.names.insert(key, name);
        }
        Ok(self.names[&key].clone())
    }

    fn add_pairs(&mut self, arguments: Arguments<'a>, into: &mut Conjunction) -> Result<()> {
        let Arguments { board, item, .. } = arguments;
        let is_for_all = item.name.ends_with('X');
        let name = self.define(arguments, "pairs", || {
            let exchanged = |symbol| match symbol {
                '-' if item.name.starts_with("Binary") => '_',
                '_' if item.name.starts_with("Binary") => '-',
                _ => symbol,
            };
            let key: String = item.arg(0).chars().map(exchanged).collect();
            let pairs = encodings::pairs(&key, &board.values)?;
            if is_for_all && pairs.iter().any(|&(a, b)| !pairs.contains(&(b, a))) {
                return Err("its key must be symmetric".to_owned());
            }
            let row = |pairs: &[(usize, usize)]| {
                format!("  {},\n", listed(pairs.iter().map(|(a, b)| format!("[{a}, {b}]"))))
            };
            Ok(format!("[\n{}]", pairs.chunk_by(|a, b| a.0 == b.0).map(row).collect::<String>()))
        })?;
        let rule = if is_for_all { "pair_group" } else { "pair_line" };
        for ids in arguments.groups() {
            let cells = arguments.list(ids)?;
            let option = if is_for_all { as_listed(&cells) } else { "" };
            into.lines.push(format!("{rule}({name}, {}{option})", board.names(&cells)));
        }
        Ok(())
    }

    fn add_automata(&mut self, arguments: Arguments<'a>, into: &mut Conjunction) -> Result<()> {
        let Arguments { board, item, .. } = arguments;
        let name = self.define(arguments, "machine", || {
            Ok(format!("\"\"\"\n{}\"\"\"", encodings::machine(item.arg(0), &board.values)?))
        })?;
        for ids in arguments.groups() {
            let item = |&id: &&str| match id {
                "-" => Ok("none".to_owned()),
                _ => arguments.cell(id).map(|cell| board.name(cell)),
            };
            let items = ids.iter().map(item).collect::<Result<Vec<_>>>()?;
            into.lines.push(format!("accepts({name}, {})", items.join(", ")));
        }
        Ok(())
    }
}

/// The shift of each copy that a `Replicate` makes.
fn copies(arguments: Arguments) -> Result<Vec<Shift>> {
    let Arguments { board, item, shift } = arguments;
    item.takes_at_most(2)?;
    let origin = board.cell(if item.arg(1).is_empty() { "R1C1" } else { item.arg(1) })?;
    let Shift { group, by: outer } = shift.unwrap_or(Shift { group: origin.group, by: (0, 0) });
    let copy = |offset: usize| {
        let target = CellId { index: origin.index + offset, ..origin };
        if group != origin.group || target.index >= board.groups[group].len {
            return Err("it selects a cell outside its group".to_owned());
        }
        let (from, to) = (board.place(origin), board.place(target));
        Ok(Shift { group, by: (outer.0 + to.0 - from.0, outer.1 + to.1 - from.1) })
    };
    encodings::ones(item.arg(0))?.into_iter().map(copy).collect()
}

/// A call of `any` or `all`, unless there are too few conditions to need one.
fn joined(function: &str, neutral: &str, mut conditions: Vec<String>) -> String {
    if conditions.len() <= 1 {
        return conditions.pop().unwrap_or_else(|| neutral.to_owned());
    } else if conditions.iter().map(|condition| condition.len() + 2).sum::<usize>() <= LINE_WIDTH {
        return format!("{function}({})", conditions.join(", "));
    }
    let indented = |condition: &String| format!("  {},\n", condition.replace('\n', "\n  "));
    format!("{function}(\n{})", conditions.iter().map(indented).collect::<String>())
}
