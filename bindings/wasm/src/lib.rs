//! The library, for a web worker. Requests and replies are JSON, and `web/src/engine/protocol.ts`
//! has their types.
//!
//! There are two modules, so that a first visit loads less: `live` has what follows every edit, and
//! `tasks` what is asked for. This is what they share.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use js_sys::Function;
use pencilmark::editor::Document;
use pencilmark::{Error, ErrorKind, Progress, Solver};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

thread_local! {
    /// Most requests are about the same text as the one before.
    static LATEST: RefCell<Option<Rc<Document>>> = const { RefCell::new(None) };
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// What every request may have.
#[derive(Deserialize)]
pub struct Subject {
    #[serde(default)]
    text: String,
    seconds: Option<f64>,
    #[serde(default)]
    seed: u64,
}

impl Subject {
    pub fn document(&self) -> Rc<Document> {
        let known = LATEST.take().filter(|it| it.text() == self.text);
        remember(known.unwrap_or_else(|| Document::new(&self.text).into()))
    }

    pub fn solver(&self) -> Result<Solver, Error> {
        let solver = self.document().puzzle()?.solver().seed(self.seed).on_progress(tell);
        let timeout = self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(timeout.into_iter().fold(solver, Solver::timeout))
    }
}

pub fn remember(document: impl Into<Rc<Document>>) -> Rc<Document> {
    LATEST.with_borrow_mut(|latest| Rc::clone(latest.insert(document.into())))
}

/// The reply has a `value` or an `error`.
pub fn reply<Request: DeserializeOwned>(
    request: &str,
    answer: impl FnOnce(Request, Subject) -> Result<Value, Error>,
) -> String {
    let read =
        serde_json::from_str(request).and_then(|it| Ok((it, serde_json::from_str(request)?)));
    let read = read.map_err(|error| Error::new(ErrorKind::Usage, error.to_string()));
    match read.and_then(|(request, subject)| answer(request, subject)) {
        Ok(value) => format!(r#"{{"value":{value}}}"#),
        Err(error) => json!({ "error": error }).to_string(),
    }
}

/// `listener` hears how far long work has got: what is done, the total if known, and their unit.
#[wasm_bindgen]
pub fn listen(listener: Function) {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    LISTENER.set(Some(listener));
}

fn tell(Progress { done, total, unit, .. }: Progress) {
    LISTENER.with_borrow(|listener| {
        let (done, total) = ((done as f64).into(), total.map(|it| it as f64).into());
        // Work goes on whether or not it is heard.
        let _ = listener.as_ref().map(|it| it.call3(&JsValue::NULL, &done, &total, &unit.into()));
    });
}
