//! Shortens the steps of a puzzle whose solution is drawn, so that they speak only of what is seen.

use hashbrown::HashMap;

use super::rating::Rating;
use super::steps::{Mark, Premise, Step};
use crate::engine::Var;
use crate::network::Network;

/// What some marks of a hidden helper rest on: the hardest step, and premises about what is seen.
type Grounds = (Rating, Vec<Premise>);

/// A step about hidden helpers is folded into those that use it. Each that is left comes with
/// whether it stands for more than itself.
pub(super) fn without_helpers(steps: Vec<Step>, network: &Network) -> Vec<(Step, bool)> {
    let is_hidden = |mark: &Mark| network.is_hidden(mark.0);
    let (mut grounds, mut kept) = (HashMap::<Var, Grounds>::new(), Vec::new());
    for mut step in steps {
        let is_about_helper = |it: &Premise| {
            it.as_clue().is_none() && it.cells.iter().any(|&var| network.is_hidden(var))
        };
        let (hidden, mut premises): (Vec<_>, Vec<_>) =
            step.premises.into_iter().partition(is_about_helper);
        let is_folded =
            !hidden.is_empty() || step.chain.iter().flat_map(|link| &link.marks).any(is_hidden);
        if is_folded {
            for (rating, earlier) in
                hidden.iter().flat_map(|it| &it.cells).filter_map(|var| grounds.get(var))
            {
                step.rating = step.rating.max(*rating);
                premises.extend_from_slice(earlier);
            }
            keep_strongest(&mut premises);
            step.chain.clear();
            step.split.clear();
        }
        for &(var, _) in step.removed.iter().chain(&step.placed).filter(|it| is_hidden(it)) {
            let (rating, all) = grounds.entry(var).or_insert((step.rating, Vec::new()));
            *rating = step.rating.max(*rating);
            all.extend_from_slice(&premises);
            keep_strongest(all);
        }
        let is_conclusion = step.removed.is_empty() && step.placed.is_empty();
        step.removed.retain(|it| !is_hidden(it));
        step.placed.retain(|it| !is_hidden(it));
        if is_conclusion || !step.removed.is_empty() || !step.placed.is_empty() {
            premises.iter_mut().for_each(|it| it.cells.retain(|&var| !network.is_hidden(var)));
            kept.push((Step { premises, ..step }, is_folded));
        }
    }
    kept
}

/// Of the premises about one thing, that with the fewest marks says all that the others do.
fn keep_strongest(premises: &mut Vec<Premise>) {
    let subject =
        |it: &Premise| (it.as_clue().is_some(), it.name.clone(), it.cells.clone(), it.value());
    premises.sort_by_cached_key(|it| (subject(it), it.marks.len()));
    premises.dedup_by(|a, b| a.name == b.name && subject(a) == subject(b));
}

/// A step that denies one of two named values also places the other, with no step for that.
pub(super) fn join_singles(steps: &mut Vec<(Step, bool)>, network: &Network) {
    let (mut denied_by, mut kept) = (HashMap::<Var, usize>::new(), Vec::<(Step, bool)>::new());
    for (step, is_folded) in steps.drain(..) {
        let is_single = step.removed.is_empty();
        match step.placed.first().filter(|_| is_single).and_then(|mark| denied_by.get(&mark.0)) {
            Some(&earlier) => kept[earlier].0.placed.extend(step.placed),
            None => {
                let has_two =
                    |var: &Var| network.grid().is_some_and(|grid| grid.names_for(*var).len() == 2);
                denied_by.extend(
                    step.removed
                        .iter()
                        .map(|mark| mark.0)
                        .filter(has_two)
                        .map(|var| (var, kept.len())),
                );
                kept.push((step, is_folded));
            }
        }
    }
    *steps = kept;
}
