//! The links among a store's live notes: they tell which are cold, and which cannot be moved without harm.

use std::collections::{HashMap, HashSet};

use crate::disk;
use crate::engine::catalog::Catalog;
use crate::model::{Id, Item, Store};
use crate::stores::notes::{body_start, names};
use crate::text::{fold, links};

/// What an item does not keep of its file.
#[derive(Default)]
struct Source {
    bytes: usize,
    /// The folded names that wikilinks in its frontmatter go by.
    in_front: Vec<String>,
}

#[derive(Default)]
pub struct Ties {
    pub bytes: HashMap<Id, usize>,
    /// How many other notes link to each.
    pub inward: HashMap<Id, usize>,
    /// Frontmatter links to it, which cannot be pointed into the archive.
    pub held: HashSet<Id>,
    /// It links to a note that the index does not list, and may be the only way there.
    pub carrying: HashSet<Id>,
}

impl Ties {
    pub fn of(catalog: &Catalog, store: &Store, notes: &[&Item], is_listed: impl Fn(&str) -> bool) -> Self {
        let paths: HashMap<String, &Item> =
            notes.iter().map(|note| (disk::relative(&note.path, &store.path), *note)).collect();
        let titles = notes.iter().map(|note| (fold(&note.title), *note));
        let called: HashMap<String, &Item> =
            titles.chain(notes.iter().map(|note| (fold(names::slug_of(&note.path)), *note))).collect();
        let mut ties = Self::default();
        for (here, note) in &paths {
            let read = || {
                let loaded =
                    catalog.survey().open_store(store.id).and_then(|open_store| open_store.load(&note.path));
                let text = loaded.as_ref().map(|(node, _)| node.decoded()).unwrap_or_default();
                let in_front =
                    links::wikilinks(&text[..body_start(&text)]).iter().map(|link| fold(link.name)).collect();
                Source { bytes: text.len(), in_front }
            };
            let source =
                catalog.reading(store.id, &note.path).map(|file| file.derived(read)).unwrap_or_default();
            let in_front = source.in_front.iter().filter_map(|name| called.get(name));
            let wiki =
                links::wikilinks(&note.text).into_iter().filter_map(|link| called.get(&fold(link.name)));
            let plain = links::links(&note.text).into_iter().filter_map(|link| {
                match links::resolve(here, link.target) {
                    links::Resolved::Inside(path) => paths.get(&path),
                    _ => None,
                }
            });
            let linked: HashMap<Id, &&Item> =
                wiki.chain(plain).chain(in_front.clone()).map(|other| (other.id, other)).collect();
            for other in linked.values().filter(|other| other.id != note.id) {
                *ties.inward.entry(other.id).or_default() += 1;
                ties.carrying
                    .extend((!is_listed(&disk::relative(&other.path, &store.path))).then_some(note.id));
            }
            ties.held.extend(in_front.map(|other| other.id));
            ties.bytes.insert(note.id, source.bytes);
        }
        ties
    }
}
