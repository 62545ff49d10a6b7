//! Writes that wait for approval, one JSON file each. Approving one replays it on the files as they are now.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Deserialize;
use serde_json::Value;

use super::skill_writes::SkillWrite;
use super::{Profile, TRACKS, Track, facts};
use crate::disk::{self, Node};
use crate::engine::{
    Approving, Capabilities, Contents, Editing, EntryList, ItemChange, Listing, Made, StoreFormat,
    StoreTransaction,
};
use crate::model::{
    Can, Details, Fields, Finding, Id, Item, Kind, OperationId, Phrase, Refusal, Result, Role, Store,
    SuggestionDetails, shortened,
};
use crate::text::merge::{Identity, MergeUnit, Piece};
use crate::text::{jsonl, without_bom};

const WHOLE: MergeUnit = MergeUnit {
    split: |text| vec![Piece { key: Id::default(), text: text.into(), line: 1 }],
    join: |pieces| pieces.concat(),
    identity: Identity::Key,
};

pub struct Queue(pub Arc<Profile>);

#[derive(Deserialize)]
struct Record {
    subsystem: Option<String>,
    summary: Option<String>,
    created_at: Option<f64>,
    #[serde(default)]
    payload: Value,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verb {
    Add,
    Replace,
    Remove,
}

#[derive(Deserialize)]
struct Step {
    action: Verb,
    content: Option<String>,
    new_text: Option<String>,
    old_text: Option<String>,
    /// Newer releases note the whole entry that was meant.
    matched_entry: Option<String>,
}

enum Write {
    Facts(&'static Track, Vec<Step>),
    Skills(Vec<SkillWrite>),
    /// Memory providers queue their own writes here too. Only Hermes can carry those out.
    Foreign,
}

impl Record {
    fn write(&self) -> Write {
        let known = match self.subsystem.as_deref() {
            Some("memory") => self.fact_write(),
            Some("skills") => SkillWrite::all_in(&self.payload).map(Write::Skills),
            _ => None,
        };
        known.unwrap_or(Write::Foreign)
    }

    fn fact_write(&self) -> Option<Write> {
        let keys = ["action", "target", "content", "new_text", "old_text", "matched_entry", "operations"];
        self.payload.as_object()?.keys().all(|key| keys.contains(&&**key)).then_some(())?;
        let target = self.payload.get("target").map_or(Some("memory"), Value::as_str)?;
        let steps: Vec<Step> = if self.payload["action"] == "batch" {
            Vec::deserialize(&self.payload["operations"]).ok()?
        } else {
            vec![Step::deserialize(&self.payload).ok()?]
        };
        let track = TRACKS.iter().find(|track| track.target == target)?;
        (!steps.is_empty()).then_some(Write::Facts(track, steps))
    }
}

/// The write no longer fits the file that it was meant for.
pub fn stale(what: &str, text: &str) -> Refusal {
    Refusal::Invalid { why: Phrase::new(format!("hermes-stale-{what}")).with("text", shortened(text, 80)) }
}

impl Step {
    fn new_words(&self) -> &str {
        let given = [&self.content, &self.new_text].into_iter().flatten().find(|text| !text.is_empty());
        given.map_or("", |text| text.trim_matches(facts::is_space))
    }

    fn old_words(&self) -> &str {
        self.old_text.as_deref().unwrap_or("").trim_matches(facts::is_space)
    }

    /// In signs, which need no translating.
    fn described(&self) -> String {
        match self.action {
            Verb::Add => format!("+ {}", self.new_words()),
            Verb::Replace => format!("{} → {}", self.old_words(), self.new_words()),
            Verb::Remove => format!("− {}", self.old_words()),
        }
    }

    /// The slots of the one entry that it is about, which may be in the file more than once.
    fn slots(&self, entry_list: &EntryList) -> Result<Vec<usize>> {
        let old = self.old_words();
        if old.is_empty() {
            return Err(Refusal::Empty);
        }
        let is_meant = |entry: &str| match &self.matched_entry {
            Some(matched) => matched == entry,
            None => entry.contains(old),
        };
        let found: Vec<(usize, &str)> = entry_list.iter().filter(|(_, entry)| is_meant(entry)).collect();
        match found.first() {
            None => Err(stale("gone", old)),
            Some((_, first)) if found.iter().any(|(_, other)| other != first) => Err(stale("several", old)),
            Some(_) => Ok(found.iter().map(|(slot, _)| *slot).collect()),
        }
    }
}

/// All of the steps or none, with the cap checked at the end. `edited` stands in for the words of a lone step.
fn replay(transaction: &mut StoreTransaction, steps: &[Step], edited: Option<&str>) -> Result<Made> {
    let mut entries = Vec::new();
    for step in steps {
        if step.action == Verb::Remove {
            entries.push(None);
            continue;
        }
        let entry = facts::entry_of(edited.unwrap_or(step.new_words()))?;
        transaction.admit(&entry, "")?;
        entries.push(Some(entry));
    }
    let mut made = Made::NOTHING;
    let store = transaction.store;
    let mut entry_list = transaction.entry_list(&store.path)?;
    for (step, mut entry) in steps.iter().zip(entries) {
        if let Some(entry) = &entry {
            made = made.or(Made::of(&store.path, entry));
        }
        match step.action {
            Verb::Add => _ = facts::append(&mut entry_list, entry.unwrap_or_default()),
            _ => {
                // The first copy takes the new text, if there is any, and the others are removed.
                for slot in step.slots(&entry_list)? {
                    entry_list.set(slot, entry.take());
                }
            }
        }
    }
    Ok(made)
}

fn foreign() -> Refusal {
    Refusal::Invalid { why: Phrase::new("hermes-foreign") }
}

impl StoreFormat for Queue {
    fn list(&self, store: &Store) -> Listing {
        Listing::of_folder(self, store, 1, false)
    }

