//! Knowing a hidden note by its words, once it has been renamed and saved as a new file.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use crate::disk;
use crate::model::{Anchor, Fingerprint, Id};
use crate::text::note::{ARCHIVE, INDEX, body_start};
use crate::text::{frontmatter, js, links};

/// A description of fewer bytes may well be another note's too.
const TELLING_LENGTH: usize = 24;

fn born(path: &Path) -> Option<u64> {
    Some(path.metadata().ok()?.created().ok()?.duration_since(UNIX_EPOCH).ok()?.as_secs())
}

impl Fingerprint {
    /// None if there is no note at `path`.
    pub fn of(path: &Path) -> Option<Self> {
        if !links::is_markdown(disk::name(path)) || path.ends_with(INDEX) {
            return None;
        }
        let text = disk::hint(path)?;
        let front = frontmatter::parse(&text);
        let field = |key: &str| front.as_ref().and_then(|front| front.shown(key));
        let parts = [
            ("body", Some(js::collapse(text[body_start(&text)..].trim()))),
            ("name", field("name")),
            ("description", field("description").filter(|words| words.len() >= TELLING_LENGTH)),
        ];
        let mut hashes = Vec::new();
        for (part, words) in parts {
            if let Some(words) = words.filter(|words| !words.is_empty()) {
                hashes.push(Id::of(part).and(words));
            }
        }
        Some(Self { hashes, born: born(path).unwrap_or(0) })
    }

    fn fits(&self, path: &Path) -> bool {
        // An older file was there beside the note, so it is another one.
        born(path).is_none_or(|born| born >= self.born)
            && Self::of(path).is_some_and(|other| other.hashes.iter().any(|hash| self.hashes.contains(hash)))
    }
}

impl Anchor {
    /// The files that this anchor's note has become, if it is no longer at its path.
    pub(super) fn saved_anew(&self) -> Vec<PathBuf> {
        let (Some(fingerprint), Some(folder)) = (&self.fingerprint, self.real.parent()) else {
            return Vec::new();
        };
        if fingerprint.fits(&self.real) {
            return Vec::new();
        }
        let mut files = disk::children(folder);
        files.extend(disk::children(&folder.join(ARCHIVE)));
        files.retain(|file| fingerprint.fits(file));
        files
    }
}
