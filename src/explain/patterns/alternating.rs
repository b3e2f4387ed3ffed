//! Alternating chains: if the first candidate is false the last is true, so what sees both goes.

use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Marks;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit};
use crate::stop::{Stopped, Timer};

pub const EASIEST: Rating = Technique::Coloring.at(65);
const KINDS: [Technique; 4] =
    [Technique::Coloring, Technique::XChain, Technique::XyCycle, Technique::AlternatingChain];

pub fn find(marks: &Marks, found: &mut Findings, timer: &mut Timer) -> Result<(), Stopped> {
    let len = marks.units.candidates().len();
    let mut traversal = Traversal {
        marks,
        strong_parents: vec![None; len],
        weak_parents: vec![None; len],
        sees_start: vec![false; len],
        trues: Vec::new(),
        falses: Vec::new(),
    };
    for kind in KINDS {
        for start in marks.open() {
            timer.step()?;
            traversal.run(start, kind, found);
        }
    }
    Ok(())
}

/// A ring is rated without the links to its target, and is a little easier to see.
fn rating(kind: Technique, strong_links: u64, is_ring: bool) -> Rating {
    let tenths = match kind {
        Technique::AlternatingChain => 70,
        _ if is_ring => 65,
        _ => 66,
    };
    kind.at(tenths).lengthened(2 * (strong_links - u64::from(is_ring)))
}

struct Traversal<'a> {
    marks: &'a Marks,
    /// By candidate, as are the next two: the false candidate that made it true, and their unit.
    strong_parents: Vec<Option<(Candidate, Unit)>>,
    /// The true candidate that made it false.
    weak_parents: Vec<Option<Candidate>>,
    sees_start: Vec<bool>,
    /// In the order that they were reached.
    trues: Vec<Candidate>,
    falses: Vec<Candidate>,
}

impl Traversal<'_> {
    /// Breadth first, so that each end is reached by a shortest chain.
    fn run(&mut self, start: Candidate, kind: Technique, found: &mut Findings) {
        let (marks, units) = (self.marks, &self.marks.units);
        let is_cell = |unit: Unit| units.owner(unit).is_none();
        let may_be_strong = |&unit: &Unit| match kind {
            Technique::AlternatingChain => true,
            _ => is_cell(unit) == (kind == Technique::XyCycle),
        };
        let may_be_weak = |&unit: &Unit| match kind {
            Technique::AlternatingChain => true,
            Technique::Coloring => {
                !is_cell(unit) && marks.count(unit) == 2 && units.is_complete[unit]
            }
            _ => !is_cell(unit),
        };
        marks.peers(start).for_each(|peer| self.sees_start[peer] = true);
        self.falses.push(start);
        let (mut strong_links, mut falses_done) = (1, 0);
        while falses_done < self.falses.len() && found.wants(rating(kind, strong_links, true)) {
            let trues_done = self.trues.len();
            for &from in &self.falses[falses_done..] {
                for unit in units.of(from).filter(may_be_strong) {
                    if let Some(to) =
                        marks.partner(unit, from).filter(|&to| self.strong_parents[to].is_none())
                    {
                        self.strong_parents[to] = Some((from, unit));
                        self.trues.push(to);
                    }
                }
            }
            falses_done = self.falses.len();
            for &end in &self.trues[trues_done..] {
                self.conclude(end, kind, strong_links, found);
                for peer in units.of(end).filter(may_be_weak).flat_map(|unit| marks.live(unit)) {
                    if peer != end && peer != start && self.weak_parents[peer].is_none() {
                        self.weak_parents[peer] = Some(end);
                        self.falses.push(peer);
                    }
                }
            }
            strong_links += 1;
        }
        marks.peers(start).for_each(|peer| self.sees_start[peer] = false);
        self.trues.drain(..).for_each(|candidate| self.strong_parents[candidate] = None);
        self.falses.drain(..).for_each(|candidate| self.weak_parents[candidate] = None);
    }

    fn conclude(&self, end: Candidate, kind: Technique, strong_links: u64, found: &mut Findings) {
        let (marks, units, start) = (self.marks, &self.marks.units, self.falses[0]);
        let is_ring = self.sees_start[end] && units.var(end) != units.var(start);
        if is_ring || kind != Technique::XyCycle {
            let is_allowed = |&target: &Candidate| {
                kind == Technique::AlternatingChain || units.var(target) != units.var(end)
            };
            let targets = marks.peers(end).filter(|&it| self.sees_start[it]).filter(is_allowed);
            found.remove(rating(kind, strong_links, is_ring), targets, || self.reason(end));
        }
    }

    fn reason(&self, end: Candidate) -> Reason {
        let (mut links, mut next) = (Vec::new(), Some(end));
        while let Some((to, Some((from, unit)))) = next.map(|to| (to, self.strong_parents[to])) {
            links.push((unit, [from], [to]));
            next = self.weak_parents[from];
        }
        Reason::of_strong_links(links.into_iter().rev())
    }
}
