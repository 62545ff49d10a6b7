use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use super::{Arg, Id, Phrase, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Issue,
    Info,
}

/// Something wrong with a store. Its message is `finding-<kind>`.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Finding {
    pub kind: &'static str,
    pub severity: Severity,
    pub path: PathBuf,
    pub line: Option<u32>,
    pub store: Option<Id>,
    pub message: Phrase,
}

impl Finding {
    pub fn issue(kind: &'static str, path: &Path) -> Self {
        let message = Phrase::new(format!("finding-{kind}"));
        Self { kind, severity: Severity::Issue, path: path.into(), line: None, store: None, message }
    }

    pub fn info(kind: &'static str, path: &Path) -> Self {
        Self { severity: Severity::Info, ..Self::issue(kind, path) }
    }

    /// A file that could not be read, for the reason that a write to it would be refused.
    pub fn unreadable(path: &Path, cause: &Refusal) -> Self {
        let kind = match cause {
            Refusal::TooLarge { .. } => "too-large",
            Refusal::NotUtf8 { .. } => "not-utf8",
            Refusal::OutsideStore { .. } => "leaves-store",
            Refusal::Offline { .. } => "offline",
            _ => "unreadable",
        };
        Self { message: cause.phrase(), ..Self::issue(kind, path) }
    }

    pub fn at(mut self, line: u32) -> Self {
        self.line = Some(line);
        self.with("line", line as usize)
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Arg>) -> Self {
        self.message = self.message.with(name, value);
        self
    }
}
