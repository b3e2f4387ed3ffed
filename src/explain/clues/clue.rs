//! What a setter would point at: the constraints that one statement was lowered to, with their
//! unnamed helpers hidden inside. A statement over many cells, such as a negative constraint, is
//! split into its parts.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::constraints::{Comparison, Linear, Relation, TableConstraint};
use crate::engine::Var;
use crate::explain::units::{Unit, each_once};
use crate::lists::Lists;
use crate::network::{Constraint, Network, Origin};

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
}

impl Clue {
    pub fn new(constraints: &[&Constraint], kind: ClueKind, network: &Network) -> Self {
        let scope = constraints.iter().flat_map(|it| it.relation.scope());
        let cells = each_once(scope.filter(|&var| !network.declared(var).is_unnamed())).into_vec();
        Self { constraints: constraints.iter().copied().cloned().collect(), cells, kind }
    }

    /// Those of its cells.
    #[inline]
    pub fn units(&self) -> impl Iterator<Item = Unit> + Clone {
        self.cells.iter().map(|var| var.index())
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
                let is_listed = |pair: &[i64; 2]| table.rows().any(|row| row == pair);
                (table.rows().count() == pairs.len() && pairs.iter().all(is_listed))
                    .then_some(())?;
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
    let statements = constraints.chunk_by(|a, b| is_one_statement(&a.origin, &b.origin));
    statements.flat_map(|statement| split(statement, network)).collect()
}

fn is_one_statement(a: &Origin, b: &Origin) -> bool {
    a.name == b.name && a.clue.as_ref().map(Arc::as_ptr) == b.clue.as_ref().map(Arc::as_ptr)
}

/// A small statement whole, or else in parts that share no unnamed helper.
fn split(statement: &[&Constraint], network: &Network) -> Vec<Clue> {
    let whole = Clue::new(statement, ClueKind::Statement, network);
    let origin = &statement[0].origin;
    if (origin.clue.is_some() || origin.name.is_some()) && whole.cells.len() <= MAX_CELLS_IN_WHOLE {
        return vec![whole];
    }
    let mut parts = petgraph::unionfind::UnionFind::<usize>::new(statement.len());
    let mut first_users = HashMap::new();
    for (index, constraint) in statement.iter().enumerate() {
        for var in constraint.relation.scope() {
            if network.declared(var).is_unnamed() {
                parts.union(*first_users.entry(var).or_insert(index), index);
            }
        }
    }
    let members = parts.into_labeling().into_iter().zip(statement.iter().copied());
    let parts = Lists::grouped(statement.len(), members);
    match &parts.iter().filter(|part| !part.is_empty()).collect::<Vec<_>>()[..] {
        [_] => vec![whole],
        parts => parts.iter().map(|part| Clue::new(part, ClueKind::Part, network)).collect(),
    }
}
