//! Search over every store: a scan of folded text, so that one Chinese character is found as surely as a word.
//!
//! Items that hold every word as typed come first ([`exact`]). After them, or in their place, come those that hold some
//! of the words or other forms of them ([`partial`]), and with the model, those that are near in [`meaning`].
//! [`ranking`] puts the three together.

mod blend;
pub mod calls;
mod exact;
mod haystack;
pub mod meaning;
mod partial;
mod prefilter;
mod query;
mod question;
mod ranking;
pub(crate) mod snippet;
mod spelling;

use std::sync::Arc;

use haystack::Haystack;
use meaning::Pace;
pub use query::SearchQuery;
pub use ranking::{Found, find, ranked, ranked_among};
use serde::Serialize;
pub use snippet::{Marked, marked};
use ts_rs::TS;

use super::display::row::{Page, Row};
use crate::engine::Snapshot;
use crate::engine::catalog::Catalog;
use crate::model::{Item, Refusal};
use crate::session::Session;

/// How an item was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Match {
    /// It holds every word as typed.
    Exact,
    /// It holds some of the words, or other forms of them.
    Partial,
    Meaning,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Hit {
    #[serde(flatten)]
    pub row: Row,
    pub marked_title: Vec<Marked>,
    pub snippet: Vec<Marked>,
    #[serde(rename = "match")]
    pub how: Match,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Results {
    pub page: Page<Hit>,
    /// Nothing matched as typed, so these are the results for this spelling.
    pub instead: Option<String>,
    /// Why the model could not be used. The results are then by words alone.
    pub trouble: Option<Refusal>,
}

impl Results {
    fn of(catalog: &Catalog, query: &SearchQuery, found: &Found, trouble: Option<Refusal>) -> Self {
        let page = query.span.page(&found.items, |item| item.id, |item| found.hit(catalog, item));
        Self { page, instead: found.instead(), trouble }
    }
}

/// A page of results by words alone.
pub fn search(snapshot: &Snapshot, query: &SearchQuery) -> Results {
    Results::of(&snapshot.catalog, query, &ranked(&snapshot.catalog, query, None), None)
}

impl Session {
    /// What a query of the window's finds, and why the model could not help, if it could not.
    pub(crate) fn found<'a>(
        &self,
        catalog: &'a Arc<Catalog>,
        query: &SearchQuery,
    ) -> (Found<'a>, Option<Refusal>) {
        let meaning = self.meaning();
        let by_words = || ranked(catalog, query, None);
        if query.is_exact() || query.meaning == Some(false) || !meaning.is_set_up() {
            return (by_words(), None);
        }
        if query.meaning.is_none() && !meaning.is_loaded() {
            let found = by_words();
            // An item that was found by meaning must stay in its list after the model has left memory.
            let is_sought = |item: &&Item| query.span.find.is_none_or(|id| id == item.id);
            if found.items.iter().any(is_sought) {
                meaning.prepare(catalog);
                return (found, None);
            }
        }
        match meaning.nearness(catalog, |_| true, &[&query.text], Pace::Window) {
            Ok(nearness) => (ranked(catalog, query, nearness.as_ref()), None),
            Err(trouble) => (by_words(), Some(trouble)),
        }
    }

    /// A page of results for the window.
    pub fn search(&self, query: &SearchQuery) -> Results {
        let catalog = self.catalog();
        let (found, trouble) = self.found(&catalog, query);
        Results::of(&catalog, query, &found, trouble)
    }
}

/// Folds every store's text ahead of the first key press.
pub fn prepare(catalog: &Catalog) {
    Haystack::of_each(&catalog.load(|_| true));
}
