//! The server's connection to the stores, which follows the person's folders if they move.

use std::path::PathBuf;

use memtend_core::features::mcp::connection::Connection;
use memtend_core::features::mcp::places;
use memtend_core::features::mcp::places::Starter;
use memtend_core::model::Result;
use memtend_core::{Home, agents};

pub struct Link {
    /// As the server's own variables give it.
    started: Home,
    folder: PathBuf,
    graph: Option<String>,
    open: Option<(Home, Connection)>,
}

impl Link {
    pub fn new(started: Home, folder: PathBuf, graph: Option<String>) -> Self {
        Self { started, folder, graph, open: None }
    }

    /// It is refused while it is unclear which data folder holds the person's rules.
    pub fn connection(&mut self, starter: Starter) -> Result<&mut Connection> {
        let home = places::locate(&self.started, agents::ALL, starter)?;
        self.open.take_if(|(old, _)| old.data != home.data || old.recalled != home.recalled);
        let (_, connection) = self.open.get_or_insert_with(|| {
            (home.clone(), Connection::new(home, &self.folder, self.graph.as_deref()))
        });
        Ok(connection)
    }
}
