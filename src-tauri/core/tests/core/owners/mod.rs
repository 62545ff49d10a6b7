//! Ordinary files read as their owners read them.

mod folders;
#[cfg(unix)]
mod git;
mod graphs;
mod hermes;
mod indexes;
mod skills;
