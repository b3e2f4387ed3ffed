//! Symmetries of a grid, and the clues that they tie together.

use crate::error::{Error, Result};
use crate::named::Named;
use crate::network::Network;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Symmetry {
    #[default]
    None,
    Rotate180,
    Rotate90,
    Mirror,
    Flip,
    Diagonal,
    AntiDiagonal,
    Full,
}

impl Named for Symmetry {
    const KIND: &str = "symmetry";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::None, "none", "Clues go one by one (default)"),
        (Self::Rotate180, "rotate180", "The same after a half turn"),
        (Self::Rotate90, "rotate90", "The same after a quarter turn"),
        (Self::Mirror, "mirror", "Left mirrors right"),
        (Self::Flip, "flip", "Top mirrors bottom"),
        (Self::Diagonal, "diagonal", "Mirrored in the diagonal from the top left"),
        (Self::AntiDiagonal, "anti-diagonal", "Mirrored in the diagonal from the top right"),
        (Self::Full, "full", "All of these at once"),
    ];
}

/// A motion of a square is any mix of these three, in this order.
const TRANSPOSE: u8 = 1;
const MIRROR: u8 = 2;
const FLIP: u8 = 4;
const HALF_TURN: u8 = MIRROR | FLIP;

impl Symmetry {
    /// All its motions but standing still.
    fn motions(self) -> &'static [u8] {
        match self {
            Self::None => &[],
            Self::Rotate180 => &[HALF_TURN],
            Self::Rotate90 => &[TRANSPOSE | MIRROR, HALF_TURN, TRANSPOSE | FLIP],
            Self::Mirror => &[MIRROR],
            Self::Flip => &[FLIP],
            Self::Diagonal => &[TRANSPOSE],
            Self::AntiDiagonal => &[TRANSPOSE | HALF_TURN],
            Self::Full => &[1, 2, 3, 4, 5, 6, 7],
        }
    }

    /// Fails if the network's grid does not have the symmetry itself.
    pub(super) fn on(self, network: &Network) -> Result<Images> {
        let positions = network.positions();
        let images_under = |&motion: &u8| {
            let (grid, mut cells) = (network.grid()?, Vec::new());
            let mut images: Vec<usize> = (0..network.variables().len()).collect();
            for (at, cell) in grid.cells.iter().enumerate() {
                let (mut row, mut column) = (at / grid.width, at % grid.width);
                if motion & TRANSPOSE != 0 {
                    (row, column) = (grid.width == grid.height).then_some((column, row))?;
                }
                column = if motion & MIRROR != 0 { grid.width - 1 - column } else { column };
                row = if motion & FLIP != 0 { grid.height - 1 - row } else { row };
                cells.push(row * grid.width + column);
                if let Some(cell) = cell {
                    let image = grid.cells[row * grid.width + column]?;
                    images[positions[cell.index()]?] = positions[image.index()]?;
                }
            }
            Some((images, cells))
        };
        let all = self.motions().iter().map(images_under).collect::<Option<(_, _)>>();
        all.map(|(positions, cells)| Images { positions, cells }).ok_or_else(|| {
            Error::unsuitable(format!("the model has no grid with the symmetry `{}`", self.name()))
        })
    }
}

/// By motion: where each position in a solution goes, and each index of the grid.
pub(super) struct Images {
    positions: Vec<Vec<usize>>,
    cells: Vec<Vec<usize>>,
}

impl Images {
    pub fn is_trivial(&self) -> bool {
        self.positions.is_empty()
    }

    /// An index of the grid, with its images.
    pub fn orbit(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.cells.iter().map(move |images| images[cell]).chain([cell])
    }

    /// The same for two sets of positions exactly if some motion takes one to the other.
    pub fn canonical(&self, positions: Vec<usize>) -> Vec<usize> {
        let moved = |images: &Vec<usize>| {
            let mut moved: Vec<usize> = positions.iter().map(|&at| images[at]).collect();
            moved.sort_unstable();
            moved
        };
        self.positions
            .iter()
            .map(moved)
            .min()
            .into_iter()
            .chain([positions])
            .min()
            .unwrap_or_default()
    }
}
