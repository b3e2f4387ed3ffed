//! A small random board of each kind in `models/`.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::clues::LIBRARY;
use crate::testing::{Random, pick};

pub struct Kind {
    pub model: &'static str,
    pub arguments: fn(&mut Random) -> String,
    /// Templates. If there are any, the board is a square grid.
    pub clues: &'static [&'static str],
}

const fn kind(model: &'static str, arguments: fn(&mut Random) -> String) -> Kind {
    Kind { model, arguments, clues: &[] }
}

const KENKEN: &[&str] =
    &["plus($sum, $path)", "times($product, $path)", "minus($small, $pair)", "divide(2, $pair)"];

pub const SUDOKU: Kind =
    Kind { clues: LIBRARY, ..kind("sudoku", |random| size(random, &[4, 4, 6, 6, 6, 9])) };
/// For the rules that need other digits than 1 to the side.
pub const CUSTOM_SUDOKU: Kind = Kind {
    clues: LIBRARY,
    ..kind("custom_sudoku", |random| {
        let digits = pick(random, &["0..4", "1..6", "1..9"]);
        format!("height = 4, width = 4, box = 2x2, digits = {digits}")
    })
};

pub const KINDS: &[Kind] = &[
    SUDOKU,
    CUSTOM_SUDOKU,
    Kind { clues: LIBRARY, ..kind("qwh", |random| size(random, &[4, 6])) },
    Kind { clues: KENKEN, ..kind("kenken", |random| size(random, &[4, 5, 6])) },
    Kind { clues: &["greater_than($pair)"], ..kind("futoshiki", |random| size(random, &[4, 5])) },
    kind("binairo", |random| size(random, &[4, 6])),
    kind("magic_square", |random| size(random, &[3, 4])),
    kind("queens", |random| size(random, &[3, 4, 5, 6, 7])),
    kind("samurai", |_| String::new()),
    kind("coloring", coloring),
    kind("cryptarithm", cryptarithm),
    kind("domination", |random| size(random, &[3, 4])),
    kind("golomb", |random| {
        format!("marks = {}, longest = {}", pick(random, &[3, 4]), pick(random, &[5, 9]))
    }),
    kind("job_shop", job_shop),
    kind("still_life", |random| size(random, &[3, 4])),
    kind("hitori", hitori),
    kind("kakuro", kakuro),
    kind("nonogram", nonogram),
    kind("skyscrapers", skyscrapers),
    kind("star_battle", star_battle),
    kind("slitherlink", |random| scattered(random, 2, &["1", "2", "3"])),
    kind("masyu", |random| scattered(random, 4, &["w", "b"])),
    kind("yajilin", |random| scattered(random, 4, &["0>", "1v", "?"])),
    kind("simple_loop", |random| scattered(random, 4, &["#", "?"])),
    kind("hashi", |random| scattered(random, 3, &["2", "?"])),
    kind("nurikabe", |random| scattered(random, 3, &["2", "3", "?"])),
    kind("tapa", |random| scattered(random, 3, &["2", "1,1"])),
    kind("nurimisaki", |random| scattered(random, 3, &["2", "?"])),
    kind("kurodoko", |random| scattered(random, 3, &["3", "4"])),
    kind("cave", |random| scattered(random, 3, &["2", "4"])),
    kind("yin_yang", |random| scattered(random, 3, &["w", "b"])),
    kind("akari", |random| scattered(random, 4, &["#", "1"])),
    kind("shakashaka", |random| scattered(random, 3, &["#", "2"])),
    kind("shikaku", |random| scattered(random, 3, &["2", "?"])),
    kind("fillomino", |random| scattered(random, 2, &["2", "3"])),
    kind("spiral_galaxies", |random| scattered(random, 3, &["o", "?"])),
    kind("sashigane", |random| scattered(random, 3, &["o", ">"])),
    kind("hotaru_beam", |random| scattered(random, 3, &[">", "1v"])),
    kind("country_road", rooms),
    kind("heyawake", rooms),
    kind("lits", rooms),
    kind("norinori", rooms),
    kind("nurimaze", |_| String::new()),
    kind("numberlink", |random| {
        format!("board = {:?}", pick(random, &["1.2\n...\n1.2", "1..\n.2.\n2.1"]))
    }),
];

fn size(random: &mut Random, sizes: &[usize]) -> String {
    format!("size = {}", pick(random, sizes))
}

