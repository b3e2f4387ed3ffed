//! Re-derives each step from its stated premises alone, by trying everything.
//!
//! It knows the network's constraints as they were posted and their plain checks: no compiled
//! structure, no propagator and no technique. Only a step that cites a search is checked by one.

use std::collections::{BTreeSet, HashSet};

use crate::Solver;
use crate::constraints::all_different::Shifted;
use crate::constraints::{Distinct, Member, Relation, TableConstraint};
use crate::engine::Var;
use crate::explain::{Because, Explanation, Link, Mark, Premise, PremiseKind, Step, Technique};
use crate::network::{self, Network};

pub struct Checker<'a> {
    network: &'a Network,
    /// Two variables and a difference that they cannot have.
    forbidden: HashSet<(Var, Var, i64)>,
    marks: BTreeSet<Mark>,
}

/// What is supposed, besides the premises.
#[derive(Clone, Default)]
struct Supposed {
    trues: Vec<Mark>,
    falses: Vec<Mark>,
}

impl<'a> Checker<'a> {
    pub fn check(network: &'a Network, explanation: &Explanation) {
        let mut forbidden = HashSet::new();
        for constraint in network.constraints() {
            let terms = match &constraint.relation {
                Relation::Distinct(Distinct(vars)) => {
                    vars.iter().map(|&var| Shifted { var, offset: 0 }).collect()
                }
                Relation::DistinctShifted(terms) => terms.0.clone(),
                Relation::TableConstraint(TableConstraint { vars, table })
                    if vars.len() == 2 && table.rows().all(|row| row[0] != row[1]) =>
                {
                    vars.iter().map(|&var| Shifted { var, offset: 0 }).collect()
                }
                _ => Vec::new(),
            };
            let pairs = terms.iter().flat_map(|a| terms.iter().map(move |b| (a, b)));
            forbidden.extend(pairs.map(|(a, b)| (a.var, b.var, b.offset - a.offset)));
        }
        // What is less than a lesser cell differs from it too.
        let mut less = HashSet::<(Var, Var)>::new();
        for constraint in network.constraints() {
            if let Relation::TableConstraint(TableConstraint { vars, table }) = &constraint.relation
                && vars.len() == 2
            {
                let rises = |low: &usize| table.rows().all(|row| row[*low] < row[1 - *low]);
                less.extend((0..2).filter(rises).map(|low| (vars[low], vars[1 - low])));
            }
        }
        for via in network.vars() {
            let onward = |a| less.iter().filter(move |it| it.0 == via).map(move |it| (a, it.1));
            let longer = less.iter().filter(|it| it.1 == via).flat_map(|it| onward(it.0));
            less.extend(longer.collect::<Vec<_>>());
        }
        forbidden.extend(less.into_iter().flat_map(|(a, b)| [(a, b, 0), (b, a, 0)]));
        let of_var =
            |var: Var| explanation.start[var.index()].iter().map(move |&value| (var, value));
        let mut checker =
            Self { network, forbidden, marks: network.vars().flat_map(of_var).collect() };
        checker.check_start(explanation);
        for step in &explanation.steps {
            checker.check_step(step);
            assert!(step.removed.iter().all(|mark| checker.marks.remove(mark)), "{}", step.text);
        }
    }

    fn clash(&self, a: Mark, b: Mark) -> bool {
        if a.0 == b.0 { a.1 != b.1 } else { self.forbidden.contains(&(a.0, b.0, a.1 - b.1)) }
    }

    fn is_allowed(&self, (var, value): Mark) -> bool {
        self.network.restrictions().all(|(other, values)| other != var || values.contains(value))
    }

    /// Only restrictions and givens take marks away before the first step.
    fn check_start(&self, explanation: &Explanation) {
        let is_allowed = |mark: Mark| self.is_allowed(mark);
        let declared = |var: Var| self.network.values(var).iter().map(move |value| (var, value));
        for &given in &explanation.givens {
            assert!(declared(given.0).all(|mark| mark == given || !is_allowed(mark)));
        }
        let named = self.network.vars().filter(|&var| !self.network.declared(var).is_unnamed());
        for mark in named.flat_map(declared).filter(|mark| !self.marks.contains(mark)) {
            assert!(!is_allowed(mark) || explanation.givens.iter().any(|&it| self.clash(it, mark)));
        }
    }

