//! The instruction files of one folder and its subfolders, such as `AGENTS.md`, with the Markdown files that they import.
//!
//! They often belong to a team's repository, so a file changes only when the person has chosen it.

pub mod generated;
mod names;
pub mod rules;

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use names::FileNames;
use parking_lot::Mutex;

use crate::disk::{self, Stamp, git};
use crate::engine::{
    Capabilities, Contents, Editing, ItemChange, Listing, Made, StoreFormat, StoreTransaction,
};
use crate::model::{Can, Fields, Gauge, Id, Item, Kind, OperationId, Project, Refusal, Result, Role, Store};
use crate::text::imports::{DEEPEST, imports};
use crate::text::retype::retyped;
use crate::text::statements::{Statement, statements};
use crate::text::{cap, links, without_bom};

/// Agents share these files, so their stores are under a name of their own.
pub const OWNER: &str = "Instructions";

/// The store of a folder, which need not have any instruction file yet.
pub fn store(folder: &Path, project: Option<Arc<Project>>) -> Store {
    let label = project.is_none().then(|| label_of(folder));
    Store { label, project, ..Store::new(OWNER, Role::Instructions, folder.into()) }
}

/// A folder inside an agent's hidden one is named with that, since a name like "workspace" does not say whose it is.
pub fn label_of(folder: &Path) -> String {
    match folder.parent().map(disk::name) {
        Some(parent) if parent.starts_with('.') && !disk::name(folder).starts_with('.') => {
            format!("{parent}/{}", disk::name(folder))
        }
        _ => disk::name(folder).into(),
    }
}

/// What all the stores of one survey need to know of each other, so that no file is in two.
#[derive(Default)]
pub struct Neighbours {
    /// Where `~` leads.
    pub home: PathBuf,
    /// The folders of stores. A file belongs to the nearest.
    pub folders: HashSet<PathBuf>,
    /// Links to a file that another store holds.
    pub second_names: HashSet<PathBuf>,
}

pub struct InstructionFiles {
    names: Arc<FileNames>,
    /// None for a store that discovery did not find, whose imports are not followed.
    neighbours: Option<Arc<Neighbours>>,
    /// Every import and every file of a subfolder that a listing has met. None until the first listing.
    further: Mutex<Option<HashSet<PathBuf>>>,
    /// The files of subfolders, with the stamp that git's index had when they were listed.
    tracked: Mutex<Option<(Stamp, Vec<PathBuf>)>>,
}

impl InstructionFiles {
    pub fn new(names: Arc<FileNames>, neighbours: Option<Arc<Neighbours>>) -> Self {
        Self { names, neighbours, further: Mutex::default(), tracked: Mutex::default() }
    }

    fn is_named(&self, store: &Store, path: &Path) -> bool {
        path.starts_with(&store.path) && self.names.contains(&disk::relative(path, &store.path))
    }

    fn is_anothers(&self, store: &Store, path: &Path) -> bool {
        let Some(neighbours) = &self.neighbours else { return false };
        let mut folders = path.ancestors().skip(1).take_while(|folder| !store.path.starts_with(folder));
        neighbours.second_names.contains(path) || folders.any(|folder| neighbours.folders.contains(folder))
    }

    fn is_in_bounds(&self, store: &Store, path: &Path) -> bool {
        self.boundary(store).is_none_or(|boundary| disk::is_inside(path, boundary))
    }

    /// The files that a project keeps for its subfolders. Git lists them, which spares a walk of every checkout.
    fn in_subfolders(&self, store: &Store) -> Vec<PathBuf> {
        let Some(project) = store.project_folder() else { return Vec::new() };
        let Some(stamp) = git::index_stamp(project) else { return Vec::new() };
        let mut tracked = self.tracked.lock();
        tracked.take_if(|(listed_at, _)| *listed_at != stamp);
        let list = || (stamp, git::tracked_below(project, |name| self.names.is_for_subfolder(name)));
        let mut files = tracked.get_or_insert_with(list).1.clone();
        files.retain(|file| self.is_in_bounds(store, file) && !self.is_anothers(store, file));
        files
    }

    /// The Markdown files that `files` lead to, whether or not they exist. Other imports, such as a `package.json`,
    /// say nothing to the agent about how to behave.
    fn follow_imports(&self, store: &Store, files: &[PathBuf]) -> Vec<PathBuf> {
        let Some(neighbours) = &self.neighbours else { return Vec::new() };
        let mut seen: HashSet<PathBuf> = files.iter().cloned().collect();
        let mut waiting: VecDeque<(PathBuf, usize)> = files.iter().map(|file| (file.clone(), 0)).collect();
        let mut found = Vec::new();
        while let Some((file, depth)) = waiting.pop_front() {
            if depth == DEEPEST || !self.is_in_bounds(store, &file) {
                continue;
            }
            for written in imports(&disk::hint(&file).unwrap_or_default()) {
                if links::is_markdown(&written)
                    && let Some(path) = disk::imported(&file, &written, &neighbours.home)
                    && self.is_in_bounds(store, &path)
                    && !self.is_anothers(store, &path)
                    && !disk::is_secret(&disk::real(&path))
                    && seen.insert(path.clone())
                {
                    waiting.push_back((path.clone(), depth + 1));
                    found.push(path);
                }
            }
        }
        found
    }
}

