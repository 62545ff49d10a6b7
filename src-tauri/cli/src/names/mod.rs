//! The items, stores and projects that a person's words stand for.

mod items;

use std::path::Path;

pub use items::{Preferring, item, items, items_preferring};
use memtend_core::disk::{self, git};
use memtend_core::engine::OpenStore;
use memtend_core::engine::catalog::Catalog;
use memtend_core::features::library::defaults;
use memtend_core::model::{Id, Kind, Phrase, Project, Refusal, Role, Store, name_of, named};
use memtend_core::stores::entries::queue;

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::print;

/// The fewest digits that stand for an id.
const SHORTEST_START: usize = 4;
const MOST_CANDIDATES: usize = 12;

/// Memory Evolve's own names for its logs. Its queue has those of its other tracks.
const LOGS: [(&str, Role); 2] = [("project", Role::ProjectLog), ("daily", Role::DailyLog)];

pub fn role(name: &str) -> Option<Role> {
    let log = LOGS.iter().find(|(log, _)| *log == name).map(|(_, role)| *role);
    log.or(queue::role_of(name)).or_else(|| named(&name.replace('-', "_")))
}

/// The shortest name that [`role`] takes.
pub fn of_role(role: Role) -> String {
    let log = LOGS.iter().find(|(_, of)| *of == role).map(|(log, _)| *log);
    log.or(queue::target_of(role)).map_or_else(|| name_of(role).replace('_', "-"), String::from)
}

/// The only one of some matches, if there is any. To guess among several could change the wrong thing.
///
/// `describe` gives a match's id, and words to tell it from the others by.
pub fn only<T>(name: &str, mut matches: Vec<T>, describe: impl Fn(&T) -> (Id, String)) -> Result<Option<T>> {
    if matches.len() < 2 {
        return Ok(matches.pop());
    }
    let message = Phrase::new("cli-ambiguous").with("name", name).with("count", matches.len());
    Err(Failure::new("ambiguous", message)
        .listing(matches.iter().take(MOST_CANDIDATES).map(describe).collect()))
}

/// Whether `name` is an id, or enough of its start.
pub fn is_start_of(id: Id, name: &str) -> bool {
    name.len() >= SHORTEST_START && id.to_string().starts_with(&name.to_ascii_lowercase())
}

/// The only one of some things whose id starts with `name`.
pub fn by_id<T>(
    name: &str,
    all: impl IntoIterator<Item = T>,
    describe: impl Fn(&T) -> (Id, String),
) -> Result<Option<T>> {
    only(name, all.into_iter().filter(|one| is_start_of(describe(one).0, name)).collect(), describe)
}

pub fn describe_store(cx: &Context, store: &Store) -> (Id, String) {
    (store.id, format!("{} · {}", print::item::store_heading(cx, store), cx.short(&store.path)))
}

fn project_in(catalog: &Catalog, folder: &Path) -> Option<Id> {
    let mut projects = catalog.survey().projects.values();
    projects.find(|project| project.folder.as_deref() == Some(folder)).map(|project| project.id)
}

/// The project in a folder that a person has named. One in another machine's home is known only if its agents know it.
pub fn project_at(catalog: &Catalog, folder: &Path) -> Result<Id> {
    let as_spelled = Id::of(&*folder.to_string_lossy());
    if catalog.survey().projects.contains_key(&as_spelled) {
        return Ok(as_spelled);
    }
    project_in(catalog, folder)
        .ok_or_else(|| Failure::new("no_project", Phrase::new("cli-no-such-project").with("name", folder)))
}

/// The project of `--project`.
pub fn project(cx: &Context, catalog: &Catalog) -> Result<Option<Id>> {
    let Some(name) = cx.options.project.as_ref().map(|name| name.to_string_lossy()) else { return Ok(None) };
    let is_it = |project: &&Project| project.name == name || is_start_of(project.id, &name);
    let describe = |project: &&Project| {
        (project.id, project.folder.as_deref().map(|it| cx.short(it)).unwrap_or_default())
    };
    let projects = catalog.survey().projects.values().map(|project| &**project);
    let found = match &cx.home.working {
        Some(folder) => project_in(catalog, folder),
        None => only(&name, projects.filter(is_it).collect(), describe)?.map(|one| one.id),
    };
    let unknown = || Failure::new("no_project", Phrase::new("cli-no-such-project").with("name", &*name));
    found.map(Some).ok_or_else(unknown)
}

