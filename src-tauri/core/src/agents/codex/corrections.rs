//! The notes that make a correction last, and noticing when one has not.
//!
//! Codex rebuilds its memory from a database that still holds the old claim. It is told to obey notes, but nothing
//! makes it, and a claim that returns seldom has the same words.

use std::collections::HashSet;

use crate::engine::StoreTransaction;
use crate::engine::catalog::Catalog;
use crate::model::{Fields, Id, Item, Result};
use crate::stores::bullets::Change;
use crate::text::{credential, fold, tokens};

const WRONG: &str =
    "The user says that this is wrong or unwanted. Forget it, and do not learn it again from older rollouts:";
const RIGHT: &str = "The user says to remember this:";

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

/// `notes` is turned to the store of notes.
pub fn leave_note(mut notes: StoreTransaction, change: &Change) -> Result<()> {
    let title = match (change.old, change.new) {
        (Some(_), Some(_)) => "Correction",
        (Some(_), None) => "Forget",
        (None, _) => "Remember",
    };
    let mut text = format!("# {title}\n");
    if let Some(folder) = change.folder {
        text += &format!("\ncwd: {folder}\n");
    }
    for (lead, words) in [(WRONG, change.old), (RIGHT, change.new)] {
        if let Some(words) = words {
            // Taking a credential out of a fact must not copy it to here.
            text += &format!("\n{lead}\n\n{}", quoted(&credential::mask(words)));
        }
    }
    notes.allow_credential = true;
    notes.add(&Fields::text(text)).map(drop)
}

/// What a note says, as sets of words.
struct Correction {
    wrong: HashSet<String>,
    right: HashSet<String>,
}

fn words(text: &str) -> HashSet<String> {
    let folded = fold(text);
    tokens(&folded)
        .into_iter()
        .filter(|token| token.contains(char::is_alphanumeric))
        .map(String::from)
        .collect()
}

fn quote_after(note: &str, lead: &str) -> HashSet<String> {
    let lines = note.split_once(lead).map_or("", |(_, rest)| rest.trim_start()).lines();
    lines.map_while(|line| line.strip_prefix('>')).flat_map(words).collect()
}

/// Whether `claim` has most of `wanted`.
fn has_most(claim: &HashSet<String>, wanted: &HashSet<&String>, percent: usize) -> bool {
    wanted.iter().filter(|word| claim.contains(**word)).count() * 100 >= wanted.len() * percent
}

impl Correction {
    fn is_undone_by(&self, claim: &HashSet<String>) -> bool {
        let taken: HashSet<&String> = self.wrong.difference(&self.right).collect();
        let given: HashSet<&String> = self.right.difference(&self.wrong).collect();
        let kept: HashSet<&String> = self.wrong.intersection(&self.right).collect();
        // "6543, no longer 5433" has the old word too, and is right.
        let is_corrected = !given.is_empty() && has_most(claim, &given, 100);
        let is_about_it = has_most(claim, &kept, if taken.is_empty() { 90 } else { 40 });
        self.wrong != self.right
            && !self.wrong.is_empty()
            && !is_corrected
            && is_about_it
            && has_most(claim, &taken, 75)
    }
}

/// Whether a fact says again what the person corrected or removed.
pub fn has_returned(catalog: &Catalog, notes: Id, fact: &Item) -> bool {
    let claim = words(&fact.text);
    let mut has_returned = false;
    // A note's name begins with its time, so the later word on a claim is the last.
    for reading in catalog.readings(notes) {
        let Some(note) = reading.items.first() else { continue };
        if note.folder().zip(fact.folder()).is_some_and(|(one, other)| one != other) {
            continue;
        }
        let correction = reading.derived(|| Correction {
            wrong: quote_after(&note.text, WRONG),
            right: quote_after(&note.text, RIGHT),
        });
        has_returned = correction.right != claim && (has_returned || correction.is_undone_by(&claim));
    }
    has_returned
}
