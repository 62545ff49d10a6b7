//! Memory Evolve: five tracks with their archives, a queue of suggestions, pending skills, todos and a scratch pad.

pub mod calls;
mod canvas;
mod conflict_queue;
pub mod context;
mod injections;
pub mod project;
mod prompts;
mod queue;
mod records;
mod scratch;
mod sharing;
mod sync;
mod sync_damage;
mod todos;
pub mod track;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::dsh::{self, Dsh};
use crate::disk::lock::{Lock, LockKind};
use crate::disk::{self, Node, platform};
use crate::engine::agent::health::HealthChecks;
use crate::engine::agent::project_keys::ProjectKeys;
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::sync::Syncing;
use crate::engine::agent::tools::BacksTools;
use crate::engine::{Agent, Discovery, StoreFormat, Stray, misread};
use crate::model::{Id, Phrase, Project, Refusal, Role, Store};
use crate::stores::skills::Skills;

const NAME: &str = "Memory Evolve";
const QUEUE: &str = "SUGGESTIONS.jsonl";

/// Each global store, from the root.
const GLOBAL: [(Role, &str); 9] = [
    (Role::AboutYou, "USER.md"),
    (Role::GlobalFacts, "MEMORY.md"),
    (Role::DailyLog, "daily"),
    (Role::LifeTodos, "TODOS-life.md"),
    (Role::WorkTodos, "TODOS-work.md"),
    (Role::DailyTodos, "daily"),
    (Role::TodoArchive, "TODO-archive.md"),
    (Role::PendingSkills, "pending-skills"),
    (Role::Scratch, "scratch.md"),
];
/// The stores of the plugin's modules that are off unless the person turns them on.
const OPTIONAL: [(Role, &str); 3] = [
    (Role::Prompts, "prompts.json"),
    (Role::Injections, "prompt-injections.json"),
    (Role::Canvas, "canvas/boards.json"),
];
/// Each store of a project, from its folder.
const PER_PROJECT: [(Role, &str); 3] =
    [(Role::ProjectFacts, "KEY.md"), (Role::ProjectLog, "MEMORY.md"), (Role::ProjectTodos, "TODOS.md")];

pub struct Evolve;

/// One memory folder, with the settings that the plugin runs it by.
#[derive(Clone, Debug, Default)]
pub struct Root {
    pub folder: PathBuf,
    pub queue: PathBuf,
    pub skills: PathBuf,
    /// The plugin's static settings, under those that its own screen saved.
    pub config: Value,
    label: Option<String>,
    installed: bool,
    /// Where the stores of each working folder are.
    projects: BTreeMap<String, PathBuf>,
}

impl Root {
    fn read(discovery: &mut Discovery, default: PathBuf, config: &Value) -> Self {
        let folder = dsh::absolute(&config["memoryDir"]).unwrap_or(default);
        let path = |key: &str, default: PathBuf| dsh::absolute(&config[key]).unwrap_or(default);
        let mut merged = config.as_object().cloned().unwrap_or_default();
        if let Value::Object(saved) =
            misread::json_settings(discovery, &path("stateFile", folder.join("plugin-state.json")), true)
        {
            merged.extend(
                saved.into_iter().filter(|(key, _)| !matches!(&**key, "entryDatePrefix" | "injectionScan")),
            );
        }
        Self {
            queue: path("suggestionsFile", folder.join(QUEUE)),
            skills: path("skillDir", discovery.home.folder.join(".agents/skills")),
            config: merged.into(),
            installed: discovery.clues().exists(&folder),
            folder,
            ..Self::default()
        }
    }

    pub fn is_on(&self, key: &str, default: bool) -> bool {
        self.config[key].as_bool().unwrap_or(default)
    }

