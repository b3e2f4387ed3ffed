//! Gives each root its place. The outputs are the shown variables, and all others are helpers.

use super::super::output::{Item, Outputs};
use super::super::program::{Condition, Output, Program, Reified, Statement};
use super::super::syntax::Operand;
use super::super::views::Term;
use super::{Lowering, Place};
use crate::constraints::Member;
use crate::engine::{Values, Var};
use crate::error::Result;
use crate::network::{MAX_MAGNITUDE, Role};
use crate::presolve::MAX_CHEAP_VALUES;

/// The most that a variable with no bounds is given: what a float holds exactly.
const MAX_UNBOUNDED: i64 = 1 << 53;
/// A variable has bits if there is an equality for every so many of its values.
const VALUES_PER_EQUALITY: u64 = 8;

impl Lowering {
    pub(super) fn declare_all(&mut self, program: &Program) -> Result<Outputs> {
        let mut outputs = Outputs::default();
        outputs.unbounded.limit = self.room_for_unbounded(program);
        let mut copies = Vec::new();
        for output @ Output { name, dimensions, is_boolean, .. } in &program.outputs {
            let mut vars = Vec::new();
            for (at, &operand) in output.operands.iter().enumerate() {
                let name = item_name(output, at);
                vars.push(match operand {
                    Operand::Variable(id) if self.var_at(id).is_none() => {
                        self.declare(program, id, name, Role::Shown, &mut outputs)?
                    }
                    // It needs a name of its own.
                    _ => {
                        let term = self.term(operand);
                        let copy = self.network.declare(name, self.values(term), Role::Shown)?;
                        copies.push((copy, term));
                        copy
                    }
                });
            }
            let item = Item {
                name: name.to_string(),
                dimensions: dimensions.clone(),
                is_boolean: *is_boolean,
                vars,
            };
            outputs.items.extend(output.is_marked.then_some(item));
        }
        for (id, variable) in program.variables.iter().enumerate() {
            if self.views.is_root(id) && self.views.tests[id].is_none() && self.var_at(id).is_none()
            {
                self.declare(program, id, variable.name.to_owned(), Role::Helper, &mut outputs)?;
            }
        }
        for (id, test) in std::mem::take(&mut self.views.tests).into_iter().enumerate() {
            if let Some((root, values)) = test {
                self.places[id] = Place::Test(Member { var: self.root_variable(root)?, values });
            }
        }
        copies.into_iter().try_for_each(|(copy, term)| self.equate(copy, term)).map(|()| outputs)
    }

    fn declare(
        &mut self,
        program: &Program,
        id: usize,
        name: String,
        role: Role,
        outputs: &mut Outputs,
    ) -> Result<Var> {
        let (declared, unbounded) = (&program.variables[id], &mut outputs.unbounded);
        let cut = declared.values.within(-unbounded.limit, unbounded.limit);
        let is_cut = declared.is_unbounded && cut != declared.values && cut != Values::default();
        let var =
            self.network.declare(name, if is_cut { cut } else { declared.values.clone() }, role)?;
        unbounded.vars.extend(is_cut.then_some(var));
        self.places[id] = Place::Var(var);
        self.hold_by_value(
            var,
            MAX_CHEAP_VALUES.min(VALUES_PER_EQUALITY * u64::from(self.views.equalities[id])),
        );
        Ok(var)
    }

    /// The greatest magnitude that variables with no bounds can have, with no sum overflowing.
    fn room_for_unbounded(&mut self, program: &Program) -> i64 {
        let is_unbounded = |root: usize| program.variables[root].is_unbounded;
        let roots = (0..program.variables.len()).filter(|&root| is_unbounded(root));
        let Some(mut heaviest) = roots.map(|root| self.views.reaches[root]).max() else { return 0 };
        for (_, statement) in &program.statements {
            let Statement::Reified(Reified { condition: Condition::Sum(terms, ..), .. }) =
                statement
            else {
                continue;
            };
            let weight = |&(weight, operand): &(i64, Operand)| match self.views.resolve(operand) {
                Term { scale, root, .. } if scale != 0 && is_unbounded(root) => {
                    weight.saturating_mul(scale).saturating_abs()
                }
                _ => 0,
            };
            heaviest = heaviest.max(terms.iter().map(weight).fold(0, i64::saturating_add));
        }
        // With less, a sum is refused: its variables must at least have 32 bits.
        (MAX_MAGNITUDE / 2 / heaviest).clamp(1 << 31, MAX_UNBOUNDED)
    }
}

/// Such as `x[2][1]`.
fn item_name(output: &Output, at: usize) -> String {
    let (mut indexes, mut rest) = (String::new(), at as i64);
    for &(first, last) in output.dimensions.iter().rev() {
        indexes = format!("[{}]{indexes}", first + rest % (last - first + 1));
        rest /= last - first + 1;
    }
    format!("{}{indexes}", output.name)
}
