//! A puzzle built in Rust: the magic hexagon. The numbers 1 to 19 fill a hexagon of side three so
//! that all fifteen straight lines add up to 38.
//!
//!     cargo run --example new_puzzle

use pencilmark::{Error, Network, Solver, Var};

/// A cell's place along the three axes of the hexagon. The three always add up to zero.
type Place = [i64; 3];

fn hexagon() -> Result<(Network, Vec<(Place, Var)>), Error> {
    let mut network = Network::new();
    let mut cells = Vec::new();
    for row in -2..=2_i64 {
        for column in (-2..=2).filter(|column| (row + column).abs() <= 2) {
            let cell = network.variable(&format!("cell {row},{column}"), 1..=19)?;
            cells.push(([row, column, -row - column], cell));
        }
    }

    network.distinct(&cells.iter().map(|&(_, cell)| cell).collect::<Vec<_>>())?;
    for axis in 0..3 {
        for line in -2..=2 {
            let on_line = cells.iter().filter(|(place, _)| place[axis] == line);
            network.sum(&on_line.map(|&(_, cell)| (1, cell)).collect::<Vec<_>>(), 38..=38)?;
        }
    }
    Ok((network, cells))
}

fn main() -> Result<(), Error> {
    let (network, cells) = hexagon()?;
    let solution = Solver::new(network).solve()?.expect("the hexagon has a solution");
    for row in cells.chunk_by(|a, b| a.0[0] == b.0[0]) {
        let numbers: String =
            row.iter().map(|&(_, cell)| format!("{:4}", solution[cell])).collect();
        println!("{numbers:^20}");
    }
    Ok(())
}

#[test]
fn there_is_one_hexagon_in_twelve_orientations() -> Result<(), Error> {
    assert_eq!(Solver::new(hexagon()?.0).count()?.count(), 12);
    main()
}
