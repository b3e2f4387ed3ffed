//! Bounds the total by the values that are used and those that could be, and forces either end.

use crate::constraints::all_different::{Shifted, violator};
use crate::constraints::shared::{MatrixFilter, Unary, carve, explain_gap, once_and_twice};
use crate::engine::{Domains, Literal, Reason, Var, Vector};

pub(crate) struct Filter;

impl MatrixFilter for Filter {
    fn passes(&self) -> usize {
        4
    }

    /// `totals` has an entry for each number from 0 to that of the variables.
    #[inline(always)]
    fn run<V: Vector>(
        &self,
        [matrix, totals]: [&mut [V]; 2],
        [width, _]: [usize; 2],
        mut scratch: &mut [V],
        alive: V,
    ) -> V {
        let (used, offered) = (carve(&mut scratch, width), carve(&mut scratch, width));
        used.fill(V::none());
        offered.fill(V::none());
        for row in matrix.chunks_exact(width.max(1)) {
            let is_open = once_and_twice(row).1;
            for value in 0..width {
                used[value] = used[value] | row[value].without(is_open);
                offered[value] = offered[value] | row[value];
            }
        }
        // The used values, then with one more for each variable that can bring a new one.
        let mut least = Unary::zero(carve(&mut scratch, totals.len() + 1));
        let mut most = Unary::zero(carve(&mut scratch, totals.len() + 1));
        let mut available = Unary::zero(carve(&mut scratch, totals.len() + 1));
        for value in 0..width {
            least.add_one(used[value]);
            most.add_one(used[value]);
            available.add_one(offered[value]);
        }
        let mut needs_new = V::none();
        for row in matrix.chunks_exact(width.max(1)) {
            let (old, new) = old_and_new(row, used);
            most.add_one(new);
            needs_new = needs_new | new.without(old);
        }

        let (mut may_grow, mut may_repeat) = (V::none(), V::none());
        for (k, total) in totals.iter_mut().enumerate() {
            let is_least = least.at_least(k).without(least.at_least(k + 1));
            let is_too_few = least.at_least(k + 1) | is_least & needs_new;
            *total = (*total & most.at_least(k) & available.at_least(k)).without(is_too_few);
            may_grow = may_grow | total.without(is_least);
            may_repeat = may_repeat | *total & most.at_least(k + 1);
        }
        for row in matrix.chunks_exact_mut(width.max(1)) {
            let must_be_new = old_and_new(row, used).1.without(may_repeat);
            for (entry, &is_used) in row.iter_mut().zip(&*used) {
                *entry = (*entry & (is_used | may_grow)).without(is_used & must_be_new);
            }
        }
        alive
    }

    /// Variables that share no value take as many, and a Hall violator takes fewer than it has.
    fn explain(&self, [vars, total]: [&[Var]; 2], domains: &Domains, reason: &mut Reason) -> bool {
        let (mut apart, mut by_size) = (Vec::<Var>::new(), vars.to_vec());
        by_size.sort_by_key(|&var| domains.size(var));
        for var in by_size {
            let shares = |&other: &Var| domains.values(other).any(|it| domains.contains(var, it));
            if !apart.iter().any(shares) {
                apart.push(var);
            }
        }
        let next = domains.values(total[0]).find(|&total| total >= apart.len() as i64);
        let range = (apart.len() as i64, next.map_or(i64::MAX, |next| next - 1));
        let Some((least, most)) = explain_gap(total[0], range, domains, reason) else {
            return false;
        };
        apart.truncate(least.max(0) as usize);
        if let [earlier @ .., last] = &apart[..]
            && !earlier.is_empty()
        {
            for &var in earlier {
                reason.domain(domains, var);
                domains.values(var).for_each(|value| reason.push(Literal::IsNot(*last, value)));
            }
        }
        let terms: Vec<Shifted> = vars.iter().map(|&var| var.into()).collect();
        usize::try_from(most.min(vars.len() as i64))
            .is_ok_and(|most| violator::explain_at_most(most, &terms, domains, reason))
    }
}

/// The lanes in which a variable can take a value that is used, and one that is not.
#[inline(always)]
fn old_and_new<V: Vector>(row: &[V], used: &[V]) -> (V, V) {
    let (mut old, mut new) = (V::none(), V::none());
    for (&entry, &is_used) in row.iter().zip(used) {
        (old, new) = (old | entry & is_used, new | entry.without(is_used));
    }
    (old, new)
}
