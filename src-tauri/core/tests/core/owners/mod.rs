//! Ordinary files read as their owners read them.

mod folders;
mod graphs;
mod hermes;
mod indexes;
mod skills;
