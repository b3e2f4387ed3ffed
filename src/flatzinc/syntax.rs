//! The words and expressions of FlatZinc.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::engine::Values;
use crate::error::{Error, Result};
use crate::network::MAX_MAGNITUDE;

/// Only annotations nest.
const MAX_DEPTH: usize = 64;

/// A whole number or a Boolean, which is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Constant(i64),
    /// By its place in the program.
    Variable(usize),
}

/// Names are looked up as they are read.
#[derive(Clone, Debug)]
pub(super) enum Expr<'a> {
    Operand(Operand),
    /// All uses of a named one share it.
    Array(Rc<[Operand]>),
    /// An array of anything else.
    List(Rc<[Expr<'a>]>),
    /// It keeps the ends of an empty range, which an output repeats.
    Range(i64, i64),
    Set(Rc<Values>),
    /// A set of floats is read as its first.
    Float(f64),
    Text,
    /// An annotation, or a name that was not declared.
    Call(&'a str, Vec<Expr<'a>>),
}

impl Expr<'_> {
    pub fn operand(&self) -> Result<Operand> {
        if let Self::Operand(operand) = self { Ok(*operand) } else { Err(self.is_not("a number")) }
    }

    pub fn constant(&self) -> Result<i64> {
        self.operand()?.constant()
    }

    pub fn array(&self) -> Result<&Rc<[Operand]>> {
        match self {
            Self::Array(operands) => Ok(operands),
            Self::List(items) => {
                Err(items.iter().find_map(|it| it.operand().err()).expect("it is no array"))
            }
            _ => Err(self.is_not("an array")),
        }
    }

    /// Those that it is or holds.
    pub fn operands(&self) -> &[Operand] {
        match self {
            Self::Operand(operand) => std::slice::from_ref(operand),
            Self::Array(operands) => operands,
            _ => &[],
        }
    }

    pub fn constants(&self) -> Result<Vec<i64>> {
        self.array()?.iter().map(|operand| operand.constant()).collect()
    }

    pub fn set(&self) -> Result<Values> {
        match self {
            &Self::Range(low, high) => Ok(Values::between(low, high)),
            Self::Set(values) => Ok(Values::clone(values)),
            _ => Err(self.is_not("a set")),
        }
    }

    fn is_not(&self, wanted: &str) -> Error {
        match self {
            Self::Call(name, _) => Error::input(format!("`{name}` has not been declared")),
            Self::Float(_) => Error::input("floats are not supported"),
            _ => Error::input(format!("expected {wanted}")),
        }
    }
}

impl Operand {
    fn constant(self) -> Result<i64> {
        let Self::Constant(value) = self else {
            return Err(Error::input("expected a constant, not a variable"));
        };
        Ok(value)
    }
}

