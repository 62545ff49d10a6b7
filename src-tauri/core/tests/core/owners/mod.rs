//! Ordinary files read as their owners read them.

mod graphs;
mod hermes;
mod indexes;
mod skills;
