//! Conditions with several ways to hold: `or`, `if`, a negated global, and a condition as a number.
//!
//! A [`Disjunction`] tries each branch, and so prunes the most. Guards are cheaper, and their
//! selector gives a search something to branch on and to learn about. That wins where no value of
//! a variable can say which branch holds: between inequalities, and on wide variables.

use super::helpers::as_test;
use super::{Attempt, Lowerer};
use crate::constraints::shared::Declared;
use crate::constraints::{Cases, Clause, Comparison, Disjunction, Guarded, Member, Relation};
use crate::engine::{Values, Var};
use crate::language::term::{Node, Op, Term};
use crate::network::Network;

/// A variable with more values is taken for a quantity, whose bounds say more than its holes.
const MAX_NARROW_VALUES: u64 = 32;
/// The negation of `distinct` has a case for each pair.
const MAX_NEGATED_DISTINCT: usize = 32;

impl Lowerer<'_, '_> {
    /// At least one of the conditions holds.
    pub(super) fn any(&mut self, conditions: &[Term]) -> Attempt<Relation> {
        let (mut branches, mut are_inequalities) = (Vec::new(), true);
        let mut waiting: Vec<&Term> = conditions.iter().rev().collect();
        while let Some(condition) = waiting.pop() {
            if let Some(Node { op: Op::Any, args, .. }) = condition.node() {
                waiting.extend(args.iter().rev());
                continue;
            }
            are_inequalities &= inequality(condition).is_some() || as_test(condition).is_some();
            let mut branch = Vec::new();
            self.lower(condition, &mut branch)?;
            branches.push(branch);
        }
        self.one_of(branches, are_inequalities)
    }

    /// The opposite of a global constraint, if its primitive has a negation.
    pub(super) fn negation(&mut self, condition: &Term) -> Attempt<Option<Relation>> {
        let is_negatable = |node: &&Node| match node.op {
            Op::Distinct => node.args.len() <= MAX_NEGATED_DISTINCT,
            _ => matches!(node.op, Op::Table(_) | Op::Automaton(_) | Op::Global(_)),
        };
        let Some(node) = condition.node().filter(is_negatable) else { return Ok(None) };
        let cases = self.global(node)?.negation(&WithoutPeers(self.network));
        cases.map(|cases| self.one_of(cases, false)).transpose()
    }

    /// A helper that is 1 where the condition holds, and 0 where it does not.
    pub(super) fn reify(&mut self, condition: &Term) -> Attempt<Var> {
        let result = self.helper(Values::between(0, 1))?;
        for (value, side) in [(1, condition.clone()), (0, condition.not()?)] {
            let mut body = Vec::new();
            self.lower(&side, &mut body)?;
            self.post_guarded(result, value, body);
        }
        Ok(result)
    }

    /// Whether a condition orders quantities, as `a + 3 <= b or b + 5 <= a` does. Its table would
    /// be large, and would explain in many values what one bound can.
    pub(super) fn orders_quantities(&self, condition: &Term) -> bool {
        match condition.node() {
            Some(Node { op: Op::All | Op::Any | Op::Labelled(_), args, .. }) => {
                args.iter().any(|arg| self.orders_quantities(arg))
            }
            _ => inequality(condition).is_some_and(|terms| {
                terms.len() > 1 && terms.iter().filter_map(Term::var).all(|var| self.is_wide(var))
            }),
        }
    }

    fn one_of(&mut self, branches: Cases, are_inequalities: bool) -> Attempt<Relation> {
        let mut tests = merged(branches.iter().filter_map(|branch| lone_test(branch)).collect());
        let bodies: Vec<_> = branches.iter().filter(|branch| lone_test(branch).is_none()).collect();
        let vars = || bodies.iter().copied().flatten().flat_map(|part| part.vars());
        match (&tests[..], &bodies[..]) {
            (_, []) => {}
            ([], [only]) if only.len() == 1 => return Ok(only[0].clone()),
            // Unless the body could narrow the test's variable, nothing is lost against a trial.
            ([test], &[body]) if vars().all(|var| var != test.var) => {
                let guard = test.opposite(self.network);
                return Ok(Guarded { guard, body: body.clone() }.into());
            }
            _ if are_inequalities || vars().any(|var| self.is_wide(var)) => {
                tests.push(self.selector(&bodies)?)
            }
            _ => return Ok(Disjunction(branches).into()),
        }
        Ok(if tests.len() == 1 { tests.remove(0).into() } else { Clause(tests).into() })
    }

    /// A test on a new helper, which can hold only where one of `bodies` does. The helper may
    /// always be 0, so its guards rule nothing out and are posted on their own.
    fn selector(&mut self, bodies: &[&Vec<Relation>]) -> Attempt<Member> {
        let last = bodies.len() as i64;
        let var = self.helper(Values::between(0, last))?;
        (1..).zip(bodies).for_each(|(value, &body)| self.post_guarded(var, value, body.clone()));
        Ok(Member { var, values: Values::between(1, last) })
    }

    fn post_guarded(&mut self, var: Var, value: i64, body: Vec<Relation>) {
        self.post(Guarded { guard: Member { var, values: Values::single(value) }, body });
    }

    /// The total of a few digits is not, though it may have as many values.
    fn is_wide(&self, var: Var) -> bool {
        let variable = self.network.declared(var);
        variable.values.len() > MAX_NARROW_VALUES && !variable.is_unnamed()
    }
}

/// A setter's tool may take away the clue that makes two variables peers.
struct WithoutPeers<'a>(&'a Network);

impl Declared for WithoutPeers<'_> {
    fn values(&self, var: Var) -> &Values {
        self.0.values(var)
    }

    fn visit_peers(&self, _: Var, _: &mut dyn FnMut(Var)) {}
}

/// The variables of a linear inequality.
fn inequality(condition: &Term) -> Option<&[Term]> {
    let Node { op: Op::Compare(Comparison::AtMost), args, .. } = condition.node()? else {
        return None;
    };
    args[0].node().filter(|_| args[0].is_linear()).map(|sum| &sum.args[..])
}

fn lone_test(branch: &[Relation]) -> Option<Member> {
    if let [Relation::Member(test)] = branch { Some(test.clone()) } else { None }
}

/// One test for each variable, which holds where any of its own does.
fn merged(mut tests: Vec<Member>) -> Vec<Member> {
    tests.sort_by_key(|test| test.var);
    let union = |own: &[Member]| Member {
        var: own[0].var,
        values: Values::union(own.iter().map(|test| &test.values)),
    };
    tests.chunk_by(|a, b| a.var == b.var).map(union).collect()
}
