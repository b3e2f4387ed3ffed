//! Several searches on one puzzle: they must add up to one answer, whatever the threads.

use std::num::NonZeroUsize;
use std::sync::Arc;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use crate::constraints::all_different::sweep::Plan;
use crate::engine::{Simd, Var};
use crate::language::Model;
use crate::network::Network;
use crate::platform::Threads;
use crate::presolve::Compiled;
use crate::puzzle::Puzzle;
use crate::search::tuning::Tuning;
use crate::search::{
    BatchLanes, Collected, End, Engine, Givens, Goal, Method, Request, Settings, Stats, Strategy,
};
use crate::stop::Stop;
use crate::testing::{Random, for_each_seed, latin_square, small_tuning};

const FIRST: Goal = Goal { limit: 1, shows_solutions: true };

fn run(
    network: &Arc<Network>,
    settings: Settings,
    puzzles: Givens,
    goal: Goal,
) -> (Vec<Vec<i64>>, Stats) {
    let mut collected = Collected::default();
    Strategy::new(Arc::clone(network), settings)
        .unwrap()
        .runner()
        .run(puzzles, goal, &mut collected)
        .unwrap();
    collected.puzzles.remove(0)
}

/// These squares are large enough for the learner to restart as it is.
fn on(engine: Engine) -> Settings {
    let tuning = Tuning { learner: Default::default(), ..small_tuning() };
    Settings { engine, tuning, ..Settings::default() }
}

fn graph(vertices: usize, colours: i64, edges: &[(usize, usize)]) -> Arc<Network> {
    let mut network = Network::new();
    let vars: Vec<Var> =
        (0..vertices).map(|_| network.variable("vertex", 1..=colours).unwrap()).collect();
    edges.iter().for_each(|&(a, b)| network.distinct(&[vars[a], vars[b]]).unwrap());
    Arc::new(network)
}

/// A square that has a solution, with `holes` of its cells emptied.
fn square_with_holes(network: &Arc<Network>, holes: usize, random: &mut Random) -> Vec<u8> {
    let settings = Settings { seed: random.random(), ..on(Engine::Learn) };
    let mut codes: Vec<u8> =
        run(network, settings, Givens::BARE, FIRST).0[0].iter().map(|&value| value as u8).collect();
    let mut cells: Vec<usize> = (0..codes.len()).collect();
    cells.shuffle(random);
    cells[..holes].iter().for_each(|&cell| codes[cell] = 0);
    codes
}

#[test]
fn breaking_symmetry_keeps_a_colouring_if_there_is_one() {
    let mut outcomes = [0; 2];
    for_each_seed(300, |random| {
        let (vertices, density) = (random.random_range(2..14), random.random_range(0.1..0.7));
        let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges: Vec<_> = pairs.filter(|_| random.random_bool(density)).collect();
        let network = graph(vertices, random.random_range(2..6), &edges);
        let found = |engine| run(&network, on(engine), Givens::BARE, FIRST).1.solutions;
        assert_eq!(found(Engine::Learn), found(Engine::Dfs));
        outcomes[found(Engine::Dfs) as usize] += 1;
    });
    assert!(outcomes.iter().all(|&times| times > 30), "{outcomes:?}");
}

#[test]
fn the_largest_clique_is_found_where_greedy_growth_misses_it() {
    for_each_seed(20, |random| {
        let mut planted: Vec<usize> = (0..60).collect();
        planted.shuffle(random);
        planted.truncate(12);
        let pairs = (0..60).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges: Vec<_> = pairs
            .filter(|(a, b)| {
                (planted.contains(a) && planted.contains(b)) || random.random_bool(0.4)
            })
            .collect();
        let compiled = Compiled::new(graph(60, 30, &edges)).unwrap();
        let clique = compiled.largest_clique();
        assert!(clique.len() >= planted.len());
        assert!(
            clique.iter().all(|&a| clique.iter().all(|&b| a == b || compiled.must_differ(a, b)))
        );
    });
}

#[test]
fn several_searches_list_what_one_search_does() {
    let network = Arc::new(latin_square(22));
    let (listing, mut won_by_learning) = (Goal { limit: 400, ..FIRST }, 0);
    for_each_seed(20, |random| {
        let codes = square_with_holes(&network, random.random_range(165..195), random);
        let answer =
            |engine, goal| run(&network, on(engine), Givens::new(&codes, 22 * 22, 1), goal);
        let (mut auto, mut alone) = (answer(Engine::Auto, listing), answer(Engine::Learn, listing));
        let counted = answer(Engine::Auto, Goal { shows_solutions: false, ..listing }).1;
        assert_eq!((counted.solutions, counted.end), (alone.1.solutions, alone.1.end));
        won_by_learning += usize::from(auto.1.method == Method::Learn);
        auto.0.sort_unstable();
        auto.0.dedup();
        alone.0.sort_unstable();
        assert_eq!(auto.0.len(), alone.0.len());
        assert!(alone.1.end == End::Limit || auto.0 == alone.0);
    });
    assert!(won_by_learning > 0);
}

