//! The words by which copies of what is forgotten are found, however a file spells them.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::needles::Needles;
use super::subject::{Subject, lines_of};
use crate::disk::Node;
use crate::model::Kind;
use crate::text::{credential, splice};

/// What stands where a text was, inside an item that says more.
const GAP: &str = "(forgotten)";
/// In bytes. A whole text of this length is not in another item by chance.
pub const DISTINCTIVE: usize = 16;
/// A single line or sentence needs to be longer, since notes share headings and set phrases.
const TELLING_SENTENCE: usize = 24;
/// A word of letters and digits that is this long may be a key that no rule knows.
const TELLING_WORD: usize = 12;
/// Anything shorter is in nearly every file.
pub const SHORTEST: usize = 4;
/// How many bytes are shown on each side of the words.
const CONTEXT: usize = 60;

/// A text as it stands between the quotes of a JSON string.
pub fn in_json(text: &str) -> String {
    let quoted = serde_json::Value::from(text).to_string();
    quoted[1..quoted.len() - 1].into()
}

/// JSON with all but ASCII escaped, as Python and .NET write it.
fn in_ascii(json: &str, escape: fn(u16) -> String) -> String {
    let mut ascii = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => ascii.push_str(&escape(unit)),
        }
    }
    ascii
}

/// A text as plain files, CRLF files, quoted YAML and JSON spell it.
fn spellings(text: &str) -> BTreeSet<String> {
    let json = in_json(text);
    let mut all = BTreeSet::from([
        text.to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\'', "''"),
        json.replace('/', "\\/"),
        in_json(&json),
    ]);
    if !text.is_ascii() {
        all.insert(text.nfc().collect());
        all.insert(text.nfd().collect());
        all.insert(in_ascii(&json, |unit| format!("\\u{unit:04x}")));
        all.insert(in_ascii(&json, |unit| format!("\\u{unit:04X}")));
    }
    all.insert(json);
    all
}

/// In lower case, with one space for each run of white space.
fn loosened(bytes: &[u8]) -> Vec<u8> {
    let mut loose = Vec::with_capacity(bytes.len());
    for byte in bytes {
        if !byte.is_ascii_whitespace() {
            loose.push(byte.to_ascii_lowercase());
        } else if loose.last() != Some(&b' ') {
            loose.push(b' ');
        }
    }
    loose
}

/// The parts of a line that would give it away by themselves.
fn telling_parts(line: &str) -> impl Iterator<Item = &str> {
    let line = line.trim_start_matches(['-', '*', '#', '>', ' ']);
    let sentences = line.split(". ").flat_map(|part| part.split('。'));
    let sentences = sentences.map(|sentence| sentence.trim().trim_end_matches('.'));
    let is_key = |word: &&str| {
        let has_long_part = word.split(['-', '_']).any(|part| {
            part.len() >= 8
                && part.contains(|c: char| c.is_ascii_digit())
                && part.contains(|c: char| c.is_ascii_alphabetic())
        });
        word.len() >= TELLING_WORD && has_long_part
    };
    let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-');
    sentences.filter(|sentence| sentence.len() >= TELLING_SENTENCE).chain(words.filter(is_key))
}

pub fn blanked(text: &str, places: impl IntoIterator<Item = Range<usize>>) -> String {
    splice(text, places.into_iter().map(|place| (place, GAP.to_owned())).collect())
}

/// The whole lines that a place in a text touches.
pub fn lines_around<'a>(text: &'a str, place: &Range<usize>) -> std::str::Lines<'a> {
    let start = text[..place.start].rfind('\n').map_or(0, |at| at + 1);
    let end = text[place.end..].find('\n').map_or(text.len(), |at| place.end + at);
    text[start..end].lines()
}

