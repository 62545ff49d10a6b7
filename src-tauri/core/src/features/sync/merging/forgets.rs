//! A Forget wins over whatever another machine did to the same item meanwhile, in whichever order the two sync.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::judge::{Sides, scannable};
use super::losses::wording;
use super::reading::File;
use super::{Merger, Surroundings, units};
use crate::disk::{Node, TRACK_LIMIT};
use crate::features::sync::pair::Pair;
use crate::features::transfer::item_of;
use crate::model::{Id, Result};

/// The wordings of those parts of a file that hold words which were forgotten here.
fn forgotten_in(around: &Surroundings, pair: &Pair, path: &Path, file: &Node) -> Vec<Id> {
    let has_words = |node: &Node| around.forgotten.are_in(&scannable(node));
    if !has_words(file) {
        return Vec::new();
    }
    units(&pair.open_store, path, file).iter().filter(|unit| has_words(unit)).map(wording).collect()
}

/// Every forgotten wording that a store has had on the remote, since a machine that was away may have any of them.
pub fn past_wordings(around: &Surroundings, pair: &Pair, tip: &str) -> Result<BTreeSet<Id>> {
    let open_store = &pair.open_store;
    let items = around.snapshot.catalog.items(open_store.store.id);
    // The person chose to leave the words in these.
    let spared: HashSet<&Path> =
        items.filter(|item| around.forgotten.are_in(&item.text)).map(|item| &*item.path).collect();
    let mut wordings = BTreeSet::new();
    for (name, oid) in around.repository.versions_in(&pair.folder, tip)? {
        let path = pair.path_of(&name);
        if open_store.format.holds(&open_store.store, &path)
            && !spared.contains(&*path)
            && let Some(file) = around.repository.find(&oid, TRACK_LIMIT)?
        {
            wordings.extend(forgotten_in(around, pair, &path, &pair.local(file)));
        }
    }
    Ok(wordings)
}

impl Merger<'_> {
    pub(super) fn find_forgotten_bases(&mut self, files: &[File]) {
        let found =
            files.iter().flat_map(|file| forgotten_in(self.around, self.pair, &file.path, &file.base));
        self.forgotten_here = found.collect();
    }

    fn has_words(&self, node: &Node) -> bool {
        self.around.forgotten.are_in(&scannable(node))
    }

    /// Whether Forget has removed this item here, however the other machine has reworded it since.
    fn was_forgotten_whole(&self, sides: Sides) -> bool {
        sides.here.is_absent() && self.has_words(sides.base)
    }

    /// Whether `new` would put back what Forget took out of this very item.
    pub(super) fn undoes_forget(&self, sides: Sides, new: &Node) -> bool {
        // A wipe that is refused brings back the items in which the person had left the words too.
        if self.keeps_deleted && !self.around.follows_forget {
            return false;
        }
        let had_words = || {
            self.has_words(sides.base)
                || self.forgotten_here.contains(&wording(new))
                || self.base.forgot_in.contains(&sides.file.name)
        };
        self.was_forgotten_whole(sides) || self.has_words(new) && !self.has_words(sides.here) && had_words()
    }

    /// Whether another machine has forgotten this item, as it was last synced or as it has been moved here since.
    pub(super) fn was_forgotten_there(&self, Sides { base, here, there, .. }: Sides) -> bool {
        let is_forgotten = |node: &Node| node.is_file() && self.forgotten_there.contains(&wording(node));
        !self.forgotten_there.is_empty()
            && if base.is_file() { is_forgotten(base) && there != base } else { is_forgotten(here) }
    }

    /// Notes what each side loses to a Forget by getting `here` and `there`. True if the remote loses something.
    pub(super) fn note_forgets(&mut self, sides: Sides, here: &Node, there: &Node) -> bool {
        if here != sides.here && sides.here.is_file() && self.was_forgotten_there(sides) {
            let item = item_of(&self.pair.open_store, &sides.file.path, &sides.here.decoded());
            self.merged.to_forget.push(item);
        }
        let leaves_remote = there != sides.there
            && (self.has_words(sides.there) || self.was_forgotten_whole(sides))
            && !self.has_words(there);
        if leaves_remote {
            self.merged.forgets.insert(wording(sides.there));
        }
        leaves_remote
    }
}
