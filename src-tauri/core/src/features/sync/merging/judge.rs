//! The rule for one note, entry, record or line: which way it goes, or why it does not.

use std::collections::HashSet;
use std::path::Path;

use super::reading::File;
use super::{Merger, combine};
use crate::disk::Node;
use crate::features::sync::waiting;
use crate::model::sync::{Arrival, ArrivalPart, Holdup};
use crate::model::{Id, Kind, MarkKey, MarkKind, Phrase};
use crate::text::{conflicts, credential, injection, invisible};

/// The person has seen the other machine's change, and whatever is here now is their answer.
pub fn settled_key(change: Id) -> MarkKey {
    (MarkKind::Synced, change)
}

/// The person does not want this arrival here. It stays on the other machines.
pub fn declined_key(arrival: Id) -> MarkKey {
    (MarkKind::Synced, arrival.and("declined"))
}

/// A whole file, or one piece of one.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub file: &'a File,
    pub is_piece: bool,
    pub base: &'a Node,
    pub here: &'a Node,
    pub there: &'a Node,
}

impl<'a> Sides<'a> {
    pub fn whole(file: &'a File) -> Self {
        Self { file, is_piece: false, base: &file.base, here: &file.here, there: &file.there }
    }
}

pub enum Verdict {
    /// Both sides are to have this.
    Shared(Node),
    /// This machine is to have it, and it may not leave. What is hidden has no reason.
    Private(Node, Option<Phrase>),
    /// Each side keeps its own. This is what approving would put here.
    Waits(Node, Holdup),
}

/// JSON spells a line break or a tab with a letter, which would hide the word after it from a scan.
pub fn unescaped(text: &str) -> String {
    if !text.starts_with('{') {
        return text.into();
    }
    text.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t").replace("\\\"", "\"")
}

pub(super) fn scannable(node: &Node) -> String {
    unescaped(&node.decoded())
}

/// Why text may not leave this machine, if it holds a credential.
pub fn holds_credential(name: &str, node: &Node) -> Option<Phrase> {
    let text = format!("{name}\n{}", scannable(node));
    let found = credential::find(&text).next()?;
    Some(Phrase::new("sync-stays-credential").with("masked", found.masked()))
}

