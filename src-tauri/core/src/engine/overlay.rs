//! The files of a plan: what was read, and what they are to become. Nothing here writes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::memo::Slot;
use super::{Made, OpenStore};
use crate::disk::lock::Lock;
use crate::disk::{FileChange, Node, platform};
use crate::model::{Id, Item, Refusal, Result};
use crate::text::graph::Draft;
use crate::text::merge::MergeUnit;

#[derive(Default)]
pub struct Overlay {
    files: BTreeMap<PathBuf, Planned>,
    folders: BTreeMap<PathBuf, FileChange>,
    /// The files and folders that the current step has changed, for the planner to check.
    pub step: BTreeSet<PathBuf>,
    /// By store: what its format has left for [`super::Editing::catch_up`].
    pub put_off: BTreeMap<Id, Slot>,
}

struct Planned {
    open_store: Arc<OpenStore>,
    /// Where the path leads, if it is a link.
    link: Option<PathBuf>,
    before: Node,
    after: Node,
    /// Stands in for `after` once entries are being changed, so that a batch splits and joins a file once.
    open: Option<Open>,
    touched: bool,
}

/// A file in the form that it is changed in.
enum Open {
    Entries(Pieces),
    Graph(Box<OpenGraph>),
}

pub struct OpenGraph {
    pub draft: Draft,
    /// It is read by a program that cuts or hides what is too long.
    pub limited: bool,
}

struct Pieces {
    merge_unit: &'static MergeUnit,
    all: Vec<Option<String>>,
    changed: bool,
    counts: Option<HashMap<Id, usize>>,
}

impl Open {
    /// None if nothing has changed.
    fn text(&self) -> Option<String> {
        match self {
            Self::Entries(pieces) if pieces.changed => {
                let all: Vec<&str> = pieces.all.iter().flatten().map(String::as_str).collect();
                Some((pieces.merge_unit.join)(&all))
            }
            Self::Graph(graph) if graph.draft.changes > 0 => Some(graph.draft.finish()),
            _ => None,
        }
    }
}

impl Planned {
    fn settle(&mut self) {
        if let Some(text) = self.open.take().and_then(|open| open.text()) {
            self.after = Node::of_text(text, self.after.mode());
        }
    }
}

fn check_size(open_store: &OpenStore, path: &Path, bytes: usize) -> Result<()> {
    let limit = open_store.limit(path);
    if bytes as u64 > limit { Err(Refusal::TooLarge { path: path.into(), limit }) } else { Ok(()) }
}

impl Overlay {
    fn planned(&mut self, open_store: &Arc<OpenStore>, path: &Path) -> Result<&mut Planned> {
        if !self.files.contains_key(path) {
            let link = std::fs::read_link(path).ok();
            open_store.check_inside(if link.is_some() { path.parent().unwrap_or(path) } else { path })?;
            // A link that leads out, or to no file, can still be moved or removed as a link.
            let before = match (open_store.load(path), &link) {
                (Err(_), Some(target)) => Node::Link(target.clone()),
                (loaded, _) => loaded?.0,
            };
            let (open_store, after) = (open_store.clone(), before.clone());
            self.files
                .insert(path.into(), Planned { open_store, link, before, after, open: None, touched: false });
        }
        Ok(self.files.get_mut(path).expect("just read"))
    }

    /// The file as it was when the plan first read it.
    pub fn original(&mut self, open_store: &Arc<OpenStore>, path: &Path) -> Result<Node> {
        Ok(self.planned(open_store, path)?.before.clone())
    }

    /// The file as the plan has it so far.
    pub fn node(&mut self, open_store: &Arc<OpenStore>, path: &Path) -> Result<Node> {
        let planned = self.planned(open_store, path)?;
        planned.settle();
        Ok(planned.after.clone())
    }

    pub fn link(&mut self, open_store: &Arc<OpenStore>, path: &Path) -> Result<Option<PathBuf>> {
        Ok(self.planned(open_store, path)?.link.clone())
    }

