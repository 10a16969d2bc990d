//! Two workbenches with two windows each, used at random and killed at random, against a model of what is unsaved.
//!
//! Every edit gives its document a new title, so a title stands for a state.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::shared_store::*;
use super::*;
use crate::workbench::DraftStore;

const PATH: &str = "/home/pair.toml";

/// What the user has a right to get back of one document.
#[derive(Clone, Debug)]
struct Unsaved {
    shown: Value,
    /// Its last edit, which may have been undone since. `None` if that was saved.
    edited: Option<Value>,
}

struct World {
    random: Rng,
    store: SharedStore,
    file: Vec<u8>,
    servers: [Workbench; 2],
    /// The revision that each window of each server last showed.
    windows: [[u64; 2]; 2],
    /// By the name of its draft.
    unsaved: BTreeMap<String, Unsaved>,
}

impl World {
    fn step(&mut self) {
        let (server, window, title) = (self.random.usize(..2), self.random.usize(..2), self.random.u64(..).to_string());
        let draft = self.random.choice(self.unsaved.keys().cloned().collect::<Vec<_>>());
        self.servers[server].reload_file(Ok(self.file.clone()));
        self.note_view(server);
        match (self.random.u8(..20), draft) {
            (0..6, _) => {
                self.request(server, window, json!({ "call": "edit", "edit": { "kind": "describe", "name": title } }));
            }
            (6..9, _) => self.request(server, window, json!({ "call": "undo" })),
            (9, _) => self.request(server, window, json!({ "call": "redo" })),
            (10, _) => self.request(server, window, json!({ "call": "open", "name": "soma" })),
            (11, _) => self.request(server, window, json!({ "call": "new", "target": "2x2" })),
            (12, _) => drop(self.servers[server].read_file("dropped.toml", PAIR.as_bytes()).unwrap()),
            (13 | 14, Some(draft)) => self.resume(server, &draft),
            (15, Some(draft)) => match call(&mut self.servers[server], json!({ "call": "discard", "draft": draft })) {
                Ok(_) => drop(self.unsaved.remove(&draft)),
                Err(error) => assert!(error.message.contains("open in another polyburr"), "{error}"),
            },
            (16, _) => self.save(server),
            (17, _) => self.file = PAIR.replace("Pair", &title).into_bytes(),
            _ => {
                self.servers[server] = Workbench::default();
                self.servers[server] = self.store.start(self.random.bool().then_some((PATH, &self.file)));
            }
        }
        self.note_view(server);
        self.windows[server][window] = self.servers[server].revision();
    }

    fn draft_in_hand(&self, server: usize) -> Option<String> {
        self.servers[server].works.current()?.draft.clone()
    }

    fn request(&mut self, server: usize, window: usize, mut request: Value) {
        let (before, seen) = (ask(&mut self.servers[server], "view"), self.windows[server][window]);
        let is_stale = seen != self.servers[server].revision();
        request["revision"] = seen.into();
        match call(&mut self.servers[server], request.clone()) {
            Ok(view) if request["call"] == "edit" => {
                let unsaved = Unsaved { shown: view["name"].clone(), edited: Some(view["name"].clone()) };
                self.unsaved.insert(self.draft_in_hand(server).expect("an edit has a draft"), unsaved);
                assert!(!is_stale);
            }
            Ok(_) => assert!(!is_stale),
            Err(_) => assert!((is_stale || before.is_null()) && ask(&mut self.servers[server], "view") == before),
        }
    }

    fn resume(&mut self, server: usize, draft: &str) {
        let view = call(&mut self.servers[server], json!({ "call": "resume", "draft": draft })).unwrap();
        assert_eq!(view["name"], self.unsaved[draft].shown);
        // It is a copy if the other server has it open.
        self.unsaved.extend(self.draft_in_hand(server).map(|name| (name, self.unsaved[draft].clone())));
    }

    fn save(&mut self, server: usize) {
        let (draft, view) = (self.draft_in_hand(server), ask(&mut self.servers[server], "view"));
        match save(&mut self.servers[server]) {
            Ok(written) => {
                self.file = written.unwrap_or(self.file.clone());
                assert_eq!(view["name"], Document::read(&self.file).unwrap().name());
                self.unsaved.retain(|name, _| Some(name) != draft.as_ref());
            }
            Err(_) => assert_ne!(view["isOpened"], true),
        }
    }

    fn note_view(&mut self, server: usize) {
        let view = ask(&mut self.servers[server], "view");
        if let Some(draft) = self.draft_in_hand(server) {
            self.unsaved.entry(draft).or_insert(Unsaved { shown: Value::Null, edited: None }).shown =
                view["name"].clone();
        }
    }

    /// The one way for a draft to go unasked: Undo or Redo has brought it back to what the file holds.
    fn excuse_saved(&mut self) {
        let is_in_file = |title: &Value| *title == Document::read(&self.file).unwrap().name();
        let is_stored = |name: &str| self.store.read(&format!("{name}.json")).unwrap().is_some();
        self.unsaved.retain(|name, unsaved| is_stored(name) || !unsaved.edited.iter().all(is_in_file));
    }

    /// After a power cut each unsaved document is listed and comes back, and nothing else is listed.
    fn check(&self) {
        let mut workbench = self.store.snapshot().start(None);
        let listed = titles(&mut workbench).as_array().unwrap().clone();
        assert_eq!(listed.len(), self.unsaved.len(), "{listed:?} against {:?}", self.unsaved);
        for (draft, Unsaved { shown, edited }) in &self.unsaved {
            assert_eq!(call(&mut workbench, json!({ "call": "resume", "draft": draft })).unwrap()["name"], *shown);
            let last = ask(&mut workbench, "redo")["name"].take();
            assert!(edited.iter().all(|edited| *edited == last), "{edited:?} is lost");
        }
    }
}

#[test]
fn every_unsaved_document_can_be_got_back() {
    for seed in 0..20 {
        let store = SharedStore::default();
        let servers = [store.start(Some((PATH, PAIR.as_bytes()))), store.start(None)];
        let (random, windows) = (Rng::with_seed(seed), [[1, 1], [0, 0]]);
        let mut world = World { random, store, file: PAIR.into(), servers, windows, unsaved: BTreeMap::new() };
        for _ in 0..4 {
            for _ in 0..20 {
                world.step();
                world.excuse_saved();
            }
            world.check();
        }
    }
}
