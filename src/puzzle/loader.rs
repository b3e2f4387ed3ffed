//! Gives what was read its network. Bare grids share one for each size.

use std::sync::{Arc, Mutex};

use super::base::{Base, Kind, Unread};
use super::stream::{Content, Piece};
use super::template::{Options, Template};
use super::{LoadedPuzzles, Puzzle, shown};
use crate::error::{Error, Result};
use crate::flatzinc;
use crate::formats::{Graph, Grid, Import, Shape, Variant};
use crate::language::Model;
use crate::platform::threads::lock;
use crate::search::Settings;
use crate::stop::Stop;

pub(crate) struct Loader {
    pub template: Arc<Template>,
    by_shape: Mutex<Vec<(Shape, Result<Arc<Base>>)>>,
}

impl Loader {
    pub fn new(options: Options, stop: &Stop) -> Result<Self> {
        Ok(Self { template: Arc::new(Template::new(options, stop)?), by_shape: Mutex::default() })
    }

    /// The first of a piece, which takes all the `warnings` so far.
    pub(super) fn puzzle(
        &self,
        piece: Piece,
        settings: &Settings,
        warnings: &mut Vec<String>,
    ) -> Result<Puzzle> {
        let loaded = self.load(piece, &settings.pinned(), warnings)?;
        Ok(Puzzle { warnings: std::mem::take(warnings), ..loaded.puzzle(0) })
    }

    /// The `settings` bound its time, and that of the search that vets a link's own solution.
    pub fn load(
        &self,
        piece: Piece,
        settings: &Settings,
        warnings: &mut Vec<String>,
    ) -> Result<LoadedPuzzles> {
        let (name, stop) = (&*piece.name, &settings.stop);
        let base = match piece.content? {
            Content::Grids(batch) => {
                let base =
                    self.grid(batch.shape, stop).map_err(|it| it.on_line(name, batch.line))?;
                let (line, cells) = (batch.line, batch.cells());
                return Ok(LoadedPuzzles {
                    line,
                    cells,
                    codes: batch.codes,
                    ..LoadedPuzzles::of(base, name)
                });
            }
            Content::Model(model) => self.model(name, model, stop)?,
            Content::FlatZinc(text) => self.flatzinc(name, &text, stop, warnings)?,
            Content::Maps(maps) => {
                let text = self
                    .template
                    .opening("", &Vec::from_iter(maps.iter().map(|it| (&*it.0, it.1.clone()))));
                let model = self.template.model_of(&format!("{name} as a model"), text)?;
                Base::new(model.load_within(stop)?, Kind::Model, &self.template, Shape::default())?
            }
            Content::Import(import) => self.import(name, import, settings, warnings)?,
            Content::Variant(variant) => {
                let base = self.variant(name, &variant, stop, warnings);
                base.map_err(|error| error.on_line(name, variant.grid.line()))?
            }
            Content::Graph(graph) => self.graph(name, graph, stop, warnings)?,
        };
        Ok(LoadedPuzzles::of(base, name))
    }

    fn grid(&self, shape: Shape, stop: &Stop) -> Result<Arc<Base>> {
        let mut by_shape = lock(&self.by_shape);
        if let Some((_, known)) = by_shape.iter().find(|known| known.0 == shape) {
            return known.clone();
        }
        let base = self.template.load_grid(shape, stop).and_then(|network| {
            let kind = Kind::Grid(Arc::clone(&self.template), shape);
            Base::new(network, kind, &self.template, shape).map(Arc::new)
        });
        by_shape.push((shape, base.clone()));
        base
    }

    fn model(&self, name: &str, model: Model, stop: &Stop) -> Result<Base> {
        let options = &self.template.options;
        if options.model.is_some() {
            return Err(Error::usage(format!(
                "{name} is a model itself, so --model does not apply to it"
            )));
        }
        let network = options.applied_to(model).load_within(stop)?;
        Base::new(network, Kind::Model, &self.template, Shape::default())
    }

