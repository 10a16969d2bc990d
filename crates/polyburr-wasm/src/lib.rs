//! The workbench for a browser's workers. `web/src/site/wasm.d.ts` declares it, and `.ci/site` builds it.
//!
//! A refusal is thrown as the JSON that the server would send.

#![cfg(target_arch = "wasm32")]

mod store;

use polyburr::{Diagnostic, Workbench};
use wasm_bindgen::prelude::*;

use store::Store;

#[wasm_bindgen]
extern "C" {
    /// Where a searcher's messages go. `to` is a helper, or for `None` whoever began the searcher.
    pub type Outbox;
    #[wasm_bindgen(method)]
    fn send(this: &Outbox, to: Option<usize>, message: &[u8]);

    /// Without this, a panic could not be told from a lack of memory: both only abort.
    #[wasm_bindgen(js_namespace = globalThis, js_name = onPanic)]
    fn on_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| on_panic(&panic.to_string())));
}

#[wasm_bindgen]
pub struct Editor(Workbench);

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(store: Store) -> Self {
        let mut workbench = Workbench::default();
        workbench.keep_drafts_in(store);
        Self(workbench)
    }

    pub fn call(&mut self, request: &str) -> Result<String, String> {
        self.0.call(request.as_bytes()).map_err(refusal)
    }

    pub fn read(&mut self, name: &str, bytes: &[u8]) -> Result<String, String> {
        self.0.read_file(name, bytes).map_err(refusal)
    }

    pub fn download(&self, request: &str, viewer: Option<String>) -> Result<Download, String> {
        let download = self.0.download(request.as_bytes(), viewer.as_deref()).map_err(refusal)?;
        Ok(Download { bytes: download.bytes, notes: download.notes })
    }

    pub fn search(&mut self, request: &str) -> Result<Search, String> {
        self.0.search(request.as_bytes()).map(Search).map_err(refusal)
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct Download {
    pub bytes: Vec<u8>,
    pub notes: Vec<String>,
}

#[wasm_bindgen]
pub struct Search(polyburr::Search);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(js_name = firstEvent)]
    pub fn first_event(&self) -> String {
        self.0.first_event()
    }

    pub fn order(&self) -> Vec<u8> {
        self.0.order()
    }

    pub fn record(&self, message: &[u8]) -> String {
        self.0.record(message)
    }

    #[wasm_bindgen(js_name = isStopped)]
    pub fn is_stopped(&self) -> bool {
        self.0.is_stopped()
    }

    pub fn abandon(&self, cause: &str) -> String {
        self.0.abandon(cause)
    }
}

#[wasm_bindgen]
pub struct Searcher(polyburr::Searcher);

#[wasm_bindgen]
impl Searcher {
    pub fn lead(order: &[u8], helpers: usize, outbox: Outbox) -> Self {
        Self(polyburr::Searcher::lead(order, helpers, Box::new(move |to, message| outbox.send(to, message))))
    }

    pub fn helper(outbox: Outbox) -> Self {
        Self(polyburr::Searcher::helper(Box::new(move |to, message| outbox.send(to, message))))
    }

    pub fn receive(&mut self, from: Option<usize>, message: Vec<u8>) -> bool {
        self.0.receive(from, message)
    }
}

fn refusal(diagnostic: Diagnostic) -> String {
    Workbench::refusal(&diagnostic)
}
