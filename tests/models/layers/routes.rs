//! A loop or a path through the digits.

use super::assert_solutions;
use crate::boards::Board::Free;
use crate::boards::Grid;

/// The places of a route in order. A loop has its first again at the end.
type Route = Vec<i64>;

/// Row by row, as the links of a grid are.
fn links(height: i64, width: i64) -> Vec<[i64; 2]> {
    let across =
        move |row| (1..width).map(move |column| [10 * row + column, 10 * row + column + 1]);
    let down =
        move |row| (1..=width).map(move |column| [10 * row + column, 10 * row + column + 10]);
    (1..=height)
        .flat_map(|row| across(row).chain(down(row).filter(move |_| row < height)))
        .collect()
}

fn extend(route: Route, goal: i64, links: &[[i64; 2]], all: &mut Vec<Route>) {
    let here = route[route.len() - 1];
    for next in links.iter().filter(|link| link.contains(&here)).map(|[a, b]| a + b - here) {
        let longer = [&route[..], &[next]].concat();
        if next == goal && (goal != route[0] || route.len() > 2) {
            all.push(longer);
        } else if !route.contains(&next) {
            extend(longer, goal, links, all);
        }
    }
}

/// With no `ends`, the routes are loops.
#[track_caller]
fn means(
    (height, width, highest): (i64, i64, i64),
    ends: Option<[i64; 2]>,
    text: &str,
    holds: impl Fn(&Grid, &Route) -> bool,
) {
    let (board, links) = (Free(height as usize, width as usize, 1..=highest), links(height, width));
    let places =
        Vec::from_iter((1..=height).flat_map(|row| (1..=width).map(move |it| 10 * row + it)));
    let mut routes = Vec::new();
    for [from, to] in ends.map_or(Vec::from_iter(places.iter().map(|&it| [it, it])), |it| vec![it])
    {
        extend(vec![from], to, &links, &mut routes);
    }
    let mut expected = std::collections::BTreeSet::new();
    for grid in board.fillings() {
        for route in routes.iter().filter(|route| holds(&grid, route)) {
            let takes =
                |&[a, b]: &[i64; 2]| route.windows(2).any(|it| it == [a, b] || it == [b, a]);
            let marks = links.iter().map(takes).chain(places.iter().map(|it| route.contains(it)));
            expected.insert(Vec::from_iter(grid.cells.iter().copied().chain(marks.map(i64::from))));
        }
    }
    assert_solutions(&format!("{}\n{text}", board.declaration()), expected.into_iter());
}

#[test]
fn a_route_is_one_loop_or_one_path() {
    let (bare, corners) = ((3, 4, 1), Some([11, 34]));
    let is_apart = |_: &Grid, route: &Route| {
        let inside =
            links(3, 4).into_iter().filter(|link| link.iter().all(|it| route.contains(it)));
        inside.count() == route.len() - 1
    };
    means(bare, None, "use route", |_, _| true);
    means(bare, None, "use route(touches = false)", is_apart);
    means(bare, corners, "use route(ends = [r1c1, r3c4])", |_, _| true);
    means(bare, corners, "use route(ends = [r1c1, r3c4], touches = false)", is_apart);
    means(bare, None, "use route; on_route(r1c1, r2c3); off_route(r3c4)", |_, route| {
        route.contains(&11) && route.contains(&23) && !route.contains(&34)
    });
}

#[test]
fn clues_that_join_digits_to_the_route() {
    let path = |clues: &str, holds: fn(&Grid, &Route) -> bool| {
        means(
            (2, 3, 4),
            Some([11, 23]),
            &format!("use route(ends = [r1c1, r2c3]); {clues}"),
            holds,
        );
    };
    path("route_whisper(gap = 3)", |g, route| {
        g.pick(route).windows(2).all(|it| (it[0] - it[1]).abs() >= 3)
    });
    path("route_parity()", |g, route| g.pick(route).windows(2).all(|it| (it[0] + it[1]) % 2 == 1));
    path("route_count(r2c1)", |g, route| {
        g.at(21) == route.iter().filter(|&&at| at % 10 < 3).count() as i64
    });
    path("route_sum(5, rows[1])", |g, route| {
        g.differ(&[11, 12, 13])
            && route.iter().filter(|&&at| at < 20).map(|&at| g.at(at)).sum::<i64>() == 5
    });
}
