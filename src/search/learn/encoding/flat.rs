//! The clauses of the small constraints that a flat network is made of, on values and on bounds.
//!
//! A constraint that is given up half way keeps its propagator. Its clauses so far are still true.

use smallvec::SmallVec;

use super::{Encoder, Lit};
use crate::constraints::{
    Clause, Comparison, Count, Element, Guarded, Linear, Member, Relation, TableConstraint,
};
use crate::engine::Var;

/// The literals of all clauses together, past which only a clause is made one.
const MAX_LITERALS: usize = 1 << 24;
/// The pairs of values, or of an index and a value, that one constraint may have.
const MAX_PAIRS: usize = 1 << 14;
/// The clauses that say that at most so many of some literals hold.
const MAX_SUBSETS: usize = 64;

/// A literal, or else whether it is true from the start.
type Truth = Result<Lit, bool>;
const TRUE: Truth = Err(true);

fn not(truth: Truth) -> Truth {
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
            _ if self.clauses.total() > MAX_LITERALS => None,
            Relation::Guarded(Guarded { guard, body }) => {
                let guard = self.literal(guard)?;
                body.iter().try_for_each(|part| self.imply(guard, part))
            }
            Relation::TableConstraint(table) => self.table(table),
            Relation::Element(element) => self.element(element),
            Relation::Count(count) => self.count(count),
            other => self.imply(TRUE, other),
        }
    }

    fn add(&mut self, truths: impl IntoIterator<Item = Truth>) {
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
    fn values(&self, var: Var) -> Option<SmallVec<[i64; 16]>> {
        let ((least, greatest), own) =
            (self.residual.bounds(var), &self.residual.pairs[self.residual.of(var)]);
        let values =
            (own.len() < 2).then_some(least).into_iter().chain(own.iter().map(|pair| pair.1));
        (least == greatest || !own.is_empty()).then(|| values.collect())
    }

    /// It must be no open interval.
    fn is(&self, var: Var, value: i64) -> Truth {
        self.residual.lit(var, value).ok_or_else(|| self.residual.bounds(var) == (value, value))
    }

    fn at_most(&mut self, var: Var, value: i64) -> Truth {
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
            self.residual.len() + self.bounds.len() - 1
        });
        Ok(Lit::placed(*atom))
    }

    /// Only if a test is one.
    fn literal(&mut self, Member { var, values }: &Member) -> Option<Truth> {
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
            Relation::Member(member) => self.member(guard, member),
            Relation::Linear(sum) => self.pair(guard, sum),
            _ => None,
        }
    }

    fn member(
        &mut self,
        guard: Truth,
        member @ &Member { var, ref values }: &Member,
    ) -> Option<()> {
        let (least, greatest) = self.residual.bounds(var);
        if let Some(literal) = self.literal(member) {
            self.add([not(guard), literal]);
        } else if let Some(own) = self.values(var) {
            let (inside, outside): (Vec<_>, Vec<_>) =
                own.into_iter().partition(|&it| values.contains(it));
            outside.into_iter().for_each(|value| self.add([not(guard), not(self.is(var, value))]));
            self.support([not(guard)], var, inside);
        } else {
            for &(low, high) in values.complement(least, greatest).runs() {
                let sides = [self.at_most(var, low - 1), not(self.at_most(var, high))];
                self.add(sides.into_iter().chain([not(guard)]));
            }
        }
        Some(())
    }

    /// One of some excuses holds, or a variable takes one of some values.
    fn support<const N: usize>(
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

    /// Each value of two variables needs one of its supports (Gent, ECAI 2002).
    fn table(&mut self, TableConstraint { vars, table }: &TableConstraint) -> Option<()> {
        let (&[a, b], true) = (&vars[..], table.rows().count() <= MAX_PAIRS) else { return None };
        let values = [self.values(a)?, self.values(b).filter(|_| a != b)?];
        let is_left =
            |row: &&[i64]| (0..2).all(|side| values[side].binary_search(&row[side]).is_ok());
        for (side, var, other) in [(0, a, b), (1, b, a)] {
            let mut rows =
                Vec::from_iter(table.rows().filter(is_left).map(|row| (row[side], row[1 - side])));
            rows.sort_unstable();
            rows.dedup();
            let mut rest = &rows[..];
            for &value in &values[side] {
                let own = rest.split_off(..rest.partition_point(|row| row.0 == value))?;
                let (excuse, partners) = (not(self.is(var, value)), &values[1 - side]);
                let mut barred =
                    partners.iter().filter(|&&it| own.binary_search(&(value, it)).is_err());
                match partners.len() - own.len() {
                    0 => {}
                    1 => self.add([excuse, not(self.is(other, *barred.next()?))]),
                    _ => self.support([excuse], other, own.iter().map(|row| row.1)),
                }
            }
        }
        Some(())
    }

    /// The item that is selected has the values of the result.
    fn element(&mut self, &Element { index, first, ref items, result }: &Element) -> Option<()> {
        let item =
            |at: i64| Some((self.is(index, at), *items.get(usize::try_from(at - first).ok()?)?));
        let selections: Vec<_> =
            self.values(index)?.into_iter().map(item).collect::<Option<_>>()?;
        let Some(results) = self.values(result) else { return self.constants(&selections, result) };
        let has_values =
            selections.iter().all(|it| !self.residual.is_interval(it.1) && it.1 != result);
        (has_values && selections.len() * results.len() <= MAX_PAIRS).then_some(())?;
        for value in results {
            let mut ways = SmallVec::<[Truth; 16]>::from_iter([not(self.is(result, value))]);
            for &(is_selected, item) in &selections {
                match self.is(item, value) {
                    Err(false) => {}
                    has_it => {
                        self.add([not(is_selected), ways[0], has_it]);
                        ways.push(is_selected);
                    }
                }
            }
            // If every item may have it, the index's own group says as much.
            if ways.len() <= selections.len() {
                self.add(ways);
            }
        }
        for (is_selected, item) in selections {
            for value in self.values(item)? {
                self.add([not(is_selected), not(self.is(item, value)), self.is(result, value)]);
            }
        }
        Some(())
    }

    /// The same for a result that is an interval, if the items are fixed.
    fn constants(&mut self, selections: &[(Truth, Var)], result: Var) -> Option<()> {
        let fixed = |&(is_selected, item): &(Truth, Var)| {
            let (least, greatest) = self.residual.bounds(item);
            (least == greatest).then_some((least, is_selected))
        };
        let mut selections: Vec<_> = selections.iter().map(fixed).collect::<Option<_>>()?;
        selections.sort_unstable();
        let mut up_to_last = Err(false);
        for equals in selections.chunk_by(|a, b| a.0 == b.0) {
            let (below, up_to) =
                (self.at_most(result, equals[0].0 - 1), self.at_most(result, equals[0].0));
            for &(_, is_selected) in equals {
                self.add([not(is_selected), not(below)]);
                self.add([not(is_selected), up_to]);
            }
            self.add(equals.iter().map(|it| it.1).chain([below, not(up_to)]));
            self.add([not(below), std::mem::replace(&mut up_to_last, up_to)]);
        }
        self.add([up_to_last]);
        Some(())
    }

    /// Each bound of the total limits the tests that hold, or those that fail.
    fn count(&mut self, Count { tests, total }: &Count) -> Option<()> {
        let truths: Vec<Truth> =
            tests.iter().map(|test| self.literal(test)).collect::<Option<_>>()?;
        let (mut lits, held) = (
            Vec::from_iter(truths.iter().flatten().copied()),
            truths.iter().filter(|&&it| it == TRUE).count() as i64,
        );
        let (len, (least, greatest)) = (lits.len(), self.residual.bounds(*total));
        let (low, high) = (
            usize::try_from(least - held).ok()?,
            usize::try_from(greatest - held).ok().filter(|&it| it <= len)?,
        );
        let mut atoms = Vec::from_iter(lits.iter().map(|lit| lit.atom()));
        atoms.sort_unstable();
        let is_group = high == 1
            && atoms.is_sorted_by(|a, b| a < b)
            && atoms.last() < Some(&self.residual.len());
        let is_small = |most: usize| choose(len, most + 1) <= MAX_SUBSETS.max(len);
        (low..=high).all(|it| (is_small(it) || is_group) && is_small(len - it)).then_some(())?;
        if is_group {
            self.group(&mut lits)?;
        }
        let opposites = Vec::from_iter(lits.iter().map(|&lit| !lit));
        for number in low..=high {
            let (at_most, below) = (
                self.at_most(*total, held + number as i64),
                self.at_most(*total, held + number as i64 - 1),
            );
            if !(is_group && number == 1) {
                self.some_in_every(&opposites, number + 1, &mut vec![not(at_most)]);
            }
            self.some_in_every(&lits, len - number + 1, &mut vec![below]);
        }
        Some(())
    }

    /// A clause for every so many of the literals, which begins with `start`.
    fn some_in_every(&mut self, lits: &[Lit], len: usize, start: &mut Vec<Truth>) {
        if len == 0 || len == lits.len() {
            return self.add(start.iter().copied().chain(lits[..len].iter().copied().map(Ok)));
        }
        for at in 0..(lits.len() + 1).saturating_sub(len) {
            start.push(Ok(lits[at]));
            self.some_in_every(&lits[at + 1..], len - 1, start);
            start.pop();
        }
    }
}

/// The number of subsets. It is only exact if it is small, and those that leave out just one of
/// many are too long to count as few.
fn choose(all: usize, some: usize) -> usize {
    let Some(rest) = all.checked_sub(some) else { return 0 };
    let subsets = (0..some.min(rest))
        .try_fold(1usize, |ways, at| Some(ways.checked_mul(all - at)? / (at + 1)));
    subsets.filter(|_| rest != 1 || all <= MAX_SUBSETS).unwrap_or(usize::MAX)
}
