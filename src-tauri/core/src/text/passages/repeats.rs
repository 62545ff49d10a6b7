//! Telling apart passages that say the same, such as the heads of two tables.
//!
//! Their ids go by their order, so whichever one is added or removed, it is the last id that comes or goes.

use std::collections::HashMap;

use super::{Passage, hash_of_words};
use crate::model::Id;
use crate::text::merge::{self, Piece};

/// For each passage, a key that its repeats share.
fn pieces(passages: &[Passage]) -> Vec<Piece<'static>> {
    let piece = |passage: &Passage| {
        let share = &passage.shares[0];
        let key = if share.note.is_some() { share.id } else { hash_of_words(share.text) };
        Piece { key, text: "".into(), line: passage.line }
    };
    passages.iter().map(piece).collect()
}

/// The places of each text that is there more than once. Pointers are left out.
fn repeats(passages: &[Passage], pieces: &[Piece]) -> Vec<Vec<usize>> {
    let mut places = HashMap::<Id, Vec<usize>>::new();
    for (at, passage) in passages.iter().enumerate() {
        if passage.shares[0].note.is_none() {
            places.entry(pieces[at].key).or_default().push(at);
        }
    }
    places.into_values().filter(|places| places.len() > 1).collect()
}

/// Deals the ids of repeats out again, so that the last go to those which the other version lacks.
fn deal(passages: &mut [Passage], repeats: Vec<Vec<usize>>, counterparts: &[Option<usize>]) {
    for mut places in repeats {
        let ids: Vec<Id> = places.iter().map(|at| passages[*at].shares[0].id).collect();
        places.sort_by_key(|at| counterparts[*at].is_none());
        for (at, id) in places.into_iter().zip(ids) {
            passages[at].shares[0].id = id;
        }
    }
}

/// Gives a repeated passage the same id in two versions of a file, going by what stands around it.
pub(super) fn match_repeats(one: &mut [Passage], other: &mut [Passage]) {
    let pieces_of_one = pieces(one);
    let pieces_of_other = pieces(other);
    let repeats_in_one = repeats(one, &pieces_of_one);
    let repeats_in_other = repeats(other, &pieces_of_other);
    if repeats_in_one.is_empty() && repeats_in_other.is_empty() {
        return;
    }
    let places = merge::same_keys(&pieces_of_one, &pieces_of_other, merge::Identity::Line);
    deal(one, repeats_in_one, &places);
    deal(other, repeats_in_other, &merge::origins(&places, pieces_of_other.len()));
}
