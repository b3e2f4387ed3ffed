//! The circuits of houses that overlap: a value that one side lacks leaves the other.

use super::Wiring;
use super::stage::Stage;
use super::weave::Weave;
use crate::lists::Lists;
use crate::presolve::{Band, Compiled};
use crate::search::propagation::different::band::MAX_RANK;

impl Wiring<'_> {
    /// Intersections of two houses, and leftovers.
    pub fn crossings(&self) -> Vec<Stage> {
        let Compiled { cliques, leftovers, frames, .. } = self.compiled;
        let (bands, loose) = self.compiled.house_intersections(MAX_RANK);
        let of_equals =
            loose.iter().filter(|at| cliques[at.house].values == cliques[at.other].values);
        let (mut sources, mut targets) = (Lists::default(), Lists::default());
        for [a, b] in of_equals.map(|at| at.remainders(cliques)).chain(leftovers.iter().cloned()) {
            let Some(frame) = a.first().map(|var| frames[var.index()]) else { continue };
            for (these, those) in [(&a, &b), (&b, &a)] {
                for value in frame.base..frame.base + frame.width as i64 {
                    let is_placed = self.planes_of(these, value).any(|at| at == self.alive);
                    if !is_placed && self.planes_of(those, value).next().is_some() {
                        sources.push(self.planes_of(these, value));
                        targets.push(self.planes_of(those, value));
                    }
                }
            }
        }
        let weaves = bands.iter().map(|band| Stage::Weave(self.weave(band)));
        weaves.chain([Stage::Confine { sources, targets }]).collect()
    }

    fn weave(&self, band: &Band) -> Weave {
        let (cliques, rank, blank) = (&self.compiled.cliques, band.sides[0].len(), self.scratch);
        let (members, mut planes) = (band.members(cliques), Vec::new());
        for value in cliques[band.sides[0][0]].values.iter() {
            let first = planes.len();
            planes.extend(members.iter().map(|&var| self.plane(var, value).unwrap_or(blank)));
            // With all its places but one settled, singles find the last.
            if planes[first..].iter().filter(|&&at| at == self.alive).count() + 1 >= rank {
                planes.truncate(first);
            }
        }
        Weave { rank, len: members.len() / (rank * rank), planes, blank }
    }
}
