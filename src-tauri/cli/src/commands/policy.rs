use memtend_core::features::mcp::policies;
use memtend_core::features::mcp::policies::StorePolicy;
use memtend_core::model::policy::{Access, Policy as Rule};
use memtend_core::model::{Phrase, name_of, named};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::names;
use crate::print::Tone;

/// Show or set what agents may do to a store over MCP
#[derive(clap::Args)]
pub struct Policy {
    /// A track's name, an id or a path, as `memtend store` lists them
    store: Option<String>,
    /// Only read it, propose changes for the inbox, or write at once
    #[arg(value_parser = ["read", "propose", "write", "default"])]
    access: Option<String>,
    /// The one client that writes at once, such as "codex"; a note store needs one
    #[arg(long, value_name = "CLIENT", requires = "store")]
    writer: Option<String>,
}

impl Policy {
    pub fn run(self, cx: &Context) -> Result {
        let session = cx.session();
        let snapshot = cx.session().snapshot();
        let store = self.store.map(|name| names::store(cx, &snapshot.catalog, &name)).transpose()?;
        let project = names::project(cx, &snapshot.catalog)?;
        let mut rows = policies::policies(&snapshot);
        rows.retain(|StorePolicy { store: row, .. }| match store {
            Some(store) => row.store == store.id,
            None => project.is_none() || row.project.is_none() || row.project == project,
        });
        let access = self.access.or(self.writer.as_ref().map(|_| name_of(Access::Write)));
        if let Some((store, access)) = store.zip(access) {
            let writer = if named(&access) == Some(Access::Write) { self.writer } else { None };
            let rule = named(&access).map_or(Rule::usual(store.role), |access| Rule { access, writer });
            if cx.options.dry_run {
                policies::check(cx.session().agents(), store, &rule)
            } else {
                session.set_policy(store.id, rule.clone())
            }?;
            for row in &mut rows {
                row.policy = rule.clone();
            }
        }
        cx.print_list(rows.iter().map(|row| json!(row)), |page| {
            page.table(rows.iter().map(|StorePolicy { store, policy, .. }| {
                let access = match &policy.writer {
                    Some(writer) => Phrase::new("policy-writer").with("client", &**writer),
                    None => Phrase::new(format!("policy-{}", name_of(policy.access))),
                };
                vec![
                    Tone::Name.on(store.store),
                    Tone::Faint.on(cx.say(&store.place)),
                    Tone::Plain.on(cx.say(&store.name)),
                    if *policy == Rule::usual(store.role) { Tone::Plain } else { Tone::Caution }
                        .on(cx.say(&access)),
                ]
            }));
            if cx.options.dry_run {
                page.aside(cx.word("cli-dry-run"));
            }
        })
    }
}
