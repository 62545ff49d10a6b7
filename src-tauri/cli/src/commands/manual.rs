use std::path::PathBuf;

use clap::CommandFactory;
use memtend_core::model::At;

use crate::context::Context;
use crate::failure::{Exit, Result};
use crate::{Cli, help};

/// Write a man page for each command, for packaging
#[derive(clap::Args)]
pub struct Manual {
    folder: PathBuf,
}

impl Manual {
    pub fn run(self, cx: &Context) -> Result {
        if !cx.options.dry_run {
            clap_mangen::generate_to(help::guided(Cli::command()), &self.folder).at(&self.folder)?;
        }
        Ok(Exit::DONE)
    }
}
