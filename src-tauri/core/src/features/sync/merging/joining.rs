//! Two machines that join have no common past. An archive is the only sign that one of them has put an item away.

use std::collections::HashSet;

use super::judge::Sides;
use super::losses::wording;
use super::reading::File;
use super::{Merger, has_pieces, units};
use crate::disk::{self, Node};
use crate::model::Id;

/// What only the archives here hold, and what only those there do.
#[derive(Default)]
pub struct PutAway {
    here: HashSet<Id>,
    there: HashSet<Id>,
}

impl Merger<'_> {
    /// Notes with a few words may well be alike by chance, so their names have to agree too.
    fn key_of(&self, file: &File, unit: &Node) -> Id {
        let is_whole = !has_pieces(&self.pair.open_store, &file.path);
        wording(unit).and(if is_whole { disk::name(&file.path) } else { "" })
    }

    fn is_archive(&self, file: &File, node: &Node) -> bool {
        let contents = || self.pair.open_store.contents(&file.path.as_path().into(), node);
        node.is_file() && contents().items.iter().any(|item| item.archived)
    }

    pub(super) fn put_away_in(&self, files: &[File]) -> PutAway {
        let archived = |side: fn(&File) -> &Node| -> HashSet<Id> {
            let archives = files.iter().filter(|file| self.is_archive(file, side(file)));
            let mut keys = HashSet::new();
            for file in archives {
                let units = units(&self.pair.open_store, &file.path, side(file));
                keys.extend(units.iter().map(|unit| self.key_of(file, unit)));
            }
            keys
        };
        let (here, there) = (archived(|file| &file.here), archived(|file| &file.there));
        PutAway { here: &here - &there, there: &there - &here }
    }

    /// Whether only one side has this item in use, and the other has it in its archive.
    pub(super) fn was_put_away(&self, Sides { file, here, there, .. }: Sides) -> bool {
        let (unit, archived) = match (here.is_file(), there.is_file()) {
            (true, false) => (here, &self.put_away.there),
            (false, true) => (there, &self.put_away.here),
            _ => return false,
        };
        !archived.is_empty() && archived.contains(&self.key_of(file, unit))
    }
}
