//! A complete unit with one candidate left.

use crate::explain::findings::{Findings, Reason};
use crate::explain::marks::Marks;
use crate::explain::rating::{Rating, Technique};

pub const LAST_VALUE: Rating = Technique::LastValue.at(10);
const IN_REGION: Rating = Technique::HiddenSingle.at(12);
const IN_LINE: Rating = Technique::HiddenSingle.at(15);
const NAKED: Rating = Technique::NakedSingle.at(23);

pub fn find(marks: &Marks, found: &mut Findings) {
    for &unit in marks.singles() {
        let Some(candidate) = marks.single(unit) else { continue };
        let rating = marks.units.group(unit).map_or(NAKED, |house| {
            let hidden = if house.is_region { IN_REGION } else { IN_LINE };
            let mut open = house.vars().filter(|&var| !marks.is_filled(var));
            if found.floor < hidden && open.nth(1).is_none() { LAST_VALUE } else { hidden }
        });
        found.place(rating, candidate, || Reason::of([unit]));
    }
}
