//! The parts of an index as items: the pointers to each note, and each other passage.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::disk::{self, Node};
use crate::engine::{ItemChange, StoreTransaction, misread};
use crate::model::{Can, Details, Id, Item, Kind, PartDetails, Result};
use crate::text::merge::{self, Identity, Piece};
use crate::text::passages;
use crate::text::passages::sections::Outline;
use crate::text::passages::{Passage, Share, Step, hash_of_words, sections};

/// The id of the note at this path from its store's root, whether or not there is one.
pub fn note_id(store: Id, name: &str) -> Id {
    store.item(Id::of(name))
}

/// The ids that the note with this key may have, since a file system may spell its accents either way.
fn note_ids(store: Id, key: &str) -> Vec<Id> {
    let mut ids = vec![note_id(store, key)];
    if !key.is_ascii() {
        ids.push(note_id(store, &key.nfd().collect::<String>()));
        ids.dedup();
    }
    ids
}

fn item(store: Id, path: &Arc<Path>, passage: &Passage, share: &Share, headings: &[Id]) -> Item {
    let about = match (&share.note, &passage.mentions[..]) {
        (Some((note, _)), _) | (None, [note]) => note_ids(store, note),
        _ => Vec::new(),
    };
    let text = passage.alone(share);
    let can: &'static [Can] = if passage.shares.len() == 1 {
        &[Can::Edit, Can::Delete, Can::Forget]
    } else {
        &[Can::Delete, Can::Forget]
    };
    Item {
        id: share.id,
        version: hash_of_words(&text),
        line: passage.line,
        can: can.into(),
        details: Details::Part(PartDetails { about, headings: headings.into() }),
        ..Item::new(store, share.id, Kind::IndexText, path, "", text)
    }
}

/// In the order of the text. A note that is pointed at several times has one item.
pub fn read(store: Id, path: &Arc<Path>, text: &str) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    let mut places = HashMap::new();
    let mut outline = Outline::default();
    for passage in passages::passages(store, disk::name(path), text) {
        let headings = outline.headings_over(store, &passage);
        for share in &passage.shares {
            let new = item(store, path, &passage, share, &headings);
            let place = *places.entry(new.id).or_insert(items.len());
            match items.get_mut(place) {
                Some(first) => {
                    first.text.push('\n');
                    first.text.push_str(&new.text);
                    first.version = first.version.join(new.version);
                    first.can = (&[Can::Delete, Can::Forget][..]).into();
                }
                None => items.push(new),
            }
        }
    }
    items
}

fn pieces(items: &[Item]) -> Vec<Piece<'_>> {
    items.iter().map(|item| Piece { key: item.id, text: (&*item.text).into(), line: item.line }).collect()
}

/// For each part of one version of an index, its place among those of another.
fn places(before: &[Item], after: &[Item]) -> Vec<Option<usize>> {
    // Other text than a pointer has no name, so a passage that was reworded is known by its place and likeness.
    let by_key = merge::align(&pieces(before), &pieces(after), Identity::Key);
    let mut places = merge::align(&pieces(before), &pieces(after), Identity::Text);
    for (at, place) in places.iter_mut().enumerate() {
        if before[at].is_pointer() || place.is_some_and(|new| after[new].is_pointer()) {
            *place = by_key[at];
        }
    }
    places
}

/// What differs between two versions of an index. Text that has only moved within its section does not.
pub fn changes(store: Id, path: &Arc<Path>, versions: [&Node; 2]) -> Vec<ItemChange> {
    let [before, after] = versions.map(|node| read(store, path, &misread::legible(node)));
    let places = places(&before, &after);
    let moved = sections::moved(&before, &after, &places);
    let mut changes = Vec::new();
    for (old, place) in before.iter().zip(&places) {
        let new = place.map(|at| &after[at]);
        if new.is_none_or(|new| new.version != old.version) || moved.contains(&old.id) {
            changes.push(ItemChange { before: Some(old.clone()), after: new.cloned() });
        }
    }
    for (new, origin) in after.iter().zip(merge::origins(&places, after.len())) {
        if origin.is_none() {
            changes.push(ItemChange { before: None, after: Some(new.clone()) });
        }
    }
    // Repeats go by their order, so the id that came or went need not be that of the copy that did.
    for change in &mut changes {
        match (&mut change.before, &mut change.after) {
            (Some(removed), None) => sections::place_odd_copy(removed, &before, &after),
            (None, Some(added)) => sections::place_odd_copy(added, &after, &before),
            _ => {}
        }
    }
    changes
}

