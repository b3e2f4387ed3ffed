//! One harness holds every reason to the plain checks: its premises held, and they imply what was
//! inferred.

use super::*;
use crate::constraints::all_different::{Bounds, Clique, Matching, NakedPairs, Offset};
use crate::constraints::same_values::SameValues;
use crate::constraints::{Comparison, Linear};
use crate::engine::{Frame, History, Literal, Reason};

/// An inference, or a conflict if there is no conclusion.
#[derive(Clone, Debug)]
struct Claim {
    premises: Vec<Literal>,
    conclusion: Option<Literal>,
    /// The domains just before it.
    past: Domains,
    /// The values that its premises rule out, and those that the default reason does.
    blamed: [usize; 2],
}

impl Claim {
    /// `solutions` are all those of the constraint.
    fn fault(&self, solutions: &[Vec<i64>]) -> Option<String> {
        if let Some(premise) = self.premises.iter().find(|&&it| !self.past.entails(it)) {
            return Some(format!("{premise:?} did not hold"));
        }
        let is_counterexample = |solution: &&Vec<i64>| {
            let holds = |literal: &Literal| literal.allows(solution[literal.var().index()]);
            self.premises.iter().all(holds) && !self.conclusion.as_ref().is_some_and(holds)
        };
        solutions.iter().find(is_counterexample).map(|solution| format!("{solution:?} breaks it"))
    }
}

impl Subject {
    /// Calls the propagator once, and asks for the reason of all that it did.
    fn claims(&mut self, root: &Domains, has_bounds: bool) -> Vec<Claim> {
        let Self { network, propagator, domains, .. } = self;
        let mark = domains.trail().len();
        let outcome = propagator.propagate(domains);
        let mut inferences = Vec::new();
        domains.for_each_inference(mark, |_| has_bounds, |at, it| inferences.push(Some((at, it))));
        inferences.extend(outcome.is_err().then_some(None));

        let (scope, mut history) = (propagator.scope(), History::new(domains));
        let claim = |inference: Option<(usize, Literal)>| {
            let (write, conclusion) = inference.unzip();
            let mut past = root.clone();
            history.recall(
                domains,
                write.unwrap_or(domains.trail().len()),
                network.vars(),
                &mut past,
            );
            let [own, default] = [false, true].map(|is_default| {
                let mut reason = Reason::new(root.clone());
                reason.is_default = is_default;
                match (domains.stated_reason(write).filter(|_| !is_default), conclusion) {
                    (Some(premises), _) => reason.premises.extend(premises),
                    (_, Some(it)) => reason.add_inference(&mut **propagator, &scope, &mut past, it),
                    _ => {
                        reason.add_failure(&mut **propagator, &scope, &mut past, domains.refused())
                    }
                }
                reason.premises
            });
            let blamed = [&own, &default].map(|premises| {
                let values =
                    network.vars().flat_map(|var| root.values(var).map(move |it| (var, it)));
                values
                    .filter(|it| premises.iter().any(|p| p.var() == it.0 && !p.allows(it.1)))
                    .count()
            });
            [own, default].map(|premises| Claim {
                premises,
                conclusion,
                past: past.clone(),
                blamed,
            })
        };
        inferences.into_iter().flat_map(claim).collect()
    }

    /// Leaves no value of a fixed variable with its peers, as every search does first.
    fn apply_naked_singles(&mut self) -> Result<(), Conflict> {
        for _ in self.network.vars() {
            for var in self.network.vars() {
                let mut peers = Vec::new();
                self.network.for_each_peer(var, |peer| peers.push(peer));
                let Some(value) = self.domains.value(var) else { continue };
                peers.into_iter().try_for_each(|peer| self.domains.remove(peer, value))?;
            }
        }
        Ok(())
    }
}

