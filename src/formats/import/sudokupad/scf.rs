//! SudokuPad's form for a 9x9 grid: its givens, packed, and then a letter for each option.

use crate::formats::import::board::Board;
use crate::formats::import::{Import, Omissions, model};
use crate::formats::model_text::usual_regions;

const SIDE: usize = 9;
/// The place of a symbol is a digit, plus ten for each empty cell after it.
const SYMBOLS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";

pub fn read(data: &str, mut omissions: Omissions) -> Result<Import, String> {
    let (mut givens, mut symbols) = (Vec::new(), data.chars().peekable());
    while let Some(symbol) = symbols.next_if(|&it| it != '*' && givens.len() < SIDE * SIDE) {
        let code = SYMBOLS.find(symbol).ok_or_else(|| format!("{symbol:?} is no cell of `scf`"))?;
        givens.push(Some(code as i64 % 10).filter(|&digit| digit != 0));
        givens.resize(givens.len() + code / 10, None);
    }
    if symbols.next_if_eq(&'*').is_none() && givens.len() < SIDE * SIDE {
        return Err("the data of this link is cut short; copy the whole link again".to_owned());
    }
    givens.resize(SIDE * SIDE, None);
    let (mut title, mut author, mut calls) = (String::new(), String::new(), String::new());
    while let Some(option) = symbols.next() {
        // A star ends a text, and two stand for one.
        let mut text = || {
            let next =
                || symbols.next().filter(|&it| it != '*' || symbols.next_if_eq(&'*').is_some());
            String::from_iter(std::iter::from_fn(next))
        };
        match option {
            't' => title = text(),
            'a' => author = text(),
            'w' => calls += "windoku()\n",
            'x' => calls += "diagonals()\n",
            _ => omissions.refuse(format!("the `scf` option {option:?} is unknown"))?,
        }
    }
    let regions = usual_regions(SIDE).map(|region| Some(region as u64)).collect();
    let board = Board { regions, givens, ..Board::new(SIDE, SIDE, 1..=SIDE as i64)? };
    let paragraphs = [board.paragraphs(false), vec![calls]].concat();
    Ok(omissions.into_import(model([&title, &author, ""], paragraphs), None))
}
