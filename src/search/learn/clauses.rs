//! The clause store: two watched literals each, tiers by glue, and a bound on its size.

use std::cmp::Reverse;

use super::trail::{Cause, Lit, Trail};
use crate::engine::{ones_u64, prefetch};

/// A clause with at most this glue is kept for good, and one with at most the next while it is
/// used.
const CORE_GLUE: u32 = 2;
const MIDDLE_GLUE: u32 = 6;

/// A clause is these words, and then its literals.
const LEN: usize = 0;
/// 0 for a clause of the model.
const GLUE: usize = 1;
/// How many more reductions it may survive without being used.
const LIVES: usize = 2;
/// Where the last search for a new watch ended.
const CURSOR: usize = 3;
const HEADER: usize = 4;

#[derive(Clone, Copy)]
struct Watcher {
    /// Literals of the clause. While one is true, the clause need not be looked at. Most literals
    /// are removals, which soon come true, so three spare most visits.
    blockers: [Lit; 3],
    clause: u32,
}

impl Watcher {
    #[inline(always)]
    fn remember(&mut self, blocker: Lit) {
        self.blockers = [blocker, self.blockers[0], self.blockers[1]];
    }
}

#[derive(Default)]
pub(super) struct Clauses {
    words: Vec<Lit>,
    /// By literal: the clauses to visit when it becomes false.
    watches: Vec<Vec<Watcher>>,
    /// Scratch: the literals whose watches are due.
    watched: Vec<Lit>,
    pub learnt_words: usize,
    /// Watches and literals looked at.
    pub work: u64,
}

impl Clauses {
    pub fn new(atoms: usize) -> Self {
        Self { watches: vec![Vec::new(); 2 * atoms], ..Self::default() }
    }

    pub fn grow(&mut self, atoms: usize) {
        self.watches.resize_with(2 * atoms, Vec::new);
    }

