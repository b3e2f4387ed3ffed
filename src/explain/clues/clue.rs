//! The smallest things that a solver would reason with: some constraints of one statement, with
//! their unnamed helpers hidden inside. A statement is cut wherever it could have been typed in
//! pieces, so that it makes no difference whether it was.

use hashbrown::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;

use crate::constraints::{Comparison, Linear, Relation, TableConstraint};
use crate::engine::Var;
use crate::explain::units::{Unit, each_once};
use crate::lists::Lists;
use crate::network::{Constraint, Grid, Network, Origin, Role};

/// A statement over more cells than this is not taken as a whole.
const MAX_CELLS_IN_WHOLE: usize = 12;

#[derive(Debug)]
pub(crate) struct Clue {
    pub constraints: Vec<Constraint>,
    /// In order, without the unnamed helpers.
    pub cells: Vec<Var>,
    pub kind: ClueKind,
}

#[derive(Debug)]
pub(crate) enum ClueKind {
    Statement,
    /// One of several from its statement.
    Part,
    /// It follows from houses and cages; nobody wrote it.
    DerivedSum,
    /// Nor these two sets of cells, which hold the same values.
    Leftovers([Vec<Var>; 2]),
    /// Nor this sum of several written ones.
    Totals,
    /// A house as a whole, by which a trial sees subsets and intersections.
    House,
}

impl Clue {
    pub fn new(constraints: &[&Constraint], kind: ClueKind, network: &Network) -> Self {
        let cells = cells_of(constraints, network);
        Self { constraints: constraints.iter().copied().cloned().collect(), cells, kind }
    }

    /// Those of its cells.
    #[inline]
    pub fn units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.cells.iter().map(|var| var.index())
    }

    pub fn has(&self, cell: Var) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    pub fn is_written(&self) -> bool {
        matches!(self.kind, ClueKind::Statement | ClueKind::Part)
    }

    pub fn origin(&self) -> &Origin {
        &self.constraints[0].origin
    }

    /// The sum of its cells that it states, if that is all that it states.
    pub fn sum(&self, network: &Network) -> Option<Linear> {
        let [Constraint { relation, .. }] = &self.constraints[..] else { return None };
        let sum = match relation {
            Relation::Linear(sum) => sum.clone(),
            // A sum of two cells is lowered to the table of all its pairs.
            Relation::TableConstraint(TableConstraint { vars, table }) => {
                let (&[a, b], first) = (&vars[..], table.rows().next()?) else { return None };
                let bound = first[0] + first[1];
                let pairs = network.values(a).iter().map(|value| [value, bound - value]);
                let pairs: Vec<_> = pairs.filter(|it| network.values(b).contains(it[1])).collect();
                let is_declared = |row: &&[i64]| {
                    network.values(a).contains(row[0]) && network.values(b).contains(row[1])
                };
                table.rows().filter(is_declared).eq(&pairs).then_some(())?;
                Linear { terms: vec![(1, a), (1, b)], comparison: Comparison::Equal, bound }
            }
            _ => return None,
        };
        Some(sum).filter(|sum| sum.terms.len() == self.cells.len())
    }
}

/// Whether a call to a rule fixes a cell, as a cage of one does. That is a clue, and no given.
pub fn is_fixing_rule(constraint: &Constraint) -> bool {
    constraint.relation.as_member().is_some_and(|(_, values)| values.len() == 1)
        && constraint.origin.clue.as_ref().is_some_and(|clue| clue.text.contains('('))
}

