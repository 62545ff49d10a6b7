//! What differs between agents in how they load skills.

use std::path::Path;

use crate::engine::StoreTransaction;
use crate::model::{Item, Phrase, Refusal, Result, Store};
use crate::text::manifest;

/// A folder's place among those that its agent loads skills from.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// Only skills of one owner and profile can hide each other.
    pub profile: String,
    /// Of two skills with one name, that of the lower rank is loaded.
    pub rank: usize,
    /// The person added the folder, and may remove it.
    pub custom: bool,
    /// Custom folders can be added beside this one.
    pub takes_folders: bool,
}

/// Where an agent does not say otherwise, it looks one folder deep and obeys the flag in the frontmatter.
pub trait Loader: Send + Sync {
    fn source(&self, store: &Store) -> Source;

    /// Whether a file `<name>.md` at the top is a skill too.
    fn takes_loose_files(&self) -> bool {
        false
    }

    /// What is wrong with the text of a skill.
    fn flaw(&self, text: &str) -> Option<Phrase> {
        manifest::load_flaw(text)
    }

    /// Whether a flaw keeps this agent from loading a skill.
    fn is_strict(&self) -> bool {
        true
    }

    /// Why the agent passes over a skill, however well it is written.
    fn overlooks(&self, store: &Store, item: &Item) -> Option<Phrase> {
        let depth = item.path.strip_prefix(&store.path).map_or(0, |inside| inside.iter().count());
        (depth > 2).then(|| Phrase::new("skill-flaw-nested").with("agent", &*store.owner))
    }

    fn remark(&self, _item: &Item) -> Option<Phrase> {
        None
    }

    fn is_off(&self, item: &Item) -> bool {
        manifest::is_flagged(&item.text)
    }

    fn can_switch(&self, _store: &Store) -> bool {
        true
    }

    fn switch(&self, transaction: &mut StoreTransaction, item: &Item, on: bool) -> Result<()> {
        transaction.rewrite(&item.path, |text| manifest::with_flag(text, !on))
    }

    /// Puts a custom folder on the agent's list, or takes it off.
    fn list_folder(&self, _transaction: &mut StoreTransaction, _folder: &Path, _listed: bool) -> Result<()> {
        Err(Refusal::CannotHold)
    }
}
