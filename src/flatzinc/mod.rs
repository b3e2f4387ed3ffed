//! Reads FlatZinc, the language that MiniZinc compiles to, and makes a network of it.
//!
//! 1. `reader` takes the items of a file, through `syntax`, into a `program`. `conditions` puts each
//!    builtin that can be reified into one of a few forms.
//! 2. `views` does away with the variables that only restate another: `3 * x + 1`, or `x == 4`.
//! 3. `unbounded` guesses the bounds that were left out.
//! 4. `lower` posts primitives, and `annotations` reads the search that the model asks for.

mod annotations;
mod conditions;
mod lower;
mod output;
mod program;
mod reader;
mod syntax;
#[cfg(test)]
mod tests;
mod unbounded;
mod views;

use crate::error::{Error, Result};
use crate::network::Network;
use crate::stop::Stop;
pub(crate) use output::Outputs;

pub(crate) struct Loaded {
    pub network: Network,
    pub outputs: Outputs,
    pub warnings: Vec<String>,
}

pub(crate) fn load(name: &str, bytes: &[u8], stop: &Stop) -> Result<Loaded> {
    let text = String::from_utf8_lossy(bytes);
    let placed = |Fault(line, error)| match error.is_stop() {
        true => Error::stopped(format!("{name} was stopped while loading")),
        false => error.on_line(name, line),
    };
    let mut program = reader::read(&text, &mut stop.start()).map_err(placed)?;
    let mut views = views::Views::find(&mut program);
    let limits = unbounded::Limits::impose(&mut program, &mut views);
    lower::lower(program, views, &limits, &mut stop.start()).map_err(placed)
}

/// An error, and its line.
struct Fault(usize, Error);
