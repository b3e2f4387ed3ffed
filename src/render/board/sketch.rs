//! A board of lines, shading and clues, in characters.

use super::terminal::JOINTS;
use crate::drawing::{Drawing, Figure, Point, Shape};
use crate::engine::Var;
use crate::network::{EdgeKind, Grid, Place, SIDES};

const OPEN: &str = "·";
/// Known to have nothing drawn. It is shown only while others are open.
const EMPTY: &str = "×";
const GLYPHS: &str = "─│═║┄┊·×█●○△★←→↑↓◤◥◢◣┘┐┤└┌├┴┬┼";
const IN_ASCII: &str = "-|=H.:.x#*o^*<>^vF7JL+++++++++";

/// By place, row by row: what stands there, and how many lines run along it or across it.
struct Sketch<'a> {
    grid: &'a Grid,
    words: Vec<String>,
    along: Vec<i64>,
    across: Vec<i64>,
}

/// `word` spells a variable's values, and `known` gives its value if it has only one.
pub fn draw(
    grid: &Grid,
    drawing: &Drawing,
    word: impl Fn(Var) -> String,
    known: impl Fn(Var) -> Option<i64>,
) -> String {
    let len = grid.places().count();
    let mut sketch =
        Sketch { grid, words: vec![String::new(); len], along: vec![0; len], across: vec![0; len] };
    let edges =
        grid.edges.iter().flat_map(|edges| edges.all.iter().map(|it| (it.0, it.1, edges.kind)));
    let is_whole = grid.vars().chain(edges.clone().map(|it| it.0)).all(|var| known(var).is_some());
    for at in grid.indexes() {
        let word = match grid.cells[at] {
            Some(var) if !grid.has_shapes_for_cells(drawing) => word(var).replace('.', OPEN),
            Some(var) if known(var).is_some() && !is_whole => EMPTY.into(),
            _ => OPEN.into(),
        };
        sketch.write(Place::of_cell(grid.position(at)), word);
    }
    for (var, side, kind) in edges {
        let at = sketch.index(side).expect("it is on the grid");
        match known(var) {
            Some(0) if !is_whole => sketch.write(side, EMPTY.into()),
            Some(lines) if kind == EdgeKind::Links => sketch.across[at] = lines,
            lines => sketch.along[at] = lines.unwrap_or(0),
        }
    }
    if sketch.kind() == Some(EdgeKind::Borders) {
        sketch.outline(grid.indexes().map(|at| Place::of_cell(grid.position(at))).collect());
    }
    let answers = Vec::from_iter(drawing.answers.iter().filter_map(|answer| answer.under(&known)));
    // Layers have maps of their own, and their marks would take the place of digits.
    let is_sketched = |shape: &&Shape| grid.layers.is_empty() || shape.figure == Figure::Region;
    drawing.shapes.iter().chain(&answers).filter(is_sketched).for_each(|shape| sketch.add(shape));
    sketch.text()
}

/// For a pipe or a file.
pub fn in_ascii(text: &str) -> String {
    let plain = |glyph| {
        GLYPHS.chars().zip(IN_ASCII.chars()).find(|it| it.0 == glyph).map_or(glyph, |it| it.1)
    };
    text.chars().map(|glyph| if glyph.is_ascii() { glyph } else { plain(glyph) }).collect()
}

fn nearest(point: Point) -> Place {
    Place { row: (2.0 * point.row).round() as i64, column: (2.0 * point.column).round() as i64 }
}

