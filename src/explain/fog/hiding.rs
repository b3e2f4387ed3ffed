//! Which cells must be clear for each constraint to be seen. Cells are indexes of the grid.

use std::ops::Range;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::figures::{Drawn, Sight};
use crate::drawing::{Figure, Shape};
use crate::engine::Var;
use crate::explain::clues::{cells_of, cut, split};
use crate::explain::units::each_once;
use crate::network::{Constraint, Erasure, Grid, Network, Passage, Role, Script};

/// Constraints that come into view together.
pub struct Hidden {
    pub constraints: Vec<usize>,
    sight: Sight,
    /// All of the clue that they are of.
    pub drawing: Arc<[Drawn]>,
}

#[derive(Default)]
pub struct Hiding {
    hidden: Vec<Hidden>,
    pub givens: HashSet<usize>,
}

impl Hidden {
    /// If that is all of its drawing.
    fn cage(&self) -> Option<&Drawn> {
        self.drawing.first().filter(|it| it.figure == Figure::Cage && self.drawing.len() == 1)
    }
}

impl Hiding {
    /// `clues` are those of the network's drawing.
    pub fn new(network: &Network, script: &Script, clues: &[(Range<usize>, Arc<[Shape]>)]) -> Self {
        let (mut hiding, mut is_drawn) =
            (Self::default(), vec![false; network.constraints().len()]);
        let Some(grid) = network.grid() else { return hiding };
        for (positions, shapes) in clues {
            let drawing: Arc<[Drawn]> =
                shapes.iter().filter_map(|it| Drawn::new(it, grid)).collect();
            if !drawing.is_empty() {
                is_drawn[positions.clone()].fill(true);
                hiding.add_drawn(positions.clone(), &drawing, network);
            }
        }
        let has_drawn = |it: &Passage| is_drawn[it.constraints.clone()].contains(&true);
        let hides_links = script.passages.iter().any(|it| it.is_linked && has_drawn(it));
        for Passage { constraints, erasure, reads_notes, .. } in &script.passages {
            if let Erasure::Declared { cell: Some(cell), .. } = *erasure {
                hiding.add(constraints.clone().collect(), Sight::of_all([cell]));
                continue;
            }
            for at in constraints.clone().filter(|&at| !is_drawn[at]) {
                hiding.add_undrawn(at, *reads_notes && hides_links, network);
            }
        }
        let added = script.constraints..network.constraints().len();
        added.for_each(|at| hiding.add_undrawn(at, false, network));
        hiding
    }

    pub fn unseen(&self, is_clear: &[bool], grid: &Grid) -> impl Iterator<Item = &Hidden> {
        let (cages, mut is_known) =
            (self.hidden.iter().filter_map(Hidden::cage), is_clear.to_vec());
        cages.flat_map(|cage| cage.entered(is_clear, grid)).for_each(|at| is_known[at] = true);
        self.hidden.iter().filter(move |hidden| {
            let is_closed_in = |cage: &Drawn| cage.is_closed_in(is_clear, &is_known, grid);
            !hidden.sight.is_clear(is_clear) && !hidden.cage().is_some_and(is_closed_in)
        })
    }

    fn add(&mut self, constraints: Vec<usize>, sight: Sight) {
        self.hidden.push(Hidden { constraints, sight, drawing: Arc::default() });
    }

