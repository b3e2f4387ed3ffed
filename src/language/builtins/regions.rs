//! Regions that the solver finds.
//!
//! They are parted by the grid's borders, or else they are the groups of cells whose conditions hold.
//! Either way the shown variables say what they are, so none is counted twice.

use std::sync::Arc;

use super::graphs::{located, numbered};
use super::{Builtin, Call, builtin};
use crate::constraints::shared::{Flood, Graph};
use crate::constraints::{Comparison, Regions};
use crate::engine::Values;
use crate::language::context::Context;
use crate::language::diagnostic::{Result, fail};
use crate::language::term::{Label, Op, Term};
use crate::language::value::Value;
use crate::network::{Place, Role};

pub(super) const ALL: &[Builtin] = &[
    builtin("region_sizes", "parting, sizes", 2..=2, totals),
    builtin("region_sums", "parting, sums, numbers", 3..=3, totals),
    builtin("divide", "parting, seeds, limits", 2..=3, divide),
    builtin("tile", "parting, pieces", 2..=2, tile),
];

const FALSE: Term = Term::Const(0);

/// The cells of the grid as a graph, by their indexes, and what parts them.
struct Parting {
    graph: Arc<Graph>,
    /// By cell: the condition that it is in a region.
    is_in: Vec<Term>,
    /// By edge: the condition that it is a border. `None` if regions are groups, and so never touch.
    borders: Option<Vec<Term>>,
}

impl Parting {
    fn of(call: &mut Call) -> Result<Self> {
        call.context.pay_for_grid(3)?;
        let geometry = call.context.geometry()?;
        let (grid, located) = (&geometry.grid, located(&call.args[0], geometry)?);
        let (numbers, has_borders) = (numbered(&located)?, located.iter().all(|it| it.0.is_side()));
        let place = |at: usize| Place::of_cell(grid.position(at));
        let condition = |place: Place| numbers.get(&place).map(|&at| located[at].1.clone());
        if !has_borders && located.iter().any(|it| it.0.as_cell().is_none()) {
            fail!("regions are parted by the borders, or by a condition about each cell");
        }
        let is_in = |at| {
            if has_borders { Some(Term::Const(grid.has(at).into())) } else { condition(place(at)) }
        };
        let is_in = Vec::from_iter((0..grid.cells.len()).map(|at| is_in(at).unwrap_or(FALSE)));
        let pairs = grid.indexes().flat_map(|at| grid.neighbours(at).map(move |next| [at, next]));
        let ends =
            Vec::from_iter(pairs.filter(|&[a, b]| a < b && is_in[a] != FALSE && is_in[b] != FALSE));
        let border = |&[a, b]: &[usize; 2]| {
            let side = place(a).moved(if b == a + grid.width { (1, 0) } else { (0, 1) });
            match condition(side) {
                Some(condition) => Ok(condition),
                None => fail!("there is no condition for a border on {side}"),
            }
        };
        let borders =
            has_borders.then(|| ends.iter().map(border).collect::<Result<_>>()).transpose()?;
        Ok(Self { graph: Arc::new(Graph::new(is_in.len(), ends)), is_in, borders })
    }

    /// The condition that an edge does not lie within a region, for an end that is in one.
    fn leaves(&self, edge: usize, towards: usize) -> Result<Term> {
        self.borders.as_ref().map_or_else(|| self.is_in[towards].not(), |all| Ok(all[edge].clone()))
    }

    /// Each cell is in one region, if it is in any. `holding` has the conditions for that, by cell.
    fn cover(&self, holding: Vec<Vec<Term>>) -> impl Iterator<Item = Result<Term>> {
        holding.into_iter().zip(&self.is_in).map(|(all, is_in)| add_up_to(all, is_in))
    }
}

/// A condition as a number that a plain sum can take: the variable itself, if it only tests a bit.
fn as_number(condition: &Term) -> Result<Term> {
    match condition.node().map(|node| (&node.op, &node.args[..])) {
        Some((Op::In(values), [bit @ Term::Var(_, (0, 1))])) if values.contains(1) => {
            Ok(bit.clone())
        }
        Some((Op::In(_), [bit @ Term::Var(_, (0, 1))])) => Term::TRUE.minus(bit.clone()),
        _ => Ok(condition.clone()),
    }
}

/// One of the bits is 1 if a condition holds, and otherwise none is.
fn add_up_to(bits: Vec<Term>, condition: &Term) -> Result<Term> {
    Term::sum(bits.into_iter().map(|bit| (1, bit)))?
        .compare(Comparison::Equal, as_number(condition)?)
}

