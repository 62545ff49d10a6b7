//! The JSONL knowledge graph, as the MCP memory server and dsh-tool-memory each write it.

use serde::Deserialize;

use super::jsonl;
use crate::model::Id;
use crate::text::merge::{Grain, Identity, Piece, number_repeats};

pub const GRAIN: Grain = Grain { split, join: jsonl::join, identity: Identity::Key };

#[derive(Clone, Debug, PartialEq)]
pub struct Entity {
    pub name: String,
    pub entity_type: String,
    pub observations: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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
struct Keys {
    r#type: Option<String>,
    name: Option<String>,
    entity_type: Option<String>,
    observations: Option<Vec<String>>,
    from: Option<String>,
    to: Option<String>,
    relation_type: Option<String>,
}

impl Record {
    /// The record, and whether its line has the `type` without which the MCP server erases it.
    pub fn parse(line: &str) -> (Self, bool) {
        let Some(keys) = jsonl::parse::<Keys>(line) else {
            return (
                jsonl::parse::<serde::de::IgnoredAny>(line).map_or(Self::Corrupt, |_| Self::Other),
                true,
            );
        };
        let inferred =
            if keys.observations.is_some() || keys.entity_type.is_some() { "entity" } else { "relation" };
        let record = match (keys.r#type.as_deref().unwrap_or(inferred), keys.name, keys.from.zip(keys.to)) {
            ("entity", Some(name), _) => Self::Entity(Entity {
                name,
                entity_type: keys.entity_type.unwrap_or_default(),
                observations: keys.observations.unwrap_or_default(),
            }),
            ("relation", _, Some((from, to))) if keys.relation_type.is_some() => {
                Self::Relation(Relation { from, to, relation_type: keys.relation_type.unwrap_or_default() })
            }
            _ => Self::Other,
        };
        (record, keys.r#type.is_some())
    }

    fn key(&self, line: &str) -> Id {
        match self {
            Self::Entity(entity) => Id::of("entity").and(&entity.name),
            Self::Relation(relation) => Id::of(&relation.from).and(&relation.relation_type).and(&relation.to),
            Self::Other | Self::Corrupt => Id::of(line),
        }
    }

    /// Whether it is the entity of that name, or a relation with an end there.
    pub fn names(&self, name: &str) -> bool {
        match self {
            Self::Entity(entity) => entity.name == name,
            Self::Relation(relation) => relation.from == name || relation.to == name,
            Self::Other | Self::Corrupt => false,
        }
    }

    pub fn is_known(&self) -> bool {
        matches!(self, Self::Entity(_) | Self::Relation(_))
    }
}

/// The line in the form that both writers read.
fn typed(line: &str) -> (Record, std::borrow::Cow<'_, str>) {
    match (Record::parse(line), line.split_once('{')) {
        ((record, false), Some((_, keys))) if record.is_known() => {
            let name = if matches!(record, Record::Entity(_)) { "entity" } else { "relation" };
            (record, format!("{{\"type\":\"{name}\",{keys}").into())
        }
        ((record, _), _) => (record, line.into()),
    }
}

/// Every line, with `type` added where it is missing, and what it says.
pub fn parse(text: &str) -> (Vec<Piece<'_>>, Vec<Record>) {
    let (mut pieces, records): (Vec<_>, _) = jsonl::lines(text)
        .map(|(text, line)| {
            let (record, text) = typed(text);
            (Piece { key: record.key(&text), text, line }, record)
        })
        .unzip();
    number_repeats(&mut pieces);
    (pieces, records)
}

fn split(text: &str) -> Vec<Piece<'_>> {
    parse(text).0
}

/// A file with lines, none of them a record, is something else under a graph's name.
pub fn is_graph(records: &[Record]) -> bool {
    records.is_empty() || records.iter().any(Record::is_known)
}
