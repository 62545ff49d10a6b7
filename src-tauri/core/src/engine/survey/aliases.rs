//! The other paths that a file or folder goes by: through links, and from before it was renamed.
//!
//! The settings name what they protect by a path, or by an id that hashes one. Looking a protection up under every
//! alias makes it belong to the thing itself.

use std::collections::{HashMap, HashSet};
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use parking_lot::Mutex;

use crate::disk::{self, platform};
use crate::engine::Agents;
use crate::model::{Anchor, Id, Settings, Store};
use crate::text::links;
use crate::text::note::ARCHIVE;

/// What stays the same when a file or folder is renamed. Windows tells a program nothing of the kind.
fn identity(metadata: &Metadata) -> Option<Id> {
    if cfg!(windows) {
        return None;
    }
    let [inode, _] = platform::identity(metadata);
    let inode = Id::of(inode.to_le_bytes());
    // Inode numbers are used again and device numbers change between boots, so the time of birth is better.
    match metadata.created().map(|born| born.duration_since(UNIX_EPOCH)) {
        Ok(Ok(born)) if !born.is_zero() => Some(inode.and(born.as_nanos().to_le_bytes())),
        _ => Some(inode.and(platform::device(metadata).to_le_bytes())),
    }
}

impl Anchor {
    /// What `path` leads to at present. None if there is nothing there.
    pub fn at(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self { identity: identity(&metadata), ..Self::between(path, &disk::real(path)) })
    }

    /// Says only that two paths name one thing.
    pub fn between(path: &Path, real: &Path) -> Self {
        Self { path: path.into(), real: real.into(), identity: None, is_home: false, fingerprint: None }
    }
}

impl Store {
    /// The identities of its folder and of those around it, nearest first. A folder that is made anew has another.
    pub fn folder_identities(&self) -> Vec<Id> {
        let mut identities = Vec::new();
        for place in disk::real(&self.path).ancestors() {
            if let Ok(metadata) = place.metadata()
                && metadata.is_dir()
            {
                let by_birth = || {
                    let born = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
                    Some(Id::of_path(place).and(born.as_nanos().to_le_bytes()))
                };
                identities.extend(identity(&metadata).or_else(by_birth));
            }
        }
        identities
    }

    /// Whether the folder that was trusted at its path has given way to another, such as a new download.
    pub fn replaces_trusted(&self, settings: &Settings) -> bool {
        let trusted = settings.trusted_folders.get(&self.real_id());
        trusted.is_some_and(|folder| !self.folder_identities().contains(folder))
    }

    /// The id that it has once the links in its path are resolved.
    pub fn real_id(&self) -> Id {
        self.id_at(disk::real(&self.path))
    }
}

#[derive(Default)]
pub struct Aliases {
    pub(super) agents: Agents,
    anchors: Vec<Anchor>,
    /// The hidden notes that were found by their words, each with its new path.
    saved_anew: Vec<(Anchor, PathBuf)>,
    /// Homes that cannot be reached. Looking at a path in one could hang.
    offline: Vec<PathBuf>,
    /// Many files share a few folders, so each folder is looked at once.
    folders: Mutex<HashMap<PathBuf, Vec<PathBuf>>>,
}

impl Aliases {
    pub(super) fn new(agents: Agents, settings: &Settings, home: &Path, offline: Vec<PathBuf>) -> Self {
        let mut aliases = Self { agents, anchors: settings.anchors.clone(), offline, ..Self::default() };
        // A path that was written into the settings by hand has no anchor yet, and a link may have been changed.
        for path in &settings.hidden {
            if aliases.can_look_at(path) {
                aliases.anchors.extend(Anchor::at(path));
            }
        }
        for anchor in &settings.anchors {
            if anchor.is_home && anchor.path != home {
                let here = disk::real(home);
                aliases.anchors.extend([&anchor.path, &anchor.real].map(|old| Anchor::between(old, &here)));
            }
            if anchor.fingerprint.is_some() && aliases.can_look_at(&anchor.real) {
                for file in anchor.saved_anew() {
                    aliases.anchors.push(Anchor::between(&anchor.path, &file));
                    aliases.saved_anew.push((anchor.clone(), file));
                }
            }
        }
        aliases
    }

