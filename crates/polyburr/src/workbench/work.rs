//! The documents that the user has taken up.

use std::sync::Arc;

use super::history::{History, MOST_CUBES};
use super::source::{FileFormat, Source};
use crate::format::Written;
use crate::model::Diagnostic;

/// Older ones lose their undo history, and live on as drafts.
const MOST_WORKS: usize = 20;

/// One document under edit.
pub struct Work {
    /// From 1, once it is among the [`Works`].
    pub id: u64,
    pub history: History,
    pub source: Arc<Source>,
    /// The name of its draft, which this workbench has claimed.
    pub draft: Option<String>,
    /// The store has the bytes of its source. They never change, so they are written once.
    pub is_source_stored: bool,
    /// Why the draft is behind, if it is.
    pub risk: Option<Diagnostic>,
}

impl Work {
    pub fn new(source: Arc<Source>) -> Self {
        Self {
            id: 0,
            history: History::new(source.state.clone()),
            source,
            draft: None,
            is_source_stored: false,
            risk: None,
        }
    }

    pub fn is_changed(&self) -> bool {
        self.history.now().document != self.source.state.document
    }

    /// The document as a file. In the format of its source, that keeps all of the source that still holds.
    pub fn written(&self, format: FileFormat) -> Result<Written, Diagnostic> {
        let document = &self.history.now().document;
        match (self.source.bytes.as_ref().filter(|_| self.source.format() == Some(format)), format) {
            (Some(original), _) if self.is_changed() => document.rewrite(original),
            (Some(original), _) => Ok(Written::new(original.clone(), [])),
            (None, FileFormat::Toml) => document.to_toml(),
            (None, FileFormat::Xmpuzzle) => document.to_xmpuzzle(),
        }
    }
}

/// In the order of their opening, which is a step that can be undone like an edit.
#[derive(Default)]
pub struct Works {
    list: Vec<Work>,
    /// How many at the end have had their opening undone. The one before those is in hand.
    undone: usize,
    last_id: u64,
}

impl Works {
    fn at(&self) -> Option<usize> {
        self.list.len().checked_sub(self.undone + 1)
    }

    pub fn current(&self) -> Option<&Work> {
        self.list.get(self.at()?)
    }

    pub fn current_mut(&mut self) -> Option<&mut Work> {
        self.at().map(|at| &mut self.list[at])
    }

    pub fn iter(&self) -> impl Iterator<Item = &Work> {
        self.list.iter()
    }

    /// Turns to a work.
    pub fn push(&mut self, mut work: Work) {
        if work.id == 0 {
            self.last_id += 1;
            work.id = self.last_id;
        }
        self.forget_redo();
        self.list.push(work);
    }

    /// Takes out the latest that is wanted.
    pub fn take(&mut self, is_wanted: impl Fn(&Work) -> bool) -> Option<Work> {
        self.forget_redo();
        self.list.iter().rposition(is_wanted).map(|at| self.list.remove(at))
    }

    /// Takes out the oldest that is safe to forget, if there are too many.
    pub fn take_surplus(&mut self) -> Option<Work> {
        let cubes = self.iter().map(|work| work.history.cubes()).fold(0, usize::saturating_add);
        let is_full = self.list.len() > MOST_WORKS || cubes > MOST_CUBES;
        let at = self.list[..self.at()?].iter().position(|work| is_full && work.risk.is_none())?;
        Some(self.list.remove(at))
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut History)) {
        self.forget_redo();
        if let Some(work) = self.current_mut() {
            change(&mut work.history);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.at() > Some(0) || self.current().is_some_and(|work| work.history.can_undo())
    }

    pub fn can_redo(&self) -> bool {
        self.undone > 0 || self.current().is_some_and(|work| work.history.can_redo())
    }

    pub fn undo(&mut self) {
        match self.current_mut().filter(|work| work.history.can_undo()) {
            Some(work) => work.history.undo(),
            None => self.undone += usize::from(self.can_undo()),
        }
    }

    pub fn redo(&mut self) {
        match self.current_mut().filter(|work| work.history.can_redo()) {
            Some(work) => work.history.redo(),
            None => self.undone = self.undone.saturating_sub(1),
        }
    }

    /// Redo no longer leads to the works that were undone. They are kept, as the oldest.
    fn forget_redo(&mut self) {
        self.list.rotate_right(std::mem::take(&mut self.undone));
    }
}
