//! Texts and choices from the command line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use memtend_core::disk::NOTE_LIMIT;
use memtend_core::model::{At, FactFields, Fields, Phrase, Refusal, Status, named};
use serde::de::DeserializeOwned;

use crate::context::Context;
use crate::failure::{Failure, Result};
use crate::print::Tone;

/// One of the core's enums, by the names that it has in JSON.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| named(&name).ok_or("unknown name"))
}

pub fn status() -> impl TypedValueParser<Value = Status> {
    one_of(&["pending", "doing", "done", "blocked", "cancelled"])
}

/// The argument, or standard input if it is `-` or left out. No more than `limit` bytes are read.
pub fn text_within(argument: Option<String>, limit: u64) -> Result<String> {
    if let Some(text) = argument.filter(|text| text != "-") {
        return Ok(text);
    }
    // Room for a whole index, since growing copies it each time.
    let path = Path::new("stdin");
    let mut bytes = Vec::with_capacity(64 << 10);
    io::stdin().take(limit + 1).read_to_end(&mut bytes).at(path)?;
    if bytes.len() as u64 > limit {
        return Err(Refusal::TooLarge { path: path.into(), limit }.into());
    }
    String::from_utf8(bytes).map_err(|_| Failure::new("not_utf8", Phrase::new("cli-input-not-utf8")))
}

pub fn text(argument: Option<String>) -> Result<String> {
    text_within(argument, NOTE_LIMIT)
}

fn ask(cx: &Context, question: &Phrase, mut answers: impl BufRead) -> Result<()> {
    cx.tell(|page| page.line([Tone::Strong.on(cx.say(question))]));
    let mut answer = String::new();
    let _ = answers.read_line(&mut answer);
    match &*answer.trim().to_lowercase() {
        "y" | "yes" | "是" => Ok(()),
        _ => Err(Failure::new("not_confirmed", Phrase::new("cli-not-confirmed"))),
    }
}

/// Asks on standard error. Anything but yes is no, the end of the input included.
pub fn confirm(cx: &Context, question: &Phrase) -> Result<()> {
    ask(cx, question, io::stdin().lock())
}

/// The same for when standard input has been used up, so that only the terminal can answer.
pub fn confirm_at_terminal(cx: &Context, question: &Phrase) -> Result<()> {
    if io::stderr().is_terminal()
        && let Ok(terminal) = File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })
    {
        return ask(cx, question, BufReader::new(terminal));
    }
    ask(cx, question, io::empty())
}

/// The text of an item that is being written.
#[derive(clap::Args)]
pub struct Wording {
    /// The new text; "-" reads it from standard input
    #[arg(long, allow_hyphen_values = true)]
    pub text: Option<String>,
    /// Save it even though it looks like it holds a credential
    #[arg(long)]
    allow_credential: bool,
}

impl Wording {
    pub fn fields(self) -> Result<Fields> {
        Ok(Fields {
            text: self.text.map(|argument| text(Some(argument))).transpose()?,
            allow_credential: self.allow_credential.then_some(true),
            ..Fields::default()
        })
    }

    /// For something new, whose text may also be a plain argument or standard input.
    pub fn fields_or(self, argument: Option<String>) -> Result<Fields> {
        Self { text: self.text.or(argument).or(Some("-".into())), ..self }.fields()
    }
}

/// Which agents, on which branches, are given a fact.
#[derive(clap::Args)]
pub struct Scope {
    /// Limit a project fact to these branches; "" means every branch
    #[arg(long = "branch", value_name = "BRANCH", value_delimiter = ',')]
    branches: Option<Vec<String>>,
    /// Withhold a fact from the agents that dsh dispatches to
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL")]
    dsh_only: Option<bool>,
}

impl Scope {
    pub fn over(self, fields: Fields) -> Fields {
        let named = |names: Vec<String>| names.into_iter().filter(|name| !name.is_empty()).collect();
        Fields { fact: FactFields { branches: self.branches.map(named), dsh_only: self.dsh_only }, ..fields }
    }
}
