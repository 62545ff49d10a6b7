//! What agents believe that may be wrong, found with no model.
//!
//! A false alarm costs more trust than a miss, so each check raises only what it can show evidence for.

pub mod arrivals;
pub mod calls;
pub mod confirmed;
mod conflicts;
mod deadline;
mod doubt;
mod expired;
mod findings;
mod finished;
mod gone;
mod locate;
pub mod neighbours;
mod pattern;
mod readers;
mod remedy;
mod repository;
pub mod rows;
pub mod screen;
mod sentences;
pub mod settle;
mod unread;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

pub use doubt::{Doubt, DoubtKind, Side};
pub use expired::last_written;
use findings::Findings;
use parking_lot::Mutex;
pub use repository::Commit;

use crate::engine::Snapshot;
use crate::model::{Id, Kind, MarkKind, Role, Store};
use crate::session::Session;

/// Logs record what happened, and stay true. Todos, skills and graphs have screens of their own.
fn is_checked(store: &Store) -> bool {
    matches!(store.role.kind(), Kind::Note | Kind::Fact)
        || matches!(store.role, Role::Instructions | Role::Documents)
}

/// A doubt may go by its item's id, and to put it off is not to put off that item's row in the inbox.
fn later_key(doubt: Id) -> Id {
    doubt.and("checkup")
}

fn is_put_off(snapshot: &Snapshot, doubt: Id) -> bool {
    snapshot.marked(MarkKind::Later, later_key(doubt))
}

/// The open doubts as they were last listed, so that settling one does not wait for a new checkup.
#[derive(Default)]
struct Listed(Mutex<Arc<Vec<Doubt>>>);

impl Session {
    /// What the person has not settled or put off, most doubtful first.
    pub fn doubts(&self) -> Vec<Doubt> {
        let snapshot = self.snapshot();
        let mut doubts = self.unsettled(&snapshot).to_vec();
        doubts.retain(|doubt| !is_put_off(&snapshot, doubt.id));
        doubts
    }

    /// The same, with what is put off.
    fn unsettled(&self, snapshot: &Snapshot) -> Arc<Vec<Doubt>> {
        let catalog = &*snapshot.catalog;
        let mut doubts = self.kept::<Findings>().current(snapshot);
        let groups = self.duplicates().into_iter().filter(|group| !group.dismissed);
        doubts.extend(groups.filter_map(|group| Doubt::duplicate(catalog, group)));
        let in_doubt: HashSet<Id> = doubts.iter().flat_map(Doubt::items).collect();
        doubts.extend(
            unread::check(snapshot, &self.origins()).into_iter().filter(|it| !in_doubt.contains(&it.id)),
        );
        doubts.retain(|doubt| !confirmed::settles(snapshot, doubt));
        let name = |project: Option<Id>| Some(&catalog.survey().projects.get(&project?)?.name);
        doubts.sort_by_key(|doubt| (doubt.kind, name(doubt.project), Reverse(doubt.weight), doubt.id));
        let doubts = Arc::new(doubts);
        *self.kept::<Listed>().0.lock() = doubts.clone();
        doubts
    }
}
