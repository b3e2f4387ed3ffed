//! How the body of a link spells the words of a board.

use std::ops::RangeInclusive;

/// In the order of their numbers, from 1.
pub const ARROWS: [&str; 4] = ["^", "v", "<", ">"];
pub const BLANK: &str = ".";

/// What is left of a link's body.
pub struct Body<'a>(pub &'a str);

impl Body<'_> {
    fn take(&mut self, len: usize) -> Option<&str> {
        let (taken, rest) = self.0.split_at_checked(len)?;
        self.0 = rest;
        Some(taken)
    }

    pub fn eat(&mut self, symbol: char) -> bool {
        self.0.strip_prefix(symbol).map(|rest| self.0 = rest).is_some()
    }

    /// Nothing is taken unless it is a number in the range.
    fn digits(&mut self, len: usize, radix: u32, range: RangeInclusive<u32>) -> Option<u32> {
        // A capital is another code.
        let mut digits = self.0.get(..len).filter(|it| !it.contains(char::is_uppercase))?.chars();
        let number = digits.try_fold(0, |sum, it| Some(sum * radix + it.to_digit(radix)?))?;
        range.contains(&number).then(|| self.take(len)).map(|_| number)
    }

    fn hex(&mut self, len: usize) -> Option<u32> {
        self.digits(len, 16, 0..=u32::MAX)
    }

    /// `len` numbers below `base`, which come `group` to a character.
    pub fn unpack(&mut self, len: usize, base: u32, group: u32) -> Option<Vec<u32>> {
        let mut numbers = Vec::with_capacity(len);
        while numbers.len() < len {
            let packed = self.digits(1, 36, 0..=base.pow(group) - 1)?;
            numbers.extend((0..group).rev().map(|place| packed / base.pow(place) % base));
        }
        numbers.truncate(len);
        Some(numbers)
    }
}

pub fn pack(numbers: &[u32], base: u32, group: u32) -> String {
    let packed = |some: &[u32]| {
        (0..group as usize).fold(0, |sum, at| sum * base + some.get(at).unwrap_or(&0))
    };
    numbers.chunks(group as usize).map(|some| digit(packed(some))).collect()
}

fn digit(number: u32) -> char {
    char::from_digit(number, 36).expect("it is below 36")
}

