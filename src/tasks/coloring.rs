//! Finds the fewest colours that a graph needs.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::formats::Graph;
use crate::network::Network;
use crate::puzzle::Base;
use crate::search::{
    End, Engine, Givens, Goal, Listener, Order, Settings, SolutionSink, Stats, Strategy,
};

const ONE_SOLUTION: Goal = Goal { limit: 1, shows_solutions: true };

/// The colours of the best colouring found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fewest {
    pub colors: usize,
    /// False if the search was stopped before it had ruled out one fewer.
    pub is_proven: bool,
}

/// What came of asking for fewer and fewer colours.
pub(crate) struct Descent {
    /// That of the network which its solutions belong to.
    pub strategy: Strategy,
    /// `None` if it was stopped before any colouring.
    best: Option<(Fewest, Vec<i64>)>,
    goal: Goal,
    /// More colourings were wanted, but there was no time to begin on them.
    is_cut_short: bool,
    effort: Stats,
}

/// With colours to spare no guess fails, so the cheapest search is the best.
fn greedy(settings: &Settings) -> Settings {
    let mut greedy = settings.clone();
    let is_left_open = settings.engine == Engine::Auto && !settings.learns();
    if is_left_open && settings.rules.is_none() && settings.order.is_none() {
        (greedy.engine, greedy.order) = (Engine::Dfs, Some(Order::SmallestDomain));
    }
    greedy
}

/// Closes the gaps between the colours of a solution, if the model allows, and returns how many
/// colours it then needs. That is all those `offered` unless the model begins with a variable for
/// each vertex.
fn compact(network: &Network, graph: &Graph, offered: usize, assignment: &mut Vec<i64>) -> usize {
    let is_color = |&var: &_| network.bounds(var) == (1, offered as i64);
    let vertices = network.variables().get(..graph.vertices);
    let Some(vertices) = vertices.filter(|vars| vars.iter().all(is_color)) else { return offered };

    let mut used: Vec<i64> = vertices.iter().map(|var| assignment[var.index()]).collect();
    used.sort_unstable();
    used.dedup();
    let mut renamed = assignment.clone();
    for var in vertices {
        let color = &mut renamed[var.index()];
        *color = used.partition_point(|used| used <= color) as i64;
    }
    if network.fault(&renamed).is_some() {
        return used.last().map_or(offered, |&highest| highest as usize);
    }
    *assignment = renamed;
    used.len()
}

impl Descent {
    /// Solves with one colour more than any vertex has neighbours, and then again and again with
    /// one fewer than the last solution used. The timeout covers all of it. `None` unless solutions
    /// are wanted of a graph that was given no number of colours.
    pub fn of(base: &Base, settings: &Settings, goal: Goal) -> Result<Option<Self>> {
        let Some((template, graph)) = base.uncolored().filter(|_| goal.shows_solutions) else {
            return Ok(None);
        };
        let (settings, plenty) = (&settings.pinned(), graph.max_degree() + 1);
        // Once there is a colouring, it is the answer if time runs out.
        let unless_stopped = |colors: usize| {
            let network = template.load_graph(graph, colors, &settings.stop);
            match network.and_then(|network| Strategy::new(Arc::new(network), settings.clone())) {
                Err(error) if error.is_stop() => Ok(None),
                other => other.map(Some),
            }
        };
        let strategy = Strategy::new(Arc::clone(&base.network), greedy(settings))?;
        let mut effort = Stats::default();
        let first = attempt(&strategy, &mut effort)?;
        let mut descent = Self { strategy, best: None, goal, is_cut_short: false, effort };
        let mut best = match first {
            Ok(assignment) => assignment,
            Err(End::Exhausted) => {
                return Err(Error::unsuitable(format!(
                    "the model has no solution in {plenty} colours, which would do for a plain \
                     colouring; choose a number with --set colors=K"
                )));
            }
            Err(_) => return Ok(Some(descent)),
        };
        let mut colors = compact(&base.network, graph, plenty, &mut best);
        let is_proven = loop {
            if colors == 1 || settings.stop.start().look().is_err() {
                break colors == 1;
            }
            let Some(tighter) = unless_stopped(colors - 1)? else { break false };
            match attempt(&tighter, &mut descent.effort)? {
                Ok(assignment) => (best, descent.strategy) = (assignment, tighter),
                Err(end) => break end == End::Exhausted,
            }
            colors = compact(&descent.strategy.compiled.network, graph, colors - 1, &mut best);
        };
        descent.best = Some((Fewest { colors, is_proven }, best));
        if descent.has_more_to_list() {
            match unless_stopped(colors)? {
                Some(exact) => descent.strategy = exact,
                None => descent.is_cut_short = true,
            }
        }
        Ok(Some(descent))
    }

    pub fn fewest(&self) -> Option<Fewest> {
        self.best.as_ref().map(|best| best.0)
    }

    /// Hands over the best colouring, or as many in the fewest colours as the goal asks for.
    pub fn report(&self, sink: &mut dyn SolutionSink) -> Result<()> {
        let mut stats = Stats { end: End::Stopped, ..Stats::default() };
        if self.has_more_to_list() {
            stats = search(&self.strategy, self.goal, |assignment| sink.solution(assignment))?;
        } else if self.best.is_some() && !self.is_cut_short {
            stats.end = End::Limit;
        }
        if let (0, Some((_, best))) = (stats.solutions, &self.best) {
            let _ = sink.solution(best);
            stats.solutions = 1;
        }
        add_effort(&mut stats, &self.effort);
        sink.finish(&stats);
        Ok(())
    }

    fn has_more_to_list(&self) -> bool {
        self.goal.limit > 1
            && !self.is_cut_short
            && self.fewest().is_some_and(|fewest| fewest.is_proven)
    }
}

/// One solution, or why there is none.
fn attempt(strategy: &Strategy, effort: &mut Stats) -> Result<Result<Vec<i64>, End>> {
    let mut found = None;
    let stats = search(strategy, ONE_SOLUTION, |assignment| {
        found = Some(assignment.to_vec());
        ControlFlow::Continue(())
    })?;
    add_effort(effort, &stats);
    Ok(found.ok_or(stats.end))
}

/// Time is left out: the caller's clock also sees the loading between searches.
fn add_effort(total: &mut Stats, more: &Stats) {
    total.method = more.method;
    total.add_counters(more);
}

fn search(
    strategy: &Strategy,
    goal: Goal,
    visit: impl FnMut(&[i64]) -> ControlFlow<()>,
) -> Result<Stats> {
    let mut listener = Listener::new(visit);
    strategy.runner().run(Givens::BARE, goal, &mut listener)?;
    Ok(listener.stats)
}
