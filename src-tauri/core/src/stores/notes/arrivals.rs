//! Keeping links true when notes move to another store, where a name that they link to may belong to another note.

use std::collections::{HashMap, HashSet};

use super::names::{slug, slug_of};
use crate::model::{Id, Item, Kind};
use crate::text::{fold, links, splice};

/// What the notes of one move will be called, and what their links mean here and there.
pub struct Arrivals {
    /// The file name, without `.md`, that each moving note is to have.
    names: HashMap<Id, String>,
    /// By store and folded name: the note that a link means before the move.
    meant: HashMap<(Id, String), Linked>,
    /// By folded name: the notes that the destination already has.
    there: HashMap<String, Linked>,
}

#[derive(Clone, Copy)]
struct Linked {
    id: Id,
    /// The hash of its text.
    text: Id,
}

/// A text as it is to arrive.
#[derive(Default)]
pub struct Relinked {
    pub text: String,
    /// The names that are no longer links, since they would have led to an unrelated note.
    pub unlinked: Vec<String>,
    /// The names that led nowhere, and will lead to a note of the destination.
    pub revived: Vec<String>,
}

/// The live notes by the folded names that a link may know them by. A file's name counts before a `name`.
fn by_name(items: &[&Item]) -> HashMap<String, Linked> {
    let live = || items.iter().filter(|item| item.kind == Kind::Note && !item.archived);
    let linked = |item: &Item| Linked { id: item.id, text: Id::of(&item.text) };
    let mut names: HashMap<_, _> = live().map(|item| (fold(&item.title), linked(item))).collect();
    names.extend(live().map(|item| (fold(slug_of(&item.path)), linked(item))));
    names
}

/// What becomes of one link.
enum Fate<'a> {
    Stays,
    LeadsTo(&'a str),
    Unlinked,
    Revived,
}

impl Arrivals {
    /// `items_of` gives a store's items as they are before the move.
    pub fn of<'a>(moving: &[&Item], to: Id, items_of: impl Fn(Id) -> Vec<&'a Item>) -> Self {
        let moving: Vec<_> =
            moving.iter().filter(|item| item.kind == Kind::Note && item.store != to).collect();
        let residents = items_of(to);
        let mut meant = HashMap::new();
        for store in moving.iter().map(|note| note.store).collect::<HashSet<_>>() {
            meant.extend(by_name(&items_of(store)).into_iter().map(|(name, note)| ((store, name), note)));
        }

        // Every note that can keep its name does so before any is numbered.
        let mut taken: HashSet<String> =
            residents.iter().filter(|item| !item.archived).map(|item| fold(slug_of(&item.path))).collect();
        let mut names = HashMap::new();
        for note in &moving {
            if taken.insert(fold(slug_of(&note.path))) {
                names.insert(note.id, slug_of(&note.path).to_owned());
            }
        }
        for note in &moving {
            let mut number = 1;
            while !names.contains_key(&note.id) {
                number += 1;
                let name = format!("{}-{number}", slug_of(&note.path));
                if taken.insert(fold(&name)) {
                    names.insert(note.id, name);
                }
            }
        }
        Self { names, meant, there: by_name(&residents) }
    }

    pub fn name_of(&self, note: &Item) -> Option<&str> {
        self.names.get(&note.id).map(String::as_str)
    }

    fn fate(&self, note: &Item, name: &str) -> Fate<'_> {
        let name = fold(name);
        let namesake = self.there.get(&name);
        let Some(meant) = self.meant.get(&(note.store, name.clone())) else {
            return if namesake.is_some() { Fate::Revived } else { Fate::Stays };
        };
        match (self.names.get(&meant.id), namesake) {
            (Some(new), _) if fold(new) == name => Fate::Stays,
            (Some(new), Some(_)) => Fate::LeadsTo(new),
            (Some(new), None) if self.is_renamed(note.store, meant.id, new) => Fate::LeadsTo(new),
            // A namesake with the same text is a copy of what the link meant.
            (None, Some(namesake)) if namesake.text != meant.text => Fate::Unlinked,
            _ => Fate::Stays,
        }
    }

    fn is_renamed(&self, store: Id, note: Id, new_name: &str) -> bool {
        self.meant.get(&(store, fold(new_name))).is_none_or(|called_so| called_so.id != note)
    }

    /// `text`, which is `note`'s, with each link leading to the note that it meant, or else turned into plain words.
    pub fn relinked(&self, note: &Item, text: &str) -> Relinked {
        let mut relinked = Relinked::default();
        let mut edits = Vec::new();
        for link in links::wikilinks(text) {
            match self.fate(note, link.name) {
                Fate::Stays => {}
                Fate::LeadsTo(name) => {
                    edits.push((link.span.clone(), text[link.span].replacen(link.name, name, 1)))
                }
                Fate::Unlinked => {
                    edits.push((link.span, link.alias.unwrap_or(link.name).into()));
                    relinked.unlinked.push(link.name.into());
                }
                Fate::Revived => relinked.revived.push(link.name.into()),
            }
        }
        for link in links::links(text) {
            let links::Resolved::Inside(path) = links::resolve("", link.target) else { continue };
            if path.contains('/') {
                continue;
            }
            match self.fate(note, slug(&path)) {
                Fate::Stays => {}
                Fate::LeadsTo(name) => {
                    edits.push((link.target_span, links::target("", &format!("{name}.md"))))
                }
                Fate::Unlinked => {
                    edits.push((link.span, link.label.into()));
                    relinked.unlinked.push(slug(&path).into());
                }
                Fate::Revived => relinked.revived.push(slug(&path).into()),
            }
        }
        for names in [&mut relinked.unlinked, &mut relinked.revived] {
            names.sort();
            names.dedup();
        }
        Relinked { text: splice(text, edits), ..relinked }
    }
}
