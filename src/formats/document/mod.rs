//! Finds the puzzles in JSON, YAML, XML or a row of CSV, and what the fields beside them say.

mod builder;
mod cells;
pub(super) mod json;
pub(super) mod xml;
pub(super) mod yaml;

use hashbrown::HashMap;

use super::grids::opensudoku;
use super::import::ImportSource;
use super::lex::{excerpt, is_mostly_cells};
use super::lines::Lines;
use super::node::{Node, NodeValue};
use super::parsed::{Content, Parsed};
use super::rules::maps::{self, RegionMap};
use super::rules::{Claim, Rules, cages};
use super::text::TextParser;
use super::vocabulary::Role;
use super::{LineError, MIN_PUZZLE_BYTES, MIN_SIDE, Notation};

/// A wider grid could not be told from a record of small puzzles.
const MAX_KEYED_ROWS: usize = 15;

/// The puzzles in a node. If it has none, what it says of those beside it.
#[derive(Default)]
struct Findings {
    puzzles: Vec<Parsed>,
    rules: Rules,
    /// A record holds them, rather than a bare list or text.
    are_in_records: bool,
    /// It has a field that is named as a puzzle, and is none.
    error: Option<LineError>,
}

pub(super) struct DocumentParser {
    /// For the rows and lines in a field. It remembers how the last grid was written.
    text: TextParser,
    roles: HashMap<String, Role>,
    /// What the nearest `size` says.
    size: Option<usize>,
}

impl DocumentParser {
    pub fn new(notation: Notation) -> Self {
        Self {
            text: TextParser::new(Lines::default(), notation, None),
            roles: HashMap::new(),
            size: None,
        }
    }

    /// The values of a file are read as the items of one list.
    pub fn read(&mut self, nodes: &[Node]) -> Vec<Parsed> {
        let Findings { mut puzzles, rules, .. } = self.list(nodes);
        puzzles.extend(Parsed::without_grid(&rules));
        puzzles
    }

    fn node(&mut self, node: &Node) -> Findings {
        let line = node.line;
        match &node.value {
            NodeValue::Import(text) => {
                let puzzle =
                    Parsed::new(line, Content::ImportSource(ImportSource::Json(text.clone())));
                Findings { are_in_records: true, ..vec![puzzle].into() }
            }
            NodeValue::Map(fields) if are_rows(fields) => {
                self.list(&fields.iter().map(|(_, row)| row.clone()).collect::<Vec<_>>())
            }
            NodeValue::Map(fields) => self.record(fields),
            NodeValue::Text(text) => match embedded(node) {
                Some(inner) => self.node(&inner),
                // A short text may still be an id of Solo, or a number that was rounded.
                None if text.len() < MIN_PUZZLE_BYTES && !text.contains([':', '+']) => {
                    Findings::default()
                }
                None => {
                    let saved = opensudoku(text);
                    self.text.read_field(&[(line, saved.as_ref().unwrap_or(text))]).into()
                }
            },
            NodeValue::List(items) if cells::are_cells(items) => match cells::read(node, self.size)
            {
                Ok((rows, rules)) => {
                    let rows: Vec<_> = rows.iter().map(|row| (line, &**row)).collect();
                    Findings { rules, ..self.text.read_field(&rows).into() }.with_rules_shared()
                }
                Err(error) => vec![Parsed::malformed(error)].into(),
            },
            NodeValue::List(items) => match (cages::of_node(node), RegionMap::of_node(node)) {
                (Some(cages), _) => Rules::of(line, "the list", Claim::Cages(cages)).into(),
                (_, Some(map)) => Rules::of(line, "the list", Claim::Map(map)).into(),
                _ => self.list(items),
            },
        }
    }

    /// Texts that follow one another are the lines of one text.
    fn list(&mut self, items: &[Node]) -> Findings {
        fn line(item: &Node) -> Option<(usize, &str)> {
            let row = cells::bare_row(item);
            row.text().filter(|text| !json::may_open(text)).map(|text| (row.line, text))
        }
        let mut all = Findings::default();
        for run in items.chunk_by(|a, b| line(a).is_some() && line(b).is_some()) {
            let item = match run.iter().map(line).collect::<Option<Vec<_>>>() {
                Some(lines) => match self.text.read_field(&lines) {
                    none if none.is_empty() => {
                        let titles: Vec<_> =
                            lines.iter().map(|&(at, text)| Rules::of_title(at, text)).collect();
                        Rules::from_iter(&titles).into()
                    }
                    puzzles => puzzles.into(),
                },
                None => self.node(&run[0]),
            };
            all.are_in_records |= item.are_in_records;
            all.puzzles.extend(item.puzzles);
            match Parsed::of_cages(&item.rules).or(item.error.map(Parsed::malformed)) {
                Some(found) => all.puzzles.push(found),
                None => all.rules.extend(&item.rules),
            }
        }
        // An item that is no puzzle may be about any one of the others.
        if all.puzzles.len() > 1 {
            all.rules = all.rules.doubted();
        }
        all.with_rules_shared()
    }

