//! The clauses and the stages of any primitive, by trying its plain check on every assignment.

use std::sync::Arc;

use super::{Table, TableConstraint};
use crate::constraints::regular::check_steps;
use crate::constraints::shared::{Declared, Encoder, GateBuilder, Literal, Slicer};
use crate::constraints::{Primitive, Stage};
use crate::engine::Var;
use crate::error::Result;

/// Stages are built for each search, and more rows would seldom fit the limit on gates.
const MAX_SLICED_ASSIGNMENTS: u64 = 1 << 14;

fn steps(scope: &[Var], declared: &dyn Declared) -> u64 {
    let sizes = scope.iter().map(|&var| declared.values(var).len());
    sizes.fold(scope.len() as u64, u64::saturating_mul)
}

/// Whether [`encode`] takes a constraint on these variables.
pub(crate) fn can_tabulate(scope: &[Var], declared: &dyn Declared) -> bool {
    check_steps(steps(scope, declared)).is_ok()
}

/// It must have a variable.
pub(crate) fn encode(
    it: &(impl Primitive + ?Sized),
    cnf: &mut Encoder,
    guard: Literal,
) -> Result<()> {
    let (scope, declared) = (it.scope(), cnf.declared);
    check_steps(steps(&scope, declared))?;
    tabulate(it, scope, |var| declared.values(var).iter().collect()).encode(cnf, guard)
}

pub(crate) fn stages(it: &(impl Primitive + ?Sized), slicer: &Slicer) -> Option<Vec<Stage>> {
    let scope = it.scope();
    if scope.is_empty() {
        return slicer
            .gates(|_| Some(if it.holds(&[]) { GateBuilder::start() } else { Vec::new() }));
    }
    let sizes = scope.iter().map(|&var| slicer.of(var).len() as u64);
    (sizes.fold(1, u64::saturating_mul) <= MAX_SLICED_ASSIGNMENTS).then_some(())?;
    tabulate(it, scope, |var| slicer.of(var).iter().map(|it| it.0).collect()).stages(slicer)
}

/// `scope` is sorted and not empty.
fn tabulate(
    it: &(impl Primitive + ?Sized),
    scope: Vec<Var>,
    values: impl Fn(Var) -> Vec<i64>,
) -> TableConstraint {
    let domains: Vec<Vec<i64>> = scope.iter().copied().map(values).collect();
    let (mut entries, mut assignment) = (Vec::new(), vec![0; scope[scope.len() - 1].index() + 1]);
    for mut rank in 0..domains.iter().map(Vec::len).product::<usize>() {
        for (var, values) in scope.iter().zip(&domains).rev() {
            assignment[var.index()] = values[rank % values.len()];
            rank /= values.len();
        }
        if it.holds(&assignment) {
            entries.extend(scope.iter().map(|var| assignment[var.index()]));
        }
    }
    TableConstraint { table: Arc::new(Table::new(scope.len(), entries)), vars: scope }
}
