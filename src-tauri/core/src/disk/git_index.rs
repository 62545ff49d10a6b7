//! The names of the files that git tracks, read from its index. Starting git for each of hundreds of projects would
//! take seconds. The layout is that of `gitformat-index(5)`, in versions 2 to 4.

use std::path::{Path, PathBuf};

use super::{Node, git, hint, joined, leads_down, relative};

/// Some half a million files.
const LARGEST: u64 = 64 << 20;
/// The times, numbers and size that an entry begins with.
const STAT_BYTES: usize = 40;
const HAS_MORE_FLAGS: u16 = 0x4000;

/// The tracked files below `folder` that are `wanted`, which is given each one's path from there, with `/`.
pub fn tracked_below(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let (Some(root), Some((own, common))) = (git::root(folder), git::folders(folder)) else {
        return Vec::new();
    };
    let Ok((index, _)) = Node::read_through(&own.join("index"), LARGEST) else { return Vec::new() };
    let names_sha256 = |line: &str| line.to_lowercase().replace([' ', '\t'], "") == "objectformat=sha256";
    let is_sha256 = hint(&common.join("config")).is_some_and(|config| config.lines().any(names_sha256));
    let prefix = if folder == root { String::new() } else { relative(folder, root) + "/" };
    let mut files = Vec::new();
    each_name(index.bytes(), if is_sha256 { 32 } else { 20 }, |name| {
        // The index may be a stranger's, in a folder that was unpacked and not cloned.
        if let Some(name) = name.strip_prefix(&prefix).filter(|name| wanted(name) && leads_down(name)) {
            files.push(joined(folder, name));
        }
    });
    // A file in conflict has an entry for each side.
    files.dedup();
    files
}

/// Gives None, after the names before it, at the first thing that is not as the format has it.
pub fn each_name(index: &[u8], hash_bytes: usize, mut take: impl FnMut(&str)) -> Option<()> {
    let (version, rest) = index.strip_prefix(b"DIRC")?.split_first_chunk()?;
    let (count, mut rest) = rest.split_first_chunk()?;
    let shares_prefixes = u32::from_be_bytes(*version) == 4;
    let mut name = Vec::new();
    for _ in 0..u32::from_be_bytes(*count) {
        let entry = rest;
        let (flags, after) = entry.get(STAT_BYTES + hash_bytes..)?.split_first_chunk()?;
        rest = if u16::from_be_bytes(*flags) & HAS_MORE_FLAGS == 0 { after } else { after.get(2..)? };
        let dropped = if shares_prefixes { take_number(&mut rest)? } else { name.len() };
        name.truncate(name.len().checked_sub(dropped)?);
        let length = rest.iter().position(|byte| *byte == 0)?;
        name.extend_from_slice(&rest[..length]);
        rest = &rest[length + 1..];
        if !shares_prefixes {
            rest = entry.get((entry.len() - rest.len()).next_multiple_of(8)..)?;
        }
        if let Ok(name) = str::from_utf8(&name) {
            take(name);
        }
    }
    Some(())
}

/// Seven bits to a byte, the highest first. Each byte that says that more follow also adds one.
fn take_number(bytes: &mut &[u8]) -> Option<usize> {
    let mut number: usize = 0;
    loop {
        let byte = *bytes.split_off_first()?;
        number += usize::from(byte & 0x7f);
        if byte & 0x80 == 0 {
            return Some(number);
        }
        number = number.checked_add(1)?.checked_mul(128)?;
    }
}
