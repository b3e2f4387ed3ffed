//! Functions that read the board of `grid like`.

use std::rc::Rc;

use super::{Builtin, Call, MANY, builtin};
use crate::formats::map;
use crate::language::context::is_selected;
use crate::language::diagnostic::{Result, fail};
use crate::language::value::Value;
use crate::network::MAX_VARIABLES;

pub(super) const ALL: &[Builtin] = &[
    builtin("mark", "cell", 1..=1, |call| {
        let cell = call.context.geometry()?.index(&call.args[0])?;
        let board = call.context.board()?;
        board.is_read[cell] = true;
        Ok(Value::Text(Rc::clone(&board.words[cell].0)))
    }),
    builtin("marked", "words...", 0..=MANY, marked),
    builtin("blank", "size", 1..=1, blank),
];

fn marked(call: Call) -> Result<Value> {
    let selection = call.leaves(|word| word.text().map(Rc::from))?;
    call.context.pay_for_grid(selection.len().max(1))?;
    let board = call.context.board()?;
    let cells = (0..board.words.len()).filter(|&at| is_selected(&board.words[at].0, &selection));
    let cells = Vec::from_iter(cells);
    if !board.selections.contains(&selection) {
        board.selections.push(selection);
    }
    call.context.geometry()?.list(cells.into_iter())
}

fn blank(call: Call) -> Result<Value> {
    let size = match call.args[0].text().map(map::rows) {
        Ok(rows) => vec![rows.len() as i64, rows.first().map_or(0, Vec::len) as i64],
        Err(_) => call.leaves(Value::known)?,
    };
    let (height, width) = match size[..] {
        [side @ (1..)] => (side, side),
        [height @ (1..), width @ (1..)] => (height, width),
        _ => fail!("a size is a number such as 10, rows by columns such as 10x18, or a map"),
    };
    if height.saturating_mul(width) > MAX_VARIABLES as i64 {
        fail!(limit: "this is past the limit of {MAX_VARIABLES} cells");
    }
    call.context.pay(height * width)?;
    Ok(Value::Text((". ".repeat(width as usize) + "\n").repeat(height as usize).into()))
}
