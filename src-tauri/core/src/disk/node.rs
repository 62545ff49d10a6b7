//! What is at a path, read within a limit.

use std::borrow::Cow;
use std::fs::{self, Metadata};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

use super::platform;
use crate::model::{At, Id, Refusal, Result};

#[derive(Clone, Debug, Default)]
pub enum Node {
    #[default]
    Absent,
    Folder,
    Link(PathBuf),
    File {
        content: Arc<Content>,
        mode: u32,
    },
}

#[derive(Debug, PartialEq)]
pub enum Content {
    Text(String),
    /// Not UTF-8, or holding NUL. It can be moved, and never edited.
    Binary(Vec<u8>),
}

/// Modes are left out: a file whose mode alone changed still holds what was planned on.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File { content: a, .. }, Self::File { content: b, .. }) => Arc::ptr_eq(a, b) || a == b,
            (Self::Link(a), Self::Link(b)) => a == b,
            (a, b) => matches!((a, b), (Self::Absent, Self::Absent) | (Self::Folder, Self::Folder)),
        }
    }
}

/// Enough to tell, without reading it, that a file is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub modified: Timestamp,
    pub hash: Id,
}

impl Stamp {
    pub fn of(metadata: &Metadata) -> Self {
        let modified =
            metadata.modified().ok().and_then(|time| time.try_into().ok()).unwrap_or(Timestamp::UNIX_EPOCH);
        let [inode, changed] = platform::identity(metadata);
        let parts = [metadata.len(), modified.as_nanosecond() as u64, inode, changed];
        Self { modified, hash: Id::of(parts.map(u64::to_le_bytes).as_flattened()) }
    }

    pub fn at(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().as_ref().map(Self::of)
    }

    /// A file can change again within one tick of its disk's clock and keep its stamp.
    pub fn is_settled(&self) -> bool {
        let tick = if self.modified.subsec_nanosecond() == 0 { 2000 } else { 20 };
        Timestamp::now().duration_since(self.modified).as_millis().abs() > tick
    }
}

fn is_missing(error: &std::io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

impl Node {
    /// New files are private, as memory is.
    pub const NEW_MODE: u32 = 0o600;

    pub fn file(bytes: impl Into<Vec<u8>>, mode: u32) -> Self {
        let content = match String::from_utf8(bytes.into()) {
            Ok(text) if !text.contains('\0') => Content::Text(text),
            Ok(text) => Content::Binary(text.into()),
            Err(error) => Content::Binary(error.into_bytes()),
        };
        Self::File { content: Arc::new(content), mode }
    }

    /// This file with other bytes.
    pub fn holding(&self, bytes: impl Into<Vec<u8>>) -> Self {
        Self::file(bytes, self.mode())
    }

    /// Reads a link as a link.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        fs::read_link(path).map(Self::Link).or_else(|_| Ok(Self::read_through(path, limit)?.0))
    }

    /// Follows links. Only regular files are read, so a pipe or a device cannot hang the reader.
    pub fn read_through(path: &Path, limit: u64) -> Result<(Self, Option<Stamp>)> {
        let metadata = match fs::metadata(path) {
            Err(error) if is_missing(&error) && !path.is_symlink() => return Ok((Self::Absent, None)),
            metadata => metadata.at(path)?,
        };
        Self::read_seen(path, &metadata, limit)
    }

    /// The same, for a caller that has just looked at the path.
    pub fn read_seen(path: &Path, metadata: &Metadata, limit: u64) -> Result<(Self, Option<Stamp>)> {
        let too_large = || Refusal::TooLarge { path: path.into(), limit };
        match metadata {
            _ if metadata.is_dir() => return Ok((Self::Folder, None)),
            _ if !metadata.is_file() => return Err(Refusal::NotAFile { path: path.into() }),
            _ if metadata.len() > limit => return Err(too_large()),
            _ => {}
        }
        let file = match platform::open_without_waiting(path) {
            Err(error) if is_missing(&error) => return Ok((Self::Absent, None)),
            file => file.at(path)?,
        };
        let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
        if file.take(limit + 1).read_to_end(&mut bytes).at(path)? as u64 > limit {
            return Err(too_large());
        }
        Ok((Self::file(bytes, platform::mode(metadata)), Some(Stamp::of(metadata))))
    }

    /// Whether this is what is at `path` now.
    pub fn is_at(&self, path: &Path) -> bool {
        let limit = self.bytes().len() as u64;
        let found = match self {
            Self::Link(_) | Self::Absent => Self::read(path, limit),
            _ => Self::read_through(path, limit).map(|(node, _)| node),
        };
        found.is_ok_and(|found| found == *self)
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn is_file(&self) -> bool {
        matches!(self, Self::File { .. })
    }

    pub fn mode(&self) -> u32 {
        if let Self::File { mode, .. } = self { *mode } else { Self::NEW_MODE }
    }

    pub fn is_runnable(&self) -> bool {
        self.mode() & 0o111 != 0
    }

    pub fn bytes(&self) -> &[u8] {
        let Self::File { content, .. } = self else { return &[] };
        match &**content {
            Content::Text(text) => text.as_bytes(),
            Content::Binary(bytes) => bytes,
        }
    }

    /// The exact text of a file that is UTF-8.
    pub fn text(&self) -> Option<&str> {
        let Self::File { content, .. } = self else { return None };
        if let Content::Text(text) = &**content { Some(text) } else { None }
    }

    /// The text with one byte for each that is not UTF-8, so that its length is the size on disk.
    pub fn sized_text(&self) -> String {
        let chunks = self.bytes().utf8_chunks();
        chunks.map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect()
    }

    /// The text as best it can be shown. Never to be written back.
    pub fn decoded(&self) -> Cow<'_, str> {
        self.text().map_or_else(|| encoding_rs::UTF_8.decode(self.bytes()).0, Cow::Borrowed)
    }
}

/// One path going from one state to another.
#[derive(Clone, Debug)]
pub struct FileChange {
    pub store: Id,
    pub path: PathBuf,
    pub before: Node,
    pub after: Node,
    /// Each wave is durable before the next begins. Files that gain go before files that lose.
    pub wave: u32,
}

impl FileChange {
    pub fn is_folder(&self) -> bool {
        self.before == Node::Folder || self.after == Node::Folder
    }
}
