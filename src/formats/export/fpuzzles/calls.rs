//! The calls that f-puzzles has a key for. Each gives `None` where the two could differ in meaning.

use serde_json::{Value as Json, json};

use super::{Writer, drawings, id, push};
use crate::engine::Var;
use crate::formats::export::houses::End;
use crate::formats::export::needs;
use crate::formats::import::fpuzzles::{CLUES, Form, NEGATIVES, SWITCHES};
use crate::formats::model_text::CellName;
use crate::network::transcript::{Call, Datum};

impl Writer<'_> {
    /// For a rule about the whole grid.
    pub(super) fn switch(&mut self, call: &Call) -> Option<()> {
        let marks = |topic, rules: &[&str]| {
            self.houses.accounts_for(topic, |call| rules.contains(&&*call.rule).into())
        };
        let has_dots =
            || marks("dot", &["white_dot", "black_dot"]) && marks("ratio", &["black_dot"]);
        let rules = match (&*call.rule, &call.arguments[..]) {
            ("all_dots_given", _) if has_dots() => vec!["non_consecutive", "all_black_dots_given"],
            ("all_black_dots_given", _) if !has_dots() => return None,
            ("all_xv_given", _) if !marks("xv", &["x_mark", "v_mark"]) => return None,
            ("non_consecutive", [Datum::Number(0)]) if !marks("dot", &[]) => return None,
            ("non_consecutive", _) if !has_dots() => return None,
            ("disjoint_groups", [by_box]) if !self.has_regions || by_box.number()? != 0 => {
                return None;
            }
            (rule, _) => vec![rule],
        };
        for rule in rules {
            match SWITCHES.iter().find(|switch| switch.1 == rule) {
                Some((key, _)) => self.json[key] = true.into(),
                None => push(
                    &mut self.json,
                    "negative",
                    NEGATIVES.iter().find(|it| it.1 == rule)?.0.into(),
                ),
            }
        }
        Some(())
    }

    pub(super) fn clue(&mut self, call: &Call) -> Option<()> {
        let rule = match &*call.rule {
            "x_mark" | "v_mark" => "",
            "pill_arrow" => "arrow",
            rule => rule,
        };
        let &(key, form, _) = CLUES.iter().find(|clue| clue.2 == rule)?;
        for clue in self.items(call, form)? {
            push(&mut self.json, key, clue);
        }
        let mut shapes = call.shapes.iter().filter(|_| drawings::ADDED_KEYS.contains(&key));
        shapes.try_for_each(|shape| drawings::add(&mut self.json, self.side, shape, Some(key)))
    }

    /// What a call is in the list of its key, unless the key cannot say it.
    fn items(&self, Call { rule, arguments, .. }: &Call, form: Form) -> Option<Vec<Json>> {
        let ids = |cells: &Datum| self.ids(&cells.vars()?);
        let label =
            |number: &Datum, least| Some(number.number().filter(|&it| it >= least)?.to_string());
        Some(vec![match (form, &arguments[..]) {
            (Form::Marked, [cells]) => {
                let marks = |call: &Call| {
                    if call.rule == *rule { call.arguments[0].items().len() } else { 0 }
                };
                needs(matches!(&**rule, "odd" | "even") || self.houses.accounts_for(rule, marks))?;
                return Some(ids(cells)?.iter().map(|cell| json!({ "cell": cell })).collect());
            }
            (Form::Area, [cells]) if rule != "box_indexer" || self.has_regions => {
                json!({ "cells": ids(cells)? })
            }
            (Form::Path(_) | Form::Strand, [cells, options @ ..]) => {
                let usual = if rule == "modular" { 3 } else { self.side as i64 / 2 };
                needs(options.iter().all(|option| option.number() == Some(usual)))?;
                json!({ "lines": [ids(cells)?] })
            }
            (Form::RegionPath, [cells, as_listed]) if self.has_regions => {
                let line = ids(cells)?;
                needs(line.first() != line.last() || as_listed.number()? == 1)?;
                json!({ "lines": [line] })
            }
            (Form::Whisper, [cells, gap]) => {
                json!({ "lines": [ids(cells)?], "value": label(gap, 1)? })
            }
            (Form::Dot(_), [a, b, number]) => {
                let mut dot = json!({ "cells": [ids(a)?[0], ids(b)?[0]] });
                let usual = if rule == "black_dot" { 2 } else { 1 };
                if number.number()? != usual {
                    dot["value"] = label(number, 1)?.into();
                }
                dot
            }
            (Form::Xv, [a, b]) => {
                json!({ "cells": [ids(a)?[0], ids(b)?[0]], "value": rule[..1].to_uppercase() })
            }
            (Form::Cage, [Datum::None, cells]) => json!({ "cells": ids(cells)? }),
            (Form::Cage, [total, cells]) => {
                let whole = self.side * (self.side + 1) / 2;
                needs(cells.items().len() != self.side || total.number()? == whole as i64)?;
                json!({ "cells": ids(cells)?, "value": label(total, 1)? })
            }
            (Form::LittleKiller, [total, Datum::Var(first), step]) => {
                let (cells, step) = (self.houses.diagonal(*first, step)?, step.numbers()?);
                let before = CellName(cells[0].0 - step[0] as i32, cells[0].1 - step[1] as i32);
                let direction =
                    [if step[0] < 0 { "U" } else { "D" }, if step[1] < 0 { "L" } else { "R" }];
                json!({
                    "cell": id(before), "cells": Vec::from_iter(cells.into_iter().map(id)),
                    "direction": direction.concat(), "value": label(total, 1)?,
                })
            }
            (Form::Outside, [number, line] | [number, line, Datum::Number(0)]) => {
                let End { is_row, number: along, is_far } = self.houses.end(&line.vars()?)?;
                let beside = if is_far { self.side as i32 + 1 } else { 0 };
                let cell = if is_row { CellName(along, beside) } else { CellName(beside, along) };
                json!({ "cell": id(cell), "value": label(number, 0)? })
            }
            (Form::Arrow, [bulb, shaft, sorts @ ..]) => {
                let (mut bulb, shaft) = (bulb.vars()?, shaft.vars()?);
                if sorts == [Datum::Number(1)] {
                    bulb.sort_unstable();
                }
                let CellName(row, column) = self.houses.name(*shaft.first()?)?;
                let distance = |&&cell: &&Var| {
                    self.houses.name(cell).map(|it| (it.0 - row).abs() + (it.1 - column).abs())
                };
                let line = [&[*bulb.iter().min_by_key(distance)?], &shaft[..]].concat();
                json!({ "cells": self.ids(&bulb)?, "lines": [self.ids(&line)?] })
            }
            (Form::Clone, [cells, copy]) => {
                json!({ "cells": ids(cells)?, "cloneCells": ids(copy)? })
            }
            (Form::Quadruple, [Datum::Var(corner), digits]) => {
                let CellName(row, column) = self.houses.name(*corner)?;
                let square = [0, 1, 2, 3].map(|at| id(CellName(row + at / 2, column + at % 2)));
                json!({ "cells": square, "values": digits.numbers()? })
            }
            _ => return None,
        }])
    }
}
