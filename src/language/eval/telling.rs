//! Puts the rules text together, from the doc comments of the files and the rules in use.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use super::Evaluator;
use crate::language::diagnostic::{Result, Span};
use crate::language::docs::Doc;
use crate::language::file::File;
use crate::language::syntax::{Definition, Expr, ExprKind, parse_expression};
use crate::language::term::Term;
use crate::language::value::Value;

/// What the rules text says of one call.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Told {
    #[default]
    Nothing,
    /// What its rule means. Only a drawing can say where it is.
    Meaning,
    All,
}

#[derive(Default)]
pub(super) struct Teller {
    /// Those of files, which come first.
    openings: Vec<String>,
    /// Those of rules, one for each call.
    pub sentences: Vec<String>,
    /// Of the latest call that a file made itself.
    pub told: Told,
    /// By the source and the start of a rule's name.
    paragraphs: HashMap<(u32, u32), Rc<[Piece]>>,
}

impl Teller {
    /// Each once, in the order of its first use.
    pub fn into_paragraphs(self) -> Vec<String> {
        let mut seen = HashSet::new();
        let all = self.openings.into_iter().chain(self.sentences);
        all.filter(|paragraph| !paragraph.is_empty() && seen.insert(paragraph.clone())).collect()
    }
}

/// Plain words, or braces with the expression that they hold.
struct Piece {
    text: String,
    expression: Option<Expr>,
}

