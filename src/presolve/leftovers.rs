//! The law of leftovers: where some houses nearly cover as many others, the cells that stick out
//! on each side hold the same values. An intersection is the case of one house against one.

use super::Compiled;
use crate::constraints::all_different::Clique;
use crate::constraints::same_values::SameValues;
use crate::engine::Var;
use crate::stop::Setup;

impl Compiled {
    /// Compares each run of houses from either end of a family with the houses of another family
    /// that it overlaps most.
    pub(super) fn find_leftovers(&self, setup: &Setup) -> Vec<SameValues> {
        let families = &self.families();
        let mut found: Vec<SameValues> = Vec::new();
        for (later, pieces) in setup.cut(families).enumerate() {
            let mut piece_of = vec![None; self.network.len()];
            for (piece, house) in pieces.iter().enumerate() {
                house.members.iter().for_each(|var| piece_of[var.index()] = Some(piece));
            }
            for lines in families[..later].iter().filter(|it| it[0].values == pieces[0].values) {
                if pieces.len() < 3 || is_regular(lines, &piece_of, pieces.len()) {
                    continue;
                }
                for run in setup.cut((2..lines.len() - 1).flat_map(|len| lines.windows(len))) {
                    let new = leftovers(run, pieces, &piece_of).filter(|[a, b]| {
                        !found.iter().any(|SameValues([x, y])| (a, b) == (x, y) || (a, b) == (y, x))
                    });
                    found.extend(new.map(SameValues));
                }
            }
        }
        found
    }
}

fn overlaps(lines: &[&Clique], piece_of: &[Option<usize>], pieces: usize) -> Vec<usize> {
    let mut overlaps = vec![0; pieces];
    let members = lines.iter().flat_map(|line| &line.members);
    members.filter_map(|var| piece_of[var.index()]).for_each(|piece| overlaps[piece] += 1);
    overlaps
}

/// If all overlaps are of one size, intersections already say what there is to say.
fn is_regular(lines: &[&Clique], piece_of: &[Option<usize>], pieces: usize) -> bool {
    let sizes = lines.chunks(1).flat_map(|line| overlaps(line, piece_of, pieces));
    let mut sizes = sizes.filter(|&size| size > 0);
    sizes.next().is_none_or(|first| sizes.all(|size| size == first))
}

/// `None` if they are so many that they would hold nearly every value anyway.
fn leftovers(
    run: &[&Clique],
    pieces: &[&Clique],
    piece_of: &[Option<usize>],
) -> Option<[Vec<Var>; 2]> {
    let (overlaps, size) = (overlaps(run, piece_of, pieces.len()), run[0].members.len());
    let mut ranked: Vec<usize> = (0..pieces.len()).collect();
    ranked.sort_by_key(|&piece| std::cmp::Reverse(overlaps[piece]));
    let chosen = ranked.get(..run.len())?;
    let left_over: usize = chosen.iter().map(|&piece| size - overlaps[piece]).sum();
    (1..size).contains(&left_over).then_some(())?;

    let in_run = run.iter().flat_map(|line| &line.members);
    let innies = in_run.filter(|var| !piece_of[var.index()].is_some_and(|at| chosen.contains(&at)));
    let in_pieces = chosen.iter().flat_map(|&piece| &pieces[piece].members);
    let outies =
        in_pieces.filter(|var| run.iter().all(|line| line.members.binary_search(var).is_err()));
    let mut sides: [Vec<Var>; 2] = [innies.copied().collect(), outies.copied().collect()];
    sides.iter_mut().for_each(|side| side.sort_unstable());
    Some(sides)
}
