//! The tools of a document. Each is tried on an empty board, which also gives its icon.

use std::sync::LazyLock;

use serde::Serialize;

use super::document::{Cell, Document};
use super::edit::{Brush, Edit};
use super::signature::{Gesture, Signature, Slot};
use super::vocabulary::LIBRARY;
use crate::drawing::Figure;
use crate::language::library;
use crate::language::outline::{Definition, Form};
use crate::network::Erasure;
use crate::render::thumbnail;
use crate::tasks::setting::erased;

/// A way to put something on the board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tool {
    /// In plain words.
    pub name: String,
    /// The heading that it stands under.
    pub family: &'static str,
    /// What its rule's comment says.
    pub help: String,
    /// For [`Edit::Draw`].
    pub brush: Brush,
    /// What each stroke is.
    pub gesture: Gesture,
    /// What each stroke of one clue is for.
    pub parts: Vec<String>,
    /// An SVG file.
    pub icon: Option<String>,
}

/// Those of the library are the same on every grid of digits.
static SHIPPED: LazyLock<Vec<Tool>> = LazyLock::new(|| {
    let sample = Document::new("use sudoku\nuse variants\n");
    let rules = LIBRARY.iter().flat_map(|(family, all)| all.iter().map(move |it| (*family, it)));
    let rules =
        rules.filter(|(_, it)| it.is_clue).flat_map(|(family, it)| sample.tools(family, it));
    let variables = |it: &Document| it.puzzle().map_or(0, |puzzle| puzzle.variables().len());
    let layers = library::layers().filter_map(|layer| {
        let brush = Brush::Layer(layer.name.to_owned());
        sample.drawn(&brush, Vec::new()).filter(|it| variables(it) > variables(&sample))?;
        let (name, gesture) = (layer.name.replace('_', " "), Gesture::Switch);
        Some(Tool {
            name,
            family: "Layers",
            help: layer.doc,
            brush,
            gesture,
            parts: Vec::new(),
            icon: None,
        })
    });
    rules.chain(layers).collect()
});

impl Document {
    /// The words of its board, its own rules, and for a grid of digits the variant library.
    pub fn palette(&self) -> Vec<Tool> {
        let clues =
            self.statements.iter().filter(|it| matches!(it.form, Form::Call(_)) && self.is_on(it));
        let bare = Self::new(&erased(
            &self.text,
            clues.map(|it| (&it.span, &Erasure::Statement)).collect(),
        ));
        let (bare, own) =
            (if bare.sketch.is_some() { &bare } else { self }, self.own_definitions());
        let mut tools = bare.board_tools();
        tools.extend(own.iter().flat_map(|rule| bare.tools("This puzzle", rule)));
        if self
            .grid()
            .is_ok_and(|it| !it.is_board() && it.value_names.is_empty() && it.values.len() > 0)
        {
            let is_hidden =
                |tool: &Tool| own.iter().any(|it| tool.brush == Brush::Rule(it.name.clone()));
            tools.extend(SHIPPED.iter().filter(|tool| !is_hidden(tool)).cloned());
        }
        tools
    }

    /// A small SVG file of its board, if it has one.
    pub fn preview(&self) -> Option<String> {
        thumbnail(self.sketch().ok()?, None).ok()
    }

    fn drawn(&self, brush: &Brush, strokes: Vec<Vec<Cell>>) -> Option<Self> {
        Some(self.apply(&Edit::Draw { brush: brush.clone(), strokes }).ok()?.0)
    }

    fn icon(&self, corner: (f32, f32), side: f32) -> Option<String> {
        thumbnail(self.sketch().ok()?, Some([corner.0, corner.1, side])).ok()
    }

