//! Finding entities, as the MCP memory server does and as a person does.

use memchr::memmem::Finder;
use regex::Regex;
use serde::Serialize;

use super::{Entity, Graph, Line, Relation, Sort};
use crate::model::Id;
use crate::text::{fold, fold_into};

/// Some of a graph, in the file's order and in the shape that the MCP memory server answers with.
#[derive(Debug, Serialize)]
pub struct Part<'a> {
    pub entities: Vec<&'a Entity>,
    pub relations: Vec<&'a Relation>,
}

/// The folded texts of every entity in one string, so that a search is one pass over memory.
pub(super) struct Haystack {
    text: String,
    /// Where each line's texts end.
    ends: Vec<usize>,
}

fn texts(entity: &Entity) -> impl Iterator<Item = &String> {
    [&entity.name, &entity.entity_type].into_iter().chain(&entity.observations)
}

impl Haystack {
    fn of(lines: &[Line]) -> Self {
        let mut text = String::with_capacity(lines.last().map_or(0, |line| line.span.end as usize));
        let mut ends = Vec::with_capacity(lines.len());
        for line in lines {
            for part in line.entity().into_iter().flat_map(texts) {
                fold_into(&mut text, part);
                text.push('\0');
            }
            ends.push(text.len());
        }
        text.shrink_to_fit();
        Self { text, ends }
    }

    fn of_line(&self, line: usize) -> &str {
        let start = if line == 0 { 0 } else { self.ends[line - 1] };
        &self.text[start..self.ends[line]]
    }

    /// The lines that hold `needle`.
    fn find(&self, needle: &str) -> Vec<usize> {
        let finder = Finder::new(needle);
        let mut lines = Vec::new();
        let mut from = 0;
        while from < self.text.len()
            && let Some(at) = finder.find(&self.text.as_bytes()[from..])
        {
            let line = self.ends.partition_point(|end| *end <= from + at);
            lines.push(line);
            from = self.ends[line];
        }
        lines
    }
}

/// The hash of each name that some lines mention, with the line's place. Sorted.
pub(super) type Mentions = Vec<(Id, u32)>;

/// Matches the source of every line that could hold `query`, which is in lower case.
fn prefilter(query: &str) -> Regex {
    // JSON spells these in ways of its own, and "İ" is the one letter whose lower case is two.
    let stretches = query.split(|c| matches!(c, '"' | '\\' | '/' | '\0'..' ' | '\u{307}' | '\u{fffd}'));
    let stretch = stretches.max_by_key(|stretch| stretch.len()).unwrap_or("");
    let start = regex::escape(&stretch[..stretch.floor_char_boundary(24)]);
    // Given only whole spellings, the library would look for each of them, ten times as slowly.
    Regex::new(&format!(r"(?i:{start})(?s:.)?|\\u|İ")).expect("the text is escaped")
}

impl Graph {
    pub fn read(&self) -> Part<'_> {
        Part { entities: self.entities().collect(), relations: self.relations().collect() }
    }

    /// The entities whose name, type or one observation holds `query`, whatever its case.
    pub fn search_nodes(&self, query: &str) -> Part<'_> {
        let query = query.to_lowercase();
        let prefilter = prefilter(&query);
        let mut rest = &self.lines[..];
        let mut entities = Vec::new();
        let end = self.lines.iter().rfind(|line| line.is(Sort::Entity)).map_or(0, |line| line.span.end);
        while let Some(first) = rest.first().filter(|first| first.span.start < end)
            && let Some(hit) = prefilter.find_at(&self.text[..end as usize], first.span.start as usize)
            && let [line, later @ ..] =
                &rest[rest.partition_point(|line| line.span.end as usize <= hit.start())..]
        {
            let holds = |entity: &&Entity| texts(entity).any(|text| text.to_lowercase().contains(&query));
            entities.extend(line.entity().filter(holds));
            rest = later;
        }
        self.around(entities)
    }

    pub fn open_nodes(&self, names: &[String]) -> Part<'_> {
        self.around(self.naming(names).filter_map(Line::entity).collect())
    }

    /// Some entities, and the relations with either end among them.
    fn around<'a>(&'a self, entities: Vec<&'a Entity>) -> Part<'a> {
        let lines = self.naming(entities.iter().map(|entity| &entity.name));
        Part { relations: lines.filter_map(Line::relation).collect(), entities }
    }

    fn naming<'n>(&self, names: impl IntoIterator<Item = &'n String>) -> impl Iterator<Item = &Line> {
        let mut names: Vec<Id> = names.into_iter().map(Id::of).collect();
        names.sort_unstable();
        self.lines
            .iter()
            .filter(move |line| line.outline.ends.iter().any(|end| names.binary_search(end).is_ok()))
    }

    /// The places of the entity lines, or of the relations, that mention the name with this hash.
    pub(super) fn mentioning(&self, name: Id, relations: bool) -> impl ExactSizeIterator<Item = usize> {
        let (cache, sort) =
            if relations { (&self.mentions[1], Sort::Relation) } else { (&self.mentions[0], Sort::Entity) };
        let mentions = cache.get_or_init(|| {
            let mut mentions = Mentions::new();
            for (line, place) in self.lines.iter().zip(0..).filter(|(line, _)| line.is(sort)) {
                // An entity has its name at both ends, and is listed once.
                let ends = if relations { &line.outline.ends[..] } else { &line.outline.ends[1..] };
                mentions.extend(ends.iter().map(|&end| (end, place)));
            }
            mentions.sort_unstable();
            mentions
        });
        let start = mentions.partition_point(|mention| *mention < (name, 0));
        let end = mentions.partition_point(|mention| *mention < (name, u32::MAX));
        mentions[start..end].iter().map(|(_, place)| *place as usize)
    }

    /// The names of the entities that hold every word of `query`, compared as all of Memtend's searches compare.
    pub fn matching(&self, query: &str) -> impl Iterator<Item = &str> {
        let haystack = self.folded.get_or_init(|| Haystack::of(&self.lines));
        let query = fold(query);
        let words: Vec<&str> = query.split_whitespace().collect();
        let mut lines = haystack.find(words.iter().max_by_key(|word| word.len()).unwrap_or(&""));
        lines.retain(|&line| {
            words.len() < 2 || words.iter().all(|word| haystack.of_line(line).contains(word))
        });
        lines.into_iter().filter_map(|line| Some(&*self.lines[line].entity()?.name))
    }
}