impl Merger<'_> {
    pub(super) fn change_id(&self, sides: Sides) -> Id {
        let place = Id::of(&self.pair.folder).and(&sides.file.name);
        place.and(sides.base.bytes()).and(sides.there.bytes())
    }

    /// The base, which is the other machine's version once the person has decided on that.
    pub(super) fn base_of<'n>(&self, sides: Sides<'n>) -> &'n Node {
        if self.base.open.is_empty() {
            return sides.base;
        }
        let id = self.change_id(sides);
        let is_settled =
            self.base.open.contains(&id) && self.around.snapshot.marks.get(settled_key(id)).is_some();
        if is_settled { sides.there } else { sides.base }
    }

    /// None if only the person can choose.
    fn merge(&self, sides: Sides) -> Option<Node> {
        let Sides { here, there, .. } = sides;
        let base = self.base_of(sides);
        if self.keeps_deleted && (here.is_absent() || there.is_absent()) {
            Some(if here.is_absent() { there.clone() } else { here.clone() })
        } else if self.was_put_away(sides) {
            Some(Node::Absent)
        } else if here == there || there == base {
            Some(here.clone())
        } else if here == base {
            Some(there.clone())
        } else {
            combine::both_changes(&self.pair.open_store, sides.is_piece, [base, here, there])
        }
    }

    pub(super) fn judge(&self, sides: Sides, is_hidden: &dyn Fn(&Node) -> bool) -> Verdict {
        let merged = self.merge(sides);
        // To ask about it would write the words into the history again.
        if self.undoes_forget(sides, merged.as_ref().unwrap_or(sides.there)) {
            return self.admit(sides, sides.here.clone(), is_hidden);
        }
        if self.was_forgotten_there(sides) {
            let edited = merged.filter(|_| sides.base.is_file());
            return self.admit(sides, edited.unwrap_or_else(|| sides.there.clone()), is_hidden);
        }
        match merged {
            Some(merged) => self.admit(sides, merged, is_hidden),
            None => Verdict::Waits(sides.there.clone(), Holdup::Conflict),
        }
    }

    /// Whether `merged` may arrive here, and whether it may leave.
    pub(super) fn admit(&self, sides: Sides, merged: Node, is_hidden: &dyn Fn(&Node) -> bool) -> Verdict {
        // What comes back after a wipe was let in here before.
        let comes_back = self.keeps_deleted && merged == *sides.base;
        if merged != *sides.here
            && !comes_back
            && let Some(why) = self.holdup(&sides.file.path, &merged, sides.here)
        {
            return Verdict::Waits(merged, why);
        }
        if merged != *sides.there && merged.is_file() {
            if is_hidden(&merged) {
                return Verdict::Private(merged, None);
            }
            if let Some(why) = holds_credential(&sides.file.name, &merged) {
                return Verdict::Private(merged, Some(why));
            }
        }
        Verdict::Shared(merged)
    }

    /// Why `new` may not take the place of `old` unasked. What is already wrong with `old` is no reason.
    fn holdup(&self, path: &Path, new: &Node, old: &Node) -> Option<Holdup> {
        let open_store = &self.pair.open_store;
        let new = scannable(new);
        let old = scannable(old);
        let editing = open_store.format.capabilities().editing;
        let is_new = |has: &dyn Fn(&str) -> bool| has(&new) && !has(&old);
        let grows = |count: &dyn Fn(&str) -> usize| count(&new) > count(&old);
        if is_new(&|text| self.around.forgotten.are_in(text)) {
            return Some(Holdup::Forgotten);
        }
        if open_store.store.role.kind() == Kind::Instructions {
            return Some(Holdup::Approval);
        }
        let old_lines: HashSet<&str> = old.lines().collect();
        let fails = new.lines().any(|line| !old_lines.contains(line) && injection::find(line).is_some())
            || is_new(&|text| injection::find(text).is_some() || editing.scan(text).is_err())
            || is_new(&|text| editing.refuse_breaking(&open_store.store, path, text).is_err())
            || is_new(&|text| conflicts::first_marker(text).is_some())
            || grows(&|text| invisible::find(text).count())
            || grows(&|text| text.matches(char::REPLACEMENT_CHARACTER).count())
            || credential::find(&new).any(|found| !old.contains(found.secret));
        fails.then_some(Holdup::Scan)
    }

    pub(super) fn part(&self, sides: Sides, wanted: &Node) -> ArrivalPart {
        ArrivalPart {
            id: self.change_id(sides),
            path: sides.file.path.clone(),
            is_piece: sides.is_piece,
            here: waiting::encode(sides.here),
            there: waiting::encode(wanted),
            is_runnable: wanted.is_runnable(),
        }
    }

    /// Gives the number of the new arrival. Its id changes with either side, so one that was rejected asks again
    /// once there is a change here that it would hold up.
    pub(super) fn wait(&mut self, parts: Vec<ArrivalPart>, why: Holdup) -> usize {
        let store = self.pair.open_store.store.id;
        let id = store.item(
            parts
                .iter()
                .fold(Id::default(), |id, part| id.join(part.id).and(part.here.as_deref().unwrap_or(""))),
        );
        self.merged.arrivals.push(Arrival { id, store, why, parts });
        self.merged.arrivals.len() - 1
    }

    /// Counts what each side gains and loses by getting `here` and `there`.
    pub(super) fn count(&mut self, sides: Sides, here: &Node, there: &Node, is_item: bool) {
        let is_forgotten = self.note_forgets(sides, here, there);
        if is_item {
            let differ = |old: &Node, new: &Node| old != new && !combine::say_the_same(old, new);
            self.merged.received += usize::from(differ(sides.here, here));
            self.merged.sent += usize::from(differ(sides.there, there));
            self.merged.lost_here.note(sides.here, here);
            if !(is_forgotten && self.around.follows_forget) {
                self.merged.lost_there.note(sides.there, there);
            }
        }
    }
}
