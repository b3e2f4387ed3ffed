//! What each rule of the library means, said again in plain Rust.

mod closed;
mod counts;
mod whole_grid;

use crate::boards::Board::{self, Free, Latin, Sudoku};
use crate::boards::{Grid, all_pairs};

pub struct Meaning {
    pub board: Board,
    pub clues: &'static str,
    pub holds: fn(&Grid) -> bool,
}

impl Meaning {
    pub fn model(&self) -> String {
        format!("{}\nuse variants\n{}\n", self.board.declaration(), self.clues)
    }
}

pub fn all() -> impl Iterator<Item = Meaning> {
    let local =
        [sums(), lines(), closed::lines(), marks(), outside(), counts::cages(), counts::counts()];
    let wide = [layout(), whole_grid::patterns(), whole_grid::ranks(), whole_grid::regions()];
    local.into_iter().chain(wide).flatten()
}

fn on(board: Board, clues: &'static str, holds: fn(&Grid) -> bool) -> Meaning {
    Meaning { board, clues, holds }
}

/// One row of so many cells, with the digits 1 to 9.
fn row(len: usize) -> Board {
    Free(1, len, 1..=9)
}

/// The pieces of the map `AAAB CABB CCDB CDDD`.
pub const PIECES: [[i64; 4]; 4] =
    [[11, 12, 13, 22], [14, 23, 24, 34], [21, 31, 32, 41], [33, 42, 43, 44]];
pub const BOXES: [[i64; 4]; 4] =
    [[11, 12, 21, 22], [13, 14, 23, 24], [31, 32, 41, 42], [33, 34, 43, 44]];

pub fn houses(g: &Grid, houses: [[i64; 4]; 4]) -> bool {
    houses.iter().all(|house| g.differ(house))
}

pub fn disjoint(g: &Grid, regions: [[i64; 4]; 4]) -> bool {
    (0..4).all(|place| g.differ(&regions.map(|region| region[place])))
}

