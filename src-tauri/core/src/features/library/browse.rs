//! The Library's list: by project and by what a thing is, whichever agent keeps it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::loading::{Loaded, Loadings};
use super::{ItemQuery, list};
use crate::engine::catalog::Catalog;
use crate::features::display::row::{Page, Row};
use crate::features::origin::{Age, ItemOrder, Usage};
use crate::model::{Details, Id, Item, Kind, Role};
use crate::session::Session;

/// What a thing is to the person, in the order that the Library shows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// Who the person is, and how they like to work.
    AboutYou,
    Facts,
    Rules,
    Logs,
    /// What has a screen of its own, such as todos and skills.
    Other,
}

impl Category {
    pub fn of(catalog: &Catalog, item: &Item) -> Self {
        if let Details::Note(note) = &item.details
            && matches!(note.note_type.as_deref(), Some("user" | "feedback"))
        {
            return Self::AboutYou;
        }
        match catalog.store(item.store).map(|store| store.role) {
            Ok(Role::AboutYou) => Self::AboutYou,
            Ok(Role::Instructions | Role::Injections) => Self::Rules,
            Ok(Role::Prompts) | Err(_) => Self::Other,
            Ok(role) => match role.kind() {
                Kind::Note | Kind::Fact | Kind::Entity | Kind::Document => Self::Facts,
                Kind::Log => Self::Logs,
                _ => Self::Other,
            },
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(optional_fields)]
pub struct LibraryQuery {
    #[serde(flatten)]
    pub items: ItemQuery,
    /// Only what belongs to no project.
    pub global: Option<bool>,
    pub category: Option<Category>,
    pub owner: Option<String>,
    /// By project and category, if left out.
    pub order: Option<ItemOrder>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LibraryRow {
    #[serde(flatten)]
    pub row: Row,
    pub category: Category,
    /// Absent for an instruction file, which several agents may read.
    pub owner: Option<String>,
    pub age: Option<Age>,
    pub usage: Usage,
    /// Absent where it is not known, or has no meaning.
    pub loaded: Option<Loaded>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LibraryPage {
    pub page: Page<LibraryRow>,
    /// How many rows each category has, of those that have any.
    pub categories: Vec<(Category, usize)>,
    /// Those who keep something here, whichever is chosen.
    pub owners: BTreeSet<String>,
}

fn owner_of<'a>(catalog: &'a Catalog, item: &Item) -> Option<&'a str> {
    let store = catalog.store(item.store).ok()?;
    (store.role != Role::Instructions).then_some(&*store.owner)
}

/// Global first, then the projects by name, and within each by category. Items of one group keep their order.
fn grouped<'a>(catalog: &'a Catalog, items: Vec<&'a Item>) -> Vec<&'a Item> {
    let mut groups = HashMap::<(Option<(&str, Id)>, Category), Vec<&Item>>::new();
    for item in items {
        let project = catalog.project_of(item).map(|project| (&*project.name, project.id));
        groups.entry((project, Category::of(catalog, item))).or_default().push(item);
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_cached_key(|((project, category), _)| {
        (project.map(|(name, id)| (name.to_lowercase(), id)), *category)
    });
    groups.into_iter().flat_map(|(_, items)| items).collect()
}

impl Session {
    pub fn library(&self, query: &LibraryQuery) -> LibraryPage {
        let snapshot = self.snapshot();
        let catalog = &*snapshot.catalog;
        let all = ItemQuery { rules: Some(true), written_indexes: true, until: None, ..query.items.clone() };
        let mut items = list(catalog, &all);
        if query.global == Some(true) {
            items.retain(|item| catalog.project_of(item).is_none());
        }
        let owners: BTreeSet<&str> = items.iter().filter_map(|item| owner_of(catalog, item)).collect();
        if let Some(owner) = &query.owner {
            items.retain(|item| owner_of(catalog, item) == Some(owner));
        }
        let mut categories = BTreeMap::new();
        for item in &items {
            *categories.entry(Category::of(catalog, item)).or_default() += 1;
        }
        match query.category {
            Some(category) => items.retain(|item| Category::of(catalog, item) == category),
            // Among other things, an instruction file stands for its rules.
            None if query.items.store.is_none() => items.retain(|item| item.kind != Kind::Rule),
            None => {}
        }
        if let Some(until) = query.items.until {
            items.retain(|item| item.date.is_some_and(|date| date <= until));
        }

        let origins = self.origins();
        match query.order {
            Some(order) => items = origins.arranged(items, order),
            None if query.category == Some(Category::Logs) => {
                items.sort_by_key(|item| std::cmp::Reverse((item.date, item.time)));
            }
            None if query.items.store.is_none() => items = grouped(catalog, items),
            None => {}
        }
        let mut loadings = Loadings::new(&snapshot);
        let row = |item: &&Item| LibraryRow {
            row: Row::of(catalog, item),
            category: Category::of(catalog, item),
            owner: owner_of(catalog, item).map(String::from),
            age: origins.age(item),
            usage: origins.usage(item),
            loaded: loadings.of(item),
        };
        LibraryPage {
            page: query.items.span.page(&items, |item| item.id, row),
            categories: categories.into_iter().collect(),
            owners: owners.into_iter().map(String::from).collect(),
        }
    }
}
