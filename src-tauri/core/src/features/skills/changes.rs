//! Turning skills on and off, saving their files, and keeping the agents' lists of custom folders.

use std::path::PathBuf;

use serde::Deserialize;
use ts_rs::TS;

use crate::disk;
use crate::engine::write::{Planner, Steps};
use crate::engine::{Made, OpenStore, Survey};
use crate::features::actions::edit::merged;
use crate::model::{Can, Fields, Id, Part, Phrase, Refusal, Result, Role, Store, Target};
use crate::stores::skills::{Loader, own_file};
use crate::text::retype::retyped;

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "action", rename_all = "snake_case")]
#[ts(optional_fields)]
pub enum SkillAction {
    Enable {
        items: Vec<Target>,
    },
    Disable {
        items: Vec<Target>,
    },
    /// `base` is the text that the typing started from; later outside changes are merged in.
    Save {
        skill: Id,
        /// `SKILL.md`, if left out.
        file: Option<Id>,
        text: String,
        base: Option<String>,
        allow_credential: Option<bool>,
    },
    /// Takes a custom folder off its agent's list. Its files stay.
    RemoveFolder {
        store: Id,
    },
}

/// Has the agent that loads the store `beside` load `folder` too. It names a path, so the page cannot send it.
pub struct AddFolder {
    pub beside: Id,
    pub folder: PathBuf,
}

fn loader(open_store: &OpenStore) -> Option<&dyn Loader> {
    if open_store.store.role == Role::Skills { open_store.format.capabilities().skills } else { None }
}

fn invalid(why: Phrase, store: &Store) -> Refusal {
    Refusal::Invalid { why: why.with("agent", &*store.owner).with("path", &*store.path) }
}

impl Steps for SkillAction {
    fn ids(&self) -> Vec<Id> {
        match self {
            Self::Enable { items } | Self::Disable { items } => items.iter().map(|item| item.id).collect(),
            Self::Save { skill: id, .. } | Self::RemoveFolder { store: id } => vec![*id],
        }
    }

    fn take(&self, planner: &mut Planner, nth: usize) -> Result<Made> {
        match self {
            Self::Enable { items } => switch(planner, items[nth], true),
            Self::Disable { items } => switch(planner, items[nth], false),
            Self::Save { skill, file, text, base, allow_credential } => {
                let fields = Fields { allow_credential: *allow_credential, ..Fields::text(text) };
                save(planner, *skill, *file, fields, base.as_deref())
            }
            Self::RemoveFolder { store } => remove_folder(planner, *store),
        }
    }
}

/// A skill that is already as wanted succeeds, and only a list that disagrees with it is changed.
fn switch(planner: &mut Planner, target: Target, on: bool) -> Result<Made> {
    let item = planner.item(target, Can::Edit)?;
    let mut transaction = planner.transaction(item.store)?;
    let loader = loader(transaction.open_store)
        .ok_or(Refusal::NotAllowed { what: if on { Can::Enable } else { Can::Disable } })?;
    if !loader.can_switch(transaction.store) {
        return Err(invalid(Phrase::new("skill-no-switch"), transaction.store));
    }
    loader.switch(&mut transaction, &item, on)?;
    let made = Made::of(&item.path, &transaction.node(&item.path)?.decoded());
    let sees = transaction.open_store.owner.sees();
    if !planner.seen.contains(&sees) {
        planner.seen.push(sees);
    }
    planner.did(if on { "enabled" } else { "disabled" }, &item);
    Ok(made)
}

fn save(
    planner: &mut Planner,
    skill: Id,
    file: Option<Id>,
    fields: Fields,
    base: Option<&str>,
) -> Result<Made> {
    let item = planner.item(skill.into(), Can::Edit)?;
    let path = own_file(&item, file)?.path;
    let mut transaction = planner.transaction_for(item.store, &fields)?;
    if path != *item.path && path.is_symlink() {
        return Err(Refusal::NotAFile { path });
    }
    let current = transaction.text(&path)?;
    let base = base.unwrap_or(&current);
    let typed = retyped(base, fields.text.as_deref().unwrap_or_default());
    let text = merged(skill, Part::Text, base, &typed, &current)?;
    let mut made = Made::NOTHING;
    if path == *item.path {
        made = transaction.edit_item(&item, &Fields::text(text))?;
        // What an agent wrote under the open editor goes on waiting for review.
        if base == current {
            planner.marks.decided(item.id);
        }
    } else {
        transaction.admit(&text, &current)?;
        transaction.write(&path, text)?;
    }
    planner.did("edited", &item);
    Ok(made)
}

fn remove_folder(planner: &mut Planner, store: Id) -> Result<Made> {
    let mut transaction = planner.transaction(store)?;
    let store = transaction.store;
    let loader = loader(transaction.open_store).filter(|loader| loader.source(store).custom);
    let loader = loader.ok_or_else(|| invalid(Phrase::new("skill-folder-fixed"), store))?;
    loader.list_folder(&mut transaction, &store.path, false)?;
    let summary = Phrase::new("operation-skill-folder-removed").with("agent", &*store.owner);
    planner.tally.instead = Some(summary.with("folder", disk::name(&store.path)));
    Ok(Made::NOTHING)
}

/// The folders that the agent of `open_store` already loads.
fn loaded_beside<'a>(survey: &'a Survey, open_store: &'a OpenStore) -> impl Iterator<Item = &'a Store> {
    let agent = |open_store: &'a OpenStore| {
        Some((&open_store.store.owner, loader(open_store)?.source(&open_store.store).profile))
    };
    let same =
        survey.open_stores().iter().filter(move |other| other.found && agent(other) == agent(open_store));
    same.map(|other| &other.store)
}

impl Steps for AddFolder {
    fn ids(&self) -> Vec<Id> {
        vec![self.beside]
    }

    fn take(&self, planner: &mut Planner, _: usize) -> Result<Made> {
        let folder = disk::real(&disk::absolute(&self.folder));
        let survey = planner.catalog().survey();
        let open_store = survey.open_store(self.beside)?;
        let loader = loader(open_store).filter(|loader| loader.source(&open_store.store).takes_folders);
        let loader =
            loader.ok_or_else(|| invalid(Phrase::new("skill-folder-not-taken"), &open_store.store))?;
        if !folder.is_dir() || folder.to_str().is_none() {
            return Err(Refusal::invalid("skill-folder", &folder.to_string_lossy()));
        }
        let overlaps =
            |other: &&Store| disk::is_inside(&folder, &other.path) || disk::is_inside(&other.path, &folder);
        if let Some(other) = loaded_beside(survey, open_store).find(overlaps) {
            return Err(invalid(Phrase::new("skill-folder-overlaps"), other));
        }
        loader.list_folder(&mut planner.transaction(self.beside)?, &folder, true)?;
        let summary = Phrase::new("operation-skill-folder-added").with("agent", &*open_store.store.owner);
        planner.tally.instead = Some(summary.with("folder", disk::name(&folder)));
        Ok(Made::NOTHING)
    }
}
