//! Short chains on one value, from the skyscraper up. Their nodes may be groups of candidates.

use crate::engine::{Block, ones, without_lowest};
use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Marks;
use crate::explain::rating::{Rating, Technique};
use crate::explain::units::{Candidate, Unit, each_once};
use crate::lists::Lists;
use crate::stop::{Stopped, Timer};

/// The easiest chain of each number of strong links, from two.
pub const EASIEST: [Rating; 3] =
    [Technique::Skyscraper.at(40), Technique::Coloring.at(54), Technique::Coloring.at(58)];
/// Tenths that a group adds.
const GROUPED: usize = 3;
pub const GROUPED_TURBOT: Rating = Technique::TurbotFish.at(EASIEST[0].tenths + GROUPED as u8);

/// A house has its value in `from` or in `to`. Each part is a list in [`XChains::parts`].
#[derive(Clone, Copy)]
struct StrongLink {
    unit: Unit,
    from: usize,
    to: usize,
}

struct XChains<'a> {
    marks: &'a Marks,
    parts: Lists<Candidate>,
    /// By part: the candidates outside its house that see all of it.
    beyond: Lists<Candidate>,
    /// By the first candidate of `from`.
    links: Lists<StrongLink>,
}

pub fn find<const LINKS: usize, const WITH_GROUPS: bool>(
    marks: &Marks,
    found: &mut Findings,
    timer: &mut Timer,
) -> Result<(), Stopped> {
    let (parts, beyond, links) = Default::default();
    let (mut chains, mut links) = (XChains { marks, parts, beyond, links }, Vec::new());
    for (house, group) in marks.units.groups_that(|group| group.is_house && group.is_narrow) {
        timer.step()?;
        let overlaps = if WITH_GROUPS { &group.overlaps[..] } else { &[] };
        for unit in marks.units.in_group(house) {
            if marks.count(unit) == 2 || WITH_GROUPS && marks.count(unit) > 2 {
                chains.add_links(unit, overlaps, &mut links);
            }
        }
    }
    let by_start = links.iter().map(|link| (chains.parts[link.from][0], *link));
    chains.links = Lists::grouped(marks.units.candidates().len(), by_start);
    for first in chains.links.iter().flatten() {
        timer.step()?;
        chains.extend(&mut [first; LINKS], 1, found);
    }
    Ok(())
}

impl XChains<'_> {
    /// Each way to split a unit in two parts that are single candidates or lie in one overlap.
    fn add_links(&mut self, unit: Unit, overlaps: &[(usize, Block)], links: &mut Vec<StrongLink>) {
        let (marks, units, live) = (self.marks, &self.marks.units, self.marks.mask(unit));
        let groups = overlaps.iter().map(|overlap| overlap.1 & live);
        let masks =
            ones(live).map(|bit| 1 << bit).chain(groups.filter(|&it| without_lowest(it) != 0));
        // Dense rules, such as a knight's move, give one part or one peer many times over.
        let masks = each_once(masks.filter(|&mask| mask != live));
        let halves = masks.iter().copied().filter(|&from| masks.iter().any(|to| from | to == live));
        let first = self.parts.len();
        for half in halves.clone() {
            let part = ones(half).map(|bit| units.member(unit, bit));
            self.parts.push(part.clone());
            let part = &self.parts[self.parts.len() - 1];
            let others = units.of(part[0]).skip(1).filter(|&other| other != unit);
            let sees_all = |&it: &Candidate| part[1..].iter().all(|&other| units.sees(it, other));
            let seen =
                others.flat_map(|other| marks.live(other)).filter(|&it| !units.holds(unit, it));
            self.beyond.push(each_once(seen.filter(sees_all)));
        }
        for (from, from_mask) in (first..).zip(halves.clone()) {
            for (to, _) in (first..).zip(halves.clone()).filter(|to| from_mask | to.1 == live) {
                if !self.beyond[from].is_empty() && !self.beyond[to].is_empty() {
                    links.push(StrongLink { unit, from, to });
                }
            }
        }
    }

    fn extend<'a>(&'a self, path: &mut [&'a StrongLink], len: usize, found: &mut Findings) {
        let beyond = &self.beyond[path[len - 1].to];
        if len == path.len() {
            let targets =
                beyond.iter().copied().filter(|it| self.beyond[path[0].from].contains(it));
            if targets.clone().next().is_some() {
                let links =
                    path.iter().map(|it| (it.unit, &self.parts[it.from], &self.parts[it.to]));
                found.remove(self.rating(path), targets, || Reason::of_strong_links(links));
            }
            return;
        }
        for &start in beyond {
            for link in &self.links[start] {
                if self.parts[link.from][1..].iter().all(|it| beyond.contains(it))
                    && path[..len].iter().all(|used| used.unit != link.unit)
                {
                    path[len] = link;
                    self.extend(path, len + 1, found);
                }
            }
        }
    }

    fn rating(&self, path: &[&StrongLink]) -> Rating {
        let (units, links) = (&self.marks.units, path.iter().copied());
        let families = each_once(links.clone().map(|link| units.group(link.unit)?.family));
        let is_grouped =
            links.clone().any(|link| self.parts[link.from].len() + self.parts[link.to].len() > 2);
        let tenths = match families[..] {
            _ if is_grouped => GROUPED,
            [Some(_)] => 0,
            [_] | [_, _] => 1,
            _ => 2,
        };
        let is_strong = |(a, b): (&StrongLink, &StrongLink)| {
            let (end, start) = (self.parts[a.to][0], self.parts[b.from][0]);
            units.of(end).any(|unit| self.marks.partner(unit, end) == Some(start))
        };
        let technique = match (path.len(), tenths, families[0]) {
            (2, 0, _) => Technique::Skyscraper,
            (2, 1, Some(_)) => Technique::TwoStringKite,
            (2, ..) => Technique::TurbotFish,
            _ if !is_grouped && links.clone().zip(links.skip(1)).all(is_strong) => {
                Technique::Coloring
            }
            _ => Technique::XChain,
        };
        technique.at(EASIEST[path.len() - 2].tenths).plus(tenths)
    }
}
