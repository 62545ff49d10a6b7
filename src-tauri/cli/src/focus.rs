//! The project that a person at a terminal stands in. Lists keep to it, and to what holds in every project.

use memtend_core::engine::catalog::Catalog;
use memtend_core::features::library::defaults;
use memtend_core::model::{Id, Item, Phrase, Project};

use crate::context::Context;
use crate::print::Page;

/// It covers everything for a script, outside any known project, and with `--project` or `--all-projects`.
pub struct Focus<'a> {
    catalog: &'a Catalog,
    projects: Vec<&'a Project>,
}

impl<'a> Focus<'a> {
    pub fn of(cx: &Context, catalog: &'a Catalog) -> Self {
        if cx.is_for_a_person() && cx.options.project.is_none() && !cx.options.all_projects {
            Self::here(catalog)
        } else {
            Self { catalog, projects: Vec::new() }
        }
    }

    /// Whatever the options say.
    pub fn here(catalog: &'a Catalog) -> Self {
        let around = |folder: std::path::PathBuf| defaults::projects_around(catalog.survey(), &folder);
        Self { catalog, projects: std::env::current_dir().map(around).unwrap_or_default() }
    }

    /// The one that the others are part of.
    pub fn project(&self) -> Option<&'a Project> {
        self.projects.first().copied()
    }

    pub fn covers(&self, project: Option<Id>) -> bool {
        self.projects.is_empty() || project.is_none_or(|id| self.projects.iter().any(|own| own.id == id))
    }

    pub fn covers_item(&self, item: &Item) -> bool {
        self.covers(self.catalog.project_of(item).map(|project| project.id))
    }

    /// Whether it covers at least one of some items, as it does if one has gone.
    pub fn covers_any(&self, items: impl IntoIterator<Item = Id>) -> bool {
        self.projects.is_empty()
            || items
                .into_iter()
                .any(|id| self.catalog.item(id).ok().is_none_or(|item| self.covers_item(item)))
    }

    pub fn covers_store(&self, store: Id) -> bool {
        self.covers(self.catalog.store(store).ok().and_then(|store| store.project_id()))
    }

    /// Keeps the rows that it covers, and gives what to say of the others.
    pub fn narrow<T>(&self, rows: &mut Vec<T>, is_covered: impl Fn(&Self, &T) -> bool) -> Elsewhere {
        let all = rows.len();
        rows.retain(|row| is_covered(self, row));
        let count = all - rows.len();
        let project = self.project().filter(|_| count > 0);
        Elsewhere(
            project.map(|it| Phrase::new("cli-elsewhere").with("project", &*it.name).with("count", count)),
        )
    }
}

/// How much a list leaves out because it belongs to other projects, if it leaves out anything.
pub struct Elsewhere(Option<Phrase>);

impl Elsewhere {
    pub fn mention(&self, page: &mut Page) {
        if let Some(phrase) = &self.0 {
            page.aside(page.cx.say(phrase));
        }
    }
}
