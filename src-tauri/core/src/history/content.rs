//! The bytes of file versions.
//!
//! A large file is cut into chunks at lines that its content picks, so two versions share all the chunks
//! but those that differ. Unlike a chain of deltas, any version can be read, dropped or rewritten alone.

use std::cell::RefCell;
use std::collections::HashSet;

use aho_corasick::AhoCorasick;

use super::History;
use crate::disk::{Digest, Node, digest};
use crate::model::{Refusal, Result};

pub type ContentId = i64;
/// A node as two columns: its mode, with the type of file, and its bytes.
pub type Stored = (Option<u32>, Option<ContentId>);

const AVERAGE_CHUNK: usize = 8 << 10;
const SMALLEST_CHUNK: usize = 2 << 10;
const FOLDER: u32 = 0o040_000;
const LINK: u32 = 0o120_000;
pub(super) const FILE: u32 = 0o100_000;
const TYPE: u32 = 0o170_000;

thread_local! {
    /// Setting a compressor up costs more than compressing a note.
    static COMPRESSOR: RefCell<zstd::bulk::Compressor<'static>> = RefCell::default();
}

/// No line is ever split, so a search for part of one needs only single chunks.
fn chunks(bytes: &[u8]) -> Vec<&[u8]> {
    let (mut chunks, mut start, mut line_start) = (Vec::new(), 0, 0);
    for end in memchr::memchr_iter(b'\n', bytes).map(|at| at + 1).filter(|_| bytes.len() > 2 * AVERAGE_CHUNK)
    {
        let line = &bytes[std::mem::replace(&mut line_start, end)..end];
        let picked = xxhash_rust::xxh3::xxh3_64(line) as usize % AVERAGE_CHUNK < line.len();
        if end < bytes.len() && end - start >= if picked { SMALLEST_CHUNK } else { 16 * AVERAGE_CHUNK } {
            chunks.push(&bytes[std::mem::replace(&mut start, end)..end]);
        }
    }
    chunks.push(&bytes[start..]);
    chunks
}

fn unpack(data: &[u8]) -> Result<Vec<u8>> {
    zstd::decode_all(data).map_err(|_| Refusal::NotKept)
}

/// A list of chunks is stored as the steps between their ids, which are mostly 1 and so compress to nothing.
fn chunk_ids(data: &[u8]) -> Result<Vec<ContentId>> {
    let mut id: ContentId = 0;
    let step = |bytes: &[u8; 8]| {
        id = id.wrapping_add(ContentId::from_le_bytes(*bytes));
        id
    };
    Ok(unpack(data)?.as_chunks().0.iter().map(step).collect())
}

