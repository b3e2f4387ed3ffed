//! Splits source text into tokens, and decides which line ends close a statement.

use crate::language::diagnostic::{Diagnostic, Result, Span};

/// Longest first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 22] = [
    "...", "..", "==", "!=", "<=", ">=", "(", ")", "[", "]", "{", "}", ",", "+", "-", "*", "/",
    "%", "<", ">", "=", ";",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    /// Such as `3x5`.
    Size,
    Symbol,
    /// In one pair of quotes, with escapes and expressions.
    Text,
    /// In triple quotes, taken as it stands.
    RawText,
    LineEnd,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    fn continues_line(&self) -> bool {
        match self.kind {
            Kind::Symbol => !matches!(self.text, ")" | "]" | "}" | "..."),
            Kind::Word => matches!(self.text, "and" | "or" | "not" | "in" | "if" | "else" | "as"),
            kind => kind == Kind::LineEnd,
        }
    }
}

/// The tokens of the part of `source` that `span` covers. The last is [`Kind::End`].
pub(super) fn tokenize(source: &str, span: Span) -> Result<Vec<Token<'_>>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut brackets = Vec::new();
    let (mut at, end) = (span.start as usize, span.end as usize);
    let span_of = |start: usize, len: usize| Span::new(span.source as usize, start..start + len);
    while let Some(first) = source[at..end].chars().next() {
        let rest = &source[at..end];
        let ends_statement = || {
            matches!(brackets.last(), None | Some(&"{"))
                && tokens.last().is_some_and(|last| !last.continues_line())
        };
        if first == '#' {
            at += rest.find('\n').unwrap_or(rest.len());
        } else if first.is_whitespace() && !(first == '\n' && ends_statement()) {
            at += first.len_utf8();
        } else {
            let (kind, len) =
                measure(rest, first).map_err(|error| error.at(span_of(at, first.len_utf8())))?;
            let text = &rest[..len];
            match text {
                "(" | "[" | "{" => brackets.push(text),
                ")" | "]" | "}" => drop(brackets.pop()),
                _ => {}
            }
            let kind = if text == ";" { Kind::LineEnd } else { kind };
            tokens.push(Token { kind, text, span: span_of(at, len) });
            at += len;
        }
    }
    let last = tokens.last().map_or(span.start, |token| token.span.end);
    tokens.push(Token { kind: Kind::End, text: "", span: span_of(last as usize, 0) });
    Ok(tokens)
}

/// The kind and the length of the token that `rest` begins with.
fn measure(rest: &str, first: char) -> Result<(Kind, usize)> {
    let is_letter = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let unclosed = || Diagnostic::new("this text is never closed");
    if first == '\n' {
        Ok((Kind::LineEnd, 1))
    } else if is_letter(first) {
        let word = &rest[..rest.find(|symbol| !is_letter(symbol)).unwrap_or(rest.len())];
        let kind = match first {
            '0'..='9' if word.contains('x') => Kind::Size,
            '0'..='9' => Kind::Number,
            _ => Kind::Word,
        };
        Ok((kind, word.len()))
    } else if let Some(inside) = rest.strip_prefix("\"\"\"") {
        Ok((Kind::RawText, inside.find("\"\"\"").ok_or_else(unclosed)? + 6))
    } else if first == '"' {
        let mut is_escaped = false;
        let closes = |&(_, byte): &(usize, u8)| {
            let was_escaped = is_escaped;
            is_escaped = byte == b'\\' && !was_escaped;
            byte == b'"' && !was_escaped
        };
        let line = rest.bytes().enumerate().skip(1).take_while(|&(_, byte)| byte != b'\n');
        Ok((Kind::Text, { line }.find(closes).ok_or_else(unclosed)?.0 + 1))
    } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
        Ok((Kind::Symbol, symbol.len()))
    } else {
        let error = Diagnostic::new(format!("unexpected character {first:?}"));
        Err(match first {
            '“' | '”' | '„' | '‘' | '’' | '\'' => {
                error.help("write text between straight double quotes: \"")
            }
            '&' | '|' | '!' => error.help("the logical operators are `and`, `or` and `not`"),
            '−' | '–' | '—' => error.help("write a minus as a plain hyphen: -"),
            '^' => error.help("write a power as a product: a * a"),
            _ => error,
        })
    }
}
