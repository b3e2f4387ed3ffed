//! Why a sum cannot hold.
//!
//! Mostly its terms add up to too much or too little. The margin by which they do is *slack*, and
//! is spent on dropping bounds from the reason, and then on weakening those that are left.

use smallvec::SmallVec;

use super::Comparison;
use super::sum::{End, Group, Sum, extreme_bits, is_in_reach};
use crate::constraints::shared::{add_bounds, free_bounds};
use crate::engine::{Block, Domains, Literal, Reason, Var, ones};

/// The least total of peers that cannot all differ.
const INFINITE: i128 = 1 << 100;

impl Sum {
    pub(super) fn add_reason(&self, domains: &Domains, reason: &mut Reason) -> bool {
        let signs: &[i64] = match self.comparison {
            Comparison::Equal => &[1, -1],
            Comparison::AtMost => &[1],
            Comparison::Unequal => &[],
        };
        signs.iter().any(|&sign| self.add_excess(sign, domains, reason))
            || self.add_fixed_terms(domains, reason)
    }

    /// Says whether the sum exceeds its bound, once both are multiplied by `sign`.
    fn add_excess(&self, sign: i64, domains: &Domains, reason: &mut Reason) -> bool {
        let (mut bounds, mut cliques) = (SmallVec::<[_; 16]>::new(), SmallVec::<[_; 2]>::new());
        let mut slack = i128::from(-sign * self.bound - 1);
        for group @ Group { weight, .. } in &self.groups {
            let weight = sign * weight;
            if let [var] = *self.members(group) {
                let (low, high) = free_bounds(reason, var);
                let (own, free) =
                    if weight > 0 { (domains.min(var), low) } else { (domains.max(var), high) };
                slack += i128::from(weight * own);
                let worth = weight * (own - free);
                bounds.extend((worth > 0).then_some(Bound { worth, var, weight, own }));
            } else {
                let clique = Clique::new(weight, self.members(group), domains);
                slack += clique.least();
                cliques.push(clique);
            }
        }
        if slack < 0 {
            return false;
        }
        bounds.sort_unstable();
        let mut bounds = bounds.iter().peekable();
        while let Some(dropped) = bounds.next_if(|bound| i128::from(bound.worth) <= slack) {
            slack -= i128::from(dropped.worth);
        }
        cliques.iter_mut().for_each(|clique| clique.add_premises(&mut slack, domains, reason));
        for &Bound { var, weight, own, .. } in bounds {
            let steps = slack as i64 / weight.abs();
            slack -= i128::from(steps * weight.abs());
            reason.push(match weight {
                1.. => Literal::AtLeast(var, own - steps),
                _ => Literal::AtMost(var, own + steps),
            });
        }
        true
    }

    /// Says whether the fixed terms leave the others a total that they cannot make, or must not.
    fn add_fixed_terms(&self, domains: &Domains, reason: &mut Reason) -> bool {
        let Some((rest, open)) = self.last_open(domains) else { return false };
        match (self.comparison, open) {
            (Comparison::Unequal, [None, _]) if rest == 0 => {}
            (Comparison::Equal, [Some((weight, _)), None]) if rest % weight != 0 => {}
            (Comparison::Equal, [Some((weight, var)), None])
                if !domains.contains(var, rest / weight) =>
            {
                reason.push(Literal::IsNot(var, rest / weight));
            }
            (Comparison::Equal, [Some(a), Some(b)])
                if self.filters_pairs && !is_in_reach(rest, [a.0, b.0]) => {}
            _ => return false,
        }
        self.vars.iter().filter(|&&var| domains.is_fixed(var)).for_each(|&var| {
            reason.domain(domains, var);
        });
        true
    }
}

/// The bound at which a term is least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Bound {
    /// The slack that dropping it takes.
    worth: i64,
    var: Var,
    weight: i64,
    own: i64,
}

/// A group of peers, whose domains are widened for as long as the slack lasts.
struct Clique<'a> {
    weight: i64,
    members: &'a [Var],
    base: i64,
    /// By member.
    values: SmallVec<[Block; 9]>,
}

impl<'a> Clique<'a> {
    fn new(weight: i64, members: &'a [Var], domains: &Domains) -> Self {
        let values = members.iter().map(|&var| domains.block(var, 0)).collect();
        Self { weight, members, base: domains.base(members[0]), values }
    }

    /// Of its terms together.
    fn least(&self) -> i128 {
        let union = self.values.iter().fold(0, |union, values| union | values);
        let end = if self.weight > 0 { End::Least } else { End::Greatest };
        extreme_bits(self.values.iter().copied(), union, end).map_or(INFINITE, |bits| {
            i128::from(self.weight) * i128::from(self.base * self.members.len() as i64 + bits)
        })
    }

    /// Gives a member some values back, if the slack pays for it.
    fn widen(&mut self, member: usize, more: Block, slack: &mut i128) {
        let before = self.values[member];
        if more & !before != 0 {
            let least = self.least();
            self.values[member] |= more;
            match *slack + self.least() - least {
                left @ 0.. => *slack = left,
                _ => self.values[member] = before,
            }
        }
    }

    fn add_premises(&mut self, slack: &mut i128, domains: &Domains, reason: &mut Reason) {
        let free = |&var: &Var| {
            let (low, high) = free_bounds(reason, var);
            reason.root().block(var, 0) & domains.span(var, 0, low, high)
        };
        let free: SmallVec<[Block; 9]> = self.members.iter().map(free).collect();
        (0..).zip(&free).for_each(|(member, &all)| self.widen(member, all, slack));
        for (member, (&var, all)) in self.members.iter().zip(free).enumerate() {
            // The values that matter least come first.
            let mut lost: SmallVec<[usize; 16]> = ones(all & !self.values[member]).collect();
            if self.weight > 0 {
                lost.reverse();
            }
            lost.into_iter().for_each(|bit| self.widen(member, 1 << bit, slack));

            let values = self.values[member];
            let (low, high) = match self.weight {
                1.. => (self.base + i64::from(values.trailing_zeros()), i64::MAX),
                _ => (i64::MIN, self.base + i64::from(values.ilog2())),
            };
            add_bounds(reason, var, low, high);
            reason.lacks(domains, var, 0, all & !values & domains.span(var, 0, low, high));
        }
    }
}
