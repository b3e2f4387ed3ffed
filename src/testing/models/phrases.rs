//! Random expressions. Each form is written twice, side by side: as text, and as its meaning.

use std::fmt;
use std::rc::Rc;

use rand::RngExt;

use crate::testing::{Random, pick};

type Meaning<T> = dyn Fn(&[i64]) -> T;

#[derive(Clone)]
pub struct Phrase<T> {
    text: String,
    meaning: Rc<Meaning<T>>,
}

/// `None` after a division by zero or an index out of range, which makes the nearest comparison
/// false.
pub type Number = Phrase<Option<i64>>;
pub type Condition = Phrase<bool>;

impl<T> Phrase<T> {
    pub fn new(text: String, meaning: impl Fn(&[i64]) -> T + 'static) -> Self {
        Self { text, meaning: Rc::new(meaning) }
    }

    /// What it comes to when each variable has its entry of `values`.
    pub fn at(&self, values: &[i64]) -> T {
        (self.meaning)(values)
    }
}

impl<T> fmt::Display for Phrase<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// A symbol or a name, and what it does.
type Operator<T> = (&'static str, fn(i64, i64) -> T);

const ARITHMETIC: [Operator<Option<i64>>; 5] = [
    ("+", i64::checked_add),
    ("-", i64::checked_sub),
    ("*", i64::checked_mul),
    ("/", floor_quotient),
    ("%", |a, b| a.checked_sub(b.checked_mul(floor_quotient(a, b)?)?)),
];

const FOLDS: [Operator<i64>; 4] = [
    ("min", i64::min),
    ("max", i64::max),
    ("sum", i64::saturating_add),
    ("product", i64::saturating_mul),
];

const COMPARISONS: [Operator<bool>; 6] = [
    ("==", |a, b| a == b),
    ("!=", |a, b| a != b),
    ("<", |a, b| a < b),
    ("<=", |a, b| a <= b),
    (">", |a, b| a > b),
    (">=", |a, b| a >= b),
];

fn floor_quotient(a: i64, b: i64) -> Option<i64> {
    a.checked_mul(b.signum())?.checked_div_euclid(b.checked_abs()?)
}

fn list<T>(items: &[Phrase<T>]) -> String {
    format!("[{}]", items.iter().map(|item| &*item.text).collect::<Vec<_>>().join(", "))
}

fn all_at(items: &[Number], values: &[i64]) -> Option<Vec<i64>> {
    items.iter().map(|item| item.at(values)).collect()
}

fn compare(holds: fn(i64, i64) -> bool, a: Option<i64>, b: Option<i64>) -> bool {
    a.zip(b).is_some_and(|(a, b)| holds(a, b))
}

pub struct Writer<'a> {
    pub random: &'a mut Random,
    /// The variables, and what `let` has named.
    names: Vec<Number>,
}

impl<'a> Writer<'a> {
    pub fn new(random: &'a mut Random, variables: usize) -> Self {
        let variable = |index| Phrase::new(format!("x{index}"), move |values| Some(values[index]));
        Self { random, names: (0..variables).map(variable).collect() }
    }

    /// A `let` statement, whose term later phrases may share.
    pub fn share(&mut self, name: &str) -> String {
        let Phrase { text, meaning } = self.number(1);
        self.names.push(Phrase { text: name.to_owned(), meaning });
        format!("let {name} = {text}\n")
    }

