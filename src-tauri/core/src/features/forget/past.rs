//! What Forget changes in Memtend's own history.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::path::Path;

use serde_json::Value;

use super::clues::{Clues, blanked, lines_around};
use super::needles::Needles;
use super::stores::{GoneNames, StoreChanges};
use super::subject::{Originals, Subject, lines_of};
use crate::disk::{self, Node};
use crate::engine::catalog::Catalog;
use crate::engine::history::{Eraser, Verdict};
use crate::engine::{OpenStore, parts};
use crate::model::{Id, Item, Kind, Mark, shortened};
use crate::stores::skills::folder_of;
use crate::text::likeness::Shingles;
use crate::text::passages::Step;
use crate::text::{credential, passages};

/// A draft that is this like a forgotten wording is that wording, edited.
const EDITED: f32 = 0.5;
/// A title that is cut off fewer bytes than this into the words tells nothing of them.
const TELLING_START: usize = 4;
/// In bytes, of which a character may have four.
const LONGEST_TITLE: usize = 404;
/// The members of stored JSON that hold no one's words, and that it could not be read without.
const STRUCTURE: [&str; 10] = ["id", "version", "store", "path", "kind", "can", "of", "time", "date", "key"];

pub struct Past<'a> {
    catalog: &'a Catalog,
    subject: &'a Subject,
    clues: &'a Clues,
    gone: &'a GoneNames,
    originals: Originals<'a>,
    /// The id and version of every wording.
    wordings: HashSet<(Id, Id)>,
    /// The items of which no wording stays.
    ids: HashSet<Id>,
    removed: HashSet<Id>,
    blanked: HashSet<Id>,
    titles: HashSet<String>,
    /// The files of those wordings that are whole files, and the folders of skills that are no longer there.
    own_files: HashSet<&'a Path>,
    gone_folders: HashSet<&'a Path>,
    /// Files in which even a trace is the forgotten item's. None if the person has said that of every file.
    traced_in: Option<HashSet<&'a Path>>,
    /// The lines of the files that go on holding the words. While an item stays as it is, so does its history.
    live_lines: HashMap<&'a Path, HashSet<&'a str>>,
    /// Set once a trace has been seen and left.
    pub left_a_trace: Cell<bool>,
    new_ids: RefCell<HashMap<Id, Id>>,
}

impl<'a> Past<'a> {
    pub fn new(
        catalog: &'a Catalog,
        subject: &'a Subject,
        clues: &'a Clues,
        gone: &'a GoneNames,
        stores: &'a StoreChanges,
        every_trace: bool,
    ) -> Self {
        let removed: HashSet<Id> = subject.removed.iter().map(|item| item.id).collect();
        let is_gone = |item: &&Item| removed.contains(&item.id) || catalog.item(item.id).is_err();
        let gone_items: Vec<&Item> = subject.whole_wordings().filter(is_gone).collect();
        let indexes = subject.wordings.iter().filter_map(|item| {
            catalog.store(item.store).ok()?.index.as_deref().filter(|_| item.kind == Kind::Note)
        });
        let traced_in = indexes.chain(stores.blanked.iter().map(|holder| &*holder.path));
        let mut titles = HashSet::new();
        for item in &subject.wordings {
            if subject.successors.get(&(item.id, item.version)).is_none_or(|now| now.title != item.title) {
                titles.extend([item.title.clone(), credential::mask(&item.title)]);
                titles.extend(item.text.lines().next().map(|line| shortened(line, 100)));
            }
        }
        let live_texts = stores.left.iter().filter_map(|(path, (_, node))| Some((&**path, node.text()?)));
        Self {
            catalog,
            subject,
            clues,
            gone,
            originals: Originals::of(&subject.wordings),
            wordings: subject.wordings.iter().map(|item| (item.id, item.version)).collect(),
            ids: gone_items.iter().map(|item| item.id).collect(),
            blanked: stores.blanked.iter().map(|holder| holder.id).collect(),
            titles,
            own_files: subject.wordings.iter().filter(|it| it.kind.is_file()).map(|it| &*it.path).collect(),
            gone_folders: gone_items
                .iter()
                .filter(|it| it.kind == Kind::Skill)
                .filter_map(|it| folder_of(it))
                .collect(),
            traced_in: (!every_trace).then(|| traced_in.collect()),
            live_lines: live_texts.map(|(path, text)| (path, text.lines().collect())).collect(),
            left_a_trace: Cell::new(false),
            new_ids: RefCell::default(),
            removed,
        }
    }

