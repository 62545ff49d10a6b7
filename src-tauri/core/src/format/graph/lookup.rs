//! Finding entities, as the MCP memory server does and as a person does.

use memchr::memmem::Finder;
use serde::Serialize;

use super::{Entity, Graph, Line, Relation};
use crate::model::Id;
use crate::text::{fold, fold_into, is_unspaced};

/// Some of a graph, in the file's order and in the shape that the MCP memory server answers with.
#[derive(Debug, Serialize)]
pub struct Part<'a> {
    pub entities: Vec<&'a Entity>,
    pub relations: Vec<&'a Relation>,
}

/// The texts of every entity in one string, so that a search is one pass over memory.
pub(super) struct Haystack {
    text: String,
    /// Where each line's texts end.
    ends: Vec<usize>,
}

fn texts(entity: &Entity) -> impl Iterator<Item = &String> {
    [&entity.name, &entity.entity_type].into_iter().chain(&entity.observations)
}

impl Haystack {
    fn of(lines: &[Line], push: fn(&mut String, &str)) -> Self {
        let mut text = String::with_capacity(lines.last().map_or(0, |line| line.span.end));
        let add = |line: &Line| {
            for part in line.record.entity().into_iter().flat_map(texts) {
                push(&mut text, part);
                text.push('\0');
            }
            text.len()
        };
        let ends = lines.iter().map(add).collect();
        text.shrink_to_fit();
        Self { text, ends }
    }

    fn of_line(&self, line: usize) -> &str {
        &self.text[line.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[line]]
    }

    /// The lines that hold `needle`.
    fn find(&self, needle: &str) -> Vec<usize> {
        let (finder, mut lines, mut from) = (Finder::new(needle), Vec::new(), 0);
        while let Some(at) = finder.find(&self.text.as_bytes()[from..]).filter(|_| from < self.text.len()) {
            let line = self.ends.partition_point(|end| *end <= from + at);
            lines.push(line);
            from = self.ends[line];
        }
        lines
    }
}

/// As JavaScript's `toLowerCase`. Most text has no cased letter beyond ASCII, and is spared the tables.
fn lower_into(lowered: &mut String, text: &str) {
    let start = lowered.len();
    if text.is_ascii() || text.chars().all(|c| c.is_ascii() || is_unspaced(c) || !c.is_alphabetic()) {
        lowered.push_str(text);
        lowered[start..].make_ascii_lowercase();
    } else {
        lowered.push_str(&text.to_lowercase());
    }
}

impl Graph {
    pub fn read(&self) -> Part<'_> {
        Part { entities: self.entities().collect(), relations: self.relations().collect() }
    }

    /// The entities whose name, type or one observation holds `query`, whatever its case.
    pub fn search_nodes(&self, query: &str) -> Part<'_> {
        let query = query.to_lowercase();
        let found = self.lowered.get_or_init(|| Haystack::of(&self.lines, lower_into)).find(&query);
        let entities = found.into_iter().filter_map(|line| self.lines[line].record.entity());
        // Only a query that holds the separator can match across two texts.
        let within_one = |entity: &&Entity| {
            !query.contains('\0') || texts(entity).any(|text| text.to_lowercase().contains(&query))
        };
        self.around(entities.filter(within_one).collect())
    }

    pub fn open_nodes(&self, names: &[String]) -> Part<'_> {
        self.around(self.naming(names).filter_map(|line| line.record.entity()).collect())
    }

    /// Some entities, and the relations with either end among them.
    fn around<'a>(&'a self, entities: Vec<&'a Entity>) -> Part<'a> {
        let lines = self.naming(entities.iter().map(|entity| &entity.name));
        Part { relations: lines.filter_map(|line| line.record.relation()).collect(), entities }
    }

    fn naming<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> impl Iterator<Item = &Line> {
        let mut names: Vec<Id> = names.into_iter().map(Id::of).collect();
        names.sort_unstable();
        self.lines
            .iter()
            .filter(move |line| line.ends.iter().flatten().any(|end| names.binary_search(end).is_ok()))
    }

    /// The names of the entities that hold every word of `query`, compared as all of Memtend's searches compare.
    pub fn matching(&self, query: &str) -> impl Iterator<Item = &str> {
        let (haystack, query) =
            (self.folded.get_or_init(|| Haystack::of(&self.lines, fold_into)), fold(query));
        let words: Vec<&str> = query.split_whitespace().collect();
        let mut lines = haystack.find(words.iter().max_by_key(|word| word.len()).unwrap_or(&""));
        lines.retain(|&line| {
            words.len() < 2 || words.iter().all(|word| haystack.of_line(line).contains(word))
        });
        lines.into_iter().filter_map(|line| Some(&*self.lines[line].record.entity()?.name))
    }
}
