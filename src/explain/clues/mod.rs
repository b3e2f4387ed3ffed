//! Every rule that is not all-different, and what each rules out on given pencil marks.

mod bits;
mod cache;
mod clue;
mod combinations;
mod filter;
mod house;
mod leftovers;
mod lines;
mod partition;
mod sets;
mod totals;

use std::collections::VecDeque;
use std::sync::Arc;

use super::marks::Marks;
use super::units::{Candidate, Units, each_once};
use crate::constraints::shared::Builder;
use crate::engine::{Block, Conflict, Domains, Var, audited, ones};
use crate::lists::Lists;
use crate::stop::Setup;
use cache::{Cache, Outcome, Packed};
pub(crate) use clue::{Clue, ClueKind};
pub(super) use clue::{cells_of, cut, is_fixing_rule, split};
use filter::Filter;
pub(super) use lines::{Line, as_pair};

/// The cost that finding the premises of one conclusion may have, and the most runs.
const SHRINKING_BUDGET: usize = 1_500_000;
const MAX_SHRINKING_RUNS: usize = 200;

pub(super) struct Clues {
    /// The written ones come first.
    pub all: Vec<Arc<Clue>>,
    /// By variable.
    pub on: Lists<usize>,
    pub lines: Vec<Line>,
    /// By clue.
    pub line_of: Vec<Option<usize>>,
    /// In order: those of a partition whose parts are numbered freely for now.
    pub free_labels: Vec<Var>,
    /// The clue of a partition that could be, and its labels.
    partition: Option<(usize, Vec<Var>)>,
    /// What the last run ruled out, in the clue's cells and then in cells that see them.
    pub removed: Vec<Candidate>,
    /// By clue.
    filters: Vec<Filter>,
    /// As declared, between runs.
    domains: Domains,
    cache: Cache,
    /// Scratch, by slot of one filter: its marks, those that it keeps, and those that it needs.
    given: Vec<Block>,
    kept: Vec<Block>,
    needed: Vec<Block>,
}

impl Clues {
    pub fn new(units: &Units, setup: &Setup) -> Self {
        let (compiled, network) = (&units.compiled, units.network());
        let mut domains = Domains::new(&compiled.frames);
        for var in network.vars() {
            domains.intersect(var, network.values(var)).expect("a frame holds its variable");
        }
        domains.restart_trail();

        let mut all = clue::written(network);
        let innies_and_outies = compiled.derive_sums(setup).into_iter();
        all.extend(innies_and_outies.map(|sum| Clue::new(&[&sum], ClueKind::DerivedSum, network)));
        all.extend(totals::find(&all, compiled, setup));
        all.extend(leftovers::find(units));
        // Without clues, chains keep to the scale of Sudoku Explainer, which has no subsets in them.
        if all.first().is_some_and(Clue::is_written) {
            all.extend(house::find(units));
        }
        let relations = all.iter().flat_map(|clue| &clue.constraints).map(|it| &it.relation);
        let mut builder = Builder::new(&**compiled, &domains);
        let built = setup.cut(relations).map(|it| audited(it.propagator(&mut builder)));
        let mut propagators = built.collect::<Vec<_>>().into_iter();
        let filter = |clue: &Clue| {
            let own = propagators.by_ref().take(clue.constraints.len()).collect();
            Filter::new(clue, own, units, &mut domains)
        };
        let filters: Vec<_> = setup.cut(&all).map(filter).collect();
        all.truncate(filters.len());
        let on = (all.iter().enumerate())
            .flat_map(|(index, clue)| clue.units().map(move |cell| (cell, index)));
        let on = Lists::grouped(network.len(), on);
        let cache = Cache::new(all.len());
        let (lines, mut line_of) = (lines::find(&all, network), vec![None; all.len()]);
        for (index, line) in lines.iter().enumerate() {
            line.clues.iter().for_each(|&clue| line_of[clue] = Some(index));
        }
        let partition = compiled.freely_numbered().and_then(|free| {
            let clue = filters.iter().position(|it| it.partition.is_some())?;
            let labels = each_once(free.labels.iter().copied()).into_vec();
            all[clue].has(labels[0]).then_some((clue, labels))
        });
        let all = all.into_iter().map(Arc::new).collect();
        let (free_labels, removed, given, kept, needed) = Default::default();
        Self {
            all,
            on,
            lines,
            line_of,
            free_labels,
            partition,
            removed,
            filters,
            domains,
            cache,
            given,
            kept,
            needed,
        }
    }

