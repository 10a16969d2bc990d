//! A workbench with its files: the one that it was opened on, and the drafts.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use polyburr::{Diagnostic, Workbench};

use super::drafts::DraftFolder;
use crate::failure::Failure;
use crate::output::OutputFile;

pub struct Session {
    pub workbench: Workbench,
    file: Option<PathBuf>,
    /// That of the file when it was last read, to spare reading it for every request.
    stamp: Option<Stamp>,
}

/// Changes when a file does. `None` for one that is not there.
type Stamp = Option<(SystemTime, u64)>;

impl Session {
    /// `file` is the one that the workbench was opened on.
    pub fn new(mut workbench: Workbench, file: Option<PathBuf>) -> Self {
        workbench.keep_drafts_in(DraftFolder::new());
        Self { workbench, file, stamp: None }
    }

    /// Gives the workbench's answer, along with the state of its storage.
    pub fn change(
        &mut self,
        call: impl FnOnce(&mut Workbench) -> Result<String, Diagnostic>,
    ) -> Result<String, Diagnostic> {
        if self.stamp != self.file.as_deref().map(stamp) {
            self.reload();
        }
        let answer = call(&mut self.workbench)?;
        Ok(format!(r#"{{"answer":{answer},"storage":{}}}"#, self.workbench.storage()))
    }

    /// Writes the file that was opened, and gives what there is to say about it.
    pub fn save(&mut self, request: &[u8]) -> Result<Vec<String>, Diagnostic> {
        if self.reload() {
            return Err(Diagnostic::new("another program has changed the file since it was opened")
                .with_hint("download the puzzle instead"));
        }
        let request = if request.is_empty() { b"{}" } else { request };
        self.workbench.save(request, |bytes| self.file.iter().try_for_each(|path| write(path, bytes).map_err(cause)))
    }

    /// Whether another program has changed the file.
    fn reload(&mut self) -> bool {
        let Some(path) = &self.file else { return false };
        self.stamp = Some(stamp(path));
        self.workbench.reload_file(read_file(path).map_err(cause))
    }
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Failure> {
    /// Past the library's own limit, so that it can refuse.
    const MOST_BYTES: u64 = 80 << 20;
    crate::input::read(path, MOST_BYTES)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let mut file = OutputFile::create(path, None)?;
    file.write_all(bytes)?;
    file.commit()
}

fn cause(failure: Failure) -> Diagnostic {
    match failure {
        Failure::BadInput { diagnostic, .. } => *diagnostic,
        Failure::ClosedPipe => Diagnostic::new("the file cannot be written"),
    }
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
