//! A puzzle's constraints, restated as groups and bit-sliced stages on planes.

use super::WORD;
use super::groups::Groups;
use super::naming::Naming;
use crate::constraints::Stage;
use crate::constraints::all_different::BandStage;
use crate::constraints::same_values::SameValues;
use crate::constraints::shared::{Confine, Slicer};
use crate::engine::{At, PITCH, Var};
use crate::lists::Lists;
use crate::presolve::Compiled;
use crate::search::residual::Residual;

/// With more, a node is too large to copy for each guess, and the planes run out.
const MAX_CANDIDATES: usize = 1 << 13;
/// Past this cost of all stages, a sweep takes more than a millisecond.
const MAX_COST: usize = 1 << 20;

/// What guessing in a group means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Values,
    /// The values are labels that are named as they are met.
    Labels,
    Places,
    Helper,
    Never,
}

pub(super) struct Program {
    /// Words in a row.
    pub words: usize,
    pub groups: Groups,
    /// By group.
    pub kinds: Vec<Kind>,
    /// Whether guesses in helpers wait until the shown variables are fixed.
    pub helpers_wait: bool,
    /// By variable: its group, unless it is fixed.
    pub group_of: Vec<Option<u32>>,
    /// The labels that are named as they are met, if any.
    pub parts: usize,
    /// For each constraint, its stages and the groups that take the blame if it fails.
    pub stages: Vec<Vec<Stage>>,
    pub scopes: Lists<u32>,
    pub alive: At,
    pub scratch: At,
    /// About how many planes a sweep reads.
    pub cost: usize,
}

impl Program {
    /// `None` if some constraint has no bit-sliced form, an interval is open, or the stages would be
    /// too large.
    pub fn new(
        compiled: &Compiled,
        residual: &Residual,
        naming: Option<&Naming>,
        helpers_wait: bool,
    ) -> Option<Self> {
        (residual.len() <= MAX_CANDIDATES && residual.intervals.is_empty()).then_some(())?;
        let words = residual.len().div_ceil(WORD).max(1);
        let to_placed = (words * PITCH) as At;
        let alive = 2 * to_placed;
        let planes_of = |var: Var| {
            let open = residual.of(var).map(|at| (residual.pairs[at].1, plane(at)));
            let fixed = (residual.fixed[var.index()], alive);
            open.chain(residual.of(var).is_empty().then_some(fixed))
        };
        let slicer = Slicer {
            presolved: compiled,
            candidates: &compiled.network.vars().map(planes_of).collect(),
            narrows_peers: true,
            orders_labels: naming.is_some(),
            alive,
            scratch: alive + 1 + residual.open as At,
        };
        let groups = residual.groups.iter();
        let members: Lists<At> =
            groups.map(|all| all.iter().map(|&at| plane(at as usize))).collect();
        let mut numbers = 0..;
        let number = |var| residual.of(var).next().and_then(|_| numbers.next());
        let (variables, exact) = (residual.open, residual.exact);
        let mut program = Self {
            words,
            cost: members.iter().map(|all| all.len() + 2).sum(),
            groups: Groups { members, variables, exact, to_placed, open: alive + 1 },
            kinds: kinds(residual, naming),
            helpers_wait,
            group_of: compiled.network.vars().map(number).collect(),
            parts: naming.map_or(0, |naming| naming.parts),
            stages: Vec::new(),
            scopes: Lists::default(),
            alive,
            scratch: slicer.scratch,
        };

        program.add(overlaps(compiled, &slicer), &[])?;
        for relation in compiled.relations() {
            // What has no open variable was checked at the root.
            let scope = relation.scope();
            if scope.iter().any(|var| program.group_of[var.index()].is_some()) {
                program.add(relation.stages(&slicer)?, &scope)?;
            }
        }
        for derived in &compiled.combinations {
            program.add(derived.stages(&slicer).unwrap_or_default(), &derived.members)?;
        }
        Some(program)
    }

    fn add(&mut self, stages: Vec<Stage>, scope: &[Var]) -> Option<()> {
        self.cost += stages.iter().map(Stage::cost).sum::<usize>();
        self.stages.push(stages);
        self.scopes.push(scope.iter().filter_map(|var| self.group_of[var.index()]));
        (self.cost <= MAX_COST).then_some(())
    }
}

/// The stages of houses that overlap: their intersections and their leftovers.
fn overlaps(compiled: &Compiled, slicer: &Slicer) -> Vec<Stage> {
    let (cliques, (bands, loose)) = (&compiled.cliques, compiled.house_intersections());
    let mut confine = Confine::default();
    for at in loose.iter().filter(|at| cliques[at.house].values == cliques[at.other].values) {
        SameValues(at.remainders(cliques)).slice(slicer, &mut confine);
    }
    compiled.leftovers.iter().for_each(|sides| sides.slice(slicer, &mut confine));
    let bands = bands.iter().map(|band| Stage::Band(BandStage::new(band, cliques, slicer)));
    bands.chain([Stage::Confine(confine)]).collect()
}

fn plane(candidate: usize) -> At {
    (candidate / WORD * PITCH + candidate % WORD) as At
}

fn kinds(residual: &Residual, naming: Option<&Naming>) -> Vec<Kind> {
    let of_variable = |&candidate: &u32| {
        let var = residual.pairs[candidate as usize].0;
        match residual.is_shown(candidate as usize) {
            false => Kind::Helper,
            true if naming.is_some_and(|it| it.labels.contains(&var)) => Kind::Labels,
            true => Kind::Values,
        }
    };
    let of_group = |(group, members): (usize, &[u32])| {
        if group < residual.open {
            of_variable(&members[0])
        } else if members.iter().all(|member| of_variable(member) == Kind::Values) {
            Kind::Places
        } else {
            Kind::Never
        }
    };
    residual.groups.iter().enumerate().map(of_group).collect()
}
