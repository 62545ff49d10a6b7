//! Projects whose folders are gone, where they may have gone to, and the homes beside the user's own.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::Serialize;
use ts_rs::TS;
use walkdir::WalkDir;

use crate::disk::{self, Home};
use crate::engine::catalog::Catalog;
use crate::engine::{Remembered, Survey, is_passed_over, path_parts};
use crate::model::{Id, Kind, Project, Refusal, Role, Store};

/// How deep, and through how many folders, a moved project is looked for.
const DEPTH: usize = 4;
const MOST_FOLDERS: usize = 20_000;
const SUGGESTED: usize = 5;
/// Large folders that hold no projects.
const BARREN: [&str; 5] = ["Library", "AppData", "Applications", "target", "snap"];

/// A project whose memory no agent will be given: its folder is gone or is not the real one, or nobody knows which it was.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Stranded {
    #[serde(flatten)]
    pub project: Project,
    pub items: usize,
    /// Its folder is here with nothing in it but notes, as an import makes it.
    pub only_notes: bool,
}

/// The projects whose folders hold note stores and no other file.
fn holding_only_notes(survey: &Survey) -> BTreeSet<Id> {
    let mut inside = HashMap::<(Id, &Path), Vec<&Path>>::new();
    for store in survey.listed().filter(|store| store.role == Role::Notes && !survey.is_apart(&store.path)) {
        if let (Some(project), Some(folder)) = (store.project_id(), store.project_folder())
            && store.path.starts_with(folder)
        {
            inside.entry((project, folder)).or_default().push(&store.path);
        }
    }
    let stores: HashSet<&Path> = inside.values().flatten().copied().collect();
    let holds_only_notes = |folder: &Path| {
        let others = WalkDir::new(folder).into_iter().filter_entry(|entry| !stores.contains(entry.path()));
        // The first file ends the walk, so a real project costs next to nothing.
        let mut others = others.map(|entry| {
            entry.is_ok_and(|entry| entry.file_type().is_dir() && !entry.path().ends_with(".git"))
        });
        others.all(|is_plain_folder| is_plain_folder)
    };
    inside.keys().filter(|(_, folder)| holds_only_notes(folder)).map(|(project, _)| *project).collect()
}

/// Another machine's projects are never among them, since this one's disk says nothing about those.
pub fn stranded(catalog: &Catalog) -> Vec<Stranded> {
    let survey = catalog.survey();
    let is_lost = |project: &Project| {
        project.folder.as_ref().is_none_or(|folder| {
            !survey.is_apart(folder)
                && (!folder.is_absolute() || folder.try_exists().is_ok_and(|exists| !exists))
        })
    };
    let only_notes = holding_only_notes(survey);
    let mut lost = only_notes.clone();
    lost.extend(survey.projects.values().filter(|it| is_lost(it)).map(|project| project.id));
    let is_theirs = |project: Option<Id>| project.is_some_and(|project| lost.contains(&project));
    let mut counts = HashMap::<Id, usize>::new();
    let items = catalog.items_in(|store| {
        !survey.is_apart(&store.path) && (is_theirs(store.project_id()) || store.role.is_queue())
    });
    for item in items.into_iter().filter(|item| item.kind != Kind::Index || catalog.has_own_text(item)) {
        if let Some(project) = catalog.project_of(item) {
            *counts.entry(project.id).or_default() += 1;
        }
    }
    // A store that was kept inside the folder is out of reach until the folder is found.
    for store in survey.listed().filter(|store| !store.hidden && !survey.is_apart(&store.path)) {
        let is_offline = matches!(store.read_only, Some(Refusal::Offline { .. }));
        store.project_id().filter(|_| is_offline).map(|project| counts.entry(project).or_default());
    }
    let stranded = lost.iter().filter_map(|id| {
        let project = Project::clone(survey.projects.get(id)?);
        Some(Stranded { items: *counts.get(id)?, project, only_notes: only_notes.contains(id) })
    });
    let mut stranded: Vec<_> = stranded.collect();
    stranded.sort_by_key(|one| (one.project.folder.is_none(), one.project.name.to_lowercase()));
    stranded
}

/// The project whose folder nobody knows, and that its agent would have keyed so had it been in `folder`.
pub fn nameless_at(survey: &Survey, folder: &Path) -> Option<Id> {
    let is_it = |store: &&Store| {
        let keys = survey.known_agents.keys_of(store);
        store.project_folder().is_none() && keys.is_some_and(|keys| keys.is_found_from(store, folder))
    };
    survey.listed().find(is_it)?.project_id()
}

/// A folder that a project may have moved to.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Whereabouts {
    pub id: Id,
    pub folder: PathBuf,
    pub same_name: bool,
    pub same_remote: bool,
}

