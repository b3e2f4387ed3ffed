//! The primitives that every model is lowered to. Each has a folder, which holds all about it.
//!
//! To add one, write a type that implements [`Primitive`], declare its folder below and enter it
//! in the list of `primitives!`. Under `cfg(test)` it also implements `tests::Arbitrary`, by which
//! the harnesses hold its propagator, clauses, stages and negation to its plain check.
//!
//! `combinations`, `cycles` and `same_values` are only ever derived. `shared` has what all use.

pub(crate) mod all_different;
pub(crate) mod arithmetic;
pub(crate) mod circuit;
pub(crate) mod clause;
pub(crate) mod combinations;
pub(crate) mod connected;
pub(crate) mod count;
pub(crate) mod cumulative;
pub(crate) mod cycles;
pub(crate) mod disjunction;
pub(crate) mod disjunctive;
pub(crate) mod element;
pub(crate) mod guarded;
pub(crate) mod lex;
pub(crate) mod linear;
pub(crate) mod member;
pub(crate) mod nvalue;
pub(crate) mod partition;
pub(crate) mod predicate;
pub(crate) mod prefix;
pub(crate) mod regions;
pub(crate) mod regular;
pub(crate) mod same_values;
pub(crate) mod subgraph;
pub(crate) mod table;

#[macro_use]
mod dispatch;
mod relation;
pub(crate) mod shared;
#[cfg(test)]
pub(crate) mod tests;

use crate::engine::{Propagator, Values, Var};
use crate::error::Result;
pub(crate) use arithmetic::Operation;
pub(crate) use linear::Comparison;
pub(crate) use regular::{Automaton, Transition};
use shared::{Builder, Declared, Encoder, Labels, Literal, Slicer};
pub(crate) use table::Table;

primitives! {
    member::Member,
    all_different::Distinct,
    all_different::DistinctShifted,
    linear::Linear,
    arithmetic::Arithmetic,
    table::TableConstraint,
    regular::Regular,
    count::Count,
    prefix::Prefix,
    element::Element,
    lex::Lex,
    clause::Clause,
    guarded::Guarded,
    disjunction::Disjunction,
    connected::Connected,
    subgraph::Subgraph,
    regions::Regions,
    partition::Partition,
    nvalue::NValue,
    circuit::Circuit,
    cumulative::Cumulative,
    disjunctive::Disjunctive,
    predicate::Predicate,
}

// Most bit-sliced forms are made of the first three. Only one with a loop of its own adds a line.
stages! {
    Supports(shared::Supports),
    Confine(shared::Confine),
    Gates(shared::Gates),
    Band(all_different::BandStage),
    Connected(connected::Reachability),
    Partition(Box<shared::MatrixStage<partition::Filter>>),
    NValue(Box<shared::MatrixStage<nvalue::Filter>>),
}

/// A disjunctive normal form: all the relations of at least one list hold.
pub(crate) type Cases = Vec<Vec<Relation>>;

/// Declares a helper with some values.
pub(crate) type Fresh<'a> = &'a mut dyn FnMut(Values) -> Result<Var>;

/// One kind of constraint. Unless its type says otherwise, a variable may occur in it twice.
///
/// Four methods are required. The defaults of the others are sound, and at worst slow or a refusal.
pub(crate) trait Primitive {
    /// What a drawing of the network calls it.
    fn name(&self) -> String;

    /// The variables that it mentions, in any order.
    fn vars(&self) -> Vec<Var>;

    /// The plain check: whether it holds when each variable takes its entry of `assignment`.
    ///
    /// It shares no code with the propagator, so that each can catch the other's mistakes.
    fn holds(&self, assignment: &[i64]) -> bool;

    /// It must find a conflict at the latest when all its variables are fixed.
    fn propagator(&self, builder: &mut Builder) -> Box<dyn Propagator>;

    /// Its variables, each once, in order of declaration.
    fn scope(&self) -> Vec<Var> {
        let mut scope = self.vars();
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    /// The variables on which its propagator is much weaker if they are intervals. It must be right
    /// on intervals all the same, since a variable that is wide enough is always one.
    fn needs_bits(&self) -> Vec<Var> {
        self.vars()
    }

    /// The variables that are better held by their bounds, unless they have very few values.
    fn quantities(&self) -> &[Var] {
        &[]
    }

    /// Constraints that only make a search quicker. Some values of their helpers satisfy them
    /// wherever it holds.
    fn consequences(&self, _declared: &dyn Declared, _fresh: Fresh) -> Result<Vec<Relation>> {
        Ok(Vec::new())
    }

    /// Refuses an instance whose propagator would take too much memory.
    fn check_size(&self, _declared: &dyn Declared) -> Result<()> {
        Ok(())
    }

    /// Its clauses, which bind only while `guard` holds. An error names the limit that was passed.
    ///
    /// By default they are those of a table, made by trying the plain check on every assignment.
    fn encode(&self, cnf: &mut Encoder, guard: Literal) -> Result<()> {
        table::tabulate::encode(self, cnf, guard)
    }

    /// Its bit-sliced form, which narrows hundreds of lanes at once. `None` if it is too large;
    /// its network is then not searched in lanes.
    ///
    /// By default that of its [`cases`](Self::cases), or else that of a table, if it is small.
    fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        match self.cases(slicer) {
            Some(cases) => disjunction::stages(&cases, &self.scope(), slicer),
            None => table::tabulate::stages(self, slicer),
        }
    }

    /// The same constraint in other primitives, if it is bit-sliced as a disjunction of those.
    fn cases(&self, _slicer: &Slicer) -> Option<Cases> {
        None
    }

    /// The ways for a solution of the network to break it, in terms that propagate well.
    ///
    /// Without them, [`Relation::negate`] makes a predicate of the plain check.
    fn negation(&self, _declared: &dyn Declared) -> Option<Cases> {
        None
    }

    /// Whether permuting the values of `labels` never changes whether it holds. In doubt, no.
    fn is_symmetric_in(&self, _labels: &Labels) -> bool {
        false
    }
}
