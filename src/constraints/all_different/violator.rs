//! The reason for every rule on one group: a Hall violator, which is some terms that have fewer
//! values between them than there are of them (Downing, Feydy and Stuckey, ACSC 2012).

use hashbrown::{HashMap, HashSet};

use super::Shifted;
use crate::engine::{Domains, Literal, Reason, Var};

/// Adds why no more than `most` different values can be taken by the terms, if that is so.
///
/// Terms are matched to values one by one. Those that a failed search for an augmenting path has
/// reached are confined to the values that it has seen.
pub(crate) fn explain_at_most(
    most: usize,
    terms: &[Shifted],
    domains: &Domains,
    reason: &mut Reason,
) -> bool {
    let values = |at: usize| domains.values(terms[at].var).map(move |it| it + terms[at].offset);
    let (mut owners, mut mates) = (HashMap::<i64, usize>::new(), vec![0; terms.len()]);
    let (mut confined, mut seen, mut unmatched) = (Vec::new(), HashSet::new(), 0);
    // Small domains first, so that a small violator is met before a large one.
    let mut order: Vec<usize> = (0..terms.len()).collect();
    order.sort_by_key(|&at| domains.size(terms[at].var));
    for root in order {
        if terms.len() - unmatched <= most {
            break;
        }
        // A term, and the step that wants its value.
        let (mut steps, mut reached, mut step) = (vec![(root, 0)], seen.clone(), 0);
        let free = 'search: loop {
            let Some(&(term, _)) = steps.get(step) else { break None };
            for value in values(term).filter(|&value| reached.insert(value)) {
                let Some(&owner) = owners.get(&value) else { break 'search Some(value) };
                steps.push((owner, step));
            }
            step += 1;
        };
        let Some(mut value) = free else {
            confined.extend(steps.iter().map(|step| terms[step.0]));
            (seen, unmatched) = (reached, unmatched + 1);
            continue;
        };
        for (term, _) in
            std::iter::successors(Some(steps[step]), |it| (it.0 != root).then(|| steps[it.1]))
        {
            owners.insert(value, term);
            value = std::mem::replace(&mut mates[term], value);
        }
    }
    let (Some(&low), Some(&high)) = (seen.iter().min(), seen.iter().max()) else {
        return terms.len() <= most;
    };
    for Shifted { var, offset } in confined {
        reason.push(Literal::AtLeast(var, low - offset));
        reason.push(Literal::AtMost(var, high - offset));
        if domains.is_interval(var) {
            reason.domain(domains, var);
            continue;
        }
        let between = reason.root().values(var).filter(|it| (low..high).contains(&(it + offset)));
        let holes: Vec<i64> = between.filter(|value| !seen.contains(&(value + offset))).collect();
        holes.into_iter().for_each(|value| reason.push(Literal::IsNot(var, value)));
    }
    terms.len() - unmatched <= most
}

/// Adds why the terms cannot all differ, if that is so.
pub(super) fn explain_terms(terms: &[Shifted], domains: &Domains, reason: &mut Reason) -> bool {
    !terms.is_empty() && explain_at_most(terms.len() - 1, terms, domains, reason)
}

pub(super) fn explain(members: &[Var], domains: &Domains, reason: &mut Reason) -> bool {
    explain_terms(&Vec::from_iter(members.iter().map(|&var| var.into())), domains, reason)
}
