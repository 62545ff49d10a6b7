//! Repairs that suit a file of any owner.

use std::path::Path;

use crate::disk::{self, Node};
use crate::engine::misread;
use crate::engine::write::Planner;
use crate::features::display::masked::{credentials, wording};
use crate::features::forget::in_json;
use crate::model::{Can, Id, Item, Kind, Refusal, Result, Target};
use crate::stores::notes::names::slug_of;
use crate::stores::notes::schema;
use crate::stores::skills::folder_of;
use crate::text::merge::Identity;
use crate::text::{frontmatter, invisible, manifest, splice, without_bom};

/// What stands where a credential was.
const REDACTED: &str = "(removed)";

fn listed<'a>(planner: &Planner<'a>, store: Id, file: Id) -> Result<&'a Path> {
    let catalog = planner.catalog();
    let mut paths = catalog.paths(catalog.survey().open_store(store)?);
    paths.find(|path| Id::of_path(path) == file).ok_or(Refusal::Changed)
}

pub fn remove_link(planner: &mut Planner, store: Id, file: Id) -> Result<()> {
    let path = listed(planner, store, file)?;
    let mut transaction = planner.transaction(store)?;
    transaction.files.link(transaction.open_store, path)?.ok_or(Refusal::Changed)?;
    transaction.remove(path)
}

pub fn respace(planner: &mut Planner, store: Id, file: Id) -> Result<()> {
    let path = listed(planner, store, file)?;
    let mut transaction = planner.transaction(store)?;
    if let Some(mended) = misread::mended(transaction.open_store, path, &transaction.node(path)?) {
        return transaction.set(path, mended);
    }
    let merge_unit = transaction.open_store.format.merge_unit();
    transaction.rewrite(path, |text| {
        let pieces = (merge_unit.split)(text);
        (merge_unit.join)(&pieces.iter().map(|piece| &*piece.text).collect::<Vec<_>>())
    })
}

pub fn drop_line(planner: &mut Planner, store: Id, file: Id, version: Id, line: u32) -> Result<()> {
    let path = listed(planner, store, file)?;
    let mut transaction = planner.transaction(store)?;
    let original = transaction.files.original(transaction.open_store, path)?;
    let text = original.text().filter(|text| Id::of(text) == version).ok_or(Refusal::Changed)?;
    let pieces = (transaction.open_store.format.merge_unit().split)(text);
    let bad = pieces.iter().find(|piece| piece.line == line).ok_or(Refusal::Changed)?;
    let mut entry_list = transaction.entry_list(path)?;
    let (slot, _) = entry_list.iter().find(|(_, piece)| *piece == bad.text).ok_or(Refusal::Changed)?;
    entry_list.set(slot, None);
    Ok(())
}

/// A skill's text with what can be mended without writing anything for its author, if agents would then load it.
pub fn mended_skill(item: &Item) -> Option<String> {
    let name = folder_of(item).map_or(slug_of(&item.path), disk::name);
    let text = without_bom(&item.text).trim_start();
    let front = frontmatter::parse(text)?;
    let unquoted = |field: &&frontmatter::Field| {
        field.key != "name" && manifest::breaks_yaml(field)
            || field.key == "description" && field.needs_quotes()
    };
    let quote = |field: &frontmatter::Field| schema::setting(text, &front, field.key, &field.value());
    let mut edits: Vec<_> = front.fields.iter().filter(unquoted).map(quote).collect();
    // Agents call a skill by its own name, so a good one stays, whatever its folder is called.
    if !manifest::word(&front, "name").is_some_and(|own| manifest::is_valid_name(&own)) {
        edits.push(schema::setting(text, &front, "name", name));
    }
    Some(splice(text, edits)).filter(|mended| manifest::load_flaw(mended).is_none())
}

pub fn mend_skill(planner: &mut Planner, skill: Target) -> Result<()> {
    let skill = planner.item(skill, Can::Edit)?;
    let mended = mended_skill(&skill).filter(|_| skill.kind == Kind::Skill).ok_or(Refusal::Changed)?;
    planner.did("edited", &skill);
    planner.transaction(skill.store)?.write(&skill.path, mended)
}

