//! The folder in the user's state directory that holds unsaved work.

use std::collections::HashMap;
use std::fs::{self, DirEntry, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use polyburr::{Diagnostic, DraftStore};
use tempfile::NamedTempFile;

pub struct DraftFolder {
    /// `None` if the system names no place for it.
    path: Option<PathBuf>,
    /// A locked file for each claimed draft. The system lets go of it however the program ends.
    locks: HashMap<String, File>,
}

impl DraftFolder {
    pub fn new() -> Self {
        let given = std::env::var_os("POLYBURR_STATE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let state = given.or_else(|| Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("polyburr")));
        Self { path: state.map(|state| state.join("drafts")), locks: HashMap::new() }
    }

    fn with_folder<T>(&self, task: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, Diagnostic> {
        let folder = self.path.as_ref().ok_or_else(|| Diagnostic::new("there is no folder to keep a draft in"))?;
        task(folder)
            .map_err(|error| Diagnostic::new(format!("cannot keep drafts in {}: {}", folder.display(), error.kind())))
    }
}

impl DraftStore for DraftFolder {
    fn list(&self) -> Result<Vec<(String, u64)>, Diagnostic> {
        // Another program may remove a file meanwhile.
        let describe = |entry: io::Result<DirEntry>| {
            let entry = entry.ok()?;
            Some((entry.file_name().into_string().ok()?, milliseconds(entry.metadata().ok()?.modified().ok()?)))
        };
        let entries = self.with_folder(|folder| if_there(fs::read_dir(folder)))?;
        Ok(entries.into_iter().flatten().filter_map(describe).collect())
    }

    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        self.with_folder(|folder| if_there(fs::read(folder.join(key))))
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.with_folder(|folder| {
            fs::create_dir_all(folder)?;
            let mut file = NamedTempFile::new_in(folder)?;
            file.write_all(bytes)?;
            file.as_file().sync_data()?;
            file.persist(folder.join(key)).map(drop).map_err(|error| error.error)
        })
    }

    fn remove(&mut self, key: &str) -> Result<(), Diagnostic> {
        self.with_folder(|folder| if_there(fs::remove_file(folder.join(key))).map(drop))
    }

    fn new_name(&mut self) -> String {
        let salt = getrandom::u64().unwrap_or_else(|_| std::process::id().into());
        format!("{}-{salt:016x}", milliseconds(SystemTime::now()))
    }

    fn claim(&mut self, name: &str) -> bool {
        let create = |folder: &Path| fs::create_dir_all(folder).and_then(|()| File::create(lock_of(folder, name)));
        // Some file systems have no locks, and a draft without one is better than none.
        let (false, Ok(lock)) = (self.locks.contains_key(name), self.with_folder(create)) else { return true };
        let is_free = !matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        self.locks.extend(is_free.then(|| (name.to_owned(), lock)));
        is_free
    }

    fn release(&mut self, name: &str) {
        // While its draft exists the lock's file must stay: two programs could each lock a file of that name otherwise.
        let tidy = |folder: &Path| {
            let lock = lock_of(folder, name);
            if lock.with_extension("json").exists() { Ok(()) } else { fs::remove_file(lock) }
        };
        if self.locks.remove(name).is_some() {
            let _ = self.with_folder(tidy);
        }
    }
}

fn lock_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.lock"))
}

fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        other => other.map(Some),
    }
}

fn milliseconds(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
