//! Genres whose answers are in the cells.

use std::collections::BTreeSet;

use super::{Answer, Board, Genre, STEPS, assignments};

struct Shading<'a> {
    board: &'a Board,
    cells: &'a [i64],
}

impl Shading<'_> {
    fn is(&self, cell: usize) -> bool {
        self.cells[cell] == 1
    }

    fn count(&self, cells: impl IntoIterator<Item = usize>) -> usize {
        cells.into_iter().filter(|&it| self.is(it)).count()
    }

    fn groups(&self, shaded: bool) -> Vec<Vec<usize>> {
        self.board.groups(|it| self.is(it) == shaded, |_, _| true)
    }

    fn is_connected(&self, shaded: bool) -> bool {
        self.groups(shaded).len() <= 1
    }

    fn lacks_blocks(&self, shaded: bool) -> bool {
        self.board.squares().all(|square| square.iter().any(|&it| self.is(it) != shaded))
    }

    fn is_scattered(&self) -> bool {
        self.board.sides().into_iter().all(|side| self.count(side) < 2) && self.is_connected(false)
    }

    /// Each clue is unshaded, and counts what it sees.
    fn has_views(&self) -> bool {
        let view = |cell, step| self.board.ray(cell, step).take_while(|&it| !self.is(it)).count();
        let seen = |cell| 1 + STEPS.iter().map(|it| view(cell, it.1)).sum::<usize>();
        self.board.marked().all(|cell| !self.is(cell) && self.board.allows(cell, seen(cell)))
    }
}

fn check(genre: Genre, fits: impl Fn(&Board, &Shading) -> bool) {
    genre.check(|board| {
        assignments(board.words.len(), 2)
            .filter(|cells| fits(board, &Shading { board, cells }))
            .collect()
    });
}

const SIZES: &[&str] = &["1", "2", "3", "4", "5", "?"];

#[test]
fn nurikabe() {
    check(Genre::new("nurikabe", SIZES), |board, it| {
        let has_clue = |island: &Vec<usize>| matches!(Vec::from_iter(board.marked().filter(|it| island.contains(it)))[..], [only] if board.allows(only, island.len()));
        it.count(board.marked()) == 0
            && it.lacks_blocks(true)
            && it.is_connected(true)
            && it.groups(false).iter().all(has_clue)
    });
}

#[test]
fn heyawake() {
    check(Genre::new("heyawake", &["0", "1", "2"]).with_rooms(0.4), |board, it| {
        let is_short = |cell: usize, step| {
            let run = Vec::from_iter(
                [cell].into_iter().chain(board.ray(cell, step)).take_while(|&at| !it.is(at)),
            );
            run.chunk_by(|&a, &b| board.rooms[a] == board.rooms[b]).count() <= 2
        };
        it.is_scattered()
            && board.cells().all(|at| {
                board.allows(at, it.count(board.room(at)))
                    && is_short(at, (0, 1))
                    && is_short(at, (1, 0))
            })
    });
}

#[test]
fn lits() {
    check(
        Genre {
            sizes: &[(1, 4), (2, 4), (3, 4), (2, 6)],
            ..Genre::new("lits", &[]).with_rooms(0.62)
        },
        |board, it| {
            if !it.lacks_blocks(true) || !it.is_connected(true) {
                return false;
            }
            let pieces = board.groups(|at| it.is(at), |a, b| board.rooms[a] == board.rooms[b]);
            // No two tetrominoes have the same distances between their cells.
            let shape = |cell: usize| {
                let piece = pieces.iter().find(|piece| piece.contains(&cell))?;
                let distance = |a: usize, b: usize| {
                    (a / board.width).abs_diff(b / board.width).pow(2)
                        + (a % board.width).abs_diff(b % board.width).pow(2)
                };
                Some(
                    piece
                        .iter()
                        .flat_map(|&a| piece.iter().map(move |&b| distance(a, b)))
                        .sum::<usize>(),
                )
            };
            pieces.iter().all(|piece| piece.len() == 4)
                && board.cells().all(|at| it.count(board.room(at)) == 4)
                && board.sides().iter().all(|&[a, b]| {
                    board.rooms[a] == board.rooms[b] || !it.is(a) || shape(a) != shape(b)
                })
        },
    );
}

#[test]
fn tapa() {
    const RING: [(isize, isize); 8] =
        [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];
    check(
        Genre::new(
            "tapa",
            &["0", "1", "2", "3", "5", "8", "1,1", "2,1", "?,2", "?,?", "1,1,?", "?"],
        ),
        |board, it| {
            let fits = |cell: usize| {
                let mut ring = RING.map(|step| board.moved(cell, step).is_some_and(|at| it.is(at)));
                let gap = ring.iter().position(|is_shaded| !is_shaded).unwrap_or(0);
                ring.rotate_left(gap);
                let mut runs = Vec::from_iter(
                    ring.split(|is_shaded| !is_shaded).map(<[_]>::len).filter(|&len| len > 0),
                );
                runs.resize(runs.len().max(1), 0);
                let wanted = Vec::from_iter(board.words[cell].split(','));
                let times =
                    |len: usize| wanted.iter().filter(|&&word| word == len.to_string()).count();
                !it.is(cell)
                    && wanted.len() == runs.len()
                    && (0..=8)
                        .all(|len| times(len) <= runs.iter().filter(|&&run| run == len).count())
            };
            board.marked().all(fits) && it.lacks_blocks(true) && it.is_connected(true)
        },
    );
}

#[test]
fn norinori() {
    check(Genre::new("norinori", &[]).with_rooms(0.55), |board, it| {
        board.cells().all(|at| it.count(board.room(at)) == 2)
            && it.groups(true).iter().all(|it| it.len() == 2)
    });
}

