use std::time::Duration;

use clap::builder::PossibleValuesParser;
use memtend_core::agents;
use memtend_core::features::audit::plan::{self, AuditPlan, AuditRequest};
use memtend_core::features::audit::run::{AuditProgress, USUAL_PATIENCE};
use memtend_core::model::verdict::Grounds;
use memtend_core::model::{Phrase, Refusal, name_of};
use serde_json::json;

use crate::context::Context;
use crate::failure::{Exit, Failure, Result};
use crate::print::{self, Page, Tone};
use crate::{input, names};

/// Have your own agent check this project's memory against its code; what it finds waits in the inbox
#[derive(clap::Args)]
pub struct Audit {
    /// The agent to ask; needed if you have several
    #[arg(long, value_name = "NAME", value_parser = auditor_ids())]
    agent: Option<String>,
    /// Also audit what has had a verdict in the last 30 days
    #[arg(long)]
    again: bool,
    /// Stop the agent if it gives no verdict for this long
    #[arg(long, value_name = "SECONDS", default_value_t = USUAL_PATIENCE.as_secs())]
    timeout: u64,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

fn auditor_ids() -> PossibleValuesParser {
    PossibleValuesParser::new(plan::able(agents::ALL).into_iter().map(|(agent, _)| agent.id()))
}

fn announce(page: &mut Page, plan: &AuditPlan) {
    for term in &plan.terms {
        page.line([Tone::Plain.on(page.cx.say(term))]);
    }
    for warning in &plan.warnings {
        page.line([Tone::Caution.on(page.cx.say(warning))]);
    }
    if plan.left == 0 && plan.audited > 0 {
        page.aside(page.cx.word("cli-audit-again"));
    }
}

fn count(progress: &AuditProgress) -> Phrase {
    let count = Phrase::new("audit-count").with("done", progress.done).with("total", progress.total);
    count.with("faults", progress.faults)
}

/// For `show`, of a proposal that an audit made.
pub fn show_grounds(page: &mut Page, grounds: &Grounds) {
    let cx = page.cx;
    let verdict = cx.word(format!("audit-verdict-{}", name_of(grounds.verdict)));
    page.line([Tone::Caution.on(verdict)]);
    for evidence in &grounds.evidence {
        let source = evidence.path.clone().or(evidence.item.map(String::from)).unwrap_or_default();
        page.aside(evidence.line.map_or(source.clone(), |line| format!("{source}:{line}")));
        page.block(&evidence.quote.clone().unwrap_or_else(|| cx.word("audit-no-such-file")));
        if evidence.absent {
            page.block(&cx.word("audit-not-in-code"));
        }
    }
    page.gap();
}

impl Audit {
    pub fn run(self, cx: &Context) -> Result {
        cx.catch_up();
        let session = cx.session();
        let project = names::project_here(cx, &session.catalog())?.ok_or(Refusal::NoProject)?;
        let agent = match (self.agent, &session.auditors()[..]) {
            (Some(agent), _) => agent,
            (None, [only]) => only.id.into(),
            (None, _) => {
                let ids: Vec<_> = plan::able(agents::ALL).iter().map(|(agent, _)| agent.id()).collect();
                return Err(Failure::usage(Phrase::new("cli-audit-which").with("names", ids.join(", "))));
            }
        };
        let request = AuditRequest { project, agent, again: self.again };
        let plan = session.plan_audit(&request)?;
        if cx.options.dry_run {
            return cx.print(|| json!(plan), |page| announce(page, &plan));
        }
        cx.tell(|page| announce(page, &plan));
        if !self.yes && plan.left > 0 {
            input::confirm(cx, &Phrase::new("cli-audit-ask").with("agent", plan.agent))?;
        }

        let show_count = |progress: &AuditProgress| cx.tell(|page| page.aside(cx.say(&count(progress))));
        let ended = session.audit(&request, Duration::from_secs(self.timeout), &show_count)?;
        let json = || {
            let mut fields = json!({});
            if let Some(problem) = &ended.problem {
                fields["error"] = json!({ "code": name_of(ended.state), "message": problem });
            }
            print::extend(&mut fields, &ended);
            fields
        };
        cx.print(json, |page| {
            if ended.total > 0 {
                page.line([Tone::Strong.on(cx.say(&count(&ended)))]);
            }
            if ended.faults > 0 {
                page.aside(cx.word("cli-audit-inbox"));
            }
        })?;
        let Some(problem) = &ended.problem else { return Ok(Exit::DONE) };
        if !cx.options.json {
            cx.tell(|page| {
                page.line([Tone::Bad.on("memtend:"), Tone::Plain.on(cx.say(problem))]);
                page.aside(cx.word("cli-audit-resume"));
            });
        }
        Ok(Exit::REFUSED)
    }
}
