//! An explanation as plain data: all that is needed to print, draw or check it.

use std::sync::Arc;

use super::clues::Clue;
use super::findings::Link;
use super::rating::Rating;
use crate::engine::Var;
use crate::network::Network;

/// A pencil mark: a variable with one of its values.
pub(crate) type Mark = (Var, i64);

/// How a puzzle came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Unique(Rating),
    Unsolvable,
    /// A variable, and the values that it has in two solutions.
    Several(Var, [i64; 2]),
    /// There is one solution, but what the fog reveals does not lead to it.
    Fogbound,
    /// By a timeout or an interrupt.
    Stopped,
}

impl Verdict {
    /// How many were found, up to 2.
    pub fn solutions(self) -> u64 {
        match self {
            Self::Unsolvable | Self::Stopped => 0,
            Self::Unique(_) | Self::Fogbound => 1,
            Self::Several(..) => 2,
        }
    }
}

/// The deductions that solve a puzzle, or that show it to have no solution.
///
/// With several solutions they go as far as all of those agree and simple logic can see.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub(crate) network: Arc<Network>,
    pub(crate) verdict: Verdict,
    /// By variable: its marks once the givens have cleared their peers. Unnamed helpers have none.
    pub(crate) start: Vec<Vec<i64>>,
    pub(crate) givens: Vec<Mark>,
    pub(crate) steps: Vec<Step>,
}

impl Explanation {
    /// In order. Each follows from the pencil marks that those before it leave.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number of solutions, counted up to 2.
    pub fn solutions(&self) -> u64 {
        self.verdict.solutions()
    }

    /// That of the hardest step that was needed, if the puzzle has one solution and needs no guess.
    pub fn rating(&self) -> Option<Rating> {
        match self.verdict {
            Verdict::Unique(rating) => Some(rating),
            _ => None,
        }
    }
}

/// One deduction.
#[derive(Clone, Debug)]
pub struct Step {
    pub(crate) rating: Rating,
    pub(crate) text: String,
    pub(crate) premises: Vec<Premise>,
    /// In order, if the step is a chain or a proof.
    pub(crate) chain: Vec<Link<Mark>>,
    /// If the chain is a list of cases, the cells that they are of.
    pub(crate) split: Vec<Var>,
    pub(crate) removed: Vec<Mark>,
    pub(crate) placed: Vec<Mark>,
}

impl Step {
    /// How hard it is, and its technique.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The reasoning in words. A nested proof has several lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it takes as known. Its conclusion follows from these alone.
    pub fn premises(&self) -> &[Premise] {
        &self.premises
    }

    /// The values that it rules out, with those that a placement clears.
    pub fn removed(&self) -> &[(Var, i64)] {
        &self.removed
    }

    /// Takes what it rules out from the marks of each variable.
    pub(crate) fn narrow(&self, left: &mut [Vec<i64>]) {
        self.removed.iter().for_each(|&(var, lost)| left[var.index()].retain(|&it| it != lost));
    }

    /// The values that it fills in.
    pub fn placed(&self) -> &[(Var, i64)] {
        &self.placed
    }
}

/// Something that a step takes as known.
#[derive(Clone, Debug)]
pub struct Premise {
    pub(crate) kind: PremiseKind,
    pub(crate) name: Arc<str>,
    pub(crate) cells: Vec<Var>,
    pub(crate) marks: Vec<Mark>,
}

impl Premise {
    /// What its [`marks`](Self::marks) are.
    ///
    /// | Kind | Meaning |
    /// |---|---|
    /// | `cell` | All that a cell has left. |
    /// | `house` | All the places that a house has left for a value. |
    /// | `cover` | At most one of them holds, and the other premises take it. |
    /// | `clue` | There are none. The clue holds, and its cells are premises where they matter. |
    /// | `deadly` | If each cell took one of its two, swapping them would give a second solution. |
    pub fn kind(&self) -> &'static str {
        match self.kind {
            PremiseKind::Cell => "cell",
            PremiseKind::House(_) => "house",
            PremiseKind::Cover => "cover",
            PremiseKind::Clue(_) => "clue",
            PremiseKind::Deadly => "deadly",
        }
    }

    /// Such as "r1c2", "row 3" or "`cage(7, r1c1, r1c2)`".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cell, or all those of the group or the clue.
    pub fn cells(&self) -> &[Var] {
        &self.cells
    }

    /// The pencil marks that it speaks of.
    pub fn marks(&self) -> &[(Var, i64)] {
        &self.marks
    }

    /// For a `house`, the value that it must place.
    pub fn value(&self) -> Option<i64> {
        if let PremiseKind::House(value) = self.kind { Some(value) } else { None }
    }

    /// For a `clue` of a model file, its line.
    pub fn line(&self) -> Option<usize> {
        self.as_clue()?.origin().clue.as_ref().map(|clue| clue.line)
    }

    pub(crate) fn as_clue(&self) -> Option<&Clue> {
        if let PremiseKind::Clue(clue) = &self.kind { Some(clue) } else { None }
    }
}

/// See [`Premise::kind`].
#[derive(Clone, Debug)]
pub(crate) enum PremiseKind {
    Cell,
    House(i64),
    Cover,
    Clue(Arc<Clue>),
    Deadly,
}
