//! The lines of an index, or of another note, that are about a hidden note.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use super::Survey;
use crate::model::{Item, Kind, Role, Store};
use crate::text::links::Resolved;
use crate::text::note::body_start;
use crate::text::{conflicts, links, splice};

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

/// Whether a note is hidden, given its path from the store's root.
type IsHidden<'a> = &'a dyn Fn(&str) -> bool;

fn names_hidden(text: &str, is_hidden: IsHidden) -> bool {
    named_notes(text).iter().any(|name| is_hidden(name))
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// The entries that name a hidden note, with those that belong to them and name no note of their own: what is nested
/// under one, the rest of its sentence, and the section under a heading.
fn hidden_entries(text: &str, is_hidden: IsHidden) -> Vec<Range<usize>> {
    let mut hidden: Vec<Range<usize>> = Vec::new();
    let mut hidden_indent: Option<usize> = None;
    let mut in_hidden_section = false;
    for Entry { span, indent } in entries(text) {
        if hidden_indent.is_some_and(|above| indent <= above) {
            hidden_indent = None;
        }
        let entry = &text[span.clone()];
        let names = named_notes(entry);
        let is_about_hidden = names.iter().any(|name| is_hidden(name));
        if is_heading(entry) {
            in_hidden_section = is_about_hidden;
        }
        let continues_hidden =
            entry.starts_with(char::is_lowercase) && hidden.last().is_some_and(|last| last.end == span.start);
        if is_about_hidden {
            hidden_indent.get_or_insert(indent);
            hidden.push(span);
        } else if names.is_empty() && (hidden_indent.is_some() || in_hidden_section || continues_hidden) {
            hidden.push(span);
        }
    }
    hidden
}

/// What an entry says of the notes that are not hidden. A link owns the words up to the next one.
fn shown_part(entry: &str, is_hidden: IsHidden) -> String {
    let mut spans: Vec<Range<usize>> = links::links(entry).into_iter().map(|link| link.span).collect();
    spans.extend(links::wikilinks(entry).into_iter().map(|link| link.span));
    spans.sort_by_key(|span| span.start);
    let words = entry.trim_end();
    let mut kept = String::new();
    for (nth, link) in spans.iter().enumerate() {
        let end = spans.get(nth + 1).map_or(words.len(), |next| next.start).max(link.end);
        let with_words = &entry[link.start..end];
        if !names_hidden(with_words, is_hidden) {
            kept.push_str(with_words);
        } else if !names_hidden(&entry[link.clone()], is_hidden) {
            kept.push_str(&entry[link.clone()]);
            kept.push(' ');
        }
    }
    if kept.is_empty() {
        return kept;
    }
    let first = &spans[0];
    let mut lead = &entry[..first.start];
    if names_hidden(&entry[..first.end], is_hidden) {
        // The words before a hidden note's link are about it too. Only the bullet stays.
        lead = &lead[..lead.find(char::is_alphabetic).unwrap_or(lead.len())];
    }
    format!("{lead}{}{}", kept.trim_end_matches([' ', '·', ',', ';']), &entry[words.len()..])
}

impl Survey {
    /// Whether a file is hidden, or is a sync tool's copy of one that is.
    pub fn hides_with_copies(&self, path: &Path) -> bool {
        self.hides(path)
            || conflicts::original_of(path, |_| true).is_some_and(|original| self.hides(&original))
    }

    /// A note may name another from the store's root or from its own folder.
    fn hides_named(&self, root: &Path, file: &Path, name: &str) -> bool {
        self.hides(&root.join(name)) || self.hides(&file.with_file_name(name))
    }

    /// The lines of an index that are about hidden notes.
    pub fn hidden_lines(&self, store: &Store, text: &str) -> Vec<Range<usize>> {
        if self.hides_nothing() {
            return Vec::new();
        }
        hidden_entries(text, &|name| self.hides(&store.path.join(name)))
    }

    /// A note's body in two parts: what may be given, and its lines about hidden notes. None if it has no such line.
    pub fn split_hidden(&self, note: &Item) -> Option<(String, String)> {
        if note.kind != Kind::Note || self.hides_nothing() {
            return None;
        }
        let root = self.open_store(note.store).map_or(Path::new(""), |open_store| &open_store.store.path);
        let lines = hidden_entries(&note.text, &|name| self.hides_named(root, &note.path, name));
        if lines.is_empty() {
            return None;
        }
        let hidden = lines.iter().map(|line| &note.text[line.clone()]).collect();
        Some((splice(&note.text, lines.into_iter().map(|line| (line, String::new())).collect()), hidden))
    }

    /// The text of a `file` of the note store at `root`, as it may travel to a home that does not know what is hidden.
    /// None if it says nothing of a hidden note.
    pub fn fit_to_travel(&self, root: &Path, file: &Path, text: &str) -> Option<String> {
        if self.hides_nothing() || !links::is_markdown(crate::disk::name(file)) {
            return None;
        }
        let is_hidden = |name: &str| self.hides_named(root, file, name);
        let (front, body) = text.split_at(body_start(text));
        let mut changes = Vec::new();
        for entry in hidden_entries(body, &is_hidden) {
            changes.push((entry.clone(), shown_part(&body[entry], &is_hidden)));
        }
        if changes.is_empty() { None } else { Some(format!("{front}{}", splice(body, changes))) }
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
        let Ok(open_store) = self.open_store(item.store) else { return false };
        let store = &open_store.store;
        store.role == Role::Notes
            && store.index.as_deref() == Some(&*item.path)
            && !self.hidden_lines(store, &item.text).is_empty()
    }
}
