//! What the user asks for: opening, explaining, new clues, and links.

use std::io::Cursor;

use pencilmark::editor::Scenes;
use pencilmark::explain::Rating;
use pencilmark::setting::{Design, Draft};
use pencilmark::{Error, ErrorKind, Input};
use pencilmark_wasm::{Subject, reply};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const CAGE_SIZE: usize = 5;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Open(Opening),
    Solution,
    Rating,
    Steps,
    Suggest { kinds: Vec<String>, number: usize },
    Minimize { symmetry: String, difficulty: Option<String> },
    Generate { symmetry: String, difficulty: Option<String>, has_cages: bool, is_jigsaw: bool },
    Export { form: String },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Opening {
    name: String,
    /// For bare grids and boards.
    model: Option<String>,
    settings: Vec<(String, String)>,
    skips_unknown: bool,
    /// Which of its puzzles, from 1.
    number: u64,
}

fn main() {}

/// Only `open` reads the `file`.
#[wasm_bindgen]
pub fn ask(request: &str, file: Vec<u8>) -> String {
    reply(request, |request, subject| answer(request, &subject, file))
}

fn answer(request: Request, subject: &Subject, file: Vec<u8>) -> Result<Value, Error> {
    let (document, solver) = (subject.document(), || subject.solver());
    Ok(match request {
        Request::Open(opening) => open(opening, file)?,
        Request::Solution => {
            let puzzle = document.puzzle()?;
            json!(solver()?.solve()?.map(|it| Scenes::of_solution(puzzle, &it)).transpose()?)
        }
        Request::Rating => json!(solver()?.rate()?.map(rating)),
        Request::Steps => json!(Scenes::of_explanation(document.puzzle()?, &solver()?.explain()?)?),
        Request::Suggest { kinds, number } => {
            let kinds = Vec::from_iter(kinds.iter().map(String::as_str));
            let offers = solver()?.suggest(&kinds, number)?.into_iter().map(|it| {
                json!({ "text": it.text(), "count": it.count(), "rating": it.rating().map(rating) })
            });
            offers.collect()
        }
        Request::Minimize { symmetry, difficulty } => text(Some(match difficulty {
            Some(difficulty) => solver()?.minimize_within(&symmetry, &difficulty)?,
            None => solver()?.minimize(&symmetry)?,
        }))?,
        Request::Generate { symmetry, difficulty, has_cages, is_jigsaw } => {
            let mut design = Design::new().symmetry(&symmetry)?;
            design = difficulty.iter().try_fold(design, |design, it| design.difficulty(it))?;
            design = if has_cages { design.cages(CAGE_SIZE) } else { design };
            design = if is_jigsaw { design.jigsaw() } else { design };
            text(solver()?.generate(&design, 1)?.pop())?
        }
        Request::Export { form } => {
            let export = solver()?.export(&form)?;
            json!({ "text": export.text, "warnings": export.warnings })
        }
    })
}

fn open(
    Opening { name, model, settings, skips_unknown, number }: Opening,
    file: Vec<u8>,
) -> Result<Value, Error> {
    let mut input = Input::new().reader(&name, Cursor::new(file));
    input = model.iter().fold(input, |input, model| input.model(model));
    input = settings.iter().fold(input, |input, (name, value)| input.set(name, value));
    input = if skips_unknown { input.skip_unknown() } else { input };
    let mut puzzles = input.range(number..=number.saturating_add(1))?.puzzles()?;
    let puzzle = puzzles
        .next()
        .ok_or_else(|| Error::new(ErrorKind::Input, "there is no puzzle in it"))??;
    let has_more = puzzles.next().is_some();
    Ok(json!({
        "text": puzzle.convert("puzzle")?,
        "warnings": ([puzzle.warnings(), puzzles.warnings()].concat()),
        "unread": puzzle.unread(),
        "hasMore": has_more,
    }))
}

fn rating(it: Rating) -> Value {
    json!({ "value": it.value(), "difficulty": it.difficulty(), "technique": it.technique() })
}

fn text(draft: Option<Draft>) -> Result<Value, Error> {
    let none = || Error::new(ErrorKind::Unsuitable, "no such puzzle was found");
    draft.and_then(|it| it.text()).map(Value::from).ok_or_else(none)
}
