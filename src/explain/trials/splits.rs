//! Case splits: a line, a cage or a cell has few cases, and each either fails or rules out the same
//! candidate. A split costs what its cases do together.

use std::collections::BTreeMap;

use petgraph::unionfind::UnionFind;

use super::cheapest::{ChainKind, Conclusions};
use super::trial::{Proof, Trial};
use crate::engine::{Block, Var};
use crate::explain::clues::{ClueKind, Line, as_pair};
use crate::explain::findings::{Because, Findings, Link, Reason};
use crate::explain::marks::Cause;
use crate::explain::rating::Technique;
use crate::explain::units::{Candidate, each_once};
use crate::stop::{Stopped, Timer};

/// The most cases of a line, of a set of values, and of a cell.
const MAX_POLARITIES: usize = 4;
const MAX_COMBINATIONS: usize = 6;
const MAX_VALUES: usize = 3;

struct Split {
    technique: Technique,
    cells: Vec<Var>,
    /// Each removes some candidates of the cells, or for one cell's values places one.
    cases: Vec<Vec<Candidate>>,
    /// The clue whose combinations they are.
    source: Option<usize>,
    /// The clues whose consequences go without saying: a line, or one on just these cells.
    free: Vec<usize>,
}

/// What one case comes to.
struct Outcome {
    /// What it costs to fail.
    failure: Option<u64>,
    /// The candidates that it rules out before that, each with its cost and its cause.
    removed: BTreeMap<Candidate, (u64, Cause)>,
}

impl Split {
    fn places(&self) -> bool {
        self.technique == Technique::CaseSplit
    }
}

impl Trial {
    /// Those of up to so many tenths.
    pub fn split_cases(
        &mut self,
        tenths: u8,
        found: &mut Findings,
        timer: &mut Timer,
    ) -> Result<(), Stopped> {
        let lines = self.clues.lines.iter().filter_map(|line| self.polarities(line));
        let mut splits: Vec<Split> = lines.collect();
        (0..self.clues.all.len()).for_each(|clue| splits.extend(self.combinations(clue)));
        splits.extend(self.marks.units.cells.iter().filter_map(|&cell| self.values(cell)));
        if !self.budget.scan(splits.iter().map(|split| split.cases.len()).sum()) {
            return Ok(());
        }
        let mut drawn = Conclusions::new(ChainKind::Short, self);
        for split in &splits {
            timer.step()?;
            drawn.ceiling = tenths.min(found.best.tenths);
            drawn.free.clone_from(&split.free);
            let outcomes = split.cases.iter().map(|case| self.try_case(split, case, &mut drawn));
            for ((cost, _), targets) in agreed(&outcomes.collect::<Vec<_>>()) {
                if let Some(rated) = ChainKind::Short.tenths(cost).filter(|&it| it <= tenths) {
                    let reason = || self.prove_cases(split, &targets, &mut drawn);
                    found.remove(split.technique.at(rated), targets.iter().copied(), reason);
                }
            }
        }
        Ok(())
    }

    /// The candidates of a line fall into classes that no pair joins, such as those with the first
    /// cell low and those with it high. They are told apart at that cell.
    fn polarities(&self, line: &Line) -> Option<Split> {
        let (marks, units) = (&self.marks, &self.marks.units);
        let live = each_once(line.cells.iter().flat_map(|cell| marks.live(cell.index())));
        let place = |var, value| live.binary_search(&units.candidate(var, value)?).ok();
        let mut classes = UnionFind::new(live.len());
        for ([a, b], table) in line.clues.iter().filter_map(|&it| as_pair(&self.clues.all[it])) {
            let pairs = table.rows().filter_map(|row| place(a, row[0]).zip(place(b, row[1])));
            pairs.for_each(|(a, b)| _ = classes.union(a, b));
        }
        let first = 0..marks.count(line.cells[0].index());
        let labels = each_once(first.clone().map(|at| classes.find(at)));
        let others = |label| first.clone().filter(|&at| classes.find(at) != label).collect();
        let others: Vec<Vec<usize>> = labels.into_iter().map(others).collect();
        (2..=MAX_POLARITIES).contains(&others.len()).then(|| Split {
            technique: Technique::Polarity,
            cells: vec![line.cells[0]],
            cases: others.iter().map(|it| it.iter().map(|&at| live[at]).collect()).collect(),
            source: None,
            free: line.clues.clone(),
        })
    }

