//! Loops, paths and bridges.

use super::{Answer, Board, Genre, Lines, STEPS, assignments, by_size};

fn is_joined(board: &Board, lines: &Lines, is_wanted: impl Fn(usize) -> bool) -> bool {
    board.groups(is_wanted, |a, b| lines.has(a, b)).len() == 1
}

fn loops(board: &Board) -> Vec<Lines> {
    let is_loop = |lines: &Lines| {
        lines.across.iter().all(|it| matches!(it.len(), 0 | 2))
            && is_joined(board, lines, |cell| !lines.across[cell].is_empty())
    };
    Lines::all(board).filter(is_loop).collect()
}

/// `judge` gives the values of the cells, if a loop is a solution.
fn check_loops(
    genre: Genre,
    judge: impl Fn(&Board, &Lines, &dyn Fn(usize) -> bool) -> Option<Answer>,
) {
    let loops = by_size(loops);
    genre.check(|board| {
        let answer = |lines: &Lines| {
            Some(
                [
                    judge(board, lines, &|cell| !lines.across[cell].is_empty())?,
                    lines.values.clone(),
                ]
                .concat(),
            )
        };
        loops(board.height, board.width).iter().filter_map(answer).collect()
    });
}

#[test]
fn slitherlink() {
    let loops = by_size(loops);
    let genre = Genre::new("slitherlink", &["0", "1", "2", "3", "4", "?"]);
    Genre { sizes: &[(2, 2), (2, 3), (1, 4)], ..genre }.check(|board| {
        let squares = Vec::from_iter(Board::blank(board.height + 1, board.width + 1).squares());
        let fits = |lines: &&Lines| {
            squares.iter().enumerate().all(|(cell, &[a, b, c, d])| {
                board.allows(
                    cell,
                    [[a, b], [a, c], [b, d], [c, d]]
                        .iter()
                        .filter(|it| lines.has(it[0], it[1]))
                        .count(),
                )
            })
        };
        loops(board.height + 1, board.width + 1)
            .iter()
            .filter(fits)
            .map(|it| it.values.clone())
            .collect()
    });
}

#[test]
fn masyu() {
    check_loops(Genre::new("masyu", &["w", "w", "b"]), |board, lines, is_on| {
        let is_straight = |cell: usize| lines.across[cell].iter().sum::<usize>() == 2 * cell;
        let fits = |cell: usize| {
            let is_white = board.words[cell] == "w";
            is_on(cell)
                && is_straight(cell) == is_white
                && lines.across[cell].iter().all(|&it| is_straight(it)) != is_white
        };
        board.marked().all(fits).then(Vec::new)
    });
}

#[test]
fn yajilin() {
    check_loops(
        Genre::new("yajilin", &["0>", "1>", "1<", "0^", "1v", "?", "?"]),
        |board, _, is_on| {
            let is_shaded = |cell: usize| !is_on(cell) && board.words[cell] == ".";
            let fits = |cell: usize| {
                let counts = |(sign, step): (&str, _)| {
                    let seen = board.ray(cell, step).filter(|&it| is_shaded(it)).count();
                    board.words[cell]
                        .strip_suffix(sign)
                        .is_none_or(|number| number == seen.to_string())
                };
                !is_on(cell) && STEPS.into_iter().all(counts)
            };
            let are_apart = board.sides().iter().all(|&[a, b]| !is_shaded(a) || !is_shaded(b));
            (are_apart && board.marked().all(fits))
                .then(|| board.cells().map(|it| is_shaded(it).into()).collect())
        },
    );
}

#[test]
fn country_road() {
    check_loops(
        Genre::new("country_road", &["1", "2", "3", "4"]).with_rooms(0.5),
        |board, lines, is_on| {
            let fits = |cell: usize| {
                let is_visited = |it: usize| is_on(it) && board.rooms[it] == board.rooms[cell];
                board.groups(is_visited, |a, b| lines.has(a, b)).len() == 1
                    && board.allows(cell, board.room(cell).filter(|&it| is_on(it)).count())
                    && board
                        .neighbours(cell)
                        .all(|it| board.rooms[it] == board.rooms[cell] || is_on(it) || is_on(cell))
            };
            board.cells().all(fits).then(|| board.cells().map(|it| is_on(it).into()).collect())
        },
    );
}

#[test]
fn simple_loop() {
    check_loops(Genre::new("simple_loop", &["#", "#", "?"]), |board, _, is_on| {
        board
            .cells()
            .all(|it| board.words[it] == "?" || is_on(it) == (board.words[it] == "."))
            .then(Vec::new)
    });
}

