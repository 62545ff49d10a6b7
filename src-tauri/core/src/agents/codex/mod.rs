//! Codex.

pub mod connect;