impl Whereabouts {
    pub fn chosen(folder: PathBuf) -> Self {
        Self { id: Id::of_path(&folder), folder, same_name: false, same_remote: false }
    }
}

/// The folders that projects could have moved to.
#[derive(Default)]
pub struct Neighbourhood {
    /// Each with its git remote.
    folders: Vec<(PathBuf, Option<String>)>,
    /// Their places, by their lower-case names and by their remotes.
    known_by: HashMap<String, Vec<usize>>,
}

impl Neighbourhood {
    /// The known projects, what is around where the lost ones were, and the top of the home; nearest first.
    pub fn of<'a>(home: &Home, survey: &Survey, lost: impl IntoIterator<Item = &'a Project>) -> Self {
        let was_in = lost
            .into_iter()
            .filter_map(|project| project.folder.as_ref()?.ancestors().find(|up| up.is_dir()));
        let roots = was_in.filter(|folder| folder.parent().is_some()).chain([&*home.folder]);
        let mut level: Vec<PathBuf> = roots.map(PathBuf::from).collect();
        let known = survey.projects.values().filter_map(|project| project.folder.clone());
        let mut all: BTreeSet<PathBuf> = known
            .filter(|folder| !survey.is_apart(folder) && folder.is_absolute() && folder.is_dir())
            .collect();
        let mut listed = BTreeSet::new();
        for _ in 0..DEPTH {
            let mut next = Vec::new();
            for folder in level.into_iter().filter(|folder| listed.insert(folder.clone())) {
                let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
                let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
                let children = folders.map(|entry| entry.path()).filter(|child| {
                    let name = disk::name(child);
                    !is_passed_over(name) && !BARREN.contains(&name) && !survey.is_apart(child)
                });
                for child in children.take(MOST_FOLDERS.saturating_sub(all.len())) {
                    next.extend((!child.join(".git").exists()).then(|| child.clone()));
                    all.insert(child);
                }
            }
            level = next;
        }
        let remote =
            |folder: &Path| folder.join(".git").exists().then(|| Remembered::remote_of(folder)).flatten();
        let mut around = Self::default();
        for (nth, folder) in all.into_iter().enumerate() {
            let remote = remote(&folder);
            for key in remote.iter().cloned().chain([disk::name(&folder).to_lowercase()]) {
                around.known_by.entry(key).or_default().push(nth);
            }
            around.folders.push((folder, remote));
        }
        around
    }

    /// Likeliest first. A namesake with another remote is another project.
    pub fn whereabouts(&self, survey: &Survey, project: &Project) -> Vec<Whereabouts> {
        let spelled =
            project.folder.as_ref().map_or(project.name.as_str().into(), |folder| folder.to_string_lossy());
        let name = path_parts(&spelled).last().copied().unwrap_or_default().to_lowercase();
        // A synced project whose folder is not known goes by its remote.
        let remote = survey.remotes.get(&project.id).or(project.folder.is_none().then_some(&project.name));
        let keys = remote.into_iter().chain([&name]);
        let places: BTreeSet<&usize> = keys.filter_map(|key| self.known_by.get(key)).flatten().collect();
        let others = places.into_iter().map(|nth| &self.folders[*nth]);
        let others = others.filter(|(folder, _)| Some(folder) != project.folder.as_ref());
        let found = others.filter_map(|(folder, its)| {
            let same_remote = its.is_some() && its.as_ref() == remote;
            let differs = its.is_some() && survey.remotes.contains_key(&project.id) && !same_remote;
            let same_name = disk::name(folder).to_lowercase() == name;
            (same_remote || same_name && !differs).then(|| Whereabouts {
                same_name,
                same_remote,
                ..Whereabouts::chosen(folder.clone())
            })
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|one| {
            (!one.same_remote, !one.same_name, one.folder.iter().count(), one.folder.clone())
        });
        found.truncate(SUGGESTED);
        found
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct HomeRow {
    pub name: String,
    pub folder: PathBuf,
    pub elsewhere: bool,
    pub online: bool,
    /// When it was last checked, if it is polled.
    #[ts(type = "string | null")]
    pub checked: Option<Timestamp>,
    /// Those with files; while it is offline, those that it had.
    pub stores: usize,
}

pub fn homes(catalog: &Catalog) -> Vec<HomeRow> {
    let survey = catalog.survey();
    let rows = survey.homes.iter().map(|other| {
        let own =
            survey.open_stores().iter().filter(|open_store| open_store.store.path.starts_with(&other.folder));
        HomeRow {
            name: other.name.clone(),
            folder: other.folder.clone(),
            elsewhere: other.elsewhere,
            online: other.online,
            checked: Home::last_checked(&other.folder).filter(|_| other.is_polled()),
            stores: own
                .filter(|open_store| open_store.is_offline() || catalog.paths(open_store).next().is_some())
                .count(),
        }
    });
    rows.collect()
}
