//! What a bit-sliced form is built from, and its two simplest stages.
//!
//! A lane is one bit of a vector, and a candidate is one vector, its *plane*. A stage is made of
//! `and` and `or`, with no branch on any lane's data, so all lanes together cost as much as one.

use super::{GateBuilder, Layer, Presolved};
use crate::constraints::Stage;
use crate::engine::{At, Planes, Var, Vector, union};
use crate::lists::Lists;

/// The most pairs of candidates that two variables may have.
const MAX_PAIRS: usize = 1 << 14;

/// Where each candidate's plane is. What is built of it is `None` if it would be too large.
#[derive(Clone, Copy)]
pub(crate) struct Slicer<'a> {
    pub presolved: &'a dyn Presolved,
    /// By variable: its values, rising, with their planes. The one value of a fixed variable has
    /// the plane `alive`, since to lose it is to fail.
    pub candidates: &'a Lists<(i64, At)>,
    /// Whether a stage may narrow the peers of its scope too. In a disjunction it may not.
    pub narrows_peers: bool,
    /// Whether the search puts interchangeable labels in order itself, afterwards.
    pub orders_labels: bool,
    pub alive: At,
    /// Every plane from here on is the stages' to use.
    pub scratch: At,
}

impl Slicer<'_> {
    pub fn of(&self, var: Var) -> &[(i64, At)] {
        &self.candidates[var.index()]
    }

    pub fn plane(&self, var: Var, value: i64) -> Option<At> {
        find(self.of(var), value)
    }

    pub fn planes_of(&self, vars: &[Var], value: i64) -> impl Iterator<Item = At> {
        vars.iter().filter_map(move |&var| self.plane(var, value))
    }

    /// Any constraint on one variable.
    pub fn unary(&self, var: Var, allows: impl Fn(i64) -> bool) -> Stage {
        let row =
            |&(value, at): &(i64, At)| std::iter::repeat_n(at, 1 + usize::from(allows(value)));
        Stage::Supports(Supports(self.of(var).iter().map(row).collect()))
    }

    /// Any constraint on two variables, at domain strength.
    pub fn binary(
        &self,
        [a, b]: [Var; 2],
        allows: impl Fn(i64, i64) -> bool,
    ) -> Option<Vec<Stage>> {
        (self.of(a).len() * self.of(b).len() <= MAX_PAIRS).then_some(())?;
        let are_peers = self.presolved.must_differ(a, b);
        let allows = |x, y| allows(x, y) && (x != y || !are_peers) && (x == y || a != b);
        let supports = |var: Var, other: Var, allows: &dyn Fn(i64, i64) -> bool| {
            let mut rows = Lists::default();
            for &(value, at) in self.of(var) {
                let partners = self.of(other).iter().filter(|partner| allows(value, partner.0));
                rows.push([at].into_iter().chain(partners.map(|partner| partner.1)));
            }
            Stage::Supports(Supports(rows))
        };
        Some(vec![supports(a, b, &allows), supports(b, a, &|y, x| allows(x, y))])
    }

    /// The gates that `build` adds. The constraint holds in any state of the layer that it returns.
    pub fn gates(
        &self,
        build: impl FnOnce(&mut GateBuilder) -> Option<Layer>,
    ) -> Option<Vec<Stage>> {
        let mut gates = GateBuilder::new(self.alive);
        let last = build(&mut gates)?;
        Some(vec![Stage::Gates(gates.finish(&last, self.scratch)?.0)])
    }
}

/// The keys rise, and often without a gap.
#[inline]
pub(crate) fn find<T: Copy>(entries: &[(i64, T)], key: i64) -> Option<T> {
    let guess = usize::try_from(key.checked_sub(entries.first()?.0)?).ok()?;
    match entries.get(guess) {
        Some(&(own, found)) if own == key => Some(found),
        _ => entries.binary_search_by_key(&key, |entry| entry.0).ok().map(|at| entries[at].1),
    }
}

/// For each candidate of one variable: its plane, then those of which it needs one.
pub(crate) struct Supports(Lists<At>);

impl Supports {
    pub fn cost(&self) -> usize {
        self.0.iter().map(|row| 2 + row.len() / 3).sum()
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        let mut has_candidate = V::none();
        for row in self.0.iter() {
            let kept = planes[usize::from(row[0])] & union(planes, &row[1..]);
            planes[usize::from(row[0])] = kept;
            has_candidate = has_candidate | kept;
        }
        planes[usize::from(alive)] = planes[usize::from(alive)] & has_candidate;
    }
}

/// Rules, by each of which some target planes need one of some sources. Sources with no targets
/// will do for all the later rules too, up to the next such.
#[derive(Default)]
pub(crate) struct Confine {
    sources: Lists<At>,
    targets: Lists<At>,
}

impl Confine {
    pub fn push(
        &mut self,
        sources: impl IntoIterator<Item = At>,
        targets: impl IntoIterator<Item = At>,
    ) {
        self.sources.push(sources);
        self.targets.push(targets);
    }

    pub fn cost(&self) -> usize {
        let rules = self.sources.iter().zip(self.targets.iter());
        rules.map(|(sources, targets)| 2 + (sources.len() + 2 * targets.len()) / 4).sum()
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, _alive: At) {
        let mut excused = V::none();
        for (sources, targets) in self.sources.iter().zip(self.targets.iter()) {
            let kept = union(planes, sources);
            excused = if targets.is_empty() { kept } else { excused };
            for &at in targets {
                planes[usize::from(at)] = planes[usize::from(at)] & (kept | excused);
            }
        }
    }
}
