//! The whole puzzle, compiled once, with every clue behind a literal. Questions about some of the
//! clues are then assumptions of one learner, which keeps its clauses and names the clues it used.

use std::sync::Arc;

use super::clues::Clues;
use crate::constraints::{Clause, Guarded, Member, Relation};
use crate::engine::{Literal, Values};
use crate::error::Result;
use crate::network::{Origin, Role, Variable};
use crate::presolve::may_be_interval;
use crate::search::{Monitor, Prober, Strategy};

/// The values of a switch.
const OFF: i64 = 0;
const ON: i64 = 1;
/// It is off, and the known solution has changed where the clue can see.
const BROKEN: i64 = 2;

/// What to assume of one clue. A given is a literal already, and needs no variable.
struct Switch {
    on: Literal,
    off: Option<Literal>,
    broken: Literal,
}

pub(super) struct Switches {
    prober: Prober,
    /// By clue.
    switches: Vec<Switch>,
}

impl Switches {
    /// `solution` is the only one of the whole puzzle, or else empty.
    pub fn new(
        clues: &Clues,
        solution: &[i64],
        strategy: &Strategy,
        monitor: &mut Monitor,
    ) -> Result<Self> {
        let mut network = Arc::unwrap_or_clone(clues.filtered(&vec![false; clues.len()]));
        let (shown, mut switches) = (clues.network.variables(), Vec::new());
        for (index, entry) in clues.entries.iter().enumerate() {
            if let [(position, values)] = &entry.restrictions[..]
                && !may_be_interval(&network, shown[*position])
                && let Some((value, _)) = values.bounds().filter(|(low, high)| low == high)
            {
                let on = Literal::Is(shown[*position], value);
                switches.push(Switch { on, off: None, broken: !on });
                continue;
            }
            let values = Values::between(OFF, BROKEN);
            let var = network.declare(Variable::UNNAMED.to_owned(), values, Role::Helper)?;
            let other_value = |position: usize| {
                let values = Values::single(*solution.get(position)?);
                Some(Member { var: shown[position], values }.opposite(&**clues.network))
            };
            let changed =
                Clause(clues.scope(index).0.into_iter().filter_map(other_value).collect());
            let mut guard = |value, relation: Relation| {
                let guard = Member { var, values: Values::single(value) };
                network.post(Guarded { guard, body: vec![relation] }.into(), Origin::default());
            };
            guard(BROKEN, changed.into());
            let constraints = &clues.network.constraints()[entry.constraints.clone()];
            constraints.iter().for_each(|constraint| guard(ON, constraint.relation.clone()));
            let [on, off, broken] = [ON, OFF, BROKEN].map(|value| Literal::Is(var, value));
            switches.push(Switch { on, off: Some(off), broken });
        }
        let mut prober =
            Prober::new(&Strategy::new(Arc::new(network), strategy.settings().clone())?);
        prober.pose([], monitor)?;
        prober.hint(solution);
        Ok(Self { prober, switches })
    }

    /// Whether the `kept` clues have a solution, which must differ from the known one where a
    /// `broken` clue can see. `None` if that takes more work than `budget`.
    pub fn is_solvable(
        &mut self,
        kept: &[bool],
        broken: Option<usize>,
        budget: u64,
        monitor: &mut Monitor,
    ) -> Result<Option<bool>> {
        let assumption = |(index, switch): (usize, &Switch)| match kept[index] {
            true => Some(switch.on),
            false if broken == Some(index) => Some(switch.broken),
            false => switch.off,
        };
        let assumptions: Vec<_> = self.switches.iter().enumerate().filter_map(assumption).collect();
        self.prober.exists_under(&assumptions, budget, monitor)
    }

    /// Every later question will have this clue on, or else off.
    pub fn settle(&mut self, index: usize, is_on: bool, monitor: &mut Monitor) -> Result<()> {
        let Switch { on, off, .. } = self.switches[index];
        let settled = if is_on { Some(on) } else { off };
        Ok(settled.map_or(Ok(()), |literal| self.prober.establish(literal, monitor))?)
    }

    /// Once the `kept` clues have been found to clash: those of them that it took to show it.
    pub fn core(&mut self, kept: &[bool]) -> Vec<bool> {
        let core = self.prober.core();
        let is_used = |switch: &Switch| core.binary_search(&switch.on).is_ok();
        self.switches
            .iter()
            .zip(kept)
            .map(|(switch, &is_kept)| is_kept && is_used(switch))
            .collect()
    }
}
