//! How often an item was loaded, recalled, read or cited, and how many conversations had the chance.

use std::collections::HashSet;

use jiff::Timestamp;

use super::index::{Conversation, Record};
use super::{AgeSource, Origins, Talker, Usage, Use, UseKind, agent_name, project_at};
use crate::engine::Survey;
use crate::engine::agent::conversations::Deed;
use crate::model::{Id, Item, Role};

/// Where a conversation has to be held for its agent to be given an item.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    Everywhere,
    /// In a project's folder, but not in another project that lies there and has a memory of its own.
    Project(Id),
    /// In those too, as with instructions.
    AllBelow(Id),
}

impl Reach {
    fn covers(self, survey: &Survey, conversation: &Conversation) -> bool {
        match self {
            Self::Everywhere => true,
            Self::Project(id) => {
                let nearest = project_at(survey, &conversation.folder).map(|project| project.id);
                nearest.unwrap_or_else(|| Id::of(&conversation.folder)) == id
            }
            Self::AllBelow(id) => survey.projects.get(&id).is_some_and(|project| conversation.is_in(project)),
        }
    }
}

impl Origins {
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

    fn use_records(&self, item: &Item) -> Vec<(UseKind, &Record)> {
        let mut uses = Vec::new();
        for record in self.records(item) {
            match record.deed {
                Deed::Loaded => uses.push((UseKind::Loaded, record)),
                Deed::Recalled => uses.push((UseKind::Recalled, record)),
                Deed::Read => uses.push((UseKind::Read, record)),
                Deed::Cited => uses.push((UseKind::Cited, record)),
                Deed::Created | Deed::Written | Deed::Changed | Deed::SavedInBackground => {}
            }
        }
        // One reply may cite several stretches of a file.
        uses.dedup_by_key(|(how, record)| (record.time, *how));
        uses
    }

    /// How many conversations have been held since the item was written, by agents that are given it.
    fn chances(&self, item: &Item) -> usize {
        let talkers: Vec<&Talker> = self.users(item.store, &item.path).collect();
        if talkers.is_empty() {
            return 0;
        }
        let born = self.birth(item);
        let reach = match self.catalog.project_of(item) {
            None => Reach::Everywhere,
            Some(project)
                if self.catalog.store(item.store).is_ok_and(|store| store.role == Role::Instructions) =>
            {
                Reach::AllBelow(project.id)
            }
            Some(project) => Reach::Project(project.id),
        };
        let mut known = self.endings.borrow_mut();
        let mut count = 0;
        for talker in talkers {
            let endings =
                known.entry((talker.agent.id(), reach)).or_insert_with(|| self.endings_of(talker, reach));
            count += endings.len() - endings.partition_point(|ended| Some(*ended) < born);
        }
        count
    }

    /// The moment of an item's origin or, where only a day is known, the start of that.
    fn birth(&self, item: &Item) -> Option<Timestamp> {
        let day = self.age(item).filter(|age| age.source != AgeSource::File)?.day;
        let written = self.origin(item).map(|origin| origin.time).filter(|time| self.day_of(*time) == day);
        written.or_else(|| Some(day.to_zoned_datetime(self.zone.clone()).ok()?.timestamp()))
    }

    /// When each of an agent's conversations ended, in order.
    fn endings_of(&self, talker: &Talker, reach: Reach) -> Vec<Timestamp> {
        let own = self
            .ledger
            .conversations
            .values()
            .filter(|one| one.agent == talker.agent.id() && !one.is_subagent);
        let mut endings: Vec<Timestamp> =
            own.filter(|one| reach.covers(self.catalog.survey(), one)).map(|one| one.ended).collect();
        endings.sort();
        endings
    }
}
