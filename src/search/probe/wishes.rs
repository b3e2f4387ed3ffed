//! The values that a search should try first, or else not bother to reach.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::engine::{BLOCK_BITS, Block, Conflict, Domains, Propagator, Var, ones};
use crate::presolve::Compiled;
use crate::search::{Decision, Policy, PolicyMaker};

/// A set of values for each variable, in the bits of its domain. One thread uses it; the atomics
/// are there so that a policy and a propagator can share it.
pub(super) struct Wishes {
    blocks: Vec<AtomicUsize>,
    /// By variable: its first block, and the value of that block's first bit.
    frames: Vec<(usize, i64)>,
    seed: AtomicU64,
    /// Subtrees that were cut off because they held no wish.
    cuts: AtomicU64,
}

impl Wishes {
    pub fn new(compiled: &Compiled) -> Self {
        let (mut blocks, mut frames) = (Vec::new(), Vec::new());
        for frame in &compiled.frames {
            frames.push((blocks.len(), frame.base));
            blocks.resize_with(blocks.len() + frame.width.div_ceil(BLOCK_BITS), Default::default);
        }
        Self { blocks, frames, seed: 0.into(), cuts: 0.into() }
    }

    pub fn set_all(&self, is_wished: bool) {
        let bits = if is_wished { Block::MAX } else { 0 };
        self.blocks.iter().for_each(|block| block.store(bits, Relaxed));
    }

    pub fn reseed(&self, seed: u64) {
        self.seed.store(seed, Relaxed);
    }

    pub fn cuts(&self) -> u64 {
        self.cuts.load(Relaxed)
    }

    /// The value must be one that the variable was declared with.
    fn locate(&self, var: Var, value: i64) -> (&AtomicUsize, Block) {
        let (first, base) = self.frames[var.index()];
        let offset = (value - base) as usize;
        (&self.blocks[first + offset / BLOCK_BITS], 1 << (offset % BLOCK_BITS))
    }

    pub fn has(&self, var: Var, value: i64) -> bool {
        let (block, bit) = self.locate(var, value);
        block.load(Relaxed) & bit != 0
    }

    pub fn set(&self, var: Var, value: i64, is_wished: bool) {
        let (block, bit) = self.locate(var, value);
        let bits = block.load(Relaxed);
        block.store(if is_wished { bits | bit } else { bits & !bit }, Relaxed);
    }

    /// The wished values that the variable can still take.
    #[inline]
    pub fn within(&self, domains: &Domains, var: Var) -> impl Iterator<Item = i64> + Clone {
        let first = self.frames[var.index()].0;
        (0..domains.blocks(var)).flat_map(move |block| {
            let bits = domains.block(var, block) & self.blocks[first + block].load(Relaxed);
            ones(bits).map(move |bit| domains.value_of(var, block, bit))
        })
    }

    /// Lets `inner` choose the variable, and gives it one of its wishes if it can have any.
    pub fn steering(self: &Arc<Self>, inner: PolicyMaker) -> PolicyMaker {
        let wishes = Arc::clone(self);
        Arc::new(move || {
            let random = Pcg64Mcg::seed_from_u64(wishes.seed.load(Relaxed));
            Box::new(Wishful { inner: inner(), wishes: Arc::clone(&wishes), random })
        })
    }
}

struct Wishful {
    inner: Box<dyn Policy>,
    wishes: Arc<Wishes>,
    random: Pcg64Mcg,
}

impl Policy for Wishful {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let decision = self.inner.decide(domains, vars);
        let mut wished = self.wishes.within(domains, decision.var());
        let place = self.random.random_range(0..wished.clone().count().max(1));
        wished.nth(place).map_or(decision, |value| Decision::assign(decision.var(), value))
    }

    fn on_conflict(&mut self, scope: &[Var]) {
        self.inner.on_conflict(scope);
    }
}

/// Fails where none of `vars` can have a wish any more.
pub(super) struct SomeWish {
    pub wishes: Arc<Wishes>,
    pub vars: Vec<Var>,
}

impl Propagator for SomeWish {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let has_wish = |&var: &Var| self.wishes.within(domains, var).next().is_some();
        let Some(witness) = self.vars.iter().position(has_wish) else {
            self.wishes.cuts.fetch_add(1, Relaxed);
            return Err(Conflict);
        };
        // It is likely to serve again.
        self.vars.swap(0, witness);
        Ok(())
    }

    fn cost(&self) -> u8 {
        u8::MAX
    }
}
