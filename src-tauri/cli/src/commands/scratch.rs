use memtend_core::disk::SCRATCH_LIMIT;
use memtend_core::features::library;
use memtend_core::model::Action;
use memtend_core::text::line_ending;
use serde_json::json;

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::print::Tone;
use crate::{act, input};

/// Print or write the scratch pad, which no agent reads
#[derive(clap::Args)]
pub struct Scratch {
    #[command(subcommand)]
    verb: Option<Verb>,
}

#[derive(clap::Subcommand)]
enum Verb {
    /// Print it (the default)
    Show,
    /// Replace all of it
    Set(Text),
    /// Add lines at its end
    Append(Text),
}

#[derive(clap::Args)]
struct Text {
    /// Read from standard input if left out
    text: Option<String>,
}

fn read(cx: &Context) -> Result<library::Scratch> {
    let pad = library::scratch(&cx.session().snapshot())?;
    match pad.trouble {
        Some(trouble) => Err(Failure::new("unreadable", trouble)),
        None => Ok(pad),
    }
}

/// `old`, then `more` on lines of its own.
fn appended(old: &str, more: &str) -> String {
    let ended = |text: &str| if text.is_empty() || text.ends_with('\n') { "" } else { line_ending(old) };
    [old, ended(old), more, ended(more)].concat()
}

impl Scratch {
    pub fn run(self, cx: &Context) -> Result {
        match self.verb.unwrap_or(Verb::Show) {
            Verb::Show => {
                let pad = read(cx)?;
                let json = || {
                    let path = pad.path.to_string_lossy();
                    json!({ "id": pad.item, "kind": "scratch", "store": pad.store, "path": path, "text": pad.text, "limit": pad.limit })
                };
                cx.print(json, |page| page.flow(Tone::Plain, &pad.text))
            }
            Verb::Set(Text { text }) => {
                act::one(cx, &Action::Scratch { text: input::text_within(text, SCRATCH_LIMIT)?, base: None })
            }
            Verb::Append(Text { text }) => {
                let more = input::text_within(text, SCRATCH_LIMIT)?;
                let old = read(cx)?.text;
                act::one(cx, &Action::Scratch { text: appended(&old, &more), base: Some(old) })
            }
        }
    }
}
