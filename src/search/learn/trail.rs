//! Literals, their current values, and why each has its value.

use std::ops::Not;

/// An atom, or its opposite. The atoms are the candidates, and after them the bounds.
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
    pub fn atom(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn is_positive(self) -> bool {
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
pub(super) enum Cause {
    Decision,
    /// This literal rules its candidate out: a bound, or another member of one of its groups.
    Peer(Lit),
    /// All the other members of this group are removed.
    Group(u32),
    Clause(u32),
    /// This stronger bound is true.
    Bound(Lit),
    /// It is a bound, and the candidates beyond it are removed.
    Candidates,
    /// The inference of this number, which is explained only if a conflict asks.
    Propagator(u32),
}

/// What cannot hold under the trail.
#[derive(Clone, Copy, Debug)]
pub(super) enum Conflict {
    /// Two true literals that rule each other out.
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
    pub cause: Cause,
}

/// What is known of an atom. A literal is false if its low bit, plus one, is the state.
const OPEN: u8 = 0;
const REMOVED: u8 = 1;
const PLACED: u8 = 2;

pub(super) struct Trail {
    /// By atom.
    states: Vec<u8>,
    /// By atom, while it is not open.
    records: Vec<Record>,
    /// The true literals, oldest first, are `lits[..len]`. The rest is room for gathering.
    lits: Vec<Lit>,
    len: usize,
    /// Where each level after the root begins in `lits`.
    starts: Vec<usize>,
}

impl Trail {
    pub fn new(candidates: usize) -> Self {
        let records = vec![Record { level: 0, position: 0, cause: Cause::Decision }; candidates];
        let (states, lits) = (vec![OPEN; candidates], vec![Lit(0); candidates + 1]);
        Self { states, records, lits, len: 0, starts: Vec::new() }
    }

    pub fn atoms(&self) -> usize {
        self.states.len()
    }

    /// Returns its positive literal.
    pub fn add_atom(&mut self) -> Lit {
        self.states.push(OPEN);
        self.records.push(Record { level: 0, position: 0, cause: Cause::Decision });
        self.lits.push(Lit(0));
        Lit::placed(self.atoms() - 1)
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
        self.states[lit.atom()] == 1 + (lit.0 & 1) as u8
    }

    #[inline]
    pub fn is_open(&self, atom: usize) -> bool {
        self.states[atom] == OPEN
    }

    #[inline]
    pub fn record(&self, lit: Lit) -> &Record {
        &self.records[lit.atom()]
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
    pub fn assign(&mut self, lit: Lit, cause: Cause) {
        self.states[lit.atom()] = if lit.is_positive() { PLACED } else { REMOVED };
        self.records[lit.atom()] =
            Record { level: self.starts.len() as u32, position: self.len as u32, cause };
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
        let (level, cause) = (self.starts.len() as u32, Cause::Peer(placement));
        for (removal, position) in lits[self.len..len].iter().zip(self.len as u32..) {
            states[removal.atom()] = REMOVED;
            records[removal.atom()] = Record { level, position, cause };
        }
        self.len = len;
        seen & PLACED == 0
    }

    #[inline]
    pub fn undo_to(&mut self, level: usize, mut on_undo: impl FnMut(Lit)) {
        let len = self.end_of(level);
        for &lit in &self.lits[len..self.len] {
            self.states[lit.atom()] = OPEN;
            on_undo(lit);
        }
        self.len = len;
        self.starts.truncate(level);
    }
}
