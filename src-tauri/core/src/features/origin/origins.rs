//! Matching the evidence to items. Where it could be about something else, it is not used: no origin beats a wrong one.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::index::Record;
use super::keeping::Past;
use super::ledger::Ledger;
use super::{
    Age, AgeSource, Manner, MessageAddress, Origin, Talker, Usage, Use, UseKind, agent_name, project_name,
};
use crate::disk::{self, Stamp, log};
use crate::engine::agent::conversations::{Deed, LineHash, line_hash, line_hashes};
use crate::engine::catalog::Catalog;
use crate::engine::history::KeptOrigin;
use crate::model::{Details, Id, Item, Kind, Result};
use crate::session::Session;
use crate::text::{self, fingerprint};

/// In bytes. Two files may share a shorter line by chance.
const TELLING_LINE: usize = 12;
/// So many of an item's lines are enough to know it again.
const KEPT_LINES: usize = 12;
/// An index may be loaded only in part, so it is known by its first lines.
const INDEX_LINES: usize = 3;
/// A background job reports its files within this many seconds of writing them.
const REPORTED_WITHIN: i64 = 300;

/// The origin, uses and age of any item, as they stood at one moment. It reads no transcript.
pub struct Origins {
    pub(super) catalog: Arc<Catalog>,
    pub(super) ledger: Arc<Ledger>,
    pub(super) past: Arc<Past>,
    zone: TimeZone,
    /// The agents of which there are conversations.
    talkers: Vec<Talker>,
    looked_up: RefCell<LookedUp>,
}

/// What many items have in common, and is worth finding out once.
#[derive(Default)]
struct LookedUp {
    real_stores: HashMap<Id, PathBuf>,
    file_times: HashMap<Arc<Path>, Option<Timestamp>>,
    sources: HashMap<Arc<Path>, HashMap<u32, String>>,
    /// By agent and project: when each conversation ended, in order.
    endings: HashMap<(&'static str, Option<Id>), Vec<Timestamp>>,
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
        Origins { catalog, ledger, past, zone, talkers, looked_up: RefCell::default() }
    }
}

/// The conversation that an item names as its own.
pub(super) fn named_conversation(item: &Item) -> Option<&str> {
    match &item.details {
        Details::Note(note) => note.session.as_deref(),
        _ => None,
    }
}

fn is_whole_file(item: &Item) -> bool {
    item.kind.is_file() || item.kind == Kind::Document
}

/// The lines by which a file is known to be the one that was written.
fn telling_lines(item: &Item) -> Vec<LineHash> {
    let lines: Vec<LineHash> =
        item.text.lines().filter(|line| line.trim().len() >= TELLING_LINE).filter_map(line_hash).collect();
    if lines.is_empty() { line_hashes(&item.text) } else { lines }
}

fn description_line(item: &Item) -> Option<LineHash> {
    line_hash(&format!("description: {}", item.description()?))
}

impl Origins {
    pub fn origin(&self, item: &Item) -> Option<Origin> {
        let shown = self.first_write(item);
        match self.kept_origin(item).filter(|kept| shown.is_none_or(|record| kept.time < record.time)) {
            Some(kept) => Some(self.origin_of_kept(kept)),
            None => shown.map(|record| self.origin_of(record)).or_else(|| self.named_source(item)),
        }
    }

    /// The latest write after the origin's own turn, if something of it is still in the item.
    pub fn last_change(&self, item: &Item) -> Option<Origin> {
        if !is_whole_file(item) {
            return None;
        }
        let lines = telling_lines(item);
        let is_still_there = |record: &&Record| match record.deed {
            Deed::SavedInBackground => self.is_last_to_touch(record, item),
            deed => deed.is_write() && self.ledger.has_any_of(record, &lines),
        };
        let change = self.origin_of(self.records(item).into_iter().rfind(is_still_there)?);
        let is_later = |origin: Origin| change.time > origin.time && change.turn != origin.turn;
        self.origin(item).is_none_or(is_later).then_some(change)
    }

    /// The oldest first.
    pub fn uses(&self, item: &Item) -> Vec<Use> {
        let as_use = |(how, record): (UseKind, &Record)| {
            let conversation = self.ledger.conversation_of(record);
            let agent = agent_name(self.catalog.survey(), &conversation.agent);
            Use { how, time: record.time, agent, conversation: conversation.id.clone() }
        };
        self.use_records(item).into_iter().map(as_use).collect()
    }

    pub fn usage(&self, item: &Item) -> Usage {
        let mut usage = Usage::default();
        let mut used_in = HashSet::new();
        for (how, record) in self.use_records(item) {
            match how {
                UseKind::Loaded => usage.loaded += 1,
                UseKind::Recalled => usage.recalled += 1,
                UseKind::Read => usage.read += 1,
                UseKind::Cited => usage.cited += 1,
            }
            usage.last = Some(record.time);
            used_in.insert(&self.ledger.conversation_of(record).id);
        }
        usage.conversations = self.chances(item).max(used_in.len());
        usage
    }

