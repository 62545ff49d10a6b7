//! Fixes and compaction never make memory worse.

mod blocks;
mod conflicts;
