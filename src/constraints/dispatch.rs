//! Turns each list of the parent module into a closed enum with its dispatch.

macro_rules! primitives {
    ($($folder:ident::$name:ident,)*) => {
        $(pub(crate) use $folder::$name;)*

        /// What a constraint says: any one [`Primitive`], whose methods it has.
        #[derive(Clone, Debug)]
        pub(crate) enum Relation {
            $($name($name),)*
        }

        impl std::ops::Deref for Relation {
            type Target = dyn Primitive;

            #[inline]
            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$name(primitive) => primitive,)*
                }
            }
        }

        $(impl From<$name> for Relation {
            fn from(primitive: $name) -> Self {
                Self::$name(primitive)
            }
        })*

        #[cfg(test)]
        impl tests::Generator {
            pub const ALL: &[Self] = &[$(Self::of::<$name>(),)*];
        }
    };
}

/// A stage is generic over the vector and must be inlined to get its instructions, so it cannot be
/// a trait object. Each type has a `cost` and a `run` like those here.
macro_rules! stages {
    ($($name:ident($stage:ty),)*) => {
        use $crate::engine::{At, Planes, Vector};

        /// One step of a bit-sliced form. If it finds a conflict in a lane, it takes the lane out
        /// of the plane `alive`. It does so at the latest when all its variables are fixed.
        pub(crate) enum Stage {
            $($name($stage),)*
            Branches(Box<disjunction::Branches>),
        }

        impl Stage {
            /// About how many planes a run reads.
            pub fn cost(&self) -> usize {
                match self {
                    $(Self::$name(stage) => stage.cost(),)*
                    Self::Branches(stage) => stage.cost(),
                }
            }

            #[inline(always)]
            pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
                match self {
                    Self::Branches(stage) => stage.run(planes, alive),
                    plain => plain.run_plain(planes, alive),
                }
            }

            /// Recursion would not be inlined, so disjunctions are flattened instead.
            #[inline(always)]
            fn run_plain<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
                match self {
                    $(Self::$name(stage) => stage.run(planes, alive),)*
                    Self::Branches(_) => unreachable!("disjunctions are not nested"),
                }
            }
        }
    };
}
