//! Whole SVG files: one puzzle at its own size, or several on pages for printing.

use hashbrown::HashMap;

use super::diagram::{Border, Diagram, PADDING, STYLE};
use super::digits::{self, Filling};
use super::fog;
use super::pen::{CELL, FOUND, Pen, Xy, for_xml, width_of, wrap};
use super::shapes::key_symbol;
use crate::drawing::{BLACK, Drawing, Shape};
use crate::engine::Var;
use crate::error::Result;
use crate::puzzle::{Base, Puzzle};

const MUTED: u32 = 0x55575e;
const MARGIN: f32 = 10.0;
/// Words in lower case take only this share of the width that digits do.
const PROSE: f32 = 0.88;
/// A narrower board would leave its words no room.
const MIN_WIDTH: f32 = 300.0;
/// Words grow with a board that is wider than this, as it will be shown smaller.
const USUAL_WIDTH: f32 = 600.0;

/// More would leave the board too small a share of its picture.
const MAX_RULE_LINES: usize = 60;

/// Thin dashes would fade away in an icon.
const ICON_STYLE: &str =
    "[stroke-dasharray]{vector-effect:non-scaling-stroke;stroke-dasharray:1.5 2.5}";

/// In millimetres. It fits inside the margins of both A4 and US Letter.
const PAGE: Xy = Xy(190.0, 255.0);
const GAP: f32 = 4.0;
/// The most puzzles on a page: three rows of two.
const ROWS: usize = 3;
const COLUMNS: usize = 2;

/// One puzzle: the heading, the board with its digits, and the caption.
pub(crate) struct Image {
    markup: String,
    size: Xy,
    title: Option<String>,
}

impl Image {
    /// The `number` stands in for a title.
    pub fn new(puzzle: &Puzzle, number: Option<u64>, filling: &Filling) -> Result<Self> {
        let (network, spelling) = (&*puzzle.base.network, &puzzle.base.spelling);
        let positions = network.positions();
        let known = |var: Var| match filling {
            Filling::Solution(assignment) => Some(assignment[var.index()]),
            Filling::Candidates(all) => digits::only(&all[positions[var.index()]?]),
            Filling::Nothing | Filling::Marks => None,
        };
        // No script will look for its clues.
        let drawing = Drawing { statements: Vec::new(), ..puzzle.drawing()? };
        let fog = network.grid().and_then(|grid| fog::shade(grid, &drawing));
        let fog = fog.filter(|_| matches!(filling, Filling::Nothing | Filling::Marks));
        let diagram = Diagram::new(network, drawing, Some(&known))?;
        let title = puzzle.title();

        let [left, top, board_width, board_height] = diagram.view_box;
        let width = board_width.max(MIN_WIDTH);
        let mut page = Column { pen: Pen::default(), width, y: MARGIN };
        if let Some(title) = &title {
            page.paragraph(title, 26.0, BLACK.ink, r#" font-weight="bold""#);
        } else if let Some(number) = number {
            page.paragraph(&format!("No. {number}"), 22.0, BLACK.ink, "");
        }
        if let Some(author) = puzzle.author() {
            page.paragraph(&format!("by {author}"), 17.0, MUTED, "");
        }
        let corner = Xy(MARGIN + (width - board_width) / 2.0 - left, page.y - top);
        page.pen
            .put(format_args!("<g transform=\"translate({corner})\">\n{}", diagram.markup.trim()));
        if let Filling::Solution(assignment) = filling {
            let is_border = |Border { labels: [a, b], .. }: &&Border| {
                assignment[a.index()] != assignment[b.index()]
            };
            let borders: String =
                diagram.borders.iter().filter(is_border).map(|it| &*it.path).collect();
            if !borders.is_empty() {
                page.pen.stroke(&borders, FOUND, 3.5, "");
            }
        }
        digits::write(&mut page.pen, network, &diagram, spelling, filling);
        page.pen.0.extend(fog.as_ref().map(fog::veil));
        page.pen.put(format_args!("</g>"));
        page.y += board_height;
        let Drawing { key, shapes, .. } = &diagram.drawing;
        let key = key.iter().map(|(rule, first)| (rule.replace('_', " "), &shapes[*first]));
        page.key(&Vec::from_iter(
            key.chain(fog.iter().map(|fog| ("fog at the start".into(), fog))),
        ));
        page.rules(&puzzle.paragraphs(&diagram.drawing));
        let size = Xy(width + 2.0 * MARGIN, (page.y + MARGIN).ceil());
        Ok(Self { markup: format!("<g {STYLE}>\n{}</g>\n", page.pen.0), size, title })
    }
}

/// Lines, from the top down.
struct Column {
    pen: Pen,
    width: f32,
    y: f32,
}

impl Column {
    fn scaled(&self, size: f32) -> f32 {
        size * (self.width / USUAL_WIDTH).max(1.0)
    }

    /// The middle of a new line.
    fn line(&mut self, size: f32) -> Xy {
        self.y += 1.45 * size;
        Xy(MARGIN + self.width / 2.0, self.y - 0.7 * size)
    }

