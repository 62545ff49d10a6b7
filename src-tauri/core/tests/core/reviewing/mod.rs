//! Review follows items, not the timing of writes.
