//! The solutions of a network with an objective: first the optimum, and then all that reach it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Runner;
use super::branch_and_bound::BranchAndBound;
use crate::error::{Error, Result};
use crate::network::Objective;
use crate::platform::Instant;
use crate::search::{
    Best, End, Givens, Goal, Listener, Monitor, Request, Settings, SolutionSink, Stats, Strategy,
};
use crate::stop::{Stop, Stopped, unless_stopped};

impl Runner {
    /// If it is stopped before the optimum is proven, it shows the best solution but counts none.
    pub(super) fn optimize(
        &mut self,
        objective: &Objective,
        (givens, goal): (Givens, Goal),
        sink: &mut dyn SolutionSink,
    ) -> Result<()> {
        let (started, stop, strategy) =
            (Instant::now(), &self.stop.pinned(), &self.portfolio.strategy.clone());
        let request = Request { givens, goal, stop };
        let mut search = BranchAndBound::new(
            strategy,
            objective,
            &mut self.portfolio,
            &mut self.checker,
            request,
        );
        let is_optimal = unless_stopped(search.run(sink))?.is_some();
        let (incumbent, mut stats) = (search.incumbent, search.monitor.stats);
        stats.method = strategy.method(stats.method);
        stats.end = if is_optimal { End::Exhausted } else { End::Stopped };
        if let Some(incumbent) = incumbent {
            let value = objective.value(&incumbent);
            stats.best = Some(Best::of(objective, value, is_optimal));
            if is_optimal && goal.limit == 1 {
                stats.end = End::Limit;
            } else if is_optimal {
                let listed = strategy.list_within(objective.sense.signed(value), request, sink)?;
                (stats.solutions, stats.end) = (listed.solutions, listed.end);
                stats.add_counters(&listed);
            }
            if stats.solutions == 0 && goal.shows_solutions {
                let _ = sink.solution(&incumbent);
            }
            stats.solutions = stats.solutions.max((is_optimal || goal.shows_solutions).into());
        } else if let Some(remedy) = objective.implied.filter(|_| is_optimal && givens.cells == 0) {
            let problem = "the model has no solution within the bound that was guessed for it";
            return Err(Error::unsuitable(format!("{problem}; {remedy}")));
        }
        sink.finish(&Stats { seconds: started.elapsed().as_secs_f64(), ..stats });
        Ok(())
    }
}

impl Strategy {
    /// The same choices for the solutions that cost at most `limit`, with no objective.
    pub(super) fn bounded(&self, limit: i64, stop: &Stop) -> Result<Self> {
        let settings = Settings { stop: stop.clone(), ..self.settings.clone() };
        Self::new(Arc::new(self.compiled.network.bounded(limit)), settings)
    }

    /// The same for a puzzle's optimal solutions. `None` if it has no objective, or no solution.
    pub fn at_optimum(&self, puzzle: Givens, monitor: &mut Monitor) -> Result<Option<Self>> {
        let Some(objective) = self.compiled.network.objective() else { return Ok(None) };
        let mut listener = Listener::new(|_| ControlFlow::Continue(()));
        self.runner().run(puzzle, Goal { limit: 1, shows_solutions: false }, &mut listener)?;
        monitor.stats.add_counters(&listener.stats);
        if listener.stats.end == End::Stopped {
            return Err(Stopped.into());
        }
        let at = |best: Best| self.bounded(objective.sense.signed(best.value), self.stop());
        listener.stats.best.map(at).transpose()
    }

    /// Passes on the solutions, but not the stats.
    fn list_within(
        &self,
        limit: i64,
        request: Request,
        sink: &mut dyn SolutionSink,
    ) -> Result<Stats> {
        let mut listener = Listener::new(|solution| sink.solution(solution));
        if let Some(bounded) = unless_stopped(self.bounded(limit, request.stop))? {
            bounded.runner().run(request.givens, request.goal, &mut listener)?;
        }
        Ok(listener.stats)
    }
}
