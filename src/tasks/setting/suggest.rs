//! Offers clues that would take a puzzle nearer to one solution.
//!
//! Clues are placed by their rule's signature, and tried on a sample of the solutions, with no other
//! clue beside them. Those that leave the fewest of the sample, but some, go into the whole puzzle
//! to be counted.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::clues::Clues;
use super::fairness::rating;
use super::placements::{Placement, Signature};
use super::relaxations::fill;
use super::{Draft, Setter, editing};
use crate::engine::{Values, Var};
use crate::error::{Error, Result};
use crate::explain::Rating;
use crate::network::{Erasure, Network, Passage};
use crate::search::{Collected, End, Givens, Goal, Prober, Strategy};
use crate::stop::{Stopped, unless_stopped};

const GIVEN: &str = "given";
/// Solutions are counted up to this, and past it estimated from so many samples.
pub(crate) const MAX_COUNTED: u64 = 1_000;
const ESTIMATE_SAMPLES: u64 = 200;
/// The solutions that clues are tried on.
const SAMPLE: usize = 24;
/// Of each kind: the most places that are tried, and the clues that are counted beyond those asked for.
const MAX_PLACEMENTS: usize = 400;
const SPARE_COUNTS: usize = 20;
/// The greatest number that is tried on a clue.
const MAX_NUMBER: i64 = 200;

/// How many solutions there are.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Remainder {
    Exactly(u64),
    /// More than are counted: the logarithm of an estimate, or of that limit if it is more.
    About(f64),
}

/// A clue that [`Solver::suggest`](crate::Solver::suggest) offers, and what it leaves.
#[derive(Clone, Debug)]
pub struct Suggestion {
    text: String,
    pub(crate) remainder: Remainder,
    rating: Option<Rating>,
}

impl Suggestion {
    /// The statement to add. It may need `use variants`.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of solutions that it leaves, unless that is over 1,000.
    pub fn count(&self) -> Option<u64> {
        if let Remainder::Exactly(count) = self.remainder { Some(count) } else { None }
    }

    /// The rating of the puzzle, if it leaves one solution that fog does not make a guess of.
    pub fn rating(&self) -> Option<Rating> {
        self.rating
    }
}

pub(crate) struct Suggestions {
    /// `None` if time ran out first.
    pub before: Option<Remainder>,
    pub offers: Vec<Suggestion>,
    /// Those for which no clue was found that keeps some solutions and rules out others.
    pub fruitless: Vec<String>,
    pub is_complete: bool,
}

/// A statement, with how many of the sample it leaves, and its cells.
type Proposal = (usize, usize, String);

struct Suggester<'s, 'a> {
    setter: &'s mut Setter<'a>,
    /// The model file, with the library; its network; and the file less its clues, which loads sooner.
    text: String,
    network: Arc<Network>,
    rules: String,
    /// By variable.
    sample: Vec<Vec<i64>>,
    random: Pcg64Mcg,
}

impl Setter<'_> {
    pub fn suggest(&mut self, kinds: &[&str], number: usize) -> Result<Suggestions> {
        self.network().refuse_objective("the command `suggest`")?;
        editing::check_whole(self.network())?;
        let givens =
            self.givens.values().map(|(at, value)| (self.network().variables()[at], value));
        let text = Draft::of_givens(self.network(), givens.collect()).text();
        let text = text.ok_or_else(|| {
            Error::unsuitable("clues are suggested only for a model file or a grid")
        })?;
        let text = editing::with_variants(&text, "");
        let network = Arc::new(load(self.network(), &text)?);
        let clues = Clues::of_network(&network)?;
        let linked = Vec::from_iter(clues.entries.iter().map(|it| it.is_linked()));
        let rules =
            clues.text(&linked).filter(|it| load(&network, it).is_ok()).unwrap_or(text.clone());
        let random = Pcg64Mcg::seed_from_u64(self.strategy.settings().seed);
        let mut suggester = Suggester {
            setter: self,
            text,
            network: Arc::clone(&network),
            rules,
            sample: Vec::new(),
            random,
        };
        let (offers, fruitless) = Default::default();
        let mut found = Suggestions { before: None, offers, fruitless, is_complete: false };
        found.is_complete = unless_stopped(suggester.run(kinds, number, &mut found))?.is_some();
        found.offers.sort_by(|a, b| {
            let key = |it: &Suggestion| (it.remainder, it.rating.is_none(), it.rating);
            key(a).partial_cmp(&key(b)).expect("no estimate is undefined")
        });
        Ok(found)
    }
}

/// Loads a text in the place of a network's own.
fn load(network: &Network, text: &str) -> Result<Network> {
    network.script.as_ref().expect("it has a text").source.load(text)
}