    fn holds(&self, store: &Store, path: &Path) -> bool {
        path.parent() == Some(&store.path) && disk::name(path).ends_with(".json")
    }

    fn boundary<'a>(&self, store: &'a Store) -> Option<&'a Path> {
        Some(&store.path)
    }

    fn limit(&self) -> u64 {
        disk::NOTE_LIMIT
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &WHOLE
    }

    fn read(&self, store: &Store, path: &Arc<Path>, source: &str) -> Contents {
        use Can::*;
        let Some(record) = jsonl::parse::<Record>(without_bom(source)) else {
            return Contents {
                findings: vec![Finding::issue("hermes-bad-pending", path)],
                ..Contents::default()
            };
        };
        let write = record.write();
        let (target, title, words) = match &write {
            Write::Facts(track, steps) => match &steps[..] {
                [step] if step.action == Verb::Add => (Some(track.role), None, Some(step.new_words())),
                [step] if step.action == Verb::Replace => {
                    (Some(track.role), Some(step.described()), Some(step.new_words()))
                }
                _ => (Some(track.role), None, None),
            },
            Write::Skills(writes) => {
                let titles: Vec<String> = writes.iter().map(SkillWrite::title).collect();
                let words = if let [only] = &writes[..] { only.whole_text() } else { None };
                (Some(Role::Skills), Some(titles.join(", ")), words)
            }
            Write::Foreign => (None, record.summary.clone(), None),
        };
        let text = words.map(String::from).unwrap_or_else(|| match &write {
            Write::Facts(_, steps) => steps.iter().map(Step::described).collect::<Vec<_>>().join("\n"),
            Write::Skills(writes) => match &writes[..] {
                [only] => only.described(),
                several => several.iter().map(SkillWrite::in_full).collect::<Vec<_>>().join("\n\n"),
            },
            Write::Foreign => format!("{:#}", record.payload),
        });
        let is_addition = title.is_none() && words.is_some();
        let can: &'static [Can] = match words {
            _ if is_addition => &[Approve, Reject, Later, Edit, Retarget, Forget],
            Some(_) => &[Approve, Reject, Later, Edit, Forget],
            None => &[Approve, Reject, Later, Forget],
        };
        let queued =
            record.created_at.and_then(|seconds| Timestamp::from_millisecond((seconds * 1e3) as i64).ok());
        let queued = queued.map(|time| TimeZone::system().to_datetime(time));
        let details = SuggestionDetails {
            target,
            project: None,
            // For an addition, the summary only repeats the text.
            reason: record.summary.clone().filter(|summary| !is_addition && !summary.is_empty()),
            hits: 1,
            session: None,
            tags: Default::default(),
        };
        let item = Item::new(store.id, Id::of(disk::name(path)), Kind::Suggestion, path, source, text);
        let title = title.map(|title| shortened(&crate::text::js::collapse(&title), 100));
        Contents::from(Item {
            title: title.filter(|title| !title.is_empty()).unwrap_or(item.title.clone()),
            date: queued.map(|time| time.date()),
            time: queued.map(|time| time.time()),
            can: can.into(),
            details: Details::Suggestion(Box::new(details)),
            ..item
        })
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, approving: self, ..Capabilities::NONE }
    }
}

impl Editing for Queue {
    fn edit(&self, _: &mut StoreTransaction, _: &Item, _: &Fields) -> Result<Made> {
        Err(Refusal::invalid("edit-suggestion", ""))
    }

    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        transaction.remove(&item.path)
    }

    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        let existed = changes.iter().any(|change| change.before.is_some());
        let earlier = if existed { transaction.records.before(operation, path)? } else { Node::Absent };
        transaction.set(path, earlier)
    }
}

impl Approving for Queue {
    fn destination(&self, item: &Item) -> Result<Id> {
        item.suggestion()
            .and_then(|suggestion| suggestion.target)
            .map(|role| self.0.store_id(role))
            .ok_or_else(foreign)
    }

    fn approve(
        &self,
        transaction: &mut StoreTransaction,
        item: &Item,
        to: Id,
        fields: &Fields,
    ) -> Result<Made> {
        let record: Record =
            jsonl::parse(without_bom(&transaction.text(&item.path)?)).ok_or(Refusal::Changed)?;
        let edited = fields.text.as_deref().filter(|text| !text.trim().is_empty() && *text != item.text);
        if edited.is_some() && !item.can(Can::Edit) {
            return Err(Refusal::NotAllowed { what: Can::Edit });
        }
        let made = match record.write() {
            Write::Facts(_, steps) => {
                let mut there = transaction.at(to)?;
                let Some(track) = Track::of(there.store.role) else { return Err(Refusal::CannotHold) };
                if !there.store.is_owned_by(&super::Hermes) {
                    return Err(Refusal::CannotHold);
                }
                if Profile::of(there.records.survey(), there.store)
                    .is_some_and(|profile| !profile.config.is_on(track))
                {
                    return Err(stale("off", track.switch));
                }
                replay(&mut there, &steps, edited)?
            }
            Write::Skills(writes) => {
                let mut made = Made::NOTHING;
                for write in writes {
                    made = made.or(write.replay(transaction, &self.0, edited)?);
                }
                made
            }
            Write::Foreign => return Err(foreign()),
        };
        self.remove(transaction, item)?;
        Ok(made)
    }
}
