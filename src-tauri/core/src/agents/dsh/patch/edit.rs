//! Giving one row other settings in a profile's patch, as dsh's own editor does.

use serde_json::{Map, Value, json};

use super::Row;
use crate::text::yaml;
use crate::text::yaml::edit;

const CONFIG: &str = "config";

/// A missing file is an empty list.
fn items(patch: &str) -> Option<Vec<Value>> {
    if patch.is_empty() { Some(Vec::new()) } else { yaml::parse(patch).ok()?.as_array().cloned() }
}

fn addresses(item: &Value, row: &Row) -> bool {
    item["id"] == *row.id
        && item.get("insert").is_none()
        && item.get("name").is_none_or(|name| *name == *row.name)
}

/// The text, if it reads back as meant.
fn checked(text: String, meant: Vec<Value>) -> Option<String> {
    (items(&text)? == meant).then_some(text)
}

/// Sets `config` in the last item that addresses the row, or else in a new one. Only the keys that differ are touched.
pub fn with_config(patch: &str, row: &Row, config: &Map<String, Value>) -> Option<String> {
    let mut items = items(patch)?;
    let Some(at) = items.iter().rposition(|item| addresses(item, row)) else {
        let item = json!({"id": row.id, "name": row.name, CONFIG: config});
        let text = edit::push(patch, item.as_object()?)?;
        items.push(item);
        return checked(text, items);
    };
    let whole = Value::from(config.clone());
    let by_key = with_keys_changed(patch, at, &items[at][CONFIG], config);
    let text = by_key.or_else(|| {
        let bare = edit::remove(patch, at, None, CONFIG);
        edit::set(bare.as_deref().unwrap_or(patch), at, None, CONFIG, &whole)
    })?;
    items[at][CONFIG] = whole;
    checked(text, items)
}

/// Turns one item's `config` from `old` into `new` key by key. `None` where it has to be replaced whole.
fn with_keys_changed(patch: &str, item: usize, old: &Value, new: &Map<String, Value>) -> Option<String> {
    let old = old.as_object()?;
    if new.is_empty() {
        return None;
    }
    let mut text = patch.to_owned();
    for (key, value) in new {
        if old.get(key) != Some(value) {
            text = edit::set(&text, item, Some(CONFIG), key, value)?;
        }
    }
    for key in old.keys() {
        if !new.contains_key(key) {
            text = edit::remove(&text, item, Some(CONFIG), key)?;
        }
    }
    Some(text)
}

/// Takes `config` out of every item that addresses the row, and any item that then says nothing.
pub fn without_config(patch: &str, row: &Row) -> Option<String> {
    let mut items = items(patch)?;
    let mut text = patch.to_owned();
    for at in (0..items.len()).rev() {
        if !addresses(&items[at], row) || items[at].as_object_mut()?.shift_remove(CONFIG).is_none() {
            continue;
        }
        text = edit::remove(&text, at, None, CONFIG)?;
        if items[at].as_object()?.keys().all(|key| key == "id" || key == "name") {
            items.remove(at);
            text = edit::remove_item(&text, at)?;
        }
    }
    checked(text, items)
}
