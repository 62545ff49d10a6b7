//! Where a backup's projects and stores are on this machine.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::Import;
use crate::disk::{self, Home, Node};
use crate::engine::{Prefixes, Remembered, Stray, Survey, path_parts, project_at};
use crate::features::transfer::archive::{Manifest, PackedStore, outside};
use crate::features::transfer::receive::Incoming;
use crate::features::transfer::{Skipped, contents};
use crate::model::{Id, Kind, Phrase, Project, Result, Role, Store};

/// The person's own map; then the one known project with the same git remote, for a project that would
/// otherwise be nowhere; then the old home folder to this one.
pub fn prefixes(manifest: &Manifest, mut map: Prefixes, home: &Home, survey: &Survey) -> Prefixes {
    let mut by_remote = HashMap::<String, Vec<&Path>>::new();
    let local = survey.projects.values().filter_map(|project| project.folder.as_deref());
    for folder in local.filter(|folder| !survey.is_apart(folder)) {
        if let Some(remote) = Remembered::remote_of(folder) {
            by_remote.entry(remote).or_default().push(folder);
        }
    }
    let mut usual = Prefixes::default();
    usual.or(&manifest.home, &home.folder);
    for project in &manifest.projects {
        if let Some(old) = &project.folder
            && !Path::new(&usual.apply(old).unwrap_or(old.clone())).is_dir()
            && let Some([only]) =
                project.remote.as_ref().and_then(|remote| by_remote.get(remote)).map(Vec::as_slice)
        {
            map.or(old, only);
        }
    }
    map.or(&manifest.home, &home.folder);
    map
}

/// What to import of one file of a note store, which the backup has as `name` in `old_root`. None if it is hidden.
fn less_hidden(
    survey: &Survey,
    store: &Store,
    old_root: &Path,
    name: &str,
    path: &Path,
    mut node: Node,
) -> Option<Node> {
    let old_path = old_root.join(name);
    // Where the store has not moved, what is hidden is as hidden once it is restored.
    if old_root != store.path {
        if survey.hides_with_copies(&old_path) && !survey.hides(path) {
            return None;
        }
        if let Some(text) = survey.fit_to_travel(old_root, &old_path, &node.decoded()) {
            node = node.holding(text);
        }
    }
    // A file that differs only by the lines that a backup leaves out has not changed.
    if !survey.hides_nothing()
        && let Ok((own, _)) = Node::read_through(path, disk::NOTE_LIMIT)
        && survey.fit_to_travel(&store.path, path, &own.decoded()).is_some_and(|text| text == node.decoded())
    {
        return Some(own);
    }
    Some(node)
}

impl Import<'_> {
    /// The store that takes a packed one's files, or why none does.
    fn destination(&self, packed: &PackedStore, home: &Home, survey: &Survey) -> Result<Store, Phrase> {
        let manifest = &self.archive.manifest;
        let mut path = packed.path.clone();
        // The stores of a named home go to the home of that name, and never among the user's own.
        for (name, old) in &manifest.homes {
            let here = survey.homes.iter().find(|other| other.name == *name && other.online);
            let new = here.map_or(String::new(), |other| other.folder.to_string_lossy().into());
            if let Some(moved) = Prefixes::new([(old.clone(), new)]).apply(&packed.path) {
                path =
                    here.map(|_| moved).ok_or_else(|| Phrase::new("import-no-home").with("name", &**name))?;
            }
        }
        let project = packed.project.map(|nth| {
            let name = &manifest.projects[nth].name;
            let nameless = || Project { id: Id::of(name), name: name.clone(), folder: None };
            Arc::new(self.folders[nth].as_deref().map_or_else(nameless, project_at))
        });
        let like =
            Store { label: packed.label.clone(), ..Store::new(&packed.owner, packed.role, path.into()) };
        // A backup from before a project was hidden must not bring its memory to light in another folder.
        let old_folder = packed.project.and_then(|nth| manifest.projects[nth].folder.as_deref());
        if survey.hidden_ids().contains(&like.id)
            || old_folder.is_some_and(|old| survey.hides_project(Path::new(old)))
        {
            return Err(Phrase::new("backup-hidden"));
        }
        let store = survey.place(&Stray { like: &like, project, prefixes: &self.prefixes, survey, home });
        let store = store.ok_or_else(|| Phrase::new("import-no-place").with("owner", &*packed.owner))?;
        let known = survey.open_store(store.id).map_or(&store, |open_store| &open_store.store);
        match store.project_folder().filter(|folder| store.path.starts_with(folder) && !folder.is_dir()) {
            Some(missing) if self.choices.no_new_folders || !missing.starts_with(&home.folder) => {
                Err(Phrase::new("import-no-folder").with("folder", missing))
            }
            _ if known.hidden => Err(Phrase::new("backup-hidden")),
            _ => known.read_only.as_ref().map_or(Ok(store.clone()), |cause| Err(cause.phrase())),
        }
    }

    /// Gives a packed store's files their paths here. A file that such a store cannot have refuses the whole archive.
    pub(super) fn place(&mut self, packed: &PackedStore, home: &Home, survey: &mut Survey) -> Result<()> {
        let id = match self.destination(packed, home, survey) {
            Ok(store) => {
                let id = store.id;
                survey.expect(store);
                id
            }
            Err(why) => {
                self.skipped.push(Skipped::new(&packed.path, why));
                return Ok(());
            }
        };
        let (open_store, mut files) = (survey.open_store(id)?, BTreeMap::new());
        let (store, own_name) = (&open_store.store, path_parts(&packed.path).last().copied());
        for file in &packed.files {
            let path = match &store.index {
                Some(index) if packed.index.as_ref() == Some(&file.name) => index.clone(),
                _ if !packed.is_file => store.path.join(&file.name),
                _ if own_name == Some(&file.name) => store.path.clone(),
                _ => store.path.with_file_name(&file.name),
            };
            if !contents::belongs(open_store, &path) {
                // An import may be any Markdown file, so a backup's word that it is one cannot be checked.
                if store.role == Role::Instructions {
                    self.skipped.push(Skipped::new(path, Phrase::new("rules-import-by-hand")));
                    continue;
                }
                return Err(outside(&format!("{}/{}", packed.folder, file.name)));
            }
            let repointed = file
                .node
                .text()
                .and_then(|text| open_store.format.capabilities().approving.repoint(text, &self.prefixes));
            let node = repointed.map_or(file.node.clone(), |text| file.node.holding(text));
            let old_root = Path::new(&packed.path);
            if store.role.kind() != Kind::Note {
                files.insert(path, node);
            } else if let Some(node) = less_hidden(survey, store, old_root, &file.name, &path, node) {
                files.insert(path, node);
            } else {
                self.skipped.push(Skipped::new(old_root.join(&file.name), Phrase::new("backup-hidden")));
            }
        }
        let mut incoming = Incoming { store: id, files, ..Incoming::default() };
        incoming.repoint(&packed.path, store);
        // Files under an owner's lock go together, so that no lock is held while thousands of notes are written.
        let is_locked = incoming.files.keys().any(|path| open_store.format.lock(store, path).is_some());
        let locked = self.incoming.partition_point(|other| {
            survey
                .open_store(other.store)
                .is_ok_and(|own| own.format.lock(&own.store, &own.store.path).is_some())
        });
        self.incoming.insert(if is_locked { locked } else { self.incoming.len() }, incoming);
        Ok(())
    }
}
