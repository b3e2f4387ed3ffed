//! Graphs in the DIMACS colouring format: `c` comments, one `p edge` line, and an `e` line an edge.
//! Lines of `n`, `d`, `v` and `x` hold weights and geometry, which a colouring does not need.
//! A list colouring also has `f` lines, each with a vertex and the colours that it may take.

use std::cmp::Ordering;

use super::LineError;
use crate::network::MAX_VARIABLES;

const PROBLEM_LINE: &str = "`p edge VERTICES EDGES`";
/// How much of a line a message quotes.
const MAX_QUOTED_CHARS: usize = 40;

/// An undirected graph without loops, whose vertices are numbered from 1.
#[derive(Debug)]
pub(crate) struct Graph {
    pub vertices: usize,
    /// Each once, with its lower end first, sorted.
    pub edges: Vec<[usize; 2]>,
    /// A vertex, and the colours that it is confined to.
    pub lists: Vec<(usize, Vec<usize>)>,
    /// What was odd about the file, each with its line.
    pub warnings: Vec<LineError>,
}

/// What the `p` line announces.
#[derive(Clone, Copy)]
struct Header {
    line: usize,
    vertices: usize,
    edges: usize,
}

impl Graph {
    pub(super) fn parse(text: &[u8], skips_loops: bool) -> Result<Self, LineError> {
        let (mut header, mut edges, mut loops) = (None::<Header>, Vec::new(), Vec::new());
        let (mut lists, text) = (Vec::new(), String::from_utf8_lossy(text));
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (line, text) in (1..).zip(lines.map(str::trim)) {
            let words: Vec<&str> = text.split_whitespace().take(5).collect();
            let here = |cause: String| (line, cause);
            match (&words[..], header) {
                _ if is_comment(text) || text.starts_with('#') => {}
                (["n" | "d" | "v" | "x", ..], _) => {}
                (["p", ..], Some(first)) => {
                    return Err(here(format!("line {} was the `p` line already", first.line)));
                }
                (["p", rest @ ..], None) => {
                    header = Some(Header::parse(line, rest).map_err(here)?);
                }
                (["e" | "f", ..], None) => {
                    return Err(here(format!("{PROBLEM_LINE} must come before the edges")));
                }
                (["e", ends @ ..], Some(header)) => match header.edge(ends).map_err(here)? {
                    [a, b] if a == b && skips_loops => loops.push((line, a)),
                    [a, b] if a == b => {
                        let cause = "which no colouring allows; --skip-unknown drops it";
                        return Err(here(format!("vertex {a} has a self-loop, {cause}")));
                    }
                    edge => edges.push(edge),
                },
                (["f", vertex, ..], Some(header)) => {
                    let colors =
                        text.split_whitespace().skip(2).map(color).collect::<Result<_, _>>();
                    lists.push((header.vertex(vertex).map_err(here)?, colors.map_err(here)?));
                }
                _ => {
                    let found = quoted(text);
                    return Err(here(format!("expected a `c`, `p`, `e` or `f` line, not {found}")));
                }
            }
        }
        let header = header.ok_or_else(|| (1, format!("there is no {PROBLEM_LINE} line")))?;
        let listed = edges.len() + loops.len();
        edges.sort_unstable();
        edges.dedup();
        let surplus = header.check_count(listed, edges.len() + loops.len())?;
        let warnings = surplus.into_iter().chain(skipped(&loops)).collect();
        Ok(Self { vertices: header.vertices, edges, lists, warnings })
    }

    /// The greatest colour that any list has. A list colouring needs no more.
    pub fn listed_colors(&self) -> Option<usize> {
        self.lists.iter().map(|(_, colors)| colors.iter().copied().max().unwrap_or(1)).max()
    }

    pub fn max_degree(&self) -> usize {
        let mut degrees = vec![0; self.vertices + 1];
        self.edges.iter().flatten().for_each(|&end| degrees[end] += 1);
        degrees.into_iter().max().unwrap_or(0)
    }
}

impl Header {
    fn parse(line: usize, words: &[&str]) -> Result<Self, String> {
        let ["edge" | "edges" | "col", vertices, edges] = words else {
            return Err(format!("expected {PROBLEM_LINE}"));
        };
        let (vertices, edges) = (number(vertices)?, number(edges)?);
        if !(1..=MAX_VARIABLES).contains(&vertices) {
            return Err(format!("a graph has 1 to {MAX_VARIABLES} vertices, not {vertices}"));
        }
        Ok(Self { line, vertices, edges })
    }

    fn vertex(self, word: &str) -> Result<usize, String> {
        match number(word)? {
            vertex if (1..=self.vertices).contains(&vertex) => Ok(vertex),
            vertex => Err(format!("vertex {vertex} is not among 1 to {}", self.vertices)),
        }
    }

    fn edge(self, words: &[&str]) -> Result<[usize; 2], String> {
        let &[a, b] = words else { return Err("expected `e VERTEX VERTEX`".to_owned()) };
        let (a, b) = (self.vertex(a)?, self.vertex(b)?);
        Ok([a.min(b), a.max(b)])
    }

    /// A file that lists each edge twice may declare either number. Too many edges lose nothing, so
    /// they get only a warning.
    fn check_count(self, listed: usize, distinct: usize) -> Result<Option<LineError>, LineError> {
        let Self { line, edges, .. } = self;
        let found = if listed > edges { distinct } else { listed };
        let miscount = format!("{edges} edges are declared, but the file has {found}");
        match found.cmp(&edges) {
            Ordering::Less => Err((line, miscount + "; is it cut short?")),
            Ordering::Equal => Ok(None),
            Ordering::Greater => Ok(Some((line, miscount))),
        }
    }
}

/// One warning for all the self-loops, since some files have one on every vertex.
fn skipped(loops: &[(usize, usize)]) -> Option<LineError> {
    let (&(line, vertex), others) = loops.split_first()?;
    let more =
        if others.is_empty() { String::new() } else { format!(", and {} more", others.len()) };
    Some((line, format!("skipped a self-loop on vertex {vertex}{more}")))
}

fn color(word: &str) -> Result<usize, String> {
    Some(number(word)?).filter(|&color| color > 0).ok_or_else(|| "colours begin at 1".to_owned())
}

fn number(word: &str) -> Result<usize, String> {
    word.parse().map_err(|_| format!("expected a whole number, not {}", quoted(word)))
}

fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("`{}`", shown.escape_debug())
}

/// An empty line counts as one.
pub(super) fn is_comment(line: &str) -> bool {
    let is_apart =
        |rest: &str| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '.');
    line.is_empty() || line.strip_prefix('c').is_some_and(is_apart)
}

/// Whether the first line after the comments is a graph's, even one that lacks its `p` line.
/// `c`, `e` and `p` are also symbols of large grids, so a first letter is not enough.
pub(super) fn opens_graph(line: &str) -> bool {
    match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
        ["p", "edge" | "edges" | "col" | "cnf", ..] => true,
        ["e", a, b] => number(a).and(number(b)).is_ok(),
        _ => false,
    }
}
