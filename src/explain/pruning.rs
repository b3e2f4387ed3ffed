//! Which earlier removals a step cannot do without, so that the steps behind the others can go.

use super::clues::Clues;
use super::findings::{Because, Finding, Reason};
use super::marks::{Cause, Marks};
use super::units::{Candidate, Unit};

/// A longer proof is taken to use all that its cells have lost.
const MAX_LINKS: usize = 80;

/// `marks` are as they were when it was found, and are left so. Only removals that are `spare` are
/// tried, since the others cost no step.
pub(super) fn removals_used(
    Finding { targets, holds, reason, .. }: &Finding,
    marks: &mut Marks,
    clues: &mut Clues,
    is_spare: impl Fn(Candidate) -> bool,
) -> Vec<Candidate> {
    let (Reason { bases, chain, split, .. }, units) = (reason, marks.units.clone());
    let members = |unit: Unit| units.members_of(unit);
    let sizes = Vec::from_iter(reason.clues.iter().map(|&clue| clues.all[clue].cells.len()));
    let mut by_clue = |clue: usize, targets: &[Candidate], marks: &Marks, used: &mut Vec<_>| {
        let own = clues.all[clue].clone();
        let (spare, free): (Vec<_>, Vec<_>) =
            own.units().flat_map(members).partition(|&it| is_spare(it) && !used.contains(&it));
        used.extend(free);
        used.extend(clues.shrink((clue, marks), targets, Vec::new(), &spare, std::iter::once));
    };
    let mut used = Vec::new();
    match &reason.clues[..] {
        &[clue] if chain.is_empty() && !holds && bases.len() == sizes[0] => {
            by_clue(clue, targets, marks, &mut used)
        }
        [_, ..] if (1..=MAX_LINKS).contains(&chain.len()) => {
            // A split's premises begin with its cell, or with all those of its clue.
            let settled = if split.len() > 1 { sizes[0] } else { split.len() };
            used.extend(bases[..settled].iter().flat_map(|&unit| members(unit)));
            let mut starts = vec![marks.trail().len()];
            for link in chain {
                match link.because {
                    Because::Assumed | Because::Refuted => {
                        let kept = link.depth + usize::from(link.because == Because::Refuted);
                        starts.get(kept + 1).inspect(|&&start| marks.undo_to(start));
                        starts.truncate(kept + 1);
                        starts.extend(
                            (link.because == Because::Assumed).then(|| marks.trail().len()),
                        );
                    }
                    Because::Last(unit) => used.extend(members(unit)),
                    Because::Clue(clue) => by_clue(clue, &link.marks, marks, &mut used),
                    Because::Peer | Because::Alike => {}
                }
                link.marks
                    .iter()
                    .filter(|_| !link.holds)
                    .for_each(|&it| marks.remove(it, Cause::Stated));
            }
            marks.undo_to(starts[0]);
        }
        _ => used.extend(bases.iter().flat_map(|&unit| members(unit))),
    }
    used
}
