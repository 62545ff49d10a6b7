//! Moved projects, backups and named homes. A file or folder is named by the id that the shell's picker gave.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::features::display::diff::{Diff, Forecast};
use crate::features::transfer::moved::{HomeRow, Stranded, Whereabouts};
use crate::features::transfer::{BackedUp, ImportChoices, ImportReport, Standing, moved};
use crate::model::{Id, Outcome};

/// How many of an import's files the window shows the lines of.
const FILES_SHOWN: usize = 100;

#[derive(Deserialize, TS)]
struct Reattachment {
    project: Id,
    folder: Id,
}

#[derive(Deserialize, TS)]
struct ImportRequest {
    file: Id,
    /// From a prefix as the backup spells it, to a picked folder.
    map: BTreeMap<String, Id>,
    choices: ImportChoices,
}

#[derive(Serialize, TS)]
struct ImportPreview {
    report: ImportReport,
    diff: Diff,
}

#[derive(Deserialize, TS)]
struct NewHome {
    name: String,
    folder: Id,
    elsewhere: bool,
}

crate::session::calls::calls! {
    stranded(session, _: ()) -> Vec<Stranded> { Ok(moved::stranded(&session.catalog())) }
    /// Looks through the disk, so ask once.
    whereabouts(session, project: Id) -> Vec<Whereabouts> { session.whereabouts(project) }
    preview_reattach(session, to: Reattachment) -> Forecast {
        session.preview_reattach(to.project, &session.offered(to.folder)?)
    }
    reattach(session, to: Reattachment) -> Outcome { session.reattach(to.project, &session.offered(to.folder)?) }

    /// The system's dialog has already asked before replacing a file.
    back_up(session, file: Id) -> BackedUp { session.back_up(&session.offered(file)?, true, false) }
    back_up_partly(session, file: Id) -> BackedUp { session.back_up_partly(&session.offered(file)?, false) }
    preview_import(session, request: ImportRequest) -> ImportPreview {
        let (archive, map) = (session.opened_backup(request.file)?, session.offered_map(request.map)?);
        let (report, diff) = session.preview_import(&archive, map, &request.choices, FILES_SHOWN)?;
        Ok(ImportPreview { report, diff })
    }
    import_backup(session, request: ImportRequest) -> ImportReport {
        session.import(&*session.opened_backup(request.file)?, session.offered_map(request.map)?, &request.choices)
    }
    /// Frees the backup that was being shown.
    close_backup(session, _: ()) -> () {
        session.close_backup();
        Ok(())
    }
    transfer_progress(session, _: ()) -> Standing { Ok(session.progress().standing()) }
    cancel_transfer(session, _: ()) -> () {
        session.progress().cancel();
        Ok(())
    }

    homes(session, _: ()) -> Vec<HomeRow> { Ok(moved::homes(&session.catalog())) }
    add_home(session, home: NewHome) -> () {
        session.add_home(home.name.trim(), &session.offered(home.folder)?, home.elsewhere)
    }
    remove_home(session, name: String) -> () { session.remove_home(&name) }
}