    /// The store of that role, for an agent working in `cwd`.
    pub fn store(&self, role: Role, cwd: Option<&str>) -> Result<Id, Refusal> {
        let file =
            |table: &[(Role, &'static str)]| table.iter().find(|(of, _)| *of == role).map(|(_, name)| *name);
        let path = match (file(&GLOBAL).or(file(&OPTIONAL)), file(&PER_PROJECT)) {
            (Some(name), _) => self.folder.join(name),
            (_, Some(name)) => {
                cwd.and_then(|cwd| self.projects.get(cwd)).ok_or(Refusal::NoProject)?.join(name)
            }
            _ => self.queue.clone(),
        };
        Ok(Store::new(NAME, role, path).id)
    }

    /// The store that approved skills go to.
    fn skill_library(&self) -> Id {
        Store::new(Dsh.name(), Role::Skills, self.skills.clone()).id
    }

    /// One lock for each folder. The plugin takes the queue's first, so Memtend does too.
    fn lock(&self, file: &Path) -> Option<Lock> {
        let folder = file.parent()?;
        let rank = [self.queue.parent(), Some(&*self.folder)]
            .iter()
            .position(|first| *first == Some(folder))
            .unwrap_or(2);
        Some(Lock { rank: 1 + rank as u8, path: folder.join(".memory.lock"), kind: LockKind::PidFile })
    }

    fn format(self: &Arc<Self>, role: Role) -> Box<dyn StoreFormat> {
        match role {
            Role::Suggestions => Box::new(queue::Queue(self.clone())),
            Role::TodoArchive => Box::new(todos::Shelved(self.clone())),
            Role::PendingSkills => {
                Box::new(Skills::pending(self.skill_library(), dsh::skills::Library::default()))
            }
            Role::Prompts => Box::new(prompts::Prompts(self.clone())),
            Role::Injections => Box::new(injections::Injections),
            Role::Canvas => Box::new(canvas::Canvas),
            Role::Scratch => Box::new(scratch::Scratch),
            _ if role.kind() == crate::model::Kind::Todo => Box::new(todos::Todos(self.clone())),
            _ => Box::new(track::Track(self.clone())),
        }
    }

    /// The optional stores that are in use. A library that Memtend began would never get the plugin's own prompts.
    fn optional_stores(&self, discovery: &mut Discovery) -> Vec<(Role, PathBuf)> {
        let mut stores = Vec::from(OPTIONAL.map(|(role, name)| (role, self.folder.join(name))));
        let [prompts, injections, canvas] = [0, 1, 2].map(|nth| discovery.clues().exists(&stores[nth].1));
        stores.retain(|(role, _)| match role {
            Role::Prompts => prompts,
            Role::Injections => prompts || injections,
            _ => canvas || self.is_on("canvasEnabled", false),
        });
        stores
    }

    /// What the agent writes without asking, and how to make it ask.
    fn advice(&self) -> Vec<Phrase> {
        let mut advice = vec![Phrase::new("advice-evolve-bypass")];
        if !self.is_on("reviewEnabled", false) {
            advice.push(Phrase::new("advice-evolve-review-off"));
        } else if self.config["reviewMode"] == "auto" {
            advice.push(Phrase::new("advice-evolve-review-auto"));
        }
        if self.is_on("skillReviewEnabled", false) {
            advice.push(Phrase::new("advice-evolve-skills-direct"));
        }
        advice
    }
}

/// The default folder of each dsh home, those that profiles move it to, and those that the person added.
pub(crate) fn roots(discovery: &mut Discovery) -> Vec<Root> {
    let mut roots = Vec::<Root>::new();
    for home in dsh::found_homes(discovery).iter() {
        let default = home.folder.join("memories");
        let rows = home
            .rows()
            .filter(|row| row.id == "dsh-memory-evolve" || row.name.ends_with("dsh-memory-evolve"));
        let mut configs: Vec<&Value> = rows.map(|row| &row.config).collect();
        // Of profiles that share a folder, one that was given settings speaks for it.
        configs.sort_by_key(|config| config.is_null());
        if configs.is_empty() || default.exists() {
            configs.push(&Value::Null);
        }
        for config in configs {
            let mut root = Root::read(discovery, default.clone(), config);
            root.installed |= home.has_bundle("dsh-memory-evolve");
            roots.push(root);
        }
    }
    for folder in discovery.added() {
        roots.push(Root::read(discovery, folder, &Value::Null));
    }
    let mut seen = std::collections::HashSet::new();
    roots.retain(|root| seen.insert(root.folder.clone()));
    // The first one is where things go unless the person says otherwise.
    roots.sort_by_key(|root| !root.installed);
    for root in roots.iter_mut().skip(1) {
        root.label = Some(crate::engine::discovery::folder_name(&root.folder.to_string_lossy(), 2));
    }
    roots
}

impl Agent for Evolve {
    fn id(&self) -> &'static str {
        "memory-evolve"
    }

    fn name(&self) -> &'static str {
        NAME
    }

    fn recognises(&self, path: &Path) -> bool {
        let stamped = |name: &str| {
            disk::hint(&path.join(name))
                .is_some_and(|text| ["[20", "[id:"].iter().any(|start| text.trim_start().starts_with(start)))
        };
        let signs = [QUEUE, "TODOS-life.md", "TODOS-work.md", "pending-skills", "plugin-state.json"];
        signs.iter().any(|name| path.join(name).exists()) || stamped("MEMORY.md") || stamped("USER.md")
    }

