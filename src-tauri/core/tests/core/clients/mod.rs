//! Connected agents get what we say they get.

mod briefing;
mod connecting;
mod graph;
mod guard;
