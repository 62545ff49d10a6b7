//! Memtend's own settings: one JSON file beside the history.

use std::path::Path;

use super::Session;
use crate::disk::lock::Patience;
use crate::disk::{self, Home, Node, replace};
use crate::model::{At, Finding, Id, NamedHome, Refusal, Result, Settings};
use crate::owner::{OWNERS, has_agents, is_an_agents};
use crate::write::Look;

pub const FILE: &str = "settings.json";

/// The settings, or the defaults and why.
pub fn load(home: &Home) -> (Settings, Option<Finding>) {
    let path = home.data.join(FILE);
    let read = Node::read_through(&path, disk::NOTE_LIMIT).map_err(|refusal| refusal.code()).and_then(
        |(node, _)| match node {
            Node::Absent => Ok(Settings::default()),
            node if node.text().is_none() && node.decoded().contains('\u{fffd}') => Err("UTF-8".into()),
            node => serde_json::from_str(crate::text::without_bom(&node.decoded()))
                .map_err(|error| error.to_string()),
        },
    );
    match read {
        Ok(settings) => (settings, None),
        Err(cause) => {
            let finding = Finding::issue("bad-settings", &path).with("cause", cause.as_str());
            (Settings { unreadable: Some(cause), ..Settings::default() }, Some(finding))
        }
    }
}

impl Session {
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let lock = self.take_turn(Patience::Full)?;
        let in_line = self.history.lock();
        let (path, (old, trouble)) = (self.home.data.join(FILE), load(&self.home));
        if trouble.is_some() {
            // A file that could not be read is never written over.
            std::fs::rename(
                &path,
                path.with_extension(format!("{}.bak", self.clock.now().timestamp().as_second())),
            )
            .at(&path)?;
        }
        let mut new = Settings { unreadable: None, ..old };
        change(&mut new);
        let text = serde_json::to_string_pretty(&new)
            .map_err(|error| Refusal::BadRequest { cause: error.to_string() })?;
        replace::write_own(&path, &(text + "\n"))?;
        let same_stores =
            new == Settings { preferences: new.preferences.clone(), ..(*self.settings()).clone() };
        *self.settings.write() = (new.into(), None);
        drop((lock, in_line));
        if !same_stores {
            self.survey_again();
        }
        self.announce();
        Ok(())
    }

    /// Adds a store, an agent's home or a project's folder. What it already holds does not wait for review.
    pub fn add_path(&self, path: &Path) -> Result<()> {
        let mut path = disk::absolute(path);
        // An index stands for its folder.
        if path.ends_with(crate::owner::notes::INDEX) && path.is_file() {
            path.pop();
        }
        if !(path.is_dir() || path.is_file() && OWNERS.iter().any(|owner| owner.recognises(&path))) {
            return Err(Refusal::NotAStore { path });
        }
        self.add_stores(|settings| {
            settings.hidden.remove(&path);
            settings.added.insert(path);
        })
    }

    fn add_stores(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let known = self.all_stores();
        self.change_settings(change)?;
        let new = self.all_stores().into_iter().filter(|store| !known.contains(store));
        if self.has_begun() { self.look_at(new, Look::Afresh) } else { Ok(()) }
    }

    /// Hides a folder or a file, or a project with all its stores.
    pub fn hide_path(&self, path: &Path) -> Result<()> {
        self.change_settings(|settings| _ = settings.hidden.insert(disk::absolute(path)))
    }

    pub fn hide_store(&self, id: Id, hidden: bool) -> Result<()> {
        let store = self.catalog().store(id)?.clone();
        self.change_settings(|settings| {
            if hidden {
                settings.hidden_stores.insert(id);
            } else {
                settings.hidden_stores.remove(&id);
                settings
                    .hidden
                    .retain(|path| !store.path.starts_with(path) && Some(&**path) != store.project_folder());
            }
        })
    }

    /// Takes a path, named by its hash, off the hidden list or else off the added one. Nothing on the disk changes.
    pub fn remove_path(&self, id: Id) -> Result<()> {
        let settings = self.settings();
        let is_it = |path: &&std::path::PathBuf| Id::of_path(path) == id;
        if let Some(hidden) = settings.hidden.iter().find(is_it) {
            return self.change_settings(|settings| _ = settings.hidden.remove(hidden));
        }
        let added = settings.added.iter().find(is_it).ok_or_else(|| Refusal::NotFound { id: id.into() })?;
        self.let_go_of(added)?;
        self.change_settings(|settings| _ = settings.added.remove(added))
    }

    /// The history would otherwise remember the stores in a folder, and their projects with them.
    pub(super) fn let_go_of(&self, folder: &Path) -> Result<()> {
        let catalog = self.catalog();
        let stores = catalog.survey().shelves().iter().map(|shelf| &shelf.store);
        let own: Vec<Id> = stores
            .filter(|store| store.path.starts_with(folder) && store.path.parent() != Some(&self.home.folder))
            .map(|store| store.id)
            .collect();
        self.with_history(|history| own.iter().try_for_each(|store| history.let_go(*store)))
    }

    /// What a folder would be as a named home. A user's home is always another machine's; an agent's is if
    /// `elsewhere` says so, or if it is on a network disk.
    pub fn check_home(&self, name: &str, folder: &Path, elsewhere: bool) -> Result<NamedHome> {
        let (folder, catalog) = (disk::absolute(folder), self.catalog());
        let (spelled, survey) = (folder.to_string_lossy(), catalog.survey());
        let own = survey.agents.iter().flat_map(|agent| agent.looked_in.first()).chain([&self.home.folder]);
        let mut taken = own.chain(survey.homes.iter().map(|other| &other.folder));
        if name.trim().is_empty()
            || name.contains(char::is_control)
            || self.settings().homes.contains_key(name)
        {
            Err(Refusal::invalid("home-name", name))
        } else if taken.any(|taken| taken.starts_with(&folder)) || survey.home_at(&folder).is_some() {
            Err(Refusal::invalid("home-taken", &spelled))
        } else if !Home::is_in_reach(&folder) {
            Err(Refusal::invalid("home-unreached", &spelled))
        } else if is_an_agents(&folder) {
            Ok(NamedHome { elsewhere: elsewhere || disk::platform::remote_test()(&folder), folder })
        } else if has_agents(&folder) {
            Ok(NamedHome { elsewhere: true, folder })
        } else {
            Err(Refusal::invalid("home-empty", &spelled))
        }
    }

    pub fn add_home(&self, name: &str, folder: &Path, elsewhere: bool) -> Result<()> {
        let home = self.check_home(name, folder, elsewhere)?;
        self.add_stores(|settings| _ = settings.homes.insert(name.into(), home))
    }

    /// Nothing on the disk changes.
    pub fn remove_home(&self, name: &str) -> Result<()> {
        let home = self.settings().homes.get(name).cloned();
        self.let_go_of(&home.ok_or_else(|| Refusal::invalid("home-unknown", name))?.folder)?;
        self.change_settings(|settings| _ = settings.homes.remove(name))
    }
}
