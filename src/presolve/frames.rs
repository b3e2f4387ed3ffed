//! Decides how each variable is held: by its bounds, or else which value its first bit stands for.
//!
//! Variables that must differ share a frame, so that a value is the same bit in all of them and
//! all-different reasoning is word arithmetic.

use petgraph::unionfind::UnionFind;

use super::Compiled;
use crate::constraints::Relation;
use crate::engine::{Frame, Var};
use crate::error::{Error, Result};
use crate::network::Network;

/// A shared frame may always be this wide, and otherwise twice as wide as its widest variable.
const FREE_WIDTH: u64 = 1024;
/// No frame has more bits.
const MAX_WIDTH: u64 = 1 << 20;
/// Nor has that of an inner expression more than this, since a model may have very many.
const MAX_UNNAMED_WIDTH: u64 = 1 << 16;
/// With more values than this, a variable has bits only if something needs them.
pub(crate) const MAX_CHEAP_VALUES: u64 = 1 << 12;
/// The same for a quantity.
const MAX_CHEAP_QUANTITIES: u64 = 16;

fn is_large(network: &Network, var: Var) -> bool {
    let (variable, (low, high)) = (network.declared(var), network.bounds(var));
    match variable.is_quantity {
        true => {
            variable.values.len() > MAX_CHEAP_QUANTITIES || high.abs_diff(low) > MAX_CHEAP_VALUES
        }
        false => variable.values.len() > MAX_CHEAP_VALUES,
    }
}

fn is_too_wide_for_bits(network: &Network, var: Var) -> bool {
    let (low, high) = network.bounds(var);
    let width = high.abs_diff(low) + 1;
    width > MAX_WIDTH || width > MAX_UNNAMED_WIDTH && network.declared(var).is_unnamed()
}

/// Whether some choice of constraints would have a variable held by its bounds.
pub(crate) fn may_be_interval(network: &Network, var: Var) -> bool {
    is_large(network, var) || is_too_wide_for_bits(network, var)
}

/// By variable: whether it is held by its bounds.
fn intervals(network: &Network, prefers_bits: bool) -> Vec<bool> {
    let mut intervals =
        Vec::from_iter(network.vars().map(|it| !prefers_bits && is_large(network, it)));
    if intervals.contains(&true) {
        let needed = network.constraints().iter().flat_map(|it| it.relation.needs_bits());
        needed.for_each(|var| intervals[var.index()] = false);
    }
    network.vars().for_each(|var| intervals[var.index()] |= is_too_wide_for_bits(network, var));
    intervals
}

/// If it `prefers_bits`, every variable that can have them does.
pub(super) fn assign(network: &Network, prefers_bits: bool) -> Vec<Frame> {
    let is_interval = intervals(network, prefers_bits);
    let mut components = UnionFind::<usize>::new(network.len());
    let groups = network.constraints().iter().filter_map(|it| it.relation.as_distinct());
    for vars in groups.filter(|vars| !vars.iter().any(|var| is_interval[var.index()])) {
        for pair in vars.windows(2) {
            components.union(pair[0].index(), pair[1].index());
        }
    }
    let leaders = components.into_labeling();

    let mut spans = vec![(i64::MAX, i64::MIN, 0); network.len()];
    for var in network.vars() {
        let (low, high) = network.bounds(var);
        let (least, greatest, widest) = &mut spans[leaders[var.index()]];
        *least = low.min(*least);
        *greatest = high.max(*greatest);
        *widest = high.abs_diff(low).max(*widest);
    }

    let frame = |var: Var| {
        let (least, greatest, widest) = spans[leaders[var.index()]];
        if is_interval[var.index()] {
            return Frame::interval(least, greatest);
        }
        let aligned = greatest.abs_diff(least) < (2 * widest).clamp(FREE_WIDTH, MAX_WIDTH);
        let (base, top) = if aligned { (least, greatest) } else { network.bounds(var) };
        Frame::bits(base, top.abs_diff(base) as usize + 1, aligned)
    };
    network.vars().map(frame).collect()
}

impl Compiled {
    pub fn is_interval(&self, var: Var) -> bool {
        self.frames[var.index()].is_interval()
    }

    pub fn has_intervals(&self) -> bool {
        self.frames.iter().any(|frame| frame.is_interval())
    }

    /// Whether some variable is an interval that could have bits.
    pub fn has_spared_bits(&self) -> bool {
        let mut intervals = self.network.vars().filter(|&var| self.is_interval(var));
        intervals.any(|var| !is_too_wide_for_bits(&self.network, var))
    }

    /// Refuses a `task` that goes through the values of `vars`, if one is an interval.
    pub fn require_bits(&self, task: &str, vars: impl IntoIterator<Item = Var>) -> Result<()> {
        let Some(var) = vars.into_iter().find(|&var| self.is_interval(var)) else { return Ok(()) };
        let (variable, (low, high)) = (self.network.declared(var), self.network.bounds(var));
        let user = self.network.constraints().iter().find(|it| it.relation.vars().contains(&var));
        let place = user.map_or(String::new(), |user| format!(" of {}", user.origin));
        let (name, limit) = match variable.is_unnamed() {
            true => (format!("an inner expression{place}"), MAX_UNNAMED_WIDTH),
            false => (format!("`{}`", variable.name), MAX_WIDTH),
        };
        Err(Error::limit(format!(
            "{name} spans {low}..{high}, past the limit of {limit} values for {task}"
        )))
    }

    /// An interval cannot lose a value between its ends. So the holes in its domain, and the values
    /// of its peers, take propagators that wait for an end to reach them.
    pub(super) fn find_holes(&self) -> Vec<Relation> {
        let network = &self.network;
        if !self.has_intervals() {
            return Vec::new();
        }
        let gapped = network.restrictions().filter(|(_, values)| values.runs().len() > 1);
        let members = gapped.filter(|it| self.is_interval(it.0));
        let groups = network.constraints().iter().map(|it| &it.relation).filter(|relation| {
            matches!(relation, Relation::Distinct(_) | Relation::DistinctShifted(_))
                && relation.vars().into_iter().any(|var| self.is_interval(var))
        });
        members
            .map(|(var, values)| Relation::member(var, values.clone()))
            .chain(groups.cloned())
            .collect()
    }
}
