//! From a link to a model file.

use percent_encoding::percent_decode_str;

use super::codes::{BLANK, Body, Code, read_total};
use super::genres::{self, FLAGS, Genre, Layout};
use super::{DOT_SIGNS, Sheet};
use crate::formats::lex::excerpt;
use crate::formats::map::quoted;
use crate::formats::model_text::{CellName, givens, listed};

pub const HOSTS: [&str; 4] = ["puzz.link", "pzv.jp", "pzprxs.vercel.app", "pzplus.tck.mn"];
/// That of pzprjs.
const MAX_SIDE: usize = 300;

/// `query` is what follows the question mark. The model file comes with any warnings.
pub fn read(query: &str, skips_unknown: bool) -> Result<(String, Vec<String>), String> {
    // A percent sign is also one of the codes.
    let is_escaped = query.to_ascii_uppercase().contains("%2F");
    let query =
        if is_escaped { percent_decode_str(query).decode_utf8_lossy() } else { query.into() };
    let is_setting = |part: &&str| part.split('/').next().is_some_and(|name| name.contains('='));
    let mut parts = query
        .split(['&', '#'])
        .find(|part| !is_setting(part))
        .unwrap_or_default()
        .split('/')
        .peekable();
    let genre = genre_named(parts.next().unwrap_or_default())?;

    let mut unknown = Vec::new();
    while let Some(flags) = parts.next_if(|part| !part.starts_with(char::is_numeric)) {
        unknown.extend(variants(genre, flags));
    }
    let mut side = || parts.next()?.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let (Some(width), Some(height)) = (side(), side()) else {
        return Err(format!("the link needs a width and a height, each from 1 to {MAX_SIDE}"));
    };
    let body = Vec::from_iter(parts).join("/");
    let mut body = Body(body.trim_end_matches('/'));
    let mut reading = Reading { sheet: Sheet::blank(genre, height, width), unknown };
    reading.decode(&mut body).ok_or_else(|| match body.0 {
        "" => format!(
            "the link ends before its {width}x{height} board does; it may have been cut short"
        ),
        rest => format!("the link cannot be read from `{}` on", excerpt(rest)),
    })?;
    let Reading { sheet, mut unknown } = reading;
    unknown.extend((!body.0.is_empty()).then(|| format!("`{}` after the board", excerpt(body.0))));
    if let (Some(first), false) = (unknown.first(), skips_unknown) {
        return Err(format!(
            "the link has {first}, which is not read; --skip-unknown goes on without it"
        ));
    }
    let warnings = unknown.iter().map(|it| format!("left out {it}")).collect();
    Ok((sheet.model_file()?, warnings))
}

fn genre_named(name: &str) -> Result<&'static Genre, String> {
    let name =
        ["_edit", "_play", "_test"].iter().find_map(|mode| name.strip_suffix(mode)).unwrap_or(name);
    genres::ALL.iter().find(|genre| genre.names.contains(&name)).ok_or_else(|| {
        let known = listed(genres::ALL.iter().flat_map(|genre| genre.names.last()));
        format!("the link's genre `{}` has no model; these have: {known}", excerpt(name))
    })
}

fn variants(genre: &Genre, flags: &str) -> Vec<String> {
    if let Some(name) = flags.strip_prefix("v:") {
        return vec![format!("variant rules (`v:{}`)", excerpt(name))];
    }
    let variant = |flag| match FLAGS.iter().find(|it| (it.0, it.1) == (genre.model, flag)) {
        Some((.., rule)) => rule.map(|rule| format!("the variant `{flag}` ({rule})")),
        None => Some(format!("the variant `{flag}`")),
    };
    flags.chars().filter_map(variant).collect()
}

struct Reading {
    sheet: Sheet,
    /// What the link has and the sheet lacks.
    unknown: Vec<String>,
}