/// Whether a change only puts index text under other headings.
pub fn is_move(change: &ItemChange) -> bool {
    matches!((&change.before, &change.after), (Some(old), Some(new)) if new.is_moved_from(old))
}

/// The move that it comes to if a repeat of some text is added in one section, and one is then removed in another.
pub fn moved_by_copying(added: &Item, removed: &Item) -> Option<ItemChange> {
    if !added.is_moved_from(removed) || !sections::is_repeat(added) {
        return None;
    }
    let only_copy = |item: &Item| Some(Item { id: item.store.item(item.version), ..item.clone() });
    Some(ItemChange { before: only_copy(removed), after: only_copy(added) })
}

/// As [`passages::restore`], and what has come under other headings goes back to its section.
fn restored(store: Id, index: &Path, earlier: &str, current: &str, steps: &[Step]) -> String {
    let name = disk::name(index);
    let [before, after] = [earlier, current].map(|text| read(store, &index.into(), text));
    let mut moved: HashSet<Id> = sections::moved(&before, &after, &places(&before, &after));
    if moved.is_empty() {
        return passages::restore(store, name, earlier, current, steps);
    }
    let without = |text: &str, ids: Vec<Id>| {
        let steps: Vec<Step> = ids.into_iter().map(|id| Step { wanted: None, current: Some(id) }).collect();
        if steps.is_empty() { text.to_owned() } else { passages::restore(store, name, text, text, &steps) }
    };
    let mut steps = steps.to_vec();
    let mut lifted = Vec::new();
    for step in &mut steps {
        if step.wanted.is_some_and(|id| moved.remove(&id)) {
            lifted.extend(step.current.take());
        }
    }
    // Text goes back after what it followed, which must not be something that stays in another section.
    // What has only lost its heading is still in its place.
    let present: HashSet<Id> = after.iter().map(|part| part.id).collect();
    let is_elsewhere =
        |part: &&Item| moved.contains(&part.id) && part.headings().iter().all(|id| present.contains(id));
    let wanted = without(earlier, before.iter().filter(is_elsewhere).map(|part| part.id).collect());
    passages::restore(store, name, &wanted, &without(current, lifted), &steps)
}

/// The step that takes a change back.
pub fn step_back(change: &ItemChange) -> Step {
    let id = |side: &Option<Item>| side.as_ref().map(|item| item.id);
    Step { wanted: id(&change.before), current: id(&change.after) }
}

/// Makes some parts of the index as they are in `earlier`, a version of it.
pub fn restore(
    transaction: &mut StoreTransaction,
    index: &Path,
    earlier: &Node,
    steps: &[Step],
) -> Result<()> {
    let current = transaction.node(index)?;
    // A file that a crash filled with NULs holds nothing to keep.
    let is_wrecked = current.is_file() && current.bytes().iter().all(|byte| *byte == 0);
    let text = if is_wrecked { String::new() } else { transaction.text(index)? };
    let restored = restored(transaction.store.id, index, &earlier.decoded(), &text, steps);
    if restored == text {
        Ok(())
    } else if restored != earlier.decoded() {
        transaction.set(index, current.holding(restored))
    } else if current.is_file() && earlier.is_file() {
        transaction.set(index, current.holding(earlier.bytes()))
    } else {
        transaction.set(index, earlier.clone())
    }
}
