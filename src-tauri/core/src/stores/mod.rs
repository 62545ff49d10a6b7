//! One folder per file format: its parser, its edits and its checks. Several agents may share one.

pub mod bullets;
pub mod documents;
pub mod entries;
pub mod graph;
pub mod instructions;
pub mod notes;
pub mod skills;