fn bit(context: &mut Context, name: &str, least: i64) -> Result<Term> {
    let var = context.network.declare(name.to_owned(), Values::between(least, 1), Role::Helper)?;
    Ok(Term::of(var, &context.network))
}

fn state(context: &mut Context, name: &str, conditions: Vec<Term>) -> Result<()> {
    context.stated.push(Term::all(conditions)?.labelled(Label::Name(name.into()))?);
    Ok(())
}

fn totals(mut call: Call) -> Result<Value> {
    let Parting { graph, is_in, borders } = Parting::of(&mut call)?;
    let apart = |ends: &[usize; 2]| Term::all(ends.map(|end| is_in[end].clone()).into())?.not();
    let mut args = borders.map_or_else(|| graph.ends.iter().map(apart).collect(), Ok)?;
    let geometry = call.context.geometry()?;
    let cells = Vec::from_iter(geometry.grid.indexes());
    let by_cell = |list: &Value| {
        let numbers = match list {
            Value::Keyed(keyed) => {
                let found =
                    cells.iter().filter_map(|&at| keyed.get(&geometry.value(at)).transpose());
                found.map(|number| number?.term()).collect::<Result<Vec<_>>>()?
            }
            _ => list.leaves(Value::term)?,
        };
        if numbers.len() != cells.len() {
            fail!(
                "expected a number for each of the {} cells, found {}",
                cells.len(),
                numbers.len()
            );
        }
        Ok(numbers)
    };
    let weights = call.args.get(2).map(by_cell).transpose()?.unwrap_or_default();
    if weights.iter().any(|it| it.bounds().0 < 0) {
        fail!("the numbers that a region adds up cannot be negative");
    }
    // To the constraint, a cell that is in no region is one by itself.
    for (at, total) in by_cell(&call.args[1])?.into_iter().enumerate() {
        let own = weights.get(at).cloned().unwrap_or(Term::Const(1));
        args.push(Term::choose(is_in[cells[at]].clone(), total, own)?);
    }
    args.extend(weights);
    // Holes are no nodes.
    let ends = graph.ends.iter().map(|ends| ends.map(|end| cells.partition_point(|&at| at < end)));
    let graph = Arc::new(Graph::new(cells.len(), ends.collect()));
    Term::condition(Op::global(move |vars| Regions::new(&graph, vars)), args)
        .map(Value::of_condition)
}

/// How far a region may go.
enum Limit {
    Cells(Vec<usize>),
    Size(i64),
}

fn divide(mut call: Call) -> Result<Value> {
    let parting = Parting::of(&mut call)?;
    let (geometry, graph) = (call.context.geometry()?, &parting.graph);
    let cells = |list: &Value| list.leaves(|cell| geometry.index(cell));
    let seeds: Vec<Vec<usize>> =
        call.args[1].items()?.map(|it| cells(&it)).collect::<Result<_>>()?;
    let limit = |at: usize| match call
        .args
        .get(2)
        .map(|all| (all.len().ok() == Some(seeds.len())).then(|| all.item(at)))
    {
        Some(None) => fail!("expected a limit for each of the {} regions", seeds.len()),
        None | Some(Some(Value::None)) => Ok(Limit::Size(i64::MAX)),
        Some(Some(list)) if list.is_list() => cells(&list).map(Limit::Cells),
        Some(Some(size)) => size.known().map(Limit::Size),
    };
    let limits: Vec<Limit> = (0..seeds.len()).map(limit).collect::<Result<_>>()?;
    if seeds.iter().any(Vec::is_empty) {
        fail!("each region needs a cell to begin with");
    }

    // A seed is in no other region, and nor are its neighbours if regions never touch.
    let mut claims = vec![Vec::new(); graph.nodes()];
    for (region, &seed) in
        seeds.iter().enumerate().flat_map(|(at, all)| all.iter().map(move |it| (at, it)))
    {
        let near = graph.incident[seed].iter().map(|it| it.1).filter(|_| parting.borders.is_none());
        near.chain([seed]).for_each(|cell| claims[cell].push(region));
    }
    let (mut flood, mut holding) = (Flood::new(graph), vec![Vec::new(); graph.nodes()]);
    let mut regions = Vec::new();
    for (region, (seeds, limit)) in seeds.iter().zip(limits).enumerate() {
        let zone =
            reach(graph, &mut flood, seeds, &limit, |it| claims[it].iter().all(|&by| by == region));
        call.context.pay(20 * zone.len())?;
        let size = if let Limit::Size(size) = limit { size } else { i64::MAX };
        let bits = grow(call.context, &parting, (seeds, &zone), size)?;
        let geometry = call.context.geometry()?;
        zone.iter().zip(&bits).for_each(|(&cell, bit)| holding[cell].push(bit.clone()));
        let pairs =
            zone.iter().zip(bits).map(|(&cell, bit)| (geometry.value(cell), Value::Term(bit)));
        regions.push(Value::keyed(pairs.collect(), Some(Value::Bool(false)))?);
    }
    state(call.context, "the regions", parting.cover(holding).collect::<Result<_>>()?)?;
    Value::list(regions)
}

