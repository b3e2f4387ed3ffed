//! The text of the model that a grid, a variant or a graph amounts to.

use super::Puzzle;
use super::base::Kind;
use super::template::{GRAPH_MODEL, Template, default_model};
use crate::error::{Error, Result};
use crate::formats::{Graph, Grid, Marks, Shape, Variant, model_text};
use crate::language::Model;
use crate::network::Source;
use crate::search::Givens;

const ITEMS_ON_A_LINE: usize = 8;

impl Puzzle {
    /// Its model file, followed by any others that it uses.
    pub(crate) fn self_contained_file(&self) -> Result<String> {
        let text = self.model_file()?;
        match (&self.base.kind, &self.base.network.script) {
            (Kind::Model, Some(script)) => script.source.self_contained(&text),
            (Kind::Grid(template, _) | Kind::Marks(template, _) | Kind::Graph(template, _), _) => {
                template.model_of("<text>", text.clone())?.self_contained(&text)
            }
            _ => Model::from_text(&text)?.self_contained(&text),
        }
    }

    pub(crate) fn model_file(&self) -> Result<String> {
        let (network, name, givens) = (&self.base.network, &self.name, self.givens());
        let text = match (&self.base.kind, &network.script) {
            (Kind::Grid(template, shape), _) if givens.codes(0).len() == shape.side.pow(2) => {
                return Ok(template.opening_for(*shape, None) + &paragraph(map(*shape, givens)));
            }
            (Kind::Graph(template, graph), _) => {
                let seeks_fewest = network.objective().is_some_and(|it| it.implied.is_some());
                // Only the shipped model is known to call its variables `color`.
                if seeks_fewest && template.options.model.is_some() {
                    network.refuse_objective("`convert`")?;
                }
                Some(template.text_of_graph(graph, seeks_fewest))
            }
            (Kind::Model, Some(script)) if script.lacks_settings => {
                return Err(Error::usage(format!(
                    "{name} is written out as it is, so --set would be lost; edit the model file instead"
                )));
            }
            (Kind::FlatZinc(_), _) => {
                return Err(Error::unsuitable("FlatZinc cannot be written as a model file"));
            }
            _ => network.source().map(str::to_owned),
        };
        let lost = || Error::unsuitable("a model file cannot say what was added in Rust");
        let line = |(var, value)| format!("{} == {value}\n", self.name_of(var));
        Ok(text.ok_or_else(lost)? + &paragraph(self.given_values().into_iter().map(line).collect()))
    }
}

impl Template {
    /// `lowest` is the value of the first symbol.
    pub(super) fn text_of_variant(
        &self,
        Variant { grid, boxes, calls }: &Variant,
        lowest: i64,
    ) -> String {
        let cells = match grid {
            Grid::Givens(batch) => {
                map(batch.shape, Givens::new(&batch.codes, batch.cells(), lowest))
            }
            Grid::Marks(marks) => self.confinements(marks, lowest),
        };
        let library = if calls.is_empty() { "" } else { "use variants\n" };
        self.opening_for(grid.shape(), *boxes)
            + library
            + &paragraph(calls.clone())
            + &paragraph(cells)
    }

    fn confinements(&self, marks: &Marks, lowest: i64) -> String {
        let (side, all) = (marks.shape.side, self.notation.values_at(marks.shape.side));
        let mut statements = String::new();
        for (cell, codes) in marks.cells.iter().enumerate().filter(|cell| cell.1.len() < all) {
            let values: Vec<i64> = codes.iter().map(|&code| lowest + i64::from(code) - 1).collect();
            statements += &format!("r{}c{} in {values:?}\n", cell / side + 1, cell % side + 1);
        }
        statements
    }

    fn text_of_graph(&self, graph: &Graph, seeks_fewest: bool) -> String {
        let edges = graph.edges.iter().map(|edge| format!("{edge:?}"));
        let mut arguments = vec![("vertices", graph.vertices.to_string()), ("edges", list(edges))];
        if let Some(colors) = graph.listed_colors() {
            let lists =
                graph.lists.iter().map(|(vertex, colors)| format!("[{vertex}, {colors:?}]"));
            arguments.extend([("colors", colors.to_string()), ("lists", list(lists))]);
        }
        arguments.extend(seeks_fewest.then(|| ("colors", (graph.max_degree() + 1).to_string())));
        let objective = if seeks_fewest { "\nminimize max(color)\n" } else { "" };
        self.opening(GRAPH_MODEL, &arguments) + objective
    }

    fn opening_for(&self, shape: Shape, boxes: Option<(usize, usize)>) -> String {
        let size =
            (self.usual_side() != Some(shape.side)).then(|| ("size", shape.side.to_string()));
        let boxes = boxes.map(|(height, width)| ("box", format!("{height}x{width}")));
        let arguments: Vec<_> = size.into_iter().chain(boxes).collect();
        self.opening(default_model(shape), &arguments)
    }

    /// The file up to its `use`, which passes what `--set` gives, and these arguments otherwise.
    pub(crate) fn opening(&self, default_model: &str, arguments: &[(&str, String)]) -> String {
        let name = self.options.model.as_deref().unwrap_or(default_model);
        let model = match Model::named(name) {
            Ok(_) => name.to_owned(),
            Err(_) => format!("{name:?}").replace('{', "\\{").replace('}', "\\}"),
        };
        let set = self.options.set.iter().map(|(key, value)| (key.as_str(), value));
        let mut passed: Vec<(&str, &String)> = Vec::new();
        for (key, value) in arguments.iter().map(|(key, value)| (*key, value)).chain(set) {
            passed.retain(|earlier| earlier.0 != key);
            passed.push((key, value));
        }
        let passed: Vec<_> = passed.iter().map(|(key, value)| format!("{key} = {value}")).collect();
        match passed.join(", ").as_str() {
            "" => format!("pencilmark 1\n\nuse {model}\n"),
            passed => format!("pencilmark 1\n\nuse {model}({passed})\n"),
        }
    }
}

fn map(shape: Shape, grid: Givens) -> String {
    let given = |&code| (code != 0).then(|| grid.value(code));
    model_text::givens(&grid.codes(0).iter().map(given).collect::<Vec<_>>(), shape.side)
}

fn paragraph(text: String) -> String {
    if text.is_empty() { text } else { format!("\n{text}") }
}

fn list(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    let lines = items.chunks(ITEMS_ON_A_LINE).map(|items| format!("  {},\n", items.join(", ")));
    format!("[\n{}]", lines.collect::<String>())
}
