//! New notes and new stores, each in its owner's shape and its store's language.

use std::path::Path;

use super::backlog::{self, Backlog};
use super::listing::{self, Line, Why};
use super::{body_start, names};
use crate::disk::{self, Node};
use crate::engine::{Made, NoteShape, StoreTransaction};
use crate::model::{Fields, Refusal, Result, shortened};
use crate::stores::notes::{bloat, reasons};
use crate::text::frontmatter::quoted;
use crate::text::index::TYPES;
use crate::text::{frontmatter, index, is_unspaced, line_ending, with_endings_of, without_bom};

const DESCRIPTION_LENGTH: usize = 150;
/// Engramory's own keys, which a Claude Code note never has.
const DATED_KEYS: [&str; 3] = ["scope", "created", "updated"];

impl NoteShape {
    pub fn types(self) -> impl Iterator<Item = &'static str> {
        TYPES[..if self == Self::Undated { 4 } else { TYPES.len() }].iter().map(|(name, _)| *name)
    }

    /// A type as a person typed it, in either language.
    pub fn checked_type(self, typed: &str) -> Result<&'static str> {
        let was_typed =
            |(english, chinese): &&(&str, &str)| typed.eq_ignore_ascii_case(english) || typed == *chinese;
        let known =
            TYPES.iter().find(was_typed).and_then(|(name, _)| self.types().find(|allowed| allowed == name));
        let why = || crate::model::Phrase::new("invalid-note-type").with("value", typed);
        known.ok_or_else(|| Refusal::Invalid {
            why: why().with("types", self.types().collect::<Vec<_>>().join(", ")),
        })
    }

    /// Whether a note of this type is invalid without its "Why" and "How to apply".
    pub fn needs_reasons(self, note_type: &str) -> bool {
        self == Self::Dated && matches!(note_type, "feedback" | "project")
    }
}