pub(super) struct Parser<'a> {
    /// It begins at a word or a symbol, unless it is empty.
    rest: &'a str,
    pub line: usize,
    pub names: HashMap<&'a str, Expr<'a>>,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut parser = Self { rest: text, line: 1, names: HashMap::new() };
        parser.take(0);
        parser
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// Takes so many bytes, and passes over the spaces and comments after them.
    fn take(&mut self, len: usize) -> &'a str {
        let (taken, mut rest) = self.rest.split_at(len);
        loop {
            let len = match rest.as_bytes() {
                [b'%', ..] => rest.find(['\n', '\r']).unwrap_or(rest.len()),
                [b'\r', b'\n', ..] | [b' ' | b'\t', ..] => 1,
                [b'\n' | b'\r', ..] => {
                    self.line += 1;
                    1
                }
                _ => break,
            };
            rest = &rest[len..];
        }
        self.rest = rest;
        taken
    }

    fn len_while(&self, from: usize, fits: impl Fn(u8) -> bool) -> usize {
        from + self.rest.bytes().skip(from).take_while(|&byte| fits(byte)).count()
    }

    fn word_len(&self) -> usize {
        self.len_while(0, |byte| byte.is_ascii_alphanumeric() || byte == b'_')
    }

    /// Takes a symbol or a keyword, if it is next.
    pub fn accept(&mut self, token: &str) -> bool {
        let is_word = token.as_bytes()[0].is_ascii_alphabetic();
        let is_next = self.rest.starts_with(token) && (!is_word || self.word_len() == token.len());
        is_next.then(|| self.take(token.len())).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        if self.accept(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub fn expected(&self, wanted: &str) -> Error {
        let found = String::from_iter(self.rest.chars().take(self.word_len().clamp(1, 40)));
        Error::input(match self.is_at_end() {
            true => format!("expected {wanted}, but the file ends"),
            false => format!("expected {wanted}, but found `{}`", found.escape_debug()),
        })
    }

    pub fn name(&mut self) -> Result<&'a str> {
        match self.rest.as_bytes() {
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Ok(self.take(self.word_len())),
            _ => Err(self.expected("a name")),
        }
    }

    /// For the declaration of a predicate, which says nothing that its uses do not.
    pub fn skip_item(&mut self) -> Result<()> {
        while let Some(next) = self.rest.chars().next().filter(|&next| next != ';') {
            self.take(next.len_utf8());
        }
        self.expect(";")
    }

    pub fn annotations(&mut self) -> Result<Vec<Expr<'a>>> {
        let mut all = Vec::new();
        while self.accept("::") {
            all.push(self.expr()?);
        }
        Ok(all)
    }

    pub fn expr(&mut self) -> Result<Expr<'a>> {
        self.nested(0)
    }

    /// The opening bracket has been taken.
    pub fn arguments(&mut self) -> Result<Vec<Expr<'a>>> {
        self.items(")", 0)
    }

    fn items(&mut self, close: &str, depth: usize) -> Result<Vec<Expr<'a>>> {
        if depth > MAX_DEPTH {
            return Err(Error::limit(format!("brackets are nested past the limit of {MAX_DEPTH}")));
        }
        let mut items = Vec::new();
        while !self.accept(close) {
            items.push(self.nested(depth + 1)?);
            if !self.accept(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    fn nested(&mut self, depth: usize) -> Result<Expr<'a>> {
        if self.accept("[") {
            let items = self.items("]", depth)?;
            let operands: Result<_> = items.iter().map(Expr::operand).collect();
            return Ok(operands.map_or_else(|_| Expr::List(items.into()), Expr::Array));
        } else if self.accept("{") {
            let items = self.items("}", depth)?;
            if let Some(float @ Expr::Float(_)) = items.first() {
                return Ok(float.clone());
            }
            return Ok(Expr::Set(Rc::new(
                items.iter().map(Expr::constant).collect::<Result<_>>()?,
            )));
        }
        match self.rest.as_bytes() {
            [b'"', ..] => self.text(),
            [b'-' | b'0'..=b'9', ..] => self.number_or_range(),
            _ => self.named(depth),
        }
    }

    /// A range is cut to the values that there can be, since a flattener's bounds may be far wider.
    fn number_or_range(&mut self) -> Result<Expr<'a>> {
        let end =
            |number: Expr| number.constant().map(|it| it.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE));
        match (self.number()?, self.accept("..")) {
            (float @ Expr::Float(_), true) => self.number().map(|_| float),
            (Expr::Operand(Operand::Constant(value)), is_low)
                if value > MAX_MAGNITUDE || value < -MAX_MAGNITUDE && !is_low =>
            {
                Err(too_large())
            }
            (low, true) => match self.number()? {
                Expr::Operand(Operand::Constant(high)) if high < -MAX_MAGNITUDE => Err(too_large()),
                high => Ok(Expr::Range(end(low)?, end(high)?)),
            },
            (number, false) => Ok(number),
        }
    }

    fn named(&mut self, depth: usize) -> Result<Expr<'a>> {
        let name = self.name().map_err(|_| self.expected("a value"))?;
        if let "true" | "false" = name {
            return Ok(Expr::Operand(Operand::Constant((name == "true").into())));
        } else if self.accept("(") {
            return Ok(Expr::Call(name, self.items(")", depth)?));
        }
        let value = self.names.get(name).cloned().unwrap_or(Expr::Call(name, Vec::new()));
        if !self.accept("[") {
            return Ok(value);
        }
        let index = self.number()?.constant()?;
        self.expect("]")?;
        let item = value.array()?.get(usize::try_from(index - 1).unwrap_or(usize::MAX)).copied();
        item.map(Expr::Operand).ok_or_else(|| Error::input(format!("`{name}` has no item {index}")))
    }

    fn text(&mut self) -> Result<Expr<'a>> {
        let mut is_escaped = false;
        let len = self.rest.bytes().skip(1).position(|byte| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && byte == b'\\';
            !was_escaped && byte == b'"'
        });
        self.take(len.ok_or_else(|| Error::input("a string is not closed"))? + 2);
        Ok(Expr::Text)
    }

    fn number(&mut self) -> Result<Expr<'a>> {
        let (bytes, sign) = (self.rest.as_bytes(), usize::from(self.rest.starts_with('-')));
        let (radix, start) = match bytes[sign..] {
            [b'0', b'x', ..] => (16, sign + 2),
            [b'0', b'o', ..] => (8, sign + 2),
            _ => (10, sign),
        };
        let end = self.len_while(start, |byte| char::from(byte).is_digit(radix));
        if end == start {
            return Err(self.expected("a number"));
        } else if let [b'.', b'0'..=b'9', ..] | [b'e' | b'E', ..] = bytes[end..] {
            let fraction = self.len_while(end + 1, |byte| byte.is_ascii_digit());
            let float =
                self.take(self.len_while(fraction, |byte| b"0123456789eE+-".contains(&byte)));
            return float
                .parse()
                .map(Expr::Float)
                .map_err(|_| Error::input(format!("`{float}` is not a number")));
        }
        let magnitude =
            i64::from_str_radix(&self.rest[start..end], radix).map_err(|_| too_large())?;
        self.take(end);
        Ok(Expr::Operand(Operand::Constant(if sign == 1 { -magnitude } else { magnitude })))
    }
}

fn too_large() -> Error {
    Error::limit("a number is past the limit of ±2^60")
}
