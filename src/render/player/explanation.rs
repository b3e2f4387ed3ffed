//! The film of an explanation.

use super::film::{Film, Scene, counted};
use crate::explain::{Because, Explanation, Extent, Mark, Role, Step, Verdict};
use crate::network::Network;
use crate::puzzle::Base;

const LEGEND: &[(&str, &str)] = &[
    ("placed", "placed"),
    ("removed", "removed"),
    ("cause", "cause"),
    ("held", "true in a chain"),
    ("denied", "false in a chain"),
];
const OPENING: &str = "The pencil marks that the givens leave. Press Play, or step with ← and →.";
/// More would hide the board, so a longer proof has only its colours.
const MAX_ARROWS: usize = 48;

pub(super) fn film<'a>(explanation: &'a Explanation, extent: Extent, base: &Base) -> Film<'a> {
    let Explanation { network, verdict, start, givens, steps } = explanation;
    let count = counted(steps.len(), "step");
    let (kind, heading, text) = match *verdict {
        Verdict::Unique(_) if extent == Extent::Hint && !steps.is_empty() => {
            ("solution", "End of the hint", format!("The next placement, in {count}."))
        }
        Verdict::Unique(rating) => {
            let (word, technique) = (rating.difficulty(), rating.technique());
            (
                "solution",
                "Solved",
                format!("Solved in {count}. Rated {rating}, {word}: {technique}."),
            )
        }
        Verdict::Unsolvable => {
            ("conflict", "No solution", format!("It comes to a contradiction in {count}."))
        }
        Verdict::Several(var, values) => {
            let (name, [one, other]) =
                (&network.declared(var).name, values.map(|it| base.spell(var, it)));
            let text = format!("{name} is {one} in one solution and {other} in another.");
            ("unfinished", "Several solutions", text)
        }
        Verdict::Stopped => ("unfinished", "Stopped", format!("It was stopped after {count}.")),
    };
    let mut ending = Scene::new(kind, heading, text.clone(), Some(steps.len()));
    if let Verdict::Several(var, values) = *verdict {
        (ending.involved, ending.causes) = (vec![var], values.map(|value| (var, value)).into());
    }
    let mut scenes = vec![Scene::new("start", "Start", OPENING.to_owned(), None)];
    scenes.extend(steps.iter().enumerate().map(|(after, step)| scene(step, after, network)));
    scenes.push(ending);
    Film { summary: text, legend: LEGEND, start, givens, scenes }
}

fn scene(step: &Step, after: usize, network: &Network) -> Scene {
    let mut scene = Scene {
        removed: step.removed.clone(),
        placed: step.placed.clone(),
        arrows: arrows(step, network).unwrap_or_default(),
        ..Scene::new("deduction", step.rating.technique(), step.text.clone(), Some(after))
    };
    if step.chain.is_empty() {
        for premise in &step.premises {
            match premise.role {
                Role::Cover => scene.covered.extend(&premise.cells),
                _ => {
                    scene.involved.extend(&premise.cells);
                    scene.causes.extend(&premise.marks);
                }
            }
        }
    }
    // The houses of a chain would tint most of the board.
    for link in step.chain.iter().filter(|link| link.depth == 0) {
        if link.holds { &mut scene.held } else { &mut scene.denied }.extend(&link.marks);
        if let Because::Clue(premise) = link.because {
            scene.involved.extend(&step.premises[premise].cells);
        }
    }
    scene.involved.sort_unstable();
    scene.involved.dedup();
    scene
}

/// Leads to each mark of a chain from the latest that it follows from. `None` if they are too many.
fn arrows(step: &Step, network: &Network) -> Option<Vec<(Mark, Mark, bool)>> {
    let (mut arrows, mut known) = (Vec::new(), Vec::<(Mark, bool)>::new());
    for link in step.chain.iter().filter(|link| link.depth == 0) {
        for &(var, value) in &link.marks {
            let mut peers = Vec::new();
            network.for_each_peer(var, |peer| peers.push((peer, value)));
            let is_cause = |&&(mark, holds): &&(Mark, bool)| match link.because {
                Because::Assumed | Because::Refuted => false,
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
