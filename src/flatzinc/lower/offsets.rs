//! Recovers all-different constraints with offsets, such as the diagonals of queens, from their
//! pairs. Presolve does the same for pairs with no offset.

use std::cmp::Reverse;

use hashbrown::HashMap;

use crate::constraints::Relation;
use crate::constraints::all_different::{self, Shifted};
use crate::engine::Var;

/// The edges that growing may look up, for each that there is. Past it, pairs are left as they are.
const LOOKS_PER_EDGE: usize = 32;

/// The first variable less the second is not this much.
type Edge = (Var, Var, i64);

#[derive(Default)]
pub(super) struct Edges(Vec<Edge>);

/// The edge between two terms, in the form in which it is kept.
fn between(a: Shifted, b: Shifted) -> Edge {
    let (a, b) = if a.var < b.var { (a, b) } else { (b, a) };
    (a.var, b.var, b.offset - a.offset)
}

impl Edges {
    pub fn add(&mut self, a: Var, b: Var, gap: i64) {
        self.0.push(between(a.into(), Shifted { var: b, offset: gap }));
    }

    /// The widest gaps are grown first, since the fewest other edges fit them by chance.
    pub fn cover(mut self) -> Vec<Relation> {
        self.0.sort_by_key(|edge| Reverse(edge.2.abs()));
        let mut is_covered: HashMap<Edge, bool> =
            self.0.iter().map(|&edge| (edge, false)).collect();
        let mut around = HashMap::<Var, Vec<Shifted>>::new();
        for &(a, b, gap) in &self.0 {
            around.entry(a).or_default().push(Shifted { var: b, offset: gap });
            around.entry(b).or_default().push(Shifted { var: a, offset: -gap });
        }
        let (mut cliques, mut looks_left) = (Vec::new(), LOOKS_PER_EDGE * self.0.len());
        for &edge @ (a, b, gap) in &self.0 {
            if is_covered[&edge] {
                continue;
            }
            let mut members = vec![a.into(), Shifted { var: b, offset: gap }];
            for &next in around[&a].iter().take(looks_left) {
                let fitting = members
                    .iter()
                    .take_while(|&&it| is_covered.contains_key(&between(it, next)))
                    .count();
                looks_left = looks_left.saturating_sub(1 + fitting);
                members.extend((fitting == members.len()).then_some(next));
            }
            for (at, &member) in members.iter().enumerate() {
                is_covered
                    .extend(members[..at].iter().map(|&other| (between(member, other), true)));
            }
            members.sort_by_key(|member| member.var);
            cliques.push(all_different::of_terms(members));
        }
        cliques
    }
}
