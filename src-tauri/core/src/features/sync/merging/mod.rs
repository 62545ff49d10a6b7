//! What each side of one store is to become. Nothing here writes.
//!
//! | Module | Its job |
//! |---|---|
//! | `reading` | The three versions of each file that differs, and the files that must be left alone. |
//! | `judge`, `combine` | The rule for one note, entry, record or line. |
//! | `files`, `renames`, `skills` | Stores whose items are files or folders. |
//! | `pieces` | Files of entries, graphs and indexes. |
//! | `losses` | Telling a wipe from ordinary deleting. |
//! | `forgets`, `joining` | Items that either side has forgotten, or had archived before the two first met. |

mod combine;
mod files;
mod forgets;
mod joining;
mod judge;
mod losses;
mod pieces;
mod reading;
mod renames;
mod skills;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

pub use forgets::past_wordings;
use joining::PutAway;
pub use judge::{declined_key, settled_key, unescaped};
pub use losses::Losses;
pub(crate) use pieces::split;
use reading::File;
pub use reading::RUNNABLE;

use super::pair::Pair;
use super::report::Stay;
use super::repository::{Entry, Repository, oid_of};
use super::state::{Base, Version};
use crate::disk::{FileChange, Node};
use crate::engine::{OpenStore, Snapshot};
use crate::features::forget::ForgottenTexts;
use crate::model::sync::Arrival;
use crate::model::{Id, Item, Kind, Phrase, Result};
use crate::text::merge::Identity;

/// What every store of a round is merged in the light of.
pub struct Surroundings<'a> {
    pub snapshot: &'a Snapshot,
    pub repository: &'a Repository,
    pub forgotten: &'a ForgottenTexts,
    /// The remote has not been told of the latest Forget yet.
    pub follows_forget: bool,
    /// The labels that excluded projects give their entries in files that all projects share.
    pub excluded_labels: HashSet<String>,
    /// This machine's name.
    pub machine: &'a str,
}

#[derive(Default)]
pub struct Merged {
    pub writes: Vec<FileChange>,
    /// By name. An absent file is removed.
    pub sends: BTreeMap<String, Node>,
    /// The bases once the writes are made, and once the sends are too.
    pub pulled: BTreeMap<String, Version>,
    pub pushed: BTreeMap<String, Version>,
    pub arrivals: Vec<Arrival>,
    pub stays: Vec<Stay>,
    pub lost_here: Losses,
    pub lost_there: Losses,
    /// The wordings that leave the remote because they were forgotten here.
    pub forgets: BTreeSet<Id>,
    /// The items here that change or go because they were forgotten on another machine.
    pub to_forget: Vec<Item>,
    /// How many items and index lines arrive, and how many leave.
    pub received: usize,
    pub sent: usize,
}

/// Why the index line of a note cannot go its own way.
#[derive(Clone, Copy)]
enum NoteFate {
    /// The note does not cross.
    Stays,
    /// It waits as the arrival with this number.
    Waits(usize),
    /// It is gone from both sides.
    Gone,
}

struct Merger<'a> {
    around: &'a Surroundings<'a>,
    pair: &'a Pair,
    base: &'a Base,
    /// The person has refused a wipe, so nothing that only one side deleted is deleted.
    keeps_deleted: bool,
    /// The wordings in the base that were forgotten here, and those that another machine has newly forgotten.
    forgotten_here: HashSet<Id>,
    forgotten_there: &'a HashSet<Id>,
    put_away: PutAway,
    notes: HashMap<String, NoteFate>,
    merged: Merged,
}

/// Whether a file is merged piece by piece, and not as a whole.
fn has_pieces(OpenStore { store, format, .. }: &OpenStore, path: &Path) -> bool {
    format.merge_unit().identity != Identity::Line || store.index.as_deref() == Some(path)
}

/// What a file is merged in: its pieces, or else itself.
fn units(open_store: &OpenStore, path: &Path, file: &Node) -> Vec<Node> {
    if !has_pieces(open_store, path) {
        return vec![file.clone()];
    }
    let pieces = split(open_store.format.merge_unit(), file);
    pieces.into_iter().map(|piece| Node::of_text(piece.text.into(), Node::NEW_MODE)).collect()
}

pub fn merge(
    around: &Surroundings,
    pair: &Pair,
    base: &Base,
    remote: &BTreeMap<String, Entry>,
    forgotten_there: &HashSet<Id>,
    keeps_deleted: bool,
) -> Result<Merged> {
    let mut merger = Merger {
        around,
        pair,
        base,
        keeps_deleted,
        forgotten_here: HashSet::new(),
        forgotten_there,
        put_away: PutAway::default(),
        notes: HashMap::new(),
        merged: Merged { pulled: base.files.clone(), pushed: base.files.clone(), ..Merged::default() },
    };
    let files = merger.differing(remote)?;
    if pair.open_store.store.role.kind() == Kind::Skill {
        merger.skills(files, remote);
        return Ok(merger.merged);
    }
    merger.find_forgotten_bases(&files);
    if base.files.is_empty() && !remote.is_empty() {
        merger.put_away = merger.put_away_in(&files);
    }
    let (of_pieces, whole): (Vec<File>, Vec<File>) =
        files.into_iter().partition(|file| has_pieces(&pair.open_store, &file.path));
    // An index comes last, since its lines follow what became of the notes.
    merger.whole_files(&whole);
    for file in &of_pieces {
        merger.pieces(file);
    }
    Ok(merger.merged)
}

fn set_base(bases: &mut BTreeMap<String, Version>, name: &str, version: Option<Version>) {
    match version {
        Some(version) => bases.insert(name.into(), version),
        None => bases.remove(name),
    };
}

impl Merger<'_> {
    /// Notes what a file is to be on each side, with nothing of it left waiting.
    fn settle(&mut self, file: &File, here: Node, there: Node) {
        let mut sent = file.oid_there.clone();
        if there != file.there {
            let portable = self.pair.portable(&there);
            sent = portable.is_file().then(|| oid_of(&portable));
            self.merged.sends.insert(file.name.clone(), portable);
        }
        set_base(&mut self.merged.pulled, &file.name, file.oid_there.clone().map(Version::Whole));
        set_base(&mut self.merged.pushed, &file.name, sent.map(Version::Whole));
        if here != file.here {
            // A file keeps its permissions, unless it is a skill's and has become runnable.
            let after = match &file.here {
                old if old.is_file() && here.is_file() && !here.is_runnable() => old.holding(here.bytes()),
                _ => here,
            };
            let store = self.pair.open_store.store.id;
            let path = file.path.clone();
            self.merged.writes.push(FileChange { store, path, before: file.here.clone(), after, wave: 0 });
        }
    }

    /// Notes that something does not cross. What is hidden has no reason, and is not named.
    fn stay(&mut self, name: &str, why: Option<Phrase>) {
        self.notes.insert(name.into(), NoteFate::Stays);
        let Some(why) = why else { return };
        let stay = Stay { path: self.pair.path_of(name), why };
        if self.merged.stays.last() != Some(&stay) {
            self.merged.stays.push(stay);
        }
    }
}
