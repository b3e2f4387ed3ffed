//! Decides, for every lane at once, whether it failed, is solved, should go on or must guess.
//!
//! A guess goes to the cell with the fewest candidates; ties go to the cell whose houses have the
//! most open cells, where it has the most to act on. The numbers that this takes are kept like
//! candidates, one vector for each binary digit.

use crate::constraints::all_different::sweep::{Plan, SPARE_BITS, unrolled};
use crate::engine::{At, Kernel, LaneDomains, PITCH, Planes, Vector};
use crate::lists::Lists;
use crate::presolve::Compiled;

/// The houses of a cell that count towards its score.
const HOUSES_SCORED: usize = 3;
/// The binary digits that adding up those houses may add.
const CARRY_DIGITS: usize = 2;
/// Binary digits in the greatest number of values.
const MAX_DIGITS: usize = 6;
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
    /// The `open` planes of each scored house.
    houses: Lists<At>,
    /// By cell: where its houses' counts are kept.
    counts_of: Vec<[At; HOUSES_SCORED]>,
    /// Scratch: the size of each cell, then a zero and the count of each house.
    sizes: At,
    zero: At,
    /// By Gray code of a cell: its word and bit.
    places: Vec<(u16, u8)>,
}

impl Classifier {
    pub fn new(compiled: &Compiled, plan: &Plan) -> Self {
        let digits = digits(plan.values) as At;
        let zero = plan.end + plan.cells.len() as At * digits;
        let mut counts_of = vec![[zero; HOUSES_SCORED]; plan.cells.len()];
        let mut houses = Lists::default();
        for house in compiled.houses().filter(|house| house.members.len() == plan.values) {
            let cells = house.members.iter().map(|var| plan.cell_of[var.index()]);
            let count = zero + digits * (houses.len() as At + 1);
            let mut is_scored = false;
            for cell in cells.clone() {
                if let Some(slot) = counts_of[cell].iter_mut().find(|slot| **slot == zero) {
                    (*slot, is_scored) = (count, true);
                }
            }
            if is_scored {
                houses.push(cells.map(|cell| plan.open + cell as At));
            }
        }
        let mut places = vec![(0, 0); plan.cells.len().next_power_of_two()];
        for (cell, &at) in plan.cells.iter().enumerate() {
            places[cell ^ cell >> 1] = (at / PITCH as At, (at % PITCH as At) as u8);
        }
        Self { houses, counts_of, sizes: plan.end, zero, places }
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
        let digits = digits(values);
        let mut failed = planes[usize::from(plan.failed)];
        let (mut unsolved, mut moving) = (V::none(), V::none());
        for ((cell, &at), flag) in (0..).zip(&plan.cells).zip(plan.open..) {
            let size = count(
                planes,
                values,
                #[inline(always)]
                |value| usize::from(at) + value,
            );
            let mut open = V::none();
            for &digit in &size[1..digits] {
                open = open | digit;
            }
            let was_open = std::mem::replace(&mut planes[usize::from(flag)], open);
            failed = failed | V::all().without(open | size[0]);
            (unsolved, moving) = (unsolved | was_open, moving | was_open.without(open));
            store(planes, self.sizes + cell * digits as At, &size[..digits]);
        }
        for (house, flags) in (1..).zip(self.houses.iter()) {
            let flags = &flags[..values];
            let open = count(
                planes,
                values,
                #[inline(always)]
                |member| usize::from(flags[member]),
            );
            store(planes, self.zero + house * digits as At, &open[..digits]);
        }
        self.mark_records(planes, plan, digits);

        // Going from one cell to the next flips one digit of a Gray code.
        let mut spare = [V::none(); SPARE_BITS];
        let mut searching = V::all();
        for (next, flag) in (1..plan.cells.len()).zip(plan.open..) {
            searching = searching.without(planes[usize::from(flag)]);
            let digit = &mut spare[next.trailing_zeros() as usize % SPARE_BITS];
            *digit = *digit ^ searching;
        }
        spare[CELL_BITS] = failed | moving;
        spare[CELL_BITS + 1] = failed | V::all().without(unsolved);
        let last_block = (plan.words - 1) * PITCH;
        store(planes, (last_block + u64::BITS as usize - SPARE_BITS) as At, &spare);
    }

    /// Narrows each cell's `open` plane to the lanes in which no later cell is a better guess.
    #[inline(always)]
    fn mark_records<V: Vector>(&self, planes: &mut Planes<V>, plan: &Plan, digits: usize) {
        let score_digits = digits + CARRY_DIGITS;
        let mut best = [V::none(); 2 * MAX_DIGITS + CARRY_DIGITS];
        for (cell, counts) in self.counts_of.iter().enumerate().rev() {
            // Least significant first: the score, then the size inverted.
            let mut merit = [V::none(); 2 * MAX_DIGITS + CARRY_DIGITS];
            for &count in counts {
                let mut carry = V::none();
                for (digit, sum) in merit[..score_digits].iter_mut().enumerate() {
                    let term =
                        if digit < digits { planes[usize::from(count) + digit] } else { V::none() };
                    (*sum, carry) = add(*sum, term, carry);
                }
            }
            let size = usize::from(self.sizes + (cell * digits) as At);
            for digit in 0..digits {
                merit[score_digits + digit] = V::all().without(planes[size + digit]);
            }

            let mut wins = V::all();
            for digit in 0..score_digits + digits {
                wins = wins ^ (wins ^ merit[digit]) & (merit[digit] ^ best[digit]);
            }
            let flag = &mut planes[usize::from(plan.open + cell as At)];
            *flag = *flag & wins;
            for digit in 0..score_digits + digits {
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
fn digits(number: usize) -> usize {
    number.ilog2() as usize + 1
}

/// A full adder: the sum and the carry.
#[inline(always)]
fn add<V: Vector>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

/// In each lane, how many of `len` planes are set.
#[inline(always)]
fn count<V: Vector>(
    planes: &Planes<V>,
    len: usize,
    at: impl Fn(usize) -> usize,
) -> [V; MAX_DIGITS] {
    let mut total = [V::none(); MAX_DIGITS];
    if len % 2 == 1 {
        total[0] = planes[at(len - 1)];
    }
    for pair in 0..len / 2 {
        let mut carry;
        (total[0], carry) = add(planes[at(2 * pair)], planes[at(2 * pair + 1)], total[0]);
        for digit in &mut total[1..digits(len)] {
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
