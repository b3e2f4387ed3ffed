//! The clauses of elements.

use smallvec::SmallVec;

use super::Encoder;
use super::flat::{Truth, not};
use crate::constraints::Element;
use crate::engine::Var;

/// The pairs of an index and a value that one may have.
const MAX_PAIRS: usize = 1 << 14;

/// For each index that is left: that it is taken, and its item.
pub(super) type Selections = Vec<(Truth, Var)>;

impl Encoder {
    /// The item that is selected has the values of the result.
    pub(super) fn element(
        &mut self,
        &Element { index, first, ref items, result }: &Element,
    ) -> Option<()> {
        let item =
            |at: i64| Some((self.is(index, at), *items.get(usize::try_from(at - first).ok()?)?));
        let selections: Selections =
            self.values(index)?.into_iter().map(item).collect::<Option<_>>()?;
        let Some(results) = self.values(result) else { return self.constants(&selections, result) };
        let has_values = selections.iter().all(|it| !self.residual.is_interval(it.1));
        (has_values && selections.len() * results.len() <= MAX_PAIRS).then_some(())?;
        // Two with one index and one result select equal items, which a result that is open hides.
        if let Some(twins) = self.selections.get(&(index, result)).cloned() {
            return selections
                .iter()
                .zip(twins)
                .try_for_each(|(&(is_selected, a), (_, b))| self.equal(is_selected, a, b));
        }
        for value in results {
            let able = selections.iter().filter(|it| self.is(it.1, value) != Err(false));
            let able: SmallVec<[Truth; 16]> = able.map(|it| it.0).collect();
            // If every item may have it, the index's own group says as much.
            if able.len() < selections.len() {
                self.add(able.into_iter().chain([not(self.is(result, value))]));
            }
        }
        selections
            .iter()
            .try_for_each(|&(is_selected, item)| self.equal(is_selected, item, result))?;
        self.selections.insert((index, result), selections);
        Some(())
    }

    /// Under a guard, each has the value that the other has.
    fn equal(&mut self, guard: Truth, a: Var, b: Var) -> Option<()> {
        for (var, other) in [(a, b), (b, a)] {
            let values = self.values(var)?;
            // The clause of a value that is fixed says all there is to say.
            if self.values(other)?.len() > 1 || values.len() == 1 {
                values.into_iter().for_each(|it| {
                    self.add([not(guard), not(self.is(var, it)), self.is(other, it)])
                });
            }
        }
        Some(())
    }

    /// The same for a result that is an interval, if the items are fixed.
    fn constants(&mut self, selections: &[(Truth, Var)], result: Var) -> Option<()> {
        let fixed = |&(is_selected, item): &(Truth, Var)| {
            let (least, greatest) = self.residual.bounds(item);
            (least == greatest).then_some((least, is_selected))
        };
        let mut selections: Vec<_> = selections.iter().map(fixed).collect::<Option<_>>()?;
        selections.sort_unstable();
        let mut up_to_last = Err(false);
        for equals in selections.chunk_by(|a, b| a.0 == b.0) {
            let (below, up_to) =
                (self.at_most(result, equals[0].0 - 1), self.at_most(result, equals[0].0));
            for &(_, is_selected) in equals {
                self.add([not(is_selected), not(below)]);
                self.add([not(is_selected), up_to]);
            }
            self.add(equals.iter().map(|it| it.1).chain([below, not(up_to)]));
            self.add([not(below), std::mem::replace(&mut up_to_last, up_to)]);
        }
        self.add([up_to_last]);
        Some(())
    }
}
