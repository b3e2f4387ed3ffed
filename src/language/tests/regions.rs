//! Loops, paths and regions where no shipped genre uses them.

fn count(text: &str) -> u64 {
    super::count(super::load(text))
}

#[test]
fn sizes_are_found_by_their_keys() {
    let model = |keys| {
        format!(
            "grid 2 by 3\nborders of 0..1\nvar n on {keys} in 1..6\nregion_sizes(borders, n)\nn[r1c2] == 1\nn[r1c1] == 5"
        )
    };
    let clue = "\nsum(sides(r1c2)) == 3";
    assert_eq!(
        [count(&(model("cells") + clue)), count(&(model("flatten(columns)") + clue))],
        [1, 1]
    );
}

#[test]
fn groups_of_cells_are_regions() {
    // No domino, one of seven, or the two that do not touch.
    assert_eq!(count("grid 2 by 3 of 0..1\nregion_sizes(cells, [2 for c in cells])"), 9);
    // None, the first two, or the third.
    let sums = "grid 1 by 4 of 0..1\nregion_sums(cells, [3, 3, 3, 3], [1, 2, 3, 1])";
    assert_eq!(count(sums), 3);
}

#[test]
fn a_listed_graph_has_its_loops_forests_and_paths() {
    let graph = "let ends = pairs(1..4)\nvar e on ends in 0..1\n";
    let conditions =
        ["loop(e, ends)", "acyclic(e, ends)", "paths(e, [[1, 2]], ends)", "not loop(e, ends)"];
    assert_eq!(conditions.map(|it| count(&format!("{graph}{it}"))), [7, 38, 5, 57]);
}
