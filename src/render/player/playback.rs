//! What the player plays: variables with their pencil marks, and scenes that change them.
//! `board.js` declares the same shapes.

use serde::Serialize;
use serde_json::{Value, json};

use crate::engine::Var;
use crate::error::Result;
use crate::explain::Mark;
use crate::puzzle::Base;
use crate::render::explain::Numbering;
use crate::render::printer::by_variable;
use crate::render::svg::Xy;
use crate::tasks::check_watchable;

/// In a grid with more values, each cell packs the marks that it starts with.
const MAX_FIXED_SLOTS: u64 = 16;

/// One position, with what is about to change in it and why. Its marks and variables are the
/// numbers that [`Playback`] gives them.
#[derive(Default, Serialize)]
pub(super) struct Scene {
    /// A class in the style sheet.
    pub kind: &'static str,
    pub heading: &'static str,
    pub text: String,
    /// The scene whose outcome it starts from.
    pub after: Option<usize>,
    pub depth: usize,
    pub removed: Vec<usize>,
    pub placed: Vec<usize>,
    pub causes: Vec<usize>,
    /// What a chain takes to be true, and to be false.
    pub held: Vec<usize>,
    pub denied: Vec<usize>,
    /// From a cause to its effect, and whether the link is strong.
    pub arrows: Vec<(usize, usize, bool)>,
    pub involved: Vec<usize>,
    pub covered: Vec<usize>,
}

impl Scene {
    pub fn new(kind: &'static str, heading: &'static str, text: String, after: usize) -> Self {
        Self { kind, heading, text, after: Some(after), ..Self::default() }
    }
}

/// Marks go by number and values as text, since a script would round large integers.
pub(super) struct Playback<'a> {
    pub base: &'a Base,
    pub numbering: Numbering,
    /// By variable: its marks in the first scene, and the number of the first of those.
    start: &'a [Vec<i64>],
    first_marks: Vec<usize>,
    givens: &'a [Mark],
    /// The last one sums up.
    pub scenes: Vec<Scene>,
}

impl<'a> Playback<'a> {
    /// `text` is that of the first scene.
    pub fn new(
        base: &'a Base,
        start: &'a [Vec<i64>],
        givens: &'a [Mark],
        text: &str,
    ) -> Result<Self> {
        let numbering = Numbering::new(&base.network);
        let (mut first_marks, mut count) = (vec![0; base.network.len()], 0);
        for var in &numbering.vars {
            first_marks[var.index()] = count;
            count += start[var.index()].len();
        }
        check_watchable(count)?;
        let scenes =
            vec![Scene { after: None, ..Scene::new("start", "Start", text.to_owned(), 0) }];
        Ok(Self { base, numbering, start, first_marks, givens, scenes })
    }

    pub fn mark(&self, &(var, value): &Mark) -> Option<usize> {
        self.numbering.position(var)?;
        Some(self.first_marks[var.index()] + self.start[var.index()].binary_search(&value).ok()?)
    }

    pub fn marks<'m>(&self, marks: impl IntoIterator<Item = &'m Mark>) -> Vec<usize> {
        marks.into_iter().filter_map(|mark| self.mark(mark)).collect()
    }

    pub fn vars<'v>(&self, vars: impl IntoIterator<Item = &'v Var>) -> Vec<usize> {
        vars.into_iter().filter_map(|&var| self.numbering.position(var)).collect()
    }

    /// `cells` has the variables whose digits are on the board, and `drawn` those that have shapes.
    pub fn variables(&self, cells: &[(Var, Xy)], drawn: &[(Var, Xy)]) -> Value {
        let network = &self.base.network;
        let centres = by_variable(network, &[cells, drawn].concat());
        let (drawn, givens) = (by_variable(network, drawn), by_variable(network, self.givens));
        let variable = |&var: &Var| {
            let values = &self.start[var.index()];
            json!({
                "name": network.declared(var).name,
                "labels": values.iter().map(|&it| self.base.spell(var, it)).collect::<Vec<_>>(),
                "isDrawn": drawn[var.index()].is_some(),
                "isGiven": givens[var.index()].is_some(),
                "cell": centres[var.index()].map(|centre| cell(centre, network.bounds(var), values)),
            })
        };
        self.numbering.vars.iter().map(variable).collect()
    }
}

fn cell(centre: Xy, (low, high): (i64, i64), values: &[i64]) -> Value {
    let (room, slots): (u64, Vec<u64>) = match high.abs_diff(low) + 1 {
        room @ ..=MAX_FIXED_SLOTS => (room, values.iter().map(|it| it.abs_diff(low)).collect()),
        _ => (values.len() as u64, (0..values.len() as u64).collect()),
    };
    json!({ "centre": centre, "room": room, "slots": slots })
}

/// Such as "1 step" and "2 steps".
pub(super) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}