    fn several<T>(&mut self, mut write: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.random_range(2..=3)).map(|_| write(self)).collect()
    }

    fn name(&mut self) -> Number {
        pick(self.random, &self.names)
    }

    pub fn number(&mut self, depth: u32) -> Number {
        if depth == 0 || self.random.random_bool(0.2) {
            let constant = pick(self.random, &[-3, -1, 1, 2, 3, 0, 1, 2]);
            let is_constant = self.random.random_bool(0.2);
            return if is_constant {
                Phrase::new(constant.to_string(), move |_| Some(constant))
            } else {
                self.name()
            };
        }
        let inner = |this: &mut Self| this.number(depth - 1);
        match self.random.random_range(0..14) {
            0 => {
                let a = inner(self);
                Phrase::new(format!("(-{a})"), move |values| a.at(values)?.checked_neg())
            }
            1 => {
                let a = inner(self);
                Phrase::new(format!("abs({a})"), move |values| a.at(values)?.checked_abs())
            }
            2 | 3 => {
                let ((name, fold), items) = (pick(self.random, &FOLDS), self.several(inner));
                Phrase::new(format!("{name}({})", list(&items)), move |values| {
                    all_at(&items, values)?.into_iter().reduce(fold)
                })
            }
            4 => {
                let (items, index) = (self.several(inner), inner(self));
                Phrase::new(format!("{}[{index}]", list(&items)), move |values| {
                    items.get(usize::try_from(index.at(values)? - 1).ok()?)?.at(values)
                })
            }
            5 => {
                let (test, a, b) = (self.condition(depth - 1), inner(self), inner(self));
                Phrase::new(format!("({a} if {test} else {b})"), move |values| {
                    if test.at(values) { a.at(values) } else { b.at(values) }
                })
            }
            6 => {
                let tests = self.several(|this| this.condition(depth - 1));
                Phrase::new(format!("count({})", list(&tests)), move |values| {
                    Some(tests.iter().filter(|test| test.at(values)).count() as i64)
                })
            }
            7 => {
                let (items, wanted) = (self.several(inner), inner(self));
                Phrase::new(format!("count({}, {wanted})", list(&items)), move |values| {
                    let is_wanted = |&item: &i64| Some(item) == wanted.at(values);
                    Some(items.iter().filter_map(|item| item.at(values)).filter(is_wanted).count()
                        as i64)
                })
            }
            _ => {
                let ((symbol, apply), a, b) =
                    (pick(self.random, &ARITHMETIC), inner(self), inner(self));
                Phrase::new(format!("({a} {symbol} {b})"), move |values| {
                    apply(a.at(values)?, b.at(values)?)
                })
            }
        }
    }

    pub fn condition(&mut self, depth: u32) -> Condition {
        let inner = |this: &mut Self| this.condition(depth - 1);
        match self.random.random_range(0..10) {
            _ if depth == 0 => self.comparison(0),
            0 => {
                let a = inner(self);
                Phrase::new(format!("(not {a})"), move |values| !a.at(values))
            }
            1 | 2 => {
                let (a, b) = (inner(self), inner(self));
                Phrase::new(format!("({a} or {b})"), move |values| a.at(values) || b.at(values))
            }
            3 => {
                let (a, b) = (inner(self), inner(self));
                Phrase::new(format!("({a} and {b})"), move |values| a.at(values) && b.at(values))
            }
            4 | 5 => self.global(depth - 1),
            _ => self.comparison(depth),
        }
    }

    fn comparison(&mut self, depth: u32) -> Condition {
        let a = self.number(depth);
        match self.random.random_range(0..8) {
            0 => {
                let (low, is_in) = (self.random.random_range(-2..=2), self.random.random_bool(0.5));
                let (word, high) = (if is_in { "in" } else { "not in" }, low + 2);
                Phrase::new(format!("({a} {word} {low}..{high})"), move |values| {
                    a.at(values).is_some_and(|a| low <= a && a <= high) == is_in
                })
            }
            1 => {
                let items = self.several(|this| this.number(0));
                Phrase::new(format!("({a} in {})", list(&items)), move |values| {
                    items.iter().any(|item| compare(|a, b| a == b, a.at(values), item.at(values)))
                })
            }
            _ => {
                let ((symbol, holds), b) =
                    (pick(self.random, &COMPARISONS), self.number(depth.min(1)));
                Phrase::new(format!("({a} {symbol} {b})"), move |values| {
                    compare(holds, a.at(values), b.at(values))
                })
            }
        }
    }

    /// A condition on a whole list.
    fn global(&mut self, depth: u32) -> Condition {
        match self.random.random_range(0..6) {
            0 => self.scan(),
            1 => {
                let pair = vec![self.number(depth), self.number(depth)];
                let mut entry = || self.random.random_range(-1..=2);
                let rows: Vec<Vec<i64>> = (0..6).map(|_| vec![entry(), entry()]).collect();
                Phrase::new(format!("({} in {rows:?})", list(&pair)), move |values| {
                    all_at(&pair, values).is_some_and(|row| rows.contains(&row))
                })
            }
            2 => {
                let path = [(); 4].map(|()| self.condition(0));
                Phrase::new(format!("connected([{}])", list(&path)), move |values| {
                    let lit = path.each_ref().map(|node| node.at(values));
                    lit.split(|is_on| !is_on).filter(|run| !run.is_empty()).count() <= 1
                })
            }
            _ => {
                let items = self.several(|this| this.number(depth));
                Phrase::new(format!("distinct({})", list(&items)), move |values| {
                    all_at(&items, values)
                        .is_some_and(|all| (0..all.len()).all(|at| !all[..at].contains(&all[at])))
                })
            }
        }
    }

    /// Counts the records of a line, as a skyscraper clue does, and bans one value on the way.
    fn scan(&mut self) -> Condition {
        let (line, clue) = (self.several(|this| this.number(0)), self.number(0));
        let (symbol, holds) = pick(self.random, &COMPARISONS);
        let banned = self.random.random_range(-2..=3);
        let step = format!("v != {banned}; seen = seen + (v > best); best = max(best, v)");
        let text = format!(
            "(scan v in {} with best = 0, seen = 0 {{ {step} }} ends seen {symbol} {clue})",
            list(&line)
        );
        Phrase::new(text, move |values| {
            let Some(line) = all_at(&line, values) else { return false };
            let is_record = |&at: &usize| line[..at].iter().chain(&[0]).all(|&v| v < line[at]);
            let seen = (0..line.len()).filter(is_record).count() as i64;
            !line.contains(&banned) && compare(holds, Some(seen), clue.at(values))
        })
    }
}