/// The cells that a region could have, in order.
fn reach(
    graph: &Graph,
    flood: &mut Flood,
    seeds: &[usize],
    limit: &Limit,
    is_free: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let mut zone = seeds.to_vec();
    match limit {
        Limit::Cells(cells) => {
            let cells = hashbrown::HashSet::<&usize>::from_iter(cells);
            flood.run(graph, seeds[0], |_, next| is_free(next) && cells.contains(&next), |_| false);
            zone.extend(&flood.reached);
        }
        &Limit::Size(size) => {
            flood.run(graph, seeds[0], |_, next| is_free(next), |_| false);
            let is_near = |&cell: &usize| (flood.path([cell, seeds[0]]).count() as i64) < size;
            zone.extend(&flood.reached[..flood.reached.partition_point(is_near)]);
        }
    }
    zone.sort_unstable();
    zone.dedup();
    zone
}

/// States one region, and returns a bit for each cell of its zone.
fn grow(
    context: &mut Context,
    parting: &Parting,
    (seeds, zone): (&[usize], &[usize]),
    size: i64,
) -> Result<Vec<Term>> {
    let seed = Place::of_cell(context.geometry()?.grid.position(seeds[0]));
    let name = format!("the region of {seed}");
    let bits = zone.iter().map(|cell| bit(context, &name, seeds.contains(cell).into()));
    let bits: Vec<Term> = bits.collect::<Result<_>>()?;
    let tests = |value| -> Result<Vec<Term>> {
        bits.iter().map(|bit| bit.clone().among(Values::single(value))).collect()
    };
    let (outside, inside) = (tests(0)?, tests(1)?);
    let (mut conditions, mut ends) = (Vec::new(), Vec::new());
    for (at, &cell) in zone.iter().enumerate() {
        for &(edge, next) in &parting.graph.incident[cell] {
            let other = zone.binary_search(&next).ok();
            let goes_on = other.map_or(FALSE, |other| inside[other].clone());
            conditions.push(Term::any(vec![
                outside[at].clone(),
                parting.leaves(edge, next)?,
                goes_on,
            ])?);
            let Some(other) = other.filter(|&other| at < other) else { continue };
            ends.push([at, other]);
            if let Some(borders) = &parting.borders {
                let ways = vec![outside[at].clone(), outside[other].clone(), borders[edge].not()?];
                conditions.push(Term::any(ways)?);
            }
        }
    }
    let links = Arc::new(Graph::new(zone.len(), ends).links());
    conditions.push(Term::condition(Op::Connected(links), inside)?);
    let total = Term::sum(bits.iter().map(|bit| (1, bit.clone())))?;
    conditions
        .push(total.compare(Comparison::AtMost, Term::Const(size.clamp(-1, zone.len() as i64)))?);
    state(context, &name, conditions).map(|()| bits)
}

fn tile(mut call: Call) -> Result<Value> {
    let parting = Parting::of(&mut call)?;
    let graph = &parting.graph;
    let (mut holding, mut joining) =
        (vec![Vec::new(); graph.nodes()], vec![Vec::new(); graph.ends.len()]);
    let (mut used, mut conditions) = (Vec::new(), Vec::new());
    for piece in call.args[1].items()? {
        let geometry = call.context.geometry()?;
        let mut cells = piece.leaves(|cell| geometry.index(cell))?;
        cells.sort_unstable();
        if cells.is_empty() || cells.windows(2).any(|two| two[0] == two[1]) {
            fail!("a piece is a list of different cells");
        }
        let is_used = bit(call.context, "a piece", 0)?;
        for &cell in &cells {
            holding[cell].push(is_used.clone());
            let within = graph.incident[cell]
                .iter()
                .filter(|it| cell < it.1 && cells.binary_search(&it.1).is_ok());
            within.for_each(|&(edge, _)| joining[edge].push(is_used.clone()));
        }
        used.push((piece, Value::Term(is_used)));
    }
    for (pieces, border) in joining.into_iter().zip(parting.borders.iter().flatten()) {
        conditions.push(add_up_to(pieces, &border.not()?)?);
    }
    conditions.extend(parting.cover(holding).collect::<Result<Vec<_>>>()?);
    state(call.context, "the pieces", conditions)?;
    Value::keyed(used, None)
}
