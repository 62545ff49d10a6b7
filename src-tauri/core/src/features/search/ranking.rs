//! Which items a query finds, and in what order: exact matches, and then the best of the others.

use std::collections::HashSet;

use super::blend::{Inexact, blend};
use super::exact::{Scored, Spread, exact_matches, rank};
use super::meaning::Nearness;
use super::partial::{MOST_INEXACT, Partial, Wanted, partial_matches};
use super::question::Question;
use super::snippet::{self, Sought};
use super::{Hit, Match, SearchQuery, prefilter, spelling};
use crate::engine::catalog::{Catalog, Reading};
use crate::features::display::row::{self, Row, Span};
use crate::model::{Id, Item};

/// The cosine that a result needs to be listed by meaning alone. It is low, since true answers can have less than
/// chance ones. Beside exact matches of a few words, only what is plainly near is added.
const LEAST_COSINE: f32 = 0.15;
const LEAST_COSINE_BESIDE_EXACT: f32 = 0.55;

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
    let mut question = if query.is_exact() { Question::default() } else { Question::of(&query.text) };
    let mut search = Search { catalog, query, wanted, with_phrases: None };
    let mut terms = query.terms();
    let likely = search.likely_readings(&question, &terms);
    // Any long note has "how", "do" and "we" somewhere, and would come before the line that answers.
    let spread = if question.is_sentence { Spread::OnePassage } else { Spread::WholeItem };
    let mut exact = search.exact(&likely, &terms, spread);

    let phrases = query.phrases();
    if question.is_sentence && !phrases.is_empty() {
        search.with_phrases = Some(ids(&search.exact(&likely, &phrases, Spread::WholeItem)));
    }
    let is_answered = !exact.is_empty() && !question.is_sentence;
    let mut partials = if !is_answered && question.has_parts() {
        partial_matches(catalog, &search.readings(), &mut question, Wanted::Best, search.besides(&exact))
    } else if exact.len() < MOST_INEXACT && question.has_other_forms() {
        partial_matches(catalog, &likely, &mut question, Wanted::Complete, search.besides(&exact))
    } else {
        Vec::new()
    };

    let mut corrected = false;
    if exact.is_empty() && may_be_misspelt(&question, &partials) {
        let readings = search.readings();
        if let Some(respelt) = spelling::respelt(&readings, &terms) {
            exact = search.exact(&readings, &respelt, spread);
            if !exact.is_empty() {
                terms = respelt;
                corrected = true;
                partials.clear();
            }
        }
    }

    let has_room = !query.is_exact() && (question.is_sentence || exact.len() < MOST_INEXACT);
    let inexact = match nearness {
        Some(nearness) if has_room => {
            let least = if is_answered || corrected { LEAST_COSINE_BESIDE_EXACT } else { LEAST_COSINE };
            blend(&question, &partials, nearness.of_items(&search.readings()), least, search.besides(&exact))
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

/// Where one search looks, and which items it may list.
struct Search<'a, 'q, Filter> {
    catalog: &'a Catalog,
    query: &'q SearchQuery,
    wanted: Filter,
    /// If a question quotes phrases: the items that hold them as typed. No other may be listed.
    with_phrases: Option<HashSet<Id>>,
}

impl<'a, Filter: Fn(&Item) -> bool> Search<'a, '_, Filter> {
    fn readings(&self) -> Vec<&'a Reading> {
        self.catalog.load(|store| self.query.covers(store))
    }

    /// Enough of the readings to hold every item that has a form of each word.
    fn likely_readings(&self, question: &Question, terms: &[String]) -> Vec<&'a Reading> {
        if question.is_sentence {
            return self.readings();
        }
        let needed = if question.has_other_forms() { question.starts() } else { terms.to_vec() };
        prefilter::likely(self.catalog, |store| self.query.covers(store), &needed)
    }

    fn exact(&self, readings: &[&'a Reading], terms: &[String], spread: Spread) -> Vec<Scored<'a>> {
        let mut found = exact_matches(self.catalog, self.query, readings, terms, spread);
        found.retain(|(_, item)| (self.wanted)(item));
        found
    }

    /// Tells whether an item may be listed after these exact matches.
    fn besides(&self, exact: &[Scored]) -> impl Fn(&Item) -> bool {
        let listed = ids(exact);
        move |item| {
            (self.query.archived == Some(true) || !item.archived)
                && !listed.contains(&item.id)
                && self.with_phrases.as_ref().is_none_or(|ids| ids.contains(&item.id))
                && self.query.admits(self.catalog, item)
                && (self.wanted)(item)
        }
    }
}

fn ids(found: &[Scored]) -> HashSet<Id> {
    found.iter().map(|(_, item)| item.id).collect()
}

/// A sentence often has a word that no item has, and its other words still find the answer.
fn may_be_misspelt(question: &Question, partials: &[Partial]) -> bool {
    partials.first().is_none_or(|best| !best.is_complete && !question.is_sentence)
}

impl Found<'_> {
    fn inexact(&self, item: &Item) -> Option<&Inexact<'_>> {
        self.inexact.iter().find(|inexact| inexact.item.id == item.id)
    }

    pub fn how(&self, item: &Item) -> Match {
        self.inexact(item).map_or(Match::Exact, |inexact| inexact.how)
    }

    pub fn exact_count(&self) -> usize {
        self.items.len() - self.inexact.len()
    }

    pub fn hit(&self, catalog: &Catalog, item: &Item) -> Hit {
        let row = Row::of(catalog, item);
        let hook = row::listed(catalog, item).map(|listed| listed.hook);
        let how = self.how(item);
        // The small words of a question are not worth marking.
        let is_as_typed = how == Match::Exact && (self.corrected || !self.question.is_sentence);
        let sought = if is_as_typed { Sought::Terms(&self.terms) } else { Sought::Question(&self.question) };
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
