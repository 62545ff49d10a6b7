//! Hermes Agent: for each profile, two capped files of facts, its skills, and the writes that wait for approval.

mod config;
mod context;
mod conversations;
mod facts;
mod instructions;
mod patch;
mod pending;
mod prompt;
mod scan;
mod sharing;
mod skill_writes;
mod skills;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use config::Config;
pub use config::with_skill_list;
pub use patch::patched;
pub use prompt::{Block, Fate, block, profiles};

use crate::disk::{self, Home, HomeVariable};
use crate::engine::agent::context::LoadsContext;
use crate::engine::agent::conversations::Conversations;
use crate::engine::agent::instructions::Instructions;
use crate::engine::agent::sharing::Sharing;
use crate::engine::agent::sync::{SyncedRoles, Syncing};
use crate::engine::{Agent, Discovery, StoreFormat, Stray, Survey, misread};
use crate::model::{Cap, Finding, Id, Overflow, Phrase, Reader, Role, Store, Unit};
use crate::stores::skills::Skills;
use crate::text::without_bom;

const NAME: &str = "Hermes";
pub const HOME: HomeVariable = HomeVariable {
    name: "HERMES_HOME",
    usual: if cfg!(windows) { "AppData/Local/hermes" } else { ".hermes" },
};
const DEFAULT_PROFILE: &str = "default";

pub struct Hermes;

/// One of the two files of facts.
struct Track {
    role: Role,
    file: &'static str,
    /// What a waiting write calls it.
    target: &'static str,
    title: &'static str,
    /// The settings that switch it on and that cap it.
    switch: &'static str,
    limit: &'static str,
    usual_limit: usize,
}

/// In the order of the system prompt.
const TRACKS: [Track; 2] = [
    Track {
        role: Role::GlobalFacts,
        file: "MEMORY.md",
        target: "memory",
        title: "MEMORY (your personal notes)",
        switch: "memory_enabled",
        limit: "memory_char_limit",
        usual_limit: 2200,
    },
    Track {
        role: Role::AboutYou,
        file: "USER.md",
        target: "user",
        title: "USER PROFILE (who the user is)",
        switch: "user_profile_enabled",
        limit: "user_char_limit",
        usual_limit: 1375,
    },
];

impl Track {
    fn of(role: Role) -> Option<&'static Self> {
        TRACKS.iter().find(|track| track.role == role)
    }
}

/// A home of Hermes. Each has its own settings, and shares nothing with the others.
#[derive(Default)]
struct Profile {
    folder: PathBuf,
    name: String,
    /// Hermes starts in this one unless it is told another.
    is_active: bool,
    config: Config,
    /// Each further folder of skills, with the way that the settings spell it.
    external: Vec<(String, PathBuf)>,
}

impl Profile {
    fn read(discovery: &mut Discovery, folder: PathBuf, name: String, is_active: bool) -> Self {
        let path = folder.join(config::FILE);
        let config = Config::parse(misread::settings(discovery, &path).text().unwrap_or_default())
            .unwrap_or_else(|cause| {
                discovery.findings.push(Finding::issue("hermes-bad-config", &path).with("cause", cause));
                Config::default()
            });
        let locate = |spelling: String| {
            let path = disk::absolute(&folder.join(expand(discovery.home, &spelling)));
            (spelling, path)
        };
        let external = config.skill_list(config::EXTERNAL).into_iter().map(locate).collect();
        Self { folder, name, is_active, config, external }
    }

