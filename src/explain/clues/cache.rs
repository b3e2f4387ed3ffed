//! What small clues made of the masks that they last met. Trials meet the same ones again and
//! again.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

/// The masks of a small clue, side by side.
pub type Packed = u128;

/// The masks that a clue keeps and those that it needs, unless it fails.
pub type Outcome = Option<[Packed; 2]>;

const ENTRIES_PER_CLUE: usize = 256;
/// More would no longer be near the processor.
const MAX_ENTRIES: usize = 1 << 15;

/// An entry takes the place of any other with its hash.
pub struct Cache {
    entries: Vec<Entry>,
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry {
    clue: usize,
    given: Packed,
    has_failed: bool,
    masks: [Packed; 2],
}

impl Cache {
    pub fn new(clues: usize) -> Self {
        let len = (clues * ENTRIES_PER_CLUE).min(MAX_ENTRIES).next_power_of_two();
        let blank = Entry { clue: usize::MAX, given: 0, has_failed: false, masks: [0; 2] };
        Self { entries: vec![blank; len], hasher: DefaultHashBuilder::default() }
    }

    #[inline]
    pub fn look_up(
        &mut self,
        clue: usize,
        given: Packed,
        find: impl FnOnce() -> Outcome,
    ) -> Outcome {
        let place = self.hasher.hash_one((clue, given)) as usize & (self.entries.len() - 1);
        let entry = &mut self.entries[place];
        if (entry.clue, entry.given) != (clue, given) {
            let outcome = find();
            let masks = outcome.unwrap_or_default();
            *entry = Entry { clue, given, has_failed: outcome.is_none(), masks };
        }
        (!entry.has_failed).then_some(entry.masks)
    }
}
