//! One line of a graph. An edit is a splice, so keys that we do not know keep their bytes.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::format::jsonl;
use crate::model::Id;
use crate::text::splice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    pub name: String,
    pub entity_type: String,
    pub observations: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Relation {
    pub from: String,
    pub to: String,
    pub relation_type: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Entity(Entity),
    Relation(Relation),
    /// JSON of some other sort, which is kept as it is.
    Other,
    Corrupt,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Keys<'a> {
    #[serde(borrow)]
    r#type: Option<Kind<'a>>,
    name: Option<String>,
    entity_type: Option<String>,
    observations: Option<Vec<String>>,
    from: Option<String>,
    to: Option<String>,
    relation_type: Option<String>,
}

/// Borrowed, which saves an allocation on every line.
#[derive(Deserialize)]
struct Kind<'a>(#[serde(borrow)] Cow<'a, str>);

impl Keys<'_> {
    fn record(self) -> (Record, bool) {
        let as_entity = [self.observations.is_some(), self.entity_type.is_some()];
        let inferred = if as_entity.contains(&true) { "entity" } else { "relation" };
        let kind = self.r#type.as_ref().map_or(inferred, |kind| &kind.0);
        match (kind, self.name, self.from.zip(self.to), self.relation_type) {
            ("entity", Some(name), ..) => {
                let entity_type = self.entity_type.unwrap_or_default();
                let entity =
                    Entity { name, entity_type, observations: self.observations.unwrap_or_default() };
                (Record::Entity(entity), self.r#type.is_some() && !as_entity.contains(&false))
            }
            ("relation", _, Some((from, to)), Some(relation_type)) => {
                (Record::Relation(Relation { from, to, relation_type }), self.r#type.is_some())
            }
            _ => (Record::Other, true),
        }
    }
}

impl Record {
    /// The record, and whether its line has every key without which the MCP server erases it or fails.
    pub fn parse(line: &str) -> (Self, bool) {
        if !line.trim_start().starts_with('{') || jsonl::is_too_deep(line) {
            return (Self::Corrupt, true);
        }
        if let Ok(keys) = serde_json::from_str::<Keys>(line) {
            return keys.record();
        }
        // As in JavaScript, half a character or a key given twice still makes a record.
        match jsonl::parse::<Value>(line) {
            Some(value) => Keys::deserialize(&value).map_or((Self::Other, true), Keys::record),
            None => (Self::Corrupt, true),
        }
    }

    pub fn entity(&self) -> Option<&Entity> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }

    pub fn relation(&self) -> Option<&Relation> {
        if let Self::Relation(relation) = self { Some(relation) } else { None }
    }

    /// The names at a relation's ends, or an entity's own twice.
    pub fn ends(&self) -> Option<[&str; 2]> {
        match self {
            Self::Entity(entity) => Some([&entity.name, &entity.name]),
            Self::Relation(relation) => Some([&relation.from, &relation.to]),
            Self::Other | Self::Corrupt => None,
        }
    }

    /// Whether it is the entity of that name, or a relation with an end there.
    pub fn names(&self, name: &str) -> bool {
        self.ends().is_some_and(|ends| ends.contains(&name))
    }

    pub fn is_known(&self) -> bool {
        self.ends().is_some()
    }

    /// What it is recognised by in another version of its file.
    pub(super) fn key(&self, line: &str) -> Id {
        match self {
            Self::Entity(entity) => Id::of("entity").and(&entity.name),
            Self::Relation(relation) => Id::of(&relation.from).and(&relation.relation_type).and(&relation.to),
            Self::Other | Self::Corrupt => Id::of(line),
        }
    }

    /// Its keys, in the order that the MCP server writes them.
    fn keys(&self) -> serde_json::Map<String, Value> {
        let keys = match self {
            Self::Entity(Entity { name, entity_type, observations }) => {
                json!({"type": "entity", "name": name, "entityType": entity_type, "observations": observations})
            }
            Self::Relation(Relation { from, to, relation_type }) => {
                json!({"type": "relation", "from": from, "to": to, "relationType": relation_type})
            }
            Self::Other | Self::Corrupt => Value::Null,
        };
        if let Value::Object(keys) = keys { keys } else { Default::default() }
    }

    pub fn line(&self) -> String {
        Value::Object(self.keys()).to_string()
    }

    /// `line`, changed no more than it takes to say this record with every key that both writers need.
    pub fn written_over(&self, line: &str) -> String {
        let spelled = spelled_keys(line);
        if spelled.is_empty() {
            return self.line();
        }
        let mut edits = Vec::new();
        for (key, value) in self.keys() {
            match spelled.get(&key) {
                Some(old) if read(old).as_ref() == Some(&value) => {}
                Some(old) => edits.push((span(line, old), respelled(&value, old))),
                None if key == "type" => {
                    let start = line.len() - line.trim_start().len() + 1;
                    edits.push((start..start, format!("\"type\":{value},")));
                }
                None => edits.push(new_key(line, &key, &value.to_string())),
            }
        }
        splice(line, edits)
    }

    /// `line` with the unknown keys of `other` too. One whose value differs is numbered, so that neither is lost.
    pub fn with_extras(&self, line: &str, other: &str) -> String {
        let (known, mut own, mut edits) = (self.keys(), spelled_keys(line), Vec::new());
        for (key, value) in spelled_keys(other).into_iter().filter(|(key, _)| !known.contains_key(key)) {
            let mut names = [key.clone()].into_iter().chain((2..).map(|nth| format!("{key}_{nth}")));
            if let Some(name) = names.find(|name| own.get(name).is_none_or(|own| own.get() == value.get()))
                && own.insert(name.clone(), value).is_none()
            {
                edits.push(new_key(line, &name, value.get()));
            }
        }
        splice(line, edits)
    }
}

