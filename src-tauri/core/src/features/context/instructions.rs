//! The instruction files that an agent loads beside its memory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{ContextBuilder, InstructionFile, LeftOut, Omission, Size};
use crate::disk;
use crate::engine::agent::instructions::{Instructions, Loading};
use crate::engine::catalog::Catalog;
use crate::model::{Id, Item, Phrase, Role, Store, place_of};

/// The instruction files that are global, or in a project around some path or below it.
pub struct FilesNear<'a> {
    items: Vec<&'a Item>,
    by_real_path: HashMap<PathBuf, &'a Item>,
}

impl<'a> FilesNear<'a> {
    pub fn of(catalog: &'a Catalog, path: Option<&Path>) -> Self {
        let is_near = |store: &&Store| {
            let is_related = |path: &Path| path.starts_with(&store.path) || store.path.starts_with(path);
            store.role == Role::Instructions && (store.project.is_none() || path.is_some_and(is_related))
        };
        let items: Vec<&Item> =
            catalog.stores().filter(is_near).flat_map(|store| catalog.items(store.id)).collect();
        Self { by_real_path: items.iter().map(|item| (disk::real(&item.path), *item)).collect(), items }
    }

    /// The item that a file is, under this name or under one that a link leads to.
    pub fn at(&self, path: &Path) -> Option<&'a Item> {
        self.by_real_path.get(&disk::real(path)).copied()
    }
}

/// Names the files that the agent would read in a folder below the one that it starts in.
fn leave_out_subfolders(loading: &mut Loading, agent: &dyn Instructions, files: &FilesNear) {
    let Some(start) = loading.folder else { return };
    for item in &files.items {
        let name = disk::relative(&item.path, start);
        if let Some((subfolder, file)) = name.rsplit_once('/')
            && item.path.starts_with(start)
            && !subfolder.starts_with('.')
            && agent.names().in_project.contains(&file)
            && !loading.has_given(&item.path)
        {
            let why = Phrase::new("rules-why-subfolder").with("folder", subfolder);
            loading.leave_out(&item.path, Omission::OnDemand, why);
        }
    }
}

/// A path from the project, or else from `~`.
fn title(path: &Path, project: Option<&Path>, home: &Path) -> String {
    match project {
        Some(project) if path.starts_with(project) => disk::relative(path, project),
        _ if path.starts_with(home) => format!("~/{}", disk::relative(path, home)),
        _ => path.to_string_lossy().into(),
    }
}

pub(super) fn add(builder: &mut ContextBuilder, agent: &dyn Instructions, profile: Option<&str>) {
    let catalog = &builder.snapshot.catalog;
    let home = builder.home();
    let folder = builder.folder().map(Path::to_owned);
    let files = FilesNear::of(catalog, folder.as_deref());
    let mut loading = Loading::new(catalog.survey(), &home, folder.as_deref());
    loading.profile = profile;
    agent.load(&mut loading);
    leave_out_subfolders(&mut loading, agent, &files);

    let context = &mut builder.context;
    for given in loading.given {
        let item = files.at(&given.path).map(|item| item.id);
        let size = Size::of(&given.text);
        context.instructions.push(InstructionFile { item, path: given.path, text: given.text, size });
    }
    for skipped in loading.skipped {
        let item = files.at(&skipped.path);
        context.left_out.push(LeftOut {
            store: item.map_or(Id::default(), |item| item.store),
            store_name: Phrase::new("store-instructions"),
            place: place_of(item.and_then(|item| catalog.project_of(item))),
            item: item.map(|item| item.id),
            title: Some(title(&skipped.path, folder.as_deref(), &home.folder)),
            path: Some(skipped.path),
            reason: skipped.reason,
            why: skipped.why,
        });
    }
    context.gauges = loading.gauges;
}
