//! The pencil marks before the first step.

use std::sync::Arc;

use super::clues::is_fixing_rule;
use super::findings::Reason;
use super::marks::Marks;
use super::steps::Mark;
use super::units::Units;

/// The marks that constraints on single cells leave, and the network's own givens, which are not
/// placed yet.
pub(super) fn blank(units: Arc<Units>) -> (Marks, Vec<Mark>) {
    let (mut blank, network) = (Marks::new(Arc::clone(&units)), units.network());
    let constants = units.cells.iter().map(|&var| (var, network.bounds(var)));
    let mut givens: Vec<Mark> =
        constants.filter_map(|(var, (low, high))| (low == high).then_some((var, low))).collect();
    for constraint in network.constraints() {
        let Some((var, values)) = constraint.relation.as_member() else { continue };
        match values.bounds() {
            _ if network.declared(var).is_unnamed()
                || !network.is_printed(var, &constraint.origin) => {}
            Some((low, high)) if low == high && !is_fixing_rule(constraint) => {
                givens.push((var, low))
            }
            _ => blank.confine(var, |value| values.contains(value)),
        }
    }
    (blank, givens)
}

/// Makes `marks` a copy of `blank` with the givens placed. If two clash, their peers are left in.
pub(super) fn place_givens(
    marks: &mut Marks,
    blank: &Marks,
    givens: &[Mark],
) -> Result<(), Box<Reason>> {
    let units = &blank.units;
    let candidates = givens.iter().map(|&(var, value)| units.candidate(var, value));
    let outcome = marks.start_from(blank, candidates.clone().flatten());
    let stray = givens.iter().zip(candidates).find(|given| given.1.is_none());
    let reason = match (stray, outcome) {
        (None, Ok(())) => return Ok(()),
        (Some(((var, _), _)), _) => Reason::of([var.index()]),
        (None, Err(given)) => {
            let placed = |unit| Some((unit, marks.live(unit).find(|&it| marks.is_placed(it))?));
            let cell = |candidate| units.var(candidate).index();
            match units.of(given).skip(1).find_map(placed) {
                Some((unit, peer)) => Reason::of([cell(peer), cell(given)]).covering([unit]),
                None => Reason::of([cell(given)]),
            }
        }
    };
    marks.clone_from(blank);
    givens.iter().for_each(|&(var, given)| marks.confine(var, |value| value == given));
    Err(Box::new(reason))
}
