//! Posts a primitive for each statement.
//!
//! Each root of the views has a *place*: a variable of the network, or a test of one. Domains are
//! narrowed as it goes, since houses are found from the values that are declared.

mod declare;
mod functions;
mod globals;
mod logic;
mod offsets;
mod reified;
mod sums;
mod tables;

use std::sync::Arc;

use hashbrown::HashMap;

use super::program::{Body, Program, Statement};
use super::syntax::{Expr, Operand};
use super::unbounded::Limits;
use super::views::{Term, Views};
use super::{Fault, Loaded, annotations};
use crate::constraints::{Comparison, Member, Relation};
use crate::engine::{Values, Var};
use crate::error::{Error, Result};
use crate::network::{Clue, Network, Objective, Origin, Role, Variable};
use crate::presolve::MAX_CHEAP_VALUES;
use crate::stop::Timer;
use logic::Test;

#[derive(Clone)]
enum Place {
    Var(Var),
    /// It is 1 if this holds, and otherwise 0.
    Test(Member),
    /// It is no root.
    None,
}

struct Lowering {
    network: Network,
    views: Views,
    /// By root, and after those by helper.
    places: Vec<Place>,
    /// By variable of the network: whether a constraint needs more of it than its bounds.
    is_by_value: Vec<bool>,
    /// The helpers that have been made for terms and for tests.
    variables: HashMap<Term, Var>,
    bits: HashMap<(Var, Values), Var>,
    tables: tables::Shared,
    offsets: offsets::Edges,
    origin: Origin,
    is_refuted: bool,
}

pub(super) fn lower(
    mut program: Program,
    views: Views,
    limits: &Limits,
    timer: &mut Timer,
) -> Result<Loaded, Fault> {
    let mut lowering = Lowering {
        network: Network::new(),
        places: vec![Place::None; program.variables.len()],
        views,
        is_by_value: Vec::new(),
        variables: HashMap::new(),
        bits: HashMap::new(),
        tables: tables::Shared::default(),
        offsets: offsets::Edges::default(),
        origin: Origin::default(),
        is_refuted: program.is_refuted,
    };
    lowering.network.is_flat = true;
    let last_line = program.last_line;
    let outputs = lowering.declare_all(&program).map_err(|error| Fault(last_line, error))?;
    for statement in std::mem::take(&mut program.statements) {
        let line = statement.line;
        if lowering.is_refuted {
            break;
        }
        timer.step().map_err(|stopped| Fault(line, stopped.into()))?;
        lowering.statement(&statement).map_err(|error| Fault(line, error))?;
    }
    let mut warnings = lowering.finish(&program).map_err(|error| Fault(last_line, error))?;
    warnings.extend(lowering.record_guess(&program, limits));
    Ok(Loaded { network: lowering.network, outputs, warnings })
}

impl Lowering {
    fn statement(&mut self, &Statement { name, line, ref body }: &Statement) -> Result<()> {
        self.origin.clue = Some(Arc::new(Clue { text: name.to_owned(), line }));
        let posted = match body {
            Body::Reified(reified) => self.reified(reified),
            Body::Call(arguments) => self.call(name, arguments),
        };
        posted.map_err(|error| error.within(format_args!("`{name}`")))
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) -> Result<()> {
        if self.function(name, arguments)?
            || self.global(name, arguments)?
            || self.reified_function(name, arguments)?
        {
            return Ok(());
        }
        Err(Error::input(match name.contains("float") {
            true => "floats are not supported".to_owned(),
            false => format!(
                "no constraint of this name takes {} arguments; flatten the model with `minizinc -c --solver pencilmark`",
                arguments.len()
            ),
        }))
    }

    /// Returns the warnings.
    fn finish(&mut self, program: &Program) -> Result<Vec<String>> {
        self.origin = Origin::default();
        for clique in std::mem::take(&mut self.offsets).cover() {
            self.post(clique)?;
        }
        if self.is_refuted {
            self.post(Relation::never())?;
        }
        if let Some((sense, operand)) = program.objective {
            let term = self.views.resolve(operand);
            let objective = Objective::new(sense, vec![self.variable(term)?]);
            self.network.set_objective(objective)?;
        }
        let var_of = &|operand| match operand {
            Operand::Variable(id) => self.var_at(id),
            Operand::Constant(_) => None,
        };
        let mut reader =
            annotations::Reader { var_of, branching: Default::default(), warnings: Vec::new() };
        reader.read(&program.annotations);
        let annotations::Reader { branching, warnings, .. } = reader;
        let inner = branching.phases.iter().filter(|phase| phase.choice.may_be_inner());
        inner
            .flat_map(|phase| &phase.vars)
            .for_each(|&var| _ = self.hold_by_value(var, MAX_CHEAP_VALUES));
        self.network.branching = Arc::new(branching);
        self.is_by_value.resize(self.network.len(), false);
        // One interval is enough to rule out lanes, so a network that needs none gets none.
        let is_narrow = self.network.vars().all(|var| self.span(var) < logic::FEW_VALUES);
        for var in self.network.vars() {
            self.network.set_quantity(var, !is_narrow && !self.is_by_value[var.index()]);
        }
        Ok(warnings)
    }