    /// The fields that are named as puzzles are read first, since they decide what the others are.
    /// A solution is the puzzle only as a last resort.
    fn record(&mut self, fields: &[(String, Node)]) -> Findings {
        let roles: Vec<Role> = fields.iter().map(|(key, _)| self.role(key)).collect();
        let with = |wanted: Role| {
            fields.iter().zip(&roles).filter(move |it| *it.1 == wanted).map(|it| it.0)
        };
        let outer_size = self.size;
        self.size = with(Role::Size).find_map(|(_, value)| value.number()).or(outer_size);
        let named: Vec<_> =
            with(Role::Puzzle).map(|field| self.field(field, Role::Puzzle, false)).collect();
        let has_named = named.iter().any(|found| !found.puzzles.is_empty());
        let (mut named, mut all) = (named.into_iter(), Findings::default());
        for (field, &role) in fields.iter().zip(&roles) {
            let found = match role {
                Role::Puzzle => named.next().unwrap_or_default(),
                Role::Answer => continue,
                _ => self.field(field, role, has_named),
            };
            all.puzzles.extend(found.puzzles);
            all.rules.extend(&found.rules);
        }
        if all.puzzles.is_empty() {
            let has_answer = with(Role::Answer).any(|(_, value)| !value.is_void());
            all.error = with(Role::Puzzle).find_map(|field| not_a_puzzle(field, has_answer));
            let needs_answer = all.error.is_none() && !all.rules.has_cages();
            for (_, answer) in with(Role::Answer).filter(|_| needs_answer) {
                let found = self.node(answer);
                if found.is_credible(answer) {
                    all.puzzles.extend(found.puzzles);
                }
            }
        }
        self.size = outer_size;
        Findings { are_in_records: !all.puzzles.is_empty(), ..all }.with_rules_shared()
    }

    fn field(&mut self, (key, value): &(String, Node), role: Role, has_named: bool) -> Findings {
        let embedded = embedded(value);
        let value = embedded.as_ref().unwrap_or(value);
        let as_field = || Rules::of_field(key, role, value).into();
        // Beside a puzzle, a link only says where it came from.
        let is_note = |text: &str| has_named && (text.contains("://") || !is_mostly_cells(text));
        let is_clue = || role == Role::Cages || RegionMap::of_node(value).is_some();
        if role != Role::Puzzle && (value.text().is_some_and(is_note) || is_clue()) {
            return as_field();
        }
        let mut inner = self.node(value);
        if inner.puzzles.is_empty() || (role != Role::Puzzle && !inner.is_credible(value)) {
            // Such as `"meta": {"variant": "x"}`.
            let is_group = value.is_map()
                && matches!(role, Role::Unknown | Role::Puzzle | Role::Kind)
                && inner.puzzles.is_empty();
            return if is_group { inner.rules.into() } else { as_field() };
        }
        // Beside a puzzle, one bare grid under another name may mark its cells.
        let named = Rules::of_key(value.line, key, role);
        let is_series = value.text().is_none()
            && value.items().len() <= inner.puzzles.len()
            && inner.puzzles.iter().any(is_sizable);
        if inner.are_in_records || (!named.has_clues() && (!has_named || is_series)) {
            inner.puzzles.iter_mut().for_each(|found| found.rules.inherit(&named));
            return inner;
        } else if named.has_clues() {
            return named.into();
        }
        let role = if role == Role::Harmless { Role::Unknown } else { role };
        Rules::of_field(key, role, value).into()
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
    fn with_rules_shared(mut self) -> Self {
        if !self.puzzles.is_empty() {
            let rules = std::mem::take(&mut self.rules);
            self.puzzles.iter_mut().for_each(|found| found.rules.inherit(&rules));
        }
        self
    }

    /// Whether a field that is not named as a puzzle was meant as one, even if it has a fault.
    fn is_credible(&self, node: &Node) -> bool {
        let is_square = |rows: &[&str]| {
            rows.len() >= MIN_SIDE && rows.iter().all(|row| maps::labels(row).len() == rows.len())
        };
        let is_grid = |texts: Vec<&str>| is_square(&texts) || is_mostly_cells(&texts.concat());
        self.puzzles.iter().any(is_sizable) || node.leaves().is_none_or(is_grid)
    }
}

impl From<Vec<Parsed>> for Findings {
    fn from(puzzles: Vec<Parsed>) -> Self {
        Self { puzzles, ..Self::default() }
    }
}

impl From<Rules> for Findings {
    fn from(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }
}

/// Short lists of numbers can pass for tiny grids.
fn is_sizable(found: &Parsed) -> bool {
    match &found.content {
        Content::Grid(grid) => grid.shape().side >= MIN_SIDE,
        _ => !found.is_malformed(),
    }
}

/// For a field that is named as a puzzle and holds none. A small number only counts something.
fn not_a_puzzle((key, value): &(String, Node), has_answer: bool) -> Option<LineError> {
    let text = value.text().filter(|_| value.number().is_none_or(|number| number > 9999))?;
    let quote = excerpt(&format!("{key}: {text}"));
    (has_answer || !value.is_void()).then(|| (value.line, format!("`{quote}` is no puzzle")))
}

/// Whether the fields are the rows of a grid, under keys in order such as `row1` or `A`.
fn are_rows(fields: &[(String, Node)]) -> bool {
    let is_row =
        |row: &Node| row.text().is_some_and(|text| maps::labels(text).len() == fields.len());
    (MIN_SIDE..=MAX_KEYED_ROWS).contains(&fields.len())
        && fields.is_sorted_by_key(|(key, _)| (key.len(), key))
        && fields.iter().all(|(_, row)| is_row(row))
}

/// JSON that a text holds, as a column of CSV often does.
fn embedded(node: &Node) -> Option<Node> {
    let text = node.text().map(str::trim).filter(|text| json::may_open(text))?;
    let [inner] = json::parse(text, node.line).ok()?.try_into().ok()?;
    Some(inner)
}
