//! What a document has in it, for the lists and forms of a page.

use std::hash::{DefaultHasher, Hash, Hasher};

use hashbrown::{HashMap, HashSet};
use serde::Serialize;

use super::calls::bind;
use super::document::{Cell, Document, OFF, named_cells};
use super::layout::Layout;
use super::signature::Slot;
use crate::error::Error;
use crate::formats::heading;
use crate::language::library;
use crate::language::outline::{Call, Definition, Form, Statement};
use crate::network::{Erasure, Passage, Place};
use crate::tasks::setting::Clue;

/// All that a page shows of a [`Document`], but for its picture and its tools.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Outline {
    /// Why it does not load, or else why it cannot be drawn.
    pub error: Option<Error>,
    /// The line and the column of the text that the error comes from, both from 1.
    pub mistake: Option<(usize, usize)>,
    /// It has none if it has no grid, or no sketch.
    pub grid: Option<Layout>,
    /// The `Title`, the `Author` and the `Rules`.
    pub heading: Vec<Field>,
    /// Those of its kind, but for its size and its maps.
    pub parameters: Vec<Field>,
    /// Its statements that are clues, and the layers that it uses.
    pub clues: Vec<Entry>,
    /// It changes whenever the [palette](Document::palette) may.
    pub palette_key: String,
}

/// Something that the setter types.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// What it is called in the text.
    pub name: String,
    /// It is empty if the text gives none.
    pub value: String,
    /// What holds then.
    pub default: Option<String>,
}

/// A statement that is a clue.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Entry {
    /// It holds until the text changes. The shapes of the clue have it as their `data-clue`.
    pub id: usize,
    /// Its first line and its last, from 1.
    pub lines: [usize; 2],
    /// As it would be written if it were on.
    pub text: String,
    /// The rule that it calls, or the layer that it uses.
    pub rule: Option<String>,
    /// Whether it counts.
    pub is_on: bool,
    /// False for one that holds, and that the picture does not show.
    pub is_drawn: bool,
    /// Those that it names or is about. A rule of the whole grid has none.
    pub cells: Vec<Cell>,
    /// Whether [`Edit::Cells`](super::Edit::Cells) applies to it.
    pub has_path: bool,
    /// Its arguments that are not drawn.
    pub fields: Vec<Field>,
}

/// Where a [`Clue`] is.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Location {
    /// What it is called.
    pub text: String,
    /// Its [`Entry::id`], unless it is a given or part of a board.
    pub id: Option<usize>,
    /// Those that it names or is about.
    pub cells: Vec<Cell>,
}

impl Document {
    /// What is in it.
    pub fn outline(&self) -> Outline {
        let told = self.sketch.as_ref().map(|it| it.puzzle.paragraphs(&it.drawing).join("\n"));
        let heading =
            heading::LABELS.into_iter().zip([None, None, told]).map(|(label, default)| {
                let value = heading::read(&self.text, label).unwrap_or_default();
                Field { name: label.to_owned(), value, default }
            });
        Outline {
            error: self.fault().cloned(),
            mistake: self.fault().and_then(|error| error.position()?.in_own_file),
            grid: self.layout().ok(),
            heading: heading.collect(),
            parameters: self.parameters(),
            clues: self.entries(),
            palette_key: self.palette_key(),
        }
    }

    /// Finds clues that a solver of its [puzzle](Self::puzzle) has named.
    pub fn locate(&self, clues: &[Clue]) -> Vec<Location> {
        let passages = self.passages();
        let locate = |clue: &Clue| {
            let passage = clue.start.and_then(|start| passages.get(&start));
            let id = clue.start.filter(|&start| self.statement(start).is_ok());
            let code = if id.is_some() { clue.text() } else { "" };
            Location {
                text: clue.text().to_owned(),
                id,
                cells: self.cells_of(code, passage.copied()),
            }
        };
        clues.iter().map(locate).collect()
    }

    /// By their first bytes.
    fn passages(&self) -> HashMap<usize, &Passage> {
        let scripts = self.sketch.iter().flat_map(|it| &it.network().script);
        let passages = scripts.flat_map(|script| &script.passages);
        passages.filter_map(|it| Some((it.spans.first()?.start, it))).collect()
    }

