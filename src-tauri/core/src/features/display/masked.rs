//! Items as the Inbox and Health show them: with every credential masked.

use std::sync::Arc;

use super::diff::whole_text;
use super::row::Row;
use crate::engine::catalog::Catalog;
use crate::model::{Details, Item, Kind};
use crate::text::credential::{self, Credential, Masker};

/// Knows the credentials of some items, wherever in them they are.
pub fn masker_of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Masker {
    let mut texts: Vec<String> = Vec::new();
    for item in items {
        texts.push(whole_text(item));
        texts.extend(wording(item).skip(1).map(String::from));
    }
    Masker::of(texts.iter().map(String::as_str))
}

pub fn masked_with(masker: &Masker, item: &Item) -> Item {
    let mut item = item.clone();
    let mut texts = vec![&mut item.text, &mut item.title];
    match &mut item.details {
        Details::Note(note) => texts.extend(note.description.iter_mut().chain(&mut note.other)),
        Details::Skill(skill) => texts.extend(&mut skill.description),
        Details::Entry(tags) => texts.extend(&mut Arc::make_mut(tags).summary),
        Details::Suggestion(it) => texts.extend(it.reason.iter_mut().chain(&mut it.tags.summary)),
        _ => {}
    }
    if !masker.is_empty() {
        for text in texts {
            *text = masker.mask(text);
        }
    }
    item
}

pub fn masked(item: &Item) -> Item {
    masked_with(&masker_of([item]), item)
}

pub fn masked_row(catalog: &Catalog, item: &Item) -> Row {
    let masker = masker_of([item]);
    let mut row = Row::of(catalog, &masked_with(&masker, item));
    // A note's title may come from its index line.
    row.title = masker.mask(&row.title);
    row
}

/// Every part of an item that an agent or a person wrote.
pub fn wording(item: &Item) -> impl Iterator<Item = &str> {
    let name = matches!(item.kind, Kind::Note | Kind::Entity | Kind::Document).then_some(&*item.title);
    let description = item.description().filter(|_| item.kind != Kind::Skill);
    let reason = item.suggestion().and_then(|suggestion| suggestion.reason.as_deref());
    [Some(&*item.text), description, name, reason].into_iter().flatten()
}

/// An item's credentials, each once.
pub fn credentials(item: &Item) -> Vec<Credential<'_>> {
    let mut seen = std::collections::HashSet::new();
    wording(item).flat_map(credential::find).filter(|found| seen.insert(found.secret)).collect()
}
