//! The scenes of a depth-first search.

use super::playback::{Playback, Scene, counted};
use crate::engine::{Literal, Var};
use crate::error::Result;
use crate::puzzle::Base;
use crate::search::{End, Stats};
use crate::tasks::{Action, Trace, TraceStep};

pub(super) const LEGEND: &[(&str, &str)] =
    &[("placed", "placed"), ("removed", "removed"), ("supposed", "guessed"), ("clash", "conflict")];
const OPENING: &str = "The pencil marks that the givens leave. The search propagates, guesses when \
    that is not enough, and backtracks from each conflict. Press Play, or step with ← and →.";
/// A conflict names up to this many variables.
const MAX_NAMED: usize = 9;

pub(super) fn play<'a>(trace: &'a Trace, base: &'a Base) -> Result<Playback<'a>> {
    let Trace { start, givens, steps, is_cut, stats } = trace;
    let Stats { solutions, nodes, failures, end, .. } = *stats;
    let mut summary = format!(
        "Depth-first search found {} in {}, with {}{}.",
        if solutions == 0 { "no solution".to_owned() } else { counted(solutions, "solution") },
        counted(nodes, "node"),
        counted(failures, "conflict"),
        if end == End::Stopped { ", before it was stopped" } else { "" },
    );
    if *is_cut {
        summary += &format!(" The trace is cut after its first {}.", counted(steps.len(), "step"));
    }
    let last_solution = steps.iter().rposition(|step| matches!(step.action, Action::Solution));
    let (kind, heading, after) = match (end, last_solution) {
        _ if *is_cut => ("unfinished", "Cut short", steps.len()),
        (End::Stopped, _) => ("unfinished", "Stopped", steps.len()),
        (_, Some(step)) => ("solution", "Solved", step + 1),
        (_, None) => ("conflict", "No solution", 0),
    };
    let mut playback = Playback::new(base, start, givens, OPENING)?;
    steps.iter().for_each(|step| playback.scenes.push(scene(step, &playback)));
    playback.scenes.push(Scene::new(kind, heading, summary, after));
    Ok(playback)
}

fn scene(step: &TraceStep, playback: &Playback) -> Scene {
    let (TraceStep { action, after, depth, removed, placed }, base) = (step, playback.base);
    let name = |var: Var| base.network.declared(var).name.as_str();
    let claim = |choice: Literal, [assigned, bounded]: [&str; 2]| {
        let (var, verb, value) = match choice {
            Literal::Is(var, value) => (var, assigned, value),
            Literal::AtMost(var, bound) => (var, bounded, bound),
            Literal::IsNot(..) | Literal::AtLeast(..) => unreachable!("no decision says so"),
        };
        (var, format!("{} {verb} {}", name(var), base.spell(var, value)))
    };
    let has_changes = !removed.is_empty() || !placed.is_empty();
    let changes = || {
        let (values, marks) = (counted(placed.len(), "value"), counted(removed.len(), "mark"));
        match placed.is_empty() {
            true => format!("removes {marks}"),
            false => format!("places {values} and removes {marks}"),
        }
    };
    let (kind, heading, involved, text) = match action {
        Action::Guess(choice) => {
            let (var, claim) = claim(*choice, ["is", "is at most"]);
            ("guess", "Guess", vec![var], format!("Suppose that {claim}, at depth {depth}."))
        }
        Action::Backtrack(choice) => {
            let (var, claim) = claim(*choice, ["is not", "is more than"]);
            let text = format!("The guess of step {} is undone, and now {claim}.", after + 1);
            ("backtrack", "Backtrack", vec![var], text)
        }
        Action::Propagation => {
            let text = has_changes.then(|| format!("It {}.", changes()));
            ("deduction", "Propagation", Vec::new(), text.unwrap_or("Nothing more follows.".into()))
        }
        Action::Conflict(scope) => {
            let mut scope = scope.clone();
            scope.dedup();
            let names: Vec<&str> = scope.iter().map(|&var| name(var)).collect();
            let failure = match names[..] {
                [] => "The givens and the rules cannot all hold".to_owned(),
                [only] => format!("No value is left for {only}"),
                [ref others @ .., last] if names.len() <= MAX_NAMED => {
                    format!("No values fit {} and {last} together", others.join(", "))
                }
                _ => format!("A constraint on {} variables fails", names.len()),
            };
            let text = match has_changes {
                true => format!("{failure}, once propagation {}.", changes()),
                false => format!("{failure}."),
            };
            ("conflict", "Conflict", scope, text)
        }
        Action::Solution => {
            ("solution", "Solution", Vec::new(), "Every constraint holds.".to_owned())
        }
    };
    Scene {
        depth: *depth,
        removed: playback.marks(removed),
        placed: playback.marks(placed),
        involved: playback.vars(&involved),
        ..Scene::new(kind, heading, text, *after)
    }
}
