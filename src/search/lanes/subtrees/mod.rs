//! Searches one puzzle with its subtrees as lanes, whatever its constraints are.
//!
//! A round takes the 256 latest nodes from a stack, runs every constraint's stages on them all,
//! and puts back two children for each that has neither failed nor been solved.

mod branching;
mod groups;
mod naming;
mod program;
mod round;

use std::sync::Arc;

use hashbrown::HashSet;

use crate::engine::{Domains, LANES, LaneDomains, Simd};
use crate::error::Result;
use crate::search::interface::{Search, Step};
use crate::search::residual::Residual;
use crate::search::tuning::SubtreeLanesTuning;
use crate::search::{End, Givens, Method, Stats, Strategy};
use crate::stop::Timer;
use branching::Brancher;
use naming::Naming;
use program::{Kind, Program};
use round::{NodeState, Round, SWEEPS};

const WORD: usize = u64::BITS as usize;
/// A unit of work is this many planes read.
const COST_PER_WORK: usize = 4;

/// What the guesses that led to a node have done.
#[derive(Clone, Copy, Default)]
struct Path {
    /// The group of the last.
    group: u16,
    /// The labels that they have brought into use.
    named: u16,
    /// How many of them had another side.
    depth: u16,
}

pub(in crate::search) struct SubtreeLanes {
    residual: Arc<Residual>,
    naming: Option<Naming>,
    program: Program,
    brancher: Brancher,
    store: LaneDomains,
    /// A row with the candidates of the shown variables, if there are others.
    shown: Option<Vec<u64>>,
    /// The node that it searches below.
    start: Vec<u64>,
    /// The nodes still to be searched, as rows of one bit for each candidate. The last is next.
    stack: Vec<u64>,
    paths: Vec<Path>,
    /// The rows of the solutions of the last round. The last is the one that has been reported.
    solved: Vec<u64>,
    is_at_solution: bool,
    /// The shown parts of solutions that other values of the helpers could give again.
    known: HashSet<Vec<u64>>,
    rounds: u64,
    /// When it next thinks of starting again, and the share of the tree that it has closed.
    restart_at: u64,
    progress: f64,
    tuning: SubtreeLanesTuning,
    work: u64,
    stats: Stats,
}

impl SubtreeLanes {
    /// `None` if the puzzle does not fit in lanes. Given the `root` that the candidates are from,
    /// and the givens that led to it, it may name the parts of a partition as it meets them.
    ///
    /// If it `may_repeat` a solution, it is free to guess in helpers before the rest.
    pub fn new(
        strategy: &Strategy,
        root: Option<(&Domains, Givens)>,
        residual: Arc<Residual>,
        simd: Simd,
        may_repeat: bool,
    ) -> Option<Self> {
        let (compiled, tuning) = (&strategy.compiled, &strategy.settings.tuning.subtree_lanes);
        let naming = root.and_then(|(root, givens)| Naming::new(compiled, root, givens));
        let (naming, residual) = match naming {
            Some((naming, widened)) => (Some(naming), Arc::new(widened)),
            None => (None, residual),
        };
        let program = Program::new(compiled, &residual, naming.as_ref(), !may_repeat)?;
        let mut shown = vec![0; program.words];
        (0..residual.len()).filter(|&at| residual.is_shown(at)).for_each(|at| flip(&mut shown, at));
        Some(Self {
            brancher: Brancher::new(&program),
            store: LaneDomains::new(simd, program.words),
            shown: program.kinds.contains(&Kind::Helper).then_some(shown),
            start: vec![!0; program.words],
            stack: vec![!0; program.words],
            paths: vec![Path::default()],
            solved: Vec::new(),
            is_at_solution: false,
            known: HashSet::new(),
            rounds: 0,
            restart_at: tuning.first_restart,
            progress: 0.0,
            tuning: tuning.clone(),
            work: 0,
            stats: Stats { method: Method::Lanes, ..Stats::default() },
            naming,
            program,
            residual,
        })
    }

    /// Starts again under assumptions, as propagated to `domains`, and keeps its weights.
    pub fn begin_within(&mut self, domains: &Domains) {
        self.start.fill(0);
        for (at, &(var, value)) in self.residual.pairs.iter().enumerate() {
            self.start[at / WORD] |= u64::from(domains.contains(var, value)) << (at % WORD);
        }
        self.return_to_start();
        (self.rounds, self.restart_at) = (0, self.tuning.first_restart);
        (self.solved, self.is_at_solution) = (Vec::new(), false);
        self.known.clear();
    }

    fn return_to_start(&mut self) {
        (self.stack, self.paths, self.progress) = (self.start.clone(), vec![Path::default()], 0.0);
    }

