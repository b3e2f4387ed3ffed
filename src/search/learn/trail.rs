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
    /// The Hall set of this number leaves it no room.
    Hall(u32),
    Clause(u32),
    /// This literal implies it: by a clause of two, or as a stronger bound.
    Implied(Lit),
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

/// What is known of a literal. Each has a bit, so several can be tested at once.
const OPEN: u8 = 0;
const TRUE: u8 = 1;
const FALSE: u8 = 2;

pub(super) struct Trail {
    /// By atom: of its positive literal, and of its negative one.
    states: Vec<[u8; 2]>,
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
        let (states, lits) = (vec![[OPEN; 2]; candidates], vec![Lit(0); candidates + 1]);
        Self { states, records, lits, len: 0, starts: Vec::new() }
    }

    pub fn atoms(&self) -> usize {
        self.states.len()
    }

    /// Returns its positive literal.
    pub fn add_atom(&mut self) -> Lit {
        self.states.push([OPEN; 2]);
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
    fn state(&self, lit: Lit) -> u8 {
        self.states.as_flattened()[lit.index()]
    }

    #[inline]
    pub fn is_true(&self, lit: Lit) -> bool {
        self.state(lit) == TRUE
    }

    #[inline]
    pub fn is_any_true(&self, lits: &[Lit]) -> bool {
        lits.iter().fold(OPEN, |states, &lit| states | self.state(lit)) & TRUE != 0
    }

    #[inline]
    pub fn is_false(&self, lit: Lit) -> bool {
        self.state(lit) == FALSE
    }

    #[inline]
    pub fn is_open(&self, atom: usize) -> bool {
        self.states[atom][0] == OPEN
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
        self.states[lit.atom()] = if lit.is_positive() { [TRUE, FALSE] } else { [FALSE, TRUE] };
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
            let state = states[peer as usize][0];
            lits[len] = Lit::removed(peer as usize);
            len += usize::from(state == OPEN);
            seen |= state;
        }
        let (level, cause) = (self.starts.len() as u32, Cause::Peer(placement));
        for (removal, position) in lits[self.len..len].iter().zip(self.len as u32..) {
            states[removal.atom()] = [FALSE, TRUE];
            records[removal.atom()] = Record { level, position, cause };
        }
        self.len = len;
        seen & TRUE == 0
    }

    #[inline]
    pub fn undo_to(&mut self, level: usize, on_undo: impl FnOnce(&[Lit])) {
        let len = self.end_of(level);
        let (undone, states) = (&self.lits[len..self.len], &mut self.states[..]);
        undone.iter().for_each(|lit| states[lit.atom()] = [OPEN; 2]);
        on_undo(undone);
        self.len = len;
        self.starts.truncate(level);
    }
}
