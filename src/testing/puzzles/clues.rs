//! Random clues for a square grid. A template is a statement with `$` words, which are drawn at
//! random, and where they are totals or regions are read off a solution.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::testing::{Random, pick};

/// Cages that cover all of the grid, or some of it.
pub const KILLER: &str = "$cages";

/// At least one for each rule of the library, and for some layers. Then some whose helpers are intervals or are
/// defined by arithmetic, and some that come out as clauses and guards.
pub const LIBRARY: &[&str] = &[
    "jigsaw($map, keep_boxes = $flag)",
    "diagonals()",
    "falling_diagonal()",
    "rising_diagonal()",
    "windoku()",
    "disjoint_groups(by_box = $flag)",
    "extra_region($path)",
    "anti_knight()",
    "anti_king()",
    "non_consecutive(except_dots = $flag)",
    "anti_taxicab()",
    "global_entropy()",
    "global_modular()",
    "global_groups([[1, 3], [2, 4, 5, 6, 7]])",
    "dutch_flatmates()",
    "fog($path, around = $flag)",
    "fog_trigger([$pair], [$path])",
    "cage($sum, $path)",
    "cage(none, $path)",
    "little_killer($diagonal)",
    "arrow($path)",
    "pill_arrow([$pair], $line, reading_order = $flag)",
    "double_arrow($path)",
    "region_sum_line($path)",
    "zipper($path)",
    "equal_sums([$path], [$other])",
    "sum_line($total, $path, loop = $flag)",
    "lunchbox($total, $path)",
    "anti_cage($total, $path)",
    "thermo($path)",
    "slow_thermo($path)",
    "whisper($path)",
    "whisper($path, gap = $small)",
    "renban($path)",
    "nabner($path)",
    "palindrome($path)",
    "between($path)",
    "lockout($path, gap = $small)",
    "entropic($path)",
    "modular($path, modulus = 1 + $small)",
    "group_line([[1, 3], [2, 4, 5, 6, 7]], $path)",
    "sequence($path)",
    "pair_line($table, $path)",
    "pair_group($table, $path)",
    "white_dot($pair, difference = $small)",
    "black_dot($pair, ratio = 1 + $small)",
    "white_dot($pair)\nblack_dot($pair)\nall_dots_given()",
    "black_dot($pair)\nall_black_dots_given()",
    "x_mark($pair)",
    "v_mark($pair)",
    "v_mark($pair)\nall_xv_given()",
    "no_difference([2 + $small], except = [[$pair]])",
    "no_ratio([2 + $small])",
    "no_sum([$total])",
    "greater_than($pair)",
    "$signs\nall_greater_than_given()",
    "odd($cell, $cell)",
    "even($cell, $cell)",
    "minimum($cell)",
    "maximum($pair)",
    "quadruple($cell, $digit, $digit)",
    "clone([$path], [$other])",
    "row_indexer($pair)",
    "column_indexer($pair)",
    "box_indexer($cell)",
    "value_indexer($pair, $path)",
    "mark_pair(\"dot\", $pair)\nall_black_dots_given()",
    "contains_at_least([$digit, $digit], $path)",
    "contains_exactly([$digit, $digit], $path)",
    "look_and_say(\"$small$digit0$digit\", $path)",
    "counting_circles($cell, $path)",
    "count_distinct($cell, $path)",
    "same_digits([$path], [$other])",
    "equality_cage($path)",
    "sandwich($total, $line, loose = $flag)",
    "x_sum($total, $line)",
    "skyscraper($small, $line, loose = $flag)",
    "numbered_room($digit, $line)",
    "hidden_skyscraper($digit, $line)",
    "full_rank($total, $line, ties = $flag)",
    "no_rank_ties()",
    "connected_area([$digit, $digit, $digit], [$path, $other], width = 1 + $small)",
    "$labels\nchaos_regions(region)",
    "$labels\nchaos_regions(region)\nchaos_arrow($cell)",
    "$labels\nchaos_regions(region)\nchaos_count($cell)",
    "$role a[$side], b[$side], c[$side] in 1..$side\ndoppelganger(a, b, c)",
    "use doublers\ncage($sum, $path)",
    "use negators(different = false)\narrow($path)",
    "use shading\nyin_yang()\nminesweeper($cell)",
    "use route(touches = $flag)\nroute_parity()",
    "distinct(product($pair) * 100_003, product($pair) * 100_003, $cell * 200_006)",
    "(99 * $cell + 9 * $cell + $cell) % (30 * $cell - 7 * $cell + $cell) > $total",
    "max(40 * $cell + sum($path), 41 * $cell - sum($pair)) / (3 * $cell - $cell) <= 30 + $total",
    "$cell == $digit or $cell < $digit or $cell in [$digit, $digit] or $cell > $digit",
    "if $cell > $small { sum($line) + sum($path) <= sum($line) + $total }",
    "sum($line) + $sum < sum($line) + sum($other) or sum($line) + $total <= sum($line) + sum($path)",
];

/// A filled grid. Cells are numbered row by row.
pub struct Filled<'a> {
    pub side: usize,
    pub values: &'a [i64],
}

