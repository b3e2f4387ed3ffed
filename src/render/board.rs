//! A solution as people lay it out: the model's own pictures, or else the grid with its boxes
//! ruled off and the other variables by name.

mod sketch;
mod terminal;

use std::sync::{Arc, OnceLock};

use crate::drawing::Drawing;
use crate::engine::Var;
use crate::network::{Grid, Layer, Network};
use crate::presolve::Compiled;
use crate::puzzle::Spelling;
use crate::search::Offsets;
use terminal::Terminal;

pub(super) struct Board {
    network: Arc<Network>,
    spelling: Spelling,
    /// The height and width of the boxes, or of the whole grid if it has none.
    boxes: (usize, usize),
    template: Option<Template>,
    terminal: Option<Terminal>,
    is_for_terminal: bool,
    /// For a grid that is sketched. It takes a second evaluation, which a count can do without.
    drawing: OnceLock<Box<Drawing>>,
}

/// When every cell is one byte: a drawn board, and where each cell is in it.
struct Template {
    text: Vec<u8>,
    places: Vec<usize>,
}

impl Template {
    #[inline]
    fn fill(&self, out: &mut Vec<u8>, cells: impl Iterator<Item = u8>) {
        let start = out.len();
        out.extend_from_slice(&self.text);
        let text = &mut out[start..];
        self.places.iter().zip(cells).for_each(|(&place, byte)| text[place] = byte);
    }
}

/// Stands for a cell while the template is drawn.
const PLACEHOLDER: u8 = b'@';

impl Board {
    /// For a `terminal`, regions are ruled off, and digits have colours if it is true.
    pub fn new(compiled: &Compiled, spelling: Spelling, terminal: Option<bool>) -> Self {
        let network = &compiled.network;
        let boxes = network.grid().map_or((1, 1), |grid| find_boxes(compiled, grid));
        let (is_for_terminal, is_drawn) =
            (terminal.is_some(), network.grid().is_some_and(Grid::is_drawn));
        let is_plain = !is_for_terminal && !is_drawn && network.pictures().is_empty();
        let terminal =
            terminal.filter(|_| !is_drawn).and_then(|has_color| Terminal::new(network, has_color));
        let (template, drawing) = (None, OnceLock::new());
        let mut board = Self {
            network: Arc::clone(network),
            spelling,
            boxes,
            template,
            terminal,
            is_for_terminal,
            drawing,
        };
        let is_only_a_grid =
            network.grid().is_some_and(|grid| grid.vars().count() == network.variables().len());
        if is_only_a_grid && is_plain && board.spelling.bytes().is_some() {
            let mut text = Vec::new();
            board.draw(&mut text, &[], |_, _| char::from(PLACEHOLDER).to_string());
            let places = memchr::memchr_iter(PLACEHOLDER, &text).collect();
            board.template = Some(Template { text, places });
        }
        board
    }

    /// `None` if there is no template.
    #[inline]
    pub fn write_offsets(&self, out: &mut Vec<u8>, solution: Offsets) -> Option<()> {
        let byte = self.spelling.bytes_from(solution.lowest)?;
        self.template.as_ref()?.fill(out, solution.offsets.iter().map(|&offset| byte(offset)));
        Some(())
    }

    #[inline]
    pub fn solution(&self, out: &mut Vec<u8>, assignment: &[i64], givens: &[u8]) {
        if let (Some(template), Some(byte)) = (&self.template, self.spelling.bytes()) {
            let cells = self.network.variables().iter();
            return template.fill(out, cells.map(|var| byte(assignment[var.index()])));
        } else if self.network.pictures().is_empty() {
            return self.draw(out, givens, |it, var| it.word(Some(assignment[var.index()])));
        }
        for (index, picture) in self.network.pictures().iter().enumerate() {
            out.extend((index > 0).then_some(b'\n'));
            draw_table(out, &(picture.0)(assignment), (usize::MAX, usize::MAX));
        }
    }