    fn find_projects(&self, discovery: &mut Discovery) {
        #[derive(serde::Deserialize)]
        struct Origin {
            cwd: String,
        }
        for root in roots(discovery) {
            let (queue, _) = Node::read_through(&root.queue, disk::TRACK_LIMIT).unwrap_or_default();
            let text = queue.decoded();
            let origins = crate::text::jsonl::lines(&text)
                .filter_map(|(line, _)| crate::text::jsonl::parse::<Origin>(line));
            for origin in origins.filter(|origin| !origin.cwd.is_empty()) {
                discovery.project(&origin.cwd);
            }
        }
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        let mut roots = roots(discovery);
        let is_remote = platform::remote_test();
        let looked_in = roots.iter().map(|root| root.folder.clone()).collect();
        discovery.report(roots[0].installed, looked_in, roots[0].advice());
        for mut root in roots.drain(..) {
            let projects = project::find(discovery, &mut root);
            let optional = root.optional_stores(discovery);
            let root = Arc::new(root);
            discovery.agent_data.add(root.clone());
            conflict_queue::find(discovery, &root.folder, &projects, is_remote(&root.folder));
            let read_only = is_remote(&root.folder).then(|| Refusal::Remote { path: root.folder.clone() });
            let mut keep = |role: Role, path: PathBuf, project: Option<&Arc<Project>>| {
                let store = discovery.store(role, path, project.cloned());
                let store = Store {
                    label: root.label.clone(),
                    present: root.installed,
                    read_only: read_only.clone(),
                    ..store
                };
                discovery.keep_boxed(store, root.format(role));
            };
            keep(Role::Suggestions, root.queue.clone(), None);
            for (role, name) in GLOBAL {
                keep(role, root.folder.join(name), None);
            }
            for (role, path) in optional {
                keep(role, path, None);
            }
            for (folder, project) in &projects {
                for (role, name) in PER_PROJECT {
                    keep(role, folder.join(name), Some(project));
                }
            }
        }
    }

    fn place(&self, stray: &Stray) -> Option<Store> {
        let (role, name) = PER_PROJECT.into_iter().find(|(role, _)| *role == stray.like.role)?;
        // Each root with its queue, which has the root's label.
        let mut roots = Vec::new();
        for root in stray.survey.agent_data_anywhere::<Arc<Root>>() {
            if let Ok(queue) = stray.survey.open_store(root.store(Role::Suggestions, None).ok()?)
                && queue.found
            {
                roots.push((&queue.store, root));
            }
        }
        let same_folder = roots.iter().find(|(_, root)| stray.like.path.starts_with(&root.folder));
        let (queue, root) =
            same_folder.or_else(|| roots.iter().find(|(queue, _)| queue.label == stray.like.label))?;
        if let Some(cwd) = stray.folder() {
            return Some(stray.survey.open_store(root.store(role, Some(cwd)).ok()?).ok()?.store.clone());
        }
        // Without its folder a project keeps its hash, until it is re-attached.
        let [hash, _] = stray.tail().filter(|[hash, _]| hash.len() == 12)?;
        let store = stray.store(root.folder.join("projects").join(hash).join(name));
        Some(Store { label: queue.label.clone(), read_only: queue.read_only.clone(), ..store })
    }

    fn format(&self, store: &Store) -> Box<dyn StoreFormat> {
        if conflict_queue::is_list(&store.path) {
            return Box::new(conflict_queue::ConflictQueue);
        }
        let depth = match store.role {
            role if role.is_per_project() => 3,
            Role::Canvas => 2,
            _ => 1,
        };
        let folder: PathBuf = store.path.ancestors().nth(depth).unwrap_or(&store.path).into();
        Arc::new(Root { queue: folder.join(QUEUE), folder, ..Root::default() }).format(store.role)
    }

    fn sees(&self) -> Phrase {
        Dsh.sees()
    }

    fn host(&self) -> &'static str {
        Dsh.id()
    }

    fn health(&self) -> Option<&dyn HealthChecks> {
        Some(&sync_damage::SyncDamage)
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&sync::BesideOwnSync)
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        Some(self)
    }

    fn project_keys(&self) -> Option<&dyn ProjectKeys> {
        Some(self)
    }

    fn tools(&self) -> Option<&dyn BacksTools> {
        Some(self)
    }
}