    fn flatzinc(
        &self,
        name: &str,
        text: &[u8],
        stop: &Stop,
        warnings: &mut Vec<String>,
    ) -> Result<Base> {
        let Options { model, set, digits, .. } = &self.template.options;
        if model.is_some() || !set.is_empty() || digits.is_some() {
            return Err(Error::usage(format!(
                "{name} is FlatZinc, so --model, --set and --digits do not apply to it"
            )));
        }
        let loaded = flatzinc::load(name, text, stop)?;
        warnings.extend(loaded.warnings.iter().map(|warning| format!("{name}: {warning}")));
        let mut base = Base::plain(loaded.network);
        base.kind = Kind::FlatZinc(loaded.outputs);
        Ok(base)
    }

    fn import(
        &self,
        name: &str,
        import: Import,
        settings: &Settings,
        warnings: &mut Vec<String>,
    ) -> Result<Base> {
        warnings.extend(import.warnings.iter().map(|warning| format!("{name}: {warning}")));
        let model = Model::from_bytes(&format!("{name} as a model"), None, import.text.into())?;
        let mut base = self.model(name, model.sealed(), &settings.stop)?;
        base.unread = Unread(import.unread);

        if let Some(difference) = import.shown.and_then(|it| shown::difference(&it, &base.network))
        {
            let cause =
                format!("{name}: the link was changed after its model was written: {difference}");
            self.doubt(cause, "solves that model", warnings)?;
        }
        let Some(solution) = import.solution else { return Ok(base) };
        if let Some(objection) = base.strategy(settings.clone())?.objection_to(&solution)? {
            let unread =
                if base.unread.is_empty() { String::new() } else { format!(" ({})", base.unread) };
            let cause = format!(
                "{name}: the puzzle carries a solution that breaks {objection}, \
                 so its rules may not be as they are read{unread}"
            );
            self.doubt(cause, "solves it as it is read", warnings)?;
        }
        Ok(base)
    }

    /// An error, unless the user chose to go on.
    fn doubt(&self, cause: String, otherwise: &str, warnings: &mut Vec<String>) -> Result<()> {
        if !self.template.options.skip_unknown {
            return Err(Error::input(format!("{cause}; --skip-unknown {otherwise}")));
        }
        warnings.push(cause);
        Ok(())
    }

    fn variant(
        &self,
        name: &str,
        variant: &Variant,
        stop: &Stop,
        warnings: &mut Vec<String>,
    ) -> Result<Base> {
        let (template, shape) = (&self.template, variant.grid.shape());
        if let Grid::Marks(marks) = &variant.grid
            && let Some(cell) = marks.cells.iter().position(Vec::is_empty)
        {
            let (line, row, column) = (marks.line, cell / shape.side + 1, cell % shape.side + 1);
            warnings.push(format!("{name}: line {line}: r{row}c{column} has no candidate"));
        }
        let has_model = template.options.model.is_some();
        let lowest = if has_model { self.grid(shape, stop)?.lowest() } else { 1 };
        let text = template.text_of_variant(variant, lowest);
        let network = template.model_of(name, text)?.load_within(stop)?;
        let marks = variant.only_marks().cloned();
        let kind = marks.map_or(Kind::Model, |marks| Kind::Marks(Arc::clone(template), marks));
        Base::new(network, kind, template, shape)
    }

    fn graph(
        &self,
        name: &str,
        graph: Graph,
        stop: &Stop,
        warnings: &mut Vec<String>,
    ) -> Result<Base> {
        let placed = |(line, oddity): &(usize, String)| format!("{name}: line {line}: {oddity}");
        warnings.extend(graph.warnings.iter().map(placed));
        let network = self.template.load_graph(&graph, stop)?;
        let kind = Kind::Graph(Arc::clone(&self.template), graph);
        Base::new(network, kind, &self.template, Shape::default())
    }
}
