//! A cursor over tokens, for the recursive descent in `statements` and `expressions`.

use super::lexer::{Token, TokenKind, tokenize};
use super::{Block, Expr, Ident, Interner, Name};
use crate::language::budget::StepBudget;
use crate::language::diagnostic::{Diagnostic, Result, Span};

/// How deep brackets, blocks and prefixes may nest.
const MAX_NESTING: usize = 64;

pub(crate) const KEYWORDS: [&str; 23] = [
    "and", "as", "define", "draw", "else", "false", "for", "grid", "helper", "if", "in", "let",
    "none", "not", "or", "param", "require", "rule", "scan", "show", "true", "use", "var",
];

fn is_keyword(word: &str) -> bool {
    // Cells are most of the names in a puzzle.
    !word.ends_with(|last: char| last.is_ascii_digit()) && KEYWORDS.contains(&word)
}

pub fn parse_statements(
    source: &str,
    span: Span,
    interner: &Interner,
    budget: &mut StepBudget,
) -> Result<Block> {
    let mut parser = match Parser::new(source, span, 0, interner, budget) {
        Ok(parser) => parser,
        // A later version may have characters that this one lacks, and should be refused by name.
        Err(error) => {
            let first = Parser::new(source, first_line_of_code(source, span), 0, interner, budget);
            return first.map_or(Ok(()), |mut first| first.version()).and(Err(error));
        }
    };
    parser.version()?;
    let block = parser.statements()?;
    parser.finish("a statement").map(|()| block)
}

/// Up to the end of the first line that is neither empty nor a comment.
fn first_line_of_code(source: &str, span: Span) -> Span {
    let mut end = span.start;
    for line in source[span.range()].split_inclusive('\n') {
        end += line.len() as u32;
        if line.trim_start().starts_with(|first| first != '#') {
            break;
        }
    }
    Span { end, ..span }
}

pub fn parse_expression(
    source: &str,
    span: Span,
    interner: &Interner,
    budget: &mut StepBudget,
) -> Result<Expr> {
    Parser::new(source, span, 0, interner, budget)?.lone_expression()
}

pub(super) struct Parser<'a, 'w> {
    pub source: &'a str,
    tokens: Vec<Token<'a>>,
    pub interner: &'a Interner,
    pub budget: &'a mut StepBudget<'w>,
    pub next: usize,
    pub depth: usize,
}

impl<'a, 'w> Parser<'a, 'w> {
    pub fn new(
        source: &'a str,
        span: Span,
        depth: usize,
        interner: &'a Interner,
        budget: &'a mut StepBudget<'w>,
    ) -> Result<Self> {
        let tokens = tokenize(source, span, budget)?;
        Ok(Self { source, tokens, interner, budget, next: 0, depth })
    }

    pub fn lone_expression(&mut self) -> Result<Expr> {
        let expression = self.expression()?;
        self.finish("the end of the expression").map(|()| expression)
    }

    fn finish(&self, wanted: &str) -> Result<()> {
        if self.peek().kind == TokenKind::End { Ok(()) } else { Err(self.expected(wanted)) }
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    pub fn peek_second(&self) -> Token<'a> {
        self.peek_at(1)
    }

    pub fn peek_at(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.kind != TokenKind::End);
        token
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.next.saturating_sub(1)].span)
    }

    /// Whether the next token is this symbol or word.
    #[inline]
    pub fn at(&self, text: &str) -> bool {
        self.tokens[self.next].text == text
    }

    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let is_next = self.at(text);
        self.next += usize::from(is_next);
        is_next
    }

    /// Like [`eat`](Self::eat), but the word may begin the next line.
    pub fn eat_across_lines(&mut self, word: &str) -> bool {
        self.next +=
            usize::from(self.peek().kind == TokenKind::LineEnd && self.peek_second().text == word);
        self.eat(word)
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let token = self.peek();
        let found = match token.kind {
            TokenKind::End => "the end".to_owned(),
            TokenKind::LineEnd => "the end of the line".to_owned(),
            TokenKind::Text | TokenKind::RawText => "text".to_owned(),
            TokenKind::Word if KEYWORDS.contains(&token.text) => {
                format!("the keyword `{}`", token.text)
            }
            _ => format!("`{}`", token.text),
        };
        let error = Diagnostic::new(format!("expected {wanted}, found {found}")).at(token.span);
        match (token.text, self.peek_second().text) {
            ("=", _) => error.help("to compare two values, write `==`"),
            ("/", "/") => error.help("a comment begins with `#`"),
            _ => error,
        }
    }

    pub fn name(&mut self) -> Result<Name> {
        let token = self.peek();
        if token.kind != TokenKind::Word || is_keyword(token.text) {
            return Err(self.expected("a name"));
        }
        self.advance();
        Ok(Name { text: self.interner.get(token.text), span: token.span })
    }

    /// The words from the token at `first` to the last one taken, each once.
    pub fn words_since(&self, first: usize) -> Vec<Ident> {
        let tokens = self.tokens[first..self.next].iter();
        // Text may hold expressions.
        let texts = tokens.filter(|token| matches!(token.kind, TokenKind::Word | TokenKind::Text));
        let is_gap = |symbol: char| !symbol.is_alphanumeric() && symbol != '_';
        let mut words: Vec<&str> = texts.flat_map(|token| token.text.split(is_gap)).collect();
        words.sort_unstable();
        words.dedup();
        words.into_iter().map(|word| self.interner.get(word)).collect()
    }

    /// One or more items with commas between them.
    pub fn several<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Any number of items, up to and including a closing bracket. A last comma is allowed.
    pub fn until<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.at(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_NESTING {
            let error = Diagnostic::limit(format!("past the nesting limit of {MAX_NESTING}"));
            return Err(error.at(self.peek().span));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
