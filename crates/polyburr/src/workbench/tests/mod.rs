mod drafts;
mod edits;
mod random_use;
mod saving;
mod searches;
mod shared_store;

use std::sync::Mutex;

use serde_json::{Value, json};

use super::Workbench;
use crate::{Diagnostic, Document};

const PAIR: &str = include_str!("released/pair.toml");

fn call(workbench: &mut Workbench, request: Value) -> Result<Value, Diagnostic> {
    Ok(serde_json::from_str(&workbench.call(request.to_string().as_bytes())?).unwrap())
}

fn edit(workbench: &mut Workbench, edit: Value) -> Result<Value, Diagnostic> {
    let revision = workbench.revision();
    call(workbench, json!({ "call": "edit", "revision": revision, "edit": edit }))
}

fn carve(workbench: &mut Workbench, piece: usize, carving: Value) -> Value {
    edit(workbench, json!({ "kind": "carve", "piece": piece, "carving": carving })).unwrap()["pieces"][piece].take()
}

fn opened(text: &str) -> Workbench {
    Workbench::open(Document::read(text.as_bytes()).unwrap(), 0).unwrap()
}

fn ask(workbench: &mut Workbench, name: &str) -> Value {
    call(workbench, json!({ "call": name })).unwrap()
}

/// Every event of a search that is run to its end.
fn search(workbench: &mut Workbench, request: Value) -> Vec<Value> {
    let events = Mutex::new(Vec::new());
    let search = workbench.search(request.to_string().as_bytes()).unwrap();
    search.run(|line| events.lock().unwrap().push(serde_json::from_str(line).unwrap()));
    events.into_inner().unwrap()
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.to_string().contains(words), "{value} does not say {words:?}");
}
