//! Which propagators the learner asks for reasons, and which it blames on their whole scope.

use crate::constraints::Relation;
use crate::named::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reasons {
    Own,
    Default,
    /// All other kinds give their own.
    DefaultFor(Kind),
}

/// What a propagator enforces. The parts of a constraint go with the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Distinct,
    Sum,
    Arithmetic,
    Table,
    Automaton,
    Count,
    Element,
    Lex,
    Guarded,
    Disjunction,
    Connected,
    Subgraph,
    Regions,
    Prefix,
    Partition,
    NValue,
    Cumulative,
    Disjunctive,
    Custom,
    Cycles,
    Other,
}

impl Named for Reasons {
    const KIND: &str = "reasons";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Own, "own", "Each propagator gives its own, as it does unless told otherwise"),
        (Self::Default, "default", "Each inference is blamed on its propagator's whole scope"),
        (Self::DefaultFor(Kind::Distinct), "default:distinct", "Only for the rules past singles"),
        (Self::DefaultFor(Kind::Sum), "default:sum", "Only for sums and cages"),
        (
            Self::DefaultFor(Kind::Arithmetic),
            "default:arithmetic",
            "Only for products and the like",
        ),
        (Self::DefaultFor(Kind::Table), "default:table", "Only for tables"),
        (Self::DefaultFor(Kind::Automaton), "default:automaton", "Only for scans and patterns"),
        (Self::DefaultFor(Kind::Count), "default:count", "Only for counts"),
        (Self::DefaultFor(Kind::Element), "default:element", "Only for indexing by a variable"),
        (Self::DefaultFor(Kind::Lex), "default:lex", "Only for lexicographic orders"),
        (Self::DefaultFor(Kind::Guarded), "default:guarded", "Only for what a test guards"),
        (Self::DefaultFor(Kind::Disjunction), "default:disjunction", "Only for disjunctions"),
        (Self::DefaultFor(Kind::Connected), "default:connected", "Only for connectivity"),
        (Self::DefaultFor(Kind::Subgraph), "default:subgraph", "Only for loops, paths and trees"),
        (Self::DefaultFor(Kind::Regions), "default:regions", "Only for the totals of regions"),
        (Self::DefaultFor(Kind::Prefix), "default:leading", "Only for `leading`"),
        (Self::DefaultFor(Kind::Partition), "default:partition", "Only for partitions"),
        (Self::DefaultFor(Kind::NValue), "default:nvalue", "Only for counts of different values"),
        (
            Self::DefaultFor(Kind::Cumulative),
            "default:cumulative",
            "Only for tasks that share a resource",
        ),
        (
            Self::DefaultFor(Kind::Disjunctive),
            "default:disjunctive",
            "Only for tasks that run one at a time",
        ),
        (Self::DefaultFor(Kind::Custom), "default:custom", "Only for your own propagators"),
    ];
}

impl Reasons {
    pub fn are_default_for(self, kind: Kind) -> bool {
        self == Self::Default || self == Self::DefaultFor(kind)
    }
}

impl Kind {
    pub fn of(relation: &Relation) -> Self {
        match relation {
            Relation::Linear(_) => Self::Sum,
            Relation::Arithmetic(_) => Self::Arithmetic,
            Relation::TableConstraint(_) => Self::Table,
            Relation::Regular(_) => Self::Automaton,
            Relation::Count(_) => Self::Count,
            Relation::Element(_) => Self::Element,
            Relation::Lex(_) => Self::Lex,
            Relation::Guarded(_) => Self::Guarded,
            Relation::Disjunction(_) => Self::Disjunction,
            Relation::Connected(_) => Self::Connected,
            Relation::Subgraph(_) | Relation::Circuit(_) => Self::Subgraph,
            Relation::Regions(_) => Self::Regions,
            Relation::Prefix(_) => Self::Prefix,
            Relation::Partition(_) => Self::Partition,
            Relation::NValue(_) => Self::NValue,
            Relation::Cumulative(_) => Self::Cumulative,
            Relation::Disjunctive(_) => Self::Disjunctive,
            _ => Self::Other,
        }
    }
}
