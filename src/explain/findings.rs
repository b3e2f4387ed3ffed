//! Collects the easiest deductions that the techniques find in one position.

use super::marks::Marks;
use super::rating::Rating;
use super::units::{Candidate, Unit, each_once};
use crate::engine::Var;

/// One link of a chain or a proof. Its marks are candidates, until it is put in a step.
#[derive(Clone, Debug)]
pub(crate) struct Link<Mark> {
    /// How many assumptions it stands under, not counting the first.
    pub depth: usize,
    /// One of them holds, or else none does. That one of none holds is the contradiction.
    pub marks: Vec<Mark>,
    pub holds: bool,
    pub because: Because,
}

/// The numbers are those of a unit and of a clue. In a step they are positions in its premises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Because {
    Assumed,
    /// It sees what an earlier link placed.
    Peer,
    /// It is all that this cell or house has left.
    Last(usize),
    Clue(usize),
    /// The deeper links just before it assumed the opposite.
    Refuted,
    /// They are numbers of parts that are not in use, and one such has been refuted.
    Alike,
}

impl Link<Candidate> {
    pub fn new(marks: &[Candidate], holds: bool, because: Because) -> Self {
        Self { depth: 0, marks: marks.to_vec(), holds, because }
    }
}

/// What a deduction rests on.
#[derive(Clone, Debug, Default)]
pub(super) struct Reason {
    /// Complete units, each of which must use one of its live candidates.
    pub bases: Vec<Unit>,
    /// Units that the bases use up.
    pub covers: Vec<Unit>,
    pub clues: Vec<usize>,
    /// Candidates that could be swapped for each other if their cells had no more.
    pub deadly: Vec<Candidate>,
    pub chain: Vec<Link<Candidate>>,
    /// If the chain is a list of cases, the cells that they are of.
    pub split: Vec<Var>,
}

impl Reason {
    pub fn of(bases: impl IntoIterator<Item = Unit>) -> Self {
        Self { bases: bases.into_iter().collect(), ..Self::default() }
    }

    pub fn covering(self, covers: impl IntoIterator<Item = Unit>) -> Self {
        Self { covers: covers.into_iter().collect(), ..self }
    }

    /// An alternating chain, from its strong links: a unit holds the first part or the second.
    pub fn of_strong_links<P: AsRef<[Candidate]>>(
        links: impl Iterator<Item = (Unit, P, P)>,
    ) -> Self {
        let (mut reason, mut seen) = (Self::default(), hashbrown::HashSet::new());
        for (unit, from, to) in links {
            let because = if reason.chain.is_empty() { Because::Assumed } else { Because::Peer };
            reason.chain.push(Link::new(from.as_ref(), false, because));
            reason.chain.push(Link::new(to.as_ref(), true, Because::Last(unit)));
            reason.bases.extend(seen.insert(unit).then_some(unit));
        }
        reason
    }
}

pub(super) struct Finding {
    pub rating: Rating,
    /// None, if it is a contradiction.
    pub targets: Vec<Candidate>,
    /// The targets are placed, rather than removed.
    pub holds: bool,
    pub reason: Reason,
}

/// The findings with the lowest rating so far. Taking all of them, and not the first, is what
/// makes a rating independent of orientation and of the names of the values.
pub(super) struct Findings {
    /// All ratings up to this one count as equal.
    pub floor: Rating,
    /// The rating of what has been found, or else the highest that is wanted.
    pub best: Rating,
    /// Each with whether it is placed.
    pub targets: Vec<(Candidate, bool)>,
    /// `None` if reasons are not wanted. Then nothing is allocated.
    pub explained: Option<Vec<Finding>>,
}

impl Findings {
    pub fn new() -> Self {
        Self { floor: Rating::LOWEST, best: Rating::HIGHEST, targets: Vec::new(), explained: None }
    }

    pub fn restart(&mut self, floor: Rating, ceiling: Rating) {
        (self.floor, self.best) = (floor, ceiling);
        self.clear();
    }

    fn clear(&mut self) {
        self.targets.clear();
        self.explained.iter_mut().for_each(Vec::clear);
    }

    #[inline]
    pub fn wants(&self, rating: Rating) -> bool {
        rating <= self.best
    }

    /// Whether something has been found that nothing can be easier than.
    pub fn is_at_floor(&self) -> bool {
        self.best == self.floor && !self.targets.is_empty()
    }

    #[inline]
    pub fn place(&mut self, rating: Rating, target: Candidate, reason: impl FnOnce() -> Reason) {
        self.offer(rating, [target], true, reason);
    }

    #[inline]
    pub fn remove(
        &mut self,
        rating: Rating,
        targets: impl IntoIterator<Item = Candidate>,
        reason: impl FnOnce() -> Reason,
    ) {
        self.offer(rating, targets, false, reason);
    }

    #[inline]
    pub fn offer(
        &mut self,
        rating: Rating,
        targets: impl IntoIterator<Item = Candidate>,
        holds: bool,
        reason: impl FnOnce() -> Reason,
    ) {
        if !self.wants(rating) {
            return;
        }
        let mut targets = targets.into_iter();
        let Some(first) = targets.next() else { return };
        if rating.max(self.floor) < self.best {
            self.best = rating.max(self.floor);
            self.clear();
        }
        let start = self.targets.len();
        self.targets.push((first, holds));
        targets.for_each(|target| self.targets.push((target, holds)));
        if let Some(explained) = &mut self.explained {
            let targets = each_once(self.targets[start..].iter().map(|it| it.0)).into_vec();
            explained.push(Finding { rating, targets, holds, reason: reason() });
        }
    }

    /// Removes what `covers` hold outside the `bases`, which use them up.
    pub fn cover(
        &mut self,
        rating: Rating,
        marks: &Marks,
        bases: &[Unit],
        covers: impl Iterator<Item = Unit> + Clone,
    ) {
        let covered: usize = covers.clone().map(|cover| marks.count(cover)).sum();
        if covered == bases.iter().map(|&base| marks.count(base)).sum::<usize>() {
            return;
        }
        let is_outside = |&it: &Candidate| !marks.units.of(it).any(|unit| bases.contains(&unit));
        let targets = covers.clone().flat_map(|cover| marks.live(cover)).filter(is_outside);
        let reason = || Reason::of(bases.iter().copied()).covering(each_once(covers));
        self.remove(rating, targets, reason);
    }
}
