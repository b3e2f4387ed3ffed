//! What a model file says, before it is evaluated.

use std::rc::Rc;

use super::interner::Ident;
use crate::language::diagnostic::{Diagnostic, Span};
use crate::named::unknown;
use crate::network::{EdgeKind, Sense};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Ident,
    pub span: Span,
}

impl Name {
    /// The error for a name that is not among the `known` ones of its kind.
    pub fn unknown<'a>(
        &self,
        kind: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Diagnostic {
        Diagnostic::from(unknown(kind, &self.text, known)).at(self.span)
    }
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

pub type Block = Vec<Statement>;

#[derive(Debug)]
pub enum StatementKind {
    Use {
        target: Name,
        is_path: bool,
        arguments: Vec<Argument>,
    },
    /// The path of a file, and where its text is written out.
    File(Name, Span),
    Param(Name, Expr),
    Grid(Box<GridDeclaration>),
    Edges(EdgeKind, Expr),
    Variables(Variables),
    Clue(Box<ClueDeclaration>),
    Let(Vec<Name>, Expr),
    /// Of a state of a `scan`.
    Assign(Name, Expr),
    Define(Rc<Definition>),
    For(Vec<Clause>, Block),
    /// Each condition with its block, and the block of the last `else`.
    If(Vec<(Expr, Block)>, Block),
    /// A condition, and the message if it fails.
    Require(Expr, Expr),
    Show(Expr),
    Objective(Sense, Expr),
    /// A shape, drawn once for each combination of the clauses.
    Draw(Name, Vec<Argument>, Vec<Clause>),
    /// A condition, and the name after `as`.
    Constrain(Expr, Option<Expr>),
}

/// A `var` or a `helper` statement.
#[derive(Debug)]
pub struct Variables {
    pub is_helper: bool,
    /// Each with its lengths.
    pub arrays: Vec<(Name, Vec<Expr>)>,
    /// The list after `on`.
    pub keys: Option<Expr>,
    pub values: Expr,
}

#[derive(Debug)]
pub struct GridDeclaration {
    pub extent: Extent,
    pub values: Option<Expr>,
    pub present: Option<Expr>,
}

#[derive(Debug)]
pub enum Extent {
    /// The height and the width.
    Sides([Expr; 2]),
    /// That of a board.
    Like(Expr),
}

/// `clue name = source of choices else blank as title { block }`
#[derive(Debug)]
pub struct ClueDeclaration {
    pub name: Name,
    pub source: Expr,
    pub choices: Option<Expr>,
    pub blank: Option<Expr>,
    pub title: Option<Expr>,
    pub block: Block,
}

/// A `rule` or a `define`.
#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    Rule(Block),
    Function(Expr),
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Name,
    pub takes_rest: bool,
    pub default: Option<Expr>,
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Debug)]
pub enum Clause {
    For(Vec<Name>, Expr),
    If(Expr),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Runs of one operator are kept flat, so that a long sum makes no deep tree.
#[derive(Debug)]
pub enum ExprKind {
    Number(i64),
    Bool(bool),
    None,
    Text(Rc<str>),
    /// Text with expressions in it.
    Template(Vec<Expr>),
    Name(Name),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    Call(Name, Vec<Argument>),
    Index(Box<Expr>, Vec<Expr>),
    Negate(Box<Expr>),
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    Range(Box<[Expr; 2]>),
    Compare(Box<Expr>, Vec<(Comparator, Expr)>),
    Not(Box<Expr>),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    /// The condition, then the value if it holds, then the value if not.
    Choose(Box<[Expr; 3]>),
    Scan(Box<Scan>),
}

#[derive(Debug)]
pub struct Scan {
    pub item: Name,
    pub line: Expr,
    pub states: Vec<(Name, Expr)>,
    pub step: Block,
    /// Every name that is written in the step.
    pub mentions: Vec<Ident>,
    pub ends: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparator {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}

impl Comparator {
    /// `None` for one that takes a list.
    #[inline]
    pub fn holds(self, a: i64, b: i64) -> Option<bool> {
        Some(match self {
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Greater => a > b,
            Self::AtLeast => a >= b,
            Self::In | Self::NotIn => return None,
        })
    }
}
