//! One folder per agent: where its stores are, its private formats, what it loads, and how to connect it.
//!
//! Another agent means one new folder, and one line in [`ALL`].

use std::path::Path;

use crate::disk::Home;
use crate::engine::Agents;
use crate::features::mcp::connection::Connection;
use crate::model::Clock;
use crate::session::Session;
use crate::session::calls::Call;

/// Declares each agent's module and lists the agent, so that neither can be forgotten.
macro_rules! agents {
    ($($module:ident::$agent:ident,)*) => {
        $(pub mod $module;)*

        /// An added folder goes to the first owner that recognises it.
        pub const ALL: Agents = Agents(&[$(&$module::$agent),*]);
    };
}

agents! {
    dsh::Dsh,
    evolve::Evolve,
    hermes::Hermes,
    claude::Claude,
    codex::Codex,
    copilot::Copilot,
    gemini::Gemini,
    openclaw::OpenClaw,
    cursor::Cursor,
    engramory::Engramory,
    folder::Folder,
    graphs::Graphs,
    instructions::InstructionsOwner,
}

/// The calls of those agents that have a screen of their own.
pub(crate) const CALLS: &[&[Call]] = &[engramory::calls::CALLS, evolve::calls::CALLS];

impl Session {
    /// Opens a home for every agent that Memtend knows: see [`Session::with_agents`].
    pub fn open(home: Home) -> Self {
        Self::with_clock(home, Clock::default())
    }

    pub fn with_clock(home: Home, clock: Clock) -> Self {
        let mut session = Self::with_agents(home, ALL, clock);
        session.cache_cleaners = crate::features::CACHE_CLEANERS;
        session
    }
}

impl Connection {
    /// A connection to the memory of every agent that Memtend knows: see [`Connection::with_agents`].
    pub fn new(home: Home, folder: &Path, graph: Option<&str>) -> Self {
        Self::with_agents(home, ALL, folder, graph)
    }
}
