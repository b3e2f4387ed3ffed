//! A linear sum at bounds strength, and at domain strength once two variables are open.
//!
//! Terms that have one weight and must differ are bounded as a group: three cells of a row add up
//! to at least 6, not 3.

use std::ops::Range;

use super::{Comparison, Linear};
use crate::engine::{Block, Conflict, Domains, Propagator, Reason, Var, cost};

/// A weight and its variable.
type Term = (i64, Var);

pub(super) struct Group {
    pub weight: i64,
    /// Its part of `vars`. If there are several, they are narrow and share a frame.
    pub members: Range<usize>,
    /// Scratch: the least and the greatest total of its members.
    totals: [i64; 2],
}

pub struct Sum {
    pub(super) vars: Vec<Var>,
    pub(super) groups: Vec<Group>,
    pub(super) comparison: Comparison,
    pub(super) bound: i64,
    /// Whether an equation goes on to domain strength on its last two terms.
    pub(super) filters_pairs: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Least,
    Greatest,
}

impl Sum {
    /// `peers` are the terms of `linear`, in groups that have one weight and must all differ.
    pub fn new(linear: &Linear, peers: impl IntoIterator<Item = (i64, Vec<Var>)>) -> Self {
        let (mut vars, mut groups) = (Vec::with_capacity(linear.terms.len()), Vec::new());
        for (weight, members) in peers {
            let places = vars.len()..vars.len() + members.len();
            groups.push(Group { weight, members: places, totals: [0; 2] });
            vars.extend(members);
        }
        let Linear { comparison, bound, .. } = *linear;
        Self { vars, groups, comparison, bound, filters_pairs: true }
    }

    /// Each term's ends fit, if the others may be any reals between theirs.
    pub fn on_bounds(linear: &Linear) -> Self {
        let alone = linear.terms.iter().map(|&(weight, var)| (weight, vec![var]));
        Self { filters_pairs: false, ..Self::new(linear, alone) }
    }

    #[inline]
    pub(super) fn members(&self, group: &Group) -> &[Var] {
        &self.vars[group.members.clone()]
    }

    /// The least and the greatest that a group adds.
    pub(super) fn range(&self, group: &Group, domains: &Domains) -> Result<[i64; 2], Conflict> {
        extreme_totals(domains, self.members(group)).map(|totals| scaled(totals, group.weight))
    }

    /// What the open terms must add up to, and those terms, unless more than two are open.
    pub(super) fn last_open(&self, domains: &Domains) -> Option<(i64, [Option<Term>; 2])> {
        let (mut rest, mut open) = (self.bound, [None; 2]);
        for group in &self.groups {
            for &var in self.members(group) {
                match domains.value(var) {
                    Some(value) => rest -= group.weight * value,
                    None => {
                        *open.iter_mut().find(|slot| slot.is_none())? = Some((group.weight, var))
                    }
                }
            }
        }
        Some((rest, open))
    }

    fn narrow_bounds(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let (mut least, mut greatest) = (0, 0);
        for Group { weight, members, totals } in &mut self.groups {
            *totals = extreme_totals(domains, &self.vars[members.clone()])?;
            let [low, high] = scaled(*totals, *weight);
            (least, greatest) = (least + low, greatest + high);
        }
        let slack = self.slack([least, greatest]);
        if slack[0] < 0 || slack[1] < 0 {
            return Err(Conflict);
        }
        self.groups.iter().try_for_each(|it| self.narrow(it, it.totals, slack, domains))
    }

    /// How far the sum may rise from its least, and fall from its greatest.
    #[inline(always)]
    pub(super) fn slack(&self, [least, greatest]: [i64; 2]) -> [i64; 2] {
        let is_equation = self.comparison == Comparison::Equal;
        [self.bound - least, if is_equation { greatest - self.bound } else { i64::MAX }]
    }

