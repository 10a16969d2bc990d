//! An editor without a screen. `web/src/workbench/api.ts` is generated from its requests and answers.
//!
//! A front end sends edits and draws the view that comes back, so it needs to know nothing of puzzles.

mod carve;
mod download;
mod draft;
mod edit;
mod history;
mod repair;
mod search;
mod state;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;
mod view;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::catalogue;
use crate::model::{Diagnostic, Document, Shape};
use crate::render::steps::Order;
pub use download::Download;
use edit::Edit;
use history::History;
pub use search::Search;
use search::SearchResults;
use state::EditorState;
use view::{Preview, View};

const MOST_LEFT: usize = 5;

/// A document that is being edited, with its undo history and the solutions last found.
///
/// It serves a front end, such as the page of `polyburr open`, in JSON. That JSON is made for the page of the same
/// version, and may change with it.
///
/// ```
/// let mut workbench = polyburr::Workbench::default();
/// let view = workbench.call(br#"{ "call": "open", "name": "soma" }"#)?;
/// assert!(view.contains("27 cubes"));
/// # Ok::<(), polyburr::Diagnostic>(())
/// ```
#[derive(Default)]
pub struct Workbench {
    history: History,
    /// What its file holds.
    saved: Option<Document>,
    /// Whether the document in hand has been changed since it was taken up.
    is_edited: bool,
    /// The last few that were left with unsaved changes.
    left: Vec<EditorState>,
    /// For the user, about the last change.
    notes: Vec<String>,
    results: Option<Arc<SearchResults>>,
    searches: u64,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "call", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Call {
    View,
    Catalogue,
    Open {
        name: String,
    },
    New {
        target: String,
    },
    /// `revision` is that of the view in which the user made the edit.
    Edit {
        revision: u64,
        edit: Edit,
    },
    Problem {
        problem: usize,
    },
    Undo,
    Redo,
    Stop,
    Repair {
        search: u64,
        repair: usize,
    },
    Scene {
        search: u64,
        solution: usize,
        take_apart: bool,
    },
}

impl Workbench {
    /// Starts on a problem, counted from 0, of a document that came from a file.
    ///
    /// # Errors
    /// If there is no such problem, or the document is too large to edit.
    pub fn open(document: Document, problem: usize) -> Result<Self, Diagnostic> {
        let mut workbench = Self::default();
        workbench.replace(document, problem, true)?;
        workbench.mark_saved();
        Ok(workbench)
    }

    /// Answers a request. Most are edits, and their answer is the new view.
    ///
    /// # Errors
    /// If the request is malformed or cannot be met. Nothing has changed then.
    pub fn call(&mut self, request: &[u8]) -> Result<String, Diagnostic> {
        match parse(request)? {
            Call::View => {}
            Call::Catalogue => return json(&catalogue::names().filter_map(Preview::of).collect::<Vec<_>>()),
            Call::Scene { search, solution, take_apart } => {
                return self.results(search)?.scene(solution, order(take_apart));
            }
            Call::Stop => self.results.iter().for_each(|results| results.stop()),
            Call::Open { name } => {
                let missing = || Diagnostic::new(format!("there is no built-in puzzle called {name}"));
                self.replace(catalogue::get(&name).ok_or_else(missing)?, 0, false)?;
            }
            Call::New { target } => self.replace(blank(target.parse()?)?, 0, false)?,
            Call::Edit { revision, edit } => {
                self.edit(revision, edit)?;
                self.is_edited = true;
            }
            Call::Problem { problem } => {
                self.state()?.document.problem(problem)?;
                self.change(|history| history.turn_to(problem));
            }
            Call::Repair { search, repair } => {
                let change = self.results(search)?.repair(repair)?;
                let repaired = self.state()?.changed(|state| state.repair(change))?;
                self.change(|history| history.push(repaired));
                self.is_edited = true;
            }
            Call::Undo => self.change(History::undo),
            Call::Redo => self.change(History::redo),
        }
        self.view()
    }