#[test]
fn nurimisaki() {
    check(Genre::new("nurimisaki", &["2", "3", "?", "?"]), |board, it| {
        let is_cape =
            |cell| !it.is(cell) && board.neighbours(cell).filter(|&at| !it.is(at)).count() == 1;
        board.cells().all(|cell| is_cape(cell) == (board.words[cell] != "."))
            && it.lacks_blocks(true)
            && it.lacks_blocks(false)
            && it.is_connected(false)
            && it.has_views()
    });
}

#[test]
fn nurimaze() {
    check(
        Genre { fixed_words: &["S", "G"], ..Genre::new("nurimaze", &["o", "t"]).with_rooms(0.15) },
        |board, it| {
            let passages = || board.sides().into_iter().filter(|&side| it.count(side) == 0).count();
            // In a tree, the route is the cells without which the ends are apart.
            let is_on_route = |cell: usize| {
                let parts = board.groups(|at| !it.is(at) && at != cell, |_, _| true);
                parts.iter().all(|part| {
                    part.iter().filter(|&&at| ["S", "G"].contains(&board.words[at])).count() < 2
                })
            };
            it.count(board.marked()) == 0
                && board.cells().all(|cell| board.room(cell).all(|at| it.is(at) == it.is(cell)))
                && it.lacks_blocks(true)
                && it.is_connected(false)
                && passages() + 1 + it.count(board.cells()) == board.words.len()
                && board.marked().all(|cell| is_on_route(cell) == (board.words[cell] != "t"))
        },
    );
}

#[test]
fn kurodoko() {
    check(Genre::new("kurodoko", SIZES), |_, it| it.has_views() && it.is_scattered());
}

#[test]
fn cave() {
    check(Genre::new("cave", SIZES), |board, it| {
        let reaches_edge =
            |group: &Vec<usize>| group.iter().any(|&at| board.neighbours(at).count() < 4);
        it.has_views() && it.is_connected(false) && it.groups(true).iter().all(reaches_edge)
    });
}

#[test]
fn yin_yang() {
    check(
        Genre { sizes: &[(1, 4), (2, 3), (3, 3), (3, 4)], ..Genre::new("yin_yang", &["w", "b"]) },
        |board, it| {
            board.marked().all(|cell| it.is(cell) == (board.words[cell] == "b"))
                && [false, true]
                    .into_iter()
                    .all(|colour| it.lacks_blocks(colour) && it.is_connected(colour))
        },
    );
}

#[test]
fn akari() {
    check(Genre::new("akari", &["#", "#", "0", "1", "2", "3"]), |board, it| {
        let in_sight =
            |cell| {
                it.count(STEPS.iter().flat_map(|step| {
                    board.ray(cell, step.1).take_while(|&at| board.words[at] == ".")
                }))
            };
        board.cells().all(|cell| match board.words[cell] {
            "." => it.is(cell) == (in_sight(cell) == 0),
            _ => !it.is(cell) && board.allows(cell, it.count(board.neighbours(cell))),
        })
    });
}

/// A white area is a rectangle if it fills its bounding box, upright or tilted.
fn has_only_rectangles(board: &Board, cells: &[i64]) -> bool {
    // A quarter of a cell is a triangle on one of its sides, and goes by its middle, in sixths.
    const QUARTERS: [(i64, i64); 4] = [(-2, 0), (0, 2), (2, 0), (0, -2)];
    let centre =
        |cell: usize| (6 * (cell / board.width) as i64 + 3, 6 * (cell % board.width) as i64 + 3);
    let mut left = BTreeSet::new();
    for cell in board.cells().filter(|&cell| board.words[cell] == ".") {
        let is_white =
            |at: i64| cells[cell] == 0 || ![(cells[cell] + 2) % 4, cells[cell] - 1].contains(&at);
        let white = (0..).zip(QUARTERS).filter(|it| is_white(it.0));
        left.extend(
            white.map(|(_, (down, right))| (centre(cell).0 + down, centre(cell).1 + right)),
        );
    }
    while let Some(first) = left.pop_first() {
        let (mut area, mut corners) = (vec![first], Vec::new());
        while let Some(&(y, x)) = area.get(corners.len() / 3) {
            let (row, column) = (y / 6 * 6 + 3, x / 6 * 6 + 3);
            let (down, right) = ((y - row) / 2, (x - column) / 2);
            corners.push((row, column));
            corners.extend(
                [-3, 3].map(|way| (row + 3 * down + way * right, column + 3 * right + way * down)),
            );
            let touching = [
                (y + 2 * down, x + 2 * right),
                (row + 2 * right, column + 2 * down),
                (row - 2 * right, column - 2 * down),
            ];
            area.extend(touching.into_iter().filter(|it| left.remove(it)));
        }
        let span = |of: fn(&(i64, i64)) -> i64| {
            corners.iter().map(of).max().unwrap() - corners.iter().map(of).min().unwrap()
        };
        let boxes = [
            span(|it| it.0) * span(|it| it.1),
            span(|it| it.0 + it.1) * span(|it| it.0 - it.1) / 2,
        ];
        if !boxes.contains(&(9 * area.len() as i64)) {
            return false;
        }
    }
    true
}

#[test]
fn shakashaka() {
    Genre { sizes: &[(2, 2), (2, 3)], ..Genre::new("shakashaka", &["#", "#", "0", "1", "2"]) }
        .check(|board| {
            let counts = |cells: &Answer, cell: usize| {
                board.allows(cell, board.neighbours(cell).filter(|&at| cells[at] > 0).count())
            };
            let fits = |cells: &Answer| {
                board.marked().all(|at| cells[at] == 0 && counts(cells, at))
                    && has_only_rectangles(board, cells)
            };
            assignments(board.words.len(), 5).filter(fits).collect()
        });
}