impl Reading {
    fn decode(&mut self, body: &mut Body) -> Option<()> {
        let Sheet { genre, height, width, .. } = self.sheet;
        let cells = height * width;
        match genre.layout {
            Layout::Board(_) | Layout::Walled | Layout::Dots | Layout::Givens
                if body.0.is_empty() => {}
            Layout::Board(code) => self.sheet.words = code.read(body, cells)?,
            Layout::Givens => self.sheet.words = Code::Number.read(body, cells)?,
            Layout::Walled => {
                self.sheet.words = Code::Number.read(body, cells)?;
                if !body.0.is_empty() {
                    self.sheet.walls =
                        self.borders(body)?.into_iter().filter(|it| it.1).map(|it| it.0).collect();
                }
            }
            Layout::Rooms(_) => self.rooms(body)?,
            Layout::NumberedRooms => {
                self.rooms(body)?;
                let numbered = self.sheet.numbered_cells();
                let numbers = Code::Number.read(body, numbered.len())?;
                numbered
                    .into_iter()
                    .zip(numbers)
                    .for_each(|(cell, it)| self.sheet.words[cell] = it);
            }
            Layout::Maze => {
                self.sheet.words = self.rooms(body).and_then(|()| Code::Maze.read(body, cells))?
            }
            Layout::Stars => {
                let (stars, rest) = body.0.split_once('/')?;
                self.sheet.outside = vec![stars.parse::<u16>().ok()?.to_string()];
                body.0 = rest;
                self.rooms(body)?;
            }
            Layout::Dots => self.dots(body)?,
            Layout::Framed => {
                self.sheet.outside = Code::Number.read(body, 2 * (height + width))?;
                if !body.0.is_empty() {
                    self.sheet.words = Code::Number.read(body, cells)?;
                }
            }
            Layout::Lists => {
                let [above, before] = self.sheet.list_lengths();
                self.sheet.outside = Code::Number.read(body, above * width + before * height)?;
            }
            Layout::Totals => {
                self.sheet.words = Code::Totals.read(body, cells)?;
                for first in (0..width).chain((0..cells).step_by(width)) {
                    let is_white = self.sheet.words[first] == BLANK;
                    self.sheet.outside.push(if is_white {
                        read_total(body)?
                    } else {
                        String::new()
                    });
                }
            }
        }
        Some(())
    }

    /// Each inner side, with whether it is a border.
    fn borders(&self, body: &mut Body) -> Option<Vec<([usize; 2], bool)>> {
        let mut all = Vec::new();
        for sides in self.sheet.sides() {
            let bits = body.unpack(sides.len(), 2, 5)?;
            all.extend(sides.into_iter().zip(bits.into_iter().map(|bit| bit == 1)));
        }
        Some(all)
    }

    fn rooms(&mut self, body: &mut Body) -> Option<()> {
        let sides = self.borders(body)?;
        self.sheet.set_rooms(sides.iter().filter(|it| !it.1).map(|it| it.0));
        let Sheet { rooms, walls, .. } = &mut self.sheet;
        walls.extend(
            sides
                .iter()
                .filter(|&&([a, b], is_border)| is_border && rooms[a] == rooms[b])
                .map(|it| it.0),
        );
        Some(())
    }

    fn dots(&mut self, body: &mut Body) -> Option<()> {
        let (rows, columns) = self.sheet.dot_board();
        let dots = Code::Dots.read(body, rows * columns)?.into_iter().enumerate();
        for (at, dot) in dots.filter(|it| it.1 != BLANK) {
            let (row, column) = (at / columns, at % columns);
            let cell = row / 2 * self.sheet.width + column / 2;
            let word = dot.replace('o', DOT_SIGNS[row % 2 * 2 + column % 2]);
            if std::mem::replace(&mut self.sheet.words[cell], word) != BLANK {
                self.unknown
                    .push(format!("a second dot at {}", CellName::at(cell, self.sheet.width)));
            }
        }
        Some(())
    }
}