    fn check_step(&self, step: &Step) {
        let text = &step.text;
        step.premises.iter().for_each(|it| assert!(self.is_true(it), "{} in: {text}", it.name));
        if step.rating.technique == Technique::Fog {
            let follows = |&mark: &Mark| {
                let mut fixed =
                    self.marks.iter().filter(|it| self.is_last(**it)).chain(&step.placed);
                !self.is_allowed(mark) || fixed.any(|&it| self.clash(it, mark))
            };
            return assert!(step.removed.iter().all(follows), "{text}");
        } else if !step.split.is_empty() {
            return self.check_split(step);
        }
        let denials: Vec<Supposed> = match (&step.placed[..], &step.removed[..]) {
            (&[placed], cleared) => {
                assert!(cleared.iter().all(|&mark| self.clash(mark, placed)), "{text}");
                vec![Supposed { trues: Vec::new(), falses: vec![placed] }]
            }
            ([], []) => vec![Supposed::default()],
            ([], removed) => {
                removed.iter().map(|&it| Supposed { trues: vec![it], falses: Vec::new() }).collect()
            }
            _ => panic!("two placements in: {text}"),
        };
        if !step.chain.is_empty() {
            self.check_links(step, &step.chain);
        }
        let premises: Vec<&Premise> = step.premises.iter().collect();
        for denial in denials {
            match (step.chain.first(), step.chain.last()) {
                (Some(first), Some(last)) if last.marks.is_empty() => {
                    assert_eq!((first.because, first.depth, last.depth), (Because::Assumed, 0, 0));
                    assert_eq!(first.marks, if first.holds { denial.trues } else { denial.falses });
                }
                _ if premises.is_empty() || step.rating.technique == Technique::Naming => {
                    assert!(matches!(
                        step.rating.technique(),
                        "cases" | "contradiction" | "naming"
                    ));
                    assert!(!self.has_solution_without(denial.falses), "unproven: {text}");
                }
                _ => assert!(!self.is_possible(&premises, &denial), "unproven: {text}"),
            }
        }
    }

    fn is_last(&self, mark: Mark) -> bool {
        self.marks.iter().filter(|it| it.0 == mark.0).eq([&mark])
    }

    /// Each case fails or rules out all that the step does, and there is no other case.
    fn check_split(&self, step: &Step) {
        let cases = Vec::from_iter(step.chain.chunk_by(|_, next| next.because != Because::Assumed));
        for links in &cases {
            let Supposed { trues, falses } = self.check_links(step, links);
            let is_out =
                |mark| falses.contains(mark) || trues.iter().any(|&it| self.clash(it, *mark));
            let fails = links[links.len() - 1].marks.is_empty();
            assert!(fails || step.removed.iter().all(is_out), "{}", step.text);
        }
        let clue =
            step.premises.iter().find(|it| it.as_clue().is_some()).filter(|_| step.split.len() > 1);
        let cells = clue.map_or(&step.split, |clue| &clue.cells);
        let is_its =
            |it: &&Premise| matches!(it.kind, PremiseKind::Cell) && cells.contains(&it.cells[0]);
        let premises = Vec::from_iter(step.premises.iter().filter(is_its).chain(clue));
        // To be in no case, it must go against the assumption of each.
        let escapes = |chosen: &[Mark]| {
            let is_whole = step.split.iter().all(|cell| chosen.iter().any(|it| it.0 == *cell));
            let goes_against =
                |it: &Link<Mark>| it.marks.iter().any(|mark| chosen.contains(mark)) != it.holds;
            !is_whole || cases.iter().all(|links| goes_against(&links[0]))
        };
        assert!(!self.is_possible_if(&premises, &Supposed::default(), &escapes), "{}", step.text);
    }