#[test]
fn numberlink() {
    let thin = by_size(|board| {
        Lines::all(board).filter(|it| it.across.iter().all(|it| it.len() <= 2)).collect()
    });
    for fixed_words in [&["1", "1", "2", "2"][..], &["1", "1", "2", "2", "3", "3"]] {
        Genre { fixed_words, ..Genre::new("numberlink", &[]) }.check(|board| {
            let fits = |lines: &&Lines| {
                let is_path = |group: &Vec<usize>| {
                    let ends = Vec::from_iter(
                        group.iter().map(|&it| board.words[it]).filter(|&it| it != "."),
                    );
                    ends.len() == 2 && ends[0] == ends[1]
                };
                board.cells().all(|it| (lines.across[it].len() == 1) == (board.words[it] != "."))
                    && board
                        .groups(|it| !lines.across[it].is_empty(), |a, b| lines.has(a, b))
                        .iter()
                        .all(is_path)
            };
            thin(board.height, board.width)
                .iter()
                .filter(fits)
                .map(|it| it.values.clone())
                .collect()
        });
    }
}

/// Only taut paths are searched for up to two solutions, which needs more room to go wrong.
#[test]
fn a_short_count_of_paths_agrees_with_a_long_one() {
    let fixed_words = &["1", "1", "2", "2", "3", "3", "4", "4"];
    let (genre, mut counts) =
        (Genre { sizes: &[(4, 4), (4, 5)], fixed_words, ..Genre::new("numberlink", &[]) }, [0; 3]);
    for seed in 0..1500 {
        let text = genre.board(&mut rand::SeedableRng::seed_from_u64(seed)).1;
        let solver = crate::solver(&text).engine("learn").unwrap();
        let [short, long] =
            [2, 3].map(|limit| solver.clone().limit(limit).count().unwrap().count());
        assert_eq!(short, long.min(2), "{text}");
        counts[short as usize] += 1;
    }
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn hashi() {
    Genre { fixed_words: &["?", "?"], ..Genre::new("hashi", &["1", "2", "3", "4", "?"]) }.check(
        |board| {
            let span = |from: usize, step| {
                let to = board.ray(from, step).position(|it| board.words[it] != ".")?;
                Some(Vec::from_iter([from].into_iter().chain(board.ray(from, step).take(to + 1))))
            };
            let spans = Vec::from_iter(
                board.marked().flat_map(|it| [span(it, (0, 1)), span(it, (1, 0))]).flatten(),
            );
            let answer = |bridges: Answer| {
                let over = |cells: &[usize]| {
                    Vec::from_iter(
                        spans
                            .iter()
                            .zip(&bridges)
                            .filter(|it| *it.1 > 0 && cells.iter().all(|cell| it.0.contains(cell)))
                            .map(|it| *it.1),
                    )
                };
                let fits = |cell: usize| match board.words[cell] {
                    "." => over(&[cell]).len() <= 1,
                    _ => board.allows(cell, over(&[cell]).iter().sum::<i64>() as usize),
                };
                let groups = board.groups(
                    |it| board.words[it] != "." || !over(&[it]).is_empty(),
                    |a, b| !over(&[a, b]).is_empty(),
                );
                (board.cells().all(fits) && groups.len() == 1)
                    .then(|| board.sides().iter().map(|it| over(it).iter().sum()).collect())
            };
            assignments(spans.len(), 3).filter_map(answer).collect()
        },
    );
}

#[test]
fn hotaru_beam() {
    let all = by_size(|board| Lines::all(board).collect());
    let genre = Genre::new("hotaru_beam", &["^", "<", "v", ">", "0<", "1v", "2>", "1^"]);
    Genre { sizes: &[(2, 3), (3, 3)], fixed_words: &[">"], ..genre }.check(|board| {
        let ahead = |fly: usize| {
            board.moved(fly, STEPS.iter().find(|it| board.words[fly].ends_with(it.0))?.1)
        };
        // Its length, if it keeps the rules.
        let beam = |fly: usize, lines: &Lines| {
            let (mut from, mut at, mut turns, mut len) =
                (fly, ahead(fly).filter(|&it| lines.has(fly, it))?, 0, 1);
            while board.words[at] == "." {
                let &[a, b] = &lines.across[at][..] else { return None };
                (from, at, turns, len) =
                    (at, a + b - from, turns + usize::from(a + b != 2 * at), len + 1);
            }
            let number = &board.words[fly][..board.words[fly].len() - 1];
            (ahead(at) != Some(from) && (number.is_empty() || number == turns.to_string()))
                .then_some(len)
        };
        let fits = |lines: &&Lines| {
            board.marked().map(|fly| beam(fly, lines)).sum::<Option<i64>>()
                == Some(lines.values.iter().sum())
                && is_joined(board, lines, |cell| !lines.across[cell].is_empty())
        };
        all(board.height, board.width).iter().filter(fits).map(|it| it.values.clone()).collect()
    });
}
