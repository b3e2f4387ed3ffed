//! Automata for words of one length.

use hashbrown::HashMap;

/// On reading `value` in state `from` of one layer, go to state `to` of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Transition {
    pub from: u32,
    pub value: i64,
    pub to: u32,
}

impl Transition {
    /// The states that some steps lead to, in order.
    pub fn targets(steps: &[Self]) -> Vec<u32> {
        let mut is_target =
            vec![false; steps.iter().map(|step| step.to as usize + 1).max().unwrap_or(0)];
        steps.iter().for_each(|step| is_target[step.to as usize] = true);
        (0..).zip(is_target).filter_map(|(state, is_target)| is_target.then_some(state)).collect()
    }
}

/// An automaton unrolled into a layer of states for each position, and reduced: every state lies
/// on an accepted word, and no two states of a layer have the same transitions.
///
/// It starts in state 0 of the first layer, and a value may lead to several states. A word that
/// some path reads to its end is accepted.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Automaton {
    /// By position, sorted.
    pub layers: Vec<Vec<Transition>>,
}

impl Automaton {
    /// Reduces `layers`, whose states must all be reachable and have small numbers, and in which
    /// every state after the last layer accepts.
    pub fn new(mut layers: Vec<Vec<Transition>>) -> Self {
        // Of each state of the next layer, its new number; dead states have none.
        let mut merged: Option<Vec<Option<u32>>> = None;
        for layer in layers.iter_mut().rev() {
            let renumber =
                |to: u32| merged.as_ref().map_or(Some(0), |all| *all.get(to as usize)?);
            layer.retain_mut(|step| renumber(step.to).map(|to| step.to = to).is_some());
            layer.sort_unstable();
            layer.dedup();

            let endings: Vec<(i64, u32)> = layer.iter().map(|step| (step.value, step.to)).collect();
            let mut numbers = vec![None; layer.last().map_or(0, |last| last.from as usize + 1)];
            let (mut classes, mut kept, mut rest) = (HashMap::new(), Vec::new(), &endings[..]);
            for steps in layer.chunk_by(|a, b| a.from == b.from) {
                let from = classes.len() as u32;
                let class = *classes.entry(rest.split_off(..steps.len())).or_insert_with(|| {
                    kept.extend(steps.iter().map(|&step| Transition { from, ..step }));
                    from
                });
                numbers[steps[0].from as usize] = Some(class);
            }
            (*layer, merged) = (kept, Some(numbers));
        }
        Self { layers }
    }

    /// Accepts exactly the given rows, which all have `len` values.
    pub fn of_rows<'a>(len: usize, rows: impl Iterator<Item = &'a [i64]>) -> Self {
        let mut rows: Vec<&[i64]> = rows.collect();
        rows.sort_unstable();
        let mut layers: Vec<Vec<Transition>> = vec![Vec::new(); len];
        let mut previous: &[i64] = &[];
        for row in rows {
            let shared = row.iter().zip(previous).take_while(|(a, b)| a == b).count();
            for (position, &value) in row.iter().enumerate().skip(shared) {
                let from =
                    position.checked_sub(1).map_or(0, |before| layers[before].len() as u32 - 1);
                let to = layers[position].len() as u32;
                layers[position].push(Transition { from, value, to });
            }
            previous = row;
        }
        Self::new(layers)
    }
}
