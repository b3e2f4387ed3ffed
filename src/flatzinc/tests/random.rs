//! Random FlatZinc, with its solutions by enumeration under the plain meaning of each builtin.

use std::collections::BTreeSet;

use rand::RngExt;

use crate::testing::{Random, pick};

/// Each argument is a list of values, even if it has one.
type Meaning = fn(&[Vec<i64>]) -> bool;

/// Its name, a letter for each argument, and whether it takes `_reif` and `_imp`.
///
/// `i` and `b` are an integer and a Boolean, `c` and `k` constant ones, a capital an array of those,
/// and `s` a set.
pub type Builtin = (&'static str, &'static str, bool, Meaning);

fn dot(a: &[Vec<i64>]) -> i64 {
    a[0].iter().zip(&a[1]).map(|(weight, value)| weight * value).sum()
}

fn selects(a: &[Vec<i64>]) -> bool {
    usize::try_from(a[0][0] - 1).is_ok_and(|at| a[1].get(at) == Some(&a[2][0]))
}

fn power(base: i64, exponent: i64) -> Option<i64> {
    let whole = base.checked_pow(exponent.unsigned_abs() as u32);
    if exponent < 0 { whole.map_or(Some(0), |whole| 1i64.checked_div(whole)) } else { whole }
}

#[rustfmt::skip]
pub const BUILTINS: &[Builtin] = &[
    ("int_eq", "ii", true, |a| a[0] == a[1]),
    ("int_ne", "ii", true, |a| a[0] != a[1]),
    ("int_le", "ii", true, |a| a[0] <= a[1]),
    ("int_lt", "ii", true, |a| a[0] < a[1]),
    ("int_eq", "ic", true, |a| a[0] == a[1]),
    ("int_lin_eq", "CIc", true, |a| dot(a) == a[2][0]),
    ("int_lin_ne", "CIc", true, |a| dot(a) != a[2][0]),
    ("int_lin_le", "CIc", true, |a| dot(a) <= a[2][0]),
    ("set_in", "is", true, |a| a[1].contains(&a[0][0])),
    ("int_plus", "iii", true, |a| a[0][0] + a[1][0] == a[2][0]),
    ("int_times", "iii", true, |a| a[0][0] * a[1][0] == a[2][0]),
    ("int_div", "iii", true, |a| a[0][0].checked_div(a[1][0]) == Some(a[2][0])),
    ("int_mod", "iii", true, |a| a[0][0].checked_rem(a[1][0]) == Some(a[2][0])),
    ("int_pow", "iii", false, |a| power(a[0][0], a[1][0]) == Some(a[2][0])),
    ("int_abs", "ii", true, |a| a[0][0].abs() == a[1][0]),
    ("int_max", "iii", true, |a| a[0][0].max(a[1][0]) == a[2][0]),
    ("int_min", "iii", true, |a| a[0][0].min(a[1][0]) == a[2][0]),
    ("array_int_maximum", "iI", true, |a| a[1].iter().max() == a[0].first()),
    ("array_int_minimum", "iI", true, |a| a[1].iter().min() == a[0].first()),
    ("array_int_element", "iCi", true, selects),
    ("array_var_int_element", "iIi", true, selects),
    ("array_bool_element", "iKb", true, selects),
    ("array_var_bool_element", "iBb", true, selects),
    ("bool2int", "bi", false, |a| a[0] == a[1]),
    ("bool_not", "bb", false, |a| a[0] != a[1]),
    ("bool_eq", "bb", true, |a| a[0] == a[1]),
    ("bool_le", "bb", true, |a| a[0] <= a[1]),
    ("bool_lt", "bb", true, |a| a[0] < a[1]),
    ("bool_and", "bbb", false, |a| a[0][0] & a[1][0] == a[2][0]),
    ("bool_or", "bbb", false, |a| a[0][0] | a[1][0] == a[2][0]),
    ("bool_xor", "bbb", false, |a| a[0][0] ^ a[1][0] == a[2][0]),
    ("bool_and_imp", "bbb", false, |a| a[0][0] & a[1][0] >= a[2][0]),
    ("bool_or_imp", "bbb", false, |a| a[0][0] | a[1][0] >= a[2][0]),
    ("bool_xor_imp", "bbb", false, |a| a[0][0] ^ a[1][0] >= a[2][0]),
    ("bool_clause", "BB", true, |a| a[0].contains(&1) || a[1].contains(&0)),
    ("bool_lin_eq", "CBi", false, |a| dot(a) == a[2][0]),
    ("bool_lin_le", "CBc", true, |a| dot(a) <= a[2][0]),
    ("array_bool_and", "Bb", false, |a| a[0].iter().min() == a[1].first()),
    ("array_bool_or", "Bb", false, |a| a[0].iter().max() == a[1].first()),
    ("array_bool_and_imp", "Bb", false, |a| a[0].iter().min() >= a[1].first()),
    ("array_bool_or_imp", "Bb", false, |a| a[0].iter().max() >= a[1].first()),
    ("array_bool_xor", "B", false, |a| a[0].iter().sum::<i64>() % 2 == 1),
];

const INTEGERS: usize = 3;
const BOOLEANS: usize = 3;

#[derive(Clone, Copy)]
enum Value {
    Constant(i64),
    Variable(usize),
}

struct Call {
    meaning: Meaning,
    arguments: Vec<Vec<Value>>,
    /// And whether it is only half reified.
    control: Option<(Value, bool)>,
}

