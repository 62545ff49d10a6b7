//! Knowledge graphs in one file of JSON lines: reading one as items, editing it and repairing it.

pub mod editor;
pub mod file;
pub mod relations;
pub mod repair;
