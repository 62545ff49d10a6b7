//! Which headings the text of an index stands under. A rule means one thing under "Never" and another under "Always".

use std::collections::{HashMap, HashSet};

use super::{Passage, hash_of_words, is_layout};
use crate::model::{Id, Item, Kind};

/// The headings that are open as the passages of an index are read in order.
#[derive(Default)]
pub struct Outline {
    /// Each with its level. One that is only layout has no id.
    open: Vec<(usize, Option<Id>)>,
}

impl Outline {
    /// The ids of the headings over the next passage. Headings that say the same have the same id.
    pub fn headings_over(&mut self, store: Id, passage: &Passage) -> Vec<Id> {
        if let Some(level) = passage.heading_level {
            self.open.retain(|(outer, _)| *outer < level);
        }
        let over = self.open.iter().filter_map(|(_, id)| *id).collect();
        if let Some(level) = passage.heading_level {
            let text = passage.shares[0].text.trim();
            self.open.push((level, (!is_layout(text)).then(|| store.item(hash_of_words(text)))));
        }
        over
    }
}

/// Whether the same words come earlier in the index. Pointers to one note are one item, and so never repeat.
pub fn is_repeat(part: &Item) -> bool {
    part.kind == Kind::IndexText && !part.is_pointer() && part.id != part.store.item(part.version)
}

/// Gives a repeat that only the version `with` has the headings of the section that has one copy more there.
pub fn place_odd_copy(repeat: &mut Item, with: &[Item], without: &[Item]) {
    if !is_repeat(repeat) {
        return;
    }
    let version = repeat.version;
    let others: HashSet<&[Id]> =
        without.iter().filter(|part| part.version == version).map(Item::headings).collect();
    if let Some(odd) = with.iter().find(|part| part.version == version && !others.contains(part.headings())) {
        repeat.details = odd.details.clone();
    }
}

/// The sections of one version of an index, each known by the headings down to its own.
struct Sections<'a> {
    all: HashSet<Vec<Id>>,
    /// The ids of its passages, headings among them.
    ids: HashSet<Id>,
    /// The version of each part, with its section.
    contents: HashSet<(Id, &'a [Id])>,
}

impl<'a> Sections<'a> {
    fn of(parts: &'a [Item]) -> Self {
        let mut all = HashSet::new();
        for part in parts {
            all.insert(part.headings().to_vec());
            // A heading with nothing left under it is still a section.
            if part.text.starts_with('#') {
                all.insert([part.headings(), &[part.store.item(part.version)]].concat());
            }
        }
        let ids = parts.iter().map(|part| part.id).collect();
        let contents = parts.iter().map(|part| (part.version, part.headings())).collect();
        Self { all, ids, contents }
    }

    fn lacks_one_of(&self, headings: &[Id]) -> bool {
        headings.iter().any(|heading| !self.ids.contains(heading))
    }
}

/// The ids of the parts of `before` that are in another section in `after`, where `places` says they are.
///
/// A section whose heading was reworded is the same section: the heading is what changed.
pub fn moved(before: &[Item], after: &[Item], places: &[Option<usize>]) -> HashSet<Id> {
    let mut shifted: Vec<(&Item, &Item)> = Vec::new();
    for (old, place) in before.iter().zip(places) {
        if let Some(at) = place
            && old.headings() != after[*at].headings()
        {
            shifted.push((old, &after[*at]));
        }
    }
    if shifted.is_empty() {
        return HashSet::new();
    }
    let earlier = Sections::of(before);
    let later = Sections::of(after);
    // Of repeats, the ids shift when one comes or goes, though each section still says what it said.
    shifted.retain(|(old, new)| {
        !later.contents.contains(&(old.version, old.headings()))
            && !earlier.contents.contains(&(new.version, new.headings()))
    });

    // A section that is gone has become the new one that most of its text is in.
    let mut counts = HashMap::<(&[Id], &[Id]), usize>::new();
    let mut renamed = HashMap::<&[Id], (&[Id], usize)>::new();
    for (old, new) in &shifted {
        let from = old.headings();
        let to = new.headings();
        // Text under no heading has no section that could still be there.
        let is_gone = from.is_empty() || !later.all.contains(from);
        let is_new = to.is_empty() || !earlier.all.contains(to);
        if is_gone && is_new && (later.lacks_one_of(from) || earlier.lacks_one_of(to)) {
            let count = counts.entry((from, to)).or_default();
            *count += 1;
            if renamed.get(from).is_none_or(|(_, most)| *count > *most) {
                renamed.insert(from, (to, *count));
            }
        }
    }
    shifted.retain(|(old, new)| renamed.get(old.headings()).is_none_or(|(to, _)| *to != new.headings()));
    shifted.into_iter().filter(|(old, _)| !is_layout(&old.text)).map(|(old, _)| old.id).collect()
}
