//! One folder per agent: where its stores are, its private formats, what it loads, and how to connect it.
//!
//! Another agent means one new folder, and one line in [`ALL`].

pub mod claude;
pub mod codex;
pub mod dsh;
pub mod engramory;
pub mod evolve;
pub mod folder;
pub mod graphs;
pub mod hermes;

use crate::engine::Agent;

/// An added folder goes to the first owner that recognises it.
pub const ALL: &[&dyn Agent] = &[
    &dsh::Dsh,
    &evolve::Evolve,
    &hermes::Hermes,
    &claude::Claude,
    &engramory::Engramory,
    &folder::Folder,
    &graphs::Graphs,
    &crate::stores::instructions::Instructions,
];
