//! Literals, their current values, and why each has its value.

use std::ops::Not;

/// A candidate, or its removal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) struct Lit(pub u32);

impl Lit {
    #[inline]
    pub fn placed(candidate: usize) -> Self {
        Self(candidate as u32 * 2)
    }

    #[inline]
    pub fn removed(candidate: usize) -> Self {
        !Self::placed(candidate)
    }

    #[inline]
    pub fn candidate(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_placement(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    Decision,
    /// This other member of one of its groups is placed.
    Peer(Lit),
    /// All the other members of this group are removed.
    Group(u32),
    Clause(u32),
    /// It is explained only if a conflict asks.
    Propagator(u32),
}

/// What cannot hold under the trail.
#[derive(Clone, Copy, Debug)]
pub(super) enum Conflict {
    /// Two true members of one group.
    Peers(Lit, Lit),
    /// A group with no member left.
    Group(u32),
    Clause(u32),
    Propagator(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Record {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

/// What is known of a candidate. A literal is false if its low bit, plus one, is the state.
const OPEN: u8 = 0;
const REMOVED: u8 = 1;
const PLACED: u8 = 2;

pub(super) struct Trail {
    /// By candidate.
    states: Vec<u8>,
    /// By candidate, while it is not open.
    records: Vec<Record>,
    /// The true literals, oldest first, are `lits[..len]`. The rest is room for gathering.
    lits: Vec<Lit>,
    len: usize,
    /// Where each level after the root begins in `lits`.
    starts: Vec<usize>,
}

impl Trail {
    pub fn new(candidates: usize) -> Self {
        let records = vec![Record { level: 0, position: 0, reason: Reason::Decision }; candidates];
        let (states, lits) = (vec![OPEN; candidates], vec![Lit(0); candidates + 1]);
        Self { states, records, lits, len: 0, starts: Vec::new() }
    }

    /// The true literals, oldest first.
    #[inline]
    pub fn lits(&self) -> &[Lit] {
        &self.lits[..self.len]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.is_false(!lit)
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.states[lit.candidate()] == 1 + (lit.0 & 1) as u8
    }

    #[inline]
    pub fn is_open(&self, candidate: usize) -> bool {
        self.states[candidate] == OPEN
    }

    #[inline]
    pub fn record(&self, lit: Lit) -> &Record {
        &self.records[lit.candidate()]
    }

    #[inline]
    pub fn level(&self) -> usize {
        self.starts.len()
    }

    /// The length that the trail had when `level` was last the current one.
    pub fn end_of(&self, level: usize) -> usize {
        self.starts.get(level).copied().unwrap_or(self.len)
    }

    pub fn open_level(&mut self) {
        self.starts.push(self.len);
    }

    #[inline]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        self.states[lit.candidate()] = if lit.is_placement() { PLACED } else { REMOVED };
        self.records[lit.candidate()] =
            Record { level: self.starts.len() as u32, position: self.len as u32, reason };
        self.lits[self.len] = lit;
        self.len += 1;
    }

    /// Removes the open `peers` of a placement. Says whether none of them is placed too.
    #[inline(always)]
    pub fn remove_peers(&mut self, peers: &[u32], placement: Lit) -> bool {
        // Whether a peer is open is unpredictable, so they are gathered without a branch.
        let (states, records, lits) =
            (&mut self.states[..], &mut self.records[..], &mut self.lits[..]);
        let (mut len, mut seen) = (self.len, OPEN);
        for &peer in peers {
            let state = states[peer as usize];
            lits[len] = Lit::removed(peer as usize);
            len += usize::from(state == OPEN);
            seen |= state;
        }
        let (level, reason) = (self.starts.len() as u32, Reason::Peer(placement));
        for (removal, position) in lits[self.len..len].iter().zip(self.len as u32..) {
            states[removal.candidate()] = REMOVED;
            records[removal.candidate()] = Record { level, position, reason };
        }
        self.len = len;
        seen & PLACED == 0
    }

    #[inline]
    pub fn undo_to(&mut self, level: usize, mut on_undo: impl FnMut(Lit)) {
        let len = self.end_of(level);
        for &lit in &self.lits[len..self.len] {
            self.states[lit.candidate()] = OPEN;
            on_undo(lit);
        }
        self.len = len;
        self.starts.truncate(level);
    }
}