    /// Turns to the puzzle in a file of any format that [`Document::read`] takes, and gives the new view.
    ///
    /// # Errors
    /// If the file cannot be read, or is too large to edit.
    pub fn read(&mut self, bytes: &[u8]) -> Result<String, Diagnostic> {
        let document = Document::read(bytes)?;
        let reading = format!("Read as {}.", document.reading());
        self.replace(document, 0, false)?;
        self.notes.insert(0, reading);
        self.view()
    }

    /// The document as it is now, unless the user has turned from the one that was opened to another.
    pub fn opened_document(&self) -> Option<&Document> {
        self.history.now().filter(|state| state.is_opened).map(|state| &state.document)
    }

    /// Takes note that the file now holds the opened document.
    pub fn mark_saved(&mut self) {
        self.saved = self.opened_document().cloned();
    }

    /// A number that changes whenever the document or the choice of problem does.
    pub fn revision(&self) -> u64 {
        self.history.revision()
    }

    fn is_saved(&self) -> bool {
        self.saved.is_some() && self.opened_document() == self.saved.as_ref()
    }

    fn state(&self) -> Result<&EditorState, Diagnostic> {
        self.history.now().ok_or_else(|| Diagnostic::new("no puzzle is open"))
    }

    fn view(&self) -> Result<String, Diagnostic> {
        json(&self.history.now().map(|state| View::new(self, state)).transpose()?)
    }

    fn replace(&mut self, document: Document, problem: usize, is_opened: bool) -> Result<(), Diagnostic> {
        let mut notes: Vec<String> = document.warnings().iter().map(ToString::to_string).collect();
        let mut state = EditorState::new(document, problem, is_opened)?;
        if let Ok(Some(choice)) = state.document.infer_target(problem) {
            notes.push(format!("No target is given: taking {choice}."));
        }
        if std::mem::take(&mut self.is_edited) && !self.is_saved() {
            self.left.drain(..self.left.len().saturating_sub(MOST_LEFT - 1));
            self.left.extend(self.history.now().cloned());
        }
        self.change(|history| history.push(state));
        self.notes = notes;
        Ok(())
    }

    fn edit(&mut self, revision: u64, edit: Edit) -> Result<(), Diagnostic> {
        if revision != self.revision() {
            return Err(Diagnostic::new("the puzzle was changed in another window").with_hint("look, and try again"));
        }
        let edited = self.state()?.edited(edit)?;
        if self.history.now() != Some(&edited) {
            self.change(|history| history.push(edited));
        }
        Ok(())
    }

    /// Solutions and notes are about the document as it was.
    fn change(&mut self, change: impl FnOnce(&mut History)) {
        change(&mut self.history);
        self.notes.clear();
        self.results.take().into_iter().for_each(|results| results.stop());
    }

    fn results(&self, search: u64) -> Result<&SearchResults, Diagnostic> {
        let results = self.results.as_deref().filter(|results| results.id == search);
        results.ok_or_else(|| Diagnostic::new("those solutions are out of date").with_hint("solve again"))
    }
}

/// A document to enter pieces into: six solid sticks for a burr, else one cube to build on.
fn blank(target: Shape) -> Result<Document, Diagnostic> {
    if let Some(length) = crate::model::burr::target_length(&target) {
        return Document::burr(&[1; 6], length);
    }
    let mut state = EditorState::new(Document::default(), 0, false)?;
    state.document.set_target(0, target)?;
    Ok(state.edited(Edit::AddPiece)?.document)
}

fn order(take_apart: bool) -> Order {
    if take_apart { Order::TakeApart } else { Order::PutTogether }
}

fn parse<T: DeserializeOwned>(request: &[u8]) -> Result<T, Diagnostic> {
    serde_json::from_slice(request).map_err(|error| Diagnostic::new(format!("the request is malformed: {error}")))
}

fn json(value: &impl Serialize) -> Result<String, Diagnostic> {
    serde_json::to_string(value).map_err(|error| Diagnostic::new(error.to_string()))
}
