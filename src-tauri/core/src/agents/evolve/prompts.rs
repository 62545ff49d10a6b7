//! The library of prompts. An agent is given one only when it asks for it, or when the prompt is injected.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::records::{Records, Summary, day_at, random_uuid, text_at, title_or_start, within};
use super::{Root, injections};
use crate::engine::{
    Capabilities, Contents, Dialect, Editing, ItemChange, Made, StoreFormat, StoreTransaction,
};
use crate::model::{DocumentDetails, Fields, Id, Item, OperationId, Refusal, Result, Role, Store};
use crate::text::js;
use crate::text::merge::{Identity, MergeUnit};

pub const FILE: Records = Records {
    list: "prompts",
    state: &["usageCount", "lastUsedAt"],
    blank: r#"{"version":2,"categories":[],"prompts":[]}"#,
    ending: "",
};
/// "Temporary", where the plugin puts a prompt that is given no category.
const USUAL_CATEGORY: &str = "临时";
const LONGEST_NAME: usize = 120;
const LONGEST_DESCRIPTION: usize = 500;
const MOST_BYTES: usize = 512 << 10;

pub struct Prompts(pub Arc<Root>);

pub fn checked_text(path: &Path, text: &str) -> Result<String> {
    match js::trim(text) {
        "" => Err(Refusal::Empty),
        text if text.len() > MOST_BYTES => {
            Err(Refusal::TooLarge { path: path.into(), limit: MOST_BYTES as u64 })
        }
        text => Ok(text.into()),
    }
}

/// Counts one more use of a prompt, and gives the id by which the plugin knows it.
pub fn count_use(transaction: &mut StoreTransaction, prompt: &Item) -> Result<Value> {
    let now = transaction.now.timestamp().as_millisecond();
    let mut prompts = FILE.open(transaction)?;
    let id = prompts.get(prompt)?["id"].take();
    prompts.change_state(&id, |state| {
        state["usageCount"] = (state["usageCount"].as_u64().unwrap_or(0) + 1).into();
        state["lastUsedAt"] = now.into();
    });
    Ok(id)
}

impl StoreFormat for Prompts {
    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        FILE.read(store, path, text, |record| {
            let details = DocumentDetails {
                description: text_at(record, "description"),
                category: text_at(record, "category"),
                ..DocumentDetails::default()
            };
            Summary { title: text_at(record, "name"), date: day_at(record, "updatedAt"), details }
        })
    }

    fn merge_unit(&self) -> &'static MergeUnit {
        &MergeUnit {
            split: |text| FILE.split(text),
            join: |pieces| FILE.join(pieces),
            identity: Identity::Key,
        }
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { editing: self, dialect: self, ..Capabilities::NONE }
    }
}

impl Dialect for Prompts {
    /// Two lists of categories are joined, and two prompts are one if only their ids and times differ.
    fn reconcile(&self, own: &str, other: &str) -> Option<String> {
        let mut merged: Value = serde_json::from_str(own).ok()?;
        let other: Value = serde_json::from_str(other).ok()?;
        if let Some(categories) = merged.get_mut("categories").and_then(Value::as_array_mut) {
            let mut more = other["categories"].as_array()?.clone();
            more.retain(|category| !categories.contains(category));
            categories.extend(more);
            return Some(merged.to_string());
        }
        let keys = ["name", "description", "category", "tags", "content", "enabled"];
        (merged.is_object() && keys.iter().all(|key| merged[key] == other[key])).then(|| own.into())
    }

    /// The plugin gives its bundled prompts other ids on each machine.
    fn twin_key(&self, piece: &str) -> Option<Id> {
        text_at(&serde_json::from_str(piece).ok()?, "name").map(Id::of)
    }

    fn can_split(&self, text: &str) -> bool {
        text.trim().is_empty() || FILE.parse(text).is_ok()
    }
}

impl Editing for Prompts {
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let content = checked_text(&transaction.store.path, fields.text.as_deref().unwrap_or(""))?;
        let now = transaction.now.timestamp().as_millisecond();
        let prompt = json!({
            "id": random_uuid(),
            "name": title_or_start(fields.title.as_deref(), &content, LONGEST_NAME)?,
            "description": within("description", fields.description.as_deref().unwrap_or(""), LONGEST_DESCRIPTION)?,
            "category": USUAL_CATEGORY,
            "tags": [],
            "content": content,
            "enabled": true,
            "createdAt": now,
            "updatedAt": now,
            "usageCount": 0,
            "lastUsedAt": null,
        });
        let mut prompts = FILE.open(transaction)?;
        prompts.change_frame(|frame| {
            if let Some(categories) = frame.get_mut("categories").and_then(Value::as_array_mut)
                && !categories.contains(&USUAL_CATEGORY.into())
            {
                categories.push(USUAL_CATEGORY.into());
            }
        });
        Ok(prompts.push(prompt))
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        let now = transaction.now.timestamp().as_millisecond();
        let mut prompts = FILE.open(transaction)?;
        let old = prompts.get(item)?;
        let mut prompt = old.clone();
        if let Some(text) = &fields.text {
            prompt["content"] = checked_text(&item.path, text)?.into();
        }
        if let Some(title) = &fields.title {
            prompt["name"] = title_or_start(Some(title), &item.text, LONGEST_NAME)?.into();
        }
        if let Some(description) = &fields.description {
            prompt["description"] = within("description", description, LONGEST_DESCRIPTION)?.into();
        }
        if prompt != old {
            prompt["updatedAt"] = now.into();
        }
        prompts.replace(item, &prompt)
    }

    /// As in the plugin, its injection goes with it.
    fn remove(&self, transaction: &mut StoreTransaction, item: &Item) -> Result<()> {
        let mut prompts = FILE.open(transaction)?;
        let id = prompts.get(item)?["id"].take();
        prompts.remove(item)?;
        injections::stop_those_of(&mut transaction.at(self.0.store(Role::Injections, None)?)?, &id)
    }

    fn revert(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        FILE.revert(transaction, path, changes, operation)
    }
}
