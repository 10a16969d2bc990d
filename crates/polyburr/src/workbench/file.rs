//! The file that the workbench was opened on: saving it, and following what other programs do to it.

use std::sync::Arc;

use serde::Serialize;

use super::source::Source;
use super::work::Work;
use super::{Seen, Workbench, json};
use crate::model::{Diagnostic, Document};

/// What the front end shows even while no document is open.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StorageView<'a> {
    /// The name of the file that Save writes.
    file: Option<&'a str>,
    /// Why some unsaved work is in no draft.
    risk: Option<String>,
}

impl Workbench {
    /// Starts on a problem, counted from 0, of a file. `path` only tells this file's drafts from another's.
    ///
    /// # Errors
    /// If the file cannot be read, has no such problem, or is too large to edit.
    pub fn open_file(path: &str, bytes: Vec<u8>, problem: usize) -> Result<Self, Diagnostic> {
        let source = Source::new(Document::read(&bytes)?, problem)?;
        Ok(Self::on(Source { path: path.to_owned(), bytes: Some(bytes), ..source }))
    }

    /// Hands `write` the new contents of the file, and gives sentences on what they leave out. It is not called if
    /// there is no edit to save.
    ///
    /// # Errors
    /// If the document in hand is not that of [`open_file`](Self::open_file), or it cannot be written.
    pub fn save(
        &mut self,
        request: &[u8],
        write: impl FnOnce(&[u8]) -> Result<(), Diagnostic>,
    ) -> Result<Vec<String>, Diagnostic> {
        self.parse::<Seen>(request)?;
        let work = self.work()?;
        let format = work.source.format().filter(|_| self.is_opened(work)).ok_or_else(|| {
            Diagnostic::new("this puzzle is not what a .toml or .xmpuzzle file named on the command line holds")
                .with_hint("download the puzzle instead")
        })?;
        let written = work.written(format)?;
        if work.source.bytes.as_ref() != Some(&written.bytes) {
            write(&written.bytes)?;
        }
        let note = written.note();
        Ok(note.into_iter().chain(self.mark_saved_as(Some(written.bytes)).err().map(|e| e.to_string())).collect())
    }

    /// The document as it is now, unless the user has turned from the one that was opened to another.
    pub fn opened_document(&self) -> Option<&Document> {
        self.works.current().filter(|work| self.is_opened(work)).map(|work| &work.history.now().document)
    }

    /// Takes note that the file now holds the opened document.
    pub fn mark_saved(&mut self) {
        // A draft that will not go is harmless: it says what the file does.
        let _ = self.mark_saved_as(None);
    }

    fn mark_saved_as(&mut self, bytes: Option<Vec<u8>>) -> Result<(), Diagnostic> {
        let is_opened = self.opened_document().is_some();
        let Some(work) = self.works.current_mut().filter(|_| is_opened) else { return Ok(()) };
        // Other drafts of the file can still be saved over it if it has not changed.
        if work.is_changed() {
            let path = work.source.path.clone();
            work.source = Arc::new(Source { path, bytes, ..Source::of(work.history.now().clone()) }.opened());
            work.is_source_stored = false;
            self.opened = Some(Arc::clone(&work.source));
        }
        self.remove_own_draft()
    }

    /// Takes note of what the file of [`open_file`](Self::open_file) holds now, and tells whether that is news.
    /// The editor follows the file, unless it has unsaved work on it. That is kept, and can then only be downloaded.
    pub fn reload_file(&mut self, contents: Result<Vec<u8>, Diagnostic>) -> bool {
        let Some(old) = self.opened.clone() else { return false };
        let is_as_before = contents.as_ref().ok() == old.bytes.as_ref();
        if is_as_before && !self.is_file_lost {
            return false;
        }
        let in_hand =
            self.works.current().filter(|work| work.source.checksum.is_some() && work.source.path == old.path);
        let has_draft = in_hand.map(|work| work.draft.is_some());
        let problem = in_hand.map_or(old.state.problem, |work| work.history.now().problem);
        let new = contents.and_then(|bytes| match is_as_before {
            true => Ok(Arc::clone(&old)),
            false => Ok(Arc::new(Source::read(&old.path, bytes, problem)?.opened())),
        });
        self.is_file_lost = new.is_err();
        self.opened = new.clone().ok().or(self.opened.take());
        let (Some(has_draft), name) = (has_draft, old.name()) else { return true };
        self.change(|_| {});
        let note = match new {
            Err(error) => format!("{name} can no longer be read, so Save will download your work instead: {error}."),
            Ok(_) if is_as_before => format!("{name} is back as it was."),
            Ok(_) if has_draft => format!(
                "Another program has changed {name}. This is your unsaved work, which Save will now download instead. \
                 The start page opens the file as it is."
            ),
            Ok(new) => {
                self.take_up(new);
                format!("Another program has changed {name}, and this is what it holds now.")
            }
        };
        self.notes.insert(0, note);
        true
    }

    /// As JSON: the name of the file that [`save`](Self::save) writes, and why some work is in no draft, if it is not.
    pub fn storage(&self) -> String {
        let file = self.file().filter(|file| file.format().is_some()).map(|file| file.name());
        let risk = self.works.iter().find_map(|work| work.risk.as_ref()).map(ToString::to_string);
        json(&StorageView { file, risk }).unwrap_or_default()
    }

    pub(super) fn turn_to_file(&mut self) -> Result<(), Diagnostic> {
        let file = self.file().cloned().ok_or_else(|| Diagnostic::new("the workbench has no file"))?;
        match self.works.take(|work| Arc::ptr_eq(&work.source, &file)) {
            Some(work) => self.change(|works| works.push(work)),
            None => self.take_up(file),
        }
        Ok(())
    }

    pub(super) fn file(&self) -> Option<&Arc<Source>> {
        self.opened.as_ref().filter(|_| !self.is_file_lost)
    }

    /// Whether a work began as what the file holds now.
    pub(super) fn is_opened(&self, work: &Work) -> bool {
        self.file().is_some_and(|file| Arc::ptr_eq(file, &work.source))
    }

    pub(super) fn is_saved(&self) -> bool {
        self.works.current().is_some_and(|work| self.is_opened(work) && !work.is_changed())
    }
}
