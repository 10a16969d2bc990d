//! Drafts that JavaScript keeps. It holds a copy of the browser's storage in memory, so no call here can fail.

use polyburr::{Diagnostic, DraftStore};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Store;
    #[wasm_bindgen(method)]
    fn keys(this: &Store) -> Vec<String>;
    #[wasm_bindgen(method)]
    fn time(this: &Store, key: &str) -> f64;
    #[wasm_bindgen(method)]
    fn get(this: &Store, key: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn set(this: &Store, key: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(method, js_name = newName)]
    fn make_name(this: &Store) -> String;
    #[wasm_bindgen(method, js_name = claim)]
    fn lock(this: &Store, name: &str) -> bool;
    #[wasm_bindgen(method, js_name = release)]
    fn unlock(this: &Store, name: &str);
}

impl DraftStore for Store {
    fn list(&self) -> Result<Vec<(String, u64)>, Diagnostic> {
        Ok(self.keys().iter().map(|key| (key.clone(), self.time(key) as u64)).collect())
    }

    fn read(&self, key: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        Ok(self.get(key))
    }

    fn write(&mut self, key: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.set(key, Some(bytes.to_vec()));
        Ok(())
    }

    fn remove(&mut self, key: &str) -> Result<(), Diagnostic> {
        self.set(key, None);
        Ok(())
    }

    fn new_name(&mut self) -> String {
        self.make_name()
    }

    fn claim(&mut self, name: &str) -> bool {
        self.lock(name)
    }

    fn release(&mut self, name: &str) {
        self.unlock(name);
    }
}
