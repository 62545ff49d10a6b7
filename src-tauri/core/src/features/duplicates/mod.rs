//! Notes and facts that say the same thing, in one store or across many.

pub mod alike;
mod matching;
pub mod merge;
mod reworded;

use std::collections::HashSet;

pub use matching::{Group, groups};
use merge::combined;
use serde::Serialize;
use ts_rs::TS;

use super::display::diff;
use super::display::diff::{Fate, Run};
use super::display::masked::{credentials, masked_row, masker_of};
use super::display::row::Row;
use super::search::meaning::Vectors;
use crate::engine::catalog::Catalog;
use crate::model::{Id, Item, Kind, Phrase, Result, Store};

/// Logs and todos repeat themselves by nature, and a graph has findings of its own.
pub fn is_compared(store: &Store) -> bool {
    matches!(store.role.kind(), Kind::Note | Kind::Fact)
}

/// The groups of every store, most alike first. Each begins with the item that is best kept.
pub fn find(catalog: &Catalog) -> Vec<Group<'_>> {
    find_with(catalog, &Vectors::default())
}

/// The same, with the rewordings and translations among the items that have vectors.
pub fn find_with<'a>(catalog: &'a Catalog, vectors: &Vectors) -> Vec<Group<'a>> {
    let mut items = catalog.items_in(is_compared);
    items.retain(|item| item.kind != Kind::Index && !item.archived);
    items.sort_by_cached_key(|item| {
        (catalog.project_of(item).is_some(), std::cmp::Reverse((item.text.len(), item.date)))
    });
    let mut groups = groups(&items);
    if !vectors.is_empty() {
        let grouped: HashSet<Id> = groups.iter().flat_map(|group| &group.items).map(|item| item.id).collect();
        items.retain(|item| !grouped.contains(&item.id));
        groups.extend(reworded::pairs(&items, vectors));
    }
    // A credential is its own finding, and must not be shown here or copied by a merge.
    for group in &mut groups {
        group.items.retain(|item| credentials(item).is_empty());
    }
    groups.retain(|group| group.items.len() > 1);
    groups.sort_by_key(|group| (std::cmp::Reverse(group.percent), group.items[0].id));
    groups
}

/// Several plugins may serve one agent. A label marks a subagent's or a profile's own store.
pub fn has_same_agent(catalog: &Catalog, a: &Store, b: &Store) -> bool {
    let agent =
        |store: &Store| catalog.survey().open_store(store.id).ok().map(|open_store| open_store.owner.host());
    a.label == b.label && agent(a) == agent(b)
}

/// Whether every agent that is given `other` is given `kept` too.
pub fn covers(catalog: &Catalog, kept: &Item, other: &Item) -> bool {
    catalog.store(kept.store).is_ok_and(|ours| covers_from(catalog, ours, kept, other))
}

/// The same, were `kept` in the store `ours`.
pub fn covers_from(catalog: &Catalog, ours: &Store, kept: &Item, other: &Item) -> bool {
    let Ok(theirs) = catalog.store(other.store) else { return false };
    let branches = |item: &Item| item.tags().map(|tags| tags.branches.clone()).unwrap_or_default();
    let (on, needed) = (branches(kept), branches(other));
    let is_withheld = Item::is_dsh_only;
    has_same_agent(catalog, ours, theirs)
        && (!is_withheld(kept) || is_withheld(other))
        && (ours.project.is_none() || ours.project_id() == theirs.project_id())
        && (on.is_empty() || !needed.is_empty() && needed.iter().all(|branch| on.contains(branch)))
}

/// One of several alike items, as it stands beside the one that would be kept.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Twin {
    pub row: Row,
    pub text: String,
    /// Of the one that is kept: its text with what only the others say.
    pub combined: Option<String>,
    /// Its text, in which `added` marks the words that the one beside it lacks.
    pub runs: Vec<Run>,
    /// Who would no longer be told this, were it archived.
    pub caution: Option<Phrase>,
}

pub fn twins(catalog: &Catalog, items: &[Id], keep: Id) -> Result<Vec<Twin>> {
    let kept = catalog.item(keep)?;
    let items = items.iter().map(|&id| catalog.item(id)).collect::<Result<Vec<_>>>()?;
    let masker = masker_of(items.iter().copied());
    let twin = |item: &&Item| {
        let beside = if item.id == keep { items.iter().find(|it| it.id != keep) } else { None };
        let mut runs = diff::words(&masker.mask(&beside.unwrap_or(&kept).text), &masker.mask(&item.text));
        runs.retain(|run| run.fate != Fate::Removed);
        let uncovered = catalog.store(item.store).ok().filter(|_| !covers(catalog, kept, item));
        let caution = uncovered.map(|store| {
            Phrase::new("merge-caution").with("agent", &*store.owner).with("place", store.place())
        });
        Twin {
            row: masked_row(catalog, item),
            text: item.text.clone(),
            combined: (item.id == keep).then(|| combined(item, &items)),
            runs,
            caution,
        }
    };
    Ok(items.iter().map(twin).collect())
}
