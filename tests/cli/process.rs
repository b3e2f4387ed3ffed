//! Pipes that stay open, pipes that close, and Ctrl-C.

use crate::program::Live;
use crate::puzzles::*;

#[test]
fn a_coprocess_gets_each_answer_before_it_sends_the_next_puzzle() {
    let (line, grid) = (empty(9), without_diagonal(&finished(3, 3)));
    for threads in [1, 3] {
        let mut live = Live::start(&format!("count --limit 2 --threads {threads}"));
        for (puzzle, answer) in [
            (&*line, "2+"),
            (&line, "2+"),
            (&line[1..], "error"),
            (grid.trim(), "1"),
            (&line, "2+"),
        ] {
            live.send(puzzle);
            assert_eq!(live.receive().unwrap(), answer);
        }
        live.close_input();
        assert_eq!((live.receive(), live.finish().0), (None, Some(2)));
    }
}

#[test]
fn endless_solutions_are_streamed_until_the_pipe_closes_quietly() {
    for engine in ["dfs", "lanes"] {
        let mut live = Live::start(&format!("solve --all --format line --engine {engine}"));
        live.send(&empty(9));
        live.close_input();
        (0..1000).for_each(|_| assert_eq!(live.receive().unwrap().len(), 81));
        live.close_output();
        assert_eq!(live.finish(), (Some(0), String::new()));
    }
}

#[test]
fn a_closed_pipe_ends_the_run_though_the_input_stays_open() {
    let mut live = Live::start("solve --all --format line --threads 2");
    live.send(&empty(9));
    live.receive().unwrap();
    live.close_output();
    assert_eq!(live.finish(), (Some(0), String::new()));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_only_whole_solutions() {
    for engine in ["dfs", "lanes"] {
        let mut live = Live::start(&format!("solve --all --format line --engine {engine}"));
        live.send(&empty(9));
        live.receive().unwrap();
        live.interrupt();
        assert!(std::iter::from_fn(|| live.receive()).all(|line| line.len() == 81));
        let (code, stderr) = live.finish();
        assert!(code == Some(130) && stderr.contains("was stopped after"), "{code:?} {stderr}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_a_wait_for_input() {
    let mut live = Live::start("count --limit 1");
    live.send(&empty(9));
    live.receive().unwrap();
    live.interrupt();
    assert_eq!(live.finish().0, Some(130));
}