    /// A step that cites a search has the whole puzzle for its premise, and is checked by another.
    fn has_solution_without(&self, falses: Vec<Mark>) -> bool {
        let mut network = self.network.clone();
        for (var, value) in falses {
            network.require(&[var], move |values| values[0] != value).unwrap();
        }
        Solver::new(network).engine("dfs").unwrap().solve().unwrap().is_some()
    }

    /// Each link follows from the one premise that it cites, and the links that it stands under.
    fn check_links(&self, step: &Step, links: &[Link<Mark>]) -> Supposed {
        let mut scopes: Vec<Supposed> = Vec::new();
        let mut assumptions: Vec<&[Mark]> = Vec::new();
        for (index, link) in links.iter().enumerate() {
            let previous = index.checked_sub(1).map(|index| &links[index]);
            let known = scopes.last().cloned().unwrap_or_default();
            let follows = match link.because {
                Because::Assumed => {
                    scopes.push(known);
                    assumptions.push(&link.marks);
                    link.holds || index == 0
                }
                Because::Refuted => {
                    scopes.pop();
                    previous.is_some_and(|it| it.marks.is_empty() && it.depth == link.depth + 1)
                        && assumptions.pop() == Some(&link.marks)
                        && !link.holds
                }
                Because::Alike => {
                    let is_unused = |mark: &Mark| {
                        let mut fixed =
                            self.marks.iter().filter(|it| self.is_last(**it)).chain(&known.trues);
                        !fixed.any(|it| it.1 == mark.1 && self.labels().contains(&it.0))
                    };
                    let refuted = previous.filter(|it| it.because == Because::Refuted);
                    refuted.is_some_and(|it| it.marks.iter().chain(&link.marks).all(is_unused))
                }
                Because::Peer => link.marks.iter().all(|&mark| {
                    let group = previous.filter(|it| it.holds && !it.marks.is_empty());
                    known.trues.iter().any(|&it| self.clash(it, mark))
                        || group.is_some_and(|it| it.marks.iter().all(|&it| self.clash(it, mark)))
                }),
                Because::Last(unit) => {
                    let is_left = |mark: &&Mark| !known.falses.contains(mark);
                    matches!(step.premises[unit].kind, PremiseKind::Cell | PremiseKind::House(_))
                        && step.premises[unit]
                            .marks
                            .iter()
                            .filter(is_left)
                            .all(|it| link.marks.contains(it))
                }
                Because::Clue(clue) => {
                    let clue = &step.premises[clue];
                    let is_its = |it: &&Premise| {
                        matches!(it.kind, PremiseKind::Cell) && clue.cells.contains(&it.cells[0])
                    };
                    let premises: Vec<_> =
                        step.premises.iter().filter(is_its).chain([clue]).collect();
                    let is_impossible = |trues: &[Mark]| {
                        let falses = known.falses.clone();
                        !self.is_possible(&premises, &Supposed { trues: trues.to_vec(), falses })
                    };
                    match link.holds {
                        true => link.marks.is_empty() && is_impossible(&[]),
                        false => link.marks.chunks(1).all(is_impossible),
                    }
                }
            };
            assert!(follows && scopes.len() == link.depth + 1, "link {index} of: {}", step.text);
            let scope = scopes.last_mut().unwrap();
            match (link.holds, &link.marks[..]) {
                (true, &[mark]) => scope.trues.push(mark),
                (true, _) => {}
                (false, marks) => scope.falses.extend(marks),
            }
        }
        scopes.pop().unwrap()
    }

    fn labels(&self) -> &[Var] {
        let mut relations = self.network.constraints().iter().map(|it| &it.relation);
        relations.find_map(Relation::as_partition).map_or(&[], |it| &it.labels)
    }

