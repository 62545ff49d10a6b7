//! Where Gemini CLI's stores are. A project's memory lasts, though it lies under `tmp`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::inbox::{self, Patches};
use super::memory::{self, Facts, INDEX, Pages};
use super::skills::Library;
use super::{FOLDER, Gemini, RULES, settings};
use crate::disk;
use crate::engine::discovery::folder_name;
use crate::engine::{Agent, Discovery, StoreFormat, misread};
use crate::model::{Id, Phrase, Project, Role, Store};
use crate::stores::bullets::Bullets;
use crate::stores::documents::Documents;
use crate::stores::instructions;
use crate::stores::skills::Skills;
use crate::text::jsonc;

pub const REGISTRY: &str = "projects.json";
/// It holds the folder of the project that Gemini's folder is for.
pub const MARKER: &str = ".project_root";

/// A home of Gemini CLI. The person's own comes first.
#[derive(Clone)]
struct GeminiHome {
    folder: PathBuf,
    /// Gemini's folder for each project, with the project's own where that is known.
    projects: Vec<(PathBuf, Option<String>)>,
}

pub fn folders(discovery: &Discovery) -> Vec<PathBuf> {
    let mut folders = vec![super::home(discovery.home)];
    folders.extend(discovery.added().into_iter().filter(|added| *added != folders[0]).collect::<Vec<_>>());
    folders
}

fn projects_in(discovery: &mut Discovery, folder: &Path) -> Vec<(PathBuf, Option<String>)> {
    let registry = discovery.clues().json(&folder.join(REGISTRY));
    let mut projects = Vec::new();
    for kept_in in discovery.clues().children(&folder.join("tmp")) {
        // The marker wins over the registry.
        let marker = kept_in.join(MARKER);
        let marked = discovery.clues().exists(&marker).then(|| disk::hint(&marker)).flatten();
        let mut listed = registry["projects"].as_object().into_iter().flatten();
        let listed = listed.find(|(_, slug)| **slug == disk::name(&kept_in)).map(|(root, _)| root.clone());
        let marked = marked.map(|root| crate::text::without_bom(&root).trim().to_owned());
        projects.push((kept_in, marked.filter(|root| !root.is_empty()).or(listed)));
    }
    projects
}

pub fn find_projects(discovery: &mut Discovery) {
    for (nth, folder) in folders(discovery).into_iter().enumerate() {
        if !discovery.clues().exists(&folder) {
            continue;
        }
        let mut projects = projects_in(discovery, &folder);
        if nth == 0 && cfg!(target_os = "macos") {
            // There its sandbox cannot write to the home.
            let sandbox = discovery.home.folder.join(".cache").join(FOLDER);
            projects.extend(projects_in(discovery, &sandbox));
        }
        for root in projects.iter().filter_map(|(_, root)| root.as_ref()) {
            discovery.project(root);
        }
        discovery.agent_data.add(GeminiHome { folder, projects });
    }
}

pub fn format(store: &Store) -> Box<dyn StoreFormat> {
    match store.role {
        Role::ProjectFacts => Box::new(Bullets(Facts)),
        Role::Documents => Box::new(Documents(Pages)),
        Role::Suggestions => {
            let memory = store.path.parent().unwrap_or(&store.path);
            let home = memory.ancestors().nth(3).unwrap_or(memory);
            Box::new(Patches {
                memory: memory.into(),
                global_rules: home.join(RULES),
                global_store: Store::settings_id(),
                skills: Vec::new(),
            })
        }
        Role::PendingSkills => Box::new(Skills::pending(Id::default(), Library::default())),
        _ => Box::new(Skills::loaded_by(Library::default())),
    }
}

/// The search of one home.
struct Search<'a, 'd> {
    discovery: &'a mut Discovery<'d>,
    home: &'a Path,
    /// Tells a further home from the person's own.
    name: Option<String>,
    library: Library,
}

impl Search<'_, '_> {
    fn store(&self, role: Role, path: PathBuf, project: Option<&Arc<Project>>, label: Option<&str>) -> Store {
        let label = Store::label_of(&[label, self.name.as_deref()]);
        Store { label, ..self.discovery.store(role, path, project.cloned()) }
    }

    fn keep(&mut self, store: Store) {
        let format = format(&store);
        self.discovery.keep_boxed(store, format);
    }

