//! The one way to a format's edits, which checks all new text in [`Fields`]. Other text has to be given to `admit`.
//!
//! The other guards are about files, and the planner runs them after each step: see `Planner::guard`.

use super::{Editing, Made, OpenStore, StoreTransaction};
use crate::model::{Fields, Id, Item, Refusal, Result};
use crate::text::credential;

fn editing(open_store: &OpenStore) -> &dyn Editing {
    open_store.format.capabilities().editing
}

impl StoreTransaction<'_> {
    pub fn add(&mut self, fields: &Fields) -> Result<Made> {
        for text in fields.texts() {
            self.admit(text, "")?;
        }
        editing(self.open_store).add(self, fields)
    }

    pub fn edit_item(&mut self, item: &Item, fields: &Fields) -> Result<Made> {
        self.admit_changes(item, fields)?;
        editing(self.open_store).edit(self, item, fields)
    }

    pub fn replace_item(&mut self, item: &Item, fields: &Fields) -> Result<Made> {
        self.admit_changes(item, fields)?;
        editing(self.open_store).replace(self, item, fields)
    }

    /// The queue adds the item to its destination, whose guards it then meets.
    pub fn approve_item(&mut self, item: &Item, to: Id, fields: &Fields) -> Result<Made> {
        self.open_store.format.capabilities().approving.approve(self, item, to, fields)
    }

    pub fn remove_item(&mut self, item: &Item) -> Result<()> {
        editing(self.open_store).remove(self, item)
    }

    pub fn erase_item(&mut self, item: &Item) -> Result<()> {
        editing(self.open_store).erase(self, item)
    }

    pub fn archive_item(&mut self, item: &Item) -> Result<Made> {
        editing(self.open_store).archive(self, item)
    }

    pub fn restore_item(&mut self, item: &Item, to: Option<Id>) -> Result<Made> {
        editing(self.open_store).restore(self, item, to)
    }

    fn admit_changes(&mut self, item: &Item, fields: &Fields) -> Result<()> {
        for text in fields.texts() {
            // What the item said before matters only where a credential is found, so it is read only then.
            match self.admit(text, "") {
                Err(Refusal::Credential { .. }) => {
                    let old = self.present_words(item, fields.text.as_deref() != Some(text))?;
                    self.admit_credentials(text, &old)?;
                }
                verdict => verdict?,
            }
        }
        Ok(())
    }

    /// All that an item says now. A note's title and hook stand in its store's index.
    fn present_words(&mut self, item: &Item, with_index: bool) -> Result<String> {
        let mut words = format!("{}\n{}\n{}", item.title, item.text, item.summary().unwrap_or(""));
        if item.kind.is_file() {
            words += &self.text(&item.path)?;
            if with_index && let Some(index) = &self.store.index {
                words += &self.text(index)?;
            }
        }
        Ok(words)
    }

    /// The owner's scan, and no credential that `old` did not already hold. Call it for text that comes in no [`Fields`].
    pub fn admit(&self, new: &str, old: &str) -> Result<()> {
        if new.contains('\0') {
            return Err(Refusal::invalid("nul", ""));
        }
        editing(self.open_store).scan(new)?;
        self.admit_credentials(new, old)
    }

    pub fn admit_credentials(&self, new: &str, old: &str) -> Result<()> {
        if self.allow_credential || !editing(self.open_store).refuses_credentials() {
            return Ok(());
        }
        match credential::find(new).find(|found| !old.contains(found.secret)) {
            Some(found) => Err(Refusal::Credential { masked: found.masked() }),
            None => Ok(()),
        }
    }
}
