//! Opens a link, and writes its picture.
//!
//!     cargo run --example draw_link > puzzle.svg
//!     cargo run --example draw_link LINK > puzzle.svg

use pencilmark::{Error, Puzzle};

/// A small thermometer puzzle from f-puzzles. The link holds all of it, and nothing is fetched.
const LINK: &str = "https://www.f-puzzles.com/?load=N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9ljSTiBdZQiu86285qms9uy6kAFwAsYGALYB7ITB6D8oADYQAdjDD48IAEoBGAMIaQqTVoBMe9doDMJg4hBcilIkA==";

fn draw(link: &str) -> Result<String, Error> {
    let puzzle = Puzzle::open(link)?;
    for warning in puzzle.warnings() {
        eprintln!("warning: {warning}");
    }
    puzzle.svg()
}

fn main() -> Result<(), Error> {
    print!("{}", draw(std::env::args().nth(1).as_deref().unwrap_or(LINK))?);
    Ok(())
}

#[test]
fn the_picture_has_the_thermometer() -> Result<(), Error> {
    let svg = draw(LINK)?;
    assert!(svg.starts_with("<svg") && svg.contains(">thermo<"), "{svg}");
    Ok(())
}
