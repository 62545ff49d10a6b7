//! Putting statements back as they were. A statement's headings are part of what it means, so they come back with it.

use std::collections::HashSet;
use std::path::Path;

use super::outline::{Outline, Position};
use super::{Bullets, Change, Conventions};
use crate::engine::{ItemChange, StoreTransaction};
use crate::model::{Id, OperationId, Refusal, Result};

impl<C: Conventions> Bullets<C> {
    pub(super) fn take_back(
        &self,
        transaction: &mut StoreTransaction,
        path: &Path,
        changes: &[&ItemChange],
        operation: OperationId,
    ) -> Result<()> {
        self.0.check_free(transaction)?;
        let earlier_file = transaction.records.before(operation, path)?;
        let earlier = Outline::of(&earlier_file.decoded());
        let earlier_headings = earlier.headings();
        let earlier_keys: HashSet<Id> = earlier.meaning().into_iter().collect();
        let mut outline = Outline::of(&transaction.text(path)?);

        // In the order of the earlier file, so that each statement finds the one that it followed.
        let mut changes = changes.to_vec();
        changes.sort_by_key(|change| change.before.as_ref().map(|old| old.slot));
        for change in changes {
            let old = change.before.as_ref().map(|old| self.place_of(&earlier, old));
            let old = old.transpose().map_err(|_| Refusal::NotKept)?;
            let new = change.after.as_ref().map(|new| self.place_of(&outline, new)).transpose()?;
            let source = new.map_or(String::new(), |new| outline.parts[new].body().into());
            match (old, new) {
                (Some(old), Some(new)) => {
                    outline.parts[new].text = outline.parts[new].with_body(earlier.parts[old].body());
                }
                (Some(old), None) => {
                    let sections = self.sections(&earlier, &earlier_headings[old]);
                    let position = match old.checked_sub(1).map(|previous| &earlier.parts[previous]) {
                        Some(previous) if previous.is_statement() => Position::After(previous.body()),
                        _ => Position::First,
                    };
                    self.put_back(&mut outline, &earlier.parts[old], &sections, position);
                }
                (None, Some(new)) => self.remove_with_new_headings(&mut outline, new, &earlier_keys),
                (None, None) => {}
            }
            if !change.item().archived {
                let undoing = Change {
                    old: change.after.as_ref().map(|item| &*item.text),
                    new: change.before.as_ref().map(|item| &*item.text),
                    source: &source,
                    folder: change.item().folder(),
                };
                self.0.follow(transaction, &undoing)?;
            }
        }
        if outline.meaning() != earlier.meaning() {
            transaction.write(path, outline.text())
        } else if earlier_file.is_absent() {
            transaction.remove(path)
        } else {
            // With nothing else changed, the earlier bytes come back exactly.
            transaction.write(path, earlier.text())
        }
    }

    /// Removes a statement, and the headings that came with it and now have nothing under them.
    fn remove_with_new_headings(&self, outline: &mut Outline, at: usize, earlier_keys: &HashSet<Id>) {
        let all = outline.headings();
        outline.remove(at);
        for &heading in all[at].iter().rev() {
            let is_new = !earlier_keys.contains(&outline.placed_key(&outline.parts[heading], &all[heading]));
            if is_new && outline.below(heading).all(|below| outline.parts[below].body().is_empty()) {
                outline.remove(heading);
            }
        }
    }
}