/// A rule inside the store hides all of it, itself included, and leaves the project's own files alone.
pub fn git_ignore(planner: &mut Planner, store: Id) -> Result<()> {
    let mut transaction = planner.transaction(store)?;
    if transaction.store.role.kind() != Kind::Note {
        return Err(Refusal::CannotHold);
    }
    transaction.create(&transaction.store.path.join(".gitignore"), Node::file("*\n", Node::NEW_MODE))
}

/// Replaces some texts wherever the item's source has them, in any way that its file spells them.
fn replace(planner: &mut Planner, item: &Item, change: impl Fn(&str) -> String) -> Result<()> {
    planner.did("edited", item);
    let mut transaction = planner.transaction(item.store)?;
    // An entity may take several lines, and its name is in its relations too.
    let is_whole_file = transaction.open_store.format.merge_unit().identity == Identity::Line;
    if item.kind.is_file() || is_whole_file || item.kind == Kind::Entity {
        return transaction.rewrite(&item.path, |text| {
            let body = without_bom(text);
            format!("{}{}", &text[..text.len() - body.len()], change(body))
        });
    }
    let mut entry_list = transaction.entry_list(&item.path)?;
    let old = entry_list.get(item)?;
    let mut new = change(&old);
    // Where the space around a piece is part of it, it stays as it is.
    if !matches!(item.kind, Kind::Suggestion | Kind::Document) && old == old.trim() {
        new = crate::stores::entries::checked(&new)?.into();
    }
    entry_list.replace(item, new)?;
    Ok(())
}

/// Archived items cannot be edited, and must still give up a secret.
fn scrubbable(planner: &mut Planner, target: Target) -> Result<Item> {
    planner.item(target, Can::Forget).or_else(|_| planner.item(target, Can::Edit))
}

fn spelled_for(item: &Item, text: &str) -> String {
    let is_json = item.path.extension().is_some_and(|extension| extension == "json");
    if is_json || matches!(item.kind, Kind::Entity | Kind::Suggestion) { in_json(text) } else { text.into() }
}

pub fn redact(planner: &mut Planner, item: Target, nth: usize) -> Result<()> {
    let item = scrubbable(planner, item)?;
    let found = credentials(&item);
    let parts = found.get(nth).ok_or(Refusal::Changed)?.parts();
    let secrets: Vec<String> = parts.map(|part| spelled_for(&item, part)).collect();
    replace(planner, &item, |text| {
        let mut text = text.to_owned();
        for secret in &secrets {
            // A description in frontmatter may be in either sort of quotes.
            for spelling in
                [secret.clone(), secret.replace('\n', "\r\n"), in_json(secret), secret.replace('\'', "''")]
            {
                text = text.replace(&spelling, REDACTED);
            }
        }
        text
    })
}

pub fn strip_invisible(planner: &mut Planner, item: Target) -> Result<()> {
    let item = scrubbable(planner, item)?;
    // JSON spells control characters out, and leaves the others as they are.
    let found = wording(&item).flat_map(invisible::find).map(|(_, c)| spelled_for(&item, &c.to_string()));
    let escapes: std::collections::BTreeSet<String> = found.filter(|it| it.starts_with('\\')).collect();
    replace(planner, &item, |text| {
        let gaps = invisible::find(text).map(|(at, c)| (at..at + c.len_utf8(), String::new()));
        let is_escape = |at: usize| text[..at].bytes().rev().take_while(|c| *c == b'\\').count() % 2 == 0;
        let escaped = escapes.iter().flat_map(|escape| text.match_indices(escape.as_str()));
        let escaped = escaped.filter(|(at, _)| is_escape(*at));
        splice(text, gaps.chain(escaped.map(|(at, it)| (at..at + it.len(), String::new()))).collect())
    })
}
