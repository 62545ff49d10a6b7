//! The calls behind the Inbox.

use serde::Deserialize;
use ts_rs::TS;

use crate::features::display::diff;
use crate::features::duplicates::alike::Alike;
use crate::features::inbox;
use crate::features::inbox::review::{Destination, Review};
use crate::features::inbox::{Inbox, InboxQuery, review};
use crate::features::search::meaning::Pace;
use crate::model::{Approval, Id, Target};
use crate::session::calls::calls;

#[derive(Deserialize, TS)]
struct Retarget {
    items: Vec<Id>,
    to: Id,
}

calls! {
    inbox(session, query: InboxQuery) -> Inbox { Ok(inbox::inbox(&session.snapshot(), &query)) }
    inbox_targets(session, query: InboxQuery) -> Vec<Target> { Ok(inbox::targets(&session.snapshot(), &query)) }
    /// One inbox item, with what this approval of it would do.
    review(session, approval: Approval) -> Review {
        let mut review = session.review(approval)?;
        diff::mark_words(&mut review.files);
        Ok(review)
    }
    /// What is like an item of the inbox, with the model's help. Ask for it apart from the review, which never waits.
    alike_by_meaning(session, approval: Approval) -> Vec<Alike> {
        Ok(session.review_by_meaning(approval, Pace::Window)?.alike)
    }
    destinations(session, item: Id) -> Vec<Destination> {
        let snapshot = session.snapshot();
        let mut destinations = review::destinations(&snapshot, snapshot.catalog.item(item)?);
        destinations.retain(|destination| destination.present);
        Ok(destinations)
    }
    /// Chooses where suggestions go once they are approved. The choice outlasts the window.
    retarget(session, choice: Retarget) -> () { session.retarget(&choice.items, choice.to) }
    /// The local branches of a store's project, the checked-out one first.
    branches(session, store: Id) -> Vec<String> {
        Ok(session.catalog().store(store)?.project_folder().map(crate::disk::git::branches).unwrap_or_default())
    }
}
