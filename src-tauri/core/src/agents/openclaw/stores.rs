//! The stores of each workspace.

use std::path::PathBuf;

use super::OpenClaw;
use super::memory::{DAILY, DREAMING_CAP, Generated, Memory, Pages};
use super::skills::Library;
use super::workspace::{self, Installation, MEMORY, USER, Workspace};
use crate::disk;
use crate::engine::format::skills::Source;
use crate::engine::{Agent, Discovery, StoreFormat};
use crate::model::{Id, Phrase, Role, Store};
use crate::stores::bullets::Bullets;
use crate::stores::documents::{Documents, generated};
use crate::stores::skills::Skills;

pub fn format(role: Role) -> Box<dyn StoreFormat> {
    match role {
        Role::Skills => Box::new(Skills::loaded_by(Library::default())),
        Role::Documents => Box::new(Documents(Pages)),
        Role::Generated => Box::new(Documents(Generated)),
        _ => Box::new(Bullets(Memory)),
    }
}

fn store(
    discovery: &Discovery,
    workspace: &Workspace,
    role: Role,
    path: PathBuf,
    name: Option<&str>,
) -> Store {
    let agent = (!workspace.is_default).then_some(&*workspace.agent);
    Store { label: Store::label_of(&[name, agent]), ..discovery.store(role, path, None) }
}

fn capped(store: Store, cap: usize) -> Store {
    let mut reader = workspace::reader(cap);
    reader.caps[0].soft = reader.caps[0].soft.min(DREAMING_CAP);
    Store { index: Some(store.path.clone()), readers: vec![reader], ..store }
}

fn keep_memory(discovery: &mut Discovery, workspace: &Workspace) {
    // The files that are loaded before `MEMORY.md` share its cap, so a change to one changes its room.
    discovery.clues().paths.extend(workspace.files_before(MEMORY));
    let people = discovery.clues().children(&workspace.folder.join("users"));
    let at = |role: Role, path: &str, name: Option<&str>| {
        store(discovery, workspace, role, workspace.folder.join(path), name)
    };
    let name = Some(OpenClaw.name());
    let mut stores = vec![
        capped(at(Role::GlobalFacts, MEMORY, name), workspace.room_for(MEMORY)),
        capped(at(Role::AboutYou, USER, name), workspace.room_for(USER)),
        at(Role::DailyLog, DAILY, name),
        at(Role::Documents, DAILY, None),
        generated(store(discovery, workspace, Role::Generated, workspace.folder.clone(), None)),
    ];
    for person in people.iter().filter(|person| person.is_dir()) {
        let name = Store::label_of(&[name, Some(disk::name(person))]);
        stores.push(store(discovery, workspace, Role::AboutYou, person.join(USER), name.as_deref()));
    }
    for store in stores {
        let format = format(store.role);
        discovery.keep_boxed(store, format);
    }
}

fn keep_skills(discovery: &mut Discovery, installation: &Installation, workspace: &Workspace) {
    let workshop =
        installation.state.join("agents").join(&workspace.agent).join("agent").join("workshop-skills");
    // The strongest first.
    let folders = [
        (workspace.folder.join("skills"), None),
        (workspace.folder.join(".agents").join("skills"), Some(".agents")),
        (installation.state.join("skills"), Some("shared")),
        (workshop, Some("workshop")),
    ];
    for (rank, (folder, name)) in folders.into_iter().enumerate() {
        if rank == 0 || discovery.clues().exists(&folder) {
            let library = Library {
                settings: Some(installation.settings.clone())
                    .filter(|file| file.exists() || workspace.is_default),
                disabled: installation.disabled_skills.clone(),
                source: Source { profile: workspace.agent.clone(), rank, ..Source::default() },
            };
            let settings = Id::of(library.disabled.join("\n"));
            let store = Store { settings, ..store(discovery, workspace, Role::Skills, folder, name) };
            discovery.keep(store, Skills::loaded_by(library));
        }
    }
}

pub fn find(discovery: &mut Discovery) {
    let installations: Vec<Installation> = discovery.agent_data.all().cloned().collect();
    let mut looked_in = vec![workspace::state_folder(discovery.home)];
    for installation in &installations {
        for workspace in &installation.workspaces {
            if !looked_in.iter().any(|folder| workspace.folder.starts_with(folder)) {
                looked_in.push(workspace.folder.clone());
            }
            if discovery.clues().exists(&workspace.folder) {
                keep_memory(discovery, workspace);
                keep_skills(discovery, installation, workspace);
            }
        }
    }
    let advice = vec![
        Phrase::new("advice-no-queue").with("agent", OpenClaw.name()),
        Phrase::new("advice-openclaw-dreaming"),
    ];
    discovery.report(!installations.is_empty(), looked_in, advice);
}
