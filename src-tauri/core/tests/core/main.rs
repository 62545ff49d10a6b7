//! Tests of the core on real folders. They are one program, since each would be linked on its own.

mod agent;
mod bindings;
mod budget;
mod discovery;
mod forgetting;
mod fuzz;
mod graph;
mod health;
mod hermes;
mod history;
mod hostile;
mod layers;
mod library;
mod model;
mod ordinary;
mod review;
mod search;
mod secrets;
mod skills;
mod support;
mod transfer;
mod vectors;
mod watching;
mod words;
mod writing;
