//! Repairs to a note store: its notes' frontmatter and names, and the pointers in its index.

use std::ops::Range;
use std::path::PathBuf;

use crate::disk;
use crate::engine::StoreTransaction;
use crate::engine::write::Planner;
use crate::model::{Can, Id, Item, Kind, Refusal, Result, Store, Target};
use crate::stores::notes::listing::{Line, Why};
use crate::stores::notes::{INDEX, bloat, listing, names, relocate, schema, type_of};
use crate::text::index::Pointer;
use crate::text::{conflicts, credential, frontmatter, index, is_unspaced, links, splice};

/// In characters. A note with a longer title is listed under its file's name.
const TITLE_LENGTH: usize = 60;

fn editable_note(planner: &mut Planner, target: Target) -> Result<Item> {
    let note = planner.item(target, Can::Edit)?;
    if note.kind == Kind::Note { Ok(note) } else { Err(Refusal::NotAllowed { what: Can::Edit }) }
}

/// The note that a repair is about, counted toward the summary.
fn live_note(planner: &mut Planner, target: Target) -> Result<Item> {
    editable_note(planner, target).inspect(|note| planner.did("edited", note))
}

fn slug(note: &Item) -> &str {
    names::slug_of(&note.path)
}

fn index_of(transaction: &StoreTransaction) -> Result<PathBuf> {
    transaction
        .store
        .index
        .clone()
        .filter(|_| transaction.store.role.kind() == Kind::Note)
        .ok_or(Refusal::CannotHold)
}

pub fn mend(planner: &mut Planner, note: Id, kind: &str, subject: &str) -> Result<()> {
    let note = live_note(planner, note.into())?;
    planner.transaction(note.store)?.rewrite(&note.path, |text| {
        let mut own = schema::flaws(text, slug(&note));
        own.retain(|flaw| flaw.kind == kind && flaw.subject == subject);
        // Where one key has several flaws of a kind, those that need no choice go first, and alone.
        let safe = own.iter().any(|flaw| flaw.safe);
        splice(text, own.into_iter().filter(|flaw| flaw.safe == safe).filter_map(|flaw| flaw.edit).collect())
    })
}

fn with_field(text: &str, key: &str, value: &str) -> String {
    match frontmatter::parse(text) {
        Some(front) => splice(text, vec![schema::setting(text, &front, key, value)]),
        None => frontmatter::set(text, key, Some(&frontmatter::quoted(value))),
    }
}

pub fn set_fields(planner: &mut Planner, note: Target, fields: &[(String, String)]) -> Result<()> {
    let note = live_note(planner, note)?;
    if let Some((key, _)) = fields.iter().find(|(key, _)| !key.bytes().all(|c| c.is_ascii_alphabetic())) {
        return Err(Refusal::BadRequest { cause: key.clone() });
    }
    let mut transaction = planner.transaction(note.store)?;
    let old = transaction.text(&note.path)?;
    let new = fields.iter().fold(old.clone(), |text, (key, value)| with_field(&text, key, value));
    transaction.admit(&new, &old)?;
    transaction.write(&note.path, new)
}

pub fn rename(planner: &mut Planner, note: Target) -> Result<()> {
    let note = live_note(planner, note)?;
    let mut transaction = planner.transaction(note.store)?;
    let name = names::free(&mut transaction, slug(&note))?;
    let path = note.path.with_file_name(format!("{name}.md"));
    let to = disk::relative(&path, &transaction.store.path);
    relocate::rename(&mut transaction, &note, &to)?;
    transaction.rewrite(&path, |text| match frontmatter::parse(text).and_then(|front| front.get("name")) {
        Some(old) if old == slug(&note) => with_field(text, "name", &name),
        _ => text.into(),
    })
}

/// A wikilink's target without the folders before it.
pub fn bare_name(link: &str) -> &str {
    link.rsplit(['/', '\\']).next().unwrap_or(link)
}

pub fn bare_wikilink(planner: &mut Planner, note: Id, link: &str) -> Result<()> {
    let note = live_note(planner, note.into())?;
    planner.transaction(note.store)?.rewrite(&note.path, |text| {
        let own = links::wikilinks(text).into_iter().filter(|found| found.name == link);
        let bare = |span: Range<usize>| (span.clone(), text[span].replacen(link, bare_name(link), 1));
        splice(text, own.map(|found| bare(found.span)).collect())
    })
}

