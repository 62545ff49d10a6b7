//! What this machine and the remote last had in common.
//!
//! A base has to move at the same moment as the side that it describes. If it lagged, a memory that arrived and was
//! then deleted would look new again. So a round first writes down the bases that it is heading for, and whoever
//! comes next finds out from the history or from the remote whether it got there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::repository::Oid;
use super::tree::Tree;
use super::{SUMMARY, decisions};
use crate::engine::history::History;
use crate::model::{Id, OperationId, Refusal, Result};

/// The base of one file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Version {
    /// As it was on the remote at some time.
    Whole(Oid),
    /// As it never was there, because some of its pieces have not crossed.
    Pieces(Vec<String>),
}

/// What one store and its folder on the remote last had in common.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Base {
    pub store: Id,
    pub files: BTreeMap<String, Version>,
    pub decisions: BTreeSet<String>,
    /// The changes that wait for the person. A decision counts only while its change is among them.
    pub open: BTreeSet<Id>,
    /// How many large deletions had been confirmed. See [`super::tree::Description::wipes`].
    pub wipes: u32,
    /// The files whose bases have lost a piece to Forget, and whose words the remote may still have.
    pub forgot_in: BTreeSet<String>,
}

/// An operation that is about to be applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Applying {
    /// The newest operation before it.
    pub after: OperationId,
    pub stores: BTreeMap<String, Base>,
    /// Each file that it writes, with its store's folder and its name there.
    pub writes: Vec<(PathBuf, String, String)>,
}

/// A commit that is about to be pushed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pushing {
    pub commit: Oid,
    pub stores: BTreeMap<String, Base>,
    pub hidden: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The address that was last used.
    pub remote: String,
    /// The remote's newest commit when it was last looked at. No base is newer.
    pub seen: Option<Oid>,
    /// The other machines that were last heard from.
    pub from: String,
    pub stores: BTreeMap<String, Base>,
    pub hidden: BTreeSet<String>,
    /// The stores in which the person has undone a round, and the newest operation that was looked at for that.
    pub undone: BTreeSet<Id>,
    pub undos_seen: OperationId,
    pub applying: Option<Applying>,
    /// Several, since a push that seemed to fail can still land for as long as the remote has not moved.
    pub pushing: Vec<Pushing>,
}

/// The files that the first round after `after` wrote. None if there was no such round.
fn written_since(history: &History, after: OperationId) -> Result<Option<BTreeSet<PathBuf>>> {
    for id in after + 1..=history.latest()?.0 {
        match history.operation(id) {
            Ok(operation) if operation.summary.key == SUMMARY => {
                return Ok(Some(history.paths(id)?.into_iter().collect()));
            }
            Ok(_) | Err(Refusal::NotFound { .. }) => {}
            Err(cause) => return Err(cause),
        }
    }
    Ok(None)
}

impl State {
    /// Undoing a round takes away what it brought, which may be another machine's only copy.
    pub fn notice_undos(&mut self, history: &History) -> Result<()> {
        for (undo, undone) in history.undos_after(self.undos_seen)? {
            if undone.summary.key == SUMMARY {
                self.undone.extend(undone.stores);
            }
            self.undos_seen = self.undos_seen.max(undo);
        }
        Ok(())
    }

    /// Moves the bases as far as the history says that the operation got.
    pub fn finish_applying(&mut self, history: &History) -> Result<()> {
        let Some(after) = self.applying.as_ref().map(|applying| applying.after) else { return Ok(()) };
        let written = written_since(history, after)?;
        let (Some(Applying { mut stores, writes, .. }), Some(written)) = (self.applying.take(), written)
        else {
            return Ok(());
        };
        for (_, folder, name) in writes.into_iter().filter(|(path, ..)| !written.contains(path)) {
            let Some(new) = stores.get_mut(&folder) else { continue };
            let old = self.stores.entry(folder).or_default();
            new.open = old.open.clone();
            new.decisions = old.decisions.clone();
            new.wipes = old.wipes;
            match old.files.get(&name) {
                Some(version) => new.files.insert(name, version.clone()),
                None => new.files.remove(&name),
            };
        }
        self.stores.extend(stores);
        Ok(())
    }

    pub fn finish_pushing(&mut self, pushed: Pushing) {
        self.seen = Some(pushed.commit);
        self.stores.extend(pushed.stores);
        self.hidden = pushed.hidden;
        self.pushing.clear();
    }

    /// Takes the bases back from the tree `seen` to an `earlier` one, for a remote that has lost the commits between.
    /// What those did then counts as done here, and is sent again.
    pub fn rewind(&mut self, seen: &Tree, earlier: &Tree) {
        let version = |tree: &Tree, folder: &str, name: &str| {
            Some(Version::Whole(tree.stores.get(folder)?.files.get(name)?.oid.clone()))
        };
        for (folder, base) in &mut self.stores {
            let mut files = BTreeMap::new();
            for (name, entry) in earlier.stores.get(folder).iter().flat_map(|store| &store.files) {
                // A file that had not caught up may never have had its earlier version, so it gets no base.
                if base.files.get(name) == version(seen, folder, name).as_ref() {
                    files.insert(name.clone(), Version::Whole(entry.oid.clone()));
                }
            }
            base.files = files;
            base.decisions.retain(|line| decisions::is_forget(line));
        }
        self.hidden.clear();
    }
}
