//! Facts about one variable.

use std::ops::Not;

use super::Var;

/// A fact about one variable. `!` gives its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Literal {
    /// `x == v`
    Is(Var, i64),
    /// `x != v`
    IsNot(Var, i64),
    /// `x >= v`
    AtLeast(Var, i64),
    /// `x <= v`
    AtMost(Var, i64),
}

impl Literal {
    /// The variable that it is about.
    #[inline]
    pub fn var(self) -> Var {
        let (Self::Is(var, _) | Self::IsNot(var, _) | Self::AtLeast(var, _) | Self::AtMost(var, _)) =
            self;
        var
    }

    /// Whether it is true when its variable takes `value`.
    #[inline]
    pub fn allows(self, value: i64) -> bool {
        match self {
            Self::Is(_, own) => value == own,
            Self::IsNot(_, own) => value != own,
            Self::AtLeast(_, bound) => value >= bound,
            Self::AtMost(_, bound) => value <= bound,
        }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        // No value is near the ends of an `i64`, so saturating changes no meaning.
        match self {
            Self::Is(var, value) => Self::IsNot(var, value),
            Self::IsNot(var, value) => Self::Is(var, value),
            Self::AtLeast(var, bound) => Self::AtMost(var, bound.saturating_sub(1)),
            Self::AtMost(var, bound) => Self::AtLeast(var, bound.saturating_add(1)),
        }
    }
}
