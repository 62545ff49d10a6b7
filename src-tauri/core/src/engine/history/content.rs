//! The bytes of file versions.
//!
//! A large file is cut into chunks at lines that its content picks, so two versions share all the chunks
//! but those that differ. Unlike a chain of deltas, any version can be read, dropped or rewritten alone.

use std::cell::RefCell;
use std::collections::HashSet;

use aho_corasick::AhoCorasick;
use rusqlite::Row;

use super::History;
use crate::disk::{Digest, Node, TRACK_LIMIT, digest};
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

/// A row of `content`.
struct Packed {
    id: ContentId,
    hash: Digest,
    chunked: bool,
    data: Vec<u8>,
    checksum: Option<i64>,
}

const PACKED: &str = "SELECT id, hash, chunked, data, checksum FROM content";

fn checksum(hash: &Digest, chunked: bool, data: &[u8]) -> i64 {
    let seed = xxhash_rust::xxh3::xxh3_64_with_seed(hash, chunked.into());
    xxhash_rust::xxh3::xxh3_64_with_seed(data, seed) as i64
}

impl Packed {
    /// None for a row whose columns are not even of the right types.
    fn read(row: &Row) -> rusqlite::Result<Option<Self>> {
        let columns = row.try_into().ok();
        Ok(columns.map(|(id, hash, chunked, data, checksum)| Self { id, hash, chunked, data, checksum }))
    }

    /// Whether the row is as it was written. A list of chunks is only as good as the chunks, which this leaves open.
    fn is_intact(&self) -> bool {
        self.checksum == Some(checksum(&self.hash, self.chunked, &self.data))
            || unpack(&self.data).is_ok_and(|bytes| self.chunked || digest(&bytes) == self.hash)
    }

    /// The bytes are checked against their hash, so a damaged version never garbles a store.
    fn checked(&self, bytes: Vec<u8>) -> Result<Vec<u8>> {
        if digest(&bytes) == self.hash { Ok(bytes) } else { Err(Refusal::NotKept) }
    }
}

impl History {
    fn packed(&self, id: ContentId) -> Result<Packed> {
        match self.all(&format!("{PACKED} WHERE id = ?"), [id], Packed::read) {
            // The pages of one large row can be damaged while the rest of the file is sound.
            Err(Refusal::DamagedHistory) => Err(Refusal::NotKept),
            rows => rows?.pop().flatten().ok_or(Refusal::NotKept),
        }
    }

    /// Whether a version can be read back. It costs far less than reading it.
    fn is_readable(&self, version: &Packed) -> bool {
        let is_intact = |id: &ContentId| self.packed(*id).is_ok_and(|chunk| chunk.is_intact());
        version.is_intact()
            && (!version.chunked || chunk_ids(&version.data).is_ok_and(|ids| ids.iter().all(is_intact)))
    }

