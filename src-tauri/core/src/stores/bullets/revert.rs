//! Putting statements back as they were. A statement's headings are part of what it means, so they come back with it.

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
        self.0.check_free()?;
        let earlier_file = transaction.records.before(operation, path)?;
        let earlier = Outline::of(&earlier_file.decoded());
        let earlier_meaning = earlier.meaning();
        let mut outline = Outline::of(&transaction.text(path)?);

        let (headings, mut changes): (Vec<&ItemChange>, Vec<&ItemChange>) =
            changes.iter().partition(|change| change.item().kind.is_part());
        // Facts go back under the headings that they had, so those come first.
        for heading in &headings {
            self.take_back_heading(&mut outline, &earlier, heading)?;
        }

        // In the order of the earlier file, so that each statement finds the one that it followed.
        changes.sort_by_key(|change| change.before.as_ref().map(|old| old.slot));
        for change in changes {
            let old = change.before.as_ref().map(|old| self.place_of(&earlier, old));
            let old = old.transpose().map_err(|_| Refusal::NotKept)?;
            let new = change.after.as_ref().map(|new| self.place_of(&outline, new)).transpose()?;
            match (old, new) {
                (Some(old), Some(new)) => {
                    outline.parts[new].text = outline.parts[new].with_body(earlier.parts[old].body());
                }
                (Some(old), None) => {
                    let sections = self.sections(&earlier, &earlier.headings_over(old));
                    let position = match old.checked_sub(1).map(|previous| &earlier.parts[previous]) {
                        Some(previous) if previous.is_statement() => Position::After(previous.body()),
                        _ => Position::First,
                    };
                    self.put_back(&mut outline, &earlier.parts[old], &sections, position);
                }
                (None, Some(new)) => self.remove_with_new_headings(&mut outline, new, &earlier_meaning),
                (None, None) => {}
            }
            let undoing = match (&change.after, &change.before) {
                _ if change.item().archived => continue,
                (Some(old), Some(new)) => Change::Reverted { old: &old.text, new: &new.text },
                (Some(added), None) => Change::Removed(&added.text),
                (None, _) => Change::Added(&change.item().text),
            };
            self.0.follow(transaction, undoing, change.item().folder())?;
        }
        // A new section may be empty only now. Its innermost headings go first.
        for added in headings.iter().rev().filter(|it| it.before.is_none() && !it.item().about().is_empty()) {
            self.take_back_heading(&mut outline, &earlier, added)?;
        }
        if outline.meaning() != earlier_meaning {
            transaction.write(path, outline.text())
        } else if earlier_file.is_absent() {
            transaction.remove(path)
        } else {
            // With nothing else changed, the earlier bytes come back exactly.
            transaction.write(path, earlier.text())
        }
    }

    /// Removes a statement, and the headings that came with it and now have nothing under them.
    fn remove_with_new_headings(&self, outline: &mut Outline, at: usize, earlier_meaning: &[Id]) {
        let mut headings = outline.headings_over(at);
        outline.remove(at);
        while let Some(heading) = headings.pop() {
            let key = outline.placed_key(&outline.parts[heading], &headings);
            let is_new = earlier_meaning.binary_search(&key).is_err();
            if is_new && outline.below(heading).all(|below| outline.parts[below].body().is_empty()) {
                outline.remove(heading);
            }
        }
    }
}