fn layout() -> Vec<Meaning> {
    vec![
        on(Latin(4), r#"jigsaw("AAAB CABB CCDB CDDD")"#, |g| houses(g, PIECES)),
        on(Sudoku, r#"jigsaw("AAAB CABB CCDB CDDD", keep_boxes = true)"#, |g| houses(g, PIECES)),
        on(Latin(4), r#"jigsaw("AAA. .A.. .... ....")"#, |g| g.differ(&PIECES[0])),
        on(Sudoku, "falling_diagonal()", |g| g.differ(&[11, 22, 33, 44])),
        on(Sudoku, "rising_diagonal()", |g| g.differ(&[41, 32, 23, 14])),
        on(Free(3, 3, 1..=3), "diagonals()", |g| {
            g.differ(&[11, 22, 33]) && g.differ(&[31, 22, 13])
        }),
        on(Sudoku, "windoku()", |g| g.differ(&[22, 23, 32, 33])),
        on(Latin(4), "windoku(box = 2x2)", |g| g.differ(&[22, 23, 32, 33])),
        on(Latin(3), r#"jigsaw("A.. .A. ...", area = 2)"#, |g| g.differ(&[11, 22])),
        on(Sudoku, "disjoint_groups()", |g| disjoint(g, BOXES)),
        on(Sudoku, "disjoint_groups(by_box = true)", |g| disjoint(g, BOXES)),
        on(Latin(4), r#"disjoint_groups(); jigsaw("AAAB CABB CCDB CDDD")"#, |g| {
            houses(g, PIECES) && disjoint(g, PIECES)
        }),
        on(Sudoku, "for region in grid_regions() { region[1] != 2 }", |g| {
            BOXES.iter().all(|cells| g.at(cells[0]) != 2)
        }),
        on(row(2), "fog(r1c1, around = false); fog_trigger([r1c1], cells); odd(r1c2)", |g| {
            g.at(12) % 2 == 1
        }),
        on(Free(1, 3, 1..=3), r#"jigsaw("AAB", area = none)"#, |g| g.differ(&[11, 12])),
        on(Free(2, 2, 1..=5), "global_groups([[1, 5], [2]])", |g| {
            g.cells.contains(&2) && (g.cells.contains(&1) || g.cells.contains(&5))
        }),
        on(Sudoku, "extra_region(r1c1, r2c3, r4c4)", |g| g.differ(&[11, 23, 44])),
        on(Free(3, 3, 1..=3), "anti_knight()", |g| g.apart(5, &[], |a, b| a != b)),
        on(Free(2, 3, 1..=5), "anti_king()", |g| {
            g.apart(1, &[], |a, b| a != b) && g.apart(2, &[], |a, b| a != b)
        }),
        on(Free(2, 3, 1..=5), "non_consecutive()", |g| g.apart(1, &[], not_consecutive)),
        on(
            Free(2, 2, 1..=9),
            "non_consecutive(); white_dot(r1c2, r1c1); black_dot(r1c2, r2c2)",
            |g| {
                (g.at(11) - g.at(12)).abs() == 1
                    && in_ratio(2, g.at(12), g.at(22))
                    && g.apart(1, &[[11, 12], [12, 22]], not_consecutive)
            },
        ),
        on(Free(2, 2, 1..=9), "non_consecutive(except_dots = false); black_dot(r1c1, r1c2)", |g| {
            in_ratio(2, g.at(11), g.at(12)) && g.apart(1, &[], not_consecutive)
        }),
    ]
}

fn sums() -> Vec<Meaning> {
    vec![
        on(row(4), "cage(14, cells)", |g| {
            g.sum(&[11, 12, 13, 14]) == 14 && g.differ(&[11, 12, 13, 14])
        }),
        on(row(3), "cage(none, r1c1, r1c3)", |g| g.at(11) != g.at(13)),
        on(Free(1, 2, 0..=3), "cage(0, r1c1)", |g| g.at(11) == 0),
        on(Sudoku, "little_killer(6, r1c2, [1, 1])", |g| g.sum(&[12, 23, 34]) == 6),
        on(Sudoku, "little_killer(4, r4c3, [-1, 1])", |g| g.sum(&[43, 34]) == 4),
        on(row(4), "arrow(r1c2, r1c1, r1c3, r1c4)", |g| g.at(12) == g.sum(&[11, 13, 14])),
        on(row(4), "pill_arrow([r1c2, r1c1], r1c3, r1c4)", |g| {
            10 * g.at(12) + g.at(11) == g.sum(&[13, 14])
        }),
        on(row(4), "pill_arrow([r1c2, r1c1], r1c3, r1c4, reading_order = true)", |g| {
            10 * g.at(11) + g.at(12) == g.sum(&[13, 14])
        }),
        on(Free(1, 3, 1..=16), "pill_arrow([r1c1, r1c2], 8 * r1c3)", |g| {
            format!("{}{}", g.at(11), g.at(12)) == (8 * g.at(13)).to_string()
        }),
        on(row(4), "double_arrow(cells)", |g| g.sum(&[11, 14]) == g.sum(&[12, 13])),
        on(Sudoku, "region_sum_line(r1c1, r2c2, r2c3, r3c3, r4c4)", |g| {
            g.sum(&[11, 22]) == g.at(23) && g.at(23) == g.sum(&[33, 44])
        }),
        on(Sudoku, "region_sum_line(r1c1, r1c2, r1c3, r2c2)", |g| {
            g.sum(&[11, 12]) == g.at(13) && g.at(13) == g.at(22)
        }),
        on(
            Latin(4),
            r#"region_sum_line(r1c1, r1c2, r2c3, r3c4); jigsaw("AA.. AA.. ..BB ..BB")"#,
            |g| houses(g, BOXES) && g.sum(&[11, 12]) == g.at(34),
        ),
        on(row(4), "zipper(cells)", |g| g.sum(&[11, 14]) == g.sum(&[12, 13])),
        on(row(5), "zipper(cells)", |g| {
            g.sum(&[11, 15]) == g.at(13) && g.sum(&[12, 14]) == g.at(13)
        }),
        on(row(5), "equal_sums([r1c1, r1c2], r1c3, [r1c4, r1c5])", |g| {
            g.sum(&[11, 12]) == g.at(13) && g.sum(&[14, 15]) == g.at(13)
        }),
    ]
}

fn steps_of(g: &Grid, least: i64) -> bool {
    g.cells.windows(2).all(|pair| (pair[0] - pair[1]).abs() >= least)
}

fn is_run(g: &Grid) -> bool {
    let mut digits = g.cells.clone();
    digits.sort_unstable();
    digits.windows(2).all(|pair| pair[1] == pair[0] + 1)
}

fn locked_out(g: &Grid, gap: i64) -> bool {
    let [a, inner @ .., b] = &g.cells[..] else { unreachable!() };
    (a - b).abs() >= gap && inner.iter().all(|c| !(a.min(b)..=a.max(b)).contains(&c))
}

/// Whether any `len` cells in a row are of different classes.
fn cycles(g: &Grid, len: usize, class: impl Fn(i64) -> i64) -> bool {
    g.cells.windows(len).all(|run| all_pairs(run, |a, b| class(a) != class(b)))
}

fn lines() -> Vec<Meaning> {
    vec![
        on(row(3), "sequence(cells)", |g| g.sum(&[11, 13]) == 2 * g.at(12)),
        on(Free(1, 3, 1..=4), "group_line([[1, 2], [3, 4]], cells)", |g| {
            g.apart(1, &[], |a, b| (a > 2) != (b > 2))
        }),
        on(row(4), "thermo(cells)", |g| all_pairs(&g.cells, |a, b| a < b)),
        on(row(3), "pair_line([[1, 2], [2, 4], [4, 1], [4, 4]], cells)", |g| {
            g.cells.windows(2).all(|pair| matches!(pair, [1, 2] | [2, 4] | [4, 1 | 4]))
        }),
        on(row(3), "pair_group([[1, 2], [2, 4], [1, 4], [4, 4]], cells)", |g| {
            all_pairs(&g.cells, |a, b| matches!([a, b], [1, 2] | [1 | 2 | 4, 4]))
        }),
        on(row(4), "slow_thermo(cells)", |g| g.cells.is_sorted()),
        on(row(4), "whisper(cells)", |g| steps_of(g, 5)),
        on(Free(1, 4, 1..=6), "whisper(cells)", |g| steps_of(g, 3)),
        on(Free(1, 4, 1..=6), "whisper(cells, gap = 5)", |g| steps_of(g, 5)),
        on(row(3), "renban(cells)", is_run),
        on(Free(1, 4, 0..=5), "renban(cells)", is_run),
        on(row(4), "nabner(cells)", |g| all_pairs(&g.cells, |a, b| (a - b).abs() > 1)),
        on(Free(1, 5, 1..=4), "palindrome(cells)", |g| g.cells.iter().eq(g.cells.iter().rev())),
        on(row(4), "between(cells)", |g| {
            let (a, b) = (g.at(11), g.at(14));
            g.cells[1..3].iter().all(|c| (a.min(b) + 1..a.max(b)).contains(c))
        }),
        on(row(4), "lockout(cells)", |g| locked_out(g, 4)),
        on(row(4), "lockout(cells, gap = 2)", |g| locked_out(g, 2)),
        on(row(2), "lockout(cells)", |g| locked_out(g, 4)),
        on(row(5), "entropic(cells)", |g| cycles(g, 3, |digit| (digit - 1) / 3)),
        on(row(2), "entropic(cells)", |g| cycles(g, 2, |digit| (digit - 1) / 3)),
        on(Free(1, 4, 1..=4), "entropic(cells)", |g| cycles(g, 3, |digit| digit / 2)),
        on(Free(1, 4, 1..=5), "entropic(cells)", |g| cycles(g, 3, |digit| (digit - 3).signum())),
        on(row(5), "modular(cells)", |g| cycles(g, 3, |digit| digit % 3)),
        on(row(4), "modular(cells, modulus = 2)", |g| cycles(g, 2, |digit| digit % 2)),
        on(row(3), "modular(cells, modulus = 4)", |g| cycles(g, 3, |digit| digit % 4)),
    ]
}

fn not_consecutive(a: i64, b: i64) -> bool {
    (a - b).abs() != 1
}

pub fn in_ratio(ratio: i64, a: i64, b: i64) -> bool {
    a.max(b) == ratio * a.min(b)
}

fn marks() -> Vec<Meaning> {
    let square = || Free(2, 2, 1..=9);
    vec![
        on(row(3), "no_difference([0, 3], except = [[r1c2, r1c1]])", |g| {
            g.apart(1, &[[11, 12]], |a, b| ![0, 3].contains(&(a - b).abs()))
        }),
        on(row(3), "no_ratio([3], except = [[r1c1, r1c2]])", |g| !in_ratio(3, g.at(12), g.at(13))),
        on(row(3), "no_sum([7], except = [[r1c1, r1c2]])", |g| g.sum(&[12, 13]) != 7),
        on(row(2), "white_dot(r1c1, r1c2)", |g| !not_consecutive(g.at(11), g.at(12))),
        on(row(2), "white_dot(r1c1, r1c2, difference = 3)", |g| (g.at(11) - g.at(12)).abs() == 3),
        on(row(2), "black_dot(r1c1, r1c2)", |g| in_ratio(2, g.at(11), g.at(12))),
        on(square(), "all_dots_given(); black_dot(r2c1, r1c1)", |g| {
            in_ratio(2, g.at(11), g.at(21))
                && g.apart(1, &[[11, 21]], |a, b| not_consecutive(a, b) && !in_ratio(2, a, b))
        }),
        on(square(), "all_black_dots_given(); white_dot(r1c1, r1c2)", |g| {
            !not_consecutive(g.at(11), g.at(12))
                && g.apart(1, &[[11, 12]], |a, b| !in_ratio(2, a, b))
        }),
        on(square(), "all_black_dots_given(); black_dot(r1c1, r1c2, ratio = 3)", |g| {
            in_ratio(3, g.at(11), g.at(12)) && g.apart(1, &[[11, 12]], |a, b| !in_ratio(3, a, b))
        }),
        on(row(2), "x_mark(r1c1, r1c2)", |g| g.sum(&[11, 12]) == 10),
        on(square(), "all_xv_given(); v_mark(r1c1, r1c2); white_dot(r1c2, r2c2)", |g| {
            g.sum(&[11, 12]) == 5
                && !not_consecutive(g.at(12), g.at(22))
                && g.apart(1, &[[11, 12]], |a, b| a + b != 5 && a + b != 10)
        }),
        on(row(2), "greater_than(r1c2, r1c1)", |g| g.at(12) > g.at(11)),
        on(square(), "all_greater_than_given(); greater_than(r1c1, r2c1)", |g| {
            g.at(11) > g.at(21) && g.apart(1, &[[11, 21]], |a, b| a <= b)
        }),
        on(row(3), "odd(r1c1, r1c3)", |g| g.at(11) * g.at(13) % 2 == 1),
        on(row(2), "even(r1c2)", |g| g.at(12) % 2 == 0),
        on(Free(2, 3, 1..=4), "minimum(r1c1); minimum(r1c2)", |g| {
            g.at(11) < g.at(21) && g.at(12) < g.at(13).min(g.at(22))
        }),
        on(Free(2, 3, 1..=4), "maximum(r1c1, r1c2)", |g| {
            g.at(11) > g.at(21) && g.at(12) > g.at(13).max(g.at(22))
        }),
        on(Free(2, 3, 1..=4), "quadruple(r1c2, 1, 3, 3)", |g| {
            let digits = g.pick(&[12, 13, 22, 23]);
            digits.contains(&1) && digits.iter().filter(|&&digit| digit == 3).count() >= 2
        }),
        on(Sudoku, "clone([r1c1, r1c2], [r2c3, r2c4])", |g| g.pick(&[11, 12]) == g.pick(&[23, 24])),
        on(Sudoku, "row_indexer(r1c2, r3c4)", |g| {
            g.at(10 * g.at(12) + 2) == 1 && g.at(10 * g.at(34) + 4) == 3
        }),
        on(Sudoku, "column_indexer(r1c2, r3c4)", |g| {
            g.at(10 + g.at(12)) == 2 && g.at(30 + g.at(34)) == 4
        }),
        on(Free(1, 3, 0..=4), "column_indexer(r1c2)", |g| {
            (1..=3).contains(&g.at(12)) && g.at(10 + g.at(12)) == 2
        }),
        on(Free(1, 4, 0..=3), "value_indexer(cells[1], cells[2], cells[3..4])", |g| {
            (1..=2).contains(&g.at(12)) && g.at(12 + g.at(12)) == g.at(11)
        }),
        on(Sudoku, "box_indexer(r2c3)", |g| g.at(BOXES[1][g.at(23) as usize - 1]) == 3),
        on(
            square(),
            r#"for a, b in unmarked_pairs("wall") { a == b }
               mark_pair("wall", r2c2, r1c2); mark_pair("wall", r1c1, r2c1)"#,
            |g| g.at(11) == g.at(12) && g.at(21) == g.at(22),
        ),
    ]
}

/// The sum between the lowest and the highest digit, if none repeats.
pub fn filling(line: &[i64]) -> Option<i64> {
    let place = |digit| line.iter().position(|other| Some(other) == digit);
    let (a, b) = (place(line.iter().min())?, place(line.iter().max())?);
    all_pairs(line, |a, b| a != b).then(|| line[a.min(b) + 1..a.max(b)].iter().sum())
}

pub fn seen(line: &[i64]) -> usize {
    (0..line.len()).filter(|&at| line[at] > 0 && line[..at].iter().all(|&h| h < line[at])).count()
}

fn outside() -> Vec<Meaning> {
    vec![
        on(Free(1, 6, 1..=6), "sandwich(5, rows[1])", |g| filling(&g.cells) == Some(5)),
        on(Free(1, 6, 1..=6), "sandwich(14, rows[1])", |g| filling(&g.cells) == Some(14)),
        on(Free(1, 5, 0..=4), "sandwich(3, rows[1])", |g| filling(&g.cells) == Some(3)),
        on(Free(1, 3, 1..=5), "sandwich(3, rows[1], loose = true)", |g| {
            g.cells == [1, 3, 5] || g.cells == [5, 3, 1]
        }),
        on(Free(1, 4, 1..=3), "skyscraper(2, rows[1], loose = true)", |g| seen(&g.cells) == 2),
        on(Sudoku, "sandwich(0, columns[2])", |g| filling(&g.pick(&[12, 22, 32, 42])) == Some(0)),
        on(Free(1, 4, 1..=5), "x_sum(7, rows[1])", |g| {
            g.cells.get(..g.at(11) as usize).is_some_and(|head| head.iter().sum::<i64>() == 7)
        }),
        on(Free(1, 5, 0..=4), "skyscraper(2, rows[1])", |g| {
            seen(&g.cells) == 2 && all_pairs(&g.cells, |a, b| a != b)
        }),
        on(row(4), "skyscraper(3, rows[1])", |g| {
            seen(&g.cells) == 3 && all_pairs(&g.cells, |a, b| a != b)
        }),
        on(Sudoku, "skyscraper(3, rows[1]); skyscraper(2, reverse(rows[1]))", |g| {
            seen(&g.pick(&[11, 12, 13, 14])) == 3 && seen(&g.pick(&[14, 13, 12, 11])) == 2
        }),
        on(Free(1, 5, 0..=4), "hidden_skyscraper(2, rows[1])", |g| {
            let hidden = (1..5).find(|&at| g.cells[..at].iter().any(|&h| h > g.cells[at]));
            hidden.is_some_and(|at| g.cells[at] == 2) && all_pairs(&g.cells, |a, b| a != b)
        }),
        on(Free(1, 4, 1..=5), "numbered_room(3, rows[1])", |g| {
            g.cells.get(g.at(11) as usize - 1) == Some(&3)
        }),
    ]
}
