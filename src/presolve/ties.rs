//! What the must-differ edges mean for sums, counts and tables.

use super::{Clique, Compiled};
use crate::constraints::{Table, Test};
use crate::engine::Var;

/// How many earlier groups a term may try to join.
const GROUPS_TRIED: usize = 16;
/// In a longer table, finding the pairs that must differ would take quadratic time.
const MAX_ARITY_TO_FILTER: usize = 64;
const MAX_TESTS_TO_GROUP: usize = 128;
/// More tests than this have too many ties for the groupings to follow.
const MAX_TESTS_WITHOUT_FAMILIES: usize = 4;

/// Tests of which at most one can hold.
pub(crate) struct PeerTests<'a> {
    pub tests: Vec<&'a Test>,
    /// They ask a whole house for one value, so one does hold.
    pub is_certain: bool,
}

/// Whether they ask different variables for one value.
fn can_group(tests: &[Test]) -> bool {
    let mut vars: Vec<Var> = tests.iter().map(|test| test.var).collect();
    vars.sort_unstable();
    tests.len() <= MAX_TESTS_TO_GROUP
        && tests.iter().all(|test| test.values.len() == 1 && test.values == tests[0].values)
        && vars.windows(2).all(|pair| pair[0] != pair[1])
}

/// The tests must lie in the clique.
fn is_whole_house(tests: &[&Test], clique: &Clique) -> bool {
    clique.is_house()
        && tests.len() == clique.members.len()
        && tests[0].values.iter().all(|value| clique.values.contains(value))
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
    /// If all the tests ask for one value, covers them greedily with cliques.
    pub fn peer_tests<'a>(&self, tests: &'a [Test]) -> Vec<PeerTests<'a>> {
        let (mut left, mut groups): (Vec<&Test>, _) = (tests.iter().collect(), Vec::new());
        let can_group = can_group(tests);
        while can_group && left.len() > 1 {
            let cliques = left.iter().flat_map(|test| &self.cliques_of[test.var.index()]);
            let mut cliques: Vec<usize> = cliques.copied().collect();
            cliques.sort_unstable();
            let largest = cliques.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
            let Some(&[clique, _, ..]) = largest else { break };
            let clique = &self.cliques[clique];
            let tests: Vec<_> =
                left.extract_if(.., |test| clique.members.contains(&test.var)).collect();
            let is_certain = is_whole_house(&tests, clique);
            groups.push(PeerTests { tests, is_certain });
        }
        groups.extend(
            left.into_iter().map(|test| PeerTests { tests: vec![test], is_certain: false }),
        );
        groups
    }

    /// The greedy cover, or where no order may be favoured, each that a tie could lead to and
    /// one for each family of houses.
    pub fn covers<'a>(&self, tests: &'a [Test]) -> Vec<Vec<PeerTests<'a>>> {
        if !self.is_impartial || !can_group(tests) {
            return vec![self.peer_tests(tests)];
        }
        let terms: Vec<(i64, Var)> = tests.iter().map(|test| (1, test.var)).collect();
        let group = |(_, vars): (i64, Vec<Var>)| {
            let tests: Vec<&Test> = tests.iter().filter(|test| vars.contains(&test.var)).collect();
            let mut cliques = self.cliques_of[vars[0].index()].iter().map(|&at| &self.cliques[at]);
            let is_certain = cliques.any(|it| it.holds(&vars) && is_whole_house(&tests, it));
            PeerTests { tests, is_certain }
        };
        let mut groupings = self.groupings(&terms);
        if tests.len() > MAX_TESTS_WITHOUT_FAMILIES {
            groupings.extend(self.families().iter().map(|family| by_house(&terms, family)));
        }
        groupings.into_iter().map(|it| it.into_iter().map(group).collect()).collect()
    }

    /// Groups the terms of a sum so that those of a group have one weight and must all differ.
    pub fn peer_terms(&self, terms: &[(i64, Var)]) -> Vec<(i64, Vec<Var>)> {
        if self.is_impartial {
            return self.undisputed_groups(terms);
        }
        let mut groups: Vec<(i64, Vec<Var>)> = Vec::new();
        for &(weight, var) in terms {
            let welcomes = |group: &&mut (i64, Vec<Var>)| {
                group.0 == weight
                    && self.frames[var.index()].width <= usize::BITS as usize
                    && group.1.iter().all(|&other| self.must_differ(var, other))
            };
            match groups.iter_mut().rev().take(GROUPS_TRIED).find(welcomes) {
                Some(group) => group.1.push(var),
                None => groups.push((weight, vec![var])),
            }
        }
        groups
    }

    /// Pairs of positions, with whether they hold one variable or else two that must differ.
    pub fn ties(&self, vars: &[Var]) -> Vec<(usize, usize, bool)> {
        let positions =
            (0..vars.len().min(MAX_ARITY_TO_FILTER)).flat_map(|b| (0..b).map(move |a| (a, b)));
        let is_tied =
            |&(a, b): &(usize, usize)| vars[a] == vars[b] || self.must_differ(vars[a], vars[b]);
        positions.filter(is_tied).map(|(a, b)| (a, b, vars[a] == vars[b])).collect()
    }

    /// Leaves out the rows that go against a tie.
    pub fn rows_that_can_hold<'a>(
        &self,
        vars: &[Var],
        table: &'a Table,
    ) -> impl Iterator<Item = &'a [i64]> + use<'a> {
        let ties = self.ties(vars);
        let keeps = |row: &[i64], &(a, b, is_same): &_| (row[a] == row[b]) == is_same;
        table
            .rows()
            .filter(move |row| ties.iter().all(|tie: &(usize, usize, bool)| keeps(row, tie)))
    }
}
