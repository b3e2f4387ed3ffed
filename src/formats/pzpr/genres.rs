//! The genres that are read, and what their links and files hold.

use super::codes::Code::{self, Arrow, Base36, Bends, Number, Packed, Runs, Small};
use Section::*;

pub struct Genre {
    pub model: &'static str,
    /// The name in a file comes first, and that in a new link last.
    pub names: &'static [&'static str],
    pub layout: Layout,
    pub sections: &'static [Section],
}

/// What the body of a link holds, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Board(Code),
    /// Numbers, and then any borders that are given.
    Walled,
    /// With `true`, a border counts even within a room.
    Rooms(bool),
    /// Such rooms, and then a number for each.
    NumberedRooms,
    /// Rooms, and then a board.
    Maze,
    /// The number of stars, and then rooms.
    Stars,
    /// A board of cells, sides and corners.
    Dots,
    /// A board of digits.
    Givens,
    /// The numbers on four sides, and then any digits.
    Framed,
    /// The lists above the columns and before the rows.
    Lists,
    /// A board, and then the totals above it and before it.
    Totals,
}

/// A part of a file. Most are a table with a word for each cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Clues,
    /// Clues, with this word for a wall.
    Walls(&'static str),
    Arrows,
    Circles,
    Sums,
    Dots,
    Areas,
    /// Rooms by their borders, which keeps those that part none.
    Borders,
    Count,
    Shading,
    CluesOrShading,
    Digits,
    Stones,
    Triangles,
    /// Notes, of which there are none.
    Zeros,
    Edges,
    /// The grid with the numbers on its four sides.
    Frame,
    /// The grid with the lists above it and before it.
    Margins,
}

const STONES: Layout = Layout::Board(Packed(&["w", "b"], 3));
const NUMBERS: Layout = Layout::Board(Number);
const WALLS: Layout = Layout::Board(Small("#"));
const SHADING: &[Section] = &[Clues, Shading];

const fn genre(
    model: &'static str,
    names: &'static [&'static str],
    layout: Layout,
    sections: &'static [Section],
) -> Genre {
    Genre { model, names, layout, sections }
}

#[rustfmt::skip]
pub const ALL: &[Genre] = &[
    genre("slitherlink", &["slither", "slitherlink", "slither"], Layout::Board(Small("?")), &[Clues, Zeros, Edges]),
    genre("masyu", &["mashu", "masyu", "pearl", "mashu"], STONES, &[Clues, Edges]),
    genre("yajilin", &["yajirin", "yajilin"], Layout::Board(Arrow(false)), &[Arrows, Shading, Edges]),
    genre("country_road", &["country"], Layout::NumberedRooms, &[Borders, Clues, Edges, Zeros]),
    genre("simple_loop", &["simpleloop"], Layout::Board(Packed(&["#"], 5)), &[Walls("*"), Edges]),
    genre("numberlink", &["numlin", "numberlink", "numlin"], NUMBERS, &[Clues, Edges]),
    genre("hashi", &["hashikake", "bridges", "hashi"], NUMBERS, &[Clues, Edges]),
    genre("hotaru_beam", &["firefly"], Layout::Board(Arrow(true)), &[Arrows, Edges]),
    genre("nurikabe", &["nurikabe"], NUMBERS, &[CluesOrShading]),
    genre("heyawake", &["heyawake", "heyawacky", "heyawake"], Layout::NumberedRooms, &[Areas, Clues, Shading]),
    genre("lits", &["lits"], Layout::Rooms(true), &[Areas, Shading]),
    genre("tapa", &["tapa"], Layout::Board(Runs), &[CluesOrShading]),
    genre("norinori", &["norinori"], Layout::Rooms(false), &[Areas, Shading]),
    genre("nurimisaki", &["nurimisaki"], NUMBERS, SHADING),
    genre("nurimaze", &["nurimaze"], Layout::Maze, &[Areas, Clues, Shading]),
    genre("kurodoko", &["kurodoko"], NUMBERS, SHADING),
    genre("cave", &["cave", "bag", "corral", "correl", "cave"], NUMBERS, SHADING),
    genre("yin_yang", &["yinyang"], STONES, &[Clues, Stones]),
    genre("akari", &["lightup", "akari"], WALLS, &[CluesOrShading]),
    genre("shakashaka", &["shakashaka"], WALLS, &[Walls("5"), Triangles]),
    genre("shikaku", &["shikaku"], NUMBERS, &[Clues, Edges]),
    genre("fillomino", &["fillomino"], Layout::Walled, &[Clues, Digits, Edges]),
    genre("spiral_galaxies", &["tentaisho"], Layout::Dots, &[Dots, Edges, Zeros]),
    genre("sashigane", &["sashigane"], Layout::Board(Bends), &[Circles, Edges]),
    genre("sudoku", &["sudoku"], Layout::Givens, &[Clues, Digits]),
    genre("hitori", &["hitori"], Layout::Board(Base36), SHADING),
    genre("kakuro", &["kakuro"], Layout::Totals, &[Sums, Digits]),
    genre("nonogram", &["nonogram"], Layout::Lists, &[Margins]),
    genre("skyscrapers", &["skyscrapers", "building", "skyscraper", "skyscrapers"], Layout::Framed, &[Frame]),
    genre("star_battle", &["starbattle"], Layout::Stars, &[Count, Areas, Shading]),
];

/// The letters that may stand before the size: a genre, a letter, and the rule that it adds. One
/// with no rule only changes the looks.
pub const FLAGS: &[(&str, char, Option<&str>)] = &[
    ("slitherlink", 'f', Some("the loop visits every corner")),
    ("masyu", 'f', Some("the loop visits every cell")),
    ("yajilin", 'o', Some("all shading is outside the loop")),
    ("yajilin", 'b', None),
    ("country_road", 'e', Some("a room may be unvisited")),
    ("fillomino", 't', Some("no region is larger than 3")),
    ("lits", 'c', None),
];