    /// `givens` has the codes of a bare grid, which its network does not know of.
    pub fn draw(&self, out: &mut Vec<u8>, givens: &[u8], word: impl Fn(&Spelling, Var) -> String) {
        let mut others = self.network.variables().to_vec();
        if let Some(grid) = self.network.grid() {
            let cell =
                |cell: &Option<Var>| cell.map_or_else(String::new, |var| word(&self.spelling, var));
            if grid.is_drawn() {
                let drawing =
                    self.drawing.get_or_init(|| self.network.drawing().unwrap_or_default().into());
                let number = |var| word(&Spelling::numbers(), var);
                let text = sketch::draw(grid, drawing, number, |var| number(var).parse().ok());
                out.extend(
                    if self.is_for_terminal { text } else { sketch::in_ascii(&text) }.bytes(),
                );
            } else if let Some(terminal) = &self.terminal {
                let cell = |var| {
                    let word = word(&self.spelling, var);
                    let is_several = self.spelling.is_characters() && word.chars().count() > 1;
                    let is_value = !is_several && !word.contains(['.', '/', '?']);
                    (word, is_value)
                };
                let part = |label| word(&Spelling::numbers(), label).parse().ok();
                out.extend_from_slice(terminal.draw(grid, givens, cell, part).as_bytes());
            } else {
                let rows = grid.rows().map(|row| row.iter().map(cell).collect());
                draw_table(out, &rows.collect::<Vec<_>>(), self.boxes);
            }
            grid.layers.iter().for_each(|layer| self.draw_layer(out, grid, layer, &word));
            others.retain(|&var| grid.place_of(var).is_none() && grid.layer_of(var).is_none());
        }
        // The items of an array share a line, by their name up to the last index.
        let name = |var: Var| {
            let name = &self.network.declared(var).name;
            name.rsplit_once('[').map_or(&**name, |(array, _)| array)
        };
        for array in others.chunk_by(|&a, &b| name(a) == name(b)) {
            let words: Vec<String> =
                array.iter().map(|&var| word(&Spelling::numbers(), var)).collect();
            out.extend_from_slice(format!("{} = {}\n", name(array[0]), words.join(" ")).as_bytes());
        }
    }

    /// A map, in which a dot is the first value. Another is `#` if it is the only one, or else its initial.
    fn draw_layer(
        &self,
        out: &mut Vec<u8>,
        grid: &Grid,
        layer: &Layer,
        word: impl Fn(&Spelling, Var) -> String,
    ) {
        let sign = |var: usize| match word(&Spelling::numbers(), Var::new(var)).parse::<usize>() {
            Ok(0) => ".".to_owned(),
            Ok(_) if layer.value_names.len() == 2 => "#".to_owned(),
            Ok(value) => layer.value_names[value].chars().take(1).collect(),
            Err(_) => "?".to_owned(),
        };
        let mut signs = vec![String::new(); grid.cells.len()];
        grid.indexes().zip(layer.vars.clone()).for_each(|(at, var)| signs[at] = sign(var));
        out.extend_from_slice(format!("{}:\n", layer.name).as_bytes());
        draw_table(out, &Vec::from_iter(signs.chunks(grid.width).map(<[_]>::to_vec)), self.boxes);
    }
}

/// Aligns words in columns, with a rule after every so many rows and columns.
fn draw_table(out: &mut Vec<u8>, rows: &[Vec<String>], (box_height, box_width): (usize, usize)) {
    let width = |at: usize| rows.iter().filter_map(|row| Some(row.get(at)?.chars().count())).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let mut write = |words: Vec<String>, gap: &str, bar: &str| {
        let boxes: Vec<String> = words.chunks(box_width).map(|words| words.join(gap)).collect();
        out.extend_from_slice(boxes.join(bar).trim_end().as_bytes());
        out.push(b'\n');
    };
    for (index, row) in rows.iter().enumerate() {
        if index > 0 && index % box_height == 0 {
            write(widths.iter().map(|&width| "-".repeat(width)).collect(), "-", "-+-");
        }
        let padded = |(word, &width): (&String, _)| " ".repeat(width - word.chars().count()) + word;
        write(row.iter().zip(&widths).map(padded).collect(), " ", " | ");
    }
}

/// The rectangle that tiles the grid with houses, if there is one.
fn find_boxes(compiled: &Compiled, grid: &Grid) -> (usize, usize) {
    let area = if grid.is_drawn() { 0 } else { grid.values.len() as usize };
    let is_house = |top: usize, left: usize, (height, width): (usize, usize)| {
        let cells =
            (top..top + height).flat_map(|row| &grid.cells[row * grid.width + left..][..width]);
        let Some(cells) = cells.copied().collect::<Option<Vec<Var>>>() else { return false };
        compiled.cliques_of[cells[0].index()]
            .iter()
            .any(|&clique| compiled.cliques[clique].members == cells)
    };
    let tiles = |&(height, width): &(usize, usize)| {
        let is_box = width > 1
            && height * width == area
            && grid.height.is_multiple_of(height)
            && grid.width.is_multiple_of(width);
        is_box
            && (0..grid.height).step_by(height).all(|top| {
                (0..grid.width).step_by(width).all(|left| is_house(top, left, (height, width)))
            })
    };
    (2..=grid.height)
        .map(|height| (height, area / height))
        .find(tiles)
        .unwrap_or((grid.height, grid.width))
}
