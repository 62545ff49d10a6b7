//! Everything that a command prints goes through here, so no memory can steer the terminal.

mod changes;
pub mod gauge;
pub mod item;
mod page;
pub mod progress;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use jiff::civil::{Date, DateTime};
use memtend_core::model::{Phrase, Refusal};
use memtend_core::text::invisible;
pub use page::{Page, Span, Tone};
use serde::Serialize;
use serde_json::Value;

use crate::context::Context;
use crate::failure::{Exit, Result};

/// Gives an object those fields of `more` that it lacks.
pub fn extend(object: &mut Value, more: &impl Serialize) {
    if let (Value::Object(object), Ok(Value::Object(more))) = (object, serde_json::to_value(more)) {
        for (key, value) in more {
            object.entry(key).or_insert(value);
        }
    }
}

/// A reader that has seen enough and closed the pipe is no failure.
pub fn send(mut out: impl Write, bytes: &[u8]) -> Result {
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Refusal::io(Path::new("stdout"), &error).into())
        }
        _ => Ok(Exit::DONE),
    }
}

/// JSON may hold C1 controls and direction marks raw. Escaped, they mean the same and do nothing.
fn send_json(json: &str) -> Result {
    let mut safe = String::with_capacity(json.len() + 1);
    let mut done = 0;
    for (at, c) in invisible::find(json) {
        safe.push_str(&json[done..at]);
        safe.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        done = at + c.len_utf8();
    }
    safe.extend([&json[done..], "\n"]);
    send(io::stdout(), safe.as_bytes())
}

impl Context {
    fn worded(&self, mut value: Value, indented: bool) -> String {
        self.words().fill(&mut value);
        if indented { format!("{value:#}") } else { value.to_string() }
    }

    pub fn print_json(&self, value: &Value) -> Result {
        send_json(&self.worded(value.clone(), io::stdout().is_terminal()))
    }

    fn print_page(&self, text: impl FnOnce(&mut Page)) -> Result {
        let mut page = Page::new(self);
        text(&mut page);
        send(anstream::stdout(), page.text().as_bytes())
    }

    /// The answer, in the one of its two forms that was asked for.
    pub fn print(&self, json: impl FnOnce() -> Value, text: impl FnOnce(&mut Page)) -> Result {
        if self.options.json { self.print_json(&json()) } else { self.print_page(text) }
    }

    /// Like [`Context::print`], for a list that may be too long to hold as one JSON value.
    pub fn print_list(&self, json: impl Iterator<Item = Value>, text: impl FnOnce(&mut Page)) -> Result {
        if !self.options.json {
            return self.print_page(text);
        }
        let indented = io::stdout().is_terminal();
        let values: Vec<String> = json.map(|value| self.worded(value, indented)).collect();
        send_json(&format!("[{}]", values.join(",\n")))
    }

    /// Says something beside the answer, on standard error.
    pub fn tell(&self, text: impl FnOnce(&mut Page)) {
        let mut page = Page::new(self);
        text(&mut page);
        let _ = send(anstream::stderr(), page.text().as_bytes());
    }

    pub fn warn(&self, warning: &Phrase) {
        self.tell(|page| {
            page.line([Tone::Caution.on(self.word("cli-warning")), Tone::Plain.on(self.say(warning))])
        });
    }

    /// A day as the person's language writes it.
    pub fn day(&self, day: Date) -> String {
        let part = |format: &str| day.strftime(format).to_string();
        let phrase = Phrase::new("cli-day").with("year", part("%Y")).with("month", part("%m"));
        self.say(&phrase.with("day", part("%d")))
    }

    pub fn moment(&self, moment: DateTime) -> String {
        format!("{} {}", self.day(moment.date()), moment.strftime("%H:%M"))
    }

    /// The name of the agent that a connected client is, or else what the client calls itself.
    pub fn client_name<'a>(&self, client: &'a str) -> &'a str {
        self.session().agents().with_id(client).map_or(client, |agent| agent.name())
    }

    /// A path for a person to read: from `~` where it is in their home.
    pub fn short(&self, path: &Path) -> String {
        match path.strip_prefix(&self.home.folder) {
            Ok(rest) if !self.home.stand_in => Path::new("~").join(rest).display().to_string(),
            _ => path.display().to_string(),
        }
    }
}
