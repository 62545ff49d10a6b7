//! A note that one machine renamed or archived while the other did something else to it. File by file, that would
//! double the note, or bring it back.

use std::collections::HashMap;

use super::judge::{Sides, Verdict};
use super::losses::words;
use super::reading::File;
use super::{Merger, combine};
use crate::disk::Node;
use crate::model::{Id, Kind};
use crate::stores::notes::unarchived;
use crate::text::frontmatter;

/// The files that only one side has and that are new, by their words. Words that several have name none.
fn new_on(files: &[File], side: fn(&File) -> (&Node, &Node)) -> HashMap<Id, Option<&File>> {
    let mut new = HashMap::new();
    for file in files {
        let (own, other) = side(file);
        if file.base.is_absent() && own.is_file() && other.is_absent() && words(own) != Id::of("") {
            new.entry(words(own)).and_modify(|only| *only = None).or_insert(Some(file));
        }
    }
    new
}

fn description(note: &Node) -> Option<String> {
    Some(frontmatter::parse(&note.decoded())?.field("description")?.raw.into())
}

fn is_archived(file: &File) -> bool {
    unarchived(&file.name).is_some()
}

impl Merger<'_> {
    /// What both sides are to have under the names concerned.
    pub(super) fn follow_renames<'f>(&self, files: &'f [File]) -> HashMap<&'f str, Node> {
        let mut followed = HashMap::new();
        if !matches!(self.pair.open_store.store.role.kind(), Kind::Note | Kind::Document)
            || self.keeps_deleted
        {
            return followed;
        }
        let mut new_here = new_on(files, |file| (&file.here, &file.there));
        let mut new_there = new_on(files, |file| (&file.there, &file.here));

        for old in files.iter().filter(|file| file.base.is_file()) {
            // A note that the person has decided on is no longer followed.
            if self.base_of(Sides::whole(old)) != &old.base {
                continue;
            }
            let words = words(&old.base);
            let ours = if old.here.is_absent() { new_here.remove(&words).flatten() } else { None };
            let theirs = if old.there.is_absent() { new_there.remove(&words).flatten() } else { None };
            match (ours, theirs) {
                // The name that reached the remote first wins, but the archive wins over any name.
                (Some(ours), Some(theirs)) => {
                    let (kept, dropped) = if is_archived(ours) && !is_archived(theirs) {
                        (ours, theirs)
                    } else {
                        (theirs, ours)
                    };
                    let node = if kept.here.is_file() { &kept.here } else { &kept.there };
                    // A description that was reworded as well is only in this copy.
                    let copy = if dropped.here.is_file() { &dropped.here } else { &dropped.there };
                    let says_no_more = [node, &old.base].map(description).contains(&description(copy));
                    if says_no_more && self.may_cross(kept, node) {
                        followed.insert(dropped.name.as_str(), Node::Absent);
                    }
                }
                (Some(new), None) | (None, Some(new)) if old.here.is_absent() && old.there.is_absent() => {
                    followed.insert(new.name.as_str(), Node::Absent);
                }
                (Some(new), None) | (None, Some(new)) => {
                    let here = if ours.is_some() { &new.here } else { &old.here };
                    let there = if theirs.is_some() { &new.there } else { &old.there };
                    if let Some(merged) =
                        combine::both_changes(&self.pair.open_store, false, [&old.base, here, there])
                        && self.may_cross(new, &merged)
                    {
                        followed.insert(old.name.as_str(), Node::Absent);
                        followed.insert(new.name.as_str(), merged);
                    }
                }
                (None, None) => {}
            }
        }
        followed
    }

    fn may_cross(&self, file: &File, node: &Node) -> bool {
        let verdict = self.admit(Sides::whole(file), node.clone(), &|node| self.tells_of_hidden(file, node));
        matches!(verdict, Verdict::Shared(_))
    }
}
