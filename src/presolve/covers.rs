//! Covers the variables of a sum or a count with groups that must differ.

use super::Compiled;
use crate::constraints::all_different::Clique;
use crate::constraints::shared::PeerGroup;
use crate::engine::{BLOCK_BITS, Var};

/// How many earlier groups a term may try to join.
const GROUPS_TRIED: usize = 16;
/// More variables than this have too many ties for the groupings to follow.
const MAX_VARS_WITHOUT_FAMILIES: usize = 4;

/// Whether so many members of a clique must take `value` among them.
fn is_certain(clique: &Clique, members: usize, value: i64) -> bool {
    clique.is_house() && members == clique.members.len() && clique.values.contains(value)
}

/// A term in no house of the family is a group by itself.
fn by_house(terms: &[(i64, Var)], family: &[&Clique]) -> Vec<(i64, Vec<Var>)> {
    let mut left: Vec<Var> = terms.iter().map(|term| term.1).collect();
    let mut groups: Vec<Vec<Var>> = (family.iter())
        .map(|house| left.extract_if(.., |var| house.members.contains(var)).collect())
        .collect();
    groups.extend(left.into_iter().map(|var| vec![var]));
    groups.into_iter().filter(|vars| !vars.is_empty()).map(|vars| (1, vars)).collect()
}

impl Compiled {
    /// Again and again, takes the clique that holds most of the variables that are left.
    pub(super) fn greedy_cover(&self, vars: &[Var], value: i64) -> Vec<PeerGroup> {
        let (mut left, mut groups) = (Vec::from_iter(0..vars.len()), Vec::new());
        while left.len() > 1 {
            let cliques = left.iter().flat_map(|&at| &self.cliques_of[vars[at].index()]);
            let mut cliques: Vec<usize> = cliques.copied().collect();
            cliques.sort_unstable();
            let largest = cliques.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
            let Some(&[clique, _, ..]) = largest else { break };
            let clique = &self.cliques[clique];
            let positions: Vec<_> =
                left.extract_if(.., |at| clique.members.contains(&vars[*at])).collect();
            let is_certain = is_certain(clique, positions.len(), value);
            groups.push(PeerGroup { positions, is_certain });
        }
        groups.extend(left.into_iter().map(PeerGroup::alone));
        groups
    }

    /// Each cover that a tie could lead to, and one for each family of houses.
    pub(super) fn impartial_covers(&self, vars: &[Var], value: i64) -> Vec<Vec<PeerGroup>> {
        let terms: Vec<(i64, Var)> = vars.iter().map(|&var| (1, var)).collect();
        let group = |(_, peers): (i64, Vec<Var>)| {
            let mut cliques = self.cliques_of[peers[0].index()].iter().map(|&at| &self.cliques[at]);
            PeerGroup {
                positions: (0..vars.len()).filter(|&at| peers.contains(&vars[at])).collect(),
                is_certain: cliques
                    .any(|it| it.holds(&peers) && is_certain(it, peers.len(), value)),
            }
        };
        let mut groupings = self.groupings(&terms);
        if vars.len() > MAX_VARS_WITHOUT_FAMILIES {
            groupings.extend(self.families().iter().map(|family| by_house(&terms, family)));
        }
        groupings.into_iter().map(|it| it.into_iter().map(group).collect()).collect()
    }

    /// Each term joins a recent group that has its weight and is all its peers, or starts one.
    pub(super) fn greedy_groups(&self, terms: &[(i64, Var)]) -> Vec<(i64, Vec<Var>)> {
        let mut groups: Vec<(i64, Vec<Var>)> = Vec::new();
        for &(weight, var) in terms {
            let accepts = |group: &&mut (i64, Vec<Var>)| {
                group.0 == weight
                    && self.frames[var.index()].width <= BLOCK_BITS
                    && group.1.iter().all(|&other| self.must_differ(var, other))
            };
            match groups.iter_mut().rev().take(GROUPS_TRIED).find(accepts) {
                Some(group) => group.1.push(var),
                None => groups.push((weight, vec![var])),
            }
        }
        groups
    }
}
