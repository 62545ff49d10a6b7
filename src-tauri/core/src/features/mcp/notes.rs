//! Note stores, for an agent: a note is named by its file, and goes with its index line.

use std::borrow::Cow;

use serde::Deserialize;

use super::{Scope, index_advice, refusal};
use crate::model::policy::AgentRequest;
use crate::model::{Fields, Item, Kind, Result, Role, Store};
use crate::stores::notes::names::slug_of;
use crate::text::links;

/// How many of the longest untouched notes a refusal names.
const COLD: usize = 5;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct NoteCall {
    pub name: Option<String>,
    /// `global`, `project` or an id.
    store: Option<String>,
    title: Option<String>,
    description: Option<String>,
    #[serde(rename = "type")]
    note_type: Option<String>,
    body: Option<String>,
}

fn stem(name: &str) -> &str {
    links::stem(name.trim())
}

impl Scope {
    /// The likeliest first: one that exists, one of the sort that Memtend starts, no subagent's.
    fn note_stores(&self, wanted: Option<&str>) -> Result<Vec<&Store>> {
        self.check_settings()?;
        let mut stores = self.stores(Role::Notes);
        stores.retain(|store| match wanted {
            None => true,
            Some("global") => store.project.is_none(),
            Some("project") => store.project.is_some(),
            Some(id) => id.parse() == Ok(store.id),
        });
        let agents = self.snapshot.catalog.survey().known_agents;
        stores.sort_by_key(|store| {
            (!store.present, !agents.is_note_starters(store), store.label.is_some(), store.project.is_none())
        });
        let missing =
            "There is no such note store here. note_read with no arguments shows those that there are.";
        Some(stores).filter(|stores| !stores.is_empty()).ok_or_else(|| refusal(missing))
    }

    fn index_of(&self, store: &Store) -> Option<&crate::engine::catalog::Reading> {
        self.snapshot.catalog.reading(store.id, store.index.as_ref()?)
    }

    fn index_text(&self, store: &Store) -> Option<Cow<'_, str>> {
        let index = self.index_of(store)?.items.first()?;
        Some(self.snapshot.catalog.survey().without_hidden_lines(store, &index.text))
    }

    /// Each store's index, under its id and its size.
    pub fn indexes(&self, call: &NoteCall) -> Result<String> {
        let section = |store: &Store| {
            let (index, place) =
                (self.index_of(store), if store.project.is_some() { "project" } else { "global" });
            let sizes: String = index
                .iter()
                .flat_map(|index| &index.gauges)
                .map(|gauge| format!(", {}", index_advice::sizes(gauge)))
                .collect();
            let text = self.index_text(store);
            let text = text.as_deref().map_or("(no index yet)", str::trim);
            format!("# Store {} ({place}, {}{sizes})\n{text}", store.id, store.owner)
        };
        Ok(self.note_stores(call.store.as_deref())?.into_iter().map(section).collect::<Vec<_>>().join("\n\n"))
    }

    /// The note that the call names, if there is one.
    pub fn note(&self, call: &NoteCall) -> Result<Option<&Item>> {
        let Some(name) = call.name.as_deref().map(stem) else { return Ok(None) };
        let is_it = |item: &&Item| item.kind == Kind::Note && !item.archived && slug_of(&item.path) == name;
        let stores = self.note_stores(call.store.as_deref())?.into_iter();
        match stores.filter_map(|store| self.items(store).into_iter().find(is_it)).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [note] => Ok(Some(note)),
            [first, second, ..] => Err(refusal(format!(
                "Several stores have that note. Give `store`: {} or {}.",
                first.store, second.store
            ))),
        }
    }

    /// The note that the call names, as the agent may read it.
    pub fn existing_note(&self, call: &NoteCall) -> Result<Item> {
        let note = self.note(call)?.ok_or_else(|| {
            refusal("There is no note of that `name`. Find it with recall, or in note_read's index.")
        })?;
        Ok(self.as_given(note).into_owned())
    }

    /// An item less its lines about hidden notes.
    pub(crate) fn as_given<'a>(&self, item: &'a Item) -> Cow<'a, Item> {
        let Some((text, hidden)) = self.snapshot.catalog.survey().split_hidden(item) else {
            return Cow::Borrowed(item);
        };
        let mut given = Item { text, ..item.clone() };
        // A note with no name is titled by its first line.
        if hidden.contains(given.title.trim_end_matches('…')) {
            given.title = slug_of(&item.path).into();
        }
        Cow::Owned(given)
    }

    pub fn save_note(&self, call: &NoteCall) -> Result<AgentRequest> {
        let mut fields = Fields {
            text: call.body.clone(),
            title: call.title.clone(),
            description: call.description.clone(),
            item_type: call.note_type.clone(),
            ..Fields::default()
        };
        let name = call.name.as_deref().map(|name| stem(name).into());
        // An agent cannot read a store that is not trusted yet, but it may propose a note for it.
        if call.store.as_deref() == Some("project")
            && self.note_stores(Some("project")).is_err()
            && let Some(store) = self.snapshot.catalog.stores().find(|store| self.is_untrusted_notes(store))
        {
            fields.note.name = name;
            return Ok(AgentRequest::Add(store.id, fields));
        }
        if let Some(note) = self.note(call)? {
            // The agent was not given the lines about hidden notes, so its new body cannot mean to drop them.
            if let Some(body) = &mut fields.text
                && !body.trim().is_empty()
                && let Some((shown, hidden)) = self.snapshot.catalog.survey().split_hidden(note)
            {
                *body = if body.trim() == shown.trim() {
                    note.text.clone()
                } else {
                    format!("{}\n\n{hidden}", body.trim_end())
                };
            }
            return Ok(AgentRequest::Edit(note.into(), fields));
        }
        let stores = self.note_stores(call.store.as_deref())?;
        let of_project = call.note_type.as_deref() == Some("project");
        let store = stores.iter().find(|store| store.project.is_some() == of_project).unwrap_or(&stores[0]);
        fields.note.name = name;
        Ok(AgentRequest::Add(store.id, fields))
    }

    /// What to compact in the store of an index that has no room.
    pub fn room_in(&self, index: &std::path::Path) -> String {
        let store = self.stores(Role::Notes).into_iter().find(|store| store.index.as_deref() == Some(index));
        let text = store.and_then(|store| self.index_text(store));
        let mut notes = store.map(|store| self.items(store)).unwrap_or_default();
        notes.retain(|note| note.kind == Kind::Note && !note.archived && note.date.is_some());
        notes.sort_by_key(|note| note.date);
        let cold: Vec<_> = notes.iter().take(COLD).map(|note| slug_of(&note.path)).collect();
        let cold = if cold.is_empty() {
            String::new()
        } else {
            format!(" Longest untouched, for note_retire: {}.", cold.join(", "))
        };
        index_advice::compaction(text.as_deref().unwrap_or("")) + &cold
    }
}