impl History {
    fn save_as(&self, hash: Digest, data: impl FnOnce() -> Result<(bool, Vec<u8>)>) -> Result<ContentId> {
        if let Some(id) = self.one("SELECT id FROM content WHERE hash = ?", [hash])? {
            return Ok(id);
        }
        let (chunked, data) = data()?;
        let packed = COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(&data));
        let packed = packed.map_err(|error| Refusal::History { cause: error.to_string() })?;
        self.run("INSERT INTO content (hash, chunked, data) VALUES (?, ?, ?)", (hash, chunked, packed))?;
        Ok(self.db.last_insert_rowid())
    }

    pub(super) fn save(&self, bytes: &[u8]) -> Result<ContentId> {
        self.save_digested(digest(bytes), bytes)
    }

    fn save_digested(&self, hash: Digest, bytes: &[u8]) -> Result<ContentId> {
        self.save_as(hash, || match &chunks(bytes)[..] {
            [whole] => Ok((false, whole.to_vec())),
            chunks => {
                let (mut steps, mut last) = (Vec::new(), 0);
                for chunk in chunks {
                    let id = self.save_as(digest(chunk), || Ok((false, chunk.to_vec())))?;
                    steps.extend((id - std::mem::replace(&mut last, id)).to_le_bytes());
                }
                Ok((true, steps))
            }
        })
    }

    /// The bytes are checked against their hash, so a damaged version never garbles a store. It costs only itself.
    pub(super) fn bytes(&self, id: ContentId) -> Result<Vec<u8>> {
        let rows =
            self.all("SELECT hash, chunked, data FROM content WHERE id = ?", [id], |row| row.try_into())?;
        let (expected, chunked, data): (Digest, bool, Vec<u8>) =
            rows.into_iter().next().ok_or(Refusal::NotKept)?;
        let bytes = match chunked {
            false => unpack(&data)?,
            true => chunk_ids(&data)?
                .into_iter()
                .map(|chunk| self.bytes(chunk))
                .collect::<Result<Vec<_>>>()?
                .concat(),
        };
        if digest(&bytes) == expected { Ok(bytes) } else { Err(Refusal::NotKept) }
    }

    /// Of each of two versions, the chunks that the other lacks: whole lines, with all that differ among them.
    pub(super) fn unshared(&self, versions: [Option<ContentId>; 2]) -> Result<[Vec<u8>; 2]> {
        let chunks = |id: Option<ContentId>| {
            let list = self.one::<Vec<u8>>("SELECT data FROM content WHERE id = ? AND chunked", [id])?;
            list.map_or(Ok(Vec::from_iter(id)), |list| chunk_ids(&list))
        };
        let (before, after) = (chunks(versions[0])?, chunks(versions[1])?);
        let only_in = |own: &[ContentId], other: &[ContentId]| {
            let other: HashSet<_> = other.iter().collect();
            let lacking = own.iter().filter(|id| !other.contains(id));
            lacking.map(|id| self.bytes(*id)).collect::<Result<Vec<_>>>().map(|chunks| chunks.concat())
        };
        Ok([only_in(&before, &after)?, only_in(&after, &before)?])
    }

    pub(super) fn save_node(&self, node: &Node) -> Result<Stored> {
        Ok(match node {
            Node::Absent => (None, None),
            Node::Folder => (Some(FOLDER), None),
            Node::Link(target) => (Some(LINK), Some(self.save(super::spelled(target)?.as_bytes())?)),
            Node::File { mode, .. } => {
                (Some(FILE | mode), Some(self.save_digested(node.digest(), node.bytes())?))
            }
        })
    }

    pub(super) fn node(&self, stored: Stored) -> Result<Node> {
        Ok(match stored {
            (None, _) => Node::Absent,
            (_, None) => Node::Folder,
            (Some(LINK), Some(id)) => {
                Node::Link(String::from_utf8_lossy(&self.bytes(id)?).into_owned().into())
            }
            (Some(mode), Some(id)) => Node::file(self.bytes(id)?, mode & !TYPE),
        })
    }

    fn chunk_lists(&self) -> Result<Vec<(ContentId, Vec<u8>)>> {
        self.all("SELECT id, data FROM content WHERE chunked", [], |row| row.try_into())
    }

    /// The versions that may hold any of `probes`, none of which has a line break.
    pub(super) fn holding(&self, probes: &[Vec<u8>]) -> Result<HashSet<ContentId>> {
        // A false hit only costs a closer look, so the start of each is enough.
        let starts = probes.iter().map(|probe| &probe[..probe.len().min(48)]);
        let finder =
            AhoCorasick::new(starts).map_err(|error| Refusal::History { cause: error.to_string() })?;
        let holds = |bytes: Vec<u8>| finder.is_match(&bytes);
        let look = |row: &rusqlite::Row| {
            Ok(unpack(row.get_ref(1)?.as_blob()?).is_ok_and(holds).then_some(row.get(0)?))
        };
        let mut found: HashSet<ContentId> = self
            .all("SELECT id, data FROM content WHERE NOT chunked", [], look)?
            .into_iter()
            .flatten()
            .collect();
        for (id, data) in self.chunk_lists()? {
            if chunk_ids(&data)?.iter().any(|chunk| found.contains(chunk)) {
                found.insert(id);
            }
        }
        Ok(found)
    }

    /// Deletes the bytes that no version needs.
    pub(super) fn sweep(&self) -> Result<()> {
        let used = "SELECT before FROM change UNION SELECT after FROM change UNION SELECT content FROM file";
        let mut used: HashSet<ContentId> =
            self.all(used, [], |row| row.get::<_, Option<ContentId>>(0))?.into_iter().flatten().collect();
        for (id, data) in self.chunk_lists()? {
            if used.contains(&id) {
                used.extend(chunk_ids(&data)?);
            }
        }
        let all = self.all("SELECT id FROM content", [], |row| row.get::<_, ContentId>(0))?;
        all.into_iter()
            .filter(|id| !used.contains(id))
            .try_for_each(|id| self.run("DELETE FROM content WHERE id = ?", [id]))
    }
}
