//! The `explain` and `rate` commands.

use std::sync::Arc;

use clap::Args;

use super::Exit;
use super::batch::Run;
use super::each::{Job, Puzzle};
use super::input::Work;
use super::models::Prepared;
use super::opened::Opened;
use super::options::{Budget, Source};
use super::output::Text;
use crate::error::Result;
use crate::explain::{Explainer, Extent, Rating, Verdict};
use crate::named::Named;
use crate::render::{Narrator, Player, Style};

#[derive(Args)]
pub(super) struct Explain {
    /// Only the next placement, and the steps that it needs
    #[arg(long)]
    hint: bool,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    budget: Budget,
    /// text, json, or html for a page that plays the steps
    #[arg(long, value_name = "FORMAT", value_parser = Telling::named, default_value = "text", help_heading = "Output")]
    format: Telling,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Telling {
    Text,
    Json,
    Html,
}

impl Named for Telling {
    const KIND: &str = "format for an explanation";
    const ALL: &[(Self, &str, &str)] = &[
        (Self::Text, "text", "Numbered steps (default)"),
        (Self::Json, "json", "One JSON object for each puzzle"),
        (Self::Html, "html", "A page that plays the steps of one puzzle"),
    ];
}

#[derive(Args)]
pub(super) struct Rate {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    budget: Budget,
    /// text, json, or line for the number alone
    #[arg(long, value_name = "FORMAT", value_parser = Style::named, default_value = "text", help_heading = "Output")]
    format: Style,
}

impl Explain {
    pub fn run(&self) -> Result<Exit> {
        let style = if self.format == Telling::Json { Style::Json } else { Style::Text };
        let run = Run::new(&self.source, self.budget.settings(), style)?;
        let extent = if self.hint { Extent::Hint } else { Extent::Whole };
        let job = Explaining { run: &run, extent };
        match self.format {
            Telling::Html => run.answer_only("a page", |work| job.write_page(work)),
            Telling::Text | Telling::Json => run.each(&job),
        }
    }
}

impl Rate {
    pub fn run(&self) -> Result<Exit> {
        let run = Run::new(&self.source, self.budget.settings(), self.format)?;
        run.each(&Rater { run: &run })
    }
}

struct Explaining<'a> {
    run: &'a Run<'a>,
    extent: Extent,
}

impl Explaining<'_> {
    fn write_page(&self, work: Work) -> Result<Exit> {
        let mut text = Text::default();
        let Opened { prepared, batch, .. } =
            self.run.models.open(&work.name, work.puzzles, &mut text);
        let prepared = prepared?;
        let (mut explainer, narrator) = self.set_up(&prepared)?;
        let (givens, spell) = (prepared.puzzles(batch.as_ref()), narrator.spell());
        let player = Player::new(&work.name, &prepared.strategy.compiled.network, &spell)?;
        let explanation = explainer.explain(givens, self.extent, &spell)?;
        text.answers = player.explanation(&explanation, self.extent)?.into_bytes();
        if !prepared.unread.is_empty() && !matches!(explanation.verdict, Verdict::Unique(_)) {
            text.tell_unread(&prepared.unread, work.index, None);
        }
        let _ = self.run.write(work.ticket, &mut text, true);
        Ok(exit(explanation.verdict))
    }
}

impl Job for Explaining<'_> {
    type State = (Explainer, Narrator);

    fn set_up(&self, prepared: &Arc<Prepared>) -> Result<Self::State> {
        let strategy = &prepared.strategy;
        Ok((
            Explainer::new(strategy)?,
            Narrator::new(&strategy.compiled, &prepared.symbols, prepared.has_numbers)?,
        ))
    }

    fn answer(&self, state: &mut Self::State, puzzle: &Puzzle, text: &mut Text) -> Result<Exit> {
        let ((explainer, narrator), style) = (state, self.run.models.style);
        let explanation = explainer.explain(puzzle.givens, self.extent, &narrator.spell())?;
        text.answers.extend((style == Style::Text && !puzzle.is_first).then_some(b'\n'));
        narrator.explanation(&mut text.answers, (style, puzzle.index), &explanation, self.extent);
        Ok(exit(explanation.verdict))
    }
}

struct Rater<'a> {
    run: &'a Run<'a>,
}

impl Job for Rater<'_> {
    type State = Explainer;

    fn set_up(&self, prepared: &Arc<Prepared>) -> Result<Explainer> {
        Explainer::new(&prepared.strategy)
    }

    fn answer(&self, explainer: &mut Explainer, puzzle: &Puzzle, text: &mut Text) -> Result<Exit> {
        let verdict = explainer.rate(puzzle.givens, Rating::HIGHEST)?;
        Narrator::rating(&mut text.answers, (self.run.models.style, puzzle.index), verdict);
        Ok(exit(verdict))
    }
}

fn exit(verdict: Verdict) -> Exit {
    match verdict {
        Verdict::Unique(_) => Exit::Done,
        Verdict::Unsolvable | Verdict::Several(..) => Exit::NotSolved,
        Verdict::Stopped => Exit::TimedOut,
    }
}
