//! One puzzle as a whole picture: the heading, the board with its digits, and the caption.

use super::caption::{heading, key, undrawn, wrap};
use super::digits::{self, Filling};
use super::pen::{BLACK, Pen, Xy, width_of};
use super::scene::{STYLE, Scene};
use super::swatch::swatch;
use super::walls::Wall;
use crate::engine::Values;
use crate::error::Result;
use crate::network::Shape;
use crate::puzzle::Puzzle;

const MUTED: u32 = 0x55575e;
const MARGIN: f32 = 10.0;
/// A narrower board would leave its words no room.
const MIN_WIDTH: f32 = 300.0;
/// Words grow with a board that is wider than this, as it will be shown smaller.
const USUAL_WIDTH: f32 = 600.0;

pub(crate) struct Plate {
    pub(super) markup: String,
    pub(super) size: Xy,
    pub(super) title: Option<String>,
}

impl Plate {
    /// The `number` stands in for a title.
    pub fn new(puzzle: &Puzzle, number: Option<u64>, filling: &Filling) -> Result<Self> {
        let (network, spelling) = (&*puzzle.base.network, &puzzle.base.spelling);
        let mut scene = Scene::new(network)?;
        let givens =
            puzzle.given_values().into_iter().map(|(var, value)| (var, Values::single(value)));
        scene.drawing.limits.extend(givens);

        let source = network.script.as_ref().map_or("", |script| &script.text);
        let title = heading(source, "title").map(str::to_owned);

        let [left, top, board_width, board_height] = scene.view_box;
        let width = board_width.max(MIN_WIDTH);
        let mut page = Column { pen: Pen::default(), width, y: MARGIN };
        if let Some(title) = &title {
            page.paragraph(title, 26.0, BLACK.ink, r#" font-weight="bold""#);
        } else if let Some(number) = number {
            page.paragraph(&format!("No. {number}"), 22.0, BLACK.ink, "");
        }
        if let Some(author) = heading(source, "author") {
            page.paragraph(&format!("by {author}"), 17.0, MUTED, "");
        }
        let corner = Xy(MARGIN + (width - board_width) / 2.0 - left, page.y - top);
        page.pen
            .put(format_args!("<g transform=\"translate({corner})\">\n{}", scene.markup.trim()));
        if let Filling::Solution(assignment) = filling {
            let is_border = |Wall { labels: [a, b], .. }: &&Wall| {
                assignment[a.index()] != assignment[b.index()]
            };
            let borders: String =
                scene.walls.iter().filter(is_border).map(|it| &*it.path).collect();
            if !borders.is_empty() {
                page.pen.stroke(&borders, digits::FOUND, 3.5, "");
            }
        }
        if let Some(grid) = network.grid() {
            digits::write(&mut page.pen, (network, grid), &scene, spelling, filling);
        }
        page.pen.put(format_args!("</g>"));
        page.y += board_height;
        page.key(key(&scene.drawing).collect());
        if let Some(sentence) = undrawn(&scene.drawing) {
            page.paragraph(&sentence, 16.0, BLACK.ink, "");
        }
        let size = Xy(width + 2.0 * MARGIN, (page.y + MARGIN).ceil());
        Ok(Self { markup: format!("<g {STYLE}>\n{}</g>\n", page.pen.0), size, title })
    }
}

/// Centred lines, from the top down.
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

    fn paragraph(&mut self, text: &str, size: f32, tone: u32, more: &str) {
        let size = self.scaled(size);
        for line in wrap(text, size, self.width) {
            let at = self.line(size);
            self.pen.text(at, line.trim_end(), size, tone, more);
        }
    }

    fn key(&mut self, entries: Vec<(String, &Shape)>) {
        let size = self.scaled(15.0);
        let room = |(name, _): &(String, &Shape)| 0.88 * width_of(name, size) + 2.4 * size;
        let mut rest = &entries[..];
        while !rest.is_empty() {
            let width = |count: usize| rest[..count].iter().map(room).sum::<f32>();
            let count =
                (2..=rest.len()).take_while(|&count| width(count) <= self.width).count() + 1;
            let mut at = self.line(size) - Xy(width(count) / 2.0 - 0.6 * size, 0.0);
            for entry @ (name, shape) in &rest[..count] {
                swatch(&mut self.pen, shape, at + Xy(0.3 * size, 0.0), size);
                let start = at + Xy(1.1 * size, 0.0);
                self.pen.text(start, name, size, MUTED, r#" text-anchor="start""#);
                at.0 += room(entry);
            }
            rest = &rest[count..];
        }
    }
}
