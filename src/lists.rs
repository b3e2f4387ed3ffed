//! Many short lists in one allocation.

use std::ops::Index;

/// A sequence of lists stored end to end, so that walking them touches few cache lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lists<T> {
    items: Vec<T>,
    bounds: Vec<usize>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bounds: vec![0] }
    }
}

impl<T> Lists<T> {
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        let list = list.into_iter();
        match list.size_hint() {
            (least, Some(most)) if least == most => self.items.extend(list),
            // Chains of filters run several times faster when they drive the loop themselves.
            _ => list.for_each(|item| self.items.push(item)),
        }
        self.bounds.push(self.items.len());
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The items of all the lists together.
    pub fn total(&self) -> usize {
        self.items.len()
    }

    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + DoubleEndedIterator + Clone {
        self.bounds.windows(2).map(|ends| &self.items[ends[0]..ends[1]])
    }
}

impl<T: Copy> Lists<T> {
    /// Sorts `(list, item)` pairs into `len` lists, keeping their order within each.
    pub fn grouped(len: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut bounds = vec![0; len + 1];
        pairs.clone().for_each(|(list, _)| bounds[list + 1] += 1);
        (0..len).for_each(|list| bounds[list + 1] += bounds[list]);
        let mut items = match pairs.clone().next() {
            Some((_, filler)) => vec![filler; bounds[len]],
            None => Vec::new(),
        };
        let mut next = bounds.clone();
        pairs.for_each(|(list, item)| {
            items[next[list]] = item;
            next[list] += 1;
        });
        Self { items, bounds }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.bounds[list]..self.bounds[list + 1]]
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        lists.into_iter().for_each(|list| all.push(list));
        all
    }
}
