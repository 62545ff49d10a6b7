//! What a store takes of the files that arrive. Nothing is dropped or doubled, and nothing is replaced unasked.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ImportChoices;
use super::contents::{self, StoreFiles};
use crate::disk::{self, Node, git};
use crate::engine::StoreTransaction;
use crate::features::forget::ForgottenTexts;
use crate::model::policy::Withheld;
use crate::model::{Id, Item, Kind, Phrase, Refusal, Result, Role, Store, shortened};
use crate::stores::notes::create;
use crate::text::merge::Identity;
use crate::text::{exact, invisible};

/// The most characters of each side of a conflict that are shown.
const SHOWN: usize = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Current,
    Imported,
    /// The imported one goes beside the current one.
    Both,
}

/// One note, todo or skill that says one thing here and another in the backup.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Clash {
    pub id: Id,
    pub place: Phrase,
    pub path: PathBuf,
    pub current: String,
    pub imported: String,
    /// Absent until the person has chosen.
    pub keep: Option<Keep>,
}

/// The files that are on their way to one store, by the paths that they would have there.
#[derive(Default)]
pub struct Incoming {
    pub store: Id,
    pub files: BTreeMap<PathBuf, Node>,
    /// What the store held to begin with, so that what was archived or renamed there does not come back.
    pub known: Known,
    /// For a file that is one piece let in from the inbox: the keys of the pieces that came after it.
    pub precedes: HashMap<PathBuf, Vec<Id>>,
}

impl Incoming {
    /// A project's facts may name the pages beside them by their full paths. `old_path` is their store's former one,
    /// as its own system spelled it.
    pub fn repoint(&mut self, old_path: &str, store: &Store) {
        let Some(name) = old_path.rfind(['/', '\\']).filter(|_| store.role == Role::ProjectFacts) else {
            return;
        };
        let old_folder = &old_path[..=name];
        let new_folder = store.path.with_file_name("");
        for node in self.files.values_mut() {
            if let Some(text) = node.text().filter(|text| text.contains(old_folder)) {
                *node = node.holding(text.replace(old_folder, &new_folder.to_string_lossy()));
            }
        }
    }

    /// The index comes last, since its lines follow what became of the notes.
    pub fn in_order<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = &'a PathBuf> {
        let index = store.index.as_ref().filter(|index| self.files.contains_key(*index));
        self.files.keys().filter(move |path| Some(*path) != index).chain(index)
    }
}

/// Notes and facts by their exact text, in whichever file and under whichever date. Logs may repeat themselves.
#[derive(Default)]
pub struct Known(HashSet<Id>);

impl Known {
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Self {
        let mut known = HashSet::new();
        for item in items {
            match item.kind {
                Kind::Note => known.extend([item.version]),
                // A copy without the summary says nothing new.
                Kind::Fact => known.extend([Self::fact(item), Self::summarised_fact(item)]),
                _ => {}
            }
        }
        Self(known)
    }

    fn fact(item: &Item) -> Id {
        exact::id(&item.text).and(item.tags().map_or(String::new(), |tags| tags.branches.join(",")))
    }

    fn summarised_fact(item: &Item) -> Id {
        match item.tags().and_then(|tags| tags.summary.as_ref()) {
            Some(summary) => Self::fact(item).and(summary),
            None => Self::fact(item),
        }
    }

    pub fn has_fact(&self, item: &Item) -> bool {
        item.kind == Kind::Fact && self.0.contains(&Self::summarised_fact(item))
    }

    fn has_note(&self, file: &Node) -> bool {
        self.0.contains(&Id::of(file.bytes()))
    }
}

/// What came up that the person should hear of.
#[derive(Default)]
pub struct Remarks {
    pub clashes: Vec<Clash>,
    pub withheld: Vec<Withheld>,
    /// The ids of the texts that would have been withheld, had the person not asked for them.
    pub let_in: Vec<Id>,
}

/// Files that come and go as one: a note, or a skill. Each is named from their root, which may be the file itself.
pub type Bundle<'a> = [(&'a str, &'a Node)];

pub fn inside(root: &Path, name: &str) -> PathBuf {
    if name.is_empty() { root.into() } else { root.join(name) }
}

/// `a.md`, `a-2.md`, `a-3.md`.
pub fn numbered(path: &Path, nth: usize) -> PathBuf {
    let name = disk::name(path);
    let (stem, extension) = name.split_at(name.rfind('.').filter(|dot| *dot > 0).unwrap_or(name.len()));
    if nth == 1 { path.into() } else { path.with_file_name(format!("{stem}-{nth}{extension}")) }
}

/// A note that an editor or a checkout has saved with other line endings is still the same note.
fn is_same(own: &Node, other: &Node) -> bool {
    match (own.text(), other.text()) {
        (Some(own), Some(other)) => exact::is_same(own, other),
        _ => own == other,
    }
}

/// The first of a path's numbered places that holds the bundle, or else is free; and whether it holds it.
pub fn seek(transaction: &mut StoreTransaction, root: &Path, bundle: &Bundle) -> Result<(PathBuf, bool)> {
    for place in (1..).map(|nth| numbered(root, nth)) {
        let there = bundle
            .iter()
            .map(|(name, _)| transaction.node(&inside(&place, name)))
            .collect::<Result<Vec<_>>>()?;
        let same = there.iter().zip(bundle).all(|(own, (_, other))| is_same(own, other));
        if same || there.iter().all(Node::is_absent) {
            return Ok((place, same));
        }
    }
    unreachable!("some number is free")
}

