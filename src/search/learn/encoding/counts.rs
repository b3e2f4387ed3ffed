//! The clauses of counts: a group, every subset if those are few, or else a totalizer (Bailleux and
//! Boufkhad, CP 2003).

use super::flat::{TRUE, Truth, not};
use super::{Encoder, FIRST_BOUND, Lit};
use crate::constraints::Count;

/// With so few tests, every subset gets a clause.
const MAX_LISTED: usize = 5;
/// A totalizer has a few clauses for each test and each number that it counts up to.
const MAX_COUNTED: usize = 1 << 13;

impl Encoder {
    pub(super) fn count(&mut self, Count { tests, total }: &Count) -> Option<()> {
        let truths: Vec<Truth> =
            tests.iter().map(|test| self.literal(test)).collect::<Option<_>>()?;
        let mut lits = Vec::from_iter(truths.iter().flatten().copied());
        let (held, len) = (truths.iter().filter(|&&it| it == TRUE).count() as i64, lits.len());
        let (least, greatest) = self.residual.bounds(*total);
        let low = usize::try_from(least - held).ok()?;
        let high = usize::try_from(greatest - held).ok().filter(|&high| high <= len)?;
        let most = high.min(len - low);
        (most <= 1 || len * most <= MAX_COUNTED).then_some(())?;

        // By number: that the total is more than that. It counts whichever side is rarer.
        let mut exceeds = Vec::new();
        for number in 0..=most as i64 {
            exceeds.push(match most == high {
                true => not(self.at_most(*total, held + number)),
                false => self.at_most(*total, held + len as i64 - number - 1),
            });
        }
        lits.iter_mut().filter(|_| most != high).for_each(|lit| *lit = !*lit);
        lits.sort_unstable();
        let is_group = most == 1
            && lits.is_sorted_by(|a, b| a.atom() < b.atom())
            && lits[len - 1].atom() < FIRST_BOUND;
        let is_grouped = is_group && self.group(&mut lits).is_some();
        if is_grouped || most == 0 || len <= MAX_LISTED {
            let opposites = Vec::from_iter(lits.iter().map(|&lit| !lit));
            for (number, &exceeds) in
                exceeds.iter().enumerate().take(if is_grouped { 1 } else { len })
            {
                self.some_in_every(&opposites, number + 1, &mut vec![exceeds]);
                self.some_in_every(&lits, len - number, &mut vec![not(exceeds)]);
            }
        } else {
            self.add_up(&lits, &exceeds);
        }
        Some(())
    }

    /// A clause for every so many of the literals, which begins with `start`.
    fn some_in_every(&mut self, lits: &[Lit], len: usize, start: &mut Vec<Truth>) {
        if start[0] == TRUE {
            return;
        } else if len == 0 || len == lits.len() {
            return self.add(start.iter().copied().chain(lits[..len].iter().copied().map(Ok)));
        }
        for at in 0..=lits.len() - len {
            start.push(Ok(lits[at]));
            self.some_in_every(&lits[at + 1..], len - 1, start);
            start.pop();
        }
    }

    /// Makes each of `exceeds` say whether more than its number of the literals hold. There are two
    /// or more, and if `exceeds` does not reach their number, its last is false.
    fn add_up(&mut self, lits: &[Lit], exceeds: &[Truth]) {
        let halves = <[_; 2]>::from(lits.split_at(lits.len() / 2)).map(|half| {
            if let [only] = *half {
                return vec![Ok(only)];
            }
            let mut own =
                Vec::from_iter((0..half.len().min(exceeds.len() - 1)).map(|_| Ok(self.fresh())));
            own.push(Err(false));
            self.add_up(half, &own);
            own.pop();
            own
        });
        let reaches = |exceeds: &[Truth], number: usize| match number {
            0 => TRUE,
            _ => exceeds.get(number - 1).copied().unwrap_or(Err(false)),
        };
        for a in 0..=halves[0].len() {
            for b in 0..=halves[1].len().min(exceeds.len() - a) {
                self.add([
                    not(reaches(&halves[0], a)),
                    not(reaches(&halves[1], b)),
                    reaches(exceeds, a + b),
                ]);
                self.add([
                    reaches(&halves[0], a + 1),
                    reaches(&halves[1], b + 1),
                    not(reaches(exceeds, a + b + 1)),
                ]);
            }
        }
    }
}
