//! Finds the variables that only restate another, so that the network can do without them.
//!
//! A flattener gives a variable to every inner expression. Most of those are `a * x + b` or a test
//! such as `x == 4`, and a constraint does better on `x` itself: it then learns about `x`.

use super::annotations;
use super::program::{Body, Condition, Program, Reified};
use super::syntax::Operand;
use crate::constraints::Comparison;
use crate::engine::Values;
use crate::network::MAX_MAGNITUDE;

/// The scale and the offset of a view stay within this, so that no product of them overflows.
const MAX_REACH: i64 = 1 << 40;
/// Further than any value, and near enough to add to.
pub(super) const FAR: i64 = 2 * MAX_MAGNITUDE;

/// `scale * root + offset`. A constant has no scale, and any root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Term {
    pub scale: i64,
    pub root: usize,
    pub offset: i64,
}

impl Term {
    pub fn of(root: usize) -> Self {
        Self { scale: 1, root, offset: 0 }
    }

    pub fn constant(offset: i64) -> Self {
        Self { scale: 0, root: 0, offset }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.scale == 0).then_some(self.offset)
    }

    /// Its value, when its root has one.
    pub fn at(self, root: i64) -> i64 {
        (i128::from(self.scale) * i128::from(root) + i128::from(self.offset)) as i64
    }

    /// The value of its root that gives it one. It must be no constant.
    pub fn root_at(self, value: i64) -> Option<i64> {
        let scaled = value - self.offset;
        (scaled % self.scale == 0).then(|| scaled / self.scale)
    }

    /// The values of its root that put it among some. It must be no constant.
    pub fn preimage(self, values: &Values) -> Values {
        let runs = values.runs().iter().filter_map(|&(low, high)| {
            solve(
                self.scale.into(),
                i128::from(low) - i128::from(self.offset),
                i128::from(high) - i128::from(self.offset),
            )
        });
        Values::from_runs(runs)
    }

    /// The same, once its root is found to be another term.
    fn through(self, inner: Self) -> Self {
        Self { scale: self.scale * inner.scale, root: inner.root, offset: self.at(inner.offset) }
    }
}

/// The run of values that `weight` takes to between `low` and `high`.
fn solve(weight: i128, low: i128, high: i128) -> Option<(i64, i64)> {
    let (low, high) = if weight > 0 { (low, high) } else { (-high, -low) };
    let (low, high) = (-(-low).div_euclid(weight.abs()), high.div_euclid(weight.abs()));
    let (low, high) = (low.max((-FAR).into()), high.min(FAR.into()));
    (low <= high).then_some((low as i64, high as i64))
}

/// A sum over different roots, with no weight of zero.
pub(super) struct Sum {
    pub terms: Vec<(i128, usize)>,
    pub comparison: Comparison,
    pub bound: i128,
}

impl Sum {
    /// A bound that saturates is out of any sum's reach, as the true one is.
    pub fn new(
        terms: impl IntoIterator<Item = (i64, Term)>,
        comparison: Comparison,
        bound: i64,
    ) -> Self {
        let (mut own, mut bound) = (Vec::new(), i128::from(bound));
        for (weight, Term { scale, root, offset }) in terms {
            own.push((i128::from(weight) * i128::from(scale), root));
            bound = bound.saturating_sub(i128::from(weight) * i128::from(offset));
        }
        own.sort_by_key(|term| term.1);
        own.dedup_by(|next, kept| (next.1 == kept.1).then(|| kept.0 += next.0).is_some());
        own.retain(|term| term.0 != 0);
        Self { terms: own, comparison, bound: bound.clamp(-1 << 125, 1 << 125) }
    }

    /// If it has one root, the values of that for which it holds.
    pub fn as_test(&self) -> Option<(usize, Values)> {
        let [(weight, root)] = self.terms[..] else { return None };
        let low = if self.comparison == Comparison::AtMost { -1 << 126 } else { self.bound };
        let values = Values::from_runs(solve(weight, low, self.bound));
        Some((
            root,
            if self.comparison == Comparison::Unequal {
                values.complement(-FAR, FAR)
            } else {
                values
            },
        ))
    }
}

pub(super) struct Views {
    /// By variable: what it stands for, which is itself if it is a root.
    terms: Vec<Term>,
    /// By root: no view of it has a scale and an offset that add up to more.
    pub reaches: Vec<i64>,
    /// By variable: the output, the objective or the search names it, or a test is about it.
    is_kept: Vec<bool>,
    /// By root of 0 or 1: another root and some values, if it is 1 just when that takes one of them.
    pub tests: Vec<Option<(usize, Values)>>,
    /// By root: how many reified conditions ask more of it than a bound.
    pub equalities: Vec<u32>,
}

