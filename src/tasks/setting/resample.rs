//! Makes a puzzle out of the clues that its model declares.
//!
//! A random solution is described by every clue that is true of it. While a second solution fits
//! those too, the clues near a place where the two differ are drawn again (as in Moser and Tardos'
//! resampling), so that what is settled elsewhere stays so. Then the spare clues are dropped.
//!
//! Where a dropped clue leaves a word such as `#`, those words are part of the layout. They are
//! scattered at first, and each resampling adds, moves or removes one.

use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::clues::Clues;
use super::minimize::groups;
use super::openings::{Filled, Openings};
use super::relaxations::Relaxations;
use super::symmetry::Images;
use super::{Draft, Setter};
use crate::error::Result;
use crate::network::{Erasure, Network, Place};
use crate::search::{Monitor, Prober, Strategy};

const DOT: &str = ".";
/// A clue that would leave this is kept, as a printed puzzle seldom has one.
const UNKNOWN: &str = "?";
/// It begins with the most varied of so many solutions, and keeps this share of that variety.
const SAMPLES: usize = 8;
const MIN_VARIETY: f64 = 0.85;
const ROUNDS_PER_OPENING: usize = 6;
/// The work that each search gets, for each variable of a solution.
const BUDGET_PER_VARIABLE: u64 = 50_000;
/// The share of the openings that a layout begins with.
const DENSITY: std::ops::Range<f64> = 0.1..0.2;
/// The chance that a word of the layout goes where one comes. Without that they would only get more.
const MOVING: f64 = 0.7;
/// In cells.
const MAX_RADIUS: i64 = 3;

/// The clues of some solution.
struct Described {
    words: Vec<String>,
    /// How many of its values are not the commonest. A tiny loop is soon unique, and is no puzzle.
    variety: usize,
}

pub(super) struct Resampler<'a> {
    pub strategy: &'a Strategy,
    pub openings: &'a Openings<'a>,
    pub images: &'a Images,
}