    fn board_tools(&self) -> Vec<Tool> {
        let Ok(grid) = self.grid() else { return Vec::new() };
        let cell = [grid.height, grid.width].map(|len| len.min(2) as i32);
        let tool = |name: &str, help: String, brush: Brush| {
            let corner = (cell[0] as f32 - 1.2, cell[1] as f32 - 1.2);
            let cleared = self.apply(&Edit::Write { cells: vec![cell], word: String::new() }).ok();
            let drawn = cleared.as_ref().map_or(self, |it| &it.0).drawn(&brush, vec![vec![cell]]);
            let (name, icon) = (name.to_owned(), drawn.and_then(|it| it.icon(corner, 1.4)));
            Tool {
                name,
                family: "Board",
                help,
                brush,
                gesture: Gesture::Area,
                parts: vec!["cells".into()],
                icon,
            }
        };
        // A `clue` statement may only run for cells that have a word.
        let marked = self.drawn(&Brush::Word("?".into()), vec![vec![cell]]);
        let choices = |it: &&Self| it.stamps().len();
        let stamps = marked
            .iter()
            .chain([self])
            .max_by_key(choices)
            .unwrap_or(self)
            .stamps()
            .into_iter()
            .filter(|_| self.parameter_map(false).is_some());
        let words = stamps
            .map(|it| tool(it, format!("Puts `{it}` on the board."), Brush::Word(it.to_owned())));
        let values = grid.value_names.iter().zip(0..).map(|(name, value)| {
            tool(name, format!("A cell that is given as {name}."), Brush::Given(value))
        });
        let rooms = self.parameter_map(true).map(|_| region_tools("Board", "room", None));
        words.chain(rooms.into_iter().flatten()).chain(values).collect()
    }

    fn tools(&self, family: &'static str, rule: &Definition) -> Vec<Tool> {
        let (signature, brush) = (Signature::new(rule), Brush::Rule(rule.name.clone()));
        let (mut gesture, strokes) = (signature.gesture(), signature.parts().len());
        let tried = |stroke: &[Cell]| {
            let further = |at: usize| {
                Vec::from_iter(stroke.iter().map(|&[row, column]| [row + at as i32, column]))
            };
            self.drawn(&brush, (0..strokes).map(further).collect())
        };
        let icon = match gesture {
            _ if !rule.is_rule => return Vec::new(),
            _ if signature.has(Slot::Map) => {
                return region_tools(family, "region", Some(&rule.name)).into();
            }
            Gesture::Switch if signature.has(Slot::Field) && tried(&[]).is_none() => {
                return Vec::new();
            }
            Gesture::Switch => None,
            Gesture::Outside => {
                tried(&[[0, 1], [1, 1]]).and_then(|it| it.icon((-0.85, -0.25), 1.5))
            }
            Gesture::Diagonal => tried(&[[0, 1], [1, 2]]).and_then(|it| it.icon((-0.85, 0.2), 1.5)),
            Gesture::Cell => tried(&[[2, 2]]).and_then(|it| it.icon((0.8, 0.8), 1.4)),
            Gesture::Corner => tried(&[[1, 1]]).and_then(|it| it.icon((0.4, 0.4), 1.2)),
            Gesture::Side => tried(&[[2, 1], [2, 2]]).and_then(|it| it.icon((1.0, 0.5), 1.0)),
            Gesture::Line | Gesture::Area => {
                let bend = [[2, 1], [1, 1], [1, 2], [2, 2]];
                let samples =
                    if strokes > 1 { [&bend[1..3]; 3] } else { [&bend[..3], &bend, &bend[..2]] };
                let sample = samples.into_iter().find_map(tried);
                let sketch = sample.as_ref().and_then(|it| it.sketch.as_ref());
                let shapes = sketch.and_then(|it| {
                    Some(&it.drawing.shapes[it.drawing.statements.last()?.1.clone()])
                });
                let is_line = |figure| matches!(figure, Figure::Line | Figure::Arrow);
                if shapes
                    .is_some_and(|all| !all.is_empty() && !all.iter().any(|it| is_line(it.figure)))
                {
                    gesture = Gesture::Area;
                }
                sample
                    .as_ref()
                    .filter(|_| shapes.is_some_and(|it| !it.is_empty()))
                    .and_then(|it| it.icon((0.04, 0.04), 1.94))
            }
        };
        let (name, help) = (rule.name.replace('_', " "), rule.doc.clone());
        let parts = signature.parts().into_iter().map(String::from).collect();
        vec![Tool { name, family, help, brush, gesture, parts, icon }]
    }
}

/// The map is that of a `rule`, or else a parameter.
fn region_tools(family: &'static str, noun: &str, rule: Option<&String>) -> [Tool; 2] {
    let new = (format!("new {noun}"), format!("The cells become a {noun} of their own."));
    let grow =
        (format!("extend {noun}"), format!("The cells join the {noun} of the first of them."));
    [(new, Brush::NewRegion(rule.cloned())), (grow, Brush::GrowRegion(rule.cloned()))].map(
        |((name, help), brush)| Tool {
            name,
            family,
            help,
            brush,
            gesture: Gesture::Area,
            parts: vec!["cells".into()],
            icon: None,
        },
    )
}
