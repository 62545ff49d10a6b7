//! `audit_next` and `audit_report`. What they answer is read by a model, so it is in English.

use std::collections::HashSet;

use parking_lot::Mutex;

use super::Report;
use super::bundle::{Bundle, NEIGHBOURS};
use super::ledger::Ledger;
use super::material::{Material, makes_claims};
use crate::engine::write::plan::all_or_nothing;
use crate::features::actions::requests::{Request, Route};
use crate::features::mcp::connection::Connection;
use crate::model::verdict::Verdict;
use crate::model::{Actor, Id, Result};

/// What one client has been handed so far.
#[derive(Default)]
struct Handed {
    /// Those that it was asked to judge.
    asked: HashSet<Id>,
    /// Those whose whole text it has had, neighbours included.
    given: HashSet<Id>,
    /// The last bundle, for a client that takes it in parts.
    last: Option<String>,
}

impl Connection {
    /// The bundle of the memory with this id, or else of the most doubtful one that is left.
    pub fn audit_next(&self, id: Option<&str>) -> Result<String> {
        let scope = self.scope(makes_claims);
        scope.check_settings()?;
        let session = self.session();
        let material = Material::of(&scope);
        let verdicts = Ledger::of(session.home(), &material.folder).verdicts(scope.snapshot.now.timestamp());
        let left = material.queue(&verdicts).left;
        let handed = session.kept::<Mutex<Handed>>();
        let mut handed = handed.lock();

        let mut unasked = left.iter().filter(|item| !handed.asked.contains(&item.id));
        let item = match (id, unasked.next()) {
            (Some(id), _) => material.find(id)?,
            (None, Some(item)) => {
                handed.asked.insert(item.id);
                item
            }
            (None, None) if left.is_empty() => return Ok("Nothing is left to audit.".into()),
            (None, None) => {
                handed.asked.clear();
                return Ok(format!(
                    "{} still lack a verdict. Call audit_next to get each again.",
                    left.len()
                ));
            }
        };
        let neighbours =
            material.items.iter().copied().filter(|other| other.id != item.id).take(NEIGHBOURS).collect();
        let bundle = Bundle { item, neighbours, doubts: Vec::new(), left: &left };
        let text = bundle.text(&material, &mut handed.given);
        handed.last = Some(text.clone());
        Ok(text)
    }

    /// The bundle that was handed over last.
    pub fn last_bundle(&self) -> Option<String> {
        self.session().kept::<Mutex<Handed>>().lock().last.clone()
    }

    /// Checks a verdict's evidence, and puts what follows from it to the person.
    pub fn audit_report(&self, report: &Report) -> Result<String> {
        let scope = self.scope(makes_claims);
        scope.check_settings()?;
        let material = Material::of(&scope);
        let item = material.find(&report.id)?;
        let grounds = report.grounds(&material, item)?;
        let reason = Some(report.reason.trim());
        let mut routes = Vec::new();
        for request in report.requests(&material, item)? {
            routes.push(match scope.route(request, reason)? {
                // An audit changes nothing, even where this client may write.
                Route::Write(request) => Route::Propose(request),
                route => route,
            });
        }
        if !routes.is_empty() {
            let request = Request::new(&self.client, reason, &routes).on_grounds(&grounds);
            all_or_nothing(self.session().apply_as(Actor::Agent, &request)?)?;
        }
        let ledger = Ledger::of(self.session().home(), &material.folder);
        ledger.record(material.wording(item), report.verdict, scope.snapshot.now.timestamp())?;
        Ok(match report.verdict {
            Verdict::True => "Noted. Call audit_next.".into(),
            _ => "The evidence holds, and the proposal waits for the user. Call audit_next.".into(),
        })
    }
}
