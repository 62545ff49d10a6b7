//! Recording what other programs did: a file that, under Memtend's lock, differs from its last recorded version.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::Writer;
use super::marks::MarkPlan;
use crate::disk::{FileChange, Node, Stamp};
use crate::engine::agent::instructions::Folders;
use crate::engine::catalog::Catalog;
use crate::engine::history::{History, Known};
use crate::engine::{ItemChange, OpenStore};
use crate::model::{Can, Id, Item, Kind, Refusal, Result, Role, Store};
use crate::text::passages::is_layout;

/// The key in the history's `meta` of the time that the first snapshot began, set once it is whole.
const BEGUN: &str = "begun";
/// The key of the folders that were once seen without instruction files, by the ids that their stores would have.
const BARE_FOLDERS: &str = "bare_folders";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    ForChanges,
    /// What a store not seen before holds is not news: the person has only just added it.
    Afresh,
}

/// A file with its recorded version, and its stamp if it is there.
type Stale = (PathBuf, Option<Known>, Option<Stamp>);

/// The files of a store whose stamps are not the recorded ones.
fn stale(catalog: &Catalog, history: &History, open_store: &OpenStore) -> Result<Vec<Stale>> {
    // A store that merely is no longer found has not changed. One of instruction files leaves its folder behind.
    let is_only_lost =
        !open_store.found && open_store.store.role != Role::Instructions && open_store.store.path.exists();
    if open_store.store.hidden || open_store.is_offline() || is_only_lost {
        return Ok(Vec::new());
    }
    let mut known = history.known(open_store.store.id)?;
    let mut files: Vec<_> = catalog
        .paths(open_store)
        .map(|path| (path.to_owned(), known.remove(path), Stamp::at(path)))
        .collect();
    files.retain(|(_, known, stamp)| {
        stamp.is_none_or(|stamp| known.is_none_or(|known| known.stamp != Some(stamp.hash)))
    });
    let mut gone: Vec<_> = known
        .into_iter()
        .filter(|(path, _)| !catalog.survey().hides(path) && Node::Absent.is_at(path))
        .collect();
    gone.sort_by(|a, b| a.0.cmp(&b.0));
    files.extend(gone.into_iter().map(|(path, known)| (path, Some(known), None)));
    Ok(files)
}

/// When a store last changed, if it may have since it was recorded. This takes no lock and reads no file.
pub fn suspects(catalog: &Catalog, history: &History, open_store: &OpenStore) -> Result<Option<Timestamp>> {
    let times = stale(catalog, history, open_store)?
        .into_iter()
        .map(|(.., stamp)| stamp.map_or(Timestamp::MAX, |stamp| stamp.modified));
    Ok(times.max())
}

/// The items and index text that a file now has, and that an older version than its last one lacks.
fn perhaps_new(catalog: &Catalog, file: FileChange) -> Vec<ItemChange> {
    let files = [file];
    let mut changes = Vec::new();
    for mut change in catalog.item_changes(&files).into_iter().chain(catalog.part_changes(&files)) {
        let Some(item) = &change.after else { continue };
        let says_nothing = item.kind == Kind::IndexText && (item.is_pointer() || is_layout(&item.text));
        if item.kind == Kind::Index || says_nothing {
            continue;
        }
        // The file was there before, and reverting one that counts as new would delete it.
        if item.kind.is_file() && change.before.is_none() {
            change.before = Some(Item { text: String::new(), version: Id::default(), ..item.clone() });
        }
        changes.push(change);
    }
    changes
}

/// Whether a file is in its store only because an instruction file imports it. It was there before, so reverting
/// must not delete it. What waits for review is the line that imports it.
fn is_newly_imported(catalog: &Catalog, store: Id, path: &Path) -> bool {
    let is_instructions = catalog.store(store).is_ok_and(|store| store.role == Role::Instructions);
    let item = || catalog.reading(store, path)?.items.first();
    is_instructions && item().is_some_and(|item| !item.can(Can::Delete))
}

fn bare_folders(history: &History) -> Result<BTreeSet<Id>> {
    Ok(history.meta(BARE_FOLDERS)?.unwrap_or_default())
}

/// Whether [`Writer::note_bare_folders`] has anything to do.
pub fn has_new_bare_folders(catalog: &Catalog, history: &History) -> Result<bool> {
    let known = bare_folders(history)?;
    Ok(Folders::of(catalog.survey()).bare.iter().any(|folder| !known.contains(folder)))
}

