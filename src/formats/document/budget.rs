//! The limits on a document, whose nodes take many times the room of their text.

use crate::formats::Flaw;
use crate::formats::node::Node;

const MAX_NESTING: usize = 32;
const MAX_NODES: usize = 1 << 23;

#[derive(Default)]
pub(super) struct Budget {
    nodes: usize,
}

impl Budget {
    /// For one more node.
    pub fn spend(&mut self, line: usize, depth: usize) -> Result<(), Flaw> {
        self.nodes += 1;
        if depth > MAX_NESTING {
            Err((line, format!("the file is past the nesting limit of {MAX_NESTING}")))
        } else if self.nodes > MAX_NODES {
            Err((line, format!("the file is past the limit of {MAX_NODES} values")))
        } else {
            Ok(())
        }
    }

    /// A row of cells counts as one.
    pub fn list(&mut self, line: usize, items: Vec<Node>) -> Node {
        let len = items.len();
        let list = Node::of_list(line, items);
        self.nodes -= if list.text().is_some() { len } else { 0 };
        list
    }
}
