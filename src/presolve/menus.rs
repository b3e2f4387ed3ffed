//! Lists the sets of values that a group of variables that all differ may hold.

use std::sync::Arc;

use hashbrown::HashMap;

use super::Compiled;
use crate::constraints::{Linear, Relation, Sign, Table};
use crate::engine::{Values, Var};
use crate::network::Constraint;
use crate::stop::Setup;

/// With more sets than this, bounds are cheaper and nearly as strong.
const MAX_SETS: usize = 600;
/// Steps that listing the sets may take.
const MAX_LISTING_STEPS: usize = 50_000;
/// A set of values, as bits of the members' frame.
pub(crate) type Set = usize;

/// Variables that all differ, and the sets that they may hold in some order.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    pub members: Vec<Var>,
    pub sets: Vec<Set>,
}

/// Variables outside a menu that must differ from the same members. They lose a value that every
/// set has, once only those members can take it.
pub(crate) struct Onlookers {
    pub vars: Vec<Var>,
    /// The members that they need not differ from.
    pub unseen: Vec<Var>,
}

/// How many members may take one `of` some values.
struct Quota<'a> {
    of: &'a Values,
    counts: &'a Values,
}

impl Compiled {
    /// `None` if the sum is not one of variables that all differ, or has too many sets.
    pub fn menu_of_sum(&self, linear: &Linear) -> Option<Menu> {
        let &(weight, first) = linear.terms.first()?;
        let members: Vec<Var> = linear.terms.iter().map(|term| term.1).collect();
        let is_cage = linear.sign == Sign::Equal
            && linear.terms.iter().all(|term| term.0 == weight)
            && linear.bound % weight == 0
            && self.frames[first.index()].width <= Set::BITS as usize
            && self.all_differ(&members);
        is_cage.then_some(())?;
        let base = self.frames[first.index()].base;
        let total_of_bits = linear.bound / weight - base * members.len() as i64;
        let mut listing = Listing::default();
        listing.with_total(0, self.values_of(&members), members.len(), total_of_bits)?;
        Some(Menu { members, sets: listing.sets })
    }

    /// Menus for the groups that are held to what does not depend on order: one table between every
    /// two members, or counts over all of them.
    pub(super) fn find_menus(&self, setup: &Setup) -> Vec<Menu> {
        let mut tables: HashMap<[Var; 2], &Table> = HashMap::new();
        let mut quotas: HashMap<Vec<Var>, Vec<Quota>> = HashMap::new();
        for constraint in self.network.constraints() {
            match &constraint.relation {
                Relation::Table(vars, table) if vars.len() == 2 => {
                    tables.entry([vars[0].min(vars[1]), vars[0].max(vars[1])]).or_insert(table);
                }
                Relation::Count { tests, total }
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
        let menu = |members: &Vec<Var>| {
            let frame = self.frames[members[0].index()];
            let table_of = |a: Var, b: Var| tables.get(&[a, b]).copied();
            let table = table_of(members[0], members[1]).filter(|&table| {
                (2..members.len())
                    .all(|b| members[..b].iter().all(|&a| table_of(a, members[b]) == Some(table)))
            });
            let quotas = quotas.get(members).map_or(&[][..], Vec::as_slice);
            let fits = frame.aligned && frame.width <= Set::BITS as usize;
            (fits && (table.is_some() || !quotas.is_empty())).then_some(())?;

            let mut partners = [if table.is_some() { 0 } else { Set::MAX }; Set::BITS as usize];
            for row in table.into_iter().flat_map(Table::rows) {
                let (a, b) = (row[0] - frame.base, row[1] - frame.base);
                if [a, b].iter().all(|bit| (0..frame.width as i64).contains(bit)) {
                    partners[a as usize] |= 1 << b;
                    partners[b as usize] |= 1 << a;
                }
            }
            let mut listing = Listing::default();
            listing.of_partners(0, self.values_of(members), members.len(), &partners)?;
            for Quota { of, counts } in quotas {
                let counted = (0..frame.width).filter(|&bit| of.contains(frame.base + bit as i64));
                let counted: Set = counted.map(|bit| 1 << bit).sum();
                listing.sets.retain(|set| counts.contains((set & counted).count_ones().into()));
            }
            Some(Menu { members: members.clone(), sets: listing.sets })
        };
        let mut groups =
            if tables.is_empty() && quotas.is_empty() { Vec::new() } else { self.stated_groups() };
        groups.retain(|members| (3..=Set::BITS as usize).contains(&members.len()));
        groups.sort_unstable();
        groups.dedup();
        setup.cut(&groups).filter_map(menu).collect()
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
            (members.len() <= Set::BITS as usize && self.all_differ(&members)).then_some(members)
        });
        let distinct = constraints
            .iter()
            .filter(|it| matches!(&it.relation, Relation::Distinct(vars) if vars.len() > 2));
        distinct.map(|constraint| constraint.relation.scope()).chain(of_clues).collect()
    }

