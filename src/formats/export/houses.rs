//! What the Sudoku tools take for granted: a full grid, rows, columns and regions.
//!
//! They are found among the cells that must differ, so it does not matter which model stated them.

use hashbrown::HashSet;

use super::Refusal;
use crate::engine::Var;
use crate::formats::model_text::CellName;
use crate::network::Grid;
use crate::network::transcript::{Call, Claim, Condition, Datum, Form, Transcript};

pub(super) struct Houses<'t> {
    pub grid: &'t Grid,
    transcript: &'t Transcript,
    /// The calls that must hold.
    pub calls: Vec<&'t Call>,
    distinct: HashSet<&'t [Var]>,
    /// The groups that the tool knows to differ without being told.
    implied: HashSet<Vec<Var>>,
}

/// An end of a row or a column, where a clue stands outside the grid.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub is_row: bool,
    pub number: i32,
    /// It is on the right or at the bottom.
    pub is_far: bool,
}

impl<'t> Houses<'t> {
    pub fn new(transcript: &'t Transcript, max_side: usize) -> Result<Self, Refusal> {
        let grid = transcript.network.grid().ok_or_else(|| vec!["no grid".to_owned()])?;
        if grid.cells.contains(&None) {
            return Err(vec!["cells that take no digit".to_owned()]);
        } else if grid.height.max(grid.width) > max_side {
            return Err(vec![format!("a side of more than {max_side} cells")]);
        }
        let (mut calls, mut distinct) = (Vec::new(), HashSet::new());
        for fact in transcript.facts() {
            match fact {
                Claim::Call(call, _) => calls.push(&**call),
                Claim::Plain(Condition { vars, form: Form::Distinct, .. }) => {
                    distinct.insert(&vars[..]);
                }
                _ => {}
            }
        }
        Ok(Self { grid, transcript, calls, distinct, implied: HashSet::new() })
    }

    /// Its place in the grid, row by row.
    pub fn index(&self, var: Var) -> Option<usize> {
        self.grid.has_var(var).then(|| var.index() - self.cell(0).index())
    }

    pub fn cell(&self, index: usize) -> Var {
        self.grid.cells[index].expect("the grid has no holes")
    }

    pub fn name(&self, var: Var) -> Option<CellName> {
        self.index(var).map(|at| CellName::at(at, self.grid.width))
    }

    /// The cells, grouped by a key that each has by its index.
    pub fn grouped<K: Ord>(&self, key: impl Fn(usize) -> K) -> Vec<Vec<Var>> {
        let mut cells = Vec::from_iter(0..self.grid.cells.len());
        cells.sort_by_key(|&at| key(at));
        let groups = cells.chunk_by(|&a, &b| key(a) == key(b));
        groups.map(|group| group.iter().map(|&at| self.cell(at)).collect()).collect()
    }

    /// The rows, and then the columns.
    pub fn lines(&self) -> Vec<Vec<Var>> {
        let width = self.grid.width;
        [self.grouped(|at| at / width), self.grouped(|at| at % width)].concat()
    }

    /// Where a list of cells begins, if it is a whole row or column.
    pub fn end(&self, line: &[Var]) -> Option<End> {
        let is_backwards = |own: &Vec<Var>| own.iter().rev().eq(line);
        let mut lines = self.lines().into_iter().enumerate();
        let (at, own) = lines.find(|(_, own)| own == line || is_backwards(own))?;
        let is_row = at < self.grid.height;
        let number = 1 + if is_row { at } else { at - self.grid.height } as i32;
        Some(End { is_row, number, is_far: own != line })
    }

    /// The cells from the first to the edge.
    pub fn diagonal(&self, first: Var, step: &Datum) -> Option<Vec<CellName>> {
        let (CellName(row, column), step) = (self.name(first)?, step.numbers()?);
        let cells =
            (0..).map(|at| CellName(row + at * step[0] as i32, column + at * step[1] as i32));
        Some(cells.take_while(|cell| cell.is_on(self.grid.height, self.grid.width)).collect())
    }

    /// The regions noted under a topic, each in order, if their digits differ and none overlap.
    pub fn noted(&self, topic: &str) -> Option<Vec<Vec<Var>>> {
        let mut regions =
            self.transcript.notes(topic).iter().map(Datum::vars).collect::<Option<Vec<_>>>()?;
        regions.iter_mut().for_each(|region| region.sort_unstable());
        let cells =
            HashSet::<_>::from_iter(regions.iter().flatten().filter_map(|&it| self.index(it)));
        let is_tidy =
            !cells.is_empty() && cells.len() == regions.iter().map(Vec::len).sum::<usize>();
        (is_tidy && self.differ(&regions)).then_some(regions)
    }

    /// The regions that the library's rules go by.
    pub fn regions(&self) -> Option<Vec<Vec<Var>>> {
        self.noted(if self.transcript.notes("jigsaw").is_empty() { "box" } else { "jigsaw" })
    }

    pub fn differ(&self, groups: &[Vec<Var>]) -> bool {
        groups.iter().all(|group| self.distinct.contains(&group[..]))
    }

    /// Whether these cells all lie in one group whose digits differ.
    pub fn are_peers(&self, cells: &[Var]) -> bool {
        self.distinct.iter().any(|group| cells.iter().all(|cell| group.contains(cell)))
    }

    pub fn imply(&mut self, groups: &[Vec<Var>]) {
        self.implied.extend(groups.iter().cloned());
    }

    pub fn is_implied(&self, condition: &Condition) -> bool {
        matches!(condition.form, Form::Distinct) && self.implied.contains(&condition.vars)
    }

    /// Whether the calls that a tool shows as its own marks made all the notes on a topic. Only then
    /// does a rule about unmarked cells mean the same there.
    pub fn accounts_for(&self, topic: &str, marks: impl Fn(&Call) -> usize) -> bool {
        self.transcript.notes(topic).len()
            == self.calls.iter().map(|call| marks(call)).sum::<usize>()
    }
}
