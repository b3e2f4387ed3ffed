//! What a constraint can say.

use std::fmt;
use std::sync::Arc;

use super::Automaton;
use crate::engine::{Values, Var};
use crate::lists::Lists;

/// A variable plus a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shifted {
    pub var: Var,
    pub offset: i64,
}

/// The question whether a variable takes one of some values.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub var: Var,
    pub values: Values,
}

/// How a sum compares with its bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    Equal,
    Unequal,
    AtMost,
}

/// A weighted sum against a constant.
///
/// Each variable occurs once, and no weight is zero. The magnitudes of the terms add up to at
/// most [`MAX_MAGNITUDE`](super::MAX_MAGNITUDE), as does the bound's, so nothing overflows.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    pub terms: Vec<(i64, Var)>,
    pub sign: Sign,
    pub bound: i64,
}

impl Linear {
    /// Adds up the weights of each variable, and drops those that cancel.
    pub fn merged(mut terms: Vec<(i64, Var)>) -> Vec<(i64, Var)> {
        terms.sort_by_key(|term| term.1);
        let totals = terms
            .chunk_by(|a, b| a.1 == b.1)
            .map(|run| (run.iter().map(|term| term.0).sum(), run[0].1));
        totals.filter(|term| term.0 != 0).collect()
    }
}

/// The rows of values that some variables may take together.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Table {
    pub arity: usize,
    /// Row by row.
    pub entries: Vec<i64>,
}

impl Table {
    pub fn rows(&self) -> impl Iterator<Item = &[i64]> + Clone {
        self.entries.chunks_exact(self.arity)
    }
}

/// A graph that is cut into connected parts of one size. They are numbered from 1, in order of
/// their first nodes, so that each way to cut it is one assignment.
#[derive(Clone, Debug)]
pub(crate) struct Partition {
    /// It divides the number of nodes.
    pub parts: usize,
    /// By node: its neighbours, and the number of its part.
    pub links: Arc<Lists<usize>>,
    pub labels: Vec<Var>,
    /// By node, or empty: a variable that differs from those of the rest of its part.
    pub contents: Vec<Var>,
}

impl Partition {
    pub const MAX_NODES: usize = 1024;
}

type Check = dyn Fn(&[i64]) -> bool + Send + Sync;

/// Any test of the values of a scope, taken in the scope's order.
#[derive(Clone)]
pub(crate) struct Predicate(pub Arc<Check>);

impl fmt::Debug for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Predicate")
    }
}

/// The primitives that every model is lowered to. Unless noted, a variable may occur twice.
#[derive(Clone, Debug)]
pub(crate) enum Relation {
    /// The variable takes one of the values.
    Member(Var, Values),
    /// No two variables are equal: a clique of must-differ edges.
    Distinct(Vec<Var>),
    /// No two terms are equal.
    DistinctShifted(Vec<Shifted>),
    Linear(Linear),
    Table(Vec<Var>, Arc<Table>),
    /// The values, read in order, are accepted.
    Automaton(Vec<Var>, Arc<Automaton>),
    /// `total` of the tests hold.
    Count {
        tests: Vec<Test>,
        total: Var,
    },
    /// `result` equals the item that `index` selects. The first item has index `first`.
    Element {
        index: Var,
        first: i64,
        items: Vec<Var>,
        result: Var,
    },
    /// All the relations of at least one branch hold. With no branch it is false.
    Any(Vec<Vec<Relation>>),
    /// The nodes whose tests hold, if there are any, are joined by links among themselves.
    /// `links` has the neighbours of each node.
    Connected {
        nodes: Vec<Test>,
        links: Arc<Lists<usize>>,
    },
    Partition(Partition),
    /// The variables take `total` different values.
    Variety {
        vars: Vec<Var>,
        total: Var,
    },
    Predicate(Vec<Var>, Predicate),
}

impl Relation {
    pub const FALSE: Self = Self::Any(Vec::new());

    pub fn always() -> Self {
        Self::Any(vec![Vec::new()])
    }

    pub fn never() -> Self {
        Self::FALSE
    }

    pub fn member(var: Var, values: Values) -> Self {
        Self::Member(var, values)
    }

    pub fn predicate(
        vars: Vec<Var>,
        check: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::Predicate(vars, Predicate(Arc::new(check)))
    }

    pub fn as_member(&self) -> Option<(Var, &Values)> {
        if let Self::Member(var, values) = self { Some((*var, values)) } else { None }
    }

    pub fn as_distinct(&self) -> Option<&[Var]> {
        if let Self::Distinct(vars) = self { Some(vars) } else { None }
    }

    pub fn as_partition(&self) -> Option<&Partition> {
        if let Self::Partition(partition) = self { Some(partition) } else { None }
    }

    /// `labels` has one for each node, and then any contents.
    pub fn partition(parts: usize, links: &Arc<Lists<usize>>, mut labels: Vec<Var>) -> Self {
        let contents = labels.split_off(links.len());
        Self::Partition(Partition { parts, links: Arc::clone(links), labels, contents })
    }

    /// Whether it only confines one variable or says that some differ. Those need no propagator
    /// of their own.
    pub fn is_about_groups(&self) -> bool {
        matches!(self, Self::Member(..) | Self::Distinct(_) | Self::DistinctShifted(_))
    }

    pub fn has_predicate(&self) -> bool {
        match self {
            Self::Any(branches) => branches.iter().flatten().any(Self::has_predicate),
            other => matches!(other, Self::Predicate(..)),
        }
    }

    /// The variables that the relation mentions, each once, in order of declaration.
    pub fn scope(&self) -> Vec<Var> {
        let vars_of = |tests: &[Test]| tests.iter().map(|test| test.var).collect::<Vec<_>>();
        let mut scope = match self {
            Self::Member(var, _) => vec![*var],
            Self::Distinct(vars)
            | Self::Table(vars, _)
            | Self::Automaton(vars, _)
            | Self::Predicate(vars, _) => vars.clone(),
            Self::DistinctShifted(terms) => terms.iter().map(|term| term.var).collect(),
            Self::Linear(linear) => linear.terms.iter().map(|term| term.1).collect(),
            Self::Count { tests, total } => [vars_of(tests), vec![*total]].concat(),
            Self::Element { index, items, result, .. } => [items, &[*index, *result][..]].concat(),
            Self::Any(branches) => branches.iter().flatten().flat_map(Self::scope).collect(),
            Self::Connected { nodes, .. } => vars_of(nodes),
            Self::Partition(Partition { labels, contents, .. }) => [&labels[..], contents].concat(),
            Self::Variety { vars, total } => [&vars[..], &[*total]].concat(),
        };
        scope.sort_unstable();
        scope.dedup();
        scope
    }
}
