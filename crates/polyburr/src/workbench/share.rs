//! A document as it travels in a link. The page packs it, with the chosen solution.

use serde::Serialize;

use super::state::EditorState;
use crate::model::Diagnostic;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SharedView {
    /// A puzzle file.
    document: String,
    problem: usize,
    /// What that has no room for.
    losses: Vec<&'static str>,
}

impl SharedView {
    pub fn new(state: &EditorState) -> Result<Self, Diagnostic> {
        let written = state.document.to_toml()?;
        let document = String::from_utf8_lossy(&written.bytes).into_owned();
        Ok(Self { document, problem: state.problem, losses: written.dropped })
    }
}
