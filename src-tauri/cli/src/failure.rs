//! Why a command stopped, and the exit codes.

use std::process::ExitCode;

use memtend_core::disk::log;
use memtend_core::model::{Id, Phrase, Refusal};
use serde_json::{Value, json};

use crate::context::Context;
use crate::print::{self, Page, Tone};

pub type Result<T = Exit> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub u8);

impl Exit {
    pub const DONE: Self = Self(0);
    pub const REFUSED: Self = Self(1);
    /// This and the next are numbered as in `sysexits.h`.
    pub const USAGE: Self = Self(64);
    pub const UNREADABLE: Self = Self(66);
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.0.into()
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    code: String,
    message: Phrase,
    refusal: Option<Box<Refusal>>,
    exit: Exit,
    details: Box<Details>,
}

#[derive(Clone, Debug, Default)]
struct Details {
    /// What an ambiguous name could mean, each with words to tell it by.
    candidates: Vec<(Id, String)>,
    /// Said after all else.
    postscript: Option<Phrase>,
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self { refusal: Some(refusal.clone().into()), ..Self::new(&refusal.code(), refusal.phrase()) }
    }
}

impl Failure {
    pub fn new(code: &str, message: Phrase) -> Self {
        Self { code: code.into(), message, refusal: None, exit: Exit::REFUSED, details: Box::default() }
    }

    pub fn usage(message: Phrase) -> Self {
        Self::new("usage", message).exiting(Exit::USAGE)
    }

    pub fn exiting(self, exit: Exit) -> Self {
        Self { exit, ..self }
    }

    /// The same failure, in the command line's own words.
    pub fn saying(self, message: Phrase) -> Self {
        Self { message, ..self }
    }

    pub fn listing(mut self, candidates: Vec<(Id, String)>) -> Self {
        self.details.candidates = candidates;
        self
    }

    pub fn followed_by(mut self, postscript: Phrase) -> Self {
        self.details.postscript = Some(postscript);
        self
    }

    pub fn refusal(&self) -> Option<&Refusal> {
        self.refusal.as_deref()
    }

    /// `code` and `message`, and the fields of a refusal.
    pub fn json(&self) -> Value {
        let mut error = json!({ "code": self.code, "message": self.message });
        print::extend(&mut error, &self.refusal);
        if !self.details.candidates.is_empty() {
            let candidates = self.details.candidates.iter();
            error["candidates"] = candidates.map(|(id, label)| json!({ "id": id, "label": label })).collect();
        }
        error
    }

    /// The reason after `subject`, then the way out if the command line has one.
    pub fn explain(&self, page: &mut Page, subject: &str) {
        let cx = page.cx;
        page.line([Tone::Bad.on(subject), Tone::Plain.on(cx.say(&self.message))]);
        page.table(
            self.details.candidates.iter().map(|(id, label)| vec![Tone::Name.on(id), Tone::Plain.on(label)]),
        );
        self.advise(page);
        if let Some(postscript) = &self.details.postscript {
            page.aside(cx.say(postscript));
        }
    }

    fn advise(&self, page: &mut Page) {
        let cx = page.cx;
        let hint = match self.refusal() {
            Some(Refusal::Conflict { wanted, current, .. }) => {
                for (side, text) in [("cli-side-wanted", wanted), ("cli-side-current", current)] {
                    page.heading(cx.word(side));
                    page.block(text);
                }
                page.gap();
                "cli-hint-prefer"
            }
            Some(Refusal::EditConflict { conflict }) => {
                for lines in &conflict.lines {
                    for (side, text) in [("cli-side-mine", &lines.mine), ("cli-side-current", &lines.theirs)]
                    {
                        page.heading(cx.word(side));
                        page.block(text);
                    }
                }
                page.gap();
                "cli-hint-edit-again"
            }
            Some(Refusal::Credential { .. }) => "cli-hint-credential",
            Some(Refusal::NoProject) => "cli-hint-project",
            Some(Refusal::NoStore { .. }) => "cli-hint-store",
            _ => return,
        };
        page.aside(cx.word(hint));
    }

    pub fn report(self, cx: &Context, command: &'static str) -> Exit {
        if let Some(refusal) = self.refusal.as_deref() {
            log::fault(command, refusal);
        }
        let in_json = cx.options.json && cx.print_json(&json!({ "error": self.json() })).is_ok();
        if !in_json {
            cx.tell(|page| self.explain(page, "memtend:"));
        }
        self.exit
    }
}
