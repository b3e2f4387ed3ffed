//! The types of constraint, with the fields of each and what writes its calls.

use std::collections::BTreeSet;

use serde_json::Value;

use super::part::Part;
use super::writer::Writer;
use super::{cells, cosmetics, fog, groups, lines, mark, marks, outside};
use crate::formats::import::json::{is_filled, label, unknown_keys};
use crate::formats::import::statements::Written;

pub(super) const REGIONS: u64 = 1;
pub(super) const CUSTOM: u64 = 1000;
pub(super) const ROWS_AND_COLUMNS: u64 = 2003;

const COMMON_FIELDS: [&str; 6] = ["type", "name", "disabled", "solverIgnored", "style", "editor"];
/// Those that an object in one of the lists of a constraint may have.
const CLUE_FIELDS: [&str; 9] =
    ["cells", "value", "edge", "corner", "digits", "outerCell", "diagonal", "bulbCells", "arrows"];

pub(super) struct Kind {
    pub number: u64,
    name: &'static str,
    fields: &'static [&'static str],
    write: Write,
}

type Write = for<'a> fn(&mut Writer<'a>, Part<'a>) -> Written;

const fn kind(number: u64, name: &'static str, fields: &'static [&str], write: Write) -> Kind {
    Kind { number, name, fields, write }
}

#[rustfmt::skip]
const KINDS: &[Kind] = &[
    kind(0, "Given digits", &[], |_, _| Ok(())),
    kind(REGIONS, "Regions", &["regions"], |_, _| Ok(())),
    kind(ROWS_AND_COLUMNS, "Rows and columns", &[], |_, _| Ok(())),
    kind(10, "Negative diagonal", &[], |writer, _| cells::diagonal(writer, false)),
    kind(11, "Positive diagonal", &[], |writer, _| cells::diagonal(writer, true)),
    kind(12, "Antiking", &[], |writer, _| writer.calls.push("anti_king()")),
    kind(13, "Antiknight", &[], |writer, _| writer.calls.push("anti_knight()")),
    kind(14, "Disjoint groups", &[], |writer, _| cells::disjoint_groups(writer)),
    kind(15, "Non-consecutive", &[], |writer, _| marks::non_consecutive(writer)),
    kind(16, "Global groups", &["groups"], groups::squares),
    kind(100, "Even", &["cells"], |writer, it| writer.area("even", it, 1)),
    kind(101, "Odd", &["cells"], |writer, it| writer.area("odd", it, 1)),
    kind(102, "Maximum", &["cells"], |writer, it| cells::fortress(writer, it, "maximum")),
    kind(103, "Minimum", &["cells"], |writer, it| cells::fortress(writer, it, "minimum")),
    kind(mark::DIFFERENCES, "Difference dots", &["clues", "negative", "overrideNegativeRatios"], marks::differences),
    kind(mark::RATIOS, "Ratio dots", &["clues", "negative", "overrideNegativeDifferences"], marks::ratios),
    kind(mark::SUMS, "XV", &["clues", "negative"], marks::sums),
    kind(300, "Thermometers", &["thermometers", "slow"], lines::thermometers),
    kind(301, "Killer cages", &["cages"], cells::cages),
    kind(302, "Clones", &["groups"], cells::clones),
    kind(303, "Quadruples", &["clues"], cells::quadruples),
    kind(304, "Look-and-say cages", &["cages"], cells::look_and_say),
    kind(305, "Extra region", &["cells"], |writer, it| writer.area("extra_region", it, 2)),
    kind(306, "Counting circles", &["cells"], |writer, it| writer.area("counting_circles", it, 1)),
    kind(400, "Renban lines", &["lines"], lines::renbans),
    kind(401, "Whisper lines", &["lines", "minDifference"], lines::whispers),
    kind(402, "Palindromes", &["lines"], |writer, it| writer.lines("palindrome", it, 2)),
    kind(403, "Between lines", &["lines"], |writer, it| writer.lines("between", it, 3)),
    kind(404, "Region sum lines", &["lines", "singleRegionTotals"], lines::region_sums),
    kind(405, "Sequence lines", &["lines"], |writer, it| writer.lines("sequence", it, 3)),
    kind(406, "Digit group lines", &["lines", "groups"], groups::lines),
    kind(407, "Lockout lines", &["lines"], |writer, it| writer.lines("lockout", it, 2)),
    kind(408, "Arrows", &["bulbsWithArrows"], lines::arrows),
    kind(409, "Double arrows", &["lines"], |writer, it| writer.lines("double_arrow", it, 3)),
    kind(500, "Little killers", &["clues"], outside::little_killers),
    kind(501, "Sandwich sums", &["clues"], outside::sandwiches),
    kind(502, "X-sums", &["clues"], outside::x_sums),
    kind(503, "Skyscrapers", &["clues"], outside::skyscrapers),
    kind(504, "Numbered rooms", &["clues"], outside::numbered_rooms),
    kind(600, "Row indexers", &["cells"], |writer, it| writer.area("row_indexer", it, 1)),
    kind(601, "Column indexers", &["cells"], |writer, it| writer.area("column_indexer", it, 1)),
    kind(2000, "Cosmetic lines", &["lines"], cosmetics::lines),
    kind(2001, "Cosmetic cages", &["cages"], cosmetics::cages),
    kind(2002, "Cosmetic symbols", &["symbols", "params"], cosmetics::symbols),
    kind(4000, "Fog lights", &["cells", "triggers", "useDefaults"], fog::lights),
    kind(4001, "Fog clearing", &["patterns", "overrides", "triggers", "effects"], fog::clearing),
];

impl Kind {
    pub fn numbered(number: u64) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.number == number)
    }

    /// Cosmetics and fog are not, and the givens hold whatever their constraint says.
    pub fn is_rule(&self) -> bool {
        (REGIONS..CUSTOM).contains(&self.number) || self.number == ROWS_AND_COLUMNS
    }

    /// What the setter sees a constraint as.
    pub fn title(&self, json: &Value) -> String {
        let name = if is_filled(&json["name"]) { label(&json["name"]) } else { self.name.into() };
        format!("the constraint {name:?}")
    }

    pub fn write<'a>(&self, writer: &mut Writer<'a>, json: &'a Value) -> Written {
        let is_known = |key: &str| COMMON_FIELDS.contains(&key) || self.fields.contains(&key);
        let lists = self.fields.iter().filter_map(|&field| json[field].as_array());
        let clues = lists.flatten().filter(|_| self.is_rule());
        let in_clues = clues.flat_map(|clue| unknown_keys(clue, |key| CLUE_FIELDS.contains(&key)));
        let unknown = BTreeSet::from_iter(unknown_keys(json, is_known).chain(in_clues));
        writer.problems.extend(unknown.iter().map(|key| format!("its field `{key}` is unknown")));
        (self.write)(writer, Part { json, board: writer.board })?;
        writer.calls.end_paragraph();
        Ok(())
    }
}
