//! The indexes of note stores, as far as each reader loads them.

use std::path::{Path, PathBuf};

use super::briefing::index_passages;
use super::{Gathering, Omission};
use crate::agents::engramory::{Config, DshProfile, Engramory};
use crate::agents::{claude, engramory};
use crate::disk::{self, git};
use crate::engine::Agent;
use crate::model::{Reader, Role, Store};
use crate::stores::notes::INDEX;
use crate::text::{cap, index, links};

impl<'a> Gathering<'a> {
    fn note_stores(&self, owner: &'static str) -> impl Iterator<Item = &'a Store> + use<'a> {
        self.stores().filter(move |store| store.role == Role::Notes && store.owner == owner)
    }

    /// Gives the whole lines from the top that fit, and names each entry past them.
    fn index(&mut self, store: &Store, path: &Path, text: &str, reader: &Reader) {
        let text = &*self.snapshot.catalog.survey().without_hidden_lines(store, text);
        let fitting = cap::cut_at(reader, text).map_or(usize::MAX, |line| line - 1);
        let (loaded, rest) = text.split_at(text.split_inclusive('\n').take(fitting).map(str::len).sum());
        let loaded = cap::counted(reader, loaded);
        if !loaded.trim().is_empty() {
            let section = self.give(store, loaded.to_string());
            section.path = path.into();
            section.passages = index_passages(&loaded);
        }
        for line in cap::counted(reader, rest)
            .lines()
            .filter(|line| !line.trim().is_empty() && !line.starts_with('#'))
        {
            let pointer = index::pointers(line).into_iter().find(|pointer| pointer.owns_line);
            let note =
                pointer.as_ref().and_then(|pointer| match links::resolve(INDEX, pointer.link.target) {
                    links::Resolved::Inside(name) => {
                        self.snapshot.catalog.reading(store.id, &store.path.join(name))
                    }
                    _ => None,
                });
            let title = pointer.map_or(line, |pointer| pointer.link.label);
            self.leave_out(store, Omission::PastCap).about(note.and_then(|note| note.items.first()), title);
        }
    }

    /// The pinned index, or else the global one and the project's.
    fn engramory_indexes(&self, dsh_profile: &DshProfile, config: &Config) -> Vec<PathBuf> {
        if let Some(pinned) = &config.pinned {
            return pinned.iter().cloned().collect();
        }
        let index = |folder: &Path| folder.join(engramory::FOLDER).join(&config.index_name);
        let nearest = |folder: &Path| {
            let root = git::root(folder).unwrap_or(folder);
            let mut places = folder.ancestors().take_while(|place| place.starts_with(root)).map(index);
            places.find(|index| index.is_file() && !index.is_symlink() && disk::is_inside(index, root))
        };
        let mut own = self.folder().and_then(nearest);
        // Git ignores the store, so a worktree has none. The tools give it the main checkout's too.
        if own.is_none() && self.is_handed() {
            own = self.folder().and_then(git::main_checkout).and_then(|main| nearest(&main));
        }
        let global = index(&dsh_profile.home.folder);
        let own = own.filter(|own| *own != global);
        [global].into_iter().chain(own).collect()
    }

    pub(super) fn dsh_indexes(&mut self, dsh_profile: &DshProfile) {
        let on = dsh_profile.config();
        let config = on.clone().unwrap_or_else(|| Config::read(None, &serde_json::Value::Null));
        for path in self.engramory_indexes(dsh_profile, &config) {
            // Claude Code loads its own store itself, even one that dsh is pinned to.
            let Some(store) = self
                .stores()
                .find(|store| store.role == Role::Notes && Some(&*store.path) == path.parent())
                .filter(|store| !self.is_handed() || store.owner == Engramory.name())
            else {
                continue;
            };
            match self.read(store, &path) {
                None => {}
                Some(_) if !self.is_handed() && on.is_none() => self.turned_off(store, engramory::PLUGIN),
                Some(_) if !self.is_handed() && !config.inject_index => self.turned_off(store, "injectIndex"),
                Some(text) => self.index(store, &path, &text, &config.reader()),
            }
        }
    }

    /// Where the project's settings move it to, else where the user's do, else the folder that is named after the project.
    fn claude_store(&self) -> Option<&'a Store> {
        let checkout =
            self.folder().map(|folder| git::main_checkout(folder).unwrap_or_else(|| disk::real(folder)));
        let key = checkout.map(|folder| claude::key(&folder.to_string_lossy()));
        let rank = |store: &Store| {
            let parent = disk::name(store.path.parent()?);
            match (&store.project, &store.label) {
                _ if parent.starts_with("agent-memory") => None,
                (Some(_), Some(_)) => self.is_of_project(store).then_some(0),
                (None, None) => Some(1),
                (Some(_), None) if key.as_deref() == Some(parent) => Some(2),
                _ => self.is_of_project(store).then_some(3),
            }
        };
        let ranked = self.note_stores(claude::Claude.name()).filter_map(|store| Some((rank(store)?, store)));
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, store)| store)
    }

    pub(super) fn claude_index(&mut self) {
        const SWITCH: &str = "autoMemoryEnabled";
        let Some((store, path)) = self.claude_store().and_then(|store| Some((store, store.index.as_ref()?)))
        else {
            return;
        };
        let own = self
            .folder()
            .into_iter()
            .flat_map(|folder| claude::PROJECT_SETTINGS.map(|name| folder.join(".claude").join(name)));
        let agents = self.snapshot.catalog.survey().agents.iter().filter(|agent| agent.name == store.owner);
        let user =
            agents.filter_map(|agent| agent.looked_in.first()).map(|config| config.join("settings.json"));
        let on = own.chain(user).find_map(|settings| disk::json_hint(&settings)[SWITCH].as_bool());
        match self.read(store, path) {
            None => {}
            Some(_) if on == Some(false) => self.turned_off(store, SWITCH),
            Some(text) => self.index(store, path, &text, &claude::reader()),
        }
    }
}
