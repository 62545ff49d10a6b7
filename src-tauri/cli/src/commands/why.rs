use memtend_core::features::origin::{AgeSource, Explanation, Origin, Usage};
use memtend_core::model::{Phrase, name_of};
use serde_json::json;

use crate::context::Context;
use crate::failure::Result;
use crate::names;
use crate::print::{Page, Tone};

/// Show where an item came from, and whether it is used
#[derive(clap::Args)]
pub struct Why {
    id: String,
}

/// `what` is `learned`, `changed` or `made-change`.
pub fn write(page: &mut Page, what: &str, origin: &Origin) {
    let cx = page.cx;
    let day = cx.day(cx.local(origin.time).date());
    let occasion = match &origin.project {
        Some(project) => Phrase::new("origin-day-in").with("day", day).with("project", &**project),
        None => Phrase::new("origin-day").with("day", day),
    };
    let sentence = Phrase::new(format!("origin-{what}"))
        .with("agent", &*origin.agent)
        .with("occasion", occasion)
        .with("manner", name_of(origin.manner))
        .with("prompt", if origin.prompt.is_some() { "known" } else { "unknown" });
    page.line([Tone::Strong.on(cx.say(&sentence))]);
    if let Some(prompt) = &origin.prompt {
        page.block(prompt);
    }
    page.aside(cx.say(&Phrase::new("origin-conversation").with("conversation", &*origin.conversation)));
}

fn write_with_way_there(page: &mut Page, what: &str, origin: &Origin) {
    write(page, what, origin);
    if let Some(turn) = origin.turn {
        let command = format!("memtend conversations show {turn}");
        page.line([Tone::Faint.on(page.cx.word("cli-conversations-show")), Tone::Name.on(command)]);
    }
}

fn usage(page: &mut Page, usage: &Usage) {
    let cx = page.cx;
    let counts = [
        ("loaded", usage.loaded),
        ("recalled", usage.recalled),
        ("read", usage.read),
        ("cited", usage.cited),
    ];
    let mut parts = Vec::new();
    for (how, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
        parts.push(cx.say(&Phrase::new(format!("origin-use-{how}")).with("count", count)));
    }
    match usage.last {
        Some(last) => {
            parts.push(cx.say(&Phrase::new("origin-use-last").with("day", cx.day(cx.local(last).date()))));
            parts.push(cx.say(&Phrase::new("origin-use-over").with("count", usage.conversations)));
        }
        None => parts.push(cx.say(&Phrase::new("origin-use-none").with("count", usage.conversations))),
    }
    page.line([Tone::Plain.on(parts.join(" · "))]);
}

fn describe(page: &mut Page, why: &Explanation) {
    let cx = page.cx;
    match (&why.origin, &why.lost_conversation) {
        (Some(origin), _) => write_with_way_there(page, "learned", origin),
        (None, Some(lost)) => {
            page.line([Tone::Plain.on(cx.say(&Phrase::new("origin-lost").with("conversation", &**lost)))])
        }
        (None, None) if why.reads_conversations => page.line([Tone::Plain.on(cx.word("origin-unknown"))]),
        (None, None) => page.line([Tone::Plain.on(cx.word("invalid-conversations-off"))]),
    }
    if let Some(resume) = &why.resume {
        page.line([Tone::Faint.on(cx.word("origin-resume")), Tone::Name.on(resume)]);
    }
    if let Some(expiry) = &why.expiry {
        page.aside(cx.say(
            &Phrase::new("origin-expires").with("agent", &*expiry.agent).with("day", cx.day(expiry.day)),
        ));
    } else if why.origin.as_ref().is_some_and(|origin| origin.turn.is_none()) {
        page.aside(cx.word("origin-kept"));
    }
    if let Some(changed) = &why.changed {
        page.gap();
        write_with_way_there(page, "changed", changed);
    }
    page.gap();
    if why.reads_conversations {
        usage(page, &why.usage);
    }
    if let Some(age) = why.age.filter(|age| age.source != AgeSource::Origin) {
        page.aside(cx.say(
            &Phrase::new("origin-age").with("source", name_of(age.source)).with("day", cx.day(age.day)),
        ));
    }
}

impl Why {
    pub fn run(self, cx: &Context) -> Result {
        let id = names::item(cx, &self.id)?;
        cx.keep_up();
        cx.read_conversations();
        let why = cx.session().why(id)?;
        let json = || {
            let mut fields = json!(why);
            fields["uses"] = json!(why.uses);
            fields
        };
        cx.print(json, |page| describe(page, &why))
    }
}
