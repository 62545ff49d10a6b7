use clap::builder::PossibleValuesParser;
use memtend_core::agents;
use memtend_core::features::connect;
use memtend_core::features::connect::Client;
use memtend_core::features::display::diff::Forecast;
use memtend_core::model::Phrase;

use crate::act::Report;
use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::input;

/// Put Memtend's MCP server, and for Claude Code its hooks, in an agent's settings
#[derive(clap::Args)]
pub struct Connect {
    #[arg(value_parser = client_ids())]
    agent: String,
    /// Take them out again
    #[arg(long)]
    remove: bool,
    /// Remind Claude Code every N prompts to write its log and suggest what it learned; 0 is never
    #[arg(long, value_name = "N", conflicts_with = "remove")]
    remind: Option<u32>,
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

fn client_ids() -> PossibleValuesParser {
    PossibleValuesParser::new(Client::all(agents::ALL).iter().map(|client| client.agent.id()))
}

impl Connect {
    pub fn run(self, cx: &Context) -> Result {
        let session = cx.session();
        let client = Client::with_id(session.agents(), &self.agent)?;
        if self.remind.is_some() && !client.habits().has_hooks {
            return Err(Failure::usage(Phrase::new("cli-remind-no-hooks")));
        }
        let change = connect::Connect::new(&cx.home, client, !self.remove)?;
        let Forecast { outcome, diff } = session.preview(&change)?;
        if cx.options.dry_run {
            return Report::new(outcome, Some(diff)).print(cx);
        }
        if !self.yes && !diff.files.is_empty() {
            cx.tell(|page| {
                page.files(&diff.files);
                page.gap();
            });
            input::confirm(cx, &Phrase::new("cli-connect-ask"))?;
        }
        let outcome = session.connect(&change)?;
        if let Some(every) = self.remind {
            session.change_settings(|settings| settings.preferences.remind_every = every)?;
            cx.tell(|page| page.aside(cx.say(&Phrase::new("cli-reminding").with("count", every as usize))));
        }
        Report::new(outcome, None).print(cx)
    }
}
