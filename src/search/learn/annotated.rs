//! The decisions that a model's own [`Branching`] asks for.

use std::sync::Arc;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::engine::{Domains, Literal, Var};
use crate::network::Network;
use crate::network::branching::{Branching, Choice, Phase, Pick, Selection};
use crate::search::policy::Decision;

pub(super) struct Annotated {
    branching: Arc<Branching>,
    /// By variable: its constraints, and the conflicts that it had a part in. Each is empty unless
    /// some phase goes by it.
    degrees: Vec<u32>,
    conflicts: Vec<u32>,
    /// The hints, the phases, and the variables of the next phase that are known to be settled.
    settled: (usize, usize, usize),
    /// The last that it chose. An interval takes two decisions to be given a value.
    chosen: Option<Literal>,
    /// The variables that it has looked at.
    pub work: u64,
}

impl Annotated {
    pub fn new(network: &Network) -> Self {
        use Selection::{DomWdeg, MostConstrained, MostConstraints};
        let branching = Arc::clone(&network.branching);
        let uses =
            |any: &[Selection]| branching.phases.iter().any(|it| any.contains(&it.selection));
        let degrees = match uses(&[MostConstraints, MostConstrained, DomWdeg]) {
            true => network.vars().map(|var| network.degree(var) as u32).collect(),
            false => Vec::new(),
        };
        let conflicts = vec![0; if uses(&[DomWdeg]) { network.len() } else { 0 }];
        Self { branching, degrees, conflicts, settled: (0, 0, 0), chosen: None, work: 0 }
    }

    pub fn on_backtrack(&mut self) {
        (self.settled, self.chosen) = ((0, 0, 0), None);
    }

    pub fn on_conflict(&mut self, vars: impl Iterator<Item = Var>) {
        if self.conflicts.is_empty() {
            return;
        }
        for var in vars {
            if let Some(conflicts) = self.conflicts.get_mut(var.index()) {
                *conflicts = conflicts.saturating_add(1);
            }
        }
    }

    /// An open literal, or `None` once all its variables are fixed.
    pub fn decide(&mut self, domains: &Domains, random: &mut Pcg64Mcg) -> Option<Literal> {
        if let Some(rest) = self.chosen.and_then(|literal| as_bound(literal, domains)) {
            return Some(rest);
        }
        let (hint, phase, first) = &mut self.settled;
        while let Some(&literal) = self.branching.hints.get(*hint) {
            if let Some(literal) = as_bound(literal, domains) {
                return Some(literal);
            }
            *hint += 1;
        }
        loop {
            let current = self.branching.phases.get(*phase)?;
            let fixed =
                current.vars[*first..].iter().take_while(|&&var| domains.is_fixed(var)).count();
            (*first, self.work) = (*first + fixed, self.work + fixed as u64);
            if let open @ [_, ..] = &current.vars[*first..] {
                self.work +=
                    if current.selection == Selection::First { 1 } else { open.len() as u64 };
                self.chosen = Some(self.split(current, open, domains, random));
                return as_bound(self.chosen?, domains);
            }
            (*phase, *first) = (*phase + 1, 0);
        }
    }

    /// The first of `vars` is open.
    fn split(
        &self,
        phase: &Phase,
        vars: &[Var],
        domains: &Domains,
        random: &mut Pcg64Mcg,
    ) -> Literal {
        let (size, degree) =
            (|var| domains.size(var) as f64, |var: Var| f64::from(self.degrees[var.index()]));
        let rank = |var: Var| match phase.selection {
            Selection::First => (0.0, 0.0),
            Selection::FewestValues => (size(var), 0.0),
            Selection::MostValues => (-size(var), 0.0),
            Selection::LeastValue => (domains.min(var) as f64, 0.0),
            Selection::GreatestValue => (-domains.max(var) as f64, 0.0),
            Selection::MostConstraints => (-degree(var), 0.0),
            Selection::MostConstrained => (size(var), -degree(var)),
            Selection::MostRegret => ((domains.min(var) - nth(domains, var, 1)) as f64, 0.0),
            Selection::DomWdeg => {
                (size(var) / (degree(var) + f64::from(self.conflicts[var.index()])), 0.0)
            }
        };
        let rivals = if phase.selection == Selection::First { &vars[..1] } else { vars };
        let ranked =
            rivals.iter().filter(|&&var| !domains.is_fixed(var)).map(|&var| (rank(var), var));
        let (_, var) = ranked
            .reduce(|best, next| if next.0 < best.0 { next } else { best })
            .expect("the first is open");

        let (low, high) = (domains.min(var), domains.max(var));
        let lower_half = Literal::AtMost(var, (low + high).div_euclid(2));
        let mut value = |pick| match pick {
            Pick::Least => low,
            Pick::Greatest => high,
            Pick::Middle if domains.is_interval(var) => (low + high).div_euclid(2),
            Pick::Middle => {
                domains.values(var).min_by_key(|it| (2 * it - low - high).abs()).unwrap_or(low)
            }
            Pick::Median => nth(domains, var, (domains.size(var) - 1) / 2),
            Pick::Random => nth(domains, var, random.random_range(0..domains.size(var))),
        };
        match phase.choice {
            Choice::Take(pick) => Literal::Is(var, value(pick)),
            Choice::Drop(pick) => Literal::IsNot(var, value(pick)),
            Choice::LowerHalf => lower_half,
            Choice::UpperHalf => !lower_half,
            Choice::RandomHalf => {
                if random.random() {
                    lower_half
                } else {
                    !lower_half
                }
            }
            Choice::FirstRun if domains.is_interval(var) => lower_half,
            Choice::FirstRun => (low..high)
                .find(|&it| !domains.contains(var, it + 1))
                .map_or(lower_half, |last| Literal::AtMost(var, last)),
        }
    }
}

fn nth(domains: &Domains, var: Var, rank: usize) -> i64 {
    let among_bits = (!domains.is_interval(var)).then(|| domains.values(var).nth(rank)).flatten();
    among_bits.unwrap_or(domains.min(var) + rank as i64)
}

/// The same if it is open. An interval has no literal for one value, so it is split there.
fn as_bound(literal: Literal, domains: &Domains) -> Option<Literal> {
    if let Literal::IsNot(..) = literal {
        return as_bound(!literal, domains).map(|literal| !literal);
    }
    Some(match Decision(literal).two_sided(domains)?.0 {
        Literal::Is(var, value) if domains.is_interval(var) && value == domains.min(var) => {
            Literal::AtMost(var, value)
        }
        Literal::Is(var, value) if domains.is_interval(var) => Literal::AtLeast(var, value),
        other => other,
    })
}