impl Call {
    fn holds(&self, assignment: &[i64]) -> bool {
        let value = |it: &Value| match *it {
            Value::Constant(value) => value,
            Value::Variable(at) => assignment[at],
        };
        let holds = (self.meaning)(&Vec::from_iter(
            self.arguments.iter().map(|it| it.iter().map(value).collect()),
        ));
        self.control.map_or(
            holds,
            |(control, is_half)| if value(&control) == 1 { holds } else { is_half || !holds },
        )
    }
}

pub struct RandomProgram {
    /// All but its `solve` item. The variables are `v0` and so on, and the outputs come first.
    pub text: String,
    pub outputs: usize,
    pub solutions: BTreeSet<Vec<i64>>,
}

impl RandomProgram {
    /// It has `first`, and perhaps some of the `others`.
    pub fn new(random: &mut Random, first: &Builtin, others: &[Builtin]) -> Self {
        let mut is_boolean = [[false; INTEGERS].as_slice(), &[true; BOOLEANS]].concat();
        rand::seq::SliceRandom::shuffle(&mut is_boolean[..], random);
        let (outputs, wide) = (
            random.random_range(2..=is_boolean.len()),
            random.random_range(0..2 * is_boolean.len()),
        );
        let (mut text, mut domains) = (String::new(), Vec::new());
        for (at, &is_boolean) in is_boolean.iter().enumerate() {
            let low = random.random_range(-3..=1);
            let domain: Vec<i64> = match is_boolean {
                true => vec![0, 1],
                false if at == wide => {
                    let (values, step) = pick(
                        random,
                        &[
                            (-9..=12, 1),
                            (-9..=12, 1),
                            (-30..=30, 3),
                            (-30..=30, 3),
                            (-130..=130, 1),
                        ],
                    );
                    values.step_by(step).collect()
                }
                false if random.random_ratio(1, 100) => Vec::new(),
                false => (low..=low + pick(random, &[1, 4, 5]))
                    .filter(|_| random.random_bool(0.9))
                    .collect(),
            };
            let kind = if is_boolean { "bool".into() } else { set(&domain) };
            text += &format!(
                "var {kind}: v{at}{};\n",
                if at < outputs { " :: output_var" } else { "" }
            );
            domains.push(domain);
        }
        let mut writer = Writer { random, is_boolean, text };
        let mut calls = vec![writer.call(first)];
        for _ in 0..writer.random.random_range(0..=3) {
            let builtin = pick(writer.random, others);
            calls.push(writer.call(&builtin));
        }

        let (mut solutions, mut assignment) = (BTreeSet::new(), vec![0; domains.len()]);
        for mut rank in 0..domains.iter().map(Vec::len).product() {
            for (value, domain) in assignment.iter_mut().zip(&domains) {
                (*value, rank) = (domain[rank % domain.len()], rank / domain.len());
            }
            solutions.extend(
                calls
                    .iter()
                    .all(|it| it.holds(&assignment))
                    .then(|| assignment[..outputs].to_vec()),
            );
        }
        Self { text: writer.text, outputs, solutions }
    }
}

fn set(values: &[i64]) -> String {
    match values {
        [] => "1..0".into(),
        _ => format!("{{{}}}", Vec::from_iter(values.iter().map(i64::to_string)).join(",")),
    }
}

struct Writer<'a> {
    random: &'a mut Random,
    /// By variable.
    is_boolean: Vec<bool>,
    text: String,
}

impl Writer<'_> {
    fn call(&mut self, &(name, letters, is_reifiable, meaning): &Builtin) -> Call {
        let suffix =
            if is_reifiable { pick(self.random, &["", "_reif", "_reif", "_imp"]) } else { "" };
        let (len, mut words, mut arguments) =
            (self.random.random_range(1..=4), Vec::new(), Vec::new());
        for letter in letters.chars().chain((!suffix.is_empty()).then_some('b')) {
            let is_list = letter.is_uppercase() || letter == 's';
            let items =
                (0..if is_list { len } else { 1 }).map(|_| self.value(letter.to_ascii_lowercase()));
            let (values, own): (Vec<_>, Vec<_>) = items.unzip();
            words.push(match letter {
                's' => format!("{{{}}}", own.join(",")),
                _ if is_list => format!("[{}]", own.join(",")),
                _ => own.concat(),
            });
            arguments.push(values);
        }
        self.text += &format!("constraint {name}{suffix}({});\n", words.join(", "));
        let control = arguments.pop_if(|_| !suffix.is_empty()).map(|it| (it[0], suffix == "_imp"));
        Call { meaning, arguments, control }
    }

    fn value(&mut self, letter: char) -> (Value, String) {
        let is_boolean = matches!(letter, 'b' | 'k');
        if matches!(letter, 'i' | 'b') && self.random.random_bool(0.85) {
            let at = pick(
                self.random,
                &Vec::from_iter(
                    (0..self.is_boolean.len()).filter(|&at| self.is_boolean[at] == is_boolean),
                ),
            );
            return (Value::Variable(at), format!("v{at}"));
        }
        let value = if is_boolean {
            self.random.random_range(0..=1)
        } else {
            pick(self.random, &[-2, -1, -1, 0, 1, 1, 1, 2, 3])
        };
        (
            Value::Constant(value),
            if is_boolean { (value == 1).to_string() } else { value.to_string() },
        )
    }
}
