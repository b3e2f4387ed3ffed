//! Reads domains as they were at an earlier point of the trail, without going back there.

use super::{Change, Domains};
use crate::engine::Var;

const NONE: u32 = u32::MAX;

/// Links each write to the one before it on the same word. Only a search that learns needs that,
/// and only at conflicts, so the links are made then.
pub(crate) struct History {
    /// By word: its latest write that has a link.
    latest: Vec<u32>,
    /// By write.
    previous: Vec<u32>,
}

impl History {
    pub fn new(domains: &Domains) -> Self {
        let words = domains.bits.as_slice().len() + domains.numbers.len();
        Self { latest: vec![NONE; words], previous: Vec::new() }
    }

    /// Call before the trail of `domains` is cut to `len`.
    pub fn undo_to(&mut self, domains: &Domains, len: usize) {
        while self.previous.len() > len
            && let Some(previous) = self.previous.pop()
        {
            let Change { var, block, .. } = domains.trail[self.previous.len()];
            self.latest[index(domains, var, block)] = previous;
        }
    }

    /// Gives `vars`, in a store of the same layout, the domains that they had when the trail was
    /// `len` long.
    pub fn recall(
        &mut self,
        domains: &Domains,
        len: usize,
        vars: impl IntoIterator<Item = Var>,
        into: &mut Domains,
    ) {
        for &Change { var, block, .. } in &domains.trail[self.previous.len()..] {
            let latest = &mut self.latest[index(domains, var, block)];
            self.previous.push(std::mem::replace(latest, self.previous.len() as u32));
        }
        for var in vars {
            for block in domains.words(var) {
                let mut word = domains.word(var, block);
                let mut write = self.latest[index(domains, var, block)];
                while write != NONE && write as usize >= len {
                    word = domains.trail[write as usize].before;
                    write = self.previous[write as usize];
                }
                into.set_word(var, block, word);
            }
        }
    }
}

#[inline]
fn index(domains: &Domains, var: Var, block: u16) -> usize {
    match block {
        ..Change::LOW => domains.position(var, block.into()),
        _ => domains.bits.as_slice().len() + domains.number(var, block),
    }
}
