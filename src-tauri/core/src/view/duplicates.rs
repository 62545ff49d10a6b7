//! Items that say the same thing.

/// The latest answer, kept while the items that it rests on are unchanged.
#[derive(Default)]
pub struct Memo;
