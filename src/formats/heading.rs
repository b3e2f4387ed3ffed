//! The comments that open a file, such as `# Title: Fog`. An indented one goes on from that above.

const INDENT: &str = "  ";

/// The lines of a model file up to its first clue or declaration.
pub(crate) fn preamble(text: &str) -> impl Iterator<Item = &str> {
    let starts = ["#", "pencilmark ", "use "];
    let lines = text.lines().map(str::trim);
    lines.take_while(move |line| line.is_empty() || starts.iter().any(|it| line.starts_with(it)))
}

/// The lines under a label, unless there are none.
pub(crate) fn read(text: &str, label: &str) -> Option<String> {
    let mut comments = preamble(text).map(|line| line.strip_prefix('#'));
    let first = comments.find_map(|comment| {
        let (name, text) = comment?.split_once(':').filter(|it| !it.0.starts_with(INDENT))?;
        name.trim().eq_ignore_ascii_case(label).then_some(text)
    })?;
    let more = comments.map_while(|comment| comment?.strip_prefix(INDENT));
    let lines = std::iter::once(first).chain(more).map(str::trim).filter(|it| !it.is_empty());
    Some(Vec::from_iter(lines).join("\n")).filter(|text| !text.is_empty())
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
