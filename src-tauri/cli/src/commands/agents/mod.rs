//! The commands that exist for one agent only.

pub mod config;
pub mod hook;
