use std::path::PathBuf;

use memtend_core::features::context;
use memtend_core::features::context::{ContextQuery, Omission, Size};
use memtend_core::features::mcp::places;
use memtend_core::features::mcp::places::Starter;
use memtend_core::model::Phrase;
use memtend_core::{Session, agents, disk};
use serde_json::json;

use crate::failure::Result;
use crate::names;
use crate::print::{Page, Tone};

/// Print all that an agent is given; its size and what is left out go to standard error
#[derive(clap::Args)]
pub struct Context {
    /// The folder that the agent works in [default: this one]
    dir: Option<PathBuf>,
    /// [default: the first of these that you have]
    #[arg(long, value_parser = agent_ids())]
    agent: Option<String>,
    /// [default: the checked-out one]
    #[arg(long)]
    branch: Option<String>,
    /// A profile of dsh or Hermes, or an agent of OpenClaw
    #[arg(long)]
    profile: Option<String>,
    /// Show instead what Memtend's hook and MCP server hand to other agents
    #[arg(long, conflicts_with = "agent")]
    handed: bool,
    /// From now on, pass on the stores that lie in this project
    #[arg(long)]
    trust: bool,
}

fn agent_ids() -> Vec<&'static str> {
    context::recipients(agents::ALL).iter().map(|recipient| recipient.id).collect()
}

fn size(cx: &crate::context::Context, Size { lines, characters, tokens, .. }: Size) -> String {
    cx.say(
        &Phrase::new("context-size")
            .with("lines", lines)
            .with("characters", characters)
            .with("tokens", tokens),
    )
}

fn describe(page: &mut Page, seen: &context::Context) {
    let cx = page.cx;
    page.aside(if seen.total.bytes == 0 { cx.word("context-nothing") } else { size(cx, seen.total) });
    if !seen.left_out.is_empty() {
        page.heading(cx.word("context-left-out"));
        page.table(seen.left_out.iter().map(|left| {
            let store = || format!("{} · {}", cx.say(&left.place), cx.say(&left.store_name));
            vec![Tone::Plain.on(left.title.clone().unwrap_or_else(store)), Tone::Faint.on(cx.say(&left.why))]
        }));
    }
    if seen.left_out.iter().any(|left| left.reason == Omission::Untrusted) {
        page.aside(cx.word("cli-context-trust"));
    }
    if !seen.instructions.is_empty() {
        page.heading(cx.word("context-instructions"));
        let files = seen.instructions.iter();
        page.table(
            files.map(|file| vec![Tone::Plain.on(cx.short(&file.path)), Tone::Faint.on(size(cx, file.size))]),
        );
    }
    for remark in &seen.remarks {
        page.aside(cx.say(remark));
    }
}

impl Context {
    pub fn run(self, cx: &crate::context::Context) -> Result {
        let here = || cx.options.project.is_none().then(|| PathBuf::from("."));
        let folder = self.dir.or_else(here).map(|folder| disk::absolute(&folder));
        // The hook goes by the folders that the person usually has, even where this shell lacks their variables.
        let mut home = if self.handed {
            places::locate(&cx.home, agents::ALL, Starter { configured: None, introduced: None })?
        } else {
            cx.home.clone()
        };
        if folder.is_some() {
            home.working = folder.clone();
        }
        let session = cx.session_with(|| Session::open(home));
        let project = match folder {
            Some(folder) => Some(names::project_at(&session.catalog(), &folder)?),
            None => names::project(cx, &session.catalog())?,
        };
        let query = ContextQuery { project, agent: self.agent, branch: self.branch, profile: self.profile };
        if self.handed || self.trust {
            session.check_settings()?;
        }
        let look = || {
            if self.handed { session.briefing(&query) } else { context::context(&session.snapshot(), &query) }
        };
        if self.trust && !cx.options.dry_run {
            session.trust_stores(&context::untrusted(&session.snapshot(), &query)?, true)?;
        }
        let seen = look()?;
        let whole = seen.whole();
        let ending = if whole.is_empty() || whole.ends_with('\n') { "" } else { "\n" };
        let printed = cx.print(|| json!(seen), |page| page.flow(Tone::Plain, &format!("{whole}{ending}")));
        if !cx.options.json {
            cx.tell(|page| describe(page, &seen));
        }
        printed
    }
}