impl Evaluator<'_> {
    /// Once the file has run, so that its comment may quote any of its names.
    pub(super) fn tell_of_file(&mut self, file: &File) {
        if !file.is_private {
            let pieces = self.pieces(Doc::of_file(&file.text).for_solvers());
            let (opening, _) = self.fill_in(&pieces);
            self.canvas.iter_mut().for_each(|it| it.teller.openings.push(opening.clone()));
        }
    }

    /// For the innermost call, once its parameters are bound. A rule speaks for those that it calls.
    pub(super) fn tell_of_call(&mut self) {
        let calls = self.calls.clone();
        let Some((rule, callers)) = calls.split_last() else { return };
        let pieces = self.paragraph(rule);
        if pieces.is_empty() || callers.iter().any(|it| !self.paragraph(it).is_empty()) {
            return;
        }
        let (sentence, is_filled) = self.fill_in(&pieces);
        let is_whole = is_filled && self.quotes_arguments(rule, &pieces);
        let Some(canvas) = &mut self.canvas else { return };
        canvas.teller.sentences.push(sentence);
        if callers.is_empty() {
            canvas.teller.told = if is_whole { Told::All } else { Told::Meaning };
        }
    }

    /// Variables off the grid need not be quoted, since they are for the solver to find.
    fn quotes_arguments(&self, rule: &Definition, pieces: &[Piece]) -> bool {
        let expressions = pieces.iter().filter(|piece| piece.expression.is_some());
        let is_gap = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
        let words = Vec::from_iter(expressions.flat_map(|piece| piece.text.split(is_gap)));
        let grid = self.context.network.grid();
        let is_off_grid = |value: &Value| {
            Ok(matches!(value, Value::Term(Term::Var(var, _))
                if grid.is_none_or(|grid| grid.place_of(*var).is_none())))
        };
        rule.parameters.iter().filter(|it| it.default.is_none()).all(|parameter| {
            let leaves = self.bound(&parameter.name.text).map(|value| value.leaves(is_off_grid));
            words.contains(&&*parameter.name.text)
                || matches!(leaves, Some(Ok(all)) if !all.contains(&false))
        })
    }

    fn paragraph(&mut self, rule: &Definition) -> Rc<[Piece]> {
        let Span { source, start, .. } = rule.name.span;
        let known = self.canvas.as_ref().and_then(|it| it.teller.paragraphs.get(&(source, start)));
        if let Some(pieces) = known {
            return Rc::clone(pieces);
        }
        let file = &self.sources[source as usize];
        let doc = (!file.is_private).then(|| Doc::above(&file.text, start as usize).for_solvers());
        let pieces: Rc<[Piece]> = self.pieces(doc.unwrap_or_default()).into();
        if let Some(canvas) = &mut self.canvas {
            canvas.teller.paragraphs.insert((source, start), Rc::clone(&pieces));
        }
        pieces
    }

    /// A comment is never an error, so braces that hold no expression are plain words.
    fn pieces(&mut self, paragraph: String) -> Vec<Piece> {
        let (source, whole) = self.add_source(File { text: paragraph.into(), ..File::default() });
        let (mut pieces, mut start, mut depth) = (Vec::new(), 0, 0);
        let piece = |text: &str, expression| Piece { text: text.to_owned(), expression };
        for (at, brace) in source.text.match_indices(['{', '}']) {
            match (brace, depth) {
                ("{", 0) => {
                    pieces.push(piece(&source.text[std::mem::replace(&mut start, at)..at], None))
                }
                ("}", 1) => {
                    let inside = Span::new(whole.source as usize, start + 1..at);
                    let budget = &mut self.context.budget;
                    let parsed = parse_expression(&source.text, inside, &self.interner, budget);
                    pieces.push(piece(&source.text[start..=at], parsed.ok()));
                    start = at + 1;
                }
                _ => {}
            }
            depth = if brace == "{" { depth + 1 } else { 0.max(depth - 1) };
        }
        pieces.push(piece(&source.text[start..], None));
        pieces.retain(|piece| !piece.text.is_empty());
        pieces
    }

    /// It comes with whether every expression had a value. One that has none stays as it is written.
    fn fill_in(&mut self, pieces: &[Piece]) -> (String, bool) {
        let (mut sentence, mut is_filled) = (String::new(), true);
        for Piece { text, expression } in pieces {
            let words = expression.as_ref().map(|it| self.hidden_if(true, |this| this.quote(it)));
            is_filled &= !matches!(words, Some(Err(_)));
            sentence += words.and_then(Result::ok).as_ref().unwrap_or(text);
        }
        (sentence.trim().to_owned(), is_filled)
    }

    /// As in prose: `1 to 9`, `r1c1, r1c2 and r1c3`, `(1, 2) and (2, 1)`.
    fn quote(&mut self, expression: &Expr) -> Result<String> {
        let value = self.evaluate_quoted(expression)?;
        self.pay(value.weight())?;
        match &value {
            Value::Text(text) => Ok(text.to_string()),
            Value::Range(low, high) if low < high => Ok(format!("{low} to {high}")),
            _ if value.is_list() => {
                let items = value.items()?.map(|item| self.quote_item(&item));
                Ok(match &items.collect::<Result<Vec<_>>>()?[..] {
                    [most @ .., last] if !most.is_empty() => {
                        format!("{} and {last}", most.join(", "))
                    }
                    few => few.concat(),
                })
            }
            _ => self.spell(&value),
        }
    }

    fn quote_item(&self, item: &Value) -> Result<String> {
        if !item.is_list() {
            return self.spell(item);
        }
        let inner = item.items()?.map(|item| self.quote_item(&item));
        Ok(format!("({})", inner.collect::<Result<Vec<_>>>()?.join(", ")))
    }

    /// In a comment, text may hold cells, which it names. Elsewhere it would show their digits.
    fn evaluate_quoted(&mut self, expression: &Expr) -> Result<Value> {
        match &expression.kind {
            ExprKind::Choose(parts) => {
                let holds = self.evaluate_as(&parts[0], Value::decided)?;
                self.evaluate_quoted(&parts[if holds { 1 } else { 2 }])
            }
            ExprKind::Template(parts) => {
                let text = parts.iter().map(|part| self.quote(part)).collect::<Result<String>>()?;
                Ok(Value::Text(text.into()))
            }
            _ => self.evaluate(expression),
        }
    }
}
