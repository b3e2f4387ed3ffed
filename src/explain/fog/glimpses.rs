//! What a cage or a line tells a solver while it still runs on into the fog.

use crate::constraints::{Comparison, Distinct, Linear, Relation};
use crate::engine::Var;
use crate::network::{Constraint, Look, Network};

/// The clear cells that are seen to be joined differ, if all do. And those that are joined to a
/// cage's total, or to an arrow's circle, leave room for one cell more.
pub fn of(
    constraint: &Constraint,
    look: Look,
    is_clear: &[bool],
    network: &Network,
) -> Vec<Constraint> {
    let pieces = |vars: &[Var]| pieces(vars, look, is_clear, network);
    let relations = match &constraint.relation {
        _ if !look.has_line && !look.has_area => Vec::new(),
        Relation::Distinct(Distinct(vars)) => pieces(vars)
            .into_iter()
            .filter(|it| it.len() > 1)
            .map(|it| Distinct(it).into())
            .collect(),
        Relation::Linear(sum) => {
            let pieces = pieces(&constraint.relation.scope());
            Vec::from_iter(
                [1, -1].into_iter().find_map(|sign| room(sum, sign, look, &pieces, network)),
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
    look: Look,
    pieces: &[Vec<Var>],
    network: &Network,
) -> Option<Relation> {
    let (added, others): (Vec<(i64, Var)>, Vec<_>) = sum.terms.iter().partition(|it| it.0 == sign);
    let anchor = match others[..] {
        [] if look.has_area => added.iter().map(|term| term.1).min()?,
        [(weight, circle)] if look.has_mark && weight == -sign => circle,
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

/// The clear cells among some variables, in groups that touch: by a side, or on a line by a corner.
fn pieces(vars: &[Var], look: Look, is_clear: &[bool], network: &Network) -> Vec<Vec<Var>> {
    let place = |&var: &Var| {
        let grid = network.grid()?;
        let (row, column) = grid.place_of(var)?.as_cell()?;
        is_clear[grid.index(row, column)?].then_some((var, row, column))
    };
    let mut pieces: Vec<Vec<(Var, i64, i64)>> = Vec::new();
    for cell @ (_, row, column) in vars.iter().filter_map(place) {
        let touches = |other: &(Var, i64, i64)| {
            let (down, across) = (row.abs_diff(other.1), column.abs_diff(other.2));
            if look.has_line { down.max(across) == 1 } else { down + across == 1 }
        };
        let joined = pieces.extract_if(.., |piece| piece.iter().any(touches)).flatten();
        let piece = joined.chain([cell]).collect();
        pieces.push(piece);
    }
    pieces.iter().map(|piece| piece.iter().map(|cell| cell.0).collect()).collect()
}
