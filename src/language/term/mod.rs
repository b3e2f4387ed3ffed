//! Expressions over variables: what is left of a model once everything known has been worked out.
//!
//! Every term knows its bounds, and no term is built whose bounds could overflow. A condition is
//! a term that is 0 or 1. Every term has a value under every assignment: an index out of range or
//! a division by zero gives some harmless number, and makes the nearest comparison false.

mod arithmetic;
mod evaluate;
mod logic;

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::diagnostic::{Result, fail};
use crate::constraints::{
    Automaton, Comparison, Connected, Distinct, Member, Partition, Regular, Relation, Table,
    TableConstraint,
};
use crate::engine::{Values, Var};
use crate::lists::Lists;
use crate::network::transcript::Call;
use crate::network::{Clue, Instance, MAX_MAGNITUDE, Network};
pub(super) use arithmetic::{divide, remainder};
pub(super) use evaluate::Column;

/// Terms are walked by recursion.
const MAX_DEPTH: u32 = 200;
/// Nodes in a term, counting a shared one each time that it occurs.
const MAX_SIZE: u32 = 1 << 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Const(i64),
    Var(Var, (i64, i64)),
    Node(Arc<Node>),
}

type Args = SmallVec<[Term; 2]>;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub op: Op,
    pub args: Args,
    bounds: (i64, i64),
    depth: u32,
    size: u32,
    /// It has an index or a division that may be undefined, and no comparison above that yet.
    is_partial: bool,
    /// It only says that some value of a helper fits, so it cannot be negated.
    is_existential: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Op {
    /// The arguments times these weights, plus a constant.
    Sum(Vec<i64>, i64),
    Multiply,
    Divide,
    Remainder,
    Abs,
    Min,
    Max,
    /// The first argument selects among the others, from 1.
    Element,
    /// A condition, the value if it holds, and the value if not.
    Choose,
    /// How many of the arguments hold before the first that does not.
    Leading,
    /// The argument against zero.
    Compare(Comparison),
    In(Values),
    Not,
    All,
    Any,
    Distinct,
    Table(Arc<Table>),
    Automaton(Arc<Automaton>),
    /// The arguments that hold are joined by these links.
    Connected(Arc<Lists<usize>>),
    /// Into so many parts. The arguments are a label for each node, and then any contents.
    Partition(usize, Arc<Lists<usize>>),
    Global(Global),
    /// The argument, with something said about it.
    Labelled(Label),
}

/// Any primitive that the language need not know: it is made of a variable for each argument.
#[derive(Clone)]
pub(super) struct Global(Arc<dyn Fn(Vec<Var>) -> Relation + Send + Sync>);

impl Global {
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl PartialEq for Global {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Global {}

impl fmt::Debug for Global {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Global")
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Name(Arc<str>),
    /// It is a clue by itself.
    Clue(Arc<Clue>),
    Instance(Arc<Instance>),
    /// It declared helpers of its own.
    Existential,
    /// It is all that a call of the library states. Only a transcript has these.
    Call(Arc<Call>),
}

impl Term {
    pub const TRUE: Self = Self::Const(1);

    pub fn of(var: Var, network: &Network) -> Self {
        Self::Var(var, network.bounds(var))
    }

    pub fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Const(value) => (*value, *value),
            Self::Var(_, bounds) => *bounds,
            Self::Node(node) => node.bounds,
        }
    }

    pub fn node(&self) -> Option<&Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub fn var(&self) -> Option<Var> {
        if let Self::Var(var, _) = self { Some(*var) } else { None }
    }

    pub fn constant(&self) -> Option<i64> {
        if let Self::Const(value) = self { Some(*value) } else { None }
    }

    /// The number of nodes and leaves.
    pub fn size(&self) -> u32 {
        self.node().map_or(1, |node| node.size)
    }

    pub fn is_condition(&self) -> bool {
        self.node().is_some_and(|node| node.op.is_condition())
    }

    /// Whether it is a weighted sum of variables.
    pub fn is_linear(&self) -> bool {
        self.node().is_none_or(|node| {
            matches!(node.op, Op::Sum(..)) && node.args.iter().all(|arg| arg.var().is_some())
        })
    }

