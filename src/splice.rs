//! Changes to the text of a model file that leave the rest of it as it is.

use std::ops::Range;

/// Some bytes of a text, and what takes their place.
pub(crate) type Splice = (Range<usize>, String);

/// Where a slice of a text is in it.
pub(crate) fn span_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The splices must not overlap.
pub(crate) fn spliced(text: &str, splices: impl IntoIterator<Item = Splice>) -> String {
    let mut splices = Vec::from_iter(splices);
    splices.sort_by_key(|(span, _)| span.start);
    let (mut spliced, mut copied) = (String::new(), 0);
    for (span, words) in splices {
        spliced.extend([&text[copied..span.start], &words]);
        copied = span.end;
    }
    spliced + &text[copied..]
}

/// Adds a last argument to a call. `brackets` is empty if the call has none.
pub(crate) fn named_argument(text: &str, brackets: Range<usize>, argument: &str) -> Splice {
    let Some(open) = text[brackets.clone()].strip_suffix(')') else {
        return (brackets, format!("({argument})"));
    };
    // A comment may stand between the last argument and the bracket.
    let mut code = open.trim_end();
    while let Some(comment) = last_comment(code) {
        code = code[..comment].trim_end();
    }
    let joint = if code.ends_with('(') {
        ""
    } else if code.ends_with(',') {
        " "
    } else {
        ", "
    };
    let end = brackets.start + code.len();
    (end..end, format!("{joint}{argument}"))
}

/// Where the comment begins that some code ends in.
fn last_comment(code: &str) -> Option<usize> {
    let comment = comments(code).last().filter(|it| !it.ends_with('\n'))?;
    Some(code.len() - comment.len())
}

/// The comments in some code, each with its line end.
pub(crate) fn comments(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.find(['#', '"'])?..];
            if rest.starts_with('#') {
                let comment = rest.split_inclusive('\n').next()?;
                rest = &rest[comment.len()..];
                return Some(comment);
            } else if let Some(raw) = rest.strip_prefix("\"\"\"") {
                rest = raw.split_once("\"\"\"")?.1;
            } else {
                let mut is_escaped = true;
                let closes = |symbol| {
                    let was_escaped = is_escaped;
                    is_escaped = symbol == '\\' && !was_escaped;
                    symbol == '"' && !was_escaped
                };
                rest = &rest[rest.find(closes)? + 1..];
            }
        }
    })
}