impl Sketch<'_> {
    fn kind(&self) -> Option<EdgeKind> {
        self.grid.edges.as_ref().map(|edges| edges.kind)
    }

    fn index(&self, Place { row, column }: Place) -> Option<usize> {
        let [height, width] = [self.grid.height, self.grid.width].map(|len| 2 * len as i64 + 1);
        ((1..=height).contains(&row) && (1..=width).contains(&column))
            .then(|| ((row - 1) * width + column - 1) as usize)
    }

    fn write(&mut self, place: Place, word: String) {
        self.index(place)
            .into_iter()
            .for_each(|at| self.words[at] = word.replace(char::is_control, " "));
    }

    fn outline(&mut self, cells: hashbrown::HashSet<Place>) {
        for (cell, (_, step)) in cells.iter().flat_map(|cell| SIDES.map(|side| (cell, side))) {
            if let Some(at) = self
                .index(cell.moved(step))
                .filter(|_| !cells.contains(&cell.moved(step).moved(step)))
            {
                self.along[at] = 1;
            }
        }
    }

    fn add(&mut self, shape: &Shape) {
        let (middle, places) =
            (Point::middle(&shape.points), shape.points.iter().map(|&it| nearest(it)));
        let glyph = match shape.figure {
            Figure::Region => return self.outline(places.collect()),
            Figure::Shade => {
                let cells = Vec::from_iter(places.filter_map(|cell| self.index(cell)));
                for at in cells {
                    self.words[at] = self.words[at].replace(OPEN, "").replace(EMPTY, "") + "█";
                }
                return;
            }
            Figure::Polygon => {
                let cell = Point { row: middle.row.round(), column: middle.column.round() };
                let (down, right) = cell.step_to(middle);
                let glyph =
                    ["◤", "◥", "◣", "◢"][2 * usize::from(down > 0.0) + usize::from(right > 0.0)];
                return self.write(nearest(cell), glyph.into());
            }
            Figure::Text | Figure::Circle | Figure::Square | Figure::Diamond
                if !shape.label.is_empty() =>
            {
                &shape.label
            }
            Figure::Square if shape.fill.is_some_and(|it| it.is_dark()) => "█",
            Figure::Circle if shape.fill.is_some_and(|it| it.is_dark()) => "●",
            Figure::Circle | Figure::Square | Figure::Diamond => "○",
            _ => return,
        };
        self.write(nearest(middle), glyph.into());
    }

    fn lines(&self, lines: &[i64], place: Place) -> i64 {
        self.index(place).map_or(0, |at| lines[at])
    }

    /// A place, with what fills the room to its left and to its right.
    fn glyphs(&self, place: Place) -> (String, [char; 2]) {
        let word = &self.words[self.index(place).expect("it is on the grid")];
        let is_faint = self.kind() == Some(EdgeKind::Links);
        let stroke = |lines: i64, is_level: bool| match lines {
            0 => ' ',
            1 => ['│', '─'][usize::from(is_level)],
            _ => ['║', '═'][usize::from(is_level)],
        };
        if place.is_side() {
            let (is_level, across) = (place.row % 2 == 1, self.lines(&self.across, place));
            let along = match self.lines(&self.along, place) {
                1.. if is_faint => ['┊', '┄'][usize::from(is_level)],
                lines => stroke(lines, is_level),
            };
            let own = if across != 0 { stroke(across, !is_level) } else { along };
            return (if word.is_empty() { own.into() } else { word.clone() }, [along; 2]);
        }
        let lines = if place.is_corner() { &self.along } else { &self.across };
        let [up, left, right, down] = SIDES.map(|side| self.lines(lines, place.moved(side.1)));
        let strokes =
            [right, left, down, up].into_iter().fold(0, |bits, it| 2 * bits + usize::from(it != 0));
        let joint = match strokes {
            _ if !["", OPEN].contains(&&**word) => word.clone(),
            0 if self.kind() == Some(EdgeKind::Edges) => {
                if place.is_corner() { OPEN } else { "" }.into()
            }
            0 => word.clone(),
            _ if is_faint && place.is_corner() => OPEN.into(),
            3 => stroke(up, false).into(),
            12 => stroke(left, true).into(),
            _ => JOINTS[strokes].into(),
        };
        (joint, [left, right].map(|lines| stroke(lines, true)))
    }

    fn text(&self) -> String {
        let places = Vec::from_iter(self.grid.places());
        let is_between = |at: usize| places[at].as_cell().is_none();
        let has_lines = self.kind().is_some()
            || (0..places.len())
                .any(|at| is_between(at) && (self.along[at] != 0 || !self.words[at].is_empty()));
        let widest = self.words.iter().map(|word| word.chars().count()).max().unwrap_or(1);
        let padded = |&place: &Place| {
            let (word, [before, after]) = self.glyphs(place);
            let room = if place.column % 2 == 1 {
                1
            } else if has_lines {
                widest.max(3)
            } else {
                widest
            };
            let spare = room.saturating_sub(word.chars().count());
            let left = if has_lines { spare / 2 } else { spare };
            before.to_string().repeat(left) + &word + &after.to_string().repeat(spare - left)
        };
        // With no line along the rim, its places are left out.
        let has_rim =
            self.kind() == Some(EdgeKind::Edges) || self.along.iter().any(|&lines| lines != 0);
        let rows = Vec::from_iter(places.chunks(2 * self.grid.width + 1));
        let skipped = usize::from(!has_rim);
        let rows =
            rows[skipped..rows.len() - skipped].iter().step_by(if has_lines { 1 } else { 2 });
        rows.map(|row| {
            row[skipped..].iter().map(padded).collect::<String>().trim_end().to_owned() + "\n"
        })
        .collect()
    }
}