/// Whether the first snapshot has been finished.
pub fn has_begun(history: &History) -> bool {
    history.meta::<Timestamp>(BEGUN).is_ok_and(|time| time.is_some())
}

impl Writer<'_> {
    /// When the first snapshot began, if it has been finished.
    pub fn begun(&self) -> Result<Option<Timestamp>> {
        self.history.meta(BEGUN)
    }

    pub fn set_begun(&self, time: Timestamp) -> Result<()> {
        self.history.set_meta(BEGUN, Some(time))
    }

    /// Remembers which folders have no instruction file, so that the first one there is news.
    pub fn note_bare_folders(&self) -> Result<()> {
        let mut known = bare_folders(self.history)?;
        known.extend(&Folders::of(self.catalog.survey()).bare);
        self.history.set_meta(BARE_FOLDERS, Some(known))
    }

    /// Records how one store differs from the history, as one operation.
    pub fn look(&mut self, store: Id, look: Look) -> Result<()> {
        let catalog = self.catalog.clone();
        let open_store = catalog.survey().open_store(store)?;
        if self.stuck.iter().any(|(stuck, _)| *stuck == store) {
            return Ok(());
        }
        // Of a store not seen before, only what was written after the first launch is news.
        let news_after = match (self.history.has_seen(store)?, self.begun()?) {
            (true, _) => Timestamp::MIN,
            // A new clone's files are all recent, and an earlier release recorded none of these.
            (false, _) if open_store.store.role == Role::Instructions => {
                if bare_folders(self.history)?.contains(&store) { Timestamp::MIN } else { Timestamp::MAX }
            }
            (false, Some(begun)) if look == Look::ForChanges => begun,
            (false, _) => Timestamp::MAX,
        };
        let (mut as_is, mut changes, mut time) = (Vec::new(), Vec::new(), None);
        let mut uncompared = Vec::new();
        for (path, known, _) in stale(&catalog, self.history, open_store)? {
            // What cannot be read is a finding, and not a deletion.
            let Ok((after, stamp)) = open_store.load(&path) else { continue };
            let modified = stamp.map(|stamp| stamp.modified);
            let is_old = known.is_none()
                && (modified.is_some_and(|modified| modified <= news_after)
                    || is_newly_imported(&catalog, store, &path));
            if is_old || self.history.is_latest(store, &path, &after)? == Some(true) {
                as_is.push((path, after, stamp));
            } else if known.is_some() || after.is_file() {
                time = time.max(Some(modified.unwrap_or(Timestamp::MAX)));
                let before = match known.map(|known| self.history.version(known)).transpose() {
                    // With its last version damaged, there is nothing to compare the file with.
                    Err(Refusal::NotKept) => {
                        uncompared.extend(known.map(|known| (path, known, after)));
                        continue;
                    }
                    before => before?.unwrap_or_default(),
                };
                changes.push(FileChange { store, path, before, after, wave: 0 });
            }
        }
        let any_gone = changes.iter().any(|change| change.after.is_absent())
            || uncompared.iter().any(|(.., after)| after.is_absent());
        if any_gone && !catalog.survey().still_reaches(&open_store.store) {
            return Ok(());
        }
        for (path, known, after) in uncompared {
            self.record_uncompared(&open_store.store, path, known, after)?;
        }
        if let Some(time) = time.filter(|_| !changes.is_empty()) {
            let now = self.clock.now().timestamp();
            self.record_outside(&open_store.store, &changes, time.max(self.history.latest()?.1).min(now))?;
        }
        self.history.take_as_known(&open_store.store, &as_is)
    }

    /// Records a change to a file whose last version is damaged. Whatever in it may be new waits for review.
    fn record_uncompared(&mut self, store: &Store, path: PathBuf, known: Known, after: Node) -> Result<()> {
        let time = self.clock.now().timestamp();
        let before = self.history.last_readable(&path)?;
        let id = self.history.record_uncompared(store.id, &path, known, &after, time)?;
        if store.role.is_curated() && !self.settings.preferences.unreviewed.contains(&store.id) {
            let changes =
                perhaps_new(&self.catalog, FileChange { store: store.id, path, before, after, wave: 0 });
            let mut plan = MarkPlan::new(self.history.marks());
            plan.fold_outside(&changes, |_| Some((id, time)));
            for change in plan.changes() {
                if let Some(mark) = &change.after {
                    self.history.set_mark(change.key, mark)?;
                }
            }
        }
        self.lock.signal();
        self.noticed.push(self.history.operation(id)?);
        Ok(())
    }
}
