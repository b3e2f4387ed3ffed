//! Restates a network of all-different constraints as the plan of a bit-sliced sweep.

use super::Compiled;
use crate::constraints::Relation;
use crate::constraints::all_different::sweep::{
    BandPlan, BlockPlan, Crossing, MAX_VALUES, Plan, Reach, SPARE_BITS,
};
use crate::constraints::all_different::{Band, Clique};
use crate::engine::{At, PITCH, Var};
use crate::network::Constraint;

/// With this many cells of [`MAX_VALUES`], the planes and all scratch still have positions.
const MAX_CELLS: usize = 1024;
const MAX_BLOCKS: usize = MAX_CELLS / 9;

impl Plan {
    /// Fails, with the reason, if lanes cannot search the network.
    pub fn new(compiled: &Compiled) -> Result<Self, String> {
        Self::with_reach(compiled, Reach::Intersections)
    }

    pub fn with_reach(compiled: &Compiled, reach: Reach) -> Result<Self, String> {
        let (base, values) = shared_frame(compiled)?;
        let shown = compiled.network.variables();
        let mut cell_of = vec![0; shown.len()];
        shown.iter().enumerate().for_each(|(cell, var)| cell_of[var.index()] = cell);

        let per_word = u64::BITS as usize / values;
        let plane = |cell: usize| (cell / per_word * PITCH + cell % per_word * values) as At;
        let cells: Vec<At> = (0..shown.len()).map(plane).collect();
        let (last_word, last_place) = ((shown.len() - 1) / per_word, (shown.len() - 1) % per_word);
        let is_crowded = (last_place + 1) * values + SPARE_BITS > u64::BITS as usize;
        let words = last_word + 1 + usize::from(is_crowded);

        let open = (words * PITCH) as At;
        let failed = open + shown.len() as At;
        let planes = |vars: &[Var]| Vec::from_iter(vars.iter().map(|v| cells[cell_of[v.index()]]));
        let is_full = |clique: &Clique| clique.members.len() == values && clique.is_house();
        let cliques = &compiled.cliques;
        let (bands, loose) =
            if reach == Reach::Intersections { compiled.bands(values) } else { Default::default() };
        let mut is_covered = implied_houses(&bands, cliques.len());
        let blocks = Block::all(&bands, cliques, &is_covered).unwrap_or_default();
        blocks.iter().for_each(|block| is_covered[block.house] = true);
        let bands = if blocks.is_empty() { bands } else { Vec::new() };
        let swept = cliques.iter().zip(is_covered).filter(|it| is_full(it.0) && !it.1);
        let segments = |block: usize| failed + 1 + (block * BlockPlan::SCRATCH) as At;
        let with_flag =
            |var: &Var| (cells[cell_of[var.index()]], open + cell_of[var.index()] as At);
        let widest_band = bands.iter().map(|band| band.sides[0].len()).max().unwrap_or(0);
        Ok(Self {
            houses: swept.map(|(house, _)| planes(&house.members)).collect(),
            bands: (bands.iter())
                .map(|band| BandPlan {
                    rank: band.sides[0].len(),
                    cells: planes(&band.members(cliques)),
                })
                .collect(),
            blocks: (blocks.iter().enumerate())
                .map(|(at, block)| BlockPlan {
                    cells: block.cells.map(|var| cells[cell_of[var.index()]]),
                    segments: segments(at),
                    others: block.others.map(|band| band.map(segments)),
                })
                .collect(),
            crossings: (loose.iter().filter(|crossing| is_full(&cliques[crossing.house])))
                .map(|crossing| Crossing {
                    remainders: crossing.remainders(cliques).map(|vars| planes(&vars)),
                    both_ways: is_full(&cliques[crossing.other]),
                })
                .collect(),
            cliques: (cliques.iter().filter(|clique| !is_full(clique)))
                .map(|clique| clique.members.iter().map(with_flag))
                .collect(),
            segments: segments(blocks.len()),
            end: segments(blocks.len()) + (widest_band * widest_band) as At,
            values,
            base,
            words,
            cells,
            cell_of,
            open,
            failed,
        })
    }
}

