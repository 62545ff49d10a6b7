use std::path::{Path, PathBuf};
use std::{fmt, io};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Can, EditConflict, Phrase, Unit};

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

/// Why something was not done. Its message is `refusal-<code>`, with its fields as arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Refusal {
    NotFound {
        id: String,
    },
    /// The item is no longer as the person saw it.
    Changed,
    /// An undo and a later change are about the same entry or line.
    Conflict {
        path: PathBuf,
        wanted: String,
        current: String,
    },
    /// Typed text and a change made under it are about the same lines.
    EditConflict {
        conflict: Box<EditConflict>,
    },
    NotAllowed {
        what: Can,
    },
    /// The store takes no items of this sort.
    CannotHold,
    NoProject,
    NoStore {
        name: String,
    },
    NotAStore {
        path: PathBuf,
    },
    Empty,
    /// A line that is only `§` would split the entry in two.
    Delimiter,
    Injection {
        phrase: String,
    },
    /// The only refusal that a person may overrule.
    Credential {
        masked: String,
    },
    OverCap {
        path: PathBuf,
        reader: String,
        unit: Unit,
        used: usize,
        cap: usize,
    },
    /// A value that the format or the owner does not accept.
    Invalid {
        why: Phrase,
    },
    Exists {
        path: PathBuf,
    },
    OutsideStore {
        path: PathBuf,
    },
    TooLarge {
        path: PathBuf,
        limit: u64,
    },
    NotUtf8 {
        path: PathBuf,
    },
    NotAFile {
        path: PathBuf,
    },
    /// The store's lock cannot be trusted from this machine.
    Remote {
        path: PathBuf,
    },
    Offline {
        path: PathBuf,
    },
    Busy {
        path: PathBuf,
    },
    DiskFull {
        path: PathBuf,
    },
    ReadOnly {
        path: PathBuf,
    },
    Io {
        path: PathBuf,
        cause: String,
    },
    NothingToUndo,
    AlreadyUndone,
    /// The history no longer holds what is asked for.
    NotKept,
    History {
        cause: String,
    },
    DamagedHistory,
    NewerHistory {
        path: PathBuf,
    },
    NoEditor,
    Launch {
        program: String,
        cause: String,
    },
    BadRequest {
        cause: String,
    },
}

impl Refusal {
    pub fn io(path: &Path, error: &io::Error) -> Self {
        let path = path.into();
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull { path },
            io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly { path },
            _ => Self::Io { path, cause: error.to_string() },
        }
    }

    /// A refusal with the message `invalid-<what>`, about `value`.
    pub fn invalid(what: &str, value: &str) -> Self {
        Self::Invalid { why: Phrase::new(format!("invalid-{what}")).with("value", value) }
    }

    pub fn code(&self) -> String {
        self.phrase().key["refusal-".len()..].into()
    }

    pub fn phrase(&self) -> Phrase {
        let mut args = serde_json::to_value(self).unwrap_or_default();
        let key = format!("refusal-{}", args["code"].take().as_str().unwrap_or_default());
        args.as_object_mut().map(|args| args.remove("code"));
        Phrase { key: key.into(), args: serde_json::from_value(args).unwrap_or_default() }
    }
}

/// The code alone: a refusal's fields may quote memory, which must stay out of logs.
impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.code())
    }
}

impl std::error::Error for Refusal {}

/// Names the file that an I/O error is about.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| Refusal::io(path, &error))
    }
}
