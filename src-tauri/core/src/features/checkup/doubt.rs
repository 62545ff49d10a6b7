//! One reason to doubt what is remembered, with its evidence.

use std::collections::HashSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::confirmed::words_of;
use super::repository::Commit;
use super::sentences::Sentence;
use crate::engine::catalog::Catalog;
use crate::features::display::masked::masker_of;
use crate::features::health::Diagnosis;
use crate::features::health::duplicates::is_by_meaning;
use crate::model::{Id, Item, Part, Phrase, name_of};
use crate::text::agreement::contradiction::Difference;
use crate::text::exact;

/// The most doubtful first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum DoubtKind {
    Conflict,
    Expired,
    Finished,
    Gone,
    Duplicate,
    Unread,
    /// Nothing speaks against it, and nobody has said that it is true.
    Unconfirmed,
}

/// A sentence that is in doubt.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Side {
    pub item: Id,
    pub part: Part,
    /// Just as it stands in that part. Empty if the whole item is meant.
    pub text: String,
    /// The words of it that are in doubt, or none.
    pub words: String,
    /// The commit that overtook them.
    pub commit: Option<Commit>,
    /// The name that a file has now.
    pub renamed_to: Option<String>,
}

impl Side {
    pub(super) fn of(sentence: &Sentence, words: &str) -> Self {
        let text = sentence.text.to_string();
        Self { part: sentence.part, text, words: words.into(), ..Self::whole(sentence.item) }
    }

    pub(super) fn whole(item: &Item) -> Self {
        Self {
            item: item.id,
            part: Part::Text,
            text: String::new(),
            words: String::new(),
            commit: None,
            renamed_to: None,
        }
    }

    /// All of its item is in doubt, and no one sentence.
    pub fn is_whole(&self) -> bool {
        self.text.is_empty()
    }
}

#[derive(Clone, Debug)]
pub struct Doubt {
    /// The same for as long as the same sentences are in doubt, whatever else changes in their items.
    pub id: Id,
    pub kind: DoubtKind,
    pub project: Option<Id>,
    pub message: Phrase,
    pub sides: Vec<Side>,
    /// Of a conflict.
    pub difference: Option<Difference>,
    /// Of duplicates: the group, with the way to merge it.
    pub group: Option<Box<Diagnosis>>,
    /// When the evidence arose. What the person confirmed before that is in doubt again.
    pub(super) since: Option<Timestamp>,
    /// Among doubts of one kind, a heavier one comes first.
    pub(super) weight: usize,
    pub(super) key: Key,
}

/// What a confirmation is kept under. It names no item, so it outlasts a rename and holds on another machine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    pub store: Id,
    /// A hash of the words that were confirmed.
    pub words: Id,
}

/// `wordings` are the hash and the store of each side.
fn key_of(kind: DoubtKind, mut wordings: Vec<(Id, Id)>) -> Key {
    wordings.sort();
    let words = wordings.iter().fold(Id::of(name_of(kind)), |words, (wording, _)| words.join(*wording));
    Key { store: wordings[0].1, words }
}

impl Doubt {
    pub(super) fn new(kind: DoubtKind, message: Phrase, sides: Vec<(&Item, Side)>) -> Self {
        let key =
            key_of(kind, sides.iter().map(|(item, side)| (exact::id(&side.text), item.store)).collect());
        let mut items: Vec<Id> = sides.iter().map(|(item, _)| item.id).collect();
        items.sort();
        Self {
            id: items.into_iter().fold(key.words, Id::join),
            kind,
            project: None,
            message,
            sides: sides.into_iter().map(|(_, side)| side).collect(),
            difference: None,
            group: None,
            since: None,
            weight: 0,
            key,
        }
    }

    /// A doubt about all of an item, which goes by the item's own id.
    pub(super) fn of_whole(catalog: &Catalog, kind: DoubtKind, message: Phrase, item: &Item) -> Self {
        Self {
            id: item.id,
            project: catalog.project_of(item).map(|project| project.id),
            key: Key { store: item.store, words: words_of(catalog, item) },
            ..Self::new(kind, message, vec![(item, Side::whole(item))])
        }
    }

    pub(super) fn unconfirmed(catalog: &Catalog, item: &Item) -> Self {
        Self::of_whole(catalog, DoubtKind::Unconfirmed, Phrase::new("doubt-unconfirmed"), item)
    }

    pub(super) fn duplicate(catalog: &Catalog, group: Diagnosis) -> Option<Self> {
        let items = group.items.iter().map(|&id| catalog.item(id).ok()).collect::<Option<Vec<_>>>()?;
        let sides = items.iter().map(|&item| (item, Side::whole(item))).collect();
        let projects: HashSet<Id> =
            items.iter().filter_map(|item| Some(catalog.project_of(item)?.id)).collect();
        let message = match projects.len() {
            _ if is_by_meaning(&group) => group.finding.message.clone(),
            0 | 1 => Phrase::new("doubt-duplicate").with("count", items.len()),
            count => Phrase::new("doubt-repeated").with("count", count),
        };
        let wordings = items.iter().map(|item| (words_of(catalog, item), item.store)).collect();
        let doubt = Self::new(DoubtKind::Duplicate, message, sides);
        Some(Self {
            id: group.id,
            key: key_of(DoubtKind::Duplicate, wordings),
            project: items.iter().find_map(|item| catalog.project_of(item)).map(|project| project.id),
            weight: items.len(),
            group: Some(Box::new(group)),
            ..doubt
        })
    }

    /// Each item once, in the order of the sides.
    pub fn items(&self) -> Vec<Id> {
        let mut items: Vec<Id> = self.sides.iter().map(|side| side.item).collect();
        items.dedup();
        items
    }

    /// Those of its items that are still there.
    pub fn items_in<'a>(&self, catalog: &'a Catalog) -> Vec<&'a Item> {
        self.items().into_iter().filter_map(|id| catalog.item(id).ok()).collect()
    }

    /// A credential is a finding of Health's, and is never quoted here.
    pub(super) fn quotes_a_credential(&self, items: &[&Item]) -> bool {
        let masker = masker_of(items.iter().copied());
        self.sides.iter().any(|side| masker.mask(&side.text) != side.text)
    }

    /// Duplicates may be spread over several projects.
    pub fn is_in(&self, catalog: &Catalog, project: Id) -> bool {
        let is_there = |item: &&Item| catalog.project_of(item).is_some_and(|it| it.id == project);
        self.project == Some(project) || self.group.is_some() && self.items_in(catalog).iter().any(is_there)
    }
}
