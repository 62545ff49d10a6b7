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
        let add = |line: &Line| {
            for part in line.entity().into_iter().flat_map(texts) {
                fold_into(&mut text, part);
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

/// The hash of each name that some lines mention, with the line's place. Sorted.
pub(super) type Mentions = Vec<(Id, u32)>;

/// Matches the source of every line that could hold `query`, which is in lower case.
fn sieve(query: &str) -> Regex {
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
        let (sieve, mut rest, mut entities) = (sieve(&query), &self.lines[..], Vec::new());
        let end = self.lines.iter().rfind(|line| line.is(Sort::Entity)).map_or(0, |line| line.span.end);
        while let Some(first) = rest.first().filter(|first| first.span.start < end)
            && let Some(hit) = sieve.find_at(&self.text[..end as usize], first.span.start as usize)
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
        let all = self.mentions[usize::from(relations)].get_or_init(|| {
            let sort = if relations { Sort::Relation } else { Sort::Entity };
            let lines = self.lines.iter().zip(0..).filter(|(line, _)| line.is(sort));
            let mut all = Mentions::from_iter(lines.flat_map(|(line, at)| {
                line.outline.ends[usize::from(!relations)..].iter().map(move |&end| (end, at))
            }));
            all.sort_unstable();
            all
        });
        let [start, end] = [0, u32::MAX].map(|at| all.partition_point(|one| *one < (name, at)));
        all[start..end].iter().map(|one| one.1 as usize)
    }

    /// The names of the entities that hold every word of `query`, compared as all of Memtend's searches compare.
    pub fn matching(&self, query: &str) -> impl Iterator<Item = &str> {
        let (haystack, query) = (self.folded.get_or_init(|| Haystack::of(&self.lines)), fold(query));
        let words: Vec<&str> = query.split_whitespace().collect();
        let mut lines = haystack.find(words.iter().max_by_key(|word| word.len()).unwrap_or(&""));
        lines.retain(|&line| {
            words.len() < 2 || words.iter().all(|word| haystack.of_line(line).contains(word))
        });
        lines.into_iter().filter_map(|line| Some(&*self.lines[line].entity()?.name))
    }
}
