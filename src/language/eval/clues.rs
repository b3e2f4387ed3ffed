//! Runs the top level of a file, and records where each clue is written and what it posted.

use std::ops::Range;
use std::sync::Arc;

use super::{Evaluator, fog};
use crate::language::diagnostic::{Result, Span};
use crate::language::file::{File, line_ends};
use crate::language::syntax::{Statement, StatementKind};
use crate::network::{Clue, Erasure, Look, Origin, Passage};

/// An error is slow to make, so only so many are deferred.
const STEPS_PER_ERROR: u64 = 20_000;

impl Evaluator<'_> {
    /// Each statement is one clue if the file `holds_clues`, and otherwise a rule of the game.
    pub(super) fn run_top_level(
        &mut self,
        statements: &[Statement],
        file: &File,
        holds_clues: bool,
    ) -> Result<()> {
        use StatementKind::{Constrain, Edges, For, If, Objective, Variables};
        let (mut line, mut counted) = (1, 0);
        for statement in statements {
            let objective = self.as_objective(statement, file)?;
            let statement @ Statement { kind, span } = objective.as_ref().unwrap_or(statement);
            let clue = holds_clues.then(|| {
                line += line_ends(&file.text[counted..span.start as usize]);
                counted = span.start as usize;
                Arc::new(Clue { text: file.text[span.range()].to_owned(), line })
            });
            let first = self.context.network.constraints().len();
            self.has_own_variables |=
                holds_clues && matches!(kind, Variables(_) | Edges(..) | Objective(..));
            self.context.notes.recent.clear();
            self.context.givens.clear();
            (self.has_met_draw, self.look) = (false, Look::default());
            let readings = self.context.notes.readings;
            let outcome =
                self.run_outermost(statement, Origin { clue: clue.clone(), ..Origin::default() });
            if matches!(kind, Constrain(..) | For(..) | If(..)) {
                self.look.reads_notes = self.context.notes.readings > readings;
                let posted = first..self.context.network.constraints().len();
                self.note_undrawn(*span, clue.as_ref(), posted.clone(), file);
                if let Some(clue) = clue.filter(|_| !self.was_scenery(&posted)) {
                    self.record_clue(clue, *span, posted);
                }
            }
            match outcome.map_err(|error| error.at(*span)) {
                // It may only lack a note that a later clue makes.
                Err(error) if holds_clues && self.context.notes.were_read() => {
                    self.deferred.get_or_insert(error);
                    self.pay(STEPS_PER_ERROR)?;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    /// Fog is no clue, nor is a statement that only draws, so no setter's tool takes them away.
    fn was_scenery(&self, posted: &Range<usize>) -> bool {
        let topics = &self.context.notes.recent;
        topics.iter().any(|topic| fog::is_topic(topic))
            || (self.has_met_draw && posted.is_empty() && topics.is_empty())
    }

    /// A statement that posted nothing but givens from its own text is those givens. Any other is
    /// one clue, since no part of it can be taken out alone.
    fn record_clue(&mut self, clue: Arc<Clue>, span: Span, posted: Range<usize>) {
        let givens = std::mem::take(&mut self.context.givens);
        let topics = std::mem::take(&mut self.context.notes.recent);
        let is_inside = |symbol: Span| {
            symbol.source == span.source && span.start <= symbol.start && symbol.end <= span.end
        };
        let constraints = &self.context.network.constraints()[posted.clone()];
        let is_given = !givens.is_empty()
            && topics.is_empty()
            && givens.len() == posted.len()
            && givens.is_sorted_by(|a, b| a.1.start < b.1.start)
            && givens.iter().zip(constraints).all(|((given, symbol), constraint)| {
                let origin = constraint.origin.clue.as_ref();
                is_inside(*symbol) && origin.is_some_and(|clue| Arc::ptr_eq(clue, given))
            });
        let mut record = |clue, span: Span, constraints, topics| {
            let erasure = if is_given { Erasure::Given } else { Erasure::Statement };
            let (spans, look) = (vec![span.range()], self.look);
            let passage = Passage { clue, spans, constraints, erasure, is_linked: false, look };
            self.passages.push((passage, topics));
        };
        if is_given {
            for ((given, symbol), at) in givens.into_iter().zip(posted) {
                record(given, symbol, at..at + 1, Vec::new());
            }
        } else {
            record(clue, span, posted, topics);
        }
    }
}
