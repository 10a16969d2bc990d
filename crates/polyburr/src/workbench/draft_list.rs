//! The drafts in the store: keeping them, listing them, going on with one, and discarding one.
//!
//! A workbench writes and removes only drafts that it has claimed, so two that share a store never spoil each other's.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::draft::Draft;
use super::preview::Preview;
use super::store::DraftStore;
use super::work::Work;
use super::{Workbench, json};
use crate::model::{Diagnostic, SharedSort};

/// The extensions of a draft's two keys: for the draft itself, and for the bytes of its source.
const DRAFT: &str = ".json";
const SOURCE: &str = ".source";

/// An entry in the list of unsaved work.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DraftView {
    #[serde(flatten)]
    preview: Preview,
    /// The file that it began as. Empty if none.
    path: String,
    /// Of the last change, in milliseconds since 1970. Null if it could not be stored.
    time: Option<u64>,
    /// Some of its changes are undone, and wait for Redo.
    can_redo: bool,
    /// Why it cannot be opened.
    fault: Option<String>,
}

impl Workbench {
    /// Keeps drafts in `store` from now on, so call it before any edit. If the store has one draft of the document that
    /// the workbench was opened on, it goes on from that. If there is any doubt, it says where the drafts are listed.
    pub fn keep_drafts_in(&mut self, store: impl DraftStore + 'static) {
        *self.store = Box::new(store);
        self.split_drafts();
        let Some(opened) = self.opened.clone() else { return };
        let (mut own, mut related) = (Vec::new(), 0);
        for (name, _) in self.stored_drafts().unwrap_or_default() {
            let Ok(draft) = self.read_draft(&name) else { continue };
            related += usize::from(draft.is_of(&opened) || draft.is_like(&opened));
            if draft.is_of(&opened) && self.store.claim(&name) {
                self.store.release(&name);
                own.push(name);
            }
        }
        if matches!(&own[..], [name] if self.resume(name).is_ok()) {
            related -= 1;
        }
        if related > 0 {
            self.notes.push("Other unsaved work on this puzzle is listed under Drafts.".into());
        }
    }

    /// Brings the store up to date with the work in hand.
    pub(super) fn keep_draft(&mut self) {
        let is_saved = self.is_saved();
        let Some(work) = self.works.current() else { return };
        if is_saved && !work.history.can_redo() {
            // A draft that will not go is harmless: it says what the file does.
            let _ = self.remove_own_draft();
        } else if work.draft.is_some() || work.is_changed() || work.source.is_text() {
            self.store_draft();
        }
        while let Some(work) = self.works.take_surplus() {
            work.draft.iter().for_each(|name| self.store.release(name));
        }
    }

    /// That of the work in hand, which gets one if it has none.
    pub(super) fn store_draft(&mut self) {
        let Some(name) = self.works.current().map(|work| work.draft.clone()) else { return };
        let name = name.unwrap_or_else(|| self.claim_new_name());
        if let Some(work) = self.works.current_mut() {
            work.risk = write_draft(&mut **self.store, &name, work).err();
            work.draft = Some(name);
        }
    }

    /// That of the work in hand.
    pub(super) fn remove_own_draft(&mut self) -> Result<(), Diagnostic> {
        let Some(work) = self.works.current_mut() else { return Ok(()) };
        // Whatever happens to the draft, the work itself is safe.
        work.risk = None;
        work.draft.iter().try_for_each(|name| remove_draft(&mut **self.store, name))?;
        (work.draft, work.is_source_stored) = (None, false);
        Ok(())
    }

    pub(super) fn claim_new_name(&mut self) -> String {
        let name = self.store.new_name();
        self.store.claim(&name);
        name
    }

    pub(super) fn list_drafts(&mut self) -> Result<Vec<DraftView>, Diagnostic> {
        self.split_drafts();
        let at_risk = self.works.iter().filter(|work| work.risk.is_some()).filter_map(|work| {
            let preview = Preview::new(work.draft.as_ref()?, work.history.now());
            let (path, can_redo) = (work.source.path.clone(), work.history.can_redo());
            Some(DraftView { preview, path, time: None, can_redo, fault: None })
        });
        let mut views: Vec<DraftView> = at_risk.collect();
        // With work at risk the user already has the store's complaint, and that work must be listed.
        let stored =
            self.stored_drafts().or_else(|error| if views.is_empty() { Err(error) } else { Ok(Vec::new()) })?;
        for (name, time) in stored {
            if views.iter().all(|view| view.preview.name != name) {
                views.push(self.view_of(name, Some(time)));
            }
        }
        Ok(views)
    }

    fn view_of(&self, name: String, time: Option<u64>) -> DraftView {
        match self.read_draft(&name).and_then(|draft| Ok((draft.now.state.read()?, draft.now))) {
            Ok((state, stored)) => {
                let (path, can_redo) = (stored.path, stored.redo.is_some());
                DraftView { preview: Preview::new(&name, &state), path, time, can_redo, fault: None }
            }
            Err(error) => {
                let fault = Some(error.to_string());
                DraftView { preview: Preview::blank(&name), path: String::new(), time, can_redo: false, fault }
            }
        }
    }

