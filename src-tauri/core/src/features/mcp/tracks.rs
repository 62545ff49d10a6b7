//! Memory Evolve's five tracks, as its `memory` tool has them.

use std::collections::HashMap;
use std::path::Path;

use jiff::civil::Date;
use serde::Deserialize;

use super::{Scope, refusal};
use crate::disk::git;
use crate::model::policy::AgentRequest;
use crate::model::{FactFields, Fields, Id, Item, Kind, Result, Role, StampFields, shortened};
use crate::stores::entries;
use crate::stores::entries::entry_id;
use crate::stores::entries::feedback::Feedback;
use crate::stores::entries::head;
use crate::text::{fold, js};

/// How many entries of a log are listed unless more are asked for.
const LOG_LENGTH: usize = 50;

/// An entry as a model words it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    content: String,
    feedback: Option<Feedback>,
    /// Separated by commas.
    branches: Option<String>,
    summary: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Listing {
    filter: String,
    since: Option<Date>,
    until: Option<Date>,
    limit: Option<usize>,
    offset: usize,
    recent: Option<bool>,
    branch: Option<String>,
    archived: bool,
}

/// Without any id, stamp or `[git …]` tag in front. Those come from the clock and the folder, never from a model.
pub(super) fn unstamped(content: &str) -> &str {
    let mut rest = js::trim(content);
    while let Some((_, after)) = head::tag(rest).filter(|(inside, _)| {
        head::stamp(inside).is_some() || inside.starts_with("git ") || inside.starts_with("id:")
    }) {
        rest = after;
    }
    rest
}

impl Scope {
    /// The items of a track that apply on the `asked` branch, or else on the one that is checked out.
    fn on_branch(&self, role: Role, asked: Option<&str>) -> Result<Vec<&Item>> {
        let asked = asked.map(js::trim).filter(|name| !name.is_empty());
        let branch = asked.map(String::from).or_else(|| git::branch(&self.folder));
        let mut items = self.items(self.store(role)?);
        items.retain(|item| {
            item.tags().is_none_or(|tags| self.audience.admits_branches(&tags.branches, branch.as_ref()))
        });
        Ok(items)
    }

    /// Each item with its whole entry.
    fn entries<'a>(&self, items: Vec<&'a Item>) -> Result<Vec<(&'a Item, String)>> {
        let mut files = HashMap::<&Path, HashMap<Id, String>>::new();
        let mut found = Vec::new();
        for item in items {
            if !files.contains_key(&*item.path) {
                let (node, _) = self.snapshot.catalog.survey().open_store(item.store)?.load(&item.path)?;
                let text = node.decoded();
                let pieces = entries::split(&text).into_iter();
                files.insert(
                    &item.path,
                    pieces.map(|piece| (Id::of(&*piece.text), piece.text.into())).collect(),
                );
            }
            found.extend(files[&*item.path].get(&item.version).map(|entry| (item, entry.clone())));
        }
        Ok(found)
    }

    fn live(&self, role: Role) -> Result<Vec<(&Item, String)>> {
        // As in the plugin, an earlier day's log is closed.
        let open = |item: &&Item| {
            !item.archived && (role != Role::DailyLog || item.date == Some(self.snapshot.now.date()))
        };
        self.entries(self.on_branch(role, None)?.into_iter().filter(open).collect())
    }

    pub fn list(&self, role: Role, query: &Listing) -> Result<String> {
        let (filter, is_log) = (fold(js::trim(&query.filter)), role.kind() == Kind::Log);
        let mut items = self.on_branch(role, query.branch.as_deref())?;
        items.retain(|item| {
            item.archived == query.archived
                && query.since.is_none_or(|since| item.date >= Some(since))
                && query.until.is_none_or(|until| item.date.is_some_and(|date| date <= until))
        });
        let mut entries = self.entries(items)?;
        entries.retain(|(_, entry)| filter.is_empty() || fold(entry).contains(&filter));
        if query.recent.unwrap_or(is_log) {
            entries.reverse();
        }
        let line = |(item, entry): &(&Item, String)| {
            let day = item.date.filter(|_| role == Role::DailyLog).map(|day| format!("[{day}] "));
            format!("- {}{}", day.unwrap_or_default(), head::split_id(entry).1)
        };
        let limit = query.limit.unwrap_or(if is_log { LOG_LENGTH } else { usize::MAX });
        Ok(self.page(&entries.iter().map(line).collect::<Vec<_>>(), query.offset, limit))
    }

    /// The whole of a fact that was given as a summary.
    pub fn expand(&self, role: Role, id: &str) -> Result<String> {
        let id = id.trim().trim_matches(['[', ']']).trim_start_matches("id:").trim_start_matches("mem-");
        let found = self.live(role)?.into_iter().find(|(_, entry)| entry_id(entry) == id);
        found
            .map(|(_, entry)| head::split_id(&entry).1.into())
            .ok_or_else(|| refusal("No entry has that id. Use action=list."))
    }

    /// The one entry that holds `part`.
    pub fn matching(&self, role: Role, part: &str) -> Result<&Item> {
        let part = Some(js::trim(part)).filter(|part| !part.is_empty());
        let part = part.ok_or_else(|| refusal("`match` is needed: words that only the wanted entry has."))?;
        let mut found = self.live(role)?;
        found.retain(|(_, entry)| entry.contains(part));
        match &found[..] {
            [(item, _)] => Ok(item),
            [] => Err(refusal(
                "No entry holds `match`, which is case-sensitive. Use action=list and copy words from the entry.",
            )),
            several => {
                let some: String = several
                    .iter()
                    .take(5)
                    .map(|(_, entry)| format!("\n- {}", shortened(entry, 160)))
                    .collect();
                Err(refusal(format!(
                    "{} entries hold `match`. Use words that only one has.{some}",
                    several.len()
                )))
            }
        }
    }

    fn fields(&self, role: Role, entry: &Entry) -> Fields {
        let (content, is_key) = (unstamped(&entry.content), role == Role::ProjectFacts);
        let feedback = entry.feedback.as_ref().filter(|_| role.kind() == Kind::Log);
        Fields {
            description: entry.summary.clone().filter(|_| is_key),
            fact: FactFields {
                branches: entry.branches.as_deref().filter(|_| is_key).map(head::branch_names),
                ..FactFields::default()
            },
            stamp: StampFields { cwd: Some(self.folder.clone()), ..StampFields::default() },
            ..Fields::text(feedback.map_or(content.into(), |feedback| feedback.after(content)))
        }
    }

    pub fn add_entry(&self, role: Role, entry: &Entry) -> Result<AgentRequest> {
        Ok(AgentRequest::Add(self.store(role)?.id, self.fields(role, entry)))
    }

    /// The new entry is for the same branches as the old, unless others are named.
    pub fn replace_entry(&self, role: Role, part: &str, entry: &Entry) -> Result<AgentRequest> {
        let (old, mut fields) = (self.matching(role, part)?, self.fields(role, entry));
        let scope = old.tags().map(|tags| tags.branches.clone()).filter(|names| !names.is_empty());
        fields.fact.branches = fields.fact.branches.or(scope.filter(|_| role == Role::ProjectFacts));
        Ok(AgentRequest::Replace(old.into(), fields))
    }
}
