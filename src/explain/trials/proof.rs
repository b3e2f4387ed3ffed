//! Reads a proof off the trail, backwards from its contradiction, keeping only what that needs.

use std::collections::BinaryHeap;

use hashbrown::HashSet;

use super::trial::{Failure, Proof, Trial};
use crate::explain::findings::{Because, Link, Reason};
use crate::explain::marks::{Cause, Event};
use crate::explain::units::{Candidate, Unit, each_once};

impl Trial {
    /// Why the assumption at `root` fails. It may take the trail part of the way back.
    pub fn reason_for(&mut self, failure: Failure, root: usize) -> Reason {
        let proof = self.prove(failure, root, root);
        self.reason(proof)
    }

    /// The proof of a failure from the events since `start`. Those before `root` are premises,
    /// which it does not list.
    pub fn prove(&mut self, failure: Failure, start: usize, root: usize) -> Proof {
        let (because, needs) = match failure {
            Failure::Emptied(unit) => (Because::Last(unit), self.removals([unit], root)),
            Failure::Broken(clue) => {
                (Because::Clue(clue), self.shrink(clue, &[], self.now(), root))
            }
        };
        self.widen(Proof { links: vec![Link::new(&[], true, because)], needs }, start, root)
    }

    /// Puts before a proof the links for all that it needs from `start` on.
    pub fn widen(&mut self, proof: Proof, start: usize, root: usize) -> Proof {
        let (mut pending, mut needs) = (BinaryHeap::from(proof.needs), Vec::new());
        let (mut reversed, mut last) = (Vec::new(), None);
        while let Some(at) = pending.pop() {
            if last.replace(at) == Some(at) {
                continue;
            } else if at < start {
                needs.push(at);
                continue;
            }
            let Event { candidate, holds, cause } = self.marks.trail()[at];
            let mut link = |because| reversed.push(Link::new(&[candidate], holds, because));
            match cause {
                Cause::Stated => link(Because::Assumed),
                Cause::Peer(placed) => {
                    link(Because::Peer);
                    pending.extend(self.marks.when(placed, true, root));
                }
                Cause::Alike(refuted) => {
                    link(Because::Alike);
                    pending.extend(self.marks.when(refuted, false, root));
                }
                Cause::Last(unit) => {
                    link(Because::Last(unit));
                    pending.extend(self.removals([unit], root).into_iter().filter(|&it| it < at));
                }
                Cause::Clue(clue) => {
                    // What one run of a clue ruled out is one link.
                    let trail = &self.marks.trail()[start..at];
                    let first = at - trail.iter().rev().take_while(|it| it.cause == cause).count();
                    let mut targets = vec![candidate];
                    while let Some(next) = pending.peek().copied().filter(|&it| it >= first) {
                        pending.pop();
                        targets.push(self.marks.trail()[next].candidate);
                    }
                    let targets = each_once(targets);
                    reversed.push(Link::new(&targets, false, Because::Clue(clue)));
                    pending.extend(self.shrink(clue, &targets, first, root));
                }
                Cause::Refuted(_) | Cause::Probed => {
                    link(Because::Refuted);
                    let Proof { links, needs } = self.lemma(at, root);
                    let deeper = |link: Link<_>| Link { depth: link.depth + 1, ..link };
                    reversed.extend(links.into_iter().rev().map(deeper));
                    pending.extend(needs);
                }
            }
        }
        reversed.reverse();
        reversed.extend(proof.links);
        Proof { links: reversed, needs }
    }

    /// The proof behind a refuted candidate. To find one again, it takes the trail back to there.
    fn lemma(&mut self, at: usize, root: usize) -> Proof {
        let Event { candidate, cause, .. } = self.marks.trail()[at];
        if let Cause::Refuted(lemma) = cause {
            return std::mem::take(&mut self.lemmas[lemma]);
        }
        self.marks.undo_to(at);
        let failure = self.assume(candidate, true, usize::MAX).expect_err("it failed before");
        let proof = self.prove(failure, at, root);
        self.marks.undo_to(at);
        proof
    }

    /// Keeps a proof for as long as its removal is on the trail, and makes that removal.
    pub fn remove_refuted(&mut self, candidate: Candidate, proof: Proof) {
        self.marks.remove(candidate, Cause::Refuted(self.lemmas.len()));
        self.lemmas.push(proof);
    }

    pub fn reason(&self, proof: Proof) -> Reason {
        self.reason_beside(Reason::default(), proof.links)
    }

    /// Adds some links to a reason, with the units and the clues that they go through, and the
    /// cells of those clues.
    pub fn reason_beside(&self, mut reason: Reason, mut links: Vec<Link<Candidate>>) -> Reason {
        // What a placement clears is one link.
        links.dedup_by(|next, link| {
            let is_one = next.because == link.because
                && matches!(link.because, Because::Peer | Because::Alike);
            link.marks.extend(next.marks.iter().filter(|_| is_one));
            is_one
        });
        let mut seen = HashSet::<usize>::from_iter(reason.clues.iter().copied());
        for link in &links {
            match link.because {
                Because::Last(unit) => reason.bases.push(unit),
                Because::Clue(clue) if seen.insert(clue) => {
                    reason.clues.push(clue);
                    reason.bases.extend(self.clues.all[clue].units());
                }
                _ => {}
            }
        }
        seen.clear();
        reason.bases.retain(|&unit| seen.insert(unit));
        Reason { chain: links, ..reason }
    }

    /// Where the trail removes candidates of these units, from `root` on.
    fn removals(&self, units: impl IntoIterator<Item = Unit>, root: usize) -> Vec<usize> {
        let members = units.into_iter().flat_map(|unit| self.marks.units.members_of(unit));
        members.filter_map(|member| self.marks.when(member, false, root)).collect()
    }

    /// The removals before `end` that a clue cannot do without, to rule out `targets` or to fail.
    fn shrink(
        &mut self,
        clue: usize,
        targets: &[Candidate],
        end: usize,
        root: usize,
    ) -> Vec<usize> {
        let mut removals = self.removals(self.clues.all[clue].units(), root);
        removals.sort_unstable_by(|a, b| b.cmp(a));
        let candidate = |at: usize| self.marks.trail()[at].candidate;
        let later = removals.partition_point(|&at| at >= end);
        let forgotten = removals.drain(..later).map(candidate).collect();
        let removal = |at: usize| std::iter::once(candidate(at));
        self.clues.shrink((clue, &self.marks), targets, forgotten, &removals, removal)
    }
}
