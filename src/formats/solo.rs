//! The game ids of Solo, in Simon Tatham's collection: `3x3:` and then the grid, with letters for
//! runs of open cells. A jigsaw adds its walls, and a killer the walls and totals of its cages.

use percent_encoding::percent_decode_str;
use petgraph::unionfind::UnionFind;

use super::parsed::Parsed;
use super::rules::cages::{Cage, Place};
use super::rules::maps::RegionMap;
use super::rules::{Claim, Rules};
use super::vocabulary::DIAGONALS;
use super::{MAX_SIDE, Notation, Shape};

struct GameId {
    /// Those of a box. A jigsaw's are 1 wide.
    height: usize,
    width: usize,
    /// Beside the variants, they give the symmetry and the difficulty that were asked for.
    flags: String,
    description: String,
    is_seed: bool,
}

/// The id may be the end of a link to the game.
fn id(text: &str) -> Option<GameId> {
    let text = text.trim();
    let text = text.split_once("solo.html#").map_or(text, |(_, id)| id);
    text.starts_with(|first: char| first.is_ascii_digit()).then_some(())?;
    let text = percent_decode_str(text).decode_utf8().ok()?;
    let (parameters, description) = text.split_once([':', '#'])?;
    let number = |text: &str| {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        Some((text[..digits].parse::<u8>().ok().map(usize::from)?, text[digits..].to_owned()))
    };
    let (height, rest) = number(parameters)?;
    let (height, width, flags) = match rest.strip_prefix('x').and_then(number) {
        Some((width, flags)) if flags.contains('j') => (height * width, 1, flags),
        Some((width, flags)) => (height, width, flags),
        None => (height, 1, Some(rest).filter(|flags| flags.contains('j'))?),
    };
    let is_seed = text[parameters.len()..].starts_with('#');
    let is_part = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b',');
    let is_id = flags.bytes().all(|flag| b"jxkrmadtbieu248".contains(&flag))
        && description.bytes().all(is_part)
        && (is_seed || description.contains(|it| matches!(it, '_' | 'a'..='w' | 'y' | 'z')));
    is_id.then(|| GameId { height, width, flags, description: description.to_owned(), is_seed })
}

pub(super) fn recognises(text: &str) -> bool {
    id(text).is_some()
}

/// The id may have a label before it, or a note after it.
pub(super) fn read(line: usize, text: &str, notation: &Notation) -> Option<Parsed> {
    text.contains([':', '#']).then_some(())?;
    let read = text.split_whitespace().find_map(id)?.read(line, notation);
    Some(read.unwrap_or_else(|cause| Parsed::malformed((line, format!("this id of Solo {cause}")))))
}

impl GameId {
    fn read(&self, line: usize, notation: &Notation) -> Result<Parsed, String> {
        let side = self.height * self.width;
        if self.is_seed {
            return Err("is a random seed; the game's `Specific` id holds the puzzle".to_owned());
        } else if !(1..=MAX_SIDE).contains(&side) {
            return Err(format!("is past the limit of {MAX_SIDE}x{MAX_SIDE}"));
        }
        let mut parts = self.description.split(',');
        let mut part = |what| parts.next().ok_or(format!("lacks its {what}"));
        let givens = numbers(part("grid")?, side)?;
        let values = notation.values_at(side);
        if let Some(large) = givens.iter().find(|&&given| given > values) {
            return Err(format!("has {large}, which is not one of the {values} values"));
        }
        let mut rules = Rules::default();
        let mut add = |claim| rules.add(line, &self.description, claim);
        if self.width == 1 {
            add(Claim::Map(walls(part("regions")?, side)?));
        } else {
            add(Claim::BoxHeight(self.height));
        }
        if self.flags.contains('k') {
            let map = walls(part("cages")?, side)?;
            add(Claim::Cages(cages(&map, &numbers(part("totals")?, side)?)?));
        }
        if self.flags.contains('x') {
            add(Claim::Name(DIAGONALS));
        }
        if parts.next().is_some() {
            return Err("has more parts than its kind".to_owned());
        }
        let codes = givens.into_iter().map(|given| given as u8).collect();
        Ok(Parsed::givens(line, Shape { side, ..Shape::default() }, codes, rules))
    }
}

/// A number for each cell. `a` to `z` are runs of 1 to 26 zeros, and `_` stands between numbers.
fn numbers(text: &str, side: usize) -> Result<Vec<usize>, String> {
    let mut numbers = Vec::new();
    for token in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match token[0] {
            b'_' => {}
            run @ b'a'..=b'z' => numbers.resize(numbers.len() + usize::from(run - b'a') + 1, 0),
            _ => match String::from_utf8_lossy(token).parse() {
                Ok(number) => numbers.push(number),
                Err(_) => Err("has too large a number")?,
            },
        }
    }
    match numbers.len() == side * side {
        true => Ok(numbers),
        false => Err(format!("has {} cells, but needs {}", numbers.len(), side * side)),
    }
}

/// The sides between cells come along the rows, and then down the columns. Each symbol is a run of
/// open sides and the wall after it: `_` is none and `a` one. `z` is 26, and has no wall.
fn walls(text: &str, side: usize) -> Result<RegionMap, String> {
    let pairs = |step: usize, across: usize| {
        (0..side).flat_map(move |line| {
            (1..side).map(move |at| line * across + at * step).map(move |cell| (cell - step, cell))
        })
    };
    let mut sides = pairs(1, side).chain(pairs(side, 1)).map(Some).chain([None]);
    let (mut regions, misfit) =
        (UnionFind::<usize>::new(side * side), "has walls that do not fit its grid");
    for symbol in text.bytes() {
        let open = if symbol == b'_' { 0 } else { symbol.checked_sub(b'a').ok_or(misfit)? + 1 };
        for _ in 0..open {
            let (a, b) = sides.next().flatten().ok_or(misfit)?;
            regions.union(a, b);
        }
        if symbol != b'z' {
            sides.next().ok_or(misfit)?;
        }
    }
    sides.next().map_or(Ok(RegionMap::new(regions.into_labeling())), |_| Err(misfit.to_owned()))
}

/// One cell of each cage has its total.
fn cages(map: &RegionMap, totals: &[usize]) -> Result<Vec<Cage>, String> {
    let mut cages = vec![Cage { total: 0, cells: Vec::new() }; map.areas().len()];
    for (cell, (&cage, &total)) in map.0.iter().zip(totals).enumerate() {
        cages[cage].cells.push(Place::Index(cell));
        if total > 0 && std::mem::replace(&mut cages[cage].total, total) > 0 {
            return Err("has a cage with two totals".to_owned());
        }
    }
    let has_totals = cages.iter().all(|cage| cage.total > 0);
    has_totals.then_some(cages).ok_or("has a cage with no total".to_owned())
}