    /// The text of a file that may be rewritten. A missing file is empty.
    pub fn text(&mut self, open_store: &Arc<OpenStore>, path: &Path) -> Result<String> {
        match self.node(open_store, path)? {
            Node::Absent => Ok(String::new()),
            Node::Link(_) => open_store.load(path).and(Err(Refusal::NotAFile { path: path.into() })),
            node => super::misread::hindrance(open_store, path, &node)
                .map_or_else(|| Ok(node.decoded().into()), Err),
        }
    }

    pub fn set(&mut self, open_store: &Arc<OpenStore>, path: &Path, node: Node) -> Result<()> {
        check_size(open_store, path, node.bytes().len())?;
        if !node.is_absent() {
            platform::check_name(path)?;
        }
        let planned = self.planned(open_store, path)?;
        planned.settle();
        if planned.after != node {
            (planned.after, planned.touched) = (node, true);
            self.step.insert(path.into());
        }
        Ok(())
    }

    pub fn entry_list<'a>(
        &'a mut self,
        open_store: &Arc<OpenStore>,
        path: &'a Path,
    ) -> Result<EntryList<'a>> {
        if !matches!(self.planned(open_store, path)?.open, Some(Open::Entries(_))) {
            let (text, merge_unit) = (self.text(open_store, path)?, open_store.format.merge_unit());
            let all = open_store.format.pieces(&text).into_iter().map(Some).collect();
            self.leave_open(path, Open::Entries(Pieces { merge_unit, all, changed: false, counts: None }));
        }
        let Planned { open, touched, .. } = self.files.get_mut(path).expect("just read");
        let Some(Open::Entries(pieces)) = open else { unreachable!("the file was just split") };
        Ok(EntryList { path, pieces, touched, step: &mut self.step })
    }

    /// The graph as an earlier step left it open, if one did. It must be given back to [`Overlay::leave_graph`].
    pub fn take_graph(&mut self, open_store: &Arc<OpenStore>, path: &Path) -> Result<Option<Box<OpenGraph>>> {
        let planned = self.planned(open_store, path)?;
        match planned.open.take() {
            Some(Open::Graph(graph)) => Ok(Some(graph)),
            other => {
                planned.open = other;
                Ok(None)
            }
        }
    }

    pub fn leave_graph(&mut self, path: &Path, graph: Box<OpenGraph>) {
        self.leave_open(path, Open::Graph(graph));
    }

    fn leave_open(&mut self, path: &Path, open: Open) {
        self.files.get_mut(path).expect("it was read to be opened").open = Some(open);
    }

    /// Says that this step has changed an open file, which now has this size.
    pub fn touch(&mut self, path: &Path, size: usize) -> Result<()> {
        let planned = self.files.get_mut(path).expect("it was read to be opened");
        planned.touched = true;
        self.step.insert(path.into());
        check_size(&planned.open_store, path, size).and(platform::check_name(path))
    }

    /// Plans to make a folder, or to remove it if it ends up empty.
    pub fn set_folder(&mut self, store: Id, path: &Path, exists: bool) {
        let (before, after) =
            if exists { (Node::Absent, Node::Folder) } else { (Node::Folder, Node::Absent) };
        self.folders.remove(path);
        self.step.insert(path.into());
        if path.is_dir() != exists {
            self.folders.insert(path.into(), FileChange { store, path: path.into(), before, after, wave: 0 });
        }
    }

    /// The files of a store that the plan has changed so far.
    pub fn changed_in(&self, store: Id) -> Vec<PathBuf> {
        let changed = |planned: &Planned| planned.open_store.store.id == store && planned.touched;
        self.files.iter().filter(|(_, planned)| changed(planned)).map(|(path, _)| path.clone()).collect()
    }

    /// A file that the plan has read: its store, and what it held.
    pub fn read(&self, path: &Path) -> Option<(Arc<OpenStore>, Node)> {
        self.files.get(path).map(|planned| (planned.open_store.clone(), planned.before.clone()))
    }

    /// Every file that the plan rests on, as it was read.
    pub fn reads(&self) -> impl Iterator<Item = (&Arc<OpenStore>, &Path, &Node)> {
        self.files.iter().map(|(path, planned)| (&planned.open_store, &**path, &planned.before))
    }

    pub fn locks(&self) -> BTreeSet<Lock> {
        let changed = self.files.iter().filter(|(_, planned)| planned.touched);
        changed
            .filter_map(|(path, planned)| planned.open_store.format.lock(&planned.open_store.store, path))
            .collect()
    }

    /// The exact changes, not yet put in waves.
    pub fn changes(&mut self) -> Vec<FileChange> {
        let mut changes = Vec::new();
        for (path, planned) in &mut self.files {
            planned.settle();
            let before = match (&planned.link, &planned.after) {
                _ if planned.before == planned.after => continue,
                (Some(target), Node::Absent) => Node::Link(target.clone()),
                _ => planned.before.clone(),
            };
            changes.push(FileChange {
                store: planned.open_store.store.id,
                path: path.clone(),
                before,
                after: planned.after.clone(),
                wave: 0,
            });
        }
        for change in changes.iter().filter(|change| change.before.is_absent()) {
            for folder in change.path.ancestors().skip(1).take_while(|folder| !folder.exists()) {
                self.set_folder(change.store, folder, true);
            }
        }
        changes.extend(self.folders.values().cloned());
        changes
    }
}

