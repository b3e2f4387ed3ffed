//! Finds the puzzles in JSON, YAML, XML or a row of CSV, and what the fields beside them say.

mod budget;
mod cells;
pub(super) mod json;
pub(super) mod xml;
pub(super) mod yaml;

use hashbrown::HashMap;

use super::grids::opensudoku;
use super::import::Foreign;
use super::item::Notation;
use super::node::{Node, Value};
use super::rules::{Claim, Content, Found, Role, Rules, cages, maps};
use super::text::Text;

/// The shortest text that can be a whole puzzle.
const MIN_PUZZLE_BYTES: usize = 16;
const MIN_SIDE: usize = 4;

/// The puzzles in a node. If it has none, what it says of those beside it.
#[derive(Default)]
struct Findings {
    puzzles: Vec<Found>,
    rules: Rules,
    /// A record holds them, rather than a bare list or text.
    are_in_records: bool,
}

pub(super) struct Documents {
    /// For the rows and lines in a field. It remembers how the last grid was written.
    text: Text,
    roles: HashMap<String, Role>,
    /// What the nearest `size` says.
    size: Option<usize>,
}

impl Documents {
    pub fn new(notation: Notation) -> Self {
        Self { text: Text::of_fields(notation), roles: HashMap::new(), size: None }
    }

    pub fn read(&mut self, node: &Node) -> Vec<Found> {
        let Findings { mut puzzles, rules, .. } = self.node(node);
        puzzles.extend(Found::of_cages(&rules).or_else(|| Found::without_grid(&rules)));
        puzzles
    }

    fn node(&mut self, node: &Node) -> Findings {
        let mut findings = Findings::default();
        match &node.value {
            Value::Fpuzzles(text) => {
                findings
                    .puzzles
                    .push(Found::new(node.line, Content::Foreign(Foreign::Json(text.clone()))));
                findings.are_in_records = true;
            }
            Value::Map(fields) if are_rows(fields) => {
                return self.list(&fields.iter().map(|(_, row)| row.clone()).collect::<Vec<_>>());
            }
            Value::Map(fields) => return self.record(fields),
            Value::Text(text) => match embedded(node) {
                Some(inner) => return self.node(&inner),
                None if text.len() < MIN_PUZZLE_BYTES => {}
                None => {
                    let plain = opensudoku(text);
                    findings.puzzles =
                        self.text.read_field(&[(node.line, plain.as_ref().unwrap_or(text))]);
                }
            },
            Value::List(items) if cells::are_cells(items) => match cells::read(node, self.size) {
                Ok((rows, rules)) => {
                    let rows: Vec<_> = rows.iter().map(|row| (node.line, &**row)).collect();
                    findings.puzzles = self.text.read_field(&rows);
                    findings.puzzles.iter_mut().for_each(|found| found.rules.extend(&rules));
                }
                Err(flaw) => findings.puzzles.push(Found::malformed(flaw)),
            },
            Value::List(items) => match Some(node)
                .filter(|_| !items.iter().any(|it| it.fields().is_empty()))
                .and_then(cages::of_node)
            {
                Some(cages) if !cages.is_empty() => {
                    findings.rules.add(node.line, "cages", Claim::Cages(cages))
                }
                _ => return self.list(items),
            },
        }
        findings
    }

    /// Texts that follow one another are the lines of one text.
    fn list(&mut self, items: &[Node]) -> Findings {
        let mut findings = Findings::default();
        fn line(item: &Node) -> Option<(usize, &str)> {
            let row = cells::bare_row(item);
            row.text().filter(|text| !json::may_open(text)).map(|text| (row.line, text))
        }
        for run in items.chunk_by(|a, b| line(a).is_some() && line(b).is_some()) {
            match run.iter().map(line).collect::<Option<Vec<_>>>() {
                Some(lines) => findings.puzzles.extend(self.text.read_field(&lines)),
                None => {
                    let inner = self.node(&run[0]);
                    findings.puzzles.extend(inner.puzzles);
                    match Found::of_cages(&inner.rules) {
                        Some(killer) => findings.puzzles.push(killer),
                        None => findings.rules.extend(&inner.rules),
                    }
                    findings.are_in_records |= inner.are_in_records;
                }
            }
        }
        findings.shared()
    }

