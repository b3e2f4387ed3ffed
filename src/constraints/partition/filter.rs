//! The filter of a partition, on a matrix of its labels and its contents.
//!
//! A part grows from its first sure node. Sure nodes cost nothing to pass through and others cost
//! one each, so it reaches only as far as it has places left.

use std::sync::Arc;

use super::Partition;
use super::reason::Part;
use crate::constraints::shared::{MatrixFilter, Unary, carve, once_and_twice};
use crate::engine::{Domains, Literal, Reason, Var, Vector};
use crate::lists::Lists;

pub(crate) struct Filter {
    links: Arc<Lists<usize>>,
    parts: usize,
    size: usize,
    /// Whether parts must be numbered in order. Otherwise a search sees to that afterwards.
    is_ordered: bool,
}

/// One part in every lane, by node.
struct Slice<'a, V> {
    may: &'a mut [V],
    must: &'a mut [V],
    /// The nodes that may be in it in some lane. Most are in none.
    near: &'a [u16],
}

impl MatrixFilter for Filter {
    fn passes(&self) -> usize {
        4 + 2 * self.parts
    }

    #[inline(always)]
    fn run<V: Vector>(
        &self,
        [labels, contents]: [&mut [V]; 2],
        [_, width]: [usize; 2],
        mut scratch: &mut [V],
        mut alive: V,
    ) -> V {
        if self.is_ordered {
            self.order(labels, &mut scratch[..self.parts]);
        }
        let nodes = self.links.len();
        let (may, must) = (carve(&mut scratch, nodes), carve(&mut scratch, nodes));
        let mut near = [0; Partition::MAX_NODES];
        for part in 0..self.parts {
            let mut len = 0;
            for (node, row) in labels.chunks_exact(self.parts).enumerate() {
                may[node] = row[part] & alive;
                must[node] = V::none();
                if !may[node].is_empty() {
                    must[node] = may[node].without(once_and_twice(row).1);
                    near[len] = node as u16;
                    len += 1;
                }
            }
            let mut state = Slice { may, must, near: &near[..len] };
            alive = alive.without(self.grow(&mut state, scratch));
            alive = alive.without(self.fill(&mut state, scratch));
            if width > 0 {
                alive = alive.without(self.place_contents(&mut state, contents, width, scratch));
            }
            for node in state.nodes() {
                let row = &mut labels[node * self.parts..][..self.parts];
                for label in row.iter_mut() {
                    *label = label.without(state.must[node]);
                }
                row[part] = state.may[node];
            }
        }
        alive
    }

    fn explain(
        &self,
        [labels, contents]: [&[Var]; 2],
        domains: &Domains,
        reason: &mut Reason,
    ) -> bool {
        for (node, &var) in labels.iter().enumerate() {
            let Some(label) = domains.value(var).filter(|&label| label != 1) else { continue };
            let is_label = (1..=self.parts as i64).contains(&label);
            let earlier = &labels[..if is_label { node } else { 0 }];
            if earlier.iter().all(|&other| !domains.contains(other, label - 1)) {
                reason.push(Literal::Is(var, label));
                earlier.iter().for_each(|&other| reason.push(Literal::IsNot(other, label - 1)));
                return true;
            }
        }
        let links = Arc::clone(&self.links);
        let mut part =
            Part::new(links, self.size, (labels.to_vec(), 1), contents, None, reason.root());
        (1..=self.parts as i64).any(|label| {
            part.value = label;
            part.explain(domains, reason)
        })
    }
}

impl Filter {
    pub fn new(partition: &Partition, is_ordered: bool) -> Self {
        let (links, parts) = (Arc::clone(&partition.links), partition.parts);
        Self { size: links.len() / parts, links, parts, is_ordered }
    }

    /// A label needs the one before it on an earlier node.
    #[inline(always)]
    fn order<V: Vector>(&self, labels: &mut [V], seen: &mut [V]) {
        seen.fill(V::none());
        for row in labels.chunks_exact_mut(self.parts) {
            for part in (1..self.parts).rev() {
                row[part] = row[part] & seen[part - 1];
                seen[part] = seen[part] | row[part];
            }
            seen[0] = seen[0] | row[0];
        }
    }

