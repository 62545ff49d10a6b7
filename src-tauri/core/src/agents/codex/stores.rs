//! Where Codex's stores are.

use std::path::{Path, PathBuf};

use super::config::{self, Config};
use super::documents::{Generated, Notes, Pages};
use super::layers::Layers;
use super::memory::{Memory, SUMMARY_CAP};
use super::pipeline::{FIRST, HANDBOOK, Pipeline, SECOND, SUMMARY};
use super::projects::folder_named;
use super::skills::Library;
use super::{Codex, DATABASES, HOME};
use crate::disk;
use crate::engine::discovery::folder_name;
use crate::engine::{Agent, Discovery, StoreFormat};
use crate::model::{Cap, Id, Overflow, Phrase, Reader, Role, Store, Unit};
use crate::stores::bullets::Bullets;
use crate::stores::documents::{Documents, generated};
use crate::stores::skills::Skills;

/// A home of Codex. The person's own comes first.
#[derive(Clone)]
pub struct CodexHome {
    pub folder: PathBuf,
    pub config: Config,
}

impl CodexHome {
    fn pipeline(&self, name: &str) -> Pipeline {
        let databases = self.config.databases.clone().unwrap_or_else(|| self.folder.clone());
        Pipeline { folder: self.folder.join(name), databases }
    }

    /// The one that new conversations are given.
    pub fn loaded_summary(&self) -> PathBuf {
        self.folder.join(if self.config.reads_second_pipeline { SECOND } else { FIRST }).join(SUMMARY)
    }
}

/// The home that `path` is, or whose memory it is.
pub fn home_at(path: &Path) -> Option<&Path> {
    let has_memory =
        |folder: &Path| [FIRST, SECOND].iter().any(|name| folder.join(name).join(SUMMARY).is_file());
    if has_memory(path) || path.ends_with(HOME.usual) && path.is_dir() {
        return Some(path);
    }
    path.parent().filter(|parent| [FIRST, SECOND].contains(&disk::name(path)) && has_memory(parent))
}

fn folders(discovery: &Discovery) -> Vec<PathBuf> {
    let mut folders = vec![HOME.folder(discovery.home)];
    for added in discovery.added() {
        folders.extend(home_at(&added).map(PathBuf::from).filter(|folder| !folders.contains(folder)));
    }
    folders
}

/// Reads each home's settings, and names the projects that they and its memory know of.
pub fn find_projects(discovery: &mut Discovery) {
    for (nth, folder) in folders(discovery).into_iter().enumerate() {
        if !discovery.clues().exists(&folder) {
            continue;
        }
        let mut config = Config::read(discovery, &folder);
        if nth == 0 && config.databases.is_none() && discovery.home.var(DATABASES).is_some() {
            config.databases = Some(discovery.home.folder_of(DATABASES, HOME.usual));
        }
        let home = CodexHome { folder, config };
        let mut projects = home.config.projects.clone();
        for (pipeline, file) in [(FIRST, HANDBOOK), (FIRST, SUMMARY), (SECOND, SUMMARY)] {
            let pipeline = home.pipeline(pipeline);
            let path = pipeline.folder.join(file);
            if discovery.clues().exists(&path) {
                let text = disk::hint(&path).unwrap_or_default();
                let lines = text.split(['\r', '\n']);
                projects.extend(lines.filter_map(|line| folder_named(line, pipeline.user_home())));
            }
        }
        for project in projects {
            discovery.project(&project);
        }
        discovery.agent_data.add(home);
    }
}

pub fn format(store: &Store, pipeline: Pipeline) -> Box<dyn StoreFormat> {
    match store.role {
        Role::Skills => Box::new(Skills::loaded_by(Library::default())),
        Role::Documents if store.path == pipeline.folder => Box::new(Documents(Pages(pipeline))),
        Role::Documents => Box::new(Documents(Notes(pipeline))),
        Role::Generated => Box::new(Documents(Generated)),
        _ => Box::new(Bullets(Memory(pipeline))),
    }
}

fn keep_memory(discovery: &mut Discovery, pipeline: Pipeline, home: Option<&str>) {
    let version = pipeline.folder.ends_with(SECOND).then_some("v2");
    let at = |role: Role, path: PathBuf, name: Option<&str>| Store {
        label: Store::label_of(&[name, version, home]),
        ..discovery.store(role, path, None)
    };
    let summary = pipeline.folder.join(SUMMARY);
    let caps = vec![Cap::new(Unit::Bytes, SUMMARY_CAP)];
    let reader = Reader { name: Codex.name().into(), caps, overflow: Overflow::Cuts, skips_comments: false };
    let stores = [
        Store {
            index: Some(summary.clone()),
            readers: vec![reader],
            ..at(Role::GlobalFacts, summary, Some("Codex"))
        },
        at(Role::GlobalFacts, pipeline.folder.join(HANDBOOK), Some("Codex · MEMORY.md")),
        at(Role::Documents, pipeline.folder.clone(), None),
        at(Role::Documents, pipeline.notes(), Some("ad_hoc")),
        at(Role::Skills, pipeline.folder.join("skills"), Some(FIRST)),
        generated(at(Role::Generated, pipeline.folder.clone(), None)),
    ];
    for store in stores {
        let format = format(&store, pipeline.clone());
        discovery.keep_boxed(store, format);
    }
}

fn keep_skills(discovery: &mut Discovery, home: &CodexHome, store: Store) {
    let disabled = home.config.disabled_skills.clone();
    let settings = Id::of(disabled.join("\n"));
    let library = Library { config: Some(home.folder.join(config::FILE)), disabled };
    discovery.keep(Store { settings, ..store }, Skills::loaded_by(library));
}

pub fn find(discovery: &mut Discovery) {
    let looked_in = folders(discovery);
    let homes: Vec<CodexHome> = discovery.agent_data.all().cloned().collect();
    for home in &homes {
        let name = (home.folder != looked_in[0]).then(|| folder_name(&home.folder.to_string_lossy(), 2));
        for pipeline in [FIRST, SECOND].map(|name| home.pipeline(name)) {
            if discovery.clues().exists(&pipeline.folder) {
                keep_memory(discovery, pipeline, name.as_deref());
            }
        }
        let store = Store { label: name, ..discovery.store(Role::Skills, home.folder.join("skills"), None) };
        keep_skills(discovery, home, store);
    }
    if let Some(home) = homes.first() {
        for (folder, project) in discovery.local_projects() {
            let skills = folder.join(HOME.usual).join("skills");
            if discovery.exists_in(&folder, &skills) {
                let store = discovery.store(Role::Skills, skills, Some(project));
                keep_skills(discovery, home, store);
            }
        }
    }
    let remembers = homes.iter().any(|home| Layers::in_folder(&home.folder).memory_turned_off_by().is_none());
    let advice = remembers.then(|| Phrase::new("advice-no-queue").with("agent", Codex.name()));
    discovery.report(!homes.is_empty(), looked_in, Vec::from_iter(advice));
}
