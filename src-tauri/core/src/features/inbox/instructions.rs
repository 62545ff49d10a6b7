//! What a row of the inbox says of a change to an instruction file.

use std::collections::HashSet;

use super::Pending;
use crate::disk::checkout::Commit;
use crate::model::{Kind, shortened};
use crate::text::credential;
use crate::text::statements::of_item;

/// In characters.
const SHOWN: usize = 200;

impl Pending<'_> {
    fn is_saved_instructions(&self) -> bool {
        self.saved.is_some() && self.item.kind == Kind::Instructions
    }

    /// The commit that brought the change, if the file is just as git has it.
    pub fn commit(&self) -> Option<Commit> {
        if !self.is_saved_instructions() {
            return None;
        }
        let commit = Commit::that_made(&self.item.path)?;
        Some(Commit { subject: credential::mask(&commit.subject), ..commit })
    }

    /// The first rule that the file has gained. Its name alone would not say what it now claims.
    pub fn new_rule(&self) -> Option<String> {
        if !self.is_saved_instructions() {
            return None;
        }
        let after = self.saved?.after.as_ref()?;
        let old: HashSet<&str> = self.before().into_iter().flat_map(of_item).map(|rule| rule.text).collect();
        let new = of_item(after).into_iter().find(|rule| !old.contains(rule.text))?;
        Some(shortened(credential::mask(new.text).lines().next()?, SHOWN))
    }
}
