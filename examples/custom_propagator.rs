//! A propagator of your own, for the rule that some numbers multiply to a given product.
//!
//! The network's plain check says what a solution is. The propagator only gets there sooner, so
//! the count stays the same and the search shrinks.
//!
//!     cargo run --example custom_propagator

use pencilmark::{Conflict, Domains, Error, Network, Outcome, Propagator, Solver, Var};

const PRODUCT: i64 = 5040;

/// Each open factor must divide what the fixed ones leave of the product.
#[derive(Clone)]
struct Divides {
    factors: Vec<Var>,
}

impl Propagator for Divides {
    fn scope(&self) -> Vec<Var> {
        self.factors.clone()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let fixed: i64 = self.factors.iter().filter_map(|&factor| domains.value(factor)).product();
        if PRODUCT % fixed != 0 {
            return Err(Conflict);
        }
        // A factor that this fixes wakes the propagator again, so one pass is enough.
        for &factor in &self.factors {
            if !domains.is_fixed(factor) {
                domains.retain(factor, |value| PRODUCT / fixed % value == 0)?;
            }
        }
        Ok(())
    }
}

/// Counts the ways to write the product with four different factors: without, then with.
fn count_both_ways() -> Result<[Outcome; 2], Error> {
    let mut network = Network::new();
    for name in ["a", "b", "c", "d"] {
        network.variable(name, 2..=30)?;
    }
    let factors = network.variables().to_vec();
    network.distinct(&factors)?;
    network.require(&factors, |values| values.iter().product::<i64>() == PRODUCT)?;

    let solver = Solver::new(network).engine("dfs")?;
    Ok([solver.count()?, solver.propagator(Divides { factors }).count()?])
}

fn main() -> Result<(), Error> {
    for (way, outcome) in ["the check alone", "the propagator"].iter().zip(count_both_ways()?) {
        println!("with {way}: {} solutions in {} nodes", outcome.count(), outcome.nodes());
    }
    Ok(())
}

#[test]
fn it_saves_nodes_and_loses_no_solution() -> Result<(), Error> {
    let [plain, pruned] = count_both_ways()?;
    assert!(plain.count() > 0 && pruned.count() == plain.count());
    assert!(pruned.nodes() * 5 < plain.nodes());
    main()
}
