//! Reading only the entities that a search could match.

use std::collections::HashSet;

use memchr::memmem::{self, Finder};

use super::Graph;
use crate::text::jsonl;

const KEY: &str = r#""name""#;
/// How an escape for any letter of the key begins.
const ESCAPED_KEY: &str = r"\u006";

impl Graph {
    /// Enough of a file for the whole of each entity that has a line which `passes`.
    pub fn excerpt(text: &str, passes: &dyn Fn(&str) -> bool) -> Self {
        if memmem::find(text.as_bytes(), ESCAPED_KEY.as_bytes()).is_some() {
            return Self::parse(text);
        }
        let key = Finder::new(KEY);
        let named =
            Vec::from_iter(jsonl::lines(text).filter(|(line, _)| key.find(line.as_bytes()).is_some()));
        let passing = Self::parse(&jsonl::excerpt(named.iter().copied().filter(|(line, _)| passes(line))));
        let names: HashSet<&str> = passing.entities().map(|entity| &*entity.name).collect();
        let may_be_one = |after_key: &str| {
            let value = after_key.trim_start().strip_prefix(':').unwrap_or("");
            let name = serde_json::Deserializer::from_str(value).into_iter::<&str>().next();
            // One with escapes cannot be borrowed, and is left to the parser.
            name.is_some_and(|name| name.map_or(true, |name| names.contains(name)))
        };
        // An entity may have several lines, and the first line tells whether the file is a graph at all.
        let first = jsonl::lines(text).next();
        let needed = named.into_iter().filter(|&(line, number)| {
            Some((line, number)) != first
                && key.find_iter(line.as_bytes()).any(|at| may_be_one(&line[at + KEY.len()..]))
        });
        Self::parse(&jsonl::excerpt(first.into_iter().chain(needed)))
    }
}
