//! The calls behind the Health screen.

use serde::Deserialize;
use ts_rs::TS;

use crate::features::display::diff::{self, Forecast};
use crate::features::duplicates::Twin;
use crate::features::health::fix::{Repair, Repairs};
use crate::features::health::{Examination, HealthPage, HealthQuery};
use crate::features::{duplicates, health};
use crate::model::{Id, Outcome};
use crate::session::calls::calls;

#[derive(Deserialize, TS)]
struct Examined {
    items: Vec<Id>,
    line: Option<u32>,
}

#[derive(Deserialize, TS)]
struct Compared {
    items: Vec<Id>,
    keep: Id,
}

calls! {
    /// Worst first.
    health(session, query: HealthQuery) -> HealthPage {
        Ok(health::page(&session.catalog(), &session.doctor(None, true)?, query))
    }
    /// The number beside Health.
    health_issues(session, _: ()) -> usize {
        Ok(session.doctor(None, true)?.iter().filter(|it| it.is_issue()).count())
    }
    examine(session, what: Examined) -> Vec<Examination> {
        Ok(health::examine(&session.catalog(), &what.items, what.line))
    }
    twins(session, what: Compared) -> Vec<Twin> { duplicates::twins(&session.catalog(), &what.items, what.keep) }
    /// The fixes that lose nothing, of the findings that a query lists.
    safe_repairs(session, query: HealthQuery) -> Vec<Repair> {
        Ok(health::safe_repairs(session.doctor(None, true)?.iter().filter(|it| query.admits(it))).0)
    }
    preview_repairs(session, repairs: Vec<Repair>) -> Forecast {
        let mut forecast = session.preview_repairs(&Repairs(repairs))?;
        diff::mark_words(&mut forecast.diff.files);
        Ok(forecast)
    }
    repair(session, repairs: Vec<Repair>) -> Outcome { session.apply(&Repairs(repairs)) }
    open_diagnosis(session, id: Id) -> () { session.open_diagnosis(id) }
}