    fn combinations(&mut self, clue: usize) -> Vec<Split> {
        let is_on_line = self.clues.line_of[clue].is_some();
        if is_on_line || matches!(self.clues.all[clue].kind, ClueKind::House | ClueKind::Totals) {
            return Vec::new();
        }
        let (groups, marks) = (self.clues.combinations(clue, &self.marks), &self.marks);
        let split = |(mut cells, sets): (Vec<Var>, Vec<Block>)| {
            let free = Vec::from_iter((cells == self.clues.all[clue].cells).then_some(clue));
            cells.retain(|&cell| !marks.is_filled(cell));
            let live = cells.iter().flat_map(|cell| marks.live(cell.index()));
            let outside = |set: &Block| {
                live.clone().filter(|&it| set >> marks.units.offset(it) & 1 == 0).collect()
            };
            let is_few = cells.len() > 1 && (2..=MAX_COMBINATIONS).contains(&sets.len());
            let cases = is_few.then(|| sets.iter().map(outside).collect())?;
            Some(Split {
                technique: Technique::Combinations,
                cells,
                cases,
                source: Some(clue),
                free,
            })
        };
        groups.into_iter().filter_map(split).collect()
    }

    fn values(&self, cell: Var) -> Option<Split> {
        // To rule out one of two values is a plain contradiction.
        let has_digits = self.marks.units.network().values(cell).len() > 2;
        let is_few = (2..=MAX_VALUES).contains(&self.marks.count(cell.index()));
        (has_digits && is_few && self.clues.mention(cell)).then(|| Split {
            technique: Technique::CaseSplit,
            cells: vec![cell],
            cases: self.marks.live(cell.index()).map(|candidate| vec![candidate]).collect(),
            source: None,
            free: Vec::new(),
        })
    }

    fn try_case(&mut self, split: &Split, case: &[Candidate], drawn: &mut Conclusions) -> Outcome {
        let root = self.now();
        let failure = self.follow(case, split.places(), drawn).map(|(cost, _)| cost);
        let events = self.marks.trail()[root..].iter().zip(&drawn.costs);
        // What comes with the assumption takes no thought.
        let removed = events.filter(|it| !it.0.holds).map(|(event, &cost)| {
            (event.candidate, if cost == 1 { (0, Cause::Stated) } else { (cost, event.cause) })
        });
        let removed = removed.collect();
        self.retract(root, drawn);
        Outcome { failure, removed }
    }

    /// Each case is its assumption, and the links to its failure or to all the targets.
    fn prove_cases(
        &mut self,
        split: &Split,
        targets: &[Candidate],
        drawn: &mut Conclusions,
    ) -> Reason {
        let (root, mut links) = (self.now(), Vec::new());
        for case in &split.cases {
            let failure = self.follow(case, split.places(), drawn);
            let removals = targets.iter().map(|&target| self.marks.when(target, false, root));
            let proof = match (removals.collect(), failure) {
                (Some(needs), _) => self.widen(Proof { links: Vec::new(), needs }, root, root),
                (None, Some((_, failure))) => self.prove(failure, root, root),
                (None, None) => unreachable!("the case came to one or the other before"),
            };
            self.retract(root, drawn);
            links.push(Link::new(case, split.places(), Because::Assumed));
            links.extend(proof.links.into_iter().filter(|link| link.because != Because::Assumed));
        }
        let mut known = Reason::of(split.cells.iter().map(|cell| cell.index()));
        if let Some(clue) = split.source {
            known.clues.push(clue);
            known.bases.extend(self.clues.all[clue].units());
        }
        self.reason_beside(Reason { split: split.cells.clone(), ..known }, links)
    }
}

/// The candidates that no case leaves, by their total cost and by how each case rules them out.
fn agreed(outcomes: &[Outcome]) -> BTreeMap<(u64, Vec<Option<Cause>>), Vec<Candidate>> {
    let mut agreed = BTreeMap::<_, Vec<Candidate>>::new();
    // Any case that stands has them all.
    let standing = outcomes.iter().find(|outcome| outcome.failure.is_none());
    let sources = standing.map_or(outcomes, std::slice::from_ref);
    for target in each_once(sources.iter().flat_map(|it| it.removed.keys().copied())) {
        let way = |outcome: &Outcome| match outcome.removed.get(&target) {
            Some(&(cost, cause)) => Some((cost, Some(cause))),
            None => Some((outcome.failure?, None)),
        };
        let ways: Option<(Vec<u64>, Vec<_>)> = outcomes.iter().map(way).collect();
        // If only one case has it, and that does not fail, a plain contradiction says it better.
        let is_split = |(costs, causes): &(Vec<u64>, Vec<_>)| {
            causes.contains(&None) || costs.iter().filter(|&&cost| cost > 0).count() != 1
        };
        if let Some((costs, causes)) = ways.filter(is_split) {
            agreed.entry((costs.iter().sum(), causes)).or_default().push(target);
        }
    }
    agreed
}
