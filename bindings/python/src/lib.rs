//! `pencilmark._native`: the library's public API, as the Python package calls it.
//!
//! Results cross as the library's own JSON, and the package gives them their types.
//! `_native.pyi` has the signatures.

mod choices;
mod errors;
mod puzzle;
mod solver;
mod task;

#[pyo3::pymodule]
mod _native {
    use pencilmark::editor::Document;
    use pyo3::pyfunction;

    #[pymodule_export]
    use crate::{
        puzzle::Puzzle,
        solver::{Solutions, Solver},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The words that cannot name a variable.
    #[pyfunction]
    fn keywords() -> Vec<String> {
        let words = Document::new("").vocabulary().into_iter();
        words.filter(|word| word.kind == "keyword").map(|word| word.name).collect()
    }
}
