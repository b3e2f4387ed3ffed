//! The model that bare grids and graphs are put into, and the options that they are read under.

use std::path::Path;
use std::sync::OnceLock;

use crate::error::{Error, Result};
use crate::formats::{Format, Graph, GridWriter, MAX_SIDE, Notation, Shape, Symbols};
use crate::language::{Model, UsedFiles};
use crate::network::{Grid, Network, Objective, Parameter, Sense};
use crate::platform::files;
use crate::stop::Stop;

pub(super) const GRAPH_MODEL: &str = "coloring";

/// A grid's file may say that it is a Latin square.
pub(super) fn default_model(shape: Shape) -> &'static str {
    if shape.is_latin { "qwh" } else { "sudoku" }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub model: Option<String>,
    pub set: Vec<(String, String)>,
    pub digits: Option<Symbols>,
    pub format: Option<Format>,
    pub skip_unknown: bool,
    pub files: Option<UsedFiles>,
}

impl Options {
    /// The model with the parameters that were set.
    pub fn applied_to(&self, model: Model) -> Model {
        let model = model.using(self.files.clone());
        self.set.iter().fold(model, |model, (key, value)| model.set(key, value))
    }

    fn value_of(&self, parameter: &str) -> Option<&str> {
        self.set.iter().rfind(|(key, _)| key == parameter).map(|(_, value)| &**value)
    }
}

#[derive(Debug)]
pub(crate) struct Template {
    pub options: Options,
    pub notation: Notation,
    /// The model that the options name.
    chosen: Option<Model>,
    usual_side: OnceLock<Option<usize>>,
}

impl Template {
    pub fn new(options: Options, stop: &Stop) -> Result<Self> {
        let open = |name: &str| {
            Model::named(name).or_else(|unknown| {
                let is_path = name.contains(['.', '/', '\\']);
                let is_file = is_path || files::regular_len(Path::new(name)).is_ok();
                let read = || if is_file { Model::from_file(name) } else { Err(unknown) };
                Model::recalled(options.files.as_ref(), Path::new(name), read)
            })
        };
        let chosen = options.model.as_deref().map(open).transpose()?;
        let chosen = chosen.map(|model| options.applied_to(model));
        let notation = notation(&options, chosen.as_ref(), stop)?;
        Ok(Self { options, notation, chosen, usual_side: OnceLock::new() })
    }

    /// The chosen model, or else the shipped one of this name.
    pub fn model_or(&self, default: &str) -> Result<Model> {
        let shipped = || Ok(self.options.applied_to(Model::named(default)?));
        self.chosen.clone().map_or_else(shipped, Ok)
    }

    /// A text that begins with its [`opening`](Self::opening).
    pub fn model_of(&self, name: &str, text: String) -> Result<Model> {
        Ok(Model::from_bytes(name, None, text.into())?.using(self.options.files.clone()))
    }

    /// The side of the model's grid, if it is not told one.
    pub(super) fn usual_side(&self) -> Option<usize> {
        *self.usual_side.get_or_init(|| {
            let network = self.model_or(default_model(Shape::default())).ok()?.load().ok()?;
            network.grid().map(|grid| grid.width)
        })
    }

    pub fn writer(&self, shape: Shape, is_one_line: bool) -> GridWriter {
        let (symbols, values) =
            (self.notation.symbols_for(shape), self.notation.values_at(shape.side));
        GridWriter::new(shape, symbols, values, is_one_line)
    }

    pub(super) fn load_grid(&self, shape: Shape, stop: &Stop) -> Result<Network> {
        let model = self.model_or(default_model(shape))?.with_inferred_size(shape.side);
        let network = model.load_within(stop)?;
        check_fit(network.grid(), shape.side, &self.notation).map(|()| network)
    }

    /// If nothing gives a number of colours, it has as many as a greedy colouring could need, and
    /// the objective of using the fewest, unless its model has another.
    pub(super) fn load_graph(&self, graph: &Graph, stop: &Stop) -> Result<Network> {
        let mut model = self.model_or(GRAPH_MODEL)?;
        let lists = graph.lists.iter().map(|(vertex, colors)| format!("[{vertex}, {colors:?}],"));
        let lists = Some(lists.collect::<String>()).filter(|lists| !lists.is_empty());
        let own =
            [("vertices", graph.vertices.to_string()), ("edges", format!("{:?}", graph.edges))];
        for (parameter, value) in
            own.into_iter().chain(lists.map(|it| ("lists", format!("[{it}]"))))
        {
            if self.options.value_of(parameter).is_some() {
                return Err(Error::usage(format!(
                    "the graph has its own {parameter}, so --set cannot give them"
                )));
            }
            model = model.set(parameter, &value);
        }
        if self.options.value_of("colors").is_some() {
            return model.load_within(stop);
        }
        let colors = graph.listed_colors().unwrap_or_else(|| graph.max_degree() + 1);
        let mut network = model.set("colors", &colors.to_string()).load_within(stop)?;
        if graph.lists.is_empty() && network.objective().is_none() {
            network.set_objective(fewest_colors(&network, graph, colors)?)?;
        }
        Ok(network)
    }
}