/// A file as a list of entries.
pub struct EntryList<'a> {
    path: &'a Path,
    pieces: &'a mut Pieces,
    touched: &'a mut bool,
    step: &'a mut BTreeSet<PathBuf>,
}

impl EntryList<'_> {
    fn slot_of(&self, item: &Item) -> Result<usize> {
        let is_it = |slot: &usize| self.at(*slot).is_some_and(|piece| Id::of(piece) == item.version);
        Some(item.slot as usize)
            .filter(is_it)
            .or_else(|| (0..self.pieces.all.len()).find(is_it))
            .ok_or(Refusal::Changed)
    }

    pub fn at(&self, slot: usize) -> Option<&str> {
        self.pieces.all.get(slot)?.as_deref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> {
        self.pieces.all.iter().enumerate().filter_map(|(slot, piece)| Some((slot, piece.as_deref()?)))
    }

    /// The item's source.
    pub fn get(&self, item: &Item) -> Result<String> {
        Ok(self.at(self.slot_of(item)?).unwrap_or_default().into())
    }

    pub fn contains(&mut self, piece: &str) -> bool {
        let Pieces { all, counts, .. } = self.pieces;
        let counts = counts.get_or_insert_with(|| {
            let mut counts = HashMap::new();
            all.iter().flatten().for_each(|piece| *counts.entry(Id::of(piece)).or_default() += 1);
            counts
        });
        counts.get(&Id::of(piece)).is_some_and(|count| *count > 0)
    }

    /// Sets or empties one slot. The others keep their numbers.
    pub fn set(&mut self, slot: usize, piece: Option<String>) -> Option<String> {
        let old = std::mem::replace(&mut self.pieces.all[slot], piece);
        let new = &self.pieces.all[slot];
        if old != *new {
            if let Some(counts) = &mut self.pieces.counts {
                old.iter().for_each(|old| *counts.entry(Id::of(old)).or_insert(1) -= 1);
                new.iter().for_each(|new| *counts.entry(Id::of(new)).or_default() += 1);
            }
            (*self.touched, self.pieces.changed) = (true, true);
            self.step.insert(self.path.into());
        }
        old
    }

    pub fn push(&mut self, piece: String) -> Made {
        let made = Made::of(self.path, &piece);
        self.pieces.all.push(None);
        self.set(self.pieces.all.len() - 1, Some(piece));
        made
    }

    pub fn replace(&mut self, item: &Item, piece: String) -> Result<Made> {
        let made = Made::of(self.path, &piece);
        self.set(self.slot_of(item)?, Some(piece));
        Ok(made)
    }

    /// Removes the item and gives its source.
    pub fn take(&mut self, item: &Item) -> Result<String> {
        Ok(self.set(self.slot_of(item)?, None).unwrap_or_default())
    }
}
