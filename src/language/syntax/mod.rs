//! The grammar of model files: tokens, the tree, and the parser between them.

mod expressions;
mod interner;
mod lexer;
mod parser;
mod statements;
mod tree;

pub(super) use interner::{Ident, Interner};
pub(crate) use parser::KEYWORDS;
pub(super) use parser::{parse_expression, parse_statements};
pub(super) use tree::*;
