//! The scenes of an explanation.

use std::collections::BTreeSet;

use super::playback::{Playback, Scene, counted};
use crate::error::Result;
use crate::explain::{Because, Explanation, Extent, Mark, PremiseKind, Step, Verdict};
use crate::network::Network;
use crate::puzzle::Base;
use crate::render::explain::FOGBOUND;

pub(super) const LEGEND: &[(&str, &str)] = &[
    ("placed", "placed"),
    ("removed", "removed"),
    ("cause", "cause"),
    ("held", "true in a chain"),
    ("denied", "false in a chain"),
];
const OPENING: &str = "The pencil marks that the givens leave. Press Play, or step with ← and →.";
/// More would hide the board, so a longer proof has only its colours.
const MAX_ARROWS: usize = 48;

pub(super) fn play<'a>(
    explanation: &'a Explanation,
    extent: Extent,
    base: &'a Base,
) -> Result<Playback<'a>> {
    let Explanation { network, verdict, start, givens, steps } = explanation;
    let count = counted(steps.len(), "step");
    let (kind, heading, text) = match *verdict {
        Verdict::Unique(_) if extent == Extent::Hint && !steps.is_empty() => {
            ("solution", "End of the hint", format!("The next placement, in {count}."))
        }
        Verdict::Unique(rating) => {
            let (word, technique) = (rating.difficulty(), rating.technique());
            let text = format!("Solved in {count}. Rated {rating}, {word}: {technique}.");
            ("solution", "Solved", text)
        }
        Verdict::Unsolvable => {
            ("conflict", "No solution", format!("It comes to a contradiction in {count}."))
        }
        Verdict::Several(var, values) => {
            let (name, [one, other]) = (network.called(var), values.map(|it| base.spell(var, it)));
            let text = format!("{name} is {one} in one solution and {other} in another.");
            ("unfinished", "Several solutions", text)
        }
        Verdict::Fogbound => ("unfinished", "Needs a guess", format!("After {count}, {FOGBOUND}.")),
        Verdict::Stopped => ("unfinished", "Stopped", format!("It was stopped after {count}.")),
    };
    let mut playback = Playback::new(base, start, givens, OPENING)?;
    for (after, step) in steps.iter().enumerate() {
        playback.scenes.push(scene(step, after, &playback));
    }
    let mut ending = Scene::new(kind, heading, text, steps.len());
    if let Verdict::Several(var, values) = *verdict {
        ending.involved = playback.vars(&[var]);
        ending.causes = playback.marks(&values.map(|value| (var, value)));
    }
    playback.scenes.push(ending);
    Ok(playback)
}

fn scene(step: &Step, after: usize, playback: &Playback) -> Scene {
    // The houses of a chain would tint most of the board.
    let premises = step.premises.iter().filter(|_| step.chain.is_empty());
    let (covers, causes): (Vec<_>, Vec<_>) =
        premises.partition(|it| matches!(it.kind, PremiseKind::Cover));
    let links = step.chain.iter().filter(|link| link.depth == 0);
    let clues = links.clone().filter_map(|link| match link.because {
        Because::Clue(premise) => Some(&step.premises[premise]),
        _ => None,
    });
    let involved = causes.iter().copied().chain(clues).flat_map(|premise| &premise.cells);
    let involved = involved.chain(&step.split);
    // Between them, the cases of a split deny all the marks of its cells.
    let drawn = links.clone().filter(|it| step.split.is_empty() || it.because != Because::Assumed);
    let linked = |holds| drawn.clone().filter(move |it| it.holds == holds).flat_map(|it| &it.marks);
    let arrow = |(from, to, holds)| Some((playback.mark(&from)?, playback.mark(&to)?, holds));
    let arrows = arrows(step, &playback.base.network).into_iter().flatten();
    Scene {
        removed: playback.marks(&step.removed),
        placed: playback.marks(&step.placed),
        causes: playback.marks(causes.iter().flat_map(|premise| &premise.marks)),
        held: playback.marks(linked(true)),
        denied: playback.marks(linked(false)),
        arrows: arrows.filter_map(arrow).collect(),
        involved: playback.vars(BTreeSet::from_iter(involved)),
        covered: playback.vars(covers.iter().flat_map(|premise| &premise.cells)),
        ..Scene::new("deduction", step.rating.technique(), step.text.clone(), after)
    }
}

/// Leads to each mark of a chain from the latest that it follows from. `None` if they are too many.
fn arrows(step: &Step, network: &Network) -> Option<Vec<(Mark, Mark, bool)>> {
    let (mut arrows, mut known) = (Vec::new(), Vec::<(Mark, bool)>::new());
    for link in step.chain.iter().filter(|link| link.depth == 0) {
        if link.because == Because::Assumed {
            known.clear();
        }
        for &(var, value) in &link.marks {
            let mut peers = Vec::new();
            network.for_each_peer(var, |peer| peers.push((peer, value)));
            let is_cause = |&&(mark, holds): &&(Mark, bool)| match link.because {
                Because::Assumed | Because::Refuted | Because::Alike => false,
                Because::Peer => holds && (mark.0 == var || peers.contains(&mark)),
                Because::Last(premise) => !holds && step.premises[premise].marks.contains(&mark),
                Because::Clue(premise) => step.premises[premise].cells.contains(&mark.0),
            };
            let cause = known.iter().rev().find(is_cause);
            arrows.extend(cause.map(|&(cause, _)| (cause, (var, value), link.holds)));
        }
        if arrows.len() > MAX_ARROWS {
            return None;
        }
        known.extend(link.marks.iter().map(|&mark| (mark, link.holds)));
    }
    Some(arrows)
}
