//! Derives the sets of values that a group may hold from what does not depend on its order: one
//! table between every two members, or counts over all of them.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Compiled;
use crate::constraints::combinations::Combinations;
use crate::constraints::shared::Presolved;
use crate::constraints::{Count, Relation, Table, TableConstraint};
use crate::engine::{BLOCK_BITS, Block, Values, Var};
use crate::network::Constraint;
use crate::stop::Setup;

/// How many members may take one `of` some values.
struct Quota<'a> {
    of: &'a Values,
    counts: &'a Values,
}

impl Compiled {
    pub(super) fn find_combinations(&self, setup: &Setup) -> Vec<Combinations> {
        let mut tables: HashMap<[Var; 2], &Table> = HashMap::new();
        let mut quotas: HashMap<Vec<Var>, Vec<Quota>> = HashMap::new();
        for constraint in self.network.constraints() {
            match &constraint.relation {
                Relation::TableConstraint(TableConstraint { vars, table }) if vars.len() == 2 => {
                    tables.entry([vars[0].min(vars[1]), vars[0].max(vars[1])]).or_insert(table);
                }
                Relation::Count(Count { tests, total })
                    if tests.len() > 2
                        && tests.iter().all(|test| test.values == tests[0].values) =>
                {
                    let mut vars: Vec<Var> = tests.iter().map(|test| test.var).collect();
                    vars.sort_unstable();
                    let quota = Quota { of: &tests[0].values, counts: self.network.values(*total) };
                    quotas.entry(vars).or_default().push(quota);
                }
                _ => {}
            }
        }
        let of_group = |members: &Vec<Var>| {
            let frame = self.frames[members[0].index()];
            let table_of = |a: Var, b: Var| tables.get(&[a, b]).copied();
            let table = table_of(members[0], members[1]).filter(|&table| {
                (2..members.len())
                    .all(|b| members[..b].iter().all(|&a| table_of(a, members[b]) == Some(table)))
            });
            let quotas = quotas.get(members).map_or(&[][..], Vec::as_slice);
            let fits = self.share_a_frame(members) && frame.width <= BLOCK_BITS;
            (fits && (table.is_some() || !quotas.is_empty())).then_some(())?;

            let mut partners = [if table.is_some() { 0 } else { Block::MAX }; BLOCK_BITS];
            for row in table.into_iter().flat_map(Table::rows) {
                let (a, b) = (row[0] - frame.base, row[1] - frame.base);
                if [a, b].iter().all(|bit| (0..frame.width as i64).contains(bit)) {
                    partners[a as usize] |= 1 << b;
                    partners[b as usize] |= 1 << a;
                }
            }
            let mut found = Combinations::of_partners(members.clone(), &partners, self)?;
            for Quota { of, counts } in quotas {
                let counted = (0..frame.width).filter(|&bit| of.contains(frame.base + bit as i64));
                let counted: Block = counted.map(|bit| 1 << bit).sum();
                found.sets.retain(|set| counts.contains((set & counted).count_ones().into()));
            }
            Some(found)
        };
        let mut groups =
            if tables.is_empty() && quotas.is_empty() { Vec::new() } else { self.stated_groups() };
        groups.retain(|members| (3..=BLOCK_BITS).contains(&members.len()));
        groups.sort_unstable();
        groups.dedup();
        setup.cut(&groups).filter_map(of_group).collect()
    }

    /// The members of each all-different constraint, and of each clue whose variables all differ.
    fn stated_groups(&self) -> Vec<Vec<Var>> {
        let constraints = self.network.constraints();
        let clue = |constraint: &Constraint| constraint.origin.clue.as_ref().map(Arc::as_ptr);
        let clues = constraints.chunk_by(|a, b| clue(a).is_some() && clue(a) == clue(b));
        let of_clues = clues.filter(|run| run.len() > 2).filter_map(|run| {
            let mut members: Vec<Var> = run.iter().flat_map(|it| it.relation.scope()).collect();
            members.sort_unstable();
            members.dedup();
            (members.len() <= BLOCK_BITS && self.all_differ(&members)).then_some(members)
        });
        let distinct = constraints
            .iter()
            .filter(|it| it.relation.as_distinct().is_some_and(|vars| vars.len() > 2));
        distinct.map(|constraint| constraint.relation.scope()).chain(of_clues).collect()
    }
}
