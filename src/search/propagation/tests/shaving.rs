//! Shaving against its definition, and its two ways of making trials against each other.

use super::*;

/// Shaving as it is defined, with a new store for every trial.
fn shaved(compiled: &Arc<Compiled>, rules: &[Rule], marks: &Candidates) -> Option<Candidates> {
    let mut marks = fixpoint(compiled, rules, marks)?;
    loop {
        let before = marks.clone();
        for var in 0..marks.len() {
            let trial = |&value: &i64| {
                let mut tried = marks.clone();
                tried[var] = vec![value];
                fixpoint(compiled, rules, &tried)
            };
            let survivors: Vec<Candidates> = marks[var].iter().filter_map(trial).collect();
            for (other, values) in marks.iter_mut().enumerate() {
                values.retain(|value| survivors.iter().any(|left| left[other].contains(value)));
            }
            marks = fixpoint(compiled, rules, &marks)?;
        }
        if marks == before {
            return Some(marks);
        }
    }
}

#[test]
fn shaving_equals_its_definition() {
    let mut pruned = 0;
    for_each_seed(60, |random| {
        let (compiled, marks) = random_case(random);
        let choices = ["naked-singles", "hidden-singles", "hidden-singles,intersections", "domain"];
        let others = rules(pick(random, &choices));
        let left = fixpoint(&compiled, &[&others[..], &[Rule::Shaving]].concat(), &marks);
        assert_eq!(left, shaved(&compiled, &others, &marks), "{others:?}");
        pruned += usize::from(left != fixpoint(&compiled, &others, &marks));
    });
    assert!(pruned > 10, "shaving seldom did anything");
}

#[test]
fn shaving_loses_no_solution_of_any_network() {
    for_each_seed(500, |random| {
        let compiled = compile(random_network(random));
        let marks = brute_force::declared(&compiled.network);
        let left = fixpoint(&compiled, &[Rule::Shaving], &marks);
        for solution in brute_force::assignments(&compiled.network, &marks) {
            assert!(is_within(&Some(solution.iter().map(|&value| vec![value]).collect()), &left));
        }
    });
}

/// It does nothing, but lanes cannot know that.
struct Idle;

impl Propagator for Idle {
    fn scope(&self) -> Vec<Var> {
        Vec::new()
    }

    fn propagate(&mut self, _: &mut Domains) -> Result<(), Conflict> {
        Ok(())
    }
}

#[test]
fn trials_in_lanes_agree_with_trials_in_the_store() {
    let diagonal =
        Square::boxed(2, 3).with([vec![0, 7, 14, 21], (1..=6).map(|at| 5 * at).collect()]);
    let squares =
        [Square::latin(9), Square::boxed(3, 3), Square::boxed(2, 4), Square::boxed(3, 4), diagonal];
    let squares = squares.map(|square| (compile(square.network()), square));
    let mut compared = 0;
    for_each_seed(60, |random| {
        let (compiled, square) = pick(random, &squares);
        let mut rules = rules("hidden-singles,intersections");
        rules.truncate(random.random_range(1..=2));
        rules.extend(random.random_bool(0.7).then_some(Rule::Shaving));
        let odds = random.random_range(2.0..4.5) / square.side as f64;
        let kept = |&solved: &i64| {
            (1..=square.side as i64).filter(|&v| v == solved || random.random_bool(odds)).collect()
        };
        let marks: Candidates = square.pattern.iter().map(kept).collect();
        let [in_lanes, in_store] = [vec![], vec![Box::new(Idle) as _]].map(|custom| {
            let (mut fixpoint, stop) =
                (Fixpoint::new(Arc::clone(&compiled), &rules, custom), Stop::default());
            let mut shaver = Shaver::new(&fixpoint, true).unwrap();
            let left = shave(&mut fixpoint, Some(&mut shaver), &compiled, &marks)?;
            Some((shaver.estimates(&mut fixpoint, &mut stop.start()).unwrap().to_vec(), left))
        });
        assert_eq!(
            in_lanes.as_ref().map(|it| &it.1),
            in_store.as_ref().map(|it| &it.1),
            "{rules:?}"
        );
        let Some(((ours, left), (theirs, _))) = in_lanes.zip(in_store) else { return };
        for var in (0..left.len()).filter(|&var| left[var].len() > 1) {
            assert!((ours[var] - theirs[var]).abs() <= theirs[var] * 1e-10, "{rules:?}");
            compared += 1;
        }
    });
    assert!(compared > 500);
}