    fn round(&mut self) {
        let words = self.program.words;
        let lanes = self.paths.len().min(LANES);
        let first = self.paths.len() - lanes;
        let mut paths = [Path::default(); LANES];
        paths[..lanes].copy_from_slice(&self.paths[first..]);
        for (lane, row) in self.stack[first * words..].chunks_exact(words).enumerate() {
            self.store.set_row(lane, row.iter().copied());
        }
        self.paths.truncate(first);
        self.stack.truncate(first * words);

        let Self { program, store, brancher, tuning, .. } = self;
        let states = &mut [NodeState::Failed; LANES];
        brancher.begin_round(program, tuning);
        store.transpose();
        store.simd().run(Round { program, store, lanes, brancher, states });
        store.transpose();
        for (lane, (&state, path)) in states[..lanes].iter().zip(paths).enumerate() {
            self.stats.nodes += u64::from(state != NodeState::Moving);
            match state {
                NodeState::Failed => {
                    self.stats.failures += 1;
                    // 2 to the power of minus the depth.
                    self.progress += f64::from_bits(u64::from(1023 - path.depth.min(1023)) << 52);
                    self.brancher.blame_guess(path.group);
                }
                NodeState::Solved => {
                    if self.shown_part(lane).is_none_or(|part| self.known.insert(part)) {
                        self.solved.extend(self.store.row(lane));
                    }
                }
                NodeState::Moving => {
                    self.stack.extend(self.store.row(lane));
                    self.paths.push(path);
                }
                NodeState::Guess(group) => self.guess(lane, Path { group, ..path }),
            }
        }
        let calls = self.program.groups.members.len() + self.program.stages.len();
        self.stats.propagations += (lanes * SWEEPS * calls) as u64;
        self.work += (SWEEPS * self.program.cost / COST_PER_WORK + LANES * words) as u64;
    }

    /// The first guesses matter most, and were made when the least was known.
    fn restart_if_due(&mut self) {
        self.rounds += 1;
        if self.rounds >= self.restart_at {
            self.restart_at = self.restart_at.saturating_mul(self.tuning.restart_growth);
            if self.progress < self.tuning.progress_to_keep {
                self.return_to_start();
            }
        }
    }

    fn shown_part(&self, lane: usize) -> Option<Vec<u64>> {
        self.shown.as_ref().map(|shown| masked(self.store.row(lane), shown))
    }

    /// Only a node that is still on the stack can give a known solution again.
    fn forget_solutions(&mut self) {
        if let Some(shown) = &self.shown
            && self.known.len() > 4 * self.paths.len().max(LANES)
        {
            let rows = self.stack.chunks_exact(self.program.words);
            let waiting: HashSet<_> = rows.map(|row| masked(row.iter().copied(), shown)).collect();
            self.known.retain(|known| waiting.contains(known));
        }
    }

    /// Pushes the node without the group's first candidate, and then with it placed.
    fn guess(&mut self, lane: usize, mut path: Path) {
        let group = usize::from(path.group);
        let kind = self.program.kinds[group];
        if kind == Kind::Helper
            && self.shown_part(lane).is_some_and(|part| self.known.contains(&part))
        {
            return;
        }
        let members = &self.residual.groups[group];
        let is_live =
            |&at: &u32| self.store.word(lane, at as usize / WORD) >> (at as usize % WORD) & 1 == 1;
        let place = members.iter().position(is_live).expect("a group that is guessed in is open");
        let chosen = members[place] as usize;
        if kind != Kind::Labels || place < usize::from(path.named) {
            let start = self.stack.len();
            self.stack.extend(self.store.row(lane));
            flip(&mut self.stack[start..], chosen);
            path.depth = path.depth.saturating_add(1);
            self.paths.push(path);
        } else if place == usize::from(path.named) {
            path.named += 1;
        } else {
            // The first unused label is ruled out, and the later ones are no different.
            return;
        }
        let start = self.stack.len();
        self.stack.extend(self.store.row(lane));
        for peer in self.residual.of(self.residual.pairs[chosen].0) {
            self.stack[start + peer / WORD] &= !(u64::from(peer != chosen) << (peer % WORD));
        }
        self.paths.push(path);
    }
}

fn flip(row: &mut [u64], candidate: usize) {
    row[candidate / WORD] ^= 1 << (candidate % WORD);
}

fn masked(row: impl Iterator<Item = u64>, mask: &[u64]) -> Vec<u64> {
    row.zip(mask).map(|(word, mask)| word & mask).collect()
}

impl Search for SubtreeLanes {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        if std::mem::take(&mut self.is_at_solution) {
            self.solved.truncate(self.solved.len() - self.program.words);
        }
        while self.solved.is_empty() {
            if self.paths.is_empty() {
                return Ok(Step::End(End::Exhausted));
            } else if self.work >= until {
                return Ok(Step::End(End::Paused));
            } else if timer.look().is_err() {
                return Ok(Step::End(End::Stopped));
            }
            self.restart_if_due();
            self.forget_solutions();
            self.round();
        }
        (self.is_at_solution, self.restart_at) = (true, u64::MAX);
        Ok(Step::Solution)
    }

    fn solution(&self, into: &mut Vec<i64>) {
        let row = &self.solved[self.solved.len() - self.program.words..];
        let placed = (0..self.residual.len()).filter(|at| row[at / WORD] >> (at % WORD) & 1 == 1);
        self.residual.assignment(placed, into);
        self.naming.iter().for_each(|naming| naming.put_in_order(into));
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn progress(&self) -> Option<f64> {
        Some(self.progress)
    }

    fn stats(&self) -> Stats {
        self.stats
    }
}
