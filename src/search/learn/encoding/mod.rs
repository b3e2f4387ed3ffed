//! Turns constraints on Booleans into clauses and groups, which the learner propagates itself.
//!
//! That is several times quicker than a propagator on the store, and as strong. A variable of two
//! values is then one atom rather than a group of two. A flat network is nearly all small
//! constraints, so [`flat`] does the same for those on other variables.

mod counts;
mod elements;
mod flat;
mod tables;

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::trail::Lit;
use crate::constraints::{Clause, Comparison, Linear, Member, Relation, TableConstraint};
use crate::engine::Var;
use crate::lists::Lists;
use crate::search::Strategy;
use crate::search::propagation::{Kind, Reasons};
use crate::search::residual::Residual;

/// A constraint on at most so many open Booleans is replaced by its prime implicates.
const MAX_OPEN: usize = 8;
/// It may have so many variables in all, and so many clauses.
const MAX_SCOPE: usize = 24;
const MAX_CLAUSES: usize = 128;
/// Each negative literal among those of which at most one holds takes a clause with every other.
const MAX_NEGATIVE: usize = 2;

/// Bounds are numbered from here until it is known how many other atoms there are.
const FIRST_BOUND: usize = 1 << 30;

/// A bit for each assignment of some Booleans.
type TruthTable = [u64; (1 << MAX_OPEN) / 64];
/// A clause over those: which it has, and the values that they must not all take.
type Cube = (u8, u8);

/// What a learner begins with.
#[derive(Default)]
pub(super) struct Encoding {
    pub clauses: Lists<Lit>,
    /// By literal: those that it implies, each by a clause of two. Empty unless the network is flat.
    pub implications: Arc<Lists<Lit>>,
    /// The atoms that follow the candidates: a variable is at most a value.
    pub bounds: Vec<(Var, i64)>,
    /// By relation of the compiled network: whether it needs no propagator.
    pub is_encoded: Vec<bool>,
}

impl Residual {
    /// The literal that a variable takes a value, unless that is settled or it is an interval.
    #[inline]
    pub(super) fn lit(&self, var: Var, value: i64) -> Option<Lit> {
        let as_least = || self.boolean(var).filter(|_| value == self.bounds(var).0);
        self.find(var, value).map(Lit::placed).or_else(|| as_least().map(Lit::removed))
    }
}

impl Encoding {
    /// With the residual that it is written in. `None` if the network is not flat and has no
    /// Booleans: open variables that were declared with two values, and are in no group but their own.
    pub fn new(strategy: &Strategy, residual: &Residual) -> Option<(Residual, Self)> {
        let network = &residual.network;
        let has_two = |var: Var| network.values(var).len() == 2 && residual.of(var).len() == 2;
        let mut is_boolean: Vec<bool> = network.vars().map(has_two).collect();
        let grouped = residual.groups.iter().skip(residual.open).flatten();
        grouped.for_each(|&it| is_boolean[residual.pairs[it as usize].0.index()] = false);
        (network.is_flat || is_boolean.contains(&true)).then_some(())?;

        let mut encoder = Encoder {
            residual: residual.with_booleans(|var| is_boolean[var.index()]),
            clauses: Lists::default(),
            assignment: residual.fixed.clone(),
            implicates: HashMap::new(),
            bounds: Vec::new(),
            atoms: HashMap::new(),
            selections: HashMap::new(),
        };
        let reasons = strategy.settings.reasons.unwrap_or(Reasons::Own);
        let encode = |it| !reasons.are_default_for(Kind::of(it)) && encoder.encode(it).is_some();
        let is_encoded =
            strategy.stop().start_setup().cut(strategy.compiled.relations()).map(encode).collect();
        let Encoder { residual, mut clauses, bounds, .. } = encoder;
        for lit in clauses.items_mut().iter_mut().filter(|lit| lit.atom() >= FIRST_BOUND) {
            lit.0 -= 2 * (FIRST_BOUND - residual.len()) as u32;
        }
        let mut implications = Arc::default();
        if network.is_flat {
            let pairs = clauses.iter().filter_map(|lits| <[Lit; 2]>::try_from(lits).ok());
            let both_ways = pairs.flat_map(|[a, b]| [((!a).index(), b), ((!b).index(), a)]);
            implications = Arc::new(Lists::grouped(2 * (residual.len() + bounds.len()), both_ways));
            clauses = clauses
                .iter()
                .filter(|lits| lits.len() != 2)
                .map(|lits| lits.iter().copied())
                .collect();
        }
        Some((residual, Self { clauses, implications, bounds, is_encoded }))
    }
}

struct Encoder {
    residual: Residual,
    clauses: Lists<Lit>,
    /// By variable: its value, if it is fixed. The others are scratch.
    assignment: Vec<i64>,
    implicates: HashMap<(usize, TruthTable), Vec<Cube>>,
    bounds: Vec<(Var, i64)>,
    atoms: HashMap<(Var, i64), usize>,
    /// Of the elements so far, by their index and their result.
    selections: HashMap<(Var, Var), elements::Selections>,
}

impl Encoder {
    fn encode(&mut self, relation: &Relation) -> Option<()> {
        if self.residual.network.is_flat && self.encode_flat(relation).is_some() {
            return Some(());
        }
        match relation {
            Relation::Clause(Clause(tests)) => self.clause(tests),
            Relation::Linear(sum) => self.at_most_one(sum).or_else(|| self.tabulate(relation)),
            _ => self.tabulate(relation),
        }
    }

    /// An atom that only clauses speak of.
    fn fresh(&mut self) -> Lit {
        Lit::placed(self.residual.add_boolean())
    }

