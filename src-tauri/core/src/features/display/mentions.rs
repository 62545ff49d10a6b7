//! The files that a text names without linking to them: `debugging.md`, `old-plan`, `stage-*` or `plans/`.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use crate::stores::notes::names;
use crate::text::{fold, is_unspaced, links, splice};

/// Each pattern is tried on each file, so only this many of a text count.
const MOST_PATTERNS: usize = 100;

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

static FILE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([^\s`'"()\[\]<>{},;:*/\\|（）“”，。：；、]{1,200})\.(?:md|MD)"#));
/// A name in code marks, or one that its hyphens set apart from a word.
static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"`([^`\n]+)`|([A-Za-z0-9]+(?:[-_][A-Za-z0-9]+)+)"));
static WILDCARD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"`([^`\s]*\*[^`\s]*|[^`\s]+/)`|([A-Za-z0-9][A-Za-z0-9_/-]*[-_/]\*(?:\.md)?)(?:[^*]|$)")
});
static CHOICES: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"([A-Za-z0-9_-]*)\{([A-Za-z0-9_-]+(?:, ?[A-Za-z0-9_-]+)+)\}([A-Za-z0-9_-]*)"));
/// Such as `stage1-*`…`stage9-*`.
static SERIES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"`([A-Za-z_-]+)([0-9]{1,6})[^`\s]*` ?(?:…|\.\.\.?|–|~|to|through|到|至) ?`([A-Za-z_-]+)([0-9]{1,6})[^`\s]*`",
    )
});

#[derive(Default)]
pub struct Mentions {
    /// Folded, and without `.md`.
    names: HashSet<String>,
    wildcards: Vec<String>,
    series: Vec<(String, RangeInclusive<u32>)>,
}

/// The names of the Markdown files in a text, without `.md`.
pub fn file_names(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for name in FILE.captures_iter(text).filter_map(|found| found.get(1)).map(|name| name.as_str()) {
        found.push(name);
        found.extend(name.strip_prefix('@'));
        // Chinese has no spaces, so the name may start after any of its characters.
        let ends = name.char_indices().filter(|(_, c)| is_unspaced(*c)).map(|(at, c)| at + c.len_utf8());
        found.extend(ends.map(|end| &name[end..]));
    }
    found
}

/// Whether a name fits a pattern in which `*` stands for anything.
pub fn fits(name: &str, wildcard: &str) -> bool {
    let mut parts = wildcard.split('*');
    let Some(mut rest) = parts.next().and_then(|first| name.strip_prefix(first)) else { return false };
    let last = parts.next_back().unwrap_or("");
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}

impl Mentions {
    /// Links and wikilinks are left out: they have rules of their own.
    pub fn of(text: &str) -> Self {
        let linked = links::links(text).into_iter().map(|link| link.target_span);
        let linked = linked.chain(links::wikilinks(text).into_iter().map(|link| link.span));
        let text = &splice(text, linked.map(|span| (span, " ".into())).collect());
        let mut mentions = Self::default();
        let either =
            |found: regex::Captures| fold(found.get(1).or(found.get(2)).map_or("", |it| it.as_str()));
        mentions.names.extend(file_names(text).into_iter().map(fold));
        mentions.names.extend(NAME.captures_iter(text).map(either).map(|name| names::slug(&name).to_owned()));
        for found in CHOICES.captures_iter(text) {
            let spelled = |choice: &str| fold(&[&found[1], choice.trim(), &found[3]].concat());
            mentions.names.extend(found[2].split(',').map(spelled));
        }
        for wildcard in WILDCARD.captures_iter(text).map(either).take(MOST_PATTERNS) {
            let wildcard = links::stem(wildcard.trim_start_matches("./").trim_start_matches("memory/"));
            // `*.md` names no file in particular.
            if wildcard.contains(char::is_alphanumeric) {
                let rest = if wildcard.ends_with('/') { "*" } else { "" };
                mentions.wildcards.push(format!("{wildcard}{rest}"));
            }
        }
        for found in SERIES.captures_iter(text).take(MOST_PATTERNS) {
            if let (true, Ok(first), Ok(last)) = (found[1] == found[3], found[2].parse(), found[4].parse()) {
                mentions.series.push((fold(&found[1]), first..=last));
            }
        }
        mentions
    }

    /// Whether the text has this very file name, given without `.md`.
    pub fn names_exactly(&self, slug: &str) -> bool {
        self.names.contains(&fold(slug))
    }

    /// Whether the text names the file at this path from the store's root, alone or as one of several.
    pub fn names(&self, path: &str) -> bool {
        let path = fold(links::stem(path));
        let slug = path.rsplit('/').next().unwrap_or(&path);
        let is_in_series = |(start, numbers): &(String, RangeInclusive<u32>)| {
            let digits =
                slug.strip_prefix(start).and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
            digits.and_then(|digits| digits.parse().ok()).is_some_and(|number| numbers.contains(&number))
        };
        self.names.contains(slug)
            || self.wildcards.iter().any(|wildcard| fits(slug, wildcard) || fits(&path, wildcard))
            || self.series.iter().any(is_in_series)
    }
}