    fn is_true(&self, premise: &Premise) -> bool {
        let Premise { kind, cells, marks, .. } = premise;
        let mut current = self.marks.iter().filter(|mark| cells.contains(&mark.0));
        let all_clash = |marks: &[Mark]| {
            marks.iter().all(|&a| marks.iter().all(|&b| a == b || self.clash(a, b)))
        };
        match *kind {
            PremiseKind::Cell => cells.len() == 1 && current.all(|mark| marks.contains(mark)),
            PremiseKind::House(value) => {
                let declared =
                    |&var: &Var| self.network.values(var).iter().map(move |it| (var, it));
                let allowed = cells.iter().flat_map(declared).filter(|&mark| self.is_allowed(mark));
                let values: BTreeSet<i64> = allowed.map(|mark| mark.1).collect();
                all_clash(&cells.iter().map(|&var| (var, value)).collect::<Vec<_>>())
                    && values.len() <= cells.len()
                    && (values.contains(&value) || values.len() < cells.len())
                    && current.all(|mark| mark.1 != value || marks.contains(mark))
            }
            PremiseKind::Cover => all_clash(marks),
            PremiseKind::Clue(_) => true,
            PremiseKind::Deadly => self.is_deadly(premise),
        }
    }

    /// No constraint can tell when every cell swaps its two marks.
    fn is_deadly(&self, Premise { cells, marks, .. }: &Premise) -> bool {
        let is_indifferent = |relation: &Relation| {
            let inside: Vec<Mark> =
                marks.iter().copied().filter(|mark| relation.scope().contains(&mark.0)).collect();
            let is_paired = |mark: &Mark| inside.iter().filter(|it| it.1 == mark.1).count() == 2;
            match relation {
                Relation::Member(Member { values, .. }) => {
                    inside.iter().all(|mark| values.contains(mark.1))
                }
                Relation::Distinct(_) => inside.iter().all(is_paired),
                _ => inside.is_empty(),
            }
        };
        cells.iter().all(|&var| self.network.declared(var).role == network::Role::Shown)
            && self.network.constraints().iter().all(|it| is_indifferent(&it.relation))
    }

    /// Whether each cell and house can take one of its marks, with no clash and no broken clue.
    fn is_possible(&self, premises: &[&Premise], supposed: &Supposed) -> bool {
        self.is_possible_if(premises, supposed, &|_| true)
    }

    fn is_possible_if(
        &self,
        premises: &[&Premise],
        supposed: &Supposed,
        is_wanted: &dyn Fn(&[Mark]) -> bool,
    ) -> bool {
        let (mut choices, mut relations, mut deadly) = (Vec::new(), Vec::new(), &[][..]);
        for premise in premises {
            match &premise.kind {
                PremiseKind::Cell | PremiseKind::House(_) => choices.push(premise.marks.clone()),
                PremiseKind::Clue(clue) => {
                    relations.extend(clue.constraints.iter().map(|it| &it.relation))
                }
                PremiseKind::Deadly => deadly = &premise.marks,
                PremiseKind::Cover => {}
            }
        }
        let relations: Vec<_> = relations.into_iter().map(|it| (it, it.scope())).collect();
        for &var in relations.iter().flat_map(|it| &it.1) {
            choices.push(self.network.values(var).iter().map(|value| (var, value)).collect());
        }
        choices.iter_mut().for_each(|marks| marks.retain(|mark| !supposed.falses.contains(mark)));
        let is_allowed = |chosen: &[Mark]| {
            let mut values = vec![0; self.network.len()];
            chosen.iter().for_each(|&(var, value)| values[var.index()] = value);
            let is_chosen = |var: &Var| chosen.iter().any(|mark| mark.0 == *var);
            let taken = deadly.iter().filter(|mark| chosen.contains(mark)).count();
            is_wanted(chosen)
                && (deadly.is_empty() || 2 * taken < deadly.len())
                && relations
                    .iter()
                    .all(|(it, scope)| !scope.iter().all(is_chosen) || it.holds(&values))
        };
        self.choose(&choices, &mut supposed.trues.clone(), &is_allowed)
    }

    fn choose(
        &self,
        choices: &[Vec<Mark>],
        chosen: &mut Vec<Mark>,
        is_allowed: &dyn Fn(&[Mark]) -> bool,
    ) -> bool {
        let Some((marks, later)) = choices.split_first() else { return is_allowed(chosen) };
        is_allowed(chosen)
            && marks.iter().any(|&mark| {
                let fits = chosen.iter().all(|&other| !self.clash(mark, other));
                chosen.push(mark);
                let is_possible = fits && self.choose(later, chosen, is_allowed);
                chosen.pop();
                is_possible
            })
    }
}