#[test]
fn threads_do_not_change_the_solutions() {
    let network = Arc::new(latin_square(31));
    let codes = square_with_holes(&network, 375, &mut Random::seed_from_u64(1));
    let with_threads = |threads| {
        let settings = Settings {
            threads: Arc::new(Threads::new(NonZeroUsize::new(threads))),
            ..on(Engine::Auto)
        };
        run(&network, settings, Givens::new(&codes, 31 * 31, 1), Goal { limit: 12, ..FIRST })
    };
    let (alone, together) = (with_threads(1), with_threads(3));
    assert_eq!(alone.0, together.0);
    assert!(together.1.nodes > alone.1.nodes, "the spare threads did nothing");
}

#[test]
fn a_team_finds_the_same_solutions_on_any_threads() {
    // Without its first given, the example has several solutions.
    let grid = include_str!("../../../examples/minimal_25x25.txt");
    let puzzle = Puzzle::open(grid).unwrap();
    let givens = puzzle.givens();
    let mut codes = givens.codes(0).to_vec();
    codes.iter_mut().filter(|code| **code != 0).take(1).for_each(|code| *code = 0);
    let with_threads = |threads| {
        let threads = Arc::new(Threads::new(NonZeroUsize::new(threads)));
        let settings = Settings { threads, tuning: small_tuning(), ..Settings::default() };
        let givens = Givens::new(&codes, codes.len(), 1);
        run(&puzzle.base.network, settings, givens, Goal { limit: 2, ..FIRST })
    };
    let (alone, stats) = with_threads(1);
    assert!(alone.len() == 2 && stats.failures > 200, "only {} conflicts", stats.failures);
    [2, 3].into_iter().for_each(|threads| assert_eq!(with_threads(threads).0, alone));
}

#[test]
fn local_search_fills_a_loose_square() {
    let (solutions, stats) =
        run(&Arc::new(latin_square(45)), Settings::default(), Givens::BARE, FIRST);
    assert_eq!((solutions.len(), stats.method), (1, Method::Local));
}

#[test]
fn lanes_give_up_on_the_same_puzzles_at_every_width() {
    let network = Arc::new(latin_square(9));
    let mut random = Random::seed_from_u64(2);
    let codes: Vec<u8> =
        (35..59).flat_map(|holes| square_with_holes(&network, holes, &mut random)).collect();
    let (compiled, puzzles) = (Compiled::new(network).unwrap(), Givens::new(&codes, 81, 1));
    let plan = Arc::new(Plan::new(&compiled).unwrap());
    let ends = |simd: Simd, batches: &mut dyn Iterator<Item = Givens>| {
        let (mut lanes, mut collected) = (
            BatchLanes::new(&compiled, Arc::clone(&plan), simd).with_max_rounds(9),
            Collected::default(),
        );
        batches.for_each(|givens| {
            lanes
                .run(Request { givens, goal: FIRST, stop: &Stop::default() }, &mut collected)
                .unwrap()
        });
        collected.puzzles.into_iter().map(|(_, stats)| stats.end).collect::<Vec<_>>()
    };
    let expected = ends(Simd::every().next().unwrap(), &mut [puzzles].into_iter());
    assert!(expected.contains(&End::Paused) && expected.contains(&End::Limit));
    for simd in Simd::every() {
        assert_eq!(
            ends(simd, &mut (0..puzzles.puzzles()).map(|puzzle| puzzles.only(puzzle))),
            expected
        );
    }
}

#[test]
fn a_puzzle_that_lanes_give_up_on_is_still_answered_in_its_place() {
    // Eleven cells share ten values. Singles see that only once they have been guessed.
    let model = "use qwh(size = 16)\nfor c in 1..11 { cell(16, c) in 1..10 }";
    let network = Arc::new(Model::from_text(model).unwrap().load().unwrap());
    let (solutions, stats) =
        run(&network, Settings::default(), Givens::new(&[0; 256], 256, 1), FIRST);
    assert_eq!((solutions.len(), stats.end), (0, End::Exhausted));
    assert!(stats.nodes < 1_000_000, "guessing cell by cell takes 10! nodes: {stats:?}");
}

/// On 16 queens, depth-first search would find the solution that decides who goes on alone.
#[test]
fn lanes_list_many_solutions_whoever_found_the_first_few() {
    for size in 14..=17 {
        let queens = Puzzle::open(&format!("use queens(size = {size})")).unwrap();
        assert_eq!(queens.solver().limit(1000).count().unwrap().engine(), "lanes", "{size}");
    }
}