    pub fn can_look_at(&self, path: &Path) -> bool {
        let spelled = path.as_os_str().as_encoded_bytes();
        let on_network = spelled.starts_with(b"//") || spelled.starts_with(br"\\");
        path.is_absolute() && !on_network && !self.offline.iter().any(|home| path.starts_with(home))
    }

    /// Every path that names what `path` names, itself and its real path included.
    pub fn of(&self, path: &Path) -> Vec<PathBuf> {
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return vec![path.into()] };
        if !self.can_look_at(path) {
            return vec![path.into()];
        }
        let mut names: Vec<PathBuf> = self.of_folder(parent).iter().map(|folder| folder.join(name)).collect();
        let mut own_identity = None;
        match path.symlink_metadata() {
            Ok(metadata) if metadata.is_symlink() => {
                let real = disk::real(path);
                if real != path {
                    names.extend(self.of(&real));
                }
            }
            Ok(metadata) => own_identity = identity(&metadata),
            Err(_) => {}
        }
        for anchor in &self.anchors {
            if names.contains(&anchor.real) || own_identity.is_some() && own_identity == anchor.identity {
                names.extend([anchor.path.clone(), anchor.real.clone()]);
            }
        }
        names.sort();
        names.dedup();
        names
    }

    fn of_folder(&self, folder: &Path) -> Vec<PathBuf> {
        let known = self.folders.lock().get(folder).cloned();
        known.unwrap_or_else(|| {
            let names = self.of(folder);
            self.folders.lock().insert(folder.into(), names.clone());
            names
        })
    }

    /// The ids that a store has under each of its paths.
    pub fn ids(&self, store: &Store) -> Vec<Id> {
        let mut ids = vec![store.id];
        for path in self.of(&store.path) {
            if path != store.path {
                ids.push(store.id_at(path));
            }
        }
        // An agent may keep a project's stores under the spelling of its folder.
        if store.role.is_per_project()
            && let Some(folder) = store.project_folder()
            && let Some(keys) = self.agents.keys_of(store)
        {
            let others = self.of(folder).into_iter().filter(|other| other != folder);
            ids.extend(others.filter_map(|other| keys.counterpart(store, &other)));
        }
        ids
    }

    /// The anchors whose file or folder is no longer where it was but at one of `paths` or around it, with its new path.
    pub fn renamed<'a>(&self, paths: impl Iterator<Item = &'a Path>) -> Vec<(Anchor, PathBuf)> {
        let mut lost: Vec<&Anchor> = self.anchors.iter().filter(|anchor| self.is_lost(anchor)).collect();
        let mut seen = HashSet::new();
        let mut renamed = self.saved_anew.clone();
        for place in paths.flat_map(Path::ancestors) {
            if lost.is_empty() {
                break;
            }
            if !seen.insert(place) || !self.can_look_at(place) {
                continue;
            }
            let Ok(metadata) = place.metadata() else { continue };
            let found = identity(&metadata);
            for anchor in lost.extract_if(.., |anchor| anchor.identity == found) {
                renamed.push((anchor.clone(), disk::real(place)));
            }
        }
        renamed
    }

    /// Where a protected note that has gone may be now: beside its old place, or in its store's archive.
    pub fn places_of_lost_notes(&self) -> Vec<PathBuf> {
        let mut folders = HashSet::new();
        for anchor in &self.anchors {
            if links::is_markdown(disk::name(&anchor.real))
                && self.is_lost(anchor)
                && let Some(folder) = anchor.real.parent()
            {
                folders.extend([folder.to_path_buf(), folder.join(ARCHIVE)]);
            }
        }
        folders.iter().flat_map(|folder| disk::children(folder)).collect()
    }

    fn is_lost(&self, anchor: &Anchor) -> bool {
        anchor.identity.is_some()
            && self.can_look_at(&anchor.real)
            && !anchor.real.metadata().is_ok_and(|metadata| identity(&metadata) == anchor.identity)
    }
}
