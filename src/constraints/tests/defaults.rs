//! The default bit-sliced form, for any primitive that has none of its own.

use super::*;
use crate::constraints::shared::Slicer;
use crate::constraints::table::tabulate;
use crate::engine::{At, Planes};

#[test]
fn tabulated_stages_accept_what_the_plain_check_does() {
    let mut verdicts = [0; 2];
    for_each_seed(200, |random| {
        let network = random_variables(random, 3, 0.0);
        let relation = pick(random, Generator::ALL).random(random, &network);
        let (compiled, mut next) = (Compiled::new(Arc::new(network)).unwrap(), 1..);
        let values = brute_force::declared(&compiled.network);
        let with_planes = |own: &Vec<i64>| Vec::from_iter(own.iter().copied().zip(&mut next));
        let slicer = Slicer {
            presolved: &compiled,
            candidates: &values.iter().map(with_planes).collect(),
            narrows_peers: false,
            orders_labels: false,
            alive: 0,
            scratch: next.start,
        };
        let stages = tabulate::stages(&*relation, &slicer).unwrap();

        // A lane for each assignment.
        let assignments = brute_force::satisfying(&values, []);
        let mut memory = vec![0u64; size_of::<Planes<u64>>() / size_of::<u64>()];
        let planes: &mut Planes<u64> = memory.as_mut_slice().try_into().unwrap();
        for (lane, assignment) in (0..u64::BITS).zip(&assignments) {
            let taken =
                compiled.network.vars().map(|var| slicer.plane(var, assignment[var.index()]));
            taken.flatten().chain([0]).for_each(|at: At| planes[usize::from(at)] |= 1 << lane);
        }
        stages.iter().for_each(|stage| stage.run(planes, 0));
        for (lane, assignment) in (0..u64::BITS).zip(&assignments) {
            let holds = relation.holds(assignment);
            assert_eq!(planes[0] >> lane & 1 == 1, holds, "{relation:?} on {assignment:?}");
            verdicts[usize::from(holds)] += 1;
        }
    });
    assert!(verdicts.iter().all(|&cases| cases > 500), "one-sided: {verdicts:?}");
}
