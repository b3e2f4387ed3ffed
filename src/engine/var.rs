//! The handle of a variable.

/// A variable of a [`Network`](crate::Network).
///
/// It is a position, as an index is. So it stands for the same variable in clones of that network
/// and in other grids of the same model and size, and must not be used with any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    /// The variable's position in its network, from 0 in order of declaration.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
