//! Decides, for every lane at once, whether it failed, is solved, should go on or must guess.
//!
//! A guess goes to the cell with the fewest candidates, and ties to the one with the highest
//! [score](super::scores). These numbers are kept like candidates, one vector for each binary digit.

use super::scores::{self, Scores};
use crate::constraints::all_different::sweep::{MAX_VALUES, Plan, SPARE_BITS, unrolled};
use crate::engine::{At, Kernel, LaneDomains, PITCH, Planes, Vector};
use crate::presolve::Compiled;

/// Binary digits in the greatest size of a cell, or part of a score.
const MAX_DIGITS: usize = digits(scores::terms(MAX_VALUES));
/// The spare bits of a row hold a cell, and two more bits for the kind of status.
const CELL_BITS: usize = SPARE_BITS - 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Failed,
    Solved,
    /// The last sweep still fixed a cell.
    Moving,
    /// Guess in this cell, which is in the code that [`Classifier::place`] takes.
    Stalled {
        cell: usize,
    },
}

impl Status {
    /// Reads the status from the last word of a lane's row.
    #[inline(always)]
    pub fn read(last_word: u64) -> Self {
        let spare = (last_word >> (u64::BITS as usize - SPARE_BITS)) as usize;
        match (spare >> (CELL_BITS + 1) != 0, spare >> CELL_BITS & 1 != 0) {
            (true, true) => Self::Failed,
            (true, false) => Self::Solved,
            (false, true) => Self::Moving,
            (false, false) => Self::Stalled { cell: spare },
        }
    }
}

pub(super) struct Classifier {
    scores: Scores,
    /// Scratch: the size of each cell, and then each part of the scores.
    sizes: At,
    /// By Gray code of a cell: its word and bit.
    places: Vec<(u16, u8)>,
}

impl Classifier {
    pub fn new(compiled: &Compiled, plan: &Plan) -> Self {
        let mut places = vec![(0, 0); plan.cells.len().next_power_of_two()];
        for (cell, &at) in plan.cells.iter().enumerate() {
            places[cell ^ cell >> 1] = (at / PITCH as At, (at % PITCH as At) as u8);
        }
        let scores = Scores::new(compiled, plan);
        Self { sizes: scores.end, scores, places }
    }

    /// Writes each lane's status into the spare bits of a store that has just been swept.
    pub fn classify(&self, store: &mut LaneDomains, plan: &Plan) {
        store.simd().run(Classification { classifier: self, store, plan });
    }

    /// The word of a row, and the bit, at which a cell begins.
    #[inline(always)]
    pub fn place(&self, cell: usize) -> (usize, u32) {
        let (word, shift) = self.places[cell];
        (word.into(), shift.into())
    }

    #[inline(always)]
    fn run<V: Vector>(&self, planes: &mut Planes<V>, plan: &Plan, values: usize) {
        let mut failed = planes[usize::from(plan.failed)];
        let (mut unsolved, mut moving) = (V::none(), V::none());
        for (cell, &at) in (0..).zip(&plan.cells) {
            let size = count(
                planes,
                values,
                #[inline(always)]
                |value| usize::from(at) + value,
            );
            let mut open = V::none();
            for &digit in &size[1..digits(values)] {
                open = open | digit;
            }
            let was_open = std::mem::replace(&mut planes[usize::from(plan.open + cell)], open);
            planes[usize::from(self.scores.fixed + cell)] = V::all().without(open);
            failed = failed | V::all().without(open | size[0]);
            (unsolved, moving) = (unsolved | was_open, moving | was_open.without(open));
            store(planes, self.sizes + cell * digits(values) as At, &size[..digits(values)]);
        }

        let mut spare = [V::none(); SPARE_BITS];
        if !unsolved.without(failed | moving).is_empty() {
            self.mark_records(planes, plan, values);
            // Going from one cell to the next flips one digit of a Gray code.
            let mut searching = V::all();
            for (next, flag) in (1..plan.cells.len()).zip(plan.open..) {
                searching = searching.without(planes[usize::from(flag)]);
                let digit = &mut spare[next.trailing_zeros() as usize % SPARE_BITS];
                *digit = *digit ^ searching;
            }
        }
        spare[CELL_BITS] = failed | moving;
        spare[CELL_BITS + 1] = failed | V::all().without(unsolved);
        let last_block = (plan.words - 1) * PITCH;
        store(planes, (last_block + u64::BITS as usize - SPARE_BITS) as At, &spare);
    }

