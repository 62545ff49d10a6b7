//! Finding the evidence that is about an item: by its file, by a file that it was moved from, or by its text.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::Talker;
use super::index::Record;
use super::keeping::Past;
use super::ledger::{Ledger, served};
use super::uses::Reach;
use crate::disk::{self, Stamp, log};
use crate::engine::agent::conversations::{Deed, LineHash, line_hash, line_hashes};
use crate::engine::catalog::Catalog;
use crate::model::{Details, Id, Item, Kind, Result};
use crate::session::Session;

/// In bytes. Two files may share a shorter line by chance.
const TELLING_LINE: usize = 12;
/// An index may be loaded only in part, so it is known by its first lines.
const INDEX_LINES: usize = 3;

/// Answers that many items have in common, and that are worth finding out once.
type Memo<K, V> = RefCell<HashMap<K, V>>;

/// The origin, uses and age of any item, as they stood at one moment. It reads no transcript.
pub struct Origins {
    pub(super) catalog: Arc<Catalog>,
    pub(super) ledger: Arc<Ledger>,
    pub(super) past: Arc<Past>,
    pub(super) zone: TimeZone,
    /// The agents of which there are conversations.
    pub(super) talkers: Vec<Talker>,
    real_stores: Memo<Id, PathBuf>,
    file_times: Memo<Arc<Path>, Option<Timestamp>>,
    /// By file and line: the conversation that the file names as its source.
    pub(super) sources: Memo<Arc<Path>, HashMap<u32, String>>,
    /// By agent and place: when each conversation ended, in order.
    pub(super) endings: Memo<(&'static str, Reach), Vec<Timestamp>>,
}

impl Session {
    /// With what has been indexed so far. If that cannot be read, there is no evidence, and the log says why.
    pub fn origins(&self) -> Origins {
        self.try_origins().unwrap_or_else(|cause| {
            log::fault("reading origins", &cause);
            self.origins_from(Arc::default(), Arc::default())
        })
    }

    pub(super) fn try_origins(&self) -> Result<Origins> {
        Ok(self.origins_from(self.ledger()?, self.past()?))
    }

    fn origins_from(&self, ledger: Arc<Ledger>, past: Arc<Past>) -> Origins {
        let catalog = self.catalog();
        let has_talked =
            |talker: &Talker| ledger.conversations.values().any(|one| one.agent == talker.agent.id());
        let talkers = Talker::all(catalog.survey()).filter(has_talked).collect();
        let zone = self.clock.now().time_zone().clone();
        Origins {
            catalog,
            ledger,
            past,
            zone,
            talkers,
            real_stores: Memo::default(),
            file_times: Memo::default(),
            sources: Memo::default(),
            endings: Memo::default(),
        }
    }
}

/// The conversation that an item names as its own.
pub(super) fn named_conversation(item: &Item) -> Option<&str> {
    match &item.details {
        Details::Note(note) => note.session.as_deref(),
        _ => None,
    }
}

pub(super) fn is_whole_file(item: &Item) -> bool {
    item.kind.is_file() || item.kind == Kind::Document
}

/// The lines by which a file is known to be the one that was written.
pub(super) fn telling_lines(item: &Item) -> Vec<LineHash> {
    let lines: Vec<LineHash> =
        item.text.lines().filter(|line| line.trim().len() >= TELLING_LINE).filter_map(line_hash).collect();
    if lines.is_empty() { line_hashes(&item.text) } else { lines }
}

pub(super) fn description_line(item: &Item) -> Option<LineHash> {
    line_hash(&format!("description: {}", item.description()?))
}

impl Origins {
    pub(super) fn day_of(&self, time: Timestamp) -> Date {
        self.zone.to_datetime(time).date()
    }

    pub(super) fn file_time(&self, item: &Item) -> Option<Timestamp> {
        let mut times = self.file_times.borrow_mut();
        *times.entry(item.path.clone()).or_insert_with(|| Some(Stamp::at(&item.path)?.modified))
    }

    /// An agent may spell a file's path as Memtend does, or with the links to its store resolved.
    pub(super) fn file_subjects(&self, store: Id, path: &Path) -> Vec<Id> {
        let mut subjects = vec![Id::of_path(path)];
        if let Ok(store) = self.catalog.store(store)
            && let Some(below) = disk::below(path, &store.path)
        {
            let mut real_stores = self.real_stores.borrow_mut();
            let real = real_stores.entry(store.id).or_insert_with(|| disk::real(&store.path));
            if *real != store.path {
                subjects.push(Id::of_path(&real.iter().chain(below).collect::<PathBuf>()));
            }
        }
        subjects
    }

