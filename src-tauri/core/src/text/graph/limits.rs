//! What dsh-tool-memory cuts or hides. The MCP memory server has no limits.

use crate::text::js;

/// A sort of text, which dsh-tool-memory cuts at a length of its own when it loads a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Name,
    Type,
    Observation,
}

/// The model is shown this many of an entity's observations, also in a search.
pub const SHOWN_OBSERVATIONS: usize = 5;
/// Reading the whole graph shows the model this many entities and relations. A search reaches the others.
pub const SHOWN_ENTITIES: usize = 100;
pub const SHOWN_RELATIONS: usize = 500;

impl Field {
    /// In UTF-16 units.
    pub fn limit(self) -> usize {
        match self {
            Self::Name => 200,
            Self::Type => 100,
            Self::Observation => 2000,
        }
    }

    /// The end of `text` that would be cut off.
    pub fn excess(self, text: &str) -> &str {
        let trimmed = js::trim(text);
        match js::cut(trimmed, self.limit()).len() {
            kept if kept < trimmed.len() => &js::trim_start(text)[kept..],
            _ => "",
        }
    }
}

pub fn length(text: &str) -> usize {
    js::length(js::trim(text))
}
