//! The item that an id, the start of one, a name or a path stands for.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use memtend_core::disk;
use memtend_core::engine::catalog::Catalog;
use memtend_core::features::display::row;
use memtend_core::features::inbox;
use memtend_core::model::{Id, Item, Kind, Phrase, Refusal};
use memtend_core::text::credential;

use super::{is_start_of, only};
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::focus::Focus;
use crate::print;

/// Which of several items of one name a command means.
#[derive(Clone, Copy, PartialEq)]
pub enum Preferring {
    Live,
    Archived,
    /// Those in the inbox.
    Waiting,
}

fn describe_item(cx: &Context, catalog: &Catalog, item: &Item) -> (Id, String) {
    let mut parts = vec![print::item::place(cx, catalog, item)];
    parts.extend(catalog.store(item.store).map(|store| cx.say(&store.name())));
    parts.extend(item.archived.then(|| cx.word("cli-archived")));
    parts.push(credential::mask(&row::title(catalog, item)));
    (item.id, parts.join(" · "))
}

/// What an item is called, in lower case. A fact has no name: its title is only the start of its text.
fn names_of(catalog: &Catalog, item: &Item) -> Vec<String> {
    let mut names = Vec::from_iter(item.todo().and_then(|todo| todo.todo_id.clone()));
    if item.kind.is_file() || matches!(item.kind, Kind::Entity | Kind::Document) {
        names.extend([item.title.clone(), row::title(catalog, item)]);
    }
    if matches!(item.kind, Kind::Note | Kind::Index | Kind::Instructions) {
        let file = disk::name(&item.path);
        names.extend([file.into(), file.trim_end_matches(".md").into()]);
    }
    names.iter().map(|name| name.to_lowercase()).collect()
}

/// Every item that can be named. Making it reads every store, which a whole id does not need.
struct Directory<'a> {
    catalog: &'a Catalog,
    all: Vec<&'a Item>,
    waiting: HashSet<Id>,
    by_name: HashMap<String, Vec<&'a Item>>,
}

impl<'a> Directory<'a> {
    fn new(catalog: &'a Catalog, waiting: &'a [Item]) -> Self {
        let mut all = catalog.items_in(|_| true);
        // What an agent deleted or proposes is in no store.
        all.extend(waiting.iter().filter(|item| catalog.item(item.id).is_err()));
        let mut by_name = HashMap::<String, Vec<&Item>>::new();
        for item in &all {
            for name in names_of(catalog, item) {
                by_name.entry(name).or_default().push(item);
            }
        }
        Self { catalog, all, waiting: waiting.iter().map(|item| item.id).collect(), by_name }
    }

    /// Those of that name or at that path that are likeliest to be meant.
    fn named(&self, cx: &Context, name: &str, preferring: Preferring) -> Result<Vec<&'a Item>> {
        let mut named = self.by_name.get(&name.to_lowercase()).cloned().unwrap_or_default();
        let path: PathBuf = disk::absolute(&cx.home.expand(name));
        if path.is_file() {
            let paths = [disk::real(&path), path];
            let is_at = |item: &&Item| item.kind.is_file() && paths.iter().any(|path| **path == *item.path);
            let at: Vec<&Item> = self.all.iter().copied().filter(is_at).collect();
            if !at.is_empty() {
                named = at;
            }
        }
        let chosen = super::project(cx, self.catalog)?;
        let here = Focus::here(self.catalog);
        let is_near = |item: &Item| match (chosen, self.catalog.project_of(item)) {
            (Some(chosen), project) => project.is_none_or(|project| project.id == chosen),
            (None, _) => cx.options.all_projects || here.covers_item(item),
        };
        let is_stored = |item: &Item| self.catalog.item(item.id).is_ok();
        let is_preferred = |item: &Item| match preferring {
            Preferring::Live => !item.archived && is_stored(item),
            Preferring::Archived => item.archived,
            Preferring::Waiting => self.waiting.contains(&item.id),
        };
        // This project's comes first even if it is archived, so that a repeated command does not go on to another's.
        keep_if_any(&mut named, is_near);
        keep_if_any(&mut named, is_preferred);
        Ok(named)
    }

    fn find(&self, cx: &Context, name: &str, preferring: Preferring) -> Result<Id> {
        let mut matches = self.named(cx, name, preferring)?;
        if name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            matches.extend(self.all.iter().filter(|item| is_start_of(item.id, name)));
        }
        let mut seen = HashSet::new();
        matches.retain(|item| seen.insert(item.id));
        let found = only(name, matches, |item| describe_item(cx, self.catalog, item))?;
        let unknown = || Failure::from(Refusal::NotFound { id: name.into() });
        found
            .map(|item| item.id)
            .ok_or_else(|| unknown().saying(Phrase::new("cli-no-such-item").with("name", name)))
    }
}

fn keep_if_any(items: &mut Vec<&Item>, is_wanted: impl Fn(&Item) -> bool) {
    if items.iter().any(|item| is_wanted(item)) {
        items.retain(|item| is_wanted(item));
    }
}

/// Each of some names with its item's id. An item that is named twice comes once.
pub fn items_preferring(
    cx: &Context,
    names: Vec<String>,
    preferring: Preferring,
) -> Vec<(String, Result<Id>)> {
    let catalog = cx.session().catalog();
    let waiting = LazyCell::new(|| {
        let snapshot = cx.session().snapshot();
        Vec::from_iter(inbox::everything(&snapshot).map(|pending| pending.item.clone()))
    });
    let directory = LazyCell::new(|| Directory::new(&catalog, &waiting));
    let mut seen = HashSet::new();
    let mut items = Vec::new();
    for name in names {
        let found = name.parse::<Id>().or_else(|_| directory.find(cx, &name, preferring));
        if let Ok(id) = &found
            && !seen.insert(*id)
        {
            continue;
        }
        items.push((name, found));
    }
    items
}

pub fn items(cx: &Context, names: Vec<String>) -> Vec<(String, Result<Id>)> {
    items_preferring(cx, names, Preferring::Live)
}

pub fn item(cx: &Context, name: &str) -> Result<Id> {
    items(cx, vec![name.into()]).remove(0).1
}
