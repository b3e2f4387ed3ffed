//! Domain size over weighted degree (Boussemart, Hemery, Lecoutre and Sais, ECAI 2004).
//!
//! A constraint gains weight each time that it fails, and a variable weighs what its constraints
//! do, so the search turns to the part of the network that keeps going wrong. Later conflicts
//! count for a little more than earlier ones, which lets it move on.

use super::{Decision, Policy};
use crate::engine::{Domains, Var};
use crate::network::Network;

const GROWTH: f32 = 1.005;
/// Weights are scaled down here, long before they overflow.
const CEILING: f32 = 1e20;

#[derive(Clone)]
pub(super) struct DomWdeg {
    /// By variable.
    weights: Vec<f32>,
    /// What the next conflict adds.
    bump: f32,
}

impl DomWdeg {
    pub fn new(network: &Network) -> Self {
        Self { weights: network.vars().map(|var| network.degree(var) as f32).collect(), bump: 1.0 }
    }
}

impl Policy for DomWdeg {
    fn decide(&mut self, domains: &Domains, vars: &[Var]) -> Decision {
        let (mut best, mut best_weight, mut best_size) = (vars[0], 0.0, 1.0);
        for &var in vars {
            // Counting values is the slow part, and most variables would lose even with two.
            let weight = self.weights[var.index()] * f32::from(!domains.is_fixed(var));
            if weight * best_size > best_weight * 2.0 {
                let size = domains.size(var) as i64 as f32;
                if weight * best_size > best_weight * size {
                    (best, best_weight, best_size) = (var, weight, size);
                }
            }
        }
        Decision::lowest(domains, best)
    }

    fn on_conflict(&mut self, scope: &[Var]) {
        scope.iter().for_each(|var| self.weights[var.index()] += self.bump);
        self.bump *= GROWTH;
        if self.bump > CEILING {
            self.weights.iter_mut().for_each(|weight| *weight /= CEILING);
            self.bump /= CEILING;
        }
    }
}
