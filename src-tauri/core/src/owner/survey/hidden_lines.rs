//! The lines of an index that are about a hidden note.

use std::borrow::Cow;
use std::ops::Range;

use super::Survey;
use crate::format::links::{self, Resolved};
use crate::model::{Item, Role, Store};
use crate::text::splice;

/// A line of an index, with the indented lines that it wraps onto.
struct Entry {
    span: Range<usize>,
    indent: usize,
}

fn is_bullet(line: &str) -> bool {
    let unnumbered = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    ["- ", "* ", "+ ", ". ", ") "].iter().any(|mark| unnumbered.starts_with(mark))
}

/// Blank lines belong to no entry.
fn entries(text: &str) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        if line.trim().is_empty() {
            continue;
        }
        let indent = line.len() - line.trim_start().len();
        match entries.last_mut() {
            Some(last) if last.span.end == start && indent > last.indent && !is_bullet(line) => {
                last.span.end = end
            }
            _ => entries.push(Entry { span: start..end, indent }),
        }
    }
    entries
}

/// The notes that a text names: in a link, in a wikilink, or by a bare file name. Each is a path from the store's root.
fn named_notes(text: &str) -> Vec<String> {
    let ends_a_name = |c: char| !c.is_alphanumeric() && !"-_./\\~%+@".contains(c);
    let mut targets: Vec<&str> = links::links(text).iter().map(|link| link.target).collect();
    let words = text.split(ends_a_name).map(|word| word.trim_end_matches('.'));
    targets.extend(words.filter(|word| links::is_markdown(word)));

    let mut names = Vec::new();
    for target in targets {
        match links::resolve("", target) {
            Resolved::Inside(name) => names.push(name),
            // A full path may spell the store's folder in any way, so it is known by its last part.
            Resolved::Escapes | Resolved::Scheme => {
                names.extend(target.rsplit(['/', '\\']).next().map(String::from))
            }
            Resolved::External => {}
        }
    }
    names.extend(links::wikilinks(text).iter().map(|link| format!("{}.md", links::stem(link.name))));
    names.sort();
    names.dedup();
    names
}

impl Survey {
    /// The entries that name a hidden note, with those nested under them that name no note of their own.
    pub fn hidden_lines(&self, store: &Store, text: &str) -> Vec<Range<usize>> {
        let mut hidden = Vec::new();
        if self.hides_nothing() {
            return hidden;
        }
        let mut hidden_indent: Option<usize> = None;
        for Entry { span, indent } in entries(text) {
            if hidden_indent.is_some_and(|above| indent <= above) {
                hidden_indent = None;
            }
            let names = named_notes(&text[span.clone()]);
            if names.iter().any(|name| self.hides(&store.path.join(name))) {
                hidden_indent.get_or_insert(indent);
                hidden.push(span);
            } else if hidden_indent.is_some() && names.is_empty() {
                hidden.push(span);
            }
        }
        hidden
    }

    /// An index's text, less the lines about hidden notes.
    pub fn without_hidden_lines<'t>(&self, store: &Store, text: &'t str) -> Cow<'t, str> {
        let lines = self.hidden_lines(store, text);
        if lines.is_empty() {
            return text.into();
        }
        splice(text, lines.into_iter().map(|line| (line, String::new())).collect()).into()
    }

    /// Whether an item is part of a note store's index, and has a line about a hidden note.
    pub fn mentions_hidden(&self, item: &Item) -> bool {
        let Ok(shelf) = self.shelf(item.store) else { return false };
        let store = &shelf.store;
        store.role == Role::Notes
            && store.index.as_deref() == Some(&*item.path)
            && !self.hidden_lines(store, &item.text).is_empty()
    }
}