    fn paragraph(&mut self, text: &str, size: f32, rgb: u32, more: &str) {
        let size = self.scaled(size);
        for line in wrap(text, size, self.width) {
            let at = self.line(size);
            self.pen.text(at, line.trim_end(), size, rgb, more);
        }
    }

    /// They are flush left, with a little room before each paragraph.
    fn rules(&mut self, paragraphs: &[String]) {
        let (size, mut lines) = (self.scaled(15.0), 0);
        let put = |column: &mut Self, line: &str| {
            let at = Xy(MARGIN + PADDING, column.line(0.9 * size).1);
            column.pen.text(at, line.trim_end(), size, BLACK.ink, r#" text-anchor="start""#);
        };
        for paragraph in paragraphs {
            self.y += if lines < MAX_RULE_LINES { 0.35 * size } else { 0.0 };
            for line in wrap(paragraph, PROSE * size, self.width - 2.0 * PADDING) {
                if lines < MAX_RULE_LINES {
                    put(self, &line);
                }
                lines += 1;
            }
        }
        if lines > MAX_RULE_LINES {
            put(self, &format!("… and {} more lines.", lines - MAX_RULE_LINES));
        }
    }

    /// Each rule that was drawn, with its first shape.
    fn key(&mut self, entries: &[(String, &Shape)]) {
        let size = self.scaled(15.0);
        let room = |(name, _): &(String, &Shape)| PROSE * width_of(name, size) + 2.4 * size;
        let mut rest = entries;
        while !rest.is_empty() {
            let width = |count: usize| rest[..count].iter().map(room).sum::<f32>();
            let count =
                (2..=rest.len()).take_while(|&count| width(count) <= self.width).count() + 1;
            let mut at = self.line(size) - Xy(width(count) / 2.0 - 0.6 * size, 0.0);
            for entry @ (name, shape) in &rest[..count] {
                key_symbol(&mut self.pen, shape, at + Xy(0.3 * size, 0.0), size);
                let start = at + Xy(1.1 * size, 0.0);
                self.pen.text(start, name, size, MUTED, r#" text-anchor="start""#);
                at.0 += room(entry);
            }
            rest = &rest[count..];
        }
    }
}

/// The board alone, with its givens. A `part` is the row and the column of a square's corner, and
/// its side, in cells.
pub(crate) fn thumbnail(puzzle: &Puzzle, part: Option<[f32; 3]>) -> Result<String> {
    let (Base { network, spelling, .. }, drawing) = (&*puzzle.base, puzzle.drawing()?);
    let limits =
        HashMap::<_, _>::from_iter(drawing.limits.iter().map(|it| (it.0, digits::only(&it.1))));
    let diagram = Diagram::new(network, drawing, Some(&|var| *limits.get(&var)?))?;
    let mut pen = Pen(diagram.markup.clone());
    digits::write(&mut pen, network, &diagram, spelling, &Filling::Nothing);
    let style = if part.is_some() { ICON_STYLE } else { "" };
    let part = part.map(|[row, column, side]| [column, row, side, side].map(|it| it * CELL));
    let ([left, top, width, height], Pen(markup)) = (part.unwrap_or(diagram.view_box), pen);
    Ok(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left} {top} {width} {height}\" {STYLE}>\
         <style>{style}</style>{markup}</svg>"
    ))
}

pub(crate) fn document(images: &[Image]) -> String {
    let ((markup, size), unit, title) = match images {
        [Image { markup, size, title }] => {
            ((markup.clone(), *size), "", title.clone().unwrap_or("A puzzle".to_owned()))
        }
        _ => (lay_out(images), "mm", format!("{} puzzles", images.len())),
    };
    let (Xy(width, height), title) = (size, for_xml(&title));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}{unit}\" \
         height=\"{height}{unit}\" viewBox=\"0 0 {size}\" role=\"img\">\n<title>{title}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{markup}</svg>\n"
    )
}

/// Pages follow one another downwards. Their markup is returned, with the size of them all.
fn lay_out(images: &[Image]) -> (String, Xy) {
    let mut pen = Pen::default();
    let columns = if images.len() > 2 { COLUMNS } else { 1 };
    let rows = images.len().div_ceil(columns);
    let slot = Xy(PAGE.0 / columns as f32, PAGE.1 / rows.clamp(1, ROWS) as f32);
    for (index, Image { markup, size, .. }) in images.iter().enumerate() {
        let scale = ((slot.0 - GAP) / size.0).min((slot.1 - GAP) / size.1);
        let corner = Xy((index % columns) as f32 * slot.0, (index / columns) as f32 * slot.1)
            + Xy(slot.0 - scale * size.0, GAP) * 0.5;
        pen.put(format_args!(
            "<g transform=\"translate({corner}) scale({scale:.4})\">\n{markup}</g>"
        ));
    }
    (pen.0, Xy(PAGE.0, PAGE.1 * rows.div_ceil(ROWS) as f32))
}
