//! Keeps what a model states as claims, in place of lowering it.

use std::sync::Arc;

use super::Evaluator;
use crate::constraints::{Automaton, Comparison};
use crate::drawing::Shape;
use crate::engine::Values;
use crate::language::diagnostic::Result;
use crate::language::syntax::Definition;
use crate::language::term::{Label, Op, Term};
use crate::language::value::Value;
use crate::network::Origin;
use crate::network::transcript::{Call, Claim, Condition, Datum, Form, Formula, Transcript};

/// No tool takes a longer list as an argument.
const MAX_WEIGHT: u32 = 1 << 16;
/// Of a longer statement, a message has only the line.
const MAX_QUOTED: usize = 60;

#[derive(Default)]
pub(super) struct Scribe {
    claims: Vec<(String, Claim)>,
    pub own_shapes: Vec<Shape>,
}

impl Scribe {
    pub fn record(&mut self, condition: &Term, origin: &Origin) -> Result<()> {
        let claim = claim(condition, true)?;
        let name = match (&origin.clue, &origin.name, &claim) {
            (Some(clue), _, Claim::Call(call, _)) => {
                format!("`{}` on line {}", call.rule, clue.line)
            }
            (None, _, Claim::Call(call, _)) => format!("`{}`", call.rule),
            (Some(clue), ..) if clue.text.len() > MAX_QUOTED || clue.text.contains('\n') => {
                format!("the clue on line {}", clue.line)
            }
            (Some(clue), ..) => format!("`{}` on line {}", clue.text, clue.line),
            (None, Some(name), _) => name.to_string(),
            (None, None, _) => "a rule of its model".to_owned(),
        };
        self.claims.push((name, claim));
        Ok(())
    }
}

impl Evaluator<'_> {
    /// Marks the condition of the innermost call, whose shapes begin at `first_shape`.
    pub(super) fn as_call(
        &self,
        rule: &Definition,
        body: Term,
        first_shape: usize,
    ) -> Result<Term> {
        let arguments = self.locals[self.frame.first_local..].iter().map(|local| datum(&local.1));
        let shapes = self.canvas.iter().flat_map(|it| &it.drawing.shapes[first_shape..]);
        body.labelled(Label::Call(Arc::new(Call {
            rule: rule.name.text.to_string(),
            arguments: arguments.collect(),
            shapes: shapes.cloned().collect(),
        })))
    }

    pub(super) fn into_transcript(self) -> Transcript {
        let Scribe { claims, own_shapes } = self.scribe.unwrap_or_default();
        let notes = self.context.notes.all();
        let notes = notes.map(|(topic, all)| (topic.to_owned(), all.iter().map(datum).collect()));
        let notes = notes.collect();
        Transcript { network: self.context.network, claims, notes, own_shapes }
    }
}

fn datum(value: &Value) -> Datum {
    match (value, value.items()) {
        _ if value.weight() > MAX_WEIGHT => Datum::Other,
        (_, Ok(items)) => Datum::List(items.map(|item| datum(&item)).collect()),
        (Value::None, _) => Datum::None,
        (Value::Text(text), _) => Datum::Text(text.to_string()),
        (Value::Term(Term::Var(var, _)), _) => Datum::Var(*var),
        _ => value.known().map_or(Datum::Other, Datum::Number),
    }
}

/// If it `splits`, a condition with a variable index becomes a case for each item.
fn claim(term: &Term, splits: bool) -> Result<Claim> {
    let Some(node) = term.node() else {
        let holds = term.constant() != Some(0);
        return Ok(if holds { Claim::All(Vec::new()) } else { Claim::Any(Vec::new()) });
    };
    let parts = || node.args.iter().map(|part| claim(part, splits)).collect::<Result<_>>();
    match &node.op {
        Op::Labelled(Label::Call(call)) => {
            return Ok(Claim::Call(Arc::clone(call), claim(&node.args[0], splits)?.into()));
        }
        Op::Labelled(_) => return claim(&node.args[0], splits),
        Op::All => return parts().map(Claim::All),
        _ => {}
    }
    let vars = term.scope();
    Ok(match (&node.op, find_element(term).filter(|_| splits)) {
        (Op::Any, _) if vars.len() > 2 => Claim::Any(parts()?),
        (_, Some(element)) if vars.len() > 2 => Claim::Any(cases(term, element)?),
        _ => {
            let form = form(&node.op, &node.args, vars.len()).unwrap_or(Form::Other);
            Claim::Plain(Condition { vars, formula: formula(term), form })
        }
    })
}

