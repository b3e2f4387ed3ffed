//! Loads and compiles the model that each puzzle needs: once for each size of grid.

mod sources;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use super::options::Source;
use super::output::lock;
use crate::engine::Var;
use crate::error::{Error, Result};
use crate::formats::{Batch, MAX_SIDE, Notation, Shape, Symbols, Variant};
use crate::language::Model;
use crate::network::{Grid, Network};
use crate::render::{Printer, Style, Unread};
use crate::search::{Givens, Settings, Strategy};
use crate::stop::Stop;

const DEFAULT_MODEL: &str = "sudoku";
/// The default for a grid whose file says that it is a Latin square.
const LATIN_MODEL: &str = "qwh";

/// All that is needed to answer the puzzles of one network.
pub(super) struct Prepared {
    pub strategy: Strategy,
    pub printer: Printer,
    /// The value of a grid's first symbol.
    pub lowest: i64,
    /// What the input is written in.
    pub symbols: Symbols,
    /// The input writes values past 9 as numbers.
    pub has_numbers: bool,
    /// The parts of the input that only a person can read.
    pub unread: Unread,
}

impl Prepared {
    /// Those of the first grid of a batch.
    pub fn givens(&self, batch: Option<&Batch>) -> Vec<(Var, i64)> {
        let Some(batch) = batch else { return Vec::new() };
        let grid = Givens::new(&batch.codes, batch.cells(), self.lowest);
        let cells = self.strategy.compiled.network.variables().iter().zip(grid.codes(0));
        cells.filter(|given| *given.1 != 0).map(|(&var, &code)| (var, grid.value(code))).collect()
    }
}

pub(super) struct Models<'a> {
    pub source: &'a Source,
    pub settings: Settings,
    pub style: Style,
    /// What grids are poured into.
    pub mould: Model,
    pub notation: Notation,
    by_shape: Mutex<Vec<(Shape, Result<Arc<Prepared>>)>>,
    /// The side of the mould's grid, if it is not told one.
    usual_side: OnceLock<Option<usize>>,
}

impl<'a> Models<'a> {
    pub fn new(source: &'a Source, settings: Settings, style: Style) -> Result<Self> {
        let name = source.model.as_deref().unwrap_or(DEFAULT_MODEL);
        let is_path = name.contains(['.', '/', '\\']);
        let mould = match Model::named(name) {
            Err(_) if is_path || Path::new(name).is_file() => Model::from_file(name),
            shipped => shipped,
        };
        let mould = with_settings(mould?, source);
        let notation = notation(source, source.model.is_some().then_some(&mould), &settings.stop)?;
        Ok(Self {
            source,
            settings,
            style,
            mould,
            notation,
            by_shape: Mutex::default(),
            usual_side: OnceLock::new(),
        })
    }

    pub fn for_file(&self, name: &str, model: Model) -> Result<Prepared> {
        if self.source.model.is_some() {
            return Err(Error::input(format!(
                "{name} is a model itself, so --model does not apply to it"
            )));
        }
        self.load(&with_settings(model, self.source), Shape::default())
    }

    /// With it comes whether this is the first time that the shape was asked for.
    pub fn for_grids(&self, shape: Shape) -> (Result<Arc<Prepared>>, bool) {
        let mut by_shape = lock(&self.by_shape);
        if let Some((_, known)) = by_shape.iter().find(|known| known.0 == shape) {
            return (known.clone(), false);
        }
        let mould = match shape.is_latin && self.source.model.is_none() {
            true => Model::named(LATIN_MODEL).map(|model| with_settings(model, self.source)),
            false => Ok(self.mould.clone()),
        };
        let prepared = mould.and_then(|mould| {
            let network = mould.with_inferred_size(shape.side).load_within(&self.settings.stop)?;
            check_fit(network.grid(), shape.side, &self.notation)?;
            self.prepare(network, shape)
        });
        by_shape.push((shape, prepared.clone()));
        (prepared, true)
    }

    pub fn for_variant(&self, name: &str, variant: &Variant) -> Result<(Prepared, Model)> {
        let shape = variant.grid.shape();
        let lowest = if self.source.model.is_some() { self.for_grids(shape).0?.lowest } else { 1 };
        let model = Model::from_bytes(name, None, self.source_of_variant(variant, lowest).into())?;
        Ok((self.load(&model, shape)?, model))
    }

    /// For a puzzle with a model of its own, whose loading is part of its time.
    pub fn load(&self, model: &Model, shape: Shape) -> Result<Prepared> {
        let settings = self.settings.pinned();
        let network = Arc::new(model.load_within(&settings.stop)?);
        self.with_printer(Strategy::new(network, settings)?, shape)
    }

    /// Answers are written as grids of `shape` were. The default shape is the usual way.
    pub fn prepare(&self, network: Network, shape: Shape) -> Result<Arc<Prepared>> {
        let strategy = Strategy::new(Arc::new(network), self.settings.clone())?;
        self.with_printer(strategy, shape).map(Arc::new)
    }

    pub fn with_printer(&self, strategy: Strategy, shape: Shape) -> Result<Prepared> {
        let lowest = strategy.compiled.network.grid().map_or(1, |grid| grid.bounds().0);
        let symbols = self.notation.symbols_for(shape);
        let mut printer =
            Printer::new(&strategy.compiled, self.style, &symbols, shape.has_numbers)?;
        if self.style == Style::Text && io::stdout().is_terminal() {
            let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
                || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
            printer.suit_terminal(!is_plain);
        }
        Ok(Prepared {
            strategy,
            printer,
            lowest,
            symbols,
            has_numbers: shape.has_numbers,
            unread: Unread::default(),
        })
    }
}

pub(super) fn with_settings(model: Model, source: &Source) -> Model {
    source.set.iter().fold(model, |model, (key, value)| model.set(key, value))
}

/// A chosen model may have values other than 1 to the side of its grid, which the reader must know.
fn notation(source: &Source, chosen: Option<&Model>, stop: &Stop) -> Result<Notation> {
    let size =
        source.set.iter().rfind(|(key, _)| key == "size").and_then(|(_, size)| size.parse().ok());
    let mut notation = Notation {
        symbols: source.digits.clone().unwrap_or_default(),
        side: size,
        values: None,
        skips_unknown: source.skip_unknown,
        has_model: source.model.is_some(),
        has_boxes: source.set.iter().any(|(key, _)| key == "box"),
    };
    notation.side.take_if(|side| !(1..=MAX_SIDE).contains(side));
    // If it does not load at its default size, the error comes up when the size is known.
    let network = match chosen.map(|model| model.load_within(stop)) {
        Some(Err(error)) if error.is_stop() => return Err(error),
        loaded => loaded.and_then(Result::ok),
    };
    if let Some(grid) = network.as_ref().and_then(Network::grid) {
        let (low, high) = grid.bounds();
        let values = high.abs_diff(low) as usize + 1;
        notation.values = Some(values.min(MAX_SIDE)).filter(|_| values != grid.width);
        if low == 0 && source.digits.is_none() {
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
        None => "the model has no grid to pour the puzzle into".to_owned(),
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
    Err(Error::input(problem))
}
