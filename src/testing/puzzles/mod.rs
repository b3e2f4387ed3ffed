//! Random puzzles as people make them: a board, clues that fit a solution, and then givens until
//! the solutions are few enough to enumerate.

mod boards;
mod clues;

use std::fs;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::{Random, brute_force, enumeration, pick};
use crate::language::Model;
use crate::network::Network;
use boards::{CUSTOM_SUDOKU, KINDS, Kind, SUDOKU};
use clues::{Filled, KILLER, LIBRARY};

/// The nodes that enumeration gets to find a solution, and as a rule to list them all.
const NODES_FOR_ONE: usize = 1_500;
const NODES_FOR_ALL: usize = 4_000;

pub struct RandomPuzzle {
    /// A model file with one statement on each line.
    pub text: String,
    /// Sorted. With an objective, they are the optimal ones.
    pub solutions: Vec<Vec<i64>>,
}

impl RandomPuzzle {
    /// So many seeds in a row are built around every template and every kind of board.
    pub const CYCLE: u64 = 2 * LIBRARY.len() as u64 + 4;

    pub fn new(seed: u64) -> Self {
        let (random, round) = (&mut Random::seed_from_u64(seed), seed as usize / 4);
        let attempt = |_| match seed as usize % 4 {
            0 => Self::attempt(&KINDS[round % KINDS.len()], None, random),
            1 => Self::attempt(&SUDOKU, Some(KILLER), random),
            turn => {
                let kind = if random.random_bool(0.8) { &SUDOKU } else { &CUSTOM_SUDOKU };
                Self::attempt(kind, Some(LIBRARY[(2 * round + turn) % LIBRARY.len()]), random)
            }
        };
        (0..10_000).find_map(attempt).expect("some board takes the clue")
    }

    /// The solutions of a model, unless it does not load or they take too long to list.
    pub fn solutions_of(text: &str) -> Option<Vec<Vec<i64>>> {
        enumeration::all(&load(text)?, NODES_FOR_ALL)
    }

    /// The same puzzle with a random objective, if it has none and several solutions to choose from.
    pub fn with_objective(&self, random: &mut Random) -> Option<Self> {
        let network =
            load(&self.text).filter(|it| it.objective().is_none() && self.solutions.len() > 1)?;
        let names = Vec::from_iter(network.shown_names());
        let [a, b, c] = [(); 3].map(|()| pick(random, &names));
        let goals = [
            a.to_owned(),
            format!("{a} + {b} + {c}"),
            format!("-{a} * 40 + {b} * 7 - {c}"),
            format!("({a} - {b}) * {c}"),
            format!("max({a}, {b}, {c})"),
            format!("min({a}, {b} + 1)"),
        ];
        let sense = pick(random, &["minimize", "maximize"]);
        let text = format!("{}{sense} {}\n", self.text, pick(random, &goals));
        Some(Self { solutions: enumeration::all(&load(&text)?, 20 * NODES_FOR_ALL)?, text })
    }

    fn attempt(kind: &Kind, template: Option<&str>, random: &mut Random) -> Option<Self> {
        let library = if kind.clues == LIBRARY { "use variants\n" } else { "" };
        let text = format!("use {}({})\n{library}", kind.model, (kind.arguments)(random));
        let network = load(&text).unwrap_or_else(|| panic!("this does not load:\n{text}"));
        let Some(solution) = solve(&network, &[], random)?.pop() else {
            return random.random_bool(0.2).then_some(Self { text, solutions: Vec::new() });
        };
        let mut planted = Planted { text, network, solution };
        if let Some(template) = template {
            planted.add_clue(template, random)?;
        }
        let others = if random.random() { kind.clues } else { template.as_slice() };
        for _ in 0..random.random_range(0..8) {
            others
                .choose(random)
                .filter(|&&it| it != KILLER)
                .and_then(|it| planted.add_clue(it, random));
        }

        let budget = NODES_FOR_ALL * pick(random, &[1, 1, 1, 1, 1, 1, 1, 10]);
        let mut puzzle =
            Self { solutions: planted.add_givens(budget, random)?, text: planted.text.clone() };
        match random.random_range(0..6) {
            0 | 1 => puzzle.make_unique(&planted.network, random),
            2 => puzzle.add_mistake(&planted, kind, random),
            _ => {}
        }
        Some(puzzle)
    }

