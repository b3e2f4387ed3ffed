//! A puzzle as SudokuPad plays it. That format holds no rules: only a drawing, words and a solution.

mod parts;

use hashbrown::HashMap;
use serde_json::{Value as Json, json};

use super::svg::{self, Ink, Layer, Painter, WHITE};
use crate::drawing::{Drawing, Figure, Point, Shape};
use crate::engine::{Values, Var};
use crate::formats::export::{self, Words};
use crate::network::{EdgeKind, Grid, Network};
use crate::puzzle::{Spelling, shown};
use parts::part;

/// It has no width, and keeps two characters from being read as markup.
const JOINER: char = '\u{2060}';

pub(super) struct Pad<'a> {
    pub network: &'a Network,
    pub grid: &'a Grid,
    pub spelling: &'a Spelling,
    pub drawing: &'a Drawing,
}

/// The cells among which SudokuPad is to flag a repeated digit, and the shapes that are left to draw.
#[derive(Default)]
struct Groups<'a> {
    regions: Vec<Json>,
    cages: Vec<Json>,
    shapes: Vec<&'a Shape>,
}

impl Pad<'_> {
    /// Whether each cell takes one character, which is all that SudokuPad can check.
    pub fn takes_digits(&self) -> bool {
        let Self { grid, spelling, drawing, .. } = self;
        let is_character = |value| spelling.word(Some(value)).chars().count() == 1;
        grid.has_vars()
            && !grid.has_shapes_for_cells(drawing)
            && grid.values.iter().all(is_character)
    }

    pub fn has_letters(&self) -> bool {
        self.takes_digits() && self.grid.bounds().1 > 9
    }

    /// `model` is the text that pencilmark reads back. The `solution` is by variable.
    pub fn json(&self, words: &Words, model: &str, solution: Option<&[i64]>) -> Json {
        let Self { grid, drawing, .. } = self;
        let stated = shown::in_cells(self.network, grid, drawing);
        let cells = Vec::from_iter(stated.iter().map(|values| self.cell(values.as_ref())));
        let Groups { regions, cages, shapes } = self.groups();
        let mut puzzle = json!({
            "cells": Vec::from_iter(cells.chunks(grid.width)),
            "regions": regions,
            "cages": cages,
            "metadata": {
                "source": "pencilmark",
                "rules": as_plain_text(&words.rules),
                // Its rows and columns are among the cages, if their digits differ.
                "norowcol": true,
                "pencilmark": model,
            },
        });
        let solution = solution.map(|assignment| self.answer(assignment));
        for (key, text) in
            [("title", &words.title), ("author", &words.author), ("solution", &solution)]
        {
            text.iter().for_each(|text| puzzle["metadata"][key] = text.as_str().into());
        }
        (puzzle["lines"], puzzle["overlays"]) = self.paint(shapes);
        if let Some(fog) = &drawing.fog {
            puzzle["foglight"] = self.places(&fog.lit);
            let is_given = |at: usize| stated[at].as_ref().is_some_and(|values| values.len() == 1);
            export::add_fog_triggers(&mut puzzle, fog, is_given);
        }
        puzzle
    }

    fn cell(&self, stated: Option<&Values>) -> Json {
        let word = |value| self.spelling.word(Some(value));
        match stated.map(|values| (values, values.bounds())) {
            Some((_, Some((low, high)))) if low == high => json!({ "value": word(low) }),
            Some((values, _)) if values.len() > svg::MAX_MARKS => json!({}),
            Some((values, _)) => json!({ "centremarks": Vec::from_iter(values.iter().map(word)) }),
            None => json!({}),
        }
    }

    /// A hole is a dot, and SudokuPad keeps letters in lower case. It does not check a cell that has
    /// a `?`, as one does if a shape writes its digit, or a second one.
    fn answer(&self, assignment: &[i64]) -> String {
        let Self { grid, drawing, .. } = self;
        let found =
            drawing.answers.iter().filter_map(|it| it.under(|var| Some(assignment[var.index()])));
        let middles =
            found.filter(|it| it.figure == Figure::Text).map(|it| Point::middle(&it.points));
        let written =
            middles.filter_map(|it| grid.index(it.row.round() as i64, it.column.round() as i64));
        let written = Vec::from_iter(written);
        let word = |(at, cell): (usize, &Option<Var>)| match cell {
            None => ".".to_owned(),
            Some(_) if written.contains(&at) || shown::has_text(grid, drawing, at) => {
                "?".to_owned()
            }
            Some(var) => self.spelling.word(Some(assignment[var.index()])).to_lowercase(),
        };
        grid.cells.iter().enumerate().map(word).collect()
    }

    fn index(&self, Point { row, column }: Point) -> Option<usize> {
        self.grid.index(row as i64, column as i64).filter(|_| row.fract() + column.fract() == 0.0)
    }

    fn indexes(&self, shape: &Shape) -> Option<Vec<usize>> {
        let mut cells =
            shape.points.iter().map(|&it| self.index(it)).collect::<Option<Vec<_>>>()?;
        cells.sort_unstable();
        Some(cells)
    }

    fn places(&self, cells: &[usize]) -> Json {
        cells.iter().map(|at| json!([at / self.grid.width, at % self.grid.width])).collect()
    }

    /// A group that is neither named nor outlined is left out, as a solver may have to deduce it.
    fn groups(&self) -> Groups<'_> {
        let Self { network, grid, drawing, .. } = self;
        let outlines = drawing.shapes.iter().enumerate().filter(|it| is_box(it.1) || is_cage(it.1));
        let outlines = outlines.filter_map(|(at, shape)| Some((self.indexes(shape)?, at)));
        let mut outlines = HashMap::<_, _>::from_iter(outlines);
        let mut cages_around = vec![0; grid.cells.len()];
        for cage in drawing.shapes.iter().filter(|shape| is_cage(shape)) {
            self.indexes(cage).into_iter().flatten().for_each(|at| cages_around[at] += 1);
        }
        let (mut groups, mut is_taken) = (Groups::default(), vec![false; drawing.shapes.len()]);
        for constraint in network.constraints() {
            let index = |&var| self.index(grid.place_of(var)?.into());
            let cells =
                constraint.relation.as_distinct().and_then(|all| all.iter().map(index).collect());
            let Some::<Vec<_>>(mut cells) = cells else { continue };
            cells.sort_unstable();
            let mut cage = json!({ "cells": self.places(&cells), "unique": true });
            match outlines.remove(&cells).map(|at| (&drawing.shapes[at], &mut is_taken[at])) {
                // Without a solution, SudokuPad expects a region to add up as 1, 2, 3 and so on do.
                Some((shape, is_taken))
                    if is_box(shape) && grid.values == Values::between(1, cells.len() as i64) =>
                {
                    groups.regions.push(self.places(&cells));
                    *is_taken = true;
                    continue;
                }
                // Its own cages do not make room for each other, and take some labels for commands.
                Some((shape, is_taken))
                    if is_killer(shape) && cells.iter().all(|&at| cages_around[at] == 1) =>
                {
                    (cage["value"], *is_taken) = (shape.label.as_str().into(), true);
                }
                Some(_) => cage["hidden"] = true.into(),
                // This type is not drawn, and unlike a cage it is known even under fog.
                None if constraint.origin.name.is_some() => cage["type"] = "rowcol".into(),
                None => continue,
            }
            groups.cages.push(cage);
        }
        groups.shapes.extend(drawing.shapes.iter().zip(is_taken).filter(|it| !it.1).map(|it| it.0));
        groups
    }

    /// SudokuPad rules the whole rectangle, so its lines are rubbed out where ours differ.
    fn ruling(&self) -> Vec<Ink> {
        let grid = self.grid;
        let is_own = grid.edges.as_ref().is_some_and(|edges| edges.kind != EdgeKind::Links);
        let unruled =
            svg::points(grid, (0..grid.cells.len()).filter(|&at| is_own || !grid.has(at)));
        let mut ruling = svg::ruling(grid).split_off(usize::from(!is_own));
        if !unruled.is_empty() {
            // Its lines stay as wide on the screen when the cells shrink.
            let width = (grid.height.max(grid.width) as f32 / 4.0).max(2.0);
            let lines = svg::grid_lines(&unruled) + &svg::outline(&unruled, 0.0);
            ruling.insert(0, Ink::stroke(lines, WHITE, width));
        }
        ruling
    }

    /// The paths, and the texts.
    fn paint(&self, mut shapes: Vec<&Shape>) -> (Json, Json) {
        let grid = self.grid;
        shapes.sort_by_key(|shape| svg::depth(shape));
        let mut parts =
            Vec::from_iter(self.ruling().iter().map(|ink| part(ink, "cell-grids", false)));
        let (mut painter, mut labels) = (Painter::new(grid), Vec::new());
        for shape in shapes {
            let target = match svg::layer(shape) {
                Layer::Shades => "underlay",
                Layer::Lines | Layer::Bulbs if !grid.is_drawn() => "arrows",
                // Fog hides every layer but this one.
                Layer::Borders if is_box(shape) => "cell-grids",
                _ => "overlay",
            };
            let [own, over] = painter.paint(shape);
            parts.extend(own.iter().map(|ink| part(ink, target, is_token(shape, grid))));
            labels.extend(over.iter().map(|ink| part(ink, "overlay", false)));
        }
        let (texts, paths): (Vec<_>, Vec<_>) =
            parts.into_iter().chain(labels).partition(|part| part.get("text").is_some());
        (paths.into(), texts.into())
    }
}