    pub(super) fn resume(&mut self, name: &str) -> Result<(), Diagnostic> {
        if let Some(work) = self.works.take(|work| work.draft.as_deref() == Some(name)) {
            self.change(|works| works.push(work));
            return Ok(());
        }
        self.check_listed(name)?;
        let is_claimed = self.store.claim(name);
        let (mut work, mut notes) = self.read_work(name).inspect_err(|_| self.store.release(name))?;
        work.draft = Some(if is_claimed { name.to_owned() } else { self.claim_new_name() });
        notes.extend((!is_claimed).then(|| "Another polyburr has it open, so this is a copy.".into()));
        self.go_on_with(work, notes);
        Ok(())
    }

    fn read_work(&self, name: &str) -> Result<(Work, Vec<String>), Diagnostic> {
        let Draft { now, base, .. } = self.read_draft(name)?;
        now.restore(base, self.store.read(&format!("{name}{SOURCE}"))?, self.file())
    }

    pub(super) fn go_on_with(&mut self, work: Work, notes: Vec<String>) {
        // The work has its source as its first step, so Undo need not come to that twice.
        self.works.take(|other| Arc::ptr_eq(&other.source, &work.source) && other.draft.is_none());
        self.change(|works| works.push(work));
        self.notes = ["Your unsaved work from last time is back.".to_owned()].into_iter().chain(notes).collect();
    }

    pub(super) fn discard(&mut self, name: &str) -> Result<(), Diagnostic> {
        let is_named = |work: &Work| work.draft.as_deref() == Some(name);
        if !self.works.iter().any(is_named) {
            self.check_listed(name)?;
            if !self.store.claim(name) {
                return Err(Diagnostic::new("that draft is open in another polyburr")
                    .with_hint("discard it there, or stop that one first"));
            }
        }
        remove_draft(&mut **self.store, name)?;
        if self.works.iter().any(is_named) {
            self.change(|works| drop(works.take(is_named)));
        }
        Ok(())
    }

    /// Gives a draft of its own to each work that was stored inside another's, as [`Workbench::draft`] does it.
    /// One that cannot be split now stays whole, for next time.
    fn split_drafts(&mut self) {
        for (name, _) in self.stored_drafts().unwrap_or_default() {
            if self.read_draft(&name).is_ok_and(|draft| !draft.left.is_empty()) && self.store.claim(&name) {
                let _ = self.split_draft(&name);
                self.store.release(&name);
            }
        }
    }

    fn split_draft(&mut self, name: &str) -> Result<(), Diagnostic> {
        let mut draft = self.read_draft(name)?;
        for stored in std::mem::take(&mut draft.left) {
            let key = self.store.new_name() + DRAFT;
            self.store.write(&key, json(&Draft::new(stored, draft.base))?.as_bytes())?;
        }
        self.store.write(&format!("{name}{DRAFT}"), json(&draft)?.as_bytes())
    }

    /// Their names and times, the newest first.
    fn stored_drafts(&self) -> Result<Vec<(String, u64)>, Diagnostic> {
        let named = |(key, time): (String, u64)| Some((key.strip_suffix(DRAFT)?.to_owned(), time));
        let mut drafts: Vec<(String, u64)> = self.store.list()?.into_iter().filter_map(named).collect();
        drafts.order_by_key(|&(_, time)| Reverse(time));
        Ok(drafts)
    }

    /// A name comes from the front end, and must lead nowhere but to a draft.
    fn check_listed(&self, name: &str) -> Result<(), Diagnostic> {
        self.stored_drafts()?.iter().any(|(other, _)| other == name).then_some(()).ok_or_else(no_such_draft)
    }

    fn read_draft(&self, name: &str) -> Result<Draft, Diagnostic> {
        Draft::parse(&self.store.read(&format!("{name}{DRAFT}"))?.ok_or_else(no_such_draft)?)
    }
}

/// The source goes first, so that a crash leaves no draft without it.
fn write_draft(store: &mut dyn DraftStore, name: &str, work: &mut Work) -> Result<(), Diagnostic> {
    if let (Some(bytes), false) = (&work.source.bytes, work.is_source_stored) {
        store.write(&format!("{name}{SOURCE}"), bytes)?;
        work.is_source_stored = true;
    }
    store.write(&format!("{name}{DRAFT}"), json(&Draft::of(work)?)?.as_bytes())
}

fn remove_draft(store: &mut dyn DraftStore, name: &str) -> Result<(), Diagnostic> {
    [DRAFT, SOURCE].iter().try_for_each(|extension| store.remove(&format!("{name}{extension}")))?;
    store.release(name);
    Ok(())
}

fn no_such_draft() -> Diagnostic {
    Diagnostic::new("there is no such draft").with_hint("another window may have saved or discarded it")
}