    /// Only if each test is one literal.
    fn clause(&mut self, tests: &[Member]) -> Option<()> {
        let mut truths = SmallVec::<[_; 16]>::new();
        for &Member { var, ref values } in tests {
            let (passing, failing): (SmallVec<[i64; 16]>, _) =
                self.values(var)?.into_iter().partition(|&it| values.contains(it));
            match (&passing[..], &failing[..]) {
                (_, []) => return Some(()),
                ([], _) => {}
                (&[only], _) => truths.push(self.is(var, only)),
                (_, &[only]) => truths.push(flat::not(self.is(var, only))),
                _ => return None,
            }
        }
        self.add(truths);
        Some(())
    }

    /// A sum that says that at most one of some literals holds, or exactly one.
    fn at_most_one(&mut self, Linear { terms, comparison, bound }: &Linear) -> Option<()> {
        let (mut lits, mut room) = (Vec::new(), *bound);
        for &(weight, var) in terms {
            let (least, greatest) = self.residual.bounds(var);
            room -= weight * if weight > 0 { least } else { greatest };
            if least < greatest {
                let atom = self
                    .residual
                    .boolean(var)
                    .filter(|_| weight.abs() * (greatest - least) == 1)?;
                lits.push(if weight > 0 { Lit::placed(atom) } else { Lit::removed(atom) });
            }
        }
        (room == 1 && *comparison != Comparison::Unequal).then_some(())?;
        self.group(&mut lits)?;
        if *comparison == Comparison::Equal {
            self.clauses.push(lits);
        }
        Some(())
    }

    /// At most one of some literals holds. They must be of different candidates.
    fn group(&mut self, lits: &mut [Lit]) -> Option<()> {
        lits.sort_by_key(|lit| lit.is_positive());
        let negative = Some(lits.partition_point(|lit| !lit.is_positive()))
            .filter(|&it| it <= MAX_NEGATIVE)?;
        for (at, &lit) in lits[..negative].iter().enumerate() {
            lits[at + 1..].iter().for_each(|&other| self.clauses.push([!lit, !other]));
        }
        self.residual.groups.push(lits[negative..].iter().map(|lit| lit.atom() as u32));
        Some(())
    }

    fn tabulate(&mut self, relation: &Relation) -> Option<()> {
        let Self { residual, assignment, .. } = self;
        let mut open = Some(relation.vars()).filter(|vars| vars.len() <= MAX_SCOPE)?;
        open.retain(|&var| residual.bounds(var).0 < residual.bounds(var).1);
        open.sort_unstable();
        open.dedup();
        let atoms: SmallVec<[usize; MAX_OPEN]> =
            open.iter().map(|&var| residual.boolean(var)).collect::<Option<_>>()?;
        (open.len() <= MAX_OPEN).then_some(())?;

        let mut table = TruthTable::default();
        let mut allow = |row: usize| table[row / 64] |= 1 << (row % 64);
        let row_of = |assignment: &[i64]| {
            let is_set = |var: Var| assignment[var.index()] == residual.bounds(var).1;
            open.iter().rev().fold(0, |row, &var| 2 * row + usize::from(is_set(var)))
        };
        if let Relation::TableConstraint(TableConstraint { vars, table }) = relation {
            // Its plain check would go through the rows each time.
            let is_left = |var: Var, value| <[i64; 2]>::from(residual.bounds(var)).contains(&value);
            for values in
                table.rows().filter(|row| vars.iter().zip(*row).all(|(&var, &it)| is_left(var, it)))
            {
                vars.iter().zip(values).for_each(|(var, &value)| assignment[var.index()] = value);
                if vars.iter().zip(values).all(|(var, &value)| assignment[var.index()] == value) {
                    allow(row_of(assignment));
                }
            }
        } else {
            for row in 0..1 << open.len() {
                for (bit, &var) in open.iter().enumerate() {
                    let (least, greatest) = residual.bounds(var);
                    assignment[var.index()] = if row >> bit & 1 == 1 { greatest } else { least };
                }
                relation.holds(assignment).then(|| allow(row));
            }
        }
        let cubes = self.implicates.entry((open.len(), table));
        let cubes = cubes.or_insert_with(|| prime_implicates(open.len(), &table));
        (cubes.len() <= MAX_CLAUSES).then_some(())?;
        for &(has, values) in &*cubes {
            let lit = |bit: usize| Lit(Lit::placed(atoms[bit]).0 | u32::from(values >> bit & 1));
            self.clauses.push((0..atoms.len()).filter(|bit| has >> bit & 1 == 1).map(lit));
        }
        Some(())
    }
}

/// The partial assignments under which the table is all false, and that have no value to spare.
fn prime_implicates(bits: usize, table: &TruthTable) -> Vec<Cube> {
    // A partial assignment is a number in base 3, in which the digit 2 leaves a variable open.
    let powers = Vec::from_iter((0..bits as u32).map(|bit| 3usize.pow(bit)));
    let cube = |number: usize| {
        let digits = powers.iter().map(move |power| number / power % 3).zip(0..);
        digits.filter(|it| it.0 < 2).fold((0, 0), |(has, values): Cube, (digit, bit)| {
            (has | 1 << bit, values | (digit as u8) << bit)
        })
    };
    let mut is_false = vec![false; 3usize.pow(bits as u32)];
    for number in 0..is_false.len() {
        is_false[number] = match powers.iter().find(|&power| number / power % 3 == 2) {
            Some(power) => is_false[number - power] && is_false[number - 2 * power],
            None => table[usize::from(cube(number).1) / 64] >> (cube(number).1 % 64) & 1 == 0,
        };
    }
    let has_spare = |number: usize| {
        let mut opened = powers.iter().map(|power| number + (2 - number / power % 3) * power);
        opened.any(|wider| wider != number && is_false[wider])
    };
    (0..is_false.len()).filter(|&number| is_false[number] && !has_spare(number)).map(cube).collect()
}
