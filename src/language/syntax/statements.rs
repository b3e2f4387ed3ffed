//! Parses statements.

use std::rc::Rc;

use super::lexer::{Token, TokenKind};
use super::parser::{KEYWORDS, Parser};
use super::{
    Block, Body, ClueDeclaration, Definition, Expr, Extent, GridDeclaration, Name, Parameter,
    Statement, StatementKind, Variables,
};
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};
use crate::network::{EdgeKind, Sense};

/// The newest version of the language.
const VERSION: u64 = 1;

/// They are matched to arguments one by one.
const MAX_PARAMETERS: usize = 255;

impl Parser<'_, '_> {
    /// The optional first line.
    pub fn version(&mut self) -> Result<()> {
        let Token { kind, text, span } = self.peek_second();
        if self.at("pencilmark") && kind == TokenKind::Number {
            if !text.parse().is_ok_and(|version| (1..=VERSION).contains(&version)) {
                fail!(at span, "this file is in version {text} of the language, and this program reads version {VERSION}");
            }
            self.advance();
            self.advance();
        }
        Ok(())
    }

    /// Up to a closing brace or the end.
    pub fn statements(&mut self) -> Result<Block> {
        let mut block = Vec::new();
        loop {
            while self.peek().kind == TokenKind::LineEnd {
                self.advance();
            }
            let first = self.peek();
            if first.kind == TokenKind::End || self.at("}") {
                return Ok(block);
            }
            block.push(Statement { kind: self.statement()?, span: self.since(first.span) });
            if !matches!(self.peek().kind, TokenKind::LineEnd | TokenKind::End) && !self.at("}") {
                let error = self.expected("the end of the statement");
                let is_one_word = self.since(first.span) == first.span;
                let meant =
                    KEYWORDS.into_iter().chain(Sense::ALL.map(Sense::name)).filter(|_| is_one_word);
                return Err(error.suggest(first.text, meant));
            }
        }
    }

    pub fn block(&mut self) -> Result<Block> {
        self.expect("{")?;
        let block = self.nested(Self::statements)?;
        self.expect("}").map(|()| block)
    }

    fn statement(&mut self) -> Result<StatementKind> {
        let parse: fn(&mut Self) -> Result<StatementKind> = match self.peek().text {
            "use" => Self::import,
            "file" if self.peek_second().kind == TokenKind::Text => Self::attachment,
            "param" => {
                |parser| parser.binding().map(|(name, value)| StatementKind::Param(name, value))
            }
            "grid" => Self::grid,
            "var" => |parser| parser.variables(false),
            "helper" => |parser| parser.variables(true),
            "let" => Self::constant,
            "rule" => |parser| parser.definition(|parser| parser.block().map(Body::Rule)),
            "define" => |parser| parser.definition(|parser| parser.after("=").map(Body::Function)),
            "if" => Self::branches,
            "require" => Self::requirement,
            "show" => |parser| parser.expression().map(StatementKind::Show),
            "draw" => Self::drawing,
            "minimize" if self.precedes_operand() => |parser| parser.objective(Sense::Minimize),
            "maximize" if self.precedes_operand() => |parser| parser.objective(Sense::Maximize),
            "clue" if self.precedes_operand() => Self::clue,
            word if self.peek_second().text == "of" && edge_kind(word).is_some() => {
                let kind = edge_kind(self.advance().text).expect("it was one above");
                return Ok(StatementKind::Edges(kind, self.after("of")?));
            }
            "for" => return Ok(StatementKind::For(self.clauses()?, self.block()?)),
            _ if self.peek_second().text == "=" => {
                return self.binding().map(|(name, value)| StatementKind::Assign(name, value));
            }
            _ => return Ok(StatementKind::Constrain(self.expression()?, self.optional("as")?)),
        };
        self.advance();
        parse(self)
    }

    /// Whether the next word cannot be a name, since what follows it only begins an expression.
    fn precedes_operand(&self) -> bool {
        let Token { kind, text, .. } = self.peek_second();
        !matches!(kind, TokenKind::Symbol | TokenKind::LineEnd | TokenKind::End)
            && !matches!(text, "and" | "or" | "in" | "if" | "as")
            && (text, self.peek_at(2).text) != ("not", "in")
    }

    fn objective(&mut self, sense: Sense) -> Result<StatementKind> {
        Ok(StatementKind::Objective(sense, self.expression()?))
    }

    fn after(&mut self, word: &str) -> Result<Expr> {
        self.expect(word)?;
        self.expression()
    }

    fn optional(&mut self, word: &str) -> Result<Option<Expr>> {
        self.at(word).then(|| self.after(word)).transpose()
    }