    /// Drops the nodes that are out of reach. This and the next two return the lanes that fail.
    #[inline(always)]
    fn grow<V: Vector>(&self, part: &mut Slice<V>, mut scratch: &mut [V]) -> V {
        let nodes = self.links.len();
        let (reached, border) = (carve(&mut scratch, nodes), carve(&mut scratch, nodes));
        let mut sure = Unary::zero(&mut scratch[..self.size + 2]);
        reached.fill(V::none());
        for node in part.nodes().filter(|&node| !part.must[node].is_empty()) {
            reached[node] = part.must[node].without(sure.at_least(1));
            sure.add_one(part.must[node]);
        }
        let (has_begun, mut failed) = (sure.at_least(1), sure.at_least(self.size + 1));
        for step in 1..=self.size {
            self.join_sure_nodes(part, reached);
            let can_pay = has_begun.without(sure.at_least(self.size - step + 1));
            if can_pay.is_empty() {
                break;
            }
            let (mut once, mut twice) = (V::none(), V::none());
            for node in part.nodes() {
                let new =
                    (self.beside(node, reached) & part.may[node] & can_pay).without(reached[node]);
                (border[node], once, twice) = (new, once | new, twice | once & new);
            }
            for node in part.nodes() {
                reached[node] = reached[node] | border[node];
                // A part that must still grow, and has one way to, takes it.
                if step == 1 {
                    part.must[node] = part.must[node] | border[node].without(twice);
                }
            }
            if once.is_empty() {
                break;
            }
        }
        for node in part.nodes() {
            let is_cut_off = has_begun.without(reached[node]);
            failed = failed | is_cut_off & part.must[node];
            part.may[node] = part.may[node].without(is_cut_off);
        }
        failed
    }

    #[inline(always)]
    fn join_sure_nodes<V: Vector>(&self, part: &Slice<V>, reached: &mut [V]) {
        loop {
            let mut grown = V::none();
            for node in part.nodes() {
                let waiting = part.must[node].without(reached[node]);
                if !waiting.is_empty() {
                    let new = waiting & self.beside(node, reached);
                    (reached[node], grown) = (reached[node] | new, grown | new);
                }
            }
            if grown.is_empty() {
                return;
            }
        }
    }

    #[inline(always)]
    fn beside<V: Vector>(&self, node: usize, reached: &[V]) -> V {
        let mut any = V::none();
        for &neighbour in &self.links[node] {
            any = any | reached[neighbour];
        }
        any
    }

    /// A part with no node to spare takes them all.
    #[inline(always)]
    fn fill<V: Vector>(&self, part: &mut Slice<V>, scratch: &mut [V]) -> V {
        let mut room = Unary::zero(&mut scratch[..self.size + 2]);
        for node in part.nodes() {
            room.add_one(part.may[node]);
        }
        for node in part.nodes() {
            part.must[node] =
                part.must[node] | part.may[node].without(room.at_least(self.size + 1));
        }
        V::all().without(room.at_least(self.size))
    }

    /// Naked singles among the contents, and hidden ones if a part needs every value.
    #[inline(always)]
    fn place_contents<V: Vector>(
        &self,
        part: &mut Slice<V>,
        contents: &mut [V],
        width: usize,
        mut scratch: &mut [V],
    ) -> V {
        scratch[..3 * width].fill(V::none());
        let placed = carve(&mut scratch, width);
        let (once, twice) = (carve(&mut scratch, width), carve(&mut scratch, width));
        let mut failed = V::none();
        for node in part.nodes().filter(|&node| !part.must[node].is_empty()) {
            let row = &contents[node * width..][..width];
            let is_settled = part.must[node].without(once_and_twice(row).1);
            for (placed, &entry) in placed.iter_mut().zip(row) {
                failed = failed | *placed & entry & is_settled;
                *placed = *placed | entry & is_settled;
            }
        }
        for node in part.nodes() {
            let row = &mut contents[node * width..][..width];
            let (may, must) = (part.may[node], part.must[node]);
            let is_settled = must.without(once_and_twice(row).1);
            let mut fits = V::none();
            for value in 0..width {
                let here = row[value].without(placed[value].without(is_settled));
                row[value] = row[value].without(must.without(here));
                fits = fits | here;
                twice[value] = twice[value] | once[value] & here & may;
                once[value] = once[value] | here & may;
            }
            part.may[node] = may & fits;
        }
        if width > self.size {
            return failed;
        }
        let mut has_hidden = V::none();
        for value in 0..width {
            failed = failed | V::all().without(once[value]);
            once[value] = once[value].without(twice[value] | placed[value]);
            has_hidden = has_hidden | once[value];
        }
        for node in part.nodes().filter(|_| !has_hidden.is_empty()) {
            let row = &mut contents[node * width..][..width];
            let mut is_forced = V::none();
            for value in 0..width {
                is_forced = is_forced | row[value] & once[value] & part.may[node];
            }
            for value in 0..width {
                row[value] = row[value].without(is_forced.without(once[value]));
            }
            part.must[node] = part.must[node] | is_forced;
        }
        failed
    }
}

impl<'a, V> Slice<'a, V> {
    #[inline(always)]
    fn nodes(&self) -> impl Iterator<Item = usize> + use<'a, V> {
        self.near.iter().map(|&node| usize::from(node))
    }
}
