//! Putting a [`Context`] together. Every file is read through here, so no agent can give what is withheld.

use std::path::Path;

use super::context::{Context, LeftOut, Omission, Section, Size, Wrapper, joined};
use crate::disk::{Home, Node};
use crate::engine::audience::{Audience, Withheld};
use crate::engine::trust::{is_tracked, needs_trust};
use crate::engine::{Agent, Snapshot, misread};
use crate::model::{Phrase, Store};
use crate::text::without_bom;

/// A context in the making.
pub struct ContextBuilder<'a> {
    pub snapshot: &'a Snapshot,
    /// The agent that Memtend hands it to. None where an agent loads its own memory.
    pub audience: Option<Audience>,
    pub context: Context,
}

impl<'a> ContextBuilder<'a> {
    pub fn is_handed(&self) -> bool {
        self.audience.is_some()
    }

    /// Why a file is not given, if it is not.
    fn withheld(&self, store: &Store, path: &Path) -> Option<Omission> {
        if store.hidden || self.snapshot.catalog.survey().hides(path) {
            return Some(Omission::Hidden);
        }
        let Some(audience) = &self.audience else {
            // Its own agent loads it whatever Memtend thinks, but what others can push is shown only once trusted.
            return (is_tracked(store) && needs_trust(self.snapshot, store)).then_some(Omission::Untrusted);
        };
        match audience.admits(self.snapshot, store) {
            Ok(()) => None,
            Err(Withheld::Hidden) => Some(Omission::Hidden),
            Err(Withheld::Untrusted) => Some(Omission::Untrusted),
            Err(Withheld::Companion) => Some(Omission::Companion),
            Err(Withheld::NotShared | Withheld::Settings) => Some(Omission::NotShared),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.context.project.as_ref()?.folder.as_deref()
    }

    pub fn is_of_project(&self, store: &Store) -> bool {
        self.context.project.as_ref().is_some_and(|project| store.project_id() == Some(project.id))
    }

    /// Hidden ones too, so that they can be named as left out.
    pub fn stores(&self) -> impl Iterator<Item = &'a Store> + use<'a> {
        // A named home's memory is given to the agents that run there.
        let survey = self.snapshot.catalog.survey();
        let own = self.folder().filter(|_| !self.is_handed()).and_then(|folder| survey.home_at(folder));
        survey.listed().filter(move |store| survey.home_at(&store.path) == own)
    }

    /// The home of the machine that the project is on.
    pub fn home(&self) -> Home {
        self.snapshot.catalog.survey().home_for(self.folder())
    }

    /// A file's text as its reader takes it: Memtend as it was meant, and an agent as UTF-8 whatever it is.
    pub fn read(&mut self, store: &Store, path: &Path) -> Option<String> {
        let node = self.load(store, path)?;
        if self.is_handed() {
            return Some(without_bom(&misread::legible(&node)).into());
        }
        if node.text().is_none() {
            self.leave_out(store, Omission::Unreadable).why = Phrase::new("context-why-garbled");
        }
        Some(String::from_utf8_lossy(node.bytes()).into())
    }

    /// One of a store's files, unless it is empty or may not be given.
    pub fn load(&mut self, store: &Store, path: &Path) -> Option<Node> {
        let survey = self.snapshot.catalog.survey();
        let loaded = survey.open_store(store.id).ok()?.load(path);
        if loaded.as_ref().is_ok_and(|(node, _)| node.decoded().trim().is_empty()) {
            return None;
        }
        let reason = match (self.withheld(store, path), loaded) {
            (Some(reason), _) => reason,
            (None, Ok((node, _))) => return Some(node),
            (None, Err(cause)) => {
                self.leave_out(store, Omission::Unreadable).why = cause.phrase();
                return None;
            }
        };
        self.leave_out(store, reason);
        None
    }

    pub fn give(&mut self, store: &Store, text: String) -> &mut Section {
        self.context.sections.push_mut(Section {
            store: store.id,
            owner: store.owner.clone(),
            store_name: store.name(),
            place: store.place(),
            path: store.index.clone().unwrap_or_else(|| store.path.clone()),
            size: Size::of(&text),
            text,
            passages: Vec::new(),
        })
    }

    pub fn leave_out(&mut self, store: &Store, reason: Omission) -> &mut LeftOut {
        self.context.left_out.push_mut(LeftOut::of(store, reason))
    }

    /// `setting` names the key that turns the store off.
    pub fn turned_off(&mut self, store: &Store, setting: &str) {
        self.leave_out(store, Omission::TurnedOff).tell("setting", setting);
    }

    pub fn remark(&mut self, remark: Phrase) {
        self.context.remarks.push(remark);
    }

    /// Says that `agent` puts instructions of its own around the memory, with their size if that was measured.
    pub fn wrapped_by(&mut self, agent: &dyn Agent, size: Option<Wrapper>) {
        let remark = match size {
            Some(size) => {
                Phrase::new("context-wrapper").with("characters", size.characters).with("tokens", size.tokens)
            }
            None => Phrase::new("context-wrapper-unmeasured"),
        };
        self.remark(remark.with("agent", agent.name()));
    }

    pub fn finish(self) -> Context {
        let text = joined(self.context.sections.iter().map(|section| &*section.text));
        Context { size: Size::of(&text), text, ..self.context }
    }
}
