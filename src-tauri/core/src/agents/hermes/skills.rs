//! How Hermes loads skills: at any depth, forgivingly, and less those that its settings list.

use std::path::Path;
use std::sync::Arc;

use super::Profile;
use super::config::{self, Config};
use crate::disk;
use crate::engine::StoreTransaction;
use crate::model::{Item, Phrase, Refusal, Result, Store};
use crate::stores::skills::{Loader, Source, folder_name};
use crate::text::{frontmatter, manifest};

/// A skill's own material. A `SKILL.md` in there is no skill.
pub const SUPPORT_FOLDERS: [&str; 4] = ["assets", "references", "scripts", "templates"];

pub struct Library(pub Arc<Profile>);

impl Library {
    fn change_list(
        &self,
        transaction: &mut StoreTransaction,
        key: &str,
        change: impl FnOnce(&mut Vec<String>),
    ) -> Result<()> {
        let path = self.0.folder.join(config::FILE);
        let refusal = || Refusal::Invalid {
            why: Phrase::new("hermes-config-by-hand").with("path", &*path).with("key", key),
        };
        let mut transaction = transaction.settings()?;
        let text = transaction.text(&path)?;
        let mut names = Config::parse(&text).map_err(|_| refusal())?.skill_list(key);
        change(&mut names);
        let changed = config::with_skill_list(&text, key, &names).ok_or_else(refusal)?;
        transaction.rewrite(&path, |_| changed)
    }
}

/// Hermes knows a skill by its name and by its folder's.
fn is_called(item: &Item, name: &str) -> bool {
    name == item.title || name == folder_name(&item.path)
}

/// The systems that a skill says it is for, unless this one is among them.
fn other_systems(text: &str) -> Option<String> {
    let listed = frontmatter::parse(text)?
        .fields
        .iter()
        .find(|field| field.key == "platforms" && field.indent == 0)?
        .raw;
    let listed = listed.to_lowercase().replace("darwin", "macos").replace("win32", "windows");
    let systems: Vec<&str> =
        listed.split(|c: char| !c.is_alphanumeric()).filter(|name| !name.is_empty()).collect();
    (!systems.is_empty() && !systems.contains(&std::env::consts::OS)).then(|| systems.join(", "))
}

impl Loader for Library {
    fn source(&self, store: &Store) -> Source {
        let rank = self.0.skill_folders().iter().position(|folder| *folder == store.path).unwrap_or(0);
        Source { profile: self.0.name.clone(), rank, custom: rank > 0, takes_folders: rank == 0 }
    }

    fn flaw(&self, text: &str) -> Option<Phrase> {
        manifest::frontmatter_flaw(text)
    }

    fn is_strict(&self) -> bool {
        false
    }

    fn overlooks(&self, store: &Store, item: &Item) -> Option<Phrase> {
        let is_support = |folder: &Path| {
            SUPPORT_FOLDERS.contains(&disk::name(folder)) && folder.with_file_name(manifest::FILE).exists()
        };
        if item.path.ancestors().take_while(|folder| *folder != store.path).any(is_support) {
            return Some(Phrase::new("hermes-skill-support"));
        }
        other_systems(&item.text).map(|systems| Phrase::new("hermes-skill-system").with("systems", systems))
    }

    fn remark(&self, item: &Item) -> Option<Phrase> {
        let channels = self.0.config.channels_without(&item.title).join(", ");
        (!channels.is_empty()).then(|| Phrase::new("hermes-skill-channels").with("channels", channels))
    }

    fn is_off(&self, item: &Item) -> bool {
        self.0.config.skill_list(config::DISABLED).iter().any(|name| is_called(item, name))
    }

    fn switch(&self, transaction: &mut StoreTransaction, item: &Item, on: bool) -> Result<()> {
        self.change_list(transaction, config::DISABLED, |names| {
            if on {
                names.retain(|name| !is_called(item, name));
            } else if !names.iter().any(|name| is_called(item, name)) {
                names.push(item.title.clone());
            }
        })
    }

    fn list_folder(&self, transaction: &mut StoreTransaction, folder: &Path, listed: bool) -> Result<()> {
        let spells_it =
            |name: &String| self.0.external.iter().any(|(spelling, path)| spelling == name && path == folder);
        self.change_list(transaction, config::EXTERNAL, |names| {
            names.retain(|name| !spells_it(name));
            if listed {
                names.push(folder.display().to_string());
            }
        })
    }
}
