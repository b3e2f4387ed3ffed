//! The trees that some edges make, as a union-find that can be undone.

pub struct Forest {
    /// By node. The one that leads itself stands for its tree.
    leaders: Vec<usize>,
    /// By node: the next of its tree, in a ring.
    next: Vec<usize>,
    /// By leader, as is the next.
    sizes: Vec<usize>,
    /// A node of the tree at which a path must end.
    terminals: Vec<Option<usize>>,
    /// By edge.
    is_in_tree: Vec<bool>,
    joins: Vec<Join>,
}

struct Join {
    edge: usize,
    /// The leaders of the smaller tree and of the larger.
    leaders: [usize; 2],
    /// That of the larger.
    terminal: Option<usize>,
}

impl Forest {
    pub fn new(terminals: Vec<Option<usize>>, edges: usize) -> Self {
        let nodes = Vec::from_iter(0..terminals.len());
        Self {
            sizes: vec![1; nodes.len()],
            leaders: nodes.clone(),
            next: nodes,
            terminals,
            is_in_tree: vec![false; edges],
            joins: Vec::new(),
        }
    }

    /// In the order in which they joined.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = usize> {
        self.joins.iter().map(|join| join.edge)
    }

    #[inline]
    pub fn has(&self, edge: usize) -> bool {
        self.is_in_tree[edge]
    }

    #[inline]
    pub fn leader(&self, mut node: usize) -> usize {
        while self.leaders[node] != node {
            node = self.leaders[node];
        }
        node
    }

    pub fn terminal(&self, leader: usize) -> Option<usize> {
        self.terminals[leader]
    }

    /// Joins two trees. First it shows `visit` the nodes whose other edges that may rule out: those
    /// of the smaller tree, and of the larger too if it gains a terminal.
    pub fn join(&mut self, edge: usize, [a, b]: [usize; 2], mut visit: impl FnMut(usize)) {
        let leaders @ [small, large] = if self.sizes[a] < self.sizes[b] { [a, b] } else { [b, a] };
        let terminal = self.terminals[large];
        self.terminals[large] = terminal.or(self.terminals[small]);
        for &first in &leaders[..if self.terminals[large] == terminal { 1 } else { 2 }] {
            let rest = |&node: &usize| Some(self.next[node]).filter(|&next| next != first);
            std::iter::successors(Some(first), rest).for_each(&mut visit);
        }
        (self.leaders[small], self.is_in_tree[edge]) = (large, true);
        self.sizes[large] += self.sizes[small];
        self.next.swap(small, large);
        self.joins.push(Join { edge, leaders, terminal });
    }

    /// Keeps only the first so many edges.
    pub fn truncate(&mut self, len: usize) {
        for Join { edge, leaders: [small, large], terminal } in self.joins.drain(len..).rev() {
            (self.leaders[small], self.is_in_tree[edge]) = (small, false);
            self.sizes[large] -= self.sizes[small];
            self.next.swap(small, large);
            self.terminals[large] = terminal;
        }
    }
}
