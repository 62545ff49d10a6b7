//! What the Settings screen shows. The settings themselves belong to the session.

pub mod calls;

use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

use crate::disk::launch::{self, Editor};
use crate::model::{FoundAgent, Id, Result};
use crate::session::Session;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedPath {
    pub id: Id,
    pub path: PathBuf,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Setup {
    pub agents: Vec<FoundAgent>,
    pub added: Vec<ListedPath>,
    pub hidden: Vec<ListedPath>,
    pub polled: Vec<PathBuf>,
    pub editors: Vec<Editor>,
    pub home: PathBuf,
    pub data_folder: PathBuf,
    pub history_bytes: u64,
}

impl Session {
    pub fn setup(&self) -> Result<Setup> {
        let listed = |path: &PathBuf| ListedPath { id: Id::of_path(path), path: path.clone() };
        let settings = self.settings();
        Ok(Setup {
            agents: self.catalog().survey().agents.clone(),
            added: settings.added.iter().map(listed).collect(),
            hidden: settings.hidden.iter().map(listed).collect(),
            polled: self.polled.read().clone(),
            editors: launch::editors(&self.home),
            home: self.home.folder.clone(),
            data_folder: self.home.data.clone(),
            history_bytes: self.with_history(|history| history.size())?,
        })
    }
}
