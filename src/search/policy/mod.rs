//! Ordering policies: where a search guesses next.

mod belief;
mod dom_wdeg;
mod hints;
mod simple;

use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::engine::{Domains, Literal, Var};
use crate::named::Named;
use crate::presolve::Compiled;
use belief::Belief;
use dom_wdeg::DomWdeg;
pub(super) use hints::{Hints, SomeHint};
pub(super) use simple::SmallestDomain;
use simple::{Degree, Input, Places, Random};

/// Chooses the guesses of a depth-first search. Each puzzle gets a fresh one.
pub trait Policy: Send {
    /// Splits the domain of one of `vars`. The first of them is not fixed; later ones may be.
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision;

    /// Hears of each conflict, with the variables of the constraint that found it.
    fn on_conflict(&mut self, _scope: &[Var]) {}
}

pub(crate) type PolicyFactory = Arc<dyn Fn() -> Box<dyn Policy> + Send + Sync>;

/// A guess. The search tries it first, and then its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision(pub(crate) Literal);

/// A domain with more values than this is halved, and not tried value by value.
const MAX_TRIED_VALUES: usize = 1 << 12;

impl Decision {
    /// `var` takes `value`. It must have that value and at least one more.
    ///
    /// An [interval](Domains::is_interval) cannot lose a value between its ends, so it is split
    /// there instead, which makes the value an end.
    pub fn assign(var: Var, value: i64) -> Self {
        Self(Literal::Is(var, value))
    }

    /// `var` is at most `bound`. It must have values on both sides of that.
    pub fn at_most(var: Var, bound: i64) -> Self {
        Self(Literal::AtMost(var, bound))
    }

    /// The least value, or of very many the lower half.
    fn lowest(domains: &Domains, var: Var) -> Self {
        match is_halved(domains, var) {
            true => Self::lower_half(domains, var),
            false => Self::assign(var, domains.min(var)),
        }
    }

    pub(super) fn lower_half(domains: &Domains, var: Var) -> Self {
        Self::at_most(var, (domains.min(var) + domains.max(var)).div_euclid(2))
    }

    pub(super) fn var(self) -> Var {
        self.0.var()
    }

    /// The form in which each of its sides narrows the domain, if there is one.
    pub(super) fn two_sided(self, domains: &Domains) -> Option<Self> {
        let (var, literal) = (self.var(), self.0);
        match literal {
            Literal::Is(_, value) if !domains.contains(var, value) || domains.is_fixed(var) => None,
            Literal::Is(_, value) if domains.is_interval(var) => {
                let is_inner = domains.min(var) < value && value < domains.max(var);
                Some(if is_inner { Self::at_most(var, value) } else { self })
            }
            Literal::Is(..) => Some(self),
            _ => (!domains.entails(literal) && !domains.entails(!literal)).then_some(self),
        }
    }
}

fn is_halved(domains: &Domains, var: Var) -> bool {
    domains.blocks(var) != 1 && (domains.is_interval(var) || domains.size(var) > MAX_TRIED_VALUES)
}

/// The policies that can be chosen by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Input,
    SmallestDomain,
    Degree,
    Places,
    DomWdeg,
    Lookahead,
    SmallestLookahead,
    Random,
    Belief,
}

impl Named for Order {
    const KIND: &str = "order";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Input, "input", "The first open variable, in the order of a solution"),
        (
            Self::SmallestDomain,
            "smallest-domain",
            "The variable with the fewest values; ties go to the first",
        ),
        (Self::Degree, "degree", "The fewest values; ties go to the most open peers (DSATUR)"),
        (
            Self::Places,
            "places",
            "The value with the fewest places in a house, unless a variable has fewer values",
        ),
        (
            Self::DomWdeg,
            "dom-wdeg",
            "The fewest values for each recent conflict of its constraints (default)",
        ),
        (
            Self::Lookahead,
            "lookahead",
            "The variable whose values, when tried, leave the least work",
        ),
        (
            Self::SmallestLookahead,
            "smallest-lookahead",
            "The fewest values; ties go to the least work",
        ),
        (Self::Random, "random", "Any open variable and any value, by --seed"),
        (
            Self::Belief,
            "belief",
            "The value that belief propagation finds most likely; it learns unless --engine is dfs",
        ),
    ];
}

impl Order {
    /// These orders need trials, which only the search can make. It then offers the policy just the
    /// variable that they choose.
    pub(super) fn needs_trials(self) -> bool {
        matches!(self, Self::Lookahead | Self::SmallestLookahead)
    }

    /// The choice of such an order, by each variable's estimate of the work that its trials leave.
    pub(super) fn least_work(self, domains: &Domains, vars: &[Var], estimates: &[f64]) -> Var {
        /// Estimates this close are a tie, since rounding depends on the order of the writes.
        const CLEARLY_LESS: f64 = 1.0 - 1e-9;

        let rank = |var: Var| if self == Self::SmallestLookahead { domains.size(var) } else { 0 };
        let mut best = vars[0];
        for &var in vars.iter().filter(|&&var| !domains.is_fixed(var)) {
            let is_less_work = estimates[var.index()] < estimates[best.index()] * CLEARLY_LESS;
            if rank(var) < rank(best) || rank(var) == rank(best) && is_less_work {
                best = var;
            }
        }
        best
    }

    pub fn factory(self, compiled: &Arc<Compiled>, seed: u64) -> PolicyFactory {
        let compiled = Arc::clone(compiled);
        match self {
            Self::Input | Self::Lookahead | Self::SmallestLookahead => Arc::new(|| Box::new(Input)),
            Self::SmallestDomain => Arc::new(|| Box::new(SmallestDomain)),
            Self::Degree => Arc::new(move || Box::new(Degree(Arc::clone(&compiled)))),
            Self::Places => Arc::new(move || Box::new(Places(Arc::clone(&compiled), Vec::new()))),
            Self::DomWdeg => {
                let fresh = DomWdeg::new(&compiled.network);
                Arc::new(move || Box::new(fresh.clone()))
            }
            Self::Random => Arc::new(move || Box::new(Random(Pcg64Mcg::seed_from_u64(seed)))),
            Self::Belief => Arc::new(move || Box::new(Belief::new(Arc::clone(&compiled)))),
        }
    }
}
