//! Writing an item's words.

use clap::ArgGroup;
use memtend_core::model::{self, Action, Fields, Id};

use crate::context::Context;
use crate::failure::Result;
use crate::input::{Scope, Wording};
use crate::{act, names};

/// Add a fact, a log entry or a todo to a store
#[derive(clap::Args)]
pub struct Add {
    /// Its text; read from standard input if left out
    #[arg(value_name = "TEXT", conflicts_with = "text")]
    words: Option<String>,
    /// A name such as memory, user, key, project or daily; an id; or a path
    #[arg(long, visible_alias = "store", value_name = "STORE", default_value = "memory")]
    to: String,
    /// A fact's one-line summary
    #[arg(long, visible_alias = "summary", value_name = "TEXT")]
    description: Option<String>,
    #[command(flatten)]
    scope: Scope,
    #[command(flatten)]
    wording: Wording,
}

impl Add {
    pub fn run(self, cx: &Context) -> Result {
        let fields = self.scope.over(self.wording.fields_or(self.words)?);
        let catalog = cx.session().catalog();
        let store = names::store(cx, &catalog, &self.to)?;
        let project = store.project_id().or(names::project_here(cx, &catalog)?);
        let cwd = project.and_then(|id| catalog.survey().projects.get(&id)?.folder.clone());
        let fields = Fields { description: self.description, cwd, ..fields };
        act::one(cx, &Action::Add { store: store.id, fields })
    }
}

/// Change an item's text or scope; its stamps and other tags stay
#[derive(clap::Args)]
#[command(group(ArgGroup::new("change").args(["text", "branches", "dsh_only"]).required(true).multiple(true)))]
pub struct Edit {
    id: String,
    #[command(flatten)]
    wording: Wording,
    #[command(flatten)]
    scope: Scope,
}

impl Edit {
    pub fn run(self, cx: &Context) -> Result {
        let fields = self.scope.over(self.wording.fields()?);
        act::one(cx, &setting(vec![names::item(&cx.session().catalog(), &self.id)?], &fields))
    }
}

/// The action that sets the same fields of some items.
pub fn setting(ids: Vec<Id>, fields: &Fields) -> Action {
    let edit = |id: Id| model::Edit { target: id.into(), fields: fields.clone(), base: None };
    Action::Edit { items: ids.into_iter().map(edit).collect() }
}
