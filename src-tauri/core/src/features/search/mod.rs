//! Search over every store: a scan of folded text, so that one Chinese character is found as surely as a word.
//!
//! Items that hold every word as typed come first ([`mod@matches`]). After them, or in their place, come those that hold
//! some of the words or other forms of them ([`mod@partial`]), and with the model, those that are near in meaning.

mod blend;
pub mod calls;
mod haystack;
mod matches;
pub mod meaning;
mod near;
mod partial;
mod question;
mod sieve;
pub(crate) mod snippet;

use std::collections::HashSet;
use std::sync::Arc;

use blend::{Inexact, blend};
use haystack::Haystack;
use jiff::civil::Date;
use matches::{Scored, matches, rank};
use meaning::{Nearness, Pace};
use partial::{Partial, Wanted, partial};
use question::Question;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use snippet::Sought;
pub use snippet::{Marked, marked};
use ts_rs::TS;

use super::display::row;
use super::display::row::{Page, Row, Span};
use crate::engine::Snapshot;
use crate::engine::catalog::{Catalog, Reading};
use crate::model::{Details, Id, Item, Kind, Refusal, Result, Role, Store};
use crate::session::Session;
use crate::text::fold;

const QUOTES: [char; 5] = ['"', '“', '”', '「', '」'];
/// The cosine that a result needs to be listed by meaning alone. It is low, since true answers can have less than
/// chance ones. Beside exact matches of a few words, only what is plainly near is added.
const LEAST_COSINE: f32 = 0.15;
const LEAST_COSINE_BESIDE_EXACT: f32 = 0.55;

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
    /// Only what holds every word as typed.
    pub exact: Option<bool>,
    /// Whether to wait for the model, if there is one. Left out, it is used only once it is loaded.
    pub meaning: Option<bool>,
    #[serde(flatten)]
    pub span: Span,
}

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

/// The matches of a query. As many as its span reaches are in order, best first.
pub struct Found<'a> {
    pub items: Vec<&'a Item>,
    /// Folded.
    pub terms: Vec<String>,
    /// The terms are a near miss of those typed.
    pub corrected: bool,
    question: Question,
    /// The last of `items`.
    inexact: Vec<Inexact<'a>>,
}

fn terms(text: &str) -> Vec<String> {
    let folded = fold(text);
    let parts = folded.split(QUOTES).enumerate();
    let words = |part: &str| {
        part.split(haystack::is_gap).filter(|word| !word.is_empty()).map(String::from).collect::<Vec<_>>()
    };
    let terms =
        parts.flat_map(|(nth, part)| if nth % 2 == 1 { vec![words(part).join(" ")] } else { words(part) });
    terms.filter(|term| !term.is_empty()).collect()
}

/// The terms that were in quotes.
fn phrases(text: &str) -> Vec<String> {
    text.split(QUOTES).skip(1).step_by(2).flat_map(|phrase| terms(&format!("\"{phrase}\""))).collect()
}

impl SearchQuery {
    /// Quotes ask for exact matches too, unless they are part of a question. So does a text with no word in it.
    pub fn is_exact(&self) -> bool {
        let unquoted: String = self.text.split(QUOTES).step_by(2).collect();
        let is_phrase = self.text.contains(QUOTES) && !Question::of(&unquoted).is_sentence;
        self.exact == Some(true) || is_phrase || !self.text.contains(char::is_alphanumeric)
    }

    pub fn covers(&self, store: &Store) -> bool {
        let spans_projects = store.role.spans_projects() || store.role == Role::DailyLog;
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

/// The items that hold every word as typed: by where and how well each matched, then by recency.
pub fn find<'a>(catalog: &'a Catalog, query: &SearchQuery) -> Found<'a> {
    ranked(catalog, &SearchQuery { exact: Some(true), ..query.clone() }, None)
}

/// Exact matches, then the best of the others.
pub fn ranked<'a>(catalog: &'a Catalog, query: &SearchQuery, nearness: Option<&Nearness>) -> Found<'a> {
    ranked_among(catalog, query, nearness, |item| !catalog.survey().hides_entry(item))
}

