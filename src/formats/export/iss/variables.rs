//! Makes extra cells of the variables that are off the grid.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::board::Board;
use crate::engine::Var;
use crate::formats::export::Refusal;
use crate::formats::import::iss::MAX_SIDE;
use crate::formats::model_text::unique;
use crate::network::transcript::{Call, Datum};

/// The prefixes of the digits that rows, columns and boxes lack under `Doppelganger`.
const LACKS: [&str; 3] = ["DGC", "DGR", "DGB"];

impl Board<'_> {
    /// Whether they are variables of the solution that have no id yet, each listed once.
    fn are_spare(&self, vars: &[Var]) -> bool {
        let is_spare =
            |var: &Var| !self.ids.contains_key(var) && self.network.variables().contains(var);
        vars.iter().all(is_spare) && unique(vars).len() == vars.len()
    }

    /// Those of a call of `chaos_regions`, if ISS can take them for its own.
    pub(super) fn labels_of(&self, call: &Call) -> Option<Vec<Var>> {
        let labels = labels(call)?;
        let names = self.network.values(*labels.first()?);
        let are_alike = labels.iter().all(|&label| self.network.values(label) == names);
        let fits = names.len() <= self.houses.grid.values.len();
        (are_alike && fits && labels.is_sorted() && self.are_spare(&labels)).then_some(labels)
    }

    pub(super) fn has_labels(&self, call: &Call) -> bool {
        labels(call).is_some_and(|labels| labels == self.labels)
    }

    pub(super) fn declare_lacks(&mut self) {
        let fits = |lacks: &Vec<(Var, String)>| {
            let side = self.houses.grid.width;
            self.area == side
                && lacks.len() == side * (2 + usize::from(self.has_boxes))
                && self.are_spare(&Vec::from_iter(lacks.iter().map(|lack| lack.0)))
        };
        let found = self.houses.calls.iter().filter_map(|call| lacks(call)).find(fits);
        self.ids.extend(found.into_iter().flatten());
    }

    pub(super) fn has_lacks(&self, call: &Call) -> bool {
        lacks(call).is_some_and(|all| all.iter().all(|(var, id)| self.ids.get(var) == Some(id)))
    }

    /// A group for each array that is left.
    pub(super) fn declare_variables(&mut self, items: &mut Vec<String>) -> Result<(), Refusal> {
        let (network, grid) = (self.network, self.houses.grid);
        let array =
            |var: Var| network.declared(var).name.split(['[', '(']).next().unwrap_or_default();
        let spare = network.variables().iter().copied().filter(|var| !self.ids.contains_key(var));
        let spare = Vec::from_iter(spare);
        for (at, members) in spare.chunk_by(|&a, &b| array(a) == array(b)).enumerate() {
            let letters = "Z".repeat(at / 26) + &char::from(b'A' + (at % 26) as u8).to_string();
            let (len, width) = (members.len(), self.width_for(members));
            let size = width.map_or(len.to_string(), |width| format!("{}x{width}", len / width));
            let label = utf8_percent_encode(array(members[0]), NON_ALPHANUMERIC);
            items.push(format!(".Var~{letters}~{label}~{size}"));
            let prefix = format!("V{letters}");
            let id = |number| if len == 1 { prefix.clone() } else { format!("{prefix}{number}") };
            self.ids.extend(members.iter().copied().zip((1..).map(id)));
            self.groups.push((prefix, members.to_vec(), width.unwrap_or(grid.width)));
        }
        for &var in network.variables().iter().filter(|&&var| !self.is_label(var)) {
            let (values, (low, high)) = (network.values(var), network.bounds(var));
            if !self.values.contains(&low) || !self.values.contains(&high) {
                return Err(vec![format!("`{}`, whose values are not all digits", array(var))]);
            } else if *values != grid.values {
                items.extend(self.given(var, |_| true));
            }
        }
        Ok(())
    }

    /// The width of a group matters only to an area that must be connected in it.
    fn width_for(&self, members: &[Var]) -> Option<usize> {
        let width = |call: &&Call| {
            let [_, cells, Datum::Number(width), _] = &call.arguments[..] else { return None };
            let is_meant = call.rule == "connected_area" && cells.lists()?.concat() == members;
            usize::try_from(*width).ok().filter(|_| is_meant)
        };
        let mut widths = self.houses.calls.iter().filter_map(width);
        widths.find(|&width| width <= MAX_SIDE && members.len().is_multiple_of(width))
    }
}

fn labels(call: &Call) -> Option<Vec<Var>> {
    Some(call.arguments.first().filter(|_| call.rule == "chaos_regions")?.lists()?.concat())
}

/// The variables of a call of `doppelganger`, each with the id that it would have.
fn lacks(call: &Call) -> Option<Vec<(Var, String)>> {
    let lists = call.arguments.iter().filter(|_| call.rule == "doppelganger").map(Datum::vars);
    let lists = lists.collect::<Option<Vec<_>>>().filter(|lists| lists.len() == LACKS.len())?;
    let named = |(list, prefix): (Vec<Var>, &'static str)| {
        list.into_iter().zip((1..).map(move |number| format!("{prefix}{number}")))
    };
    Some(lists.into_iter().zip(LACKS).flat_map(named).collect())
}