fn board(side: usize, mut word: impl FnMut(usize, usize) -> String) -> String {
    let row = |row| Vec::from_iter((0..side).map(|column| word(row, column))).join(" ");
    format!("board = {:?}", Vec::from_iter((0..side).map(row)).join("\n"))
}

fn scattered(random: &mut Random, side: usize, words: &[&str]) -> String {
    board(side, |_, _| if random.random_bool(0.25) { pick(random, words) } else { "." }.to_owned())
}

fn rooms(random: &mut Random) -> String {
    format!(
        "rooms = {:?}",
        pick(random, &["AAAB\nACBB\nCCCB", "AAAA\nABBB\nAABB", "AAB\nAAB\nCCB"])
    )
}

fn coloring(random: &mut Random) -> String {
    let (vertices, colors) = (random.random_range(5..=14), random.random_range(3..=4));
    let pairs = (1..=vertices).flat_map(|b| (1..b).map(move |a| [a, b]));
    let edges = Vec::from_iter(pairs.filter(|_| random.random_bool(0.4)));
    format!("vertices = {vertices}, colors = {colors}, edges = {edges:?}")
}

fn cryptarithm(random: &mut Random) -> String {
    let [a, b] = [random.random_range(1..1000), random.random_range(1..100)];
    let spell = |symbol: char| symbol.to_digit(10).map_or(symbol, |it| (b'A' + it as u8).into());
    format!(
        "equation = {:?}",
        String::from_iter(format!("{a} + {b} = {}", a + b).chars().map(spell))
    )
}

fn hitori(random: &mut Random) -> String {
    let side = random.random_range(3..=4);
    board(side, |_, _| random.random_range(0..=side).to_string())
}

fn job_shop(random: &mut Random) -> String {
    let jobs = random.random_range(2..=3);
    let mut step = || [random.random_range(1..=2), random.random_range(0..=3)];
    format!("jobs = {:?}", Vec::from_iter((0..jobs).map(|_| [step(), step()])))
}

fn kakuro(random: &mut Random) -> String {
    let (side, mut digits) = (random.random_range(4..=5), Vec::from_iter(1..=9));
    digits.shuffle(random);
    // Black cells are 0, and surround the board.
    let mut values = vec![vec![0; side + 1]; side + 1];
    for (row, column) in (1..side).flat_map(|row| (1..side).map(move |column| (row, column))) {
        values[row][column] = digits[(row + 2 * column) % 9] * i32::from(random.random_bool(0.85));
    }
    board(side, |row, column| {
        let total = |[down, right]: [usize; 2]| {
            let run = (1..).map(|at| values[row + at * down][column + at * right]);
            let total: i32 = run.take_while(|&value| value > 0).sum();
            if total > 0 { total.to_string() } else { String::new() }
        };
        if values[row][column] > 0 { ".".into() } else { [[1, 0], [0, 1]].map(total).join("\\") }
    })
}

fn nonogram(random: &mut Random) -> String {
    let side = random.random_range(4..=6);
    let picture: Vec<bool> = (0..side * side).map(|_| random.random_bool(0.4)).collect();
    let [across, down] = [[side, 1], [1, side]].map(|[apart, step]| {
        let runs = |line: usize| {
            let cells = Vec::from_iter((0..side).map(|at| picture[line * apart + at * step]));
            Vec::from_iter(cells.split(|&filled| !filled).map(<[_]>::len).filter(|&len| len > 0))
        };
        Vec::from_iter((0..side).map(runs))
    });
    format!("across = {across:?}, down = {down:?}")
}

fn skyscrapers(random: &mut Random) -> String {
    let size = random.random_range(4..=5);
    let sides = ["top", "bottom", "left", "right"].map(|side| {
        let clues = Vec::from_iter((0..size).map(|_| pick(random, &[0, 0, 0, 0, 0, 2, 3])));
        format!("{side} = {clues:?}")
    });
    format!("size = {size}, {}", sides.join(", "))
}

/// Each region is a row, but for cells that have joined the next one.
fn star_battle(random: &mut Random) -> String {
    let side = random.random_range(4..=5);
    board(side, |row, column| {
        let region = (row + usize::from(column != row && random.random_bool(0.4))) % side;
        char::from(b'A' + region as u8).to_string()
    })
}
