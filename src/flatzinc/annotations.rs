//! The annotations of the `solve` item.

use super::syntax::{Expr, Operand};
use crate::engine::{Literal, Var};
use crate::network::branching::{Branching, Choice, Phase, Pick, Restarts, Selection};

/// Visits all that they name.
pub(super) fn for_each_operand(annotations: &[Expr], visit: &mut impl FnMut(Operand)) {
    for annotation in annotations {
        match annotation {
            Expr::Array(operands) => operands.iter().copied().for_each(&mut *visit),
            Expr::List(items) => for_each_operand(items, visit),
            Expr::Call(_, arguments) => for_each_operand(arguments, visit),
            _ => {}
        }
    }
}

pub(super) struct Reader<'a> {
    /// `None` for a constant.
    pub var_of: &'a dyn Fn(Operand) -> Option<Var>,
    pub branching: Branching,
    pub warnings: Vec<String>,
}

impl Reader<'_> {
    pub fn read(&mut self, annotations: &[Expr]) {
        for annotation in annotations {
            let Expr::Call(name, arguments) = annotation else { continue };
            if self.call(name, arguments).is_none() {
                self.warn(format!("the annotation `{name}` is not followed"));
            }
        }
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.last() != Some(&warning) {
            self.warnings.push(warning);
        }
    }

    fn call(&mut self, name: &str, arguments: &[Expr]) -> Option<()> {
        let scale = |expr: &Expr| u64::try_from(expr.constant().ok()?).ok().filter(|&it| it > 0);
        match (name, arguments) {
            ("seq_search" | "warm_start_array", [Expr::List(parts)]) => self.read(parts),
            ("seq_search" | "warm_start_array", [Expr::Array(none)]) if none.is_empty() => {}
            (
                "int_search" | "bool_search",
                [Expr::Array(operands), Expr::Call(select, _), Expr::Call(choose, _), ..],
            ) => {
                let vars = operands.iter().copied().filter_map(self.var_of).collect();
                let selection =
                    self.known(selection(select), select, Selection::DomWdeg, "dom_w_deg");
                let choice =
                    self.known(choice(choose), choose, Choice::Take(Pick::Least), "indomain_min");
                self.branching.phases.push(Phase { vars, selection, choice });
            }
            ("warm_start", [Expr::Array(operands), values]) => {
                let hint = |(&operand, value)| Some(Literal::Is((self.var_of)(operand)?, value));
                self.branching
                    .hints
                    .extend(operands.iter().zip(values.constants().ok()?).filter_map(hint));
            }
            ("restart_none", []) => self.branching.restarts = Restarts::Never,
            ("restart_constant", [it]) => {
                self.branching.restarts = Restarts::Geometric(scale(it)?, 1.0)
            }
            ("restart_linear", [it]) => self.branching.restarts = Restarts::Linear(scale(it)?),
            ("restart_luby", [it]) => self.branching.restarts = Restarts::Luby(scale(it)?),
            ("restart_geometric", &[Expr::Float(base @ 1.0..), ref it]) => {
                self.branching.restarts = Restarts::Geometric(scale(it)?, base);
            }
            _ => return None,
        }
        Some(())
    }

    fn known<T>(&mut self, found: Option<T>, name: &str, default: T, default_name: &str) -> T {
        found.unwrap_or_else(|| {
            self.warn(format!("`{name}` is not known, so `{default_name}` takes its place"));
            default
        })
    }
}

fn selection(name: &str) -> Option<Selection> {
    Some(match name {
        "input_order" => Selection::First,
        "first_fail" => Selection::FewestValues,
        "anti_first_fail" => Selection::MostValues,
        "smallest" => Selection::LeastValue,
        "largest" => Selection::GreatestValue,
        "occurrence" => Selection::MostConstraints,
        "most_constrained" => Selection::MostConstrained,
        "max_regret" => Selection::MostRegret,
        "dom_w_deg" => Selection::DomWdeg,
        _ => return None,
    })
}

fn choice(name: &str) -> Option<Choice> {
    let pick = |name| match name {
        "min" => Some(Pick::Least),
        "max" => Some(Pick::Greatest),
        "middle" => Some(Pick::Middle),
        "median" => Some(Pick::Median),
        "random" => Some(Pick::Random),
        _ => None,
    };
    match name.split_once('_').unwrap_or((name, "min")) {
        ("indomain", "split") => Some(Choice::LowerHalf),
        ("indomain", "reverse_split") => Some(Choice::UpperHalf),
        ("indomain", "split_random") => Some(Choice::RandomHalf),
        ("indomain", "interval") => Some(Choice::FirstRun),
        ("indomain", value) => pick(value).map(Choice::Take),
        ("outdomain", value) => pick(value).map(Choice::Drop),
        _ => None,
    }
}