    /// The profile whose facts a store holds. One that is only remembered has none.
    fn of<'a>(survey: &'a Survey, store: &Store) -> Option<&'a Arc<Self>> {
        survey.agent_data_anywhere::<Arc<Self>>().find(|profile| profile.store_id(store.role) == store.id)
    }

    fn facts(&self, track: &Track) -> PathBuf {
        self.folder.join("memories").join(track.file)
    }

    fn reader(&self, track: &Track) -> Reader {
        let caps = vec![Cap::new(Unit::Characters, self.config.limit(track))];
        Reader { name: NAME.into(), caps, overflow: Overflow::Refuses, skips_comments: false }
    }

    fn store_id(&self, role: Role) -> Id {
        let path = Track::of(role).map_or_else(|| self.folder.join("skills"), |track| self.facts(track));
        Store::new(NAME, role, path).id
    }

    /// In the order that Hermes looks in them.
    fn skill_folders(&self) -> Vec<PathBuf> {
        let external = self.external.iter().map(|(_, path)| path.clone());
        [self.folder.join("skills")].into_iter().chain(external).collect()
    }

    fn format(self: &Arc<Self>, role: Role) -> Box<dyn StoreFormat> {
        match role {
            Role::Suggestions => Box::new(pending::Queue(self.clone())),
            Role::Skills => Box::new(Skills::loaded_by(skills::Library(self.clone()))),
            _ => Box::new(facts::Facts),
        }
    }

    fn keep_stores(self: &Arc<Self>, discovery: &mut Discovery) {
        let named = (self.name != DEFAULT_PROFILE).then_some(&*self.name);
        let label = |parts: &[Option<&str>]| {
            let label = parts.iter().flatten().copied().collect::<Vec<_>>().join(" · ");
            if label.is_empty() { None } else { Some(label) }
        };
        let mut stores = Vec::new();
        for track in &TRACKS {
            stores.push(Store {
                label: label(&[Some(NAME), named]),
                index: Some(self.facts(track)),
                readers: vec![self.reader(track)],
                ..discovery.store(track.role, self.facts(track), None)
            });
        }
        for (queue, suffix) in [("memory", None), ("skills", Some("skills"))] {
            let store = discovery.store(Role::Suggestions, self.folder.join("pending").join(queue), None);
            stores.push(Store { label: label(&[Some(NAME), named, suffix]), ..store });
        }
        for (nth, folder) in self.skill_folders().into_iter().enumerate() {
            let external =
                (nth > 0).then(|| crate::engine::discovery::folder_name(&folder.to_string_lossy(), 2));
            let store = discovery.store(Role::Skills, folder, None);
            stores.push(Store { label: label(&[named, external.as_deref()]), ..store });
        }
        let settings = self.config.fingerprint();
        for store in stores {
            let format = self.format(store.role);
            discovery.keep_boxed(Store { settings, ..store }, format);
        }
    }
}

/// A path from the settings, with `~` and a leading variable resolved.
fn expand(home: &Home, spelling: &str) -> PathBuf {
    let (first, rest) = spelling.split_once('/').unwrap_or((spelling, ""));
    let folder = match first.strip_prefix('$').map(|name| name.trim_matches(['{', '}'])) {
        Some("HOME") => Some(home.folder.clone()),
        name => name.and_then(|name| home.var(name)).map(PathBuf::from),
    };
    folder.map_or_else(|| home.expand(spelling), |folder| folder.join(rest))
}

/// The folder of the profile that `hermes profile use` has chosen, or else `root` itself.
fn active_profile(discovery: &mut Discovery, root: &Path) -> PathBuf {
    let chosen = misread::settings(discovery, &root.join("active_profile"));
    match without_bom(&chosen.decoded()).trim().to_lowercase().as_str() {
        "" | DEFAULT_PROFILE => root.into(),
        name => root.join("profiles").join(name),
    }
}

/// The home that `path` is, or whose facts it holds.
fn home_at(path: &Path) -> Option<&Path> {
    let is_home = |folder: &Path| {
        let has = |name: &str| folder.join(name).exists();
        let has_facts = ["memories/MEMORY.md", "memories/USER.md"].into_iter().any(has);
        let signs = [config::FILE, "SOUL.md", "memories/MEMORY.md.lock", "memories/USER.md.lock"];
        folder.ends_with(".hermes") || has_facts && signs.into_iter().any(has)
    };
    if is_home(path) {
        return Some(path);
    }
    if !path.ends_with("memories") {
        return None;
    }
    path.parent().filter(|parent| is_home(parent))
}

