//! One file of a snapshot, read at most once.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;

use super::once::Once;
use crate::disk::{Node, Stamp};
use crate::engine::{Contents, OpenStore};
use crate::model::{Finding, Gauge, Id, Item, Kind, Refusal, Result};
use crate::text::likeness::Sketch;
use crate::text::{fingerprint, statements};

/// What one version of a file says, with what is worked out from that on demand.
pub struct Reading {
    pub path: Arc<Path>,
    /// Of its bytes.
    pub hash: Id,
    pub modified: Option<Timestamp>,
    pub items: Vec<Item>,
    pub findings: Vec<Finding>,
    pub gauges: Vec<Gauge>,
    places: OnceLock<HashMap<Id, usize>>,
    parts: OnceLock<Box<Reading>>,
    fingerprints: OnceLock<Vec<Id>>,
    sketches: OnceLock<Vec<(u32, Sketch)>>,
    derived: crate::engine::Memo,
}

impl Reading {
    pub fn new(path: &Arc<Path>, hash: Id, modified: Option<Timestamp>, contents: Contents) -> Self {
        let Contents { mut items, findings, gauges } = contents;
        items.shrink_to_fit();
        Self {
            path: path.clone(),
            hash,
            modified,
            items,
            findings,
            gauges,
            places: OnceLock::new(),
            parts: OnceLock::new(),
            fingerprints: OnceLock::new(),
            sketches: OnceLock::new(),
            derived: Default::default(),
        }
    }

    pub fn of(open_store: &OpenStore, path: &Arc<Path>, node: &Node, modified: Option<Timestamp>) -> Self {
        Self::new(path, Id::of(node.bytes()), modified, open_store.contents(path, node))
    }

    pub fn item(&self, id: Id) -> Option<&Item> {
        if self.items.len() < 256 {
            return self.items.iter().find(|item| item.id == id);
        }
        let places = self
            .places
            .get_or_init(|| self.items.iter().enumerate().map(|(at, item)| (item.id, at)).collect());
        places.get(&id).map(|&at| &self.items[at])
    }

    /// An index's pointers and other passages, or an instruction file's rules. They are
    /// worked out when first asked for, which no hook does.
    pub fn parts(&self) -> &[Item] {
        self.read_parts().map_or(&[], |parts| &parts.items)
    }

    /// Of an index: whether it is more the agent's own words than a list of notes.
    pub(super) fn is_mostly_own_text(&self) -> bool {
        let (mut listing, mut own) = (0, 0);
        for part in self.parts() {
            if part.is_pointer() {
                listing += part.text.len();
            } else {
                own += statements::of_item(part).iter().map(|statement| statement.text.len()).sum::<usize>();
            }
        }
        own > listing
    }

    pub fn part(&self, id: Id) -> Option<&Item> {
        self.read_parts()?.item(id)
    }

    fn read_parts(&self) -> Option<&Reading> {
        let index =
            self.items.first().filter(|item| matches!(item.kind, Kind::Index | Kind::Instructions))?;
        Some(self.parts.get_or_init(|| {
            let mut items = match index.kind {
                Kind::Instructions => super::rules::read(index),
                _ => crate::engine::parts::read(index.store, &self.path, &index.text),
            };
            if index.can.is_empty() {
                for part in &mut items {
                    part.can = Default::default();
                }
            }
            Box::new(Self::new(&self.path, self.hash, None, Contents { items, ..Contents::default() }))
        }))
    }

    /// Of each item's text, in the items' order.
    pub fn fingerprints(&self) -> &[Id] {
        self.fingerprints.get_or_init(|| self.items.iter().map(|item| fingerprint(&item.text)).collect())
    }

    /// A sketch of each passage, with the place of its item.
    pub fn sketches(&self) -> &[(u32, Sketch)] {
        self.sketches.get_or_init(|| {
            let mut sketches = Vec::new();
            for (item, at) in self.items.iter().zip(0..) {
                sketches.extend(passages(item).map(|passage| (at, Sketch::of(passage))));
            }
            sketches.shrink_to_fit();
            sketches
        })
    }

    /// Something that a view works out from this version of the file, kept by its type for as long as the version is.
    pub fn derived<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> Arc<T> {
        self.derived.get_or_make(work_out)
    }

    /// What [`Reading::derived`] has already worked out.
    pub fn kept<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        self.derived.get()
    }

    pub fn is_sketched(&self) -> bool {
        self.sketches.get().is_some()
    }
}

/// The parts of an item that each say one thing. A short fact is like one paragraph of a note, not like all of it.
pub fn passages(item: &Item) -> impl Iterator<Item = &str> {
    let gap = if matches!(item.kind, Kind::Entity | Kind::Instructions) || item.text.len() > 2000 {
        "\n"
    } else {
        "\n\n"
    };
    let body = if matches!(item.kind, Kind::Skill | Kind::Index) { "" } else { &item.text };
    let paragraphs = body.split(gap).filter(move |part| item.kind != Kind::Note || part.len() > 12);
    item.description().into_iter().chain(paragraphs).map(str::trim).filter(|passage| !passage.is_empty())
}

