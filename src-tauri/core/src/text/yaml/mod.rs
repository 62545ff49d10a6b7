//! YAML settings files as JSON values, within the limits on nesting and size.

pub mod edit;

use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle};
use serde_json::{Map, Value, json};

use super::MAX_DEPTH;
use crate::model::Phrase;

/// Aliases can make a small file stand for a huge value.
const MAX_VALUES: usize = 200_000;
/// dsh's own spelling of a parsed `!!js` expression, which Memtend never evaluates.
const EXPRESSION: &str = "__jsExpr";

pub fn is_expression(value: &Value) -> bool {
    value.get(EXPRESSION).is_some()
}

/// A list or mapping that is still being read. A mapping's keys and values alternate.
struct OpenCollection {
    anchor: usize,
    values: Vec<Value>,
    /// How many values the file had come to when this one opened.
    count_before: usize,
}

/// The one document in `text`; null if there is none.
pub fn parse(text: &str) -> Result<Value, Phrase> {
    let mut open = vec![OpenCollection { anchor: 0, values: Vec::new(), count_before: 0 }];
    // Each anchor's value, and how many values an alias of it counts for.
    let mut anchors = HashMap::<usize, (Value, usize)>::new();
    let mut count = 0;
    for event in Parser::new_from_str(crate::text::without_bom(text)) {
        let (event, _) = event.map_err(|error| {
            Phrase::new("yaml-syntax").with("line", error.marker().line()).with("detail", error.info())
        })?;
        let is_mapping = matches!(event, Event::MappingEnd);
        let (value, anchor, size) = match event {
            Event::Scalar(text, _, anchor, Some(tag)) if tag.suffix.ends_with("js") => {
                (json!({ EXPRESSION: text }), anchor, 1)
            }
            Event::Scalar(text, ScalarStyle::Plain, anchor, None) => (plain(&text), anchor, 1),
            Event::Scalar(text, _, anchor, _) => (text.into(), anchor, 1),
            Event::Alias(anchor) => {
                anchors.get(&anchor).map(|(value, size)| (value.clone(), 0, *size)).unwrap_or_default()
            }
            Event::SequenceStart(..) | Event::MappingStart(..) if open.len() > MAX_DEPTH => {
                return Err(Phrase::new("yaml-deep").with("limit", MAX_DEPTH));
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(OpenCollection { anchor, values: Vec::new(), count_before: count });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let OpenCollection { anchor, values, count_before } =
                    open.pop().expect("an end follows a start");
                let size = count - count_before + 1;
                // The whole size is added below, so its members must not stay counted too.
                count = count_before;
                (if is_mapping { mapping(values)? } else { values.into() }, anchor, size)
            }
            _ => continue,
        };
        count += size + value.as_str().map_or(0, |text| text.len() / 256);
        if count > MAX_VALUES {
            return Err(Phrase::new("yaml-large").with("limit", MAX_VALUES));
        }
        if anchor != 0 {
            anchors.insert(anchor, (value.clone(), size));
        }
        open.last_mut().expect("the documents are never closed").values.push(value);
    }
    let mut documents = open.swap_remove(0).values;
    if documents.len() > 1 {
        Err(Phrase::new("yaml-documents"))
    } else {
        Ok(documents.pop().unwrap_or_default())
    }
}

fn plain(text: &str) -> Value {
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => text.parse::<serde_json::Number>().map_or_else(|_| text.into(), Value::Number),
    }
}

fn mapping(values: Vec<Value>) -> Result<Value, Phrase> {
    let mut map = Map::new();
    let mut values = values.into_iter();
    while let (Some(key), Some(value)) = (values.next(), values.next()) {
        let key = key.as_str().map_or_else(|| key.to_string(), String::from);
        if map.insert(key.clone(), value).is_some() {
            return Err(Phrase::new("yaml-repeated").with("key", key));
        }
    }
    Ok(map.into())
}

/// A value on one line, as YAML reads it back.
pub fn written(value: &Value) -> String {
    let is_word = |text: &str| {
        text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/')
            && text.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
            && plain(text).is_string()
    };
    match value {
        _ if is_expression(value) => format!("!!js {}", value[EXPRESSION]),
        Value::String(text) if is_word(text) => text.clone(),
        Value::Array(items) => format!("[{}]", items.iter().map(written).collect::<Vec<_>>().join(", ")),
        Value::Object(members) => {
            let pairs: Vec<String> = members.iter().map(|(key, value)| pair(key, value)).collect();
            format!("{{{}}}", pairs.join(", "))
        }
        _ => value.to_string(),
    }
}

fn pair(key: &str, value: &Value) -> String {
    format!("{}: {}", written(&key.into()), written(value))
}
