//! Each pencil genre against a brute force that knows only its rules, on small random boards.

mod loops;
mod regions;
mod shading;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use pencilmark::Puzzle;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const BOARDS: u64 = 120;
/// Until one of them is unique.
const MAX_BOARDS: u64 = 1500;
/// Up, left, right and down, each with its sign.
const STEPS: [(&str, (isize, isize)); 4] =
    [("^", (-1, 0)), ("<", (0, -1)), (">", (0, 1)), ("v", (1, 0))];

/// The values of the cells, and then those of the edges.
type Answer = Vec<i64>;

#[derive(Clone)]
struct Board {
    height: usize,
    width: usize,
    words: Vec<&'static str>,
    rooms: Vec<usize>,
}

impl Board {
    fn blank(height: usize, width: usize) -> Self {
        Self { height, width, words: vec!["."; height * width], rooms: Vec::new() }
    }

    fn cells(&self) -> std::ops::Range<usize> {
        0..self.words.len()
    }

    fn marked(&self) -> impl Iterator<Item = usize> {
        self.cells().filter(|&cell| self.words[cell] != ".")
    }

    /// Whether the word of a cell is this number, or no number.
    fn allows(&self, cell: usize, number: usize) -> bool {
        self.words[cell].parse().ok().is_none_or(|own: usize| own == number)
    }

    fn moved(&self, cell: usize, (down, right): (isize, isize)) -> Option<usize> {
        let row = (cell / self.width).checked_add_signed(down).filter(|&it| it < self.height)?;
        Some(
            row * self.width
                + (cell % self.width).checked_add_signed(right).filter(|&it| it < self.width)?,
        )
    }

    /// It leaves out the cell itself.
    fn ray(&self, cell: usize, step: (isize, isize)) -> impl Iterator<Item = usize> {
        std::iter::successors(self.moved(cell, step), move |&at| self.moved(at, step))
    }

    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        STEPS.into_iter().filter_map(move |(_, step)| self.moved(cell, step))
    }

    /// In the order of a solution's edges.
    fn sides(&self) -> Vec<[usize; 2]> {
        let of_row = |row: usize, step| {
            (row * self.width..(row + 1) * self.width)
                .filter_map(move |it| Some([it, self.moved(it, step)?]))
        };
        (0..self.height).flat_map(|row| of_row(row, (0, 1)).chain(of_row(row, (1, 0)))).collect()
    }

    fn squares(&self) -> impl Iterator<Item = [usize; 4]> {
        self.cells()
            .filter_map(|it| self.moved(it, (1, 1)).map(|last| [it, it + 1, last - 1, last]))
    }

    /// The groups of the cells that are wanted, where neighbours are together if they are `joined`.
    fn groups(
        &self,
        is_wanted: impl Fn(usize) -> bool,
        joined: impl Fn(usize, usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let (mut left, mut groups) =
            (BTreeSet::from_iter(self.cells().filter(|&it| is_wanted(it))), Vec::new());
        while let Some(first) = left.pop_first() {
            let (mut group, mut done) = (vec![first], 0);
            while let Some(&cell) = group.get(done) {
                group.extend(
                    self.neighbours(cell).filter(|&next| joined(cell, next) && left.remove(&next)),
                );
                done += 1;
            }
            group.sort_unstable();
            groups.push(group);
        }
        groups
    }

    fn room(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.cells().filter(move |&other| self.rooms[other] == self.rooms[cell])
    }

    fn map(&self, word: impl Fn(usize) -> String) -> String {
        let words = Vec::from_iter(self.cells().map(word));
        let rows = words.chunks(self.width).map(|row| row.join(" ") + " |\n");
        format!("\"\"\"\n{}\"\"\"", rows.collect::<String>())
    }
}

#[derive(Clone, Copy)]
struct Genre {
    model: &'static str,
    sizes: &'static [(usize, usize)],
    /// Those that are scattered, and those that are always there.
    words: &'static [&'static str],
    fixed_words: &'static [&'static str],
    /// The chance that two neighbours are put in one room, if there are rooms.
    merging: Option<f64>,
}

