//! What a tool takes. One schema is both what the client is shown and what its calls are checked against.

use std::sync::Arc;

use memtend_core::features::mcp::refusal;
use memtend_core::model::Result;
use rmcp::model::ToolAnnotations;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::Group;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Reads,
    Adds,
    /// It can change or remove what is there.
    Destroys,
}

pub struct Tool {
    pub name: &'static str,
    pub group: Group,
    pub effect: Effect,
    pub description: &'static str,
    pub input: Value,
    pub output: Option<Value>,
    /// For a tool of several actions, the description and the input of those that only read.
    pub reading: Option<(&'static str, Value)>,
    /// The tool whose overwriting actions this one has. That tool still takes them, but does not list them.
    pub split_from: Option<&'static str>,
}

fn typed(name: &str, description: &str) -> Value {
    if description.is_empty() {
        json!({ "type": name })
    } else {
        json!({ "type": name, "description": description })
    }
}

pub fn string(description: &str) -> Value {
    typed("string", description)
}

pub fn flag(description: &str) -> Value {
    typed("boolean", description)
}

pub fn count(description: &str) -> Value {
    typed("integer", description)
}

pub fn one_of(names: &[&str]) -> Value {
    json!({ "type": "string", "enum": names })
}

pub fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

/// A name that ends in `?` may be left out.
pub fn object<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for (name, schema) in fields {
        required.extend((!name.ends_with('?')).then_some(name));
        properties.insert(name.trim_end_matches('?').into(), schema);
    }
    let mut schema = json!({ "type": "object", "properties": properties });
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

/// Null stands for an argument that is left out. Unknown arguments are let be.
fn check(schema: &Value, value: &mut Value, path: &str) -> Result<(), String> {
    let wanted = schema["type"].as_str().unwrap_or_default();
    match (wanted, &mut *value) {
        ("object", Value::Object(fields)) => {
            let at = |name: &str| if path.is_empty() { name.into() } else { format!("{path}.{name}") };
            fields.retain(|_, value| !value.is_null());
            let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            if let Some(missing) = required.find(|name| !fields.contains_key(*name)) {
                return Err(format!("`{}` is missing.", at(missing)));
            }
            fields
                .iter_mut()
                .try_for_each(|(name, value)| check(&schema["properties"][name], value, &at(name)))
        }
        ("array", Value::Array(items)) => items
            .iter_mut()
            .enumerate()
            .try_for_each(|(nth, item)| check(&schema["items"], item, &format!("{path}[{nth}]"))),
        ("string", Value::String(_)) => match schema["enum"].as_array() {
            Some(names) if !names.contains(value) => {
                Err(format!("`{path}` must be one of {}.", schema["enum"]))
            }
            _ => Ok(()),
        },
        ("boolean", Value::Bool(_)) | ("", _) => Ok(()),
        ("integer", Value::Number(number)) if number.is_u64() => Ok(()),
        ("integer", _) => Err(format!("`{path}` must be a whole number, 0 or more.")),
        _ => Err(format!("`{path}` must be a JSON {wanted}.")),
    }
}

pub fn parsed<T: DeserializeOwned>(arguments: &Value) -> Result<T> {
    T::deserialize(arguments).map_err(|error| refusal(format!("An argument was not understood: {error}")))
}

impl Tool {
    pub fn new(
        group: Group,
        name: &'static str,
        effect: Effect,
        description: &'static str,
        input: Value,
    ) -> Self {
        Self { name, group, effect, description, input, output: None, reading: None, split_from: None }
    }

    /// The part of it that only reads, if there is one.
    pub fn for_reader(mut self) -> Option<Self> {
        match self.reading.take() {
            Some((description, input)) => Some(Self { effect: Effect::Reads, description, input, ..self }),
            None => (self.effect == Effect::Reads).then_some(self),
        }
    }

    pub fn has_action(&self, action: &Value) -> bool {
        self.input["properties"]["action"]["enum"].as_array().is_some_and(|actions| actions.contains(action))
    }

    pub fn check(&self, arguments: &mut Value) -> Result<()> {
        check(&self.input, arguments, "").map_err(refusal)
    }

    pub fn listed(&self) -> rmcp::model::Tool {
        let shared = |schema: &Value| Arc::new(schema.as_object().cloned().unwrap_or_default());
        let hints = ToolAnnotations::new()
            .read_only(self.effect == Effect::Reads)
            .destructive(self.effect == Effect::Destroys);
        let mut tool = rmcp::model::Tool::new(self.name, self.description, shared(&self.input));
        tool.output_schema = self.output.as_ref().map(shared);
        tool.with_annotations(hints.open_world(false))
    }
}
