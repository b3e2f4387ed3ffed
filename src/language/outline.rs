//! What a model file has written in it, read without evaluating it.

use std::ops::Range;

use super::budget::StepBudget;
use super::diagnostic::Span;
use super::docs::Doc;
use super::syntax::{self, Block, Body, Expr, ExprKind, Interner, Name, StatementKind};
use crate::stop::Stop;

/// One at the top level. All spans are in bytes.
pub(crate) struct Statement {
    pub span: Range<usize>,
    pub form: Form,
}

pub(crate) enum Form {
    Use(Call),
    Call(Call),
    /// Any other that states conditions or draws.
    Condition,
    Declaration,
}

pub(crate) struct Call {
    pub name: String,
    /// Each value, with its name if it has one.
    pub arguments: Vec<(Option<String>, Range<usize>)>,
    /// From the opening bracket to the closing one. It is empty for a `use` that has none.
    pub brackets: Range<usize>,
}

/// A `rule` or a `define`.
#[derive(Clone)]
pub(crate) struct Definition {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub is_rule: bool,
    /// What its comment has for setters.
    pub doc: String,
    /// Its comment speaks to solvers, as that of a rule for writing rules does not.
    pub is_clue: bool,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: String,
    pub takes_rest: bool,
    pub default: Option<String>,
}

fn parse(text: &str, part: Range<usize>) -> Option<Block> {
    let stop = Stop::default();
    let budget = &mut StepBudget::new(stop.start());
    syntax::parse_statements(text, Span::new(0, part), &Interner::new(), budget).ok()
}

/// `None` if the text cannot be parsed.
pub(crate) fn statements(text: &str) -> Option<Vec<Statement>> {
    use StatementKind::{Constrain, Draw, For, If, Use};
    let call = |name: &Name, arguments: &[syntax::Argument], whole: Span| Call {
        name: name.text.to_string(),
        arguments: (arguments.iter())
            .map(|it| (it.name.as_ref().map(|name| name.text.to_string()), it.value.span.range()))
            .collect(),
        brackets: name.span.end as usize..whole.end as usize,
    };
    let statement = |syntax::Statement { kind, span }| Statement {
        span: span.range(),
        form: match &kind {
            Use { target, arguments, .. } => Form::Use(call(target, arguments, span)),
            Constrain(Expr { kind: ExprKind::Call(name, arguments), span }, _) => {
                Form::Call(call(name, arguments, *span))
            }
            Constrain(..) | For(..) | If(..) | Draw(..) => Form::Condition,
            _ => Form::Declaration,
        },
    };
    Some(parse(text, 0..text.len())?.into_iter().map(statement).collect())
}

/// Those of a file, and of the files that are written out in it.
pub(crate) fn definitions(text: &str) -> Vec<Definition> {
    let own = parse(text, 0..text.len()).unwrap_or_default();
    let attached = Vec::from_iter(own.iter().filter_map(|statement| match &statement.kind {
        StatementKind::File(_, body) => parse(text, body.range()),
        _ => None,
    }));
    let definition = |statement: &syntax::Statement| {
        let StatementKind::Define(definition) = &statement.kind else { return None };
        let doc = Doc::above(text, definition.name.span.start as usize);
        let parameters = definition.parameters.iter().map(|it| Parameter {
            name: it.name.text.to_string(),
            takes_rest: it.takes_rest,
            default: it.default.as_ref().map(|default| text[default.span.range()].to_owned()),
        });
        Some(Definition {
            name: definition.name.text.to_string(),
            parameters: parameters.collect(),
            is_rule: matches!(definition.body, Body::Rule(_)),
            doc: doc.for_setters(),
            is_clue: !doc.for_solvers().is_empty(),
        })
    };
    own.iter().chain(attached.iter().flatten()).filter_map(definition).collect()
}

impl Definition {
    /// Its name with its parameters.
    pub fn usage(&self) -> String {
        let parameters = self.parameters.iter().map(|Parameter { name, takes_rest, default }| {
            let default = default.as_ref().map(|it| format!(" = {it}")).unwrap_or_default();
            format!("{name}{}{default}", if *takes_rest { "..." } else { "" })
        });
        format!("{}({})", self.name, Vec::from_iter(parameters).join(", "))
    }
}
