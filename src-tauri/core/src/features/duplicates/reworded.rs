//! Pairs that say the same in other words or another language, found by the vectors that search has made.

use std::borrow::Cow;
use std::collections::HashSet;

use memtend_embed::{DIMENSIONS, Vector};
use rayon::prelude::*;

use super::Group;
use crate::features::search::meaning::{Vectors, texts_of};
use crate::model::Item;
use crate::text::agreement::{TRANSLATION_COSINE, may_be_rewordings};

/// Near vectors mostly have the same signs. Each round sorts by the signs of some dimensions, and compares each
/// vector with the next few, so the work grows with the items and not with their pairs.
const SIGNS_PER_ROUND: usize = 16;
const NEIGHBOURS: usize = 24;

struct Compared<'a, 'v> {
    item: &'a Item,
    /// With its heading, which may be all that tells it from another.
    statement: Cow<'a, str>,
    vector: &'v Vector,
}

/// Only an item that states one thing is compared. A note's labelled paragraphs, such as "**Why:**", only explain it.
fn compared<'a, 'v>(item: &'a Item, vectors: &'v Vectors) -> Option<Compared<'a, 'v>> {
    let mut texts = texts_of(item);
    if item.description().is_some() && texts.len() > 1 {
        texts.remove(0);
    }
    let (first, rest) = texts.split_first()?;
    let is_long = rest.first().is_some_and(|text| text.continues);
    if is_long || !rest.iter().all(|text| text.continues || text.shown.starts_with("**")) {
        return None;
    }
    Some(Compared { item, statement: first.read.clone(), vector: vectors.get(first.key())? })
}

fn signs(vector: &Vector, round: usize) -> u32 {
    let bytes = vector.to_bytes();
    bytes[round * SIGNS_PER_ROUND..][..SIGNS_PER_ROUND]
        .iter()
        .fold(0, |signs, byte| signs << 1 | u32::from(byte >> 7))
}

/// Each item's nearest neighbour in one round, if that is near enough: their cosine, and their places.
fn near_pairs(all: &[Compared], round: usize) -> Vec<(f32, usize, usize)> {
    let mut order: Vec<usize> = (0..all.len()).collect();
    order.sort_by_cached_key(|at| signs(all[*at].vector, round));
    let mut pairs = Vec::new();
    for (nth, &own) in order.iter().enumerate() {
        let next = order[nth + 1..].iter().take(NEIGHBOURS);
        let cosines = next.map(|&other| (all[own].vector.cosine(all[other].vector), other));
        if let Some((cosine, other)) = cosines.max_by(|a, b| a.0.total_cmp(&b.0))
            && cosine >= TRANSLATION_COSINE
        {
            pairs.push((cosine, own.min(other), own.max(other)));
        }
    }
    pairs
}

/// No item is in two pairs, and the earlier item heads its pair.
pub fn pairs<'a>(items: &[&'a Item], vectors: &Vectors) -> Vec<Group<'a>> {
    let all: Vec<Compared> = items.par_iter().filter_map(|item| compared(item, vectors)).collect();
    let rounds = (0..DIMENSIONS / SIGNS_PER_ROUND).into_par_iter();
    let mut near: Vec<_> = rounds.flat_map_iter(|round| near_pairs(&all, round)).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
    near.dedup();
    let near: Vec<_> = near
        .into_par_iter()
        .filter(|&(cosine, a, b)| may_be_rewordings(&all[a].statement, &all[b].statement, cosine))
        .collect();

    let mut paired = HashSet::new();
    let mut groups = Vec::new();
    for (cosine, a, b) in near {
        if !paired.contains(&a) && !paired.contains(&b) {
            paired.extend([a, b]);
            groups.push(Group {
                items: vec![all[a].item, all[b].item],
                percent: (cosine * 100.0).round() as u8,
                by_meaning: true,
            });
        }
    }
    groups
}
