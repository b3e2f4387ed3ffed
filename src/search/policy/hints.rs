//! Value hints: the values that a search should try first, or else not bother to reach.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{Decision, Policy, PolicyFactory};
use crate::engine::{BLOCK_BITS, Block, Conflict, Domains, Frame, Propagator, Var, ones};
use crate::presolve::Compiled;

/// A set of values for each variable, in the bits of its domain, so none for an interval. One thread
/// uses it; the atomics are there so that a policy and a propagator can share it.
pub(crate) struct Hints {
    blocks: Vec<AtomicUsize>,
    /// By variable: its first block, and its frame.
    frames: Vec<(usize, Frame)>,
    seed: AtomicU64,
    /// Subtrees that were cut off because they held no hint.
    cuts: AtomicU64,
}

impl Hints {
    pub fn new(compiled: &Compiled) -> Self {
        let (mut blocks, mut frames) = (Vec::new(), Vec::new());
        for frame in &compiled.frames {
            frames.push((blocks.len(), *frame));
            blocks.resize_with(blocks.len() + frame.width.div_ceil(BLOCK_BITS), Default::default);
        }
        Self { blocks, frames, seed: 0.into(), cuts: 0.into() }
    }

    pub fn set_all(&self, is_hinted: bool) {
        let bits = if is_hinted { Block::MAX } else { 0 };
        self.blocks.iter().for_each(|block| block.store(bits, Relaxed));
    }

    pub fn reseed(&self, seed: u64) {
        self.seed.store(seed, Relaxed);
    }

    pub fn cuts(&self) -> u64 {
        self.cuts.load(Relaxed)
    }

    /// The value must be one that the variable was declared with.
    fn locate(&self, var: Var, value: i64) -> Option<(&AtomicUsize, Block)> {
        let (first, frame) = self.frames[var.index()];
        let offset = (!frame.is_interval()).then_some((value - frame.base) as usize)?;
        Some((&self.blocks[first + offset / BLOCK_BITS], 1 << (offset % BLOCK_BITS)))
    }

    pub fn has(&self, var: Var, value: i64) -> bool {
        self.locate(var, value).is_some_and(|(block, bit)| block.load(Relaxed) & bit != 0)
    }

    pub fn set(&self, var: Var, value: i64, is_hinted: bool) {
        if let Some((block, bit)) = self.locate(var, value) {
            let bits = block.load(Relaxed);
            block.store(if is_hinted { bits | bit } else { bits & !bit }, Relaxed);
        }
    }

    /// The hinted values that the variable can still take.
    #[inline]
    fn within(&self, domains: &Domains, var: Var) -> impl Iterator<Item = i64> + Clone {
        let first = self.frames[var.index()].0;
        (0..domains.blocks(var)).flat_map(move |block| {
            let bits = domains.block(var, block) & self.blocks[first + block].load(Relaxed);
            ones(bits).map(move |bit| domains.value_of(var, block, bit))
        })
    }

    /// Lets `inner` choose the variable, and gives it one of its hints if it can have any.
    pub fn policy(self: &Arc<Self>, inner: PolicyFactory) -> PolicyFactory {
        let hints = Arc::clone(self);
        Arc::new(move || {
            let random = Pcg64Mcg::seed_from_u64(hints.seed.load(Relaxed));
            Box::new(Hinted { inner: inner(), hints: Arc::clone(&hints), random })
        })
    }
}

struct Hinted {
    inner: Box<dyn Policy>,
    hints: Arc<Hints>,
    random: Pcg64Mcg,
}

impl Policy for Hinted {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let decision = self.inner.decide(domains, vars);
        let mut hinted = self.hints.within(domains, decision.var());
        let place = self.random.random_range(0..hinted.clone().count().max(1));
        hinted.nth(place).map_or(decision, |value| Decision::assign(decision.var(), value))
    }

    fn on_conflict(&mut self, scope: &[Var]) {
        self.inner.on_conflict(scope);
    }
}

/// Fails where none of `vars` can have a hint any more.
pub(in crate::search) struct SomeHint {
    pub hints: Arc<Hints>,
    pub vars: Vec<Var>,
}

impl Propagator for SomeHint {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let has_hint = |&var: &Var| self.hints.within(domains, var).next().is_some();
        let Some(witness) = self.vars.iter().position(has_hint) else {
            self.hints.cuts.fetch_add(1, Relaxed);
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
