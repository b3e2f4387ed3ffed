//! Connectivity by cut vertices.
//!
//! One depth-first search from a node that is on, through those that may be, settles two things:
//! what it does not reach is off, and a node whose removal would cut off one that is on is on too
//! (Hopcroft and Tarjan's articulation points).

use std::sync::Arc;

use super::cut::{self, Status};
use crate::constraints::member::MemberMask;
use crate::engine::{Conflict, Domains, Propagator, Reason, Var, cost};
use crate::lists::Lists;

#[derive(Clone, Copy, Default)]
struct Node {
    may_be_off: bool,
    /// It, or a node below it in the search, is on.
    leads_on: bool,
    /// When the search reached it, from 1; and the earliest that its subtree links back to.
    reached: u32,
    earliest: u32,
}

pub struct CutVertices {
    tests: Vec<MemberMask>,
    links: Arc<Lists<usize>>,
    /// Scratch.
    nodes: Vec<Node>,
    /// Scratch: the path of the search, with how many links of each node it has followed.
    path: Vec<(usize, usize)>,
}

impl CutVertices {
    pub fn new(tests: Vec<MemberMask>, links: Arc<Lists<usize>>) -> Self {
        let (nodes, path) = (vec![Node::default(); tests.len()], Vec::with_capacity(tests.len()));
        Self { tests, links, nodes, path }
    }
}

impl Propagator for CutVertices {
    fn scope(&self) -> Vec<Var> {
        self.tests.iter().map(|test| test.var).collect()
    }

    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        let Self { tests, links, nodes, path } = self;
        for (node, test) in nodes.iter_mut().zip(&*tests) {
            let (may_be_on, may_be_off) = test.may_hold_and_fail(domains);
            let reached = if may_be_on { 0 } else { u32::MAX };
            *node = Node { may_be_off, leads_on: !may_be_off, reached, earliest: 0 };
        }
        let Some(root) = nodes.iter().position(|node| node.leads_on) else { return Ok(()) };
        let mut clock = 1;
        (nodes[root].reached, nodes[root].earliest) = (clock, clock);
        path.clear();
        path.push((root, 0));
        while let Some((at, followed)) = path.last_mut() {
            let (at, mut deeper) = (*at, None);
            let mut earliest = nodes[at].earliest;
            for &next in &links[at][*followed..] {
                *followed += 1;
                // Those that are off count as reached last of all, which spares a branch.
                match nodes[next].reached {
                    0 => {
                        deeper = Some(next);
                        break;
                    }
                    reached => earliest = earliest.min(reached),
                }
            }
            nodes[at].earliest = earliest;
            if let Some(next) = deeper {
                clock += 1;
                (nodes[next].reached, nodes[next].earliest) = (clock, clock);
                path.push((next, 0));
                continue;
            }
            path.pop();
            if let Some(&(parent, _)) = path.last() {
                let child = nodes[at];
                if child.leads_on
                    & (child.earliest >= nodes[parent].reached)
                    & nodes[parent].may_be_off
                {
                    tests[parent].force(domains, true)?;
                }
                nodes[parent].leads_on |= child.leads_on;
                nodes[parent].earliest = nodes[parent].earliest.min(child.earliest);
            }
        }
        let mut cut_off = nodes.iter().zip(&*tests).filter(|it| it.0.reached == 0);
        cut_off.try_for_each(|(_, test)| test.force(domains, false))
    }

    fn explain(&mut self, domains: &mut Domains, reason: &mut Reason) -> bool {
        let Self { tests, links, .. } = self;
        let status = |test: &MemberMask| match test.may_hold_and_fail(domains) {
            (true, true) => Status::Open,
            (true, false) => Status::On,
            _ if test.may_hold_and_fail(reason.root()).0 => Status::Off,
            _ => Status::Absent,
        };
        let statuses: Vec<Status> = tests.iter().map(status).collect();
        let is_free = |node: usize| {
            !tests[node].may_hold_and_fail(reason.root()).1
                || reason.assumed().is_some_and(|assumed| assumed.var() == tests[node].var)
        };
        let Some((ends, cut)) = cut::find(links, &statuses, is_free) else { return false };
        ends.into_iter().for_each(|node| tests[node].add_premises(true, domains, reason));
        cut.into_iter().for_each(|node| tests[node].add_premises(false, domains, reason));
        true
    }

    fn cost(&self) -> u8 {
        cost::GRAPH
    }
}