    /// Drops or restores the order in which the parts of a partition are numbered, if nothing else
    /// depends on it.
    pub fn number_freely(&mut self, is_free: bool) {
        if let Some((clue, labels)) = &self.partition {
            self.filters[*clue].partition.iter_mut().for_each(|it| it.is_ordered = !is_free);
            self.free_labels = if is_free { labels.clone() } else { Vec::new() };
            self.cache = Cache::new(self.all.len());
        }
    }

    /// Whether any written clue is about a variable.
    pub fn mention(&self, var: Var) -> bool {
        self.on[var.index()].first().is_some_and(|&clue| self.all[clue].is_written())
    }

    /// Whether a clue has so few candidates that its outcomes are remembered.
    #[inline]
    pub fn is_small(&self, clue: usize) -> bool {
        self.filters[clue].is_small
    }

    /// A rough measure of the time that a clue takes.
    pub fn cost(&self, clue: usize) -> usize {
        self.filters[clue].cost
    }

    /// Fills [`removed`](Self::removed) with what a clue rules out.
    pub fn run(&mut self, clue: usize, marks: &Marks) -> Result<(), Conflict> {
        self.removed.clear();
        if self.is_small(clue) {
            // Most runs find nothing, and need not be unpacked.
            let given =
                self.filters[clue].pack(|_, slot| marks.block(slot.var.index(), slot.block));
            if self.look_up(clue, given).ok_or(Conflict)? == [given, 0] {
                return Ok(());
            }
        }
        self.load(clue, marks);
        self.narrow(clue)?;
        self.list_removed(clue, |var| marks.mask(var.index()), &marks.units);
        Ok(())
    }

    /// After a house has been [run](Self::run), for a value that the cell at this position lost.
    pub fn subset_size(&self, cell: usize, offset: usize) -> usize {
        house::subset_size(&self.kept, cell, offset)
    }

    /// Each group of its cells that all differ, with the sets of values that the clue leaves it.
    pub fn combinations(&mut self, clue: usize, marks: &Marks) -> Vec<(Vec<Var>, Vec<Block>)> {
        self.load(clue, marks);
        let Self { filters, given, needed, domains, all, .. } = self;
        if !filters[clue].has_sets() || filters[clue].narrow(given, needed, domains).is_err() {
            return Vec::new();
        }
        let cells = |members: &[usize]| members.iter().map(|&at| all[clue].cells[at]).collect();
        filters[clue].sets().map(|(members, sets)| (cells(members), sets)).collect()
    }

    /// The one candidate that a clue leaves a cell, whatever marks that cell has.
    pub fn dictated(&mut self, clue: usize, cell: Var, marks: &Marks) -> Option<Candidate> {
        self.load(clue, marks);
        let slots = self.filters[clue].slots.iter().zip(&mut self.given);
        slots.filter(|it| it.0.var == cell).for_each(|(slot, mask)| *mask = slot.all());
        self.narrow(clue).ok()?;
        let slots = self.filters[clue].slots.iter().zip(&self.kept).filter(|it| it.0.var == cell);
        let mut kept = slots.flat_map(|(slot, &mask)| ones(mask).map(|bit| slot.first + bit));
        kept.next().filter(|_| kept.next().is_none())
    }

