//! The calls behind Budget and the companion's timeline.

use crate::features::budget::compact::{Compaction, Pinning};
use crate::features::budget::{Budget, BudgetQuery, Budgeted, Fullness};
use crate::features::companion::Timeline;
use crate::features::companion::changes::Tidings;
use crate::features::display::diff::Forecast;
use crate::features::{budget, companion};
use crate::model::Outcome;
use crate::session::calls::calls;

calls! {
    /// The stores that Budget can make room in, fullest first.
    budgeted(session, _: ()) -> Vec<Budgeted> { Ok(budget::budgeted(&session.snapshot())) }
    budget(session, query: BudgetQuery) -> Budget { session.budget(&query) }
    /// How full the store would be afterwards.
    compaction_size(session, compaction: Compaction) -> Fullness {
        budget::after(&session.catalog(), compaction.store, &session.plan(&compaction)?)
    }
    compaction_preview(session, compaction: Compaction) -> Forecast {
        budget::forecast(&session.catalog(), compaction.store, session.plan(&compaction)?)
    }
    compact(session, compaction: Compaction) -> Outcome { session.apply(&compaction) }
    pin(session, pinning: Pinning) -> Outcome { session.apply(&pinning) }

    /// Reads every note that a companion may have written.
    timeline(session, _: ()) -> Timeline { Ok(companion::timeline(&session.snapshot())) }
    tell(session, tidings: Tidings) -> Outcome { session.apply(&tidings) }
}