    pub fn all_differ(&self, vars: &[Var]) -> bool {
        (1..vars.len()).all(|b| vars[..b].iter().all(|&a| self.must_differ(a, vars[b])))
    }

    /// Leaves out those that see only one member, which naked singles serve.
    pub fn onlookers(&self, members: &[Var]) -> Vec<Onlookers> {
        let mut seen: HashMap<Var, Set> = HashMap::with_capacity(16 * members.len());
        for (place, member) in members.iter().enumerate().take(Set::BITS as usize) {
            let peers = self.peers.near[member.index()].iter();
            peers.for_each(|&var| *seen.entry(var).or_default() |= 1 << place);
        }
        let outside =
            seen.iter().filter(|(var, set)| !set.is_power_of_two() && !members.contains(var));
        let mut views: Vec<(Set, Var)> = outside.map(|(&var, &set)| (set, var)).collect();
        views.sort_unstable();
        let onlookers = |alike: &[(Set, Var)]| {
            let unseen =
                members.iter().zip(0..).filter(|(_, at)| alike[0].0.unbounded_shr(*at) & 1 == 0);
            Onlookers {
                vars: alike.iter().map(|view| view.1).collect(),
                unseen: unseen.map(|(&member, _)| member).collect(),
            }
        };
        views.chunk_by(|a, b| a.0 == b.0).map(onlookers).collect()
    }

    fn values_of(&self, members: &[Var]) -> Set {
        let base = self.frames[members[0].index()].base;
        let runs = members.iter().flat_map(|&var| self.network.values(var).runs());
        runs.fold(0, |all, &(low, high)| {
            all | Set::MAX << (low - base) & Set::MAX >> (i64::from(Set::BITS) - 1 - (high - base))
        })
    }
}

/// Each method lists the ways to add `count` of the `free` bits to `chosen`.
#[derive(Default)]
struct Listing {
    sets: Vec<Set>,
    steps: usize,
}

impl Listing {
    /// The positions of the added bits must total `left`.
    fn with_total(&mut self, chosen: Set, mut free: Set, count: usize, left: i64) -> Option<()> {
        self.step(Some(chosen).filter(|_| count == 0 && left == 0))?;
        let triangle = (count * count.saturating_sub(1) / 2) as i64;
        while count > 0 && free != 0 {
            let (bit, top) = (i64::from(free.trailing_zeros()), i64::from(free.ilog2()));
            if count as i64 * bit + triangle > left || count as i64 * top - triangle < left {
                break;
            }
            free &= free - 1;
            self.with_total(chosen | 1 << bit, free, count - 1, left - bit)?;
        }
        Some(())
    }

    /// Every two bits must be partners.
    fn of_partners(
        &mut self,
        chosen: Set,
        mut free: Set,
        count: usize,
        partners: &[Set],
    ) -> Option<()> {
        self.step(Some(chosen).filter(|_| count == 0))?;
        while count > 0 && free.count_ones() as usize >= count {
            let bit = free.trailing_zeros() as usize;
            free &= free - 1;
            self.of_partners(chosen | 1 << bit, free & partners[bit], count - 1, partners)?;
        }
        Some(())
    }

    fn step(&mut self, found: Option<Set>) -> Option<()> {
        self.steps += 1;
        self.sets.extend(found);
        (self.steps < MAX_LISTING_STEPS && self.sets.len() <= MAX_SETS).then_some(())
    }
}