    fn cells_of(&self, code: &str, passage: Option<&Passage>) -> Vec<Cell> {
        let (Some(sketch), Ok(grid)) = (&self.sketch, self.grid()) else { return Vec::new() };
        let cell = |(row, column)| [row as i32, column as i32];
        let named = named_cells(code);
        let constraints = match passage {
            Some(Passage { erasure: Erasure::Declared { cell: Some(at), .. }, .. }) => {
                return vec![cell(grid.position(*at))];
            }
            Some(passage) if named.len() < 2 => {
                &sketch.network().constraints()[passage.constraints.clone()]
            }
            _ => return named,
        };
        let places = constraints
            .iter()
            .flat_map(|it| it.relation.scope())
            .filter_map(|it| grid.place_of(it));
        let mut cells = Vec::from_iter(places.filter_map(Place::as_cell).map(cell));
        cells.sort_unstable();
        cells.dedup();
        let is_local =
            cells.len() <= grid.height.max(grid.width) || 2 * cells.len() <= grid.cells.len();
        if is_local && !cells.is_empty() { cells } else { named }
    }

    fn entries(&self) -> Vec<Entry> {
        let (passages, rules) = (self.passages(), self.definitions());
        let givens = HashSet::<_>::from_iter(self.givens().map(|it| it.0.span.start));
        let drawn = self.sketch.iter().flat_map(|it| &it.drawing.statements);
        let drawn = HashSet::<_>::from_iter(drawn.filter(|it| !it.1.is_empty()).map(|it| it.0));
        // Where a file has a board of its own, its other statements are the rules.
        let has_own_board = self.sketch.as_ref().is_some_and(|it| it.drawing.statements.is_empty());
        let (mut line, mut counted) = (1, 0);
        let entry = |statement @ Statement { span, form }: &Statement| {
            let (id, is_on) = (span.start, self.is_on(statement));
            let call = match form {
                Form::Use(call) if library::layers().any(|it| it.name == call.name) => Some(call),
                _ if givens.contains(&id) || has_own_board && is_on => return None,
                Form::Call(call) => Some(call),
                Form::Condition => None,
                Form::Use(_) | Form::Declaration => return None,
            };
            let text = self.text[span.clone()].replace(&format!("\n{OFF}"), "\n");
            line += self.text[std::mem::replace(&mut counted, id)..id].matches('\n').count();
            let rule = call.filter(|_| is_on && matches!(form, Form::Call(_)));
            let rule =
                rule.and_then(|call| Some((call, rules.iter().find(|it| it.name == call.name)?)));
            Some(Entry {
                id,
                lines: [line, line + text.matches('\n').count()],
                rule: call.map(|call| call.name.clone()),
                is_on,
                // Fog is drawn by no statement of its own, and has no passage.
                is_drawn: drawn.contains(&id) || !passages.contains_key(&id),
                cells: self.cells_of(&text, passages.get(&id).copied()),
                has_path: rule.is_some_and(|(call, rule)| self.path(call, rule).is_some()),
                fields: rule.map(|(call, rule)| self.fields(call, rule)).unwrap_or_default(),
                text,
            })
        };
        self.statements.iter().filter_map(entry).collect()
    }

    fn fields(&self, call: &Call, rule: &Definition) -> Vec<Field> {
        let typed = bind(call, rule)
            .into_iter()
            .filter(|it| matches!(it.slot, Slot::Field | Slot::Optional));
        let fields = typed.map(|it| {
            let value = it.span.map_or("", |span| &self.text[span]);
            let value = if value == "none" && it.slot == Slot::Field { "" } else { value };
            Field {
                name: it.parameter.name.clone(),
                value: value.to_owned(),
                default: it.parameter.default.clone(),
            }
        });
        fields.filter(|it| !it.value.contains('\n')).collect()
    }

    fn parameters(&self) -> Vec<Field> {
        let all = self.sketch.iter().flat_map(|it| &it.survey.parameters);
        let is_size = |name| self.grid().is_ok() && ["size", "height", "width"].contains(&name);
        let fields = all.filter(|it| !is_size(&it.name)).map(|it| Field {
            name: it.name.clone(),
            value: it.span.clone().map_or("", |span| &self.text[span]).to_owned(),
            default: Some(it.value.to_string().replace("null", "none").replace(',', ", ")),
        });
        let is_map = |it: &Field| it.default.as_ref().is_some_and(|it| it.contains("\\n"));
        fields.filter(|it| !is_map(it) && !it.value.contains('\n')).collect()
    }

    fn palette_key(&self) -> String {
        let mut hasher = DefaultHasher::new();
        let declarations = self.statements.iter().filter(|it| matches!(it.form, Form::Declaration));
        declarations.for_each(|it| self.text[it.span.clone()].hash(&mut hasher));
        self.own_definitions().iter().for_each(|it| it.doc.hash(&mut hasher));
        self.uses()
            .filter(|it| it.1 != library::VARIANTS_NAME)
            .for_each(|it| it.1.hash(&mut hasher));
        self.grid().ok().map(|grid| (grid.height, grid.width)).hash(&mut hasher);
        format!("{:x}", hasher.finish())
    }
}
