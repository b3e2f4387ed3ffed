//! A raised flag ends each phase before the search, and a long call of a propagator.

use std::sync::Arc;
use std::time::Duration;

use crate::explain::Explainer;
use crate::language::Model;
use crate::network::Network;
use crate::presolve::Compiled;
use crate::search::propagation::{Fixpoint, Halt};
use crate::search::{Settings, Strategy};
use crate::stop::{CancelToken, Stop};

const SMALL: &str = "var x[3] in 1..9; x[1] < x[2]; x[2] < x[3]";

fn raised() -> Stop {
    let token = CancelToken::new();
    token.cancel();
    Stop { cancel: Some(token), setup_grace: Duration::ZERO, ..Stop::default() }
}

fn load(text: &str) -> Arc<Network> {
    Arc::new(Model::from_text(text).unwrap().load().unwrap())
}

#[test]
fn loading_is_stopped_before_it_reaches_a_mistake() {
    for (phase, text) in [
        ("lexing", format!("{} ?", "x ".repeat(100_000))),
        ("parsing", format!("[{}] ]", "x,".repeat(30_000))),
        ("text", format!("\"{}{{?}}\"", "{x}".repeat(100_000))),
        ("lowering", "var x, y in 1..100; all(x * y != i for i in 1..1000); 1 / 0".to_owned()),
    ] {
        let error = Model::from_text(&text).unwrap().load_within(&raised()).unwrap_err();
        assert!(error.is_stop(), "{phase}");
    }
}

#[test]
fn compiling_is_stopped() {
    assert!(Compiled::within(load(SMALL), true, &raised()).is_err_and(|error| error.is_stop()));
}

#[test]
fn propagators_that_were_not_all_built_never_answer() {
    let settings = Settings { skips_derived: true, ..Settings::default() };
    let compiled = Strategy::new(load(SMALL), settings).unwrap().compiled;
    let strategy =
        Strategy::of_compiled(compiled, Settings { stop: raised(), ..Settings::default() })
            .unwrap();
    let mut fixpoint =
        Fixpoint::within(Arc::clone(&strategy.compiled), &[], Vec::new(), &[], &raised());
    assert_eq!(fixpoint.run(&mut Stop::default().start()), Err(Halt::Stopped));
    assert!(Explainer::new(&strategy).is_err_and(|error| error.is_stop()));
}

#[test]
fn a_propagator_that_is_stopped_within_a_call_runs_again() {
    let text = "var x, y in 0..30; any(x == i % 30 + 1 and y == i % 31 for i in 1..900)";
    let network = Arc::new(Model::from_text(text).unwrap().with_table_limit(0).load().unwrap());
    let (x, stop) = (network.variables()[0], raised());
    let mut fixpoint = Fixpoint::new(Arc::new(Compiled::new(network).unwrap()), &[], Vec::new());
    assert_eq!(fixpoint.run(&mut stop.start()), Err(Halt::Stopped));
    assert_eq!(fixpoint.domains.size(x), 31);

    assert_eq!(fixpoint.run(&mut Stop::default().start()), Ok(()));
    assert_eq!(fixpoint.domains.size(x), 30);
}
