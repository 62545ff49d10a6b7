//! Changing a passage of an index that is no note's pointer.

use super::backlog;
use crate::disk;
use crate::engine::parts::read;
use crate::engine::{Made, StoreTransaction};
use crate::model::{Item, Refusal, Result};
use crate::text::passages::{self, Step};
use crate::text::{splice, with_endings_of};

pub fn remove(transaction: &mut StoreTransaction, part: &Item) -> Result<()> {
    let step = Step { wanted: None, current: Some(part.id) };
    transaction.rewrite(&part.path, |text| {
        passages::restore(part.store, disk::name(&part.path), text, text, &[step])
    })
}

pub fn edit(transaction: &mut StoreTransaction, part: &Item, typed: &str) -> Result<Made> {
    if typed.trim().is_empty() {
        return Err(Refusal::Empty);
    }
    let text = transaction.text(&part.path)?;
    let all = passages::passages(part.store, disk::name(&part.path), &text);
    let passage = all.iter().find(|passage| passage.shares[0].id == part.id).ok_or(Refusal::Changed)?;
    // The first line's indent and the last one's ending are no part of what was shown.
    let source = &text[passage.span.clone()];
    let start = passage.span.end - source.trim_start().len();
    let words = start..start + source.trim().len();
    let edited = splice(&text, vec![(words, with_endings_of(&text, typed.trim()))]);
    transaction.rewrite(&part.path, |_| edited.clone())?;
    let made = read(part.store, &part.path, &edited).into_iter().find(|new| new.line == passage.line);
    backlog::catch_up(transaction)?;
    Ok(made.as_ref().map_or(Made::NOTHING, Made::item))
}