impl Filled<'_> {
    pub fn expand(&self, template: &str, random: &mut Random) -> String {
        let len = random.random_range(2..=5);
        let path = self.path(len, random);
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let end = piece.find(|it: char| !it.is_alphabetic()).unwrap_or(piece.len());
            text += &self.word(&piece[..end], &path, random);
            text += &piece[end..];
        }
        text
    }

    fn word(&self, word: &str, path: &[usize], random: &mut Random) -> String {
        let side = self.side;
        let cell = random.random_range(0..side * side);
        match word {
            "side" => side.to_string(),
            "flag" => random.random_bool(0.5).to_string(),
            "role" => pick(random, &["var", "helper"]).to_owned(),
            "small" => random.random_range(1..=3).to_string(),
            "total" => random.random_range(0..=3 * side).to_string(),
            "digit" => self.values[cell].to_string(),
            "cell" => self.names(&[cell]),
            "pair" => self.names(&[cell, pick(random, &self.neighbours(cell, false))]),
            "path" => self.names(path),
            "other" => self.names(&self.path(path.len(), random)),
            "sum" => self.sum(path).to_string(),
            "product" => path.iter().map(|&cell| self.values[cell]).product::<i64>().to_string(),
            "line" => {
                let line = format!("{}[{}]", pick(random, &["rows", "columns"]), cell % side + 1);
                if random.random() { format!("reverse({line})") } else { line }
            }
            "diagonal" => {
                let cells: Vec<_> =
                    (0..side - cell % side).map(|at| cell % side + at * (side + 1)).collect();
                format!("{}, {}, [1, 1]", self.sum(&cells), self.names(&cells[..1]))
            }
            "table" => {
                let pairs = (0..=9).flat_map(|a| (0..=9).map(move |b| [a, b]));
                format!("{:?}", Vec::from_iter(pairs.filter(|_| random.random_bool(0.6))))
            }
            "signs" => self.signs(),
            "cages" => self.cages(random),
            "map" => self.map(random),
            "labels" => self.labels(random),
            _ => panic!("no template has `${word}`"),
        }
    }

    fn names(&self, cells: &[usize]) -> String {
        let name = |cell: &usize| format!("r{}c{}", cell / self.side + 1, cell % self.side + 1);
        cells.iter().map(name).collect::<Vec<_>>().join(", ")
    }

    fn sum(&self, cells: &[usize]) -> i64 {
        cells.iter().map(|&cell| self.values[cell]).sum()
    }

    fn box_of(&self, cell: usize) -> usize {
        let (side, height) = (self.side, self.side.isqrt());
        cell / side / height * height + cell % side / (side / height)
    }

    fn neighbours(&self, cell: usize, with_corners: bool) -> Vec<usize> {
        let side = self.side;
        let touches = |other: &usize| {
            let steps =
                [(cell / side).abs_diff(other / side), (cell % side).abs_diff(other % side)];
            matches!(steps, [0, 1] | [1, 0]) || (with_corners && steps == [1, 1])
        };
        (0..side * side).filter(touches).collect()
    }

    /// It is shorter than `len` if it runs into itself.
    fn path(&self, len: usize, random: &mut Random) -> Vec<usize> {
        let mut path = vec![random.random_range(0..self.side * self.side)];
        let with_corners = random.random();
        for _ in 1..len {
            let mut next = self.neighbours(path[path.len() - 1], with_corners);
            next.retain(|cell| !path.contains(cell));
            path.extend(next.choose(random));
        }
        path
    }

    /// One wherever a value is greater than that to its right or below it.
    fn signs(&self) -> String {
        let pairs = (0..self.side * self.side)
            .flat_map(|a| self.neighbours(a, false).into_iter().map(move |b| [a, b]));
        let falling = pairs.filter(|&[a, b]| a < b && self.values[a] > self.values[b]);
        let signs = falling.map(|pair| format!("greater_than({})", self.names(&pair)));
        signs.collect::<Vec<_>>().join("\n")
    }

    fn cages(&self, random: &mut Random) -> String {
        let (mut free, mut cages) = (Vec::from_iter(0..self.side * self.side), Vec::new());
        let (odds, largest) = (pick(random, &[0.15, 0.3, 0.6, 1.0]), random.random_range(2..=5));
        free.shuffle(random);
        while let Some(first) = free.pop() {
            let mut cage = vec![first];
            for _ in 1..largest {
                let near = self.neighbours(pick(random, &cage), false);
                let is_new =
                    |cell: usize| cage.iter().all(|&it| self.values[it] != self.values[cell]);
                let next = free.iter().position(|&cell| near.contains(&cell) && is_new(cell));
                cage.extend(next.map(|at| free.remove(at)));
            }
            if cages.is_empty() || (cage.len() > 1 && random.random_bool(odds)) {
                cages.push(format!("cage({}, {})", self.sum(&cage), self.names(&cage)));
            }
        }
        cages.join("\n")
    }

    /// The boxes, after they have traded cells of equal value.
    fn map(&self, random: &mut Random) -> String {
        let cells = 0..self.side * self.side;
        let mut map: Vec<u8> = cells.clone().map(|cell| b'A' + self.box_of(cell) as u8).collect();
        for _ in 0..random.random_range(1..=self.side) {
            let a = random.random_range(cells.clone());
            let equals = cells.clone().filter(|&b| self.values[b] == self.values[a]);
            map.swap(a, pick(random, &Vec::from_iter(equals)));
        }
        let rows: Vec<_> = map.chunks(self.side).map(String::from_utf8_lossy).collect();
        format!("{:?}", rows.join(" "))
    }

    /// A partition's plain check waits for every label, so only a few get a choice.
    fn labels(&self, random: &mut Random) -> String {
        let side = self.side;
        let choices = |cell: usize| {
            let has_choice = random.random_ratio(16, (side * side) as u32);
            let other = if has_choice { pick(random, &self.neighbours(cell, false)) } else { cell };
            [cell, other].map(|cell| self.box_of(cell) + 1)
        };
        let choices: Vec<_> = (0..side * side).map(choices).collect();
        format!(
            "{} region[{side}, {side}] in 1..{side}\n\
             for label, choice in zip(flatten(region), {choices:?}) {{ label in choice }}",
            pick(random, &["var", "helper"])
        )
    }
}
