//! The pzprv3 file of a sheet, with an answer filled in.

use super::Sheet;
use super::codes::{BLANK, split_arrow};
use super::genres::{Layout, Section};
use crate::engine::Var;
use crate::network::{EdgeKind, Grid, Place};

fn table(height: usize, width: usize, word: impl Fn(usize, usize) -> String) -> String {
    let line = |row| (0..width).map(|column| word(row, column) + " ").collect::<String>() + "\n";
    (0..height).map(line).collect()
}

fn clue(word: &str) -> String {
    match word {
        "w" => "1".into(),
        "b" => "2".into(),
        _ => word.to_lowercase().replace(['?', '#'], "-"),
    }
}

impl Sheet {
    /// `answer` has the value of each variable that is known.
    pub fn file(&self, grid: &Grid, answer: &dyn Fn(Var) -> Option<i64>) -> Result<String, String> {
        // A link can hold the same clues, and its error names the one at fault.
        self.link()?;
        let Self { genre, height, width, .. } = self;
        let version = match &grid.edges {
            Some(edges) if edges.kind == EdgeKind::Edges => ".1",
            _ if genre.sections.contains(&Section::Borders) => ".2",
            _ => "",
        };
        let sections = genre.sections.iter().map(|&section| self.section(section, grid, answer));
        let sections = sections.collect::<Result<String, _>>()?;
        let size = if genre.layout == Layout::Givens {
            format!("{width}")
        } else {
            format!("{height}\n{width}")
        };
        Ok(format!("pzprv3{version}\n{}\n{size}\n{sections}", genre.names[0]))
    }

    fn section(
        &self,
        section: Section,
        grid: &Grid,
        answer: &dyn Fn(Var) -> Option<i64>,
    ) -> Result<String, String> {
        let &Self { height, width, ref words, ref outside, .. } = self;
        // Totals take a row and a column of the model's grid.
        let first = (grid.height - height + 1) as i64;
        let value = |row: usize, column: usize| {
            answer(grid.cell(row as i64 + first, column as i64 + first)?)
        };
        let cell = |row: usize, column: usize| {
            cell_word(section, &words[row * width + column], value(row, column))
        };
        Ok(match section {
            Section::Count => format!("{}\n", outside[0]),
            Section::Borders => {
                let border = |row: usize, column: usize, step: usize| {
                    let side @ [a, b] = [0, step].map(|by| row * width + column + by);
                    u8::from(self.rooms[a] != self.rooms[b] || self.walls.contains(&side))
                        .to_string()
                };
                table(height, width - 1, |row, column| border(row, column, 1))
                    + &table(height - 1, width, |row, column| border(row, column, width))
            }
            Section::Areas => {
                let rooms = table(height, width, |row, column| {
                    self.rooms[row * width + column].to_string()
                });
                format!("{}\n{rooms}", self.numbered_cells().len())
            }
            Section::Dots => {
                let dots = self.dots()?;
                let line =
                    |row: &[String]| row.concat().replace("o*", "2").replace('o', "1") + "\n";
                dots.chunks(self.dot_board().1).map(line).collect()
            }
            Section::Edges => grid
                .edges
                .iter()
                .map(|edges| {
                    let rim = usize::from(edges.kind == EdgeKind::Edges);
                    let line = |row: usize, column: usize| {
                        let var = edges.at(Place { row: row as i64, column: column as i64 });
                        var.and_then(answer).unwrap_or(0).to_string()
                    };
                    table(height, width + 2 * rim - 1, |row, column| {
                        line(2 * row + 2, 2 * column + 3 - 2 * rim)
                    }) + &table(height + 2 * rim - 1, width, |row, column| {
                        line(2 * row + 3 - 2 * rim, 2 * column + 2)
                    })
                })
                .collect(),
            Section::Sums => table(height + 1, width + 1, |row, column| match (row, column) {
                (0, 0) => "0".into(),
                (0, _) => total(&outside[column - 1]),
                (_, 0) => total(&outside[width + row - 1]),
                _ => cell(row - 1, column - 1),
            }),
            Section::Frame => table(height + 2, width + 2, |row, column| {
                let side = |at: usize, last: usize| [0, last + 1].iter().position(|&it| it == at);
                match (side(row, height), side(column, width)) {
                    (None, None) => cell(row - 1, column - 1),
                    (Some(side), None) => outside[side * width + column - 1].clone(),
                    (None, Some(side)) => outside[(2 + side) * width + row - 1].clone(),
                    _ => BLANK.into(),
                }
            }),
            Section::Margins => {
                let [above, before] = self.list_lengths();
                table(above + height, before + width, |down, across| {
                    match (down.checked_sub(above), across.checked_sub(before)) {
                        (Some(row), Some(column)) => cell(row, column),
                        (None, Some(column)) => outside[(column + 1) * above - 1 - down].clone(),
                        (Some(row), None) => {
                            outside[above * width + (row + 1) * before - 1 - across].clone()
                        }
                        _ => BLANK.into(),
                    }
                })
            }
            _ => table(height, width, cell),
        })
    }
}

fn total(total: &str) -> String {
    if total.is_empty() { "0" } else { total }.into()
}

fn cell_word(section: Section, word: &str, value: Option<i64>) -> String {
    let written = |number: Option<i64>| number.map_or(BLANK.into(), |it| it.to_string());
    match (section, word) {
        (Section::Zeros, _) => "0".into(),
        (Section::Shading | Section::Margins, _) | (Section::CluesOrShading, BLANK) => {
            if value == Some(1) { "#" } else { BLANK }.into()
        }
        (Section::Digits | Section::Frame, BLANK) | (Section::Digits, "?") => written(value),
        (Section::Stones, BLANK) => written(value.map(|it| it + 1)),
        // pzprjs numbers them the other way round, from 2.
        (Section::Triangles, BLANK) => written(value.filter(|&it| it > 0).map(|it| 6 - it)),
        (Section::Digits | Section::Stones | Section::Triangles, _) | (_, BLANK) => BLANK.into(),
        (Section::Frame, _) => format!("q{word}"),
        (Section::Walls(wall), "#") => wall.into(),
        (Section::Arrows, _) => match split_arrow(word) {
            (arrow, "" | "?") => format!("{arrow},-"),
            (arrow, number) => format!("{arrow},{number}"),
        },
        (Section::Circles, _) => match split_arrow(word) {
            (0, "?" | "o") => clue(word),
            (0, number) => format!("o{number}"),
            (arrow, _) => arrow.to_string(),
        },
        (Section::Sums, _) => {
            let (down, across) = word.split_once('\\').unwrap_or_default();
            format!("{},{}", total(across), total(down))
        }
        _ => clue(word),
    }
}
