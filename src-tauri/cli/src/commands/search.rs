use jiff::civil::Date;
use memtend_core::features::display::row::Span;
use memtend_core::features::origin::ConversationQuery;
use memtend_core::features::search;
use memtend_core::features::search::meaning::{Meaning, Pace};
use memtend_core::features::search::{Marked, Match, SearchQuery};
use memtend_core::model::{Kind, Phrase};
use serde_json::json;

use super::list::KINDS;
use crate::context::Context;
use crate::failure::Result;
use crate::focus::Focus;
use crate::input::one_of;
use crate::names;
use crate::print::{self, Page, Tone, item};

/// Search every store, best match first
#[derive(clap::Args)]
pub struct Search {
    /// A question, some words in any order, or "phrases in quotes"
    #[arg(required = true, value_name = "QUERY")]
    words: Vec<String>,
    /// Only what holds every word as typed
    #[arg(long)]
    exact: bool,
    /// The most matches to print; 0 prints every exact one
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    #[arg(long, value_parser = one_of::<Kind>(KINDS))]
    kind: Option<Kind>,
    /// A name such as memory, key or notes; an id; or a path
    #[arg(long)]
    store: Option<String>,
    /// The program whose files these are, such as "Claude Code"
    #[arg(long, alias = "agent")]
    owner: Option<String>,
    /// A note's or an entity's type
    #[arg(long = "type", value_name = "TYPE")]
    item_type: Option<String>,
    /// What is limited to this branch, or was written on it
    #[arg(long)]
    branch: Option<String>,
    #[arg(long, value_name = "YYYY-MM-DD")]
    since: Option<Date>,
    #[arg(long, value_name = "YYYY-MM-DD")]
    until: Option<Date>,
    /// Archived items too
    #[arg(long)]
    archived: bool,
    /// Search what you and your agents said instead, newest first
    #[arg(long, conflicts_with_all = ["kind", "store", "item_type", "branch", "archived", "exact"])]
    conversations: bool,
}

pub(super) fn highlighted(page: &mut Page, parts: &[Marked]) {
    page.flow(Tone::Plain, "  ");
    for part in parts {
        page.flow(if part.hit { Tone::Caution } else { Tone::Plain }, &part.text.replace(['\r', '\n'], " "));
    }
    page.flow(Tone::Plain, "\n");
}

impl Search {
    pub fn run(self, cx: &Context) -> Result {
        let catalog = cx.session().catalog();
        let stores = self.store.map(|name| names::stores(cx, &catalog, &name)).transpose()?;
        let limit = (self.limit > 0).then_some(self.limit);
        if self.conversations {
            let query = ConversationQuery {
                text: self.words.join(" "),
                project: names::project(cx, &catalog)?,
                agent: self.owner,
                since: self.since,
                until: self.until,
                limit,
            };
            return super::conversations::search(cx, &query);
        }
        let focus = Focus::of(cx, &catalog);
        let query = SearchQuery {
            text: self.words.join(" "),
            project: names::project(cx, &catalog)?,
            owner: self.owner,
            stores: stores.map(|stores| stores.iter().map(|store| store.id).collect()),
            kind: self.kind,
            item_type: self.item_type,
            branch: self.branch,
            since: self.since,
            until: self.until,
            archived: Some(self.archived),
            exact: Some(self.exact || limit.is_none()),
            meaning: None,
            // A project's best matches may be anywhere in the order of all.
            span: Span { limit: if focus.project().is_some() { None } else { limit }, ..Span::default() },
        };
        let mut found = search::ranked(&catalog, &query, None);
        // Where exact matches fill the page, the model could add nothing but a wait.
        if !query.is_exact() && found.exact_count() < self.limit {
            let ask = |meaning: &Meaning| {
                meaning.nearness(&catalog, |store| query.covers(store), &[&query.text], Pace::Command)
            };
            if let Some(nearness) = super::model::if_installed(cx, ask).flatten() {
                found = search::ranked(&catalog, &query, Some(&nearness));
            }
        }
        // What is only known elsewhere still answers the question, and a stray word here must not hide it.
        let mut best = found.items.iter().take(found.exact_count().max(1));
        let is_here = query.stores.is_none() && best.any(|one| focus.covers_item(one));
        let elsewhere = focus.narrow(&mut found.items, |focus, one| !is_here || focus.covers_item(one));
        cx.session().recall_titles(&catalog, found.items.iter().copied())?;
        if let Some(words) = found.instead() {
            cx.warn(&Phrase::new("search-instead").with("words", words));
        }
        let shown = || {
            found.items.iter().take(limit.unwrap_or(usize::MAX)).map(|one| (one, found.hit(&catalog, one)))
        };
        let as_json = shown().map(|(one, hit)| {
            let mut value = item::json(&catalog, one);
            print::extend(&mut value, &json!({ "snippet": hit.snippet, "match": hit.how }));
            value
        });
        cx.print_list(as_json, |page| {
            let total = found.items.len();
            let count = if limit.is_some_and(|limit| limit < total) { "cli-found-more" } else { "cli-found" };
            page.summary(&Phrase::new(count).with("count", total).with("shown", self.limit));
            elsewhere.mention(page);
            for (one, hit) in shown() {
                page.gap();
                page.line([
                    Tone::Name.on(one.id),
                    Tone::Faint.on(format!("{} · {}", cx.say(&hit.row.place), cx.say(&hit.row.store_name))),
                    Tone::Faint.on(one.date.map(|day| cx.day(day)).unwrap_or_default()),
                    Tone::Caution.on(if one.archived { cx.word("cli-archived") } else { String::new() }),
                    Tone::Faint.on(match hit.how {
                        Match::Exact => String::new(),
                        Match::Partial => cx.word("search-match-partial"),
                        Match::Meaning => cx.word("search-match-meaning"),
                    }),
                ]);
                if one.kind.is_file() || matches!(one.kind, Kind::Entity | Kind::Document) {
                    highlighted(page, &hit.marked_title);
                }
                highlighted(page, &hit.snippet);
            }
        })
    }
}
