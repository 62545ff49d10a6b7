//! The calls behind the everyday screens.

use serde::Deserialize;
use ts_rs::TS;

use crate::engine::history::ActivityQuery;
use crate::features::activity::{OperationView, Version};
use crate::features::display::diff::Forecast;
use crate::features::display::row::{Page, Row};
use crate::features::inbox::review::{Destination, Review};
use crate::features::inbox::{Inbox, InboxQuery, review};
use crate::features::library::{ItemQuery, ItemView, Place, Scratch};
use crate::features::overview::Overview;
use crate::features::overview::state::{Setup, State};
use crate::features::todos::{TodoQuery, Todos};
use crate::features::{inbox, library, overview, todos};
use crate::model::{Action, Approval, Finding, Id, Operation, OperationId, Outcome, Preferences, Target};
use crate::session::calls::calls;

#[derive(Deserialize, TS)]
struct HideStore {
    store: Id,
    hidden: bool,
}

#[derive(Deserialize, TS)]
struct Retarget {
    items: Vec<Id>,
    to: Id,
}

#[derive(Deserialize, TS)]
struct Draft {
    key: String,
    /// Null drops the draft.
    text: Option<String>,
}

calls! {
    /// What the shell of the window needs. Cheap: ask again on every change.
    state(session, _: ()) -> State { session.state() }
    overview(session, _: ()) -> Overview { Ok(overview::overview(&session.snapshot())) }
    /// Reads every store, so ask for it apart from the overview.
    findings(session, _: ()) -> Vec<Finding> { session.findings() }
    /// Health's id for a finding, named by its position in `findings`. None if Health does not list it.
    diagnosis_of(session, position: usize) -> Option<Id> {
        let Some(wanted) = session.findings()?.into_iter().nth(position) else { return Ok(None) };
        let in_its_file = session.doctor(None, true)?.into_iter().filter(|it| it.finding.path == wanted.path);
        Ok(in_its_file.min_by_key(|it| (it.finding.kind != wanted.kind, it.finding.line != wanted.line)).map(|it| it.id))
    }

    inbox(session, query: InboxQuery) -> Inbox { Ok(inbox::inbox(&session.snapshot(), &query)) }
    inbox_targets(session, query: InboxQuery) -> Vec<Target> { Ok(inbox::targets(&session.snapshot(), &query)) }
    /// One inbox item, with what this approval of it would do.
    review(session, approval: Approval) -> Review { session.review(approval) }
    destinations(session, item: Id) -> Vec<Destination> {
        let snapshot = session.snapshot();
        Ok(review::destinations(&snapshot, snapshot.catalog.item(item)?))
    }
    /// Chooses where suggestions go once they are approved. The choice outlasts the window.
    retarget(session, choice: Retarget) -> () { session.retarget(&choice.items, choice.to) }
    /// The local branches of a store's project, the checked-out one first.
    branches(session, store: Id) -> Vec<String> {
        Ok(session.catalog().store(store)?.project_folder().map(crate::disk::git::branches).unwrap_or_default())
    }

    places(session, _: ()) -> Vec<Place> { Ok(library::places(&session.snapshot())) }
    items(session, query: ItemQuery) -> Page<Row> {
        if query.archived == Some(true) {
            session.recall_archived_titles()?;
        }
        Ok(library::items(&session.snapshot(), &query))
    }
    item(session, id: Id) -> ItemView {
        let snapshot = session.snapshot();
        session.recall_titles(&snapshot.catalog, [snapshot.catalog.item(id)?])?;
        library::item(&snapshot, id)
    }
    todos(session, query: TodoQuery) -> Todos { Ok(todos::todos(&session.snapshot(), &query)) }
    scratch(session, _: ()) -> Scratch { library::scratch(&session.snapshot()) }

    /// Rejects if nothing could be done. Otherwise `results` names any item that was refused.
    act(session, action: Action) -> Outcome { session.apply(&action) }
    preview(session, action: Action) -> Forecast { session.preview(&action) }

    /// Newest first.
    activity(session, query: ActivityQuery) -> Vec<Operation> { session.activity(&query) }
    operation(session, id: OperationId) -> OperationView { session.operation(id) }
    versions(session, item: Id) -> Vec<Version> { session.versions(item) }

    /// What Settings and the first launch show besides the places.
    setup(session, _: ()) -> Setup { session.setup() }
    /// Policies and trust have calls of their own, and are left as they are.
    set_preferences(session, preferences: Preferences) -> () {
        session.change_settings(|settings| {
            // The page sends back all that it was given, which a command may have changed since.
            let Preferences { policies, trusted, .. } = std::mem::take(&mut settings.preferences);
            settings.preferences = Preferences { policies, trusted, ..preferences };
        })
    }
    hide_store(session, hide: HideStore) -> () { session.hide_store(hide.store, hide.hidden) }
    /// Takes a folder or file off the added and hidden lists.
    remove_path(session, id: Id) -> () { session.remove_path(id) }

    /// Typed text that is not saved yet, by any key that the page chooses. It survives a crash.
    drafts(session, _: ()) -> Vec<(String, String)> { session.drafts() }
    set_draft(session, draft: Draft) -> () { session.set_draft(&draft.key, draft.text.as_deref()) }

    /// Opens an item in the editor, at its line.
    open_item(session, id: Id) -> () { session.open_item(id) }
    /// Shows the folder of a store, project or item in the file manager.
    open_folder(session, id: Id) -> () { session.open_folder(id) }
    /// Only `http`, `https` and `mailto`.
    open_link(_, url: String) -> () { crate::disk::launch::link(&url) }
}
