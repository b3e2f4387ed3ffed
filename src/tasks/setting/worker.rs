//! One thread's attempts at new puzzles.

use std::ops::Range;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::batch::BatchGenerator;
use super::clues::Clues;
use super::minimize::groups;
use super::openings::Openings;
use super::relaxations::{Relaxations, fill};
use super::resample::Resampler;
use super::symmetry::Images;
use super::{Design, Draft, Setter, jigsaw};
use crate::engine::Values;
use crate::error::Result;
use crate::search::{Givens, Prober, Strategy};
use crate::tasks::squares::{Spread, square_with_holes};

/// The work spent on filling a new layout, for each cell. Some cannot be filled.
const LAYOUT_BUDGET_PER_CELL: u64 = 50_000;

/// `None` if it came to nothing.
pub(super) type Attempt = Result<Option<Draft>>;

pub(super) struct Worker<'a> {
    strategy: &'a Strategy,
    design: &'a Design,
    images: Images,
    openings: Option<Openings<'a>>,
    batch: Option<BatchGenerator<'a>>,
}

impl<'a> Worker<'a> {
    pub fn new(strategy: &'a Strategy, design: &'a Design) -> Result<Self> {
        let images = design.symmetry.on(&strategy.compiled.network)?;
        let adds_only_givens = design.only_adds_givens() && design.holes.is_none();
        let openings = Openings::of(&strategy.compiled.network)?.filter(|_| adds_only_givens);
        let suits_batches = adds_only_givens && openings.is_none();
        let batch = suits_batches.then(|| BatchGenerator::new(strategy, &images)).flatten();
        Ok(Self { strategy, design, images, openings, batch })
    }

    /// How many attempts it makes at once, at the most.
    pub fn batch_size(&self) -> u64 {
        self.batch.as_ref().map_or(1, BatchGenerator::batch_size)
    }

    pub fn make(&mut self, attempts: Range<u64>) -> Vec<Attempt> {
        let first = Pcg64Mcg::seed_from_u64(self.strategy.settings().seed).next_u64();
        let randoms = attempts.map(|number| Pcg64Mcg::seed_from_u64(first.wrapping_add(number)));
        match &mut self.batch {
            Some(batch) => match batch.make(randoms.collect()) {
                Ok(drafts) => drafts.into_iter().map(|draft| Ok(Some(draft))).collect(),
                Err(error) => vec![Err(error)],
            },
            None => randoms.map(|mut random| self.make_one(&mut random)).collect(),
        }
    }

    fn make_one(&self, random: &mut impl Rng) -> Attempt {
        let mut setter = Setter::new(self.strategy, Givens::BARE, &|_, _| {});
        let monitor = &mut setter.monitor;
        monitor.timer.look()?;
        if let Some((holes, spread)) = self.design.holes {
            return Ok(Some(self.holed_square(holes, spread, random)?));
        } else if let Some(openings) = &self.openings {
            return Resampler { strategy: self.strategy, openings, images: &self.images }
                .make(setter, random);
        } else if !self.design.is_jigsaw {
            let solution = fill(&mut Prober::new(self.strategy), random.next_u64(), monitor)?;
            return Ok(Some(self.add_clues(setter, &solution, random)?));
        }
        let network = jigsaw::redrawn(&self.strategy.compiled.network, random)?;
        let budget = LAYOUT_BUDGET_PER_CELL * network.variables().len() as u64;
        let strategy = Strategy::new(Arc::new(network), self.strategy.settings().clone())?;
        let mut prober = Prober::new(&strategy);
        if !prober.fill(random.next_u64(), budget, monitor)? {
            return Ok(None);
        }
        let draft =
            self.add_clues(Setter { strategy: &strategy, ..setter }, &prober.solution(), random)?;
        let layout = draft.network.source().map(str::to_owned);
        Ok(Some(Draft { statements: draft.statements.or(layout), ..draft }))
    }

    /// Adds the clues that single out a solution.
    fn add_clues(
        &self,
        mut setter: Setter,
        solution: &[i64],
        random: &mut impl Rng,
    ) -> Result<Draft> {
        if let Some(largest) = self.design.largest_cage {
            return setter.draw_cages(solution, largest, self.design.difficulty.as_ref(), random);
        }
        let network = setter.network();
        let givens = solution.iter().map(|&value| Values::single(value)).enumerate();
        let clues = Clues::of_givens(network, givens);
        let mut groups = groups(&clues, &self.images, random);
        // People would rather be given cells than the variables beside the grid.
        let cells = network.grid().map_or(0, |grid| grid.vars().count());
        groups.sort_by_key(|group| group[0] < cells);
        Relaxations::new(&mut setter, &clues).reduce(&groups, solution, None)
    }

    fn holed_square(&self, holes: usize, spread: Spread, random: &mut impl Rng) -> Result<Draft> {
        let network = &self.strategy.compiled.network;
        let codes = square_with_holes(network.len().isqrt(), holes, spread, random)?;
        let cells = network.variables().iter().copied().zip(codes.into_iter().map(i64::from));
        let givens = cells.filter(|cell| cell.1 != 0).collect();
        Ok(Draft { is_minimal: false, ..Draft::of_givens(network, givens) })
    }
}