    /// The item is one of the forgotten wordings, or a copy of one, and does not stand in a store afterwards.
    fn goes(&self, item: &Item) -> bool {
        if !self.wordings.contains(&(item.id, item.version)) && !self.originals.have_copy(item) {
            return false;
        }
        let stands = self.catalog.item(item.id).is_ok_and(|live| lines_of(live).eq(lines_of(item)));
        !stands || self.removed.contains(&item.id)
    }

    fn needles_for(&self, path: Option<&Path>) -> &'a Needles {
        match &self.traced_in {
            Some(files) if !path.is_some_and(|path| files.contains(path)) => &self.clues.quotes,
            _ => &self.clues.traces,
        }
    }

    /// `text` with the words blanked, but for the lines that its file still has.
    fn blank(&self, path: Option<&Path>, text: &str) -> String {
        let live = path.and_then(|path| self.live_lines.get(path));
        let is_past = |text: &str, place: &std::ops::Range<usize>| {
            live.is_none_or(|live| !lines_around(text, place).all(|line| live.contains(line)))
        };
        let places = self.needles_for(path).places_in(text);
        let clean = blanked(text, places.into_iter().filter(|place| is_past(text, place)));
        if self.traced_in.is_some()
            && self.clues.traces.places_in(&clean).iter().any(|it| is_past(&clean, it))
        {
            self.left_a_trace.set(true);
        }
        clean
    }

    /// The same for a title, which may be cut off in the middle of the words.
    fn blank_title(&self, path: Option<&Path>, title: &str) -> String {
        let needles = self.needles_for(path);
        let clean = blanked(title, needles.places_in(title));
        if clean.len() > LONGEST_TITLE {
            return clean;
        }
        // It ends where it grew too long, or else with the first line.
        let (start, next) = clean.strip_suffix('…').map_or((&*clean, "\n"), |start| (start, ""));
        let mut ends = start.char_indices().map(|(at, _)| at).filter(|at| start.len() - at >= TELLING_START);
        match ends.find(|at| needles.one_goes_on_from(&format!("{}{next}", &start[*at..]))) {
            Some(at) => format!("{}…", &start[..at]),
            None => clean,
        }
    }

    fn blank_json(&self, path: Option<&Path>, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.blank_title(path, text),
            Value::Array(values) => values.iter_mut().for_each(|value| self.blank_json(path, value)),
            Value::Object(members) => {
                for (_, value) in members.iter_mut().filter(|(key, _)| !STRUCTURE.contains(&key.as_str())) {
                    self.blank_json(path, value);
                }
            }
            _ => {}
        }
    }

    fn json(&self, path: Option<&Path>, stored: &str) -> Verdict<String> {
        let Ok(old) = serde_json::from_str::<Value>(stored) else {
            return self.unreadable(stored.as_bytes());
        };
        let mut new = old.clone();
        self.blank_json(path, &mut new);
        if new == old { Verdict::Keep } else { Verdict::Rewrite(new.to_string()) }
    }

    fn unreadable<T>(&self, bytes: &[u8]) -> Verdict<T> {
        if self.clues.are_near(bytes) { Verdict::Drop } else { Verdict::Keep }
    }

    /// The source of the item that a wording has become, if that can stand in its place.
    fn successor_of(&self, open_store: &OpenStore, item: &Item) -> Option<String> {
        let successor = self.subject.successors.get(&(item.id, item.version))?;
        if successor.path != item.path {
            return None;
        }
        let (node, _) = open_store.load(&successor.path).ok()?;
        self.new_ids.borrow_mut().insert(item.id, successor.id);
        if item.kind.is_file() {
            return node.text().map(String::from);
        }
        let pieces = (open_store.format.merge_unit().split)(node.text()?);
        pieces.get(successor.slot as usize).map(|piece| piece.text.to_string())
    }

    /// A version of an index in which each forgotten passage is gone, or reads as it has since come to.
    fn without_passages(&self, open_store: &OpenStore, index: &Path, text: &str) -> String {
        let store = open_store.store.id;
        let mut steps = Vec::new();
        for passage in parts::read(store, &index.into(), text).iter().filter(|passage| self.goes(passage)) {
            let successor = self.subject.successors.get(&(passage.id, passage.version));
            steps.push(Step { wanted: successor.map(|now| now.id), current: Some(passage.id) });
        }
        if steps.is_empty() {
            return text.into();
        }
        let now = self.catalog.reading(store, index).and_then(|reading| reading.items.first());
        passages::restore(store, disk::name(index), now.map_or(text, |now| &now.text), text, &steps)
    }

    /// A version of a file without the forgotten items. None if the file is one of them.
    fn without_items(&self, open_store: &OpenStore, path: &Path, node: &Node, text: &str) -> Option<String> {
        let mut going = open_store.contents(&path.into(), node).items;
        going.retain(|item| self.goes(item));
        if let Some(whole) = going.iter().find(|item| item.kind.is_file()) {
            return self.successor_of(open_store, whole);
        }
        let mut text = text.to_owned();
        if !going.is_empty() {
            let merge_unit = open_store.format.merge_unit();
            let mut pieces: Vec<Option<String>> =
                open_store.format.pieces(&text).into_iter().map(Some).collect();
            for item in &going {
                if let Some(piece) = pieces.get_mut(item.slot as usize) {
                    *piece = self.successor_of(open_store, item);
                }
            }
            text = (merge_unit.join)(&Vec::from_iter(pieces.iter().flatten().map(String::as_str)));
            // A queue of one file for each suggestion.
            if text.is_empty() && open_store.store.role.is_queue() && path != open_store.store.path {
                return None;
            }
        }
        if open_store.store.role.kind() == Kind::Note && open_store.store.index.as_deref() == Some(path) {
            text = self.without_passages(open_store, path, &text);
        }
        Some(self.gone.taken_from(open_store, path, &text).unwrap_or(text))
    }

    /// A fact's id is a hash of its text, so blanking gives it a new one, by which its lineage must go on.
    fn note_new_ids(&self, open_store: &OpenStore, path: &Path, versions: [&str; 2]) {
        let [old, new] =
            versions.map(|text| open_store.contents(&path.into(), &Node::file(text, Node::NEW_MODE)).items);
        if old.len() == new.len() {
            let ids = old.iter().zip(&new).map(|(old, new)| (old.id, new.id));
            self.new_ids.borrow_mut().extend(ids.filter(|(old, new)| old != new));
        }
    }

    fn is_edited_wording(&self, draft: &str) -> bool {
        let draft = Shingles::of(draft);
        self.subject.whole_wordings().any(|item| Shingles::of(&item.text).likeness(&draft) >= EDITED)
    }
}

