//! Unlisted notes that are much like a listed one. An agent that renames or rewrites a note often leaves the old file.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::{File, MOST_FILES};
use crate::stores::notes::names::{loosely, untyped};
use crate::text::likeness::Shingles;

/// How many bytes of two notes are compared. Any two long texts share most of their runs.
const OPENING: usize = 600;
/// Shorter texts are alike by chance.
const SHORTEST: usize = 80;
const ALIKE: f32 = 0.75;

/// The listed notes, by their places among the store's files.
pub struct Twins {
    by_subject: HashMap<String, usize>,
    openings: Vec<(usize, Shingles)>,
}

/// A file's name without its type and its version: `feedback_tests_v2` is about `tests`.
fn subject(file: &File) -> String {
    static VERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("-(?:v[0-9]+|new|final|updated|original)$").expect("a valid pattern"));
    VERSION.replace(&loosely(untyped(file.slug())), "").into_owned()
}

fn opening(file: &File) -> Option<Shingles> {
    let text = &file.note?.text;
    (text.len() >= SHORTEST).then(|| Shingles::of(&text[..text.floor_char_boundary(OPENING)]))
}

impl Twins {
    pub fn of(files: &[File]) -> Self {
        let listed = || files.iter().enumerate().filter(|(_, file)| !file.pointers.is_empty());
        let compared = listed().filter(|_| files.len() <= MOST_FILES);
        let mut by_subject = HashMap::new();
        for (at, file) in listed() {
            // `reply-voice-calm` may have replaced `reply-voice`. One word in common says too little.
            let subject = subject(file);
            let shorter = subject.match_indices('-').skip(1).map(|(end, _)| &subject[..end]);
            by_subject.extend(shorter.chain([&*subject]).map(|name| (name.to_owned(), at)));
        }
        Self { by_subject, openings: compared.filter_map(|(at, file)| Some((at, opening(file)?))).collect() }
    }

    /// The place of the listed note that an unlisted one is much like.
    pub fn like(&self, file: &File) -> Option<usize> {
        if let Some(&at) = self.by_subject.get(&subject(file)) {
            return Some(at);
        }
        let own = opening(file)?;
        self.openings.iter().find(|(_, other)| own.likeness(other) >= ALIKE).map(|(at, _)| *at)
    }
}
