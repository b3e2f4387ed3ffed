//! Where the texts and lists that may hold clues are written in the file that is being solved.

use hashbrown::HashMap;

use crate::language::diagnostic::Span;
use crate::language::value::Value;

/// By address. Holding each value keeps its address its own.
#[derive(Default)]
pub struct Written(HashMap<usize, (Value, Vec<Span>)>);

fn address(value: &Value) -> Option<usize> {
    match value {
        Value::Text(text) => Some(text.as_ptr().addr()),
        Value::List(list) => Some(list.items.as_ptr().addr()),
        _ => None,
    }
}

impl Written {
    /// A text has one span, without its quotes, and a list has one for each item.
    pub fn record(&mut self, value: &Value, spans: Vec<Span>) {
        self.0.extend(address(value).map(|address| (address, (value.clone(), spans))));
    }

    /// There are none unless it was recorded.
    pub fn spans(&self, value: &Value) -> &[Span] {
        address(value).and_then(|address| self.0.get(&address)).map_or(&[], |known| &known.1)
    }

    /// A function from each slice of a text to where that is written. `source` is the text of the file.
    pub fn slices<'t>(
        &self,
        text: &'t Value,
        source: &str,
    ) -> impl Fn(&str) -> Option<Span> + use<'t> {
        let (whole, text) = (self.spans(text).first().copied(), text.text().unwrap_or_default());
        // Where each byte is written, if escapes have moved them.
        let mut offsets = Vec::new();
        if let Some(written) =
            whole.map(|span| &source[span.range()]).filter(|it| it.len() > text.len())
        {
            let mut bytes = written.bytes().zip(0..);
            while let Some((byte, offset)) = bytes.next() {
                offsets.push(offset);
                if byte == b'\\' {
                    bytes.next();
                }
            }
            offsets.push(written.len());
        }
        move |part| {
            let (whole, start) = (whole?, part.as_ptr().addr() - text.as_ptr().addr());
            let at = |offset: usize| whole.start as usize + offsets.get(offset).unwrap_or(&offset);
            Some(Span::new(whole.source as usize, at(start)..at(start + part.len())))
        }
    }
}
