//! Sets of integers.

use std::fmt;
use std::ops::RangeInclusive;

use smallvec::SmallVec;

/// A set of integers, kept as sorted runs with gaps between them.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Values {
    runs: Runs,
}

/// Most sets are one run, which needs no allocation.
type Runs = SmallVec<[(i64, i64); 1]>;

/// Loading a model is largely making and copying sets of one run.
impl Clone for Values {
    #[inline]
    fn clone(&self) -> Self {
        match self.runs[..] {
            [run] => Self { runs: Runs::from_buf([run]) },
            _ => Self { runs: Runs::from_slice(&self.runs) },
        }
    }
}

impl Values {
    #[inline]
    pub fn between(low: i64, high: i64) -> Self {
        if low <= high { Self { runs: Runs::from_buf([(low, high)]) } } else { Self::default() }
    }

    pub fn single(value: i64) -> Self {
        Self::between(value, value)
    }

    /// The union of inclusive runs, given in any order.
    pub fn from_runs(runs: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut runs = Runs::from_iter(runs);
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        runs.shrink_to_fit();
        Self { runs }
    }

    pub fn union<'a>(sets: impl IntoIterator<Item = &'a Values>) -> Self {
        let mut last = None;
        let new = sets.into_iter().filter(|&set| last.replace(set) != Some(set));
        Self::from_runs(new.flat_map(|set| set.runs().iter().copied()))
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self::union(&Vec::from_iter(other.runs().iter().map(|&(low, high)| self.within(low, high))))
    }

    /// The values from `low` to `high` that are in the set.
    pub fn within(&self, low: i64, high: i64) -> Self {
        if let [run] = self.runs[..] {
            return Self::between(run.0.max(low), run.1.min(high));
        }
        let clipped =
            self.runs_within(low, high).iter().map(|run| (run.0.max(low), run.1.min(high)));
        Self { runs: clipped.filter(|run| run.0 <= run.1).collect() }
    }

    /// The values from `low` to `high` that are not in the set.
    pub fn complement(&self, low: i64, high: i64) -> Self {
        let inside = self.within(low, high);
        let inside = inside.runs();
        match *inside {
            [(first, last)] if first == low => return Self::between(last + 1, high),
            [(first, last)] if last == high => return Self::between(low, first - 1),
            _ => {}
        }
        let starts = std::iter::once(low).chain(inside.iter().map(|run| run.1 + 1));
        let ends = inside.iter().map(|run| run.0 - 1).chain([high]);
        Self { runs: starts.zip(ends).filter(|run| run.0 <= run.1).collect() }
    }

    #[inline]
    pub fn runs(&self) -> &[(i64, i64)] {
        &self.runs
    }

    /// The least and the greatest value, unless the set is empty.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.runs().first()?.0, self.runs().last()?.1))
    }

    /// The least and the greatest of its values from `low` to `high`, if it has any there.
    pub fn bounds_within(&self, low: i64, high: i64) -> Option<(i64, i64)> {
        let runs = self.runs_within(low, high);
        Some((runs.first()?.0.max(low), runs.last()?.1.min(high)))
    }

    #[inline]
    fn runs_within(&self, low: i64, high: i64) -> &[(i64, i64)] {
        let runs = &self.runs[self.runs.partition_point(|run| run.1 < low)..];
        &runs[..runs.partition_point(|run| run.0 <= high)]
    }

    /// The number of values, saturating.
    pub fn len(&self) -> u64 {
        let lengths = self.runs().iter().map(|&(low, high)| high.abs_diff(low).saturating_add(1));
        lengths.fold(0, u64::saturating_add)
    }

    #[inline]
    pub fn contains(&self, value: i64) -> bool {
        if let [(low, high)] = self.runs[..] {
            return (low..=high).contains(&value);
        }
        let run = self.runs().partition_point(|&(_, high)| high < value);
        self.runs().get(run).is_some_and(|&(low, _)| low <= value)
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> + Clone {
        self.runs().iter().flat_map(|&(low, high)| low..=high)
    }
}

/// As a model would write it: `1..3, 7`.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |&(low, high): &(i64, i64)| {
            if low == high { low.to_string() } else { format!("{low}..{high}") }
        };
        f.write_str(&self.runs().iter().map(run).collect::<Vec<_>>().join(", "))
    }
}

impl From<RangeInclusive<i64>> for Values {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self::between(*range.start(), *range.end())
    }
}

impl FromIterator<i64> for Values {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_runs(values.into_iter().map(|value| (value, value)))
    }
}
