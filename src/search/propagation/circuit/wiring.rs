//! Turns relations into stages.

use hashbrown::HashSet;

use super::connected::{Flood, PLANES_PER_NODE};
use super::gates::{Layer, Loom, SCRATCH_PLANES};
use super::stage::{Disjunction, Sifting, Stage};
use crate::constraints::{Automaton, Relation, Shifted, Table, Test};
use crate::engine::{At, Values, Var};
use crate::lists::Lists;
use crate::presolve::Compiled;
use crate::search::propagation::sieve::{Numbering, Sieve};

/// The most pairs of candidates that two variables may have.
const MAX_PAIRS: usize = 1 << 14;
/// The most branches that nested disjunctions may multiply out to.
const MAX_BRANCHES: usize = 256;

/// Where each candidate's plane is.
pub(crate) struct Wiring<'a> {
    pub compiled: &'a Compiled,
    /// By variable: its values, rising, with their planes. The one value of a fixed variable has
    /// the plane `alive`, since to lose it is to fail.
    pub candidates: Lists<(i64, At)>,
    pub numbering: Numbering,
    pub alive: At,
    /// Every plane from here on is the stages' to use.
    pub scratch: At,
}

impl Wiring<'_> {
    /// `None` if the relation has no circuit, or only one that is too large.
    pub fn stages(&self, relation: &Relation) -> Option<Vec<Stage>> {
        if let Relation::Linear(linear) = relation
            && let Some(stages) =
                self.compiled.menu_of_sum(linear).and_then(|menu| self.menu(&menu))
        {
            return Some(stages);
        }
        let mut branches = self.branches(relation)?;
        if branches.len() == 1 {
            return self.conjunction(&branches.pop()?);
        }
        let planes = relation.scope().into_iter().flat_map(|var| self.of(var)).map(|c| c.1);
        let scope: Vec<At> = planes.filter(|&at| at != self.alive).chain([self.alive]).collect();
        let scratch = self.scratch + SCRATCH_PLANES as At;
        At::try_from(usize::from(scratch) + 2 * scope.len()).ok()?;
        let branches = branches.iter().map(|all| self.conjunction(all)).collect::<Option<_>>()?;
        Some(vec![Stage::Any(Box::new(Disjunction { scope, branches, scratch }))])
    }

    pub(super) fn of(&self, var: Var) -> &[(i64, At)] {
        &self.candidates[var.index()]
    }

    pub(super) fn plane(&self, var: Var, value: i64) -> Option<At> {
        find(self.of(var), value)
    }

    /// The relation as alternatives that each hold no disjunction.
    fn branches(&self, relation: &Relation) -> Option<Vec<Vec<Relation>>> {
        let mut branches = Vec::new();
        match relation {
            Relation::Any(alternatives) => {
                for all in alternatives {
                    let mut ways = vec![Vec::new()];
                    for one in all {
                        let more = self.branches(one)?;
                        (ways.len() * more.len() <= MAX_BRANCHES).then_some(())?;
                        let pairs = ways.iter().flat_map(|a| more.iter().map(move |b| (a, b)));
                        ways = pairs.map(|(a, b)| [&a[..], b].concat()).collect();
                    }
                    branches.append(&mut ways);
                }
            }
            Relation::Element { index, first, items, result } => {
                let entries = self.of(*result).iter().flat_map(|&(value, _)| [value; 2]).collect();
                let equal = std::sync::Arc::new(Table { arity: 2, entries });
                for (at, &item) in (*first..).zip(items) {
                    branches.push(vec![
                        Relation::Member(*index, Values::single(at)),
                        Relation::Table(vec![item, *result], equal.clone()),
                    ]);
                }
            }
            plain => branches.push(vec![plain.clone()]),
        }
        let is_hopeless = |one: &Relation| match one {
            Relation::Member(var, values) => !self.of(*var).iter().any(|c| values.contains(c.0)),
            _ => false,
        };
        branches.retain(|all| !all.iter().any(is_hopeless));
        Some(branches)
    }

    fn conjunction(&self, relations: &[Relation]) -> Option<Vec<Stage>> {
        let mut stages = Vec::new();
        relations.iter().try_for_each(|relation| self.wire(relation, &mut stages))?;
        stages.sort_by_cached_key(Stage::cost);
        Some(stages)
    }

    fn wire(&self, relation: &Relation, into: &mut Vec<Stage>) -> Option<()> {
        let mut loom = Loom::new(self.alive);
        let last = match relation {
            Relation::Member(var, values) => {
                let row = |&(value, at): &(i64, At)| {
                    std::iter::repeat_n(at, 1 + usize::from(values.contains(value)))
                };
                into.push(Stage::Supports(self.of(*var).iter().map(row).collect()));
                return Some(());
            }
            Relation::Distinct(vars) => {
                let terms: Vec<_> = vars.iter().map(|&var| Shifted { var, offset: 0 }).collect();
                return self.unequal(&terms, into);
            }
            Relation::DistinctShifted(terms) => return self.unequal(terms, into),
            Relation::Table(vars, table) if vars.len() == 2 => {
                let rows: HashSet<_> = table.rows().map(|row| (row[0], row[1])).collect();
                return self.pair([vars[0], vars[1]], |a, b| rows.contains(&(a, b)), into);
            }
            Relation::Table(vars, table) => {
                let rows = self.compiled.rows_that_can_hold(vars, table);
                self.word(vars, &Automaton::of_rows(vars.len(), rows), &mut loom)?
            }
            Relation::Automaton(vars, automaton) => self.word(vars, automaton, &mut loom)?,
            Relation::Linear(linear) => self.sum(linear, &mut loom)?,
            Relation::Count { tests, total } => self.count(tests, *total, &mut loom)?,
            Relation::Connected { nodes, links } => {
                into.push(Stage::Flood(self.flood(nodes, links)?));
                return Some(());
            }
            Relation::Partition(_) | Relation::Variety { .. } => return self.sift(relation, into),
            Relation::Predicate(..) | Relation::Any(_) | Relation::Element { .. } => return None,
        };
        into.push(Stage::Gates(loom.finish(&last, self.scratch)?.0));
        Some(())
    }

    fn word(&self, vars: &[Var], automaton: &Automaton, loom: &mut Loom) -> Option<Layer> {
        let mut states = Loom::start();
        for (&var, steps) in vars.iter().zip(&automaton.layers) {
            let read = loom.read(self.of(var));
            let gates = steps.iter().filter_map(|step| {
                Some((step.to.into(), find(&states, step.from.into())?, find(&read, step.value)?))
            });
            states = loom.gather(gates.collect())?;
        }
        Some(states)
    }

    fn unequal(&self, terms: &[Shifted], into: &mut Vec<Stage>) -> Option<()> {
        (terms.len().pow(2) <= MAX_BRANCHES).then_some(())?;
        let mut pairs = (0..terms.len()).flat_map(|b| (0..b).map(move |a| (terms[a], terms[b])));
        pairs.try_for_each(|(a, b)| {
            self.pair([a.var, b.var], |x, y| x + a.offset != y + b.offset, into)
        })
    }

    fn pair(
        &self,
        [a, b]: [Var; 2],
        allows: impl Fn(i64, i64) -> bool,
        into: &mut Vec<Stage>,
    ) -> Option<()> {
        (self.of(a).len() * self.of(b).len() <= MAX_PAIRS).then_some(())?;
        let are_peers = self.compiled.must_differ(a, b);
        let allows = |x, y| allows(x, y) && (x != y || !are_peers) && (x == y || a != b);
        let supports = |var: Var, other: Var, allows: &dyn Fn(i64, i64) -> bool| {
            let mut rows = Lists::default();
            for &(value, at) in self.of(var) {
                let partners = self.of(other).iter().filter(|partner| allows(value, partner.0));
                rows.push([at].into_iter().chain(partners.map(|partner| partner.1)));
            }
            Stage::Supports(rows)
        };
        into.extend([supports(a, b, &allows), supports(b, a, &|y, x| allows(x, y))]);
        Some(())
    }

    fn sift(&self, relation: &Relation, into: &mut Vec<Stage>) -> Option<()> {
        let sieve = Sieve::new(relation, &self.compiled.network, self.numbering)?;
        (sieve.memory() <= SCRATCH_PLANES).then_some(())?;
        let mut entries = Vec::new();
        for (var, values) in sieve.rows() {
            entries.extend(values.iter().map(|&value| self.plane(var, value)));
            if self.of(var).iter().any(|candidate| !values.contains(&candidate.0)) {
                self.wire(&Relation::Member(var, values.iter().copied().collect()), into)?;
            }
        }
        into.push(Stage::Sieve(Box::new(Sifting { sieve, entries, scratch: self.scratch })));
        Some(())
    }

    fn flood(&self, nodes: &[Test], links: &Lists<usize>) -> Option<Flood> {
        (PLANES_PER_NODE * nodes.len() <= SCRATCH_PLANES).then_some(())?;
        let side = |is_on: bool| {
            let planes = nodes.iter().map(|Test { var, values }| {
                self.of(*var).iter().filter(move |c| values.contains(c.0) == is_on).map(|c| c.1)
            });
            planes.collect()
        };
        let place = |&node: &usize| self.scratch + (PLANES_PER_NODE * node) as At;
        let links = links.iter().map(|neighbours| neighbours.iter().map(place)).collect();
        Some(Flood { on: side(true), off: side(false), links, scratch: self.scratch })
    }
}

/// The keys rise, and often without a gap.
#[inline]
fn find<T: Copy>(entries: &[(i64, T)], key: i64) -> Option<T> {
    let guess = usize::try_from(key.checked_sub(entries.first()?.0)?).ok()?;
    match entries.get(guess) {
        Some(&(own, found)) if own == key => Some(found),
        _ => entries.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| entries[at].1),
    }
}
