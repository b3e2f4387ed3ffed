//! The calls whose types cannot stand in a branch of `Or`, and the marks that some of those read.

use super::Writer;
use crate::engine::Var;
use crate::formats::export::needs;
use crate::formats::model_text::{listed, unique};
use crate::network::transcript::Call;
use crate::network::transcript::Datum::{self, Number};

impl Writer<'_> {
    pub(super) fn lone_call(&self, call: &Call) -> Option<String> {
        let (board, houses) = (&self.board, &self.board.houses);
        let (is_sudoku, is_nine) = (!board.is_raw, board.values == (1..=9));
        let marks = |topic, types: &[&str]| {
            houses.accounts_for(topic, |call| {
                self.mark(call).is_some_and(|it| types.contains(&it.0)).into()
            })
        };
        let has_plain_boxes = houses.grid.height == houses.grid.width
            && board.has_regions
            && board.has_boxes
            && board.area as u64 == houses.grid.values.len();
        let item = match (&*call.rule, &call.arguments[..]) {
            ("rising_diagonal", _) if is_sudoku => ".Diagonal~1",
            ("falling_diagonal", _) if is_sudoku => ".Diagonal~-1",
            ("windoku", [Datum::None]) if has_plain_boxes => ".Windoku",
            ("disjoint_groups", _) if has_plain_boxes => ".DisjointSets",
            ("anti_knight", _) if is_sudoku => ".AntiKnight",
            ("anti_king", _) if is_sudoku => ".AntiKing",
            ("anti_taxicab", _) if *board.values.start() == 1 => ".AntiTaxicab",
            ("non_consecutive", [except_dots])
                if *except_dots == Number(0) || marks("dot", &[]) =>
            {
                ".AntiConsecutive"
            }
            ("global_entropy", _) if is_nine => ".GlobalEntropy",
            ("global_modular", _) if houses.grid.values.len() == 9 => ".GlobalMod",
            ("dutch_flatmates", _) if is_nine => ".DutchFlatmates",
            ("all_dots_given", _)
                if marks("dot", &["WhiteDot", "BlackDot"]) && marks("ratio", &["BlackDot"]) =>
            {
                ".StrictKropki"
            }
            ("all_xv_given", _) if marks("xv", &["X", "V"]) => ".StrictXV",
            ("no_rank_ties", _)
                if is_sudoku
                    && houses.grid.cells.len() == (houses.grid.values.len() as usize).pow(2) =>
            {
                ".FullRankTies~none"
            }
            ("chaos_regions", _) if board.has_labels(call) => ".ChaosConstruction",
            ("anti_cage", [Number(total @ 1..), cells]) => {
                return Some(format!(".RellikCage~{total}{}", board.cells(&cells.vars()?)?));
            }
            ("doppelganger", _) if board.has_lacks(call) => ".Doppelganger",
            _ => {
                let mark = self.mark(call).map(|(name, cells)| format!(".{name}{cells}"));
                return mark.or_else(|| self.on_regions(call));
            }
        };
        Some(item.to_owned())
    }

    /// The type and the cells of a mark between two cells of the grid.
    fn mark(&self, Call { rule, arguments, .. }: &Call) -> Option<(&'static str, String)> {
        let [Datum::Var(a), Datum::Var(b), options @ ..] = &arguments[..] else { return None };
        let name = match (&**rule, options) {
            ("white_dot", [Number(1)]) => "WhiteDot",
            ("black_dot", [Number(2)]) => "BlackDot",
            ("x_mark", _) => "X",
            ("v_mark", _) => "V",
            ("greater_than", _) => "GreaterThan",
            _ => return None,
        };
        self.board.houses.index(*a).and(self.board.houses.index(*b))?;
        Some((name, self.board.cells(&[*a, *b])?))
    }

    /// For the clues on regions that are to be found.
    fn on_regions(&self, Call { rule, arguments, .. }: &Call) -> Option<String> {
        let (board, grid) = (&self.board, self.board.houses.grid);
        let labels = |cells: &[Var]| {
            let labels =
                cells.iter().map(|&cell| board.labels.get(board.houses.index(cell)?).copied());
            board
                .ids(&labels.collect::<Option<Vec<_>>>()?)
                .filter(|_| unique(cells).len() == cells.len())
        };
        match (&**rule, &arguments[..]) {
            ("chaos_arrow", [Datum::Var(cell), arms, Number(offset @ 0..=1)]) => {
                let long = arms.lists()?.into_iter().filter(|arm| arm.len() > 1);
                let arms = long.map(|arm| labels(&arm)).collect::<Option<Vec<_>>>()?;
                needs(!arms.is_empty())?;
                Some(format!(".ChaosArrow{}~{offset}{}", board.cells(&[*cell])?, arms.join("~-")))
            }
            ("chaos_count", [Datum::Var(cell), among, Number(offset @ 0..=1)]) => Some(format!(
                ".ChaosCount{}~{offset}{}",
                board.cells(&[*cell])?,
                labels(&among.vars()?)?
            )),
            ("connected_area", [digits, cells, Number(width), size]) => {
                let (cells, whole) =
                    (cells.lists()?.concat(), (String::new(), grid.vars().collect(), grid.width));
                let is_meant = |group: &&(String, Vec<Var>, usize)| {
                    group.1 == cells && group.2 as i64 == *width
                };
                let (prefix, ..) = board.groups.iter().chain([&whole]).find(is_meant)?;
                let digits = digits
                    .numbers()
                    .filter(|all| all.iter().all(|it| board.values.contains(it)))?;
                let size = match size {
                    Datum::None => String::new(),
                    _ => format!("~{}", size.number().filter(|&size| size > 0)?),
                };
                Some(format!(
                    ".ConnectedValues~{prefix}~{}{size}",
                    listed(digits).replace(", ", "_")
                ))
            }
            _ => None,
        }
    }
}
