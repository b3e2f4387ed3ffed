//! A membership as bit masks: asked by counts and connectivity, and enforced inside a disjunction.
//! An interval has no bits, so its ends are looked up among the values.

use super::Member;
use crate::constraints::shared::add_bounds;
use crate::engine::{Block, Conflict, Domains, Propagator, Reason, Values, Var};

pub struct MemberMask {
    pub var: Var,
    first_block: Block,
    /// `None` if the variable has just one block.
    wide: Option<Box<Wide>>,
}

struct Wide {
    /// By block.
    masks: Vec<Block>,
    /// The values for which it fails, and those for which it holds.
    sides: [Values; 2],
}

impl MemberMask {
    pub fn new(&Member { var, ref values }: &Member, domains: &Domains) -> Self {
        let wide = (domains.blocks(var) != 1).then(|| {
            let inside = values.within(i64::MIN + 1, i64::MAX - 1);
            let sides = [inside.complement(i64::MIN, i64::MAX), inside];
            Box::new(Wide { masks: domains.masks(var, values), sides })
        });
        Self { var, first_block: domains.mask(var, 0, values), wide }
    }

    /// Whether it may still hold, and whether it may still fail.
    #[inline]
    pub fn may_hold_and_fail(&self, domains: &Domains) -> (bool, bool) {
        if let Some(wide) = &self.wide {
            return (wide.allows(self.var, true, domains), wide.allows(self.var, false, domains));
        }
        let values = domains.block(self.var, 0);
        (values & self.first_block != 0, values & !self.first_block != 0)
    }

    #[inline]
    pub fn force(&self, domains: &mut Domains, holds: bool) -> Result<(), Conflict> {
        match &self.wide {
            Some(wide) => wide.force(self.var, holds, domains),
            None => domains.keep(self.var, 0, side(self.first_block, holds)),
        }
    }

    /// Adds why it holds, or why it fails.
    #[inline]
    pub fn add_premises(&self, holds: bool, domains: &Domains, reason: &mut Reason) {
        match &self.wide {
            Some(wide) => wide.add_premises(self.var, holds, domains, reason),
            None => reason.lacks(domains, self.var, 0, side(self.first_block, !holds)),
        }
    }
}

#[inline]
fn side(mask: Block, holds: bool) -> Block {
    if holds { mask } else { !mask }
}

impl Wide {
    fn masks(&self, holds: bool) -> impl Iterator<Item = (usize, Block)> {
        self.masks.iter().map(move |&mask| side(mask, holds)).enumerate()
    }

    fn allows(&self, var: Var, holds: bool, domains: &Domains) -> bool {
        if domains.is_interval(var) {
            let values = &self.sides[usize::from(holds)];
            return values.bounds_within(domains.min(var), domains.max(var)).is_some();
        }
        self.masks(holds).any(|(block, mask)| domains.block(var, block) & mask != 0)
    }

    fn force(&self, var: Var, holds: bool, domains: &mut Domains) -> Result<(), Conflict> {
        let values = &self.sides[usize::from(holds)];
        // Bounds are fewer for the learner than the values that they remove.
        let ends = values.bounds_within(domains.min(var), domains.max(var));
        let (low, high) = ends.unwrap_or((i64::MAX, i64::MAX));
        domains.restrict(var, low, high)?;
        self.masks(holds).try_for_each(|(block, mask)| domains.keep(var, block, mask))
    }

    /// The variable stays between the nearest values of the other side, and lacks those within.
    fn add_premises(&self, var: Var, holds: bool, domains: &Domains, reason: &mut Reason) {
        let (others, low, high) =
            (&self.sides[usize::from(!holds)], domains.min(var), domains.max(var));
        let below = others.bounds_within(i64::MIN, low).map_or(i64::MIN, |ends| ends.1 + 1);
        let above = others.bounds_within(high, i64::MAX).map_or(i64::MAX, |ends| ends.0 - 1);
        add_bounds(reason, var, below, above);
        for (block, mask) in self.masks(!holds) {
            reason.lacks(domains, var, block, mask & domains.span(var, block, low, high));
        }
    }
}

impl Propagator for MemberMask {
    fn scope(&self) -> Vec<Var> {
        vec![self.var]
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.force(domains, true)
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let fails = !self.may_hold_and_fail(domains).0;
        if fails {
            self.add_premises(false, domains, reason);
        }
        fails
    }

    fn cost(&self) -> u8 {
        0
    }

    fn is_idempotent(&self) -> bool {
        true
    }
}
