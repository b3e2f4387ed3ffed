//! From a model's parameters to a sheet, and from that to a link.

use serde_json::Value as Json;

use super::codes::{BLANK, Code, pack, write_total};
use super::genres::{self, Layout};
use super::{DOT_SIGNS, Sheet};
use crate::formats::map;
use crate::formats::model_text::usual_box;
use crate::network::{Grid, Survey};

impl Sheet {
    /// `givens` has an entry for each cell. The error says what pzprjs has no way to hold.
    pub fn of(survey: &Survey, grid: &Grid, givens: &[Option<i64>]) -> Result<Self, String> {
        let kind = survey.kind.as_deref().ok_or("rules of its own")?;
        let genre = genres::ALL
            .iter()
            .find(|it| it.model == kind)
            .ok_or(format!("the rules of `{kind}`"))?;
        let parameter = |name: &str| {
            survey.parameters.iter().find(|it| it.name == name).map_or(&Json::Null, |it| &it.value)
        };
        let mut sheet = Self::blank(genre, grid.height, grid.width);
        let words = |name: &str| match words_of(parameter(name).as_str().unwrap_or_default(), grid)
        {
            Some(words) => Ok(words),
            None => Err(format!("a `{name}` that is not written with a line for each row")),
        };
        if matches!(genre.layout, Layout::Givens | Layout::Framed) {
            sheet.words =
                givens.iter().map(|it| it.map_or(BLANK.into(), |it| it.to_string())).collect();
        } else if givens.iter().any(Option::is_some) {
            return Err("given cells".into());
        }
        let cell = |wall: &Json, at: usize| grid.index(wall[at].as_i64()?, wall[at + 1].as_i64()?);
        let walls = parameter("walls").as_array().into_iter().flatten();
        sheet.walls = walls
            .filter_map(|it| Some([cell(it, 0)?, cell(it, 2)?]))
            .map(|[a, b]| [a.min(b), a.max(b)])
            .collect();
        match genre.layout {
            Layout::Board(_) | Layout::Walled | Layout::Dots => sheet.words = words("board")?,
            Layout::Rooms(_) => sheet.take_rooms(&words("rooms")?)?,
            Layout::Maze => sheet.words = sheet.take_rooms(&words("rooms")?).and(words("board"))?,
            Layout::NumberedRooms => {
                sheet.take_rooms(&words("rooms")?)?;
                let numbered = sheet.numbered_cells();
                for (word, &room) in
                    words("board")?.into_iter().zip(&sheet.rooms).filter(|it| it.0 != BLANK)
                {
                    if std::mem::replace(&mut sheet.words[numbered[room]], word) != BLANK {
                        return Err("two numbers in one room".into());
                    }
                }
            }
            Layout::Stars => {
                sheet.take_rooms(&words("board")?)?;
                sheet.outside = vec![parameter("stars").to_string()];
            }
            Layout::Givens => {
                let (height, width) = usual_box(grid.width);
                let is_usual = *parameter("box") == Json::from([height, width]);
                if !is_usual || height != width && grid.width != 6 {
                    return Err("boxes of this shape".into());
                }
            }
            Layout::Framed => {
                let side = |name| {
                    (0..grid.width)
                        .map(move |at| parameter(name)[at].as_i64().filter(|&it| it != 0))
                };
                let numbers = ["top", "bottom", "left", "right"].into_iter().flat_map(side);
                sheet.outside =
                    numbers.map(|it| it.map_or(BLANK.into(), |it| it.to_string())).collect();
            }
            Layout::Lists => {
                for (name, len) in ["down", "across"].into_iter().zip(sheet.list_lengths()) {
                    for list in parameter(name).as_array().into_iter().flatten() {
                        let runs = list.as_array().ok_or("a line with no clue")?.iter().rev();
                        let mut runs =
                            Vec::from_iter(runs.filter(|&run| run != 0).map(Json::to_string));
                        if runs.len() > len {
                            return Err("more runs than fit in their line".into());
                        }
                        runs.resize(len, BLANK.into());
                        sheet.outside.extend(runs);
                    }
                }
            }
            Layout::Totals => sheet = Self::of_totals(&sheet, &words("board")?)?,
        }
        Ok(sheet)
    }

    fn take_rooms(&mut self, names: &[String]) -> Result<(), String> {
        self.set_rooms(self.sides().into_iter().flatten().filter(|&[a, b]| names[a] == names[b]));
        let different = hashbrown::HashSet::<&String>::from_iter(names).len();
        match (names.iter().any(|name| name == BLANK), self.numbered_cells().len() == different) {
            (true, _) => Err("cells that are in no room".into()),
            (_, false) => Err("a room in several parts".into()),
            _ => Ok(()),
        }
    }

