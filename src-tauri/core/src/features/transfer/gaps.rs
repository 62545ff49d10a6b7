//! What a backup lacks, and whether that makes it a partial one.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Skipped, archive};
use crate::disk::Home;
use crate::engine::Survey;
use crate::model::{Phrase, Refusal, Result, Role, Store};

#[derive(Default)]
pub struct Gaps {
    /// What no backup holds: credential files, hidden stores and the like.
    pub left_out: Vec<Skipped>,
    /// Memory that may well be there, and cannot be read now.
    pub unreadable: BTreeMap<PathBuf, Phrase>,
    /// Stores that went with a folder which was moved or deleted.
    gone: Vec<PathBuf>,
}

/// Whether `path` is, or is under, a link that leads nowhere. So it is while a disk is not mounted.
fn is_behind_broken_link(path: &Path) -> bool {
    let nearest = path.ancestors().find(|part| part.symlink_metadata().is_ok());
    nearest.is_some_and(|part| !part.exists())
}

impl Gaps {
    /// The stores and homes that will not be read at all.
    pub fn of(home: &Home, survey: &Survey) -> Self {
        let mut gaps = Self::default();
        for other in survey.homes.iter().filter(|other| !other.online) {
            gaps.unreadable.insert(other.folder.clone(), Phrase::new("backup-offline"));
        }
        for store in survey.listed() {
            let home_is_online = survey.home_at(&store.path).is_none_or(|other| other.online);
            // A project's instruction files go wherever its folder does.
            let is_projects = store.role == Role::Instructions && store.project.is_some();
            if home_is_online && store.role != Role::Settings && !is_projects {
                gaps.check_store(home, store);
            }
        }
        gaps.check_search(survey);
        gaps
    }

    fn check_store(&mut self, home: &Home, store: &Store) {
        let path = &store.path;
        if store.hidden {
            if path.exists() {
                self.left_out.push(Skipped::new(path, Phrase::new("backup-hidden")));
            }
            return;
        }
        let is_offline = matches!(store.read_only, Some(Refusal::Offline { .. }));
        let may_be_on_another_disk = !path.starts_with(&home.folder)
            && store.project_folder().is_none_or(|own| !path.starts_with(own));
        if !self.can_look_at(path) {
            return;
        }
        if is_offline && may_be_on_another_disk {
            self.unreadable.insert(path.clone(), Phrase::new("backup-offline"));
        } else if is_offline {
            self.gone.push(path.clone());
        }
    }

    /// The search for stores takes a folder that it cannot look into for an empty one, and so finds no store there.
    fn check_search(&mut self, survey: &Survey) {
        let roots: Vec<&PathBuf> = survey.agents.iter().flat_map(|agent| &agent.looked_in).collect();
        let hidden: Vec<&Store> = survey
            .open_stores()
            .iter()
            .map(|open_store| &open_store.store)
            .filter(|store| store.hidden)
            .collect();
        let matters = |folder: &&PathBuf| {
            roots.iter().any(|root| folder.starts_with(root))
                && !survey.hides(folder)
                && !hidden.iter().any(|store| store.path == **folder)
        };
        // The other clues are settings files.
        let looked_for = survey.clues.paths.iter().filter(|path| path.extension().is_none());
        for folder in looked_for.filter(matters) {
            self.can_look_at(folder);
        }
        for folder in survey.clues.listed.iter().filter(matters) {
            if self.can_look_at(folder)
                && folder.is_dir()
                && let Err(error) = folder.read_dir()
            {
                self.unreadable.insert(folder.clone(), Refusal::io(folder, &error).phrase());
            }
        }
    }

    /// Whether it can be told what is at `path`, even if that is nothing. If not, the path is noted as unreadable.
    fn can_look_at(&mut self, path: &Path) -> bool {
        let why = match path.metadata() {
            Ok(_) => return true,
            Err(error) if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Refusal::io(path, &error).phrase()
            }
            Err(_) if is_behind_broken_link(path) => Phrase::new("backup-offline"),
            Err(_) => return true,
        };
        self.unreadable.insert(path.into(), why);
        false
    }

    /// Refuses if anything is unreadable, or if the backup now at `path` may be the last copy of a store that is gone.
    pub fn refuse_if_partial(&self, path: &Path) -> Result<()> {
        if let Some((first, why)) = self.unreadable.first_key_value() {
            let why = Phrase::new("backup-partial").with("path", &**first).with("why", why.clone());
            return Err(Refusal::Invalid { why: why.with("others", self.unreadable.len() - 1) });
        }
        // A file that is no backup holds nothing to lose.
        if !self.gone.is_empty()
            && let Ok(old) = archive::manifest_at(path)
            && let Some(store) =
                old.stores.iter().find(|store| self.gone.contains(&store.path.clone().into()))
        {
            let why = Phrase::new("backup-last-copy").with("path", path).with("store", &*store.path);
            return Err(Refusal::Invalid { why });
        }
        Ok(())
    }

    /// The worst first.
    pub fn into_skipped(self) -> Vec<Skipped> {
        let unreadable = self.unreadable.into_iter().map(|(path, why)| Skipped::new(path, why));
        let gone = self.gone.into_iter().map(|path| Skipped::new(path, Phrase::new("backup-gone")));
        unreadable.chain(gone).chain(self.left_out).collect()
    }
}
