//! The notes that make a correction last, and noticing when one has not.
//!
//! Codex rebuilds its memory from a database that still holds the old claim. It is told to obey notes, but nothing
//! makes it, and a claim that returns seldom has the same words.

use std::collections::HashSet;

use super::documents::note_name;
use crate::engine::StoreTransaction;
use crate::engine::catalog::Catalog;
use crate::engine::discovery::folder_name;
use crate::model::{Id, Item, Result};
use crate::stores::bullets::Change;
use crate::text::{credential, word_set};

/// What Codex's model is told, each above the words that it is about.
const WRONG: &str = "This is wrong. Forget it, and do not learn it again from older rollouts:";
const RIGHT: &str = "Remember this:";
const REMOVED: &str = "Leave this out of memory, and do not learn it again from older rollouts:";
const ARCHIVED: &str = "This is not wrong, but it was taken out of one place. Do not put it back there, and keep whatever else says the same:";
/// Begins each change of a note.
const CHANGE: &str = "\n## ";

fn described(change: Change) -> String {
    let (title, parts) = match change {
        Change::Added(new) => ("Addition", vec![(RIGHT, new)]),
        Change::Corrected { old, new, .. } | Change::Reverted { old, new } => {
            ("Correction", vec![(WRONG, old), (RIGHT, new)])
        }
        Change::Removed(old) => ("Removal", vec![(REMOVED, old)]),
        Change::Archived(old) => ("Set aside", vec![(ARCHIVED, old)]),
    };
    let mut text = format!("{CHANGE}{title}\n");
    for (lead, words) in parts {
        text += &format!("\n{lead}\n\n");
        // Taking a credential out of a fact must not copy it to here.
        text.extend(credential::mask(words).lines().map(|line| format!("> {line}\n")));
    }
    text
}

/// One operation leaves one note for each project. `notes` is turned to the store of notes.
pub fn leave_note(mut notes: StoreTransaction, change: Change, folder: Option<&str>) -> Result<()> {
    let slug = format!("changes-{}", &Id::of(folder.unwrap_or("")).to_string()[..6]);
    let path = notes.store.path.join(note_name(&notes, &slug));
    let mut text = notes.text(&path)?;
    if text.is_empty() {
        text = match folder {
            Some(folder) => format!("# The user's changes for {}\n\ncwd: {folder}\n", folder_name(folder, 1)),
            None => "# The user's changes\n".into(),
        };
    }
    notes.write(&path, text + &described(change))
}

/// One change of a note, as sets of words.
struct Correction {
    /// Those of the old claim alone.
    taken: Vec<String>,
    /// Those that both claims have.
    kept: Vec<String>,
    /// Those of the new claim alone.
    given: Vec<String>,
}

fn quote_after(note: &str, lead: &str) -> HashSet<String> {
    let lines = note.split_once(lead).map_or("", |(_, rest)| rest.trim_start()).lines();
    lines.map_while(|line| line.strip_prefix('>')).flat_map(word_set).collect()
}

/// Whether `claim` has so many in a hundred of `wanted`.
fn has_most(claim: &HashSet<String>, wanted: &[String], percent: usize) -> bool {
    let may_lack = wanted.len() * (100 - percent) / 100;
    wanted.iter().filter(|word| !claim.contains(*word)).nth(may_lack).is_none()
}

impl Correction {
    fn of(change: &str) -> Self {
        let old: HashSet<String> =
            HashSet::from_iter([WRONG, REMOVED, ARCHIVED].iter().flat_map(|lead| quote_after(change, lead)));
        let new = quote_after(change, RIGHT);
        Self {
            taken: old.difference(&new).cloned().collect(),
            kept: old.intersection(&new).cloned().collect(),
            given: new.difference(&old).cloned().collect(),
        }
    }

    fn is_followed_by(&self, claim: &HashSet<String>) -> bool {
        claim.len() == self.kept.len() + self.given.len()
            && self.kept.iter().chain(&self.given).all(|word| claim.contains(word))
    }

    fn is_undone_by(&self, claim: &HashSet<String>) -> bool {
        let Self { taken, kept, given } = self;
        // "6543, no longer 5433" has the old word too, and is right.
        let is_corrected = !given.is_empty() && has_most(claim, given, 100);
        if taken.is_empty() {
            // Words were only added, so the old claim is the same words without them.
            return !kept.is_empty() && !given.is_empty() && !is_corrected && has_most(claim, kept, 90);
        }
        !is_corrected && has_most(claim, taken, 75) && has_most(claim, kept, 40)
    }
}

/// Whether a fact says again what the person corrected or removed.
pub fn has_returned(catalog: &Catalog, notes: Id, fact: &Item) -> bool {
    let claim = word_set(&fact.text);
    let mut has_returned = false;
    // A note's name begins with its time, so the later word on a claim is the last.
    for reading in catalog.readings(notes) {
        let Some(note) = reading.items.first() else { continue };
        if note.folder().zip(fact.folder()).is_some_and(|(one, other)| one != other) {
            continue;
        }
        let corrections = reading.derived(|| Vec::from_iter(note.text.split(CHANGE).map(Correction::of)));
        for correction in corrections.iter() {
            has_returned =
                !correction.is_followed_by(&claim) && (has_returned || correction.is_undone_by(&claim));
        }
    }
    has_returned
}