    /// Those of some `facts`, each a few removals, that a clue needs to rule out the `targets`, or
    /// with no target to fail. It does without the `forgotten` removals from the start.
    ///
    /// Facts are given back by halves, so that a costly clue can stop early and keep the rest.
    pub fn shrink<T: Copy + Ord, I: Iterator<Item = Candidate>>(
        &mut self,
        (clue, marks): (usize, &Marks),
        targets: &[Candidate],
        mut forgotten: Vec<Candidate>,
        facts: &[T],
        removals_of: impl Fn(T) -> I,
    ) -> Vec<T> {
        let mut runs = (SHRINKING_BUDGET / self.filters[clue].cost.max(1)).min(MAX_SHRINKING_RUNS);
        let (mut needed, mut parts) = (Vec::new(), VecDeque::from([facts]));
        while let Some(part) = parts.pop_front().filter(|part| !part.is_empty()) {
            let len = forgotten.len();
            if runs > 0 {
                runs -= 1;
                forgotten.extend(part.iter().flat_map(|&fact| removals_of(fact)));
                if self.follows_without(clue, marks, &forgotten, targets) {
                    continue;
                }
            }
            forgotten.truncate(len);
            match part.split_at(part.len() / 2) {
                (first, second) if runs > 0 && !first.is_empty() => parts.extend([first, second]),
                _ => needed.extend(part),
            }
        }
        needed.sort_unstable();
        needed
    }

    fn follows_without(
        &mut self,
        clue: usize,
        marks: &Marks,
        forgotten: &[Candidate],
        targets: &[Candidate],
    ) -> bool {
        self.load(clue, marks);
        let slots = &self.filters[clue].slots;
        for &candidate in forgotten {
            let at = slots.partition_point(|slot| slot.first + slot.width <= candidate);
            self.given[at] |= 1 << (candidate - slots[at].first);
        }
        if self.narrow(clue).is_err() {
            return true;
        }
        self.removed.clear();
        self.list_removed(clue, |_| Block::MAX, &marks.units);
        self.removed.sort_unstable();
        !targets.is_empty() && targets.iter().all(|it| self.removed.binary_search(it).is_ok())
    }

    #[inline]
    fn load(&mut self, clue: usize, marks: &Marks) {
        let slots = self.filters[clue].slots.iter();
        self.given.clear();
        self.given.extend(slots.map(|slot| marks.block(slot.var.index(), slot.block)));
    }

    /// Fills `kept` and `needed` from `given`.
    fn narrow(&mut self, clue: usize) -> Result<(), Conflict> {
        if self.is_small(clue) {
            let given = self.filters[clue].pack(|at, _| self.given[at]);
            let [kept, needed] = self.look_up(clue, given).ok_or(Conflict)?;
            self.filters[clue].unpack(kept, &mut self.kept);
            self.filters[clue].unpack(needed, &mut self.needed);
            return Ok(());
        }
        self.kept.clone_from(&self.given);
        self.filters[clue].narrow(&mut self.kept, &mut self.needed, &mut self.domains)
    }

    #[inline]
    fn look_up(&mut self, clue: usize, given: Packed) -> Outcome {
        let Self { filters, kept, needed, domains, cache, .. } = self;
        cache.look_up(clue, given, || {
            let filter = &mut filters[clue];
            filter.unpack(given, kept);
            filter.narrow(kept, needed, domains).ok()?;
            Some([filter.pack(|at, _| kept[at]), filter.pack(|at, _| needed[at])])
        })
    }

    /// A value that a group needs leaves the cells that see all its places there.
    fn list_removed(&mut self, clue: usize, mask_of: impl Fn(Var) -> Block, units: &Units) {
        let (filter, kept) = (&self.filters[clue], &self.kept);
        for ((slot, given), kept) in filter.slots.iter().zip(&self.given).zip(kept) {
            self.removed.extend(ones(given & !kept).map(|bit| slot.first + bit));
        }
        for peers in &filter.peers {
            let needed = self.needed[peers.first];
            if needed == 0 {
                continue;
            }
            let confined = peers.unseen.iter().fold(needed, |confined, &at| confined & !kept[at]);
            for &var in peers.vars.iter().filter(|_| confined != 0) {
                let members = &units.members[var.index()];
                let lost = ones(confined & mask_of(var)).filter_map(|bit| members.get(bit));
                self.removed.extend(lost.map(|&candidate| candidate as usize));
            }
        }
    }
}
