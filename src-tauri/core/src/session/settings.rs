//! Changing Memtend's own settings: the places that it looks at, and those that the person hid.

use std::path::{Path, PathBuf};

pub(crate) use super::settings_file::load;
use super::settings_file::{self, FILE};
use super::{Session, protections, trust};
use crate::disk::lock::Patience;
use crate::disk::{self, Home};
use crate::engine::has_agents;
use crate::engine::write::Look;
use crate::model::{Id, NamedHome, Phrase, Refusal, Result, Settings};

fn warning(home: &Home, settings: &Settings) -> Option<Phrase> {
    let cause = settings.unreadable.as_deref()?;
    Some(Phrase::new("settings-unreadable").with("path", &*home.data.join(FILE)).with("cause", cause))
}

fn check(home: &Home, settings: &Settings) -> Result<()> {
    match warning(home, settings) {
        Some(why) => Err(Refusal::Invalid { why }),
        None => Ok(()),
    }
}

impl Session {
    /// What the person is told, whatever they asked for, while the settings cannot be read.
    pub fn settings_warning(&self) -> Option<Phrase> {
        warning(&self.home, &self.settings())
    }

    /// Refuses work that would be wrong if it went by a guess at the settings.
    pub fn check_settings(&self) -> Result<()> {
        check(&self.home, &self.settings())
    }

    /// Takes up a change that was made to the file before anything was watching it.
    pub(crate) fn notice_settings(&self) {
        let (mut on_disk, _) = load(&self.home, self.agents);
        trust::inherit(&mut on_disk, &self.history.lock());
        if on_disk != *self.settings() {
            self.survey_again();
        }
    }

    /// A file that cannot be read is never written over, since it alone says what the person chose.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let lock = self.take_turn(Patience::Full)?;
        let mut history = self.history.lock();
        let (mut new, _) = load(&self.home, self.agents);
        check(&self.home, &new)?;
        let has_inherited = trust::inherit(&mut new, &history);
        change(&mut new);
        protections::follow_home(&mut new, &self.home.folder);
        new.trusted_folders = trust::folders(&new, self.catalog().survey());
        new.anchors = protections::anchors(&new, self.catalog().survey(), &history.marks());
        settings_file::save(&self.home, &new)?;
        if has_inherited {
            trust::clear_inherited(&mut history)?;
        }
        let same_stores =
            new == Settings { preferences: new.preferences.clone(), ..(*self.settings()).clone() };
        *self.settings.write() = (new.into(), None);
        drop((lock, history));
        if !same_stores {
            self.survey_again();
            self.clean_caches();
        }
        self.announce();
        Ok(())
    }

    /// Adds a store, an agent's home or a project's folder. What it already holds does not wait for review.
    pub fn add_path(&self, path: &Path) -> Result<()> {
        let mut path = disk::absolute(path);
        // An index stands for its folder.
        if path.ends_with(crate::text::note::INDEX) && path.is_file() {
            path.pop();
        }
        if !(path.is_dir() || path.is_file() && self.agents.recognising(&path).is_some()) {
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
        self.change_settings(|settings| _ = settings.hidden.insert(disk::absolute(path)))?;
        // Only now is it known which projects are in that folder.
        self.renew_anchors();
        Ok(())
    }

    /// The entries of the hidden list that name a path, under any of its spellings.
    fn hidden_names(&self, path: &Path) -> Vec<PathBuf> {
        let mut names = self.catalog().survey().aliases().of(&disk::absolute(path));
        let settings = self.settings();
        names.retain(|name| settings.hidden.contains(name));
        names
    }

    pub fn is_on_hidden_list(&self, path: &Path) -> bool {
        !self.hidden_names(path).is_empty()
    }

    /// Takes a path off the hidden list.
    pub fn show_path(&self, path: &Path) -> Result<()> {
        let names = self.hidden_names(path);
        self.change_settings(|settings| {
            settings.hidden.retain(|hidden| hidden != path && !names.contains(hidden));
        })
    }

    /// Showing a store of a hidden folder or project shows that store alone.
    pub fn hide_store(&self, id: Id, hidden: bool) -> Result<()> {
        let catalog = self.catalog();
        let survey = catalog.survey();
        let store = catalog.store(id)?;
        if hidden {
            return self.change_settings(|settings| _ = settings.hidden_stores.insert(id));
        }
        let paths = survey.paths_hiding(store);
        let mut ids = survey.aliases().ids(store);
        let mut others = Vec::new();
        for other in
            survey.open_stores().iter().map(|open_store| &open_store.store).filter(|other| other.hidden)
        {
            if other.role == store.role && survey.aliases().of(&other.path).contains(&store.path) {
                ids.push(other.id);
            } else if survey.paths_hiding(other).iter().any(|path| paths.contains(path)) {
                others.push(other.id);
            }
        }
        self.change_settings(|settings| {
            settings.hidden.retain(|path| !paths.contains(path));
            settings.hidden_stores.extend(others);
            settings.hidden_stores.retain(|id| !ids.contains(id));
        })
    }

    /// Takes a path, named by its hash, off the hidden list or else off the added one. Nothing on the disk changes.
    pub fn remove_path(&self, id: Id) -> Result<()> {
        let settings = self.settings();
        let is_it = |path: &&PathBuf| Id::of_path(path) == id;
        if let Some(hidden) = settings.hidden.iter().find(is_it) {
            return self.show_path(hidden);
        }
        let added = settings.added.iter().find(is_it).ok_or_else(|| Refusal::NotFound { id: id.into() })?;
        self.let_go_of(added)?;
        self.change_settings(|settings| _ = settings.added.remove(added))
    }

    /// The history would otherwise remember the stores in a folder, and their projects with them.
    pub(crate) fn let_go_of(&self, folder: &Path) -> Result<()> {
        let catalog = self.catalog();
        let stores = catalog.survey().open_stores().iter().map(|open_store| &open_store.store);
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
        } else if self.agents.recognising(&folder).is_some() {
            Ok(NamedHome { elsewhere: elsewhere || disk::platform::remote_test()(&folder), folder })
        } else if has_agents(self.agents, &folder) {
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