    fn make_unique(&mut self, network: &Network, random: &mut Random) {
        while let [first, .., last] = &self.solutions[..] {
            let open = Vec::from_iter((0..first.len()).filter(|&at| first[at] != last[at]));
            let at = pick(random, &open);
            let value = pick(random, &self.solutions)[at];
            self.text += &given(network, at, value);
            self.solutions.retain(|solution| solution[at] == value);
        }
    }

    /// Adds a clue or a given without regard to the solutions, which may leave none.
    fn add_mistake(&mut self, planted: &Planted, kind: &Kind, random: &mut Random) {
        let (network, at) = (&planted.network, random.random_range(0..planted.solution.len()));
        let clue = match kind.clues.choose(random).filter(|_| random.random()) {
            Some(template) => planted.clue(template, random),
            None => given(network, at, pick(random, &planted.solution)),
        };
        let text = format!("{}{clue}", self.text);
        if let Some(solutions) = Self::solutions_of(&text) {
            *self = Self { text, solutions };
        }
    }
}

/// A puzzle in the making, with one of its solutions.
struct Planted {
    text: String,
    network: Network,
    solution: Vec<i64>,
}

impl Planted {
    fn clue(&self, template: &str, random: &mut Random) -> String {
        let side = self.network.grid().expect("a kind with clues has a grid").width;
        Filled { side, values: &self.solution }.expand(template, random) + "\n"
    }

    /// If the solution does not fit the clue, another is sought. `None` if there is none to hand.
    fn add_clue(&mut self, template: &str, random: &mut Random) -> Option<()> {
        let text = format!("{}{}", self.text, self.clue(template, random));
        let network = load(&text)?;
        let solution = solve(&network, &self.solution, random)?.pop()?;
        *self = Self { text, network, solution };
        Some(())
    }

    /// Gives values until the solutions can be listed, and returns those.
    fn add_givens(&mut self, budget: usize, random: &mut Random) -> Option<Vec<Vec<i64>>> {
        let mut order = Vec::from_iter(0..self.solution.len());
        order.shuffle(random);
        let mut batches = order.chunks(order.len().div_ceil(12));
        loop {
            if let Some(solutions) = enumeration::all(&self.network, budget) {
                return Some(solutions);
            }
            for &at in batches.next()? {
                self.text += &given(&self.network, at, self.solution[at]);
            }
            self.network = load(&self.text).expect("givens load");
        }
    }
}

fn load(text: &str) -> Option<Network> {
    Model::from_text(text).and_then(|model| model.load()).ok()
}

fn given(network: &Network, position: usize, value: i64) -> String {
    format!("{} == {value}\n", network.declared(network.variables()[position]).name)
}

/// Tries the `preferred` values first, and the others in random order.
fn solve(network: &Network, preferred: &[i64], random: &mut Random) -> Option<Vec<Vec<i64>>> {
    let mut candidates = brute_force::declared(network);
    candidates.iter_mut().for_each(|values| values.shuffle(random));
    for (var, &value) in network.variables().iter().zip(preferred) {
        candidates[var.index()].sort_by_key(|&other| other != value);
    }
    enumeration::first(network, candidates, NODES_FOR_ONE)
}

#[test]
fn every_model_and_every_rule_has_a_generator() {
    let files = |folder: &str| {
        let entries = fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
    };
    for path in files("models") {
        assert!(KINDS.iter().any(|kind| path.file_stem().unwrap() == kind.model), "{path:?}");
    }
    let statements = Vec::from_iter(LIBRARY.iter().flat_map(|template| template.lines()));
    for text in files("models/variants").map(|path| fs::read_to_string(path).unwrap()) {
        let public = text.split("\n\n").filter(|paragraph| paragraph.starts_with("##"));
        for heading in public.flat_map(str::lines).filter_map(|line| line.strip_prefix("rule ")) {
            let call = heading.split_inclusive('(').next().unwrap();
            assert!(statements.iter().any(|it| it.starts_with(call)), "no template has `{call}`");
        }
    }
}
