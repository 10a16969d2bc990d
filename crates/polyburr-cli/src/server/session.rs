//! A workbench with its two files: the one that it was opened on, and its draft.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use polyburr::{Diagnostic, Workbench};
use serde_json::json;

use super::drafts::Drafts;
use crate::failure::Failure;
use crate::output::{self, OutputFile};

pub struct Session {
    pub workbench: Workbench,
    /// Only if it is in a format that can be written.
    file: Option<PathBuf>,
    stamp: Option<(SystemTime, u64)>,
    drafts: Result<Drafts, Diagnostic>,
    /// Why the present state is not on disk.
    risk: Option<Diagnostic>,
}

impl Session {
    /// Goes on from the draft of `subject`, if there is one.
    pub fn new(mut workbench: Workbench, file: Option<PathBuf>, subject: &str) -> Self {
        let drafts = Drafts::take(subject, |draft| workbench.restore(draft));
        let file = file.filter(|file| ["toml", "xmpuzzle"].contains(&output::extension(file).as_str()));
        Self { workbench, stamp: file.as_deref().and_then(stamp), file, risk: drafts.as_ref().err().cloned(), drafts }
    }

    /// Gives the workbench's answer, along with what only the server knows, once any change is on disk.
    pub fn change(
        &mut self,
        call: impl FnOnce(&mut Workbench) -> Result<String, Diagnostic>,
    ) -> Result<String, Diagnostic> {
        let before = self.workbench.revision();
        let answer = call(&mut self.workbench)?;
        if self.workbench.revision() != before {
            self.keep_draft();
        }
        let file = self.file.as_deref().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let storage = json!({ "file": file, "risk": self.risk.as_ref().map(ToString::to_string) });
        Ok(format!(r#"{{"answer":{answer},"storage":{storage}}}"#))
    }

    /// Writes the file that was opened, and gives what there is to say about it.
    pub fn save(&mut self) -> Result<Vec<String>, Diagnostic> {
        let refusal = |message: &str| Diagnostic::new(message).with_hint("download the puzzle instead");
        let (Some(path), Some(document)) = (&self.file, self.workbench.opened_document()) else {
            return Err(refusal("this puzzle did not come from a .toml or .xmpuzzle file named on the command line"));
        };
        if stamp(path).is_some_and(|now| Some(now) != self.stamp) {
            return Err(refusal("another program has changed the file since it was opened"));
        }
        let written = if output::extension(path) == "toml" { document.to_toml() } else { document.to_xmpuzzle() }?;
        write(path, &written.bytes).map_err(|failure| match failure {
            Failure::BadInput { diagnostic, .. } => *diagnostic,
            Failure::ClosedPipe => refusal("the file cannot be written"),
        })?;
        self.stamp = stamp(path);
        self.workbench.mark_saved();
        self.keep_draft();
        Ok(written.note().into_iter().collect())
    }

    fn keep_draft(&mut self) {
        if let Ok(drafts) = &self.drafts {
            self.risk = self.workbench.draft().and_then(|draft| drafts.keep(draft.as_deref())).err();
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let mut file = OutputFile::create(path, None)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Changes when the file does.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
