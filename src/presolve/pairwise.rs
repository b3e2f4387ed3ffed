//! Rewrites a network whose partition is freely numbered, so that it has no labels.
//!
//! A clause about labels holds for one numbering, and is learnt again for each other. Here every two
//! nodes have a variable that says whether they are in one part. A constraint on some labels gets
//! labels of its own, numbered in order of first use and tied to those variables.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Compiled;
use crate::constraints::partition::{APART, Pairs, SAME, share_a_block};
use crate::constraints::{
    Disjunction, Distinct, Guarded, Linear, NValue, Partition, Regular, Relation, Table,
    TableConstraint,
};
use crate::engine::{Domains, Values, Var};
use crate::error::Result;
use crate::network::{Network, Origin, Role};
use crate::stop::Stop;

const MAX_LABELS_IN_A_CONSTRAINT: usize = 16;

pub(crate) struct Pairwise {
    /// It begins with the variables of the original, whose labels are fixed and mean nothing.
    network: Arc<Network>,
    pub pairs: Pairs,
}

impl Compiled {
    /// The network within the domains of `root`, which must not have been given a label. `None`
    /// unless it has such a partition, and a small one.
    pub fn pairwise(&self, root: &Domains) -> Option<Pairwise> {
        let partition = self.freely_numbered()?;
        let Partition { labels, contents, parts, .. } = partition;
        (*parts > 1 && labels.len() <= Pairs::MAX_NODES && share_a_block(contents, root))
            .then_some(())?;
        let nodes: HashMap<Var, usize> = labels.iter().copied().zip(0..).collect();

        let mut network = Network::new();
        for var in self.network.vars() {
            let (declared, is_label) = (self.network.declared(var), nodes.contains_key(&var));
            let values = if is_label { Values::single(1) } else { declared.values.clone() };
            network.declare(String::new(), values, declared.role).ok()?;
            let left = match root.is_interval(var) {
                true => Values::between(root.min(var), root.max(var)),
                false => root.values(var).collect(),
            };
            if !is_label {
                network.post(Relation::member(var, left), Origin::default());
            }
        }
        let pairs = declare_pairs(partition, &mut network)?;
        let mut rewriter = Rewriter { network, pairs, parts: *parts, ties: HashMap::new() };
        for relation in self.network.constraints().iter().map(|it| &it.relation) {
            if !relation.as_partition().is_some_and(|it| std::ptr::eq(it, partition)) {
                let mut own = relation.scope();
                own.retain(|var| nodes.contains_key(var));
                let local =
                    rewriter.local_labels(&Vec::from_iter(own.iter().map(|var| nodes[var])))?;
                let rename = |var: Var| own.binary_search(&var).map_or(var, |at| local[at]);
                rewriter.network.post(renamed(relation, &rename)?, Origin::default());
            }
        }
        let Rewriter { network, pairs, .. } = rewriter;
        Some(Pairwise {
            network: Arc::new(network),
            pairs: Pairs { partition: partition.clone(), vars: Arc::new(pairs) },
        })
    }
}

impl Pairwise {
    pub fn compile(&self, stop: &Stop) -> Result<Compiled> {
        let compiled = Compiled::within(Arc::clone(&self.network), true, stop)?;
        Ok(Compiled { pairs: Some(self.pairs.clone()), has_only_all_different: false, ..compiled })
    }
}

