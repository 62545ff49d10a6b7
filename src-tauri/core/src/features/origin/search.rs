//! Searching what people and agents said. A conversation matches if one of its turns has every word.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::block::Message;
use super::index::{Conversation, Index};
use super::terms::Vocabulary;
use super::{MessageAddress, agent_name, project_name};
use crate::engine::Survey;
use crate::engine::agent::conversations::Speaker;
use crate::features::search::Marked;
use crate::features::search::snippet::{self, Sought};
use crate::model::{Id, Refusal, Result};
use crate::session::Session;
use crate::text::stems::{Unit, stem, units};
use crate::text::{fold, invisible, js};

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ConversationQuery {
    /// Words, in any order and form, and "phrases in quotes".
    pub text: String,
    pub project: Option<Id>,
    /// An agent's id or name.
    pub agent: Option<String>,
    #[ts(optional, type = "string")]
    pub since: Option<Date>,
    #[ts(optional, type = "string")]
    pub until: Option<Date>,
    /// Every match, if left out.
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ConversationHit {
    pub agent: String,
    pub conversation: String,
    pub title: String,
    pub project: Option<String>,
    /// Of the message that the snippet is from, which is in the latest turn that matches.
    #[ts(type = "string")]
    pub time: Timestamp,
    pub speaker: Speaker,
    pub snippet: Vec<Marked>,
    pub turn: MessageAddress,
    pub resume: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct FoundConversations {
    /// The newest first.
    pub hits: Vec<ConversationHit>,
    /// The limit left some out.
    pub has_more: bool,
}

/// What a query asks of a passage's text.
struct Wanted {
    stems: HashSet<String>,
    phrases: Vec<String>,
}

fn stem_of(unit: Unit<'_>) -> (&str, String) {
    match unit {
        Unit::Word(word) => (word, stem(word).into()),
        Unit::Character(text) | Unit::Pair(text) => (text, text.into()),
    }
}

impl Wanted {
    fn of(query: &str) -> Self {
        let folded = fold(query);
        let stems: HashSet<String> = units(&folded).into_iter().map(|unit| stem_of(unit).1).collect();
        let parts = folded.split(['"', '“', '”']).map(js::collapse);
        // The index has no common words such as "why not", and no signs, so a query of those alone is taken as typed.
        let mut phrases: Vec<String> =
            if stems.is_empty() { parts.collect() } else { parts.skip(1).step_by(2).collect() };
        phrases.retain(|phrase| !phrase.is_empty());
        Self { stems, phrases }
    }

    /// The words of a folded text that are wanted, each with its stem.
    fn words_in<'a>(&self, folded: &'a str) -> HashMap<&'a str, String> {
        // Stemming is slow, and never changes how a word begins.
        let may_be_wanted = |unit: &Unit| {
            let (Unit::Word(word) | Unit::Character(word) | Unit::Pair(word)) = unit;
            self.stems.iter().any(|stem| stem.chars().next() == word.chars().next())
        };
        let words = units(folded).into_iter().filter(may_be_wanted).map(stem_of);
        words.filter(|(_, stem)| self.stems.contains(stem)).collect()
    }

    /// If a passage matches: which of its messages has the most of the words, and their forms in it.
    fn best_in(&self, passage: &[Message]) -> Option<(usize, Vec<String>)> {
        let texts: Vec<String> =
            passage.iter().map(|message| fold(message.text.as_deref().unwrap_or(""))).collect();
        let has_phrase = |text: &String, phrase: &String| js::collapse(text).contains(phrase);
        if !self.phrases.iter().all(|phrase| texts.iter().any(|text| has_phrase(text, phrase))) {
            return None;
        }
        let words: Vec<_> = texts.iter().map(|text| self.words_in(text)).collect();
        if words.iter().flat_map(HashMap::values).collect::<HashSet<_>>().len() < self.stems.len() {
            return None;
        }
        let score = |at: &usize| {
            let phrases = self.phrases.iter().filter(|phrase| has_phrase(&texts[*at], phrase)).count();
            (phrases, words[*at].values().collect::<HashSet<_>>().len())
        };
        // Backwards, since of equals the last is taken, and the person's own words come first.
        let best = (0..passage.len()).rev().max_by_key(score)?;
        if self.stems.is_empty() {
            return Some((best, self.phrases.clone()));
        }
        Some((best, words[best].keys().map(|word| word.to_string()).collect()))
    }
}

