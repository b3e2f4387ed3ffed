//! Gates whose states are the sets of values that the members so far hold.

use super::{Combinations, common_peers};
use crate::constraints::Stage;
use crate::constraints::shared::{Confine, GateBuilder, Slicer};
use crate::engine::Block;

/// Each set has a node for every subset, so many sets take too many.
const MAX_SUBSETS: usize = 1 << 12;

impl Combinations {
    /// The members at domain strength, and then their common peers.
    pub fn stages(&self, slicer: &Slicer) -> Option<Vec<Stage>> {
        let Self { members, sets } = self;
        (members.len() < 16 && sets.len() << members.len() <= MAX_SUBSETS).then_some(())?;
        let frame = slicer.presolved.frame(members[0]);
        let (mut builder, mut held) = (GateBuilder::new(slicer.alive), GateBuilder::start());
        for &member in members {
            let read = builder.read(slicer.of(member));
            let mut gates = Vec::with_capacity(held.len() * read.len());
            for &(subset, node) in &held {
                let larger = sets.iter().filter(|&&set| subset as Block & !set == 0);
                let missing = larger.fold(0, |all, set| all | set) as i64 & !subset;
                let steps = read.iter().map(|&(value, leaf)| (1 << (value - frame.base), leaf));
                let steps = steps.filter(|(bit, _)| bit & missing != 0);
                steps.for_each(|(bit, leaf)| gates.push((subset | bit, node, leaf)));
            }
            held = builder.gather(gates)?;
        }
        let (gates, reached) = builder.finish(&held, slicer.scratch)?;

        let (mut confine, peers) = (Confine::default(), common_peers(members, slicer.presolved));
        for bit in (0..frame.width).filter(|bit| sets.iter().any(|set| set >> bit & 1 == 1)) {
            let without = held.iter().zip(&reached).filter(|(set, _)| set.0 >> bit & 1 == 0);
            confine.push(without.map(|(_, &at)| at), []);
            for group in &peers {
                let value = frame.base + bit as i64;
                if slicer.planes_of(&group.vars, value).next().is_some() {
                    let unseen = slicer.planes_of(&group.unseen, value);
                    confine.push(unseen, slicer.planes_of(&group.vars, value));
                }
            }
        }
        Some(vec![Stage::Gates(gates), Stage::Confine(confine)])
    }
}
