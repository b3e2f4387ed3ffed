//! Large Sudoku and Latin squares, to a first solution.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::grid::Grid;
use crate::program::Run;
use crate::{Options, Result, heading};

const FAMILY_COLUMNS: [&str; 7] =
    ["Family", "Isomorphs", "Settled", "by the peer", "pencilmark", "Peer", "Times faster"];

pub fn sudoku(options: &Options) -> Result {
    heading(&FAMILY_COLUMNS);
    family(options, "Minimal 25x25", &shared(options, "sudoku", "frisch")?, false)
}

pub fn qwh(options: &Options) -> Result {
    heading(&FAMILY_COLUMNS);
    let generate = "generate --holes 374 --balanced --set size=30 -n 20";
    let squares = options.ours(generate).run("")?.output;
    let generated =
        squares.split("\n\n").map(|it| ("generated".into(), Grid::of_numbers(it, false)));
    let (generated, public) = (Vec::from_iter(generated), shared(options, "qwh", "pesant")?);
    for (name, grids) in [("Public QWH", public), ("Generated QWH", generated)] {
        family(options, name, &grids, false)?;
        family(options, &format!("{name}, reduced for the peer"), &grids, true)?;
    }
    Ok(())
}

/// Wall time on the minimal 25x25, whose solutions must not depend on the threads. One that a
/// thread alone does not settle is left out, as its time is not known.
pub fn threads(options: &Options) -> Result {
    let (mut runs, mut alone, mut together) = (0, 0.0, 0.0);
    for grid in isomorphs(options, &shared(options, "sudoku", "frisch")?) {
        let one = solve(options, &grid, 1)?;
        if is_settled(&one) {
            let two = solve(options, &grid, 2)?;
            if is_settled(&two) && two.output != one.output {
                return Err("two threads gave another solution".into());
            }
            (runs, alone, together) = (runs + 1, alone + one.wall, together + two.wall);
        }
    }
    heading(&["Family", "Isomorphs", "One thread", "Two", "Times faster"]);
    println!(
        "| Minimal 25x25 | {runs} | {alone:.1} s | {together:.1} s | {:.2} |",
        alone / together
    );
    Ok(())
}

/// Every large grid once, as it is published.
pub fn settled(options: &Options) -> Result {
    let mut grids = shared(options, "qwh", "")?;
    grids.extend(shared(options, "sudoku", "")?);
    let mut left = Vec::new();
    for (name, grid) in &grids {
        left.extend((!is_settled(&solve(options, grid, 1)?)).then_some(name));
    }
    let settled = grids.len() - left.len();
    println!("\n{settled} of {} large grids are settled. Left: {left:?}", grids.len());
    Ok(())
}

fn family(options: &Options, name: &str, grids: &[(String, Grid)], is_reduced: bool) -> Result {
    let peer = options.sat.as_ref().ok_or("this table needs --sat")?;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for grid in isomorphs(options, grids) {
        let (our, their) = (solve(options, &grid, 1)?, peer.run(&grid.cnf(is_reduced))?);
        // These all have a solution, which a SAT solver reports as 10.
        if our.exit_code.is_some_and(|it| it != 0) || their.exit_code.is_some_and(|it| it != 10) {
            return Err(format!("no solution was found of\n{}", grid.numbers()).into());
        }
        ours.push(our);
        theirs.push(their);
    }
    let summary = |runs: &[Run]| {
        (
            runs.iter().filter(|run| run.exit_code.is_some()).count(),
            runs.iter().map(|run| run.cpu).sum(),
        )
    };
    let ((settled, time), (their_settled, their_time)): ((_, f64), _) =
        (summary(&ours), summary(&theirs));
    let (runs, ratio) = (ours.len(), their_time / time);
    println!(
        "| {name} | {runs} | {settled} | {their_settled} | {time:.2} s | {their_time:.2} s | {ratio:.2} |"
    );
    Ok(())
}

fn solve(options: &Options, grid: &Grid, threads: usize) -> Result<Run> {
    let arguments = format!("solve --model {} --threads {threads} {{}}", grid.model());
    options.ours(&arguments).run(&grid.numbers())
}

/// It found a solution, or that there is none.
fn is_settled(run: &Run) -> bool {
    matches!(run.exit_code, Some(0 | 1))
}

fn isomorphs(options: &Options, grids: &[(String, Grid)]) -> Vec<Grid> {
    let mut random = Pcg64Mcg::seed_from_u64(options.seed);
    let copies =
        options.half_of(grids).into_iter().flat_map(|it| vec![it; options.repeats as usize]);
    copies.map(|(_, grid)| grid.isomorph(&mut random)).collect()
}

/// The grids of a folder whose names begin so, in the order of their names.
fn shared(options: &Options, folder: &str, prefix: &str) -> Result<Vec<(String, Grid)>> {
    let mut grids = Vec::new();
    for file in std::fs::read_dir(options.data.join("large").join(folder))? {
        let name = file?.file_name().to_string_lossy().into_owned();
        if name.starts_with(prefix) {
            let text = options.read(&format!("large/{folder}/{name}"))?;
            grids.push((name, Grid::of_numbers(&text, folder == "sudoku")));
        }
    }
    grids.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(grids)
}
