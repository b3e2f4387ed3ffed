//! Splits source text into tokens, and decides which line ends close a statement.

use crate::language::budget::StepBudget;
use crate::language::diagnostic::{Diagnostic, Result, Span, fail};

/// With its share of the tree and the network, a token may take 250 bytes.
const MAX_TOKENS: usize = 1 << 22;
/// Each variable of an array has a copy of its name.
const MAX_WORD_BYTES: usize = 255;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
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
    pub kind: TokenKind,
    pub text: &'a str,
    pub span: Span,
}

impl Token<'_> {
    fn continues_line(&self) -> bool {
        match self.kind {
            TokenKind::Symbol => !matches!(self.text, ")" | "]" | "}" | "..."),
            TokenKind::Word => {
                matches!(self.text, "and" | "or" | "not" | "in" | "if" | "else" | "as")
            }
            kind => kind == TokenKind::LineEnd,
        }
    }
}

/// The tokens of the part of `source` that `span` covers. The last is [`TokenKind::End`].
pub(super) fn tokenize<'a>(
    source: &'a str,
    span: Span,
    budget: &mut StepBudget,
) -> Result<Vec<Token<'a>>> {
    let (mut at, end) = (span.start as usize, span.end as usize);
    let mut tokens: Vec<Token> = Vec::with_capacity(((end - at) / 4).min(1 << 16) + 1);
    // For each open bracket: whether it is a brace, in which a line end closes a statement.
    let mut brackets = Vec::new();
    let span_of = |start: usize, len: usize| Span::new(span.source as usize, start..start + len);
    loop {
        budget.pass_time(1)?;
        at += source.as_bytes()[at..end].iter().take_while(|&&byte| byte == b' ').count();
        let rest = &source[at..end];
        let Some(first) = rest.chars().next() else { break };
        let ends_statement = || {
            brackets.last() != Some(&false)
                && tokens.last().is_some_and(|last| !last.continues_line())
        };
        if first == '#' {
            at += memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        } else if first.is_whitespace() && !(first == '\n' && ends_statement()) {
            at += first.len_utf8();
        } else {
            let (kind, len) =
                next_token(rest, first).map_err(|error| error.at(span_of(at, first.len_utf8())))?;
            // One place is left for the end.
            if tokens.len() + 1 == MAX_TOKENS {
                let error = Diagnostic::past_limit(MAX_TOKENS, "words, numbers and symbols");
                return Err(error.at(span_of(at, len)));
            }
            match first {
                '(' | '[' | '{' => brackets.push(first == '{'),
                ')' | ']' | '}' => drop(brackets.pop()),
                _ => {}
            }
            tokens.push(Token { kind, text: &rest[..len], span: span_of(at, len) });
            at += len;
        }
    }
    let last = tokens.last().map_or(span.start, |token| token.span.end);
    tokens.push(Token { kind: TokenKind::End, text: "", span: span_of(last as usize, 0) });
    Ok(tokens)
}

fn symbol_length(rest: &str) -> Option<usize> {
    match rest.as_bytes() {
        [b'.', b'.', b'.', ..] => Some(3),
        [b'.', b'.', ..] | [b'=' | b'!' | b'<' | b'>', b'=', ..] => Some(2),
        [b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b'=', ..]
        | [b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>', ..] => Some(1),
        _ => None,
    }
}

/// The kind and the length of the token that `rest` begins with.
fn next_token(rest: &str, first: char) -> Result<(TokenKind, usize)> {
    let is_letter = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let unclosed = || Diagnostic::new("this text is never closed");
    if let Some(len) = symbol_length(rest) {
        Ok((TokenKind::Symbol, len))
    } else if matches!(first, '\n' | ';') {
        Ok((TokenKind::LineEnd, 1))
    } else if is_letter(first) {
        let mut len =
            rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        if rest.as_bytes().get(len).is_some_and(|byte| !byte.is_ascii()) {
            len = rest.find(|symbol| !is_letter(symbol)).unwrap_or(rest.len());
        }
        if len > MAX_WORD_BYTES {
            fail!(limit: "this word is past the limit of {MAX_WORD_BYTES} bytes");
        }
        let word = &rest[..len];
        let kind = match first {
            '0'..='9' if word.contains('x') => TokenKind::Size,
            '0'..='9' => TokenKind::Number,
            _ => TokenKind::Word,
        };
        Ok((kind, word.len()))
    } else if let Some(inside) = rest.strip_prefix("\"\"\"") {
        let len = memchr::memmem::find(inside.as_bytes(), b"\"\"\"").ok_or_else(unclosed)?;
        Ok((TokenKind::RawText, len + 6))
    } else if first == '"' {
        let mut is_escaped = false;
        let closes = |&(_, byte): &(usize, u8)| {
            let was_escaped = is_escaped;
            is_escaped = byte == b'\\' && !was_escaped;
            byte == b'"' && !was_escaped
        };
        let line = rest.bytes().enumerate().skip(1).take_while(|&(_, byte)| byte != b'\n');
        Ok((TokenKind::Text, { line }.find(closes).ok_or_else(unclosed)?.0 + 1))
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