/// All that the model states beyond its groups and its first pencil marks.
pub fn written(network: &Network) -> Vec<Clue> {
    let is_unnamed = |var: &Var| network.declared(*var).is_unnamed();
    let is_clue = |it: &&Constraint| {
        let has_unnamed = || it.relation.scope().iter().any(is_unnamed);
        let is_unprinted =
            || it.relation.as_member().is_some_and(|(var, _)| !network.is_printed(var, &it.origin));
        match it.origin.is_implied {
            // Its helpers are for a learner.
            true => !has_unnamed(),
            false => {
                !it.relation.is_about_groups()
                    || is_fixing_rule(it)
                    || is_unprinted()
                    || has_unnamed()
            }
        }
    };
    let constraints: Vec<&Constraint> = network.constraints().iter().filter(is_clue).collect();
    let mut clues = Vec::new();
    for statement in constraints.chunk_by(|a, b| a.origin.is_of_one_statement_with(&b.origin)) {
        let parts = split(statement, network);
        let kind = || if parts.len() == 1 { ClueKind::Statement } else { ClueKind::Part };
        let part = |part: &[usize]| Vec::from_iter(part.iter().map(|&at| statement[at]));
        clues.extend(parts.iter().map(|it| Clue::new(&part(it), kind(), network)));
    }
    clues.sort_by_cached_key(|it| it.origin().clue.is_some().then(|| it.cells.clone()));
    clues
}

/// The parts of [`cut`], unless it is a statement that nobody types in pieces.
pub fn split(statement: &[&Constraint], network: &Network) -> Vec<Vec<usize>> {
    let whole = vec![Vec::from_iter(0..statement.len())];
    let Origin { clue, name, .. } = &statement[0].origin;
    let cells = cells_of(statement, network);
    // Nobody types in pieces the rules of a kind, the words of a board, or a rule with helpers.
    let is_of_a_piece = match clue {
        Some(_) => {
            network.grid().is_some_and(Grid::is_drawn)
                || cells.iter().any(|&var| network.declared(var).role == Role::Helper)
        }
        None => name.is_some(),
    };
    let cells = cells.len();
    if statement.len() == 1 || is_of_a_piece && cells <= MAX_CELLS_IN_WHOLE {
        return whole;
    }
    let parts = cut(statement, network);
    let is_indivisible = clue.is_some() && cells <= MAX_CELLS_IN_WHOLE && {
        let has_sum = statement.iter().any(|it| matches!(it.relation, Relation::Linear(_)));
        !has_sum && related_pairs(statement, &parts, network) == cells * cells
    };
    if is_indivisible { whole } else { parts }
}

/// The positions of the constraints of each part. Those that share an unnamed helper, or that have
/// the same cells, are in one.
pub fn cut(statement: &[&Constraint], network: &Network) -> Vec<Vec<usize>> {
    let clue = &statement[0].origin.clue;
    let mut joined = UnionFind::<usize>::new(statement.len());
    let mut first_with = HashMap::new();
    for (index, constraint) in statement.iter().enumerate() {
        let scope = constraint.relation.scope();
        let helpers = scope.iter().filter(|&&var| network.declared(var).is_unnamed());
        let own = Some(each_once(scope.iter().copied()).into_vec()).filter(|_| clue.is_some());
        for key in helpers.map(|&var| vec![var]).chain(own) {
            joined.union(*first_with.entry(key).or_insert(index), index);
        }
    }
    let parts = Lists::grouped(statement.len(), joined.into_labeling().into_iter().zip(0..));
    parts.iter().filter(|it| !it.is_empty()).map(<[usize]>::to_vec).collect()
}

/// How many pairs of cells are in one part, either way round and with themselves. If all are, as on
/// a renban, there is nowhere to cut.
fn related_pairs(statement: &[&Constraint], parts: &[Vec<usize>], network: &Network) -> usize {
    let mut pairs = HashSet::new();
    for part in parts {
        let cells = cells_of(&Vec::from_iter(part.iter().map(|&at| statement[at])), network);
        pairs.extend(cells.iter().flat_map(|&a| cells.iter().map(move |&b| (a, b))));
    }
    pairs.len()
}

/// In order, without the unnamed helpers.
pub fn cells_of(constraints: &[&Constraint], network: &Network) -> Vec<Var> {
    let scope = constraints.iter().flat_map(|it| it.relation.scope());
    each_once(scope.filter(|&var| !network.declared(var).is_unnamed())).into_vec()
}