    /// The first row and column are outside pzprjs's grid.
    fn of_totals(
        &Self { genre, height, width, .. }: &Self,
        words: &[String],
    ) -> Result<Self, String> {
        let (top, before) = (words[1..width].iter(), words.iter().step_by(width).skip(1));
        if height.min(width) < 2
            || words[0] == BLANK
            || top.clone().chain(before.clone()).any(|it| it == BLANK)
        {
            return Err("white cells in the first row or column".into());
        }
        let total = |word: &String, at: usize| {
            word.split('\\').nth(at).filter(|&it| it != "#").unwrap_or_default().to_owned()
        };
        Ok(Self {
            outside: top.map(|it| total(it, 0)).chain(before.map(|it| total(it, 1))).collect(),
            words: words.chunks(width).skip(1).flat_map(|row| row[1..].to_vec()).collect(),
            ..Self::blank(genre, height - 1, width - 1)
        })
    }

    pub fn link(&self) -> Result<String, String> {
        let Self { genre, height, width, .. } = self;
        let body = self.body().map_err(|word| format!("the clue `{word}`"))?;
        Ok(format!(
            "https://puzz.link/p?{}/{width}/{height}/{body}",
            genre.names[genre.names.len() - 1]
        ))
    }

    /// The error is a word that has no code.
    fn body(&self) -> Result<String, String> {
        let Self { words, outside, rooms, width, .. } = self;
        let walls = hashbrown::HashSet::<_>::from_iter(self.walls.iter().copied());
        let is_border =
            |[a, b]: [usize; 2]| u32::from(rooms.get(a) != rooms.get(b) || walls.contains(&[a, b]));
        let borders =
            |sides: Vec<[usize; 2]>| pack(&Vec::from_iter(sides.into_iter().map(is_border)), 2, 5);
        let rooms = || self.sides().map(borders).concat();
        Ok(match self.genre.layout {
            Layout::Board(code) => code.write(words)?,
            Layout::Walled if !walls.is_empty() => Code::Number.write(words)? + &rooms(),
            Layout::Walled | Layout::Givens => Code::Number.write(words)?,
            Layout::Rooms(_) => rooms(),
            Layout::NumberedRooms => {
                let numbers = self.numbered_cells().into_iter().map(|cell| words[cell].clone());
                rooms() + &Code::Number.write(&Vec::from_iter(numbers))?
            }
            Layout::Maze => rooms() + &Code::Maze.write(words)?,
            Layout::Stars => format!("{}/{}", outside[0], rooms()),
            Layout::Dots => Code::Dots.write(&self.dots()?)?,
            Layout::Framed if words.iter().any(|word| word != BLANK) => {
                Code::Number.write(outside)? + &Code::Number.write(words)?
            }
            Layout::Framed | Layout::Lists => Code::Number.write(outside)?,
            Layout::Totals => {
                let firsts = (0..*width).chain((0..words.len()).step_by(*width)).zip(outside);
                let totals = firsts
                    .filter(|it| words[it.0] == BLANK)
                    .map(|it| write_total(it.1).ok_or(it.1));
                Code::Totals.write(words)? + &totals.collect::<Result<String, _>>()?
            }
        })
    }

    /// The board of cells, sides and corners. The error is a word that has no place on it.
    pub(super) fn dots(&self) -> Result<Vec<String>, String> {
        let (rows, columns) = self.dot_board();
        let mut dots = vec![BLANK.to_owned(); rows * columns];
        for (cell, word) in self.words.iter().enumerate().filter(|it| it.1 != BLANK) {
            let sign = DOT_SIGNS.iter().position(|sign| word.starts_with(sign)).ok_or(word)?;
            let (row, column) =
                (cell / self.width * 2 + sign / 2, cell % self.width * 2 + sign % 2);
            if row >= rows || column >= columns {
                return Err(word.clone());
            }
            dots[row * columns + column] = format!("o{}", &word[1..]);
        }
        Ok(dots)
    }
}

fn words_of(text: &str, grid: &Grid) -> Option<Vec<String>> {
    let row =
        |line| [map::words(line), map::letters(line)].into_iter().find(|it| it.len() == grid.width);
    let rows: Vec<Vec<&str>> = map::lines(text).map(row).collect::<Option<_>>()?;
    (rows.len() == grid.height).then(|| rows.into_iter().flatten().map(String::from).collect())
}
