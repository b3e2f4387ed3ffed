//! What an import leaves out.

use super::Import;

pub(super) struct Omissions {
    skips_unknown: bool,
    warnings: Vec<String>,
    unread: Vec<&'static str>,
}

impl Omissions {
    pub fn new(skips_unknown: bool) -> Self {
        Self { skips_unknown, warnings: Vec::new(), unread: Vec::new() }
    }

    /// For a part that states a rule, or may. It is an error unless the user chose to go on.
    pub fn refuse(&mut self, cause: String) -> Result<(), String> {
        if !self.skips_unknown {
            return Err(format!("{cause}; --skip-unknown goes on without it"));
        }
        self.warnings.push(format!("{cause}; it is left out"));
        Ok(())
    }

    /// They are still drawn if the user goes on, but say nothing.
    pub fn refuse_drawings(&mut self, count: usize, what: &str) -> Result<(), String> {
        if count == 0 {
            return Ok(());
        }
        self.pass_over("decoration");
        self.refuse(format!("its drawing has {what} ({count}), and that may be a rule"))
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// For a part that only a person can read.
    pub fn pass_over(&mut self, part: &'static str) {
        if !self.unread.contains(&part) {
            self.unread.push(part);
        }
    }

    pub fn into_import(self, text: String, solution: Option<Vec<Option<i64>>>) -> Import {
        Import { text, warnings: self.warnings, unread: self.unread, solution, shown: None }
    }
}