/// Picks some of a file's items, more cheaply than by making them all.
pub type Excerpt<'a> = dyn Fn(&OpenStore, &Arc<Path>, &Node) -> Vec<Item> + Sync + 'a;

pub(super) struct File {
    pub path: Arc<Path>,
    /// With the file's stamp, if that can be trusted to change when the file does.
    read: Once<(Option<Stamp>, Arc<Reading>)>,
    /// What it was just written to say, which spares parsing it if its bytes are still those.
    expected: Option<Arc<Reading>>,
    excerpt: Once<(Id, Option<Box<Reading>>)>,
}

impl File {
    pub fn new(path: PathBuf) -> Arc<Self> {
        Self::expecting(path, None)
    }

    pub fn expecting(path: PathBuf, expected: Option<Arc<Reading>>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), read: Once::default(), expected, excerpt: Once::default() })
    }

    pub fn is_read(&self) -> bool {
        self.read.get().is_some()
    }

    /// A reading of some recent version, if one is at hand.
    pub fn known(&self) -> Option<&Reading> {
        self.read.get().map(|(_, reading)| reading).or(self.expected.as_ref()).map(|reading| &**reading)
    }

    pub fn reading(&self, open_store: &OpenStore) -> &Reading {
        &self
            .read
            .get_or_read(|| self.parsed(open_store, open_store.load(&self.path), self.expected.as_ref()))
            .1
    }

    /// The whole reading if there is one, and else what `excerpt` takes from the file. Only the first excerpt is
    /// kept, so one with another `key` gets the whole.
    pub fn excerpt(&self, open_store: &OpenStore, key: Id, excerpt: &Excerpt) -> Option<&Reading> {
        let read_excerpt = || {
            let items = excerpt(open_store, &self.path, &open_store.load(&self.path).ok()?.0);
            if items.is_empty() {
                return None;
            }
            let contents = Contents { items, ..Contents::default() };
            Some(Box::new(Reading::new(&self.path, Id::default(), None, contents)))
        };
        if self.known().is_none() {
            let (kept_key, reading) = self.excerpt.get_or_read(|| (key, read_excerpt()));
            if *kept_key == key {
                return reading.as_deref();
            }
        }
        Some(self.reading(open_store))
    }

    fn parsed(
        &self,
        open_store: &OpenStore,
        loaded: Result<(Node, Option<Stamp>)>,
        old: Option<&Arc<Reading>>,
    ) -> (Option<Stamp>, Arc<Reading>) {
        let (node, stamp) = match loaded {
            Ok(loaded) => loaded,
            Err(cause) => return (None, self.unreadable(open_store, &cause, old)),
        };
        let reading = match old {
            Some(old) if node.is_file() && old.hash == Id::of(node.bytes()) => old.clone(),
            _ => Arc::new(Reading::of(open_store, &self.path, &node, stamp.map(|stamp| stamp.modified))),
        };
        (stamp.filter(Stamp::is_settled), reading)
    }

    /// A reading that says only why the file cannot be read. `old` is kept if it says the same, so no change is seen.
    fn unreadable(
        &self,
        open_store: &OpenStore,
        cause: &Refusal,
        old: Option<&Arc<Reading>>,
    ) -> Arc<Reading> {
        let findings =
            vec![Finding { store: Some(open_store.store.id), ..Finding::unreadable(&self.path, cause) }];
        if let Some(old) = old
            && old.findings == findings
        {
            return old.clone();
        }
        Arc::new(Reading::new(&self.path, Id::default(), None, Contents { findings, ..Contents::default() }))
    }

    /// This file as it is now, sharing all that still holds.
    pub fn refreshed(
        self: &Arc<Self>,
        open_store: &OpenStore,
        suspect: bool,
        changed: &mut bool,
    ) -> Arc<Self> {
        match self.read.get() {
            Some((stamp, _)) if !suspect && stamp.is_some() && *stamp == Stamp::at(&self.path) => {
                self.clone()
            }
            Some((_, old)) => {
                let read = self.parsed(open_store, open_store.load(&self.path), Some(old));
                *changed |= !Arc::ptr_eq(old, &read.1);
                Arc::new(Self {
                    path: self.path.clone(),
                    read: read.into(),
                    expected: None,
                    excerpt: Once::default(),
                })
            }
            None => {
                *changed |= suspect;
                if self.read.is_untouched() && self.excerpt.is_untouched() {
                    self.clone()
                } else {
                    // Another thread may be reading the file this moment, from bytes that are no longer there.
                    Self::expecting(self.path.to_path_buf(), self.expected.clone())
                }
            }
        }
    }
}
