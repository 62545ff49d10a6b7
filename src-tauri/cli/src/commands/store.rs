use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use memtend_core::features::library;
use memtend_core::features::library::StoreRow;
use memtend_core::model::{self, Id, Phrase, Refusal};
use memtend_core::{Home, Session, disk};
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::names;
use crate::print::{self, Span, Tone};

/// List the stores, and choose which ones Memtend looks at; no memory file is changed
#[derive(clap::Args)]
pub struct Store {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// List the stores that exist (the default)
    List {
        /// Also those that have no file yet
        #[arg(long)]
        all: bool,
    },
    /// Add a store, a graph file, an agent's home or a project's folder
    Add { path: PathBuf },
    /// Take a path that was added off the list again
    Remove { path: PathBuf },
    /// Stop reading a store, a folder or a file
    Hide { store: String },
    /// Read again what was hidden
    #[command(visible_alias = "unhide")]
    Show { store: String },
    /// Let agents be handed a store that lies in a project, or all those in a project's folder
    Trust { store: String },
    /// Stop handing such a store to agents
    Distrust { store: String },
    /// Choose whether what agents save to a store waits in the inbox
    Review {
        store: String,
        #[arg(action = clap::ArgAction::Set, value_name = "SWITCH")]
        #[arg(value_parser = PossibleValuesParser::new(["on", "off"]).map(|word| word == "on"))]
        on: bool,
    },
}

fn spans(cx: &Context, store: &StoreRow) -> Vec<Span> {
    let marks = [
        store.hidden.then_some("cli-store-mark-hidden"),
        store.read_only.as_ref().map(|_| "cli-store-mark-read-only"),
        (store.trusted == Some(false)).then_some("cli-store-mark-untrusted"),
        (store.reviewed == Some(false)).then_some("cli-store-mark-unreviewed"),
    ];
    vec![
        Tone::Name.on(store.id),
        Tone::Name.on(names::of_role(store.role)),
        Tone::Plain.on(cx.say(&store.name)),
        Tone::Plain.on(if store.hidden { String::new() } else { format!("{:>4}", store.items) }),
        Tone::Caution.on(marks.into_iter().flatten().map(|key| cx.word(key)).collect::<Vec<_>>().join(", ")),
        Tone::Faint.on(cx.short(&store.path)),
    ]
}

fn list(cx: &Context, all: bool) -> Result {
    let snapshot = cx.session().snapshot();
    let project = names::project(cx, &snapshot.catalog)?;
    let mut places = library::places(&snapshot);
    for place in &mut places {
        place.stores.retain(|store| all || store.exists || store.read_only.is_some());
    }
    places.retain(|place| !place.stores.is_empty());
    places.retain(|place| project.is_none() || place.project.as_ref().map(|own| own.id) == project);
    let json = places.iter().flat_map(|place| place.stores.iter().map(move |store| (place, store))).map(|(place, store)| {
        let project = place.project.as_deref();
        let mut fields = json!({
            "id": store.id,
            "project": project.map(|project| &project.name),
            "project_folder": project.and_then(|project| project.folder.as_ref()).map(|path| path.to_string_lossy()),
        });
        print::extend(&mut fields, store);
        fields
    });
    cx.print_list(json, |page| {
        page.table(places.iter().flat_map(|place| {
            let rows = place.stores.iter().map(|store| spans(cx, store));
            std::iter::once(vec![Tone::Strong.on(cx.say(&place.name))]).chain(rows)
        }));
        if places.is_empty() {
            page.aside(cx.word("cli-nothing-found"));
            let looked_in = snapshot.catalog.survey().agents.iter().flat_map(|agent| &agent.looked_in);
            page.heading(cx.word("cli-looked-in"));
            for path in looked_in {
                page.block(&cx.short(path));
            }
        }
    })
}

/// Changes a setting unless this is a dry run, and says so with the message `cli-store-<what>`.
fn settle(
    cx: &Context,
    what: &str,
    paths: Vec<PathBuf>,
    change: impl FnOnce() -> model::Result<()>,
) -> Result {
    let dry_run = cx.options.dry_run;
    if !dry_run {
        change()?;
    }
    let spelled = || Vec::from_iter(paths.iter().map(|path| path.to_string_lossy()));
    cx.print(
        || json!({ "dry_run": dry_run, "change": what, "paths": spelled() }),
        |page| {
            for path in &paths {
                page.line([
                    Tone::Good.on(cx.word(format!("cli-store-{what}"))),
                    Tone::Plain.on(cx.short(path)),
                ]);
            }
            if dry_run {
                page.aside(cx.word("cli-dry-run"));
            }
        },
    )
}

