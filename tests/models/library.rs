//! The form of the library's files, and that its rules load on grids of any size.

use crate::catalogue::{Definition, FILES, definitions};
use crate::solver;

impl Definition {
    pub fn name(&self) -> &'static str {
        self.usage.split_once('(').unwrap().0
    }
}

/// The loader finds a definition by its heading and parses up to the next blank line.
#[test]
fn each_definition_is_a_paragraph_of_its_own() {
    let is_heading = |line: &&str| line.starts_with("rule ") || line.starts_with("define ");
    for paragraph in FILES.iter().flat_map(|file| file.split("\n\n").skip(1)) {
        let mut code = paragraph.lines().skip_while(|line| line.starts_with('#'));
        assert!(code.next().filter(is_heading).is_some(), "no heading in:\n{paragraph}");
        assert_eq!(code.find(is_heading), None, "two headings in:\n{paragraph}");
    }
}

#[test]
fn no_two_definitions_share_a_name() {
    let mut names = std::collections::HashSet::new();
    for definition in FILES.into_iter().flat_map(definitions) {
        assert!(names.insert(definition.name()), "`{}` is defined twice", definition.name());
    }
}

#[test]
fn the_rules_load_on_large_grids() {
    let clues = "
        diagonals(); windoku(); disjoint_groups(); anti_knight(); anti_king()
        all_dots_given(); all_xv_given(); all_greater_than_given()
        let line = rows[2][1..6]
        cage(30, line); pill_arrow([r1c1, r1c2], line); region_sum_line(rows[3]); zipper(line)
        thermo(line); whisper(line); renban(line); nabner(line); between(line); lockout(line)
        entropic(line); modular(line); row_indexer(line); box_indexer(line); minimum(line)
        sandwich(10, rows[4]); x_sum(15, rows[4]); skyscraper(3, rows[4]); numbered_room(3, rows[4])
    ";
    for size in [6, 9, 16, 25] {
        let solver = solver(&format!("use sudoku(size = {size}); use variants; {clues}"));
        // A line cannot be both a renban and a nabner.
        assert_eq!(solver.count().unwrap().count(), 0);
    }
}
