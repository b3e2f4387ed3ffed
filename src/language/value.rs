//! What an expression can evaluate to.

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use super::diagnostic::{Diagnostic, Result, fail};
use super::term::Term;
use crate::engine::{Values, Var};
use crate::network::Place;

/// Lists are walked by recursion.
const MAX_LIST_DEPTH: u8 = 32;

/// Room for more items is made only as they come.
const MAX_RESERVED: usize = 1 << 10;

#[derive(Clone, Debug)]
pub(super) enum Value {
    None,
    Bool(bool),
    /// A known number, or one that depends on variables; or such a condition.
    Term(Term),
    Text(Rc<str>),
    /// Kept as its ends, so that a wide one costs nothing until it is walked.
    Range(i64, i64),
    List(List),
    /// A list whose items are found by keys, rather than by their positions.
    Keyed(Rc<Keyed>),
    /// A cell that has no variable, a side or a corner.
    Place(Place),
    /// Text that depends on variables. Only `show` can use it.
    DynamicText(DynamicText),
}

#[derive(Clone, Debug)]
pub(super) struct List {
    pub items: Rc<[Value]>,
    depth: u8,
    /// The items at all depths, which bounds the work of walking it.
    pub weight: u32,
}

#[derive(Debug)]
pub(super) struct Keyed {
    pub keys: Value,
    items: List,
    positions: HashMap<Key, usize>,
    /// The item of any other key, unless that is an error.
    otherwise: Option<Value>,
}

/// What tells a value from others, as [`Value::is`] does.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    None,
    Number(i64),
    Var(Var),
    Place(Place),
    Text(Rc<str>),
    List(Vec<Key>),
}

impl Keyed {
    pub fn get(&self, key: &Value) -> Result<Option<Value>> {
        let found = self.positions.get(&key.key()?).map(|&at| &self.items.items[at]);
        Ok(found.or(self.otherwise.as_ref().filter(|_| !key.is_list())).cloned())
    }
}

/// From the value of each variable.
type Format = dyn Fn(&[i64]) -> String + Send + Sync;

#[derive(Clone)]
pub(super) struct DynamicText {
    pub format: Arc<Format>,
    weight: u32,
}

impl DynamicText {
    /// Each calls its parts, so the weight bounds the depth of those calls too.
    const MAX_WEIGHT: u32 = 1000;

    pub fn new(
        parts: &[DynamicText],
        format: impl Fn(&[i64]) -> String + Send + Sync + 'static,
    ) -> Result<Self> {
        let weight = parts.iter().fold(1u32, |weight, part| weight.saturating_add(part.weight));
        if weight > Self::MAX_WEIGHT {
            fail!(limit: "this text is past the limit of {} parts", Self::MAX_WEIGHT);
        }
        Ok(Self { format: Arc::new(format), weight })
    }
}

impl fmt::Debug for DynamicText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("DynamicText")
    }
}

impl Value {
    pub fn number(number: i64) -> Self {
        Self::Term(Term::Const(number))
    }

    pub fn of_condition(condition: Term) -> Self {
        condition.constant().map_or(Self::Term(condition), |holds| Self::Bool(holds != 0))
    }

    /// A range if it has no gaps, and otherwise a list.
    pub fn of_set(values: &Values) -> Result<Self> {
        match *values.runs() {
            [(low, high)] => Ok(Self::Range(low, high)),
            _ => Self::list(values.iter().map(Self::number)),
        }
    }

    pub fn list(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        Self::of_items(items.into_iter().collect())
    }

    /// The keys must all differ.
    pub fn keyed(pairs: Vec<(Value, Value)>, otherwise: Option<Value>) -> Result<Self> {
        let mut positions = HashMap::with_capacity(pairs.len());
        for (at, (key, _)) in pairs.iter().enumerate() {
            if positions.insert(key.key()?, at).is_some() {
                fail!("item {} of this list is the same as an earlier one", at + 1);
            }
        }
        let (keys, items): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let (keys, items) = (Self::list(keys)?, Self::nested(items.into())?);
        Ok(Self::Keyed(Rc::new(Keyed { keys, items, positions, otherwise })))
    }

    pub fn key(&self) -> Result<Key> {
        Ok(match self {
            Self::None => Key::None,
            Self::Term(Term::Const(number)) => Key::Number(*number),
            Self::Term(Term::Var(var, _)) => Key::Var(*var),
            Self::Place(place) => Key::Place(*place),
            Self::Text(text) => Key::Text(Rc::clone(text)),
            _ if self.is_list() => {
                Key::List(self.items()?.map(|it| it.key()).collect::<Result<_>>()?)
            }
            _ => return Err(self.expected("a key: a place, a number, text or a list of those")),
        })
    }

