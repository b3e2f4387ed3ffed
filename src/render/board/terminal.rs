//! The grid as a terminal shows it: regions of any shape ruled off, and digits told apart by
//! colour.

use crate::drawing::Figure;
use crate::engine::Var;
use crate::network::{Grid, Network};
use crate::render::svg;

/// By the strokes that meet: 1 up, 2 down, 4 left, 8 right.
pub(super) const JOINTS: [char; 16] =
    [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

const BOLD: &str = "\x1b[1m";
const FAINT: &str = "\x1b[2m";
const CYAN: &str = "\x1b[36m";
const RESET: &str = "\x1b[0m";

pub(super) struct Terminal {
    /// By place in the grid: its region, from 1. Cells in none have 0, and holes `None`.
    regions: Vec<Option<usize>>,
    /// By variable: that which names its region, where the solver must find the regions.
    labels: Vec<Option<Var>>,
    givens: Vec<Var>,
    has_color: bool,
}

impl Terminal {
    /// `None` if the model has no grid, or its drawing fails.
    pub fn new(network: &Network, has_color: bool) -> Option<Self> {
        let (grid, drawing) = (network.grid()?, network.drawing().ok()?);
        let mut regions: Vec<_> = grid.cells.iter().map(|cell| cell.map(|_| 0)).collect();
        let drawn = drawing.shapes.iter().filter(|shape| shape.figure == Figure::Region);
        for (number, shape) in (1..).zip(drawn) {
            for cell in shape.points.iter().map(|at| (at.row as i64, at.column as i64)) {
                if grid.cell(cell.0, cell.1).is_some() {
                    regions[(cell.0 - 1) as usize * grid.width + cell.1 as usize - 1] =
                        Some(number);
                }
            }
        }
        let givens = drawing.limits.iter().filter(|(_, values)| values.len() == 1);
        let givens = givens.map(|&(var, _)| var).collect();
        Some(Self { regions, labels: svg::labels(network), givens, has_color })
    }

    /// `cell` gives a word, and whether it is a single value. `codes` are a bare grid's givens.
    /// `part` gives the value of a label, if it is known.
    pub fn draw(
        &self,
        grid: &Grid,
        codes: &[u8],
        cell: impl Fn(Var) -> (String, bool),
        part: impl Fn(Var) -> Option<usize>,
    ) -> String {
        let found = grid.cells.iter().map(|var| part(self.labels[(*var)?.index()]?).map(Some));
        let found: Option<Vec<_>> = found.collect();
        let regions = found.as_ref().unwrap_or(&self.regions);
        let (height, width) = (grid.height, grid.width);
        // These count from 1, so that 0 is outside the grid.
        let region = |row: usize, column: usize| {
            let is_inside = (1..=height).contains(&row) && (1..=width).contains(&column);
            is_inside.then(|| regions[(row - 1) * width + column - 1]).flatten()
        };
        let is_ruled_below = |row, column| region(row, column) != region(row + 1, column);
        let is_ruled_right = |row, column| region(row, column) != region(row, column + 1);
        let ruled: Vec<bool> =
            (0..=width).map(|column| (1..=height).any(|row| is_ruled_right(row, column))).collect();
        let words: Vec<_> =
            grid.cells.iter().map(|var| var.map(&cell).unwrap_or_default()).collect();
        let widest = |column: usize| {
            let lengths = words[column..].iter().step_by(width).map(|it| it.0.chars().count());
            lengths.max().unwrap_or(0)
        };
        let widths: Vec<usize> = (0..width).map(widest).collect();

        let mut text = String::new();
        let mut line = |inside: &dyn Fn(usize) -> String, after: &dyn Fn(usize) -> [char; 3]| {
            let mut line = String::new();
            for (column, &is_ruled) in ruled.iter().enumerate() {
                line.extend((column > 0).then(|| inside(column)));
                let end = if is_ruled { 3 } else { 1 };
                line.extend(&after(column)[usize::from(column == 0)..end]);
            }
            text += line.trim_end();
            text.push('\n');
        };
        for row in 0..=height {
            if row > 0 {
                let inside = |column: usize| {
                    let at = (row - 1) * width + column - 1;
                    let (word, is_value) = &words[at];
                    let is_given = codes.get(at).is_some_and(|&code| code != 0)
                        || grid.cells[at].is_some_and(|var| self.givens.contains(&var));
                    let style = if is_given {
                        BOLD
                    } else if *is_value {
                        CYAN
                    } else {
                        FAINT
                    };
                    let (on, off) = if self.has_color { (style, RESET) } else { ("", "") };
                    let padding = " ".repeat(widths[column - 1] - word.chars().count());
                    format!("{padding}{on}{word}{off}")
                };
                line(&inside, &|column| {
                    [' ', if is_ruled_right(row, column) { '│' } else { ' ' }, ' ']
                });
            }
            if (1..=width).any(|column| is_ruled_below(row, column)) {
                let rule = |column| if is_ruled_below(row, column) { '─' } else { ' ' };
                let joint = |column| {
                    let (up, down) = (is_ruled_right(row, column), is_ruled_right(row + 1, column));
                    let strokes =
                        [is_ruled_below(row, column + 1), is_ruled_below(row, column), down, up];
                    JOINTS[strokes.into_iter().fold(0, |bits, has| 2 * bits + usize::from(has))]
                };
                let inside = |column: usize| rule(column).to_string().repeat(widths[column - 1]);
                line(&inside, &|column| [rule(column), joint(column), rule(column + 1)]);
            }
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Model;

    fn jigsaw(has_color: bool) -> String {
        let text = "use sudoku(size = 4)\nuse variants\njigsaw(\"AAAB CABB CCDB CDDD\")\nr1c1 == 1";
        let network = Model::from_text(text).unwrap().load().unwrap();
        let cell = |var: Var| match var.index() {
            known @ 0..2 => ((known + 1).to_string(), true),
            2 => ("34".to_owned(), false),
            _ => (".".to_owned(), false),
        };
        Terminal::new(&network, has_color).unwrap().draw(
            network.grid().unwrap(),
            &[0, 0, 0, 0, 1],
            cell,
            |_| None,
        )
    }

    #[test]
    fn regions_that_were_found_are_ruled_off() {
        let text = "use qwh(size = 2)\nuse variants\nvar part[2, 2] in 1..2\nchaos_regions(part)";
        let network = Model::from_text(text).unwrap().load().unwrap();
        let (terminal, grid) = (Terminal::new(&network, false).unwrap(), network.grid().unwrap());
        let row = |label: Var| Some(label.index() / 2);
        let drawn = terminal.draw(grid, &[], |_| (".".to_owned(), false), row);
        assert_eq!(drawn, "┌─────┐\n│ . . │\n├─────┤\n│ . . │\n└─────┘\n");
    }

    #[test]
    fn irregular_regions_are_ruled_off() {
        let expected = "\
┌────────────┬───┐
│ 1   2   34 │ . │
├───┐   ┌────┘   │
│ . │ . │  .   . │
│   └───┼────┐   │
│ .   . │  . │ . │
│   ┌───┘    └───┤
│ . │ .    .   . │
└───┴────────────┘
";
        assert_eq!(jigsaw(false), expected);
    }

    #[test]
    fn givens_digits_and_marks_differ_in_color() {
        let row = format!("│ {BOLD}1{RESET}   {CYAN}2{RESET}   {FAINT}34{RESET} │");
        assert!(jigsaw(true).contains(&row));
        assert_eq!(jigsaw(true).matches(BOLD).count(), 2);
    }
}
