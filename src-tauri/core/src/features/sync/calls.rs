//! Setting sync up, and seeing how it stands.

use serde::Deserialize;
use ts_rs::TS;

use super::{KeepBoth, SyncReport, SyncSetup, SyncStatus};
use crate::model::{Id, Outcome, Target};

#[derive(Deserialize, TS)]
struct SyncExclusion {
    folder: String,
    excluded: bool,
}

#[derive(Deserialize, TS)]
struct SyncPairing {
    project: Id,
    name: String,
}

crate::session::calls::calls! {
    sync_status(session, _: ()) -> SyncStatus { Ok(session.sync_status()) }
    /// Reaches the remote, so ask once.
    preview_sync_setup(session, setup: SyncSetup) -> SyncReport { session.preview_sync_setup(&setup) }
    set_up_sync(session, setup: SyncSetup) -> () { session.set_up_sync(&setup) }
    sync_now(session, _: ()) -> SyncReport { session.sync() }
    turn_sync_off(session, _: ()) -> () { session.turn_sync_off() }
    exclude_from_sync(session, it: SyncExclusion) -> () { session.exclude_from_sync(&it.folder, it.excluded) }
    pair_for_sync(session, it: SyncPairing) -> () { session.pair_for_sync(it.project, &it.name) }
    keep_both(session, conflict: Target) -> Outcome { session.apply(&KeepBoth(conflict)) }
}