fn given(field: &Option<String>) -> Option<&str> {
    field.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

fn body_of(fields: &Fields, chinese: bool) -> String {
    let mut paragraphs = Vec::new();
    let text = fields.text.as_deref().unwrap_or("").trim_end().trim_start_matches(['\r', '\n']);
    if !text.is_empty() {
        paragraphs.push(text.to_owned());
    }
    for (label, reason) in reasons::written(chinese).into_iter().zip([&fields.note.why, &fields.note.how]) {
        if let Some(reason) = given(reason) {
            paragraphs.push(format!("{label}{reason}"));
        }
    }
    paragraphs.join("\n\n")
}

/// A new note's frontmatter, and its fields. A text that is a whole note already gives the fields that were left out.
fn unpacked(fields: &Fields) -> (String, Fields) {
    let text = without_bom(fields.text.as_deref().unwrap_or(""));
    let mut completed = fields.clone();
    let is_sound = |front: &frontmatter::Frontmatter| front.bad_lines.is_empty() && !front.fields.is_empty();
    let Some(front) = frontmatter::parse(text).filter(|front| fields.original.is_none() && is_sound(front))
    else {
        return ("---\n---".into(), completed);
    };
    completed.text = Some(text[body_start(text)..].into());
    completed.title = completed.title.or(front.get("name"));
    completed.description = completed.description.or(front.get("description"));
    completed.item_type = completed.item_type.or(front.get("type"));
    (text[..front.body].trim_end().into(), completed)
}

/// Sets a field unless it already says that, so that a copy keeps its spelling.
pub(super) fn with_field(text: String, key: &str, value: &str) -> String {
    match frontmatter::parse(&text).and_then(|front| front.get(key)) {
        Some(old) if old == value => text,
        _ => frontmatter::set(&text, key, Some(&quoted(value))),
    }
}

/// The frontmatter that differs by owner, given to a new note or to a copy of one.
fn shaped(
    transaction: &StoreTransaction,
    shape: NoteShape,
    mut text: String,
    note_type: Option<&str>,
    written: jiff::civil::Date,
) -> String {
    let front = frontmatter::parse(&text);
    let has_type = front.as_ref().is_some_and(|front| front.field("type").is_some());
    let dates = ["created", "updated"]
        .map(|key| front.as_ref().and_then(|front| crate::text::date(&front.get(key)?)));
    match (shape, note_type) {
        (NoteShape::Undated, Some(note_type)) if !has_type && !text.contains("\nmetadata:") => {
            let nested = format!("{}  type: {note_type}", line_ending(&text));
            text = frontmatter::set(&text, "metadata", Some(&nested)).replacen("metadata: ", "metadata:", 1);
        }
        (_, Some(note_type)) => text = with_field(text, "type", note_type),
        _ => {}
    }
    if shape == NoteShape::Undated {
        for key in DATED_KEYS {
            text = frontmatter::set(&text, key, None);
        }
        return text;
    }
    // A folder that the person added could be either.
    if transaction.store.project.is_some()
        || private_folder(transaction).is_some_and(|name| transaction.store.path.ends_with(name))
    {
        text = with_field(text, "scope", if transaction.store.project.is_some() { "repo" } else { "global" });
    }
    for (key, date) in ["created", "updated"].into_iter().zip(dates) {
        text = with_field(text, key, &date.unwrap_or(written).to_string());
    }
    text
}

/// The description, cut to keep the index line lean. It is left out where it only repeats the title.
fn hook_from(description: &str, title: &str) -> String {
    if description.trim_end_matches(['.', '。']) == title {
        return String::new();
    }
    let room = bloat::LEAKY.saturating_sub(title.len() + "- [] — …".len());
    shortened(description, description[..description.floor_char_boundary(room)].chars().count())
}

/// The file name of a new note, less `.md`. A name that was typed must be free; any other is made so.
fn choose_slug(
    transaction: &mut StoreTransaction,
    fields: &Fields,
    title: &str,
    note_type: Option<&str>,
    written: jiff::civil::Date,
) -> Result<String> {
    match given(&fields.note.name).map(names::checked) {
        Some(name) if fields.original.is_none() => {
            let name = name?;
            names::check_free(transaction, name, None)?;
            Ok(name.to_owned())
        }
        Some(Ok(name)) => names::free(transaction, name),
        _ => {
            let mut slug = names::from_title(title);
            // A moment's date is kept nowhere but in its name.
            if note_type == Some("moment") && slug.get(..10).and_then(crate::text::date).is_none() {
                slug = format!("{written}-{slug}");
            }
            names::free(transaction, &slug)
        }
    }
}

pub fn add(transaction: &mut StoreTransaction, shape: NoteShape, fields: &Fields) -> Result<Made> {
    // The new note may take the name of one that has just left, and must not lose its line with that one's.
    if !Backlog::of(transaction).journeys.is_empty() {
        backlog::catch_up(transaction)?;
    }
    let index = transaction.store.index.as_deref().ok_or(Refusal::CannotHold)?;
    let (front, fields) = &unpacked(fields);
    let original = fields.original.as_deref();
    if shape == NoteShape::Dated && transaction.node(index)?.is_absent() {
        let chinese =
            [&fields.title, &fields.text].into_iter().flatten().any(|text| text.contains(is_unspaced));
        begin(transaction, index, chinese)?;
    }
    let &backlog::Index { is_chinese, ending, .. } = backlog::index(transaction)?;
    let body = body_of(fields, is_chinese);
    let file = original.and_then(|original| original.file.clone());
    if body.is_empty() && file.is_none() {
        return Err(Refusal::Empty);
    }
    let note_type = match given(&fields.item_type).map(|typed| shape.checked_type(typed)) {
        Some(Ok(note_type)) => Some(note_type),
        Some(Err(refusal)) if original.is_none() => return Err(refusal),
        None if shape == NoteShape::Undated && file.is_some() => None,
        _ => Some("reference"),
    };
    if let Some(name) = note_type
        && original.is_none()
        && shape.needs_reasons(name)
        && !reasons::has_both(&body)
    {
        return Err(Refusal::invalid("note-reasons", name));
    }

    let title = given(&fields.title).map_or_else(|| names::title_of(&body), index::one_line);
    let first_line = || {
        shortened(
            body.trim().lines().next().unwrap_or(&title).trim_start_matches(['#', ' ']),
            DESCRIPTION_LENGTH,
        )
    };
    let description = given(&fields.description).map_or_else(first_line, String::from);
    let written = original.and_then(|original| original.item.date).unwrap_or(transaction.now.date());
    let slug = choose_slug(transaction, fields, &title, note_type, written)?;

    let mut text = file.clone().unwrap_or_else(|| with_endings_of(ending, &format!("{front}\n\n{body}\n")));
    let same_name = original.is_some_and(|original| names::slug_of(&original.item.path) == slug);
    if shape == NoteShape::Dated || file.is_none() || !same_name && frontmatter::parse(&text).is_some() {
        text = with_field(with_field(text, "name", &slug), "description", &description);
    }
    let text = shaped(transaction, shape, text, note_type, written);
    let hook = fields.note.hook.clone().unwrap_or_else(|| hook_from(&description, &title));
    let name = format!("{slug}.md");
    let title = if title.is_empty() { slug } else { title };
    let path = transaction.store.path.join(&name);
    let words = index::Listed { title, hook };
    let line = Line { name, note_type: note_type.map(String::from), words, why: Why::New };
    listing::check_room(transaction, &line)?;
    let made = Made::of(&path, &text);
    transaction.create(&path, Node::file(text, Node::NEW_MODE))?;
    names::Taken::of(transaction).add(path);
    Backlog::of(transaction).lines.push(line);
    Ok(made)
}

/// The name of the note store that Memtend starts in a project, which is kept out of git.
pub fn private_folder(transaction: &StoreTransaction) -> Option<&'static str> {
    Some(transaction.records.survey().known_agents.note_starter()?.folder_name())
}

