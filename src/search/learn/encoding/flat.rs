//! The clauses of the small constraints that a flat network is made of, on values and on bounds.
//!
//! A constraint that is given up half way keeps its propagator. Its clauses so far are still true.

use smallvec::SmallVec;

use super::{Encoder, FIRST_BOUND, Lit};
use crate::constraints::{Clause, Comparison, Guarded, Linear, Member, Relation};
use crate::engine::Var;

/// The literals of all clauses together, past which only a clause is made one.
const MAX_LITERALS: usize = 1 << 24;

/// A literal, or else whether it is true from the start.
pub(super) type Truth = Result<Lit, bool>;
pub(super) const TRUE: Truth = Err(true);

pub(super) fn not(truth: Truth) -> Truth {
    truth.map(|lit| !lit).map_err(|holds| !holds)
}

impl Encoder {
    pub(super) fn encode_flat(&mut self, relation: &Relation) -> Option<()> {
        match relation {
            Relation::Clause(Clause(tests)) => {
                let tests: SmallVec<[Truth; 8]> =
                    tests.iter().map(|it| self.literal(it)).collect::<Option<_>>()?;
                self.add(tests);
                Some(())
            }
            _ if !self.has_room() => None,
            // These are the holes of an interval.
            Relation::Member(member) => {
                self.gaps(TRUE, member);
                Some(())
            }
            Relation::Guarded(Guarded { guard, body }) => {
                let guard = self.literal(guard)?;
                body.iter().try_for_each(|part| self.imply(guard, part))
            }
            Relation::TableConstraint(table) if table.vars.len() == 2 => self.table(table),
            Relation::TableConstraint(table) => self.rows(table),
            Relation::Regular(regular) => self.paths(regular),
            Relation::Element(element) => self.element(element),
            Relation::Count(count) => self.count(count),
            other => self.imply(TRUE, other),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.clauses.total() <= MAX_LITERALS
    }

    pub(super) fn add(&mut self, truths: impl IntoIterator<Item = Truth>) {
        let mut lits = SmallVec::<[Lit; 16]>::new();
        for truth in truths {
            match truth {
                Ok(lit) => lits.push(lit),
                Err(true) => return,
                Err(false) => {}
            }
        }
        lits.sort_unstable();
        lits.dedup();
        if !lits.windows(2).any(|two| two[0] == !two[1]) {
            self.clauses.push(lits);
        }
    }

    /// Those that are left, rising. `None` for an interval that is open.
    pub(super) fn values(&self, var: Var) -> Option<SmallVec<[i64; 16]>> {
        let ((least, greatest), own) =
            (self.residual.bounds(var), &self.residual.pairs[self.residual.of(var)]);
        let values =
            (own.len() < 2).then_some(least).into_iter().chain(own.iter().map(|pair| pair.1));
        (least == greatest || !own.is_empty()).then(|| values.collect())
    }

    /// It must be no open interval.
    pub(super) fn is(&self, var: Var, value: i64) -> Truth {
        self.residual.lit(var, value).ok_or_else(|| self.residual.bounds(var) == (value, value))
    }

    pub(super) fn at_most(&mut self, var: Var, value: i64) -> Truth {
        let ((least, greatest), own) =
            (self.residual.bounds(var), &self.residual.pairs[self.residual.of(var)]);
        if !(least..greatest).contains(&value) {
            return Err(value >= greatest);
        }
        let value = match own.partition_point(|pair| pair.1 <= value) {
            _ if own.is_empty() => value,
            0 | 1 => return self.is(var, least),
            below if below + 1 == own.len() => return not(self.is(var, greatest)),
            below => own[below - 1].1,
        };
        let atom = self.atoms.entry((var, value)).or_insert_with(|| {
            self.bounds.push((var, value));
            FIRST_BOUND + self.bounds.len() - 1
        });
        Ok(Lit::placed(*atom))
    }

    /// Only if a test is one.
    pub(super) fn literal(&mut self, Member { var, values }: &Member) -> Option<Truth> {
        let (var, (least, greatest)) = (*var, self.residual.bounds(*var));
        let Some((low, high)) = values.bounds_within(least, greatest) else {
            return Some(Err(false));
        };
        let others =
            self.residual.network.values(var).intersection(&values.complement(least, greatest));
        let Some((first, last)) = others.bounds() else { return Some(TRUE) };
        let has_values = !self.residual.of(var).is_empty();
        match () {
            _ if has_values && low == high => Some(self.is(var, low)),
            _ if has_values && first == last => Some(not(self.is(var, first))),
            _ if high < first => Some(self.at_most(var, high)),
            _ if last < low => Some(not(self.at_most(var, last))),
            _ => None,
        }
    }

    fn imply(&mut self, guard: Truth, relation: &Relation) -> Option<()> {
        match relation {
            _ if guard == Err(false) => Some(()),
            Relation::Member(member) => {
                self.member(guard, member);
                Some(())
            }
            Relation::Linear(sum) => self.pair(guard, sum),
            _ => None,
        }
    }

    fn member(&mut self, guard: Truth, member: &Member) {
        let Member { var, ref values } = *member;
        if let Some(literal) = self.literal(member) {
            self.add([not(guard), literal]);
        } else if let Some(own) = self.values(var) {
            let (inside, outside): (Vec<_>, Vec<_>) =
                own.into_iter().partition(|&it| values.contains(it));
            outside.into_iter().for_each(|value| self.add([not(guard), not(self.is(var, value))]));
            self.support([not(guard)], var, inside);
        } else {
            self.gaps(guard, member);
        }
    }

    /// Under a guard, the variable lies to one side of each run that the test leaves out.
    fn gaps(&mut self, guard: Truth, &Member { var, ref values }: &Member) {
        let (least, greatest) = self.residual.bounds(var);
        for &(low, high) in values.complement(least, greatest).runs() {
            let sides = [self.at_most(var, low - 1), not(self.at_most(var, high))];
            self.add(sides.into_iter().chain([not(guard)]));
        }
    }

    /// One of some excuses holds, or a variable takes one of some values.
    pub(super) fn support<const N: usize>(
        &mut self,
        excuses: [Truth; N],
        var: Var,
        values: impl IntoIterator<Item = i64>,
    ) {
        let ways: SmallVec<[Truth; 16]> =
            values.into_iter().map(|value| self.is(var, value)).collect();
        self.add(ways.into_iter().chain(excuses));
    }

    /// That two variables are equal or unequal, once each has its weight.
    fn pair(
        &mut self,
        guard: Truth,
        &Linear { ref terms, comparison, bound }: &Linear,
    ) -> Option<()> {
        let (&[a, b], false) = (&terms[..], comparison == Comparison::AtMost) else { return None };
        let sides = [(a, b, self.values(a.1)?), (b, a, self.values(b.1)?)];
        let is_equal = comparison == Comparison::Equal;
        for ((weight, var), (other_weight, other), values) in
            sides.into_iter().take(1 + usize::from(is_equal))
        {
            for value in values {
                let rest = bound - weight * value;
                let partner = if rest % other_weight == 0 {
                    self.is(other, rest / other_weight)
                } else {
                    Err(false)
                };
                self.add([
                    not(guard),
                    not(self.is(var, value)),
                    if is_equal { partner } else { not(partner) },
                ]);
            }
        }
        Some(())
    }
}
