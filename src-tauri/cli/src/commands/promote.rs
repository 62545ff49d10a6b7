//! Making a memory a rule.

use std::path::PathBuf;

use memtend_core::features::promote::{Promotion, RuleScope, items_of, shared_project};
use memtend_core::model::{Id, Phrase, Refusal, Target};
use memtend_core::{Home, Session, disk};
use serde_json::json;

use crate::act::Report;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::names;

/// Make a memory a rule in the instruction files that your agents read, and archive it
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("scope").required(true))]
pub struct Promote {
    /// The memory, then any copies of it
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    /// For one repository: that of --project, else the memory's own, else the one that you are in
    #[arg(long, group = "scope")]
    repo: bool,
    /// For every project, and every agent that you have
    #[arg(long, group = "scope")]
    everywhere: bool,
    /// Into this instruction file alone
    #[arg(long, group = "scope", value_name = "FILE")]
    to: Option<PathBuf>,
    /// The words of the rule, in place of the memory's own
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,
    /// The heading to put it under, which is added if the file lacks it
    #[arg(long)]
    heading: Option<String>,
    /// Leave the items where they are as well
    #[arg(long)]
    keep: bool,
    /// Go ahead even though private or limited words would reach others
    #[arg(long)]
    widen: bool,
    /// Save it even though it looks like it holds a credential
    #[arg(long)]
    allow_credential: bool,
}

impl Promote {
    fn project(cx: &Context, targets: &[Target]) -> Result<Id> {
        let catalog = cx.session().catalog();
        let items = items_of(&catalog, targets)?;
        let named = names::project(cx, &catalog)?;
        let own = shared_project(&catalog, &items).map(|project| project.id);
        Ok(named.or(own).or(names::project_here(cx, &catalog)?).ok_or(Refusal::NoProject)?)
    }

    pub fn run(self, cx: &Context) -> Result {
        // The repository that the person is in counts as a project even if no agent has worked there.
        let here = disk::git::root(&disk::absolute(".".as_ref())).filter(|_| self.repo).map(PathBuf::from);
        let working = cx.home.working.clone().or(here);
        let session = cx.session_with(|| Session::open(Home { working, ..cx.home.clone() }));
        let ids = names::items(cx, self.ids).into_iter().map(|(_, id)| id);
        let items: Vec<Target> = ids.map(|id| id.map(Target::from)).collect::<Result<_>>()?;
        let scope = match self.to {
            Some(file) => RuleScope::File(disk::absolute(&cx.home.expand(&file.to_string_lossy()))),
            None if self.repo => RuleScope::Repo { project: Self::project(cx, &items)? },
            None => RuleScope::Everywhere,
        };
        let rule = session.prepare_rule(&Promotion {
            items,
            scope: Some(scope),
            text: self.text,
            heading: self.heading,
            keep: Some(self.keep),
            widen: Some(self.widen),
            allow_credential: Some(self.allow_credential),
        })?;
        if let Some(cause) = rule.needs_consent() {
            return Err(Failure::new(
                "not_allowed",
                Phrase::new("cli-promote-widens").with("cause", cause.clone()),
            ));
        }
        let mut report = Report::of(cx, &rule)?;
        report.more = json!({ "written_to": rule.paths(), "told": rule.told() });
        let exit = report.print(cx)?;
        if !cx.options.json && !cx.options.dry_run {
            let files: Vec<String> = rule.paths().iter().map(|path| cx.short(path)).collect();
            cx.tell(|page| {
                page.aside(cx.say(&Phrase::new("cli-promote-files").with("files", files.join(", "))))
            });
        }
        Ok(exit)
    }
}
