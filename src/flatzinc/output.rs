//! A solution, as MiniZinc reads it back.

use std::io::Write;

use crate::engine::Var;

#[derive(Debug, Default)]
pub(crate) struct Outputs(pub(super) Vec<Item>);

#[derive(Debug)]
pub(super) struct Item {
    pub name: String,
    /// The first and the last index of each. A lone variable has none.
    pub dimensions: Vec<(i64, i64)>,
    pub is_boolean: bool,
    pub vars: Vec<Var>,
}

impl Outputs {
    /// A line for each variable or array.
    pub fn write(&self, assignment: &[i64], out: &mut Vec<u8>) {
        for Item { name, dimensions, is_boolean, vars } in &self.0 {
            let _ = write!(out, "{name} = ");
            if !dimensions.is_empty() {
                let ranges = dimensions.iter().map(|(first, last)| format!("{first}..{last}, "));
                let _ = write!(out, "array{}d({}[", dimensions.len(), String::from_iter(ranges));
            }
            for (at, var) in vars.iter().enumerate() {
                let (comma, value) = (if at > 0 { ", " } else { "" }, assignment[var.index()]);
                let _ = if *is_boolean {
                    write!(out, "{comma}{}", value == 1)
                } else {
                    write!(out, "{comma}{value}")
                };
            }
            out.extend_from_slice(if dimensions.is_empty() { b";\n" } else { b"]);\n" });
        }
    }
}