    fn post(&mut self, relation: impl Into<Relation>) -> Result<()> {
        self.network.state(relation.into(), &self.origin)
    }

    fn var_at(&self, root: usize) -> Option<Var> {
        if let Place::Var(var) = self.places[root] { Some(var) } else { None }
    }

    /// It is a constant if it has one value left.
    fn term(&mut self, operand: Operand) -> Term {
        let term = self.views.resolve(operand);
        match self.bounds(term) {
            (low, high) if low == high => Term::constant(low),
            _ => term,
        }
    }

    fn terms(&mut self, array: &Expr) -> Result<Vec<Term>> {
        Ok(array.array()?.iter().map(|&operand| self.term(operand)).collect())
    }

    fn root_values(&self, term: Term) -> Values {
        match (term.scale, self.places.get(term.root)) {
            (0, _) => Values::single(0),
            (_, Some(&Place::Var(var))) => self.network.values(var).clone(),
            _ => Values::between(0, 1),
        }
    }

    fn bounds(&self, term: Term) -> (i64, i64) {
        let (low, high) = match term.as_constant() {
            Some(_) => (0, 0),
            None => self.var_at(term.root).map_or((0, 1), |var| self.network.bounds(var)),
        };
        (term.at(low).min(term.at(high)), term.at(low).max(term.at(high)))
    }

    /// All that it can take, and if those are many, perhaps others between them.
    fn values(&self, term: Term) -> Values {
        let (own, (low, high)) = (self.root_values(term), self.bounds(term));
        match own.len() <= MAX_CHEAP_VALUES {
            true => own.iter().map(|value| term.at(value)).collect(),
            false => Values::between(low, high),
        }
    }

    fn narrow(&mut self, term: Term, values: &Values) -> Result<()> {
        self.clause([self.test(term, values)])
    }

    fn helper(&mut self, values: Values) -> Result<Var> {
        self.network.declare(Variable::UNNAMED.to_owned(), values, Role::Helper)
    }

    /// Gives it a root.
    fn placed(&mut self, place: Place) -> Term {
        self.places.push(place);
        Term::of(self.views.add_root())
    }

    fn fresh(&mut self, low: i64, high: i64) -> Result<Term> {
        let var = self.helper(Values::between(low, high))?;
        Ok(self.placed(Place::Var(var)))
    }

    /// The variable of its root, which must be no constant.
    fn root_variable(&mut self, root: usize) -> Result<Var> {
        match self.places[root].clone() {
            Place::Var(var) => Ok(var),
            Place::Test(member) => self.bit(member),
            Place::None => unreachable!("terms are resolved"),
        }
    }

    /// One that always equals it.
    fn variable(&mut self, term: Term) -> Result<Var> {
        if term == Term::of(term.root) {
            return self.root_variable(term.root);
        } else if let Some(&var) = self.variables.get(&term) {
            return Ok(var);
        }
        let var = self.helper(self.values(term))?;
        self.variables.insert(term, var);
        self.equate(var, term).map(|()| var)
    }

    fn equate(&mut self, var: Var, term: Term) -> Result<()> {
        let own = self.placed(Place::Var(var));
        self.compare(Test::Known(true), own, Comparison::Equal, term)
    }

    fn variables(&mut self, terms: &[Term]) -> Result<Vec<Var>> {
        terms.iter().map(|&term| self.variable(term)).collect()
    }

    /// As [`variable`](Self::variable), for a constraint that goes by its values.
    fn valued(&mut self, term: Term) -> Result<Var> {
        let var = self.variable(term)?;
        let root = term.as_constant().is_none().then(|| self.var_at(term.root)).flatten();
        root.into_iter().chain([var]).for_each(|var| _ = self.hold_by_value(var, MAX_CHEAP_VALUES));
        Ok(var)
    }

    fn span(&self, var: Var) -> u64 {
        let (low, high) = self.network.bounds(var);
        high.abs_diff(low)
    }

    /// Gives a variable a bit for each value, if it spans at `most` so many. Says whether it has.
    fn hold_by_value(&mut self, var: Var, most: u64) -> bool {
        self.is_by_value.resize(self.network.len(), false);
        self.is_by_value[var.index()] |= self.span(var) < most;
        self.is_by_value[var.index()]
    }
}
