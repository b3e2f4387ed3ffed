//! Lets a propagator that looks at a whole graph sit out some calls, once it has found nothing.
//!
//! On a large board most decisions are far from any cut. What it would have found comes a few levels
//! later, with the same reason, so little is lost. Each gets its turn before a solution is reported.

#[derive(Clone, Copy, Default)]
pub(super) struct Rest {
    /// In calls: the longest that it may have, this one, and what is left of this one.
    longest: u32,
    len: u32,
    left: u32,
    /// It has not seen all that is known.
    is_behind: bool,
}

impl Rest {
    pub fn up_to(longest: usize) -> Self {
        Self { longest: longest as u32, ..Self::default() }
    }

    #[inline]
    pub fn skips_call(&mut self) -> bool {
        let skips = self.left > 0;
        self.left -= u32::from(skips);
        self.is_behind |= skips;
        skips
    }

    #[inline]
    pub fn after_call(&mut self, has_inferred: bool, has_failed: bool) {
        self.len = if has_inferred || has_failed {
            self.len * 3 / 4
        } else {
            self.longest.min(self.len + 1 + self.len / 2)
        };
        self.left = self.len;
        self.is_behind &= has_failed;
    }

    /// Whether it must be called.
    pub fn end(&mut self) -> bool {
        self.left = 0;
        self.is_behind
    }
}
