//! Tells a running server whether it must look for the stores again.
//!
//! That search visits every project, and a client is given only one. So the server checks just the paths that the
//! search went by for the global stores and for the client's own project.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::disk::{self, Stamp};
use crate::engine::Survey;
use crate::engine::audience::folders_around;
use crate::features::mcp::Scope;
use crate::session::SETTINGS_FILE;

/// Some things that place a store leave no clue, such as a checkout's remote.
const LONGEST_TRUSTED: Duration = Duration::from_secs(30);

/// Some paths as they were just before a search for stores.
pub(super) struct Landmarks {
    places: Places,
    sights: Vec<Sight>,
    taken: Instant,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Places {
    paths: BTreeSet<PathBuf>,
    /// Folders whose children matter.
    listed: BTreeSet<PathBuf>,
}

#[derive(PartialEq)]
enum Sight {
    Missing,
    /// With its real path. What is written in it moves no store.
    Folder(PathBuf),
    Stamped(Stamp),
}

impl Landmarks {
    pub fn take(places: Places) -> Self {
        Self { sights: places.look(), places, taken: Instant::now() }
    }

    /// Whether these can vouch for a search that went by `places`.
    pub fn cover(&self, places: &Places) -> bool {
        self.places == *places
    }

    /// Whether a change to any of them, from now on, would show.
    pub fn are_settled(&self) -> bool {
        self.sights.iter().all(|sight| match sight {
            Sight::Stamped(stamp) => stamp.is_settled(),
            Sight::Missing | Sight::Folder(_) => true,
        })
    }

    pub fn are_unchanged(&self) -> bool {
        self.taken.elapsed() < LONGEST_TRUSTED && self.places.look() == self.sights
    }
}

impl Places {
    /// What the search behind `scope` went by, less what only concerns other projects.
    pub fn of(scope: &Scope) -> Self {
        let survey = scope.snapshot.catalog.survey();
        let around = folders_around(scope.folder());
        let others = folders_of_other_projects(scope, survey, &around);
        let is_near = |path: &&PathBuf| !path.ancestors().any(|folder| others.contains(folder));

        let mut paths: BTreeSet<PathBuf> = survey.clues.paths.iter().filter(is_near).cloned().collect();
        paths.insert(survey.data_folder.join(SETTINGS_FILE));
        for folder in around {
            paths.extend(survey.clues.names.iter().map(|name| folder.join(name)));
            paths.insert(folder);
        }
        Self { paths, listed: survey.clues.listed.iter().filter(is_near).cloned().collect() }
    }

    fn look(&self) -> Vec<Sight> {
        let mut sights = Vec::new();
        for path in &self.paths {
            sights.push(match path.metadata() {
                Ok(metadata) if metadata.is_dir() => Sight::Folder(disk::real(path)),
                Ok(metadata) => Sight::Stamped(Stamp::of(&metadata)),
                Err(_) => Sight::Missing,
            });
        }
        sights.extend(
            self.listed.iter().map(|folder| Stamp::at(folder).map_or(Sight::Missing, Sight::Stamped)),
        );
        sights
    }
}

/// Their checkouts, and the folders that agents keep for each of them.
fn folders_of_other_projects<'a>(scope: &Scope, survey: &'a Survey, around: &[PathBuf]) -> HashSet<&'a Path> {
    let is_one_of_many =
        |folder: &&Path| folder.parent().is_some_and(|above| survey.clues.listed.contains(above));
    let mut others: HashSet<&Path> =
        survey.projects.values().filter_map(|project| project.folder.as_deref()).collect();
    let mut own: Vec<&Path> = around.iter().map(PathBuf::as_path).collect();
    for open_store in survey.open_stores() {
        let store = &open_store.store;
        let is_here = store.project_folder().is_some_and(|folder| around.iter().any(|it| it == folder));
        if store.project.is_none() || is_here || scope.reaches(store) {
            own.push(&store.path);
        } else {
            others.extend(store.path.ancestors().find(is_one_of_many));
        }
    }
    // Someone may have worked in their home, or in a folder above this project.
    for folder in own.into_iter().chain([&*survey.home_folder]).flat_map(Path::ancestors) {
        others.remove(folder);
    }
    others
}