impl Agent for Hermes {
    fn id(&self) -> &'static str {
        "hermes"
    }

    fn name(&self) -> &'static str {
        NAME
    }

    fn recognises(&self, path: &Path) -> bool {
        path.is_dir() && home_at(path).is_some()
    }

    fn find_stores(&self, discovery: &mut Discovery) {
        let configured = HOME.folder(discovery.home);
        // Under a profile, the variable names that profile's folder.
        let root = configured
            .parent()
            .filter(|parent| parent.ends_with("profiles"))
            .and_then(Path::parent)
            .unwrap_or(&configured);
        let active = if root == configured { active_profile(discovery, root) } else { configured.clone() };
        let mut roots = vec![root.to_path_buf()];
        roots.extend(discovery.added().iter().filter_map(|path| home_at(path)).map(PathBuf::from));

        let mut seen = HashSet::new();
        let mut all_ask_first = true;
        for (nth, root) in roots.iter().enumerate() {
            if !discovery.clues().exists(root) {
                continue;
            }
            let others = discovery.clues().children(&root.join("profiles"));
            for folder in [root.clone()].into_iter().chain(others).filter(|folder| folder.is_dir()) {
                let name = match nth {
                    0 if folder == *root => DEFAULT_PROFILE.into(),
                    0 => disk::name(&folder).into(),
                    _ => crate::engine::discovery::folder_name(&folder.to_string_lossy(), 2),
                };
                if seen.insert(disk::real(&folder)) {
                    let is_active = folder == active;
                    let profile = Arc::new(Profile::read(discovery, folder, name, is_active));
                    all_ask_first &= profile.config.asks_first();
                    profile.keep_stores(discovery);
                    discovery.agent_data.add(profile);
                }
            }
        }
        let advice =
            [Phrase::new("advice-no-queue").with("agent", NAME), Phrase::new("advice-hermes-approval")];
        discovery.report(!seen.is_empty(), roots, if all_ask_first { Vec::new() } else { advice.into() });
    }

    /// A profile that is not here yet has the usual caps.
    fn place(&self, stray: &Stray) -> Option<Store> {
        let folder = match stray.tail()? {
            ["profiles", name, _, _] => stray.root()?.join("profiles").join(name),
            _ if matches!(stray.like.label.as_deref()?.strip_prefix(NAME)?, "" | " · skills") => {
                stray.root()?.into()
            }
            _ => return None,
        };
        let profile = Profile { folder, ..Profile::default() };
        let store = match (Track::of(stray.like.role), stray.tail()?) {
            (Some(track), _) => {
                let index = Some(profile.facts(track));
                let readers = vec![profile.reader(track)];
                Store { index, readers, ..stray.store(profile.facts(track)) }
            }
            (None, ["pending", queue @ ("memory" | "skills")]) if stray.like.role == Role::Suggestions => {
                stray.store(profile.folder.join("pending").join(queue))
            }
            _ => return None,
        };
        Some(Store { label: stray.like.label.clone(), ..store })
    }

    fn conversations(&self) -> Option<&dyn Conversations> {
        Some(self)
    }

    fn format(&self, store: &Store) -> Box<dyn StoreFormat> {
        let depth = if store.role == Role::Skills { 1 } else { 2 };
        let folder = store.path.ancestors().nth(depth).unwrap_or(&store.path).into();
        Arc::new(Profile { folder, ..Profile::default() }).format(store.role)
    }

    fn home_variables(&self) -> &'static [HomeVariable] {
        &[HOME]
    }

    fn instructions(&self) -> Option<&dyn Instructions> {
        Some(self)
    }

    fn context(&self) -> Option<&dyn LoadsContext> {
        Some(self)
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(&SyncedRoles(&[Role::AboutYou, Role::GlobalFacts, Role::Skills]))
    }

    fn sharing(&self) -> Option<&dyn Sharing> {
        Some(self)
    }
}
