//! What each constraint of SudokuMaker means, said again in plain Rust. A place such as 23 is r2c3,
//! while SudokuMaker numbers cells, edges and corners from 0.

use std::ops::ControlFlow;

use pencilmark::{Puzzle, Solution};
use serde_json::{Value, json};

use crate::boards::Board::{self, Free, Latin, Sudoku};
use crate::boards::{Grid, all_pairs};
use crate::meanings::{BOXES, PIECES, disjoint, filling, houses, in_ratio, seen};

/// Changing this many cells of a Sudoku can give another.
const NEAR: usize = 4;

fn document(board: &Board, constraints: &Value) -> String {
    let (mut puzzle, cells) = match *board {
        Free(height, width, ref digits) => {
            let (lowest, highest) = (digits.start(), digits.end());
            let spec = json!({
                "type": "custom", "height": height, "width": width,
                "minDigit": lowest, "maxDigit": highest,
            });
            (spec, height * width)
        }
        Latin(size) => (json!({"size": size}), size * size),
        Sudoku => (json!({"size": 4}), 16),
    };
    let mut all = constraints.as_array().cloned().unwrap_or_else(|| vec![constraints.clone()]);
    if let Sudoku = board {
        all.push(json!({"type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3]}));
    }
    (puzzle["cells"], puzzle["constraints"]) = (vec![json!({}); cells].into(), all.into());
    json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string()
}

/// It has just the solutions for which `holds`, and so not the filling that is nearest to one of them.
#[track_caller]
fn means(board: Board, constraints: Value, holds: impl Fn(&Grid) -> bool) {
    let puzzle = Puzzle::open(&document(&board, &constraints)).unwrap();
    let (right, wrong): (Vec<_>, Vec<_>) = board.fillings().into_iter().partition(holds);
    let mut found: Vec<Vec<i64>> = Vec::new();
    let keep = |solution: &Solution| {
        found.push(solution.values().collect());
        ControlFlow::Continue(())
    };
    puzzle.solver().for_each(keep).unwrap();
    found.sort_unstable();
    assert!(
        found.iter().eq(right.iter().map(|it| &it.cells)),
        "{}, not {}",
        found.len(),
        right.len()
    );

    let distance =
        |a: &Grid, b: &Grid| a.cells.iter().zip(&b.cells).filter(|(a, b)| a != b).count();
    let near_miss = wrong.iter().find(|miss| right.iter().any(|it| distance(miss, it) <= NEAR));
    let near_miss = near_miss.expect("the constraint rules out something that is nearly right");
    let givens = Vec::from_iter(puzzle.variables().iter().copied().zip(near_miss.cells.clone()));
    assert!(puzzle.with_givens(&givens).unwrap().solver().solve().unwrap().is_none());
    puzzle.rules_text().expect("it can be drawn");
}

fn row(len: usize) -> Board {
    Free(1, len, 1..=9)
}

fn mask(digits: &[u32]) -> u32 {
    digits.iter().map(|digit| 1 << digit).sum()
}

fn gap(g: &Grid, a: i64, b: i64) -> i64 {
    (g.at(a) - g.at(b)).abs()
}

#[test]
fn rows_columns_and_regions() {
    let pieces = json!({"type": 1, "regions": [0, 0, 0, 1, 2, 0, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3]});
    means(Latin(4), pieces.clone(), |g| houses(g, PIECES));
    means(Latin(4), json!([pieces, {"type": 14}]), |g| houses(g, PIECES) && disjoint(g, PIECES));
    means(Sudoku, json!({"type": 14}), |g| disjoint(g, BOXES));
    means(Free(2, 3, 0..=3), json!({"type": 2003}), |g| {
        g.differ(&[11, 12, 13])
            && g.differ(&[21, 22, 23])
            && (1..=3).all(|c| g.differ(&[10 + c, 20 + c]))
    });
    means(Free(2, 3, 1..=3), json!({"type": 1, "regions": [5, 5, -1, 0, 5, 0]}), |g| {
        g.differ(&[11, 12, 22]) && g.differ(&[21, 23])
    });
    means(Latin(4), json!({"type": 305, "cells": [0, 6, 15]}), |g| g.differ(&[11, 23, 44]));
}

#[test]
fn whole_grid_rules() {
    means(Sudoku, json!({"type": 10}), |g| g.differ(&[11, 22, 33, 44]));
    means(Sudoku, json!({"type": 11}), |g| g.differ(&[41, 32, 23, 14]));
    means(Free(2, 3, 1..=3), json!([{"type": 10}, {"type": 11}]), |g| {
        g.differ(&[11, 22]) && g.differ(&[13, 22])
    });
    means(Free(2, 3, 1..=5), json!({"type": 12}), |g| {
        (1..=2).all(|square| g.apart(square, &[], |a, b| a != b))
    });
    means(Free(3, 3, 1..=3), json!({"type": 13}), |g| g.apart(5, &[], |a, b| a != b));
    means(Free(2, 3, 0..=4), json!({"type": 15}), |g| g.apart(1, &[], |a, b| (a - b).abs() != 1));
}

#[test]
fn groups_of_digits() {
    let cases: [(i64, &[&[u32]]); 6] = [
        (9, &[&[7, 8, 9], &[1, 2, 3], &[4, 5, 6]]),
        (6, &[&[3, 6], &[1, 4], &[2, 5]]),
        (5, &[&[2, 4], &[1, 3, 5]]),
        (6, &[&[2, 3, 5], &[4, 6]]),
        (6, &[&[1], &[2], &[3], &[4], &[5]]),
        (5, &[&[1, 5], &[2], &[3, 4]]),
    ];
    for (highest, groups) in cases {
        let masks = Vec::from_iter(groups.iter().map(|group| mask(group)));
        let is_spread = |digits: &[i64]| {
            let met =
                masks.iter().filter(|&&mask| digits.iter().any(|digit| mask >> digit & 1 == 1));
            met.count() == masks.len().min(digits.len())
        };
        means(Free(2, 2, 1..=highest), json!({"type": 16, "groups": masks}), |g| {
            is_spread(&g.cells)
        });
        means(
            Free(1, 4, 1..=highest),
            json!({"type": 406, "groups": masks, "lines": [[0, 1, 2, 3]]}),
            |g| g.cells.windows(masks.len().min(4)).all(is_spread),
        );
    }
}

#[test]
fn marked_cells() {
    means(Free(1, 3, 0..=5), json!({"type": 100, "cells": [0, 2]}), |g| {
        g.at(11) % 2 + g.at(13) % 2 == 0
    });
    means(row(2), json!({"type": 101, "cells": [1]}), |g| g.at(12) % 2 == 1);
    means(Free(2, 2, 1..=4), json!({"type": 102, "cells": [0, 1]}), |g| {
        g.at(11) > g.at(21) && g.at(12) > g.at(22)
    });
    means(Free(2, 2, 1..=4), json!({"type": 103, "cells": [3]}), |g| {
        g.at(22) < g.at(21).min(g.at(12))
    });
    means(Free(1, 5, 0..=4), json!({"type": 306, "cells": [0, 1, 2, 4]}), |g| {
        let circled = g.pick(&[11, 12, 13, 15]);
        circled
            .iter()
            .all(|&digit| circled.iter().filter(|&&it| it == digit).count() as i64 == digit)
    });
    means(Sudoku, json!({"type": 600, "cells": [2]}), |g| g.at(10 * g.at(13) + 3) == 1);
    means(Sudoku, json!({"type": 601, "cells": [2]}), |g| g.at(10 + g.at(13)) == 3);
}

/// On a 2x2 grid, the edges 1 and 5 part the columns, and 2 and 3 the rows.
#[test]
fn dots_and_their_negatives() {
    let square = || Free(2, 2, 1..=9);
    fn dot(kind: u32, edge: u32, value: u32) -> Value {
        json!({"type": kind, "clues": [{"edge": edge, "value": value}]})
    }
    let with = |mut constraint: Value, key: &str, value: Value| {
        constraint[key] = value;
        constraint
    };
    means(square(), json!([dot(200, 1, 3), dot(200, 2, 0)]), |g| {
        gap(g, 11, 12) == 3 && gap(g, 11, 21) == 0
    });
    means(square(), json!([dot(201, 3, 3), dot(201, 5, 1)]), |g| {
        in_ratio(3, g.at(12), g.at(22)) && gap(g, 21, 22) == 0
    });
    means(square(), json!([dot(202, 1, 10), dot(202, 5, 5)]), |g| {
        g.sum(&[11, 12]) == 10 && g.sum(&[21, 22]) == 5
    });
    for barred in [vec![10], vec![10, 5]] {
        means(square(), with(dot(202, 1, 10), "negative", json!(barred)), |g| {
            g.sum(&[11, 12]) == 10 && g.apart(1, &[[11, 12]], |a, b| !barred.contains(&(a + b)))
        });
    }
    // Each colour lets its edge off the other's negative, unless it is told not to.
    for overrides in [true, false] {
        let white = with(dot(200, 1, 1), "overrideNegativeRatios", overrides.into());
        let black = with(dot(201, 5, 2), "overrideNegativeDifferences", overrides.into());
        let dots = |g: &Grid| gap(g, 11, 12) == 1 && in_ratio(2, g.at(21), g.at(22));
        let excused = |own, other| if overrides { vec![own, other] } else { vec![own] };
        means(square(), json!([white, with(black.clone(), "negative", json!([2]))]), |g| {
            dots(g) && g.apart(1, &excused([21, 22], [11, 12]), |a, b| !in_ratio(2, a, b))
        });
        means(square(), json!([with(white.clone(), "negative", json!([1, 2])), black]), |g| {
            dots(g)
                && g.apart(1, &excused([11, 12], [21, 22]), |a, b| {
                    !(1..=2).contains(&(a - b).abs())
                })
        });
        means(square(), json!([{"type": 15}, white, black]), |g| {
            dots(g) && g.apart(1, &excused([11, 12], [21, 22]), |a, b| (a - b).abs() != 1)
        });
    }
}

#[test]
fn cages_clones_and_quadruples() {
    let cages = json!([{"cells": [0, 1], "value": 8}, {"cells": [1, 2], "value": 0}]);
    means(row(3), json!({"type": 301, "cages": cages}), |g| {
        g.sum(&[11, 12]) == 8 && g.differ(&[11, 12]) && g.differ(&[12, 13])
    });
    means(Free(2, 3, 1..=3), json!({"type": 302, "groups": [[0, 2, 4], [1, 5], [3]]}), |g| {
        g.pick(&[11, 11, 12]) == g.pick(&[13, 22, 23])
    });
    let times = |digit: i64, digits: Vec<i64>| digits.into_iter().filter(|&it| it == digit).count();
    let corners = json!([{"corner": 6, "digits": [2, 2, 3]}, {"corner": 4, "digits": [1]}]);
    means(Free(2, 3, 1..=4), json!({"type": 303, "clues": corners}), |g| {
        let square = || g.pick(&[12, 13, 22, 23]);
        times(2, square()) >= 2 && times(3, square()) >= 1 && times(1, g.pick(&[11, 21])) >= 1
    });
    means(
        Free(1, 4, 1..=5),
        json!({"type": 304, "cages": [{"cells": [0, 1, 2, 3], "value": "2305"}]}),
        |g| times(3, g.cells.clone()) == 2 && times(5, g.cells.clone()) == 0,
    );
}

#[test]
fn lines() {
    let line = |kind: u32| json!({"type": kind, "lines": [[0, 1, 2, 3], [2]]});
    let ends = |g: &Grid| (g.at(11).min(g.at(14)), g.at(11).max(g.at(14)));
    means(row(3), json!({"type": 300, "thermometers": [[2, 1, 0]]}), |g| {
        g.cells.is_sorted_by(|a, b| a > b)
    });
    means(row(3), json!({"type": 300, "slow": true, "thermometers": [[0, 1, 2]]}), |g| {
        g.cells.is_sorted()
    });
    means(row(3), json!({"type": 401, "minDifference": 4, "lines": [[0, 1, 2]]}), |g| {
        gap(g, 11, 12).min(gap(g, 12, 13)) >= 4
    });
    means(row(4), line(402), |g| g.cells.iter().eq(g.cells.iter().rev()));
    means(row(4), line(403), |g| {
        g.pick(&[12, 13]).iter().all(|&it| ends(g).0 < it && it < ends(g).1)
    });
    means(row(4), line(405), |g| g.cells.windows(3).all(|run| run[0] + run[2] == 2 * run[1]));
    means(row(4), line(407), |g| {
        gap(g, 11, 14) >= 4 && g.pick(&[12, 13]).iter().all(|&it| it < ends(g).0 || ends(g).1 < it)
    });
    means(row(4), line(409), |g| g.sum(&[11, 14]) == g.sum(&[12, 13]));
}

#[test]
fn renbans_that_meet_are_one() {
    means(Free(2, 3, 1..=5), json!({"type": 400, "lines": [[0, 1, 2], [4, 1], [3]]}), |g| {
        all_pairs(&g.pick(&[11, 12, 13, 22]), |a, b| (1..=3).contains(&(a - b).abs()))
    });
}

#[test]
fn region_sum_lines() {
    fn sums(lines: Value, by_region: bool) -> Value {
        json!({"type": 404, "lines": lines, "singleRegionTotals": by_region})
    }
    means(Sudoku, sums(json!([[0, 1], [2, 1]]), false), |g| g.sum(&[11, 12]) == g.at(13));
    means(Sudoku, sums(json!([[1, 6, 5, 4]]), false), |g| {
        g.at(12) == g.at(23) && g.at(23) == g.sum(&[22, 21])
    });
    means(Sudoku, sums(json!([[1, 6, 5]]), true), |g| g.sum(&[12, 22]) == g.at(23));
    means(Sudoku, sums(json!([[4, 5, 6], [5, 8]]), false), |g| {
        g.sum(&[21, 22]) == g.at(23) && g.at(23) == g.at(31)
    });
}

#[test]
fn arrows() {
    fn arrow(bulb: Value, lines: Value) -> Value {
        json!({"type": 408, "bulbsWithArrows": [{"bulbCells": bulb, "arrows": lines}]})
    }
    means(row(4), arrow(json!([1]), json!([[1, 0], [1, 2, 3]])), |g| {
        g.at(12) == g.at(11) && g.at(12) == g.sum(&[13, 14])
    });
    means(row(4), arrow(json!([1, 0]), json!([[1, 2, 3]])), |g| {
        10 * g.at(11) + g.at(12) == g.sum(&[13, 14])
    });
}

/// Around a 4x4 grid, the ring is numbered as a 6x6 one.
#[test]
fn outside_clues() {
    fn clue(kind: u32, place: u32, value: u32) -> Value {
        json!({"type": kind, "clues": [{"outerCell": place, "value": value}, {"outerCell": 1}]})
    }
    fn slanted(kind: u32, place: u32, slope: i32, value: u32) -> Value {
        json!({"type": kind, "clues": [{"outerCell": place, "diagonal": slope, "value": value}]})
    }
    let diagonals: [(u32, i32, &[i64]); 6] = [
        (1, -1, &[12, 23, 34]),
        (4, 1, &[13, 22, 31]),
        (18, 1, &[21, 12]),
        (23, -1, &[24, 13]),
        (33, -1, &[42, 31]),
        (30, 1, &[41, 32, 23, 14]),
    ];
    for (place, slope, cells) in diagonals {
        let total = 2 * cells.len() as u32 + 2;
        means(Sudoku, slanted(500, place, slope, total), |g| g.sum(cells) == i64::from(total));
    }
    means(Sudoku, clue(501, 12, 0), |g| filling(&g.pick(&[21, 22, 23, 24])) == Some(0));
    means(Sudoku, clue(502, 17, 8), |g| g.sum(&[24, 23, 22, 21][..g.at(24) as usize]) == 8);
    means(Sudoku, slanted(502, 0, -1, 5), |g| g.sum(&[11, 22, 33, 44][..g.at(11) as usize]) == 5);
    means(Sudoku, clue(503, 33, 3), |g| seen(&g.pick(&[43, 33, 23, 13])) == 3);
    means(Sudoku, clue(504, 2, 3), |g| g.at(10 * g.at(12) + 2) == 3);
    // With no rule for rows, digits may repeat.
    means(Free(1, 4, 0..=4), clue(503, 6, 2), |g| seen(&g.cells) == 2);
    means(Free(1, 4, 1..=5), clue(501, 6, 4), |g| {
        let crusts = Vec::from_iter((0..4).filter(|&at| [1, 5].contains(&g.cells[at])));
        let [a, b] = crusts[..] else { return false };
        g.cells[a] != g.cells[b] && g.cells[a + 1..b].iter().sum::<i64>() == 4
    });
}
