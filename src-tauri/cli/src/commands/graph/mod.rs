mod change;
mod look;
mod repair;

use memtend_core::engine::catalog::Catalog;
use memtend_core::features::graph::{GraphRow, graphs};
use memtend_core::model::{Id, Phrase, Refusal, Role};

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::names;

/// See, change and repair knowledge graphs
#[derive(clap::Args)]
pub struct Graph {
    #[command(subcommand)]
    verb: Option<Verb>,
    /// The graph meant, by its file or id; needed only if there are several
    #[arg(long, global = true, visible_alias = "store", value_name = "GRAPH")]
    graph: Option<String>,
    /// Save it even though it looks like it holds a credential
    #[arg(long, global = true)]
    allow_credential: bool,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// List the graphs, with their counts (the default)
    List,
    #[command(flatten)]
    Look(look::Look),
    #[command(flatten)]
    Change(change::Verb),
    /// List what is wrong with a graph; exit 1 if any of it is an issue
    Check,
    /// Make the repairs that lose nothing
    Repair(repair::Repair),
}

/// A graph by its id or path. A file that is not known yet must be added first, so that its changes are recorded.
fn named(cx: &Context, catalog: &Catalog, name: &str) -> Result<Id> {
    let store = names::store(cx, catalog, name)?;
    if store.role == Role::Graph { Ok(store.id) } else { Err(Refusal::NoStore { name: name.into() }.into()) }
}

/// The graph of `--graph`, or else the only one of this project, or else the only global one.
fn meant(cx: &Context, name: Option<&str>) -> Result<Id> {
    let catalog = cx.session().catalog();
    if let Some(name) = name {
        return named(cx, &catalog, name);
    }
    let known = graphs(&catalog);
    let project = names::project_here(cx, &catalog)?;
    let of = |project: Option<Id>| Vec::from_iter(known.iter().filter(|graph| graph.project == project));
    let mut candidates: Vec<&GraphRow> = of(project);
    if candidates.is_empty() {
        // A project falls back on the global graphs. Outside any project, every graph may be meant.
        candidates = if project.is_some() { of(None) } else { known.iter().collect() };
    }
    match &candidates[..] {
        [] => Err(Refusal::NoStore { name: "graph".into() }.into()),
        [only] => Ok(only.id),
        several => {
            let paths = Vec::from_iter(several.iter().map(|graph| cx.short(&graph.path))).join(", ");
            Err(Failure::new("ambiguous", Phrase::new("cli-graph-several").with("paths", paths)))
        }
    }
}

impl Graph {
    pub fn run(self, cx: &Context) -> Result {
        let store = || meant(cx, self.graph.as_deref());
        match self.verb.unwrap_or(Verb::List) {
            Verb::List => look::list(cx),
            Verb::Look(look) => look.run(cx, store()?),
            Verb::Change(verb) => verb.run(cx, store()?, self.allow_credential),
            Verb::Check => repair::check(cx, store()?),
            Verb::Repair(repair) => repair.run(cx, store()?),
        }
    }
}
