//! The items that declare the grid, its regions and the extra cells, and what ISS calls each cell.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::NEVER;
use crate::engine::Var;
use crate::formats::export::Refusal;
use crate::formats::export::houses::Houses;
use crate::formats::import::iss::{LABELS, MAX_CELLS, MAX_SIDE, MAX_VALUES, cell_id, squarest_box};
use crate::network::Network;
use crate::network::transcript::Transcript;

const PIECE_NAMES: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

pub(super) struct Board<'t> {
    pub houses: Houses<'t>,
    pub network: &'t Network,
    /// Every cell of ISS has these.
    pub values: RangeInclusive<i64>,
    /// Rows and columns may repeat digits.
    pub is_raw: bool,
    /// Its regions have so many cells.
    pub area: usize,
    pub has_boxes: bool,
    /// Its regions are those that the library's rules go by, and cover the grid.
    pub has_regions: bool,
    /// By cell: the label of its chaos region, if there are any.
    pub labels: Vec<Var>,
    /// The extra cells: the prefix, the members and the width of each group.
    pub groups: Vec<(String, Vec<Var>, usize)>,
    pub ids: HashMap<Var, String>,
}

impl<'t> Board<'t> {
    /// It comes with the items that declare it.
    pub fn new(transcript: &'t Transcript) -> Result<(Self, Vec<String>), Refusal> {
        let (houses, network) = (Houses::new(transcript, MAX_SIDE)?, &transcript.network);
        let (grid, (low, high), lines) = (houses.grid, houses.grid.bounds(), houses.lines());
        let is_run = grid.values.runs().len() == 1 && grid.values.len() <= MAX_VALUES as u64;
        if !is_run || !(0..=1).contains(&low) {
            return Err(vec![format!("digits that are no run of up to {MAX_VALUES} from 0 or 1")]);
        } else if network.variables().len() > MAX_CELLS {
            return Err(vec![format!("more than {MAX_CELLS} variables")]);
        }
        let side = grid.height.max(grid.width);
        let is_raw = !houses.differ(&lines) || grid.values.len() < side as u64;
        let kind = match is_raw {
            true => format!("~{low}-{high}~Raw"),
            false if (low, high) != (1, side as i64) => format!("~{low}-{high}"),
            false => String::new(),
        };
        let mut items = vec![format!(".Shape~{}x{}{kind}", grid.height, grid.width)];
        let ids = grid.vars().enumerate().map(|(at, var)| (var, cell_id(at, grid.width))).collect();
        let (values, labels, groups) = (low..=high, Vec::new(), Vec::new());
        let mut board = Self {
            houses,
            network,
            values,
            is_raw,
            area: side,
            has_boxes: false,
            has_regions: false,
            labels,
            groups,
            ids,
        };
        if !is_raw {
            board.houses.imply(&lines);
            board.declare_regions(&mut items);
            board.declare_lacks();
        }
        board.declare_variables(&mut items)?;
        Ok((board, items))
    }

    /// Boxes, pieces and chaos regions must be of one size. Any others are left to be plain groups.
    fn declare_regions(&mut self, items: &mut Vec<String>) {
        let (grid, mut area) = (self.houses.grid, None);
        let mut takes_area = |own: usize| {
            (2..=grid.values.len() as usize).contains(&own) && *area.get_or_insert(own) == own
        };
        if let Some(labels) = self.houses.calls.iter().find_map(|call| self.labels_of(call))
            && takes_area(labels.len() / self.network.values(labels[0]).len() as usize)
        {
            self.ids
                .extend(labels.iter().zip(1..).map(|(&var, at)| (var, format!("{LABELS}{at}"))));
            self.labels = labels;
        }
        let (boxes, pieces) = (self.houses.noted("box"), self.houses.noted("jigsaw"));
        let tiling = |area| {
            let (height, width) = squarest_box(grid.height, grid.width, area)?;
            let corner = |at| (at / grid.width / height, at % grid.width / width);
            Some(self.houses.grouped(corner))
        };
        let boxes = boxes
            .filter(|all| tiling(all[0].len()).as_ref() == Some(all) && takes_area(all[0].len()));
        let pieces = pieces.filter(|all| {
            let (area, spare) = (all[0].len(), grid.cells.len() - all.concat().len());
            // The cells in no piece share a name, and must not pass for one.
            let is_even = all.iter().all(|piece| piece.len() == area) && spare != area;
            is_even && all.len() < PIECE_NAMES.len() && takes_area(area)
        });
        items.extend(boxes.is_none().then(|| ".NoBoxes".to_owned()));
        let area = area.unwrap_or(self.area);
        items.extend((area != self.area).then(|| format!(".RegionSize~{area}")));
        if let Some(pieces) = &pieces {
            let piece =
                |cell| pieces.iter().position(|it| it.contains(&cell)).unwrap_or(pieces.len());
            let names = grid.vars().map(|cell| char::from(PIECE_NAMES[piece(cell)]));
            items.push(format!(".Jigsaw~{}", String::from_iter(names)));
        }
        (self.area, self.has_boxes) = (area, boxes.is_some());
        let own =
            boxes.as_ref().or(pieces.as_ref()).filter(|all| all.len() * area == grid.cells.len());
        self.has_regions = own.is_some() && own == self.houses.regions().as_ref();
        [boxes, pieces].iter().flatten().for_each(|regions| self.houses.imply(regions));
    }

    /// `~R1C1~R1C2`. A helper has no id, as ISS would count its values among the solutions.
    pub fn ids(&self, vars: &[Var]) -> Option<String> {
        vars.iter().map(|var| Some(format!("~{}", self.ids.get(var)?))).collect()
    }

    /// The same for at least one, and none a label. ISS numbers chaos regions in its own way.
    pub fn cells(&self, vars: &[Var]) -> Option<String> {
        self.ids(vars).filter(|_| !vars.is_empty() && !vars.iter().any(|&var| self.is_label(var)))
    }

    pub fn is_label(&self, var: Var) -> bool {
        self.labels.binary_search(&var).is_ok()
    }

    pub fn given(&self, var: Var, allows: impl Fn(i64) -> bool) -> Option<String> {
        let values = self.network.values(var).iter().filter(|&value| allows(value));
        let (cell, values) =
            (self.cells(&[var])?, String::from_iter(values.map(|it| format!("_{it}"))));
        Some(if values.is_empty() { NEVER.to_owned() } else { format!(".{cell}{values}") })
    }
}