/// The same, as if there were no items but those that are `wanted`.
pub fn ranked_among<'a>(
    catalog: &'a Catalog,
    query: &SearchQuery,
    nearness: Option<&Nearness>,
    wanted: impl Fn(&Item) -> bool,
) -> Found<'a> {
    let covered = |store: &Store| query.covers(store);
    let exact_matches = |readings: &[&'a Reading], terms: &[String]| {
        let mut found = matches(catalog, query, readings, terms);
        found.retain(|(_, item)| wanted(item));
        found
    };
    let mut terms = terms(&query.text);
    let mut question = if query.is_exact() { Question::default() } else { Question::of(&query.text) };
    let likely = if question.is_sentence {
        catalog.load(covered)
    } else if question.has_other_forms() {
        sieve::likely(catalog, covered, &question.starts())
    } else {
        sieve::likely(catalog, covered, &terms)
    };
    let mut exact = exact_matches(&likely, &terms);

    let is_answered = !exact.is_empty() && !question.is_sentence;
    // A phrase that a question quotes must be there as typed, whatever else is.
    let phrases = if question.is_sentence { phrases(&query.text) } else { Vec::new() };
    let with_phrases = (!phrases.is_empty()).then(|| ids(&exact_matches(&likely, &phrases)));
    let admitted = |item: &Item, exact: &HashSet<Id>| {
        let is_listed = query.archived == Some(true) || !item.archived;
        let has_phrases = with_phrases.as_ref().is_none_or(|ids| ids.contains(&item.id));
        is_listed && has_phrases && !exact.contains(&item.id) && query.admits(catalog, item) && wanted(item)
    };
    let mut partials = Vec::new();
    if !is_answered && question.has_parts() {
        let listed = ids(&exact);
        partials =
            partial(catalog, &catalog.load(covered), &mut question, Wanted::Best, |it| admitted(it, &listed));
    } else if exact.len() < partial::MOST && question.has_other_forms() {
        let listed = ids(&exact);
        partials = partial(catalog, &likely, &mut question, Wanted::Complete, |it| admitted(it, &listed));
    }

    let mut corrected = false;
    if exact.is_empty() && may_be_misspelt(&question, &partials) {
        let all = catalog.load(covered);
        if let Some(near) = respelt(&all, &terms) {
            exact = exact_matches(&all, &near);
            if !exact.is_empty() {
                terms = near;
                corrected = true;
                partials.clear();
            }
        }
    }

    let inexact = match nearness {
        Some(nearness) if !query.is_exact() && (question.is_sentence || exact.len() < partial::MOST) => {
            let listed = ids(&exact);
            let least = if is_answered { LEAST_COSINE_BESIDE_EXACT } else { LEAST_COSINE };
            blend(&partials, nearness.of_items(&catalog.load(covered)), least, |it| admitted(it, &listed))
        }
        _ => partials.iter().map(Inexact::from).collect(),
    };

    let Span { offset, limit, find } = query.span;
    // The item to be found may be anywhere in the order, so then every match is ranked.
    let limit = if find.is_some() { usize::MAX } else { limit.unwrap_or(usize::MAX) };
    rank(&mut exact, limit.saturating_add(offset.unwrap_or(0)));
    let items = exact.into_iter().map(|(_, item)| item).chain(inexact.iter().map(|it| it.item)).collect();
    Found { items, terms, corrected, question, inexact }
}

fn ids(found: &[Scored]) -> HashSet<Id> {
    found.iter().map(|(_, item)| item.id).collect()
}

/// A sentence often has a word that no item has, and its other words still find the answer.
fn may_be_misspelt(question: &Question, partials: &[Partial]) -> bool {
    partials.first().is_none_or(|best| !best.is_complete && !question.is_sentence)
}

/// The terms, with the likeliest spelling for each that occurs nowhere. None if that changes none.
fn respelt(readings: &[&Reading], terms: &[String]) -> Option<Vec<String>> {
    let haystacks = haystacks(readings);
    let texts: Vec<&str> = haystacks.iter().map(|haystack| haystack.text()).collect();
    let near: Vec<String> =
        terms.iter().map(|term| near::spelling(&texts, term).unwrap_or_else(|| term.clone())).collect();
    (near != terms).then_some(near)
}

impl Found<'_> {
    fn inexact(&self, item: &Item) -> Option<&Inexact<'_>> {
        self.inexact.iter().find(|inexact| inexact.item.id == item.id)
    }

    pub fn how(&self, item: &Item) -> Match {
        self.inexact(item).map_or(Match::Exact, |inexact| inexact.how)
    }

    pub fn hit(&self, catalog: &Catalog, item: &Item) -> Hit {
        let row = Row::of(catalog, item);
        let hook = row::listed(catalog, item).map(|listed| listed.hook);
        let how = self.how(item);
        let sought =
            if how == Match::Exact { Sought::Terms(&self.terms) } else { Sought::Question(&self.question) };
        let nearest = self.inexact(item).and_then(|inexact| inexact.passage);
        let passage = nearest.unwrap_or_else(|| snippet::best_passage(item, hook.as_deref(), sought));
        Hit {
            marked_title: snippet::marked_by(&row.title, sought),
            snippet: snippet::of(passage, sought),
            how,
            row,
        }
    }

    pub fn instead(&self) -> Option<String> {
        self.corrected.then(|| self.terms.join(" "))
    }
}

/// A page of results by words alone.
pub fn search(snapshot: &Snapshot, query: &SearchQuery) -> Results {
    results(&snapshot.catalog, query, None)
}

fn results(catalog: &Catalog, query: &SearchQuery, nearness: Option<&Nearness>) -> Results {
    let found = ranked(catalog, query, nearness);
    let page = query.span.page(&found.items, |item| item.id, |item| found.hit(catalog, item));
    Results { page, instead: found.instead(), trouble: None }
}

impl Session {
    /// What a query of the window's means, if there is a model and the query allows for it.
    pub(crate) fn nearness_for(
        &self,
        catalog: &Arc<Catalog>,
        query: &SearchQuery,
    ) -> Result<Option<Nearness>> {
        let pace = match query.meaning {
            _ if query.is_exact() => return Ok(None),
            Some(false) => return Ok(None),
            Some(true) => Pace::Window,
            None => Pace::IfLoaded,
        };
        self.meaning().nearness(catalog, |_| true, &[&query.text], pace)
    }

    /// A page of results for the window.
    pub fn search(&self, query: &SearchQuery) -> Results {
        let catalog = self.catalog();
        match self.nearness_for(&catalog, query) {
            Ok(nearness) => results(&catalog, query, nearness.as_ref()),
            Err(trouble) => Results { trouble: Some(trouble), ..results(&catalog, query, None) },
        }
    }
}

/// Folds every store's text ahead of the first key press.
pub fn prepare(catalog: &Catalog) {
    haystacks(&catalog.load(|_| true));
}
