//! Where dsh loads skills from, and the lists that Memory Evolve keeps about them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::agents::{dsh, evolve};
use crate::disk;
use crate::engine::{Discovery, StoreTransaction, discovery, misread};
use crate::model::{Id, Item, Phrase, Refusal, Result, Role, Store};
use crate::stores::skills::{Loader, Skills, Source};
use crate::text::manifest;

const STATE: &str = "skills-state.json";
const DISABLED: &str = "disabled";
const CUSTOM: &str = "customDirs";

/// In the order that dsh prefers them.
#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    ProjectOwn,
    ProjectShared,
    Custom,
    Own,
    #[default]
    Shared,
}

#[derive(Default)]
pub struct Library {
    place: Place,
    /// The `skills-state.json` that speaks for this folder.
    state: Option<PathBuf>,
    /// The names that it lists as disabled. The plugin flags those skills again whenever it starts.
    disabled: Vec<String>,
}

pub fn find(discovery: &mut Discovery) {
    let roots = evolve::roots(discovery);
    let states: Vec<PathBuf> = roots.iter().map(|root| root.folder.join(STATE)).collect();
    let mut folders = Vec::new();
    for home in super::found_homes(discovery).iter() {
        folders.push((home.folder.join("skills"), Place::Own, states.first(), None));
    }
    let shared = super::AGENTS_HOME.folder(discovery.home).join("skills");
    folders.push((shared, Place::Shared, states.first(), None));
    folders.retain(|(folder, ..)| discovery.clues().exists(folder));
    // Approved skills go here, so these are stores before they exist, and come first.
    for (root, state) in roots.iter().zip(&states).rev() {
        discovery.clues().exists(&root.skills);
        let place = folders.iter().find(|(folder, ..)| *folder == root.skills).map(|known| known.1);
        folders.insert(0, (root.skills.clone(), place.unwrap_or_default(), Some(state), None));
    }
    let mut disabled = HashMap::new();
    for state in &states {
        let listed = misread::json_settings(discovery, state, false);
        let names = listed[DISABLED].as_array().into_iter().flatten().filter_map(Value::as_str);
        disabled.insert(state, names.map(String::from).collect::<Vec<_>>());
        for folder in listed[CUSTOM].as_array().into_iter().flatten().filter_map(dsh::absolute) {
            discovery.clues().exists(&folder);
            folders.push((folder, Place::Custom, Some(state), None));
        }
    }
    for (root, project) in discovery.local_projects() {
        for (name, place) in [(".dsh/skills", Place::ProjectOwn), (".agents/skills", Place::ProjectShared)] {
            if discovery.exists_in(&root, &root.join(name)) {
                folders.push((root.join(name), place, None, Some(project.clone())));
            }
        }
    }
    for (folder, place, state, project) in folders {
        let label = match place {
            Place::Custom => Some(discovery::folder_name(&folder.to_string_lossy(), 2)),
            _ => folder.parent().map(|parent| disk::name(parent).into()),
        };
        let disabled = state.and_then(|state| disabled.get(state)).cloned().unwrap_or_default();
        let store = Store {
            label,
            present: folder.exists(),
            settings: Id::of([place as u8]).and(disabled.join("\n")),
            ..discovery.store(Role::Skills, folder, project)
        };
        discovery.keep(store, Skills::loaded_by(Library { place, state: state.cloned(), disabled }));
    }
}

impl Library {
    /// The list is kept only for someone who has dsh.
    fn state(&self) -> Option<&Path> {
        self.state.as_deref().filter(|state| state.ancestors().nth(2).is_some_and(Path::exists))
    }
}

/// Puts `value` on one of the lists or takes it off, in the form that the plugin writes.
fn set_listed(
    transaction: &mut StoreTransaction,
    path: &Path,
    key: &str,
    value: &str,
    listed: bool,
) -> Result<()> {
    let broken = || Refusal::Invalid { why: Phrase::new("skill-state-broken").with("path", path) };
    let mut transaction = transaction.settings()?;
    let mut state: Map<String, Value> = match crate::text::without_bom(&transaction.text(path)?).trim() {
        "" => Map::new(),
        text => serde_json::from_str(text).map_err(|_| broken())?,
    };
    for list in [DISABLED, CUSTOM] {
        state.entry(list).or_insert(Value::Array(Vec::new()));
    }
    let list = state[key].as_array_mut().ok_or_else(broken)?;
    let is_it = |other: &Value| other.as_str().is_some_and(|other| Path::new(other) == Path::new(value));
    match (list.iter().any(is_it), listed) {
        (false, true) => list.push(value.into()),
        (true, false) => list.retain(|other| !is_it(other)),
        _ => return Ok(()),
    }
    transaction.write(path, format!("{:#}", Value::Object(state)))
}

impl Loader for Library {
    fn source(&self, _: &Store) -> Source {
        let custom = self.place == Place::Custom;
        let takes_folders = !custom && self.state().is_some();
        Source { rank: self.place as usize, custom, takes_folders, ..Source::default() }
    }

    fn takes_loose_files(&self) -> bool {
        true
    }

    fn is_off(&self, item: &Item) -> bool {
        manifest::is_flagged(&item.text) || self.disabled.contains(&item.title)
    }

    /// The plugin's list goes by name alone, so it cannot speak of one project's skill.
    fn can_switch(&self, store: &Store) -> bool {
        store.project.is_none()
    }

    fn switch(&self, transaction: &mut StoreTransaction, item: &Item, on: bool) -> Result<()> {
        transaction.rewrite(&item.path, |text| manifest::with_flag(text, !on))?;
        if let Some(state) = self.state() {
            set_listed(transaction, state, DISABLED, &item.title, !on)?;
        }
        Ok(())
    }

    fn list_folder(&self, transaction: &mut StoreTransaction, folder: &Path, listed: bool) -> Result<()> {
        let state = self.state().ok_or(Refusal::CannotHold)?;
        set_listed(transaction, state, CUSTOM, &folder.to_string_lossy(), listed)
    }
}
