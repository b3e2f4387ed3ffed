//! The board that scenes are painted on, and what `board.js` needs to paint them.

use serde_json::{Value, json};

use super::playback::Playback;
use crate::drawing::{Figure, Shape};
use crate::error::Result;
use crate::network::{Grid, Network};
use crate::render::svg::{CELL, Diagram, Xy};

const ARROWHEAD: &str = "<marker id=\"head\" viewBox=\"0 0 4 4\" refX=\"3.5\" refY=\"2\" \
    markerWidth=\"4\" markerHeight=\"4\" orient=\"auto\"><path d=\"M0 0 4 2 0 4z\"/></marker>";

/// It has no diagram if the model has no grid.
pub(super) struct Board(pub Option<Diagram>);

impl Board {
    /// It has the shapes of all values, hidden.
    pub fn new(network: &Network) -> Result<Self> {
        match network.grid() {
            Some(grid) => Ok(Self::of(grid, Diagram::new(network, network.drawing()?, None)?)),
            None => Ok(Self(None)),
        }
    }

    pub fn of(grid: &Grid, mut diagram: Diagram) -> Self {
        // A number on a board is its cell's given, and is not written twice.
        let is_text = |shape: &&Shape| grid.is_board() && shape.figure == Figure::Text;
        let texts = diagram.drawing.shapes.iter().filter(is_text);
        let written = Vec::from_iter(texts.map(|text| Xy::from(text.points[0])));
        diagram.drawn.extend(diagram.centres.extract_if(.., |cell| written.contains(&cell.1)));
        Self(Some(diagram))
    }

    /// The diagram, under empty layers for the script to fill.
    pub fn layers(&self) -> Option<String> {
        let markup = &self.0.as_ref()?.markup;
        Some(format!(
            "{ARROWHEAD}\n{markup}<g id=\"cells\"></g><path id=\"walls\"/><g id=\"arrows\"></g>\n"
        ))
    }

    pub fn picture(&self) -> Option<String> {
        let ([left, top, width, height], layers) = (self.0.as_ref()?.view_box, self.layers()?);
        Some(format!(
            "<svg id=\"board\" viewBox=\"{left} {top} {width} {height}\" role=\"img\" \
             aria-label=\"The board at this step\">\n{layers}</svg>\n"
        ))
    }

    pub fn data(&self, playback: &Playback) -> Value {
        let diagram = self.0.iter();
        let walls = diagram.clone().flat_map(|it| &it.borders).filter_map(|border| {
            let [a, b] = border.labels.map(|label| playback.numbering.position(label));
            Some((a?, b?, &border.path))
        });
        let answers = (diagram.clone().flat_map(|it| &it.conditions))
            .map(|all| all.iter().map(|it| playback.mark(it)).collect::<Option<Vec<_>>>());
        let (cells, drawn) =
            self.0.as_ref().map(|it| (&it.centres[..], &it.drawn[..])).unwrap_or_default();
        json!({
            "variables": playback.variables(cells, drawn),
            "answers": answers.collect::<Vec<_>>(),
            "scenes": playback.scenes,
            "hasCages": diagram.flat_map(|it| &it.drawing.shapes).any(is_cage),
            "walls": walls.collect::<Vec<_>>(),
            "cellSize": CELL,
        })
    }
}

/// A region with a label in its corner counts too.
fn is_cage(shape: &Shape) -> bool {
    shape.figure == Figure::Cage || (shape.figure == Figure::Region && !shape.label.is_empty())
}