    /// None only if the item's file cannot be looked at.
    pub fn age(&self, item: &Item) -> Option<Age> {
        let age = |source| move |day| Age { day, source };
        let created = match &item.details {
            Details::Note(note) => note.created.as_deref().and_then(text::date),
            _ => item.date,
        };
        let of_origin = || Some(self.day_of(self.origin(item)?.time)).map(age(AgeSource::Origin));
        // A note's date is that of its last change, and the history may have met it later still.
        let earliest_known = || {
            let seen = self.past.beginnings.written.get(&item.id).map(|time| self.day_of(*time));
            let known = [item.date.map(age(AgeSource::Stamp)), seen.map(age(AgeSource::History))];
            known.into_iter().flatten().min_by_key(|age| age.day)
        };
        let of_file = || Some(self.day_of(self.file_time(item)?)).map(age(AgeSource::File));
        created.map(age(AgeSource::Stamp)).or_else(of_origin).or_else(earliest_known).or_else(of_file)
    }

    pub(super) fn day_of(&self, time: Timestamp) -> Date {
        self.zone.to_datetime(time).date()
    }

    fn file_time(&self, item: &Item) -> Option<Timestamp> {
        let mut looked_up = self.looked_up.borrow_mut();
        *looked_up
            .file_times
            .entry(item.path.clone())
            .or_insert_with(|| Some(Stamp::at(&item.path)?.modified))
    }

