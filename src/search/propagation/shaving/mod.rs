//! Shaving: each value of a variable is tried under the other rules, and every variable is
//! narrowed to the union of what the surviving trials leave it. That removes the values that fail.
//!
//! It goes on until nothing more is removed. The last trials of each variable, made on the final
//! domains, also tell a policy how much work it would leave.
//!
//! Trials are made in [`lanes`] where the rules allow it, and otherwise one at a time in the store.

mod lanes;

use super::meter::Source;
use super::{Culprit, Fixpoint, Halt, Rule};
use crate::engine::{Block, Change, Domains, Var};
use crate::stop::Timer;
use lanes::LaneTrials;

#[derive(Default)]
pub(in crate::search) struct Shaver {
    /// Whether shaving is among the rules. If not, trials are made for the estimates alone.
    narrows: bool,
    /// By variable, or empty if they are not wanted: the share of the search space that its trials
    /// leave, added up. The space is the product of the sizes of all domains.
    estimates: Vec<f64>,
    lanes: Option<Box<LaneTrials>>,
    /// The blocks that the trials have narrowed, and what they left.
    narrowed: Vec<(Var, usize, Block)>,
    /// Scratch: the values being tried.
    values: Vec<i64>,
    /// Scratch: the variables that a trial narrowed, and by variable its size then, or else 0.
    touched: Vec<Var>,
    sizes: Vec<usize>,
}

impl Shaver {
    /// `None` if there is no call for trials.
    pub fn new(fixpoint: &Fixpoint, wants_estimates: bool) -> Option<Self> {
        let narrows = fixpoint.rules.contains(&Rule::Shaving);
        let estimated = if wants_estimates { fixpoint.compiled.network.len() } else { 0 };
        (narrows || wants_estimates).then(|| Self {
            narrows,
            estimates: vec![0.0; estimated],
            lanes: LaneTrials::new(fixpoint, narrows).map(Box::new),
            sizes: vec![0; estimated],
            ..Self::default()
        })
    }

    /// Call after each run that reaches a fixpoint.
    #[inline(never)]
    pub fn shave(&mut self, fixpoint: &mut Fixpoint, timer: &mut Timer) -> Result<(), Halt> {
        if self.narrows { self.try_all(fixpoint, timer) } else { Ok(()) }
    }

    /// By open variable: the work that guessing at it would leave. It fails only if it is stopped.
    pub fn estimates(&mut self, fixpoint: &mut Fixpoint, timer: &mut Timer) -> Option<&[f64]> {
        (self.narrows || self.try_all(fixpoint, timer).is_ok()).then_some(&self.estimates)
    }

    fn try_all(&mut self, fixpoint: &mut Fixpoint, timer: &mut Timer) -> Result<(), Halt> {
        while let Some(lanes) = &mut self.lanes {
            lanes.try_all(fixpoint, &mut self.estimates, timer)?;
            self.narrowed.clear();
            self.narrowed.extend(lanes.narrowed(&fixpoint.domains));
            if self.narrowed.is_empty() {
                return Ok(());
            }
            self.narrow(fixpoint, timer)?;
        }
        // Variables take turns until all have had one in which nothing was removed.
        let (variables, mut quiet_turns) = (fixpoint.compiled.network.len(), 0);
        for var in (0..variables).map(Var::new).cycle() {
            if quiet_turns == variables {
                break;
            }
            quiet_turns += 1;
            if !fixpoint.domains.is_fixed(var) && !fixpoint.domains.is_interval(var) {
                self.try_values(fixpoint, var, timer)?;
                if self.narrows && !self.narrowed.is_empty() {
                    self.narrow(fixpoint, timer)?;
                    quiet_turns = 0;
                }
            }
        }
        Ok(())
    }

    fn narrow(&self, fixpoint: &mut Fixpoint, timer: &mut Timer) -> Result<(), Halt> {
        let (mark, domains) = (fixpoint.mark(), &mut fixpoint.domains);
        let emptied = self.narrowed.iter().find(|it| domains.keep(it.0, it.1, it.2).is_err());
        fixpoint.record(Source::Rule(Rule::Shaving), 0, mark);
        match emptied {
            Some(&(var, ..)) => Err(Halt::Conflict(Culprit::Pair([var, var]))),
            None => fixpoint.run(timer),
        }
    }

    fn try_values(
        &mut self,
        fixpoint: &mut Fixpoint,
        var: Var,
        timer: &mut Timer,
    ) -> Result<(), Halt> {
        let mark = fixpoint.mark();
        self.values.clear();
        self.values.extend(fixpoint.domains.values(var));
        fixpoint.count_trials(self.values.len());
        self.narrowed.clear();
        let (mut has_survivor, mut estimate) = (false, 0.0);
        for index in 0..self.values.len() {
            let survives = fixpoint.trial(var, self.values[index], timer);
            if survives == Ok(true) {
                self.note_survivor(&fixpoint.domains, mark, !has_survivor);
            }
            fixpoint.undo_to(mark);
            if survives? {
                let domains = &fixpoint.domains;
                self.narrowed.retain(|&(var, block, kept)| kept != domains.block(var, block));
                let shrinkage = |var: Var| {
                    std::mem::take(&mut self.sizes[var.index()]) as f64 / domains.size(var) as f64
                };
                estimate += self.touched.drain(..).map(shrinkage).product::<f64>();
                has_survivor = true;
            }
        }
        if self.narrows && !has_survivor {
            return Err(Halt::Conflict(Culprit::Pair([var, var])));
        }
        self.estimates.get_mut(var.index()).into_iter().for_each(|known| *known = estimate);
        Ok(())
    }

    fn note_survivor(&mut self, domains: &Domains, mark: usize, is_first: bool) {
        let changes = domains.changes_since(mark);
        if is_first {
            let to_bits = changes.clone().filter(Change::is_to_bits);
            self.narrowed.extend(to_bits.map(|change| (change.var, usize::from(change.block), 0)));
        }
        self.narrowed.iter_mut().for_each(|(var, at, kept)| *kept |= domains.block(*var, *at));
        if !self.estimates.is_empty() {
            for var in changes.map(|change| change.var) {
                if std::mem::replace(&mut self.sizes[var.index()], domains.size(var)) == 0 {
                    self.touched.push(var);
                }
            }
        }
    }
}