/// Names a conflict by where it is and by what the backup says there.
pub fn question(path: &Path, imported: &[u8]) -> Id {
    Id::of_path(path).and(imported)
}

/// A note store that is new to a checkout must not end up in its next commit.
pub fn keep_out_of_git(transaction: &mut StoreTransaction) -> Result<()> {
    let store = transaction.store;
    let (Some(project), Some(index)) = (store.project_folder(), &store.index) else { return Ok(()) };
    let is_private = create::private_folder(transaction).is_some_and(|name| store.path == project.join(name));
    if is_private && transaction.node(index)?.is_absent() && git::root(project).is_some() {
        create::ignore(transaction, project)?;
    }
    Ok(())
}

/// Takes files into one store.
pub struct Receiver<'a, 'd> {
    pub transaction: StoreTransaction<'d>,
    pub choices: &'a ImportChoices,
    /// Set if the text is new to this machine, and so is scanned and looked for among these.
    pub forgotten: Option<&'a ForgottenTexts>,
    pub remarks: Remarks,
}

/// Takes every file as it is, for text that only moves or that the person has seen. Where two differ, both are kept.
pub fn receive_all(transaction: StoreTransaction, incoming: &Incoming) -> Result<()> {
    let store = transaction.store;
    let choices = ImportChoices { rest: Some(Keep::Both), ..ImportChoices::default() };
    let mut receiver =
        Receiver { transaction, choices: &choices, forgotten: None, remarks: Remarks::default() };
    incoming.in_order(store).try_for_each(|path| receiver.file(incoming, path))
}

impl Receiver<'_, '_> {
    /// What is here stays until the person says otherwise.
    pub(super) fn ask(&mut self, id: Id, path: &Path, current: &str, imported: &str) -> Keep {
        let keep = self.choices.of(id);
        let [current, imported] = [current, imported].map(|text| invisible::reveal(&shortened(text, SHOWN)));
        let place = self.transaction.store.place();
        self.remarks.clashes.push(Clash { id, place, path: path.into(), current, imported, keep });
        keep.unwrap_or(Keep::Current)
    }

    pub fn file(&mut self, incoming: &Incoming, path: &Path) -> Result<()> {
        let node = &incoming.files[path];
        let store = self.transaction.store;
        let format = &self.transaction.open_store.format;
        if incoming.in_order(store).next().is_some_and(|first| first == path) {
            keep_out_of_git(&mut self.transaction)?;
        }
        match node.text() {
            Some(text) if store.role.kind() == Kind::Scratch => self.scratch(path, text),
            Some(_) if format.merge_unit().identity != Identity::Line => self.entries(incoming, path),
            Some(_) if store.index.as_deref() == Some(path) => self.index(incoming, path),
            _ if format.holds(store, path) && incoming.known.has_note(node) => Ok(()),
            _ => self.whole_file(incoming, path),
        }
    }

    /// The pad is one free text, so the other one is added below it.
    fn scratch(&mut self, path: &Path, text: &str) -> Result<()> {
        let own = self.transaction.text(path)?;
        if exact::has_lines(&own, text) || self.withholds(path, text, &own, Vec::new) {
            return Ok(());
        }
        if exact::has_lines(text, &own) {
            self.transaction.write(path, text.into())
        } else {
            self.transaction.write(path, format!("{}\n\n{text}", own.trim_end()))
        }
    }

    /// A note, or any file beside the notes.
    fn whole_file(&mut self, incoming: &Incoming, path: &Path) -> Result<()> {
        let node = &incoming.files[path];
        let (_, is_here) = seek(&mut self.transaction, path, &[("", node)])?;
        if is_here {
            return Ok(());
        }
        let own = self.transaction.node(path)?;
        if node.text().is_some_and(|text| self.withholds(path, text, &own.decoded(), Vec::new)) {
            // Its index line says the same in short, and would lead nowhere without it.
            let lines = self.index_lines_of(incoming, path);
            if let Some(withheld) = self.remarks.withheld.last_mut() {
                withheld.parts.extend(lines);
            }
            return Ok(());
        }
        self.bundle(path, &[("", node)])
    }

    pub fn bundle(&mut self, root: &Path, bundle: &Bundle) -> Result<()> {
        let (spare, is_here) = seek(&mut self.transaction, root, bundle)?;
        if is_here {
            return Ok(());
        }
        let place = match self.choice_for(root, bundle, &spare)? {
            Keep::Current => return Ok(()),
            Keep::Both => spare.as_path(),
            Keep::Imported => {
                for old in StoreFiles::under(root) {
                    if !bundle.iter().any(|(name, _)| inside(root, name) == old) {
                        self.transaction.remove(&old)?;
                    }
                }
                root
            }
        };
        // Under another name, no agent would read it.
        if self.transaction.store.role.kind() != Kind::Skill
            && !contents::belongs(self.transaction.open_store, place)
        {
            return Err(Refusal::Exists { path: root.into() });
        }
        for &(name, node) in bundle {
            let path = inside(place, name);
            let old = self.transaction.node(&path)?;
            self.transaction
                .set(&path, if old.is_file() { old.holding(node.bytes()) } else { node.clone() })?;
        }
        Ok(())
    }

    /// There is something to choose only if the bundle's own place is taken, so that the first free one is another.
    fn choice_for(&mut self, root: &Path, bundle: &Bundle, free: &Path) -> Result<Keep> {
        if free == root {
            return Ok(Keep::Both);
        }
        let (name, node) = bundle[0];
        let main = inside(root, name);
        let current = self.transaction.node(&main)?;
        Ok(self.ask(question(root, node.bytes()), &main, &current.decoded(), &node.decoded()))
    }
}