    /// An agent may spell a file's path as Memtend does, or with the links to its store resolved.
    pub(super) fn file_subjects(&self, store: Id, path: &Path) -> Vec<Id> {
        let mut subjects = vec![Id::of_path(path)];
        if let Ok(store) = self.catalog.store(store)
            && let Some(below) = disk::below(path, &store.path)
        {
            let mut looked_up = self.looked_up.borrow_mut();
            let real = looked_up.real_stores.entry(store.id).or_insert_with(|| disk::real(&store.path));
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

    fn project_folder<'a>(&'a self, item: &'a Item) -> Option<&'a Path> {
        self.catalog.project_of(item)?.folder.as_deref()
    }

    /// All the evidence about an item, in order of time. An entry shares its file, so it is known by its text.
    fn records(&self, item: &Item) -> Vec<&Record> {
        let mut records = Vec::new();
        if self.talkers.is_empty() {
            return records;
        }
        let mut lines = line_hashes(&item.text);
        for subject in self.file_subjects(item.store, &item.path) {
            if is_whole_file(item) {
                records.extend(self.ledger.about(subject));
            } else {
                records.extend(self.ledger.with_lines(subject, &lines));
            }
        }
        if item.kind == Kind::Index {
            lines.truncate(INDEX_LINES);
        }
        // Where no file is named, another project's entry may say the same.
        let project = self.project_folder(item);
        let is_in_project = |record: &&Record| {
            project.is_none_or(|project| {
                Path::new(&self.ledger.conversation_of(record).folder).starts_with(project)
            })
        };
        for talker in self.users(item.store, &item.path) {
            let unnamed =
                self.ledger.with_lines(Id::of(talker.agent.id()), &lines).into_iter().filter(is_in_project);
            // Notes are written with file tools, which name their file.
            records.extend(unnamed.filter(|record| item.kind != Kind::Note || !record.deed.is_write()));
        }
        records.sort_by_key(|record| record.time);
        records
    }

    fn use_records(&self, item: &Item) -> Vec<(UseKind, &Record)> {
        let mut uses = Vec::new();
        for record in self.records(item) {
            match record.deed {
                Deed::Loaded => uses.push((UseKind::Loaded, record)),
                Deed::Recalled => uses.push((UseKind::Recalled, record)),
                Deed::Read => uses.push((UseKind::Read, record)),
                Deed::Cited => uses.push((UseKind::Cited, record)),
                Deed::Created | Deed::Changed | Deed::SavedInBackground => {}
            }
        }
        // A fork of a conversation repeats it.
        uses.sort_by_key(|(how, record)| (record.time, *how));
        uses.dedup_by_key(|(how, record)| (record.time, *how));
        uses
    }

    /// How many conversations have been held since the item was written, by agents that are given it.
    fn chances(&self, item: &Item) -> usize {
        let talkers: Vec<&Talker> = self.users(item.store, &item.path).collect();
        if talkers.is_empty() {
            return 0;
        }
        let born = self.age(item).filter(|age| age.source != AgeSource::File).map(|age| age.day);
        let project = self.catalog.project_of(item);
        let mut count = 0;
        for talker in talkers {
            let mut looked_up = self.looked_up.borrow_mut();
            let endings = looked_up.endings.entry((talker.agent.id(), project.map(|project| project.id)));
            let endings = endings.or_insert_with(|| {
                let is_in_project = |folder: &str| {
                    project.is_none_or(|project| {
                        project.folder.as_ref().is_some_and(|own| Path::new(folder).starts_with(own))
                    })
                };
                let own = self.ledger.conversations.values().filter(|one| one.agent == talker.agent.id());
                let mut endings: Vec<Timestamp> = own
                    .filter(|one| !one.is_subagent && is_in_project(&one.folder))
                    .map(|one| one.ended)
                    .collect();
                endings.sort();
                endings
            });
            count += endings.len() - endings.partition_point(|ended| Some(self.day_of(*ended)) < born);
        }
        count
    }

    /// The write that brought an item about, if a transcript on disk has it.
    fn first_write(&self, item: &Item) -> Option<&Record> {
        let mut writes = self.records(item);
        writes.retain(|record| record.deed.is_write());
        if writes.is_empty() {
            return None;
        }
        if is_whole_file(item) { self.creation(item, &writes) } else { self.entry_write(item, writes) }
    }

    /// A file may have been deleted and made anew since, by anyone. So a creation has to have left something behind.
    fn creation<'a>(&self, item: &Item, writes: &[&'a Record]) -> Option<&'a Record> {
        let named = named_conversation(item);
        let may_be_it =
            |record: &&Record| named.is_none_or(|named| self.ledger.conversation_of(record).id == named);
        // A tool for skills names no file, so it is known only to have written the whole text.
        let wrote_skill = |record: &Record| item.kind == Kind::Skill && self.has_all_of(record, item);
        let is_creation = |record: &&Record| record.deed == Deed::Created || wrote_skill(record);
        let creations = || writes.iter().copied().filter(may_be_it).filter(is_creation);
        let lines = telling_lines(item);
        if let Some(creation) = creations().find(|record| self.ledger.has_any_of(record, &lines)) {
            return Some(creation);
        }
        // Its words have all been changed since.
        let description = description_line(item);
        if let Some(creation) = creations().next_back()
            && (named.is_some() || self.ledger.has_any_of(creation, description.as_slice()))
        {
            return Some(creation);
        }
        let first = writes.iter().copied().find(may_be_it)?;
        let is_its_own =
            named.is_some() || self.is_last_to_touch(first, item) && first.time == writes[0].time;
        (first.deed == Deed::SavedInBackground && item.kind == Kind::Note && is_its_own).then_some(first)
    }

    fn has_all_of(&self, record: &Record, item: &Item) -> bool {
        line_hashes(&item.text).iter().all(|line| self.ledger.has_any_of(record, &[*line]))
    }

    /// Whether a file is as a background job left it.
    fn is_last_to_touch(&self, record: &Record, item: &Item) -> bool {
        self.file_time(item)
            .is_some_and(|time| record.time.duration_since(time).as_secs().abs() < REPORTED_WITHIN)
    }

    /// Of the writes with an entry's very words, the one that its stamp points to, or else the first.
    fn entry_write<'a>(&self, item: &Item, mut writes: Vec<&'a Record>) -> Option<&'a Record> {
        let Some(stamped) = item.date else { return writes.first().copied() };
        // The stamp may be of another time zone. A suggestion is stamped anew when it is approved, but a log is not.
        let days_before = |record: &Record| stamped.duration_since(self.day_of(record.time)).as_hours() / 24;
        writes.retain(|record| {
            days_before(record) >= -1 && (item.kind != Kind::Log || days_before(record) <= 1)
        });
        let moment = stamped.to_datetime(item.time.unwrap_or_default());
        writes.into_iter().min_by_key(|record| {
            (days_before(record).abs(), self.zone.to_datetime(record.time).duration_since(moment).abs())
        })
    }

    /// For an item that a background job made of a whole conversation, and whose file says which.
    fn named_source(&self, item: &Item) -> Option<Origin> {
        let store = self.catalog.store(item.store).ok()?;
        let owner = self.talkers.iter().find(|talker| store.is_owned_by(talker.agent))?;
        let mut looked_up = self.looked_up.borrow_mut();
        let sources = looked_up.sources.entry(item.path.clone());
        let sources =
            sources.or_insert_with(|| owner.conversations.sources(&item.path).into_iter().collect());
        let transcript = self.ledger.main_transcript(sources.get(&item.line)?)?;
        let conversation = &self.ledger.conversations[&transcript];
        Some(Origin {
            agent: owner.agent.name().into(),
            time: conversation.started,
            conversation: conversation.id.clone(),
            prompt: None,
            project: project_name(self.catalog.survey(), &conversation.folder),
            manner: Manner::Background,
            turn: Some(MessageAddress { transcript, message: 0 }),
        })
    }

    fn kept_origin(&self, item: &Item) -> Option<&KeptOrigin> {
        let Past { beginnings, by_item, by_text } = &*self.past;
        if by_item.is_empty() {
            return None;
        }
        let named = named_conversation(item);
        let edited_from = beginnings.edited_from.get(&item.id);
        // An entry's id is its text, but another note may have taken this one's name.
        let is_same_item = |kept: &&KeptOrigin| {
            let shares_a_line = || {
                telling_lines(item)
                    .into_iter()
                    .chain(description_line(item))
                    .any(|line| kept.lines.contains(&line))
            };
            !is_whole_file(item) || named.is_some() || edited_from.is_some() || shares_a_line()
        };
        let own = by_item.get(&item.id).or_else(|| by_item.get(edited_from?)).filter(is_same_item);
        let inherited = || {
            if !beginnings.brought.contains(&item.id) && named.is_none() {
                return None;
            }
            let former =
                by_text.get(&fingerprint(&item.text))?.iter().filter(|id| self.catalog.item(**id).is_err());
            former.map(|id| &by_item[id]).max_by_key(|kept| kept.time)
        };
        own.or_else(inherited).filter(|kept| named.is_none_or(|named| kept.conversation == named))
    }

    pub(super) fn origin_of(&self, record: &Record) -> Origin {
        let survey = self.catalog.survey();
        let conversation = self.ledger.conversation_of(record);
        let (turn, prompt) = self.ledger.turn_of(record);
        Origin {
            agent: agent_name(survey, &conversation.agent),
            time: record.time,
            conversation: conversation.id.clone(),
            prompt,
            project: project_name(survey, &conversation.folder),
            manner: manner(record.deed == Deed::SavedInBackground, record.after_web),
            turn: Some(turn),
        }
    }

    fn origin_of_kept(&self, kept: &KeptOrigin) -> Origin {
        let survey = self.catalog.survey();
        let transcript = self.ledger.main_transcript(&kept.conversation);
        Origin {
            agent: agent_name(survey, &kept.agent),
            time: kept.time,
            conversation: kept.conversation.clone(),
            prompt: kept.prompt.clone(),
            project: project_name(survey, &kept.folder),
            manner: manner(kept.in_background, kept.after_web),
            turn: transcript.map(|transcript| MessageAddress { transcript, message: kept.message }),
        }
    }

    /// An item's origin as the history should have it now.
    pub(super) fn to_keep(&self, item: &Item) -> Option<KeptOrigin> {
        let shown = self.first_write(item);
        let kept = self.kept_origin(item).filter(|kept| shown.is_none_or(|record| kept.time < record.time));
        if shown.is_none() && kept.is_none() {
            return None;
        }
        let (store, path, text) = (item.store, item.path.to_path_buf(), fingerprint(&item.text));
        let lines = description_line(item).into_iter().chain(telling_lines(item)).take(KEPT_LINES).collect();
        if let Some(kept) = kept {
            return Some(KeptOrigin { item: item.id, store, path, text, lines, ..kept.clone() });
        }
        let record = shown?;
        let conversation = self.ledger.conversation_of(record);
        let (turn, prompt) = self.ledger.turn_of(record);
        Some(KeptOrigin {
            item: item.id,
            store,
            path,
            text,
            lines,
            agent: conversation.agent.clone(),
            conversation: conversation.id.clone(),
            transcript: conversation.path.clone(),
            folder: conversation.folder.clone(),
            message: turn.message,
            time: record.time,
            prompt,
            after_web: record.after_web,
            in_background: record.deed == Deed::SavedInBackground,
        })
    }

    /// The stores whose items may have an origin on disk. Finding them reads no memory.
    pub(super) fn stores_written_to(&self) -> HashSet<Id> {
        let written = self.ledger.written_subjects();
        let mut stores = HashSet::new();
        for open_store in self.catalog.survey().open_stores().iter().filter(|_| !written.is_empty()) {
            let store = &open_store.store;
            let has_written_file = |path: &Path| {
                self.file_subjects(store.id, path).iter().any(|subject| written.contains(subject))
            };
            if self.users(store.id, &store.path).any(|talker| written.contains(&Id::of(talker.agent.id())))
                || open_store.format.list(store).files.iter().any(|path| has_written_file(path))
            {
                stores.insert(store.id);
            }
        }
        stores
    }
}

fn manner(in_background: bool, after_web: bool) -> Manner {
    match (in_background, after_web) {
        (true, _) => Manner::Background,
        (false, true) => Manner::AfterWeb,
        (false, false) => Manner::Turn,
    }
}
