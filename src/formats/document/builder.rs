//! What the parsers of documents share: the line of each node, and the limits on nodes, which take
//! many times the room of their text.

use crate::formats::LineError;
use crate::formats::node::Node;

const MAX_NESTING: usize = 32;
const MAX_NODES: usize = 1 << 23;

pub(super) struct Builder<'a> {
    pub text: &'a str,
    /// Where the last node began: in bytes, and as a line of the file.
    offset: usize,
    line: usize,
    nodes: usize,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { text, offset: 0, line, nodes: 0 }
    }

    /// Counts a node that begins at a byte of the text, and returns its line.
    pub fn begin(&mut self, offset: usize, depth: usize) -> Result<usize, LineError> {
        let passed = &self.text.as_bytes()[self.offset..self.offset.max(offset)];
        self.line += memchr::memchr_iter(b'\n', passed).count();
        self.offset += passed.len();
        self.count(self.line, depth).map(|()| self.line)
    }

    pub fn count(&mut self, line: usize, depth: usize) -> Result<(), LineError> {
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
