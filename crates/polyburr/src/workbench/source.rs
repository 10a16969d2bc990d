//! Where a document came from, and what it was before any edit.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::state::EditorState;
use crate::format::Format;
use crate::model::{Diagnostic, Document};

/// A [`Format`] as the front end names it: by its extension.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FileFormat {
    Toml,
    Xmpuzzle,
}

pub struct Source {
    /// The path of the opened file, or the name of a dropped one. Empty for any other source.
    pub path: String,
    /// The file or the pasted text. Saving compares with it, to keep all that a document has no room for.
    pub bytes: Option<Vec<u8>>,
    pub format: OnceLock<Option<Format>>,
    pub state: EditorState,
    /// What to tell the user on opening it.
    pub notes: Vec<String>,
    /// Only if a workbench was opened on it. By this a later workbench knows the drafts of its own document.
    pub checksum: Option<u32>,
}

impl Source {
    pub fn new(document: Document, problem: usize) -> Result<Self, Diagnostic> {
        let mut notes: Vec<String> = document.warnings().iter().map(ToString::to_string).collect();
        let mut state = EditorState::new(document, problem)?;
        if let Ok(Some(choice)) = state.document.infer_target(problem) {
            notes.push(format!("No target is given: taking {choice}."));
        }
        Ok(Self { notes, ..Self::of(state) })
    }

    pub fn of(state: EditorState) -> Self {
        Self { path: String::new(), bytes: None, format: OnceLock::new(), state, notes: Vec::new(), checksum: None }
    }

    /// A problem that the file lacks stands for its last one, as the file may have changed since the choice.
    pub fn read(path: &str, bytes: Vec<u8>, problem: usize) -> Result<Self, Diagnostic> {
        let document = Document::read(&bytes)?;
        let problem = problem.min(document.problems.len().saturating_sub(1));
        Ok(Self { path: path.to_owned(), bytes: Some(bytes), ..Self::new(document, problem)? })
    }

    /// The same, as what a workbench is opened on.
    pub fn opened(self) -> Self {
        let mut checksum = flate2::Crc::new();
        self.state.document.to_toml().iter().for_each(|written| checksum.update(&written.bytes));
        Self { checksum: Some(checksum.sum()), ..self }
    }

    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    /// The format of its bytes, if they can be written again.
    pub fn format(&self) -> Option<FileFormat> {
        // Telling it means unpacking the file, which is too slow to do for every view.
        let format = self.format.get_or_init(|| Format::of(self.bytes.as_ref()?));
        Some(match (*format)? {
            Format::PuzzleFile => FileFormat::Toml,
            Format::BurrTools => FileFormat::Xmpuzzle,
        })
    }

    /// It was typed or pasted, so it may exist nowhere else.
    pub fn is_text(&self) -> bool {
        self.bytes.is_some() && self.path.is_empty()
    }
}

/// The last part of a path of any system.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
