//! Streaming a log of JSON lines that may be huge, compressed, and still being written.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;

use parking_lot::Mutex;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::platform;
use crate::model::{At, Result};
use crate::text::{jsonl, without_bom};

/// A longer line is skipped. The longest that have been reported have 8 MB, and are images.
const LONGEST_LINE: usize = 16 << 20;
/// Decoding a line takes several times its size, so beyond this one thread at a time does it.
const LONG_LINE: usize = 1 << 20;
static ROOM_FOR_A_LONG_LINE: Mutex<()> = Mutex::new(());
const BUFFER: usize = 128 << 10;
/// This much of each end of what was read is compared, to tell a file that grew from one that was rewritten.
const COMPARED: u64 = 2 << 20;

/// How far a file has been read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Position {
    pub offset: u64,
    inode: u64,
    hash: u64,
}

impl Position {
    fn in_file(mut file: &File, offset: u64) -> io::Result<Self> {
        let head = offset.min(COMPARED);
        let tail = (offset - head).min(COMPARED);
        let mut hasher = Xxh3::new();
        for (start, length) in [(0, head), (offset - tail, tail)] {
            file.seek(SeekFrom::Start(start))?;
            io::copy(&mut BufReader::with_capacity(BUFFER, file.take(length)), &mut Hashing(&mut hasher))?;
        }
        Ok(Self { offset, inode: platform::identity(&file.metadata()?)[0], hash: hasher.digest() })
    }

    /// Whether the file has only been added to since.
    pub fn has_grown(&self, path: &Path) -> bool {
        let compare = || -> io::Result<bool> {
            let file = platform::open_without_waiting(path)?;
            if file.metadata()?.len() <= self.offset {
                return Ok(false);
            }
            let now = Self::in_file(&file, self.offset)?;
            Ok(now.inode == self.inode && now.hash == self.hash)
        };
        compare().unwrap_or(false)
    }
}

struct Hashing<'a>(&'a mut Xxh3);

impl io::Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives `visit` each line after `from`. The position is where to go on, unless the file has to be read anew.
pub fn read(
    path: &Path,
    from: Option<Position>,
    visit: &mut dyn FnMut(&str) -> ControlFlow<()>,
) -> Result<Option<Position>> {
    let mut file = platform::open_without_waiting(path).at(path)?;
    let start = from.map_or(0, |position| position.offset);
    let length = file.metadata().at(path)?.len().saturating_sub(start);
    file.seek(SeekFrom::Start(start)).at(path)?;
    let rest = (&file).take(length);

    let is_compressed = path.extension().is_some_and(|extension| extension == "zst" || extension == "zstd");
    let consumed = if is_compressed {
        let decoder = zstd::Decoder::new(rest).at(path)?;
        // Reading can go on only at the start of a frame. The lines before a torn frame are good all the same.
        match each_line(BufReader::with_capacity(BUFFER, decoder), visit) {
            Ok(Ending::Whole) => Some(length),
            _ => None,
        }
    } else {
        match each_line(BufReader::with_capacity(BUFFER, rest), visit).at(path)? {
            Ending::Whole => Some(length),
            Ending::Torn(bytes) => Some(length - bytes),
            Ending::Stopped => None,
        }
    };
    consumed.map(|consumed| Position::in_file(&file, start + consumed)).transpose().at(path)
}

enum Ending {
    Whole,
    /// So many bytes of a line that is still being written.
    Torn(u64),
    Stopped,
}

fn each_line(mut reader: impl BufRead, visit: &mut dyn FnMut(&str) -> ControlFlow<()>) -> io::Result<Ending> {
    // The start of a line that goes on in the next buffer, and its length, which counts on once it is too long to hold.
    let mut held = Vec::new();
    let mut length = 0;
    let mut room = None;
    loop {
        let buffer = reader.fill_buf()?;
        if buffer.is_empty() {
            break;
        }
        let end = memchr::memchr(b'\n', buffer);
        let part = &buffer[..end.unwrap_or(buffer.len())];
        let is_whole_line = length == 0 && end.is_some();
        length += part.len();
        if length > LONG_LINE {
            room.get_or_insert_with(|| ROOM_FOR_A_LONG_LINE.lock());
        }
        if !is_whole_line && length <= LONGEST_LINE {
            held.extend_from_slice(part);
        }
        if end.is_some() {
            if length <= LONGEST_LINE && give(if is_whole_line { part } else { &held }, visit).is_break() {
                return Ok(Ending::Stopped);
            }
            held.clear();
            held.shrink_to(LONG_LINE);
            (length, room) = (0, None);
        }
        let used = end.map_or(buffer.len(), |end| end + 1);
        reader.consume(used);
    }
    if length == 0 {
        return Ok(Ending::Whole);
    }
    // A last line that lacks only its line feed is whole.
    if length > LONGEST_LINE || serde_json::from_slice::<IgnoredAny>(&held).is_err() {
        return Ok(Ending::Torn(length as u64));
    }
    Ok(if give(&held, visit).is_break() { Ending::Stopped } else { Ending::Whole })
}

fn give(line: &[u8], visit: &mut dyn FnMut(&str) -> ControlFlow<()>) -> ControlFlow<()> {
    match simdutf8::basic::from_utf8(line) {
        Ok(line) => visit(&jsonl::without_half_characters(without_bom(line))),
        Err(_) => visit(&jsonl::without_half_characters(&String::from_utf8_lossy(line))),
    }
}
