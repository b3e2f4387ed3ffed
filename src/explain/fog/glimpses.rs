//! What a cage or a line tells a solver while it still runs on into the fog.

use super::figures::Drawn;
use crate::constraints::{Comparison, Distinct, Linear, Relation};
use crate::drawing::Figure;
use crate::engine::Var;
use crate::network::{Constraint, Network};

/// The clear cells that are seen to be joined differ, if all do. And those that are joined to a
/// cage's total, or to an arrow's circle, leave room for one cell more.
pub fn of(
    constraint: &Constraint,
    drawing: &[Drawn],
    is_clear: &[bool],
    network: &Network,
) -> Vec<Constraint> {
    let pieces = |vars: &[Var]| pieces(vars, drawing, is_clear, network);
    let relations = match &constraint.relation {
        Relation::Distinct(Distinct(vars)) => pieces(vars)
            .into_iter()
            .filter(|it| it.len() > 1)
            .map(|it| Distinct(it).into())
            .collect(),
        Relation::Linear(sum) => {
            let pieces = pieces(&constraint.relation.scope());
            Vec::from_iter(
                [1, -1].into_iter().find_map(|sign| room(sum, sign, drawing, &pieces, network)),
            )
        }
        _ => Vec::new(),
    };
    relations
        .into_iter()
        .map(|relation| Constraint { relation, origin: constraint.origin.clone() })
        .collect()
}

/// `sign` is that of the cells that are added.
fn room(
    sum: &Linear,
    sign: i64,
    drawing: &[Drawn],
    pieces: &[Vec<Var>],
    network: &Network,
) -> Option<Relation> {
    let (added, others): (Vec<(i64, Var)>, Vec<_>) = sum.terms.iter().partition(|it| it.0 == sign);
    let has = |figure| drawing.iter().any(|it| it.figure == figure);
    let anchor = match others[..] {
        [] if has(Figure::Cage) => added.iter().map(|term| term.1).min()?,
        [(weight, circle)] if has(Figure::Arrow) && weight == -sign => circle,
        _ => return None,
    };
    let piece = pieces.iter().find(|piece| piece.contains(&anchor))?;
    let (seen, unseen): (Vec<(i64, Var)>, Vec<_>) =
        sum.terms.iter().partition(|it| piece.contains(&it.1));
    let least = unseen.iter().map(|term| network.bounds(term.1).0).min().filter(|&it| it >= 0)?;
    let terms = seen.iter().map(|&(weight, var)| (sign * weight, var)).collect();
    let room = Linear { terms, comparison: Comparison::AtMost, bound: sign * sum.bound - least };
    (sum.comparison == Comparison::Equal).then(|| room.into())
}

/// The clear cells among some variables, in the groups that the drawing is seen to join.
fn pieces(vars: &[Var], drawing: &[Drawn], is_clear: &[bool], network: &Network) -> Vec<Vec<Var>> {
    let Some(grid) = network.grid() else { return Vec::new() };
    let place = |&var: &Var| {
        let (row, column) = grid.place_of(var)?.as_cell()?;
        Some((var, grid.index(row, column).filter(|&at| is_clear[at])?))
    };
    let mut pieces: Vec<Vec<(Var, usize)>> = Vec::new();
    for cell in vars.iter().filter_map(place) {
        let touches =
            |other: &(Var, usize)| drawing.iter().any(|it| it.joins(cell.1, other.1, grid));
        let joined = pieces.extract_if(.., |piece| piece.iter().any(touches)).flatten();
        let piece = joined.chain([cell]).collect();
        pieces.push(piece);
    }
    pieces.iter().map(|piece| piece.iter().map(|cell| cell.0).collect()).collect()
}
