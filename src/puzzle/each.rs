//! Opens a list of texts that hold one puzzle each.

use std::io::Cursor;
use std::sync::Arc;

use super::stream::{Source, Stream};
use super::{Input, Loader, Puzzle};
use crate::error::{Error, Result};
use crate::search::Settings;

impl Input {
    pub(crate) fn open_each(
        self,
        texts: &[&str],
        settings: &Settings,
    ) -> Result<Vec<Result<Puzzle>>> {
        if !self.has_only_options() {
            return Err(Error::usage("the texts take the place of sources and of a range"));
        }
        let opener = Opener { loader: self.start(&settings.stop)?.1, settings };
        let mut puzzles = Vec::with_capacity(texts.len());
        for run in texts.chunk_by(|a, b| a.len() == b.len()) {
            match opener.grids(run) {
                Some(grids) => puzzles.extend(grids.into_iter().map(Ok)),
                None => puzzles.extend(run.iter().map(|text| opener.one(text))),
            }
        }
        Ok(puzzles)
    }
}

struct Opener<'a> {
    loader: Loader,
    settings: &'a Settings,
}

impl Opener<'_> {
    fn one(&self, text: &str) -> Result<Puzzle> {
        if self.settings.stop.is_cancelled() {
            return Err(Error::stopped("reading was cancelled"));
        }
        let mut stream = self.stream(text.to_owned());
        let piece = stream.only("a text of a batch")?;
        self.loader.puzzle(piece, self.settings, &mut stream.warnings)
    }

    /// Reads texts of one length as the lines of a file, which is far faster. `None` unless each is
    /// a bare grid with a character for each cell.
    fn grids(&self, texts: &[&str]) -> Option<Vec<Puzzle>> {
        let lines = Vec::from_iter(texts.iter().map(|text| text.trim_end()));
        let are_lines = lines.iter().all(|it| it.len() == lines[0].len() && !it.contains('\n'));
        let mut stream = (are_lines && lines.len() > 1).then(|| self.stream(lines.join("\n")))?;
        let mut puzzles = Vec::with_capacity(lines.len());
        while let Some(piece) = stream.next(lines.len()) {
            let len = piece.grids().filter(|grids| grids.cells() == lines[0].len())?.len();
            let loaded = self.loader.load(piece, self.settings, &mut stream.warnings).ok()?;
            puzzles.extend((0..len).map(|at| loaded.puzzle(at)));
        }
        (puzzles.len() == lines.len() && stream.warnings.is_empty()).then_some(puzzles)
    }

    fn stream(&self, text: String) -> Stream {
        let source = ("<text>".into(), Source::Reader(Box::new(Cursor::new(text)), None));
        let (template, cancel) = (Arc::clone(&self.loader.template), &self.settings.stop.cancel);
        Stream::new(vec![source], 1..=u64::MAX, template, cancel.clone())
    }
}
