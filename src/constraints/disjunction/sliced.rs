//! Constructive disjunction in lanes.

use crate::constraints::shared::{SCRATCH_PLANES, Slicer};
use crate::constraints::{Cases, Relation, Stage};
use crate::engine::{At, Planes, Var, Vector};

/// The most branches that nested disjunctions may multiply out to.
const MAX_BRANCHES: usize = 256;

/// The same cases, with no disjunction inside any, and none that a lone variable rules out.
fn flatten(cases: &Cases, slicer: &Slicer) -> Option<Cases> {
    let mut flat = Vec::new();
    for all in cases {
        let mut ways = vec![Vec::new()];
        for one in all {
            let more = match one {
                Relation::Member(member)
                    if !slicer.of(member.var).iter().any(|it| member.values.contains(it.0)) =>
                {
                    Vec::new()
                }
                _ => match one.cases(slicer) {
                    Some(inner) => flatten(&inner, slicer)?,
                    None => vec![vec![one.clone()]],
                },
            };
            (ways.len() * more.len() <= MAX_BRANCHES).then_some(())?;
            let pairs = ways.iter().flat_map(|a| more.iter().map(move |b| (a, b)));
            ways = pairs.map(|(a, b)| [&a[..], b].concat()).collect();
        }
        flat.append(&mut ways);
    }
    Some(flat)
}

pub(crate) fn stages(cases: &Cases, scope: &[Var], slicer: &Slicer) -> Option<Vec<Stage>> {
    let slicer = &Slicer { narrows_peers: false, ..*slicer };
    let cases = flatten(cases, slicer)?;
    if let [only] = &cases[..] {
        return conjunction(only, slicer);
    }
    let planes = scope.iter().flat_map(|&var| slicer.of(var)).map(|candidate| candidate.1);
    let scope: Vec<At> = planes.filter(|&at| at != slicer.alive).chain([slicer.alive]).collect();
    let scratch = slicer.scratch + SCRATCH_PLANES as At;
    At::try_from(usize::from(scratch) + 2 * scope.len()).ok()?;
    let branches = cases.iter().map(|all| conjunction(all, slicer)).collect::<Option<_>>()?;
    Some(vec![Stage::Branches(Box::new(Branches { scope, branches, scratch }))])
}

fn conjunction(relations: &[Relation], slicer: &Slicer) -> Option<Vec<Stage>> {
    let mut stages = Vec::new();
    for relation in relations {
        stages.extend(relation.stages(slicer)?);
    }
    // A primitive may have built a disjunction without giving its cases.
    stages.iter().all(|stage| !matches!(stage, Stage::Branches(_))).then_some(())?;
    stages.sort_by_cached_key(Stage::cost);
    Some(stages)
}

/// Each branch runs on the planes and is undone. A candidate stays where a live branch kept it.
pub(crate) struct Branches {
    /// All that the branches may narrow.
    scope: Vec<At>,
    branches: Vec<Vec<Stage>>,
    /// Two planes for each of `scope`: what it was, and what has been kept.
    scratch: At,
}

impl Branches {
    pub fn cost(&self) -> usize {
        let stages = self.branches.iter().flatten().map(Stage::cost).sum::<usize>();
        stages + self.scope.len() * self.branches.len()
    }

    #[inline(always)]
    pub fn run<V: Vector>(&self, planes: &mut Planes<V>, alive: At) {
        let slots = self.scope.iter().map(|&at| usize::from(at));
        let slots = slots.zip((usize::from(self.scratch)..).step_by(2));
        for (at, saved) in slots.clone() {
            (planes[saved], planes[saved + 1]) = (planes[at], V::none());
        }
        for branch in &self.branches {
            for stage in branch {
                if planes[usize::from(alive)].is_empty() {
                    break;
                }
                stage.run_plain(planes, alive);
            }
            let survivors = planes[usize::from(alive)];
            for (at, saved) in slots.clone() {
                planes[saved + 1] = planes[saved + 1] | planes[at] & survivors;
                planes[at] = planes[saved];
            }
        }
        for (at, saved) in slots {
            planes[at] = planes[saved + 1];
        }
    }
}