/// The project of `--project`, or else the known one that the command is run in.
pub fn project_here(cx: &Context, catalog: &Catalog) -> Result<Option<Id>> {
    Ok(project(cx, catalog)?.or_else(|| {
        let here = std::env::current_dir().ok()?;
        project_in(catalog, &here)
            .or_else(|| project_in(catalog, git::root(&here)?))
            .or_else(|| project_in(catalog, &git::main_checkout(&here)?))
    }))
}

/// Every store that an id, a name or a path stands for, hidden ones too. A folder stands for all that are in it.
pub fn stores<'a>(cx: &Context, catalog: &'a Catalog, name: &str) -> Result<Vec<&'a Store>> {
    let survey = catalog.survey();
    let listed = |wanted: &dyn Fn(&Store) -> bool| survey.listed().filter(|store| wanted(store)).collect();
    let stores: Vec<&Store> = if let Some(store) = name.parse().ok().and_then(|id| catalog.store(id).ok()) {
        vec![store]
    } else if let Some(role) = role(name) {
        let project = project(cx, catalog)?;
        let own: Vec<_> =
            listed(&|store| store.role == role && (project.is_none() || store.project_id() == project));
        if own.is_empty() { listed(&|store| store.role == role && store.project.is_none()) } else { own }
    } else if name.is_empty() {
        Vec::new()
    } else if !Path::new(name).exists()
        && let Some(store) = by_id(name, survey.listed(), |store| describe_store(cx, store))?
    {
        vec![store]
    } else {
        let typed = disk::absolute(&cx.home.expand(name));
        let paths = [disk::real(&typed), typed];
        let is_at = |OpenStore { store, format, .. }: &OpenStore| {
            paths
                .iter()
                .any(|path| store.path == *path || path.starts_with(&store.path) && format.holds(store, path))
        };
        let at: Vec<_> = survey
            .open_stores()
            .iter()
            .filter(|open_store| is_at(open_store))
            .map(|open_store| &open_store.store)
            .collect();
        let is_in = |store: &Store| {
            paths.iter().any(|path| store.path.starts_with(path) || store.project_folder() == Some(path))
        };
        // Loose files such as `AGENTS.md` do not make a folder theirs alone.
        let shares_folder = |store: &&Store| {
            matches!(store.role, Role::Instructions | Role::Documents | Role::Generated)
                && paths.contains(&store.path)
        };
        if at.is_empty() || at.iter().any(shares_folder) { listed(&is_in) } else { at }
    };
    if stores.is_empty() { Err(Refusal::NoStore { name: name.into() }.into()) } else { Ok(stores) }
}

/// The one store that is meant. Without `--project`, a plain name means the global store, or else this folder's.
pub fn store<'a>(cx: &Context, catalog: &'a Catalog, name: &str) -> Result<&'a Store> {
    let matches = match role(name) {
        Some(role) if role.kind() != Kind::Note => {
            let project =
                if role.is_per_project() { project_here(cx, catalog)? } else { project(cx, catalog)? };
            let first = |project| match defaults::own_store(catalog, role, project) {
                Some(own) => Ok(own),
                None => catalog.store_for(role, project),
            };
            vec![if role.is_per_project() {
                first(project)
            } else {
                first(project).or_else(|_| first(None))
            }?]
        }
        // Several owners keep notes for one project.
        Some(role) => {
            let mut project = project(cx, catalog)?;
            // Some agents keep no global notes.
            if project.is_none() && defaults::own_store(catalog, role, None).is_none() {
                let has_own = |here: &Id| defaults::own_store(catalog, role, Some(*here)).is_some();
                project = project_here(cx, catalog)?.filter(has_own);
            }
            let own = catalog.stores().filter(|store| store.role == role && store.project_id() == project);
            let (present, absent): (Vec<_>, Vec<_>) = own.partition(|store| store.present);
            if present.is_empty() { absent } else { present }
        }
        None => {
            let (rules, memory): (Vec<_>, Vec<_>) =
                stores(cx, catalog, name)?.into_iter().partition(|store| store.role == Role::Instructions);
            if memory.is_empty() { rules } else { memory }
        }
    };
    Ok(only(name, matches, |store| describe_store(cx, store))?
        .ok_or_else(|| Refusal::NoStore { name: name.into() })?)
}
