//! The techniques, and how hard each is on the scale of Sudoku Explainer.

use std::fmt;
use std::ops::RangeInclusive;

use crate::named::Named;

/// Declares the techniques in order, each with its name and its line of help.
macro_rules! techniques {
    ($($variant:ident: $name:literal, $help:literal;)*) => {
        /// Of two steps with one rating, the one whose technique comes first is the easier.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Technique { $($variant),* }

        impl Named for Technique {
            const KIND: &str = "technique";
            const ALL: &[(Self, &str, &str)] = &[$((Self::$variant, $name, $help)),*];
        }
    };
}

techniques! {
    None: "none", "1.0: nothing is left to do";
    Fog: "fog", "1.0: the fog lifts from some clues";
    Contradiction: "contradiction", "1.0: the last step of a puzzle with no solution";
    LastValue: "last-value", "1.0: a house has one open cell";
    LastInClue: "last-in-clue", "1.4, or 1.0 if it has no other: a clue dictates its one open cell";
    HiddenSingle: "hidden-single", "1.2 in a region, 1.5 in a line: a value has one place";
    DirectPointing: "direct-pointing", "1.7: pointing that leaves a hidden single";
    DirectHiddenPair: "direct-hidden-pair", "2.0: a hidden pair that leaves a hidden single";
    NakedSingle: "naked-single", "2.3: a cell has one value";
    Clue: "clue", "2.4-2.9 by its open cells: what one clue rules out";
    DirectHiddenTriple: "direct-hidden-triple", "2.5: a hidden triple that leaves a hidden single";
    Pointing: "pointing", "2.6: a region confines a value to another group";
    RequiredDigit: "required-digit", "2.7, or up to 3.8 if derived: a cell sees every place for a value that a clue must hold";
    Claiming: "claiming", "2.8: a line confines a value to another group";
    CommonPeer: "common-rival", "2.9: a candidate sees every option of a cell or a value";
    Naming: "naming", "2.9: a region that is like no other so far is given its number";
    NakedPair: "naked-pair", "3.0: two cells have two values";
    DerivedSum: "derived-sum", "3.1: what a sum that follows from houses and cages rules out";
    XWing: "x-wing", "3.2: two lines confine a value to two others";
    Leftovers: "leftovers", "3.3: what lines and regions do not share holds the same values";
    HiddenPair: "hidden-pair", "3.4: two values have two places";
    ClueExclusion: "clue-exclusion", "3.5: a candidate would break a clue at once";
    NakedTriple: "naked-triple", "3.6: three cells have three values";
    Totals: "totals", "3.7: sums that meet in a house, added up";
    Swordfish: "swordfish", "3.8: three lines confine a value to three others";
    HiddenTriple: "hidden-triple", "4.0: three values have three places";
    Skyscraper: "skyscraper", "4.0: two strong links on a value, in parallel lines";
    TwoStringKite: "two-string-kite", "4.1: two strong links on a value, in crossing lines";
    TurbotFish: "turbot-fish", "4.1, or 4.3 with groups: any two strong links on a value";
    XyWing: "xy-wing", "4.2: three cells of two values each";
    XyzWing: "xyz-wing", "4.4: three cells with three values";
    UniqueRectangle: "unique-rectangle", "4.5-4.8: four cells must not be able to swap two values";
    UniqueLoop: "unique-loop", "4.6-5.3: the same for six cells or more";
    NakedQuad: "naked-quad", "5.0: four cells have four values";
    Jellyfish: "jellyfish", "5.2: four lines confine a value to four others";
    HiddenQuad: "hidden-quad", "5.4: four values have four places";
    Coloring: "coloring", "5.4-7.0: an X-chain whose every link is strong";
    XChain: "x-chain", "5.4-7.0: three or more strong links on one value";
    WxyzWing: "wxyz-wing", "5.5-5.6: a wing of four cells";
    Bug: "bug", "5.6-6.0: the open cells must not all come down to two values";
    VwxyzWing: "vwxyz-wing", "6.2-6.4: a wing of five cells";
    AlignedPair: "aligned-pair", "6.2: no pair of values for two cells includes a candidate";
    XyCycle: "xy-cycle", "6.5-7.0: a ring of cells with two values each";
    UvwxyzWing: "uvwxyz-wing", "6.6: a wing of six cells";
    AlternatingChain: "alternating-chain", "7.0-7.6: strong and weak links in turn";
    Polarity: "polarity", "4.1-7.2: the cases of a line, such as low or high, odd or even";
    ClueChain: "clue-chain", "4.1-7.2: a short contradiction that may use clues";
    Combinations: "combinations", "4.1-7.2: the cases of the set of values in a cage or on a line";
    CaseSplit: "case-split", "4.1-7.2: the cases of one cell in a clue, which agree on something";
    Nishio: "nishio", "7.5-8.4: a contradiction in the places of one value";
    ForcingChains: "forcing-chains", "8.0-9.0: a chain against each option of a cell or a value";
    DynamicChain: "dynamic-chain", "8.5-9.5: a contradiction by singles and clues";
    NestedChain: "nested-chain", "9.6-11.8: a contradiction with contradictions inside it";
    Cases: "cases", "12.0: contradictions nested to any depth, or a search";
}

/// How hard a step is, or a puzzle: a puzzle is as hard as the hardest step that it needs.
///
/// Ratings are ordered from easy to hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating {
    pub(crate) tenths: u8,
    pub(crate) technique: Technique,
}

impl Technique {
    pub(crate) const fn at(self, tenths: u8) -> Rating {
        Rating { tenths, technique: self }
    }
}

impl Rating {
    pub(crate) const LOWEST: Self = Technique::None.at(10);
    pub(crate) const HIGHEST: Self = Technique::Cases.at(120);

    /// The number on Sudoku Explainer's scale, from 1.0 to 12.0 in tenths.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// `easy`, `medium`, `hard`, `fiendish` or `diabolical`.
    pub fn difficulty(self) -> &'static str {
        let mut words = WORDS.iter().filter(|word| word.1.contains(&self.tenths));
        words.next().expect("the words cover the scale").0
    }

    /// The technique's name, such as `x-wing`.
    pub fn technique(self) -> &'static str {
        self.technique.name()
    }

    /// Adds what a chain of so many links costs: a tenth for each half-doubling past four.
    pub(crate) fn lengthened(self, links: u64) -> Self {
        let (mut tenths, mut limit) = (self.tenths, 4u64);
        while links > limit && tenths < Self::HIGHEST.tenths {
            limit += if limit.is_power_of_two() { limit / 2 } else { limit / 3 };
            tenths += 1;
        }
        Self { tenths, ..self }
    }

    pub(crate) fn plus(self, tenths: usize) -> Self {
        Self { tenths: self.tenths + tenths as u8, ..self }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.tenths / 10, self.tenths % 10)
    }
}

/// The word for each range of tenths.
pub(crate) const WORDS: [(&str, RangeInclusive<u8>); 5] = [
    ("easy", 10..=15),
    ("medium", 16..=25),
    ("hard", 26..=44),
    ("fiendish", 45..=69),
    ("diabolical", 70..=120),
];
