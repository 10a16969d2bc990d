//! A store that several workbenches share, as they would a folder.

use std::collections::BTreeSet;
use std::sync::{Arc, MutexGuard};

use super::*;
use crate::workbench::store::{DraftStore, MemoryStore};

#[derive(Default)]
pub struct Disk {
    pub store: MemoryStore,
    pub is_full: bool,
    claimed: BTreeSet<String>,
}

/// One program's hold on the disk. Dropping it ends its claims and does nothing else, as a kill does.
#[derive(Default)]
pub struct SharedStore {
    disk: Arc<Mutex<Disk>>,
    claims: BTreeSet<String>,
}

impl SharedStore {
    pub fn disk(&self) -> MutexGuard<'_, Disk> {
        self.disk.lock().unwrap()
    }

    /// A new workbench on this disk: on the start page, or on a file with this path and these contents.
    pub fn start(&self, file: Option<(&str, &[u8])>) -> Workbench {
        let open = |(path, bytes): (&str, &[u8])| Workbench::open_file(path, bytes.to_vec(), 0).unwrap();
        let mut workbench = file.map(open).unwrap_or_default();
        workbench.keep_drafts_in(Self { disk: Arc::clone(&self.disk), claims: BTreeSet::new() });
        workbench
    }

    /// What a power cut would leave.
    pub fn snapshot(&self) -> Self {
        let copy = Self::default();
        copy.disk().store = self.disk().store.clone();
        copy
    }
}

impl Drop for SharedStore {
    fn drop(&mut self) {
        self.disk().claimed.retain(|name| !self.claims.contains(name));
    }
}

impl DraftStore for SharedStore {
    fn list(&self) -> Result<Vec<(String, u64)>, Diagnostic> {
        self.disk().store.list()
    }

    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        self.disk().store.read(key)
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let mut disk = self.disk();
        if disk.is_full { Err(Diagnostic::new("the disk is full")) } else { disk.store.write(key, bytes) }
    }

    fn remove(&mut self, key: &str) -> Result<(), Diagnostic> {
        self.disk().store.remove(key)
    }

    fn new_name(&mut self) -> String {
        self.disk().store.new_name()
    }

    fn claim(&mut self, name: &str) -> bool {
        let was_free = self.disk().claimed.insert(name.to_owned());
        self.claims.extend(was_free.then(|| name.to_owned()));
        self.claims.contains(name)
    }

    fn release(&mut self, name: &str) {
        if self.claims.remove(name) {
            self.disk().claimed.remove(name);
        }
    }
}

pub fn retitle(workbench: &mut Workbench, title: &str) -> Value {
    edit(workbench, json!({ "kind": "describe", "name": title })).unwrap()
}

/// Those of the drafts, the newest first.
pub fn titles(workbench: &mut Workbench) -> Value {
    ask(workbench, "drafts").as_array().unwrap().iter().map(|draft| draft["title"].clone()).collect()
}

/// Makes a call about the draft with this title.
pub fn with_draft(workbench: &mut Workbench, name: &str, title: &str) -> Result<Value, Diagnostic> {
    let drafts = ask(workbench, "drafts");
    let draft = drafts.as_array().unwrap().iter().find(|draft| draft["title"] == title).unwrap();
    call(workbench, json!({ "call": name, "draft": draft["name"] }))
}

/// What Save writes, if anything.
pub fn save(workbench: &mut Workbench) -> Result<Option<Vec<u8>>, Diagnostic> {
    let mut written = None;
    workbench.save(b"{}", |bytes| {
        written = Some(bytes.to_vec());
        Ok(())
    })?;
    Ok(written)
}
