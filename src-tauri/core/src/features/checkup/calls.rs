//! The calls behind the Checkup screen, and behind the Inbox's checks.

use super::arrivals::{self, ArrivalCheck, Replacement};
use super::screen::{CheckupPage, CheckupQuery};
use super::settle::Decision;
use crate::features::display::markdown;
use crate::features::display::masked::masked;
use crate::features::inbox::{self, InboxQuery};
use crate::model::{Id, Outcome};
use crate::session::calls::calls;

/// How many rows of the inbox are checked for their badge. Any other is checked once it is selected.
const BADGED: usize = 200;

calls! {
    /// Most doubtful first. The first call reads every store, and later ones only the projects that have changed.
    checkup(session, query: CheckupQuery) -> CheckupPage { Ok(session.checkup_page(query)) }
    /// The number beside Checkup.
    doubt_count(session, _: ()) -> usize { Ok(session.doubts().len()) }
    /// An item as HTML that is safe to insert, with its credentials masked.
    doubted_text(session, item: Id) -> String {
        let catalog = session.catalog();
        Ok(markdown::render(&catalog, &masked(catalog.item(item)?), &[]))
    }
    settle(session, decisions: Vec<Decision>) -> Outcome { session.apply(&session.settlements(decisions)) }

    check_arrival(session, item: Id) -> ArrivalCheck {
        let snapshot = session.snapshot();
        Ok(inbox::find(&snapshot, item).map(|pending| arrivals::check(&snapshot, &pending)).unwrap_or_default())
    }
    /// The rows of the inbox that contradict something.
    contradicting_arrivals(session, query: InboxQuery) -> Vec<Id> {
        let snapshot = session.snapshot();
        let rows = inbox::pending(&snapshot, &query).into_iter().take(BADGED);
        Ok(rows.filter(|row| !arrivals::contradicted(&snapshot, row).is_empty()).map(|row| row.item.id).collect())
    }
    approve_replacing(session, replacement: Replacement) -> Outcome { session.apply(&replacement) }
}