    /// Narrows each cell's `open` plane to the lanes in which no later cell is a better guess.
    #[inline(always)]
    fn mark_records<V: Vector>(&self, planes: &mut Planes<V>, plan: &Plan, values: usize) {
        let (size_digits, part_digits) = (digits(values), digits(scores::terms(values)));
        let parts = self.sizes + (plan.cells.len() * size_digits) as At;
        for (part, terms) in self.scores.parts.chunks_exact(scores::terms(values)).enumerate() {
            let sum = count(
                planes,
                terms.len(),
                #[inline(always)]
                |term| usize::from(terms[term]),
            );
            store(planes, parts + (part * part_digits) as At, &sum[..part_digits]);
        }

        let mut best = [V::none(); 2 * MAX_DIGITS + 1];
        for (cell, own) in self.scores.parts_of.iter().enumerate().rev() {
            // Least significant first: the score, then the size inverted.
            let mut merit = [V::none(); 2 * MAX_DIGITS + 1];
            let [a, b] = own.map(|part| usize::from(parts + part * part_digits as At));
            for digit in 0..part_digits {
                (merit[digit], merit[digit + 1]) =
                    add(planes[a + digit], planes[b + digit], merit[digit]);
            }
            let size = usize::from(self.sizes + (cell * size_digits) as At);
            for digit in 0..size_digits {
                merit[part_digits + 1 + digit] = V::all().without(planes[size + digit]);
            }

            let mut wins = V::all();
            for digit in 0..=part_digits + size_digits {
                wins = wins ^ (wins ^ merit[digit]) & (merit[digit] ^ best[digit]);
            }
            let flag = &mut planes[usize::from(plan.open + cell as At)];
            *flag = *flag & wins;
            for digit in 0..=part_digits + size_digits {
                best[digit] = best[digit] ^ (merit[digit] ^ best[digit]) & *flag;
            }
        }
    }
}

struct Classification<'a> {
    classifier: &'a Classifier,
    store: &'a mut LaneDomains,
    plan: &'a Plan,
}

impl Kernel for Classification<'_> {
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self { classifier, store, plan } = self;
        let planes = store.planes::<V>();
        unrolled!(plan.values, |values| classifier.run(planes, plan, values));
    }
}

#[inline(always)]
const fn digits(number: usize) -> usize {
    number.ilog2() as usize + 1
}

/// A full adder: the sum and the carry.
#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// In each lane, how many of `len` planes are set. They are added four at a time.
#[inline(always)]
fn count<V: Vector>(
    planes: &Planes<V>,
    len: usize,
    at: impl Fn(usize) -> usize,
) -> [V; MAX_DIGITS] {
    let (mut total, mut first) = ([V::none(); MAX_DIGITS], [V::none(); 3]);
    for (term, plane) in first[..len % 4].iter_mut().enumerate() {
        *plane = planes[at(term)];
    }
    (total[0], total[1]) = add(first[0], first[1], first[2]);
    for four in 0..len / 4 {
        let next = len % 4 + 4 * four;
        let (low, high, mut carry);
        (total[0], low) = add(planes[at(next)], planes[at(next + 1)], total[0]);
        (total[0], high) = add(planes[at(next + 2)], planes[at(next + 3)], total[0]);
        (total[1], carry) = add(low, high, total[1]);
        for digit in &mut total[2..digits(len)] {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    total
}

#[inline(always)]
fn store<V: Vector>(planes: &mut Planes<V>, at: At, number: &[V]) {
    for (digit, &plane) in number.iter().enumerate() {
        planes[usize::from(at) + digit] = plane;
    }
}