    /// The first two of its literals, of which there must be at least two, are watched.
    pub fn add(&mut self, lits: &[Lit], glue: u32) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([lits.len() as u32, glue, lives(glue), 2].map(Lit));
        self.words.extend_from_slice(lits);
        for (watched, other) in [(lits[0], lits[1]), (lits[1], lits[0])] {
            let blockers = [other, lits[lits.len() / 2], lits[lits.len() - 1]];
            self.watches[watched.index()].push(Watcher { blockers, clause });
        }
        self.learnt_words += if glue > 0 { HEADER + lits.len() } else { 0 };
        clause
    }

    #[inline]
    pub fn lits(&self, clause: u32) -> &[Lit] {
        let clause = &self.words[clause as usize..];
        &clause[HEADER..][..clause[LEN].index()]
    }

    /// Each that was learnt, with its glue.
    pub fn learnt(&self) -> impl Iterator<Item = (u32, Vec<Lit>)> {
        let all = self.starts().map(|start| (self.words[start + GLUE].0, self.lits(start as u32)));
        all.filter(|clause| clause.0 > 0).map(|(glue, lits)| (glue, lits.to_vec()))
    }

    fn starts(&self) -> impl Iterator<Item = usize> {
        let next = |&start: &usize| Some(start + HEADER + self.words.get(start + LEN)?.index());
        std::iter::successors(Some(0), next).take_while(|&start| start < self.words.len())
    }

    /// Notes that a clause took part in a conflict. Its glue may have fallen since it was learnt.
    #[inline]
    pub fn touch(&mut self, clause: u32, glue_now: impl FnOnce(&[Lit]) -> u32) {
        let mut glue = self.words[clause as usize + GLUE].0;
        if glue > CORE_GLUE {
            glue = glue.min(glue_now(self.lits(clause)).max(1));
        }
        self.words[clause as usize + GLUE] = Lit(glue);
        self.words[clause as usize + LIVES] = Lit(lives(glue));
    }

    /// Visits the clauses that watch the opposites of the trail from `start`. Returns one that is
    /// broken.
    #[inline(never)]
    pub fn propagate(&mut self, start: usize, trail: &mut Trail) -> Result<(), u32> {
        // Finding all the lists first lets their loads overlap.
        self.watched.resize(self.watched.len().max(trail.len() - start), Lit(0));
        let mut len = 0;
        for &lit in &trail.lits()[start..] {
            let watches = &self.watches[(!lit).index()];
            prefetch(watches.as_ptr());
            self.watched[len] = !lit;
            len += usize::from(!watches.is_empty());
        }
        (0..len).try_for_each(|at| self.visit_all(self.watched[at], trail))
    }

    #[inline(always)]
    fn visit_all(&mut self, falsified: Lit, trail: &mut Trail) -> Result<(), u32> {
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        self.work += 2 * watches.len() as u64;
        let mut outcome = Ok(());
        // Last first, so that a watch that moves away can be replaced by one that is done.
        'watches: for start in (0..watches.len()).step_by(64).rev() {
            let chunk = watches[start..].iter().take(64).rev();
            let mut exposed = chunk.fold(0u64, |later, watch| {
                2 * later + u64::from(!trail.is_any_true(&watch.blockers))
            });
            for at in ones_u64(exposed) {
                prefetch(self.words.as_ptr().wrapping_add(watches[start + at].clause as usize));
            }
            while let Some(at) = exposed.checked_ilog2() {
                exposed ^= 1 << at;
                let at = start + at as usize;
                match self.visit(&mut watches[at], falsified, trail) {
                    Ok(true) => {}
                    Ok(false) => drop(watches.swap_remove(at)),
                    Err(broken) => {
                        outcome = Err(broken);
                        break 'watches;
                    }
                }
            }
        }
        self.watches[falsified.index()] = watches;
        outcome
    }

    /// Says whether the watch stays where it is.
    #[inline(always)]
    fn visit(
        &mut self,
        watch: &mut Watcher,
        falsified: Lit,
        trail: &mut Trail,
    ) -> Result<bool, u32> {
        self.work += 12;
        let (header, lits) = self.words[watch.clause as usize..].split_at_mut(HEADER);
        let lits = &mut lits[..header[LEN].index()];
        let other = Lit(lits[0].0 ^ lits[1].0 ^ falsified.0);
        if trail.is_true(other) {
            watch.remember(other);
            return Ok(true);
        }
        let cursor = header[CURSOR].index();
        let not_false = |part: &[Lit]| part.iter().position(|&lit| !trail.is_false(lit));
        let found = not_false(&lits[cursor..]).map(|at| cursor + at);
        let Some(at) = found.or_else(|| not_false(&lits[2..cursor]).map(|at| 2 + at)) else {
            if trail.is_false(other) {
                return Err(watch.clause);
            }
            trail.assign(other, Cause::Clause(watch.clause));
            return Ok(true);
        };
        header[CURSOR] = Lit(at as u32);
        if trail.is_true(lits[at]) {
            watch.remember(lits[at]);
            return Ok(true);
        }
        (lits[0], lits[1], lits[at]) = (other, lits[at], falsified);
        watch.remember(falsified);
        self.watches[lits[1].index()].push(*watch);
        Ok(false)
    }

    /// Drops most of the learnt clauses that have gone unused, and more until at most `max_words`
    /// of them are left. The trail must be at a fixpoint of the root, whose literals are dropped
    /// too.
    pub fn reduce(&mut self, trail: &Trail, max_words: usize) {
        let rank = |start: usize| {
            let [len, glue, lives] = [LEN, GLUE, LIVES].map(|field| self.words[start + field].0);
            (glue > 0).then_some((
                lives == 0 && glue > CORE_GLUE,
                glue,
                len as usize,
                Reverse(start),
            ))
        };
        let mut learnt = Vec::from_iter(self.starts().filter_map(rank));
        let mut old = std::mem::take(&mut self.words);
        learnt.sort_unstable();
        let idle = learnt.iter().filter(|clause| clause.0).count();
        let (kept, mut words) = (learnt.len() - idle * 7 / 8, 0);
        for (rank, &(_, _, len, Reverse(start))) in learnt.iter().enumerate() {
            words += HEADER + len;
            if rank >= kept || words > max_words {
                old[start + CURSOR] = Lit(0);
            }
        }

        self.watches.iter_mut().for_each(|watches| {
            watches.shrink_to(2 * watches.len());
            watches.clear();
        });
        self.learnt_words = 0;
        let (mut rest, mut open) = (&old[..], Vec::new());
        while let Some((header, after)) = rest.split_at_checked(HEADER) {
            let lits;
            (lits, rest) = after.split_at(header[LEN].index());
            if header[CURSOR] != Lit(0) && !lits.iter().any(|&lit| trail.is_true(lit)) {
                open.clear();
                open.extend(lits.iter().filter(|&&lit| !trail.is_false(lit)));
                let clause = self.add(&open, header[GLUE].0);
                self.words[clause as usize + LIVES] = Lit(header[LIVES].0.saturating_sub(1));
            }
        }
        self.work += old.len() as u64;
    }
}

fn lives(glue: u32) -> u32 {
    if glue <= MIDDLE_GLUE { 2 } else { 1 }
}