/// The rule that a statement calls, if it is one call that has arguments.
fn rule_of(passage: &Passage) -> Option<&str> {
    let (rule, rest) = passage.clue.text.split_once('(')?;
    let is_name = rule.chars().all(|it| it.is_alphanumeric() || it == '_');
    (passage.erasure == Erasure::Statement && is_name && rest != ")").then_some(rule)
}

impl Suggester<'_, '_> {
    fn run(&mut self, kinds: &[&str], number: usize, found: &mut Suggestions) -> Result<()> {
        let (were_asked_for, kinds) = (!kinds.is_empty(), self.kinds(kinds)?);
        let strategy = self.strategy(Network::clone(&self.network))?;
        let (before, solutions) = remainder(&strategy, true)?;
        if let Remainder::Exactly(count @ ..=1) = before {
            let has =
                if count == 0 { "no solution; `check` says why" } else { "one solution already" };
            return Err(Error::unsuitable(format!("the puzzle has {has}")));
        }
        found.before = Some(before);
        self.sample = solutions.sample(&mut self.random, SAMPLE).cloned().collect();
        // The first of very many solutions are nearly all alike.
        if let Remainder::About(_) = before {
            let mut prober = Prober::new(&strategy);
            for solution in &mut self.sample {
                fill(&mut prober, self.random.next_u64(), &mut self.setter.monitor)?;
                *solution = prober.assignment().to_vec();
            }
        }
        for (done, (kind, signature)) in kinds.iter().enumerate() {
            (self.setter.progress)(done as u64, kinds.len() as u64);
            let mut proposals = match signature {
                Some(signature) => match self.calls(kind, signature) {
                    Err(refusal) if !were_asked_for && !refusal.is_stop() => Vec::new(),
                    calls => calls?,
                },
                None => self.givens(),
            };
            proposals.retain(|it| (1..self.sample.len()).contains(&it.0));
            proposals.sort_by_key(|it| (it.0, it.1));
            proposals.truncate(number.saturating_add(SPARE_COUNTS));
            found.fruitless.extend(proposals.is_empty().then(|| kind.clone()));
            self.offer(&proposals, number, &mut found.offers)?;
        }
        Ok(())
    }

    /// Each with its signature, but for givens.
    fn kinds(&self, asked: &[&str]) -> Result<Vec<(String, Option<Signature>)>> {
        let script = self.network.script.as_ref().expect("it has a text");
        let kind = |name: &str| {
            let signature = || Signature::new(name, &script.source.parameters(name)?);
            Ok((name.to_owned(), (name != GIVEN).then(signature).transpose()?))
        };
        if !asked.is_empty() {
            return BTreeSet::from_iter(asked).into_iter().map(|name| kind(name)).collect();
        }
        let in_use = BTreeSet::from_iter(script.passages.iter().filter_map(rule_of));
        Ok(in_use.into_iter().chain([GIVEN]).filter_map(|name| kind(name).ok()).collect())
    }

    fn strategy(&self, network: Network) -> Result<Strategy> {
        Strategy::new(Arc::new(network), self.setter.strategy.settings().clone())
    }

    fn givens(&mut self) -> Vec<Proposal> {
        let mut proposals = Vec::new();
        for &var in self.network.variables() {
            let values = self.sample.iter().map(|solution| solution[var.index()]);
            for value in BTreeSet::from_iter(values.clone()) {
                let (left, name) = (
                    values.clone().filter(|&it| it == value).count(),
                    &self.network.declared(var).name,
                );
                proposals.push((left, 1, format!("{name} == {value}")));
            }
        }
        proposals.shuffle(&mut self.random);
        proposals
    }

    /// It is an error if the rule refuses every call.
    fn calls(&mut self, rule: &str, signature: &Signature) -> Result<Vec<Proposal>> {
        let network = Arc::clone(&self.network);
        let grid = network.grid().filter(|grid| grid.has_vars());
        let grid = grid.ok_or_else(|| {
            Error::unsuitable("without a grid of cells, only a `given` can be suggested")
        })?;
        // A rule that takes one cell and no number, as `odd` does, marks each cell by itself.
        let single = signature.placements(grid, 1, &mut self.random).pop();
        let is_mark = !signature.has_number()
            && single.is_some_and(|it| {
                it.cells.len() == 1
                    && self.alone(&signature.call(&it, 0, &self.sample[0], &network)).is_ok()
            });
        let mut placements =
            signature.placements(grid, if is_mark { 1 } else { 2 }, &mut self.random);
        let taken = self.cells_of(rule);
        let varies =
            |var: &Var| self.sample.iter().any(|it| it[var.index()] != self.sample[0][var.index()]);
        placements.retain(|Placement { cells, .. }| {
            let overlaps = signature.has_path() && cells.iter().any(|cell| taken.contains(cell));
            !overlaps && (cells.is_empty() || cells.iter().any(varies))
        });
        let (mut proposals, mut refusal, mut seen) = (Vec::new(), None, BTreeSet::new());
        let mut has_loaded = false;
        for placement in placements.iter().take(MAX_PLACEMENTS) {
            let solution = self.sample.choose(&mut self.random).expect("there are several").clone();
            let total = placement.cells.iter().map(|var| solution[var.index()]).sum::<i64>();
            let mut others =
                Vec::from_iter((0..=total.min(MAX_NUMBER)).filter(|_| signature.has_number()));
            others.shuffle(&mut self.random);
            for number in [total].into_iter().chain(others) {
                let call = signature.call(placement, number, &solution, &network);
                self.setter.monitor.timer.look()?;
                let holds = match self.alone(&call) {
                    Ok(alone) => self.holds_in_sample(alone)?,
                    Err(error) => {
                        refusal = Some(error);
                        continue;
                    }
                };
                has_loaded = true;
                let left = holds.iter().filter(|&&it| it).count();
                // A cage is the same whichever way its cells are listed.
                if left > 0 && seen.insert((BTreeSet::from_iter(placement.cells.clone()), holds)) {
                    proposals.push((left, placement.cells.len(), call));
                }
                if left > 0 {
                    break;
                }
            }
        }
        match refusal.filter(|_| !has_loaded) {
            Some(error) => Err(error.within(format_args!("clues of `{rule}` cannot be suggested"))),
            None => Ok(proposals),
        }
    }

