//! The clues that stand outside the grid.

use super::Writer;
use crate::engine::Var;
use crate::formats::export::houses::End;
use crate::formats::export::needs;
use crate::formats::model_text::CellName;
use crate::network::transcript::Call;
use crate::network::transcript::Datum::{self, Number};

/// The types that take a clue for each end of a line.
const TWO_ENDED: [(&str, &str); 5] = [
    ("x_sum", "XSum"),
    ("skyscraper", "Skyscraper"),
    ("hidden_skyscraper", "HiddenSkyscraper"),
    ("numbered_room", "NumberedRoom"),
    ("full_rank", "FullRank"),
];

impl Writer<'_> {
    pub(super) fn outside(&mut self, Call { rule, arguments, .. }: &Call) -> Option<String> {
        let board = &self.board;
        let id = |End { is_row, number, .. }| format!("{}{number}", if is_row { 'R' } else { 'C' });
        let (place, item) = match (&**rule, &arguments[..]) {
            ("little_killer", [Number(total), Datum::Var(first), step]) => {
                let start = board.cells(&[self.start_of_diagonal(*first, step)?])?;
                (format!("LittleKiller{start}"), format!(".LittleKiller~{total}{start}"))
            }
            ("sandwich", [Number(total @ 0..), line, Number(0)]) if *board.values.start() == 1 => {
                let line = id(board.houses.end(&line.vars()?)?);
                (format!("Sandwich{line}"), format!(".Sandwich~{total}~{line}"))
            }
            (_, [Number(clue @ 1..), line, options @ ..]) => {
                let name = TWO_ENDED.iter().find(|it| it.0 == rule)?.1;
                let end = board.houses.end(&line.vars()?)?;
                needs(matches!(name, "XSum" | "FullRank") || board.values.contains(clue))?;
                match (name, options) {
                    ("FullRank", [Number(ties)]) => {
                        needs(*self.ties.get_or_insert(*ties == 1) == (*ties == 1))?
                    }
                    _ => needs(options.iter().all(|option| *option == Number(0)))?,
                }
                let clues = if end.is_far { format!("~{clue}") } else { format!("{clue}~") };
                (format!("{name}{}{}", id(end), end.is_far), format!(".{name}~{}~{clues}", id(end)))
            }
            _ => return None,
        };
        needs(self.places.insert(place)).map(|()| item)
    }

    /// ISS knows each diagonal of two cells or more by one end, whose side says which way it runs.
    fn start_of_diagonal(&self, first: Var, step: &Datum) -> Option<Var> {
        let (grid, cells) = (self.board.houses.grid, self.board.houses.diagonal(first, step)?);
        let is_start = |&[CellName(row, column), next]: &[CellName; 2]| {
            let (is_bottom, is_right) = (row == grid.height as i32, column == grid.width as i32);
            let step = match (row, column) {
                (_, 1) => (1, 1),
                (1, _) => (1, -1),
                _ if is_right && !is_bottom => (-1, -1),
                _ if is_bottom && !is_right => (-1, 1),
                _ => return false,
            };
            next == CellName(row + step.0, column + step.1)
        };
        let (&opening, &[before, last]) = cells.first_chunk().zip(cells.last_chunk())?;
        let [CellName(row, column), _] = [opening, [last, before]].into_iter().find(is_start)?;
        grid.cell(row.into(), column.into())
    }
}
