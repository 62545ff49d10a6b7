//! Agent's view of a file whose reader may drop its middle.

use std::ops::Range;

use crate::engine::agent::context::{ContextBuilder, Omission};
use crate::model::{Phrase, Store};
use crate::text::line_at;

/// Gives what is `loaded` of a store's file, and names each fact that is not in it whole.
pub fn give_shortened(
    builder: &mut ContextBuilder,
    store: &Store,
    file: &str,
    loaded: String,
    dropped: Option<Range<usize>>,
) {
    if !loaded.is_empty() {
        builder.give(store, loaded);
    }
    let Some(dropped) = dropped else { return };
    let first = line_at(file, dropped.start);
    let last = line_at(file, file.floor_char_boundary(dropped.end.saturating_sub(1)));
    for fact in builder.snapshot.catalog.items(store.id) {
        if !fact.archived && fact.line <= last && fact.line + fact.text.lines().count() as u32 > first {
            let left_out = builder.leave_out(store, Omission::PastCap).about(Some(fact), &fact.title);
            left_out.why = Phrase::new("context-why-middle");
        }
    }
}
