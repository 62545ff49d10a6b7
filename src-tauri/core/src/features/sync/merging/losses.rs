//! Telling a wipe from ordinary deleting.

use std::collections::{BTreeMap, HashSet};

use crate::disk::Node;
use crate::model::{Id, shortened};
use crate::stores::notes::body_start;

/// Losing this many items is a wipe, if no more than as many again are left.
const SEVERAL: usize = 5;
/// So is losing this many, if none is left.
const ALL_OF_A_FEW: usize = 2;

/// The same for an item before and after it is renamed or archived.
pub fn words(node: &Node) -> Id {
    let text = node.decoded();
    Id::of(crate::text::merge::undated(text[body_start(&text)..].trim()))
}

/// Its [`words`], unless it has none and so would be taken for every other such item.
pub fn wording(node: &Node) -> Id {
    Some(words(node)).filter(|words| *words != Id::of("")).unwrap_or_else(|| Id::of(node.bytes()))
}

/// What one side would lose by a round.
#[derive(Default)]
pub struct Losses {
    /// The first line of each, by its words.
    gone: BTreeMap<Id, String>,
    new: HashSet<Id>,
    /// An index that lists several notes would list none.
    pub empties_index: bool,
}

impl Losses {
    pub fn note(&mut self, before: &Node, after: &Node) {
        let is_blank = |node: &Node| node.bytes().trim_ascii().is_empty();
        if is_blank(after) && !is_blank(before) {
            let text = before.decoded();
            let first_line = text[body_start(&text)..].lines().next().unwrap_or("");
            self.gone.insert(words(before), shortened(first_line, 120));
        } else if is_blank(before) && !is_blank(after) {
            self.new.insert(words(after));
        }
    }

    /// What has not come again under another name or in the archive.
    pub fn lost(&self) -> impl Iterator<Item = (&Id, &String)> {
        self.gone.iter().filter(|(words, _)| !self.new.contains(words))
    }

    /// How many items a side that has so many now would be left with.
    pub fn left_of(&self, items: usize) -> usize {
        (items + self.new.len()).saturating_sub(self.gone.len())
    }

    /// `left` counts the items that would remain. It is asked only if some are lost.
    pub fn is_wipe(&self, left: impl Fn() -> usize) -> bool {
        let lost = self.lost().count();
        self.empties_index || lost >= ALL_OF_A_FEW && left() == 0 || lost >= SEVERAL && lost >= left()
    }
}