    /// Keeps a group, whose members add up to between `low` and `high`, within the slack.
    #[inline(always)]
    pub(super) fn narrow(
        &self,
        group @ &Group { weight, .. }: &Group,
        [low, high]: [i64; 2],
        [rise, fall]: [i64; 2],
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        let (up, down) = if weight > 0 { (rise, fall) } else { (fall, rise) };
        let (spread, members) = ((high - low) * weight.abs(), self.members(group));
        for &var in members {
            if up < spread {
                let others = extreme_total(domains, members, Some(var), End::Least)?;
                domains.restrict(var, i64::MIN, low + up / weight.abs() - others)?;
            }
            if down < spread {
                let others = extreme_total(domains, members, Some(var), End::Greatest)?;
                domains.restrict(var, high - down / weight.abs() - others, i64::MAX)?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn scaled([low, high]: [i64; 2], weight: i64) -> [i64; 2] {
    [(weight * low).min(weight * high), (weight * low).max(weight * high)]
}

#[inline(always)]
pub(super) fn extreme_totals(domains: &Domains, members: &[Var]) -> Result<[i64; 2], Conflict> {
    let least = extreme_total(domains, members, None, End::Least)?;
    Ok([least, extreme_total(domains, members, None, End::Greatest)?])
}

/// A bound on the total of variables that all differ, leaving one out.
#[inline(always)]
fn extreme_total(
    domains: &Domains,
    members: &[Var],
    left_out: Option<Var>,
    end: End,
) -> Result<i64, Conflict> {
    if let [only] = *members {
        return Ok(match (left_out, end) {
            (Some(_), _) => 0,
            (None, End::Least) => domains.min(only),
            (None, End::Greatest) => domains.max(only),
        });
    }
    let counted = members.iter().filter(|&&var| Some(var) != left_out);
    let bits =
        extreme_bits(counted.map(|&var| domains.block(var, 0)), domains.union(members, 0), end)?;
    Ok(bits + domains.base(members[0]) * (members.len() - usize::from(left_out.is_some())) as i64)
}

/// The total of the positions of some bits. Each block takes the first bit that is still `free`,
/// going inwards from its own extreme.
#[inline(always)]
pub(super) fn extreme_bits(
    blocks: impl Iterator<Item = Block>,
    mut free: Block,
    end: End,
) -> Result<i64, Conflict> {
    let mut total = 0;
    for values in blocks {
        let inwards = match end {
            End::Least => Block::MAX << values.trailing_zeros(),
            End::Greatest => Block::MAX >> values.leading_zeros(),
        };
        let reachable = free & inwards;
        if reachable == 0 {
            return Err(Conflict);
        }
        let bit = if end == End::Least { reachable.trailing_zeros() } else { reachable.ilog2() };
        free ^= 1 << bit;
        total += i64::from(bit);
    }
    Ok(total)
}

/// Whether any integers at all, times these weights, add up to `total`.
pub(crate) fn is_in_reach(total: i64, weights: impl IntoIterator<Item = i64>) -> bool {
    let mut divisor = 0;
    for mut weight in weights {
        while weight != 0 {
            (divisor, weight) = (weight, divisor % weight);
        }
    }
    total.checked_rem(divisor).unwrap_or(total) == 0
}

/// Keeps the values of `var` that some value of `other` completes to `rest`.
fn keep_partners(
    domains: &mut Domains,
    rest: i64,
    (weight, var): Term,
    (other_weight, other): Term,
) -> Result<(), Conflict> {
    domains.retain_where(var, |domains, value| {
        let missing = rest - weight * value;
        missing % other_weight == 0 && domains.contains(other, missing / other_weight)
    })
}

impl Propagator for Sum {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        match (self.comparison, self.last_open(domains)) {
            (Comparison::Unequal, Some((0, [None, _]))) => Err(Conflict),
            (Comparison::Unequal, Some((rest, [Some((weight, var)), None])))
                if rest % weight == 0 =>
            {
                domains.remove(var, rest / weight)
            }
            (Comparison::Unequal, _) => Ok(()),
            (Comparison::Equal, Some((rest, [Some(a), Some(b)]))) if self.filters_pairs => {
                // An interval would lose all its values too, but only a few at a time.
                if (domains.is_interval(a.1) || domains.is_interval(b.1))
                    && !is_in_reach(rest, [a.0, b.0])
                {
                    return Err(Conflict);
                }
                self.narrow_bounds(domains)?;
                keep_partners(domains, rest, a, b)?;
                keep_partners(domains, rest, b, a)
            }
            _ => self.narrow_bounds(domains),
        }
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        self.add_reason(domains, reason)
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