/// Those of neighbours are shown, since they tell one partition from another. Nodes that are too
/// far apart for one part share a constant.
fn declare_pairs(partition: &Partition, network: &mut Network) -> Option<Vec<Vec<Var>>> {
    let (links, size) = (&partition.links, partition.links.len() / partition.parts);
    let both = Values::between(SAME, APART);
    let [same, apart] = [SAME, APART].map(|value| {
        let var = network.declare(String::new(), both.clone(), Role::Helper).ok()?;
        network.post(Relation::member(var, Values::single(value)), Origin::default());
        Some(var)
    });
    let mut pairs = vec![vec![apart?; links.len()]; links.len()];
    for node in 0..links.len() {
        let (mut is_seen, mut layer) = (vec![false; links.len()], vec![node]);
        (pairs[node][node], is_seen[node]) = (same?, true);
        for distance in 1..size {
            layer = layer.iter().flat_map(|&it| &links[it]).copied().collect();
            layer.retain(|&it| !std::mem::replace(&mut is_seen[it], true));
            for &other in layer.iter().filter(|&&other| other < node) {
                let role = if distance == 1 { Role::Shown } else { Role::Helper };
                let var = network.declare(String::new(), both.clone(), role).ok()?;
                (pairs[node][other], pairs[other][node]) = (var, var);
            }
        }
    }
    Some(pairs)
}

struct Rewriter {
    network: Network,
    pairs: Vec<Vec<Var>>,
    parts: usize,
    /// By the greatest of two labels: the rows of them both and the variable of their pair.
    ties: HashMap<i64, Arc<Table>>,
}

impl Rewriter {
    /// A label for each of some nodes. The first is 1, so the second is the variable of their pair.
    fn local_labels(&mut self, nodes: &[usize]) -> Option<Vec<Var>> {
        (nodes.len() <= MAX_LABELS_IN_A_CONSTRAINT).then_some(())?;
        let mut labels: Vec<Var> =
            nodes.iter().take(2).map(|&it| self.pairs[nodes[0]][it]).collect();
        for (at, &node) in nodes.iter().enumerate().skip(2) {
            let top = self.parts.min(at + 1) as i64;
            let label =
                self.network.declare(String::new(), Values::between(1, top), Role::Helper).ok()?;
            let table = self.ties.entry(top).or_insert_with(|| {
                let rows = (1..=top).flat_map(|a| (1..=top).map(move |b| (a, b)));
                let rows = rows.flat_map(|(a, b)| [if a == b { SAME } else { APART }, a, b]);
                Arc::new(Table::new(3, rows.collect()))
            });
            for (&earlier, &other) in labels.iter().zip(nodes) {
                let vars = vec![self.pairs[node][other], earlier, label];
                self.network.post(
                    TableConstraint { vars, table: Arc::clone(table) }.into(),
                    Origin::default(),
                );
            }
            labels.push(label);
        }
        if nodes.len() > 2 {
            let step = |_, used: i64, label: i64| (label <= used + 1).then(|| used.max(label));
            let in_order = Regular::unroll(&self.network, labels.clone(), 0, step).ok()?;
            self.network.post(in_order.into(), Origin::default());
        }
        Some(labels)
    }
}

/// The same relation on other variables. It knows the kinds that can be symmetric in labels.
fn renamed(relation: &Relation, rename: &dyn Fn(Var) -> Var) -> Option<Relation> {
    let all = |vars: &[Var]| vars.iter().map(|&var| rename(var)).collect();
    let parts =
        |all: &[Relation]| -> Option<Vec<_>> { all.iter().map(|it| renamed(it, rename)).collect() };
    Some(match relation {
        _ if relation.vars().into_iter().all(|var| rename(var) == var) => relation.clone(),
        Relation::Distinct(Distinct(vars)) => Distinct(all(vars)).into(),
        Relation::TableConstraint(it) => {
            TableConstraint { vars: all(&it.vars), ..it.clone() }.into()
        }
        Relation::Regular(it) => Regular { vars: all(&it.vars), ..it.clone() }.into(),
        Relation::NValue(it) => NValue { vars: all(&it.vars), total: it.total }.into(),
        Relation::Linear(it) => {
            let terms = it.terms.iter().map(|&(weight, var)| (weight, rename(var))).collect();
            Linear { terms: Linear::merged(terms), ..*it }.into()
        }
        Relation::Guarded(it) => Guarded { guard: it.guard.clone(), body: parts(&it.body)? }.into(),
        Relation::Disjunction(Disjunction(cases)) => {
            Disjunction(cases.iter().map(|case| parts(case)).collect::<Option<_>>()?).into()
        }
        _ => return None,
    })
}
