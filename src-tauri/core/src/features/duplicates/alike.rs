//! What is already remembered that is like a given item.

use std::collections::{HashMap, HashSet};

use serde::Serialize;
use ts_rs::TS;

use crate::engine::catalog::{Catalog, Reading, on_every_core, passages};
use crate::features::display::row::Row;
use crate::features::search::meaning::{Nearness, texts_of};
use crate::model::{Id, Item, Kind, Store, shortened};
use crate::text::likeness::{Shingles, Sketch};
use crate::text::{agreement, fingerprint};

const SHOWN: usize = 4;
/// Below this, two texts share a word or two and not a subject.
const LEAST: f32 = 0.33;
/// How many of the best sketches are compared exactly.
const CANDIDATES: usize = 24;
/// The passages of an item that are looked for. Its first ones say what it is about.
const PROBES: usize = 3;
/// Below this cosine, two texts are about different things.
const LEAST_COSINE: f32 = 0.6;
const PASSAGE_LENGTH: usize = 400;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Alike {
    pub row: Row,
    /// From 0 to 100.
    pub percent: u8,
    /// The part of it that is alike.
    pub passage: String,
    /// It shares few words, and `percent` is the model's cosine, which opposites have too.
    pub by_meaning: bool,
}

/// Logs record what happened and queues what may be; neither is remembered.
pub fn remembers(store: &Store) -> bool {
    store.role.is_curated() || store.role.kind() == Kind::Todo
}

/// Works out, on every core, what comparisons will need.
pub fn prepare(catalog: &Catalog) -> Vec<&Reading> {
    let readings = catalog.load(remembers);
    let unsketched: Vec<_> = readings.iter().filter(|reading| !reading.is_sketched()).collect();
    on_every_core(&unsketched, |reading| reading.sketches());
    readings
}

/// What the model is asked about, to find the items that are like this one.
pub fn probes(item: &Item) -> Vec<String> {
    texts_of(item).into_iter().take(PROBES).map(|text| text.read.into_owned()).collect()
}

/// Most alike first, from every store. `nearness` is to the item's [`probes`], and adds rewordings and translations.
pub fn most_alike(catalog: &Catalog, item: &Item, nearness: Option<&Nearness>) -> Vec<Alike> {
    let mut alike = all_alike(catalog, item);
    alike.truncate(SHOWN);
    let Some(nearness) = nearness else { return alike };
    let mut near = nearness.of_items(&catalog.load(remembers));
    near.retain(|near| {
        near.cosine >= LEAST_COSINE
            && is_comparable(item, near.item)
            && !near.item.kind.is_part()
            && !catalog.survey().hides_entry(near.item)
            && alike.iter().all(|known| known.row.id != near.id)
    });
    near.sort_unstable_by(|a, b| b.cosine.total_cmp(&a.cosine).then(a.id.cmp(&b.id)));
    // They come after the others, so that no row moves from under its key when the model answers.
    let room = (SHOWN - alike.len()).max(SHOWN / 2);
    alike.extend(near.iter().take(room).map(|near| Alike {
        row: Row::of(catalog, near.item),
        percent: (near.cosine * 100.0).round() as u8,
        passage: shortened(near.passage().unwrap_or_default(), PASSAGE_LENGTH),
        by_meaning: true,
    }));
    alike
}

/// Only a todo is like a todo.
fn is_comparable(item: &Item, other: &Item) -> bool {
    let is_todo = item.todo().is_some()
        || item.suggestion().and_then(|it| it.target).is_some_and(|role| role.kind() == Kind::Todo);
    other.id != item.id && !other.archived && (other.kind != Kind::Todo || is_todo)
}

pub fn all_alike(catalog: &Catalog, item: &Item) -> Vec<Alike> {
    let probes: Vec<&str> = passages(item).take(PROBES).collect();
    let sketches: Vec<Sketch> = probes.iter().map(|passage| Sketch::of(passage)).collect();
    let mut candidates: Vec<(f32, &Item)> = Vec::new();
    for reading in prepare(catalog) {
        for (at, sketch) in reading.sketches() {
            let score = sketches.iter().map(|own| own.likeness(sketch)).fold(0.0, f32::max);
            if score > LEAST / 2.0 {
                candidates.push((score, &reading.items[*at as usize]));
            }
        }
    }
    candidates.retain(|(_, other)| is_comparable(item, other));
    candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.id.cmp(&b.1.id)));

    let (own, mut seen): (Vec<Shingles>, _) =
        (probes.iter().map(|passage| Shingles::of(passage)).collect(), HashSet::new());
    let best = |other: &Item| {
        let score = |passage: &str| {
            let theirs = Shingles::of(passage);
            own.iter().map(|own| own.likeness(&theirs)).fold(0.0, f32::max)
        };
        let (score, passage) =
            passages(other).map(|passage| (score(passage), passage)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let percent = (score * 100.0).round() as u8;
        (score >= LEAST).then(|| Alike {
            row: Row::of(catalog, other),
            percent,
            passage: shortened(passage, PASSAGE_LENGTH),
            by_meaning: false,
        })
    };
    let distinct = candidates.into_iter().map(|(_, other)| other).filter(|other| seen.insert(other.id));
    let mut alike: Vec<Alike> = distinct.take(CANDIDATES).filter_map(best).collect();
    alike.sort_by_key(|alike| std::cmp::Reverse(alike.percent));
    alike
}

/// Tells which suggestions say what a store that applies there already says.
pub struct Known<'a> {
    catalog: &'a Catalog,
    /// By the fingerprint of each text, joined with the id of its project where it has one.
    texts: std::cell::OnceCell<HashMap<Id, Vec<&'a str>>>,
}

impl<'a> Known<'a> {
    /// Reads nothing until it is asked.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, texts: Default::default() }
    }

    fn gather(catalog: &Catalog) -> HashMap<Id, Vec<&str>> {
        let queued = catalog.load(|store| store.role.is_queue());
        let wanted: HashSet<_> = queued.iter().flat_map(|reading| reading.fingerprints()).collect();
        let mut texts = HashMap::<Id, Vec<&str>>::new();
        let readings = if wanted.is_empty() {
            Vec::new()
        } else {
            catalog.load(|store| remembers(store) && store.role.kind() != Kind::Entity)
        };
        for (item, print) in
            readings.iter().flat_map(|reading| reading.items.iter().zip(reading.fingerprints()))
        {
            if wanted.contains(print)
                && !item.archived
                && item.todo().is_none_or(|todo| todo.status.is_open())
            {
                let key = catalog.project_of(item).map_or(*print, |project| print.join(project.id));
                texts.entry(key).or_default().push(&item.text);
            }
        }
        texts
    }

    pub fn holds(&self, item: &Item) -> bool {
        let texts = self.texts.get_or_init(|| Self::gather(self.catalog));
        !texts.is_empty() && {
            let print = fingerprint(&item.text);
            // One project knowing a thing is not every project knowing it.
            let project = self.catalog.survey().destination(item).ok().and_then(Store::project_id);
            let keys = [print].into_iter().chain(project.map(|project| print.join(project)));
            // A fingerprint is blind to case and commas, which sometimes carry the meaning.
            keys.filter_map(|key| texts.get(&key)).flatten().any(|text| agreement::agree(text, &item.text))
        }
    }
}
