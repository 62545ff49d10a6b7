//! Fixes and compaction never make memory worse.
