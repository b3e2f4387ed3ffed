//! Counts to two, in every lane at once.

use crate::engine::Vector;

/// The lanes in which at least one, and at least two, of some planes are set.
#[derive(Clone, Copy)]
pub(super) struct Seen<V> {
    pub once: V,
    pub twice: V,
}

impl<V: Vector> Seen<V> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { once: V::none(), twice: V::none() }
    }

    #[inline(always)]
    pub fn of<const LEN: usize>(planes: [V; LEN]) -> Self {
        let mut seen = Self::new();
        for plane in planes {
            seen.add(plane);
        }
        seen
    }

    #[inline(always)]
    pub fn add(&mut self, plane: V) {
        self.twice = self.twice | self.once & plane;
        self.once = self.once | plane;
    }
}