/// The same, but of a long line only what is near the place. No word is cut, so that a credential can be masked.
pub fn excerpts_around(text: &str, place: &Range<usize>) -> Vec<String> {
    let is_in_word = |c: char| c.is_ascii_graphic();
    let before = &text[..text.floor_char_boundary(place.start.saturating_sub(CONTEXT))];
    let after = &text[text.ceil_char_boundary(text.len().min(place.end + CONTEXT))..];
    let start = before.trim_end_matches(is_in_word).len();
    let end = text.len() - after.trim_start_matches(is_in_word).len();
    let near = lines_around(&text[start..end], &(place.start - start..place.end - start));
    let excerpt = |(part, line): (&str, &str)| {
        let opening = if line.starts_with(part) { "" } else { "…" };
        let closing = if line.ends_with(part) { "" } else { "…" };
        format!("{opening}{part}{closing}")
    };
    near.zip(lines_around(text, place)).map(excerpt).collect()
}

pub struct Clues {
    /// What can only be a copy: a named text, a whole wording, a credential.
    pub quoted_texts: BTreeSet<String>,
    pub quotes: Needles,
    /// The quotes, and what may also be chance: a description, a sentence, a very short item.
    pub traced_texts: BTreeSet<String>,
    pub traces: Needles,
    loose_traces: Needles,
    /// A piece of one line of each trace and wording, for passing over stored versions quickly.
    pub probes: Vec<Vec<u8>>,
}

impl Clues {
    pub fn of(subject: &Subject) -> Self {
        let mut wholes: Vec<&str> = subject.withdrawn_lines.iter().map(String::as_str).collect();
        let mut lines = wholes.clone();
        let mut traces: BTreeSet<&str> = BTreeSet::new();
        for item in subject.whole_wordings() {
            lines.extend(lines_of(item));
            traces.extend(item.description());
            if item.kind == Kind::Entity {
                // An observation means something only with its entity: others may share "Works at Acme".
                traces.insert(&item.title);
                wholes.extend(item.text.lines().filter(|line| line.contains(&item.title)));
            } else {
                wholes.push(item.text.trim());
            }
        }
        let mut quotes: BTreeSet<&str> = BTreeSet::new();
        for text in wholes.iter().chain(&lines).copied() {
            quotes.extend(credential::find(text).map(|found| found.secret));
        }
        quotes.extend(wholes.iter().copied().filter(|text| text.len() >= DISTINCTIVE));
        traces.extend(wholes);
        traces.extend(lines.into_iter().flat_map(telling_parts));
        traces.retain(|text| text.len() >= SHORTEST && !subject.is_still_said(text));
        quotes.retain(|text| !subject.is_still_said(text));
        quotes.extend(subject.texts.iter().map(String::as_str));
        traces.extend(quotes.iter().copied());

        let spelled_traces: BTreeSet<String> = traces.iter().copied().flat_map(spellings).collect();
        let wordings = subject.wordings.iter().map(|item| match item.kind {
            Kind::Entity => &*item.title,
            _ => item.text.trim(),
        });
        let spelled_wordings: Vec<String> = wordings.flat_map(spellings).collect();
        let mut probes = BTreeSet::<Vec<u8>>::new();
        for text in spelled_traces.iter().chain(&spelled_wordings) {
            let Some(line) = text.lines().map(str::trim).max_by_key(|line| line.len()) else { continue };
            probes.insert(line.into());
            probes.insert(line.encode_utf16().flat_map(u16::to_le_bytes).collect());
        }
        Self {
            quoted_texts: quotes.iter().map(|text| text.to_string()).collect(),
            quotes: Needles::new(quotes.into_iter().flat_map(spellings)),
            loose_traces: Needles::new(spelled_traces.iter().map(|text| loosened(text.as_bytes()))),
            traced_texts: traces.into_iter().map(String::from).collect(),
            traces: Needles::new(spelled_traces),
            probes: probes.into_iter().filter(|probe| !probe.is_empty()).collect(),
        }
    }

    /// Whether some bytes hold a trace, perhaps in another case or wrapped differently.
    pub fn are_near(&self, bytes: &[u8]) -> bool {
        self.loose_traces.are_in(loosened(bytes))
    }

    /// The same for a file, in whatever encoding it is.
    pub fn are_near_file(&self, node: &Node) -> bool {
        self.are_near(node.bytes()) || node.text().is_none() && self.are_near(node.decoded().as_bytes())
    }
}
