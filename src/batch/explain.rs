//! Explains or rates each puzzle.

use super::Batch;
use super::ending::Ending;
use super::run::{Case, Job, Prepared};
use super::writer::{Spacing, Writer};
use crate::error::Result;
use crate::explain::{Explainer, Extent, Rating, Verdict};
use crate::named::Named;
use crate::render::{Answer, Explained, Extras, Player, Style};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExplanationFormat {
    Text,
    Json,
    Html,
}

impl Named for ExplanationFormat {
    const KIND: &str = "format for an explanation";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Text, "text", "Numbered steps (default)"),
        (Self::Json, "json", "One JSON object for each puzzle"),
        (Self::Html, "html", "A page that plays the steps of one puzzle"),
    ];
}

/// # Explaining
impl Batch<'_> {
    /// The steps that solve each puzzle, as `text` or `json`, or those of one puzzle as `html`.
    pub fn explain(self) -> Result<Ending> {
        self.explain_to(Extent::Whole)
    }

    /// As [`explain`](Self::explain), but only the next placement and the steps that it needs.
    pub fn hint(self) -> Result<Ending> {
        self.explain_to(Extent::Hint)
    }

    /// How hard each puzzle is.
    pub fn rate(self) -> Result<Ending> {
        self.taking(&["format"])?.start()?.each(&Explaining(None))
    }

    fn explain_to(self, extent: Extent) -> Result<Ending> {
        let format: ExplanationFormat = self.chosen()?;
        let style = if format == ExplanationFormat::Json { Style::Json } else { Style::Text };
        let run = self.taking(&["format"])?.start_in(style)?;
        if format != ExplanationFormat::Html {
            return run.each(&Explaining(Some(extent)));
        }
        let (loaded, settings, mut out) = run.only("a page", Spacing::Silent)?;
        let (prepared, puzzle) = (run.prepare(&loaded, settings)?, loaded.puzzle(0));
        let (player, spell) = (Player::new(&puzzle)?, |var, value| loaded.base.spell(var, value));
        let explanation =
            Explainer::new(&prepared.strategy)?.explain(puzzle.givens(), extent, &spell)?;
        out.text.answers = player.explanation(&explanation, extent)?.into_bytes();
        let extras = &extras(&prepared, explanation.verdict);
        out.end_answer(ending(explanation.verdict), None, extras);
        let _ = out.flush(true);
        run.conclude(out.ending)
    }
}

/// With no extent, it only rates.
struct Explaining(Option<Extent>);

impl Job for Explaining {
    type Worker = Explainer;

    fn spacing(&self) -> Spacing {
        if self.0.is_some() { Spacing::Blocks } else { Spacing::Lines }
    }

    fn worker(&self, prepared: &Prepared) -> Result<Explainer> {
        Explainer::new(&prepared.strategy)
    }

    fn answer(&self, explainer: &mut Explainer, case: Case, out: &mut Writer) -> Result<()> {
        let Case { prepared, givens, .. } = case;
        if let Some(extent) = self.0 {
            let spell = |var, value| prepared.base.spell(var, value);
            let explanation = explainer.explain(givens, extent, &spell)?;
            write(out, prepared, explanation.verdict, &Explained { explanation, extent });
        } else {
            let verdict = explainer.rate(givens, Rating::HIGHEST)?;
            write(out, prepared, verdict, &verdict);
        }
        Ok(())
    }
}

fn write(out: &mut Writer, prepared: &Prepared, verdict: Verdict, answer: &impl Answer) {
    let extras = &extras(prepared, verdict);
    out.answer(&prepared.printer, answer, extras);
    out.end_answer(ending(verdict), None, extras);
}

fn extras(prepared: &Prepared, verdict: Verdict) -> Extras<'_> {
    let unread = if verdict.solutions() == 1 { &[][..] } else { &prepared.base.unread.0 };
    Extras { stats: None, unread }
}

fn ending(verdict: Verdict) -> Ending {
    match verdict {
        Verdict::Unique(_) => Ending::Done,
        Verdict::Unsolvable | Verdict::Several(..) | Verdict::Fogbound => Ending::NotSolved,
        Verdict::Stopped => Ending::TimedOut,
    }
}
