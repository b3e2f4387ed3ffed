//! Reads and changes the arguments of a call.

use std::ops::Range;

use super::document::{Cell, Document, name, named_cells};
use super::signature::{Gesture, Signature, Slot};
use crate::error::{Error, Result};
use crate::formats::model_text::listed;
use crate::language::outline::{self, Call, Definition, Form, Parameter};
use crate::splice::{comments, named_argument, spliced};
use crate::tasks::setting::Role;

/// A parameter, and where a call has its arguments.
pub(super) struct Bound<'a> {
    pub parameter: &'a Parameter,
    pub slot: Slot,
    /// Their positions in the call.
    places: Range<usize>,
    pub span: Option<Range<usize>>,
}

pub(super) fn bind<'a>(call: &Call, rule: &'a Definition) -> Vec<Bound<'a>> {
    let (arguments, mut next) = (&call.arguments, 0);
    let in_order = arguments.iter().take_while(|(name, _)| name.is_none()).count();
    let bound = |(parameter, slot): (&'a Parameter, Slot)| {
        let named = arguments.iter().position(|it| it.0.as_ref() == Some(&parameter.name));
        let end = if parameter.takes_rest { in_order } else { in_order.min(next + 1) };
        let places = named.map_or_else(|| std::mem::replace(&mut next, end)..end, |at| at..at + 1);
        let own = &arguments[places.clone()];
        let span = own.first().zip(own.last()).map(|(first, last)| first.1.start..last.1.end);
        Bound { parameter, slot, places, span }
    };
    rule.parameters.iter().zip(Signature::new(rule).slots).map(bound).collect()
}

impl Document {
    /// A call that is switched on, and its rule.
    fn call(&self, id: usize) -> Result<(&Call, Definition)> {
        let statement = self.statement(id)?;
        let found = match &statement.form {
            Form::Call(call) if self.is_on(statement) => {
                self.definitions().into_iter().find(|it| it.name == call.name).map(|it| (call, it))
            }
            _ => None,
        };
        found.ok_or_else(|| Error::usage("that clue can only be changed in the text"))
    }

    /// The texts that an argument may mean, the likeliest first. With no `value` it has its
    /// default, or else is `none`.
    pub(super) fn with_argument(&self, id: usize, field: &str, value: &str) -> Result<Vec<String>> {
        let ((call, rule), text, value) = (self.call(id)?, &self.text, value.trim());
        let bound = bind(call, &rule).into_iter().find(|it| it.parameter.name == field);
        let Bound { parameter, slot, places, span } =
            bound.ok_or_else(|| Error::usage(format!("`{}` has no `{field}`", rule.name)))?;
        let takes_none = Signature::new(&rule).first_values().any(|it| it == "none");
        if value.is_empty() && parameter.default.is_none() && !takes_none {
            return Err(Error::usage(format!("`{}` needs its {field}", rule.name)));
        }
        let is_last_or_named =
            places.end == call.arguments.len() || call.arguments[places.end].0.is_some();
        let with = |value: &str| match (span.clone(), value, &parameter.default) {
            (None, "", _) => text.clone(),
            (None, ..) => {
                let argument = format!("{field} = {value}");
                spliced(text, [named_argument(text, call.brackets.clone(), &argument)])
            }
            (Some(span), "", Some(_)) if is_last_or_named && call.arguments.len() == 1 => {
                self.keeping_comments(call.brackets.start + 1..span.end, "")
            }
            (Some(span), "", Some(_)) if is_last_or_named && places.start > 0 => {
                self.keeping_comments(call.arguments[places.start - 1].1.end..span.end, "")
            }
            (Some(span), "", default) => {
                self.keeping_comments(span, default.as_deref().unwrap_or("none"))
            }
            (Some(span), ..) => self.keeping_comments(span, value),
        };
        // People type the digits of a quadruple as 125, and a list without its brackets.
        let words = value.split([' ', ',']).filter(|it| !it.is_empty());
        let digits = listed(words.clone().flat_map(str::chars));
        let is_plain = slot == Slot::Field
            && !value.is_empty()
            && words.clone().all(|it| it.parse::<u32>().is_ok());
        let lists = [listed(words), digits].into_iter().filter(|_| is_plain);
        let lists =
            lists.map(|items| if parameter.takes_rest { items } else { format!("[{items}]") });
        Ok([value.to_owned()].into_iter().chain(lists).map(|value| with(&value)).collect())
    }

    /// Where a call lists the rest of its cells, if it names each of them, and those cells.
    pub(super) fn path(&self, call: &Call, rule: &Definition) -> Option<(Range<usize>, Vec<Cell>)> {
        let path = bind(call, rule).into_iter().find(|it| it.slot == Slot::Placed(Role::Path))?;
        let cell = |(_, span): &(_, Range<usize>)| {
            let code = &self.text[span.clone()];
            named_cells(code).pop().filter(|&cell| name(cell).eq_ignore_ascii_case(code))
        };
        Some((path.span?, call.arguments[path.places].iter().map(cell).collect::<Option<_>>()?))
    }

    /// Each of the `cells` leaves the clue if it is in it, and otherwise joins it at the end.
    pub(super) fn with_cells(&self, id: usize, cells: &[Cell]) -> Result<String> {
        let (call, rule) = self.call(id)?;
        let fixed = || Error::usage("the cells of that clue can only be changed in the text");
        let (span, old) = self.path(call, &rule).ok_or_else(fixed)?;
        let kept = old.iter().filter(|it| !cells.contains(it));
        let new = Vec::from_iter(kept.chain(cells.iter().filter(|it| !old.contains(it))));
        if new.is_empty() {
            return Err(Error::usage("a clue needs a cell; delete it instead"));
        }
        Ok(self.keeping_comments(span, &listed(new.into_iter().map(|&cell| name(cell)))))
    }

    /// A call of the same rule that is where a `new` one would be.
    pub(super) fn twin(&self, signature: &Signature, new: &str) -> Option<usize> {
        let place = |text: &str, call: &Call| {
            let bound = bind(call, signature.rule).into_iter();
            let placed = bound.filter(|it| matches!(it.slot, Slot::Placed(_) | Slot::Lists(_)));
            let mut words =
                Vec::from_iter(placed.filter_map(|it| Some(text[it.span?].replace(' ', ""))));
            if signature.gesture() == Gesture::Side {
                words.sort_unstable();
            }
            words
        };
        let Form::Call(call) = outline::statements(new)?.pop()?.form else { return None };
        let new = Some(place(new, &call)).filter(|words| !words.is_empty())?;
        let mut alike = self.calls().filter(|(_, call)| call.name == signature.rule.name);
        alike.find(|(_, call)| place(&self.text, call) == new).map(|(twin, _)| twin.span.start)
    }

    /// For a span within the brackets of a call.
    fn keeping_comments(&self, span: Range<usize>, code: &str) -> String {
        let kept = comments(&self.text[span.clone()]).map(|comment| format!(" {comment}"));
        spliced(&self.text, [(span, code.to_owned() + &String::from_iter(kept))])
    }
}
