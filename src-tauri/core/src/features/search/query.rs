//! What is searched for: the text as terms and phrases, and the filters.

use jiff::civil::Date;
use serde::Deserialize;
use ts_rs::TS;

use super::haystack::is_gap;
use super::question::Question;
use crate::engine::catalog::Catalog;
use crate::features::display::row::Span;
use crate::model::{Details, Id, Item, Kind, Role, Store};
use crate::text::fold;

const QUOTES: [char; 5] = ['"', '“', '”', '「', '」'];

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
    /// Whether to use the model, if there is one. Left out, it is waited for only if words find nothing.
    pub meaning: Option<bool>,
    #[serde(flatten)]
    pub span: Span,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Some folded text as one term.
fn phrase(text: &str) -> Option<String> {
    let phrase = words(text).collect::<Vec<_>>().join(" ");
    (!phrase.is_empty()).then_some(phrase)
}

impl SearchQuery {
    /// Each word outside quotes and each phrase inside them, folded.
    pub(super) fn terms(&self) -> Vec<String> {
        let mut terms = Vec::new();
        for (nth, part) in fold(&self.text).split(QUOTES).enumerate() {
            let is_quoted = nth % 2 == 1;
            if is_quoted {
                terms.extend(phrase(part));
            } else {
                terms.extend(words(part).map(String::from));
            }
        }
        terms
    }

    /// The terms that are in quotes.
    pub(super) fn phrases(&self) -> Vec<String> {
        fold(&self.text).split(QUOTES).skip(1).step_by(2).filter_map(phrase).collect()
    }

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
    pub(super) fn narrows(&self) -> bool {
        let Self { kind, item_type, branch, since, until, project, .. } = self;
        (kind, item_type, branch, since, until, project) != (&None, &None, &None, &None, &None, &None)
    }

    pub(super) fn admits(&self, catalog: &Catalog, item: &Item) -> bool {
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
