//! The reason for connectivity: two nodes that are on, and a minimal cut between them of nodes that
//! are off (de Uña, Gange, Schachte and Stuckey, CP 2016).

use crate::lists::Lists;

/// What is known of a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    On,
    Open,
    Off,
    /// It was off before any decision.
    Absent,
}

/// The nodes that `start` reaches through those that are `passable`, and the others beside those.
fn flood(links: &Lists<usize>, start: usize, passable: impl Fn(usize) -> bool) -> [Vec<usize>; 2] {
    let (mut is_seen, mut border) = (vec![false; links.len()], Vec::with_capacity(links.len()));
    let mut inside = Vec::with_capacity(links.len());
    inside.push(start);
    is_seen[start] = true;
    let mut done = 0;
    while let Some(&node) = inside.get(done) {
        for &next in links[node].iter().filter(|&&it| !std::mem::replace(&mut is_seen[it], true)) {
            if passable(next) { &mut inside } else { &mut border }.push(next);
        }
        done += 1;
    }
    [inside, border]
}

/// Two nodes that are on, and the nodes that cut them apart, if there are such. Nodes that are on
/// at no cost are `preferred`.
pub(crate) fn find(
    links: &Lists<usize>,
    statuses: &[Status],
    preferred: impl Fn(usize) -> bool,
) -> Option<([usize; 2], Vec<usize>)> {
    let on = (0..links.len()).filter(|&node| statuses[node] == Status::On);
    let may_be_on = |node: usize| matches!(statuses[node], Status::On | Status::Open);
    let (mut is_reached, mut components) = (vec![false; links.len()], Vec::new());
    for node in on.clone().filter(|&node| preferred(node)).chain(on) {
        if !is_reached[node] {
            let [inside, mut border] = flood(links, node, may_be_on);
            inside.into_iter().for_each(|node| is_reached[node] = true);
            border.retain(|&node| statuses[node] == Status::Off);
            components.push((node, border));
        }
        // More would seldom give a smaller cut, and would take quadratic time.
        if components.len() == 2 {
            break;
        }
    }
    let mut components: [_; 2] = components.try_into().ok()?;
    components.sort_by_key(|component| component.1.len());
    let [(inner, border), (outer, _)] = components;
    // Of the border of the one, only what the other can get to is needed.
    let mut is_barred: Vec<bool> = statuses.iter().map(|&it| it == Status::Absent).collect();
    border.into_iter().for_each(|node| is_barred[node] = true);
    let [_, mut cut] = flood(links, outer, |node| !is_barred[node]);
    cut.retain(|&node| statuses[node] == Status::Off);
    Some(([inner, outer], cut))
}
