//! Shaving: each value of a variable is tried under the other rules, and every variable is
//! narrowed to the union of what the surviving trials leave it. That removes the values that fail.
//!
//! It goes on until nothing more is removed. The last trials of each variable, made on the final
//! domains, also tell a policy how much work it would leave.

mod lanes;
mod serial;
mod store;

use super::Rule;
use super::halt::Halt;
use crate::presolve::Compiled;
use crate::stop::{Stopped, Watch};
use lanes::InLanes;
use serial::Serial;
pub(super) use store::TrialStore;

pub(super) struct Shaver {
    /// By variable, or empty if they are not wanted: the share of the search space that its trials
    /// leave, added up. The space is the product of the sizes of all domains.
    pub estimates: Vec<f64>,
    way: Way,
}

enum Way {
    Serial(Serial),
    InLanes(Box<InLanes>),
}

impl Shaver {
    /// `rules` are given if they are all that trials run under.
    pub fn new(compiled: &Compiled, rules: Option<&[Rule]>) -> Self {
        let way = match rules.and_then(|rules| InLanes::new(compiled, rules)) {
            Some(lanes) => Way::InLanes(Box::new(lanes)),
            None => Way::Serial(Serial::new(compiled.network.len())),
        };
        Self { estimates: Vec::new(), way }
    }

    /// The store must be at the fixpoint of its rules.
    pub fn shave(&mut self, store: &mut impl TrialStore, watch: &mut Watch) -> Result<(), Halt> {
        match &mut self.way {
            Way::Serial(serial) => serial.shave(store, &mut self.estimates, watch),
            Way::InLanes(lanes) => lanes.shave(store, &mut self.estimates, watch),
        }
    }

    /// Makes the trials for the estimates alone, and removes nothing.
    pub fn survey(
        &mut self,
        store: &mut impl TrialStore,
        watch: &mut Watch,
    ) -> Result<(), Stopped> {
        match &mut self.way {
            Way::Serial(serial) => serial.survey(store, &mut self.estimates, watch),
            Way::InLanes(lanes) => lanes.survey(store, &mut self.estimates, watch),
        }
    }
}
