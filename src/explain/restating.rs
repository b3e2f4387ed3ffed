//! The network as a solver reads it, where that is not how it was typed.

use hashbrown::HashMap;
use petgraph::Direction::{Incoming, Outgoing};
use petgraph::algo::is_cyclic_directed;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use super::quoting::statement_names;
use crate::constraints::{Distinct, Relation, TableConstraint};
use crate::engine::{Values, Var};
use crate::network::{Constraint, Network, Origin};

/// Rising chains are followed only if they take no more steps than this in all.
const MAX_STEPS: usize = 4_000;

/// An edge leads from a lesser cell to a greater, and has the origin that says so.
type Order<'a> = DiGraph<Var, &'a Origin>;

/// `None` if it would be the same.
pub(super) fn restate(network: &Network) -> Option<Network> {
    let (chains, digits) = (rising_chains(network), digits_in_use(network));
    if chains.is_empty() && digits.is_none() {
        return None;
    }
    // A whole chain takes the place of the pieces that it was typed in.
    let is_piece = |Constraint { relation, origin }: &Constraint| {
        let is_in = |vars: &[Var], chain: &[Var]| vars.iter().all(|var| chain.contains(var));
        let vars = relation.as_distinct().filter(|_| origin.name.is_none());
        vars.is_some_and(|vars| chains.iter().any(|chain| is_in(vars, &chain.0)))
    };
    let mut restated = network.filtered(|at| !is_piece(&network.constraints()[at]));
    for (cells, origin) in chains {
        restated.post(Relation::Distinct(Distinct(cells)), origin);
    }
    if let (Some(digits), Some(grid)) = (digits, network.grid()) {
        grid.vars().for_each(|var| restated.redeclare(var, digits.clone()));
    }
    Some(restated)
}

/// The values that any cell may take, if there are others that every cell is denied. A row of
/// nine is then a house, though the grid was declared with eleven.
fn digits_in_use(network: &Network) -> Option<Values> {
    let grid = network.grid().filter(|grid| !grid.is_drawn())?;
    let mut narrowest = HashMap::<Var, &Values>::new();
    for (var, values) in network.restrictions() {
        let known = narrowest.entry(var).or_insert(values);
        *known = if values.len() < known.len() { values } else { known };
    }
    let used = Values::union(grid.vars().map(|var| narrowest[&var]));
    let is_declared = |var: Var| *network.values(var) == grid.values;
    let is_fewer = (2..grid.values.len()).contains(&used.len())
        && Values::union([&used, &grid.values]) == grid.values;
    (is_fewer && grid.vars().all(is_declared)).then_some(used)
}

/// The longest runs of three or more cells that each exceed the one before, and so all differ.
fn rising_chains(network: &Network) -> Vec<(Vec<Var>, Origin)> {
    let order = order(network);
    if is_cyclic_directed(&order) {
        return Vec::new();
    }
    let edges_from = |node: NodeIndex| order.edges_directed(node, Outgoing).map(|it| it.id());
    let mut pending: Vec<Vec<EdgeIndex>> =
        order.externals(Incoming).flat_map(edges_from).map(|edge| vec![edge]).collect();
    let ends = |edge: EdgeIndex| order.edge_endpoints(edge).expect("it is of this graph");
    let mut chains = Vec::new();
    for _ in 0..=MAX_STEPS {
        let Some(path) = pending.pop() else { return chains };
        let (before, last) = (pending.len(), ends(path[path.len() - 1]).1);
        pending.extend(edges_from(last).map(|edge| [&path[..], &[edge]].concat()));
        if pending.len() == before && path.len() > 1 {
            let cells = path.iter().map(|&edge| ends(edge).0).chain([last]).map(|it| order[it]);
            let origins: Vec<&Origin> = path.iter().map(|&edge| order[edge]).collect();
            chains.push((cells.collect(), joint_origin(&origins)));
        }
    }
    Vec::new()
}

fn order(network: &Network) -> Order<'_> {
    let (mut order, mut nodes) = (Order::new(), HashMap::new());
    for Constraint { relation, origin } in network.constraints() {
        let Relation::TableConstraint(TableConstraint { vars, table }) = relation else { continue };
        let is_cell = |&var: &Var| !network.is_hidden(var) && network.values(var).len() > 2;
        if vars.len() != 2 || !vars.iter().all(is_cell) {
            continue;
        }
        let rises = |low: &usize| table.rows().all(|row| row[*low] < row[1 - *low]);
        if let Some(low) = (0..2).find(rises) {
            let [from, to] = [vars[low], vars[1 - low]]
                .map(|var| *nodes.entry(var).or_insert_with(|| order.add_node(var)));
            order.update_edge(from, to, origin);
        }
    }
    order
}

fn joint_origin(origins: &[&Origin]) -> Origin {
    match origins.iter().all(|it| it.is_of_one_statement_with(origins[0])) {
        true => origins[0].clone(),
        false => {
            Origin::named(format!("the chain of {}", statement_names(origins.iter().copied())))
        }
    }
}
