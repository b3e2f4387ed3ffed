//! Gives bounds to the variables that have none, and judges whether they are wide enough.

use super::program::{Body, Condition, Program, Reified, Statement};
use super::syntax::{Expr, Operand};
use super::views::{Term, Views};
use crate::network::MAX_MAGNITUDE;

/// The least and the most that a variable is given, if sums leave room for more or for less.
const LIMITS: (i64, i64) = (1 << 31, 1 << 53);
/// How many constraints in a row a magnitude is followed through.
const ROUNDS: usize = 3;

#[derive(Default)]
pub(super) struct Limits {
    /// Each root that was cut, and the magnitude that it is kept within.
    pub cut: Vec<(usize, i64)>,
    /// The first of those that the model's own numbers may push that far.
    pub binding: Option<(usize, i64)>,
}

fn sum<'a>(statement: &'a Statement) -> Option<&'a [(i64, Operand)]> {
    let Body::Reified(Reified { condition: Condition::Sum(terms, ..), .. }) = &statement.body
    else {
        return None;
    };
    Some(terms)
}

impl Limits {
    /// Each gets as much as it can have with no sum overflowing.
    pub fn impose(program: &mut Program, views: &mut Views) -> Self {
        let is_open = |&id: &usize| views.is_root(id) && program.variables[id].is_unbounded;
        let roots = Vec::from_iter((0..program.variables.len()).filter(is_open));
        if roots.is_empty() {
            return Self::default();
        }
        let (needs, mut weights) = (needs(program, views), views.reaches.clone());
        for terms in program.statements.iter().filter_map(sum) {
            let terms = terms.iter().map(|&(weight, operand)| (weight, views.resolve(operand)));
            let open = Vec::from_iter(
                terms.filter(|(_, it)| it.scale != 0 && program.variables[it.root].is_unbounded),
            );
            let own =
                open.iter().map(|(weight, it)| weight.saturating_mul(it.scale).saturating_abs());
            let total = own.fold(0, i64::saturating_add);
            open.iter().for_each(|(_, it)| weights[it.root] = weights[it.root].max(total));
        }
        let mut limits = Self::default();
        for root in roots {
            let (values, limit) = (
                &mut program.variables[root].values,
                (MAX_MAGNITUDE / 2 / weights[root]).clamp(LIMITS.0, LIMITS.1),
            );
            let left = values.within(-limit, limit);
            if left != *values && left.bounds().is_some() {
                *values = left;
                limits.cut.push((root, limit));
                limits.binding =
                    limits.binding.or((needs[root] > limit as f64 / 2.0).then_some((root, limit)));
            }
        }
        limits
    }
}

/// By root: the greatest magnitude that its own bounds, or the constraints near it, could ask of it.
fn needs(program: &Program, views: &mut Views) -> Vec<f64> {
    let stated = |id: usize| {
        let variable = &program.variables[id];
        // A view passes on its lack of a bound as a large one.
        let is_stated =
            |end: &i64| !variable.is_unbounded || *end < MAX_MAGNITUDE / 2 / views.reaches[id];
        let ends =
            variable.values.bounds().into_iter().flat_map(|(low, high)| [low.abs(), high.abs()]);
        ends.filter(is_stated).fold(1, i64::max) as f64
    };
    let mut needs = Vec::from_iter((0..program.variables.len()).map(stated));
    for _ in 0..ROUNDS {
        let known = needs.clone();
        let size = |it: &Term| it.offset.abs() as f64 + it.scale.abs() as f64 * known[it.root];
        let mut ask = |it: &Term, size: f64| {
            if it.scale != 0 && program.variables[it.root].is_unbounded {
                needs[it.root] =
                    needs[it.root].max((size + it.offset.abs() as f64) / it.scale.abs() as f64);
            }
        };
        for statement in &program.statements {
            if let Some(terms) = sum(statement) {
                let terms = Vec::from_iter(
                    terms
                        .iter()
                        .filter(|it| it.0 != 0)
                        .map(|it| (it.0.abs() as f64, views.resolve(it.1))),
                );
                let total: f64 = terms.iter().map(|(weight, it)| weight * size(it)).sum();
                terms.iter().for_each(|(weight, it)| ask(it, total / weight - size(it)));
            } else if let Body::Call(arguments) = &statement.body {
                let terms = Vec::from_iter(
                    arguments.iter().flat_map(Expr::operands).map(|&it| views.resolve(it)),
                );
                let greatest = terms.iter().map(size).fold(0.0, f64::max);
                terms.iter().for_each(|it| ask(it, greatest));
                match (statement.name.split('_').nth(1), &terms[..]) {
                    (Some("times"), [a, b, result, ..]) => ask(result, size(a) * size(b)),
                    (Some("div"), [a, b, result, ..]) => ask(a, size(b) * size(result)),
                    (Some("pow"), [a, b, result, ..]) => ask(result, size(a).powf(size(b))),
                    _ => {}
                }
            }
        }
    }
    needs
}
