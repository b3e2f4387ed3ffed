//! Bound literals, `x <= v` and their opposites. Each is made when it is first needed (Feydy and
//! Stuckey, CP 2009), and kept in step with the others and with the candidates without any clause.

use std::ops::Range;
use std::sync::Arc;

use super::trail::{Cause, Conflict, Lit, Trail};
use crate::engine::{Literal, Var};
use crate::search::residual::Residual;

/// The literal `x <= value`.
#[derive(Clone, Copy)]
struct Bound {
    value: i64,
    lit: Lit,
}

pub(super) struct Bounds {
    residual: Arc<Residual>,
    /// By variable, by rising value: so some that are false, some that are open, and the true ones.
    /// Empty until one is made.
    of: Vec<Vec<Bound>>,
    /// By atom after the candidates: its variable and its value.
    pairs: Vec<(Var, i64)>,
    /// By the same: the literals of its variable that are next below it, and next above.
    neighbours: Vec<[Option<Bound>; 2]>,
    /// How much of the trail it has taken in.
    seen: usize,
    /// The variables with bound literals that have lost a candidate since they were last looked at.
    narrowed: Vec<Var>,
    is_narrowed: Vec<bool>,
    pub work: u64,
}

impl Bounds {
    pub fn new(residual: Arc<Residual>) -> Self {
        let (of, pairs, neighbours, narrowed, is_narrowed) = Default::default();
        Self { residual, of, pairs, neighbours, seen: 0, narrowed, is_narrowed, work: 0 }
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// What any literal of the learner says.
    #[inline]
    pub fn meaning(&self, lit: Lit) -> Literal {
        let positive = match self.residual.pairs.get(lit.atom()) {
            Some(&(var, value)) => Literal::Is(var, value),
            None => {
                let (var, value) = self.pairs[lit.atom() - self.residual.len()];
                Literal::AtMost(var, value)
            }
        };
        if lit.is_positive() { positive } else { !positive }
    }

    /// The literal `var <= value`, unless that was settled before the learner began: then whether
    /// it is true. Away from the root, a new one must be open in the domain.
    pub fn at_most(&mut self, var: Var, value: i64, trail: &mut Trail) -> Result<Lit, bool> {
        let (least, greatest) = self.residual.bounds(var);
        if !(least..greatest).contains(&value) {
            return Err(value >= greatest);
        } else if let Some(atom) = self.residual.boolean(var) {
            return Ok(Lit::removed(atom));
        }
        // Bounds that differ only by holes are one literal.
        let below = self.candidates(var, least, value).last();
        let value = below.map_or(value, |candidate| self.residual.pairs[candidate].1);
        self.of.resize_with(self.residual.fixed.len(), Vec::new);
        self.is_narrowed.resize(self.of.len(), false);
        let own = &mut self.of[var.index()];
        let at = match own.binary_search_by_key(&value, |bound| bound.value) {
            Ok(at) => return Ok(own[at].lit),
            Err(at) => at,
        };
        let lit = trail.add_atom();
        let neighbours @ [below, above] = [own[..at].last().copied(), own.get(at).copied()];
        if let Some(below) = below.filter(|below| trail.is_true(below.lit)) {
            trail.assign(lit, Cause::Implied(below.lit));
        } else if let Some(above) = above.filter(|above| trail.is_false(above.lit)) {
            trail.assign(!lit, Cause::Implied(!above.lit));
        }
        self.work += 20 + (own.len() - at) as u64 / 8;
        for (side, neighbour) in neighbours.iter().enumerate() {
            if let Some(neighbour) = neighbour {
                self.neighbours[neighbour.lit.atom() - self.residual.len()][1 - side] =
                    Some(Bound { value, lit });
            }
        }
        self.neighbours.push(neighbours);
        own.insert(at, Bound { value, lit });
        self.pairs.push((var, value));
        self.mark_narrowed(var);
        Ok(lit)
    }

    /// The least and the greatest value that its bound literals leave a variable.
    pub fn range(&self, var: Var, trail: &Trail) -> (i64, i64) {
        let (own, open, root) = (self.own(var), self.open(var, trail), self.residual.bounds(var));
        let least = own[..open.start].last().map_or(root.0, |bound| bound.value + 1);
        (least, own.get(open.end).map_or(root.1, |bound| bound.value))
    }

    /// Takes in the literals that are new on the trail. Each bound implies the next weaker one, and
    /// removes the candidates up to that.
    #[inline]
    pub fn take_in(&mut self, trail: &mut Trail) -> Result<(), Conflict> {
        if self.pairs.is_empty() {
            self.seen = trail.len();
        }
        while let Some(&lit) = trail.lits().get(self.seen) {
            self.seen += 1;
            match self.meaning(lit) {
                Literal::Is(..) => {}
                Literal::IsNot(var, _) => self.mark_narrowed(var),
                bound => self.spread(lit, bound, trail)?,
            }
        }
        Ok(())
    }

    #[inline]
    pub fn has_seen(&self, trail: &Trail) -> bool {
        self.seen == trail.len()
    }

    fn spread(&mut self, lit: Lit, bound: Literal, trail: &mut Trail) -> Result<(), Conflict> {
        let (var, value) = self.pairs[lit.atom() - self.residual.len()];
        let [below, above] = self.neighbours[lit.atom() - self.residual.len()];
        let (weaker, low, high) = if let Literal::AtMost(..) = bound {
            (above.map(|it| it.lit), value + 1, above.map_or(i64::MAX, |it| it.value))
        } else {
            (below.map(|it| !it.lit), below.map_or(i64::MIN, |it| it.value + 1), value)
        };
        let removals =
            self.candidates(var, low, high).map(|it| (Lit::removed(it), Cause::Peer(lit)));
        self.work += 8 + removals.len() as u64;
        for (implied, cause) in removals.chain(weaker.map(|it| (it, Cause::Implied(lit)))) {
            if trail.is_false(implied) {
                return Err(Conflict::Peers(lit, !implied));
            } else if trail.is_open(implied.atom()) {
                trail.assign(implied, cause);
            }
        }
        self.mark_narrowed(var);
        Ok(())
    }

    /// Sets the bounds that follow from lost candidates, and says whether there were any. Groups
    /// must be at their fixpoint.
    #[inline]
    pub fn follow_candidates(&mut self, trail: &mut Trail) -> bool {
        let before = trail.len();
        while let Some(var) = self.narrowed.pop() {
            self.is_narrowed[var.index()] = false;
            self.work += 12;
            let (low, high) = self.range(var, trail);
            let mut left =
                self.candidates(var, low, high).filter(|&it| !trail.is_false(Lit::placed(it)));
            let Some(first) = left.next() else { continue };
            let [least, greatest] =
                [first, left.next_back().unwrap_or(first)].map(|it| self.residual.pairs[it].1);
            let open = &self.own(var)[self.open(var, trail)];
            let below = open.iter().take_while(|bound| bound.value < least).map(|bound| !bound.lit);
            let above = open.iter().rev().take_while(|it| it.value >= greatest).map(|it| it.lit);
            below.chain(above).for_each(|lit| trail.assign(lit, Cause::Candidates));
        }
        trail.len() > before
    }

    /// Call after the trail has gone back.
    pub fn undo_to(&mut self, trail: &Trail) {
        self.seen = trail.len();
        self.narrowed.drain(..).for_each(|var| self.is_narrowed[var.index()] = false);
    }

    /// Appends false literals from before a position of the trail, whose opposites imply `premise`.
    pub fn spell(&self, premise: Literal, before: usize, trail: &Trail, into: &mut Vec<Lit>) {
        let held = |lit: Lit| trail.is_true(lit) && (trail.record(lit).position as usize) < before;
        let (var, residual) = (premise.var(), &self.residual);
        let (own, (least, greatest)) = (self.own(var), residual.bounds(var));
        if let Some(atom) = residual.boolean(var) {
            let ruled_out = [(least, Lit::removed(atom)), (greatest, Lit::placed(atom))];
            return into.extend(ruled_out.iter().find(|it| !premise.allows(it.0)).map(|it| it.1));
        }
        // Of the bounds that say enough, the weakest that had been set.
        let at_least = |low: i64| {
            let enough = own[own.partition_point(|bound| bound.value + 1 < low)..].iter();
            enough.map(|it| !it.lit).take_while(|&lit| trail.is_true(lit)).find(|&lit| held(lit))
        };
        let at_most = |high: i64| {
            let enough = own[..own.partition_point(|bound| bound.value <= high)].iter().rev();
            enough.map(|it| it.lit).take_while(|&lit| trail.is_true(lit)).find(|&lit| held(lit))
        };
        match premise {
            Literal::Is(_, value) => match residual.find(var, value).map(Lit::placed) {
                Some(placement) if held(placement) => into.push(!placement),
                _ => {
                    self.spell(Literal::AtLeast(var, value), before, trail, into);
                    self.spell(Literal::AtMost(var, value), before, trail, into);
                }
            },
            Literal::IsNot(_, value) if !(least..=greatest).contains(&value) => {}
            Literal::IsNot(_, value) if residual.of(var).is_empty() => {
                into.extend(at_least(value + 1).or_else(|| at_most(value - 1)).map(|lit| !lit));
            }
            Literal::IsNot(_, value) => into.extend(residual.find(var, value).map(Lit::placed)),
            Literal::AtLeast(_, low) if low > least => {
                let bound = at_least(low).or_else(|| {
                    let weaker = own[..own.partition_point(|bound| bound.value < low)].iter();
                    weaker.rev().map(|bound| !bound.lit).find(|&lit| held(lit))
                });
                let from = bound.map_or(least, |lit| self.value(lit) + 1);
                into.extend(bound.map(|lit| !lit));
                into.extend(self.candidates(var, from, low - 1).map(Lit::placed));
            }
            Literal::AtMost(_, high) if high < greatest => {
                let bound = at_most(high).or_else(|| {
                    let weaker = own[own.partition_point(|bound| bound.value <= high)..].iter();
                    weaker.map(|bound| bound.lit).find(|&lit| held(lit))
                });
                let to = bound.map_or(greatest, |lit| self.value(lit));
                into.extend(bound.map(|lit| !lit));
                into.extend(self.candidates(var, high + 1, to).map(Lit::placed));
            }
            Literal::AtLeast(..) | Literal::AtMost(..) => {}
        }
    }

    fn value(&self, bound: Lit) -> i64 {
        self.pairs[bound.atom() - self.residual.len()].1
    }

    #[inline]
    fn own(&self, var: Var) -> &[Bound] {
        self.of.get(var.index()).map_or(&[], Vec::as_slice)
    }

    /// Which of a variable's own are open.
    fn open(&self, var: Var, trail: &Trail) -> Range<usize> {
        let own = self.own(var);
        own.partition_point(|bound| trail.is_false(bound.lit))
            ..own.partition_point(|bound| !trail.is_true(bound.lit))
    }

    /// Those with a value from `low` to `high`.
    #[inline]
    fn candidates(&self, var: Var, low: i64, high: i64) -> Range<usize> {
        let own = self.residual.of(var);
        let pairs = &self.residual.pairs[own.clone()];
        own.start + pairs.partition_point(|pair| pair.1 < low)
            ..own.start + pairs.partition_point(|pair| pair.1 <= high)
    }

    #[inline]
    fn mark_narrowed(&mut self, var: Var) {
        if !self.of[var.index()].is_empty()
            && !self.residual.of(var).is_empty()
            && !std::mem::replace(&mut self.is_narrowed[var.index()], true)
        {
            self.narrowed.push(var);
        }
    }
}
