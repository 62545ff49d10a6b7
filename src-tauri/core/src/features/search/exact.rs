//! The items that hold a query's terms, and their order. A common letter is in nearly every item, so nothing
//! here looks at an item unless it must.

use std::cmp::Reverse;

use memchr::memmem::Finder;
use rayon::prelude::*;

use super::SearchQuery;
use super::haystack::{Haystack, Traits};
use crate::engine::catalog::{Catalog, Reading};
use crate::model::{Id, Item, Kind};

/// An item with its score.
pub type Scored<'a> = (u32, &'a Item);

/// How far apart the terms may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    WholeItem,
    OnePassage,
}

/// A match in a note or an index. A note may have several: by itself, and by its lines in the index.
#[derive(Clone, Copy)]
struct Listed<'a> {
    id: Id,
    /// Its number in the haystack.
    entry: u32,
    score: u32,
    traits: Traits,
    reading: &'a Reading,
    item: &'a Item,
}

/// The item that an entry of a file's haystack stands for. A line of an index that leads nowhere stands for itself.
pub fn item_of<'a>(catalog: &'a Catalog, reading: &'a Reading, nth: u32) -> &'a Item {
    let haystack = Haystack::of(reading);
    let entry = &haystack.entries()[nth as usize];
    let item = &reading.items[entry.item as usize];
    if item.kind != Kind::Index {
        return item;
    }
    let Some(path) = &entry.points_to else { return reading.part(entry.id).unwrap_or(item) };
    let note = catalog.reading(item.store, path).and_then(|note| note.items.first());
    note.or_else(|| reading.part(Item::pointer_id(item.store, entry.id))).unwrap_or(item)
}

impl<'a> Listed<'a> {
    fn resolved(&self, catalog: &'a Catalog) -> (&'a Item, Traits) {
        if self.traits.kind == Kind::Note {
            return (self.item, self.traits);
        }
        let item = item_of(catalog, self.reading, self.entry);
        (item, Traits::of(item))
    }
}

/// Each item once, with its best score.
pub fn exact_matches<'a>(
    catalog: &'a Catalog,
    query: &SearchQuery,
    readings: &[&'a Reading],
    terms: &[String],
    spread: Spread,
) -> Vec<Scored<'a>> {
    let mut finders: Vec<Finder> = terms.iter().map(Finder::new).collect();
    // The longest term is likely the rarest, and leads the scan.
    finders.sort_by_key(|finder| Reverse(finder.needle().len()));
    let together = (terms.len() > 1).then(|| Finder::new(&terms.join(" ")).into_owned());
    let narrows = query.narrows();
    let archived = query.archived == Some(true);
    let admitted = |score: u32, item: &'a Item, traits: Traits| {
        let wanted = (archived || !traits.archived) && (!narrows || query.admits(catalog, item));
        wanted.then_some((score + traits.standing(), item))
    };
    let scan = |(mut direct, mut listed): (Vec<_>, Vec<_>), &reading: &&'a Reading| {
        let haystack = Haystack::of(reading);
        haystack.scan(&finders, together.as_ref(), |nth, entry, score| {
            if spread == Spread::OnePassage && !haystack.has_in_one_passage(nth, terms) {
                return;
            }
            let item = &reading.items[entry.item as usize];
            let traits = entry.traits;
            if matches!(traits.kind, Kind::Note | Kind::IndexText) {
                listed.push(Listed { id: entry.id, entry: nth, score, traits, reading, item });
            } else {
                direct.extend(admitted(score, item, traits));
            }
        });
        (direct, listed)
    };
    let (mut found, listed): (Vec<_>, Vec<_>) =
        readings.par_iter().with_min_len(16).fold(Default::default, scan).unzip();

    let mut listed = listed.concat();
    listed.par_sort_unstable_by_key(|one| (one.id, one.traits.kind != Kind::Note));
    let best = listed.par_chunk_by(|a, b| a.id == b.id).filter_map(|same| {
        let (item, traits) = same.first()?.resolved(catalog);
        admitted(same.iter().map(|one| one.score).max()?, item, traits)
    });
    found.push(best.collect());
    found.concat()
}

/// Puts the best `reach` matches first: by score, then by recency.
pub fn rank(found: &mut [Scored], reach: usize) {
    let order = |(score, item): &Scored| (Reverse((*score, item.date, item.time)), item.id);
    if reach >= found.len() {
        return found.sort_by_cached_key(order);
    }
    // Scores are cheap to compare, so they first narrow the field to those that could be among the best.
    let (_, &mut (least, _), _) = found.select_nth_unstable_by_key(reach, |(score, _)| Reverse(*score));
    let contenders = found.iter().filter(|(score, _)| *score >= least).count();
    found.select_nth_unstable_by_key(contenders - 1, |(score, _)| Reverse(*score));
    found[..contenders].select_nth_unstable_by_key(reach, order);
    found[..reach].sort_by_cached_key(order);
}
