//! Genres that cut the grid into regions.

use super::{Board, Genre, Lines, STEPS, by_size};

/// Each with its regions. No border lies within one.
fn divisions(board: &Board) -> Vec<(Lines, Vec<Vec<usize>>)> {
    let divide = |lines: Lines| {
        let regions = board.groups(|_| true, |a, b| !lines.has(a, b));
        let is_whole = |region: &Vec<usize>| {
            region.iter().all(|&it| lines.across[it].iter().all(|it| !region.contains(it)))
        };
        regions.iter().all(is_whole).then_some((lines, regions))
    };
    Lines::all(board).filter_map(divide).collect()
}

fn check(genre: Genre, fits: impl Fn(&Board, &[usize]) -> bool) {
    let divisions = by_size(divisions);
    genre.check(|board| {
        let all = divisions(board.height, board.width);
        all.iter()
            .filter(|it| it.1.iter().all(|region| fits(board, region)))
            .map(|it| it.0.values.clone())
            .collect()
    });
}

fn only_clue(board: &Board, region: &[usize]) -> Option<usize> {
    let mut clues = board.marked().filter(|cell| region.contains(cell));
    clues.next().filter(|_| clues.next().is_none())
}

#[test]
fn shikaku() {
    check(Genre::new("shikaku", &["1", "2", "3", "4", "6", "?", "?", "?"]), |board, region| {
        let span = |of: &dyn Fn(&usize) -> usize| {
            1 + region.iter().map(of).max().unwrap() - region.iter().map(of).min().unwrap()
        };
        span(&|it| it / board.width) * span(&|it| it % board.width) == region.len()
            && only_clue(board, region).is_some_and(|cell| board.allows(cell, region.len()))
    });
}

#[test]
fn fillomino() {
    let divisions = by_size(divisions);
    Genre {
        sizes: &[(2, 2), (2, 3), (3, 3)],
        ..Genre::new("fillomino", &["1", "2", "3", "4", "?"])
    }
    .check(|board| {
        let answer = |(lines, regions): &(Lines, Vec<Vec<usize>>)| {
            let size = |cell: usize| regions.iter().find(|it| it.contains(&cell)).unwrap().len();
            let fits = |cell: usize| {
                board.allows(cell, size(cell))
                    && lines.across[cell].iter().all(|&it| size(it) != size(cell))
            };
            board.cells().all(fits).then(|| {
                board.cells().map(|it| size(it) as i64).chain(lines.values.clone()).collect()
            })
        };
        divisions(board.height, board.width).iter().filter_map(answer).collect()
    });
}

#[test]
fn spiral_galaxies() {
    check(Genre::new("spiral_galaxies", &["o", "o*", ">", "v", "+", "?", "?"]), |board, region| {
        let is_symmetric = |clue: usize| {
            let word = board.words[clue];
            let far =
                (isize::from(matches!(word, "v" | "+")), isize::from(matches!(word, ">" | "+")));
            let image = |cell: usize| {
                let apart = |of: &dyn Fn(usize) -> usize| of(clue) as isize - of(cell) as isize;
                board.moved(
                    clue,
                    (far.0 + apart(&|it| it / board.width), far.1 + apart(&|it| it % board.width)),
                )
            };
            let has = |cell: Option<usize>| cell.is_some_and(|it| region.contains(&it));
            word == "?"
                || has(board.moved(clue, (far.0, 0))) && region.iter().all(|&cell| has(image(cell)))
        };
        only_clue(board, region).is_some_and(is_symmetric)
    });
}

#[test]
fn sashigane() {
    check(Genre::new("sashigane", &["o", "3", "4", "^", "<", ">", "v", "?"]), |board, region| {
        let is_bend = |&bend: &usize| {
            let arms = STEPS.map(|it| {
                Vec::from_iter(board.ray(bend, it.1).take_while(|it| region.contains(it)))
            });
            let fits = |&cell: &usize| match STEPS.iter().position(|it| it.0 == board.words[cell]) {
                Some(way) => arms[3 - way].last() == Some(&cell),
                None => {
                    [".", "?"].contains(&board.words[cell])
                        || cell == bend && board.allows(cell, region.len())
                }
            };
            arms[0].is_empty() != arms[3].is_empty()
                && arms[1].is_empty() != arms[2].is_empty()
                && 1 + arms.concat().len() == region.len()
                && region.iter().all(fits)
        };
        region.iter().any(is_bend)
    });
}
