//! One line of a graph. An edit is a splice, so keys that we do not know keep their bytes.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use ts_rs::TS;

use crate::model::Id;
use crate::text::{jsonl, splice};

/// The type that dsh-tool-memory gives an entity that has none. A relation that has none gets it too.
pub const NO_TYPE: &str = "unknown";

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
    /// Not JSON, or an entity or relation that names nothing.
    Corrupt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Entity,
    Relation,
    Other,
    Corrupt,
}

/// What can be told of a line without copying any of its text.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub sort: Sort,
    /// It has every key without which the MCP server erases it or fails.
    pub complete: bool,
    /// It has something else, such as null or an object, where text belongs. Such a line is not complete.
    pub has_odd_values: bool,
    /// The hashes of [`Record::ends`], if it has any.
    pub(super) ends: [Id; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct Keys<'a> {
    r#type: Option<Text<'a>>,
    name: Option<Text<'a>>,
    entity_type: Option<Text<'a>>,
    observations: Option<Vec<Text<'a>>>,
    from: Option<Text<'a>>,
    to: Option<Text<'a>>,
    relation_type: Option<Text<'a>>,
}

/// Serde borrows a `Cow` only where it is a field of its own.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl Keys<'_> {
    /// Fails with the sort of a line that is neither entity nor relation.
    fn read<T>(line: &str, take: impl FnOnce(Keys, Outline) -> T) -> Result<T, Sort> {
        let take = |keys: Keys, has_odd_values: bool| {
            let outline = keys.outline(has_odd_values).ok_or_else(|| keys.sort_without_names())?;
            Ok(take(keys, outline))
        };
        if !line.trim_start().starts_with('{') || jsonl::is_too_deep(line) {
            return Err(Sort::Corrupt);
        }
        if let Ok(keys) = serde_json::from_str(line) {
            return take(keys, false);
        }
        // As in JavaScript, half a character or a key given twice still makes a record.
        let mut value = jsonl::parse::<Value>(line).ok_or(Sort::Corrupt)?;
        let has_odd_values = spell_as_text(&mut value);
        take(Keys::deserialize(&value).or(Err(Sort::Other))?, has_odd_values)
    }

    /// A line that says it is a record, and names nothing, makes the MCP server fail.
    fn sort_without_names(&self) -> Sort {
        match self.r#type.as_ref().map(|kind| &*kind.0) {
            Some("entity" | "relation") => Sort::Corrupt,
            _ => Sort::Other,
        }
    }

    fn outline(&self, has_odd_values: bool) -> Option<Outline> {
        let as_entity = [self.observations.is_some(), self.entity_type.is_some()];
        let inferred = if as_entity.contains(&true) { "entity" } else { "relation" };
        let hash = |text: &Option<Text>| text.as_ref().map(|text| Id::of(&*text.0));
        let named = self.r#type.as_ref().map_or(inferred, |kind| &kind.0);
        // The MCP server erases a line whose type is `Entity`, as it does one with no type.
        let meant = ["entity", "relation"].into_iter().find(|kind| kind.eq_ignore_ascii_case(named))?;
        let (sort, whole, ends) = match meant {
            "entity" => (Sort::Entity, !as_entity.contains(&false), [hash(&self.name)?; 2]),
            "relation" if self.r#type.is_some() || self.relation_type.is_some() => {
                (Sort::Relation, self.relation_type.is_some(), [hash(&self.from)?, hash(&self.to)?])
            }
            _ => return None,
        };
        let complete = whole && self.r#type.is_some() && named == meant && !has_odd_values;
        Some(Outline { sort, complete, has_odd_values, ends })
    }
}

/// Turns what a record holds in place of text into text, as JSON spells it, and says whether there was any.
/// A null observation says nothing, and goes.
fn spell_as_text(record: &mut Value) -> bool {
    fn spell(value: &mut Value) {
        if !value.is_string() && !value.is_null() {
            *value = value.to_string().into();
        }
    }
    let original = record.clone();
    for key in ["name", "entityType", "from", "to", "relationType"] {
        if let Some(value) = record.get_mut(key) {
            spell(value);
        }
    }
    if let Some(observations) = record.get_mut("observations").filter(|value| !value.is_null()) {
        let mut list = match observations.take() {
            Value::Array(list) => list,
            single => vec![single],
        };
        list.retain(|observation| !observation.is_null());
        list.iter_mut().for_each(spell);
        *observations = list.into();
    }
    *record != original
}

impl Outline {
    pub(super) fn of(line: &str) -> Self {
        let unknown = |sort| Self { sort, complete: true, has_odd_values: false, ends: Default::default() };
        Keys::read(line, |_, outline| outline).unwrap_or_else(unknown)
    }

    pub fn is_known(&self) -> bool {
        matches!(self.sort, Sort::Entity | Sort::Relation)
    }
}

impl Record {
    pub fn parse(line: &str) -> Self {
        let owned = |text: Option<Text>| text.map(|text| text.0.into_owned()).unwrap_or_default();
        let record = Keys::read(line, |keys, outline| match outline.sort {
            Sort::Entity => Self::Entity(Entity {
                name: owned(keys.name),
                entity_type: owned(keys.entity_type),
                observations: keys.observations.into_iter().flatten().map(|text| text.0.into()).collect(),
            }),
            _ => Self::Relation(Relation {
                from: owned(keys.from),
                to: owned(keys.to),
                relation_type: keys.relation_type.map_or(NO_TYPE.into(), |text| text.0.into_owned()),
            }),
        });
        record.unwrap_or_else(|sort| if sort == Sort::Other { Self::Other } else { Self::Corrupt })
    }

    pub fn entity(&self) -> Option<&Entity> {
        if let Self::Entity(entity) = self { Some(entity) } else { None }
    }

    pub fn into_entity(self) -> Option<Entity> {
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
        let known = self.keys();
        let mut own = spelled_keys(line);
        let mut edits = Vec::new();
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
    let mut found = Vec::new();
    let mut done = 0;
    for (start, _) in line.match_indices("{\"") {
        // Reading into a `Value` gives up at a fixed depth, which keeps the work linear.
        let mut rest = serde_json::Deserializer::from_str(&line[start..]).into_iter::<Value>();
        if start >= done && rest.next().is_some_and(|value| value.is_ok()) {
            done = start + rest.byte_offset();
            let part = &line[start..done];
            if Outline::of(part).is_known() {
                found.push(part);
            }
        }
    }
    found
}