    pub fn binding(&mut self) -> Result<(Name, Expr)> {
        Ok((self.name()?, self.after("=")?))
    }

    fn constant(&mut self) -> Result<StatementKind> {
        Ok(StatementKind::Let(self.several(Self::name)?, self.after("=")?))
    }

    fn requirement(&mut self) -> Result<StatementKind> {
        Ok(StatementKind::Require(self.expression()?, self.after(",")?))
    }

    fn drawing(&mut self) -> Result<StatementKind> {
        let shape = self.name()?;
        self.expect("(")?;
        Ok(StatementKind::Draw(shape, self.until(")", Self::argument)?, self.clauses()?))
    }

    fn path(&mut self) -> Name {
        let Token { text, span, .. } = self.advance();
        Name { text: self.interner.get(text.trim_matches('"')), span }
    }

    /// Its text is parsed as a file of its own, once it is used.
    fn attachment(&mut self) -> Result<StatementKind> {
        let (path, open) = (self.path(), self.peek().span);
        self.expect("{")?;
        let mut depth = 0;
        while depth > 0 || !self.at("}") {
            depth += i32::from(self.at("{")) - i32::from(self.at("}"));
            if self.advance().kind == TokenKind::End {
                return Err(self.expected("`}`"));
            }
        }
        Ok(StatementKind::File(
            path,
            Span { start: open.end, end: self.advance().span.start, ..open },
        ))
    }

    fn import(&mut self) -> Result<StatementKind> {
        let is_path = self.peek().kind == TokenKind::Text;
        let target = if is_path { self.path() } else { self.name()? };
        let arguments = if self.eat("(") { self.until(")", Self::argument)? } else { Vec::new() };
        Ok(StatementKind::Use { target, is_path, arguments })
    }

    fn grid(&mut self) -> Result<StatementKind> {
        let is_like = self.at("like") && self.precedes_operand() && self.peek_second().text != "by";
        let extent = match is_like {
            true => Extent::Like(self.after("like")?),
            false => Extent::Sides([self.expression()?, self.after("by")?]),
        };
        let values = self.optional("of")?;
        let present = if values.is_some() && !is_like { self.optional("where")? } else { None };
        Ok(StatementKind::Grid(Box::new(GridDeclaration { extent, values, present })))
    }

    fn variables(&mut self, is_helper: bool) -> Result<StatementKind> {
        let arrays = self.several(|parser| Ok((parser.name()?, parser.indexes()?)))?;
        let keys = self.eat("on").then(|| self.nested(Self::range)).transpose()?;
        Ok(StatementKind::Variables(Variables {
            is_helper,
            arrays,
            keys,
            values: self.after("in")?,
        }))
    }

    fn clue(&mut self) -> Result<StatementKind> {
        let ((name, source), choices) = (self.binding()?, self.optional("of")?);
        let (blank, title, block) = (self.optional("else")?, self.optional("as")?, self.block()?);
        let clue = ClueDeclaration { name, source, choices, blank, title, block };
        Ok(StatementKind::Clue(Box::new(clue)))
    }

    fn definition(&mut self, body: fn(&mut Self) -> Result<Body>) -> Result<StatementKind> {
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.until(")", |parser| {
            let (name, takes_rest) = (parser.name()?, parser.eat("..."));
            Ok(Parameter { name, takes_rest, default: parser.optional("=")? })
        })?;
        if let Some(extra) = parameters.get(MAX_PARAMETERS) {
            return Err(Diagnostic::past_limit(MAX_PARAMETERS, "parameters").at(extra.name.span));
        }
        for (index, Parameter { name, takes_rest, .. }) in parameters.iter().enumerate() {
            let earlier = &parameters[..index];
            if earlier.iter().any(|other| other.name.text == name.text) {
                fail!(at name.span, "there are two parameters named `{}`", name.text);
            } else if *takes_rest && earlier.iter().any(|other| other.takes_rest) {
                fail!(at name.span, "only one parameter can take the rest");
            }
        }
        Ok(StatementKind::Define(Rc::new(Definition { name, parameters, body: body(self)? })))
    }

    fn branches(&mut self) -> Result<StatementKind> {
        let mut branches = Vec::new();
        loop {
            branches.push((self.expression()?, self.block()?));
            if !self.eat_across_lines("else") {
                return Ok(StatementKind::If(branches, Vec::new()));
            } else if !self.eat("if") {
                return Ok(StatementKind::If(branches, self.block()?));
            }
        }
    }
}

fn edge_kind(word: &str) -> Option<EdgeKind> {
    EdgeKind::ALL.into_iter().find(|kind| kind.name() == word)
}