impl Eraser for Past<'_> {
    fn probes(&self) -> &[Vec<u8>] {
        &self.clues.probes
    }

    fn suspects(&self, store: Id, path: &Path) -> bool {
        // A link can spell a note's name in too many ways to look for.
        let may_list = || self.catalog.store(store).is_ok_and(|store| store.role.kind() == Kind::Note);
        self.own_files.contains(path) || self.gone.concern(store) && may_list()
    }

    fn drops_path(&self, path: &Path) -> bool {
        path.ancestors().any(|folder| self.gone_folders.contains(folder))
            || self.clues.quotes.are_in(disk::name(path)) && !path.exists()
    }

    fn is_followed(&self, store: Id, path: &Path) -> bool {
        self.catalog.reading(store, path).is_some()
    }

    fn version(&self, store: Id, path: &Path, bytes: &[u8]) -> Verdict<Vec<u8>> {
        let node = Node::file(bytes, Node::NEW_MODE);
        let Some(text) = node.text() else {
            return if self.clues.are_near_file(&node) { Verdict::Drop } else { Verdict::Keep };
        };
        let open_store = self.catalog.survey().open_store(store).ok();
        let shorter = match open_store {
            Some(open_store) => self.without_items(open_store, path, &node, text),
            None => Some(text.into()),
        };
        let Some(shorter) = shorter else { return Verdict::Drop };
        let clean = self.blank(Some(path), &shorter);
        if let Some(open_store) = open_store
            && clean != shorter
        {
            self.note_new_ids(open_store, path, [&shorter, &clean]);
        }
        if clean == text { Verdict::Keep } else { Verdict::Rewrite(clean.into_bytes()) }
    }

    fn new_ids(&self) -> HashMap<Id, Id> {
        self.new_ids.take()
    }

    fn mark(&self, mark: Option<&Mark>, stored: &str) -> Verdict<String> {
        let Some(mark) = mark else { return self.unreadable(stored.as_bytes()) };
        if let Some(proposal) = mark.as_proposal() {
            let is_of_it = proposal.before.iter().chain([&proposal.item]).any(|item| self.goes(item));
            let mut evidence = proposal.grounds.iter().flat_map(|grounds| &grounds.evidence);
            let quotes_it = evidence.any(|one| one.item.is_some_and(|id| self.ids.contains(&id)));
            if is_of_it || quotes_it || self.ids.contains(&proposal.item.id) {
                return Verdict::Drop;
            }
            return self.json(Some(&proposal.item.path), stored);
        }
        let Some(saved) = mark.as_saved() else { return Verdict::Keep };
        if saved.before.iter().chain(&saved.after).chain(&saved.archived).any(|item| self.goes(item)) {
            return Verdict::Drop;
        }
        // A wording whose version is damaged is known only by its id, and so is an index line or a relation.
        if saved.item().about().iter().chain([&saved.item().id]).any(|id| self.ids.contains(id)) {
            return Verdict::Drop;
        }
        let path = &*saved.item().path;
        let holds = |item: &Item| {
            self.clues.traces.are_in(&item.text) || lines_of(item).any(|line| self.clues.traces.are_in(line))
        };
        let stands = |item: &Item| {
            if item.kind.is_part() {
                let live = self.live_lines.get(path);
                return live.is_some_and(|live| item.text.lines().all(|line| live.contains(line)));
            }
            self.catalog.item(item.id).is_ok_and(|live| live.version == item.version)
        };
        if saved
            .after
            .as_ref()
            .is_some_and(|item| holds(item) && stands(item) && !self.blanked.contains(&item.id))
        {
            return Verdict::Keep;
        }
        match self.json(Some(path), stored) {
            // Reverting finds an entry by the hash of what it was, and the history no longer has that.
            Verdict::Rewrite(_)
                if saved.before.as_ref().is_some_and(|it| !it.kind.is_file() && holds(it)) =>
            {
                Verdict::Drop
            }
            verdict => verdict,
        }
    }

    fn draft(&self, key: &str, text: &str) -> Verdict<String> {
        let named: Vec<Id> = key.split(|c: char| !c.is_ascii_alphanumeric()).flat_map(str::parse).collect();
        let is_of_another = named.iter().any(|id| self.catalog.item(*id).is_ok());
        if named.iter().any(|id| self.ids.contains(id)) {
            return Verdict::Drop;
        }
        let clean = self.blank(None, text);
        if !is_of_another && self.is_edited_wording(&clean) {
            Verdict::Drop
        } else if clean == text {
            Verdict::Keep
        } else {
            Verdict::Rewrite(clean)
        }
    }

    fn sample(&self, title: &str) -> String {
        if self.titles.contains(title) { String::new() } else { self.blank_title(None, title) }
    }

    fn summary(&self, stored: &str) -> Verdict<String> {
        self.json(None, stored)
    }
}