pub fn drop_repeats(planner: &mut Planner, note: Id) -> Result<()> {
    let note = live_note(planner, note.into())?;
    listing::list_once(&mut planner.transaction(note.store)?, &note);
    Ok(())
}

/// Words that can stand in an index line without becoming a link, hiding other lines or spreading a secret.
fn plain(words: &str) -> &str {
    let unfit = words.contains("](") || words.contains("<!--") || credential::find(words).next().is_some();
    if unfit { "" } else { words }
}

/// The line that lists a note. Its description is the hook only if all of it fits, since a part may say the opposite.
pub fn line_for(store: &Store, note: &Item) -> Line {
    let own_title = plain(&note.title).replace('`', "");
    let is_fit = !own_title.is_empty() && own_title.chars().count() <= TITLE_LENGTH;
    let title = if is_fit { own_title.as_str() } else { slug(note) };
    let is_lean = |hook: &str| index::line(title, "", hook).len() <= bloat::LEAKY;
    let description = plain(note.description().unwrap_or(""));
    // A title that is too long to be one still says more than a file's name, if it is whole.
    let hook = if is_lean(description) {
        description
    } else if !is_fit && !own_title.ends_with('…') && is_lean(&own_title) {
        &own_title
    } else {
        ""
    };
    let words = index::Listed { title: title.into(), hook: hook.into() };
    let name = disk::relative(&note.path, &store.path);
    Line { name, note_type: type_of(note).map(String::from), words, why: Why::Unlisted }
}

pub fn add_pointer(planner: &mut Planner, note: Id) -> Result<()> {
    let note = editable_note(planner, note.into())?;
    let mut transaction = planner.transaction(note.store)?;
    let line = line_for(transaction.store, &note);
    // Counting it only afterwards spares a long batch from being planned again for each note that does not fit.
    listing::list(&mut transaction, line)?;
    planner.did("edited", &note);
    Ok(())
}

/// Points at `note` instead of `target`. With no note, a line about the target goes, and elsewhere the link becomes its words.
pub fn repoint(planner: &mut Planner, store: Id, target: &str, note: Option<Id>) -> Result<()> {
    let note = note.map(|note| planner.catalog().item(note)).transpose()?;
    if note.is_some_and(|note| note.store != store) {
        return Err(Refusal::CannotHold);
    }
    let mut transaction = planner.transaction(store)?;
    let to = note.map(|note| links::target(INDEX, &disk::relative(&note.path, &transaction.store.path)));
    transaction.rewrite(&index_of(&transaction)?, |text| {
        let is_own = |pointer: &Pointer| pointer.link.target == target;
        let leaving =
            index::pointers(text).into_iter().filter(|it| is_own(it) && it.owns_line && to.is_none());
        let lines = Vec::from_iter(leaving.map(|pointer| listing::span_of(text, &pointer)));
        let text = &listing::without_lines(text, &lines);
        let own = index::pointers(text).into_iter().filter(is_own);
        let edit = |pointer: Pointer| match &to {
            Some(to) => (pointer.link.target_span, to.clone()),
            None => (pointer.link.span, pointer.link.label.into()),
        };
        splice(text, own.map(edit).collect())
    })
}

/// Lists as many of the notes as the caps have room for. Any others are then found as orphans.
pub fn build_index(planner: &mut Planner, store: Id) -> Result<()> {
    let mut notes: Vec<&Item> = planner.catalog().items(store).collect();
    notes.retain(|item| item.kind == Kind::Note && item.can(Can::Edit) && !item.text.is_empty());
    notes.retain(|note| conflicts::original_of(&note.path, |_| false).is_none());
    let mut transaction = planner.transaction(store)?;
    let index = index_of(&transaction)?;
    let chinese = notes.iter().filter(|note| note.title.contains(is_unspaced)).count() * 2 > notes.len();
    let mut text = index::blank(chinese);
    for note in notes {
        let line = line_for(transaction.store, note);
        let longer = index::insert(&text, line.note_type.as_deref(), &line.text());
        if transaction.open_store.check_caps("", &longer).is_err() {
            break;
        }
        text = longer;
    }
    transaction.create(&index, disk::Node::file(text, disk::Node::NEW_MODE))
}
