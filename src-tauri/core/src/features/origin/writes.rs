//! Which write brought an item about, and which last changed it. No origin is better than a wrong one.

use super::index::Record;
use super::ledger::served;
use super::origins::{description_line, is_whole_file, named_conversation, telling_lines};
use super::{Manner, MessageAddress, Origin, Origins, agent_name, project_name};
use crate::engine::agent::conversations::{Deed, line_hashes};
use crate::engine::history::KeptOrigin;
use crate::model::{Item, Kind};
use crate::text::invisible;

/// A background job reports its files within this many seconds of writing them.
const REPORTED_WITHIN: i64 = 300;

/// How an item's origin is known.
pub(super) enum Source<'a> {
    /// A transcript on disk has it.
    Shown(&'a Record),
    Kept(&'a KeptOrigin),
}

impl Origins {
    pub fn origin(&self, item: &Item) -> Option<Origin> {
        match self.source(item) {
            Some(Source::Shown(record)) => Some(self.origin_of(record)),
            Some(Source::Kept(kept)) => Some(self.origin_of_kept(kept)),
            None => self.named_source(item),
        }
    }

    /// The earlier of the two, since the transcript with the very first write may have gone.
    pub(super) fn source(&self, item: &Item) -> Option<Source<'_>> {
        match (self.first_write(item), self.kept_origin(item)) {
            (Some(record), Some(kept)) if kept.time < record.time => Some(Source::Kept(kept)),
            (Some(record), _) => Some(Source::Shown(record)),
            (None, kept) => kept.map(Source::Kept),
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

    /// The write that brought an item about, if a transcript on disk has it.
    fn first_write(&self, item: &Item) -> Option<&Record> {
        let records = self.records(item);
        let writes: Vec<&Record> = records.iter().copied().filter(|record| record.deed.is_write()).collect();
        if writes.is_empty() {
            None
        } else if is_whole_file(item) {
            self.creation(item, &writes, records[0])
        } else {
            self.entry_write(item, writes)
        }
    }

    /// A file may have been deleted and made anew since, by anyone. So a creation has to have left something behind.
    fn creation<'a>(&self, item: &Item, writes: &[&'a Record], earliest: &Record) -> Option<&'a Record> {
        let named = named_conversation(item);
        let may_be_it =
            |record: &&Record| named.is_none_or(|named| self.ledger.conversation_of(record).id == named);
        let is_creation = |record: &&Record| {
            // A tool that names no file is known only to have written the whole text.
            let names_no_file = item.kind == Kind::Skill || record.subject == served();
            // An agent reads a file before it writes over it, so what came first of all made the file.
            let came_first = record.time == earliest.time;
            match record.deed {
                Deed::Created => true,
                Deed::Written => came_first,
                _ => names_no_file && came_first && self.has_all_of(record, item),
            }
        };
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
        let mut by_file = self.sources.borrow_mut();
        let read = || owner.conversations.sources(&item.path).into_iter().collect();
        let sources = by_file.entry(item.path.clone()).or_insert_with(read);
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

    pub(super) fn origin_of(&self, record: &Record) -> Origin {
        let survey = self.catalog.survey();
        let conversation = self.ledger.conversation_of(record);
        let (turn, prompt) = self.ledger.turn_of(record);
        Origin {
            agent: agent_name(survey, &conversation.agent),
            time: record.time,
            conversation: conversation.id.clone(),
            prompt: prompt.as_deref().map(invisible::reveal),
            project: project_name(survey, &conversation.folder),
            manner: Manner::of(record.deed == Deed::SavedInBackground, record.after_web),
            turn: Some(turn),
        }
    }
}
