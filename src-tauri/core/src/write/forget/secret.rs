//! What a person means when they ask to forget an item.

use std::cell::LazyCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::sources::{REWORDED, Sources, words};
use crate::catalog::Catalog;
use crate::history::History;
use crate::model::{Can, Id, Item, Kind, OperationId, Refusal, Result, Target};
use crate::owner::ItemChange;
use crate::text::likeness::Shingles;
use crate::text::{credential, fingerprint};

/// A shorter text may be in other items by chance, so only items that say just that are removed.
pub const DISTINCTIVE: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Secret {
    /// These, and items that say the same, go from the stores and the history.
    pub(super) chosen: Vec<Item>,
    /// Their earlier wordings, which go from the history only.
    pub(super) earlier: Vec<Item>,
    /// These are blanked wherever they are quoted.
    pub(super) texts: Vec<String>,
}

/// What one operation did, by item.
struct Changes {
    by_id: HashMap<Id, ItemChange>,
    removed: Sources,
}

impl Changes {
    fn of(all: Vec<ItemChange>) -> Self {
        let removed = Sources::of(all.iter().filter(|change| change.after.is_none()).map(ItemChange::item));
        Self { by_id: all.into_iter().rev().map(|change| (change.item().id, change)).collect(), removed }
    }
}

/// Every version that an item has had, newest first, back through edits, approvals and moves between files.
fn versions(
    catalog: &Catalog,
    history: &History,
    known: &mut HashMap<OperationId, Changes>,
    id: Id,
) -> Result<Vec<Item>> {
    let (mut found, mut next, mut followed) = (Vec::new(), vec![id], HashSet::new());
    while let Some(id) = next.pop().filter(|id| followed.insert(*id)) {
        for (operation, id) in history.lineage(id, usize::MAX)? {
            let changes = match known.entry(operation) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(Changes::of(catalog.item_changes(&history.net_changes(operation)?)))
                }
            };
            let Some(own) = changes.by_id.get(&id) else { continue };
            found.extend(own.after.iter().chain(&own.before).cloned());
            next.extend(own.before.is_none().then(|| changes.removed.of_item(own.item())).flatten());
        }
    }
    Ok(found)
}

impl Secret {
    /// Bare texts, such as a credential.
    pub fn of_texts(texts: Vec<String>) -> Self {
        Self { texts, ..Self::default() }
    }

    /// The items may be live, proposed, or known only to the history. A target's version picks the wording that is meant.
    pub fn of_items(catalog: &Catalog, history: &mut History, targets: &[Target]) -> Result<Self> {
        let (mut secret, marks, mut known) = (Self::default(), history.marks(), HashMap::new());
        for target in targets {
            // What is only proposed is in no store yet, so no file goes with it.
            let proposed = marks.proposal(target.id).map(|proposal| Item {
                kind: Kind::Suggestion,
                store: Id::default(),
                ..proposal.item.clone()
            });
            let live = proposed.or_else(|| catalog.item(target.id).ok().cloned());
            if live.as_ref().is_some_and(|live| !live.can(Can::Forget)) {
                return Err(Refusal::NotAllowed { what: Can::Forget });
            }
            let all: Vec<Item> =
                live.into_iter().chain(versions(catalog, history, &mut known, target.id)?).collect();
            let mut own = all.iter().filter(|item| item.id == target.id).peekable();
            let missing = own.peek().map_or(Refusal::NotFound { id: target.id.into() }, |_| Refusal::Changed);
            let is_meant = |item: &&Item| {
                item.kind == Kind::Suggestion || target.version.is_none_or(|seen| seen == item.version)
            };
            let chosen = own.find(is_meant).ok_or(missing)?.clone();
            let own = LazyCell::new(|| Shingles::of(&words(&chosen)));
            let is_alike =
                |item: &Item| *item == chosen || Shingles::of(&words(item)).likeness(&own) >= REWORDED;
            secret.earlier.extend(all.into_iter().filter(is_alike));
            secret.choose(chosen);
        }
        // A wording that the person has gone back to, or that stands elsewhere too, is theirs to keep.
        let live: HashSet<Id> = catalog
            .load(|_| !secret.earlier.is_empty())
            .iter()
            .flat_map(|reading| reading.fingerprints())
            .copied()
            .collect();
        let chosen: HashSet<&str> = secret.chosen.iter().map(|item| &*item.text).collect();
        secret
            .earlier
            .retain(|item| !live.contains(&fingerprint(&item.text)) || chosen.contains(&*item.text));
        Ok(secret)
    }

    pub fn choose(&mut self, item: Item) {
        // An observation means something only with its entity: others may share "Works at Acme".
        let stands_alone =
            |line: &&str| line.contains(&item.title) || credential::find(line).next().is_some();
        let parts: Vec<&str> = match item.kind {
            Kind::Entity => item.text.lines().filter(stands_alone).collect(),
            _ => [&*item.text].into_iter().chain(item.description()).collect(),
        };
        self.texts.extend(
            parts.into_iter().map(str::trim).filter(|text| text.len() >= DISTINCTIVE).map(String::from),
        );
        self.chosen.push(item);
    }

    /// Every wording that is to go from the history.
    pub(super) fn wordings(&self) -> impl Iterator<Item = &Item> {
        self.chosen.iter().chain(&self.earlier)
    }
}
