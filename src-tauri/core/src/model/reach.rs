//! Whom a fact is told to, as its tags limit it.

use super::Item;

pub const DSH_ONLY: &str = "[dsh-only]";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reach {
    pub dsh_only: bool,
    /// None means every branch.
    pub branches: Vec<String>,
}

impl Item {
    /// The plugin honours the tag anywhere in an entry.
    pub fn is_dsh_only(&self) -> bool {
        self.tags().is_some_and(|tags| tags.dsh_only || self.text.contains(DSH_ONLY))
    }
}

impl Reach {
    pub fn of(item: &Item) -> Self {
        let branches = item.tags().map_or(Vec::new(), |tags| tags.branches.clone());
        Self { dsh_only: item.is_dsh_only(), branches }
    }

    /// Those whom both reach. None if they have no branch in common.
    pub fn shared_with(&self, other: &Self) -> Option<Self> {
        let dsh_only = self.dsh_only || other.dsh_only;
        if self.branches.is_empty() {
            return Some(Self { dsh_only, branches: other.branches.clone() });
        }
        let mut branches = self.branches.clone();
        if !other.branches.is_empty() {
            branches.retain(|branch| other.branches.contains(branch));
        }
        if branches.is_empty() { None } else { Some(Self { dsh_only, branches }) }
    }
}
