//! Hundreds of trials at once, one in each lane, where the rules are exactly those of a sweep.
//!
//! The trials of a variable lie side by side in one word of a plane, so one addition tells, for
//! all the variables of that word, whether some trial keeps a candidate. Nothing is narrowed until
//! every variable has been tried.

use std::ops::Range;

use crate::constraints::all_different::sweep::{Plan, Reach, sweep};
use crate::constraints::shared::once_and_twice;
use crate::engine::{
    Block, Domains, Kernel, LANES, LaneDomains, Simd, Var, Vector, ones, ones_u64,
};
use crate::search::propagation::meter::Source;
use crate::search::propagation::{Culprit, Fixpoint, Halt, Rule};
use crate::stop::Timer;

/// With more, sweeping every candidate costs more than following each trial's few removals.
const MAX_VALUES: usize = 16;
const WORD: usize = u64::BITS as usize;
/// Words in a plane.
const WORDS: usize = LANES / WORD;

/// A set of lanes.
type Lanes = [u64; WORDS];

/// An open variable.
struct Cell {
    var: Var,
    plane: usize,
    /// Its candidates, and those that no variable's trials have ruled out.
    values: Block,
    kept: Block,
    /// Where its trials are.
    word: usize,
    lanes: u64,
}

pub(super) struct LaneTrials {
    plan: Plan,
    narrows: bool,
    store: LaneDomains,
    /// By variable: its first plane, and its candidates.
    start: Vec<(usize, Block)>,
    open: Vec<Cell>,
    /// The first variable, if any, whose trials all fail.
    emptied: Option<Var>,
    /// Scratch: the open cells' planes after the sweep before.
    previous: Vec<u64>,
    /// Scratch: by lane, the share of the search space that is left.
    shares: Vec<f64>,
}

impl LaneTrials {
    /// `None` unless a sweep has the same fixpoint, and is likely to be faster.
    pub fn new(fixpoint: &Fixpoint, narrows: bool) -> Option<Self> {
        let Fixpoint { compiled, rules, sources, .. } = fixpoint;
        sources.iter().all(|it| matches!(it, Source::Rule(_))).then_some(())?;
        let others = rules.iter().filter(|it| !matches!(it, Rule::NakedSingles | Rule::Shaving));
        let reach = match others.collect::<Vec<_>>()[..] {
            [Rule::HiddenSingles] => Reach::Singles,
            [Rule::HiddenSingles, Rule::Intersections] => Reach::Intersections,
            _ => return None,
        };
        let plan =
            Plan::with_reach(compiled, reach).ok().filter(|plan| plan.values <= MAX_VALUES)?;
        // A sweep takes no house for one unless it has every value.
        compiled.houses().all(|house| house.members.len() == plan.values).then_some(())?;
        let store = LaneDomains::new(Simd::detect().ok()?, plan.words);
        Some(Self {
            start: plan.cell_of.iter().map(|&cell| (plan.cells[cell].into(), 0)).collect(),
            shares: vec![0.0; LANES],
            plan,
            narrows,
            store,
            open: Vec::new(),
            emptied: None,
            previous: Vec::new(),
        })
    }

    pub fn try_all(
        &mut self,
        fixpoint: &mut Fixpoint,
        estimates: &mut [f64],
        timer: &mut Timer,
    ) -> Result<(), Halt> {
        self.read(&fixpoint.domains);
        let mut first = 0;
        while first < self.open.len() && self.emptied.is_none() {
            timer.look()?;
            let batch = self.open[first].word / WORDS;
            let end = self.open.partition_point(|cell| cell.word / WORDS <= batch);
            self.store.simd().run(Trials { all: self, cells: first..end, estimates });
            first = end;
        }
        let tried = self.open.iter().filter(|cell| self.emptied.is_none_or(|it| cell.var <= it));
        fixpoint.count_trials(tried.map(|cell| cell.lanes.count_ones() as usize).sum());
        self.emptied.map_or(Ok(()), |var| Err(Halt::Conflict(Culprit::Pair([var, var]))))
    }

    /// The blocks that those trials narrow, and what they leave.
    pub fn narrowed(&self, domains: &Domains) -> impl Iterator<Item = (Var, usize, Block)> {
        let changed = self.open.iter().filter(|cell| cell.kept != cell.values);
        changed.map(|cell| (cell.var, 0, cell.kept >> (domains.base(cell.var) - self.plan.base)))
    }

    /// Copies the domains, and gives each open variable its lanes.
    fn read(&mut self, domains: &Domains) {
        self.open.clear();
        self.emptied = None;
        let mut lane = 0;
        for (var, start) in (0..).map(Var::new).zip(&mut self.start) {
            start.1 = domains.window(var, self.plan.base);
            let ((plane, values), size) = (*start, start.1.count_ones() as usize);
            if size > 1 {
                lane = if lane % WORD + size > WORD { lane.next_multiple_of(WORD) } else { lane };
                let (word, lanes) = (lane / WORD, ((1 << size) - 1) << (lane % WORD));
                self.open.push(Cell { var, plane, values, kept: values, word, lanes });
                lane += size;
            }
        }
    }
}

