//! A puzzle as data: variables and constraints on one graph.
//!
//! Variables and constraints are nodes, and a constraint is linked to each variable of its scope.
//! `a != b` is a must-differ edge between two variables. An all-different constraint is one node
//! that stands for a clique of such edges, which keeps the graph linear in the size of the model.

pub(crate) mod branching;
mod build;
mod checker;
mod graphs;
mod guess;
mod layout;
mod objective;
mod plain;
mod script;
mod survey;
#[cfg(test)]
mod tests;
pub(crate) mod transcript;

use std::sync::Arc;

use hashbrown::HashSet;
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

use crate::constraints::shared::Declared;
use crate::constraints::{Distinct, DistinctShifted, Member, Relation};
use crate::drawing::Shape;
use crate::engine::{Values, Var};
use crate::error::{Error, Result};
use branching::Branching;
pub(crate) use checker::Checker;
pub(crate) use guess::Guess;
pub(crate) use layout::{EdgeKind, Edges, Grid, Layer, Picture, Place, SIDES};
pub(crate) use objective::{Objective, Sense};
pub(crate) use script::{Erasure, Passage, Script, Source};
pub(crate) use survey::{Opening, Parameter, Survey};

/// The most variables that a network may have.
pub(crate) const MAX_VARIABLES: usize = 1 << 20;
/// The same if it is flat, and so has one for every inner expression.
pub(crate) const MAX_FLAT_VARIABLES: usize = 1 << 23;
/// The greatest magnitude of a variable's value. It leaves room to shift values without overflow.
pub(crate) const MAX_MAGNITUDE: i64 = 1 << 60;
/// The magnitudes of the terms of a sum add up to no more, so that any two values can be compared.
pub(crate) const MAX_TOTAL_MAGNITUDE: i64 = 2 * MAX_MAGNITUDE;

/// Whether a variable is part of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Shown,
    /// Some value must fit, but assignments that differ only in helpers are one solution.
    Helper,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub values: Values,
    pub role: Role,
    /// Some constraint has it among its [quantities](crate::constraints::Primitive::quantities).
    pub is_quantity: bool,
    pub node: NodeIndex,
}

impl Variable {
    /// What a helper is called that stands for an inner expression or for a choice of branch.
    pub const UNNAMED: &str = "a helper";

    pub fn is_unnamed(&self) -> bool {
        self.role == Role::Helper && self.name == Self::UNNAMED
    }
}

/// One statement or given digit, as its author wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    pub text: String,
    pub line: usize,
}

/// A call of a rule within a longer statement, which a solver sees as a clue by itself.
#[derive(Debug, PartialEq)]
pub(crate) struct Instance {
    pub text: String,
    /// There are some only while a picture is made.
    pub shapes: Vec<Shape>,
}

// No point of a shape is NaN.
impl Eq for Instance {}

/// Where a constraint came from and what people call it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// `None` for the rules of the game.
    pub clue: Option<Arc<Clue>>,
    pub instance: Option<Arc<Instance>>,
    /// Such as "row 3".
    pub name: Option<Arc<str>>,
    /// It is a [consequence](crate::constraints::Primitive::consequences) of another constraint.
    pub is_implied: bool,
}

