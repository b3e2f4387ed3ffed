//! Patterns of a few cells with few values.

use super::sets::{Matrix, as_rows};
use crate::engine::ones;
use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Marks;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit, each_once};
use crate::stop::{Stopped, Timer};

/// The easiest wing of each size, from three cells.
pub const WINGS: [Rating; 4] = [
    Technique::XyWing.at(42),
    Technique::WxyzWing.at(55),
    Technique::VwxyzWing.at(62),
    Technique::UvwxyzWing.at(66),
];
const XYZ_WING: Rating = Technique::XyzWing.at(44);
pub const ALIGNED_PAIR: Rating = Technique::AlignedPair.at(62);

/// The two candidates of each cell that has two.
fn pairs(marks: &Marks) -> Vec<(Unit, [Candidate; 2])> {
    let pair = |cell: Unit| {
        let first = marks.live(cell).next()?;
        Some((cell, [first, marks.partner(cell, first)?]))
    };
    marks.units.cells.iter().filter_map(|var| pair(var.index())).collect()
}

/// A wing is a *body* of cells in one clique that have one value to spare, and a *tip* with two of
/// those values. If the tip takes one that sees all its like in the body, the body needs all the
/// rest. So the tip's other value is in the tip or in the body.
pub fn wings<const CELLS: usize>(
    marks: &Marks,
    found: &mut Findings,
    timer: &mut Timer,
) -> Result<(), Stopped> {
    let (units, mut matrix, tips) = (&marks.units, Matrix::<CELLS>::new(), pairs(marks));
    let frame = |cell: Unit| units.compiled.frames[cell];
    for (_, group) in units.groups_that(|group| group.is_narrow) {
        timer.step()?;
        let cells = as_rows(marks, group.vars().map(|var| var.index()));
        matrix.for_each_set(marks, cells, CELLS - 1, |body, values| {
            let places = |offset: usize| {
                let all = body.iter().map(move |&cell| units.member(cell, offset));
                all.filter(|&candidate| marks.is_live(candidate))
            };
            let is_tied = |end| places(units.offset(end)).all(|it| units.sees(it, end));
            for &(tip, ends) in &tips {
                let mask = marks.mask(tip);
                if mask & !values != 0 || body.contains(&tip) || frame(tip) != frame(body[0]) {
                    continue;
                }
                let tied = ends.map(is_tied);
                let ends = (0..2).filter(|&end| tied[1 - end]).map(|end| ends[end]);
                let shared =
                    ends.flat_map(|end| marks.common_peers(places(units.offset(end)).chain([end])));
                // Tied at both ends, the body loses one of the tip's values and needs all others.
                let needed = ones(if tied == [true; 2] { values & !mask } else { 0 });
                let targets = shared.chain(needed.flat_map(|it| marks.common_peers(places(it))));
                let widest = body.iter().map(|&cell| marks.count(cell)).max().unwrap_or(0);
                let reason = || Reason::of(body.iter().copied().chain([tip]));
                found.remove(rating(CELLS, widest), targets, reason);
            }
        });
    }
    Ok(())
}

fn rating(cells: usize, widest: usize) -> Rating {
    match cells {
        3 if widest == 3 => XYZ_WING,
        // Those whose widest cell has three values are the hardest to see.
        4 | 5 => WINGS[cells - 3].plus((cells - 3).saturating_sub(widest.abs_diff(3))),
        _ => WINGS[cells - 3],
    }
}

/// A candidate goes if, with each value of some other cell, it would empty a cell of two values.
pub fn aligned_pairs(
    marks: &Marks,
    found: &mut Findings,
    timer: &mut Timer,
) -> Result<(), Stopped> {
    let (units, pairs) = (&marks.units, pairs(marks));
    for target in marks.open() {
        timer.step()?;
        let own = units.var(target).index();
        // The cells that the target would leave one value, with that value.
        let forced = pairs.iter().filter(|pair| pair.0 != own).filter_map(|&(cell, [a, b])| {
            let left = [(a, b), (b, a)].into_iter().find(|ends| units.sees(target, ends.0));
            left.map(|ends| (cell, ends.1))
        });
        let forced: Vec<(Unit, Candidate)> = forced.collect();
        let peers = forced.iter().flat_map(|it| marks.peers(it.1));
        let others = each_once(peers.map(|it| units.var(it).index()));
        for other in others.into_iter().filter(|&other| other != own) {
            let emptied = |value| forced.iter().find(|it| it.0 != other && units.sees(it.1, value));
            let values = marks.live(other).filter(|&value| !units.sees(target, value));
            if values.clone().all(|value| emptied(value).is_some()) {
                let cells = values.filter_map(emptied).map(|it| it.0);
                let reason = || Reason::of(each_once(cells).into_iter().chain([other]));
                found.remove(ALIGNED_PAIR, [target], reason);
            }
        }
    }
    Ok(())
}
