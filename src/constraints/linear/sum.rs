//! A linear sum at bounds strength, and at domain strength once two variables are open.
//!
//! Terms that have one weight and must differ are bounded as a group: three cells of a row add up
//! to at least 6, not 3.

use std::ops::Range;

use super::{Comparison, Linear};
use crate::engine::{Block, Conflict, Domains, Propagator, Var, cost};

/// A weight and its variable.
type Term = (i64, Var);

struct Group {
    weight: i64,
    /// Its part of `vars`. If there are several, they are narrow and share a frame.
    members: Range<usize>,
    /// Scratch: the least and the greatest total of its members.
    totals: [i64; 2],
}

pub struct Sum {
    vars: Vec<Var>,
    groups: Vec<Group>,
    comparison: Comparison,
    bound: i64,
}

const LEAST: usize = 0;
const GREATEST: usize = 1;

impl Sum {
    /// `peers` are the terms of `linear`, in groups that have one weight and must all differ.
    pub fn new(linear: &Linear, peers: Vec<(i64, Vec<Var>)>) -> Self {
        let (mut vars, mut groups) = (Vec::with_capacity(linear.terms.len()), Vec::new());
        for (weight, members) in peers {
            let places = vars.len()..vars.len() + members.len();
            groups.push(Group { weight, members: places, totals: [0; 2] });
            vars.extend(members);
        }
        Self { vars, groups, comparison: linear.comparison, bound: linear.bound }
    }

    /// What the open terms must add up to, and those terms, unless more than two are open.
    fn last_open(&self, domains: &Domains) -> Option<(i64, [Option<Term>; 2])> {
        let (mut rest, mut open) = (self.bound, [None; 2]);
        for group in &self.groups {
            for &var in &self.vars[group.members.clone()] {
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
            let members = &self.vars[members.clone()];
            *totals = [
                extreme_total(domains, members, None, LEAST)?,
                extreme_total(domains, members, None, GREATEST)?,
            ];
            least += (*weight * totals[LEAST]).min(*weight * totals[GREATEST]);
            greatest += (*weight * totals[LEAST]).max(*weight * totals[GREATEST]);
        }
        // How far the sum may rise from its least, and fall from its greatest.
        let rise = self.bound - least;
        let fall =
            if self.comparison == Comparison::Equal { greatest - self.bound } else { i64::MAX };
        if rise < 0 || fall < 0 {
            return Err(Conflict);
        }
        for Group { weight, members, totals } in &self.groups {
            let (up, down) = if *weight > 0 { (rise, fall) } else { (fall, rise) };
            let spread = (totals[GREATEST] - totals[LEAST]) * weight.abs();
            let members = &self.vars[members.clone()];
            for &var in members {
                if up < spread {
                    let others = extreme_total(domains, members, Some(var), LEAST)?;
                    domains.restrict(var, i64::MIN, totals[LEAST] + up / weight.abs() - others)?;
                }
                if down < spread {
                    let others = extreme_total(domains, members, Some(var), GREATEST)?;
                    let least = totals[GREATEST] - down / weight.abs() - others;
                    domains.restrict(var, least, i64::MAX)?;
                }
            }
        }
        Ok(())
    }
}

/// A bound on the total of variables that all differ, leaving one out. Each takes the first value
/// that is still free, going inwards from its own extreme.
#[inline(always)]
fn extreme_total(
    domains: &Domains,
    members: &[Var],
    left_out: Option<Var>,
    end: usize,
) -> Result<i64, Conflict> {
    if let [only] = *members {
        return Ok(match (left_out, end) {
            (Some(_), _) => 0,
            (None, LEAST) => domains.min(only),
            (None, _) => domains.max(only),
        });
    }
    let (mut free, mut total) = (domains.union(members, 0), 0);
    for &var in members.iter().filter(|&&var| Some(var) != left_out) {
        let values = domains.block(var, 0);
        let inwards = if end == LEAST {
            Block::MAX << values.trailing_zeros()
        } else {
            Block::MAX >> values.leading_zeros()
        };
        let reachable = free & inwards;
        if reachable == 0 {
            return Err(Conflict);
        }
        let bit = if end == LEAST { reachable.trailing_zeros() } else { reachable.ilog2() };
        free ^= 1 << bit;
        total += domains.value_of(var, 0, bit as usize);
    }
    Ok(total)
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
            (Comparison::Equal, Some((rest, [Some(a), Some(b)]))) => {
                self.narrow_bounds(domains)?;
                keep_partners(domains, rest, a, b)?;
                keep_partners(domains, rest, b, a)
            }
            _ => self.narrow_bounds(domains),
        }
    }

    fn cost(&self) -> u8 {
        cost::TWO_PASSES
    }
}
