//! The owner of every instruction file. Agents share these files, so none of them owns one: each only says what it reads.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk::{self, git};
use crate::engine::Survey;
use crate::engine::agent::instructions::Folders;
use crate::engine::agent::sync::{Syncing, Syncs};
use crate::engine::{Agent, Discovery, StoreFormat, Stray};
use crate::model::{Id, Phrase, Project, Store};
use crate::stores::instructions::{self, FileNames, InstructionFiles, Neighbours};

pub struct InstructionsOwner;

/// A folder to look in.
struct Candidate {
    folder: PathBuf,
    names: Arc<FileNames>,
    project: Option<Arc<Project>>,
}

/// The agents' own folders, and the names that they read in any project.
fn ask_agents(discovery: &mut Discovery) -> (Vec<(&'static str, Candidate)>, FileNames) {
    let mut homes = Vec::new();
    let mut in_project = FileNames::default();
    for agent in discovery.known_agents.iter() {
        let Some(reader) = agent.instructions() else { continue };
        let found = discovery.on_behalf_of(agent, |discovery| reader.find(discovery));
        in_project.add(reader.names().in_project);
        in_project.add(found.more_in_project);
        in_project.add_caps(found.caps_in_project);
        let mut in_home = FileNames::default();
        in_home.add(reader.names().in_home);
        in_home.add(found.more_in_home);
        in_home.add_caps(found.caps_in_home);
        let names = Arc::new(in_home);
        for folder in found.homes {
            homes.push((agent.id(), Candidate { folder, names: names.clone(), project: None }));
        }
    }
    (homes, in_project)
}

/// The projects, and the folders above them as far as the home, whose files agents load too.
fn around_projects(discovery: &Discovery) -> BTreeMap<PathBuf, Option<Arc<Project>>> {
    let home = &discovery.home.folder;
    let projects = discovery.local_projects();
    let mut above = HashSet::new();
    for (folder, _) in &projects {
        let top = if folder.starts_with(home) { home } else { git::root(folder).unwrap_or(folder) };
        for parent in folder.ancestors().skip(1).take_while(|parent| parent.starts_with(top)) {
            if !above.insert(parent) {
                break;
            }
        }
    }
    let mut folders: BTreeMap<_, _> = above.into_iter().map(|folder| (folder.to_owned(), None)).collect();
    folders.extend(projects.into_iter().map(|(folder, project)| (folder, Some(project))));
    folders
}

/// A folder above a project is one itself if it lies in a checkout, which may be a stranger's.
fn project_above(discovery: &mut Discovery, folder: &Path) -> Option<Arc<Project>> {
    git::root(folder).filter(|root| !discovery.home.folder.starts_with(root))?;
    Some(discovery.project(&folder.to_string_lossy()))
}

impl Syncing for InstructionsOwner {
    /// Only what lies in an agent's own home is the person's. A folder above some projects may be a team's.
    fn syncs(&self, store: &Store, survey: &Survey) -> Syncs {
        if Folders::of(survey).homes.iter().any(|(_, home)| *home == store.path) {
            Syncs::Yes
        } else {
            Syncs::No(Phrase::new("sync-stays-not-global"))
        }
    }
}

impl Agent for InstructionsOwner {
    fn id(&self) -> &'static str {
        "instructions"
    }

    fn name(&self) -> &'static str {
        instructions::OWNER
    }

    /// It comes last in the list of agents, since a file in another store's folder is left to that store.
    fn find_stores(&self, discovery: &mut Discovery) {
        let (homes, in_project) = ask_agents(discovery);
        let in_project = Arc::new(in_project);
        let mut folders = Folders {
            homes: homes.iter().map(|(agent, home)| (*agent, home.folder.clone())).collect(),
            bare: Vec::new(),
        };
        let home_folders: HashSet<PathBuf> = homes.iter().map(|(_, home)| home.folder.clone()).collect();
        let mut candidates: Vec<Candidate> = homes.into_iter().map(|(_, home)| home).collect();
        for names in candidates.iter().map(|home| &home.names).chain([&in_project]) {
            discovery.clues().names.extend(names.first_parts().map(String::from));
        }
        let others =
            around_projects(discovery).into_iter().filter(|(folder, _)| !home_folders.contains(folder));
        candidates.extend(others.map(|(folder, project)| Candidate {
            folder,
            names: in_project.clone(),
            project,
        }));

        let mut found = Vec::new();
        let mut global_files = Vec::new();
        for Candidate { folder, names, mut project } in candidates {
            let Some(mut present) = names.present_in(&folder, discovery.clues()) else { continue };
            let is_home = home_folders.contains(&folder);
            // In the user's home, `.claude/CLAUDE.md` is that agent's own.
            present.retain(|name| {
                name.split_once('/').is_none_or(|(first, _)| !home_folders.contains(&folder.join(first)))
            });
            if present.is_empty() {
                folders.bare.push(instructions::store(&folder, None).id);
                continue;
            }
            if is_home {
                global_files.extend(present.iter().map(|name| folder.join(name)));
            } else if project.is_none() {
                project = project_above(discovery, &folder);
            }
            let mut store = instructions::store(&folder, project);
            store.readers = present.iter().flat_map(|name| names.readers_of(name)).cloned().collect();
            store.settings = names.first_parts().fold(Id::default(), |hash, name| hash.and(name));
            found.push((store, names.clone()));
        }
        discovery.agent_data.add(folders);
        if found.is_empty() {
            return;
        }

        let others = discovery.stores().filter(|store| store.project.is_none() || store.is_in_project());
        let folders = others.chain(found.iter().map(|(store, _)| store)).map(|store| store.path.clone());
        let neighbours = Arc::new(Neighbours {
            home: discovery.home.folder.clone(),
            folders: folders.chain(home_folders).collect(),
            // People link the global files of several agents to one.
            second_names: disk::second_names(&global_files),
        });
        for (store, names) in found {
            discovery.keep(store, InstructionFiles::new(names, Some(neighbours.clone())));
        }
    }

    fn format(&self, store: &Store) -> Box<dyn StoreFormat> {
        let mut names = FileNames::default();
        for reader in super::ALL.iter().filter_map(|agent| agent.instructions()) {
            names.add(reader.names().in_project);
            if store.project.is_none() {
                names.add(reader.names().in_home);
            }
        }
        Box::new(InstructionFiles::new(Arc::new(names), None))
    }

    fn place(&self, stray: &Stray) -> Option<Store> {
        if stray.project.is_some() {
            return Some(instructions::store(stray.local_folder()?, stray.project.clone()));
        }
        let old = stray.like.path.to_str()?;
        let moved = PathBuf::from(stray.prefixes.apply(old).unwrap_or(old.into()));
        let homes = || Folders::of(stray.survey).homes.iter().map(|(_, folder)| folder);
        let by_name = || homes().find(|home| stray.like.label == Some(instructions::label_of(home)));
        let home = homes().find(|home| **home == moved).or_else(by_name);
        // A folder above some projects is used only where it is there already.
        let above = (moved.is_dir() && disk::is_inside(&moved, &stray.home.folder)).then_some(&moved);
        Some(instructions::store(home.or(above)?, None))
    }

    fn syncing(&self) -> Option<&dyn Syncing> {
        Some(self)
    }

    fn sees(&self) -> Phrase {
        Phrase::new("rules-seen")
    }
}
