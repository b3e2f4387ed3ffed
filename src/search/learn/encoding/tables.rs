//! The clauses of tables and automata, at domain strength.

use super::flat::{Truth, not};
use super::{Encoder, Lit};
use crate::constraints::{Regular, TableConstraint, Transition};
use crate::engine::Var;

/// The rows that one table may have, and the steps of one automaton.
const MAX_ROWS: usize = 1 << 17;
const MAX_STEPS: usize = 1 << 20;

/// A state of one layer, as it is reached by some values.
struct Vertex {
    lit: Lit,
    state: u32,
    values: Vec<i64>,
    /// The states of the layer before that lead to it.
    sources: Vec<u32>,
}

/// The literals that have one key, among some that are sorted by theirs.
fn with_key<Key: Ord + Copy>(all: &[(Key, Lit)], key: Key) -> impl Iterator<Item = Truth> {
    let rest = all[all.partition_point(|it| it.0 < key)..].iter();
    rest.take_while(move |it| it.0 == key).map(|it| Ok(it.1))
}

impl Encoder {
    /// Each value of two variables needs one of its supports (Gent, ECAI 2002).
    pub(super) fn table(
        &mut self,
        TableConstraint { vars, table }: &TableConstraint,
    ) -> Option<()> {
        let (&[a, b], true) = (&vars[..], table.rows().count() <= MAX_ROWS) else { return None };
        let values = [self.values(a)?, self.values(b).filter(|_| a != b)?];
        let is_left =
            |row: &&[i64]| (0..2).all(|side| values[side].binary_search(&row[side]).is_ok());
        for (side, var, other) in [(0, a, b), (1, b, a)] {
            let mut rows =
                Vec::from_iter(table.rows().filter(is_left).map(|row| (row[side], row[1 - side])));
            rows.sort_unstable();
            rows.dedup();
            let mut rest = &rows[..];
            for &value in &values[side] {
                let own = rest.split_off(..rest.partition_point(|row| row.0 == value))?;
                let (excuse, partners) = (not(self.is(var, value)), &values[1 - side]);
                let mut barred =
                    partners.iter().filter(|&&it| own.binary_search(&(value, it)).is_err());
                match partners.len() - own.len() {
                    0 => {}
                    1 => self.add([excuse, not(self.is(other, *barred.next()?))]),
                    _ => self.support([excuse], other, own.iter().map(|row| row.1)),
                }
            }
        }
        Some(())
    }

    pub(super) fn rows(&mut self, table: &TableConstraint) -> Option<()> {
        (table.table.rows().count() <= MAX_ROWS).then(|| self.paths(&table.to_regular(&[])))?
    }

    /// An atom for each vertex says that the word takes that path. A clause can then speak of a
    /// state, however it was reached.
    pub(super) fn paths(&mut self, Regular { vars, automaton }: &Regular) -> Option<()> {
        let domains: Vec<_> = vars.iter().map(|&var| self.values(var)).collect::<Option<_>>()?;
        (automaton.layers.iter().map(Vec::len).sum::<usize>() <= MAX_STEPS).then_some(())?;
        let mut before: Option<Vec<Vertex>> = None;
        for ((&var, steps), domain) in vars.iter().zip(&automaton.layers).zip(domains) {
            let into = |state: u32| {
                let all = before.as_deref().unwrap_or_default();
                all[all.partition_point(|it| it.state < state)..]
                    .iter()
                    .take_while(move |it| it.state == state)
            };
            let is_open = |step: &&Transition| {
                domain.binary_search(&step.value).is_ok()
                    && (before.is_none() || into(step.from).next().is_some())
            };
            let layer = self.vertices(steps.iter().filter(is_open).copied().collect());
            let mut onward = Vec::new();
            for vertex in &layer {
                self.has_room().then_some(())?;
                self.label(vertex, var, &domain);
                onward.extend(vertex.sources.iter().map(|&source| (source, vertex.lit)));
                if before.is_some() {
                    let sources = vertex.sources.iter().flat_map(|&source| into(source));
                    self.add(sources.map(|it| it.lit).chain([!vertex.lit]).map(Ok));
                }
            }
            onward.sort_unstable();
            for Vertex { lit, state, .. } in before.iter().flatten() {
                self.add(with_key(&onward, *state).chain([Ok(!*lit)]));
            }
            let mut readers = Vec::from_iter(
                layer.iter().flat_map(|it| it.values.iter().map(|&value| (value, it.lit))),
            );
            readers.sort_unstable();
            for &value in &domain {
                self.add(with_key(&readers, value).chain([not(self.is(var, value))]));
            }
            self.residual.groups.push(layer.iter().map(|it| it.lit.atom() as u32));
            before = Some(layer);
        }
        Some(())
    }

    /// Those that some steps lead to, by rising state.
    fn vertices(&mut self, mut steps: Vec<Transition>) -> Vec<Vertex> {
        steps.sort_unstable_by_key(|step| (step.to, step.from, step.value));
        let edges = steps.chunk_by(|a, b| (a.to, a.from) == (b.to, b.from));
        let mut edges =
            Vec::from_iter(edges.map(|all| {
                (all[0].to, Vec::from_iter(all.iter().map(|it| it.value)), all[0].from)
            }));
        edges.sort_unstable();
        let vertex = |alike: &[(u32, Vec<i64>, u32)]| Vertex {
            lit: self.fresh(),
            state: alike[0].0,
            values: alike[0].1.clone(),
            sources: alike.iter().map(|edge| edge.2).collect(),
        };
        edges.chunk_by(|a, b| (a.0, &a.1) == (b.0, &b.1)).map(vertex).collect()
    }

    /// The variable has one of the values of a vertex that is on the path.
    fn label(&mut self, Vertex { lit, values, .. }: &Vertex, var: Var, domain: &[i64]) {
        match domain.iter().find(|value| values.binary_search(value).is_err()) {
            None => {}
            Some(&other) if values.len() + 1 == domain.len() => {
                self.add([Ok(!*lit), not(self.is(var, other))])
            }
            Some(_) => self.support([Ok(!*lit)], var, values.iter().copied()),
        }
    }
}
