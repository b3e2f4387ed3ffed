//! Connectivity in lanes: what can be reached from the first node that is on.

use super::Connected;
use crate::constraints::Member;
use crate::constraints::shared::{SCRATCH_PLANES, Slicer};
use crate::engine::{At, Planes, Vector, union};
use crate::lists::Lists;

/// Each node has a plane for each: it may be on, it is on, and it has been reached.
const PLANES_PER_NODE: usize = 3;
const MAY: usize = 0;
const MUST: usize = 1;
const REACHED: usize = 2;

pub(crate) struct Reachability {
    /// By node: the candidates that turn it on, and those that turn it off.
    on: Lists<At>,
    off: Lists<At>,
    /// By node: the first scratch planes of its neighbours.
    links: Lists<At>,
    scratch: At,
}

impl Reachability {
    pub fn new(Connected { nodes, links }: &Connected, slicer: &Slicer) -> Option<Self> {
        (PLANES_PER_NODE * nodes.len() <= SCRATCH_PLANES).then_some(())?;
        let side = |is_on: bool| {
            let planes = nodes.iter().map(|Member { var, values }| {
                slicer.of(*var).iter().filter(move |c| values.contains(c.0) == is_on).map(|c| c.1)
            });
            planes.collect()
        };
        let place = |&node: &usize| slicer.scratch + (PLANES_PER_NODE * node) as At;
        let links = links.iter().map(|neighbours| neighbours.iter().map(place)).collect();
        Some(Self { on: side(true), off: side(false), links, scratch: slicer.scratch })
    }

    pub fn cost(&self) -> usize {
        30 * self.links.len()
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        let first = usize::from(self.scratch);
        let nodes = (first..first + PLANES_PER_NODE * self.links.len()).step_by(PLANES_PER_NODE);
        let mut has_source = V::none();
        for (node, (on, off)) in nodes.clone().zip(self.on.iter().zip(self.off.iter())) {
            let may = union(planes, on) & planes[usize::from(alive)];
            let must = may.without(union(planes, off));
            (planes[node + MAY], planes[node + MUST]) = (may, must);
            planes[node + REACHED] = must.without(has_source);
            has_source = has_source | must;
        }
        loop {
            let mut grown = V::none();
            for (node, links) in nodes.clone().zip(self.links.iter()) {
                grown = grown | spread(planes, node, links);
            }
            if grown.is_empty() {
                break;
            }
            for (node, links) in nodes.clone().zip(self.links.iter()).rev() {
                spread(planes, node, links);
            }
        }
        let mut is_split = V::none();
        for (node, on) in nodes.zip(self.on.iter()) {
            let cut_off = has_source.without(planes[node + REACHED]);
            is_split = is_split | cut_off & planes[node + MUST];
            for &at in on {
                planes[usize::from(at)] = planes[usize::from(at)].without(cut_off);
            }
        }
        planes[usize::from(alive)] = planes[usize::from(alive)].without(is_split);
    }
}

/// Returns the lanes in which the node is newly reached.
#[inline(always)]
fn spread<V: Vector>(planes: &mut Planes<V>, node: usize, links: &[At]) -> V {
    let mut is_near = V::none();
    for &link in links {
        is_near = is_near | planes[usize::from(link) + REACHED];
    }
    let new = (is_near & planes[node + MAY]).without(planes[node + REACHED]);
    planes[node + REACHED] = planes[node + REACHED] | new;
    new
}
