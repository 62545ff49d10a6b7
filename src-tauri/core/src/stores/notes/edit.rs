//! Changing a note's words, its index line or its name. Only the bytes that an edit is about change.

use super::backlog::{self, Backlog};
use super::create::with_field;
use super::listing::{self, Line, Why};
use super::shared_hooks::SharedHooks;
use super::{body_start, names, relocate, type_of};
use crate::disk;
use crate::engine::{Made, NoteShape, StoreTransaction};
use crate::model::{Details, Fields, Item, Kind, Refusal, Result};
use crate::text::retype::{retyped, retyped_with};
use crate::text::{frontmatter, index, line_ending, without_bom};

/// `text` with another body, and with what followed the old one.
fn with_body(text: &str, body: &str) -> String {
    let start = body_start(text);
    let ending = line_ending(text);
    let front = &text[..start];
    let old = text[start..].trim_end();
    let after = if old.is_empty() { ending } else { &text[start + old.len()..] };
    let lead = if without_bom(front).is_empty() || front.ends_with('\n') { "" } else { ending };
    format!(
        "{front}{lead}{}{after}",
        retyped_with(old, body.trim_end().trim_start_matches(['\r', '\n']), ending)
    )
}

fn edit_index(transaction: &mut StoreTransaction, item: &Item, typed: &str) -> Result<Made> {
    let old = transaction.text(&item.path)?;
    let (bom, text) = old.split_at(old.len() - without_bom(&old).len());
    let new = format!("{bom}{}", retyped(text, typed));
    let made = Made::of(&item.path, &new);
    transaction.rewrite(&item.path, |_| new)?;
    backlog::catch_up(transaction)?;
    Ok(made)
}

pub fn edit(
    transaction: &mut StoreTransaction,
    shape: NoteShape,
    item: &Item,
    fields: &Fields,
) -> Result<Made> {
    let Details::Note(note) = &item.details else {
        if item.kind == Kind::Index
            && let Some(typed) = &fields.text
        {
            return edit_index(transaction, item, typed);
        }
        return Ok(Made::NOTHING);
    };
    let old = transaction.text(&item.path)?;
    let mut new = match fields.text.as_deref().filter(|text| **text != item.text) {
        Some(text) if text.trim().is_empty() => return Err(Refusal::Empty),
        Some(text) => with_body(&old, text),
        None => old.clone(),
    };
    let description = fields.description.as_deref().filter(|text| *text != item.description().unwrap_or(""));
    match description.map(str::trim) {
        Some("") if shape == NoteShape::Dated => return Err(Refusal::invalid("note-description", "")),
        Some("") => new = frontmatter::set(&new, "description", None),
        Some(description) => new = with_field(new, "description", description),
        None => {}
    }
    let dated = frontmatter::parse(&new).is_some_and(|front| front.field("updated").is_some());
    if shape == NoteShape::Dated && dated && new != old {
        new = with_field(new, "updated", &transaction.now.date().to_string());
    }
    let note_type =
        fields.item_type.as_deref().filter(|typed| *typed != note.note_type.as_deref().unwrap_or(""));
    let note_type = note_type.map(|typed| shape.checked_type(typed)).transpose()?;
    if let Some(note_type) = note_type {
        new = with_field(new, "type", note_type);
    }

    let name = disk::relative(&item.path, &transaction.store.path);
    let old_slug = names::slug(&name);
    let slug =
        fields.note.name.as_deref().filter(|typed| *typed != old_slug).map(names::checked).transpose()?;
    let slug = slug.filter(|slug| *slug != old_slug);
    if let Some(slug) = slug {
        names::check_free(transaction, slug, Some(&item.path))?;
        // Any other `name` is a label that wikilinks may go by.
        if frontmatter::parse(&new).and_then(|front| front.get("name")).is_some_and(|name| name == old_slug) {
            new = with_field(new, "name", slug);
        }
    }
    let made = Made::of(&item.path, &new);
    transaction.rewrite(&item.path, |_| new)?;
    reword(transaction, item, fields, note_type.or(type_of(item)), slug)?;
    if let Some(note_type) = note_type {
        Backlog::of(transaction).retyped.insert(listing::key(&name), note_type);
    }
    if let Some(slug) = slug {
        let folder = &name[..name.rfind('/').map_or(0, |end| end + 1)];
        return relocate::rename(transaction, item, &format!("{folder}{slug}.md"));
    }
    Ok(made)
}

/// The hook of a note that has no index line to itself, if it has one on a line that it shares.
pub fn shared_hook(transaction: &mut StoreTransaction, name: &str) -> Result<Option<String>> {
    let Some(path) = &transaction.store.index else { return Ok(None) };
    Ok(SharedHooks::of(&transaction.text(path)?).get(name).map(String::from))
}

/// Brings the note's index line into step. A title that was the name follows it, as does a hook that was the description.
fn reword(
    transaction: &mut StoreTransaction,
    item: &Item,
    fields: &Fields,
    note_type: Option<&str>,
    slug: Option<&str>,
) -> Result<()> {
    let concerns_index =
        [&fields.title, &fields.note.hook, &fields.description].iter().any(|field| field.is_some());
    if transaction.store.index.is_none() || !concerns_index && slug.is_none() {
        return Ok(());
    }
    let name = disk::relative(&item.path, &transaction.store.path);
    if Backlog::of(transaction).may_concern(&listing::key(&name)) {
        backlog::catch_up(transaction)?;
    }
    let index = backlog::index(transaction)?;
    let listed = index.listed.get(&name).cloned();
    let has_line = index.with_line.contains(&listing::key(&name));
    let index::Listed { title, mut hook } = listed.clone().unwrap_or_default();
    let shared_hook = if has_line { None } else { shared_hook(transaction, &name)? };
    if let Some(words) = &shared_hook {
        hook.clone_from(words);
    }
    let typed_title = fields.title.as_deref().filter(|typed| *typed != title);
    if typed_title.is_some_and(|typed| typed.trim().is_empty()) {
        return Err(Refusal::invalid("note-title", ""));
    }
    let typed_hook = fields.note.hook.as_deref().filter(|typed| *typed != hook);
    let mut new_hook = typed_hook;
    if fields.note.hook.is_none() && Some(&*hook) == item.description() {
        new_hook = fields.description.as_deref();
    }
    let mut new_title = typed_title;
    if new_title.is_none() && title == names::slug(&name) {
        new_title = slug;
    }
    if shared_hook.is_some()
        && let (Some(path), Some(words)) = (&transaction.store.index, new_hook)
    {
        transaction.rewrite(path, |text| SharedHooks::of(text).reworded(text, &name, words))?;
    }

    let backlog = Backlog::of(transaction);
    let new_title = new_title.map(String::from);
    let new_hook = new_hook.map(String::from);
    if !has_line
        && shared_hook.is_none()
        && (typed_hook.is_some() || listed.is_none() && typed_title.is_some())
    {
        let title = new_title.clone().or(listed.map(|listed| listed.title)).unwrap_or(item.title.clone());
        let words = index::Listed { title, hook: new_hook.clone().unwrap_or_default() };
        let note_type = note_type.map(String::from);
        backlog.own_lines.push(Line { name: name.clone(), note_type, words, why: Why::New });
    }
    backlog.reworded.insert(listing::key(&name), index::Rewording { title: new_title, hook: new_hook });
    Ok(())
}
