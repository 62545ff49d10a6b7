//! Tests of the core on real folders. They are one program, since each would be linked on its own.

mod agent;
mod bindings;
mod budget;
mod graph;
mod health;
mod hermes;
mod library;
mod skills;
mod support;
mod transfer;
mod vectors;