impl StoreFormat for InstructionFiles {
    fn list(&self, store: &Store) -> Listing {
        let mut listing = self.names.list(&store.path, self.boundary(store));
        listing.files.retain(|file| !self.is_anothers(store, file));
        let mut further = self.in_subfolders(store);
        further.extend(self.follow_imports(store, &[&listing.files[..], &further[..]].concat()));
        listing.folders.extend(further.iter().filter_map(|file| file.parent()).map(PathBuf::from));
        listing.files.extend(further.iter().filter(|file| file.is_file()).cloned());
        let second_names = disk::second_names(&listing.files);
        listing.files.retain(|file| !second_names.contains(file));
        self.further.lock().get_or_insert_default().extend(further);
        listing
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        if self.is_named(store, path) {
            return !self.is_anothers(store, path);
        }
        if !links::is_markdown(disk::name(path)) {
            return false;
        }
        if self.further.lock().is_none() {
            self.list(store);
        }
        self.further.lock().as_ref().is_some_and(|further| further.contains(path))
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        store.project_folder()
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        let name = disk::relative(path, &store.path);
        let body = without_bom(text).replace("\r\n", "\n");
        let mut item = Item::new(store.id, Id::of(&name), Kind::Instructions, path, text, body);
        // An imported file was there for other reasons, such as a README.
        let is_only_imported = !self.is_named(store, path) && !self.names.is_for_subfolder(&name);
        let can: &'static [Can] = if is_only_imported { &[Can::Edit] } else { &[Can::Edit, Can::Delete] };
        item.can = can.into();
        let mut gauges = Vec::new();
        for reader in self.names.readers_of(&name) {
            let gauge = cap::gauge(store.id, reader, path, text, 0);
            gauges.push(Gauge { id: gauge.id.and(&name), ..gauge });
        }
        item.title = if path.starts_with(&store.path) { name } else { disk::name(path).into() };
        Contents { gauges, ..item.into() }
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, ..Capabilities::NONE }
    }
}

impl Editing for InstructionFiles {
    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        fields.check_for(item.kind)?;
        let Some(typed) = &fields.text else { return Ok(Made::item(item)) };
        if typed.trim().is_empty() {
            return Err(Refusal::Empty);
        }
        let old = transaction.text(&item.path)?;
        if item.kind == Kind::Rule {
            let new = rules::reworded(&old, &find_rule(&old, item)?, typed.trim());
            transaction.rewrite(&item.path, |_| new)?;
            return Ok(Made::of(&item.path, typed.trim()));
        }
        let new = typed_over(&old, typed);
        let made = Made::of(&item.path, &new);
        transaction.rewrite(&item.path, |_| new)?;
        Ok(made)
    }

    /// Goes back to what the row shows. That is the file as it was, and any rule that the person has made since.
    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        transaction.revert_items(path, changes, operation)?;
        let Some(shown) = changes.first().and_then(|change| change.before.as_ref()) else { return Ok(()) };
        let earlier = transaction.node(path)?;
        // A row whose earlier text was lost shows none.
        if shown.text.is_empty() || shown.version == Id::of(earlier.bytes()) || shown.can.is_empty() {
            return Ok(());
        }
        transaction.rewrite(path, |old| typed_over(old, &shown.text))
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        if item.kind != Kind::Rule {
            return transaction.remove(&item.path);
        }
        let old = transaction.text(&item.path)?;
        let new = rules::without(&old, &find_rule(&old, item)?);
        transaction.rewrite(&item.path, |_| new)
    }
}

/// A rule in its file as a plan has it so far. Earlier steps may have moved it up, and a file may say a thing twice.
fn find_rule<'a>(text: &'a str, rule: &Item) -> Result<Statement<'a>> {
    let all = statements(text).into_iter();
    let same = all.filter(|statement| statement.text.replace("\r\n", "\n") == rule.text);
    same.min_by_key(|statement| statement.line.abs_diff(rule.line)).ok_or(Refusal::Changed)
}

/// `typed` as it is saved over a file, which keeps its byte order mark and its line endings.
fn typed_over(old: &str, typed: &str) -> String {
    let (mark, body) = old.split_at(old.len() - without_bom(old).len());
    let ending = if body.ends_with('\n') && !typed.ends_with('\n') { "\n" } else { "" };
    format!("{mark}{}", retyped(body, &format!("{typed}{ending}")))
}