    fn keep_skills(&mut self, folder: PathBuf, project: Option<&Arc<Project>>) -> (PathBuf, Id) {
        let store = self.store(Role::Skills, folder.clone(), project, None);
        let store = Store { settings: Id::of(self.library.disabled.join("\n")), ..store };
        let id = store.id;
        self.discovery.keep(store, Skills::loaded_by(self.library.clone()));
        (folder, id)
    }

    /// The store of the global `GEMINI.md`. With no such file it is not found, so it is kept here if a patch needs it.
    fn global_store(&mut self, memory: &Path) -> Id {
        let store = instructions::store(self.home, None);
        let id = store.id;
        let patches = memory.join(inbox::FOLDER).join(inbox::GLOBAL);
        let clues = self.discovery.clues();
        if !clues.exists(&self.home.join(RULES))
            && !clues.children(&patches).is_empty()
            && let Some(owner) = self.discovery.known_agents.owner_of(&store)
        {
            let format = owner.format(&store);
            self.discovery.on_behalf_of(owner, |discovery| discovery.keep_boxed(store, format));
        }
        id
    }

    /// `own_skills` is the person's folder of skills.
    fn keep_memory(&mut self, memory: &Path, project: &Arc<Project>, own_skills: &(PathBuf, Id)) {
        let name = Some(Gemini.name());
        self.keep(self.store(Role::ProjectFacts, memory.join(INDEX), Some(project), name));
        if !self.discovery.clues().exists(memory) {
            return;
        }
        if self.discovery.clues().exists(&memory.join(RULES)) {
            self.discovery.clues().paths.push(memory.join(INDEX));
            self.discovery.findings.extend(memory::hidden_older_file(memory));
            self.keep(self.store(Role::ProjectFacts, memory.join(RULES), Some(project), Some(RULES)));
        }
        self.keep(self.store(Role::Documents, memory.into(), Some(project), None));

        // A skill that was learnt in a project is installed there, if the project is still on this machine.
        let mut skills = vec![own_skills.clone()];
        let is_here = |(folder, local): &(PathBuf, Arc<Project>)| local.id == project.id && folder.is_dir();
        if let Some((folder, _)) = self.discovery.local_projects().into_iter().find(is_here) {
            let in_project = folder.join(FOLDER).join("skills");
            if disk::is_inside(&in_project, &folder) {
                skills.insert(0, self.keep_skills(in_project, Some(project)));
            }
        }
        let pending = self.store(Role::PendingSkills, memory.join("skills"), Some(project), name);
        self.discovery.keep(pending, Skills::pending(skills[0].1, self.library.clone()));
        let patches = self.store(Role::Suggestions, memory.join(inbox::FOLDER), Some(project), name);
        let global_rules = self.home.join(RULES);
        let global_store = self.global_store(memory);
        let format = Patches { memory: memory.into(), global_rules, global_store, skills };
        self.discovery.keep(patches, format);
    }

    fn run(&mut self, projects: &[(PathBuf, Option<String>)]) {
        let own_skills = self.keep_skills(self.home.join("skills"), None);
        for (kept_in, root) in projects {
            let memory = kept_in.join("memory");
            let project = match root {
                Some(root) => self.discovery.project(root),
                None if self.discovery.clues().exists(&memory) => {
                    self.discovery.nameless_project(kept_in, disk::name(kept_in).into())
                }
                None => continue,
            };
            self.keep_memory(&memory, &project, &own_skills);
        }
        for (folder, project) in self.discovery.local_projects() {
            let skills = folder.join(FOLDER).join("skills");
            if self.discovery.exists_in(&folder, &skills) {
                self.keep_skills(skills, Some(&project));
            }
        }
    }
}

pub fn find(discovery: &mut Discovery) {
    let looked_in = folders(discovery);
    let homes: Vec<GeminiHome> = discovery.agent_data.all().cloned().collect();
    for home in &homes {
        let path = home.folder.join(settings::FILE);
        let settings = misread::loose_settings(discovery, &path, jsonc::Document::parse);
        let library =
            Library { settings: Some(path), disabled: settings::strings(&settings["skills"]["disabled"]) };
        let name = (home.folder != looked_in[0]).then(|| folder_name(&home.folder.to_string_lossy(), 2));
        Search { discovery, home: &home.folder, name, library }.run(&home.projects);
    }
    discovery.report(!homes.is_empty(), looked_in, vec![Phrase::new("advice-gemini")]);
}
