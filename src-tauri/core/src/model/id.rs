use std::borrow::Cow;
use std::fmt;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Refusal;

/// A hash that names a store, a project, an item or one version of an item: 16 hex digits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
pub struct Id(#[ts(type = "string")] u64);

/// An item's id begins as its store's does, so a command can find it without reading other stores.
const STORE_PART: u64 = 0xffff << 48;

/// `path` with the system's own separator. Windows takes both, and one file must have one key.
pub fn native(path: &Path) -> Cow<'_, Path> {
    if MAIN_SEPARATOR == '/' { path.into() } else { path.components().collect::<PathBuf>().into() }
}

impl Id {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(bytes.as_ref()))
    }

    pub fn of_path(path: &Path) -> Self {
        Self::of(native(path).as_os_str().as_encoded_bytes())
    }

    /// The hash of what this id stands for, followed by `bytes`.
    pub fn and(self, bytes: impl AsRef<[u8]>) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_ref(), self.0))
    }

    pub fn join(self, other: Id) -> Self {
        self.and(other.0.to_le_bytes())
    }

    /// The id of the item of this store that has the given identity.
    pub fn item(self, identity: Id) -> Self {
        Self(self.0 & STORE_PART | self.join(identity).0 & !STORE_PART)
    }

    pub fn may_be_in(self, store: Id) -> bool {
        (self.0 ^ store.0) & STORE_PART == 0
    }

    /// Tells repeats of one identity apart. The first is the identity itself.
    pub fn occurrence(self, nth: u32) -> Self {
        if nth == 0 { self } else { self.and(nth.to_le_bytes()) }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Id {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match u64::from_str_radix(text, 16) {
            Ok(number) if text.len() == 16 => Ok(Self(number)),
            _ => Err(Refusal::NotFound { id: text.into() }),
        }
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}
