//! Conditions on a graph: that of the grid's cells, that of its edges, or one that is listed.

use std::sync::Arc;

use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;

use super::{Builtin, Call, builtin};
use crate::constraints::Subgraph;
use crate::constraints::shared::Graph;
use crate::constraints::subgraph::Form;
use crate::language::context::Geometry;
use crate::language::diagnostic::{Result, fail};
use crate::language::term::{Op, Term};
use crate::language::value::{Key, Value};
use crate::lists::Lists;
use crate::network::{EdgeKind, Place};

pub(super) const ALL: &[Builtin] = &[
    builtin("connected", "conditions, links", 1..=2, connected),
    builtin("connected_edges", "conditions, ends", 1..=2, |call| {
        let Edges { conditions, graph, .. } = Edges::of(&call, 1)?;
        condition(Op::Connected(Arc::new(line_graph(call, &graph)?)), conditions)
    }),
    builtin("loop", "conditions, ends", 1..=2, single_loop),
    builtin("paths", "conditions, pairs, ends", 2..=3, paths),
    builtin("acyclic", "conditions, ends", 1..=2, |call| Edges::of(&call, 1)?.form(Form::Acyclic)),
];

fn condition(op: Op, args: Vec<Term>) -> Result<Value> {
    Term::condition(op, args).map(Value::of_condition)
}

/// The conditions of a list, each with the place that it is about: its key, or else that of its
/// variables. Those that are known to be false may be left out.
pub(super) fn located(list: &Value, geometry: &Geometry) -> Result<Vec<(Place, Term)>> {
    let (mut all, conditions) = (Vec::new(), list.leaves(Value::condition)?);
    if let Value::Keyed(keyed) = list {
        let places = keyed.keys.items()?.map(|key| geometry.place(&key));
        return places.zip(conditions).map(|(place, it)| Ok((place?, it))).collect();
    }
    for condition in conditions.into_iter().filter(|it| it.constant() != Some(0)) {
        let mut places = condition.scope().into_iter().map(|var| geometry.place_of(var));
        match places.next().flatten().filter(|&first| places.all(|it| it == Some(first))) {
            Some(place) => all.push((place, condition)),
            None => fail!(
                "each condition must be about one cell or one edge, unless the graph is listed"
            ),
        }
    }
    Ok(all)
}

/// By place: its position among those that are located.
pub(super) fn numbered(located: &[(Place, Term)]) -> Result<HashMap<Place, usize>> {
    let mut numbers = HashMap::with_capacity(located.len());
    match located.iter().zip(0..).find(|&((place, _), at)| numbers.insert(*place, at).is_some()) {
        Some(((place, _), _)) => fail!("there are two conditions about {place}"),
        None => Ok(numbers),
    }
}

/// The positions of each two of these cells that share a side.
fn neighbours(cells: &[(Place, Term)]) -> Result<Vec<[usize; 2]>> {
    if let Some((other, _)) = cells.iter().find(|it| it.0.as_cell().is_none()) {
        fail!(
            "expected conditions that are all about cells or all about edges, but one is about {other}"
        );
    }
    let numbers = numbered(cells)?;
    let later = |(&(place, _), at): (&(Place, Term), usize)| {
        [(0, 2), (2, 0)].map(|step| numbers.get(&place.moved(step)).map(|&next| [at, next]))
    };
    Ok(cells.iter().zip(0..).flat_map(later).flatten().collect())
}

/// A graph with a condition on each edge.
struct Edges {
    conditions: Vec<Term>,
    graph: Arc<Graph>,
    nodes: HashMap<Key, usize>,
    /// By edge, if they are those of the grid.
    sides: Option<Vec<Place>>,
}

impl Edges {
    /// The conditions are the first argument, and any list of their ends is at `listed`.
    fn of(call: &Call, listed: usize) -> Result<Self> {
        if let Some(ends) = call.args.get(listed) {
            let conditions = call.args[0].leaves(Value::condition)?;
            if conditions.len() != ends.len()? {
                fail!(
                    "there are {} conditions, but the ends of {} edges",
                    conditions.len(),
                    ends.len()?
                );
            }
            let ends = ends.items()?.map(|it| two(&it, "an edge", Value::key));
            return Self::new(conditions, ends.collect::<Result<Vec<_>>>()?, None);
        }
        let geometry = call.context.geometry()?;
        let located = located(&call.args[0], geometry)?;
        if located.iter().all(|it| it.0.is_side()) {
            let kind = numbered(&located).and_then(|_| geometry.edge_kind())?;
            let (sides, conditions): (Vec<Place>, _) = located.into_iter().unzip();
            let ends = Vec::from_iter(sides.iter().map(|&side| kind.ends(side).map(Key::Place)));
            return Self::new(conditions, ends, Some(sides));
        }
        // Two cells that hold are joined.
        let pairs = neighbours(&located)?;
        let both = pairs.iter().map(|pair| Term::all(pair.map(|at| located[at].1.clone()).into()));
        let ends = pairs.iter().map(|pair| pair.map(|at| Key::Place(located[at].0)));
        Self::new(both.collect::<Result<_>>()?, ends.collect(), None)
    }

    fn new(conditions: Vec<Term>, ends: Vec<[Key; 2]>, sides: Option<Vec<Place>>) -> Result<Self> {
        let mut nodes = HashMap::with_capacity(ends.len());
        let mut number = |key| {
            let next = nodes.len();
            *nodes.entry(key).or_insert(next)
        };
        let ends = Vec::from_iter(ends.into_iter().map(|ends| ends.map(&mut number)));
        Ok(Self { conditions, graph: Arc::new(Graph::new(nodes.len(), ends)), nodes, sides })
    }