fn two_digits(number: u32) -> String {
    [digit(number / 36), digit(number % 36)].into_iter().collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Code {
    Number,
    /// From 0 to 4, or this word for a clue with no number.
    Small(&'static str),
    /// A number and then an arrow. With `true`, an arrow is a clue by itself.
    Arrow(bool),
    /// The words for the numbers from 1, which are packed so many to a character.
    Packed(&'static [&'static str], u32),
    Runs,
    Maze,
    Dots,
    Bends,
    Totals,
    Base36,
}

/// The signs that stand before longer numbers, each with its digits and what is added to them.
const LONG_NUMBERS: [(char, usize, u32); 5] =
    [('-', 2, 0), ('+', 3, 0), ('=', 3, 4096), ('@', 3, 8192), ('%', 3, 8192)];
/// For lists of 2, 3 and 4 runs: the first code, and the base in which they are digits.
const RUN_LISTS: [(u32, u32); 3] = [(360, 6), (396, 4), (460, 2)];
const MAZE_SIGNS: [&str; 4] = ["S", "G", "o", "t"];

impl Code {
    /// The digit for one blank. Each later digit is for one more.
    fn one_blank(self) -> Option<u32> {
        match self {
            Self::Maze => Some(5),
            Self::Arrow(_) => Some(10),
            Self::Bends | Self::Totals => Some(20),
            Self::Base36 => None,
            _ => Some(16),
        }
    }

    pub fn read(self, body: &mut Body, len: usize) -> Option<Vec<String>> {
        if let Self::Packed(words, group) = self {
            let word =
                |number: u32| number.checked_sub(1).map_or(BLANK, |at| words[at as usize]).into();
            return Some(
                body.unpack(len, words.len() as u32 + 1, group)?.into_iter().map(word).collect(),
            );
        }
        let mut words = Vec::with_capacity(len);
        while words.len() < len {
            let run = self.one_blank().and_then(|one| Some(body.digits(1, 36, one..=35)? - one));
            let (word, blanks) =
                run.map(|more| (BLANK.into(), more)).or_else(|| self.read_word(body))?;
            words.push(word);
            words.extend((0..blanks).map(|_| BLANK.into()));
        }
        words.truncate(len);
        Some(words)
    }

    /// A word, and how many blanks after it the same code stands for.
    fn read_word(self, body: &mut Body) -> Option<(String, u32)> {
        let unknown = match self {
            Self::Small(unknown) => unknown,
            Self::Bends => "o",
            Self::Totals => "#",
            Self::Base36 => BLANK,
            _ => "?",
        };
        if !matches!(self, Self::Arrow(_) | Self::Maze | Self::Dots) && body.eat('.') {
            return Some((unknown.into(), 0));
        }
        let word = match self {
            Self::Small(_) => {
                return body.digits(1, 16, 0..=14).map(|it| ((it % 5).to_string(), it / 5));
            }
            Self::Dots => {
                return body.hex(1).map(|it| (["o", "o*"][it as usize % 2].into(), it / 2));
            }
            Self::Bends | Self::Base36 if body.eat('%') || body.eat('@') => "?".into(),
            Self::Bends => match body.digits(1, 36, 16..=19) {
                Some(arrow) => ARROWS[arrow as usize - 16].into(),
                None => read_number(body)?.to_string(),
            },
            Self::Base36 => {
                let len = 1 + usize::from(body.eat('-'));
                body.digits(len, 36, 0..=u32::MAX)?.to_string()
            }
            Self::Arrow(stands_alone) => read_arrow(body, stands_alone)?,
            Self::Runs => read_runs(body)?,
            Self::Maze => MAZE_SIGNS[body.digits(1, 10, 1..=4)? as usize - 1].into(),
            Self::Totals => format!("{}\\{}", read_total(body)?, read_total(body)?),
            Self::Number | Self::Packed(..) => read_number(body)?.to_string(),
        };
        Some((word, 0))
    }

    /// The error is a word that has no code.
    pub fn write(self, words: &[String]) -> Result<String, String> {
        if let Self::Packed(known, group) = self {
            let number = |word: &String| {
                let mut all = [&BLANK].into_iter().chain(known);
                all.position(|it| it == word).map(|at| at as u32).ok_or_else(|| word.clone())
            };
            let numbers: Vec<u32> = words.iter().map(number).collect::<Result<_, _>>()?;
            return Ok(pack(&numbers, known.len() as u32 + 1, group));
        }
        let (mut body, mut at) = (String::new(), 0);
        while let Some(word) = words.get(at) {
            // Past the end, all is blank.
            let blanks = |most: u32| {
                (1..=most)
                    .take_while(|by| words.get(at + *by as usize).is_none_or(|it| it == BLANK))
                    .count() as u32
            };
            let (code, blanks) = match (self, self.one_blank()) {
                (_, Some(one)) if word == BLANK => {
                    let more = blanks(35 - one).min((words.len() - at - 1) as u32);
                    (Some(digit(one + more).into()), more)
                }
                (Self::Small(unknown), _) if word != unknown => {
                    let number = word.parse().ok().filter(|&it: &u32| it <= 4);
                    (number.map(|it| digit(it + 5 * blanks(2)).into()), blanks(2))
                }
                (Self::Dots, _) => {
                    let color = ["o", "o*"].iter().position(|it| it == word);
                    (color.map(|it| digit(it as u32 + 2 * blanks(7)).into()), blanks(7))
                }
                _ => (self.write_word(word), 0),
            };
            body += &code.ok_or_else(|| word.clone())?;
            at += 1 + blanks as usize;
        }
        Ok(body)
    }

    fn write_word(self, word: &str) -> Option<String> {
        // Some models tell `01` from `1`.
        let number = word.parse::<u32>().ok().filter(|number| number.to_string() == word);
        Some(match (self, word) {
            (Self::Number | Self::Runs, "?") | (Self::Bends, "o") | (Self::Totals, "#") => {
                ".".into()
            }
            (Self::Small(_), _) | (Self::Base36, BLANK) => ".".into(),
            (Self::Bends | Self::Base36, "?") => "@".into(),
            (Self::Base36, _) => match number? {
                number @ ..36 => digit(number).into(),
                number @ ..1296 => format!("-{}", two_digits(number)),
                _ => return None,
            },
            (Self::Arrow(_), _) => match split_arrow(word) {
                (arrow, "?" | "") => format!("{arrow}."),
                (arrow, number) => match number.parse::<u32>().ok()? {
                    number @ ..16 => format!("{arrow}{number:x}"),
                    number @ ..256 => format!("{}{number:x}", arrow + 5),
                    number @ ..4096 => format!("-{arrow}{number:x}"),
                    _ => return None,
                },
            },
            (Self::Bends, _) if ARROWS.contains(&word) => digit(15 + split_arrow(word).0).into(),
            (Self::Runs, _) => write_runs(word)?,
            (Self::Maze, _) => (MAZE_SIGNS.iter().position(|&it| it == word)? + 1).to_string(),
            (Self::Totals, _) => word.split('\\').map(write_total).collect::<Option<_>>()?,
            _ => match number? {
                number @ ..16 => digit(number).into(),
                number => {
                    let fits = |it: &&(char, usize, u32)| {
                        (it.2..it.2 + (1 << (4 * it.1))).contains(&number)
                    };
                    let (sign, len, added) = LONG_NUMBERS.iter().find(fits)?;
                    format!("{sign}{:0len$x}", number - added)
                }
            },
        })
    }
}

/// The number of the arrow that ends a word, or 0, and the rest of the word.
pub fn split_arrow(word: &str) -> (u32, &str) {
    (1..)
        .zip(ARROWS)
        .find_map(|(at, arrow)| Some((at, word.strip_suffix(arrow)?)))
        .unwrap_or((0, word))
}

fn read_number(body: &mut Body) -> Option<u32> {
    let (_, len, added) = LONG_NUMBERS.into_iter().find(|it| body.eat(it.0)).unwrap_or((' ', 1, 0));
    Some(body.hex(len)? + added)
}

fn read_arrow(body: &mut Body, stands_alone: bool) -> Option<String> {
    if body.eat('+') {
        return Some("?".into());
    }
    let (is_long, first) = (body.eat('-'), body.digits(1, 10, 0..=9)?);
    let arrow = (first % 5).checked_sub(1).map_or("", |at| ARROWS[at as usize]);
    Some(match body.eat('.') {
        true if stands_alone && !arrow.is_empty() => arrow.into(),
        true => "?".into(),
        false => format!("{}{arrow}", body.hex(if is_long { 3 } else { 1 + first as usize / 5 })?),
    })
}

fn read_runs(body: &mut Body) -> Option<String> {
    if let Some(only) = body.digits(1, 10, 0..=9) {
        return Some(if only == 9 { "1,1,1,1".into() } else { only.to_string() });
    }
    let code = body.digits(2, 36, 360..=475)?;
    let (len, (first, base)) = (2..5).zip(RUN_LISTS).rfind(|it| it.1.0 <= code)?;
    let runs = (0..len).rev().map(|place| (code - first) / base.pow(place) % base);
    Some(
        Vec::from_iter(runs.map(|run| if run == 0 { "?".into() } else { run.to_string() }))
            .join(","),
    )
}

fn write_runs(word: &str) -> Option<String> {
    let run =
        |run: &str| if run == "?" { Some(0) } else { run.parse::<u32>().ok().filter(|&it| it > 0) };
    match word.split(',').map(run).collect::<Option<Vec<_>>>().as_deref() {
        None => (word == "0").then(|| word.into()),
        Some(&[only]) => (only < 9).then(|| only.to_string()),
        Some([1, 1, 1, 1]) => Some("9".into()),
        Some(runs) => {
            let &(first, base) = RUN_LISTS.get(runs.len() - 2)?;
            let code =
                runs.iter().try_fold(0, |sum, &run| (run < base).then(|| sum * base + run))?;
            Some(two_digits(first + code))
        }
    }
}

/// It is empty if there is none.
pub fn read_total(body: &mut Body) -> Option<String> {
    let total = match body.take(1)?.chars().next()? {
        '-' | '0' => return Some(String::new()),
        symbol @ 'A'..='Z' => symbol.to_digit(36)? + 10,
        symbol => symbol.to_digit(20)?,
    };
    Some(total.to_string())
}

pub fn write_total(total: &str) -> Option<char> {
    match if total.is_empty() { 0 } else { total.parse().ok()? } {
        total @ ..20 => Some(digit(total)),
        total @ ..46 => Some(digit(total - 10).to_ascii_uppercase()),
        _ => None,
    }
}
