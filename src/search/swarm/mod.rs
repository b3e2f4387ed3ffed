//! Searches one puzzle with its subtrees as lanes, whatever its constraints are.
//!
//! A round takes the 256 latest nodes from a stack, runs every constraint's circuit on them all,
//! and puts back two children for each that has neither failed nor been solved. The width is the
//! same on every processor, so the order of solutions is too.

mod choice;
mod groups;
mod naming;
mod program;
mod round;

use std::sync::Arc;

use hashbrown::HashSet;

use super::Method;
use super::candidates::Candidates;
use super::walk::{Effort, Step, Walk};
use crate::engine::{Board, Domains, Simd};
use crate::error::Result;
use crate::network::Role;
use crate::presolve::Compiled;
use crate::stop::Watch;
use choice::Chooser;
use naming::Naming;
use program::{Kind, Program};
use round::{Fate, LANES, SWEEPS};

const WORD: usize = u64::BITS as usize;
/// A unit of work is this many planes read.
const COST_PER_WORK: usize = 4;
/// It may start again after this many rounds, and then after ever more, unless it has closed this
/// share of its tree.
const FIRST_RESTART: u64 = 50;
const RESTART_GROWTH: u64 = 3;
const PROGRESS_TO_KEEP: f64 = 0.1;

/// What the guesses that led to a node have done.
#[derive(Clone, Copy, Default)]
struct Past {
    /// The group of the last.
    group: u16,
    /// The labels that they have brought into use.
    named: u16,
    /// How many of them had another side.
    depth: u16,
}

pub(super) struct Swarm {
    candidates: Arc<Candidates>,
    naming: Option<Naming>,
    program: Program,
    chooser: Chooser,
    board: Board,
    /// A row with the candidates of the shown variables, if there are others.
    shown: Option<Vec<u64>>,
    /// The node that it searches below.
    start: Vec<u64>,
    /// The nodes still to be searched, as rows of one bit for each candidate. The last is next.
    stack: Vec<u64>,
    pasts: Vec<Past>,
    /// The rows of the solutions of the last round. The last is the one that has been reported.
    solved: Vec<u64>,
    is_at_solution: bool,
    /// The shown parts of solutions that other values of the helpers could give again.
    known: HashSet<Vec<u64>>,
    rounds: u64,
    /// When it next thinks of starting again, and the share of the tree that it has closed.
    restart_at: u64,
    progress: f64,
    effort: Effort,
}

impl Swarm {
    /// `None` if the puzzle does not fit in lanes. Given the `root` that the candidates are from,
    /// it may name the parts of a partition as it meets them.
    ///
    /// If it `may_repeat` a solution, it is free to guess in helpers before the rest.
    pub fn new(
        compiled: &Compiled,
        root: Option<&Domains>,
        candidates: Arc<Candidates>,
        simd: Simd,
        may_repeat: bool,
    ) -> Option<Self> {
        let (naming, candidates) = match root.and_then(|root| Naming::new(compiled, root)) {
            Some((naming, widened)) => (Some(naming), Arc::new(widened)),
            None => (None, candidates),
        };
        let program = Program::new(compiled, &candidates, naming.as_ref(), !may_repeat)?;
        let is_shown =
            |&at: &usize| compiled.network.declared(candidates.pairs[at].0).role == Role::Shown;
        let mut shown = vec![0; program.words];
        (0..candidates.len()).filter(is_shown).for_each(|at| flip(&mut shown, at));
        Some(Self {
            chooser: Chooser::new(&program),
            board: Board::new(simd.with_256_lanes(), program.words),
            shown: program.kinds.contains(&Kind::Helper).then_some(shown),
            start: vec![!0; program.words],
            stack: vec![!0; program.words],
            pasts: vec![Past::default()],
            solved: Vec::new(),
            is_at_solution: false,
            known: HashSet::new(),
            rounds: 0,
            restart_at: FIRST_RESTART,
            progress: 0.0,
            effort: Effort { method: Method::Lanes, ..Effort::default() },
            naming,
            program,
            candidates,
        })
    }

    /// Starts again on a part of its candidates, and keeps what it knows of where to guess.
    pub fn begin_within(&mut self, domains: &Domains) {
        self.start.fill(0);
        for (at, &(var, value)) in self.candidates.pairs.iter().enumerate() {
            self.start[at / WORD] |= u64::from(domains.contains(var, value)) << (at % WORD);
        }
        self.return_to_start();
        (self.rounds, self.restart_at) = (0, FIRST_RESTART);
        (self.solved, self.is_at_solution) = (Vec::new(), false);
        self.known.clear();
    }

    fn return_to_start(&mut self) {
        (self.stack, self.pasts, self.progress) = (self.start.clone(), vec![Past::default()], 0.0);
    }