/// The greatest colour of a vertex. That is their number only if the model begins with a variable
/// for each vertex, and does nothing with `colors` but declare variables.
fn fewest_colors(network: &Network, graph: &Graph, colors: usize) -> Result<Objective> {
    const REMEDY: &str = "give the graph a number of colours with --set colors=K";

    let is_color = |&var: &_| network.bounds(var) == (1, colors as i64);
    let computes = |line: &str| {
        let code = line.split('#').next().unwrap_or_default().trim();
        let code = code.strip_suffix("1..colors").unwrap_or(code);
        let mut words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
        !code.starts_with("param ")
            && !code.starts_with(&format!("use {GRAPH_MODEL}("))
            && words.any(|word| word == "colors")
    };
    let is_plain = !network.source().is_some_and(|text| text.lines().any(computes));
    match network.variables().get(..graph.vertices) {
        Some(vertices) if is_plain && vertices.iter().all(is_color) => {
            let mut objective = Objective::new(Sense::Minimize, vertices.to_vec());
            objective.implied = Some(REMEDY);
            Ok(objective)
        }
        _ => Err(Error::unsuitable(format!(
            "the model uses `colors` for more than the values of its vertices; \
             state its objective, or {REMEDY}"
        ))),
    }
}

/// A chosen model may have values other than 1 to the side of its grid, which the reader must know.
fn notation(options: &Options, chosen: Option<&Model>, stop: &Stop) -> Result<Notation> {
    let size = options.value_of("size").and_then(|size| size.parse().ok());
    let mut notation = Notation {
        symbols: options.digits.clone().unwrap_or_default(),
        side: size,
        values: None,
        skips_unknown: options.skip_unknown,
        has_model: options.model.is_some(),
        has_boxes: options.value_of("box").is_some(),
        maps: Vec::new(),
    };
    notation.side.take_if(|side| !(1..=MAX_SIDE).contains(side));
    // If it does not load at its default size, the error comes up when the size is known.
    let network = match chosen.map(|model| model.load_within(stop)) {
        Some(Err(error)) if error.is_stop() => return Err(error),
        loaded => loaded.and_then(Result::ok),
    };
    if let (Some(model), Some(script)) =
        (chosen, network.as_ref().and_then(|it| it.script.as_ref()))
        && script.declares_clues
    {
        let is_open = |it: &Parameter| {
            it.value.is_string() && model.declares(&it.name) && options.value_of(&it.name).is_none()
        };
        notation.maps = script
            .source
            .survey(None)?
            .parameters
            .into_iter()
            .filter(is_open)
            .map(|it| it.name)
            .collect();
    }
    if let Some(grid) = network
        .as_ref()
        .and_then(Network::grid)
        .filter(|it| !it.is_drawn() && notation.maps.is_empty())
    {
        let (low, high) = grid.bounds();
        let values = high.abs_diff(low) as usize + 1;
        notation.values = Some(values.min(MAX_SIDE)).filter(|_| values != grid.width);
        if low == 0 && options.digits.is_none() {
            let from_zero = (0..values as u32).map_while(|digit| char::from_digit(digit, 36));
            notation.symbols = Symbols::new(&from_zero.collect::<String>().to_uppercase())?;
        }
    }
    if notation.values.is_none() {
        notation.side = notation.side.or(notation.symbols.chosen().map(<[char]>::len));
    }
    Ok(notation)
}

fn check_fit(grid: Option<&Grid>, side: usize, notation: &Notation) -> Result<()> {
    let problem = match grid {
        None => "the model has no grid to put the puzzle in".to_owned(),
        Some(Grid { height, width, .. }) if (*height, *width) != (side, side) => {
            format!("the puzzle is {side}x{side}, but the model's grid is {height}x{width}")
        }
        Some(grid) if grid.cells.contains(&None) => {
            "the model's grid has holes; give its digits in a model file, with `givens`".to_owned()
        }
        Some(grid) if grid.bounds().0 != 1 && notation.symbols.chosen().is_none() => {
            format!(
                "the model's values begin at {}; name their symbols with --digits",
                grid.bounds().0
            )
        }
        Some(_) => return Ok(()),
    };
    Err(Error::unsuitable(problem))
}
