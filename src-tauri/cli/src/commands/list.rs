use memtend_core::features::library;
use memtend_core::features::library::ItemQuery;
use memtend_core::model::{Item, Kind, Phrase, Store};

use crate::context::Context;
use crate::failure::Result;
use crate::focus::Focus;
use crate::input::one_of;
use crate::names;
use crate::print::item;

pub const KINDS: &[&str] = &[
    "note",
    "fact",
    "log",
    "suggestion",
    "todo",
    "skill",
    "entity",
    "document",
    "scratch",
    "instructions",
    "rule",
    "index",
    "index_text",
];

/// List items, store by store and newest first
#[derive(clap::Args)]
pub struct List {
    #[arg(long, value_parser = one_of::<Kind>(KINDS))]
    kind: Option<Kind>,
    /// A name such as memory, key or notes; an id; or a path
    #[arg(long)]
    store: Option<String>,
    /// Archived items too
    #[arg(long)]
    archived: bool,
}

impl List {
    pub fn run(self, cx: &Context) -> Result {
        let catalog = cx.session().catalog();
        let project = names::project(cx, &catalog)?;
        let mut stores: Vec<&Store> = match &self.store {
            Some(name) => names::stores(cx, &catalog, name)?,
            None => catalog.stores().collect(),
        };
        let is_place_named = self.store.as_deref().is_some_and(|name| names::role(name).is_none());
        stores.sort_by_key(|store| {
            (store.project.as_ref().map(|one| (one.name.to_lowercase(), one.id)), store.role)
        });
        let rank: std::collections::HashMap<_, _> =
            stores.iter().zip(0..).map(|(store, at)| (store.id, at)).collect();

        let mut items: Vec<&Item> = Vec::new();
        for archived in [false].into_iter().chain(self.archived.then_some(true)) {
            let query =
                ItemQuery { project, kind: self.kind, archived: Some(archived), ..ItemQuery::default() };
            items.extend(library::list_in(&catalog, &query, |store| rank.contains_key(&store.id)));
        }
        let focus = Focus::of(cx, &catalog);
        let elsewhere = focus.narrow(&mut items, |focus, one| is_place_named || focus.covers_item(one));
        cx.session().recall_titles(&catalog, items.iter().copied())?;
        items.sort_by_key(|item| rank.get(&item.store));

        // A file that gave no items must not pass for an empty one.
        let was_read = |store: &Store| {
            rank.contains_key(&store.id)
                && self.kind.is_none_or(|kind| store.role.kind() == kind)
                && (project.is_none() || store.project_id() == project)
        };
        for reading in catalog.load(was_read).into_iter().filter(|reading| reading.items.is_empty()) {
            if let Some(finding) = reading.findings.first() {
                cx.warn(&finding.message);
            }
        }
        cx.print_list(items.iter().map(|one| item::json(&catalog, one)), |page| {
            page.summary(&Phrase::new("count-item").with("count", items.len()));
            elsewhere.mention(page);
            // A store that serves every project is listed in parts, each with its project.
            let mut items = items.clone();
            items.sort_by_cached_key(|one| catalog.project_of(one).map(|it| (it.name.to_lowercase(), it.id)));
            page.table(item::by_store(cx, &catalog, &items, |one| item::row(cx, one)));
        })
    }
}
