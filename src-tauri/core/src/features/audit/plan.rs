//! What an audit would hand to an agent, so that the person can be told before it starts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ledger::Ledger;
use super::material::{Material, makes_claims};
use crate::disk::{self, launch};
use crate::engine::agent::audit::Auditing;
use crate::engine::{Agent, Agents};
use crate::features::context::Size;
use crate::features::mcp::Scope;
use crate::model::{Id, Phrase, Refusal, Result};
use crate::session::Session;

#[derive(Clone, Debug, Deserialize, TS)]
pub struct AuditRequest {
    pub project: Id,
    /// An agent's id.
    pub agent: String,
    /// Memories that have had a verdict get another.
    pub again: bool,
}

/// An installed agent that can audit.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Auditor {
    pub id: &'static str,
    pub name: &'static str,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct AuditPlan {
    pub agent: &'static str,
    pub project: String,
    pub folder: PathBuf,
    /// How many memories would be audited.
    pub left: usize,
    /// How many are passed over because they have had a verdict, and have not changed since.
    pub audited: usize,
    /// An estimate, of the memories alone.
    pub tokens: usize,
    /// What the agent is given and may do, and what is left out.
    pub terms: Vec<Phrase>,
    pub warnings: Vec<Phrase>,
}

/// A request, with its agent and project found.
pub(super) struct Assignment {
    pub agent: &'static dyn Agent,
    pub auditing: &'static dyn Auditing,
    pub program: PathBuf,
    pub project: String,
    pub folder: PathBuf,
}

/// The agents that can audit, installed or not.
pub fn able(agents: Agents) -> Vec<(&'static dyn Agent, &'static dyn Auditing)> {
    agents.sorted().into_iter().filter_map(|agent| Some((agent, agent.audit()?))).collect()
}

impl Session {
    pub fn auditors(&self) -> Vec<Auditor> {
        let mut able = able(self.agents());
        able.retain(|(_, auditing)| launch::installed(self.home(), auditing.program()).is_some());
        able.into_iter().map(|(agent, _)| Auditor { id: agent.id(), name: agent.name() }).collect()
    }

    pub(super) fn assignment(&self, request: &AuditRequest) -> Result<Assignment> {
        let invalid = |why| Refusal::Invalid { why };
        let found = able(self.agents()).into_iter().find(|(agent, _)| agent.id() == request.agent);
        let (agent, auditing) = found.ok_or_else(|| Refusal::NotFound { id: request.agent.clone() })?;
        let catalog = self.catalog();
        let project = catalog.survey().projects.get(&request.project).ok_or(Refusal::NoProject)?;
        let Some(folder) = project.folder.clone().filter(|folder| folder.is_dir()) else {
            return Err(invalid(Phrase::new("audit-no-folder").with("project", &*project.name)));
        };
        // Reading would then reach keys, conversations and every other project.
        if disk::real(&self.home().folder).starts_with(disk::real(&folder)) {
            return Err(invalid(Phrase::new("audit-whole-home").with("path", &*folder)));
        }
        let Some(program) = launch::installed(self.home(), auditing.program()) else {
            let missing = Phrase::new("audit-missing").with("agent", agent.name());
            return Err(invalid(missing.with("program", auditing.program())));
        };
        Ok(Assignment { agent, auditing, program, project: project.name.clone(), folder })
    }

    /// What an agent in `folder` reaches, as it is on disk now.
    pub(super) fn audit_scope(&self, folder: &Path, agent: &str) -> Result<Scope> {
        let before = Scope::new(self.snapshot(), folder, agent);
        before.check_settings()?;
        let stores = before.snapshot.catalog.stores();
        let stores = stores.filter(|store| makes_claims(store.role.kind()) && before.reaches(store));
        self.refresh(stores.map(|store| store.id), &HashSet::new());
        Ok(Scope::new(self.snapshot(), folder, agent))
    }

    pub fn plan_audit(&self, request: &AuditRequest) -> Result<AuditPlan> {
        let Assignment { agent, auditing, project, folder, .. } = self.assignment(request)?;
        let scope = self.audit_scope(&folder, agent.id())?;
        let material = Material::of(&scope);
        let mut verdicts = Ledger::of(self.home(), &folder).verdicts(scope.snapshot.now.timestamp());
        if request.again {
            verdicts.clear();
        }
        let queue = material.queue(&verdicts);
        let tokens = rounded_up(queue.left.iter().map(|item| Size::of(&item.text).tokens).sum());

        let of_agent = |key: &'static str| Phrase::new(key).with("agent", agent.name());
        let mut terms = Vec::new();
        let mut warnings = Vec::new();
        if queue.left.is_empty() {
            terms.push(Phrase::new("audit-nothing").with("project", &*project));
        } else {
            terms.push(of_agent("audit-given").with("count", queue.left.len()).with("tokens", tokens));
            if auditing.confines_reading() {
                terms.push(Phrase::new("audit-reads").with("path", &*folder));
            } else {
                warnings.push(of_agent("audit-unconfined").with("path", &*folder));
            }
            terms.extend([Phrase::new("audit-changes-nothing"), of_agent("audit-cost")]);
        }
        let withheld = material.withheld_of(request.project);
        for (key, count) in
            [("audit-audited", queue.audited), ("audit-settled", queue.settled), ("audit-withheld", withheld)]
        {
            if count > 0 {
                terms.push(Phrase::new(key).with("count", count));
            }
        }
        Ok(AuditPlan {
            agent: agent.name(),
            project,
            folder,
            left: queue.left.len(),
            audited: queue.audited,
            tokens,
            terms,
            warnings,
        })
    }
}

/// To two figures, so that an estimate looks like one.
fn rounded_up(number: usize) -> usize {
    let step = 10_usize.pow(number.max(10).ilog10() - 1);
    number.next_multiple_of(step)
}
