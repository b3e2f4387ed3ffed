//! Parses expressions, from the loosest operator to the tightest.

use super::lexer::{Token, TokenKind};
use super::parser::Parser;
use super::{Argument, Arithmetic, Clause, Comparator, Expr, ExprKind, Scan};
use crate::language::diagnostic::{Diagnostic, Result, Span};

impl<'a> Parser<'a, '_> {
    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    pub fn expression(&mut self) -> Result<Expr> {
        let first = self.peek();
        // Most expressions are one name or number, and need not descend through every operator.
        if matches!(first.kind, TokenKind::Word | TokenKind::Number)
            && matches!(self.peek_second().text, "," | ")" | "]")
            && first.text != "not"
            && first.text != "scan"
        {
            return self.primary().map(|kind| Expr { kind, span: first.span });
        }
        let value = self.disjunction()?;
        if !self.eat("if") {
            return Ok(value);
        }
        let condition = self.disjunction()?;
        self.expect("else")?;
        let otherwise = self.nested(Self::expression)?;
        Ok(self.node(value.span, ExprKind::Choose(Box::new([condition, value, otherwise]))))
    }

    fn disjunction(&mut self) -> Result<Expr> {
        self.nested(|parser| parser.joined("or", Self::conjunction, ExprKind::Or))
    }

    fn conjunction(&mut self) -> Result<Expr> {
        self.joined("and", Self::negation, ExprKind::And)
    }

    fn joined(
        &mut self,
        word: &str,
        operand: impl Fn(&mut Self) -> Result<Expr>,
        kind: fn(Vec<Expr>) -> ExprKind,
    ) -> Result<Expr> {
        let first = operand(self)?;
        if !self.at(word) {
            return Ok(first);
        }
        let (start, mut operands) = (first.span, vec![first]);
        while self.eat(word) {
            operands.push(operand(self)?);
        }
        Ok(self.node(start, kind(operands)))
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if !self.eat("not") {
            return self.chain(Self::range, Self::comparison, ExprKind::Compare);
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.node(start, ExprKind::Not(Box::new(operand))))
    }

    fn chain<Op>(
        &mut self,
        operand: impl Fn(&mut Self) -> Result<Expr>,
        operator: impl Fn(&mut Self) -> Option<Op>,
        kind: fn(Box<Expr>, Vec<(Op, Expr)>) -> ExprKind,
    ) -> Result<Expr> {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some(operator) = operator(self) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.node(first.span, kind(Box::new(first), rest)) })
    }

    /// Takes the next token if `meaning` gives it one.
    fn operator<Op>(&mut self, meaning: impl Fn(&str) -> Option<Op>) -> Option<Op> {
        meaning(self.peek().text).inspect(|_| self.next += 1)
    }

    fn comparison(&mut self) -> Option<Comparator> {
        use Comparator::*;
        if self.peek_second().text == "in" && self.eat("not") {
            return self.eat("in").then_some(NotIn);
        }
        self.operator(|text| match text {
            "==" => Some(Equal),
            "!=" => Some(Unequal),
            "<" => Some(Less),
            "<=" => Some(AtMost),
            ">" => Some(Greater),
            ">=" => Some(AtLeast),
            "in" => Some(In),
            _ => None,
        })
    }

    pub fn range(&mut self) -> Result<Expr> {
        let low = self.sum()?;
        if !self.eat("..") {
            return Ok(low);
        }
        let high = self.sum()?;
        Ok(self.node(low.span, ExprKind::Range(Box::new([low, high]))))
    }

    fn sum(&mut self) -> Result<Expr> {
        let meaning = |text: &str| match text {
            "+" => Some(Arithmetic::Add),
            "-" => Some(Arithmetic::Subtract),
            _ => None,
        };
        self.chain(Self::product, |parser| parser.operator(meaning), ExprKind::Arithmetic)
    }

    fn product(&mut self) -> Result<Expr> {
        let meaning = |text: &str| match text {
            "*" => Some(Arithmetic::Multiply),
            "/" => Some(Arithmetic::Divide),
            "%" => Some(Arithmetic::Remainder),
            _ => None,
        };
        self.chain(Self::signed, |parser| parser.operator(meaning), ExprKind::Arithmetic)
    }

    fn signed(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if self.eat("-") {
            let operand = self.nested(Self::signed)?;
            return Ok(self.node(start, ExprKind::Negate(Box::new(operand))));
        }
        let kind = self.primary()?;
        let primary = self.node(start, kind);
        let indexes = self.indexes()?;
        if indexes.is_empty() {
            return Ok(primary);
        }
        Ok(self.node(start, ExprKind::Index(Box::new(primary), indexes)))
    }

    /// `[i][j]` and `[i, j]` are the same.
    pub fn indexes(&mut self) -> Result<Vec<Expr>> {
        let mut indexes = Vec::new();
        while self.eat("[") {
            indexes.extend(self.several(Self::expression)?);
            self.expect("]")?;
        }
        Ok(indexes)
    }

    fn primary(&mut self) -> Result<ExprKind> {
        self.budget.pass_time(1)?;
        let token = self.peek();
        let parse: fn(&mut Self, Token<'a>) -> Result<ExprKind> = match (token.kind, token.text) {
            (TokenKind::Number, _) => |_, token| number(token.text, token.span),
            (TokenKind::Size, _) => |_, token| {
                let side =
                    |text| number(text, token.span).map(|kind| Expr { kind, span: token.span });
                token.text.split('x').map(side).collect::<Result<_>>().map(ExprKind::List)
            },
            (TokenKind::RawText, _) => {
                |_, token| Ok(ExprKind::Text(token.text[3..token.text.len() - 3].into()))
            }
            (TokenKind::Text, _) => Self::template,
            (_, "true" | "false") => |_, token| Ok(ExprKind::Bool(token.text == "true")),
            (_, "none") => |_, _| Ok(ExprKind::None),
            (_, "scan") => |parser, _| parser.scan(),
            (_, "[") => |parser, _| parser.list(),
            (_, "(") => |parser, _| {
                let inner = parser.comprehension()?;
                parser.expect(")").map(|()| inner.kind)
            },
            _ => {
                let name = self.name().map_err(|_| self.expected("a value"))?;
                return Ok(if self.eat("(") {
                    ExprKind::Call(name, self.until(")", Self::argument)?)
                } else {
                    ExprKind::Name(name)
                });
            }
        };
        self.advance();
        parse(self, token)
    }

    fn list(&mut self) -> Result<ExprKind> {
        if self.eat("]") {
            return Ok(ExprKind::List(Vec::new()));
        }
        let first = self.expression()?;
        if self.at("for") {
            let clauses = self.clauses()?;
            return self.expect("]").map(|()| ExprKind::Comprehension(Box::new(first), clauses));
        } else if !self.eat(",") && !self.at("]") {
            return Err(self.expected("`,` or `]`"));
        }
        let rest = self.until("]", Self::expression)?;
        Ok(ExprKind::List(std::iter::once(first).chain(rest).collect()))
    }

    /// An expression, which may go on with `for` since it stands in brackets.
    fn comprehension(&mut self) -> Result<Expr> {
        let item = self.expression()?;
        if !self.at("for") {
            return Ok(item);
        }
        let clauses = self.clauses()?;
        Ok(self.node(item.span, ExprKind::Comprehension(Box::new(item), clauses)))
    }

    pub fn clauses(&mut self) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            if self.eat("for") {
                let names = self.several(Self::name)?;
                self.expect("in")?;
                clauses.push(Clause::For(names, self.disjunction()?));
            } else if self.eat("if") {
                clauses.push(Clause::If(self.disjunction()?));
            } else {
                return Ok(clauses);
            }
        }
    }

    pub fn argument(&mut self) -> Result<Argument> {
        if self.peek_second().text == "=" {
            return self.binding().map(|(name, value)| Argument { name: Some(name), value });
        }
        Ok(Argument { name: None, value: self.comprehension()? })
    }

    fn scan(&mut self) -> Result<ExprKind> {
        let item = self.name()?;
        self.expect("in")?;
        let line = self.expression()?;
        let states = if self.eat("with") { self.several(Self::binding)? } else { Vec::new() };
        let first = self.next;
        let (step, mentions) = (self.block()?, self.words_since(first));
        let ends = self.eat_across_lines("ends").then(|| self.expression()).transpose()?;
        Ok(ExprKind::Scan(Box::new(Scan { item, line, states, step, mentions, ends })))
    }

    /// Text in which `{...}` holds an expression and `\` takes the next character as it stands.
    fn template(&mut self, token: Token<'a>) -> Result<ExprKind> {
        let (mut parts, mut plain) = (Vec::new(), String::new());
        let (mut at, end) = (token.span.start as usize + 1, token.span.end as usize - 1);
        let piece = |plain: &str| Expr { kind: ExprKind::Text(plain.into()), span: token.span };
        while let Some(found) = self.source[at..end].find(['{', '\\']) {
            plain.push_str(&self.source[at..at + found]);
            at += found + 1;
            if self.source[..at].ends_with('\\') {
                let escaped = self.source[at..].chars().next().expect("the closing quote follows");
                plain.push(if escaped == 'n' { '\n' } else { escaped });
                at += escaped.len_utf8();
                continue;
            }
            let unclosed = || {
                Diagnostic::new("this text has a `{` with no `}`")
                    .help("write `\\{` for a brace")
                    .at(token.span)
            };
            let close = at + self.source[at..end].find('}').ok_or_else(unclosed)?;
            parts.push(piece(&std::mem::take(&mut plain)));
            let inside = Span::new(token.span.source as usize, at..close);
            let mut parser =
                Parser::new(self.source, inside, self.depth, self.interner, self.budget)?;
            parts.push(parser.lone_expression()?);
            at = close + 1;
        }
        plain.push_str(&self.source[at..end]);
        if parts.is_empty() {
            return Ok(ExprKind::Text(plain.into()));
        }
        parts.push(piece(&plain));
        Ok(ExprKind::Template(parts))
    }
}

fn number(text: &str, span: Span) -> Result<ExprKind> {
    if let Ok(number) = text.parse() {
        return Ok(ExprKind::Number(number));
    }
    let digits = text.replace('_', "");
    digits.parse().map(ExprKind::Number).map_err(|_| {
        let is_numeric = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let error = if is_numeric {
            Diagnostic::limit("overflow: this number does not fit in 64 bits")
        } else {
            Diagnostic::new("this is neither a number nor a name")
                .help("write a product with `*`: 2 * x")
        };
        error.at(span)
    })
}
