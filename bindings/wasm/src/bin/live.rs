//! Edits, and the answers that follow each.

use std::ops::ControlFlow;

use pencilmark::Error;
use pencilmark::catalog::Topic;
use pencilmark::editor::{Document, Edit, Scenes};
use pencilmark_wasm::{Subject, remember, reply};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
enum Request {
    Catalog,
    Blank { kind: String },
    View,
    Preview,
    Palette,
    Edit { edit: Edit },
    Verdict,
    Count { limit: u64 },
    Estimate { samples: u64 },
    Candidates,
    Check,
    Spare,
}

fn main() {}

#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    reply(request, answer)
}

fn answer(request: Request, subject: Subject) -> Result<Value, Error> {
    let document = subject.document();
    Ok(match request {
        Request::Catalog => json!({
            "kinds": Topic::Models.entries(),
            "symmetries": Topic::Symmetries.entries(),
            "difficulties": Topic::Difficulties.entries(),
        }),
        Request::Blank { kind } => Document::blank(&kind)?.text().into(),
        Request::View => view(&document),
        Request::Preview => {
            json!({ "title": document.outline().heading[0].value, "picture": document.preview() })
        }
        Request::Palette => json!({ "tools": document.palette(), "words": document.vocabulary() }),
        Request::Edit { edit } => {
            let (edited, clue) = document.apply(&edit)?;
            let edited = remember(edited);
            json!({ "text": edited.text(), "clue": clue, "view": view(&edited) })
        }
        Request::Count { limit } => {
            let outcome = subject.solver()?.limit(limit).count()?;
            json!({ "count": outcome.count(), "isExact": outcome.is_exact() })
        }
        Request::Verdict => {
            let mut first = None;
            let outcome = subject.solver()?.limit(2).for_each(|solution| {
                first.get_or_insert_with(|| solution.clone());
                ControlFlow::Continue(())
            })?;
            let only = first.filter(|_| outcome.is_exact() && outcome.count() == 1);
            let (puzzle, best) =
                (document.puzzle()?, outcome.objective().filter(|_| outcome.is_optimal()));
            json!({
                "count": outcome.count(),
                "isExact": outcome.is_exact(),
                // A script would round it.
                "objective": best.map(|it| it.to_string()),
                "scenes": only.and_then(|it| Scenes::of_solution(puzzle, &it).ok()),
            })
        }
        Request::Estimate { samples } => {
            let estimate = subject.solver()?.estimate(samples)?;
            json!({ "log10": estimate.log10(), "isReliable": estimate.is_reliable() })
        }
        Request::Candidates => {
            json!(Scenes::of_candidates(document.puzzle()?, &subject.solver()?.candidates()?)?)
        }
        Request::Check => {
            let diagnosis = subject.solver()?.check()?;
            let clash = diagnosis.conflict().map(|clues| document.locate(clues));
            json!({ "clash": clash, "needsGuess": diagnosis.needs_guess() })
        }
        Request::Spare => json!(document.locate(&subject.solver()?.redundant()?)),
    })
}

fn view(document: &Document) -> Value {
    let (scenes, refusal) = match document.sketch().map(Scenes::of_puzzle) {
        Ok(Ok(scenes)) => (Some(scenes), None),
        Ok(Err(refusal)) => (None, Some(refusal)),
        Err(_) => (None, None),
    };
    json!({ "outline": document.outline(), "scenes": scenes, "refusal": refusal })
}
