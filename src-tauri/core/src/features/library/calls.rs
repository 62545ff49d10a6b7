//! The calls behind the Library.

use jiff::civil::Date;
use serde::Deserialize;
use ts_rs::TS;

use crate::Words;
use crate::features::actions::edit::merged;
use crate::features::inbox::review::Destination;
use crate::features::library;
use crate::features::library::browse::{LibraryPage, LibraryQuery};
use crate::features::library::changes::{Correct, Move};
use crate::features::library::export::Export;
use crate::features::library::summary::{self, PlaceRow, PlaceSummary};
use crate::features::library::{
    Facets, ItemView, LinkName, MoveForecast, NoteForm, Place, Provenance, Repeat, Scratch, SpotQuery, Spots,
    export,
};
use crate::model::{Edit, Gauge, Id, Outcome, Part, Refusal, Target};

#[derive(Deserialize, TS)]
struct Typed {
    item: Id,
    text: String,
}

#[derive(Deserialize, TS)]
struct ThreeTexts {
    item: Id,
    base: String,
    typed: String,
    current: String,
}

#[derive(Deserialize, TS)]
struct Week {
    #[ts(type = "string")]
    day: Date,
    project: Option<Id>,
}

crate::session::calls::calls! {
    places(session, _: ()) -> Vec<Place> { Ok(library::places(&session.snapshot())) }
    place_rows(session, _: ()) -> Vec<PlaceRow> { Ok(summary::place_rows(&session.snapshot())) }
    /// Of a project, or with null of what is global.
    place_summary(session, project: Option<Id>) -> PlaceSummary { Ok(summary::place_summary(&session.snapshot(), project)) }
    library(session, query: LibraryQuery) -> LibraryPage {
        if query.items.archived == Some(true) {
            session.recall_archived_titles()?;
        }
        Ok(session.library(&query))
    }
    item(session, id: Id) -> ItemView {
        let snapshot = session.snapshot();
        session.recall_titles(&snapshot.catalog, [snapshot.catalog.item(id)?])?;
        library::item(&snapshot, id)
    }
    scratch(session, _: ()) -> Scratch { library::scratch(&session.snapshot()) }

    /// Opens an item in the editor, at its line.
    open_item(session, id: Id) -> () { session.open_item(id) }
    /// Shows the folder of a store, project or item in the file manager.
    open_folder(session, id: Id) -> () { session.open_folder(id) }
    /// Only `http`, `https` and `mailto`.
    open_link(_, url: String) -> () { crate::disk::launch::link(&url) }

    facets(session, _: ()) -> Facets { Ok(library::facets(&session.catalog())) }
    provenance(session, item: Id) -> Provenance { session.provenance(item) }

    note_form(session, store: Id) -> NoteForm { library::note_form(&session.catalog(), store) }
    link_names(session, store: Id) -> Vec<LinkName> { Ok(library::link_names(&session.catalog(), store)) }
    /// The gauges of an index, were it saved with this text.
    index_gauges(session, typed: Typed) -> Vec<Gauge> { library::index_gauges(&session.catalog(), typed.item, &typed.text) }
    /// Makes a note store in a project's folder.
    init(session, project: Id) -> Outcome {
        let folder = session.catalog().survey().projects.get(&project).and_then(|project| project.folder.clone());
        session.init(&folder.ok_or(Refusal::NoProject)?)
    }

    /// The other parts of an item that still say what an edit changes.
    repeats(session, edit: Edit) -> Vec<Repeat> { session.repeats(&edit) }
    /// What saving `typed` over `current` would give. It writes nothing, and rejects with the conflict if there is one.
    merge_text(_, texts: ThreeTexts) -> String { merged(texts.item, Part::Text, &texts.base, &texts.typed, &texts.current) }

    /// Some items, those like the first, and those that hold the wrong words.
    spots(session, query: SpotQuery) -> Spots { session.spots(&query) }
    correct(session, action: Correct) -> Outcome { session.apply(&action) }

    move_destinations(session, items: Vec<Target>) -> Vec<Destination> {
        Ok(library::move_destinations(&session.catalog(), &items.iter().map(|item| item.id).collect::<Vec<_>>()))
    }
    move_preview(session, action: Move) -> MoveForecast { session.preview_move(&action) }
    move_items(session, action: Move) -> Outcome { session.apply(&action) }

    export_text(session, export: Export) -> String { export.text(&session.catalog(), &Words::new(session.language())) }
    /// A week's log entries as Markdown, or null if it has none.
    week_log(session, week: Week) -> Option<String> {
        Ok(export::week(&session.catalog(), &Words::new(session.language()), week.day, week.project))
    }
}
