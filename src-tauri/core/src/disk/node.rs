//! What is at a path, read within a limit.

use std::borrow::Cow;
use std::fs::{self, Metadata};
use std::io::{BufRead, BufReader, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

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
        content: Content,
        mode: u32,
        digest: Arc<OnceLock<Digest>>,
    },
}

/// What the history knows some bytes by.
pub type Digest = [u8; 16];

pub fn digest(bytes: &[u8]) -> Digest {
    *blake3::hash(bytes).as_bytes().first_chunk().expect("a hash is 32 bytes")
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Text(Arc<String>),
    /// Not UTF-8, or holding NUL. It can be moved, and never edited.
    Binary(Arc<Vec<u8>>),
}

/// Modes are left out: a file whose mode alone changed still holds what was planned on.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File { content: a, .. }, Self::File { content: b, .. }) => a == b,
            (Self::Link(a), Self::Link(b)) => a == b,
            (Self::Absent, Self::Absent) | (Self::Folder, Self::Folder) => true,
            _ => false,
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

/// Whether the file holds exactly `bytes`. It compares a piece at a time, which spares a large file a copy.
fn holds(file: &fs::File, mut bytes: &[u8]) -> std::io::Result<bool> {
    let mut file = BufReader::with_capacity(bytes.len().clamp(1, 64 << 10), file);
    loop {
        let piece = file.fill_buf()?;
        let length = piece.len();
        if length == 0 {
            return Ok(bytes.is_empty());
        }
        let Some(rest) = bytes.strip_prefix(piece) else { return Ok(false) };
        bytes = rest;
        file.consume(length);
    }
}

impl Node {
    /// New files are private, as memory is.
    pub const NEW_MODE: u32 = 0o600;

    pub fn file(bytes: impl Into<Vec<u8>>, mode: u32) -> Self {
        let bytes = bytes.into();
        if simdutf8::basic::from_utf8(&bytes).is_err() {
            return Self::File { content: Content::Binary(bytes.into()), mode, digest: Arc::default() };
        }
        // SAFETY: they have just been checked; `String::from_utf8` is far slower on Chinese.
        #[expect(unsafe_code)]
        Self::of_text(unsafe { String::from_utf8_unchecked(bytes) }, mode)
    }

    /// The same, spared the check for UTF-8.
    pub fn of_text(text: String, mode: u32) -> Self {
        let content = match memchr::memchr(0, text.as_bytes()) {
            None => Content::Text(text.into()),
            Some(_) => Content::Binary(text.into_bytes().into()),
        };
        Self::File { content, mode, digest: Arc::default() }
    }

    /// This file with other bytes.
    pub fn holding(&self, bytes: impl Into<Vec<u8>>) -> Self {
        Self::file(bytes, self.mode())
    }

    /// Reads a link as a link.
    pub fn read(path: &Path, limit: u64) -> Result<Self> {
        if let Ok(target) = fs::read_link(path) {
            return Ok(Self::Link(target));
        }
        let (node, _) = Self::read_through(path, limit)?;
        Ok(node)
    }

    /// Follows links. Only regular files are read, so a pipe or a device cannot hang the reader.
    pub fn read_through(path: &Path, limit: u64) -> Result<(Self, Option<Stamp>)> {
        let metadata = match fs::metadata(path) {
            Err(error) if is_missing(&error) && !path.is_symlink() => return Ok((Self::Absent, None)),
            metadata => metadata.at(path)?,
        };
        if !metadata.is_file() {
            return Self::no_file(path, &metadata);
        }
        if super::leads_to_secret(path) {
            return Err(Refusal::invalid("link-to-credentials", &path.to_string_lossy()));
        }
        match platform::open_without_waiting(path) {
            Err(error) if is_missing(&error) => Ok((Self::Absent, None)),
            file => Self::read_open(path, file.at(path)?, limit, Self::Absent),
        }
    }

    fn no_file(path: &Path, metadata: &Metadata) -> Result<(Self, Option<Stamp>)> {
        if metadata.is_dir() {
            Ok((Self::Folder, None))
        } else {
            Err(Refusal::NotAFile { path: path.into() })
        }
    }

    /// The same, for a caller that has opened the path. If the file is as `likely`, that is given back.
    pub fn read_open(
        path: &Path,
        mut file: fs::File,
        limit: u64,
        likely: Self,
    ) -> Result<(Self, Option<Stamp>)> {
        let too_large = || Refusal::TooLarge { path: path.into(), limit };
        let metadata = file.metadata().at(path)?;
        if !metadata.is_file() {
            return Self::no_file(path, &metadata);
        }
        if metadata.len() > limit {
            return Err(too_large());
        }
        let mode = platform::mode(&metadata);
        let stamp = Some(Stamp::of(&metadata));
        if likely.is_file() && likely.mode() == mode && likely.bytes().len() as u64 == metadata.len() {
            if holds(&file, likely.bytes()).at(path)? {
                return Ok((likely, stamp));
            }
            file.rewind().at(path)?;
        }
        // A read that has room for one byte more, and stops at the known size, has found the end.
        let mut bytes = vec![0; metadata.len() as usize + 1];
        let length = file.read(&mut bytes).at(path)?;
        bytes.truncate(length);
        if length as u64 != metadata.len() {
            file.take(limit + 1).read_to_end(&mut bytes).at(path)?;
        }
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        Ok((Self::file(bytes, mode), stamp))
    }

    /// Whether this is what is at `path` now.
    pub fn is_at(&self, path: &Path) -> bool {
        match self {
            Self::Link(_) | Self::Absent => Self::read(path, 0).is_ok_and(|found| found == *self),
            Self::Folder => path.is_dir(),
            Self::File { .. } => {
                path.is_file()
                    && platform::open_without_waiting(path)
                        .and_then(|file| holds(&file, self.bytes()))
                        .unwrap_or(false)
            }
        }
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
        match content {
            Content::Text(text) => text.as_bytes(),
            Content::Binary(bytes) => bytes,
        }
    }

    /// Of its bytes. A write asks several times, so it is kept.
    pub fn digest(&self) -> Digest {
        let work_out = || digest(self.bytes());
        if let Self::File { digest, .. } = self { *digest.get_or_init(work_out) } else { work_out() }
    }

    /// The exact text of a file that is UTF-8.
    pub fn text(&self) -> Option<&str> {
        let Self::File { content, .. } = self else { return None };
        if let Content::Text(text) = content { Some(text) } else { None }
    }

    /// [`Node::decoded`], to keep. Text is shared and not copied.
    pub fn shared_text(&self) -> Arc<String> {
        match self {
            Self::File { content: Content::Text(text), .. } => text.clone(),
            _ => self.decoded().into_owned().into(),
        }
    }

    /// The text with one byte for each that is not UTF-8, so that its length is the size on disk.
    pub fn sized_text(&self) -> String {
        let spell =
            |chunk: std::str::Utf8Chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len());
        self.text().map_or_else(|| self.bytes().utf8_chunks().map(spell).collect(), String::from)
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