fn hide(cx: &Context, name: &str, hidden: bool) -> Result {
    let session = cx.session();
    let catalog = cx.session().catalog();
    let path = disk::absolute(&cx.home.expand(name));
    let what = if hidden { "hidden" } else { "shown" };
    let is_path = names::role(name).is_none();
    if is_path && hidden && path.symlink_metadata().is_ok() {
        return settle(cx, what, vec![path.clone()], || session.hide_path(&path));
    }
    if is_path && !hidden && session.is_on_hidden_list(&path) {
        return settle(cx, what, vec![path.clone()], || session.show_path(&path));
    }
    let stores =
        if hidden { vec![names::store(cx, &catalog, name)?] } else { names::stores(cx, &catalog, name)? };
    let paths = stores.iter().map(|store| store.path.clone()).collect();
    settle(cx, what, paths, || stores.iter().try_for_each(|store| session.hide_store(store.id, hidden)))
}

fn trust(cx: &Context, name: &str, trusted: bool) -> Result {
    // No agent need have worked in the folder yet.
    let folder = disk::absolute(&cx.home.expand(name));
    let working = if folder.is_dir() { Some(folder) } else { cx.home.working.clone() };
    let snapshot = cx.session_with(|| Session::open(Home { working, ..cx.home.clone() })).snapshot();
    let mut stores = names::stores(cx, &snapshot.catalog, name)?;
    stores.retain(|store| snapshot.trust_in(store).is_some());
    if stores.is_empty() {
        return Err(Refusal::invalid("trust", name).into());
    }
    let ids: Vec<Id> = stores.iter().map(|store| store.id).collect();
    let paths = stores.iter().map(|store| store.path.clone()).collect();
    settle(cx, if trusted { "trusted" } else { "distrusted" }, paths, || {
        cx.session().trust_stores(&ids, trusted)
    })
}

fn remove(cx: &Context, mut path: PathBuf) -> Result {
    // An index stands for its folder, as it does when it is added.
    if path.ends_with(memtend_core::stores::notes::INDEX) {
        path.pop();
    }
    let session = cx.session();
    if !session.settings().added.contains(&path) {
        return Err(Failure::new("not_added", Phrase::new("cli-store-not-added").with("path", &*path)));
    }
    // A path that is hidden as well comes off that list first.
    let lists = if session.settings().hidden.contains(&path) { 2 } else { 1 };
    let id = Id::of_path(&path);
    settle(cx, "removed", vec![path], || (0..lists).try_for_each(|_| session.remove_path(id)))
}

fn review(cx: &Context, name: &str, on: bool) -> Result {
    let catalog = cx.session().catalog();
    let store = names::store(cx, &catalog, name)?;
    if !store.role.is_curated() {
        return Err(Failure::new(
            "not_allowed",
            Phrase::new("cli-store-never-reviewed").with("store", store.name()),
        ));
    }
    settle(cx, if on { "reviewed" } else { "unreviewed" }, vec![store.path.clone()], || {
        cx.session().change_settings(|settings| {
            let unreviewed = &mut settings.preferences.unreviewed;
            _ = if on { unreviewed.remove(&store.id) } else { unreviewed.insert(store.id) };
        })
    })
}

impl Store {
    pub fn run(self, cx: &Context) -> Result {
        match self.verb.unwrap_or(Verb::List { all: false }) {
            Verb::List { all } => list(cx, all),
            Verb::Add { path } if !path.exists() => {
                Err(Refusal::NotAStore { path: disk::absolute(&path) }.into())
            }
            Verb::Add { path } => {
                settle(cx, "added", vec![disk::absolute(&path)], || cx.session().add_path(&path))
            }
            Verb::Remove { path } => remove(cx, disk::absolute(&path)),
            Verb::Hide { store } => hide(cx, &store, true),
            Verb::Show { store } => hide(cx, &store, false),
            Verb::Trust { store } => trust(cx, &store, true),
            Verb::Distrust { store } => trust(cx, &store, false),
            Verb::Review { store, on } => review(cx, &store, on),
        }
    }
}
