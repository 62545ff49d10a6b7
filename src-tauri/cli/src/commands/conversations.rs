use std::io::IsTerminal;

use jiff::Timestamp;
use jiff::civil::DateTime;
use memtend_core::disk::log;
use memtend_core::features::origin::{ConversationQuery, MessageAddress, Progress};
use memtend_core::model::{Phrase, name_of};
use serde_json::json;

use super::search::highlighted;
use crate::context::Context;
use crate::failure::Result;
use crate::print::{self, Tone};

/// Say which agents' conversations are read, show one, or turn the reading off
#[derive(clap::Args)]
pub struct Conversations {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Show the messages around one that a search found
    Show {
        /// As the search printed it
        #[arg(value_name = "TURN", value_parser = address)]
        turn: MessageAddress,
    },
    /// Read conversations again
    On,
    /// Stop reading conversations, and delete all that Memtend has kept of them
    Off,
}

fn address(text: &str) -> std::result::Result<MessageAddress, &'static str> {
    let (transcript, message) = text.split_once(':').unwrap_or((text, "0"));
    match (transcript.parse(), message.parse()) {
        (Ok(transcript), Ok(message)) => Ok(MessageAddress { transcript, message }),
        _ => Err("it is 16 hex digits, a colon and a number"),
    }
}

impl Context {
    /// Finishes indexing before a command answers. If that fails, the command goes on with what there is.
    pub fn read_conversations(&self) {
        if self.options.dry_run {
            return;
        }
        let shows_progress = std::io::stderr().is_terminal();
        let overwrite_line =
            |text: &str| _ = print::send(anstream::stderr(), format!("\r\x1b[K{text}").as_bytes());
        let has_shown = std::cell::Cell::new(false);
        let read = self.session().read_conversations(&|Progress { percent, conversations }| {
            if shows_progress {
                let progress = Phrase::new("conversations-progress").with("count", conversations);
                overwrite_line(&self.say(&progress.with("percent", usize::from(percent))));
                has_shown.set(true);
            }
        });
        if has_shown.get() {
            overwrite_line("");
        }
        if let Err(cause) = read {
            log::fault("reading conversations", &cause);
            self.warn(&Phrase::new("cli-conversations-not-read").with("cause", cause.phrase()));
        }
    }

    pub fn local(&self, time: Timestamp) -> DateTime {
        jiff::tz::TimeZone::system().to_datetime(time)
    }
}

/// `search --conversations`.
pub fn search(cx: &Context, query: &ConversationQuery) -> Result {
    cx.read_conversations();
    let found = cx.session().search_conversations(query)?;
    cx.print_list(found.hits.iter().map(|hit| json!(hit)), |page| {
        for hit in &found.hits {
            let about: Vec<&str> = hit.project.iter().chain([&hit.agent]).map(String::as_str).collect();
            page.line([
                Tone::Name.on(hit.turn),
                Tone::Faint.on(about.join(" · ")),
                Tone::Faint.on(cx.moment(cx.local(hit.time))),
                Tone::Strong.on(&hit.title),
            ]);
            highlighted(page, &hit.snippet);
            page.gap();
        }
        let count =
            Phrase::new(if found.has_more { "cli-conversations-more" } else { "cli-conversations-found" });
        page.aside(cx.say(&count.with("count", found.hits.len())));
    })
}

fn show(cx: &Context, turn: MessageAddress) -> Result {
    let view = cx.session().conversation(turn)?;
    cx.print(
        || json!(view),
        |page| {
            page.heading(view.title.clone());
            for message in &view.messages {
                let speaker = Phrase::new("conversations-speaker").with("speaker", name_of(message.speaker));
                let tone = if message.number == turn.message { Tone::Caution } else { Tone::Strong };
                page.gap();
                page.line([
                    tone.on(cx.say(&speaker.with("agent", &*view.agent))),
                    Tone::Faint.on(cx.moment(cx.local(message.time))),
                    Tone::Name.on(MessageAddress { message: message.number, ..turn }),
                ]);
                page.block(&message.text.clone().unwrap_or_else(|| cx.word("conversations-forgotten")));
            }
            if let Some(resume) = &view.resume {
                page.gap();
                page.line([Tone::Faint.on(cx.word("origin-resume")), Tone::Name.on(resume)]);
            }
        },
    )
}

fn status(cx: &Context) -> Result {
    let status = cx.session().conversations_status()?;
    cx.print(
        || json!(status),
        |page| {
            if !status.is_on {
                return page.line([Tone::Plain.on(cx.word("invalid-conversations-off"))]);
            }
            page.table(status.agents.iter().map(|agent| {
                let kept = match agent.days_kept {
                    Some(days) => Phrase::new("conversations-deleted-after").with("count", days as usize),
                    None => Phrase::new("conversations-never-deleted"),
                };
                vec![
                    Tone::Strong.on(&agent.name),
                    Tone::Plain
                        .on(cx.say(&Phrase::new("conversations-count").with("count", agent.conversations))),
                    Tone::Faint.on(cx.say(&kept.with("agent", &*agent.name))),
                ]
            }));
            page.aside(cx.say(&Phrase::new("conversations-kept").with("count", status.kept)));
            page.aside(cx.word("conversations-private"));
        },
    )
}

impl Conversations {
    pub fn run(self, cx: &Context) -> Result {
        match self.verb {
            Some(Verb::On | Verb::Off) if cx.options.dry_run => {
                return cx.print(|| json!({ "dry_run": true }), |page| page.aside(cx.word("cli-dry-run")));
            }
            Some(Verb::On) => cx.session().set_reading_conversations(true)?,
            Some(Verb::Off) => cx.session().set_reading_conversations(false)?,
            _ => {}
        }
        cx.read_conversations();
        match self.verb {
            Some(Verb::Show { turn }) => show(cx, turn),
            _ => status(cx),
        }
    }
}
