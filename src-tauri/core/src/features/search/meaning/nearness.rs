//! How near in meaning items are to what was asked.

use std::sync::Arc;

use memtend_embed::Vector;
use rayon::prelude::*;

use super::loaded::Loaded;
use super::texts::{Keys, texts_of};
use crate::engine::catalog::Reading;
use crate::model::{Id, Item, Result};

/// An item, with how near its nearest statement is.
pub struct Near<'a> {
    pub item: &'a Item,
    /// The item's. A copy, since looking at every item would take longer than comparing every vector.
    pub id: Id,
    pub cosine: f32,
    key: Id,
}

impl<'a> Near<'a> {
    pub fn passage(&self) -> Option<&'a str> {
        texts_of(self.item).into_iter().find(|text| text.key() == self.key).map(|text| text.shown)
    }
}

pub struct Nearness {
    loaded: Arc<Loaded>,
    asked: Vec<Vector>,
}

impl Nearness {
    pub(super) fn to(texts: &[&str], loaded: Arc<Loaded>) -> Result<Self> {
        Ok(Self { asked: loaded.encode(texts)?, loaded })
    }

    /// Each item of these files that has a vector, in no order.
    pub fn of_items<'a>(&self, readings: &[&'a Reading]) -> Vec<Near<'a>> {
        // Nothing waits for the other threads while it holds the lock, or a writer could stop them all.
        let near_in = |reading: &&'a Reading| {
            let keys = Keys::of(reading);
            let vectors = self.loaded.vectors.read();
            let mut found = Vec::new();
            for own in keys.all().chunk_by(|a, b| a.item == b.item) {
                let cosines =
                    own.iter().filter_map(|text| Some((self.cosine(vectors.get(text.key)?), text.key)));
                if let Some((cosine, key)) = cosines.max_by(|a, b| a.0.total_cmp(&b.0)) {
                    found.push(Near { item: own[0].item_in(reading), id: own[0].id, cosine, key });
                }
            }
            found
        };
        readings.par_iter().with_min_len(16).flat_map_iter(near_in).collect()
    }

    fn cosine(&self, vector: &Vector) -> f32 {
        self.asked.iter().map(|asked| asked.cosine(vector)).fold(-1.0, f32::max)
    }
}
