//! Reads the variant library from its files. The tests of the docs share this module.

/// In the order of the catalogue.
pub const FILES: [&str; 8] = [
    include_str!("../../models/variants/layout.puzzle"),
    include_str!("../../models/variants/sums.puzzle"),
    include_str!("../../models/variants/lines.puzzle"),
    include_str!("../../models/variants/marks.puzzle"),
    include_str!("../../models/variants/counts.puzzle"),
    include_str!("../../models/variants/outside.puzzle"),
    include_str!("../../models/variants/regions.puzzle"),
    include_str!("../../models/variants/fog.puzzle"),
];

/// A public rule or function.
pub struct Definition {
    /// Its name and parameters.
    pub usage: &'static str,
    /// The whole paragraph, from the doc comment on.
    pub text: &'static str,
}

pub fn definitions(file: &'static str) -> impl Iterator<Item = Definition> {
    file.split("\n\n").filter(|text| text.starts_with("##")).map(|text| {
        let heading = text.lines().find(|line| !line.starts_with("##")).unwrap();
        let (keyword, rest) = heading.split_once(' ').unwrap();
        let end = rest.find(if keyword == "rule" { ") {" } else { ") =" }).unwrap();
        Definition { usage: &rest[..=end], text }
    })
}
