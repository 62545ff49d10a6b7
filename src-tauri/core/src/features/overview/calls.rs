//! The calls behind Overview and the window's shell.

use crate::engine::agent::own::OwnAgent;
use crate::features::overview;
use crate::features::overview::Overview;
use crate::features::overview::state::State;
use crate::model::{Finding, Id};
use crate::session::calls::calls;

calls! {
    /// What the shell of the window needs. Cheap: ask again on every change.
    state(session, _: ()) -> State { session.state() }
    overview(session, _: ()) -> Overview { Ok(overview::overview(&session.snapshot())) }
    /// The agents that the person has, whether or not they have saved anything.
    own_agents(session, _: ()) -> Vec<OwnAgent> {
        Ok(session.catalog().survey().own_agents().into_iter().map(OwnAgent::of).collect())
    }
    /// Reads every store, so ask for it apart from the overview.
    findings(session, _: ()) -> Vec<Finding> { session.findings() }
    /// Health's id for a finding, named by its position in `findings`. None if Health does not list it.
    diagnosis_of(session, position: usize) -> Option<Id> {
        let Some(wanted) = session.findings()?.into_iter().nth(position) else { return Ok(None) };
        let in_its_file = session.doctor(None, true)?.into_iter().filter(|it| it.finding.path == wanted.path);
        Ok(in_its_file.min_by_key(|it| (it.finding.kind != wanted.kind, it.finding.line != wanted.line)).map(|it| it.id))
    }
}
