//! Prints each step of an explanation with what it rests on.
//!
//!     cargo run --example premises [FILE]

use pencilmark::{Error, Puzzle};

fn steps(puzzle: &Puzzle) -> Result<Vec<String>, Error> {
    let mut lines = Vec::new();
    for step in puzzle.solver().explain()?.steps() {
        lines.push(format!("{}: {}", step.rating().technique(), step.text()));
        for premise in step.premises() {
            let marks = premise.marks().iter();
            let marks = marks.map(|&(var, value)| format!(" {}={value}", puzzle.name_of(var)));
            lines.push(format!(
                "  {} {}{}",
                premise.kind(),
                premise.name(),
                String::from_iter(marks)
            ));
        }
    }
    Ok(lines)
}

fn main() -> Result<(), Error> {
    let file = std::env::args().nth(1).unwrap_or("examples/killer.puzzle".into());
    println!("{}", steps(&Puzzle::from_file(file)?)?.join("\n"));
    Ok(())
}

#[test]
fn the_last_cell_of_a_grid_rests_on_one_house() -> Result<(), Error> {
    let lines = steps(&Puzzle::open("123434122143432.")?)?;
    assert_eq!(lines.len(), 2, "{lines:?}");
    assert!(lines[1].starts_with("  house ") && lines[1].ends_with(" r4c4=1"), "{lines:?}");
    Ok(())
}
