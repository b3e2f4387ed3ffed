//! The relations that other layers make or ask about by name.

use super::shared::Declared;
use super::{Cases, Disjunction, Distinct, Member, Partition, Predicate, Relation};
use crate::engine::{Values, Var};

impl Relation {
    pub fn always() -> Self {
        Disjunction(vec![Vec::new()]).into()
    }

    pub fn never() -> Self {
        Disjunction(Vec::new()).into()
    }

    pub fn member(var: Var, values: Values) -> Self {
        Member { var, values }.into()
    }

    pub fn predicate(
        vars: Vec<Var>,
        check: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Predicate::new(vars, check).into()
    }

    pub fn as_member(&self) -> Option<(Var, &Values)> {
        if let Self::Member(Member { var, values }) = self { Some((*var, values)) } else { None }
    }

    pub fn as_distinct(&self) -> Option<&[Var]> {
        if let Self::Distinct(Distinct(vars)) = self { Some(vars) } else { None }
    }

    pub fn as_partition(&self) -> Option<&Partition> {
        if let Self::Partition(partition) = self { Some(partition) } else { None }
    }

    /// Whether it only confines one variable or says that some differ. Those need no propagator
    /// of their own.
    pub fn is_about_groups(&self) -> bool {
        matches!(self, Self::Member(_) | Self::Distinct(_) | Self::DistinctShifted(_))
    }

    pub fn is_on_a_graph(&self) -> bool {
        matches!(self, Self::Connected(_) | Self::Subgraph(_) | Self::Regions(_))
    }

    pub fn has_predicate(&self) -> bool {
        self.find_map(&|part| matches!(part, Self::Predicate(_)).then_some(())).is_some()
    }

    /// The first answer that it gives or, if it is made of relations, that one of those gives.
    pub fn find_map<T>(&self, ask: &impl Fn(&Self) -> Option<T>) -> Option<T> {
        match self {
            Self::Disjunction(any) => any.0.iter().flatten().find_map(|part| part.find_map(ask)),
            Self::Guarded(guarded) => guarded.body.iter().find_map(|part| part.find_map(ask)),
            plain => ask(plain),
        }
    }

    /// A solution of the network breaks it exactly if it satisfies one of these cases.
    pub fn negate(&self, declared: &dyn Declared) -> Cases {
        self.negation(declared).unwrap_or_else(|| {
            let (relation, scope) = (self.clone(), self.scope());
            let fails = move |values: &[i64]| {
                let mut assignment = vec![0; scope.last().map_or(0, |var| var.index() + 1)];
                scope.iter().zip(values).for_each(|(var, &value)| assignment[var.index()] = value);
                !relation.holds(&assignment)
            };
            vec![vec![Self::predicate(self.scope(), fails)]]
        })
    }
}
