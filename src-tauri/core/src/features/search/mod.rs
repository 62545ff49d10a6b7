//! Search over every store: a scan of folded text, so that one Chinese character is found as surely as a word.

pub mod calls;
mod haystack;
mod matches;
mod near;
mod sieve;
mod snippet;

use std::sync::Arc;

use haystack::Haystack;
use jiff::civil::Date;
use matches::{matches, rank};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
pub use snippet::{Marked, marked};
use ts_rs::TS;

use super::display::row;
use super::display::row::{Page, Row, Span};
use crate::engine::Snapshot;
use crate::engine::catalog::{Catalog, Reading};
use crate::model::{Details, Id, Item, Kind, Role, Store};
use crate::text::fold;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct SearchQuery {
    /// Words, in any order, and phrases in quotes. With none, the filters alone choose.
    pub text: String,
    pub project: Option<Id>,
    pub owner: Option<String>,
    /// Only these stores.
    pub stores: Option<Vec<Id>>,
    pub kind: Option<Kind>,
    /// A note's or an entity's type.
    pub item_type: Option<String>,
    /// What is limited to this branch, or was written on it.
    pub branch: Option<String>,
    #[ts(optional, type = "string")]
    pub since: Option<Date>,
    #[ts(optional, type = "string")]
    pub until: Option<Date>,
    /// The archives too.
    pub archived: Option<bool>,
    #[serde(flatten)]
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Hit {
    #[serde(flatten)]
    pub row: Row,
    pub marked_title: Vec<Marked>,
    pub snippet: Vec<Marked>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Results {
    pub page: Page<Hit>,
    /// Nothing matched as typed, so these are the results for this spelling.
    pub instead: Option<String>,
}

/// The matches of a query. As many as its span reaches are in order, best first.
pub struct Found<'a> {
    pub items: Vec<&'a Item>,
    /// Folded.
    pub terms: Vec<String>,
    /// The terms are a near miss of those typed.
    pub corrected: bool,
}

fn terms(text: &str) -> Vec<String> {
    let folded = fold(text);
    let parts = folded.split(['"', '“', '”', '「', '」']).enumerate();
    let words = |part: &str| {
        part.split(haystack::is_gap).filter(|word| !word.is_empty()).map(String::from).collect::<Vec<_>>()
    };
    let terms =
        parts.flat_map(|(nth, part)| if nth % 2 == 1 { vec![words(part).join(" ")] } else { words(part) });
    terms.filter(|term| !term.is_empty()).collect()
}

impl SearchQuery {
    fn covers(&self, store: &Store) -> bool {
        let spans_projects = matches!(store.role, Role::Suggestions | Role::DailyLog);
        self.stores.as_ref().is_none_or(|stores| stores.contains(&store.id))
            && self.owner.as_ref().is_none_or(|owner| store.owner.eq_ignore_ascii_case(owner))
            && self
                .kind
                .is_none_or(|kind| store.role.kind() == kind || matches!(kind, Kind::Index | Kind::IndexText))
            && (self.project.is_none() || store.project_id() == self.project || spans_projects)
    }

    /// Whether [`SearchQuery::admits`] has anything to check.
    fn narrows(&self) -> bool {
        let Self { kind, item_type, branch, since, until, project, .. } = self;
        (kind, item_type, branch, since, until, project) != (&None, &None, &None, &None, &None, &None)
    }

    fn admits(&self, catalog: &Catalog, item: &Item) -> bool {
        let item_type = || match &item.details {
            Details::Note(note) => note.note_type.as_deref(),
            Details::Entity(entity) => Some(&*entity.entity_type),
            _ => None,
        };
        let on_branch = |branch: &String| {
            item.tags()
                .is_some_and(|tags| tags.branches.contains(branch) || tags.git.as_ref() == Some(branch))
        };
        let in_project = |id: Id| match item.tags().and_then(|tags| tags.label.as_deref()) {
            Some(label) => catalog
                .survey()
                .projects
                .get(&id)
                .is_some_and(|project| crate::text::label::is_labelled(project, label)),
            None => catalog.project_of(item).is_some_and(|project| project.id == id),
        };
        self.kind.is_none_or(|kind| item.kind == kind || (kind, item.kind) == (Kind::Index, Kind::IndexText))
            && self
                .item_type
                .as_ref()
                .is_none_or(|wanted| item_type().is_some_and(|own| own.eq_ignore_ascii_case(wanted)))
            && self.branch.as_ref().is_none_or(on_branch)
            && self.since.is_none_or(|since| item.date >= Some(since))
            && self.until.is_none_or(|until| item.date.is_some_and(|date| date <= until))
            && self.project.is_none_or(in_project)
    }
}

fn haystacks(readings: &[&Reading]) -> Vec<Arc<Haystack>> {
    readings.par_iter().with_min_len(16).map(|reading| Haystack::of(reading)).collect()
}

/// By where and how well each item matched, then by recency.
pub fn find<'a>(catalog: &'a Catalog, query: &SearchQuery) -> Found<'a> {
    find_among(catalog, query, |item| !catalog.survey().hides_entry(item))
}

/// The same, as if there were no items but those that are `wanted`.
pub fn find_among<'a>(
    catalog: &'a Catalog,
    query: &SearchQuery,
    wanted: impl Fn(&Item) -> bool,
) -> Found<'a> {
    let mut terms = terms(&query.text);
    let mut corrected = false;
    let likely = sieve::likely(catalog, |store| query.covers(store), &terms);
    let mut found = matches(catalog, query, &likely, &terms);
    found.retain(|(_, item)| wanted(item));
    if found.is_empty() {
        let all = catalog.load(|store| query.covers(store));
        let haystacks = haystacks(&all);
        let texts: Vec<&str> = haystacks.iter().map(|haystack| haystack.text()).collect();
        let near: Vec<String> =
            terms.iter().map(|term| near::spelling(&texts, term).unwrap_or_else(|| term.clone())).collect();
        if near != terms {
            found = matches(catalog, query, &all, &near);
            found.retain(|(_, item)| wanted(item));
            terms = near;
            corrected = !found.is_empty();
        }
    }
    let Span { offset, limit, find } = query.span;
    // The item to be found may be anywhere in the order, so then every match is ranked.
    let limit = if find.is_some() { usize::MAX } else { limit.unwrap_or(usize::MAX) };
    rank(&mut found, limit.saturating_add(offset.unwrap_or(0)));
    Found { items: found.into_iter().map(|(_, item)| item).collect(), terms, corrected }
}

impl Found<'_> {
    pub fn hit(&self, catalog: &Catalog, item: &Item) -> Hit {
        let row = Row::of(catalog, item);
        let hook = row::listed(catalog, item).map(|listed| listed.hook);
        let snippet = snippet::of(item, hook.as_deref(), &self.terms);
        Hit { marked_title: marked(&row.title, &self.terms), snippet, row }
    }

    pub fn instead(&self) -> Option<String> {
        self.corrected.then(|| self.terms.join(" "))
    }
}

pub fn search(snapshot: &Snapshot, query: &SearchQuery) -> Results {
    let found = find(&snapshot.catalog, query);
    let page = query.span.page(&found.items, |item| item.id, |item| found.hit(&snapshot.catalog, item));
    Results { page, instead: found.instead() }
}

/// Folds every store's text ahead of the first key press.
pub fn prepare(catalog: &Catalog) {
    haystacks(&catalog.load(|_| true));
}