/// Checks the reasons of many subjects. Returns the share of what default reasons blame that their
/// own do.
fn check_reasons(name: &str, mut subject: impl FnMut(&mut Random) -> Subject) -> f64 {
    let (mut blamed, mut caught) = ([0; 2], 0);
    for_each_seed(250, |random| {
        let mut subject = subject(random);
        let (root, mark) = (subject.domains.clone(), subject.domains.trail().len());
        let mut solutions = brute_force::assignments(&subject.network, &subject.candidates());
        solutions.retain(|solution| subject.relation.holds(solution));
        subject.domains.keep_reasons();
        for odds in [0.1, 0.3, 0.3, 0.5, 0.5, 0.7, 0.9] {
            subject.domains.undo_to(mark);
            subject.prune(random, odds);
            if subject.apply_naked_singles().is_err() {
                continue;
            }
            for mut claim in subject.claims(&root, random.random()) {
                let Claim { premises, conclusion, .. } = &claim;
                let relation = &subject.relation;
                assert_eq!(
                    claim.fault(&solutions),
                    None,
                    "{premises:?} for {conclusion:?}: {relation:?}"
                );
                blamed = [0, 1].map(|at| blamed[at] + claim.blamed[at]);
                // The check can fail: without a premise that it needs, a reason does not pass.
                claim.premises.pop();
                caught += usize::from(claim.fault(&solutions).is_some());
            }
        }
    });
    assert!(caught > 20, "only {caught} reasons of {name} needed their last premise");
    blamed[0] as f64 / blamed[1] as f64
}

#[test]
fn every_primitive_gives_sound_reasons_that_are_smaller_than_the_default() {
    for &generator in Generator::ALL {
        let name = (generator.name)();
        let share = check_reasons(name, |random| Subject::random(random, generator));
        // Nothing is known of a predicate, and the reason of a member is all in the assumption.
        assert!(share < 0.9 || name.ends_with("Predicate"), "{name} blames {share} of the default");
    }
}

#[test]
fn every_primitive_gives_sound_reasons_on_intervals() {
    for &generator in Generator::ALL {
        check_reasons((generator.name)(), |random| {
            let mut network = Network::new();
            for _ in 0..random.random_range(2..=4) {
                let low = random.random_range(-2..=1);
                network.variable("x", low..=low + random.random_range(1..=4)).unwrap();
            }
            let relation = generator.random(random, &network);
            let mut compiled = Compiled::new(Arc::new(network)).unwrap();
            for frame in compiled.frames.iter_mut().filter(|_| random.random_bool(0.7)) {
                *frame = Frame::interval(frame.base, frame.top);
            }
            Subject::of_compiled(compiled, relation)
        });
    }
}

#[test]
fn the_rules_for_all_different_give_hall_sets() {
    for rule in 0..4 {
        let share = check_reasons("a rule", |random| {
            let mut network = Network::new();
            let top = random.random_range(5..=6);
            let vars = [(); 5].map(|()| network.variable("x", 1..=top).unwrap());
            network.distinct(&vars).unwrap();
            let mut subject = Subject::new(network, Relation::always());
            let clique = Clique::new(vars.into(), None, &*subject.network);
            let matching = |clique: &_, domains: &_| Box::new(Matching::new(clique, domains)) as _;
            subject.propagator = audited(match rule {
                0 => Box::new(NakedPairs::new(&clique)),
                1 => Box::new(Bounds::new(&clique)),
                2 => matching(&clique, &subject.domains),
                _ => Box::new(
                    Offset::new(&vars.map(Into::into), &*subject.network, matching).unwrap(),
                ),
            });
            subject
        });
        assert!(share < 0.9, "rule {rule} blames {share} of the default");
    }
}

/// Cages narrow their peers too, and presolve finds sets of variables with the same values.
#[test]
fn derived_constraints_give_sound_reasons() {
    let cages = check_reasons("a cage", |random| {
        let mut network = Network::new();
        let vars = [(); 5].map(|()| network.variable("x", 1..=5).unwrap());
        for clique in [&vars[..4], &[vars[0], vars[1], vars[4]]] {
            network.distinct(clique).unwrap();
        }
        let terms = vars[..3].iter().map(|&var| (1, var)).collect();
        let cage =
            Linear { terms, comparison: Comparison::Equal, bound: random.random_range(6..=12) };
        let mut subject = Subject::new(network.clone(), cage.into());
        let compiled = Compiled::new(Arc::new(network)).unwrap();
        let mut builder = Builder::new(&compiled, &subject.domains);
        builder.narrows_peers = true;
        subject.propagator = audited(subject.relation.propagator(&mut builder));
        subject
    });
    let same_values = check_reasons("same values", |_| {
        let mut network = Network::new();
        let vars = [(); 4].map(|()| network.variable("x", 1..=4).unwrap());
        let is_same = |all: &[i64]| all[..2] == all[2..] || all[..2] == [all[3], all[2]];
        let mut subject = Subject::new(network, Relation::predicate(vars.into(), is_same));
        subject.propagator = audited(Box::new(SameValues([vars[..2].into(), vars[2..].into()])));
        subject
    });
    assert!(
        cages < 0.9 && same_values < 0.9,
        "they blame {cages} and {same_values} of the default"
    );
}