fn formula(term: &Term) -> Formula {
    let (term, scope) = (term.clone(), term.scope());
    Arc::new(move |values| term.evaluate_in(&scope, values))
}

/// `arity` is the number of different variables in the arguments.
fn form(op: &Op, args: &[Term], arity: usize) -> Option<Form> {
    let vars = || args.iter().map(Term::var).collect::<Option<Vec<_>>>();
    let (low, high) = args.first()?.bounds();
    let totals = match op {
        Op::Distinct => return vars().filter(|vars| vars.len() == arity).map(|_| Form::Distinct),
        Op::Automaton(automaton) => return Some(Form::Word(vars()?, Arc::clone(automaton))),
        Op::Table(table) => {
            return Some(Form::Word(vars()?, Automaton::of_rows(args.len(), table.rows()).into()));
        }
        Op::Compare(Comparison::Equal) => Values::single(0),
        Op::Compare(Comparison::Unequal) => Values::single(0).complement(low, high),
        Op::Compare(Comparison::AtMost) => Values::between(low, 0),
        Op::In(values) => values.clone(),
        _ => return None,
    };
    let sum = args[0].node()?;
    let Op::Sum(weights, constant) = &sum.op else { return None };
    let totals =
        Values::from_runs(totals.runs().iter().map(|it| (it.0 - constant, it.1 - constant)));
    if args[0].is_linear() && totals.len() == 1 && sum.args.len() == arity {
        let mut terms = Vec::from_iter(sum.args.iter().map(Term::var).zip(weights));
        terms.sort_unstable();
        return Some(Form::Sum(terms.iter().map(|term| *term.1).collect(), totals.bounds()?.0));
    }
    let term = |(part, &weight): (&Term, &i64)| {
        let [var] = part.scope()[..] else { return None };
        Some((var, formula(&Term::sum([(weight, part.clone())]).ok()?)))
    };
    Some(Form::Total(sum.args.iter().zip(weights).map(term).collect::<Option<_>>()?, totals))
}

fn find_element(term: &Term) -> Option<&Term> {
    let node = term.node()?;
    if node.op == Op::Element { Some(term) } else { node.args.iter().find_map(find_element) }
}

/// An index that is out of range selects the nearest item, and has been guarded against.
fn cases(condition: &Term, element: &Term) -> Result<Vec<Claim>> {
    let Some([index, items @ ..]) = element.node().map(|node| &node.args[..]) else {
        unreachable!("an element has an index")
    };
    let (low, high) = index.bounds();
    let case = |(at, item): (i64, &Term)| {
        let (is_first, is_last) = (at == 1, at == items.len() as i64);
        let selecting = (if is_first { low } else { at }, if is_last { high } else { at });
        let selected =
            Term::total(Op::In(Values::between(selecting.0, selecting.1)), vec![index.clone()])?;
        claim(&Term::all(vec![selected, replaced(condition, element, item)?])?, false)
    };
    (1..).zip(items).map(case).collect()
}

fn replaced(term: &Term, old: &Term, new: &Term) -> Result<Term> {
    match term.node() {
        _ if term == old => Ok(new.clone()),
        None => Ok(term.clone()),
        Some(node) => term
            .with_args(node.args.iter().map(|arg| replaced(arg, old, new)).collect::<Result<_>>()?),
    }
}
