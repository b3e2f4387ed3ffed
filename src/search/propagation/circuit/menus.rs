//! The circuits of variables that all differ, and of what they mean for those around them.

use super::Wiring;
use super::gates::Loom;
use super::stage::Stage;
use crate::engine::{At, Var};
use crate::lists::Lists;
use crate::presolve::{Menu, Set};

/// Each set has a node for every subset, so a large menu takes too many.
const MAX_SUBSETS: usize = 1 << 12;

impl Wiring<'_> {
    /// The members at domain strength, and then their onlookers.
    pub fn menu(&self, Menu { members, sets }: &Menu) -> Option<Vec<Stage>> {
        (members.len() < 16 && sets.len() << members.len() <= MAX_SUBSETS).then_some(())?;
        let frame = self.compiled.frames[members[0].index()];
        let (mut loom, mut held) = (Loom::new(self.alive), Loom::start());
        for &member in members {
            let read = loom.read(self.of(member));
            let mut gates = Vec::with_capacity(held.len() * read.len());
            for &(subset, node) in &held {
                let larger = sets.iter().filter(|&&set| subset as Set & !set == 0);
                let missing = larger.fold(0, |all, set| all | set) as i64 & !subset;
                let steps = read.iter().map(|&(value, leaf)| (1 << (value - frame.base), leaf));
                let steps = steps.filter(|(bit, _)| bit & missing != 0);
                steps.for_each(|(bit, leaf)| gates.push((subset | bit, node, leaf)));
            }
            held = loom.gather(gates)?;
        }
        let (gates, reached) = loom.finish(&held, self.scratch)?;

        let (mut sources, mut targets) = (Lists::default(), Lists::default());
        let onlookers = self.compiled.onlookers(members);
        for bit in (0..frame.width).filter(|bit| sets.iter().any(|set| set >> bit & 1 == 1)) {
            let without = held.iter().zip(&reached).filter(|(set, _)| set.0 >> bit & 1 == 0);
            sources.push(without.map(|(_, &at)| at));
            targets.push([]);
            for group in &onlookers {
                let value = frame.base + bit as i64;
                if self.planes_of(&group.vars, value).next().is_some() {
                    sources.push(self.planes_of(&group.unseen, value));
                    targets.push(self.planes_of(&group.vars, value));
                }
            }
        }
        Some(vec![Stage::Gates(gates), Stage::Confine { sources, targets }])
    }

    pub(super) fn planes_of(&self, vars: &[Var], value: i64) -> impl Iterator<Item = At> {
        vars.iter().filter_map(move |&var| self.plane(var, value))
    }
}
