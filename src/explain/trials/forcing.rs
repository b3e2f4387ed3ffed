//! The shortest contradictions that one assumption leads to.

use super::cheapest::{ChainKind, Conclusions, LONG_CHAIN};
use super::trial::Trial;
use crate::explain::findings::Findings;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::Candidate;
use crate::stop::{Stopped, Timer};

/// Short chains and case splits are sought in turns, each from one rating up to so many tenths, so
/// that the patterns between them come first.
pub const TIERS: [(Rating, u8); 3] = [
    (Technique::Polarity.at(41), 44),
    (Technique::Polarity.at(50), 58),
    (Technique::Polarity.at(62), 72),
];

impl Trial {
    /// Short chains and case splits, of up to so many tenths.
    pub fn refute_briefly(
        &mut self,
        tenths: u8,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        if self.clues.all.is_empty() {
            return Ok(());
        }
        // Probing is slow, so once chains are long the candidates that are known to fail go first.
        let is_long = found.floor >= LONG_CHAIN;
        if is_long && tenths >= LONG_CHAIN.tenths {
            for kind in [ChainKind::Short, ChainKind::Dynamic] {
                self.refute_failed(kind, found.floor.tenths, found, timer)?;
                if found.is_at_floor() {
                    return Ok(());
                }
            }
        }
        if !is_long || tenths >= LONG_CHAIN.tenths {
            self.probe(timer)?;
        }
        self.refute_failed(ChainKind::Short, tenths, found, timer)?;
        self.split_cases(tenths, found, timer)
    }

    pub fn refute_by_chains(
        &mut self,
        kind: ChainKind,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        self.probe(timer)?;
        self.refute_failed(kind, u8::MAX, found, timer)
    }

    /// Without costs it is far quicker to see that nothing comes of an assumption.
    fn probe(&mut self, timer: &mut Timer) -> Result<(), Stopped> {
        let root = self.now();
        let open: Vec<Candidate> = self.marks.open().collect();
        if std::mem::replace(&mut self.probed_at, root) == root || !self.budget.scan(open.len()) {
            return Ok(());
        }
        let mut is_harmless = vec![false; self.is_true.len()];
        self.failed.clear();
        for candidate in open {
            if is_harmless[candidate] {
                continue;
            }
            timer.step()?;
            if self.assume(candidate, !self.is_true[candidate], usize::MAX).is_err() {
                self.failed.push(candidate);
            } else {
                // Whatever follows from a harmless assumption is harmless too.
                for event in &self.marks.trail()[root..] {
                    is_harmless[event.candidate] |= event.holds != self.is_true[event.candidate];
                }
            }
            self.marks.undo_to(root);
        }
        Ok(())
    }

    fn refute_failed(
        &mut self,
        kind: ChainKind,
        tenths: u8,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let (root, mut drawn) = (self.now(), Conclusions::new(kind, self));
        self.failed.retain(|&candidate| self.marks.is_open(candidate));
        if kind.uses_clues() && !self.budget.scan(self.failed.len()) {
            return Ok(());
        }
        for candidate in self.failed.clone() {
            timer.step()?;
            let assumed = !self.is_true[candidate];
            drawn.ceiling = tenths.min(found.best.tenths);
            if let Some((cost, failure)) = self.follow(&[candidate], assumed, &mut drawn)
                && let Some(tenths) = kind.tenths(cost)
            {
                let rating = Rating { tenths, ..kind.easiest() };
                found.offer(rating, [candidate], !assumed, || self.reason_for(failure, root));
            }
            self.retract(root, &mut drawn);
        }
        Ok(())
    }
}