/// A house in exactly two bands of three, which cut it into three by three.
struct Block {
    house: usize,
    cells: [Var; 9],
    /// By band: its other blocks, by their place in the list.
    others: [[usize; 2]; 2],
}

/// A band, by the side that is swept and the side across it.
struct Sides<'a> {
    houses: [usize; 3],
    lines: &'a [usize],
}

impl Block {
    /// `None` unless the bands fall into two sets, each of which holds every block once.
    fn all(bands: &[Band], cliques: &[Clique], is_implied: &[bool]) -> Option<Vec<Self>> {
        let (mut houses, mut first, mut second) = (Vec::new(), Vec::new(), Vec::new());
        for Band { sides: [a, b] } in bands {
            let (swept, lines) = if is_implied[a[0]] { (b, a) } else { (a, b) };
            let band = Sides { houses: swept[..].try_into().ok()?, lines };
            if swept.iter().any(|house| houses.contains(house)) {
                second.push(band);
            } else {
                houses.extend(band.houses);
                first.push(band);
            }
        }
        (first.len() == second.len() && houses.len() <= MAX_BLOCKS).then_some(())?;

        let block = |&house: &usize| {
            let holds_it = |band: &&Sides| band.houses.contains(&house);
            let (across, down) = (first.iter().find(holds_it)?, second.iter().find(holds_it)?);
            let mut cells = Vec::new();
            for &one in across.lines {
                for &other in down.lines {
                    let mut segment = cliques[house].common(&cliques[one]);
                    cells.push(segment.find(|var| cliques[other].members.contains(var))?);
                }
            }
            (cliques[house].members.len() == cells.len()).then_some(())?;
            let others = |band: &Sides| {
                let is_other =
                    |&at: &usize| houses[at] != house && band.houses.contains(&houses[at]);
                Vec::from_iter((0..houses.len()).filter(is_other)).try_into().ok()
            };
            let others = [others(across)?, others(down)?];
            Some(Self { house, cells: cells.try_into().ok()?, others })
        };
        houses.iter().map(block).collect()
    }
}

/// The base and the width that hold every variable's values.
fn shared_frame(compiled: &Compiled) -> Result<(i64, usize), String> {
    let network = &compiled.network;
    for Constraint { relation, origin } in network.constraints() {
        if !matches!(relation, Relation::Member(_) | Relation::Distinct(_)) {
            return Err(format!(
                "they run only all-different constraints, and {origin} is not one"
            ));
        }
    }
    if network.variables().len() < network.len() {
        return Err("they do not run helper variables".to_owned());
    }
    let bounds = network.vars().map(|var| network.bounds(var));
    let Some((low, high)) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
        return Err("there are no variables".to_owned());
    };
    if high.abs_diff(low) >= MAX_VALUES as u64 || network.len() > MAX_CELLS {
        return Err(format!(
            "they hold at most {MAX_CELLS} variables over {MAX_VALUES} consecutive values"
        ));
    }
    Ok((low, high.abs_diff(low) as usize + 1))
}

/// By clique: whether a band finds its singles.
///
/// A single in a house on one side of a band is, after the band's sweep, a single in a house on
/// the other. So only one side needs its own pass: the one that serves more bands.
fn implied_houses(bands: &[Band], cliques: usize) -> Vec<bool> {
    let mut bands_served = vec![0; cliques];
    bands.iter().flat_map(|band| band.sides.concat()).for_each(|house| bands_served[house] += 1);
    let mut implied: Vec<bool> = bands_served.iter().map(|&count| count > 0).collect();
    for band in bands {
        let service =
            |side: &&Vec<usize>| side.iter().map(|&house| bands_served[house]).sum::<usize>();
        let swept = band.sides.iter().max_by_key(service);
        swept.into_iter().flatten().for_each(|&house| implied[house] = false);
    }
    implied
}
