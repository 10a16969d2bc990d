//! Unsaved work as text, to outlive the program.

use serde::{Deserialize, Serialize};

use super::state::EditorState;
use super::{Workbench, json};
use crate::model::{Diagnostic, Document};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Draft {
    version: u32,
    #[serde(flatten)]
    now: StoredState,
    /// Unsaved work that the user turned away from, the oldest first.
    #[serde(default)]
    left: Vec<StoredState>,
    /// The checksum of what the opened file held.
    base: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct StoredState {
    problem: usize,
    opened: bool,
    /// A puzzle file.
    document: String,
}

impl StoredState {
    fn of(state: &EditorState) -> Result<Self, Diagnostic> {
        let document = String::from_utf8_lossy(&state.document.to_toml()?.bytes).into_owned();
        Ok(Self { problem: state.problem, opened: state.is_opened, document })
    }

    /// `file` is what the opened file holds, if it is as it was.
    fn restore(&self, file: Option<&Document>) -> Result<EditorState, Diagnostic> {
        let file = file.filter(|_| self.opened);
        let mut state = EditorState::new(Document::read(self.document.as_bytes())?, self.problem, file.is_some())?;
        file.into_iter().for_each(|file| state.recall_solutions(file));
        Ok(state)
    }
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Workbench {
    /// The present state, for [`restore`](Self::restore) in this version or a later one. `None` if all is saved.
    /// It leaves out the undo history, and what [`Document::to_toml`] does.
    ///
    /// # Errors
    /// As for [`Document::to_toml`].
    pub fn draft(&self) -> Result<Option<String>, Diagnostic> {
        let Some(state) = self.history.now().filter(|_| !self.is_saved()) else { return Ok(None) };
        let left = self.left.iter().map(StoredState::of).collect::<Result<_, _>>()?;
        json(&Draft { version: VERSION, now: StoredState::of(state)?, left, base: self.base() }).map(Some)
    }

    fn base(&self) -> Option<u32> {
        let mut checksum = flate2::Crc::new();
        checksum.update(&self.saved.as_ref()?.to_toml().ok()?.bytes);
        Some(checksum.sum())
    }

    /// Goes on from a [`draft`](Self::draft), as a step that can be undone.
    ///
    /// # Errors
    /// If the draft is damaged, or of a later version.
    pub fn restore(&mut self, draft: &[u8]) -> Result<(), Diagnostic> {
        let damaged = |error| Diagnostic::new(format!("the draft is damaged: {error}"));
        let Versioned { version } = serde_json::from_slice(draft).map_err(damaged)?;
        if version != VERSION {
            return Err(Diagnostic::unsupported(format!("the draft is of version {version}"))
                .with_hint(format!("this polyburr reads version {VERSION}, so update it")));
        }
        let draft: Draft = serde_json::from_slice(draft).map_err(damaged)?;
        let file = self.saved.as_ref().filter(|_| draft.base == self.base());
        let left: Vec<EditorState> = draft.left.iter().map(|saved| saved.restore(file)).collect::<Result<_, _>>()?;
        let now = draft.now.restore(file)?;
        let stored = |document: &Document| document.problems.iter().map(|problem| problem.stored.len()).sum::<usize>();
        let warning = match (draft.now.opened, file) {
            (true, None) if self.saved.is_some() => {
                Some("The file has changed since, so Save will not replace it: download your work.")
            }
            (true, Some(file)) if stored(&now.document) < stored(file) => {
                Some("Saving it drops solutions that the file stores.")
            }
            _ => None,
        };
        self.change(|history| left.iter().cloned().chain([now]).for_each(|state| history.push(state)));
        (self.left, self.is_edited) = (left, true);
        let undo = if self.history.can_undo() { " Undo goes back to what you had before it." } else { "" };
        self.notes.push(format!("Your unsaved work from last time is back.{undo}"));
        self.notes.extend(warning.map(String::from));
        Ok(())
    }
}