    /// The agents that are given a file.
    pub(super) fn users(&self, store: Id, file: &Path) -> impl Iterator<Item = &Talker> {
        let store = self.catalog.store(store).ok();
        self.talkers
            .iter()
            .filter(move |talker| store.is_some_and(|store| talker.conversations.may_use(store, file)))
    }

    /// All the evidence about an item, in order of time. An entry shares its file, so it is known by its text.
    pub(super) fn records(&self, item: &Item) -> Vec<&Record> {
        let mut records = Vec::new();
        if self.talkers.is_empty() {
            return records;
        }
        let mut lines = line_hashes(&item.text);
        let subjects = self.file_subjects(item.store, &item.path);
        for &subject in &subjects {
            if is_whole_file(item) {
                records.extend(self.ledger.about(subject));
            } else {
                records.extend(self.ledger.with_lines(subject, &lines));
            }
        }
        if is_whole_file(item) && records.iter().all(|record| record.deed != Deed::Created) {
            records.extend(self.records_before_moving(item, &subjects));
        }
        if item.kind == Kind::Index {
            lines.truncate(INDEX_LINES);
        }
        records.extend(self.records_naming_no_file(item, &lines));
        self.without_copies(records, named_conversation(item))
    }

    /// In order of time. A fork repeats what its parent did, which counts once, and as the parent's.
    pub(super) fn without_copies<'a>(
        &self,
        mut records: Vec<&'a Record>,
        named: Option<&str>,
    ) -> Vec<&'a Record> {
        let act = |record: &Record| (record.time, record.deed, record.subject, record.wording);
        let claim = |record: &Record| {
            let conversation = self.ledger.conversation_of(record);
            (Some(&*conversation.id) != named, conversation.created, record.transcript)
        };
        records.sort_by(|a, b| act(a).cmp(&act(b)).then_with(|| claim(a).cmp(&claim(b))));
        records.dedup_by_key(|record| act(record));
        records
    }

    /// About the file that most of an item was written to, if it was renamed, moved or archived since.
    fn records_before_moving(&self, item: &Item, own_subjects: &[Id]) -> Vec<&Record> {
        let beginnings = &self.past.beginnings;
        let named = named_conversation(item);
        // Without either, the same words may well have been written twice.
        if named.is_none() && !beginnings.brought.contains_key(&item.id) {
            return Vec::new();
        }
        let is_by_its_author = |record: &Record| {
            record.deed.is_write()
                && named.is_none_or(|named| self.ledger.conversation_of(record).id == named)
        };
        let mut holders = self.ledger.holders_of_most(&telling_lines(item));
        holders.retain(|&subject, _| {
            let is_file =
                subject != served() && self.talkers.iter().all(|talker| talker.subject() != subject);
            is_file && self.ledger.about(subject).any(is_by_its_author)
        });
        let most = holders.values().copied().max();
        holders.retain(|_, count| Some(*count) == most);
        let Ok([former]) = <[Id; 1]>::try_from(Vec::from_iter(holders.into_keys())) else {
            return Vec::new();
        };
        if own_subjects.contains(&former) {
            return Vec::new();
        }
        // What became of that file afterwards is about another item. If the time is not known, this may be a copy.
        let arrived = beginnings.brought.get(&item.id).or_else(|| beginnings.written.get(&item.id));
        let is_earlier = |record: &&Record| match arrived {
            Some(arrived) => record.time <= *arrived,
            None => is_by_its_author(record),
        };
        self.ledger.about(former).filter(is_earlier).collect()
    }

    fn records_naming_no_file(&self, item: &Item, lines: &[LineHash]) -> Vec<&Record> {
        let mut records = Vec::new();
        for talker in self.users(item.store, &item.path) {
            let own = self.ledger.with_lines(talker.subject(), lines).into_iter();
            // An agent's own tools for notes name their file.
            records.extend(own.filter(|record| item.kind != Kind::Note || !record.deed.is_write()));
        }
        // Another server's tools may have the same names, so a write counts only if Memtend took it, or holds it as a proposal.
        let was_served =
            || self.past.beginnings.served.contains(&item.id) || self.catalog.item(item.id).is_err();
        let through_mcp = self.ledger.with_lines(served(), lines).into_iter();
        records.extend(through_mcp.filter(|record| !record.deed.is_write() || was_served()));
        // Another project's entry may say the same.
        if let Some(project) = self.catalog.project_of(item).filter(|project| project.folder.is_some()) {
            records.retain(|record| self.ledger.conversation_of(record).is_in(project));
        }
        records
    }
}
