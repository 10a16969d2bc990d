//! `solve --all --checkpoint`: a list of solutions that one run begins and another finishes.

use std::path::Path;

use polyburr::{Answer, Diagnostic, Puzzle, Text};

use super::{Solve, no_hint_in};
use crate::failure::Failure;
use crate::saving::Saving;
use crate::{output, terminal};

impl Solve {
    pub(super) fn save_resumably(&mut self, puzzle: &Puzzle, path: &Path, saving: Saving) -> Result<Answer, Failure> {
        output::check(self.input.sources(), path)?;
        let is_json = match output::extension(path).as_str() {
            "json" if self.hint.is_some() => return Err(no_hint_in("json").into()),
            "json" => true,
            "txt" | "" => self.search.json,
            other => {
                let message = format!("a .{other} file cannot be written bit by bit, as a checkpoint needs");
                return Err(Diagnostic::new(message).with_hint("use .txt or .json").into());
            }
        };
        // All options that change how a solution is written.
        let order = if self.take_apart { ",take-apart" } else { "" };
        let hint = self.hint.map(|steps| format!(",hint={steps}")).unwrap_or_default();
        let journal = saving.journal(path, &if is_json { "json".to_owned() } else { format!("text{order}{hint}") })?;
        self.saved = Some((saving, journal));
        let (_, journal) = self.saved.as_ref().expect("it was just set");

        let answer =
            if is_json { self.write_json(puzzle, journal) } else { self.write_text(puzzle, Text::default(), journal) }?;
        journal.sync()?;
        terminal::note(&format!("{}{}", Text::default().status(&answer), output::wrote(path)));
        Ok(answer)
    }

    pub(super) fn solutions_before(&self) -> u64 {
        self.saved.as_ref().map_or(0, |(saving, _)| saving.solutions_given())
    }
}
