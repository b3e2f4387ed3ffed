//! The comments that open a file, such as `# Title: Fog`. An indented one goes on from that above.

use crate::splice::{Splice, span_of};

const INDENT: &str = "  ";
pub(crate) const LABELS: [&str; 3] = ["Title", "Author", "Rules"];

/// The lines of a model file up to its first clue or declaration.
pub(crate) fn preamble(text: &str) -> impl Iterator<Item = &str> {
    let starts = ["#", "pencilmark ", "use "];
    let lines = text.lines().map(str::trim);
    lines.take_while(move |line| line.is_empty() || starts.iter().any(|it| line.starts_with(it)))
}

/// The lines under a label, unless there are none.
pub(crate) fn read(text: &str, label: &str) -> Option<String> {
    let lines = under(text, label).into_iter().map(str::trim).filter(|it| !it.is_empty());
    Some(Vec::from_iter(lines).join("\n")).filter(|text| !text.is_empty())
}

/// What follows a label and its colon, and each indented comment after that.
fn under<'a>(text: &'a str, label: &str) -> Vec<&'a str> {
    let mut comments = preamble(text).map(|line| line.strip_prefix('#'));
    let first = comments.find_map(|comment| {
        let (name, text) = comment?.split_once(':').filter(|it| !it.0.starts_with(INDENT))?;
        name.trim().eq_ignore_ascii_case(label).then_some(text)
    });
    first.into_iter().chain(comments.map_while(|comment| comment?.strip_prefix(INDENT))).collect()
}

/// The change that puts other words under one of the [`LABELS`].
pub(crate) fn rewrite(text: &str, label: &str, words: &str) -> Splice {
    let lines_of = |first: &str, last: &str| {
        let (start, end) = (span_of(text, first).start, span_of(text, last).end);
        let end = text[end..].find('\n').map_or(text.len(), |len| end + len + 1);
        text[..start].rfind('\n').map_or(0, |at| at + 1)..end
    };
    let labelled = |label: &str| {
        let lines = under(text, label);
        Some(lines_of(lines.first()?, lines.last()?))
    };
    let earlier = LABELS.iter().take_while(|it| **it != label).filter_map(|it| labelled(it)).last();
    let version = preamble(text).find(|line| line.starts_with("pencilmark "));
    let top = version.map_or(0, |line| lines_of(line, line).end);
    let place = earlier.map_or(top + usize::from(text[top..].starts_with('\n')), |it| it.end);
    let span = labelled(label).unwrap_or(place..place);
    let opening = if span.start == 0 || text[..span.start].ends_with('\n') { "" } else { "\n" };
    (span, opening.to_owned() + &write(&[(label, words)]))
}

/// A comment for each label whose text is not empty.
pub(super) fn write(labelled: &[(&str, &str)]) -> String {
    let mut comments = String::new();
    for (label, text) in labelled {
        let lines = text.split(['\n', '\r', '\u{2028}', '\u{2029}']).map(str::trim);
        for (index, line) in lines.filter(|line| !line.is_empty()).enumerate() {
            let line = line.replace(char::is_control, " ");
            comments += &match index {
                0 => format!("# {label}: {line}\n"),
                _ => format!("# {INDENT}{line}\n"),
            };
        }
    }
    comments
}