/// The trials of as many open cells as one vector has room for.
struct Trials<'a> {
    all: &'a mut LaneTrials,
    cells: Range<usize>,
    estimates: &'a mut [f64],
}

impl Kernel for Trials<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self) {
        let alive = self.propagate::<V>();
        let mut is_final = true;
        if self.all.narrows {
            self.take_unions::<V>(&alive);
            is_final = self.all.open.iter().all(|cell| cell.kept == cell.values);
        }
        if is_final && !self.estimates.is_empty() {
            self.estimate::<V>(&alive);
        }
    }
}

impl Trials<'_> {
    /// Sweeps to the fixpoint, and returns the lanes whose trials survive.
    #[inline(always)]
    fn propagate<V: Vector>(&mut self) -> Lanes {
        let LaneTrials { plan, store, start, open, previous, .. } = &mut *self.all;
        let planes = store.planes::<V>();
        for &(first, values) in &*start {
            for (value, plane) in planes[first..][..plan.values].iter_mut().enumerate() {
                *plane = V::splat(((values >> value) as u64 & 1).wrapping_neg());
            }
        }
        let mut used = [0; WORDS];
        for cell in &open[self.cells.clone()] {
            used[cell.word % WORDS] |= cell.lanes;
            for (value, lane) in ones(cell.values).zip(cell.lanes.trailing_zeros()..) {
                let plane: &mut [u64] =
                    bytemuck::cast_slice_mut(&mut planes[cell.plane + value..][..1]);
                plane[cell.word % WORDS] &= !cell.lanes | 1 << lane;
            }
        }

        let mut alive: V = bytemuck::pod_read_unaligned(bytemuck::cast_slice(&used));
        previous.clear();
        previous.resize(open.len() * plan.values * WORDS, !0);
        loop {
            sweep(store, plan, 1);
            let planes = store.planes::<V>();
            alive = alive.without(planes[usize::from(plan.failed)]);
            for &(first, _) in &*start {
                alive = alive & once_and_twice(&planes[first..][..plan.values]).0;
            }
            let (mut changed, mut saved) = (V::none(), previous.chunks_exact_mut(WORDS));
            for cell in &*open {
                for (value, saved) in ones(cell.values).zip(&mut saved) {
                    let plane = planes[cell.plane + value];
                    changed = changed
                        | (plane ^ bytemuck::pod_read_unaligned(bytemuck::cast_slice(saved)));
                    saved.copy_from_slice(plane.words());
                }
            }
            if (changed & alive).is_empty() {
                used.copy_from_slice(alive.words());
                return used;
            }
        }
    }

    #[inline(always)]
    fn take_unions<V: Vector>(&mut self, alive: &Lanes) {
        let LaneTrials { store, open, emptied, .. } = &mut *self.all;
        let planes = store.planes::<V>();
        // Each variable's last lane, and its others. Adding those carries any bit up to the last.
        let (mut lasts, mut others) = ([0; WORDS], [0; WORDS]);
        for cell in &open[self.cells.clone()] {
            lasts[cell.word % WORDS] |= cell.lanes & !(cell.lanes >> 1);
            others[cell.word % WORDS] |= cell.lanes & cell.lanes >> 1;
            if alive[cell.word % WORDS] & cell.lanes == 0 {
                emptied.get_or_insert(cell.var);
            }
        }
        for cell in open {
            for value in ones(cell.kept) {
                let mut missing = 0;
                for (word, &lanes) in planes[cell.plane + value].words().iter().enumerate() {
                    let keeping = lanes & alive[word];
                    missing |= lasts[word] & !(keeping | ((keeping & others[word]) + others[word]));
                }
                cell.kept &= !(Block::from(missing != 0) << value);
            }
        }
    }

    #[inline(always)]
    fn estimate<V: Vector>(&mut self, alive: &Lanes) {
        let LaneTrials { store, open, shares, .. } = &mut *self.all;
        let planes = store.planes::<V>();
        shares.fill(1.0);
        for cell in &*open {
            let size = f64::from(cell.values.count_ones());
            for (word, shares) in shares.chunks_exact_mut(WORD).enumerate() {
                let (mut losses, mut touched) = ([0u8; WORD], 0);
                for value in ones(cell.values) {
                    let losers = alive[word] & !planes[cell.plane + value].words()[word];
                    ones_u64(losers).for_each(|lane| losses[lane] += 1);
                    touched |= losers;
                }
                ones_u64(touched)
                    .for_each(|at| shares[at] *= (size - f64::from(losses[at])) / size);
            }
        }
        for cell in &open[self.cells.clone()] {
            let word = cell.word % WORDS;
            let survivors = ones_u64(alive[word] & cell.lanes);
            self.estimates[cell.var.index()] = survivors.map(|at| shares[word * WORD + at]).sum();
        }
    }
}
