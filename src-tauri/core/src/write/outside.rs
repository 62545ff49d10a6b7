//! Recording what other programs did: a file that, under Memtend's lock, differs from its last recorded version.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};

use super::Writer;
use super::marks::MarkPlan;
use super::summary::describe;
use crate::catalog::Catalog;
use crate::disk::{self, FileChange, Node, Stamp};
use crate::format::links;
use crate::history::{Entry, Heading, History, Known};
use crate::model::{Actor, Id, Kind, MarkKind, Operation, Refusal, Result, Role, Store};
use crate::owner::{ItemChange, Shelf};

/// A note and its index line, or the files of one sweep, that are saved this close together are one operation.
const MOMENTS: SignedDuration = SignedDuration::from_secs(30);
const ONE_SWEEP: SignedDuration = SignedDuration::from_secs(2);
/// The key in the history's `meta` of the time that the first snapshot began, set once it is whole.
const BEGUN: &str = "begun";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    ForChanges,
    /// What a store not seen before holds is not news: the person has only just added it.
    Afresh,
}

/// A file with its recorded version, and its stamp if it is there.
type Stale = (PathBuf, Option<Known>, Option<Stamp>);

/// The files of a store whose stamps are not the recorded ones.
fn stale(catalog: &Catalog, history: &History, shelf: &Shelf) -> Result<Vec<Stale>> {
    // A store that merely is no longer found has not changed, and instruction files are no memory.
    if shelf.store.hidden
        || shelf.is_offline()
        || shelf.store.role == Role::Instructions
        || !shelf.found && shelf.store.path.exists()
    {
        return Ok(Vec::new());
    }
    let mut known = history.known(shelf.store.id)?;
    let mut files: Vec<_> =
        catalog.paths(shelf).map(|path| (path.to_owned(), known.remove(path), Stamp::at(path))).collect();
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
pub fn suspects(catalog: &Catalog, history: &History, shelf: &Shelf) -> Result<Option<Timestamp>> {
    let times = stale(catalog, history, shelf)?
        .into_iter()
        .map(|(.., stamp)| stamp.map_or(Timestamp::MAX, |stamp| stamp.modified));
    Ok(times.max())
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

    /// Records how one store differs from the history, as one operation.
    pub fn look(&mut self, store: Id, look: Look) -> Result<()> {
        let catalog = self.catalog.clone();
        let shelf = catalog.survey().shelf(store)?;
        if self.stuck.iter().any(|(stuck, _)| *stuck == store) {
            return Ok(());
        }
        // Of a store not seen before, only what was written after the first launch is news.
        let news_after = match (self.history.has_seen(store)?, self.begun()?) {
            (true, _) => Timestamp::MIN,
            (false, Some(begun)) if look == Look::ForChanges => begun,
            (false, _) => Timestamp::MAX,
        };
        let (mut as_is, mut changes, mut time) = (Vec::new(), Vec::new(), None);
        for (path, known, _) in stale(&catalog, self.history, shelf)? {
            // What cannot be read is a finding, and not a deletion.
            let Ok((after, stamp)) = shelf.load(&path) else { continue };
            let modified = stamp.map(|stamp| stamp.modified);
            let is_old = known.is_none() && modified.is_some_and(|modified| modified <= news_after);
            if is_old || self.history.is_latest(store, &path, &after)? == Some(true) {
                as_is.push((path, after, stamp));
            } else if known.is_some() || after.is_file() {
                time = time.max(Some(modified.unwrap_or(Timestamp::MAX)));
                let before = match known.map(|known| self.history.version(known)).transpose() {
                    // With its last version damaged, there is nothing to compare the file with.
                    Err(Refusal::NotKept) if after.is_file() => {
                        as_is.push((path, after, stamp));
                        continue;
                    }
                    Err(Refusal::NotKept) => Node::file("", Node::NEW_MODE),
                    before => before?.unwrap_or_default(),
                };
                changes.push(FileChange { store, path, before, after, wave: 0 });
            }
        }
        if changes.iter().any(|change| change.after.is_absent())
            && !catalog.survey().still_reaches(&shelf.store)
        {
            return Ok(());
        }
        if let Some(time) = time.filter(|_| !changes.is_empty()) {
            let now = self.clock.now().timestamp();
            self.record_outside(&shelf.store, &changes, time.max(self.history.latest()?.1).min(now))?;
        }
        self.history.take_as_known(&shelf.store, &as_is)
    }

    fn record_outside(&mut self, store: &Store, files: &[FileChange], time: Timestamp) -> Result<()> {
        let (catalog, marks) = (self.catalog.clone(), self.history.marks());
        let items = catalog.item_changes(files);
        // An agent stamps what it adds with today's date; someone typing in a file seldom does.
        let today = self.clock.now().date();
        let by_hand = |change: &ItemChange| {
            let item = change.item();
            let stamped = change.before.is_none() && item.kind == Kind::Fact && item.date == Some(today);
            !stamped && marks.holds(MarkKind::Editing, Id::of_path(&item.path), time)
        };
        let in_editor = |file: &FileChange| marks.holds(MarkKind::Editing, Id::of_path(&file.path), time);
        let actor = if files.iter().all(in_editor) && items.iter().all(by_hand) {
            Actor::Person
        } else {
            Actor::Outside
        };

        let joined = self.joins(store, files, time)?.filter(|(earlier, _)| earlier.actor == actor);
        let id =
            joined.as_ref().map_or_else(|| self.history.next_operation(), |(earlier, _)| Ok(earlier.id))?;
        let (summary, sample, weight) = match joined {
            Some((_, mut all)) => {
                for file in files {
                    match all.iter_mut().find(|earlier| earlier.path == file.path) {
                        Some(earlier) => earlier.after = file.after.clone(),
                        None => all.push(file.clone()),
                    }
                }
                describe(&catalog, &all, &catalog.item_changes(&all))
            }
            None => describe(&catalog, files, &items),
        };

        let reviewed = store.role.is_curated() && !self.settings.preferences.unreviewed.contains(&store.id);
        let mut plan = MarkPlan::new(marks.clone());
        plan.fold_outside(&items, |change| (reviewed && !by_hand(change)).then_some((id, time)));
        let heading = Heading { time, actor, summary, sample, weight, undoes: None };
        let entry = Entry { operation: id, heading: &heading, files, items: &items, marks: &plan.changes() };
        self.history.record_done(catalog.survey(), &entry)?;
        self.lock.signal();
        self.noticed.push(self.history.operation(id)?);
        Ok(())
    }

    /// The store's last operation with its changes, if these are the rest of it.
    fn joins(
        &self,
        store: &Store,
        files: &[FileChange],
        time: Timestamp,
    ) -> Result<Option<(Operation, Vec<FileChange>)>> {
        let Some(index) = store.index.as_deref().filter(|_| store.role.kind() == Kind::Note) else {
            return Ok(None);
        };
        let recent = |last: &Operation| {
            last.actor == Actor::Outside
                && last.undone_by.is_none()
                && time.duration_since(last.time) < MOMENTS
        };
        let Some(last) = self.history.last_in(store.id)?.filter(recent) else { return Ok(None) };
        let earlier = self.history.net_changes(last.id)?;
        let only_deletes =
            |files: &[FileChange]| files.iter().all(|file| file.after.is_absent() || file.path == index);
        let deletes =
            |files: &[FileChange]| only_deletes(files) && files.iter().any(|file| file.after.is_absent());
        let one_sweep = deletes(files) && deletes(&earlier) && time.duration_since(last.time) < ONE_SWEEP;
        let joins = one_sweep || is_index_of(index, files, &earlier) || is_index_of(index, &earlier, files);
        Ok(joins.then_some((last, earlier)))
    }
}

/// Whether `lines` changes only the index, and there the line of a note that `notes` changes without it.
fn is_index_of(index: &Path, lines: &[FileChange], notes: &[FileChange]) -> bool {
    // The names of the notes whose lines differ.
    let named = |files: &[FileChange]| -> HashSet<String> {
        let Some(change) = files.iter().find(|file| file.path == index) else { return HashSet::new() };
        let texts = [change.before.decoded(), change.after.decoded()];
        let [before, after] = [&texts[0], &texts[1]].map(|text| text.lines().collect::<HashSet<_>>());
        let targets =
            before.symmetric_difference(&after).flat_map(|line| links::links(line)).map(|link| link.target);
        targets.map(|target| disk::name(target.as_ref()).into()).collect()
    };
    let (changed, listed) = (named(lines), named(notes));
    let is_theirs = |name: &str| changed.contains(name) && !listed.contains(name);
    lines.len() == 1 && notes.iter().any(|note| note.path != index && is_theirs(disk::name(&note.path)))
}