impl Origin {
    /// That of a rule of the game.
    pub fn named(name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..Self::default() }
    }

    pub fn is_of_one_statement_with(&self, other: &Self) -> bool {
        let clue = |origin: &Self| origin.clue.as_ref().map(Arc::as_ptr);
        self.name == other.name && clue(self) == clue(other) && self.is_of_one_instance_with(other)
    }

    pub fn is_of_one_instance_with(&self, other: &Self) -> bool {
        self.instance.as_ref().map(Arc::as_ptr) == other.instance.as_ref().map(Arc::as_ptr)
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (&self.name, &self.clue) {
            (_, Some(clue)) => write!(f, "`{}` on line {}", clue.text, clue.line),
            (Some(name), None) => f.write_str(name),
            (None, None) => f.write_str("a rule of the model"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub relation: Relation,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Node {
    Variable(Var),
    Constraint(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// Between two variables.
    MustDiffer,
    /// From an all-different constraint to a member.
    Clique,
    /// From any other constraint to a variable of its scope.
    Scope,
}

/// Variables and the constraints between them.
///
/// Build one with the methods here, or [load](crate::Model::load) one and add to it.
#[derive(Clone, Debug, Default)]
pub struct Network {
    graph: UnGraph<Node, Link>,
    variables: Vec<Variable>,
    constraints: Vec<Constraint>,
    shown: Vec<Var>,
    objective: Option<Objective>,
    grid: Option<Grid>,
    pictures: Vec<Picture>,
    /// Those of the calls of [`when`](Self::when) that are running, outermost first.
    guards: Vec<Member>,
    plain_forms: Vec<plain::PlainForm>,
    /// `None` unless it was loaded from a model.
    pub(crate) script: Option<Arc<Script>>,
    /// A compiler has broken its conditions down, into many small constraints and their helpers.
    pub(crate) is_flat: bool,
    pub(crate) branching: Arc<Branching>,
    pub(crate) guess: Arc<Guess>,
}

impl Network {
    pub(crate) fn declare(&mut self, name: String, values: Values, role: Role) -> Result<Var> {
        let Some((low, high)) = values.bounds() else {
            return Err(Error::usage(format!("`{name}` has no values to take")));
        };
        if low < -MAX_MAGNITUDE || high > MAX_MAGNITUDE {
            return Err(Error::limit(format!("`{name}` has values past the limit of ±2^60")));
        }
        let most = if self.is_flat { MAX_FLAT_VARIABLES } else { MAX_VARIABLES };
        if self.variables.len() == most {
            return Err(Error::limit(format!("past the limit of {most} variables")));
        }
        let var = Var::new(self.variables.len());
        let node = self.graph.add_node(Node::Variable(var));
        self.variables.push(Variable { name, values, role, is_quantity: false, node });
        if role == Role::Shown {
            self.shown.push(var);
        }
        Ok(var)
    }

    /// Posts a constraint that always holds, with its consequences.
    pub(crate) fn state(&mut self, relation: Relation, origin: &Origin) -> Result<()> {
        let mut helpers = Vec::new();
        let consequences = relation.consequences(self, &mut |values| {
            helpers.push(values);
            Ok(Var::new(self.len() + helpers.len() - 1))
        })?;
        for values in helpers {
            self.declare(Variable::UNNAMED.to_owned(), values, Role::Helper)?;
        }
        self.post(relation, origin.clone());
        for consequence in consequences {
            self.post(consequence, Origin { is_implied: true, ..origin.clone() });
        }
        Ok(())
    }

    pub(crate) fn post(&mut self, relation: Relation, origin: Origin) {
        let scope = relation.scope();
        relation.quantities().iter().for_each(|var| self.variables[var.index()].is_quantity = true);
        let node_of = |var: Var| self.variables[var.index()].node;
        let relation = match relation {
            // A term that is repeated must differ from itself.
            Relation::Distinct(Distinct(vars)) if vars.len() > scope.len() => Relation::never(),
            Relation::DistinctShifted(DistinctShifted(terms))
                if HashSet::<_>::from_iter(&terms).len() < terms.len() =>
            {
                Relation::never()
            }
            other => other,
        };
        match (&relation, scope.as_slice()) {
            (Relation::Distinct(_), &[a, b]) => {
                self.graph.add_edge(node_of(a), node_of(b), Link::MustDiffer);
            }
            _ => {
                let is_clique = matches!(relation, Relation::Distinct(_));
                let link = if is_clique { Link::Clique } else { Link::Scope };
                let hub = self.graph.add_node(Node::Constraint(self.constraints.len()));
                for var in scope {
                    self.graph.add_edge(hub, node_of(var), link);
                }
            }
        }
        self.constraints.push(Constraint { relation, origin });
    }

    /// The grid's cells must be the variables declared last. They move to the front of solutions.
    pub(crate) fn set_grid(&mut self, grid: Grid) {
        self.shown.rotate_right(grid.vars().count());
        self.grid = Some(grid);
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The grid must have been set.
    pub(crate) fn set_edges(&mut self, edges: Edges) {
        self.grid.iter_mut().for_each(|grid| grid.edges = Some(edges.clone()));
    }

    pub(crate) fn add_layer(&mut self, layer: Layer) {
        self.grid.iter_mut().for_each(|grid| grid.layers.push(layer.clone()));
    }

    /// Whether steps leave a variable unspoken. Where solutions are drawn, no helper is in the picture.
    pub(crate) fn is_hidden(&self, var: Var) -> bool {
        let variable = self.declared(var);
        variable.is_unnamed()
            || variable.role == Role::Helper && self.grid().is_some_and(Grid::is_drawn)
    }

    /// Whether a value that a constraint fixes is there for a person to see. Where solutions are
    /// drawn, the rules and clues fix many that are not.
    pub(crate) fn is_printed(&self, var: Var, origin: &Origin) -> bool {
        let Some(grid) = self.grid().filter(|grid| grid.is_drawn()) else { return true };
        let cell = grid
            .place_of(var)
            .and_then(Place::as_cell)
            .and_then(|(row, column)| grid.index(row, column));
        cell.is_some_and(|at| grid.is_marked.get(at) == Some(&true))
            || origin.clue.is_some() && origin.name.is_none()
    }

    /// What a sentence calls a variable.
    pub(crate) fn called(&self, var: Var) -> String {
        let edges = self.grid().and_then(|grid| grid.edges.as_ref());
        match edges.and_then(|edges| Some((edges.kind, edges.place(var)?))) {
            Some((EdgeKind::Links, side)) => side.cells().map(|cell| cell.to_string()).join("-"),
            Some((_, side)) => side.to_string(),
            None => {
                // The names of its values say which layer it is: "r1c2 is shaded".
                let cell = self.grid().and_then(|it| Some(it.position(it.layer_of(var)?.1)));
                cell.map_or_else(
                    || self.declared(var).name.clone(),
                    |it| Place::of_cell(it).to_string(),
                )
            }
        }
    }

    pub(crate) fn add_picture(&mut self, picture: Picture) {
        self.pictures.push(picture);
    }

    pub(crate) fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// The same variables, under only the constraints whose positions pass `keep`.
    pub(crate) fn filtered(&self, keep: impl Fn(usize) -> bool) -> Self {
        let mut graph = UnGraph::default();
        let renew = |(var, variable): (Var, &Variable)| Variable {
            node: graph.add_node(Node::Variable(var)),
            ..variable.clone()
        };
        let mut network = Self {
            variables: self.vars().zip(&self.variables).map(renew).collect(),
            graph,
            constraints: Vec::new(),
            shown: self.shown.clone(),
            objective: self.objective.clone(),
            grid: self.grid.clone(),
            pictures: self.pictures.clone(),
            guards: Vec::new(),
            plain_forms: Vec::new(),
            script: None,
            is_flat: self.is_flat,
            branching: Arc::clone(&self.branching),
            guess: Arc::clone(&self.guess),
        };
        for (_, kept) in self.constraints.iter().enumerate().filter(|(index, _)| keep(*index)) {
            network.post(kept.relation.clone(), kept.origin.clone());
        }
        network
    }

    /// `values` must have all that the variable takes in any solution, and at least one.
    pub(crate) fn redeclare(&mut self, var: Var, values: Values) {
        self.variables[var.index()].values = values;
    }

    pub(crate) fn set_quantity(&mut self, var: Var, is_quantity: bool) {
        self.variables[var.index()].is_quantity = is_quantity;
    }

    pub(crate) fn len(&self) -> usize {
        self.variables.len()
    }

    pub(crate) fn vars(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        (0..self.len()).map(Var::new)
    }

    /// By variable: its position in a solution, unless it is a helper.
    pub(crate) fn positions(&self) -> Vec<Option<usize>> {
        let mut positions = vec![None; self.len()];
        self.shown.iter().enumerate().for_each(|(at, var)| positions[var.index()] = Some(at));
        positions
    }

    pub(crate) fn declared(&self, var: Var) -> &Variable {
        &self.variables[var.index()]
    }

    pub(crate) fn values(&self, var: Var) -> &Values {
        &self.declared(var).values
    }

    /// The least and the greatest value that `var` was declared with.
    pub(crate) fn bounds(&self, var: Var) -> (i64, i64) {
        self.values(var).bounds().expect("`declare` refuses an empty domain")
    }

    /// The least value of any shown variable, which code 1 stands for unless a grid says otherwise.
    pub(crate) fn lowest_shown(&self) -> i64 {
        self.shown.iter().map(|&var| self.bounds(var).0).min().unwrap_or(1)
    }

    pub(crate) fn graph(&self) -> &UnGraph<Node, Link> {
        &self.graph
    }

    pub(crate) fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// The number of constraints on `var`.
    pub(crate) fn degree(&self, var: Var) -> usize {
        self.graph.edges(self.declared(var).node).count()
    }

    /// Calls `visit` for each variable that must differ from `var`, perhaps more than once.
    pub(crate) fn for_each_peer(&self, var: Var, mut visit: impl FnMut(Var)) {
        for edge in self.graph.edges(self.declared(var).node) {
            match (edge.weight(), self.graph[edge.target()]) {
                (Link::MustDiffer, Node::Variable(peer)) => visit(peer),
                (Link::Clique, Node::Constraint(index)) => {
                    if let Some(members) = self.constraints[index].relation.as_distinct() {
                        members.iter().filter(|&&member| member != var).for_each(|&m| visit(m));
                    }
                }
                _ => {}
            }
        }
    }

    /// Names the first domain or constraint that a full assignment breaks.
    pub(crate) fn fault(&self, assignment: &[i64]) -> Option<String> {
        let mut values = self.variables.iter().zip(assignment);
        if let Some((variable, _)) =
            values.find(|(variable, value)| !variable.values.contains(**value))
        {
            return Some(format!("the domain of `{}`", variable.name));
        }
        let broken =
            self.constraints.iter().find(|constraint| !constraint.relation.holds(assignment));
        broken.map(|constraint| constraint.origin.to_string())
    }

    /// Each set of values that a variable is confined to, by its declaration or by a constraint.
    pub(crate) fn restrictions(&self) -> impl Iterator<Item = (Var, &Values)> {
        let clued = self.constraints.iter().filter_map(|it| it.relation.as_member());
        self.vars().map(|var| (var, self.values(var))).chain(clued)
    }
}

impl Declared for Network {
    fn values(&self, var: Var) -> &Values {
        Network::values(self, var)
    }

    fn visit_peers(&self, var: Var, visit: &mut dyn FnMut(Var)) {
        self.for_each_peer(var, visit);
    }
}