impl Sheet {
    fn model_file(&self) -> Result<String, String> {
        let Self { genre, height, width, words, outside, .. } = self;
        let map = |words: &[String]| quoted(&Vec::from_iter(words.chunks(*width)));
        let rooms = || map(&Vec::from_iter(self.rooms.iter().map(|&room| room_name(room))));
        let position = |at: usize| format!("{}, {}", at / width + 1, at % width + 1);
        let walls =
            listed(self.walls.iter().map(|wall| format!("[{}]", listed(wall.map(position)))));
        let walls = if walls.is_empty() { walls } else { format!(", walls = [{walls}]") };
        let mut digits = String::new();
        if matches!(genre.layout, Layout::Givens | Layout::Framed) {
            let has_boxes =
                genre.layout == Layout::Framed || *width == 6 || width.isqrt().pow(2) == *width;
            if height != width || !has_boxes {
                return Err(format!("a {} link cannot be {width}x{height}", genre.model));
            }
            digits = givens(&Vec::from_iter(words.iter().map(|word| word.parse().ok())), *width);
        }
        let arguments = match genre.layout {
            // Its model compares words, so two empty cells would be alike.
            Layout::Board(Code::Base36) => format!("board = {}", map(words).replace('.', "?")),
            Layout::Board(_) | Layout::Walled | Layout::Dots => {
                format!("board = {}{walls}", map(words))
            }
            Layout::Rooms(true) => format!("rooms = {}{walls}", rooms()),
            Layout::Rooms(false) => format!("rooms = {}", rooms()),
            Layout::NumberedRooms => format!("rooms = {}, board = {}{walls}", rooms(), map(words)),
            Layout::Maze => format!("rooms = {}, board = {}", rooms(), map(words)),
            Layout::Stars => format!("stars = {}, board = {}", outside[0], rooms()),
            Layout::Givens => format!("size = {width}"),
            Layout::Framed => {
                let sides =
                    ["top", "bottom", "left", "right"].into_iter().zip(outside.chunks(*width));
                let list =
                    |words: &[String]| listed(words.iter().map(|it| it.parse().unwrap_or(0u32)));
                let sides: String =
                    sides.map(|(name, it)| format!("  {name} = [{}],\n", list(it))).collect();
                format!("\n  size = {width},\n{sides}")
            }
            Layout::Lists if outside.iter().any(|word| word == "?") => {
                return Err("the link has a run of unknown length, which is not read".into());
            }
            Layout::Lists => {
                let [above, before] = self.list_lengths();
                let (down, across) = outside.split_at(above * width);
                let list = |it: &[String]| {
                    format!("[{}]", listed(it.iter().rev().filter(|it| *it != BLANK)))
                };
                let lists = |all: &[String], len| listed(all.chunks(len).map(list));
                format!(
                    "\n  across = [{}],\n  down = [{}],\n",
                    lists(across, before),
                    lists(down, above)
                )
            }
            Layout::Totals => {
                let black = |word: String| if word == "\\" { "#".to_owned() } else { word };
                let top = ["\\".to_owned()]
                    .into_iter()
                    .chain(outside[..*width].iter().map(|it| format!("{it}\\")));
                let mut rows = vec![Vec::from_iter(top.map(black))];
                for (row, total) in words.chunks(*width).zip(&outside[*width..]) {
                    rows.push(
                        [format!("\\{total}")].into_iter().chain(row.to_vec()).map(black).collect(),
                    );
                }
                format!("board = {}", quoted(&rows))
            }
        };
        let gap = if digits.is_empty() { "" } else { "\n" };
        Ok(format!("pencilmark 1\n\nuse {}({arguments})\n{gap}{digits}", genre.model))
    }
}

/// A to Z, and then AA and on.
fn room_name(room: usize) -> String {
    let letter = char::from(b'A' + (room % 26) as u8);
    if room < 26 { letter.into() } else { format!("{}{letter}", room_name(room / 26 - 1)) }
}
