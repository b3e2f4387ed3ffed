//! Where a clue of a rule might go, as the names of its parameters tell.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::engine::Var;
use crate::error::{Error, Result};
use crate::network::{Grid, Network};

/// The most cells that a new line or cage has, and how many of each length are tried.
const MAX_CELLS: usize = 4;
const WALKS_PER_LENGTH: usize = 100;

/// What a parameter stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// The next cell of a path.
    Cell,
    /// The rest of the path.
    Path,
    /// A row or a column, from either end.
    Line,
    /// The top left cell of a 2x2 square.
    Corner,
    /// The way that a diagonal goes from its first cell.
    Step,
    /// What the cells hold: as the rest of the arguments, or else as a list.
    Digits(bool),
    Number,
}

impl Role {
    pub fn of(parameter: &str, takes_rest: bool) -> Self {
        match (parameter, takes_rest) {
            ("digits", _) => Self::Digits(takes_rest),
            (_, true) => Self::Path,
            ("a" | "b" | "cell" | "circle" | "first", _) => Self::Cell,
            ("line", _) => Self::Line,
            ("corner", _) => Self::Corner,
            ("step", _) => Self::Step,
            _ => Self::Number,
        }
    }
}

/// A rule's parameters that have no default.
pub(super) struct Signature {
    rule: String,
    roles: Vec<Role>,
}

pub(super) struct Placement {
    pub cells: Vec<Var>,
    /// For a line or a step.
    argument: String,
}

impl Signature {
    pub fn new(rule: &str, parameters: &[(String, bool)]) -> Result<Self> {
        let role = |(name, takes_rest): &(String, bool)| Role::of(name, *takes_rest);
        let signature =
            Self { rule: rule.to_owned(), roles: parameters.iter().map(role).collect() };
        let numbers = parameters.iter().filter(|it| role(it) == Role::Number);
        let is_placed =
            signature.roles.iter().any(|it| !matches!(it, Role::Number | Role::Digits(_)));
        match numbers.clone().nth(usize::from(is_placed)) {
            None => Ok(signature),
            Some((name, _)) => Err(Error::unsuitable(format!(
                "clues of `{rule}` cannot be suggested, as there is no telling what its `{name}` is"
            ))),
        }
    }

    pub fn has_number(&self) -> bool {
        self.roles.contains(&Role::Number)
    }

    pub fn has_path(&self) -> bool {
        self.roles.contains(&Role::Path)
    }

    /// In random order. Paths have at least so many cells, and if that is 1, no more.
    pub fn placements(&self, grid: &Grid, least: usize, random: &mut impl Rng) -> Vec<Placement> {
        let (height, width) = (grid.height as i64, grid.width as i64);
        let ray = |(row, column): (i64, i64), (down, right): (i64, i64)| -> Vec<Var> {
            (0..).map_while(|far| grid.cell(row + far * down, column + far * right)).collect()
        };
        let (has, starts) =
            (|role| self.roles.contains(&role), grid.indexes().map(|it| grid.position(it)));
        let plain = |cells| Placement { cells, argument: String::new() };
        let mut all: Vec<Placement> = if has(Role::Line) {
            let rows = (1..=height).map(|at| (format!("rows[{at}]"), ray((at, 1), (0, 1))));
            let columns = (1..=width).map(|at| (format!("columns[{at}]"), ray((1, at), (1, 0))));
            let both_ways = |(name, cells): (String, Vec<Var>)| {
                [format!("reverse({name})"), name]
                    .map(|argument| Placement { argument, cells: cells.clone() })
            };
            rows.chain(columns).flat_map(both_ways).collect()
        } else if has(Role::Step) {
            let ways =
                starts.flat_map(|at| [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| (at, step)));
            let entering =
                ways.filter(|(at, step)| grid.cell(at.0 - step.0, at.1 - step.1).is_none());
            let diagonal = |(at, step @ (down, right))| Placement {
                cells: ray(at, step),
                argument: format!("[{down}, {right}]"),
            };
            entering.map(diagonal).filter(|it| it.cells.len() > 1).collect()
        } else if has(Role::Corner) {
            let square = |(row, column)| -> Option<Vec<Var>> {
                (0..4).map(|at| grid.cell(row + at / 2, column + at % 2)).collect()
            };
            starts.filter_map(square).map(plain).collect()
        } else {
            let single = self.roles.iter().filter(|&&role| role == Role::Cell).count();
            let lengths = match (self.has_path(), least) {
                (false, _) => single..=single,
                (true, 1) => single + 1..=single + 1,
                (true, _) => least.max(single + 2)..=MAX_CELLS.max(single + 2),
            };
            lengths.flat_map(|len| paths(grid, len, random)).map(plain).collect()
        };
        all.shuffle(random);
        all
    }

    /// `solution` has the digits, by variable.
    pub fn call(&self, at: &Placement, number: i64, solution: &[i64], network: &Network) -> String {
        let mut names = at.cells.iter().map(|&var| network.declared(var).name.clone());
        let mut digits = Vec::from_iter(at.cells.iter().map(|var| solution[var.index()]));
        digits.sort_unstable();
        let digits = Vec::from_iter(digits.iter().map(i64::to_string)).join(", ");
        let argument = |role: &Role| match role {
            Role::Cell | Role::Corner => names.next().unwrap_or_default(),
            Role::Path => Vec::from_iter(names.by_ref()).join(", "),
            Role::Line | Role::Step => at.argument.clone(),
            Role::Digits(true) => digits.clone(),
            Role::Digits(false) => format!("[{digits}]"),
            Role::Number => number.to_string(),
        };
        format!("{}({})", self.rule, Vec::from_iter(self.roles.iter().map(argument)).join(", "))
    }
}

/// Paths that go from side to side: all of up to two cells, or else some at random.
fn paths(grid: &Grid, len: usize, random: &mut impl Rng) -> Vec<Vec<Var>> {
    let mut paths = vec![Vec::new()];
    for _ in 0..len {
        let longer = |path: &Vec<usize>| {
            let next: Vec<usize> = match path.last() {
                Some(&last) => grid.neighbours(last).filter(|&at| grid.has(at)).collect(),
                None => grid.indexes().collect(),
            };
            Vec::from_iter(
                next.iter().filter(|at| !path.contains(at)).map(|&at| [&path[..], &[at]].concat()),
            )
        };
        paths = paths.iter().flat_map(longer).collect();
    }
    if len > 2 {
        paths = paths.sample(random, WALKS_PER_LENGTH).cloned().collect();
    }
    paths.iter().filter_map(|path| path.iter().map(|&at| grid.cells[at]).collect()).collect()
}