impl Resampler<'_> {
    /// `None` if it came to nothing.
    pub fn make(&self, mut setter: Setter, random: &mut impl Rng) -> Result<Option<Draft>> {
        let mut samples = Vec::new();
        for _ in 0..SAMPLES {
            samples.extend(self.described(self.scattered(random), &mut setter.monitor, random)?);
        }
        let (mut next, mut ambiguous) = (samples.into_iter().max_by_key(|it| it.variety), None);
        let least = next.as_ref().map_or(0.0, |best| MIN_VARIETY * best.variety as f64);
        for _ in 0..ROUNDS_PER_OPENING * self.openings.all.len() {
            if let Some(Described { words, .. }) = next.filter(|it| it.variety as f64 >= least)
                && let Ok(filled) = self.openings.fill(&words)
            {
                let strategy = self.strategy_for(&filled.network)?;
                match &two_solutions(&strategy, &mut setter.monitor)?[..] {
                    [only] => {
                        return self.minimal(&filled, (&strategy, only), setter, random).map(Some);
                    }
                    [one, other] => {
                        ambiguous = Some((words, differences(&filled.network, one, other)))
                    }
                    _ => {}
                }
            }
            let Some((words, places)) = &ambiguous else { break };
            let shaken = self.shaken(words.clone(), places.choose(random).copied(), random);
            next = self.described(shaken, &mut setter.monitor, random)?;
        }
        Ok(None)
    }

    fn strategy_for(&self, network: &Network) -> Result<Strategy> {
        Strategy::new(Arc::new(network.clone()), self.strategy.settings().clone())
    }

    fn place(&self, opening: usize) -> Option<Place> {
        let grid = self.strategy.compiled.network.grid()?;
        Some(Place::of_cell(grid.position(self.openings.all[opening].cell?)))
    }

    /// The openings within so many half cells of a place. Those outside the grid are near to all.
    fn near(&self, centre: Option<Place>, reach: i64) -> impl Iterator<Item = usize> {
        let is_near = move |(a, b): (Place, Place)| {
            (a.row - b.row).abs() + (a.column - b.column).abs() <= reach
        };
        (0..self.openings.all.len())
            .filter(move |&at| self.place(at).zip(centre).is_none_or(is_near))
    }

    /// An opening, with those that the symmetry ties to it.
    fn orbit(&self, opening: usize) -> Vec<usize> {
        let all = &self.openings.all;
        let Some(cell) = all[opening].cell.filter(|_| !self.images.is_trivial()) else {
            return vec![opening];
        };
        self.images
            .orbit(cell)
            .filter_map(|image| all.iter().position(|it| it.cell == Some(image)))
            .collect()
    }

    fn is_layout(&self, opening: usize) -> bool {
        !self.openings.all[opening].is_blank
    }

    fn toggle(&self, words: &mut [String], opening: usize) {
        let word = if words[opening] == DOT { &self.openings.all[opening].blank } else { DOT };
        self.orbit(opening)
            .into_iter()
            .filter(|&it| self.is_layout(it))
            .for_each(|it| words[it] = word.into());
    }

    /// No two are side by side, which many rules forbid.
    fn scattered(&self, random: &mut impl Rng) -> Vec<String> {
        let mut words = self.openings.words();
        let mut layout = Vec::from_iter((0..words.len()).filter(|&at| self.is_layout(at)));
        layout.shuffle(random);
        let wanted = (random.random_range(DENSITY) * layout.len() as f64).ceil() as usize;
        for &opening in &layout {
            let has_room = layout.iter().filter(|&&at| words[at] != DOT).count() < wanted;
            if has_room && self.near(self.place(opening), 2).all(|at| words[at] == DOT) {
                self.toggle(&mut words, opening);
            }
        }
        words
    }

    /// The words with the clues near a place dropped, and the layout changed there.
    fn shaken(
        &self,
        mut words: Vec<String>,
        centre: Option<Place>,
        random: &mut impl Rng,
    ) -> Vec<String> {
        for opening in self
            .near(centre, 2 * random.random_range(1..=MAX_RADIUS) + 1)
            .flat_map(|it| self.orbit(it))
        {
            if words[opening] != DOT {
                words[opening].clone_from(&self.openings.all[opening].blank);
            }
        }
        let layout = Vec::from_iter(self.near(centre, 2).filter(|&at| self.is_layout(at)));
        let placed = Vec::from_iter(
            self.near(centre, 4).filter(|&at| self.is_layout(at) && words[at] != DOT),
        );
        let removed = placed.choose(random).filter(|_| random.random_bool(MOVING));
        layout
            .choose(random)
            .into_iter()
            .chain(removed)
            .for_each(|&opening| self.toggle(&mut words, opening));
        words
    }

    /// The words with their blanks filled in from a random solution, if one is found.
    fn described(
        &self,
        mut words: Vec<String>,
        monitor: &mut Monitor,
        random: &mut impl Rng,
    ) -> Result<Option<Described>> {
        monitor.timer.look()?;
        // A model may `require` something of its layout.
        let Ok(filled) = self.openings.fill(&words) else { return Ok(None) };
        let mut prober = Prober::new(&self.strategy_for(&filled.network)?);
        if !prober.fill(random.next_u64(), budget(&filled.network), monitor)? {
            return Ok(None);
        }
        let found = filled.true_words(prober.assignment(), random.random::<u16>().into())?;
        let is_blank = |&(at, _): &(usize, String)| words[at] == self.openings.all[at].blank;
        let found = hashbrown::HashMap::<_, _>::from_iter(found.into_iter().filter(is_blank));
        for (&opening, word) in &found {
            if self.orbit(opening).iter().all(|image| found.contains_key(image)) {
                words[opening].clone_from(word);
            }
        }
        let undescribed =
            words.iter_mut().zip(self.openings.words()).filter(|(word, _)| *word == UNKNOWN);
        undescribed.for_each(|(word, first)| *word = first);
        let mut solution = prober.solution();
        solution.sort_unstable();
        let commonest = solution.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
        Ok(Some(Described { words, variety: solution.len() - commonest }))
    }

    fn minimal(
        &self,
        filled: &Filled,
        (strategy, solution): (&Strategy, &[i64]),
        setter: Setter,
        random: &mut impl Rng,
    ) -> Result<Draft> {
        let clues = Clues::of_network(&strategy.compiled.network)?;
        let passage = |group: &Vec<usize>| clues.entries[group[0]].passage;
        let mut groups = groups(&clues, self.images, random);
        let is_new = |&index: &usize| {
            clues.entries[index]
                .passage
                .is_some_and(|it| it.spans.iter().all(|it| filled.opening(it).is_some()))
        };
        groups.retain(|group| group.iter().all(is_new));
        let (new, all) = (groups.iter().map(Vec::len).sum::<usize>(), groups.len());
        groups.retain(|it| {
            passage(it).map(|it| &it.erasure).and_then(Erasure::blank) != Some(UNKNOWN)
        });
        let mut setter = Setter { strategy, ..setter };
        let draft = Relaxations::new(&mut setter, &clues).reduce(&groups, solution, None)?;
        let network =
            Arc::new(self.openings.tidied(draft.statements.as_deref().unwrap_or_default())?);
        let (clues, is_minimal) =
            (draft.clues + new - clues.len(), draft.is_minimal && groups.len() == all);
        Ok(Draft { network, statements: None, clues, is_minimal, ..draft })
    }
}

fn budget(network: &Network) -> u64 {
    BUDGET_PER_VARIABLE * network.variables().len() as u64
}

/// The shown values of the only solution, or of two. There are none if the budget runs out.
fn two_solutions(strategy: &Strategy, monitor: &mut Monitor) -> Result<Vec<Vec<i64>>> {
    let (network, mut prober, mut found) =
        (&strategy.compiled.network, Prober::new(strategy), Vec::new());
    let note = |assignment: &[i64]| {
        let shown = Vec::from_iter(network.variables().iter().map(|var| assignment[var.index()]));
        if found.len() < 2 && !found.contains(&shown) {
            found.push(shown);
        }
    };
    prober.pose([], monitor)?;
    let count = prober.count(None, 2, |work| work > budget(network), note, monitor)?;
    Ok(if count.is_some() || found.len() == 2 { found } else { Vec::new() })
}

fn differences(network: &Network, one: &[i64], other: &[i64]) -> Vec<Place> {
    let differing =
        network.variables().iter().zip(one.iter().zip(other)).filter(|(_, (a, b))| a != b);
    differing.filter_map(|(&var, _)| network.grid()?.place_of(var)).collect()
}
