//! The same checks on what waits in the inbox, and what each arrival would replace.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::readers::reach_one_agent;
use super::repository::Repository;
use super::rows::DoubtRow;
use super::{Doubt, DoubtKind, confirmed, conflicts, findings, sentences};
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, Snapshot};
use crate::features::display::masked::masked_row;
use crate::features::display::row::Row;
use crate::features::duplicates::{alike, covers_from};
use crate::features::inbox::{Pending, Why, review};
use crate::model::{Approval, Can, Id, Item, Phrase, Result, Role, Store, Target};
use crate::text::agreement::Claim;

/// What speaks against an arrival, and what it would make needless.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct ArrivalCheck {
    pub doubts: Vec<DoubtRow>,
    /// Items that say only what it contradicts or repeats, and whose agents would all be given it.
    pub replaces: Vec<Row>,
}

/// Where the arrival is or would go, if it brings words that an agent would take for true.
fn store_of<'a>(snapshot: &'a Snapshot, pending: &Pending) -> Option<&'a Store> {
    let brings_words = matches!(pending.why(), Why::Suggested | Why::Added | Why::Changed | Why::Renamed)
        && pending.proposal.is_none_or(|proposal| proposal.intent.brings_text());
    let store = match pending.saved {
        Some(_) => snapshot.catalog.store(pending.item.store).ok(),
        None => review::destination(snapshot, pending),
    };
    store.filter(|store| brings_words && super::is_checked(store))
}

/// What is remembered that is like an arrival, and the instruction files that may apply where it goes.
fn others<'a>(snapshot: &'a Snapshot, pending: &Pending, store: &Store) -> Vec<&'a Item> {
    let catalog = &*snapshot.catalog;
    let is_memory = |it: &Store| super::is_checked(it) && it.role != Role::Instructions;
    let applies = |it: &Store| {
        it.role == Role::Instructions && (it.project.is_none() || it.project_id() == store.project_id())
    };
    let alike =
        alike::all_alike(catalog, pending.item).into_iter().filter_map(|it| catalog.item(it.row.id).ok());
    let mut others: Vec<&Item> = alike.filter(|it| catalog.store(it.store).is_ok_and(is_memory)).collect();
    others.extend(catalog.items_in(applies));
    let own = [Some(pending.item), pending.before()];
    let is_its_file = |other: &Item| other.kind.is_file() && other.path == pending.item.path;
    others.retain(|other| !is_its_file(other) && own.iter().flatten().all(|it| it.id != other.id));
    others
}

fn conflicts_of<'a>(
    snapshot: &Snapshot,
    item: &Item,
    store: &Store,
    others: &[&'a Item],
) -> Vec<(&'a Item, Doubt)> {
    let own = sentences::of(&snapshot.catalog, item);
    let conflict = |&other: &&'a Item| {
        let doubt = conflicts::between(&own, &sentences::of(&snapshot.catalog, other))?;
        if !reach_one_agent(
            &snapshot.catalog,
            [(item, store), (other, snapshot.catalog.store(other.store).ok()?)],
        ) {
            return None;
        }
        let is_answered = confirmed::when_answered(snapshot, &doubt).is_some();
        (!is_answered && !doubt.quotes_a_credential(&[item, other])).then_some((other, doubt))
    };
    others.iter().filter_map(conflict).collect()
}

/// The items that an arrival contradicts.
pub fn contradicted(snapshot: &Snapshot, pending: &Pending) -> Vec<Id> {
    let Some(store) = store_of(snapshot, pending) else { return Vec::new() };
    let others = others(snapshot, pending, store);
    conflicts_of(snapshot, pending.item, store, &others).into_iter().map(|(other, _)| other.id).collect()
}

pub fn check(snapshot: &Snapshot, pending: &Pending) -> ArrivalCheck {
    let Some(store) = store_of(snapshot, pending) else { return ArrivalCheck::default() };
    let (catalog, item) = (&*snapshot.catalog, pending.item);
    let others = others(snapshot, pending, store);
    let conflicts = conflicts_of(snapshot, item, store, &others);

    let claim = |it: &Item| Claim::of(&it.text, "");
    let own = claim(item);
    let is_replaced = |other: &&Item| {
        let is_needless = conflicts.iter().any(|(it, _)| it.id == other.id) || own.agrees_with(&claim(other));
        other.can(Can::Archive)
            && sentences::says_one_thing(other)
            && is_needless
            && covers_from(catalog, store, item, other)
    };
    let replaces =
        others.iter().copied().filter(is_replaced).map(|other| masked_row(catalog, other)).collect();

    let repository = store.project.as_deref().and_then(Repository::of);
    let mut alone = findings::check_item(snapshot, &sentences::of(catalog, item), repository.as_ref());
    let is_settled = |doubt: &Doubt| pending.saved.is_some() && confirmed::settles(snapshot, doubt);
    alone.retain(|doubt| !is_settled(doubt) && !doubt.quotes_a_credential(&[item]));
    let doubts = conflicts.into_iter().map(|(_, doubt)| doubt).chain(alone);
    let mut doubts: Vec<DoubtRow> = doubts.map(|doubt| DoubtRow::of(snapshot, &doubt, Some(item))).collect();
    doubts.sort_by_key(|doubt| doubt.kind != DoubtKind::Conflict);
    ArrivalCheck { doubts, replaces }
}

/// Approves or keeps an arrival and archives what it replaces: all of it, or nothing.
#[derive(Clone, Debug, Deserialize, TS)]
pub struct Replacement {
    pub approval: Approval,
    pub outdated: Vec<Target>,
}

impl Steps for Replacement {
    fn ids(&self) -> Vec<Id> {
        vec![self.approval.target.id]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        // First, so that a store that is full has room, and one that refuses a repeat has none.
        let mut archived = Vec::new();
        for &target in &self.outdated {
            archived.push(planner.archive(target)?.item);
        }
        let made = planner.approve(&self.approval)?;
        let summary = Phrase::new("operation-replaced").with("first", planner.tally.summary());
        planner.tally.instead = Some(summary.with("count", archived.len()));
        Ok(made)
    }
}
