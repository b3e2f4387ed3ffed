//! What the player plays: variables with their pencil marks, and scenes that change them.
//! `player.js` declares the same shapes.

use serde_json::{Value, json};

use crate::engine::Var;
use crate::error::Result;
use crate::explain::Mark;
use crate::puzzle::Base;
use crate::render::explain::named_variables;
use crate::tasks::check_watchable;

/// In a grid with more values, each cell packs the marks that it starts with.
const MAX_FIXED_SLOTS: u64 = 16;

/// One position, with what is about to change in it and why.
#[derive(Default)]
pub(super) struct Scene {
    /// A class in the style sheet.
    pub kind: &'static str,
    pub heading: String,
    pub text: String,
    /// The scene whose outcome it starts from.
    pub after: Option<usize>,
    pub depth: usize,
    pub removed: Vec<Mark>,
    pub placed: Vec<Mark>,
    pub causes: Vec<Mark>,
    /// What a chain takes to be true, and to be false.
    pub held: Vec<Mark>,
    pub denied: Vec<Mark>,
    /// From a cause to its effect, and whether the link is strong.
    pub arrows: Vec<(Mark, Mark, bool)>,
    pub involved: Vec<Var>,
    pub covered: Vec<Var>,
}

impl Scene {
    pub fn new(kind: &'static str, heading: &str, text: String, after: Option<usize>) -> Self {
        Self { kind, heading: heading.to_owned(), text, after, ..Self::default() }
    }
}

pub(super) struct Film<'a> {
    /// A line under the title.
    pub summary: String,
    /// The class and the meaning of each colour.
    pub legend: &'static [(&'static str, &'static str)],
    /// By variable: its marks in the first scene.
    pub start: &'a [Vec<i64>],
    pub givens: &'a [Mark],
    pub scenes: Vec<Scene>,
}

impl Film<'_> {
    /// Marks go by number and values as text, since a script would round large integers.
    pub fn to_json(&self, base: &Base, centre: &dyn Fn(Var) -> Option<[f32; 2]>) -> Result<Value> {
        let network = &*base.network;
        // By variable: its position among the named ones, and the number of its first mark.
        let (mut numbers, mut count) = (vec![None; network.len()], 0);
        for (position, var) in named_variables(network).enumerate() {
            numbers[var.index()] = Some((position, count));
            count += self.start[var.index()].len();
        }
        check_watchable(count)?;
        let mark = |&(var, value): &Mark| {
            Some(numbers[var.index()]?.1 + self.start[var.index()].binary_search(&value).ok()?)
        };
        let marks = |marks: &[Mark]| marks.iter().filter_map(mark).collect::<Vec<_>>();
        let vars = |vars: &[Var]| {
            vars.iter().filter_map(|var| Some(numbers[var.index()]?.0)).collect::<Vec<_>>()
        };
        let arrow = |(from, to, is_strong): &_| Some(json!([mark(from)?, mark(to)?, is_strong]));

        let mut is_given = vec![false; network.len()];
        self.givens.iter().for_each(|(var, _)| is_given[var.index()] = true);
        let variable = |var: Var| {
            let values = &self.start[var.index()];
            json!({
                "name": network.declared(var).name,
                "labels": values.iter().map(|&value| base.spell(var, value)).collect::<Vec<_>>(),
                "isGiven": is_given[var.index()],
                "cell": centre(var).map(|centre| cell(centre, network.bounds(var), values)),
            })
        };
        let scene = |scene: &Scene| {
            json!({
                "kind": scene.kind,
                "heading": scene.heading,
                "text": scene.text,
                "after": scene.after,
                "depth": scene.depth,
                "removed": marks(&scene.removed),
                "placed": marks(&scene.placed),
                "causes": marks(&scene.causes),
                "held": marks(&scene.held),
                "denied": marks(&scene.denied),
                "arrows": scene.arrows.iter().filter_map(arrow).collect::<Vec<_>>(),
                "involved": vars(&scene.involved),
                "covered": vars(&scene.covered),
            })
        };
        Ok(json!({
            "variables": named_variables(network).map(variable).collect::<Vec<_>>(),
            "scenes": self.scenes.iter().map(scene).collect::<Vec<_>>(),
        }))
    }
}

fn cell(centre: [f32; 2], (low, high): (i64, i64), values: &[i64]) -> Value {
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
