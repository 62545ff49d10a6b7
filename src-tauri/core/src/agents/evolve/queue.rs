//! The queue of suggestions. Each is found by what it says, never by its position.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::{Root, track};
use crate::disk::Node;
use crate::disk::lock::Lock;
use crate::engine::{
    Approving, Capabilities, Contents, Dialect, Editing, Made, Prefixes, Shortcuts, StoreFormat,
    StoreTransaction, misread, project_at,
};
use crate::model::{
    Can, Details, Fields, Finding, Id, Item, Kind, Refusal, Result, Role, Store, SuggestionDetails,
};
use crate::stores::entries;
use crate::stores::entries::head::Stamp;
use crate::stores::entries::queue::{Shelved, Suggestion};
use crate::stores::entries::{head, queue};
use crate::text::merge::MergeUnit;
use crate::text::{js, jsonl};

pub struct Queue(pub Arc<Root>);

fn suggestion(transaction: &mut StoreTransaction, item: &Item) -> Result<Suggestion> {
    jsonl::parse(&transaction.entry_list(&item.path)?.get(item)?).ok_or(Refusal::Changed)
}

impl StoreFormat for Queue {
    fn merge_unit(&self) -> &'static MergeUnit {
        &queue::MERGE_UNIT
    }

    /// Only their keys would take parsing.
    fn pieces(&self, text: &str) -> Vec<String> {
        jsonl::lines(text).map(|(line, _)| line.into()).collect()
    }

    fn lock(&self, _: &Store, path: &Path) -> Option<Lock> {
        self.0.lock(path)
    }

    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        use Can::*;
        let mut contents = Contents::default();
        contents.findings.extend(text.starts_with('\u{feff}').then(|| Finding::issue("queue-bom", path)));
        let ((pieces, suggestions), zone) = (queue::parse(text), TimeZone::system());
        for ((piece, suggestion), slot) in pieces.iter().zip(suggestions).zip(0..) {
            let Some(suggestion) = suggestion else {
                contents.findings.push(Finding::issue("queue-bad-line", path).at(piece.line));
                continue;
            };
            let target = queue::role_of(&suggestion.target);
            let content = js::trim(&suggestion.content);
            let head = head::parse(content, Stamp::Date);
            let is_todo = target.is_some_and(|role| role.kind() == Kind::Todo);
            let (tags, body) = if is_todo {
                (Default::default(), content)
            } else {
                (head.tags, &content[head.body_start..])
            };
            let seen = suggestion
                .first_seen
                .as_ref()
                .or(suggestion.time.as_ref())
                .and_then(|time| time.parse::<Timestamp>().ok());
            let seen = seen.map(|time| zone.to_datetime(time));
            let can: &'static [Can] = match is_todo {
                true => &[Approve, Reject, Archive, Later, Edit, Retarget, Forget],
                false => &[Approve, Reject, Archive, Later, Edit, Retarget, SetBranches, Forget],
            };
            let item = Item::new(store.id, piece.key, Kind::Suggestion, path, &piece.text, body.into());
            let details = SuggestionDetails {
                target,
                hits: suggestion.hits(),
                project: suggestion
                    .cwd
                    .as_deref()
                    .filter(|cwd| !cwd.is_empty())
                    .map(|cwd| Arc::new(project_at(cwd))),
                reason: suggestion
                    .reason
                    .filter(|reason| !js::trim(reason).is_empty() && reason != queue::KEY_REASON),
                session: suggestion.session_id,
                tags,
            };
            contents.items.push(Item {
                line: piece.line,
                slot,
                date: seen.map(|seen| seen.date()),
                time: seen.map(|seen| seen.time()),
                can: can.into(),
                details: Details::Suggestion(Box::new(details)),
                ..item
            });
        }
        contents
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, approving: self, dialect: self, shortcuts: self, ..Capabilities::NONE }
    }
}

impl Editing for Queue {
    /// The plugin keeps no edits in its queue, so an edit is made while approving.
    fn edit(&self, _: &mut StoreTransaction, _: &Item, _: &Fields) -> Result<Made> {
        Err(Refusal::invalid("edit-suggestion", ""))
    }

    fn archive(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<Made> {
        let suggestion = suggestion(transaction, item)?;
        let is_todo = queue::role_of(&suggestion.target).is_some_and(|role| role.kind() == Kind::Todo);
        let shelved = Shelved {
            content: entries::checked(&suggestion.content)?,
            origin: is_todo.then_some(&*suggestion.target),
            reason: suggestion.reason.as_deref().filter(|reason| !reason.is_empty()),
        };
        let entry = entries::checked(&shelved.render(transaction.now.date()))?.to_owned();
        let mut there = transaction.at(if is_todo {
            self.0.store(Role::TodoArchive, None)?
        } else {
            self.destination(item)?
        })?;
        let archive = track::archive_of(there.store).unwrap_or(there.store.path.clone());
        let made = there.entry_list(&archive)?.push(entry);
        self.remove(transaction, item)?;
        Ok(made)
    }
}

impl Approving for Queue {
    fn destination(&self, item: &Item) -> Result<Id> {
        let suggestion = item.suggestion().ok_or(Refusal::CannotHold)?;
        let cwd = suggestion.project.as_ref().and_then(|project| project.folder.as_ref()?.to_str());
        self.0.store(suggestion.target.ok_or(Refusal::CannotHold)?, cwd)
    }

    fn approve(
        &self,
        transaction: &mut StoreTransaction,
        item: &Item,
        to: Id,
        fields: &Fields,
    ) -> Result<Made> {
        let content = suggestion(transaction, item)?.content;
        let content = js::trim(&content);
        // New words go under the old tags, unless they bring their own.
        let edit = fields.text.as_deref().map(js::trim).filter(|text| !text.is_empty());
        let own_tags = edit.is_some_and(|text| head::parse(text, Stamp::Date).body_start > 0);
        let text = match edit {
            Some(edit) if own_tags => edit.into(),
            Some(edit) => format!("{}{edit}", content.strip_suffix(&item.text).unwrap_or("")),
            None => content.to_owned(),
        };
        let made = transaction.at(to)?.add(&Fields { text: Some(text), ..fields.clone() })?;
        self.remove(transaction, item)?;
        Ok(made)
    }

    /// The agent suggesting the same again only raises a count, which is no reason to refuse a decision on it.
    fn is_as_seen(&self, _: &Item, _: Id) -> bool {
        true
    }

    fn repoint(&self, text: &str, prefixes: &Prefixes) -> Option<String> {
        queue::repoint(text, |cwd| prefixes.apply(cwd))
    }
}

impl Dialect for Queue {
    /// Two copies of a suggestion differ only in how often it was made.
    fn reconcile(&self, own: &str, _: &str) -> Option<String> {
        Some(own.into())
    }
}

impl Shortcuts for Queue {
    fn differing(&self, store: &Store, path: &Arc<Path>, versions: [&Node; 2]) -> Option<[Vec<Item>; 2]> {
        let [before, after] = versions.map(misread::plain);
        Some(queue::differing([before?, after?]).map(|text| self.read(store, path, &text).items))
    }
}