    /// The puzzles are in the fields that are named as such, or else in any other. A solution is
    /// one only as a last resort.
    fn record(&mut self, fields: &[(String, Node)]) -> Findings {
        let roles: Vec<Role> = fields.iter().map(|(key, _)| self.role(key)).collect();
        let with = |wanted: fn(Role) -> bool| {
            (0..fields.len()).filter(|&at| wanted(roles[at])).collect::<Vec<_>>()
        };
        let size = with(|role| role == Role::Size).into_iter().find_map(|at| fields[at].1.number());
        let outer_size = self.size;
        self.size = size.or(outer_size);

        let mut inner: Vec<Option<Findings>> = fields.iter().map(|_| None).collect();
        let mut has_puzzle = false;
        let tiers: [fn(Role) -> bool; 4] = [
            |role| role == Role::Puzzle,
            |role| matches!(role, Role::Unknown | Role::Rule),
            |role| {
                matches!(
                    role,
                    Role::Harmless | Role::Title | Role::Kind | Role::Regions | Role::Size
                )
            },
            |role| role == Role::Answer,
        ];
        for (tier, wanted) in tiers.into_iter().enumerate() {
            let had_puzzle = has_puzzle;
            for at in with(wanted).into_iter().filter(|_| !had_puzzle || tier == 1) {
                let mut found = self.node(&fields[at].1);
                // Beside a puzzle, a bare grid under another name may mark its cells.
                let is_clue =
                    || had_puzzle || Rules::of_key(0, &fields[at].0, roles[at]).has_clues();
                if (!found.are_in_records && is_clue())
                    || (tier > 0 && !found.is_credible(&fields[at].1))
                {
                    found.puzzles.clear();
                }
                has_puzzle |= !found.puzzles.is_empty();
                inner[at] = Some(found);
            }
        }
        self.size = outer_size;

        let mut findings = Findings { are_in_records: has_puzzle, ..Findings::default() };
        for (((key, value), role), inner) in fields.iter().zip(roles).zip(inner) {
            match inner {
                Some(mut inner) if !inner.puzzles.is_empty() => {
                    let named = Rules::of_key(value.line, key, role);
                    inner.puzzles.iter_mut().for_each(|found| found.rules.inherit(&named));
                    findings.puzzles.extend(inner.puzzles);
                }
                // Such as `"meta": {"variant": "x"}`.
                Some(inner)
                    if matches!(role, Role::Unknown | Role::Puzzle)
                        && !value.fields().is_empty() =>
                {
                    findings.rules.extend(&inner.rules);
                }
                _ if role == Role::Kind && !value.fields().is_empty() => {
                    let inner = self.record(value.fields());
                    findings.rules.extend(&inner.rules);
                    if !inner.puzzles.is_empty() {
                        findings.rules.add(value.line, key, Claim::Unread("looks like a rule"));
                    }
                }
                _ => findings.rules.extend(&Rules::of_field(
                    key,
                    role,
                    embedded(value).as_ref().unwrap_or(value),
                )),
            }
        }
        findings.shared()
    }

    fn role(&mut self, key: &str) -> Role {
        const KEPT: usize = 1 << 12;
        if self.roles.len() > KEPT {
            self.roles.clear();
        }
        *self.roles.entry_ref(key).or_insert_with(|| Role::of(key))
    }
}

impl Findings {
    /// Hands the rules to the puzzles, if there are any.
    fn shared(mut self) -> Self {
        if !self.puzzles.is_empty() {
            let rules = std::mem::take(&mut self.rules);
            self.puzzles.iter_mut().for_each(|found| found.rules.inherit(&rules));
        }
        self
    }

    /// Whether a field that is not named as a puzzle was meant as one, even if it has a fault.
    fn is_credible(&self, node: &Node) -> bool {
        let is_puzzle = |found: &Found| match &found.content {
            Content::Grid(grid) => grid.shape().side >= MIN_SIDE,
            other => !matches!(other, Content::Malformed(_)),
        };
        let is_large = |texts: Vec<&str>| {
            let cells = texts.concat().bytes().filter(|byte| b"0123456789.".contains(byte)).count();
            cells > 64 || (texts.len() >= MIN_SIDE && cells >= MIN_PUZZLE_BYTES)
        };
        self.puzzles.iter().any(is_puzzle) || node.leaves().is_none_or(is_large)
    }
}

/// Whether the fields are the rows of a grid, under keys in order such as `row1` or `A`.
fn are_rows(fields: &[(String, Node)]) -> bool {
    let is_row =
        |row: &Node| row.text().is_some_and(|text| maps::labels(text).len() == fields.len());
    (MIN_SIDE..MIN_PUZZLE_BYTES).contains(&fields.len())
        && fields.is_sorted_by_key(|(key, _)| (key.len(), key))
        && fields.iter().all(|(_, row)| is_row(row))
}

/// JSON that a text holds, as a column of CSV often does.
fn embedded(node: &Node) -> Option<Node> {
    let text = node.text().map(str::trim).filter(|text| json::may_open(text))?;
    let [inner] = json::parse(text, node.line).ok()?.ok()?.try_into().ok()?;
    Some(inner)
}
