//! The learner on a network that is only paths, for up to two solutions.
//!
//! It searches the [taut](Subgraph::taut) ones, which are far fewer. If there is just one of those,
//! any other solution leads to it by moves, and the last move changes the edges of only one node.

use std::sync::Arc;

use super::Learner;
use crate::constraints::{Relation, Subgraph};
use crate::engine::{Literal, Values, Var};
use crate::error::Result;
use crate::network::{Network, Origin, Role, Variable};
use crate::search::interface::{Search, Step};
use crate::search::residual::Residual;
use crate::search::{End, Method, Stats, Strategy};
use crate::stop::{Timer, unless_stopped};

pub(in crate::search) struct TautLearner<'a> {
    strategy: &'a Strategy,
    residual: Arc<Residual>,
    paths: &'a Subgraph,
    /// Made at its first turn. The first is `None` once no taut solution is left. The second is on
    /// the whole network, and is only asked about edges that are nearly all assumed.
    learners: Option<(Option<Learner>, Learner)>,
    /// By edge: its value in the last taut solution.
    found: Vec<i64>,
    /// A node and an edge of it that is in use, for each question that is still to be asked.
    moves: Vec<(usize, usize)>,
    is_asking: bool,
    /// Those of the first learner, once it has gone.
    spent: (u64, Stats),
}

impl<'a> TautLearner<'a> {
    /// `None` unless one `paths` is all that the network says, on variables that are all its own.
    pub fn new(strategy: &'a Strategy, residual: &Arc<Residual>) -> Option<Self> {
        let network = &strategy.compiled.network;
        let mut stated = network.constraints().iter().filter(|it| !it.origin.is_implied);
        let (Relation::Subgraph(paths), None) = (&stated.next()?.relation, stated.next()) else {
            return None;
        };
        let is_bit = |&var: &Var| network.bounds(var) == (0, 1);
        let suits = paths.can_be_taut()
            && paths.edges == network.variables()
            && paths.edges.iter().all(is_bit);
        let (residual, (learners, found, moves, is_asking, spent)) =
            (Arc::clone(residual), Default::default());
        (suits && network.objective().is_none()).then_some(Self {
            strategy,
            residual,
            paths,
            learners,
            found,
            moves,
            is_asking,
            spent,
        })
    }

    fn set_up(&self, timer: &mut Timer) -> Result<(Option<Learner>, Learner)> {
        let (mut network, settings) = (Network::new(), &self.strategy.settings);
        let edges = self
            .paths
            .edges
            .iter()
            .map(|_| network.declare(String::new(), Values::between(0, 1), Role::Shown));
        let paths = Subgraph { edges: edges.collect::<Result<_>>()?, ..self.paths.clone() };
        let relations = paths
            .taut(&mut |values| network.declare(Variable::UNNAMED.into(), values, Role::Helper))?;
        relations.into_iter().for_each(|relation| network.post(relation, Origin::default()));
        let taut = Learner::at_root(
            &Strategy::new(Arc::new(network), settings.clone())?.in_bits()?,
            settings.seed,
            timer,
        )?;
        Ok((
            taut,
            Learner::new(
                self.strategy,
                Arc::clone(&self.residual),
                super::BeliefShare::Minor,
                settings.seed,
                &[],
            ),
        ))
    }
}

impl Search for TautLearner<'_> {
    fn next(&mut self, until: u64, timer: &mut Timer) -> Result<Step> {
        if self.learners.is_none() {
            self.learners = unless_stopped(self.set_up(timer))?;
        }
        let Subgraph { edges, graph, .. } = self.paths;
        loop {
            let left = until.saturating_sub(self.work());
            let Some((taut, plain)) = &mut self.learners else {
                return Ok(Step::End(End::Stopped));
            };
            if self.is_asking {
                let step = plain.next(plain.work().saturating_add(left), timer)?;
                self.is_asking = matches!(step, Step::End(End::Paused | End::Stopped));
                if step != Step::End(End::Exhausted) {
                    return Ok(step);
                }
            } else if let Some(learner) = taut {
                match learner.next(learner.work().saturating_add(left), timer)? {
                    Step::Solution => {
                        learner.solution(&mut self.found);
                        self.found.truncate(edges.len());
                        plain.assume(&Vec::from_iter(
                            edges.iter().zip(&self.found).map(|it| Literal::Is(*it.0, *it.1)),
                        ));
                        self.is_asking = true;
                    }
                    Step::End(End::Exhausted) => {
                        (self.spent, *taut) = ((learner.work(), learner.stats()), None);
                        let used = (0..self.found.len()).filter(|&edge| self.found[edge] == 1);
                        self.moves = used
                            .flat_map(|edge| graph.ends[edge].map(|node| (node, edge)))
                            .collect();
                    }
                    step => return Ok(step),
                }
            } else if let Some((node, dropped)) = self.moves.pop() {
                let kept = (0..edges.len())
                    .filter(|&it| self.found[it] == 1 && !graph.ends[it].contains(&node));
                let kept = kept.map(|edge| Literal::Is(edges[edge], 1));
                plain.assume(&Vec::from_iter(kept.chain([Literal::Is(edges[dropped], 0)])));
                self.is_asking = true;
            } else {
                return Ok(Step::End(End::Exhausted));
            }
        }
    }

    fn solution(&self, into: &mut Vec<i64>) {
        self.learners.iter().for_each(|(_, plain)| plain.solution(into));
    }

    fn work(&self) -> u64 {
        let learners = self.learners.iter().flat_map(|(taut, plain)| taut.iter().chain([plain]));
        self.spent.0 + learners.map(Search::work).sum::<u64>()
    }

    fn stats(&self) -> Stats {
        let mut stats = Stats { method: Method::Learn, ..self.spent.1 };
        let learners = self.learners.iter().flat_map(|(taut, plain)| taut.iter().chain([plain]));
        learners.for_each(|learner| stats.add_counters(&learner.stats()));
        stats
    }
}