    /// The same operation on arguments that have the same values.
    pub fn with_args(&self, args: Vec<Term>) -> Result<Self> {
        self.node()
            .map_or(Ok(self.clone()), |node| Self::build(node.op.clone(), args, self.wide_bounds()))
    }

    /// The variables in it, each once, in order of declaration.
    pub fn scope(&self) -> Vec<Var> {
        fn collect(term: &Term, scope: &mut Vec<Var>) {
            match term {
                Term::Const(_) => {}
                Term::Var(var, _) => scope.push(*var),
                Term::Node(node) => node.args.iter().for_each(|arg| collect(arg, scope)),
            }
        }
        let mut scope = Vec::with_capacity(self.size().min(64) as usize);
        collect(self, &mut scope);
        scope.sort_unstable();
        scope.dedup();
        scope
    }

    /// Builds a node as it stands, or its value if every argument is known.
    fn build(op: Op, args: impl Into<Args>, (low, high): (i128, i128)) -> Result<Self> {
        let args = args.into();
        if low < -i128::from(MAX_MAGNITUDE) || high > i128::from(MAX_MAGNITUDE) {
            fail!(limit: "overflow: this expression may reach past the limit of ±2^60");
        }
        let (mut depth, mut size) = (1, 1u32);
        let (mut has_helpers, mut has_partial, mut are_known) = (false, false, true);
        for arg in &args {
            size = size.saturating_add(arg.size());
            are_known &= arg.constant().is_some();
            if let Some(node) = arg.node() {
                depth = depth.max(node.depth + 1);
                has_helpers |= node.is_existential;
                has_partial |= node.is_partial;
            }
        }
        if depth > MAX_DEPTH || size > MAX_SIZE {
            fail!(limit: "this expression is past the limit of {MAX_DEPTH} levels or {MAX_SIZE} parts");
        }
        if has_helpers && !matches!(op, Op::All | Op::Any | Op::Labelled(_)) {
            fail!(
                "a rule that declares a helper can be used with `and` and `or`, but not negated or counted"
            );
        }
        let is_existential = has_helpers || matches!(op, Op::Labelled(Label::Existential));
        let is_partial = !op.is_condition() && (op.may_be_undefined(&args) || has_partial);
        let is_known = !is_partial && are_known;
        let bounds = (low as i64, high as i64);
        let term = Self::Node(Arc::new(Node {
            op,
            args,
            bounds,
            depth,
            size,
            is_partial,
            is_existential,
        }));
        Ok(if is_known { Self::Const(term.evaluate(&|_| 0)) } else { term })
    }

    fn wide_bounds(&self) -> (i128, i128) {
        let (low, high) = self.bounds();
        (low.into(), high.into())
    }
}

impl Op {
    /// All that the builtin of a new primitive needs. `make` gets a variable for each argument.
    pub fn global<P: Into<Relation>>(make: impl Fn(Vec<Var>) -> P + Send + Sync + 'static) -> Self {
        Self::Global(Global(Arc::new(move |vars| make(vars).into())))
    }

    /// The primitive of a global constraint, on a variable for each argument.
    pub fn relation(&self, vars: Vec<Var>) -> Option<Relation> {
        Some(match self {
            Self::Distinct => Distinct(vars).into(),
            Self::Table(table) => TableConstraint { vars, table: Arc::clone(table) }.into(),
            Self::Automaton(it) => Regular { vars, automaton: Arc::clone(it) }.into(),
            Self::Connected(links) => {
                let nodes = vars.into_iter().map(|var| Member { var, values: Values::single(1) });
                Connected { nodes: nodes.collect(), links: Arc::clone(links) }.into()
            }
            Self::Partition(parts, links) => Partition::new(*parts, Arc::clone(links), vars).into(),
            Self::Global(Global(make)) => make(vars),
            _ => return None,
        })
    }

    fn is_condition(&self) -> bool {
        use Op::*;
        !matches!(
            self,
            Sum(..) | Multiply | Divide | Remainder | Abs | Min | Max | Element | Choose | Leading
        )
    }

    fn may_be_undefined(&self, args: &[Term]) -> bool {
        match self {
            Op::Divide | Op::Remainder => args[1].bounds().0 <= 0 && args[1].bounds().1 >= 0,
            Op::Element => args[0].bounds().0 < 1 || args[0].bounds().1 >= args.len() as i64,
            _ => false,
        }
    }
}