    /// Its items, unless it is no list or a range.
    #[inline]
    pub fn stored(&self) -> Option<&List> {
        match self {
            Self::List(list) => Some(list),
            Self::Keyed(keyed) => Some(&keyed.items),
            _ => None,
        }
    }

    fn of_items(items: Rc<[Value]>) -> Result<Self> {
        Self::nested(items).map(Self::List)
    }

    fn nested(items: Rc<[Value]>) -> Result<List> {
        let inner = items.iter().map(|item| item.stored().map_or(0, |list| list.depth));
        let depth = 1 + inner.max().unwrap_or(0);
        if depth > MAX_LIST_DEPTH {
            fail!(limit: "lists are nested past the limit of {MAX_LIST_DEPTH}");
        }
        let weight = items.iter().fold(0u32, |weight, item| weight.saturating_add(item.weight()));
        Ok(List { items, depth, weight })
    }

    pub fn try_list(items: impl IntoIterator<Item = Result<Value>>) -> Result<Self> {
        let items = items.into_iter();
        let mut made = Vec::with_capacity(items.size_hint().0.min(MAX_RESERVED));
        for item in items {
            made.push(item?);
        }
        Self::of_items(made.into())
    }

    /// How many steps it takes to walk the whole value.
    pub fn weight(&self) -> u32 {
        match self {
            Self::List(list) => list.weight.saturating_add(1),
            Self::Keyed(keyed) => keyed.items.weight.saturating_add(1),
            Self::Range(low, high) if low <= high => {
                high.abs_diff(*low).saturating_add(1).try_into().unwrap_or(u32::MAX)
            }
            Self::Text(text) => 1 + text.len() as u32,
            _ => 1,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_) | Self::Keyed(_) | Self::Range(..))
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Self::None => "`none`",
            Self::Bool(_) => "a condition",
            Self::Term(Term::Const(_)) => "a number",
            Self::Term(Term::Var(..)) => "a variable",
            Self::Term(term) if term.is_condition() => "a condition on variables",
            Self::Term(_) => "an expression over variables",
            Self::Text(_) => "text",
            Self::Range(..) | Self::List(_) | Self::Keyed(_) => "a list",
            Self::Place(place) if place.as_cell().is_some() => {
                "a cell, which has no value in this grid"
            }
            Self::Place(_) => "a place between cells",
            Self::DynamicText(_) => "text that depends on variables",
        }
    }

    #[cold]
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        Diagnostic::new(format!("expected {wanted}, found {}", self.describe()))
    }

    /// A number that does not depend on variables.
    pub fn known(&self) -> Result<i64> {
        match self {
            Self::Term(Term::Const(number)) => Ok(*number),
            Self::Bool(holds) => Ok((*holds).into()),
            _ => Err(self.expected("a known number")),
        }
    }

    pub fn text(&self) -> Result<&str> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.expected("text")) }
    }

    /// A number. A condition counts as 1 or 0.
    #[inline]
    pub fn term(&self) -> Result<Term> {
        match self {
            Self::Term(term) => Ok(term.clone()),
            Self::Bool(holds) => Ok(Term::Const((*holds).into())),
            _ => Err(self.expected("a number")),
        }
    }

    /// A variable that can only be 0 or 1 will do as a condition.
    pub fn condition(&self) -> Result<Term> {
        match self {
            Self::Bool(holds) => Ok(Term::Const((*holds).into())),
            Self::Term(term) if term.is_condition() => Ok(term.clone()),
            Self::Term(term)
                if term.constant().is_none() && term.bounds().0 >= 0 && term.bounds().1 <= 1 =>
            {
                term.clone().among(Values::single(1))
            }
            _ if self.is_list() => Err(self
                .expected("a condition")
                .help("`all(...)` and `any(...)` join a list of conditions")),
            _ => Err(self.expected("a condition")),
        }
    }

    /// A condition that does not depend on variables.
    pub fn decided(&self) -> Result<bool> {
        match self {
            Self::Bool(holds) => Ok(*holds),
            _ => Err(self.expected("a condition that is known before solving")),
        }
    }

    /// A range that is too long to walk may have more items: see [`exact_len`](Self::exact_len).
    #[inline]
    pub fn len(&self) -> Result<usize> {
        self.exact_len().map(|len| usize::try_from(len as u64).unwrap_or(usize::MAX))
    }

    #[inline]
    pub fn exact_len(&self) -> Result<i64> {
        match self {
            Self::List(list) => Ok(list.items.len() as i64),
            Self::Keyed(keyed) => Ok(keyed.items.items.len() as i64),
            Self::Range(low, high) if low > high => Ok(0),
            Self::Range(low, high) => match i64::try_from(high.abs_diff(*low)) {
                Ok(gap) if gap < i64::MAX => Ok(gap + 1),
                _ => fail!(limit: "overflow: the length of this range does not fit in 64 bits"),
            },
            _ => Err(self.expected("a list")),
        }
    }

    /// The items of a list. Whoever walks them all must have paid for its [`weight`](Self::weight).
    pub fn items(
        &self,
    ) -> Result<impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone> {
        Ok((0..self.len()?).map(|index| self.item(index)))
    }

    /// `index` counts from 0 and must be below [`len`](Self::len).
    pub fn item(&self, index: usize) -> Value {
        match self {
            Self::List(list) => list.items[index].clone(),
            Self::Keyed(keyed) => keyed.items.items[index].clone(),
            Self::Range(low, _) => Self::number(low + index as i64),
            _ => self.clone(),
        }
    }

    /// Converts everything that is not a list, at any depth.
    pub fn leaves<T>(&self, convert: impl Fn(&Value) -> Result<T> + Copy) -> Result<Vec<T>> {
        fn walk<T>(
            value: &Value,
            convert: impl Fn(&Value) -> Result<T> + Copy,
            into: &mut Vec<T>,
        ) -> Result<()> {
            match value {
                Value::List(list) => {
                    list.items.iter().try_for_each(|item| walk(item, convert, into))
                }
                Value::Range(..) | Value::Keyed(_) => {
                    value.items()?.try_for_each(|item| walk(&item, convert, into))
                }
                _ => convert(value).map(|leaf| into.push(leaf)),
            }
        }
        let mut leaves = Vec::with_capacity(MAX_RESERVED.min(self.weight() as usize));
        walk(self, convert, &mut leaves).map(|()| leaves)
    }

    /// A range, or a list of known numbers and ranges, as a set.
    pub fn set(&self) -> Result<Values> {
        match self {
            Self::Range(low, high) => Ok(Values::between(*low, *high)),
            Self::Keyed(keyed) => Self::List(keyed.items.clone()).set(),
            Self::List(list) => {
                let mut runs = Vec::with_capacity(list.items.len());
                for item in &*list.items {
                    match item.is_list() {
                        true => runs.extend_from_slice(item.set()?.runs()),
                        false => runs.push(item.known().map(|value| (value, value))?),
                    }
                }
                Ok(Values::from_runs(runs))
            }
            _ => Err(self.expected("a range or a list of numbers")),
        }
    }

    /// Whether the two are the same thing: the same variable, say, rather than equal in value.
    #[inline]
    pub fn is(&self, other: &Value) -> bool {
        match (self, other) {
            (Self::None, Self::None) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Place(a), Self::Place(b)) => a == b,
            (Self::Term(Term::Var(a, _)), Self::Term(Term::Var(b, _))) => a == b,
            (Self::Term(a), Self::Term(b)) => a == b,
            (Self::List(a), Self::List(b)) => {
                a.items.len() == b.items.len()
                    && a.items.iter().zip(&*b.items).all(|(a, b)| a.is(b))
            }
            _ if !self.is_list() || !other.is_list() => false,
            _ => match (self.items(), other.items()) {
                (Ok(these), Ok(those)) => {
                    these.len() == those.len() && these.zip(those).all(|(a, b)| a.is(&b))
                }
                _ => false,
            },
        }
    }

    /// Appends the values as they are written in text, or gives `None` if one depends on variables.
    pub fn write_all(values: &[Value], separator: &str, text: &mut String) -> Option<()> {
        let mut digits = itoa::Buffer::new();
        for (index, value) in values.iter().enumerate() {
            *text += if index > 0 { separator } else { "" };
            match value {
                Self::None => *text += "none",
                Self::Bool(holds) => *text += &holds.to_string(),
                Self::Term(term) => *text += digits.format(term.constant()?),
                Self::Text(own) => *text += own,
                Self::Range(low, high) => *text += &format!("{low}..{high}"),
                Self::Place(place) => *text += &place.to_string(),
                Self::List(_) | Self::Keyed(_) => {
                    text.push('[');
                    Self::write_all(&value.stored()?.items, ", ", text)?;
                    text.push(']');
                }
                Self::DynamicText(_) => return None,
            }
        }
        Some(())
    }

    pub fn dynamic_text(&self) -> Result<DynamicText> {
        let mut text = String::new();
        match (self.clone(), Self::write_all(std::slice::from_ref(self), "", &mut text)) {
            (_, Some(())) => DynamicText::new(&[], move |_| text.clone()),
            (Self::DynamicText(text), _) => Ok(text),
            (Self::Term(term), _) => DynamicText::new(&[], move |values| {
                term.evaluate(&|var| values[var.index()]).to_string()
            }),
            _ => Err(self.expected("text or a number")),
        }
    }
}