fn is_box(shape: &Shape) -> bool {
    shape.figure == Figure::Region && shape.color.is_none() && shape.label.is_empty()
}

/// Whether it is a mark that is told by its colour, rather than room for a digit or for text.
fn is_token(shape: &Shape, grid: &Grid) -> bool {
    let is_mark = matches!(shape.figure, Figure::Circle | Figure::Square | Figure::Diamond);
    let is_eraser = shape.color.is_none() && shape.fill.is_some_and(|fill| fill.paint == WHITE);
    let holds_digit = svg::layer(shape) == Layer::Bulbs && !grid.is_drawn();
    is_mark && (!shape.label.is_empty() || !is_eraser && !holds_digit)
}

fn is_cage(shape: &Shape) -> bool {
    shape.figure == Figure::Cage
}

fn is_killer(shape: &Shape) -> bool {
    is_cage(shape) && shape.color.is_none() && shape.label.bytes().all(|it| it.is_ascii_digit())
}

/// In rules, SudokuPad makes links of `[this](that)` and `<https://this>`, and a line end of `\n`.
fn as_plain_text(rules: &str) -> String {
    let markup = [("]", "("), ("<", "https:"), ("\\", "n")];
    markup.iter().fold(rules.to_owned(), |text, (first, rest)| {
        text.replace(&format!("{first}{rest}"), &format!("{first}{JOINER}{rest}"))
    })
}
