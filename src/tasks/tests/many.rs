//! Each way to share work gives what one call for each puzzle does.

use std::io::Cursor;

use super::assert_refused;
use crate::setting::{Design, Draft};
use crate::{Input, Puzzle, Solver, UsedFiles};

fn lines(drafts: &[Draft]) -> Vec<String> {
    drafts.iter().map(|draft| draft.grid().unwrap().convert("line").unwrap()).collect()
}

fn blank(size: &str, design: &Design) -> Solver {
    Solver::default().blank(Input::new().set("size", size), design).unwrap().solver().seed(3)
}

#[test]
fn attempts_in_any_parts_make_the_puzzles_of_generate() {
    let design = Design::new().clues(10);
    let solver = blank("6", &design);
    let whole = lines(&solver.generate(&design, 8).unwrap());
    let parts = [0..1, 1..7, 7..7, 7..60].map(|part| solver.attempt(&design, part).unwrap());
    assert!(parts[3].iter().any(Option::is_none));
    assert_eq!(lines(&Vec::from_iter(parts.into_iter().flatten().flatten().take(8))), whole);
}

#[test]
fn a_square_with_holes_reads_back_with_no_boxes() {
    let design = Design::new().holes(16, false);
    let line = &lines(&blank("4", &design).generate(&design, 1).unwrap())[0];
    assert_eq!(Puzzle::open(line).unwrap().solver().count().unwrap().count(), 576);
}

#[test]
fn a_batch_has_the_answers_of_its_puzzles() {
    let design = Design::new();
    let solver = blank("6", &design).threads(2).unwrap();
    let mut texts = lines(&solver.generate(&design, 20).unwrap());
    texts.extend([format!("11{}\n", ".".repeat(34)), format!("1{}\n", ".".repeat(35))]);
    let texts = Vec::from_iter(texts.iter().map(String::as_str));
    let read = solver.read_each(Input::new(), &texts).unwrap();
    let puzzles = read.into_iter().collect::<Result<Vec<_>, _>>().unwrap();
    assert!(puzzles.iter().all(|puzzle| puzzle.is_like(&puzzles[0])));

    let grids = texts.concat().replace('.', "0").replace('\n', "");
    let grids = Vec::from_iter(grids.bytes().map(|digit| digit - b'0'));
    let (solutions, outcomes) = solver.solve_grids(&grids).unwrap();
    let ratings = solver.rate_all(&solver.puzzle.with_grids(&grids).unwrap());
    for (at, puzzle) in puzzles.iter().enumerate() {
        let alone = solver.on(puzzle);
        let line = alone.solve().unwrap().map(|solution| puzzle.line(&solution).unwrap());
        let digits = solutions[36 * at..][..36].iter().map(|&value| char::from(b'0' + value));
        assert_eq!(outcomes[at].count(), u64::from(line.is_some()));
        assert_eq!(String::from_iter(digits), line.unwrap_or("0".repeat(36)));
        assert_eq!(ratings[at], alone.rate());
    }
    assert_refused(solver.solve_grids(&[0; 40]), "no grids of 36");
    assert_refused(solver.solve_grids(&[[0; 36], [7; 36]].concat()), "index 1 has 7 in r1c1");
}

#[test]
fn each_text_of_a_batch_is_one_puzzle() {
    let grid = "12..3....14....1";
    let texts = [grid, "# not a grid....", grid, "1234", "3412", "2143", "4321", "var x in 1..2"];
    let read = Solver::default().read_each(Input::new(), &texts).unwrap();
    let opened =
        Vec::from_iter(read.iter().map(|it| it.as_ref().ok().map(|it| it.variables().len())));
    let alone = texts.map(|text| Puzzle::open(text).ok().map(|it| it.variables().len()));
    assert_eq!((&opened[..], opened[1]), (&alone[..], None));
}

#[test]
fn used_files_stand_in_for_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let (path, text) =
        (folder.path().join("a.puzzle"), "use \"b.puzzle\"\nuse \"./b.puzzle\"\nx > 1");
    std::fs::write(folder.path().join("b.puzzle"), "var x in 1..4").unwrap();
    let count = |files: &UsedFiles| {
        let puzzle = Input::new().used_files(files).copy_of(&path, Cursor::new(text)).open();
        puzzle.and_then(|it| it.solver().count()).map(|outcome| outcome.count())
    };
    let files = UsedFiles::default();
    assert_eq!(count(&files), Ok(3));
    drop(folder);
    assert_eq!(
        count(&serde_json::from_value(serde_json::to_value(files).unwrap()).unwrap()),
        Ok(3)
    );
    assert_refused(count(&UsedFiles::default()), "cannot read");
}