impl Views {
    /// The statements that they stand for leave the program.
    pub fn find(program: &mut Program) -> Self {
        let len = program.variables.len();
        let mut views = Self {
            terms: (0..len).map(Term::of).collect(),
            reaches: vec![1; len],
            is_kept: vec![false; len],
            tests: vec![None; len],
            equalities: vec![0; len],
        };
        let mut keep = |operand| {
            if let Operand::Variable(id) = operand {
                views.is_kept[id] = true;
            }
        };
        program.outputs.iter().flat_map(|it| it.operands.iter().copied()).for_each(&mut keep);
        program.objective.iter().for_each(|it| keep(it.1));
        annotations::for_each_operand(&program.annotations, &mut keep);

        let mut statements = std::mem::take(&mut program.statements);
        for absorb in [Self::absorb_sum, Self::absorb_test] {
            statements.retain(|statement| match &statement.body {
                Body::Reified(reified) => absorb(&mut views, reified, program).is_none(),
                Body::Call(_) => true,
            });
        }
        program.statements = statements;
        views
    }

    pub fn is_root(&self, id: usize) -> bool {
        self.terms[id].root == id
    }

    /// Returns its number.
    pub fn add_root(&mut self) -> usize {
        self.terms.push(Term::of(self.terms.len()));
        self.terms.len() - 1
    }

    /// In terms of a root.
    pub fn resolve(&mut self, operand: Operand) -> Term {
        let mut id = match operand {
            Operand::Constant(value) => return Term::constant(value),
            Operand::Variable(id) => id,
        };
        let mut whole = Term::of(id);
        while !self.is_root(id) {
            // Halving the path keeps long chains cheap.
            self.terms[id] = self.terms[id].through(self.terms[self.terms[id].root]);
            whole = whole.through(self.terms[id]);
            id = whole.root;
        }
        whole
    }

    /// The same, or a constant if that has one value left.
    fn folded(&mut self, operand: Operand, program: &Program) -> Term {
        let term = self.resolve(operand);
        let bounds =
            (term.scale != 0).then(|| program.variables[term.root].values.bounds()).flatten();
        bounds
            .filter(|(low, high)| low == high)
            .map_or(term, |(only, _)| Term::constant(term.at(only)))
    }

    fn sum(&mut self, condition: &Condition, program: &Program) -> Option<Sum> {
        let Condition::Sum(terms, comparison, bound) = condition else { return None };
        Some(Sum::new(
            terms.iter().map(|&(weight, it)| (weight, self.folded(it, program))),
            *comparison,
            *bound,
        ))
    }

    /// A sum that always holds narrows its one root, or makes one of two a view of the other.
    fn absorb_sum(&mut self, reified: &Reified, program: &mut Program) -> Option<()> {
        (reified.control == Operand::Constant(1)).then_some(())?;
        let sum = self.sum(&reified.condition, program)?;
        if let Some((root, values)) = sum.as_test() {
            program.narrow(Operand::Variable(root), &values);
            return Some(());
        }
        let (&[a, b], Comparison::Equal) = (&sum.terms[..], sum.comparison) else { return None };
        let is_spare = |&((sign, id), _): &((i128, usize), _)| sign.abs() == 1 && !self.is_kept[id];
        let ((sign, id), (weight, root)) = [(b, a), (a, b)].into_iter().find(is_spare)?;
        let reach = (weight.abs() + sum.bound.abs()).checked_mul(self.reaches[id].into())?;
        let reach = i64::try_from(reach).ok().filter(|&reach| reach <= MAX_REACH)?;
        let view = Term { scale: (-sign * weight) as i64, root, offset: (sign * sum.bound) as i64 };
        program.narrow(Operand::Variable(root), &view.preimage(&program.variables[id].values));
        program.variables[root].is_unbounded &= program.variables[id].is_unbounded;
        (self.terms[id], self.reaches[root]) = (view, reach.max(self.reaches[root]));
        Some(())
    }

    /// The control of a condition on one root becomes a test of it.
    fn absorb_test(&mut self, reified: &Reified, program: &mut Program) -> Option<()> {
        let (root, values) = match &reified.condition {
            Condition::In(item, values) => {
                let term = Some(self.folded(*item, program)).filter(|it| it.scale != 0)?;
                (term.root, term.preimage(values))
            }
            other => self.sum(other, program)?.as_test()?,
        };
        let is_bound = matches!(values.runs(), [(low, high)] if *low == -FAR || *high == FAR);
        self.equalities[root] += u32::from(!is_bound);
        let control = Some(self.folded(reified.control, program)).filter(|it| it.scale != 0)?;
        let is_spare = !reified.is_half
            && !self.is_kept[control.root]
            && control.root != root
            && program.variables[control.root].values.bounds() == Some((0, 1))
            && [control.root, root].iter().all(|&id| self.tests[id].is_none());
        is_spare.then_some(())?;
        let values = if control.at(1) == 1 { values } else { values.complement(-FAR, FAR) };
        (self.tests[control.root], self.is_kept[root]) = (Some((root, values)), true);
        Some(())
    }
}
