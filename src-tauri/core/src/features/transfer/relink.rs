//! A note that arrives as `name-2.md` is still the one that the notes which came with it link to.

use std::collections::HashMap;

use super::receive::{Incoming, seek};
use crate::engine::StoreTransaction;
use crate::model::{Kind, Result};
use crate::stores::notes::names::slug;
use crate::stores::notes::{name_of, unarchived};
use crate::text::links::Resolved;
use crate::text::{links, splice};

/// `text`, which is in the file `here`, with its links led from the old names to the new.
fn relinked(here: &str, text: &str, new_names: &HashMap<String, String>) -> String {
    let mut edits = Vec::new();
    for link in links::links(text) {
        if let Resolved::Inside(name) = links::resolve(here, link.target)
            && let Some(new) = new_names.get(&name)
        {
            edits.push((link.target_span, links::target(here, new)));
        }
    }
    // Wikilinks reach only live notes.
    let live = new_names.iter().filter(|(old, _)| unarchived(old).is_none());
    let new_slugs: HashMap<&str, &str> = live.map(|(old, new)| (slug(old), slug(new))).collect();
    for link in links::wikilinks(text) {
        if let Some(new) = new_slugs.get(link.name) {
            edits.push((link.span.clone(), text[link.span].replacen(link.name, new, 1)));
        }
    }
    splice(text, edits)
}

/// Call it once the files are in. Notes that were there before are left alone, and the index has followed already.
pub fn follow_numbered_notes(transaction: &mut StoreTransaction, incoming: &Incoming) -> Result<()> {
    if transaction.store.role.kind() != Kind::Note {
        return Ok(());
    }
    let mut new_names = HashMap::new();
    let mut arrived = Vec::new();
    for (path, node) in &incoming.files {
        if transaction.store.index.as_ref() == Some(path)
            || !transaction.open_store.format.holds(transaction.store, path)
        {
            continue;
        }
        let (place, _) = seek(transaction, path, &[("", node)])?;
        if place != *path {
            new_names.insert(name_of(transaction, path), name_of(transaction, &place));
        }
        if let Some(text) = node.text()
            && transaction.files.original(transaction.open_store, &place)?.is_absent()
        {
            arrived.push((place, text));
        }
    }
    if new_names.is_empty() {
        return Ok(());
    }
    for (place, text) in arrived {
        let new = relinked(&name_of(transaction, &place), text, &new_names);
        if new != text {
            let node = transaction.node(&place)?.holding(new);
            transaction.set(&place, node)?;
        }
    }
    Ok(())
}