    fn form(self, form: Form) -> Result<Value> {
        let Self { conditions, graph, .. } = self;
        condition(Op::global(move |vars| Subgraph::new(vars, &graph, form.clone())), conditions)
    }
}

/// Two different things.
fn two<T: PartialEq>(
    list: &Value,
    what: &str,
    convert: impl Fn(&Value) -> Result<T>,
) -> Result<[T; 2]> {
    if list.len().ok() != Some(2) {
        return Err(list.expected(&format!("{what}: a list of its two ends")));
    }
    match [convert(&list.item(0))?, convert(&list.item(1))?] {
        [a, b] if a == b => fail!("{what} must have two different ends"),
        ends => Ok(ends),
    }
}

fn line_graph(call: Call, graph: &Graph) -> Result<Lists<usize>> {
    call.context.pay(graph.incident.iter().map(|edges| edges.len().pow(2)).sum::<usize>())?;
    Ok(graph.line_graph())
}

fn connected(call: Call) -> Result<Value> {
    let has_rows = call.args[0].items()?.next().is_none_or(|first| first.is_list());
    if has_rows || call.args.len() > 1 || call.context.geometry.is_none() {
        let nodes = call.args[0].leaves(Value::condition)?;
        return condition(
            Op::Connected(links(&call.args[0], nodes.len(), call.args.get(1))?),
            nodes,
        );
    }
    let located = located(&call.args[0], call.context.geometry()?)?;
    if located.first().is_some_and(|first| first.0.is_side()) {
        let Edges { conditions, graph, .. } = Edges::of(&call, 1)?;
        return condition(Op::Connected(Arc::new(line_graph(call, &graph)?)), conditions);
    }
    let links = Graph::new(located.len(), neighbours(&located)?).links();
    condition(Op::Connected(Arc::new(links)), located.into_iter().map(|it| it.1).collect())
}

/// With none listed, the nodes are the rows of a board and touch side to side.
pub(super) fn links(
    board: &Value,
    nodes: usize,
    listed: Option<&Value>,
) -> Result<Arc<Lists<usize>>> {
    let mut pairs = Vec::new();
    if let Some(links) = listed {
        for link in links.items()? {
            match link.leaves(Value::known)?[..] {
                [a, b] if [a, b].iter().all(|end| (1..=nodes as i64).contains(end)) => {
                    pairs.push([a as usize - 1, b as usize - 1])
                }
                _ => fail!("a link is a list of two positions, each from 1 to {nodes}"),
            }
        }
    } else {
        let height = board.len()?;
        let width = nodes / height.max(1);
        if board.items()?.any(|row| row.len().ok() != Some(width)) {
            fail!("expected rows of one length, or a list of links as the last argument");
        }
        pairs.extend((1..nodes).filter(|node| node % width != 0).map(|node| [node - 1, node]));
        pairs.extend((width..nodes).map(|node| [node - width, node]));
    }
    Ok(Arc::new(Graph::new(nodes, pairs).links()))
}

fn single_loop(call: Call) -> Result<Value> {
    let edges = Edges::of(&call, 1)?;
    let Some(sides) = &edges.sides else {
        line_graph(call, &edges.graph)?;
        return edges.form(Form::Loop(None));
    };
    call.context.pay_for_grid(4)?;
    let faces = faces(sides, call.context.geometry()?)?;
    edges.form(Form::Loop(Some(faces)))
}

/// The faces on either hand of some edges of the grid. A side that is not among them parts none.
fn faces(sides: &[Place], geometry: &Geometry) -> Result<Arc<[[usize; 2]]>> {
    let (grid, kind) = (&geometry.grid, geometry.edge_kind()?);
    let (height, width) = (2 * grid.height as i64, 2 * grid.width as i64);
    let index = |Place { row, column }| match (2..=height).contains(&row)
        && (2..=width).contains(&column)
    {
        true => (row * width + column) as usize,
        false => 0,
    };
    let beside = |side: Place| {
        if kind == EdgeKind::Links { side.corners() } else { side.cells() }.map(index)
    };
    let mut faces = UnionFind::<usize>::new(((height + 1) * width + 1) as usize);
    let mut listed = sides.to_vec();
    listed.sort_unstable();
    for side in grid.places().filter(|it| it.is_side() && listed.binary_search(it).is_err()) {
        let [a, b] = beside(side);
        faces.union(a, b);
    }
    let mut numbers = HashMap::<_, _>::from_iter([(faces.find(0), 0)]);
    let mut number = |face: usize| {
        let next = numbers.len();
        *numbers.entry(faces.find(face)).or_insert(next)
    };
    Ok(sides.iter().map(|&side| beside(side).map(&mut number)).collect())
}

fn paths(call: Call) -> Result<Value> {
    let mut edges = Edges::of(&call, 2)?;
    let key = |end: &Value| match call.args.len() {
        2 => call.context.geometry()?.place(end).map(Key::Place),
        _ => end.key(),
    };
    let mut pairs = Vec::new();
    for pair in call.args[1].items()? {
        let nodes = two(&pair, "a path", key)?.map(|end| edges.nodes.remove(&end));
        let [Some(a), Some(b)] = nodes else {
            fail!(
                "path {} ends where there is no edge, or where another path does",
                pairs.len() + 1
            );
        };
        pairs.push([a, b]);
    }
    edges.form(Form::Paths(pairs.into()))
}