    /// Those that calls of a rule are on.
    fn cells_of(&self, rule: &str) -> BTreeSet<Var> {
        let passages = self.network.script.iter().flat_map(|script| &script.passages);
        let own = passages.filter(|it| rule_of(it) == Some(rule));
        let constraints = own.flat_map(|it| &self.network.constraints()[it.constraints.clone()]);
        constraints.flat_map(|it| it.relation.scope()).collect()
    }

    /// The constraints of one more statement, and no others.
    fn alone(&self, statement: &str) -> Result<Network> {
        let network = load(&self.network, &editing::extended(&self.rules, statement))?;
        let passages = network.script.iter().flat_map(|script| &script.passages);
        let own =
            passages.rev().find(|it| it.clue.text == statement).map(|it| it.constraints.clone());
        Ok(network.filtered(|at| own.as_ref().is_some_and(|own| own.contains(&at))))
    }

    fn holds_in_sample(&mut self, clue: Network) -> Result<Vec<bool>> {
        let mut prober = Prober::new(&self.strategy(clue)?);
        let (shown, monitor) = (self.network.variables(), &mut self.setter.monitor);
        let holds = |solution: &Vec<i64>| {
            let values = shown.iter().map(|var| Values::single(solution[var.index()]));
            prober.pose(&Vec::from_iter(values.enumerate()), monitor)?;
            Ok(prober.exists(None, u64::MAX, monitor)? == Some(true))
        };
        self.sample.iter().map(holds).collect()
    }

    /// Adds so many of the best to the `offers`. If it is stopped, they are the best so far.
    fn offer(
        &self,
        proposals: &[Proposal],
        number: usize,
        offers: &mut Vec<Suggestion>,
    ) -> Result<()> {
        let (first, settings) = (offers.len(), self.setter.strategy.settings());
        let with = |statement: &str| load(&self.network, &editing::extended(&self.text, statement));
        for (_, _, text) in proposals {
            // Beside the other clues it may be refused, or change what they say.
            let Ok(network) = with(text) else { continue };
            let (remainder, _) = remainder(&self.strategy(network)?, false)?;
            if remainder != Remainder::Exactly(0) {
                let at = first + offers[first..].partition_point(|it| it.remainder <= remainder);
                offers.insert(at, Suggestion { text: text.clone(), remainder, rating: None });
                offers.truncate(first.saturating_add(number));
            }
        }
        for offer in offers[first..].iter_mut().filter(|it| it.count() == Some(1)) {
            offer.rating = rating(with(&offer.text)?, Rating::HIGHEST, settings)?;
        }
        Ok(())
    }
}

/// With the solutions that were counted, if it `shows_solutions`.
fn remainder(strategy: &Strategy, shows_solutions: bool) -> Result<(Remainder, Vec<Vec<i64>>)> {
    let (goal, mut found) =
        (Goal { limit: MAX_COUNTED + 1, shows_solutions }, Collected::default());
    strategy.runner().run(Givens::BARE, goal, &mut found)?;
    let (solutions, stats) =
        found.puzzles.pop().filter(|it| it.1.end != End::Stopped).ok_or(Stopped)?;
    if stats.solutions <= MAX_COUNTED {
        return Ok((Remainder::Exactly(stats.solutions), solutions));
    }
    let estimate = Setter::new(strategy, Givens::BARE, &|_, _| {}).estimate(ESTIMATE_SAMPLES)?;
    Ok((Remainder::About(estimate.log10().max((MAX_COUNTED as f64).log10())), solutions))
}
