//! The tests on public puzzles include this file too, so it uses nothing of the crate's.

use rand::Rng;
use rand::seq::SliceRandom;

/// The same Sudoku with its bands, stacks, lines and digits shuffled, and perhaps transposed.
pub fn isomorph(puzzle: &str, random: &mut impl Rng) -> String {
    let mut shuffled = |len: usize| {
        let mut items: Vec<usize> = (0..len).collect();
        items.shuffle(random);
        items
    };
    let (digits, strides) = (shuffled(9), [[9, 1], [1, 9]][shuffled(2)[0]]);
    let [rows, columns] = strides.map(|stride| {
        let lines = |band: usize| shuffled(3).into_iter().map(move |at| (3 * band + at) * stride);
        Vec::from_iter([0, 1, 2].map(lines))
    });
    let [rows, columns] = [rows, columns].map(|mut bands| {
        bands.shuffle(random);
        Vec::from_iter(bands.into_iter().flatten())
    });
    let cells = rows.iter().flat_map(|row| columns.iter().map(move |column| row + column));
    let relabel = |cell: usize| match puzzle.as_bytes()[cell] {
        digit @ b'1'..=b'9' => char::from(b'1' + digits[usize::from(digit - b'1')] as u8),
        _ => '.',
    };
    cells.map(relabel).collect()
}
