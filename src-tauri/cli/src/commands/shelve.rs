//! Putting items away, and getting them back.

use memtend_core::model::{Action, Target};

use crate::context::Context;
use crate::failure::Result;
use crate::names::Preferring;
use crate::{act, names};

/// Move notes, facts or suggestions to their store's archive
#[derive(clap::Args)]
pub struct Archive {
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
}

impl Archive {
    pub fn run(self, cx: &Context) -> Result {
        act::on_items(cx, self.ids, |items| Action::Archive { items })
    }
}

/// Bring items back from an archive
#[derive(clap::Args)]
pub struct Restore {
    /// Ids from `memtend list --archived`
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
    /// The list for an archived todo, whose project the archive does not keep
    #[arg(long, value_name = "STORE")]
    to: Option<String>,
}

impl Restore {
    pub fn run(self, cx: &Context) -> Result {
        let catalog = cx.session().catalog();
        let list = self.to.as_deref().or(cx.options.project.as_ref().map(|_| "todo-project"));
        let to = list.map(|name| names::store(cx, &catalog, name)).transpose()?.map(|store| store.id);
        let named = names::items_preferring(cx, self.ids, Preferring::Archived);
        act::batch(cx, named, |ids| Action::Restore {
            items: ids.into_iter().map(Target::from).collect(),
            to,
        })
    }
}

/// Delete items; `memtend undo` brings them back
#[derive(clap::Args)]
pub struct Delete {
    #[arg(value_name = "ID", required = true)]
    ids: Vec<String>,
}

impl Delete {
    pub fn run(self, cx: &Context) -> Result {
        act::on_items(cx, self.ids, |items| Action::Delete { items })
    }
}