fn spelled_keys(line: &str) -> BTreeMap<String, &RawValue> {
    serde_json::from_str(line).unwrap_or_default()
}

/// Where a part that was borrowed from `line` is in it.
pub(super) fn span(line: &str, part: &RawValue) -> std::ops::Range<usize> {
    let start = super::offset(line, part.get());
    start..start + part.get().len()
}

fn new_key(line: &str, key: &str, value: &str) -> (std::ops::Range<usize>, String) {
    let end = line.trim_end().len() - 1;
    (end..end, format!(",{}:{value}", Value::from(key)))
}

fn read(spelled: &RawValue) -> Option<Value> {
    jsonl::parse::<Value>(&format!("{{\"value\":{}}}", spelled.get()))
        .map(|mut wrapped| wrapped["value"].take())
}

/// `value` as JSON. The members of a list that `old` holds too keep their escapes.
fn respelled(value: &Value, old: &RawValue) -> String {
    let Value::Array(members) = value else { return value.to_string() };
    let old: Vec<&RawValue> = serde_json::from_str(old.get()).unwrap_or_default();
    let escaped = old.into_iter().filter(|old| old.get().contains('\\'));
    let spellings: HashMap<Value, &str> = escaped.filter_map(|old| Some((read(old)?, old.get()))).collect();
    let spell =
        |member: &Value| spellings.get(member).map_or_else(|| member.to_string(), |old| old.to_string());
    format!("[{}]", members.iter().map(spell).collect::<Vec<_>>().join(","))
}

/// The objects of a line that holds several and nothing else, as appending to a file without a final newline leaves it.
pub(super) fn glued(line: &str) -> Option<Vec<&str>> {
    let parts = serde_json::Deserializer::from_str(line).into_iter::<&RawValue>();
    let parts: Vec<&str> = parts.map(|part| part.ok().map(RawValue::get)).collect::<Option<_>>()?;
    (parts.len() > 1 && parts.iter().all(|part| part.starts_with('{'))).then_some(parts)
}

/// The whole records that can be found inside a line that is not valid JSON.
pub fn salvage(line: &str) -> Vec<&str> {
    let (mut found, mut done) = (Vec::new(), 0);
    for (start, _) in line.match_indices("{\"") {
        // Reading into a `Value` gives up at a fixed depth, which keeps the work linear.
        let mut rest = serde_json::Deserializer::from_str(&line[start..]).into_iter::<Value>();
        if start >= done && rest.next().is_some_and(|value| value.is_ok()) {
            done = start + rest.byte_offset();
            found.extend(Some(&line[start..done]).filter(|part| Record::parse(part).0.is_known()));
        }
    }
    found
}
