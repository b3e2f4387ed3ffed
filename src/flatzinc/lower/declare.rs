//! Gives each root its place. The outputs are the shown variables, and all others are helpers.

use std::sync::Arc;

use super::{Lowering, Place};
use crate::constraints::Member;
use crate::engine::Var;
use crate::error::Result;
use crate::flatzinc::output::{Item, Outputs};
use crate::flatzinc::program::{Output, Program};
use crate::flatzinc::syntax::Operand;
use crate::flatzinc::unbounded::Limits;
use crate::network::{Guess, Role};
use crate::presolve::MAX_CHEAP_VALUES;

/// A variable has bits if there is an equality for every so many of its values.
const VALUES_PER_EQUALITY: u64 = 8;

impl Lowering {
    pub(super) fn declare_all(&mut self, program: &Program) -> Result<Outputs> {
        let mut outputs = Outputs::default();
        let mut copies = Vec::new();
        for output @ Output { name, dimensions, is_boolean, .. } in &program.outputs {
            let mut vars = Vec::new();
            for (at, &operand) in output.operands.iter().enumerate() {
                let name = item_name(output, at);
                vars.push(match operand {
                    Operand::Variable(id) if self.var_at(id).is_none() => {
                        self.declare(program, id, name, Role::Shown)?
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
            outputs.0.extend(output.is_marked.then_some(item));
        }
        for (id, variable) in program.variables.iter().enumerate() {
            if self.views.is_root(id) && self.views.tests[id].is_none() && self.var_at(id).is_none()
            {
                self.declare(program, id, variable.name.to_owned(), Role::Helper)?;
            }
        }
        for (id, test) in std::mem::take(&mut self.views.tests).into_iter().enumerate() {
            if let Some((root, values)) = test {
                self.places[id] = Place::Test(Member { var: self.root_variable(root)?, values });
            }
        }
        copies.into_iter().try_for_each(|(copy, term)| self.equate(copy, term)).map(|()| outputs)
    }

    fn declare(&mut self, program: &Program, id: usize, name: String, role: Role) -> Result<Var> {
        let var = self.network.declare(name, program.variables[id].values.clone(), role)?;
        self.places[id] = Place::Var(var);
        let most = VALUES_PER_EQUALITY * u64::from(self.views.equalities[id]);
        self.hold_by_value(var, most.min(MAX_CHEAP_VALUES));
        Ok(var)
    }

    /// Tells the network of the bounds that were guessed, and returns the warning.
    pub(super) fn record_guess(
        &mut self,
        program: &Program,
        Limits { cut, binding }: &Limits,
    ) -> Option<String> {
        let limits =
            cut.iter().filter_map(|&(root, limit)| Some((self.var_at(root)?, limit))).collect();
        self.network.guess = Arc::new(Guess { limits, may_bind: binding.is_some() });
        let (root, limit) = binding.or(cut.first().copied())?;
        let outcome = match binding {
            Some(_) => "it may need more, so no search is called complete",
            None => "a search that comes near that is not called complete",
        };
        Some(format!(
            "`{}` has no bounds, and is kept within ±{limit}; {outcome}",
            program.variables[root].name
        ))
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