/// Makes a store's index unless it has one, and keeps a project's store out of git.
pub fn begin(transaction: &mut StoreTransaction, index: &Path, chinese: bool) -> Result<()> {
    let folder = index.parent().unwrap_or(index);
    let is_global = transaction.store.path == folder && transaction.store.project.is_none();
    if index.is_symlink() {
        return Err(Refusal::NotAFile { path: index.into() });
    }
    if private_folder(transaction).is_some_and(|name| folder.ends_with(name))
        && !is_global
        && let Some(project) = folder.parent()
    {
        ignore(transaction, project)?;
    }
    if transaction.node(index)?.is_absent() {
        transaction.write(index, index::blank(chinese))
    } else {
        transaction.text(index).map(drop)
    }
}

/// Names the [`private_folder`] in a project's `.gitignore`, unless it is there.
pub fn ignore(transaction: &mut StoreTransaction, project: &Path) -> Result<()> {
    let Some(folder) = private_folder(transaction) else { return Ok(()) };
    let path = project.join(".gitignore");
    // A checkout may be a stranger's.
    for path in [&path, &project.join(folder)] {
        if !disk::is_inside(path, project) || path.is_symlink() && !path.exists() {
            return Err(Refusal::OutsideStore { path: path.clone() });
        }
    }
    let mut transaction = transaction.settings()?;
    let old = transaction.text(&path)?;
    let names_it = |line: &&str| line.trim_start_matches('!').trim_end().trim_matches('/') == folder;
    if without_bom(&old).lines().rfind(names_it).is_some_and(|line| !line.starts_with('!')) {
        return Ok(());
    }
    let gap = match old.chars().next_back() {
        None => "",
        Some('\n') => "\n",
        Some(_) => "\n\n",
    };
    let added = with_endings_of(
        &old,
        &format!("{gap}# An agent's memory of this project, private to this checkout\n/{folder}/\n"),
    );
    if transaction.node(&path)?.is_absent() {
        transaction.create(&path, Node::file(added, 0o644))
    } else {
        transaction.write(&path, old + &added)
    }
}
