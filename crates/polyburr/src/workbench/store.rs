//! The thin layer between a workbench and wherever its drafts outlive it.

use std::collections::BTreeMap;

use crate::model::Diagnostic;

/// A place for the drafts of a [`Workbench`](super::Workbench), such as a folder or a browser's storage. Several
/// workbenches may share one.
///
/// It holds bytes under keys. A draft has a name, and its keys are that name with an extension, as files' names are.
pub trait DraftStore: Send + Sync {
    /// Every key, with the time of its last write in milliseconds since 1970.
    ///
    /// # Errors
    /// If the store is out of reach.
    fn list(&self) -> Result<Vec<(String, u64)>, Diagnostic>;

    /// The bytes under a key, if there are any.
    ///
    /// # Errors
    /// If they are out of reach.
    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, Diagnostic>;

    /// Replaces the bytes under a key in one step, so that a crash leaves the old ones or the new.
    ///
    /// # Errors
    /// If they were not stored.
    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Diagnostic>;

    /// Removes a key, if it is there.
    ///
    /// # Errors
    /// If it is still there.
    fn remove(&mut self, key: &str) -> Result<(), Diagnostic>;

    /// A name that no draft has had.
    fn new_name(&mut self) -> String;

    /// Keeps other workbenches from changing a draft until it is released or this one ends, however it ends.
    /// False if another has it. A store that is not shared needs no claims.
    fn claim(&mut self, _name: &str) -> bool {
        true
    }

    /// Ends a claim.
    fn release(&mut self, _name: &str) {}
}

/// For a workbench that is given no store. It has no clock, so its times only count the writes.
#[derive(Clone, Default)]
pub struct MemoryStore {
    entries: BTreeMap<String, (Vec<u8>, u64)>,
    counter: u64,
}

impl Default for Box<dyn DraftStore> {
    fn default() -> Self {
        Box::new(MemoryStore::default())
    }
}

impl DraftStore for MemoryStore {
    fn list(&self) -> Result<Vec<(String, u64)>, Diagnostic> {
        Ok(self.entries.iter().map(|(key, &(_, time))| (key.clone(), time)).collect())
    }

    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        Ok(self.entries.get(key).map(|(bytes, _)| bytes.clone()))
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.counter += 1;
        self.entries.insert(key.to_owned(), (bytes.to_vec(), self.counter));
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<(), Diagnostic> {
        self.entries.remove(key);
        Ok(())
    }

    fn new_name(&mut self) -> String {
        self.counter += 1;
        self.counter.to_string()
    }
}