struct Search<'a> {
    session: &'a Session,
    survey: &'a Survey,
    query: &'a ConversationQuery,
    wanted: Wanted,
    zone: TimeZone,
}

impl Search<'_> {
    fn admits(&self, conversation: &Conversation) -> bool {
        let is_in = |project: Id| {
            self.survey.projects.get(&project).is_some_and(|project| conversation.is_in(project))
        };
        let is_by = |agent: &String| {
            agent.eq_ignore_ascii_case(&conversation.agent)
                || agent.eq_ignore_ascii_case(&agent_name(self.survey, &conversation.agent))
        };
        self.query.project.is_none_or(is_in)
            && self.query.agent.as_ref().is_none_or(is_by)
            && !self.survey.hides_project(Path::new(&conversation.folder))
    }

    fn is_too_old(&self, time: Timestamp) -> bool {
        self.query.since.is_some_and(|since| self.zone.to_datetime(time).date() < since)
    }

    fn is_too_new(&self, time: Timestamp) -> bool {
        self.query.until.is_some_and(|until| self.zone.to_datetime(time).date() > until)
    }

    fn run(&self, index: &Index, terms: &str) -> rusqlite::Result<FoundConversations> {
        let mut found = FoundConversations::default();
        let mut settled_transcripts = HashSet::new();
        let mut shown = HashSet::new();
        for candidate in index.candidates(terms)? {
            if self.is_too_old(candidate.latest) {
                break;
            }
            if settled_transcripts.contains(&candidate.transcript) {
                continue;
            }
            let is_wanted = |one: &Conversation| {
                self.admits(one)
                    && !self.is_too_new(one.started)
                    && !shown.contains(&(one.agent.clone(), one.id.clone()))
            };
            let Some(conversation) = index.conversation(candidate.transcript)?.filter(is_wanted) else {
                settled_transcripts.insert(candidate.transcript);
                continue;
            };
            let block = index.block(candidate.block)?;
            let passages: Vec<_> = block.passages().collect();
            let mut matching = candidate.passages.iter().rev().filter_map(|&at| passages.get(at));
            let Some(hit) = matching.find_map(|&(first, passage)| {
                self.hit(
                    &conversation,
                    MessageAddress { transcript: candidate.transcript, message: first },
                    passage,
                )
            }) else {
                continue;
            };
            if Some(found.hits.len()) == self.query.limit {
                found.has_more = true;
                break;
            }
            found.hits.push(hit);
            settled_transcripts.insert(candidate.transcript);
            shown.insert((conversation.agent, conversation.id));
        }
        found.hits.sort_by_key(|hit| std::cmp::Reverse(hit.time));
        Ok(found)
    }

    fn hit(
        &self,
        conversation: &Conversation,
        start: MessageAddress,
        passage: &[Message],
    ) -> Option<ConversationHit> {
        let (best, words) = self.wanted.best_in(passage)?;
        let Message { speaker, time, text } = &passage[best];
        if self.is_too_old(*time) || self.is_too_new(*time) {
            return None;
        }
        let words_in = |paragraph: &&str| {
            let folded = fold(paragraph);
            words.iter().filter(|word| folded.contains(*word)).count()
        };
        let paragraph = text.as_deref()?.rsplit("\n\n").max_by_key(words_in)?;
        Some(ConversationHit {
            agent: agent_name(self.survey, &conversation.agent),
            conversation: conversation.id.clone(),
            title: invisible::reveal(&conversation.title),
            project: project_name(self.survey, &conversation.folder),
            time: *time,
            speaker: *speaker,
            snippet: snippet::of(paragraph, Sought::Terms(&words)),
            turn: MessageAddress { message: start.message + best as u32, ..start },
            resume: self.session.resume_command(conversation),
        })
    }
}

impl Session {
    /// In what has been indexed so far.
    pub fn search_conversations(&self, query: &ConversationQuery) -> Result<FoundConversations> {
        self.check_settings()?;
        if !self.settings().preferences.conversations {
            return Err(Refusal::invalid("conversations-off", ""));
        }
        let wanted = Wanted::of(&query.text);
        if wanted.stems.is_empty() && wanted.phrases.is_empty() {
            return Ok(FoundConversations::default());
        }
        let terms = Vocabulary::default().spell([&*query.text]);
        let catalog = self.catalog();
        let zone = self.clock.now().time_zone().clone();
        let search = Search { session: self, survey: catalog.survey(), query, wanted, zone };
        Ok(self.ask_index(|index| search.run(index, &terms))?.unwrap_or_default())
    }
}