    /// Bytes that are stored already are not stored again, unless that copy is damaged. It is then mended, since
    /// otherwise a new operation would be recorded that could never be undone.
    fn save_as(&self, hash: Digest, data: impl FnOnce() -> Result<(bool, Vec<u8>)>) -> Result<ContentId> {
        let stored = self.all(&format!("{PACKED} WHERE hash = ?"), [hash], Packed::read)?.pop().flatten();
        if let Some(stored) = stored
            && self.is_readable(&stored)
        {
            return Ok(stored.id);
        }
        let (chunked, data) = data()?;
        let packed = COMPRESSOR.with_borrow_mut(|compressor| compressor.compress(&data));
        let packed = packed.map_err(|error| Refusal::History { cause: error.to_string() })?;
        let upsert = "INSERT INTO content (hash, chunked, data, checksum) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (hash) DO UPDATE SET chunked = ?2, data = ?3, checksum = ?4 RETURNING id";
        self.one(upsert, (hash, chunked, &packed, checksum(&hash, chunked, &packed)))?.ok_or(Refusal::NotKept)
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

    /// Fails with [`Refusal::NotKept`] for a damaged version, which costs only itself.
    pub(super) fn bytes(&self, id: ContentId) -> Result<Vec<u8>> {
        let version = self.packed(id)?;
        if !version.chunked {
            return version.checked(unpack(&version.data)?);
        }
        let mut bytes = Vec::new();
        for chunk in chunk_ids(&version.data)? {
            bytes.extend(unpack(&self.packed(chunk)?.data)?);
        }
        version.checked(bytes)
    }

    /// The versions in use that are missing, or whose rows are not as they were written.
    pub(super) fn suspect_versions(&self) -> Result<Vec<ContentId>> {
        let mut sound = HashSet::new();
        let mut lists = Vec::new();
        let scanned = self.all(PACKED, [], |row| {
            match Packed::read(row)?.filter(Packed::is_intact) {
                Some(list) if list.chunked => lists.push(list),
                Some(whole) => _ = sound.insert(whole.id),
                None => {}
            }
            Ok(())
        });
        // A damaged page ends the scan. The versions that it did not reach stay suspects, to be read one by one.
        if scanned != Err(Refusal::DamagedHistory) {
            scanned?;
        }
        for list in lists {
            if chunk_ids(&list.data).is_ok_and(|ids| ids.iter().all(|id| sound.contains(id))) {
                sound.insert(list.id);
            }
        }
        Ok(self.versions_in_use()?.difference(&sound).copied().collect())
    }

    fn versions_in_use(&self) -> Result<HashSet<ContentId>> {
        let used =
            "SELECT before FROM change UNION ALL SELECT after FROM change UNION ALL SELECT content FROM file";
        Ok(self.all(used, [], |row| row.get::<_, Option<ContentId>>(0))?.into_iter().flatten().collect())
    }

    /// Of each of two versions, the chunks that the other lacks: whole lines, with all that differ among them.
    pub(super) fn unshared(&self, versions: [Option<ContentId>; 2]) -> Result<[Vec<u8>; 2]> {
        let chunks = |id: Option<ContentId>| match id.map(|id| self.packed(id)).transpose()? {
            Some(list) if list.chunked => chunk_ids(&list.data),
            _ => Ok(Vec::from_iter(id)),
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
            (Some(mode), Some(id)) => match self.bytes(id) {
                Err(Refusal::NotKept) => Node::file(self.bytes_still_on_disk(id)?, mode & !TYPE),
                bytes => Node::file(bytes?, mode & !TYPE),
            },
        })
    }

    /// A damaged version is not lost while it is some file's latest, and that file has not changed.
    fn bytes_still_on_disk(&self, id: ContentId) -> Result<Vec<u8>> {
        let files = "SELECT path FROM file WHERE content = ?";
        for path in self.all(files, [id], |row| super::path(row, 0))? {
            let Ok((node, _)) = Node::read_through(&path, TRACK_LIMIT) else { continue };
            let is_it = "SELECT hash = ? FROM content WHERE id = ?";
            if node.is_file() && self.one(is_it, (node.digest(), id))? == Some(true) {
                return Ok(node.bytes().to_vec());
            }
        }
        Err(Refusal::NotKept)
    }

    /// Each large version with its chunks. A list that is damaged leads to no chunk, and is left out.
    fn chunk_lists(&self) -> Result<Vec<(ContentId, Vec<ContentId>)>> {
        let mut lists = Vec::new();
        for list in self.all(&format!("{PACKED} WHERE chunked"), [], Packed::read)?.into_iter().flatten() {
            if let Ok(chunks) = chunk_ids(&list.data) {
                lists.push((list.id, chunks));
            }
        }
        Ok(lists)
    }

    /// The versions that may hold any of `probes`, none of which has a line break. A damaged one may hold anything.
    pub(super) fn holding(&self, probes: &[Vec<u8>]) -> Result<HashSet<ContentId>> {
        // A false hit only costs a closer look, so the start of each is enough.
        let starts = probes.iter().map(|probe| &probe[..probe.len().min(48)]);
        let finder =
            AhoCorasick::new(starts).map_err(|error| Refusal::History { cause: error.to_string() })?;
        let mut found: HashSet<ContentId> = self.suspect_versions()?.into_iter().collect();
        self.all(&format!("{PACKED} WHERE NOT chunked"), [], |row| {
            if let Some(whole) = Packed::read(row)?
                && unpack(&whole.data).is_ok_and(|bytes| finder.is_match(&bytes))
            {
                found.insert(whole.id);
            }
            Ok(())
        })?;
        for (id, chunks) in self.chunk_lists()? {
            if chunks.iter().any(|chunk| found.contains(chunk)) {
                found.insert(id);
            }
        }
        Ok(found)
    }

    /// Deletes the bytes that no version needs.
    pub(super) fn sweep(&self) -> Result<()> {
        let mut used = self.versions_in_use()?;
        for (id, chunks) in self.chunk_lists()? {
            if used.contains(&id) {
                used.extend(chunks);
            }
        }
        let all = self.all("SELECT id FROM content", [], |row| row.get::<_, ContentId>(0))?;
        all.into_iter()
            .filter(|id| !used.contains(id))
            .try_for_each(|id| self.run("DELETE FROM content WHERE id = ?", [id]))
    }
}