impl Genre {
    fn new(model: &'static str, words: &'static [&'static str]) -> Self {
        Self { model, sizes: &[(2, 3), (3, 3), (3, 4)], words, fixed_words: &[], merging: None }
    }

    fn with_rooms(self, merging: f64) -> Self {
        Self { merging: Some(merging), ..self }
    }

    fn board(&self, random: &mut Pcg64Mcg) -> (Board, String) {
        let &(height, width) = self.sizes.choose(random).unwrap();
        let (mut board, mut arguments) = (Board::blank(height, width), Vec::new());
        if let Some(merging) = self.merging {
            let joined =
                Vec::from_iter(board.sides().into_iter().filter(|_| random.random_bool(merging)));
            let rooms = board.groups(|_| true, |a, b| joined.contains(&[a.min(b), a.max(b)]));
            board.rooms = board
                .cells()
                .map(|it| rooms.iter().position(|room| room.contains(&it)).unwrap())
                .collect();
            arguments.push(format!("rooms = {}", board.map(|cell| board.rooms[cell].to_string())));
        }
        let mut words = self.fixed_words.to_vec();
        words.extend((0..random.random_range(0..=4)).filter_map(|_| self.words.choose(random)));
        let cells = rand::seq::index::sample(random, height * width, words.len());
        cells.into_iter().zip(words).for_each(|(cell, word)| board.words[cell] = word);
        if self.words.len() + self.fixed_words.len() > 0 {
            arguments.push(format!("board = {}", board.map(|cell| board.words[cell].to_owned())));
        }
        (board, format!("use {}({})", self.model, arguments.join(", ")))
    }

    /// The boards must include some with no solution, some with one and some with several.
    fn check(self, brute_force: impl Fn(&Board) -> Vec<Answer>) {
        let mut counts = BTreeSet::new();
        for seed in 0..MAX_BOARDS {
            if seed >= BOARDS && counts.len() == 4 {
                break;
            }
            let (board, text) = self.board(&mut Pcg64Mcg::seed_from_u64(seed));
            let (solver, mut expected, mut found) =
                (crate::solver(&text), brute_force(&board), Vec::<Answer>::new());
            let note = |solution: &pencilmark::Solution| {
                found.push(solution.values().collect());
                ControlFlow::Continue(())
            };
            solver.for_each(note).unwrap();
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "{text}");
            // A proof of uniqueness has searches of its own.
            let up_to_two = solver.engine("learn").unwrap().limit(2).count().unwrap().count();
            assert_eq!(up_to_two, expected.len().min(2) as u64, "{text}");
            counts.insert(up_to_two);
            if let [only] = &expected[..] {
                check_tools(&text, only);
            }
            if let Ok(link) = Puzzle::open(&text).unwrap().convert("puzzlink") {
                let again = Puzzle::open(&link).unwrap();
                assert_eq!(
                    again.solver().count().unwrap().count(),
                    expected.len() as u64,
                    "{link}{text}"
                );
                assert_eq!(again.convert("puzzlink").unwrap(), link);
                counts.insert(3);
            }
        }
        assert_eq!(
            counts,
            BTreeSet::from([0, 1, 2, 3]),
            "the boards of {} lack variety",
            self.model
        );
    }
}

/// The steps speak only of the solution's variables and lead to it, and no minimizing loses it.
fn check_tools(text: &str, solution: &[i64]) {
    let puzzle = Puzzle::open(text).unwrap();
    let value = |var| puzzle.variables().iter().position(|&it| it == var).map(|at| solution[at]);
    for step in puzzle.solver().explain().unwrap().steps() {
        let mut cells = step.premises().iter().flat_map(|premise| premise.cells());
        assert!(
            cells.all(|&var| value(var).is_some()) && !step.text().contains('['),
            "{text}\n{}",
            step.text()
        );
        assert!(step.placed().iter().all(|&(var, it)| value(var) == Some(it)), "{text}");
        assert!(
            step.removed().iter().all(|&(var, it)| value(var).is_some_and(|own| own != it)),
            "{text}"
        );
    }
    let minimal = crate::solver(&puzzle.solver().minimize("none").unwrap().text().unwrap());
    assert_eq!(minimal.count().unwrap().count(), 1, "{text}");
    assert!(minimal.solve().unwrap().unwrap().values().eq(solution.iter().copied()), "{text}");
    assert_eq!(minimal.redundant().unwrap(), [], "{text}");
}

/// Every list of so many values below `base`.
fn assignments(len: usize, base: i64) -> impl Iterator<Item = Answer> {
    (0..base.pow(len as u32))
        .map(move |number| (0..len as u32).map(|at| number / base.pow(at) % base).collect())
}

/// A value on each side between two cells.
struct Lines {
    values: Answer,
    /// By cell: its neighbours across the sides that are not 0.
    across: Vec<Vec<usize>>,
}

impl Lines {
    fn all(board: &Board) -> impl Iterator<Item = Self> + use<> {
        let (sides, len) = (board.sides(), board.words.len());
        assignments(sides.len(), 2).map(move |values| {
            let mut across = vec![Vec::new(); len];
            for (&[a, b], _) in sides.iter().zip(&values).filter(|it| *it.1 != 0) {
                across[a].push(b);
                across[b].push(a);
            }
            Self { values, across }
        })
    }

    fn has(&self, a: usize, b: usize) -> bool {
        self.across[a].contains(&b)
    }
}

/// What `make` gives for a size, which it is asked once.
fn by_size<T>(make: impl Fn(&Board) -> Vec<T>) -> impl Fn(usize, usize) -> std::rc::Rc<Vec<T>> {
    let known = std::cell::RefCell::new(std::collections::BTreeMap::new());
    move |height, width| {
        known
            .borrow_mut()
            .entry((height, width))
            .or_insert_with(|| std::rc::Rc::new(make(&Board::blank(height, width))))
            .clone()
    }
}