    /// It shows part by part, each with the shapes on its cells, unless helpers tie them together.
    fn add_drawn(&mut self, positions: Range<usize>, drawing: &Arc<[Drawn]>, network: &Network) {
        let clue = Vec::from_iter(&network.constraints()[positions.clone()]);
        let is_helper = |&var: &Var| network.declared(var).role == Role::Helper;
        let has_bulb = drawing.iter().any(|it| it.figure == Figure::Line)
            && drawing.iter().any(Drawn::is_mark);
        let parts = match (cells_of(&clue, network).iter().any(is_helper), has_bulb) {
            (true, _) => vec![Vec::from_iter(0..clue.len())],
            (false, true) => cut(&clue, network),
            (false, false) => split(&clue, network),
        };
        let cells =
            |part: &Vec<usize>| places(&Vec::from_iter(part.iter().map(|&at| clue[at])), network);
        let cells = Vec::from_iter(parts.iter().map(cells));
        let mut sights = vec![Sight::default(); parts.len()];
        for shape in drawing.iter() {
            let stretches = stretches(shape, &cells).filter(|_| parts.len() > 1);
            for (part, (sight, cells)) in sights.iter_mut().zip(&cells).enumerate() {
                let shared =
                    Vec::from_iter(cells.iter().copied().filter(|it| shape.cells.contains(it)));
                let stretch = stretches.as_ref().and_then(|all| all.get(&part));
                sight.add(match stretch {
                    // Nothing says which way it runs until its bulb is seen.
                    Some(it) => Sight::of_all(
                        shape.cells[if has_bulb { 0 } else { it.start }..it.end].to_vec(),
                    ),
                    None if parts.len() == 1 => shape.sight(),
                    None if shape.figure == Figure::Shade || shared.is_empty() => {
                        Sight::of_all(shared)
                    }
                    None => shape.sight(),
                });
            }
        }
        for (part, mut sight) in parts.iter().zip(sights) {
            if sight.is_empty() {
                drawing.iter().for_each(|shape| sight.add(shape.sight()));
            }
            let constraints = part.iter().map(|at| positions.start + at).collect();
            self.hidden.push(Hidden { constraints, sight, drawing: Arc::clone(drawing) });
        }
    }

    /// It is in the rules, unless it is written in a cell, or `is_negative` and so holds where no
    /// clue is seen.
    fn add_undrawn(&mut self, at: usize, is_negative: bool, network: &Network) {
        let constraint @ Constraint { relation, .. } = &network.constraints()[at];
        let (cells, member) = (places(&[constraint], network), relation.as_member());
        let is_digit = |var| network.grid().is_some_and(|grid| grid.place_of(var).is_some());
        let is_given = member.is_some_and(|(var, values)| values.len() == 1 && is_digit(var));
        self.givens.extend(cells.iter().filter(|_| is_given));
        if member.is_some() || is_negative && relation.as_distinct().is_none() {
            self.add(vec![at], Sight::of_mark(cells));
        }
    }
}

/// By part that lies on a line: the shortest stretch that holds its cells. There are none unless
/// the line says the same all along, as a whisper does and a palindrome does not.
fn stretches(line: &Drawn, parts: &[Vec<usize>]) -> Option<HashMap<usize, Range<usize>>> {
    let path = Some(&line.cells).filter(|_| line.figure == Figure::Line)?;
    let stretch = |cells: &Vec<usize>| {
        let from = |start: usize| {
            let mut next = cells.iter().map(|cell| path[start..].iter().position(|it| it == cell));
            Some(start..start + 1 + next.try_fold(0, |last, at| Some(last.max(at?)))?)
        };
        (0..path.len())
            .filter(|&at| cells.contains(&path[at]))
            .filter_map(from)
            .min_by_key(Range::len)
    };
    let found: HashMap<_, _> = parts
        .iter()
        .enumerate()
        .filter_map(|(part, cells)| Some((part, stretch(cells)?)))
        .collect();
    let all: HashSet<_> = found.values().collect();
    let has_next =
        |it: &Range<usize>| it.end == path.len() || all.contains(&(it.start + 1..it.end + 1));
    let has_first = |it: &Range<usize>| all.contains(&(0..it.len()));
    all.iter().all(|it| has_first(it) && has_next(it)).then(|| found.clone())
}

/// The cells that some constraints are on, or beside.
fn places(constraints: &[&Constraint], network: &Network) -> Vec<usize> {
    let around = |grid: &Grid, var| match grid.place_of(var) {
        Some(place) => grid.around(place).collect(),
        None => Vec::from_iter(grid.layer_of(var).map(|(_, cell)| cell)),
    };
    let vars = cells_of(constraints, network).into_iter();
    let cells = vars.filter_map(|var| Some(around(network.grid()?, var))).flatten();
    each_once(cells).into_vec()
}
