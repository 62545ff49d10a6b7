//! Rules that every conversation is given for some turns. An agent can give itself one, and nobody is asked.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use jiff::ZonedDateTime;
use regex::{Captures, Regex};
use serde_json::{Value, json};

use super::prompts;
use super::records::{Records, Summary, day_at, random_uuid, text_at, title_or_start};
use crate::engine::{Capabilities, Contents, Editing, ItemChange, Made, StoreFormat, StoreTransaction};
use crate::model::{
    DocumentDetails, Fields, Item, OperationId, Phrase, Refusal, Result, Role, Schedule, Store,
};
use crate::text::merge::{Identity, MergeUnit};

const FILE: Records = Records {
    list: "injections",
    state: &["roundsLeft", "countdown"],
    blank: r#"{"injections":[]}"#,
    ending: "",
};
const LONGEST_TITLE: usize = 120;

static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{\s*([A-Za-z0-9_.-]+)\s*\}\}").expect("valid"));

pub struct Injections;

/// `text` with the date and the time filled in.
fn filled(text: &str, now: &ZonedDateTime) -> String {
    let value = |found: &Captures| match &found[1] {
        "date" => now.date().to_string(),
        "time" => now.datetime().strftime("%H:%M").to_string(),
        _ => found[0].to_owned(),
    };
    VARIABLE.replace_all(text, value).into()
}

/// An injection as the model is given it. Double braces would be taken for one of dsh's own variables.
pub fn rendered(injection: &Item, now: &ZonedDateTime) -> String {
    let text = VARIABLE.replace_all(&filled(&injection.text, now), "{$1}").replace("{{", "{");
    format!("- 「{}」：\n  {}", injection.title, text.replace('\n', "\n  "))
}

/// Stops the injections of a prompt, other than one that this very plan makes.
pub fn stop_those_of(transaction: &mut StoreTransaction, prompt: &Value) -> Result<()> {
    let records = transaction.records;
    for item in records.items(transaction.store.id) {
        let mut injections = FILE.open(transaction)?;
        if injections
            .get(item)
            .is_ok_and(|injection| prompt.is_string() && injection["sourcePromptId"] == *prompt)
        {
            injections.remove(item)?;
        }
    }
    Ok(())
}

impl StoreFormat for Injections {
    fn read(&self, store: &Store, path: &Arc<Path>, text: &str) -> Contents {
        FILE.read(store, path, text, |record| {
            let number = |key: &str| record[key].as_u64().map(|number| number.min(9999) as u32);
            let schedule = Schedule {
                times_left: number("roundsLeft"),
                every: number("every").unwrap_or(1).max(1),
                countdown: number("countdown").unwrap_or(0),
            };
            let details = DocumentDetails { schedule: Some(schedule), ..DocumentDetails::default() };
            Summary { title: text_at(record, "title"), date: day_at(record, "createdAt"), details }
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
        Capabilities { editing: self, ..Capabilities::NONE }
    }
}

impl Editing for Injections {
    /// As in the plugin, it is given once unless someone says otherwise.
    fn add(&self, transaction: &mut StoreTransaction, fields: &Fields) -> Result<Made> {
        let text = prompts::checked_text(&transaction.store.path, fields.text.as_deref().unwrap_or(""))?;
        let title = title_or_start(fields.title.as_deref(), &text, LONGEST_TITLE)?;
        let mut source = Value::Null;
        if let Some(original) = &fields.original {
            let own_folder = transaction.store.path.parent();
            let mut there = transaction.at(original.item.store)?;
            if there.store.role == Role::Prompts && there.store.path.parent() == own_folder {
                source = prompts::count_use(&mut there, &original.item)?;
            }
        }
        let now = transaction.now;
        let mut injections = FILE.open(transaction)?;
        if source.is_string() && injections.all().any(|other| other["sourcePromptId"] == source) {
            return Err(Refusal::Invalid {
                why: Phrase::new("evolve-injected-already").with("title", title),
            });
        }
        Ok(injections.push(json!({
            "id": random_uuid(),
            "sourcePromptId": source,
            "title": title,
            "content": filled(&text, now),
            "roundsLeft": 1,
            "every": 1,
            "countdown": 0,
            "createdAt": now.timestamp().as_millisecond(),
        })))
    }

    fn edit(&self, transaction: &mut StoreTransaction, item: &Item, fields: &Fields) -> Result<Made> {
        if fields.description.is_some() {
            return Err(Refusal::invalid("part", "description"));
        }
        let mut injections = FILE.open(transaction)?;
        let mut injection = injections.get(item)?;
        if let Some(text) = &fields.text {
            injection["content"] = prompts::checked_text(&item.path, text)?.into();
        }
        if let Some(title) = &fields.title {
            injection["title"] = title_or_start(Some(title), &item.text, LONGEST_TITLE)?.into();
        }
        injections.replace(item, &injection)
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