    fn round(&mut self) {
        let words = self.program.words;
        let lanes = self.pasts.len().min(LANES);
        let first = self.pasts.len() - lanes;
        let mut pasts = [Past::default(); LANES];
        pasts[..lanes].copy_from_slice(&self.pasts[first..]);
        for (lane, row) in self.stack[first * words..].chunks_exact(words).enumerate() {
            self.board.set_row(lane, row.iter().copied());
        }
        self.pasts.truncate(first);
        self.stack.truncate(first * words);

        let fates = round::run(&self.program, &mut self.board, lanes, &mut self.chooser);
        for (lane, (&fate, past)) in fates[..lanes].iter().zip(pasts).enumerate() {
            self.effort.nodes += u64::from(fate != Fate::Moving);
            match fate {
                Fate::Failed => {
                    self.effort.failures += 1;
                    self.progress += 0.5f64.powi(past.depth.into());
                    self.chooser.blame_guess(past.group);
                }
                Fate::Solved
                    if self.shown_part(lane).is_none_or(|part| self.known.insert(part)) =>
                {
                    self.solved.extend(self.board.row(lane))
                }
                Fate::Solved => {}
                Fate::Moving => {
                    self.stack.extend(self.board.row(lane));
                    self.pasts.push(past);
                }
                Fate::Guess(group) => self.guess(lane, Past { group, ..past }),
            }
        }
        let calls = self.program.groups.members.len() + self.program.circuits.len();
        self.effort.propagations += (lanes * SWEEPS * calls) as u64;
        self.effort.work += (SWEEPS * self.program.cost / COST_PER_WORK + LANES * words) as u64;
    }

    /// The first guesses matter most, and were made when the least was known.
    fn restart_if_lost(&mut self) {
        self.rounds += 1;
        if self.rounds >= self.restart_at {
            self.restart_at = self.restart_at.saturating_mul(RESTART_GROWTH);
            if self.progress < PROGRESS_TO_KEEP {
                self.return_to_start();
            }
        }
    }

    fn shown_part(&self, lane: usize) -> Option<Vec<u64>> {
        self.shown.as_ref().map(|shown| masked(self.board.row(lane), shown))
    }

    /// Only a node that is still on the stack can give a known solution again.
    fn forget_solutions(&mut self) {
        if let Some(shown) = &self.shown
            && self.known.len() > 4 * self.pasts.len().max(LANES)
        {
            let rows = self.stack.chunks_exact(self.program.words);
            let waiting: HashSet<_> = rows.map(|row| masked(row.iter().copied(), shown)).collect();
            self.known.retain(|known| waiting.contains(known));
        }
    }

    /// Pushes the node without the group's first candidate, and then with it placed.
    fn guess(&mut self, lane: usize, mut past: Past) {
        let group = usize::from(past.group);
        let kind = self.program.kinds[group];
        if kind == Kind::Helper
            && self.shown_part(lane).is_some_and(|part| self.known.contains(&part))
        {
            return;
        }
        let members = &self.candidates.groups[group];
        let is_live =
            |&at: &u32| self.board.word(lane, at as usize / WORD) >> (at as usize % WORD) & 1 == 1;
        let place = members.iter().position(is_live).expect("a group that is guessed in is open");
        let chosen = members[place] as usize;
        if kind != Kind::Labels || place < usize::from(past.named) {
            let start = self.stack.len();
            self.stack.extend(self.board.row(lane));
            flip(&mut self.stack[start..], chosen);
            past.depth = past.depth.saturating_add(1);
            self.pasts.push(past);
        } else if place == usize::from(past.named) {
            past.named += 1;
        } else {
            // The first unused label is ruled out, and the later ones are no different.
            return;
        }
        let start = self.stack.len();
        self.stack.extend(self.board.row(lane));
        for peer in self.candidates.of(self.candidates.pairs[chosen].0) {
            self.stack[start + peer / WORD] &= !(u64::from(peer != chosen) << (peer % WORD));
        }
        self.pasts.push(past);
    }
}

fn flip(row: &mut [u64], candidate: usize) {
    row[candidate / WORD] ^= 1 << (candidate % WORD);
}

fn masked(row: impl Iterator<Item = u64>, mask: &[u64]) -> Vec<u64> {
    row.zip(mask).map(|(word, mask)| word & mask).collect()
}

impl Walk for Swarm {
    fn next(&mut self, until: u64, watch: &mut Watch) -> Result<Step> {
        if std::mem::take(&mut self.is_at_solution) {
            self.solved.truncate(self.solved.len() - self.program.words);
        }
        while self.solved.is_empty() {
            if self.pasts.is_empty() {
                return Ok(Step::Exhausted);
            } else if self.effort.work >= until {
                return Ok(Step::Paused);
            } else if watch.look().is_err() {
                return Ok(Step::Stopped);
            }
            self.restart_if_lost();
            self.forget_solutions();
            self.round();
        }
        (self.is_at_solution, self.restart_at) = (true, u64::MAX);
        Ok(Step::Solution)
    }

    fn solution(&self, into: &mut Vec<i64>) {
        let row = &self.solved[self.solved.len() - self.program.words..];
        let placed = (0..self.candidates.len()).filter(|at| row[at / WORD] >> (at % WORD) & 1 == 1);
        self.candidates.assignment(placed, into);
        self.naming.iter().for_each(|naming| naming.put_in_order(into));
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
